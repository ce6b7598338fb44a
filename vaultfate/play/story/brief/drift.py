"""What the rolls in a piece's log come to, in words. The chronicle has none of these."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from vaultfate.core.effects.lines import EFFECT
from vaultfate.core.log.quoting import listed
from vaultfate.core.world import ENDED, Player
from vaultfate.ground.calendars.calendar import Calendar, Day
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.ground.markdown.layout import LOG
from vaultfate.ground.markdown.note import Note
from vaultfate.play.pieces.clocks.lines import label_of
from vaultfate.play.pieces.clocks.play import Clock
from vaultfate.play.pieces.conflicts.rules import Conflict
from vaultfate.play.pieces.threads.lines import FAILURE, SUCCESS, TWISTED
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.play.story.brief.merging import Happening, times
from vaultfate.play.story.chronicle.chronicle import Dated, dated, lines_from_the_end

_LOG = re.compile(rf"(?im)^#+ [^\w\n]*{LOG}[^\w\n]*$")
_LOOKS = {"Neutral": "could go either way", "Stable": "look steady"}
_AGAINST_THE_TREND = {"better": ("Bad", "Dire"), "worse": ("Great", "Good", "Stable")}


class _Move(NamedTuple):
    day: Day
    was: int
    now: int


def drift(
    piece: Player, note: Note, calendar: Calendar, after: Day, told: Sequence[Happening]
) -> Happening | None:
    """None if it stands where it stood. `told` is all else that there is to tell of it."""
    if not isinstance(piece, Thread | Conflict | Clock) or piece.state in (*ENDED, "twisted"):
        return None
    log = _log_after(note, calendar, after)
    if isinstance(piece, Thread):
        return _of_thread(piece, log, told)
    moved = _of_clock(piece, log) if isinstance(piece, Clock) else _of_conflict(piece, log)
    lead_in = "Meanwhile, " * (bool(told) and isinstance(piece, Conflict))
    return moved and Happening(moved.day, piece.path, lead_in + moved.text, minor=True)


def _log_after(note: Note, calendar: Calendar, after: Day) -> list[Dated]:
    """Newest first, so that years of older lines are never read."""
    heading = _LOG.search(note.view)
    log = note.view[heading.end() :].partition("\n#")[0] if heading else ""
    entries = filter(None, (dated(line, calendar) for line in lines_from_the_end(log)))
    recent = takewhile(lambda entry: entry.day > after, entries)
    return [entry for entry in recent if not EFFECT.read(entry.text)]  # the chronicle has those


def _of_thread(thread: Thread, log: list[Dated], told: Sequence[Happening]) -> Happening | None:
    moves = [
        Dated(day, way)
        for day, text, _ in takewhile(lambda entry: not TWISTED.read(entry.text), log)
        for kind, way in ((SUCCESS, "better"), (FAILURE, "worse"))
        if kind.read(text)
    ]
    if not moves:
        return None
    runs = [way + times(len([*run])) for way, run in groupby(m.text for m in reversed(moves))]
    went = f"got {', then '.join(runs)}" if len(runs) < 3 else "went back and forth"
    joint = "but still" if thread.status in _AGAINST_THE_TREND[moves[0].text] else "and"
    looks = _LOOKS.get(thread.status, f"look {thread.status.lower()}")
    day, trend = moves[0].day, moves[0].text if len(runs) == 1 else "mixed"
    follows = any(line.day < day and not line.is_rumour for line in told)
    things = "Since then, things" if follows else "Things"
    words = f"{things} {went}" + f", {joint} {looks}" * (not told) + "."
    return Happening(day, thread.path, words, minor=True, trend=trend)


def _of_conflict(conflict: Conflict, log: list[Dated]) -> Dated | None:
    """By its rolls alone: an effect has a line of its own."""
    moves = _moves("Balance", log)
    gain = sum(move.now - move.was for move in moves)
    if conflict.balance is None or not gain:
        return None
    day, was = moves[0].day, conflict.balance - gain
    leader, trailer = inline(conflict.leader.typed), inline(conflict.trailer.typed)
    if conflict.moved_to(was).leader != conflict.leader:
        return Dated(day, f"{leader} took the lead from {trailer}.")
    if (gain > 0) == (conflict.leader == conflict.side_18):
        return Dated(day, f"{leader} pulled further ahead of {trailer}.")
    return Dated(day, f"{trailer} gained on {leader}, but not enough to lead.")


def _of_clock(clock: Clock, log: list[Dated]) -> Dated | None:
    days, moves = [], []
    for name, now in sorted(clock.numbers.items()):
        its = _moves(label_of(name), log)
        if its and (was := its[-1].was) != now:
            days.append(its[0].day)
            way = "rose" if now > was else "fell"
            moves.append(f"{literal(label_of(name).lower())} {way} from {was} to {now}")
    return Dated(max(days), f"{listed(moves).capitalize()}.") if moves else None


def _moves(label: str, log: list[Dated]) -> list[_Move]:
    """Of one number, newest first."""
    change = re.compile(rf"(?:^|(?<=[.:!?*] )){re.escape(label)} (-?\d+) → (-?\d+)")
    found = ((day, change.search(text)) for day, text, _ in log)
    return [_Move(day, int(move[1]), int(move[2])) for day, move in found if move]
