"""Doing the journal's file operations through the plugin, in turn with the command line.

Obsidian can't take the lock that the command line does. So each side keeps a holder file fresh
while it writes, and looks for the other's once its own is there. When both are, we give way.
"""

import time
from base64 import b64encode
from contextlib import suppress
from typing import TypeVar, assert_never

from vaultfate.app.plugin.files import Files
from vaultfate.app.plugin.host import DiskTrouble, Talk, ask, read
from vaultfate.app.plugin.source import with_source
from vaultfate.vault.disk.lock import (
    HOLDER_SECONDS,
    OBSIDIAN_HOLDER,
    WAIT_SECONDS,
    WRITE_HOLDER,
    Busy,
)
from vaultfate.vault.journal import operations as ops
from vaultfate.vault.journal.journal import JOURNAL
from vaultfate.vault.journal.steps import STATE_FOLDER
from vaultfate.vault.source import Source

_T = TypeVar("_T")
_IGNORE = f"{STATE_FOLDER}/.gitignore"
_POLL_SECONDS = 0.1


class Writer:
    def __init__(self, files: Files) -> None:
        self.files = files
        self._signed = 0.0

    def run(self, script: ops.Script[_T]) -> Talk[_T]:
        yield from self._wait_for_turn()
        try:
            result = yield from self._carry_out(script)
        except Exception:  # not `finally`: a generator that is dropped must yield no more
            yield from self._release()
            raise
        yield from self._release()
        return result

    def _wait_for_turn(self) -> Talk[None]:
        if (yield from read(_IGNORE)) != b"*\n":
            yield from ask("write", path=_IGNORE, text="*\n")
        deadline = time.time() + WAIT_SECONDS
        while time.time() < deadline:
            yield from self._sign()
            modified = yield from ask("modified", path=WRITE_HOLDER)
            if modified is None or abs(time.time() - modified) > HOLDER_SECONDS:
                return
            yield from self._release()
            yield from ask("wait", seconds=_POLL_SECONDS)
        raise Busy("The command line is changing this vault. Let it finish, and try again.")

    def _sign(self) -> Talk[None]:
        self._signed = time.time()
        yield from ask("write", path=OBSIDIAN_HOLDER, text="the Obsidian plugin")

    def _release(self) -> Talk[None]:
        with suppress(DiskTrouble):  # it soon counts for nothing anyway
            yield from ask("delete", path=OBSIDIAN_HOLDER)

    def _carry_out(self, script: ops.Script[_T]) -> Talk[_T]:
        answer = None
        while True:
            try:
                operation = script.send(answer)
            except StopIteration as end:
                result: _T = end.value
                return result
            age = time.time() - self._signed
            if age > HOLDER_SECONDS:  # the computer slept, and another may have taken over
                raise Busy("Obsidian stalled in mid-change. Nothing is lost, and it will go on.")
            if age > HOLDER_SECONDS / 5:
                yield from self._sign()
            answer = yield from self._do(operation)

    def _do(self, operation: ops.Operation) -> Talk[object]:
        match operation:
            case ops.Read(path):
                return (yield from read(path))
            case ops.Swap(path, old, new):
                return (yield from self._swap(path, old, new))
            case ops.Publish(path, content):
                yield from ask("publish", path=path, base64=b64encode(content).decode())
                self._changed(path, content)
            case ops.Append(path, content, _):
                yield from ask("append", path=path, text=content.decode())
            case ops.Delete(path):
                yield from ask("delete", path=path)
                self._changed(path, None)
            case ops.Scan():
                return (yield from self._scan())
            case ops.Check():
                pass  # Obsidian can't tell beforehand whether a write will fail
            case _:
                assert_never(operation)
        return None

    def _changed(self, path: str, content: bytes | None) -> None:
        if path != JOURNAL:  # only the scripts read that, and never from what we hold
            self.files.wrote(path, content)

    def _swap(self, path: str, old: bytes | None, new: bytes | None) -> Talk[bytes | None]:
        before, after = (None if b is None else b.decode(errors="replace") for b in (old, new))
        if not (yield from ask("swap", path=path, before=before, after=after)):
            return (yield from read(path))
        self.files.wrote(path, new)
        return new

    def _scan(self) -> Talk[Source]:
        """To find a note that was renamed. It shows a sign, so we have it without asking."""
        yield from self.files.update()
        return (yield from with_source(self.files, lambda source: source))
