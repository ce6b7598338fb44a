"""What effects will do once they fire, in words and with no dice."""

from collections.abc import Iterable
from itertools import groupby

from vaultfate.core.effects.effects import (
    Adjust,
    After,
    Count,
    Effect,
    MakeStub,
    MoveDeadline,
    RollRule,
    RollTable,
    Say,
    SetDeadline,
    SetState,
    SetStatus,
    Stop,
    unwrapped,
)
from vaultfate.core.log.quoting import as_sentence, listed, quote
from vaultfate.ground.calendars.spans import Span
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.play.pieces.conflicts.rules import Conflict
from vaultfate.play.story.brief.account import Account

_STATES = {"start": "begins", "pause": "is put on hold", "close": "ends"}
_STATUSES = {"better": "brighter", "worse": "darker"}


def foretold(effects: Iterable[Effect], path: str, account: Account, it: str = "") -> str:
    """For effects in the note at `path`, to follow a colon in a line about that or about `it`."""

    def when_and_where(effect: Effect) -> tuple[str, str]:
        return str(effect.span) if isinstance(effect, After) else "", unwrapped(effect, path)[0]

    parts = []
    for (delay, target), group in groupby(effects, when_and_where):
        plain = [unwrapped(effect, path)[1] for effect in group]
        conflict = account.world.find(Conflict, target)
        does = listed([words for effect in plain if (words := _does(effect, conflict))])
        said = [words for effect in plain if (words := _says(effect, path, account))]
        subject = "it" if target == (it or path) else account.link(target)
        said += [f"{subject} {does}"] * bool(does)
        parts += [f"{delay} later, " * bool(delay) + ", and ".join(said)] * bool(said)
    return as_sentence("; ".join(parts) or "a jump pauses for it")


def _says(effect: Effect, path: str, account: Account) -> str:
    match effect:
        case Say(text) | MakeStub(text):
            words = quote(text, path, account.names).removesuffix(".")
            return f"“{words}”" if words else "something happens"
        case RollRule(rule):
            return f"something from {account.names.link(rule.path, rule.title)}"
        case RollTable(table):
            return f"something from {table.link}"
    return ""


def _does(effect: Effect, conflict: Conflict | None) -> str:
    match effect:
        case Count(_, "add") | Adjust(_, "add"):
            return _moves(effect, conflict)
        case Count(name) | Adjust(name):
            return f"has its {_in_words(name)} reset"
        case SetStatus(status):
            return f"looks {_STATUSES.get(status, status.lower())}"
        case MoveDeadline(by):
            return f"has {Span(*map(abs, by))} {'longer' if max(by) > 0 else 'less'}"
        case SetDeadline(typed):
            return f"gets a new deadline, {inline(typed)}"
        case SetState(verb):
            return _STATES[verb]
        case Stop():
            return _STATES["close"]
    return ""


def _moves(effect: Count | Adjust, conflict: Conflict | None) -> str:
    amount, name = effect.amount, effect.name
    rises = amount.text.lstrip()[:1] != "-" if amount.names else amount.totals({})[-1] > 0
    if isinstance(effect, Adjust):
        return f"{'gains' if rises else 'loses'} {_in_words(name)}"
    if conflict:
        return f"tips toward {inline(conflict.side(rising=rises).typed)}"
    if name == "tier":
        return f"gets {'easier' if rises else 'harder'}"
    if name == "successes":
        return "gains a success" if rises else "loses a success"
    return "takes a setback" if rises else "recovers from a setback"


def _in_words(name: str) -> str:
    return literal(name.replace("_", " "))
