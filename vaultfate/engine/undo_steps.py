"""Reading the steps that this device keeps so that they can be undone."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from vaultfate.engine.steps import STATE_FOLDER, Step, decode_step
from vaultfate.notes.problems import Refusal
from vaultfate.notes.source import Source

UNDO_FOLDER = f"{STATE_FOLDER}/undo/"
MEMORY = f"{STATE_FOLDER}/undone.json"


class Memory(NamedTuple):
    """What we must know so as never to redo what was undone."""

    takes: Mapping[str, int] = {}  # by world, how many undos there have been
    held: Mapping[str, str] = {}  # by note, a fingerprint of how an undo left it
    # By world: rolled_through after and before the undos, then the picks that they left.
    undone: Mapping[str, Sequence[str]] = {}


def step_files(names: Iterable[str]) -> list[str]:
    """Oldest first."""
    return sorted(name for name in names if re.fullmatch(r"[0-9]{9}\.json", name))


def newest_first(source: Source) -> Iterator[tuple[str, Step]]:
    for name in reversed(step_files(source.files_in(UNDO_FOLDER))):
        try:
            yield name, decode_step((source.read(UNDO_FOLDER + name) or b"").partition(b"\n")[0])
        except (ValueError, TypeError, KeyError, AttributeError):
            raise Refusal(
                f"{UNDO_FOLDER}{name} is damaged, so that step can't be undone. "
                "Delete it to reach the steps before it."
            ) from None


def recall(source: Source) -> Memory:
    try:
        return Memory(*json.loads(source.read(MEMORY) or b"[]"))
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
        return Memory()  # like the rest of the store, it may be lost
