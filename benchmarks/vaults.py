"""Making large vaults: mostly imported rulebooks, as real ones are, and some threads."""

from pathlib import Path
from random import Random

import vaultfate

STATUSES = ("Great", "Good", "Neutral", "Stable", "Bad", "Dire")
WORDS = "the a of creature spell attack range damage saving throw within feet until turn".split()  # noqa: SIM905
WORLD = """\
---
fate: world
fate_format: 1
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
