"""Reading the GM's picks for the next check: a thread, and perhaps `= total`."""

import re

from vaultfate.core.world import Picks
from vaultfate.ground.markdown.links import LINK
from vaultfate.ground.problems import Problem
from vaultfate.play.pieces.threads.fate_check import TOTALS
from vaultfate.vault.fields import BadValue, Fields, complaint, whole_number
from vaultfate.vault.lookup import find_note, fitting
from vaultfate.vault.world_notes import WorldNotes


def read_total(typed: str) -> int:
    """What the GM's own two d10 came to."""
    if typed.strip().startswith(("+", "-", "−")):
        raise BadValue("looks like a modifier. Give the whole total, 2 to 20, with no sign.")
    return whole_number(typed, TOTALS[0], TOTALS[-1])


def read_picks(fields: Fields, notes: WorldNotes) -> tuple[Picks, list[Problem]]:
    """Also gives a warning for each that fits no thread."""
    unfit, line = [], fields.note.line_of("next_picks")
    threads = [thread.note for thread in notes.of_kind("thread")]
    picks: dict[str, int | None] = {}
    for item in fields.note.items("next_picks"):
        several = not fitting(item, threads) and not LINK.match(item)
        for typed in item.split(",") if several else re.split(r"(?<=\]\]) *, *", item):
            rolled = re.fullmatch(r"(.+)= *([+−-]? *\d+)", typed.strip())
            name = (rolled[1] if rolled else typed).strip()
            try:
                total = read_total(rolled[2]) if rolled else None
                picks[find_note(name, threads, "thread").path] = total
            except BadValue as error:
                message = f"{complaint('next_picks', typed, error)} It will be passed over."
                unfit.append(Problem(fields.path, line, message, blocking=False))
    return picks, unfit
