"""Every step of a commit is failed in turn, and no word may be lost by it."""

import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from tests.campaign import Vault
from tests.vault.disk.faulty_disk import break_at, crash, full_disk, steps_of
from tests.vault.disk.memory_device import Device, crashes
from vaultfate.app.access import consistently
from vaultfate.vault.journal import journal

ADVANCE = ("advance", "--to", "1491-Mirtul-11", "--no-pause", "--roll", "Flood=4")
ADVANCING = {"to": "1491-Mirtul-11", "no_pause": True, "roll": "Flood=4"}
JOURNAL = ".vaultfate/journal.json"
STORY = "".join(f"Sentence {number} of the story, café and all.\n" for number in range(12))


@pytest.fixture
def world(vault):
    """Its advance makes a note and a folder, grows some notes and shrinks one."""
    vault.add_thread("Flood", STORY, failures=2)
    vault.add_thread("Siege", STORY.replace("\n", "\r\n"), deadline="9 weeks")
    vault.run("new", "thread", "Feast", "--status", "Great")
    vault.edit("Fate.md", "\n## Picks", "\n" * 2000 + "## Picks")
    return vault


@pytest.fixture
def unbroken(world, tmp_path):
    copy = world.copy(tmp_path / "unbroken")
    copy.steps = steps_of(copy, *ADVANCE)
    return copy


@pytest.fixture
def device(world):
    return Device.of(world)


def first_write_to(path, steps):
    return steps.index(("write", path))


def type_in(vault, path, line):
    with (vault.root / path).open("ab") as file:
        file.write(line.encode())


def test_the_plan_is_synced_before_any_note_and_the_world_note_comes_last(unbroken):
    steps = unbroken.steps
    notes = [path for call, path in steps if call == "write" and path.endswith(".md")]
    assert steps.index(("fsync", ".vaultfate/journal.draft")) < steps.index(("open", notes[0]))
    assert (notes[0], notes[-1]) == ("Twists/Flood 1491-Mirtul-01.md", "Fate.md")
    assert {path for call, path in steps if call == "fsync"} >= set(notes)
    assert ("ftruncate", "Fate.md") in steps


@pytest.mark.parametrize("fault", [crash, full_disk])
def test_whichever_system_call_fails_the_next_run_ends_as_an_unbroken_one(
    world, unbroken, tmp_path, fault
):
    """On the real disk: each call for the plan, a new note, one that grows and one that shrinks."""
    files = ("journal.draft", "Twists", "Flood.md", "Fate.md", ".json.draft")
    for at, (call, path) in enumerate(unbroken.steps):
        if call == "fsync" or not any(name in path for name in files):
            continue
        vault = world.copy(tmp_path / str(at))
        said = break_at(vault, ADVANCE, at, fault, short=True)
        if (vault.root / JOURNAL).exists():
            assert fault is crash or "The run is unfinished" in said
        else:
            assert vault.snapshot() == world.snapshot()
            assert fault is crash or "No note was changed" in said
        vault.run(*ADVANCE)
        assert vault.snapshot() == unbroken.snapshot(), (call, path)


def typed_in(device, *paths):
    device.files |= {path: device.files[path] + b"\nTyped after the crash.\n" for path in paths}
    return device


@pytest.mark.parametrize("commands", [[], ["undo"], ["undo", "redo"]], ids=str)
def test_wherever_a_run_stops_it_ends_as_an_unbroken_one_with_the_same_store(device, commands):
    step = device.plan("advance", **ADVANCING).step
    for command in commands:
        device.carry_out(journal.commit(step))
        step = device.plan(command).step
    whole = Device(device.files)
    whole.carry_out(journal.commit(step))
    _, *begun = crashes(device, lambda: journal.commit(step))
    for crashed in begun:
        crashed.recover()
        assert crashed.files == whole.files
    assert len(begun) > 30


def test_a_recovery_that_crashes_is_itself_recovered(device):
    step = device.plan("advance", **ADVANCING).step
    for crashed in [*crashes(device, lambda: journal.commit(step))][1::6]:
        whole = Device(typed_in(crashed, "Threads/Siege.md").files)
        whole.recover()
        for again in crashes(crashed, journal.recover):
            again.recover()
            assert again.notes == whole.notes


def test_what_the_gm_adds_after_a_crash_is_kept_and_no_roll_is_doubled(device, world, unbroken):
    paths = [*world.notes_in("Threads"), "Fate.md", "Chronicle.md"]
    step = device.plan("advance", **ADVANCING).step
    for crashed in [*crashes(device, lambda: journal.commit(step))][1:]:
        typed_in(crashed, *paths).recover()
        for path in paths:
            text = crashed.read(path).replace("\r", "")
            assert text.count("Typed after the crash.") == 1
            lines = text.replace("Typed after the crash.", "").split()
            assert lines == unbroken.read(path).split()


def test_what_the_gm_saves_during_a_run_is_kept(world, unbroken, tmp_path):
    """Before the plan, after it, and after our write of that note."""
    path = "Threads/Siege.md"
    for at in (0, *(first_write_to(each, unbroken.steps) for each in ("Chronicle.md", "Fate.md"))):
        vault = world.copy(tmp_path / str(at))
        break_at(vault, ADVANCE, at, partial(vault.edit, path, "Sentence 3", "Typed just now"))
        assert vault.read(path) == unbroken.read(path).replace("Sentence 3", "Typed just now")


def test_a_torn_note_that_is_then_rewritten_keeps_the_gms_text_and_a_copy_of_ours(world, unbroken):
    path = "Threads/Flood.md"
    break_at(world, ADVANCE, first_write_to(path, unbroken.steps) + 1, short=True)
    world.edit(path, "Sentence 1 of", "A new line of")
    copy = ".vaultfate/rescued/Threads - Flood.md"
    assert copy in world.run(*ADVANCE)
    assert "A new line of" in world.read(path)
    assert STORY in world.read(copy)


def test_a_value_that_the_gm_changed_after_a_crash_wins_and_is_named(world, unbroken):
    break_at(world, ADVANCE, first_write_to("Chronicle.md", unbroken.steps))
    world.set("Threads/Flood.md", failures=1)
    assert 'failures is left as you have it: "1"' in world.run(*ADVANCE)
    assert world.properties("Threads/Flood.md")["failures"] == "1"
    assert world.log("Threads/Flood.md") == unbroken.log("Threads/Flood.md")


def test_a_note_renamed_after_a_crash_is_followed_and_a_deleted_one_is_named(world, unbroken):
    break_at(world, ADVANCE, first_write_to("Chronicle.md", unbroken.steps))
    (world.root / "Threads/Siege.md").rename(world.root / "Threads/The Siege.md")
    (world.root / "Threads/Feast.md").unlink()
    assert "Threads/Feast.md:1  this note is gone" in world.run(*ADVANCE)
    assert world.read("Threads/The Siege.md") == unbroken.read("Threads/Siege.md")
    assert world.notes_in("Threads") == ["Threads/Flood.md", "Threads/The Siege.md"]


def test_a_note_that_breaks_after_a_crash_is_named_and_the_run_waits_for_it(world, unbroken):
    break_at(world, ADVANCE, first_write_to("Chronicle.md", unbroken.steps))
    world.edit("Threads/Siege.md", "status: Bad", 'status: "Bad')
    assert "Threads/Siege.md:2  the properties are not valid YAML" in world.run(*ADVANCE, code=1)
    world.edit("Threads/Siege.md", 'status: "Bad', "status: Bad")
    world.run(*ADVANCE)
    assert world.snapshot() == unbroken.snapshot()


def test_a_bare_advance_after_a_crash_finishes_the_run_and_goes_no_further(world, unbroken):
    break_at(world, ADVANCE, first_write_to("Threads/Siege.md", unbroken.steps))
    world.set("Fate.md", seed="other-dice")
    assert "Finished an interrupted run: Advance from 1491-Tarsakh-21" in world.run("advance")
    assert world.log("Threads/Siege.md") == unbroken.log("Threads/Siege.md")
    assert world.json("status")["today"] == "1491-Mirtul-11"


def test_another_command_finishes_the_run_and_then_does_its_own_work(world, unbroken):
    break_at(world, ADVANCE, first_write_to("Threads/Siege.md", unbroken.steps))
    world.run("close", "Siege")
    assert world.log("Threads/Siege.md") == [
        *unbroken.log("Threads/Siege.md"),
        "1491-Mirtul-11: **Closed**.",
    ]


@pytest.mark.parametrize("command", ["status", "check", "forecast", "advance --dry-run"])
def test_a_command_that_only_reads_never_reports_half_a_run(world, unbroken, monkeypatch, command):
    monkeypatch.setattr("vaultfate.app.access.WAIT_SECONDS", 0)
    break_at(world, ADVANCE, first_write_to("Threads/Siege.md", unbroken.steps))
    said = world.refused(*command.split())
    assert "a run is unfinished" in said
    assert "Flood" not in said


def test_a_damaged_journal_is_named_and_nothing_is_guessed(world):
    world.write(JOURNAL, '{"label": "Adv')
    assert "is damaged" in world.refused("advance")


def test_a_new_world_that_crashes_as_it_is_made_is_finished_by_the_same_command(tmp_path):
    command = ("init", "--seed", "heron", "--bases")
    whole = Vault.bare(tmp_path / "whole")
    for at in range(0, len(steps_of(whole, *command)), 3):
        vault = Vault.bare(tmp_path / str(at))
        break_at(vault, command, at, short=True)
        vault.run(*command, code=None)
        assert vault.snapshot() == whole.snapshot()


def test_a_real_process_killed_in_mid_run_is_finished_by_the_next(vault, tmp_path):
    for number in range(150):
        vault.add_thread(f"Thread {number}", STORY)
    command = ("advance", "--to", "1491-Mirtul-11")
    whole = vault.copy(tmp_path / "whole")
    whole.run(*command)
    for attempt in range(5):  # in case a run outpaces this loop
        killed = vault.copy(tmp_path / str(attempt))
        first = killed.root / "Threads/Thread 0.md"
        size = first.stat().st_size
        with killed.start(*command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and first.stat().st_size == size:
                pass
            process.kill()
        if (killed.root / JOURNAL).exists():
            break
    assert killed.snapshot() not in (vault.snapshot(), whole.snapshot())
    assert "Finished an interrupted run" in killed.run(*command)
    assert killed.snapshot() == whole.snapshot()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_real_refusal_to_grow_a_note_leaves_its_text_whole(world, unbroken):
    import resource

    break_at(world, ADVANCE, first_write_to("Threads/Feast.md", unbroken.steps))
    before = world.read("Threads/Feast.md")

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 5,) * 2)

    with world.start(*ADVANCE, preexec_fn=limit) as process:
        assert f"Threads/Feast.md:1  this can't be written or read: {os.strerror(27)}" in (
            process.stdout.read()
        )
    assert world.read("Threads/Feast.md") == before
    world.run(*ADVANCE)
    assert world.snapshot() == unbroken.snapshot()


def test_an_amended_plan_is_synced_before_the_write_that_it_describes(world, unbroken):
    path = "Threads/Siege.md"
    break_at(world, ADVANCE, first_write_to("Chronicle.md", unbroken.steps))
    type_in(world, path, "\nTyped after the crash.\n")
    steps = steps_of(world, *ADVANCE)
    before = [call for call, file in steps[: first_write_to(path, steps)] if file == JOURNAL]
    assert before[-2:] == ["write", "fsync"]


def test_a_read_that_a_run_overtakes_is_made_again(world):
    os.utime(world.root / ".vaultfate", (1e9, 1e9))
    seen = []

    def read():
        today = world.properties("Fate.md")["today"]
        if not seen:
            world.run(*ADVANCE)
        seen.append(today)
        return today

    assert consistently(world.root, read) == "1491-Mirtul-11"
    assert seen == ["1491-Tarsakh-21", "1491-Mirtul-11"]


@pytest.mark.parametrize("weeks", [1, 3])
def test_a_killed_run_is_dropped_if_its_week_was_played_elsewhere(device, weeks):
    laptop = Device(device.notes)
    laptop.run("advance", span=f"{weeks} weeks", no_pause=True, roll="Flood=14")
    step, dropped = device.plan("advance", roll="Flood=4").step, 0
    for desk in crashes(device, lambda: journal.commit(step)):
        if JOURNAL in desk.files and desk.files["Fate.md"] == device.files["Fate.md"]:
            desk.files |= laptop.notes
            assert "Dropped an interrupted run" in journal.outcome_of_recovery(desk.recover()[0])
            assert desk.notes == laptop.notes
            dropped += 1
    assert dropped > 10


def test_a_killed_run_is_dropped_if_its_week_was_played_elsewhere_with_other_threads(device):
    laptop = Device(device.notes)
    laptop.run("advance", pick=["Siege", "Feast"])
    step = device.plan("advance", pick=["Flood", "Siege"]).step
    device.carry_out(journal.commit(step), at=1)
    device.files["Fate.md"] = laptop.files["Fate.md"]
    device.recover()
    assert "Check" not in device.read("Threads/Flood.md")
