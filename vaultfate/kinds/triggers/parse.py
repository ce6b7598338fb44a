"""Reading one trigger: If, When or On, a colon, and its effects."""

import re

from vaultfate.calendars.dates import read_date
from vaultfate.game.triggers import Trigger
from vaultfate.game.world import World
from vaultfate.kinds.effects.read import read_effects
from vaultfate.kinds.effects.scope import Scope, check_numbers
from vaultfate.kinds.effects.spelling import MAX_CELL, tidy
from vaultfate.notes.links import LINK
from vaultfate.notes.problems import did_you_mean, quoted
from vaultfate.reading.fields import UNREADABLE_VALUE, BadValue

MAX_COLONS = 10
_PIECES = ("thread", "quest", "conflict", "clock", "rule", "jobs")
_HAPPENINGS = {
    **dict.fromkeys(("starts", "ends"), _PIECES),
    **dict.fromkeys(("twists", "twists well", "twists badly", "expires"), ("thread",)),
    **dict.fromkeys(("is taken", "is gone"), ("quest",)),
}
_COLON = re.compile(rf"{LINK.pattern}|(?P<colon>[:：]|→|[-=]>)")
_MARKS = ("**", "__", "==", "*", "_")
_SUBJECT = re.compile(
    rf"(?i)(?:(?P<link>{LINK.pattern})|(?:this|it)(?: (?:{'|'.join(_PIECES)}))?\b)\s*(?P<rest>.*)"
)
_WON = re.compile(r"(?i)is won by (.+)")
_SHAPE = 'Write it as in "If the party helps: success" or "On 20 Kythorn: start".'


def parse_trigger(label: str, scope: Scope, world: World) -> Trigger:
    """The words of an If are free, so its effects follow the first colon that has some."""
    if len(label) > MAX_CELL:
        raise BadValue(f"is past the limit of {MAX_CELL:,} characters.")
    colons = [found for found in _COLON.finditer(label.partition(";")[0]) if found["colon"]]
    slips: list[ValueError] = []
    for colon in colons[:MAX_COLONS]:
        condition, typed = _without_marks(label[: colon.start()], label[colon.end() :])
        try:
            effects = read_effects(typed, scope)
            check_numbers(effects, scope.source, scope.notes, world)
        except UNREADABLE_VALUE as slip:
            slips.append(slip)
            continue
        if effects:
            return _with_condition(Trigger(label, condition, typed, effects), scope)
    raise slips[0] if slips else BadValue(f"needs a colon, and then what happens. {_SHAPE}")


def idle_reason(trigger: Trigger, world: World) -> str:
    """Why the world will never tick it, where that is likely a slip."""
    if trigger.day is not None and trigger.day < world.played:
        now = world.calendar.format(world.played)
        return f"this trigger's date is past, as it is now {now}. Give a later one."
    piece = world.players().get(trigger.subject)
    if piece and trigger.happening == "starts" and piece.state == "open" and piece.opened:
        return f'{piece.title} has already started. To hold it back, make its fate_state "dormant".'
    return ""


def _without_marks(condition: str, effects: str) -> tuple[str, str]:
    """Emphasis that opens before the colon may close just after it, or at the end of the line."""
    condition, effects = condition.strip(), effects.strip()
    for mark in _MARKS:
        words = LINK.sub("", condition)
        if words.count(mark) % 2 and condition.startswith(mark):
            condition = condition.removeprefix(mark)
            opens = effects.startswith(f"{mark} ")
            effects = (effects.removeprefix(mark) if opens else effects.removesuffix(mark)).strip()
    return re.sub(r"\*\*|==|^[*_]+|[*_]+$|(?<=^\w\w)[*_]+", "", condition).strip(), effects


def _with_condition(trigger: Trigger, scope: Scope) -> Trigger:
    opening, rest = [*trigger.condition.split(maxsplit=1), "", ""][:2]
    opening = tidy(opening)
    if opening == "on":
        date = LINK.sub(lambda link: link["wiki"] or link["text"], rest)
        return trigger._replace(day=read_date(date, scope.calendar, scope.today))
    if opening == "when":
        return _when(trigger, rest, scope)
    if opening != "if":
        hint = did_you_mean(opening, ("if", "when", "on"), 0.6)
        raise BadValue(f"must begin with If, When or On.{hint or f' {_SHAPE}'}")
    return trigger


def _when(trigger: Trigger, typed: str, scope: Scope) -> Trigger:
    found = _SUBJECT.fullmatch(typed)
    if not found:
        raise BadValue(
            'needs "this" or a link after When. For something that you will tick yourself, '
            "begin with If."
        )
    scope, words = scope.aimed(found["link"]) if found["link"] else scope, tidy(found["rest"])
    if won := _WON.fullmatch(" ".join(found["rest"].split())):
        scope.require(found["rest"], "conflict")
        return trigger._replace(subject=scope.path, happening=f"side_{scope.side(won[1])}")
    if words not in _HAPPENINGS:
        hint = (
            did_you_mean(words, _HAPPENINGS) or f" Use: {', '.join(_HAPPENINGS)}, is won by SIDE."
        )
        raise BadValue(f"has {quoted(found['rest'])}, which is nothing to wait for.{hint}")
    scope.require(words, *_HAPPENINGS[words])
    return trigger._replace(subject=scope.path, happening=words)
