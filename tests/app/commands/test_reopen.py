import pytest

FLOOD, STUB = "Threads/Flood.md", "Twists/Flood 1491-Tarsakh-21.md"
REWRITE = ("--status", "Good", "--deadline", "1 year", "--title", "Dry", "--description", "Anew.")


@pytest.fixture
def twisted(vault):
    vault.add_thread("Flood", failures=3, deadline="1492-Ches-01 (the thaw)")
    vault.run("advance", "0 days")
    return vault


def test_reopening_puts_back_the_rewrite_and_keeps_the_weeks_since(twisted):
    before = twisted.properties(FLOOD)
    twisted.run("twist", "Flood", *REWRITE)
    twisted.run("advance", "--roll", "Flood=20")
    twisted.run("twist", "Dry", "--reopen")
    since = {"successes": "1", "last_check": "1491-Mirtul-01", "aliases": ["Dry"]}
    assert twisted.properties(FLOOD) == before | since
    assert "Something is afoot." in twisted.read(FLOOD) and "Anew." not in twisted.read(FLOOD)
    assert twisted.log(FLOOD)[-1].endswith(
        "Put back as before: title, status, deadline, description. What has happened since stays."
    )
    assert twisted.json("status")["twists"][0]["state"] == "open"
    twisted.run("twist", "Flood", "--status", "Dire")
    assert "Anew." in twisted.read(FLOOD)


def test_what_the_gm_has_changed_since_stays(twisted):
    twisted.run("twist", "Flood", *REWRITE)
    twisted.set(FLOOD, status="Great")
    twisted.edit(FLOOD, "Anew.", "Anew, and more.")
    twisted.run("twist", "Flood", "--reopen")
    assert twisted.thread("Flood")["status"] == "Great"
    assert "Anew, and more." in twisted.read(FLOOD)


def test_a_faded_thread_comes_back_and_its_stub_doesnt_settle_again(twisted):
    twisted.tick(STUB, "fade")
    twisted.run("advance", "3 weeks")
    twisted.run("twist", "Flood", "--reopen")
    twisted.run("advance")
    assert twisted.thread("Flood")["state"] == "twisted"
    assert "[x]" not in twisted.read(STUB)


def test_what_cant_be_reopened_is_refused(twisted):
    twisted.add_thread("Calm")
    assert "waiting already" in twisted.refused("twist", "Flood", "--reopen")
    assert "no twist to reopen" in twisted.refused("twist", "Calm", "--reopen")
    twisted.run("twist", "Flood")
    twisted.run("close", "Flood")
    assert "has ended since" in twisted.refused("twist", "Flood", "--reopen")


def test_a_deadline_may_end_on_the_very_day_of_its_rewrite(twisted):
    twisted.set(FLOOD, deadline="1491-Tarsakh-21")
    twisted.run("twist", "Flood")
    assert twisted.thread("Flood")["state"] == "open"
