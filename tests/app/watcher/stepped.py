"""The real watcher on real file events, with a clock that only the test moves.

So a slow machine can change no outcome.
"""

import io
import os
import re
import sys
import threading
from contextlib import redirect_stderr, redirect_stdout, suppress
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from vaultfate.app import respond
from vaultfate.app.terminal import reports
from vaultfate.app.watcher import debounce, observer, watcher
from vaultfate.vault.disk.journal import is_unfinished
from vaultfate.vault.disk.root import locate, usual

STEP = 0.25
QUICK_SAVES = {  # made in the instant after the watcher's own write
    "quick finger": (rb"\[ \](?= Advance a day)", b"[x]"),
    "quick typist": (b"## Picks", b"Ask Sam\n## Picks"),
}
_turning = []  # the one whose turn it is, as an audit hook can't be taken out again
sys.addaudithook(lambda *event: _turning and _turning[0].audit(*event))


class PowerCut(BaseException):
    pass


class Echoing(observer.Listener):
    """Events come in order, so once one of our own making is back, so are all before it."""

    deaf = False
    _numbers, _awaited = count(), ("", None)

    def dispatch(self, event):
        name, heard = self._awaited
        if Path(event.src_path).name == name:
            heard.set()
        elif not self.deaf:
            super().dispatch(event)

    def catch_up(self):
        if self.root.is_dir() and self.listening:
            self._awaited = name, heard = f"echo-{next(self._numbers)}", threading.Event()
            # On Windows, the system may begin to report a moment after the observer has started.
            assert any(self._is_echoed(self.root / ".obsidian" / name, heard) for _ in range(60))

    def _is_echoed(self, file, heard):
        if os.name == "nt":  # Wine reports on a folder only once it has been opened
            list(os.walk(self.root))
        file.touch()
        is_heard = heard.wait(1)
        file.unlink()
        return is_heard


class SteppedWatcher:
    def __init__(self, vault, patch, *, world, auto, after):
        """`after` is how many seconds ago the last note was saved."""
        self.root, self.now, self.opened, self.mishaps = vault.root, 0.0, [], set()
        self._printed = io.StringIO()
        start = max(file.stat().st_mtime for file in self.root.rglob("*.md")) + after
        clock = SimpleNamespace(monotonic=lambda: self.now, time=lambda: start + self.now)
        for module in (watcher, debounce):
            patch.setattr(module, "time", clock)
        patch.setattr(observer, "_BATCH_SECONDS", 0.005)
        patch.setattr(watcher, "_LOCK_SECONDS", 0)
        patch.setattr(watcher.Watcher, "_seconds_to_wait", lambda _: 0)
        patch.setattr(respond, "_obey", self._obey)
        patch.setattr(watcher, "answer", self._answer)
        patch.setattr(watcher, "write", self._write)
        location = locate(str(self.root), world or "")
        self.listener = Echoing(location.root, poll=False)
        self.listener.start()
        reporter = watcher.Reporter(print, reports.outcome, reports.refusal)
        self.watcher = watcher.Watcher(location, self.listener, reporter, auto)

    @property
    def output(self):
        return self._printed.getvalue()

    def runs_for(self, seconds):
        """Gives the files and folders that it opened."""
        self.opened, known = [], None
        with redirect_stdout(self._printed), redirect_stderr(self._printed), suppress(PowerCut):
            for step in range(int(seconds / STEP) + 1):
                self.now += STEP * bool(step)
                if known != (known := len(self.opened)):  # or nothing can have changed
                    self.listener.catch_up()
                _turning.append(self)
                try:
                    self.watcher.turn()
                finally:
                    _turning.clear()
        return self.opened

    def suffers(self, mishap):
        self.mishaps ^= {mishap}
        self.listener.deaf = "deaf" in self.mishaps
        if mishap == "observer dies":
            self.listener._observer.stop()
            self.listener._observer.join()

    recovers_from = suffers

    def kill(self):
        self.listener.stop()

    def audit(self, event, arguments):
        is_its_own = threading.current_thread().__module__ == "threading"  # and not watchdog's
        if event not in ("open", "os.scandir") or not is_its_own:
            return
        if not (file := Path(usual(arguments[0]))).is_relative_to(self.root):
            return
        path = file.relative_to(self.root).as_posix()
        if f"{path} is held open" in self.mishaps:
            raise PermissionError(13, "Permission denied", path)
        self.opened.append(path)
        if path.endswith(".md") and is_unfinished(self.root):
            if "ctrl-c in mid-write" in self.mishaps:
                self.mishaps.clear()
                self.watcher.stop()
            if "power cut in mid-write" in self.mishaps and path == "Fate.md":
                raise PowerCut

    def _obey(self, tx, auto, real=respond._obey):
        if f"bug in {tx.path}" in self.mishaps:
            raise ZeroDivisionError
        return real(tx, auto)

    def _answer(self, source, path, *arguments, real=watcher.answer):
        if f"bug in drawing {path}" in self.mishaps:
            raise ZeroDivisionError
        return real(source, path, *arguments)

    def _write(self, root, planned, real=watcher.write):
        outcome = real(root, planned)
        for mishap in self.mishaps & QUICK_SAVES.keys():
            self.mishaps.remove(mishap)
            note = self.root / "Fate.md"
            note.write_bytes(re.sub(*QUICK_SAVES[mishap], note.read_bytes()))
        return outcome
