"""Hearing of changes from watchdog. Its threads only take a note of them and wake the loop."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserverVFS

from vaultfate.ground.problems import Refusal
from vaultfate.vault.disk.root import usual
from vaultfate.vault.obsidian import is_settings_file, is_settings_folder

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
_BATCH_SECONDS = 0.1
EVERYTHING = ""
"""Stands among the changed paths when any note at all may have changed."""


class Listener(events.FileSystemEventHandler):
    def __init__(self, root: Path, poll: bool) -> None:
        self.root = root
        self.poll = poll
        self._changed: SimpleQueue[str | None] = SimpleQueue()
        self._observer: BaseObserver | None = None
        self._inode = 0

    @property
    def listening(self) -> bool:
        """False too if another folder has taken the vault's place."""
        observer = self._observer
        threads = [observer, *observer.emitters] if observer else []
        alive = bool(threads) and all(thread.is_alive() for thread in threads)
        return alive and self.root.stat().st_ino == self._inode

    def start(self) -> None:
        self.stop()
        observer = PollingObserverVFS(os.stat, _worth_polling) if self.poll else _native()
        try:
            self._inode = self.root.stat().st_ino
            observer.schedule(self, str(self.root), recursive=True, event_filter=_WANTED)
            observer.start()
        except OSError as error:
            raise Refusal(
                f"The system can't report changes in {usual(self.root)}: "
                f"{error.strerror or error}. Try `vaultfate watch --poll`."
            ) from None
        self._observer = observer

    def stop(self) -> None:
        if self._observer:
            self._observer.stop()
            self._observer.join(timeout=2)
        self._observer = None

    def wake(self) -> None:
        """Ends a `wait`. A signal handler may call this."""
        self._changed.put(None)

    def wait(self, seconds: float) -> set[str]:
        """The paths that changed, as soon as there are any."""
        changed = []
        with suppress(Empty):
            changed.append(self._changed.get(timeout=seconds))
            changed += [self._changed.get() for _ in range(self._changed.qsize())]
        return {path for path in changed if path is not None}

    def dispatch(self, event: events.FileSystemEvent) -> None:
        files = (os.fsdecode(file) for file in (event.src_path, event.dest_path) if file)
        paths = [file[len(str(self.root)) :].replace(os.sep, "/").strip("/") for file in files]
        heard = {path for path in paths if is_settings_file(path) or "/." not in "/" + path}
        # Where letter case is ignored, a note renamed only in case still opens by its old name.
        recased = len({path.casefold() for path in heard}) < len(heard)
        if isinstance(event, events.EventsLostEvent) or (heard and event.is_directory) or recased:
            heard = {EVERYTHING}
        for path in heard:
            self._changed.put(path)


def _native() -> BaseObserver:
    if sys.platform == "win32":
        from watchdog.observers import winapi
        from watchdog.observers.read_directory_changes import WindowsApiObserver

        # As it comes, it reports each read of a note too, and holds events back for a second.
        changes = winapi.WATCHDOG_FILE_NOTIFY_FLAGS & ~winapi.FILE_NOTIFY_CHANGE_LAST_ACCESS
        return WindowsApiObserver(timeout=_BATCH_SECONDS, notify_filter=changes)
    return Observer()


def _worth_polling(folder: str | None) -> Iterator[os.DirEntry[str]]:
    """A vault's .git may hold far more files than the vault."""

    def has_file(path: str) -> bool:
        return os.path.isfile(f"{folder}/{path}")

    entries = os.scandir(folder)
    return (e for e in entries if e.name[0] != "." or is_settings_folder(e.name, has_file))
