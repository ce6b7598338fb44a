"""Making large vaults: mostly imported rulebooks, as real ones are, and some threads."""

from pathlib import Path
from random import Random
from typing import Any

import vaultfate

STATUSES = ("Great", "Good", "Neutral", "Stable", "Bad", "Dire")
WORDS = "the a of creature spell attack range damage saving throw within feet until turn".split()  # noqa: SIM905
BOARD = (
    "---\nfate: jobs\n---\n| Job | Die |\n|-|-|\n| Hunt | d4 |\n| Escort | d6 |\n| Delve | d8 |\n"
)
WORLD = """\
---
fate: world
fate_format: 3
calendar: harptos
today: 1491-Tarsakh-21
rolled_through: 1491-Tarsakh-21
party_level: 9
seed: benchmark
---
"""


def make_vault(root: Path, notes: int, threads: int) -> Path:
    """`notes` counts the threads too. They are opened and one week is played."""
    random = Random(notes)
    (root / ".obsidian").mkdir(parents=True)
    (root / "Fate.md").write_bytes(WORLD.encode())
    for number in range(notes - threads):
        _write(
            root / f"Books/Book {number // 2000}/Part {number // 100}/Entry {number}.md",
            _entry(random, number),
        )
    for number in range(threads):
        _write(root / f"Threads/Plot {number}.md", _thread(random, number))
    vaultfate.advance(root)
    return root


def make_campaign(root: Path) -> Path:
    """30 threads and 4 job boards, for `play_years` to age."""
    make_vault(root, 330, 30)
    for number in range(4):
        _write(root / f"Job boards/Board {number}.md", BOARD)
    return root


def play_years(root: Path, until_year: int) -> Path:
    """Week by week, with each stub settled as it comes, up to a quiet week of that year.

    A twist has a cost of its own, so the weeks that are compared neither make nor settle one.
    """
    while True:
        week = vaultfate.advance(root, pause=False)
        for stub in (root / "Twists").glob("*.md"):
            text = stub.read_bytes().decode()
            if "fate_state: open" in text:
                text = text.replace("new_deadline:", "new_deadline: none")
                text = text.replace("## New description", f"## New description\nAfter {stub.stem}.")
                _write(stub, text.replace("[ ] **Rewrite", "[x] **Rewrite"))
        is_due = int(week["to"].partition("-")[0]) >= until_year and not _has_twist(week)
        if is_due and not _has_twist(vaultfate.advance(root, pause=False, dry_run=True)):
            return root


def _has_twist(week: dict[str, Any]) -> bool:
    return any(event["kind"] == "twist" for event in week["events"])


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())


def _entry(random: Random, number: int) -> str:
    """About 2 KB. One in five has no properties."""
    body = "\n\n".join(" ".join(random.choices(WORDS, k=60)) for _ in range(random.randint(1, 9)))
    if number % 5 == 0:
        return f"# Entry {number}\n{body}\n"
    tags = "".join(f"  - rules/{word}\n" for word in random.sample(WORDS, 3))
    return (
        f'---\ncssclasses: rulebook\ntags:\n{tags}aliases: ["Entry no. {number}"]\n'
        f"source: Book {number // 2000}\npage: {number % 300}\n---\n# Entry {number}\n{body}\n"
    )


def _thread(random: Random, number: int) -> str:
    deadline = f"{random.randint(10, 400)} weeks" if number % 2 else "None"
    return (
        f"---\nfate: thread\nstatus: {random.choice(STATUSES)}\ndeadline: {deadline}\n"
        f"successes: 0\nfailures: 0\n---\nTrouble over [[Entry {number}]].\n"
    )
