"""Keeping a scan of the vault as it last stood still.

A changed note stays in the scan as it was until it has settled, so a half-saved or
half-typed note is never played, and never written to.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

from vaultfate.app.respond import TYPING_SECONDS, just_redrawn, just_ticked
from vaultfate.app.watcher.observer import EVERYTHING
from vaultfate.ground.paths import folder_of
from vaultfate.vault.disk.scan import DiskSource, Stamp
from vaultfate.vault.obsidian import CALENDARIUM, is_settings_file

TICK_SECONDS = 0.25
FOLDER_SECONDS = 1.0
SWEPT_IN_TURN = 100  # other folders than ours, so that a sweep costs the same in any vault


class Debouncer:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.busy: dict[str, float] = {}  # when each changed path will have settled
        self._heard: dict[str, Stamp | None] = {}  # how each busy note was when last looked at
        self._listed: dict[str, Stamp | None] = {}  # how each folder was when last swept
        self._unswept: list[str] = []  # folders that wait for their turn
        self._age_checked: set[str] = set()  # notes whose age we have looked at, or watched pass
        self._links: set[str] = set()  # linked folders that we have scanned for
        self.source = DiskSource(root)

    def hear(self, path: str) -> None:
        # Windows reports a deleted folder as a file.
        is_folder = path == EVERYTHING or f"{path}/" in self.source.folders
        if is_folder or is_settings_file(path):
            due = time.monotonic() + FOLDER_SECONDS
            self.busy[CALENDARIUM if path == self.source.calendarium else EVERYTHING] = due
        elif path.lower().endswith(".md"):
            self._hear_note(path)

    def doubt(self, path: str) -> None:
        """The disk turned out to differ from the scan here, though no event said so."""
        self.hear(path)
        if path not in self.busy:
            self._wait_for(path, self.source.stamp(path), TICK_SECONDS)

    def wrote(self, path: str, text: str) -> None:
        """Our own write needn't settle, unless the GM has saved over it already."""
        self._take_in(path)
        if (found := self._known(path)) != text:
            stamp = self.source.stamps.get(path)
            self._wait_for(path, stamp, TICK_SECONDS if just_ticked(text, found) else None)

    def sweep(self) -> None:
        """Look for what no event told of: changes to our notes, and notes that came or went."""
        source = self.source
        if source.any_now_opens():
            self.hear(EVERYTHING)
        for path, stamp in list(source.stamps.items()):
            if self._heard.get(path, stamp) != source.stamp(path):
                self._hear_note(path)
        self._unswept = self._unswept or sorted(source.folders.keys() | self._listed.keys())
        in_turn = self._unswept[-SWEPT_IN_TURN:]
        del self._unswept[-SWEPT_IN_TURN:]
        for folder in {folder_of(path) for path in source.stamps}.union(in_turn):
            self._sweep_folder(folder)

    def wait_for_fresh_saves(self) -> None:
        """A note that we read for the first time, saved moments ago, may still be typed in."""
        for path in self.source.stamps.keys() - self._age_checked:
            self._age_checked.add(path)
            stamp = self.source.stamps[path]
            age = time.time() - stamp.modified_ns / 1e9 if stamp else TYPING_SECONDS
            if 0 <= age < TYPING_SECONDS and path not in self.busy:
                self._wait_for(path, stamp, TYPING_SECONDS - age)

    def settle(self) -> bool:
        """Take in what has stood still for long enough. True if any of it concerns us."""
        now, concerning = time.monotonic(), False
        for path in [path for path, due in self.busy.items() if due <= now]:
            if path in self._heard and self._heard[path] != self.source.stamp(path):
                self._hear_note(path)  # saved again, and the event is still on its way
                continue
            del self.busy[path]
            self._heard.pop(path, None)
            if path == EVERYTHING:
                self._scan_again()
            concerning |= path in (EVERYTHING, CALENDARIUM) or self._take_in(path)
        return concerning

    def _hear_note(self, path: str) -> None:
        source = self.source
        stamp, known = source.stamp(path), self._known(path)
        if path in self._heard and self._heard[path] == stamp:
            return  # a second event for the same save
        text = ""
        with suppress(OSError, UnicodeDecodeError):
            text = (self.root / path).read_bytes().decode() if known else ""
        if path not in self.busy:
            if text and text == known:
                source.stamps[path] = stamp
                return  # our own write, or a save of nothing new
            if stamp is None and not source.names.has_path(path):
                return  # our own deletion, or a file that came and went
        # A save may be caught half done, so what counts is the text and not the events before it.
        self._wait_for(path, stamp, TICK_SECONDS if just_ticked(known, text) else None)

    def _wait_for(self, path: str, stamp: Stamp | None, seconds: float | None) -> None:
        self._heard[path] = stamp
        self.busy[path] = time.monotonic() + (seconds or TYPING_SECONDS)

    def _take_in(self, path: str) -> bool:
        source = self.source
        known, was_there = self._known(path), source.names.has_path(path)
        concerned = source.concerns_us(path) or path in source.loaded or path in source.unopened
        source.refresh(path)
        is_there = source.names.has_path(path)
        if is_there and (concerned or source.concerns_us(path) or path in source.unopened):
            source.load(path)
            self._age_checked.add(path)
            return not just_redrawn(known, self._known(path))
        # Any note's coming or going can make one of our links need its path.
        return concerned or was_there != is_there

    def _scan_again(self) -> None:
        old, self.source = self.source, DiskSource(self.root)
        self._listed.clear()
        self._age_checked = {
            p for p in self._age_checked if old.stamps.get(p) == self.source.stamp(p)
        }
        for path in self.busy.keys() & old.loaded.keys():
            if self.source.names.has_path(path):
                self.source.loaded[path] = old.loaded[path]
                self.source.stamps[path] = old.stamps[path]
                if path in old.signs:
                    self.source.signs[path] = old.signs[path]

    def _sweep_folder(self, folder: str) -> None:
        source, notes = self.source, set()
        if self._listed.get(folder) == (stamp := source.stamp(folder)):
            return
        self._listed[folder] = stamp
        with suppress(OSError), os.scandir(self.root / folder) as entries:
            for entry in (entry for entry in entries if entry.name[0] != "."):
                path = folder + entry.name
                if path.lower().endswith(".md") and entry.is_file():
                    notes.add(path)
                elif entry.is_dir() and f"{path}/" not in source.folders:
                    self._sweep_new_folder(f"{path}/", entry.is_symlink())
        for path in notes ^ source.folders.get(folder, set()):
            self._hear_note(path)

    def _sweep_new_folder(self, folder: str, is_link: bool) -> None:
        if not is_link:
            self._sweep_folder(folder)
        elif folder not in self._links:  # only a scan can tell whether to follow it
            self._links.add(folder)
            self.hear(EVERYTHING)

    def _known(self, path: str) -> str:
        return str(getattr(self.source.loaded.get(path), "text", ""))
