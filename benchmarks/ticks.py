"""Time the watcher from a saved tick to its receipt, and while it idles. For Linux.

python -m benchmarks.ticks
"""

import compileall
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import vaultfate
from benchmarks.run import SAMPLE, VAULTFATE
from benchmarks.vaults import make_vault

TICKS = (  # each box, and what shows that it was obeyed
    ("Advance to the next check day", "Done: Advance"),
    ("Undo", "[ ] Yes, undo"),
    ("Yes, undo", "Done: Undo"),
)
ROUNDS = 7
IDLE_SECONDS = 20


def tick(note: Path, label: str, receipt: str) -> float:
    text, count = re.subn(rf"- \[ \](?= {label})", "- [x]", note.read_bytes().decode())
    if count != 1:
        raise RuntimeError(f"there is no one box called {label}")
    note.write_bytes(text.encode())
    start = time.monotonic()
    while receipt.encode() not in note.read_bytes():
        if time.monotonic() > start + 60:
            raise TimeoutError("the watcher did not answer")
        time.sleep(0.01)
    return time.monotonic() - start


def processor_seconds(process: int) -> float:
    tasks = Path(f"/proc/{process}/task").glob("*/schedstat")
    return sum(int(task.read_bytes().split()[0]) for task in tasks) / 1e9


def measure(name: str, vault: Path, *command: str) -> None:
    with subprocess.Popen([VAULTFATE, *command], cwd=vault, stdout=subprocess.DEVNULL) as watcher:
        try:
            waits = []
            for label, receipt in TICKS * (1 + ROUNDS):
                waits.append(tick(vault / "Fate.md", label, receipt))
                time.sleep(0.5)
            before = processor_seconds(watcher.pid)
            time.sleep(IDLE_SECONDS)
            idle = (processor_seconds(watcher.pid) - before) / IDLE_SECONDS
        finally:
            watcher.terminate()
    del waits[: len(TICKS)]  # the watcher was starting up
    times = f"{median(waits):.1f} s, {max(waits):.1f} s"
    print(f"| {name} | `{' '.join(command)}` | {times} | {idle:.1%} |", flush=True)


def main(scratch: Path) -> None:
    compileall.compile_dir(Path(vaultfate.__file__).parent, quiet=1)  # as pip does on installing
    small = Path(shutil.copytree(SAMPLE, scratch / "small"))
    large = Path(shutil.copytree(SAMPLE, scratch / "large"))
    (make_vault(scratch / "books", 10_000, 0) / "Books").rename(large / "Books")
    print("| Vault | Command | Saved tick to receipt: median, worst | Idle, share of one core |")
    print("|---|---|---|---|")
    for name, vault in (("The sample", small), ("With 10,000 more notes", large)):
        measure(name, vault, "watch")
        measure(name, vault, "watch", "--poll")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
