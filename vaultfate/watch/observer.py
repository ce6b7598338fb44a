"""Hearing of changes from watchdog. Its threads only take a note of them and wake the loop."""

import os
import threading
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserver

from vaultfate.vault.obsidian import APP, CALENDARIUM, TEMPLATE_FOLDERS

# Opening and closing are left out, or reading a note would wake us. So is a new folder,
# since each note in it has an event of its own.
_WANTED: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileDeletedEvent,
    events.FileMovedEvent,
    events.DirDeletedEvent,
    events.DirMovedEvent,
    events.EventsLostEvent,
]
SETTINGS = {APP, CALENDARIUM, *TEMPLATE_FOLDERS}
EVERYTHING = ""
"""Stands among the changed paths when any note at all may have changed."""


class Ears(events.FileSystemEventHandler):
    def __init__(self, root: Path, poll: bool) -> None:
        self.root = root
        self.poll = poll
        self._changed: set[str] = set()
        self._lock = threading.Lock()
        self._woken = threading.Event()
        self._observer: BaseObserver | None = None

    @property
    def listening(self) -> bool:
        observer = self._observer
        return bool(
            observer and observer.is_alive() and all(e.is_alive() for e in observer.emitters)
        )

    def start(self) -> None:
        self.stop()
        observer = PollingObserver(timeout=1) if self.poll else Observer()
        observer.schedule(self, str(self.root), recursive=True, event_filter=_WANTED)
        observer.start()
        self._observer = observer

    def stop(self) -> None:
        if self._observer:
            self._observer.stop()
            self._observer.join(timeout=2)
        self._observer = None

    def wait(self, seconds: float) -> set[str]:
        """The paths that changed, as soon as there are any."""
        self._woken.wait(seconds)
        with self._lock:
            self._woken.clear()
            changed, self._changed = self._changed, set()
        return changed

    def dispatch(self, event: events.FileSystemEvent) -> None:
        files = (os.fsdecode(file) for file in (event.src_path, event.dest_path) if file)
        paths = [file[len(str(self.root)) :].replace(os.sep, "/").strip("/") for file in files]
        heard = {path for path in paths if path in SETTINGS or "/." not in "/" + path}
        if isinstance(event, events.EventsLostEvent) or (heard and event.is_directory):
            heard = {EVERYTHING}
        if heard:
            with self._lock:
                self._changed |= heard
                self._woken.set()
