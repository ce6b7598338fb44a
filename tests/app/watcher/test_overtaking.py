"""A command may run between the watcher's scan and its write."""

import pytest

from tests.vault.disk.faulty_disk import break_at, steps_of
from vaultfate.app.watcher.watcher import answer
from vaultfate.vault.disk.scan import DiskSource
from vaultfate.vault.journal.journal import Stale


def scan_of(vault):
    scan = DiskSource(vault.root)
    for path in vault.snapshot():
        scan.load(path)
    return scan


def test_a_plan_that_leaves_the_world_note_alone_still_yields_to_a_command(vault):
    """This one only forgets that an undo left Flood so, and would write over newer memory."""
    vault.run("close", "Flood")
    vault.run("undo")
    vault.edit("Threads/Flood.md", "afoot", "amiss")
    scan = scan_of(vault)
    vault.run("close", "Siege")
    with pytest.raises(Stale):
        answer(scan, "Fate.md", (), auto=False)


def test_the_journal_of_a_command_that_has_just_crashed_is_not_written_over(vault, tmp_path):
    vault.tick("Fate.md", "Advance a day")
    scan, steps = scan_of(vault), steps_of(vault.copy(tmp_path / "twin"), "close", "Siege")
    break_at(vault, ("close", "Siege"), steps.index(("replace", ".vaultfate/journal.draft")) + 1)
    with pytest.raises(Stale):
        answer(scan, "Fate.md", (), auto=False)
