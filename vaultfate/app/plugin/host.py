"""What the engine may ask of the plugin. plugin/src/vault/operations.ts is the other end."""

from base64 import b64decode
from collections.abc import Generator, Iterable
from typing import Any, TypeAlias, TypeVar

from vaultfate.ground.problems import Problem, Refusal

_T = TypeVar("_T")
Json: TypeAlias = dict[str, Any]
Talk: TypeAlias = Generator[Json, Any, _T]
"""Yields an operation, and is sent its result."""

Content: TypeAlias = bytes | OSError | None
"""None if there is no such file."""

MAX_FILE_BYTES = 64 * 2**20


class HostFailed(Exception):
    """An operation failed, in Obsidian's own words."""


class DiskTrouble(Refusal):
    def __init__(self, path: str, why: str) -> None:
        super().__init__(
            "Nothing is lost. Once that is put right, any change that was under way is finished.",
            [Problem(path, 1, f"this can't be written or read: {why.rstrip('.')}.")],
        )


def ask(operation: str, **details: Any) -> Talk[Any]:
    try:
        return (yield {"do": operation, **details})
    except HostFailed as error:
        raise DiskTrouble(details.get("path", ""), str(error)) from None


def read_all(paths: Iterable[str]) -> Talk[dict[str, Content]]:
    asked = list(paths)
    found = (yield from ask("read", paths=asked, limit=MAX_FILE_BYTES)) if asked else []
    return {path: _content(one) for path, one in zip(asked, found, strict=True)}


def read(path: str) -> Talk[bytes | None]:
    content = (yield from read_all([path]))[path]
    if isinstance(content, OSError):
        raise DiskTrouble(path, content.strerror or "")
    return content


def _content(found: str | Json | None) -> Content:
    if isinstance(found, dict):
        return OSError(0, found["error"])
    return None if found is None else b64decode(found)
