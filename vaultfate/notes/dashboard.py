"""The dashboard block as lines, with the little that it must remember between runs.

It remembers in the note and not on the device, so that two devices draw the same dashboard.
"""

import re
from typing import NamedTuple
from zlib import crc32

from vaultfate.notes.marked_block import BEGIN, END
from vaultfate.notes.prose import Box, read_box, unticked

RECEIPT = "> [!note] "
UNDO = "Undo: "
_SINCE = re.compile(r" · since (.+?)(?= · | -->)")
_TAKE = re.compile(r" · take (\d{1,9})")
_SEAL = re.compile(r" · seal (\w+)")


class Dashboard(NamedTuple):
    lines: tuple[str, ...] = ()
    since: str = ""  # the date that the last advance set out from
    take: int = 0  # how many undos there have been, which exposes a tick from before one
    typed_in: bool = False  # its lines are not the ones that we wrote

    @property
    def ticked(self) -> list[Box]:
        return [box for line in self.lines if (box := read_box(line)) and box.ticked]

    @property
    def receipt(self) -> str:
        return self._after(RECEIPT)

    @property
    def undo_label(self) -> str:
        labels = (box.label for line in self.lines if (box := read_box(line)))
        return next((label[len(UNDO) :] for label in labels if label.startswith(UNDO)), "")

    def block(self) -> str:
        memory = f" · since {self.since}" * bool(self.since) + f" · take {self.take}" * bool(
            self.take
        )
        opening = f"{BEGIN}: write above or below it{memory} -->"
        return "\n".join([opening, "", *self.lines, "", f"{END} · seal {_seal(self.lines)} -->"])

    def _after(self, prefix: str) -> str:
        return next((line[len(prefix) :] for line in self.lines if line.startswith(prefix)), "")


def parse_dashboard(block: str) -> Dashboard:
    if not block:
        return Dashboard()
    opening, _, rest = block.partition("-->")
    inside, _, closing = rest.rpartition(END)
    lines = tuple(inside.strip("\n").split("\n"))
    since, take, seal = _SINCE.search(opening + "-->"), _TAKE.search(opening), _SEAL.search(closing)
    typed_in = not seal or seal[1] != _seal(lines)
    return Dashboard(lines, since[1] if since else "", int(take[1]) if take else 0, typed_in)


def gist(line: str) -> str:
    """A line, less what Obsidian changes by itself: ticks, table padding and renamed links."""
    box = read_box(line)
    text = unticked(f"- [ ] {box.label}" if box else line)
    return re.sub(r"\[\[[^\[\]]*\]\]|[\s-]+", "", text)


def _seal(lines: tuple[str, ...]) -> str:
    return f"{crc32(''.join(map(gist, lines)).encode(errors='replace')):08x}"
