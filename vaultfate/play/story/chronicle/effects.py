"""What an effect or a rule's turn did, in the chronicle's words."""

from collections.abc import Callable, Iterable, Iterator

from vaultfate.core.effects.effects import MakeStub, Say, Stop
from vaultfate.core.effects.turns import Changed, Stalled, TableRolled, TurnPart
from vaultfate.core.world import Piece
from vaultfate.ground.calendars.calendar import Calendar
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.play.pieces.conflicts.rules import Conflict
from vaultfate.play.pieces.quests.rules import Quest
from vaultfate.play.pieces.threads.rules import Thread

ENDED = "**Ended.**"


def difference(was: Piece | None, now: Piece, calendar: Calendar) -> str:
    """For an effect that left its piece's state as it was."""
    if isinstance(was, Conflict) and isinstance(now, Conflict):
        gainer = now.side(rising=(now.balance or 0) > (was.balance or 0))
        return f"{inline(gainer.typed)} gained ground."
    if isinstance(was, Quest) and isinstance(now, Quest):
        return f"It became {'easier' if now.tier > was.tier else 'harder'}."
    if not isinstance(was, Thread) or not isinstance(now, Thread):
        return ""
    if now.status != was.status:
        return looks(now.status)
    if now.deadline != was.deadline:
        until = f"until {calendar.format(now.deadline.last)}" if now.deadline else "no deadline"
        return f"It now has {'only ' * (now.last_day < was.last_day)}{until}."
    gain = (now.successes - was.successes) - (now.failures - was.failures)
    return f"Things got {'better' if gain > 0 else 'worse'}." if gain else ""


def looks(status: str) -> str:
    return (
        "It could now go either way." if status == "Neutral" else f"It now looks {status.lower()}."
    )


def of_a_turn(parts: Iterable[TurnPart], quote: Callable[[str], str]) -> Iterator[str]:
    for part in parts:
        match part:
            case Say(words) | TableRolled(_, words):
                yield quote(words)
            case MakeStub(words):
                yield quote(words) or "Something happened."
            case Stop():
                yield ENDED
            case Stalled():
                yield "**Paused**, as its rule can't go on."


def of_numbers(parts: Iterable[TurnPart]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Changed) and (by := part.after - part.before):
            name = literal(part.name.replace("_", " ").capitalize())
            yield f"{name} {'rose' if by > 0 else 'fell'} by {abs(by)}."
