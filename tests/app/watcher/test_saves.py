"""What a save sets off, and what it never does."""

import re
import shutil

import pytest

from tests.app.watcher.watchers import played_to, receipt, today
from tests.git import git


@pytest.mark.parametrize("counter, twist", [("failures", "negative"), ("successes", "positive")])
def test_a_third_mark_typed_by_the_gm_makes_the_stub(vault, watch, counter, twist):
    watcher = watch(vault)
    vault.set("Threads/Flood.md", **{counter: 3})
    watcher.runs_for(3)
    assert vault.properties("Twists/Flood 1491-Tarsakh-21.md")["twist"] == twist
    assert "- [[Flood 1491-Tarsakh-21]] " in vault.read("Fate.md")
    assert today(vault) == "1491-Tarsakh-21"


def test_a_new_thread_is_opened_and_a_deleted_one_is_dropped(vault, watch):
    watcher = watch(vault)
    path = vault.add_thread("Plague", deadline="2 weeks")
    (vault.root / "Threads/Siege.md").unlink()
    watcher.runs_for(3)
    assert vault.properties(path)["deadline"] == "1491-Mirtul-10"
    assert "| [[Plague]] |" in vault.read("Fate.md")
    assert "Siege" not in vault.read("Fate.md")


@pytest.mark.parametrize(
    "path, right, wrong, shown",
    [
        ("Threads/Flood.md", "status: Bad", "status: Dier", "in [[Flood]], line 2: status"),
        ("Threads/Flood.md", "status: Bad", "status: [Bad", "in [[Flood]], line"),
        ("Fate.md", "today: 1491-Tarsakh-21", "today: 1491-Tarsakh-41", "in [[Fate]], line"),
    ],
)
def test_a_mistake_is_shown_and_cleared_once_mended(vault, watch, path, right, wrong, shown):
    watcher = watch(vault)
    before = vault.snapshot()
    vault.edit(path, right, wrong)
    watcher.runs_for(3)
    assert vault.read("Fate.md").count(f"**Problem** {shown}") == 1
    vault.edit(path, wrong, right)
    watcher.runs_for(3)
    assert vault.snapshot() == before


def test_a_mistake_that_leaves_no_dashboard_to_write_in_is_told_once_in_the_terminal(vault, watch):
    watcher = watch(vault)
    vault.edit("Fate.md", "<!-- vaultfate dashboard ends", "Oops<!-- vaultfate dashboard ends")
    before = vault.snapshot()
    watcher.runs_for(3)
    vault.set("Threads/Flood.md", status="Dire")
    watcher.runs_for(10)
    assert watcher.output.count("the dashboard needs one marker") == 1
    assert vault.snapshot()["Fate.md"] == before["Fate.md"]


def test_a_deleted_dashboard_is_drawn_again(vault, watch):
    watcher = watch(vault)
    vault.write("Fate.md", re.sub(r"(?s)<!--.*-->", "", vault.read("Fate.md")))
    watcher.runs_for(3)
    assert "- [ ] Advance a day" in vault.read("Fate.md")


def test_an_edited_today_moves_no_time_until_its_box_is_ticked(vault, watch):
    watcher = watch(vault)
    vault.set("Fate.md", today="1491-Mirtul-05")
    watcher.runs_for(20)
    assert played_to(vault) == "1491-Tarsakh-21"
    assert "Fate Check" not in vault.read("Threads/Flood.md")
    vault.tick("Fate.md", "Catch up to today: 1491-Tarsakh-21 → 1491-Mirtul-05")
    watcher.runs_for(0.5)
    assert played_to(vault) == "1491-Mirtul-05"
    assert "Fate Check" in vault.read("Threads/Flood.md")


@pytest.mark.parametrize("options", [(), ("--auto",)])
@pytest.mark.parametrize("reverse", [False, True])
def test_a_slow_sync_from_another_device_rolls_nothing(vault, watch, tmp_path, options, reverse):
    laptop = vault.copy(tmp_path / "laptop")
    laptop.run("advance", "2 weeks")
    watcher = watch(vault, *options)
    for path, content in sorted(laptop.snapshot().items(), reverse=reverse):
        vault.write(path, content)
        watcher.runs_for(4)
    assert vault.snapshot() == laptop.snapshot()
    assert "Fate Check" not in watcher.output


def test_a_pull_that_brings_a_later_today_rolls_nothing(plain_git, vault, watch, tmp_path):
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(vault, *arguments)
    laptop = vault.copy(tmp_path / "laptop")
    laptop.set("Fate.md", today="1491-Kythorn-01")
    git(laptop, "commit", "-am", "A long voyage")
    watcher = watch(vault)
    git(vault, "pull", "--ff-only", laptop.root)
    watcher.runs_for(20)
    assert "- [ ] Catch up to today" in vault.read("Fate.md")
    assert vault.snapshot(dashboard=False) == laptop.snapshot(dashboard=False)


def test_another_devices_dashboard_is_left_as_it_drew_it(vault, watch, tmp_path):
    laptop = vault.copy(tmp_path / "laptop")
    laptop.write("Threads/Not synced.md", "Just a jotting.")
    laptop.run("advance", "--to", "today")
    watcher = watch(vault)
    shutil.copy(laptop.root / "Fate.md", vault.root)
    watcher.runs_for(10)
    assert "[[Not synced]]" in vault.read("Fate.md")


def test_auto_follows_an_edited_today_but_only_once_it_has_settled(vault, watch):
    watcher = watch(vault, "--auto")
    for half_typed in ("1491-Kythorn-1", "1491-Mirtul-2", "1491-Mirtul-05"):
        vault.set("Fate.md", today=half_typed)
        watcher.runs_for(2)
        assert played_to(vault) == "1491-Tarsakh-21"
    watcher.runs_for(1)
    assert receipt(vault) == "Done: Advance from 1491-Tarsakh-21 to 1491-Mirtul-05."


def test_auto_waits_for_a_broken_note_to_be_mended(vault, watch):
    watcher = watch(vault, "--auto")
    vault.set("Threads/Flood.md", status="Dier")
    vault.set("Fate.md", today="1491-Mirtul-05")
    watcher.runs_for(10)
    assert played_to(vault) == "1491-Tarsakh-21"
    vault.set("Threads/Flood.md", status="Dire")
    watcher.runs_for(3)
    assert "Fate Check (Dire)" in vault.read("Threads/Flood.md")


def test_auto_follows_a_jump_of_just_ten_weeks(bare_vault, watch):
    bare_vault.run("init", "--today", "1491-Hammer-01")
    watcher = watch(bare_vault, "--auto")
    bare_vault.set("Fate.md", today="1491-Tarsakh-11")
    watcher.runs_for(3)
    assert played_to(bare_vault) == "1491-Tarsakh-11"


@pytest.mark.parametrize("box, rolls", [("Catch up to today", True), ("corrected date", False)])
def test_auto_asks_by_box_before_a_jump_of_over_ten_weeks(vault, watch, box, rolls):
    watcher = watch(vault, "--auto")
    vault.set("Fate.md", today="1491-Eleasis-02")
    watcher.runs_for(20)
    assert played_to(vault) == "1491-Tarsakh-21"
    assert "over ten weeks after the last day played" in vault.read("Fate.md")
    vault.tick("Fate.md", box)
    watcher.runs_for(0.5)
    assert played_to(vault) != "1491-Tarsakh-21"
    assert ("Fate Check" in vault.read("Threads/Flood.md")) == rolls
