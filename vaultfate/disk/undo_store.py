"""Finished steps, kept on this device so that they can be undone."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from vaultfate.disk import files
from vaultfate.disk.root import STATE_FOLDER, inside
from vaultfate.engine.steps import Step, decode_step
from vaultfate.notes.problems import Refusal

MAX_STEPS = 100
MAX_BYTES = 64 * 2**20


class Memory(NamedTuple):
    """What we must know so as never to redo what was undone."""

    takes: Mapping[str, int] = {}  # by world, how many undos there have been
    held: Mapping[str, str] = {}  # by note, a fingerprint of how an undo left it
    # By world: rolled_through after and before the undos, then the picks that they left.
    undone: Mapping[str, Sequence[str]] = {}


class UndoStore:
    def __init__(self, root: Path) -> None:
        self.folder = inside(root, f"{STATE_FOLDER}/undo")
        self._memory = root / STATE_FOLDER / "undone.json"

    def newest_first(self) -> Iterator[tuple[str, Step]]:
        for file in reversed(self._files()):
            try:
                yield file.name, decode_step(file.read_bytes().partition(b"\n")[0])
            except (ValueError, TypeError, KeyError, AttributeError):
                raise Refusal(
                    f"{STATE_FOLDER}/undo/{file.name} is damaged, so that step can't be undone. "
                    "Delete it to reach the steps before it."
                ) from None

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

    def recall(self) -> Memory:
        try:
            return Memory(*json.loads(files.read(self._memory) or b"[]"))
        except (ValueError, TypeError):
            return Memory()  # like the rest of the store, it may be lost

    def remember(self, memory: str) -> None:
        files.publish(self._memory, memory.encode())

    def _files(self) -> list[Path]:
        return sorted(self.folder.glob("[0-9]" * 9 + ".json"))
