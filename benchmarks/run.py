"""Time whole processes side by side, and print a Markdown table. For Linux and macOS.

python -m benchmarks.run [--quick]
"""

import compileall
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

import vaultfate
from benchmarks.vaults import make_campaign, make_vault, play_years

VAULTFATE = str(Path(sys.executable).parent / "vaultfate")
SAMPLE = Path(__file__).resolve().parents[1] / "sample-vault"
ROUNDS = 7
WARM_UP = 12  # saves, by when a new watcher has listed every folder once
LOAD_ALL = (
    "import frontmatter, pathlib; [frontmatter.load(f) for f in pathlib.Path().rglob('*.md')]"
)
# A child's peak memory starts at its parent's, so a small process does the launching.
LAUNCH = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(status != 0)
"""


class Job(NamedTuple):
    name: str
    vault: Path
    command: tuple[str, ...]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(job: Job) -> Cost:
    if job.command[1] == "undo":
        vaultfate.advance(job.vault, pause=False)
    launch = [sys.executable, "-S", "-c", LAUNCH, *job.command]
    seconds, peak = subprocess.check_output(launch, cwd=job.vault).split()
    if job.command[1] in ("advance", "act"):
        subprocess.run([VAULTFATE, "undo"], cwd=job.vault, stdout=subprocess.DEVNULL, check=True)
    return Cost(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10))


def compare(*jobs: Job, rounds: int = ROUNDS) -> float:
    """Each round runs every job once, so that a busy moment slows them all alike.

    Gives the first job's seconds.
    """
    costs = [[measure(job) for job in jobs] for _ in range(rounds)]
    times = [median(cost.seconds for cost in column) for column in zip(*costs, strict=True)]
    for index, job in enumerate(jobs):
        ratio = times[index] / times[0]
        against = f"{ratio:.2f} times the time" if ratio >= 1 else f"{1 / ratio:.1f} times as fast"
        peak = max(row[index].megabytes for row in costs)
        cells = job.name, f"{times[index] * 1000:,.0f} ms", f"{peak:.0f} MB", against * bool(index)
        print(f"| {' | '.join(cells)} |", flush=True)
    return float(times[0])


def watcher_cost(name: str, vault: Path, baseline: float) -> None:
    """Processor time for one save of a thread, from Linux's own count."""

    def until(condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + 120
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError("the watcher did not answer")
            time.sleep(0.02)

    def save(number: int) -> None:
        thread = vault / "Threads/Plot 0.md"
        thread.write_bytes(
            f"---\ntitle: Save {number}\nstatus: Bad\nlast_check: 1491-Mirtul-01\n---\n".encode()
        )
        until(lambda: f"Save {number}]]".encode() in (vault / "Fate.md").read_bytes())

    with subprocess.Popen([VAULTFATE, "watch"], cwd=vault, stdout=subprocess.DEVNULL) as watcher:

        def spent() -> float:
            tasks = Path(f"/proc/{watcher.pid}/task").glob("*/schedstat")
            return sum(int(task.read_bytes().split()[0]) for task in tasks) / 1e6

        try:
            for number in range(WARM_UP):
                save(number)
            before = spent()
            for number in range(WARM_UP, WARM_UP + ROUNDS):
                save(number)
            each = (spent() - before) / ROUNDS
            against = f"{baseline * 1000 / each:.0f} times as fast as python-frontmatter"
            print(f"| {name} | {each:.0f} ms of processor | | {against} |", flush=True)
        finally:
            watcher.terminate()


def ageing(scratch: Path) -> None:
    young = play_years(make_campaign(scratch / "young"), 1492)
    old = play_years(Path(shutil.copytree(young, scratch / "old")), 1501)
    for command, *flags in (("advance", "--no-pause"), ("status",), ("undo",)):
        line = VAULTFATE, command, *flags
        compare(Job(f"**`{command}` in year 1**", young, line), Job("In year 10", old, line))
    vaultfate.advance(old, pause=False)
    sizes = [step.stat().st_size for step in (old / ".vaultfate/undo").iterdir()]
    print(f"| **Undo steps kept in year 10** | {len(sizes)}, in {sum(sizes) / 2**20:.1f} MB | | |")


def main(scratch: Path, quick: bool) -> None:
    def advance(name: str, vault: Path, *span: str) -> Job:
        return Job(name, vault, (VAULTFATE, "advance", *span, "--no-pause"))

    compileall.compile_dir(Path(vaultfate.__file__).parent, quiet=1)  # as pip does on installing
    print(f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Work | Median time | Peak memory | Against the bold row above |\n|---|---|---|---|")
    usual = make_vault(scratch / "usual", 10_000, 200)
    baseline = compare(
        Job(
            "**Loading 10,000 notes with python-frontmatter**",
            usual,
            (sys.executable, "-c", LOAD_ALL),
        ),
        advance("`advance`, one week", usual),
        Job("`status`", usual, (VAULTFATE, "status")),
        Job("A twist, which reads the wiki", usual, (VAULTFATE, "act", "Plot 0", "failures +3")),
    )
    compare(
        Job('**`python -c "import click"`**', usual, (sys.executable, "-c", "import click")),
        Job("`--help`", usual, (VAULTFATE, "--help")),
        rounds=3 * ROUNDS,
    )
    sample = Path(shutil.copytree(SAMPLE, scratch / "sample"))
    compare(Job("**`forecast`, 8 weeks of the sample vault**", sample, (VAULTFATE, "forecast")))
    if quick:
        return
    spans = ("10 years", "99 years")
    compare(*(Job(span, sample, (VAULTFATE, "forecast", span)) for span in spans), rounds=3)
    ageing(scratch)
    huge = make_vault(scratch / "huge", 100_000, 200)
    crowded = make_vault(scratch / "crowded", 10_000, 2000)
    compare(
        advance("**`advance`: 10,000 notes, 200 threads**", usual),
        advance("100,000 notes", huge),
        advance("2,000 threads", crowded),
    )
    compare(
        advance("**One game year in one jump**", usual, "1 year"),
        advance("Ten game years", usual, "10 years"),
        rounds=3,
    )
    if sys.platform == "linux":
        watcher_cost("**The watcher, one save: 10,000 notes**", usual, baseline)
        watcher_cost("100,000 notes", huge, baseline)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), quick="--quick" in sys.argv)
