"""Finished steps, kept on this device so that they can be undone."""

from pathlib import Path

from vaultfate.disk import files
from vaultfate.disk.root import inside
from vaultfate.engine.undo_steps import MEMORY, UNDO_FOLDER, step_files

MAX_STEPS = 100
MAX_BYTES = 64 * 2**20


class UndoStore:
    def __init__(self, root: Path) -> None:
        self.folder = inside(root, UNDO_FOLDER)
        self._memory = root / MEMORY

    def keep(self, journal: Path) -> None:
        """One rename both ends the run and makes it undoable."""
        kept = self._files()
        size = journal.stat().st_size
        for count, file in enumerate(reversed(kept), 2):
            size += file.stat().st_size
            if count > MAX_STEPS or size > MAX_BYTES:
                files.delete(file)
        number = int(kept[-1].stem) + 1 if kept else 1
        files.move(journal, self.folder / f"{number:09}.json")

    def forget(self, name: str) -> None:
        files.delete(self.folder / Path(name).name)

    def remember(self, memory: str) -> None:
        files.publish(self._memory, memory.encode())

    def _files(self) -> list[Path]:
        return [
            self.folder / name for name in step_files(file.name for file in self.folder.glob("*"))
        ]
