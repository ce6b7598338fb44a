"""Time logging, twisting and settling in a thread whose note is 15 MB long.

python -m benchmarks.long_notes
"""

import subprocess
import tempfile
from pathlib import Path

from benchmarks.run import VAULTFATE, Job, compare

SIZE = 15_000_000
SHAPES = {
    "list items": "- [[Ilse]] sold a cart of salt to the reeve\n",
    "paragraphs": "Ilse sold a cart of salt to the reeve.\n\n",
    "short sections with code": "## Session\n" + "Ilse sold salt. " * 6 + "\n```dice\n1d6\n```\n",
    "list items with emoji": "- [[Ilse]] sold a cart of salt to the reeve 🔔\n",
}


def main(scratch: Path) -> None:
    print("| Work | Median time | Peak memory | Against the bold row above |\n|---|---|---|---|")
    for name, piece in SHAPES.items():
        vault = scratch / name
        (vault / ".obsidian").mkdir(parents=True)
        (vault / "Threads").mkdir()
        body = piece * (SIZE // len(piece.encode()))
        thread = f"---\nstatus: Bad\nfailures: 2\n---\n{body}"
        (vault / "Threads/Flood.md").write_text(thread, encoding="utf-8")
        twist = VAULTFATE, "advance", "--roll", "Flood=4"
        subprocess.run(
            [VAULTFATE, "init", "--seed", "1"], cwd=vault, capture_output=True, check=True
        )
        compare(
            Job(f"**Logging a roll: {name}**", vault, (VAULTFATE, "advance", "--roll", "Flood=11")),
            Job("Twisting", vault, twist),
            rounds=3,
        )
        subprocess.run(twist, cwd=vault, capture_output=True, check=True)
        settle = VAULTFATE, "twist", "Flood", "--description", "The weir is gone."
        compare(Job("Settling", vault, settle), rounds=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
