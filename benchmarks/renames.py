"""Time `undo` after 2,000 played threads were renamed. For Linux and macOS.

python -m benchmarks.renames
"""

import compileall
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import vaultfate
from benchmarks.run import VAULTFATE
from benchmarks.vaults import make_vault

THREADS = 2000
ROUNDS = 3
NEW_NAMES = {
    "**`undo` of a week in which 2,000 threads opened**": "Threads/Plot {}.md",
    "All given new names": "Threads/Tale {}.md",
    "All given new names, and moved": "Threads/Old/Tale {}.md",
}


def spent() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def undo_cost(played: Path, vault: Path, new_name: str) -> float:
    shutil.copytree(played, vault)
    (vault / "Threads/Old").mkdir()
    for number in range(THREADS):
        (vault / f"Threads/Plot {number}.md").rename(vault / new_name.format(number))
    before = spent()
    subprocess.run([VAULTFATE, "undo"], cwd=vault, capture_output=True, check=True)
    cost = spent() - before
    if any(b"Opened." in note.read_bytes() for note in (vault / "Threads").rglob("*.md")):
        raise RuntimeError("undo did not find every note")
    shutil.rmtree(vault)
    return cost


def main(scratch: Path) -> None:
    compileall.compile_dir(Path(vaultfate.__file__).parent, quiet=1)  # as pip does on installing
    played = make_vault(scratch / "played", THREADS, THREADS)
    print("| Work | Median processor time |\n|---|---|")
    for name, new_name in NEW_NAMES.items():
        costs = (undo_cost(played, scratch / "vault", new_name) for _ in range(ROUNDS))
        print(f"| {name} | {median(costs) * 1000:,.0f} ms |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
