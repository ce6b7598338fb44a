"""The dashboard block as lines, with the little that it must remember between runs.

It remembers in the note and not on the device, so that two devices draw the same dashboard.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, combinations
from typing import NamedTuple
from zlib import crc32

from vaultfate.app.dashboard.tokens import token_in, without_tokens
from vaultfate.ground.markdown.marked_block import BEGIN, END
from vaultfate.ground.markdown.prose import read_box

RECEIPT = "> [!note] "
UNDO = "Undo: "
_ADVICE = ": write above or below it"
_SINCE = re.compile(r" · since ((?:Day )?-?\d\S*)")
_TAKE = re.compile(r" · take (\d{1,9})")
_SEAL = re.compile(r" · seal ([0-9a-f]{8}\.\d+(?:\.[0-9a-f]{4}){2})")
_LINK = re.compile(r"\[\[[^\[\]]*\]\]")
_ANY_LINK = "[[]]"
_MAX_SUSPECTS = 20


class Seal(NamedTuple):
    """Checksums of the lines as we wrote them. One that is blank isn't checked."""

    words: str = ""
    links: str = ""
    # These two lines can't be drawn again from the vault, so each needs its own.
    receipt: str = ""
    undo: str = ""

    def fits(self, lines: Sequence[str]) -> bool:
        now = _seal(lines)
        return self.words == now.words and self.links in ("", now.links)


class Drawn(NamedTuple):
    lines: tuple[str, ...] = ()
    since: str = ""  # the date that the last advance set out from
    take: int = 0  # how many undos there have been, which exposes a tick from before one
    seal: Seal | None = None  # None unless it was read from a note
    in_markers: tuple[str, ...] = ()  # what the GM typed inside the two comments

    @property
    def typed_in(self) -> bool:
        return bool(self.in_markers or (self.seal and not self.seal.fits(self.lines)))

    @property
    def ticked(self) -> dict[str, str]:
        """Each ticked box's token, by its label. An older vaultfate draws no tokens."""
        lines = (line for line in self.lines if (box := read_box(line)) and box.ticked)
        return {label: token_in(line) for line in lines for label in _labels([line])}

    @property
    def receipt(self) -> str:
        return _after(RECEIPT, self.lines, (self.seal or Seal()).receipt)

    @property
    def undo_label(self) -> str:
        return _after(UNDO, _labels(self.lines), (self.seal or Seal()).undo)

    def block(self) -> str:
        since, take = f" · since {self.since}", f" · take {self.take}"
        memory = since * bool(self.since) + take * bool(self.take)
        opening = f"{BEGIN}{_ADVICE}{memory} -->"
        closing = f"{END} · seal {'.'.join(_seal(self.lines))} -->"
        return "\n".join([opening, "", *self.lines, "", closing])

    def typed_passages(self, drawn: Sequence[str]) -> list[tuple[str, ...]]:
        """What the GM added or reworded, given the lines that we would draw for this vault."""
        from difflib import SequenceMatcher

        lines = self.lines
        if not self.seal or self.seal.fits(lines):
            return []
        ours, found = [*map(_words, drawn)], [*map(_words, lines)]
        steps = SequenceMatcher(None, ours, found, autojunk=False).get_opcodes()
        suspects = [range(*step[3:]) for step in steps if step[0] in ("insert", "replace")]
        # Some of ours may just be out of date. If it mends the seal to take out one or two
        # passages, only those were typed. Failing that, keep too much and not too little.
        for few in chain(*(combinations(suspects[:_MAX_SUSPECTS], size) for size in (1, 2))):
            taken = set(chain(*few))
            if self.seal.fits([x for at, x in enumerate(lines) if at not in taken]):
                return [lines[span.start : span.stop] for span in few]
        known = {*ours, ""}
        strange = (span for span in suspects if any(found[at] not in known for at in span))
        return [lines[span.start : span.stop] for span in strange]


def parse_dashboard(block: str) -> Drawn:
    if not block:
        return Drawn()
    opening, _, rest = block.partition("-->")
    inside, _, closing = rest.rpartition(END)
    since, take, seal = _SINCE.search(opening), _TAKE.search(opening), _SEAL.search(closing)
    for ours in (BEGIN, _ADVICE, *(found[0] for found in (since, take) if found)):
        opening = opening.replace(ours, "", 1)
    typed = opening.strip(), _SEAL.sub("", closing).removesuffix("-->").strip()
    return Drawn(
        tuple(inside.strip("\n").split("\n")),
        since[1] if since else "",
        int(take[1]) if take else 0,
        Seal(*seal[1].split(".")) if seal else Seal(),
        tuple(filter(None, typed)),
    )


def _labels(lines: Sequence[str]) -> list[str]:
    return [box.label for line in without_tokens(lines) if (box := read_box(line))]


def _after(prefix: str, lines: Sequence[str], check: str = "") -> str:
    """The rest of the first line that starts so, and has that checksum if one is given."""
    rests = (line[len(prefix) :] for line in lines if line.startswith(prefix))
    return next((rest for rest in rests if check in ("", _check(_gist(rest))[:4])), "")


@lru_cache(maxsize=4096)  # most lines are drawn again just as they were
def _gist(line: str) -> str:
    """A line, less what Obsidian changes by itself: ticks, table padding and renamed links."""
    box = read_box(line)
    text = _LINK.sub(_ANY_LINK, f"[]{box.label}" if box else line)
    return "".join(text.replace("-", "").split())


def _words(line: str) -> str:
    return "".join(map(_gist, without_tokens([line])))


def _seal(lines: Sequence[str]) -> Seal:
    text = "".join(map(_gist, lines))
    kept = _after(RECEIPT, lines), _after(UNDO, _labels(lines))
    return Seal(
        _check(text.replace(_ANY_LINK, "")),
        str(text.count(_ANY_LINK)),
        *(_check(_gist(line))[:4] for line in kept),
    )


def _check(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"
