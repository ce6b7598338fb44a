import re

import pytest

from tests.odds import exact_odds
from vaultfate.play.pieces.threads.rules import lasting, result_of, roll_check


def test_a_dire_thread_over_four_checks_has_its_exact_odds(vault):
    vault.add_thread("Flood", status="Dire")
    (odds,) = vault.json("forecast", "4 weeks")["threads"]
    assert odds["negative"] == pytest.approx(0.6721, abs=0.02)
    assert odds["positive"] == pytest.approx(0.0025, abs=0.005)


def test_a_good_thread_over_eight_checks_has_its_exact_odds(vault):
    vault.add_thread("Feast", status="Good")
    (odds,) = vault.json("forecast")["threads"]
    assert (odds["negative"], odds["positive"]) == pytest.approx((0.1282, 0.8134), abs=0.02)


def test_a_conflict_at_eleven_over_twelve_periods_has_its_exact_odds(vault):
    vault.run("new", "conflict", "War", "--side-3", "A", "--side-18", "B", "--balance", "11")
    (odds,) = vault.json("forecast", "1 year")["conflicts"]
    assert (odds["side_3"], odds["side_18"]) == pytest.approx((0.2244, 0.5158), abs=0.02)


def test_quests_jobs_and_clocks_have_their_exact_odds(vault):
    vault.run("new", "quest", "Rats", "--tier", "2")
    vault.run("new", "jobs", "Board")
    table = "| When | Do |\n|-|-|\n| 1 | stop |\n| 2-4 | |\n"
    vault.write("Omen.md", f"---\nfate: rule\nevery: 1 week\nroll: d4\n---\n{table}")
    report = vault.json("forecast", "3 weeks")
    assert report["quests"][0]["gone"] == pytest.approx(1 - 0.8**3, abs=0.02)
    assert report["boards"][0]["jobs"] == pytest.approx(3 / 6, abs=0.03)
    assert report["clocks"][0]["ends"] == pytest.approx(1 - 0.75**3, abs=0.02)


def test_a_clock_may_be_stopped_by_a_rule_that_it_rolls(vault):
    rule = "---\nfate: rule\n{}roll: d2\n---\n| When | Do |\n|-|-|\n| 1 | {} |\n| 2 | |\n"
    vault.write("Omen.md", rule.format("every: 1 week\n", "roll [[Doom]]"))
    vault.write("Doom.md", rule.format("", "stop"))
    assert vault.json("forecast", "1 week")["clocks"][0]["ends"] == pytest.approx(0.25, abs=0.02)


def test_it_plays_the_real_selection_and_keeps_expiry_apart(vault):
    vault.set("Fate.md", selection="picked")
    vault.add_thread("Calm", failures=2)
    vault.add_thread("Flood", failures=2, deadline="2 weeks")
    threads = vault.json("forecast", "--precision", "10")["threads"]
    assert [(t["name"], t["negative"], t["expired"]) for t in threads] == [
        *(("Flood", 0, 1), ("Calm", 0, 0))
    ]


def test_it_repeats_writes_nothing_and_owes_nothing_to_the_seed(sample):
    before = sample.snapshot()
    first = sample.json("forecast", "--precision", "8")
    assert sample.snapshot() == before
    assert not (sample.root / ".vaultfate").exists()
    sample.set("Fate.md", seed="another")
    assert sample.json("forecast", "--precision", "8") == first


def test_it_shows_bars_and_says_how_precise_it_is(vault):
    vault.add_thread("Flood", deadline="1 week")
    output = vault.run("forecast", "2 weeks")
    assert "██████████ 100%" in output
    assert "±2 points, 95 times in 100" in output
    assert "2,401 plays" in output


def test_it_refuses_a_broken_vault_and_over_a_century(vault):
    assert "limit of 100 game years" in vault.refused("forecast", "101 years")
    vault.add_thread("Flood", status="Dier")
    assert "Did you mean Dire?" in vault.refused("forecast")


def test_what_cannot_roll_has_no_row(sample):
    shown, _, left_out = sample.run("forecast", "2 weeks", "--precision", "20").partition(
        "Left out"
    )
    assert "Escort the Salt Barges (taken), Keeping Heron Tower." in left_out
    assert "The Weathercock" in shown and "The Choir Digs" in shown
    assert "Escort the Salt Barges" not in shown and "Keeping Heron Tower" not in shown


def test_a_long_forecast_plays_fewer_times_and_states_the_wider_margin(sample, monkeypatch):
    monkeypatch.setattr("vaultfate.app.commands.forecast.MOST_EVENTS", 10)
    odds = sample.json("forecast", "13 months")
    assert (odds["trials"], odds["margin"]) == (10, 0.31)
    assert sample.json("forecast", "13 months", "--precision", "15")["trials"] == 43


def test_a_forecast_may_bring_a_sleeping_rule_along(vault):
    vault.add_thread("Flood", fate_state="paused")
    rule = "fate: rule\nroll: d6\nevery: 1 day\nfate_state: dormant"
    vault.write("Road.md", f"---\n{rule}\n---\n|When|Do|\n|-|-|\n|any|[[Flood]] failure|\n")
    asked = "forecast", "3 days", "--precision", "20"
    assert vault.json(*asked)["threads"][0]["negative"] == 0
    assert vault.json(*asked, "--with", "Road")["threads"][0]["negative"] == 1


def test_shares_add_up_and_a_rule_with_no_end_has_none(sample):
    sample.run("new", "rule", "Drizzle")
    shown = sample.run("forecast", "--precision", "7")
    rows = [shares for line in shown.splitlines() if (shares := re.findall(r"(\d+)%", line))]
    assert len(rows) > 8 and {sum(map(int, shares)) for shares in rows} == {100}
    assert "Drizzle" not in shown.partition("Left out")[0] and "No change" not in shown
    assert "Drizzle" in sample.run("status").partition("Tables and rules")[2]


def test_the_pace_says_why_twists_are_rare_and_what_changes_that(vault):
    for number in range(12):
        vault.add_thread(f"Plot {'abcdefghijkl'[number]}", f"Number {number}.\n", status="Neutral")
    vault.run("advance", "0 days")
    said = "Each of 12 threads is checked only every 6 weeks. For more, set the pace (checks) to 4"
    assert said in vault.read("Fate.md") and said in vault.json("forecast", "0 days")["pace"]
    vault.run("set", "--checks", "12")
    assert "every week." in vault.read("Fate.md")
    assert "For more" not in vault.read("Fate.md")


@pytest.mark.parametrize("status", ["Great", "Neutral", "Bad"])
def test_the_pace_rests_on_the_real_dice(status):
    odds = exact_odds(lambda dice: result_of(sum(d.kept for d in roll_check(status, dice))))
    twisted_at_once = odds["success"] ** 3 + odds["failure"] ** 3
    assert lasting(status)[:4] == pytest.approx([1, 1, 1, float(1 - twisted_at_once)])
    assert lasting(status, 2, 2)[1] == pytest.approx(float(odds["no change"]))
