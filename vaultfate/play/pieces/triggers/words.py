"""Reading one trigger: If, When or On, a colon, and its effects. Also a delay."""

import re
from contextlib import suppress
from urllib.parse import quote

from vaultfate.core.effects import Effect
from vaultfate.core.registry import MECHANICS, kind_of, kinds, nearest_first
from vaultfate.core.scope import (
    MAX_CELL,
    Phrase,
    Scope,
    read_effects,
    read_one,
    tidy,
    without_emphasis,
)
from vaultfate.core.world import World
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.spans import find_span
from vaultfate.ground.markdown.escaping import inline
from vaultfate.ground.markdown.links import LINK, Link, link_from
from vaultfate.ground.markdown.trigger_lines import as_label
from vaultfate.ground.problems import did_you_mean, quoted
from vaultfate.play.pieces.triggers.rules import After, Trigger
from vaultfate.vault.fields import UNREADABLE_VALUE, BadValue

MAX_COLONS = 10
_COLON = rf"{LINK.pattern}|(?P<colon>[:：]|→|[-=]>)"
_MARKS = ("**", "__", "==", "*", "_", "`")
_SHAPE = 'Write it as in "If the party helps: success" or "On 20 Kythorn: start".'
_SUBJECT = (
    rf"(?i)[*_]*(?:(?P<link>{LINK.pattern})|(?:this|it)(?: (?:KINDS))?(?![^\W_]))"
    r"(?:[*_]+(?=\s))?\s*(?P<rest>.*)"
)
_AFTER = r"(?is)[*_=]*after\b[*_=]*\s*([^,:]+?)[*_=]*\s*[,:](?:[*_=]*\s+)?(.+)"


def parse_trigger(label: str, scope: Scope) -> Trigger:
    """The words of an If are free, so its effects follow the first colon that has some."""
    if len(label) > MAX_CELL:
        raise BadValue(f"is past the limit of {MAX_CELL:,} characters.")
    slips: list[ValueError] = []
    colons = _colons(label)
    for colon, following in zip(colons, [*colons[1:], None], strict=False):
        condition, typed = _without_marks(label[: colon.start()], label[colon.end() :])
        try:
            effects = read_effects(typed, scope)
            scope.check(effects)
        except UNREADABLE_VALUE as slip:
            slips.append(slip)
            if following and _leads_an_effect(label[colon.end() : following.start()], scope):
                break
            continue
        if effects:
            trigger = _with_condition(Trigger(label, condition, typed, effects), scope)
            scope.check_plays(scope.source, "is in", "Move it to a clock.")
            if trigger.subject:
                scope.check_plays(trigger.subject, "waits for", "Link to a clock.")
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
    colons = [found for found in re.finditer(_COLON, label) if found["colon"]][:MAX_COLONS]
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
        subject, happening = _when(rest, scope)
        return trigger._replace(subject=subject, happening=happening)
    if opening != "if":
        hint = did_you_mean(opening, ("if", "when", "on"), 0.6)
        raise BadValue(f"must begin with If, When or On.{hint or f' {_SHAPE}'}")
    return trigger


def _when(typed: str, scope: Scope) -> tuple[str, str]:
    """The path of whatever it watches, and the happening."""
    found = re.fullmatch(_SUBJECT.replace("KINDS", "|".join(scope.notes.catalog.played)), typed)
    for mechanic in MECHANICS:  # one with no notes may watch what is no piece
        if not mechanic.notes and (read := mechanic.kind.read_when(typed, scope)):
            return read
    if not found:
        raise BadValue(
            'needs "this" or a link after When. For something that you will tick yourself, '
            "begin with If."
        )
    scope, words = scope.aimed(found["link"]) if found["link"] else scope, tidy(found["rest"])
    if words in ("starts", "ends"):
        scope.require(words)
        return scope.path, words
    for kind in (each for each in nearest_first(scope.world) if each.notes):
        if read := kind.read_when(found["rest"], scope):
            return read
        if words in kind.happenings:
            scope.require(words, *(note.name for note in kind.notes))
            return scope.path, words
    own = kind_of(scope.kind) if scope.kind in scope.notes.catalog.played else None
    fitting = [
        "starts",
        "ends",
        *(each for k in ([own] if own else kinds()) for each in k.happenings),
    ]
    hint = did_you_mean(words, fitting) or f" Use: {', '.join(fitting)}."
    raise BadValue(f"has {quoted(found['rest'])}, which is nothing to wait for.{hint}")


def read_effect(phrase: Phrase, scope: Scope) -> Effect | None:
    after = re.fullmatch(_AFTER, phrase.typed) if "after" in phrase.text else None
    if not (after and (span := find_span(after[1], scope.calendar))):
        if phrase.verb == "after":
            example = '"after 2 weeks, worse"'
            raise BadValue(f"has {quoted(phrase.typed)}. Write a delay as in {example}.")
        return None
    if not any(span) or span.years > 100:
        raise BadValue("must wait from one day to 100 years.")
    # Read as it will be from the line in which it waits, so that a split span plays the same.
    typed = as_label(inline(_anchored(without_emphasis(after[2].strip()), scope)))
    return After(span, read_one(typed, scope._replace(depth=scope.depth + 1)), typed)


def _anchored(typed: str, scope: Scope) -> str:
    """With links that lead to the same notes from whichever note it is moved to."""
    if scope.path == scope.source and scope.kind != "rule":
        return typed
    catalog = scope.notes.catalog
    names = catalog.draft.source.names

    def anchor(found: re.Match[str]) -> str:
        target = link_from(found).target.partition("^")[0]
        fits = names.resolve(Link(target), scope.source) if target else [scope.source]
        if target and len(fits) < 2:
            return found[0]
        path = scope.notes.linked(found[0], scope.source, *catalog.types) if target else None
        whole = names.target(path or fits[0])
        if found["wiki"]:
            return f"[[{whole}{re.sub(r'^[^#^|]*', '', found['wiki'])}]]"
        return f"[{found['text']}]({quote(whole)}.md{re.sub('^[^#]*', '', found['url'])})"

    return LINK.sub(anchor, typed)
