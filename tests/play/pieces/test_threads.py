import pytest


def checked(report):
    return [event["note"] for event in report["events"] if event["kind"] == "check"]


def twists(report):
    return [(e["date"], e["note"], e["cause"]) for e in report["events"] if e["kind"] == "twist"]


@pytest.mark.parametrize(("level", "checks"), [(1, 2), (4, 2), (5, 3), (12, 4), (16, 5), (20, 6)])
def test_there_are_as_many_checks_as_the_proficiency_bonus(vault, level, checks):
    for number in range(8):
        vault.add_thread(f"Plot {number}")
    vault.set("Fate.md", party_level=level)
    assert len(checked(vault.json("advance"))) == checks


def test_with_fewer_threads_than_checks_each_rolls_once(vault):
    vault.add_thread("Flood")
    vault.set("Fate.md", checks=5)
    assert checked(vault.json("advance")) == ["Flood"]


def test_rotation_goes_by_wait_then_status_then_deadline_then_name(vault):
    vault.set("Fate.md", checks=6)
    vault.add_thread("Aaa", status="Good")
    vault.add_thread("zed", status="Neutral")
    vault.add_thread("Yew", status="Stable")
    vault.add_thread("Soon", status="Stable", deadline="9 weeks")
    vault.add_thread("Worst", status="Dire")
    vault.add_thread("Waited", status="Great", last_check="1491-Ches-01")
    assert checked(vault.json("advance")) == ["Waited", "Worst", "Soon", "Yew", "zed", "Aaa"]


def test_urgent_gives_one_check_to_the_worst_unless_the_gm_picked(vault):
    vault.set("Fate.md", selection="Urgent")
    vault.add_thread("Doom", status="Dire")
    vault.add_thread("Older", status="Good", last_check="1491-Ches-01")
    vault.add_thread("Old", status="Good", last_check="1491-Ches-11")
    assert checked(vault.json("advance", "--dry-run")) == ["Doom", "Older"]
    assert checked(vault.json("advance", "--dry-run", "--pick", "Old")) == ["Old", "Older"]
    vault.set("Fate.md", checks=1)
    assert checked(vault.json("advance")) == ["Older"]


def test_random_selection_reaches_every_thread_out_of_turn(vault):
    vault.set("Fate.md", selection="random", checks=1)
    for name in "ABC":
        vault.add_thread(name, status="Neutral")
    order = checked(vault.json("advance", "8 weeks", "--no-pause"))
    assert set(order) == {"A", "B", "C"}
    assert order != list("ABCABCAB")


def test_picked_selection_rolls_only_the_picks_which_may_exceed_the_checks(vault):
    vault.set("Fate.md", selection="picked")
    for name in ("Flood", "Siege", "Plague", "Feud"):
        vault.add_thread(name)
    report = vault.json(
        "advance", "2 weeks", "--pick", "sie", "--pick", "Feud", "--roll", "Flood=13"
    )
    assert checked(report) == ["Siege", "Feud", "Flood"]


def test_a_pick_waits_for_a_check_day_and_is_then_used_up(vault):
    vault.set("Fate.md", checks=1)
    vault.add_thread("Flood", status="Dire")
    vault.add_thread("Siege")
    vault.run("advance", "2 days", "--pick", "Siege")
    assert vault.properties("Fate.md")["next_picks"] == ["[[Siege]]"]
    assert checked(vault.json("advance")) == ["Siege"]
    assert "next_picks" not in vault.properties("Fate.md")


def test_the_gms_total_survives_a_pause_before_the_check_day(vault):
    vault.add_thread("Flood", deadline="3 days")
    siege = vault.add_thread("Siege")
    assert vault.json("advance", "--roll", "Siege=19")["paused"]
    vault.run("advance")
    assert vault.log(siege)[-1] == (
        "1491-Mirtul-01: Fate Check (Bad): 19, rolled by the GM. **Success** 1/3."
    )


def test_a_pick_that_can_no_longer_roll_is_named(vault):
    vault.add_thread("Flood", deadline="1 week")
    assert "picked for 1491-Mirtul-01, but is twisted" in vault.run("advance", "--pick", "Flood")


def test_ask_prompts_for_picks_and_totals_on_each_check_day(vault):
    flood, siege = vault.add_thread("Flood"), vault.add_thread("Siege")
    vault.run("advance", "2 weeks", "--ask", input="2\n99\n14\n1 2\n5\n12\n")
    assert "14, rolled by the GM" in vault.log(siege)[1]
    assert "12, rolled by the GM" in vault.log(siege)[2]
    assert "5, rolled by the GM" in vault.log(flood)[2]


def test_a_third_failure_twists_the_thread_and_resets_both_counters(vault):
    flood = vault.add_thread("Flood", successes=1, failures=2)
    assert twists(vault.json("advance", "--roll", "Flood=4")) == [
        ("1491-Mirtul-01", "Flood", "3 failures")
    ]
    properties = vault.properties(flood)
    assert [properties[key] for key in ("status", "successes", "failures", "fate_state")] == [
        *("Bad", "0", "0", "twisted")
    ]
    stub = vault.properties("Twists/Flood 1491-Mirtul-01.md")
    assert (stub["thread"], stub["twist"], stub["publish"]) == ("[[Flood]]", "negative", "false")


def test_a_deadline_is_the_last_playable_day_and_expiry_uses_no_check(vault):
    vault.set("Fate.md", checks=1)
    vault.add_thread("Flood", status="Dire", deadline="1 Mirtul")
    vault.add_thread("Siege", status="Dire", deadline="Greengrass")
    report = vault.json("advance", "2 weeks", "--no-pause")
    assert checked(report) == ["Flood"]
    assert twists(report) == [
        ("1491-Mirtul-01", "Siege", "expired"),
        ("1491-Mirtul-02", "Flood", "expired"),
    ]


def test_a_window_rolls_throughout_and_expires_after_its_end(vault):
    vault.add_thread("Flood", deadline="1-11 Mirtul")
    report = vault.json("advance", "3 weeks")
    assert checked(report) == ["Flood", "Flood"]
    assert twists(report) == [("1491-Mirtul-12", "Flood", "expired")]


@pytest.mark.parametrize("where", ["Fate.md", "Threads/Flood.md"])
def test_on_expiry_fade_makes_no_stub_and_no_pause(vault, where):
    vault.add_thread("Flood", deadline="3 days")
    vault.set(where, on_expiry="fade")
    assert vault.json("advance")["to"] == "1491-Mirtul-01"
    assert (vault.thread("Flood")["state"], vault.notes_in("Twists")) == ("faded", [])


def test_a_paused_thread_never_rolls_but_its_deadline_runs_on(vault):
    vault.add_thread("Flood", fate_state="paused", deadline="3 weeks")
    report = vault.json("advance", "4 weeks")
    assert (checked(report), twists(report)) == ([], [("1491-Mirtul-21", "Flood", "expired")])


def test_a_waiting_twist_gets_no_rolls_and_no_second_stub(vault):
    vault.add_thread("Flood", failures=2, deadline="3 weeks")
    vault.run("advance", "--roll", "Flood=2")
    assert vault.json("advance", "5 weeks")["events"] == []
    assert len(vault.notes_in("Twists")) == 1


def test_a_jump_pauses_at_a_twist_and_a_bare_advance_resumes_it(vault):
    vault.add_thread("Flood", deadline="2 weeks")
    report = vault.json("advance", "5", "weeks")
    assert (report["to"], report["paused"]) == ("1491-Mirtul-11", True)
    assert vault.properties("Fate.md")["heading_for"] == "1491-Kythorn-11"
    vault.run("twist", "Flood", "--deadline", "none")
    report = vault.json("advance")
    assert (report["from"], report["to"]) == ("1491-Mirtul-11", "1491-Kythorn-11")
    assert checked(report) == ["Flood"] * 3
    assert "heading_for" not in vault.properties("Fate.md")


def test_a_new_span_replaces_a_paused_jump(vault):
    vault.add_thread("Flood", deadline="2 weeks")
    vault.run("advance", "5 weeks")
    assert vault.json("advance", "1 day")["to"] == "1491-Mirtul-12"
    assert vault.json("advance")["to"] == "1491-Mirtul-21"


def test_check_days_puts_checks_on_given_days_of_the_month(vault):
    vault.set("Fate.md", check_days="[1, 15]")
    vault.add_thread("Flood")
    events = vault.json("advance", "--to", "20 Mirtul")["events"]
    assert [event["date"] for event in events] == ["1491-Mirtul-01", "1491-Mirtul-15"]
