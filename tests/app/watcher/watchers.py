"""A watcher process, and how a test waits for it."""

import re
import threading
import time

from vaultfate.vault.disk.journal import is_unfinished

PATIENCE = 30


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
        self.process = vault.start(*arguments)
        self._reader = threading.Thread(target=lambda: self.lines.extend(self.process.stdout))
        self._reader.start()

    @property
    def output(self):
        return "".join(self.lines[:])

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
