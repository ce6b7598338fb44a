"""What the rolls in a piece's log come to, in words. The chronicle has none of these."""

import re
from itertools import groupby, takewhile

from vaultfate.brief.merging import times
from vaultfate.calendars.calendar import Calendar, Day
from vaultfate.game.clocks import Clock
from vaultfate.game.conflicts import Conflict
from vaultfate.game.threads import Thread
from vaultfate.game.world import ENDED, Player
from vaultfate.history.chronicle import Dated, dated, lines_from_the_end
from vaultfate.history.quoting import listed
from vaultfate.kinds.clocks.lines import label_of
from vaultfate.kinds.effects.lines import EFFECT
from vaultfate.kinds.threads.lines import FAILURE, SUCCESS, TWISTED
from vaultfate.notes.escaping import inline, literal
from vaultfate.notes.layout import LOG
from vaultfate.notes.note import Note

_LOG = re.compile(rf"(?im)^#+ [^\w\n]*{LOG}[^\w\n]*$")
_LOOKS = {"Neutral": "could go either way", "Stable": "look steady"}
_AGAINST_THE_TREND = {"better": ("Bad", "Dire"), "worse": ("Great", "Good", "Stable")}


def drift(
    piece: Player, note: Note, calendar: Calendar, after: Day, *, alone: bool
) -> Dated | None:
    """None if it stands where it stood. `alone` is whether there is nothing else to tell of it."""
    if not isinstance(piece, Thread | Conflict | Clock) or piece.state in (*ENDED, "twisted"):
        return None
    log = _log_after(note, calendar, after)
    if isinstance(piece, Thread):
        return _of_thread(piece, log, alone)
    if isinstance(piece, Clock):
        return _of_clock(piece, log)
    moved = _of_conflict(piece, log)
    return moved._replace(text=f"In all, {moved.text}") if moved and not alone else moved


def _log_after(note: Note, calendar: Calendar, after: Day) -> list[Dated]:
    """Newest first, so that years of older lines are never read."""
    heading = _LOG.search(note.view)
    log = note.view[heading.end() :].partition("\n#")[0] if heading else ""
    entries = filter(None, (dated(line, calendar) for line in lines_from_the_end(log)))
    recent = takewhile(lambda entry: entry.day > after, entries)
    return [entry for entry in recent if not EFFECT.read(entry.text)]  # the chronicle has those


def _of_thread(thread: Thread, log: list[Dated], alone: bool) -> Dated | None:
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
    return Dated(moves[0].day, f"Things {went}" + f", {joint} {looks}" * alone + ".")


def _of_conflict(conflict: Conflict, log: list[Dated]) -> Dated | None:
    day, was = _oldest_value("Balance", log) or (0, conflict.balance)
    if was is None or conflict.balance is None or was == conflict.balance:
        return None
    leader, trailer = inline(conflict.leader.typed), inline(conflict.trailer.typed)
    if conflict.moved_to(was).leader != conflict.leader:
        return Dated(day, f"{leader} took the lead from {trailer}.")
    if (conflict.balance > was) == (conflict.leader == conflict.side_18):
        return Dated(day, f"{leader} pulled further ahead of {trailer}.")
    return Dated(day, f"{trailer} gained on {leader}, but not enough to lead.")


def _of_clock(clock: Clock, log: list[Dated]) -> Dated | None:
    days, moves = [], []
    for name, now in sorted(clock.numbers.items()):
        day, was = _oldest_value(label_of(name), log) or (0, now)
        if was != now:
            days.append(day)
            way = "rose" if now > was else "fell"
            moves.append(f"{literal(label_of(name).lower())} {way} from {was} to {now}")
    return Dated(max(days), f"{listed(moves).capitalize()}.") if moves else None


def _oldest_value(label: str, log: list[Dated]) -> tuple[Day, int] | None:
    """The day on which a number last moved, and what it was before any of these lines."""
    change = re.compile(rf"(?:^|(?<=[.:!?*] )){re.escape(label)} (-?\d+) → ")
    moves = [(day, int(found[1])) for day, text, _ in log if (found := change.search(text))]
    return (moves[0][0], moves[-1][1]) if moves else None
