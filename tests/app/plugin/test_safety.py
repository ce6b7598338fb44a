import os
import time
from contextlib import suppress

import pytest

from tests.app.plugin.plugin import Plugin, Stopped
from tests.vault.disk.faulty_disk import break_at, full_disk, steps_of
from vaultfate.vault.disk.lock import OBSIDIAN_HOLDER, WRITE_HOLDER, Busy, locked

FLOOD, JOURNAL = "Threads/Flood.md", ".vaultfate/journal.json"
ADVANCE = {"to": "1491-Mirtul-01", "roll": ["Flood=4"], "seen": {"today": "1491-Tarsakh-21"}}
TYPED = ("advance", "--to", "1491-Mirtul-01", "--roll", "Flood=4")


@pytest.fixture
def world(vault):
    """Its advance twists a thread, so makes a note and changes several."""
    vault.add_thread("Flood", "Water stands in the café.\r\n" * 9, failures=2)
    vault.run("new", "thread", "Feast", "--status", "Great")
    return vault


@pytest.fixture
def unbroken(world, tmp_path):
    copy = world.copy(tmp_path / "unbroken")
    copy.steps = steps_of(copy, *TYPED)
    return copy


def stop_at(vault, at, command, **details):
    """Obsidian empties a file before it writes, so that write is left half done. False if over."""
    plugin = Plugin(vault)

    def stop(path, content):
        if len(plugin.writes) > at:
            if content is not None:
                (vault.root / path).write_bytes(content[: len(content) // 2 * (at % 2)])
            raise Stopped

    plugin.before_write = stop
    with suppress(Stopped):
        plugin.play(command, **details)
        return False
    with suppress(FileNotFoundError):
        os.utime(vault.root / OBSIDIAN_HOLDER, (0, 0))  # as it would be ten seconds later
    return True


@pytest.mark.parametrize("finisher", ["plugin", "command line"])
def test_wherever_obsidian_is_closed_either_host_finishes_the_advance_and_undoes_it(
    world, unbroken, tmp_path, finisher
):
    at = unfinished = 0
    while stop_at(vault := world.copy(tmp_path / str(at)), at, "advance", **ADVANCE):
        unfinished += (vault.root / JOURNAL).exists()
        if finisher == "plugin":
            Plugin(vault).run("advance", **ADVANCE)
        elif (vault.root / JOURNAL).exists() or vault.snapshot() == world.snapshot():
            vault.run(*TYPED[: 3 if (vault.root / JOURNAL).exists() else None])
        assert vault.snapshot() == unbroken.snapshot(), at
        vault.run("undo")
        assert vault.read(FLOOD) == world.read(FLOOD)
        at += 1
    assert unfinished > 10


def test_the_plugin_finishes_what_the_command_line_began(world, unbroken):
    break_at(world, TYPED, unbroken.steps.index(("write", FLOOD)) + 1, short=True)
    assert "interrupted" in Plugin(world).send("look")["report"]["messages"][0]
    assert world.snapshot() == unbroken.snapshot()


def test_a_deed_that_a_full_disk_stopped_is_finished_and_not_done_twice(world):
    plugin, deed = Plugin(world), {"name": FLOOD, "effects": "success", "why": "Sandbags"}
    plugin.before_write = lambda path, content: path == "Fate.md" and full_disk()
    assert "No space left" in plugin.refused("act", **deed)
    plugin.before_write = lambda path, content: None
    assert "Nothing more was done" in plugin.refused("act", **deed)
    assert world.thread("Flood")["successes"] == 1


def test_a_click_made_before_obsidian_hears_of_an_advance_plays_nothing(world, unbroken):
    plugin = Plugin(world)
    plugin.send("look")
    plugin.deaf = True
    world.run(*TYPED)
    assert "moved on to 1491-Mirtul-01" in plugin.refused("advance", **ADVANCE)
    assert world.snapshot() == unbroken.snapshot()


def test_undo_takes_back_only_the_change_that_its_button_named(world):
    plugin = Plugin(world)
    undo = plugin.panel["steps"][0]
    world.run("close", "Feast")
    assert 'is now "Close Feast' in plugin.click(undo)["refusal"]["message"]
    assert world.thread("Feast")["state"] == "closed"


def test_the_plugin_waits_for_the_command_line(world, unbroken, monkeypatch):
    monkeypatch.setattr("vaultfate.app.plugin.writer.WAIT_SECONDS", 0.2)
    plugin, before = Plugin(world), world.snapshot()
    with locked(world.root, "import"):
        assert "command line is changing" in plugin.refused("advance", **ADVANCE)
    assert world.snapshot() == before
    world.write(WRITE_HOLDER, "left by a crash")
    os.utime(world.root / WRITE_HOLDER, (0, 0))
    plugin.play("advance", **ADVANCE)
    assert world.snapshot() == unbroken.snapshot()


def test_the_command_line_is_kept_out_during_every_write_of_the_plugin(world):
    plugin, kept_out = Plugin(world), []

    def try_to_lock(path, content):
        if path != OBSIDIAN_HOLDER:
            with pytest.raises(Busy, match="Obsidian"), locked(world.root, "advance", wait=0):
                pass
            kept_out.append(path)

    plugin.before_write = try_to_lock
    plugin.play("advance", **ADVANCE)
    assert {FLOOD, JOURNAL, "Fate.md"} <= set(kept_out)
    world.run("undo")


def test_a_plugin_that_slept_past_its_turn_writes_no_more(world, unbroken, monkeypatch):
    plugin, real = Plugin(world), time.time

    def sleep_through(path, content):
        if path == FLOOD:
            monkeypatch.setattr(time, "time", lambda: real() + 60)

    plugin.before_write = sleep_through
    assert "stalled" in plugin.refused("advance", **ADVANCE)
    assert plugin.writes[-2:] == [FLOOD, OBSIDIAN_HOLDER]
    plugin.send("look")
    assert world.snapshot() == unbroken.snapshot()


@pytest.mark.parametrize("heard", [["Fate.md"], []])
def test_a_run_that_obsidian_has_only_half_heard_of_is_undone_whole(sample, tmp_path, heard):
    sample.run("advance", "1 day")
    plugin = Plugin(sample)
    plugin.look()
    sample.run("act", "The Drowned Bell", "success", "--why", "A bribe")
    typed = sample.copy(tmp_path / "typed")
    typed.run("undo")
    plugin.deaf, survey = True, plugin._survey
    plugin._survey = lambda keys: survey(keys) | ({"read": heard} if plugin.deaf else {})
    plugin.click(plugin.panel["steps"][0])
    assert sample.snapshot() == typed.snapshot()
