"""Doing the journal's file operations on a disk. Call these holding the lock."""

from pathlib import Path
from typing import TypeVar

from vaultfate.ground.problems import Problem, Refusal
from vaultfate.vault.disk import files
from vaultfate.vault.disk.root import inside
from vaultfate.vault.disk.scan import DiskSource
from vaultfate.vault.journal import journal
from vaultfate.vault.journal import operations as ops
from vaultfate.vault.journal.steps import Step
from vaultfate.vault.journal.undo_store import UNDO_FOLDER

_T = TypeVar("_T")


def is_unfinished(root: Path) -> bool:
    return (root / journal.JOURNAL).exists()


def commit(root: Path, step: Step) -> list[Problem]:
    inside(root, UNDO_FOLDER)
    return _run(root, journal.commit(step))


def recover(root: Path) -> tuple[Step, list[Problem]] | None:
    return _run(root, journal.recover())


def _run(root: Path, script: ops.Script[_T]) -> _T:
    answer = None
    while True:
        try:
            operation = script.send(answer)
        except StopIteration as end:
            result: _T = end.value
            return result
        answer = _do(root, operation)


def _do(root: Path, operation: ops.Operation) -> object:
    match operation:
        case ops.Read(path):
            return files.read(root / path)
        case ops.Check(path, is_new):
            _check(root, path, is_new)
        case ops.Swap(path, old, new):
            return _swap(root, path, old, new)
        case ops.Publish(path, content):
            files.publish(inside(root, path), content)
        case ops.Append(path, content, sync):
            files.append(root / path, content, sync=sync)
        case ops.Delete(path):
            files.delete(inside(root, path))
        case ops.Scan():
            return DiskSource(root)
    return None


def _check(root: Path, path: str, is_new: bool) -> None:
    if not is_new:
        files.check_writable(root / path)
    elif not next(folder for folder in inside(root, path).parents if folder.exists()).is_dir():
        raise Refusal(f"{path} can't be made: a file has its folder's name. Rename it.")


def _swap(root: Path, path: str, old: bytes | None, new: bytes | None) -> bytes | None:
    file = root / path
    if (found := files.read(file)) != old:
        return found
    if new is None:
        files.delete(file)
    elif old is None:
        files.create(inside(root, path), new)
    else:
        files.check_writable(file)
        files.overwrite(file, old, new)
    return new
