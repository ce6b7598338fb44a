"""Where a vault begins, and keeping our files inside it."""

from pathlib import Path

from vaultfate.notes.problems import Refusal

STATE_FOLDER = ".vaultfate"


def find_root(start: Path, *, named: bool) -> Path | None:
    """Look upward, as git does. A folder that the GM `named` yields only to Obsidian's vault."""
    folders = [start, *start.parents]
    marks = [".obsidian"] if named else [".obsidian", STATE_FOLDER, "Fate.md"]
    for mark in marks:
        for folder in folders:
            if (folder / mark).exists():
                return folder
    return start if named else None


def inside(root: Path, path: str) -> Path:
    """The place for a file that we create, which no `..` or link may lead out of the vault."""
    place = root / path
    if not place.resolve().is_relative_to(root.resolve()):
        raise Refusal(
            f"{path} would lie outside the vault, at {place.resolve()}. "
            "Use a real folder inside the vault."
        )
    return place
