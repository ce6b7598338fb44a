"""Keeping an index of the vault as it last stood still.

A changed note stays in the index as it was until it has settled, so a half-saved or
half-typed note is never played, and never written to.
"""

import time
from pathlib import Path

from vaultfate.actions.tending import just_redrawn, just_ticked
from vaultfate.vault.index import Index, Stamp
from vaultfate.vault.obsidian import CALENDARIUM
from vaultfate.watch.observer import EVERYTHING, SETTINGS

TYPING_SECONDS = 2.5  # Obsidian saves two seconds after a key is pressed
TICK_SECONDS = 0.25
FOLDER_SECONDS = 1.0


class SettledVault:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.busy: dict[str, float] = {}  # when each changed path will have settled
        self._heard: dict[str, Stamp | None] = {}  # how each busy note was when last looked at
        self.index = Index(root)

    def hear(self, path: str) -> None:
        # Windows reports a deleted folder as a file.
        is_folder = path == EVERYTHING or f"{path}/" in self.index.folders
        if is_folder or path in SETTINGS:
            due = time.monotonic() + FOLDER_SECONDS
            self.busy[CALENDARIUM if path == CALENDARIUM else EVERYTHING] = due
        elif path in self.index.loaded:
            self._hear_our_note(path)
        elif path.lower().endswith(".md"):
            self.busy[path] = time.monotonic() + TYPING_SECONDS

    def doubt(self, path: str) -> None:
        """The disk turned out to differ from the index here, though no event said so."""
        self.hear(path)
        self.busy.setdefault(path, time.monotonic() + TICK_SECONDS)

    def sweep(self) -> None:
        """Look for changes to our own notes that no event told of."""
        for path, stamp in list(self.index.stamps.items()):
            if self._heard.get(path, stamp) != self.index.stamp(path):
                self._hear_our_note(path)

    def mind_fresh_saves(self) -> None:
        """After a scan: a note that was saved moments ago may still be being typed in."""
        for path, stamp in self.index.stamps.items():
            age = time.time() - stamp.modified_ns / 1e9 if stamp else TYPING_SECONDS
            if 0 <= age < TYPING_SECONDS:
                self.busy.setdefault(path, time.monotonic() + TYPING_SECONDS - age)

    def settle(self) -> bool:
        """Take in what has stood still for long enough. True if any of it concerns us."""
        now = time.monotonic()
        settled = [path for path, due in self.busy.items() if due <= now]
        for path in settled:
            del self.busy[path]
            self._heard.pop(path, None)
        if EVERYTHING in settled:
            self._scan_again()
            return True
        concerning = [path for path in settled if path == CALENDARIUM or self.take_in(path)]
        return bool(concerning)

    def take_in(self, path: str) -> bool:
        index = self.index
        known, was_there = self._known(path), index.names.has_path(path)
        concerned = index.concerns_us(path) or path in index.loaded
        if path.lower().endswith(".md"):
            index.refresh(path)
        is_there = index.names.has_path(path)
        if is_there and (concerned or index.concerns_us(path)):
            index.load(path)
            text = self._known(path)
            return not (known and text and known != text and just_redrawn(known, text))
        # Any note's coming or going can make one of our links need its path.
        return was_there != is_there

    def seconds_to_wait(self, at_most: float) -> float:
        soonest = min(self.busy.values(), default=float("inf")) - time.monotonic()
        return min(max(soonest, 0.05), at_most)

    def _hear_our_note(self, path: str) -> None:
        stamp, known = self.index.stamp(path), self._known(path)
        if path in self._heard and self._heard[path] == stamp:
            return  # a second event for the same save
        try:
            text = (self.root / path).read_bytes().decode()
        except (OSError, UnicodeDecodeError):
            text = ""
        if text and text == known and path not in self.busy:
            self.index.stamps[path] = stamp
            return  # our own write, or a save of nothing new
        self._heard[path] = stamp
        # A save may be caught half done, so what counts is the text and not the events before it.
        ticked = known and text != known and just_ticked(known, text)
        self.busy[path] = time.monotonic() + (TICK_SECONDS if ticked else TYPING_SECONDS)

    def _scan_again(self) -> None:
        old, self.index = self.index, Index(self.root)
        for path in self.busy.keys() & old.loaded.keys():
            if (self.root / path).exists():
                self.index.loaded[path], self.index.stamps[path] = (
                    old.loaded[path],
                    old.stamps[path],
                )
                if path in old.signs:
                    self.index.signs[path] = old.signs[path]

    def _known(self, path: str) -> str:
        return str(getattr(self.index.loaded.get(path), "text", ""))
