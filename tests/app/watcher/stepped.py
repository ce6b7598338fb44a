"""Runs the real command, on real file events, but with a clock that only the test moves.

Its first argument is how many seconds ago the last note was saved. Each line on standard input
is a number of seconds to let pass, or a mishap to begin or end, and is answered with the files
that the watcher opened meanwhile.
"""

import json
import os
import re
import signal
import sys
import threading
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from vaultfate.app import respond
from vaultfate.app.terminal import main
from vaultfate.app.watcher import debounce, observer, watcher, writing
from vaultfate.vault.disk.journal import is_unfinished
from vaultfate.vault.disk.root import usual

STEP = 0.25
QUICK_SAVES = {  # made in the instant after the watcher's own write
    "quick finger": (rb"\[ \](?= Advance a day)", b"[x]"),
    "quick typist": (b"## Picks", b"Ask Sam\n## Picks"),
}
ROOT = Path.cwd()
START = max(file.stat().st_mtime for file in ROOT.rglob("*.md")) + float(sys.argv.pop(1))
now, opened, mishaps = 0.0, [], set()
echo_numbers, echoes = count(), {}


def audit(event, arguments):
    if event not in ("open", "os.scandir") or not usual(arguments[0]).startswith(str(ROOT)):
        return
    path = Path(usual(arguments[0])).relative_to(ROOT).as_posix()
    if "Rats.md is held open" in mishaps and path == "Rats.md":
        raise PermissionError(13, "Permission denied", path)
    # On Windows, watchdog's own thread looks into each new folder.
    if path not in echoes and threading.current_thread() is threading.main_thread():
        opened.append(path)
    if path.endswith(".md") and is_unfinished(ROOT):
        if "ctrl-c in mid-write" in mishaps:
            mishaps.clear()
            signal.raise_signal(signal.SIGINT)
        if "power cut in mid-write" in mishaps and path == "Fate.md":
            os._exit(9)


def dispatch(listener, event, real=observer.Listener.dispatch):
    if echo := echoes.get(f".obsidian/{Path(event.src_path).name}"):
        echo.set()
    elif "deaf" not in mishaps:
        real(listener, event)


def let_events_arrive(listener):
    """They come in order, so once one of our own making is back, so are all before it."""
    if ROOT.is_dir() and listener.listening:
        path = f".obsidian/echo-{next(echo_numbers)}"
        echoes[path] = threading.Event()
        # On Windows, the system may begin to report a moment after the observer has started.
        assert any(is_echoed(path) for _ in range(60))


def is_echoed(path):
    open_folders(ROOT / ".obsidian")
    (ROOT / path).touch()
    heard = echoes[path].wait(1)
    (ROOT / path).unlink()
    return heard


def open_folders(top):
    """Wine reports on a folder only once it has been opened."""
    if os.name == "nt":
        seen = len(opened)
        list(os.walk(top))
        del opened[seen:]


def turn(self, real=watcher.Watcher.turn):
    global now
    order = json.loads(sys.stdin.readline())
    if order == "observer dies":
        self.listener._observer.stop()
        self.listener._observer.join()
    elif isinstance(order, str):
        mishaps.symmetric_difference_update({order})
    else:
        for step in range(int(order / STEP) + 1):
            now += STEP * bool(step)
            let_events_arrive(self.listener)
            real(self)
    open_folders(ROOT)
    print("\0" + json.dumps(opened), flush=True)
    opened.clear()


def obey(tx, auto, real=respond._obey):
    if f"bug in {tx.path}" in mishaps:
        raise ZeroDivisionError
    return real(tx, auto)


def respond_to(source, path, *arguments, real=watcher.answer):
    if f"bug in drawing {path}" in mishaps:
        raise ZeroDivisionError
    return real(source, path, *arguments)


def write(root, planned, real=writing.write):
    outcome = real(root, planned)
    for mishap in mishaps & QUICK_SAVES.keys():
        mishaps.remove(mishap)
        note = ROOT / "Fate.md"
        note.write_bytes(re.sub(*QUICK_SAVES[mishap], note.read_bytes()))
    return outcome


watcher.time = debounce.time = SimpleNamespace(monotonic=lambda: now, time=lambda: START + now)
watcher.Watcher.turn, watcher.answer = turn, respond_to
watcher.Watcher._seconds_to_wait = lambda self: 0
observer.Listener.dispatch, observer._BATCH_SECONDS = dispatch, 0.005
respond._obey, writing.write = obey, write
sys.addaudithook(audit)
main()
