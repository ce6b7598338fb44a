"""A note that has rolled a day which the world has yet to reach."""

import pytest

from tests.odds import world_of
from vaultfate.core.dawns import play_until


def checked(vault, *span):
    events = vault.json("advance", *span, "--no-pause")["events"]
    return [(event["date"][5:], event["note"]) for event in events if event["kind"] == "check"]


@pytest.mark.parametrize("selection", ["rotate", "urgent", "random"])
def test_a_thread_that_has_the_days_roll_counts_among_its_checks(vault, selection):
    vault.set("Fate.md", selection=selection)
    for name in "ABCD":
        vault.add_thread(name, f"{name} stirs.\n")
    vault.run("advance", "0 days")
    first, second = checked(vault)
    path = f"Threads/{first[1]}.md"
    ahead = vault.read(path)
    vault.run("undo")
    vault.write(path, ahead)
    assert checked(vault) == [second]
    assert vault.read(path) == ahead


def test_an_old_world_note_rolls_no_dawn_twice(sample):
    old = sample.read("Fate.md")
    sample.run("advance", "6 weeks", "--no-pause")
    played = sample.snapshot(dashboard=False)
    sample.write("Fate.md", old)
    assert "doesn't roll until after that day" in sample.run("status")
    assert sample.json("advance", "6 weeks", "--no-pause")["events"] == []
    assert sample.snapshot(dashboard=False) == played


def test_a_mistyped_last_check_holds_up_only_its_own_note_and_takes_no_check(vault):
    for name in "ABC":
        vault.add_thread(name, f"{name} stirs.\n")
    vault.set("Threads/A.md", last_check="1941-Tarsakh-21")
    assert checked(vault) == [("Mirtul-01", "B"), ("Mirtul-01", "C")]
    assert "1941-Tarsakh-21, so it doesn't roll" in vault.read("Fate.md")
    assert "has had that day's roll" in vault.refused("advance", "--roll", "A=12")


def test_a_dawn_goes_threads_quests_conflicts_clocks_boards(vault):
    vault.write("A.md", "---\nfate: jobs\n---\n")
    vault.write(
        "B.md", "---\nfate: rule\nroll: d6\nevery: 11 days\n---\n|When|Do|\n|-|-|\n|any|say Hi|\n"
    )
    vault.write("C.md", "---\nfate: conflict\nside_3: X\nside_18: Y\nevery: 11 days\n---\n")
    vault.write("D.md", "---\nfate: quest\ntier: 1\n---\n")
    vault.add_thread("E")
    vault.run("advance", "0 days")
    world = world_of(vault)
    events = play_until(world, world.played + 11, pause=False).events
    assert [event.path[-4] for event in events] == list("EDCBA")


def test_the_urgent_check_is_not_given_twice(vault):
    vault.set("Fate.md", selection="urgent")
    rolled = "## Fate log\n- 1491-Mirtul-01: Fate Check (Dire): 5 + 5 = 10. No change.\n"
    vault.add_thread("A", rolled, status="Dire", last_check="1491-Mirtul-01")
    vault.add_thread("B", "Bad news.\n", last_check="1491-Tarsakh-21")
    vault.add_thread("C", "Good news.\n", status="Good", last_check="1491-Tarsakh-11")
    assert checked(vault) == [("Mirtul-01", "C")]
