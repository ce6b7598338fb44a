"""Moved folders, lost events, and errors."""

import os
import shutil

import pytest

from tests.app.watcher.watchers import receipt, today
from tests.windows import needs_symlinks, not_under_wine
from vaultfate.vault.disk.journal import is_unfinished
from vaultfate.vault.disk.lock import locked


@not_under_wine("Wine goes on reporting a renamed folder by its old name")
def test_a_renamed_folder_is_followed_and_still_watched(vault, watch):
    vault.write("Plots/North/Plague.md", "---\nfate: thread\nstatus: Bad\n---\n")
    watcher = watch(vault)
    os.rename(vault.root / "Plots", vault.root / "Schemes")
    watcher.runs_for(4)
    vault.set("Schemes/North/Plague.md", failures=3)
    watcher.runs_for(3)
    assert vault.properties("Schemes/North/Plague.md")["fate_state"] == "twisted"
    assert not (vault.root / "Plots").exists()
    assert vault.read("Fate.md").count("| [[Plague]] |") == 1


def test_a_tick_is_answered_though_its_worlds_folder_is_then_renamed(two_worlds, watch):
    watcher = watch(two_worlds)
    two_worlds.tick("North/Fate.md", "next check day")
    os.rename(two_worlds.root / "North", two_worlds.root / "Frost")
    watcher.runs_for(4)
    assert "Fate Check" in two_worlds.read("Frost/Threads/North Flood.md")
    assert not (two_worlds.root / "North").exists()


def test_a_folder_can_leave_the_vault_and_come_back(vault, watch, tmp_path):
    watcher = watch(vault)
    os.rename(vault.root / "Threads", tmp_path / "Threads")
    watcher.runs_for(4)
    assert "[[Flood]]" not in vault.read("Fate.md")
    os.rename(tmp_path / "Threads", vault.root / "Threads")
    watcher.runs_for(4)
    assert "| [[Flood]] |" in vault.read("Fate.md")


@pytest.mark.parametrize(
    "name", ["Deluge", pytest.param("FLOOD", marks=not_under_wine("Wine can't rename by case"))]
)
def test_a_renamed_thread_is_played_under_its_new_name(vault, watch, name):
    watcher = watch(vault)
    os.rename(vault.root / "Threads/Flood.md", vault.root / f"Threads/{name}.md")
    vault.tick("Fate.md", "next check day")
    watcher.runs_for(4)
    assert vault.notes_in("Threads") == [f"Threads/{name}.md", "Threads/Siege.md"]
    assert vault.read(f"Threads/{name}.md").count("Fate Check") == 1


@pytest.mark.parametrize("settings", [".obsidian", ".obsidian-mac"])
def test_a_change_to_obsidians_excluded_files_is_heeded(vault, watch, settings):
    vault.write(f"{settings}/app.json", "{}")
    watcher = watch(vault)
    vault.write(f"{settings}/app.json", '{"userIgnoreFilters": ["Threads/Siege"]}')
    watcher.runs_for(4)
    [line] = [line for line in vault.read("Fate.md").splitlines() if "[[Siege]]" in line]
    assert "is not played" in line


def test_a_tick_and_a_new_thread_are_found_though_no_event_tells_of_them(vault, watch):
    watcher = watch(vault)
    watcher.suffers("deaf")
    plague = vault.add_thread("New folder/Plague", status="Dire")
    vault.tick("Fate.md", "next check day")
    watcher.runs_for(8)
    assert "Fate Check (Dire)" in vault.read(plague)


def test_in_a_large_vault_each_folder_has_its_turn_at_being_checked(vault, watch):
    for number in range(250):
        vault.write(f"Books/{number}/Index.md", "Rules.")
    watcher = watch(vault)
    watcher.suffers("deaf")
    vault.write("Books/0/Plague.md", "---\nfate: thread\nstatus: Bad\n---\n")
    assert len({path for path in watcher.runs_for(6) if path.startswith("Books/")}) <= 101
    watcher.runs_for(20)
    assert "| [[Plague]] |" in vault.read("Fate.md")


@needs_symlinks
def test_a_linked_folder_is_watched_and_one_that_loops_is_not(vault, watch, tmp_path):
    watcher = watch(vault)
    (tmp_path / "shared").mkdir()
    (vault.root / "Linked").symlink_to(tmp_path / "shared")
    (vault.root / "Loop").symlink_to(vault.root)
    watcher.runs_for(10)
    vault.write("Linked/Plague.md", "---\nfate: thread\nstatus: Bad\n---\n")
    watcher.runs_for(15)
    assert "| [[Plague]] |" in vault.read("Fate.md")
    assert watcher.runs_for(10) == []


def test_a_dead_observer_is_replaced(vault, watch):
    vault.write("Plots/Plague.md", "Not a thread yet.")
    watcher = watch(vault)
    watcher.suffers("observer dies")
    vault.write("Plots/Plague.md", "---\nfate: thread\nstatus: Bad\n---\n")
    watcher.runs_for(10)
    assert "| [[Plague]] |" in vault.read("Fate.md")
    vault.tick("Fate.md", "Advance a day")
    watcher.runs_for(0.5)
    assert today(vault) == "1491-Tarsakh-22"


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a folder that is in use")
def test_it_waits_for_a_vault_that_has_gone_and_does_not_make_it_again(vault, watch, tmp_path):
    watcher = watch(vault)
    vault.tick("Fate.md", "Advance a day")
    watcher.runs_for(0)
    os.rename(vault.root, tmp_path / "unplugged")
    watcher.runs_for(20)
    assert watcher.output.count("is gone. Waiting for it to come back.") == 1
    assert not vault.root.exists()
    shutil.copytree(tmp_path / "unplugged", vault.root)
    watcher.runs_for(10)
    vault.tick("Fate.md", "Advance a day")
    watcher.runs_for(0.5)
    assert today(vault) == "1491-Tarsakh-23"


def test_an_error_of_its_own_is_shown_on_the_dashboard_until_it_passes(vault, watch):
    watcher = watch(vault)
    watcher.suffers("bug in Fate.md")
    vault.set("Threads/Flood.md", failures=3)
    watcher.runs_for(20)
    assert "met an error of its own (ZeroDivisionError())" in vault.read("Fate.md")
    assert watcher.output.count("ZeroDivisionError") == 1
    watcher.recovers_from("bug in Fate.md")
    watcher.runs_for(4)
    assert vault.thread("Flood")["state"] == "twisted"
    assert "error" not in vault.read("Fate.md")


def test_a_tick_that_meets_an_error_is_cleared_and_answered(vault, watch):
    watcher = watch(vault)
    watcher.suffers("bug in Fate.md")
    vault.tick("Fate.md", "Advance a day")
    watcher.runs_for(0.5)
    assert "Nothing was done" in receipt(vault)
    assert "ZeroDivisionError" in receipt(vault)
    watcher.recovers_from("bug in Fate.md")
    watcher.runs_for(10)
    assert today(vault) == "1491-Tarsakh-21"


def test_an_error_in_one_world_costs_no_other_its_turn(two_worlds, watch):
    watcher = watch(two_worlds)
    watcher.suffers("bug in drawing North/Fate.md")
    two_worlds.tick("South/Fate.md", "Advance a day")
    watcher.runs_for(0.5)
    assert today(two_worlds, "South/Fate.md") == "1491-Tarsakh-22"
    assert "ZeroDivisionError" in watcher.output


def test_a_read_only_note_is_shown_and_tried_again(vault, watch):
    vault.set("Threads/Flood.md", failures=3)
    (vault.root / "Threads/Flood.md").chmod(0o444)
    watcher = watch(vault)
    assert "**Problem** in [[Flood]], line 1: this can't be written" in vault.read("Fate.md")
    (vault.root / "Threads/Flood.md").chmod(0o644)
    watcher.runs_for(4)
    assert vault.thread("Flood")["state"] == "twisted"


def test_a_refusal_that_names_no_note_is_shown_too(vault, watch):
    vault.write(".obsidian/app.json", '{"userIgnoreFilters": ["Twists/Flood"]}')
    vault.set("Threads/Flood.md", failures=3)
    watch(vault)
    assert "would lie among Obsidian's templates or excluded files" in vault.read("Fate.md")


def test_a_tick_waits_for_a_command_that_holds_the_lock(vault, watch):
    watcher = watch(vault)
    with locked(vault.root, "advance"):
        vault.tick("Fate.md", "Advance a day")
        watcher.runs_for(0.5)
        assert "locked by `vaultfate advance`" in watcher.output
        assert today(vault) == "1491-Tarsakh-21"
    watcher.runs_for(4)
    assert today(vault) == "1491-Tarsakh-22"


def test_a_command_that_overtakes_a_tick_leaves_the_watcher_nothing_to_repeat(vault, watch):
    watcher = watch(vault)
    vault.tick("Fate.md", "next check day")
    watcher.runs_for(0)
    vault.run("advance")
    after = vault.snapshot()
    watcher.runs_for(10)
    assert vault.snapshot() == after


def test_ctrl_c_in_mid_write_lets_the_run_finish(vault, watch):
    watcher = watch(vault)
    watcher.suffers("ctrl-c in mid-write")
    vault.tick("Fate.md", "next check day")
    watcher.runs_for(0.5)
    assert watcher.watcher.stopping
    assert vault.json("status")["today"] == "1491-Mirtul-01"


def test_the_next_watcher_finishes_a_run_that_was_cut_short_and_plays_it_once(
    vault, watch, tmp_path
):
    by_command = vault.copy(tmp_path / "twin")
    by_command.run("advance")
    watcher = watch(vault)
    watcher.suffers("power cut in mid-write")
    vault.tick("Fate.md", "next check day")
    watcher.runs_for(0.5)
    watcher.kill()
    assert is_unfinished(vault.root)
    watcher = watch(vault)
    watcher.runs_for(10)
    assert "Finished an interrupted run" in watcher.output
    assert vault.snapshot() == by_command.snapshot()


def test_a_note_that_was_held_open_plays_once_it_is_let_go(vault, watch):
    watcher = watch(vault)
    watcher.suffers("Rats.md is held open")
    vault.write("Rats.md", "---\nfate: quest\ntier: 1\n---\n")
    watcher.runs_for(8)
    assert "can't be opened" in vault.read("Fate.md")
    watcher.recovers_from("Rats.md is held open")
    watcher.runs_for(12)
    assert "can't be opened" not in vault.read("Fate.md")
    assert vault.properties("Rats.md")["last_check"] == "1491-Tarsakh-21"
