"""Copying the sample vault for a GM to play with."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from vaultfate.app.access import disk_errors
from vaultfate.ground.problems import Refusal
from vaultfate.vault.disk.root import verbatim

_PACKAGE = Path(__file__).resolve().parents[1]
_IN_A_WHEEL, _IN_A_CLONE = _PACKAGE / "sample-vault", _PACKAGE.parent / "sample-vault"
LAST_NIGHT = {
    "note": "Session 12",
    "did": "Delivered the salt barges, and found out what the fifth one carries",
    "do": "[[Escort the Salt Barges]] finish; [[Assayer Venn]] is exposed",
    "thread": "**The gravestones:** somebody is buying the gravestones of [[Old Harrowick]].",
    "at": "Saltmere",
    "to": "1491-Mirtul-21",
}
"""How the sample's GM answers `wrap`, for the demo."""


def copy_sample(folder: Path | None) -> Path:
    if folder is None:
        names = (Path("vaultfate-demo" + f"-{n}" * (n > 1)) for n in count(1))
        folder = next(name for name in names if not name.exists())
    root = folder.expanduser().resolve()
    with disk_errors(root):
        if root.exists() and (not root.is_dir() or any(root.iterdir())):
            raise Refusal(f"{folder} is not an empty folder. Give the demo a new one.")
        # Contents only: an installed package may well be read-only.
        for path, content in sample_files():
            copy = verbatim(root) / path
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
    return root


def sample_files() -> Iterator[tuple[str, bytes]]:
    sample = _IN_A_WHEEL if _IN_A_WHEEL.exists() else _IN_A_CLONE
    for file in sorted(file for file in sample.rglob("*") if file.is_file()):
        yield file.relative_to(sample).as_posix(), file.read_bytes()
