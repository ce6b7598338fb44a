"""A watcher process, and how a test waits for it."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

from vaultfate.vault.disk.journal import is_unfinished

PATIENCE = 60


def receipt(vault, path="Fate.md"):
    found = re.search(r"(?m)^> \[!note\] (.*)", vault.read(path))
    return found[1].replace("\\", "") if found else ""


def today(vault, path="Fate.md"):
    return vault.properties(path)["today"]


def played_to(vault):
    return vault.properties("Fate.md")["rolled_through"]


class Watcher:
    """The installed command, on the real clock."""

    def __init__(self, vault, *arguments):
        self.vault = vault
        self.lines = []
        self.process = self._start(arguments)
        self._reader = threading.Thread(target=lambda: self.lines.extend(self.process.stdout))
        self._reader.start()

    def _start(self, arguments):
        return self.vault.start(*arguments)

    @property
    def output(self):
        return "".join(line for line in self.lines[:] if line[0] != "\0")

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert self._reader.is_alive() or condition(), f"It ended:\n{self.output}"
            assert time.monotonic() < deadline, f"It never happened:\n{self.output}"
            time.sleep(0.005)

    def until_it_shows(self, words):
        """The world note is written last, so the rest of the run is on disk by then."""
        note, root = self.vault.root / "Fate.md", self.vault.root
        self.until(lambda: words.encode() in note.read_bytes() and not is_unfinished(root))

    def ended(self):
        """Waits for that, and gives the exit code."""
        code = self.process.wait(PATIENCE)
        self._reader.join()
        return code

    def kill(self):
        self.process.kill()
        self.ended()
        self.process.__exit__(None, None, None)


class SteppedWatcher(Watcher):
    """One whose clock moves only when told, so that a slow machine can change no outcome."""

    def _start(self, arguments):
        return subprocess.Popen(
            [sys.executable, Path(__file__).with_name("stepped.py"), *arguments],
            cwd=self.vault.root,
            env=os.environ | {"PYTHONUTF8": "1"},
            encoding="utf-8",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def runs_for(self, seconds):
        """Gives the files and folders that it opened."""
        start = len(self.lines)
        self.order(seconds)
        self.until(lambda: len(self.lines) > start and self.lines[-1][0] == "\0")
        return json.loads(self.lines[-1][1:])

    def suffers(self, mishap):
        """One of those in stepped.py."""
        self.runs_for(mishap)

    recovers_from = suffers

    def order(self, order):
        print(json.dumps(order), file=self.process.stdin, flush=True)
