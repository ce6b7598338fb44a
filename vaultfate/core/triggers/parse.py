"""Reading one trigger: If, When or On, a colon, and its effects."""

import re
from contextlib import suppress

from vaultfate.core.effects.read import read_effects
from vaultfate.core.effects.scope import Scope, check_numbers, check_plays
from vaultfate.core.effects.spelling import MAX_CELL, tidy
from vaultfate.core.triggers.triggers import Trigger
from vaultfate.core.world import World
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.markdown.links import LINK
from vaultfate.ground.problems import did_you_mean, quoted
from vaultfate.vault.fields import UNREADABLE_VALUE, BadValue

MAX_COLONS = 10
_PIECES = ("thread", "quest", "conflict", "clock", "rule", "jobs")
_HAPPENINGS = {
    **dict.fromkeys(("starts", "ends"), _PIECES),
    **dict.fromkeys(("twists", "twists well", "twists badly", "expires"), ("thread",)),
    **dict.fromkeys(("is taken", "is gone"), ("quest",)),
}
_COLON = re.compile(rf"{LINK.pattern}|(?P<colon>[:：]|→|[-=]>)")
_MARKS = ("**", "__", "==", "*", "_", "`")
_SUBJECT = re.compile(
    rf"(?i)[*_]*(?:(?P<link>{LINK.pattern})|(?:this|it)(?: (?:{'|'.join(_PIECES)}))?(?![^\W_]))"
    r"(?:[*_]+(?=\s))?\s*(?P<rest>.*)"
)
_WON = re.compile(r"(?i)[*_]*is[*_ ]+won[*_ ]+by[*_]* (.+)")
_SHAPE = 'Write it as in "If the party helps: success" or "On 20 Kythorn: start".'


def parse_trigger(label: str, scope: Scope, world: World) -> Trigger:
    """The words of an If are free, so its effects follow the first colon that has some."""
    if len(label) > MAX_CELL:
        raise BadValue(f"is past the limit of {MAX_CELL:,} characters.")
    slips: list[ValueError] = []
    colons = _colons(label)
    for colon, following in zip(colons, [*colons[1:], None], strict=False):
        condition, typed = _without_marks(label[: colon.start()], label[colon.end() :])
        try:
            effects = read_effects(typed, scope)
            check_numbers(effects, scope.source, scope.notes, world)
        except UNREADABLE_VALUE as slip:
            slips.append(slip)
            if following and _leads_an_effect(label[colon.end() : following.start()], scope):
                break
            continue
        if effects:
            trigger = _with_condition(Trigger(label, condition, typed, effects), scope)
            check_plays(scope.source, "is in", "Move it to a clock.", scope.notes, world)
            if trigger.subject:
                check_plays(trigger.subject, "waits for", "Link to a clock.", scope.notes, world)
            return trigger
    raise slips[0] if slips else BadValue(f"needs a colon, and then what happens. {_SHAPE}")


def moment_of(label: str, scope: Scope) -> Trigger | None:
    """What a When or an On waits for, though the rest of it can't be read."""
    for colon in _colons(label[:MAX_CELL])[:1]:
        condition, typed = _without_marks(label[: colon.start()], label[colon.end() :])
        with suppress(*UNREADABLE_VALUE):
            return _with_condition(Trigger(label, condition, typed, ()), scope)
    return None


def are_effects(typed: str, scope: Scope) -> bool:
    with suppress(*UNREADABLE_VALUE):
        return bool(read_effects(typed, scope))
    return False


def idle_reason(trigger: Trigger, world: World) -> str:
    """Why the world will never tick it, where that is likely a slip."""
    if trigger.day is not None and trigger.day < world.played:
        now = world.calendar.format(world.played)
        return f"this trigger's date is past, as it is now {now}. Give a later one."
    piece = world.players().get(trigger.subject)
    if piece and trigger.happening == "starts" and piece.state == "open" and piece.opened:
        return f'{piece.title} has already started. To hold it back, make its fate_state "dormant".'
    return ""


def _colons(label: str) -> list[re.Match[str]]:
    """Those that may end the condition. Any after a ; that follows the first is in an effect."""
    colons = [found for found in _COLON.finditer(label) if found["colon"]][:MAX_COLONS]
    return [each for each in colons if ";" not in label[colons[0].end() : each.start()]]


def _leads_an_effect(words: str, scope: Scope) -> bool:
    """A mistyped target or delay must not pass for part of an If, with the effect left bare."""
    words = tidy(words)
    return bool(LINK.match(words) or words.startswith("after ") or scope.pieces_called(words))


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
        fitting = [each for each, kinds in _HAPPENINGS.items() if scope.kind in kinds]
        fitting += ["is won by SIDE"] * (scope.kind == "conflict")
        hint = did_you_mean(words, fitting) or f" Use: {', '.join(fitting or _HAPPENINGS)}."
        raise BadValue(f"has {quoted(found['rest'])}, which is nothing to wait for.{hint}")
    scope.require(words, *_HAPPENINGS[words])
    return trigger._replace(subject=scope.path, happening=words)
