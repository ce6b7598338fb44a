"""The installed command on the real clock, with nothing rigged."""

import os
import signal
import sys
from pathlib import Path

import pytest

from tests.app.watcher.watchers import today

posix = pytest.mark.skipif(os.name == "nt", reason="Windows can't send these signals")


def test_an_evenings_prep_by_editing_notes_alone(sample, watch):
    thread = "The Hanging of Ilse Marrow"
    stub = f"Twists/{thread} 1491-Mirtul-01.md"
    sample.set("Fate.md", next_picks=f'"{thread} = 2"')
    sample.run("advance", "--to", "today")
    watcher = watch(sample, live=True)

    sample.tick("Fate.md", "Advance a month")
    watcher.until_it_shows("The world is paused on the way to 1491-Mirtul-21.")

    sample.set(stub, new_title="The Gallows on the Quay", new_status="Dire")
    sample.edit(stub, "## New description\n", "## New description\nShe hangs at midsummer.\n")
    sample.tick(stub, "Rewrite the thread")
    watcher.until_it_shows("Done: Settle The Gallows on the Quay on 1491-Mirtul-01.")
    assert sample.thread(thread)["status"] == "Dire"
    assert "She hangs at midsummer." in sample.read(f"Threads/{thread}.md")
    settled = sample.snapshot(dashboard=False)

    sample.tick("Fate.md", "Resume the jump")
    watcher.until_it_shows("Done: Advance from 1491-Mirtul-01")
    assert sample.snapshot(dashboard=False) != settled

    sample.tick("Fate.md", "Undo: Advance from 1491-Mirtul-01")
    watcher.until_it_shows("Yes, undo")
    sample.tick("Fate.md", "Yes, undo")
    watcher.until_it_shows("Done: Undo")
    assert sample.snapshot(dashboard=False) == settled


def test_a_twist_is_written_no_sooner_than_obsidian_would_save_again(vault, watch):
    watcher = watch(vault, live=True)
    vault.set("Threads/Flood.md", failures=3)
    typed = (vault.root / "Threads/Flood.md").stat().st_mtime
    watcher.until_it_shows("- [[Flood 1491-Tarsakh-21]] ")
    assert (vault.root / "Threads/Flood.md").stat().st_mtime - typed > 2


def test_commands_work_while_it_runs_and_it_carries_on_from_them(vault, watch):
    watcher = watch(vault, live=True)
    vault.run("new", "thread", "Plague")
    vault.run("advance")
    assert vault.json("status")["today"] == "1491-Mirtul-01"
    vault.edit("Fate.md", "[ ] Undo: Advance", "[x] Yes, undo: Advance")
    watcher.until_it_shows("Done: Undo")
    assert today(vault) == "1491-Tarsakh-21"
    assert "| [[Plague]] |" in vault.read("Fate.md")


def test_a_second_watcher_is_told_of_the_first_which_carries_on(vault, watch):
    first = watch(vault, live=True)
    second = watch(vault, live=True)
    assert second.ended() == 1
    assert "One watcher is enough" in second.output
    assert "`vaultfate watch` (process " in second.output
    vault.tick("Fate.md", "Advance a day")
    first.until_it_shows("Today is 1491-Tarsakh-22")


def test_a_folder_with_no_world_is_refused_and_left_as_it_was(bare_vault, watch):
    watcher = watch(bare_vault, live=True)
    assert watcher.ended() == 1
    assert "has no world yet" in watcher.output
    assert not (bare_vault.root / ".vaultfate").exists()


@posix
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_or_a_shutdown_ends_it_cleanly(vault, watch, stop):
    watcher = watch(vault, live=True)
    watcher.process.send_signal(stop)
    assert watcher.ended() == 0
    assert watcher.output.splitlines()[1:] == ["Stopped watching."]


def test_polling_sees_a_tick_and_a_change_that_the_system_never_reports(vault, watch, tmp_path):
    vault.write("Lore/Plague.md", "Not a thread yet.")
    os.link(vault.root / "Lore/Plague.md", tmp_path / "as another computer sees it")
    watcher = watch(vault, "--poll", live=True)
    vault.tick("Fate.md", "Advance a day")
    watcher.until_it_shows("Today is 1491-Tarsakh-22")
    (tmp_path / "as another computer sees it").write_bytes(b"---\nfate: thread\nstatus: Bad\n---\n")
    watcher.until_it_shows("| [[Plague]] |")


def test_a_burst_of_five_thousand_changes_loses_neither_a_tick_nor_a_thread(vault, watch):
    watcher = watch(vault, live=True)
    for number in range(5000):
        vault.write(f"Lore/{number % 50}/Note {number}.md", "Some lore.")
        if number == 2500:
            plague = vault.add_thread("Plague", status="Dire")
            vault.tick("Fate.md", "next check day")
    vault.write("Lore/7/Famine.md", "---\nfate: thread\nstatus: Bad\n---\n")
    watcher.until_it_shows("Today is 1491-Mirtul-01")
    watcher.until_it_shows("| [[Famine]] |")
    assert vault.read(plague).count("Fate Check (Dire)") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="overflows inotify's queue")
def test_it_scans_again_when_the_systems_queue_of_events_overflows(vault, watch):
    room = int(Path("/proc/sys/fs/inotify/max_queued_events").read_bytes())
    vault.write("Lore/Plague.md", "Not a thread yet.")
    watcher = watch(vault, live=True)
    watcher.process.send_signal(signal.SIGSTOP)
    os.waitpid(watcher.process.pid, os.WUNTRACED)
    with open(vault.root / "a.log", "wb", 0) as one, open(vault.root / "b.log", "wb", 0) as other:
        for _ in range(room):
            one.write(b".")
            other.write(b".")
    vault.write("Lore/Plague.md", "---\nfate: thread\nstatus: Bad\n---\n")
    watcher.process.send_signal(signal.SIGCONT)
    watcher.until_it_shows("| [[Plague]] |")
