"""A journal or an undo step is trusted only for the world that it was made for."""

import shutil

import pytest

from tests.merges import merge
from tests.vault.disk.faulty_disk import break_at, steps_of

FLOOD, LEDGER = "Threads/Flood.md", "Fate ledger.md"


@pytest.fixture
def vault(vault):
    vault.add_thread("Flood", failures=2)
    vault.add_thread("Siege")
    vault.run("advance", "--to", "today")
    return vault


@pytest.fixture(params=[(), (LEDGER,)], ids=["this version", "one with no ledger"])
def unknown(request):
    """The notes that the other device doesn't write."""
    return request.param


def second_device(vault, root):
    other = vault.copy(root)
    shutil.rmtree(other.root / ".vaultfate")
    return other


def sync(source, target, but=()):
    for path, content in source.snapshot().items():
        if path not in but:
            target.write(path, content)


def rolls(vault, path):
    return [line for line in vault.log(path) if "Fate Check" in line]


@pytest.mark.parametrize("command", [("advance",), ("advance", "1 day"), ("close", "Siege")])
def test_an_undo_is_refused_once_another_device_has_played_on(vault, tmp_path, unknown, command):
    vault.run("advance", "--roll", "Flood=11")
    laptop = second_device(vault, tmp_path / "laptop")
    laptop.run(*command)
    sync(laptop, vault, unknown)
    assert "another device has played since" in vault.refused("undo")
    laptop.run("undo")
    sync(laptop, vault, unknown)
    vault.run("undo")
    assert rolls(vault, FLOOD) == []


@pytest.mark.parametrize("weeks", [1, 2])
def test_a_killed_run_is_dropped_if_another_device_played_its_week(vault, tmp_path, unknown, weeks):
    ours = ("advance", "--roll", "Flood=4")
    laptop = second_device(vault, tmp_path / "laptop")
    laptop.run("advance", f"{weeks} weeks", "--no-pause", "--roll", "Flood=14")
    steps = steps_of(vault.copy(tmp_path / "unbroken"), *ours)
    writes = {path: at for at, (call, path) in enumerate(steps) if call == "write"}
    for at in (at for path, at in writes.items() if path.endswith(".md")):
        desk = vault.copy(tmp_path / str(at))
        break_at(desk, ours, at, short=True)
        sync(laptop, desk, unknown)
        assert "Dropped an interrupted run" in desk.run("advance"), steps[at]
        desk.run("advance", "--to", "today")
        assert desk.snapshot(dashboard=False) == laptop.snapshot(dashboard=False), steps[at]


def test_another_device_finishes_a_killed_run_from_its_ledger(vault, tmp_path):
    whole = vault.copy(tmp_path / "whole")
    break_at(vault, ["advance"], steps_of(whole, "advance").index(("write", "Threads/Siege.md")))
    laptop = second_device(vault, tmp_path / "laptop")
    laptop.run("advance")
    assert laptop.snapshot(dashboard=False) == whole.snapshot(dashboard=False)


@pytest.mark.parametrize("total", [11, 12])
def test_a_dawn_that_a_merge_has_doubled_is_reported(vault, tmp_path, total):
    vault.run("advance", "--roll", "Flood=11")
    base, laptop = vault.read(FLOOD), second_device(vault, tmp_path / "laptop")
    laptop.edit(FLOOD, "afoot.", "afoot.\nA typed line.")
    vault.run("advance", "--roll", "Flood=11")
    laptop.run("advance", "--roll", f"Flood={total}")
    vault.write(FLOOD, merge(base, vault.read(FLOOD), laptop.read(FLOOD)))
    assert len(rolls(vault, FLOOD)) == 3
    assert "a second roll for 1491-Mirtul-11" in vault.run("check", code=None)


@pytest.mark.parametrize("between", ["", "\n## Fate log\n"], ids=["one log", "two logs"])
def test_a_doubled_dawn_is_reported_in_a_quest_that_has_just_gone(vault, between):
    vault.write("Rats.md", "---\nfate: quest\ntier: 5\n---\n")
    while vault.properties("Rats.md").get("fate_state") != "gone":
        vault.run("advance")
    first = next(line for line in vault.log("Rats.md") if "d10" in line)
    vault.write("Rats.md", f"{vault.read('Rats.md')}{between}- {first}\n")
    assert "a second roll for 1491-Mirtul-01" in vault.run("check", code=None)


def test_a_doubled_dawn_is_reported_in_a_conflict_that_it_won(sample):
    path = "Conflicts/Pans or Channels.md"
    sample.run("advance", "--no-pause")
    roll = [line for line in sample.log(path) if "3d6" in line][-1]
    sample.run("act", "Pans", "toward The Eel Wives 15")
    assert sample.properties(path)["fate_state"] == "closed"
    sample.write(path, f"{sample.read(path)}- {roll}\n")
    assert "a second roll for 1491-Mirtul-01" in sample.run("check", code=None)


def test_a_week_that_a_version_with_no_ledger_played_again_after_an_undo_stands(vault, tmp_path):
    vault.run("advance", "--roll", "Flood=11")
    vault.run("undo")
    laptop = second_device(vault, tmp_path / "laptop")
    laptop.run("advance", "--roll", "Flood=11")
    sync(laptop, vault, [LEDGER])
    for each in (vault, laptop):
        each.run("advance", "1 day")
        each.run("advance")
    assert vault.snapshot(dashboard=False) == laptop.snapshot(dashboard=False)
