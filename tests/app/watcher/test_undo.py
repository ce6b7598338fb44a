"""What was undone stays undone."""

import pytest

from tests.app.watcher.watchers import played_to, receipt, today

STUB = "Twists/Flood 1491-Tarsakh-21.md"


def tick_undo(vault, watcher, step=""):
    for box in ("Undo: ", "Yes, undo: "):
        vault.tick("Fate.md", box + step)
        watcher.runs_for(0.5)


def undo(vault, watcher, how="box"):
    """Then gives the watcher every chance to redo it."""
    tick_undo(vault, watcher) if how == "box" else vault.run("undo")
    watcher.runs_for(3)
    vault.write("Threads/Siege.md", vault.read("Threads/Siege.md") + "More.\n")
    watcher.runs_for(10)


def test_the_undo_box_takes_back_one_step_after_another(vault, watch):
    before = vault.snapshot(dashboard=False)
    vault.run("advance")
    vault.run("advance")
    watcher = watch(vault)
    for step in ("1491-Mirtul-01 to 1491-Mirtul-11", "1491-Tarsakh-21 to 1491-Mirtul-01"):
        tick_undo(vault, watcher, f"Advance from {step}")
        assert receipt(vault) == f'Done: Undo "Advance from {step}".'
    assert vault.snapshot(dashboard=False) == before


@pytest.mark.parametrize("how", ["box", "command"])
def test_an_undone_twist_is_not_made_again_until_its_thread_is_edited(vault, watch, how):
    watcher = watch(vault)
    vault.set("Threads/Flood.md", failures=3)
    watcher.runs_for(3)
    undo(vault, watcher, how)
    assert (vault.thread("Flood")["failures"], vault.notes_in("Twists")) == (3, [])
    vault.edit("Threads/Flood.md", "afoot", "amiss")
    watcher.runs_for(3)
    assert vault.notes_in("Twists") == [STUB]


def test_an_undone_twist_stays_undone_when_the_watcher_starts_again(vault, watch):
    vault.set("Threads/Flood.md", failures=3)
    vault.run("advance", "--to", "today")
    vault.run("undo")
    watch(vault).runs_for(10)
    assert vault.notes_in("Twists") == []


@pytest.mark.parametrize("how", ["box", "command"])
def test_an_undone_settling_is_not_settled_again(vault, watch, how):
    watcher = watch(vault)
    vault.set("Threads/Flood.md", failures=3)
    watcher.runs_for(3)
    vault.tick(STUB, "Let it fade")
    watcher.runs_for(0.5)
    assert vault.thread("Flood")["state"] == "faded"
    undo(vault, watcher, how)
    assert vault.thread("Flood")["state"] == "twisted"
    assert "[x]" not in vault.read(STUB)


@pytest.mark.parametrize("how", ["box", "command"])
def test_auto_does_not_follow_an_undone_today_but_follows_the_next(vault, watch, how):
    watcher = watch(vault, "--auto")
    vault.set("Fate.md", today="1491-Mirtul-05")
    watcher.runs_for(3)
    assert played_to(vault) == "1491-Mirtul-05"
    undo(vault, watcher, how)
    assert played_to(vault) == "1491-Tarsakh-21"
    vault.set("Fate.md", today="1491-Mirtul-06")
    watcher.runs_for(3)
    assert played_to(vault) == "1491-Mirtul-06"


def test_the_first_tick_only_asks_and_the_next_step_withdraws_the_question(vault, watch):
    vault.run("advance")
    before = vault.snapshot(dashboard=False)
    vault.tick("Fate.md", "Undo")
    watch(vault).runs_for(10)
    assert vault.snapshot(dashboard=False) == before
    assert "- [ ] Yes, undo: Advance from 1491-Tarsakh-21" in vault.read("Fate.md")
    vault.run("close", "Siege")
    assert "Yes, undo" not in vault.read("Fate.md")


def test_an_undo_that_arrives_twice_takes_back_one_step(vault, watch):
    vault.run("advance")
    vault.run("advance")
    vault.edit("Fate.md", "[ ] Undo", "[x] Yes, undo")
    ticked = vault.read("Fate.md")
    watcher = watch(vault)
    head, marker = vault.read("Fate.md").partition("<!--")[:2]
    vault.write("Fate.md", head + marker + ticked.partition(marker)[2])
    watcher.runs_for(3)
    assert today(vault) == "1491-Mirtul-01"
    assert "not the last change made on this device" in receipt(vault)


def test_the_undo_box_of_another_device_undoes_nothing_here(vault, watch, tmp_path):
    laptop = vault.copy(tmp_path / "laptop")
    laptop.run("advance")
    for path, content in laptop.snapshot().items():
        vault.write(path, content)
    tick_undo(vault, watch(vault))
    assert vault.snapshot(dashboard=False) == laptop.snapshot(dashboard=False)
    assert "not the last change made on this device" in receipt(vault)


def test_an_undone_jump_can_be_ticked_again_at_once(vault, watch):
    vault.set("Threads/Flood.md", deadline="1491-Tarsakh-21")
    watcher = watch(vault)
    for box in ("Advance a day", "Undo", "Yes, undo", "Advance a day"):
        vault.tick("Fate.md", box)
        watcher.runs_for(0.5)
    assert vault.notes_in("Twists") == ["Twists/Flood 1491-Tarsakh-22.md"]


def test_an_undo_does_not_crowd_out_what_else_the_gm_typed(vault, watch):
    vault.run("advance", "1 day")
    vault.set("Threads/Flood.md", failures=3)
    vault.edit("Fate.md", "[ ] Undo", "[x] Yes, undo")
    watch(vault).runs_for(0.5)
    assert vault.notes_in("Twists") == [STUB]
