"""What was undone stays undone."""

import pytest

from tests.app.watcher.watchers import played_to, receipt, today

STUB = "Twists/Flood 1491-Tarsakh-21.md"


def undo(vault, watcher, how="box"):
    """Then gives the watcher every chance to redo it."""
    vault.tick("Fate.md", "Undo") if how == "box" else vault.run("undo")
    watcher.runs_for(3)
    vault.write("Threads/Siege.md", vault.read("Threads/Siege.md") + "More.\n")
    watcher.runs_for(10)


def test_the_undo_box_takes_back_one_step_after_another(vault, watch):
    before = vault.snapshot(dashboard=False)
    vault.run("advance")
    vault.run("advance")
    watcher = watch(vault)
    for step in ("1491-Mirtul-01 to 1491-Mirtul-11", "1491-Tarsakh-21 to 1491-Mirtul-01"):
        vault.tick("Fate.md", f"Undo: Advance from {step}")
        watcher.runs_for(0.5)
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
    vault.tick(STUB, "from the story")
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


def test_a_tick_from_before_an_undo_does_not_redo_it(vault, watch):
    watcher = watch(vault)
    vault.tick("Fate.md", "next check day")
    old_copy = vault.read("Fate.md")
    watcher.runs_for(0.5)
    undo(vault, watcher)
    vault.write("Fate.md", old_copy)
    watcher.runs_for(3)
    assert today(vault) == "1491-Tarsakh-21"
    assert "it was ticked before the last undo" in receipt(vault)


def test_an_undo_that_arrives_twice_takes_back_one_step(vault, watch):
    watcher = watch(vault)
    for box in ("Pick [[Flood]]", "Pick [[Siege]]", "Undo: Change the picks"):
        vault.tick("Fate.md", box)
        ticked = vault.read("Fate.md")
        watcher.runs_for(0.5)
    head, marker = vault.read("Fate.md").partition("<!--")[:2]
    vault.write("Fate.md", head + marker + ticked.partition(marker)[2])
    watcher.runs_for(3)
    assert vault.properties("Fate.md")["next_picks"] == ["[[Flood]]"]
    assert "it was ticked before the last undo" in receipt(vault)


def test_the_undo_box_of_another_device_undoes_nothing_here(vault, watch, tmp_path):
    laptop = vault.copy(tmp_path / "laptop")
    laptop.run("advance")
    for path, content in laptop.snapshot().items():
        vault.write(path, content)
    vault.tick("Fate.md", "Undo")
    watch(vault)
    assert vault.snapshot(dashboard=False) == laptop.snapshot(dashboard=False)
    assert "not the last change made on this device" in receipt(vault)


def test_an_undone_jump_can_be_ticked_again_at_once(vault, watch):
    vault.set("Threads/Flood.md", deadline="1491-Tarsakh-21")
    watcher = watch(vault)
    for box in ("Advance a day", "Undo", "Advance a day"):
        vault.tick("Fate.md", box)
        watcher.runs_for(0.5)
    assert vault.notes_in("Twists") == ["Twists/Flood 1491-Tarsakh-22.md"]


def test_an_undo_does_not_crowd_out_what_else_the_gm_typed(vault, watch):
    vault.run("advance", "1 day")
    vault.set("Threads/Flood.md", failures=3)
    vault.tick("Fate.md", "Undo")
    watch(vault).runs_for(0.5)
    assert vault.notes_in("Twists") == [STUB]


def test_a_note_saved_again_with_its_undo_ticked_goes_back_to_the_undone_date(vault, watch):
    vault.run("advance", "--roll", "Flood=11")
    watcher = watch(vault)
    vault.tick("Fate.md", "Undo")
    ticked = vault.read("Fate.md")
    watcher.runs_for(0.5)
    vault.add_thread("Plague", last_check="1491-Tarsakh-21")
    vault.write("Fate.md", ticked)
    watcher.runs_for(4)
    assert (today(vault), played_to(vault)) == ("1491-Tarsakh-21", "1491-Tarsakh-21")
    assert "it was ticked before the last undo" in receipt(vault)
