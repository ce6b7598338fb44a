"""Finished steps, kept on this device so that they can be undone."""

import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from vaultfate.ground.problems import Refusal
from vaultfate.vault.journal.operations import Delete, Publish, Read, Script, Sizes
from vaultfate.vault.journal.shortening import shortened
from vaultfate.vault.journal.steps import DAMAGED, STATE_FOLDER, Step, decode_step, encode
from vaultfate.vault.source import Source

UNDO_FOLDER = f"{STATE_FOLDER}/undo/"
MEMORY = f"{STATE_FOLDER}/undone.json"
_GZIP = 31  # as zlib calls it
MAX_STEPS = 100
MAX_BYTES = 64 * 2**20


class Memory(NamedTuple):
    """What we must know so as never to redo what was undone."""

    takes: Mapping[str, int] = {}  # by world, how many undos there have been
    held: Mapping[str, str] = {}  # by note, a fingerprint of how an undo left it
    undone: Mapping[str, Sequence[str]] = {}  # by world, the last undos as lines of a ledger


def update(step: Step) -> Script[None]:
    """The end of a run. After a crash it is run again, so it must not keep a step twice."""
    if step.memory:
        yield Publish(MEMORY, step.memory.encode())
    for name in _step_files([step.undoes]):
        yield Delete(UNDO_FOLDER + name)
    if not step.undoable:
        return
    short = step._replace(changes=tuple(map(shortened, step.changes)), story=(), memory="")
    plain = encode(short)
    content = zlib.compress(plain, wbits=_GZIP)
    sizes = yield Sizes(UNDO_FOLDER)
    kept, size = _step_files(sizes), len(content)
    with suppress(zlib.error):  # another host's zlib may have compressed it to other bytes
        if kept and _unpacked(kept[-1], (yield Read(UNDO_FOLDER + kept[-1]))) == plain:
            return
    for count, name in enumerate(reversed(kept), 2):
        size += sizes[name]
        if count > MAX_STEPS or size > MAX_BYTES:
            yield Delete(UNDO_FOLDER + name)
    number = int(kept[-1][:9]) + 1 if kept else 1
    yield Publish(f"{UNDO_FOLDER}{number:09}.json.gz", content)


def _step_files(names: Iterable[str]) -> list[str]:
    """Oldest first. Version 0.1 kept its steps whole, and did not compress them."""
    return sorted(name for name in names if re.fullmatch(r"[0-9]{9}\.json(\.gz)?", name))


def _unpacked(name: str, content: bytes | None) -> bytes:
    return zlib.decompress(content or b"", _GZIP) if name.endswith(".gz") else content or b""


def newest_first(source: Source) -> Iterator[tuple[str, Step]]:
    for name in reversed(_step_files(source.files_in(UNDO_FOLDER))):
        try:
            content = _unpacked(name, source.read(UNDO_FOLDER + name))
            yield name, decode_step(content.partition(b"\n")[0])
        except (*DAMAGED, zlib.error):
            raise Refusal(
                f"{UNDO_FOLDER}{name} is damaged, so that step can't be undone. "
                "Delete it to reach the steps before it."
            ) from None


def recall(source: Source) -> Memory:
    try:
        return Memory(*json.loads(source.read(MEMORY) or b"[]"))
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
        return Memory()  # like the rest of the store, it may be lost
