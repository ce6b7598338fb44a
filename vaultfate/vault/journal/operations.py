"""The file operations that carry out a step. The engine asks for them, and a host does them.

A `Script` is a generator. It yields one operation at a time and is sent the answer, so a host
may be as asynchronous as it likes. A host that fails just stops: the journal lets a later run
go on. Paths count from the vault's root.
"""

from collections.abc import Generator
from typing import Any, NamedTuple, TypeAlias, TypeVar


class Read(NamedTuple):
    """Answer with the file's bytes, or None if there is no such file."""

    path: str


class Check(NamedTuple):
    """Fail if this note could not be written, or made. Nothing has been changed yet."""

    path: str
    is_new: bool


class Swap(NamedTuple):
    """If the note holds `old`, make it hold `new`. Either way, answer with what it holds now.

    None is no note, so this also makes notes, with their folders, and deletes them.
    """

    path: str
    old: bytes | None
    new: bytes | None


class Publish(NamedTuple):
    """Write a file of our own, all or nothing, with its folders, in place of any that is there."""

    path: str
    content: bytes


class Append(NamedTuple):
    path: str
    content: bytes
    sync: bool  # it must be on the disk before the next operation


class Delete(NamedTuple):
    """A file of our own, which may be gone already."""

    path: str


class Scan(NamedTuple):
    """Answer with a `Source` of the vault as it is now. Only a renamed note calls for this."""


Operation: TypeAlias = Read | Check | Swap | Publish | Append | Delete | Scan
_T = TypeVar("_T")
Script: TypeAlias = Generator[Operation, Any, _T]
