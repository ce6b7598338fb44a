"""Where a vault begins, and keeping our files inside it."""

import os
from pathlib import Path
from typing import NamedTuple

from vaultfate.ground.problems import Refusal
from vaultfate.vault.journal.steps import STATE_FOLDER
from vaultfate.vault.obsidian import USUAL_FOLDER, is_settings_folder
from vaultfate.vault.place import Place

_VERBATIM = "\\\\?\\"


class Location(NamedTuple):
    root: Path  # as `verbatim` gives it
    place: Place


def verbatim(folder: Path) -> Path:
    """A resolved path as Windows takes it literally: of any length, and never as a device.

    Only a backslash separates in that form, so join with `Path`, not with text.
    """
    if os.name != "nt":
        return folder
    text = usual(folder)
    return Path(f"{_VERBATIM}UNC{text[1:]}" if text.startswith("\\\\") else _VERBATIM + text)


def usual(path: Path) -> str:
    """As people and other programs know it."""
    text = str(path)
    if text.startswith(f"{_VERBATIM}UNC\\"):
        return "\\" + text.removeprefix(f"{_VERBATIM}UNC")
    return text.removeprefix(_VERBATIM)


def find_root(start: Path, *, named: bool) -> Path | None:
    """Look upward, as git does. A folder that the GM `named` yields only to Obsidian's vault."""
    folders = [start, *start.parents]
    if vault := next(filter(_has_settings, folders), None):
        return vault
    for mark in () if named else (STATE_FOLDER, "Fate.md"):
        for folder in folders:
            if (folder / mark).exists():
                return folder
    return start if named else None


def _has_settings(folder: Path) -> bool:
    return os.path.exists(folder / USUAL_FOLDER) or any(
        is_settings_folder(name, lambda path: os.path.isfile(folder / path))
        for name in dot_folders(folder)
    )


def dot_folders(folder: Path) -> list[str]:
    try:
        return [
            entry.name for entry in os.scandir(folder) if entry.name[0] == "." and entry.is_dir()
        ]
    except OSError:
        return []


def inside(root: Path, path: str) -> Path:
    """The place for a file that we create, which no `..` or link may lead out of the vault."""
    place = root / path
    if not place.resolve().is_relative_to(root.resolve()):
        raise Refusal(
            f"{path} would lie outside the vault, at {usual(place.resolve())}. "
            "Use a real folder inside the vault."
        )
    return place


def locate(
    vault: str | os.PathLike[str] | None, world: str | None, *, new: bool = False
) -> Location:
    """With `new`, a folder that is no vault yet will do."""
    start = Path(os.path.expanduser(vault) if vault else Path.cwd()).resolve()
    if not start.is_dir() and (start.exists() or not new):
        raise Refusal(f"{start} is not a folder. Give the folder that holds your vault.")
    root = find_root(start, named=bool(vault)) or (start if new else None)
    if root is None:
        raise Refusal(
            "There is no vault in or above this folder. Go to your vault, or name it with "
            "--vault. To start a world here, run `vaultfate init`."
        )
    folder = "".join(f"{part}/" for part in start.relative_to(root).parts)
    return Location(verbatim(root), Place(folder, world or ""))


def within(root: Path, typed: str) -> str:
    """A file's path as the shell gave it, from the vault's root. Anything else stays as typed."""
    file = verbatim(Path(typed).resolve())
    return (
        file.relative_to(root).as_posix() if file.is_file() and file.is_relative_to(root) else typed
    )
