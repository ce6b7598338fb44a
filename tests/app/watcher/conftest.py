import os

import pytest

from tests.app.watcher.stepped import SteppedWatcher
from tests.app.watcher.watchers import Watcher
from tests.campaign import Vault

LONG_AGO = (1e9, 1e9)


@pytest.fixture
def vault(vault):
    """Two threads in play, both of which roll on every check day."""
    vault.add_thread("Flood")
    vault.add_thread("Siege", status="Good")
    vault.run("advance", "--to", "today")
    return vault


@pytest.fixture
def two_worlds(bare_vault):
    for name in ("North", "South"):
        (bare_vault.root / name).mkdir()
        world = Vault(bare_vault.root / name)
        world.write("Fate.md", "---\nfate: world\ntoday: 1491-Tarsakh-21\n---\n")
        world.add_thread(f"{name} Flood")
        bare_vault.run("--world", name, "advance", "--to", "today")
    return bare_vault


@pytest.fixture
def watch(monkeypatch):
    """Starts `vaultfate watch` some seconds after the last save, or `live` on the real clock."""
    started = []

    def start(vault, *options, world=None, live=False, after=60):
        for file in vault.root.rglob("*"):
            os.utime(file, LONG_AGO)
        if live:
            started.append(watcher := Watcher(vault, "watch", *options))
            watcher.until(lambda: watcher.output)
        else:
            how = {"world": world, "auto": "--auto" in options, "after": after}
            started.append(watcher := SteppedWatcher(vault, monkeypatch, **how))
            watcher.runs_for(0)
        return watcher

    yield start
    for watcher in started:
        watcher.kill()
    assert not [watcher.output for watcher in started if "Traceback" in watcher.output]
