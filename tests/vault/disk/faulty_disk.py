"""Making the operating system's own calls fail, one chosen step of a run at a time."""

import errno
import os
from contextlib import contextmanager, suppress

import pytest

from vaultfate.vault.disk.root import usual

_BY_DESCRIPTOR = ("write", "ftruncate", "fsync")
_BY_NAME = ("open", "mkdir", "replace", "unlink")


class Crash(BaseException):
    """The process is dead. Nothing that it does afterwards reaches the disk."""


def crash():
    raise Crash


def full_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


class Disk:
    """Counts each call that changes a file in the vault, and calls `fault` before number `at`.

    With `short`, a write at that step lands half of its bytes first.
    """

    def __init__(self, root, at=None, fault=None, short=False):
        self.root, self.at, self.fault, self.short = f"{usual(root)}{os.sep}", at, fault, short
        self.steps = []  # (call, path)
        self._paths = {}
        self._dead = self._in_fault = False

    @contextmanager
    def in_use(self):
        with pytest.MonkeyPatch.context() as patch, suppress(Crash):
            for name in (*_BY_DESCRIPTOR, *_BY_NAME):
                patch.setattr(os, name, self._wrap(name, getattr(os, name)))
            yield self

    def _wrap(self, name, real):
        def call(target, *arguments, **options):
            path = self._paths.get(target, "") if name in _BY_DESCRIPTOR else usual(target)
            reading = name == "open" and not arguments[0] & (os.O_WRONLY | os.O_RDWR)
            # The lock is the system's to release, even for a dead process, and a holder lapses.
            of_the_lock = path.endswith((".lock", ".holder"))
            if path.startswith(self.root) and not reading and not of_the_lock:
                self._step(name, path, lambda: real(target, arguments[0][: len(arguments[0]) // 2]))
            result = real(target, *arguments, **options)
            if name == "open":
                self._paths[result] = path
            return result

        return call

    def _step(self, name, path, write_half):
        if self._dead:
            raise Crash
        if self._in_fault:
            return
        self.steps.append((name, path.removeprefix(self.root).replace(os.sep, "/")))
        if len(self.steps) - 1 == self.at:
            if self.short and name == "write":
                write_half()
            self._dead, self._in_fault = self.fault is crash, True
            try:
                self.fault()
            finally:
                self._in_fault = False


def steps_of(vault, *command):
    """Run a command with no fault, and give its steps."""
    with Disk(vault.root).in_use() as disk:
        vault.run(*command)
    return disk.steps


def break_at(vault, command, at, fault=crash, short=False):
    """Gives what the command printed, if it lived to print."""
    with Disk(vault.root, at, fault, short).in_use():
        return vault.run(*command, code=None)
    return ""
