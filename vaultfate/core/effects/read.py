"""Reading a list of effects."""

import re

from vaultfate.core.effects.effects import (
    After,
    Aimed,
    Effect,
    Interrupt,
    MakeStub,
    RollRule,
    RollTable,
    Say,
    SetState,
    Stop,
    unwrapped,
)
from vaultfate.core.effects.pieces import WORDS, read_change
from vaultfate.core.effects.rules import Rule, within_reach
from vaultfate.core.effects.scope import Scope
from vaultfate.core.effects.spelling import MAX_CELL, tidy, without_emphasis
from vaultfate.ground.calendars.spans import find_span
from vaultfate.ground.markdown.escaping import inline
from vaultfate.ground.markdown.links import LINK, as_words, read_link
from vaultfate.ground.markdown.tables import unformatted
from vaultfate.ground.markdown.trigger_lines import as_label
from vaultfate.ground.problems import did_you_mean, quoted
from vaultfate.vault.cells import is_blank
from vaultfate.vault.fields import BadValue

MAX_NESTING = 10
# Words that end in what looks like the next thing to do, with no ; before it.
_RUNS_ON = re.compile(
    r"(?i)(?:^(?:and |then |& )?|[,.] (?:and )?)(?:stop|stub)\.?$"
    r"|(?:[,.]| and| then) (?:[^\W\d]+ ?(?:\+| -|=) ?d?\d\w*\.?$|roll \[\[)"
)
_PART = re.compile(r'(?:\s*(?i:say|stub):?\s*["“][^"”]*["”]|\[\[[^\[\]]*\]\]|[^;])++')
_AIMED = re.compile(rf"[*_=]*(?P<link>{LINK.pattern})[*_=]*:?[*_=]*\s*(?P<rest>.*)", re.DOTALL)
_AFTER = re.compile(r"(?is)[*_=]*after\b[*_=]*\s*([^,:]+?)[*_=]*\s*[,:](?:[*_=]*\s+)?(.+)")
_STRUCK = re.compile(r"(?:^|(?<=;))\s*~~[^~]*~~")
_IDLE = ("nothing", "nothing happens", "no change", "none")
_EXAMPLES = {
    "thread": "success, failure, better, worse, status Dire, deadline +2 weeks, ",
    "conflict": "toward SIDE, ",
    "quest": "tier -1, ",
    "clock": "progress +1, progress = {segments}, stop, ",
    "rule": "progress +1, progress = {segments}, stop, [[Thread]] failure, ",
}


def read_effects(typed: str, scope: Scope) -> tuple[Effect, ...]:
    if len(typed) > MAX_CELL:
        raise BadValue(f"is past the limit of {MAX_CELL:,} characters.")
    listed = re.sub(r"(?i)<br ?/?>", ";", _STRUCK.sub("", without_emphasis(typed)))
    parts = (without_emphasis(part.strip()) for part in _PART.findall(listed))
    return tuple(_effect(p, scope, 0) for p in parts if not is_blank(p) and tidy(p) not in _IDLE)


def _effect(part: str, scope: Scope, depth: int) -> Effect:
    if depth > MAX_NESTING:
        raise BadValue(f"is past the limit of {MAX_NESTING} links and delays in one effect.")
    if aimed := _AIMED.fullmatch(part):
        if not aimed["rest"].strip("."):
            raise BadValue(f"has {quoted(part)} with nothing after it. Say what happens to it.")
        scope = scope.aimed(aimed["link"])
        return Aimed(scope.path, _effect(without_emphasis(aimed["rest"]), scope, depth + 1))
    if (after := _AFTER.fullmatch(part)) and (span := find_span(after[1], scope.calendar)):
        if not any(span) or span.years > 100:
            raise BadValue("must wait from one day to 100 years.")
        # Read as it will be from the line in which it waits, so that a split span plays the same.
        typed = as_label(inline(scope.anchored(without_emphasis(after[2].strip()))))
        return After(span, _effect(typed, scope, depth + 1), typed)
    return _plain(part, scope)


def _plain(part: str, scope: Scope) -> Effect:
    verb, *others = re.split(r"(?<=:)(?=[^\s*_`])|\s+", part, maxsplit=1)
    verb, rest = unformatted(verb.rstrip(":.")).rstrip(":").casefold(), "".join(others)
    words = re.sub(r'^["“]([^"”]*)["”]$', r"\1", rest)
    if verb in ("say", "stub") and words == rest and _RUNS_ON.search(rest):
        raise BadValue('runs two things together. Put a ; between them, or the words in "quotes".')
    if verb == "say" and words:
        return Say(words)
    if verb == "stub":
        blank = "Its rule says that something happens" if scope.kind in ("rule", "clock") else ""
        return MakeStub(words, as_words(words) or blank or "Something happens")
    if verb == "interrupt" and not rest:
        return Interrupt()
    if verb == "roll" and rest:
        return _roll(re.sub(r"(?i)^on (?=\[)", "", rest), scope)
    if change := read_change(part, verb, rest, scope):
        return change
    if verb == "after":
        raise BadValue(f'has {quoted(part)}. Write a delay as in "after 2 weeks, worse".')
    if (link := LINK.search(part)) and verb in WORDS and link.end() == len(part.rstrip(".")):
        raise BadValue(f'has {quoted(part)}. Put the link first, as in "{link[0]} {verb}".')
    known = ("say", "stub", "roll", "interrupt", "after", *WORDS)
    hint = did_you_mean(verb, known, 0.7) * (verb not in known)
    raise BadValue(
        f"has {quoted(part)}, which is not something to do.{hint} Use: "
        f"{_EXAMPLES.get(scope.kind, '')}{'start, pause, close, ' * scope.is_piece}say ..., "
        'roll [[Rule]] or stub. Put a ; between things, and text with a ; in "quotes".'
    )


def _roll(typed: str, scope: Scope) -> RollRule | RollTable:
    """A link to a rule plays it. One to any other note, or into a rule's, rolls a table there."""
    notes, link = scope.notes, read_link(typed)
    names_a_rule = notes.linked(typed, scope.source, "rule") and "#^" not in typed
    name = link.name.partition("^")[0]  # Dice Roller also takes [[Roads^night]]
    exists = not name or name in notes.catalog.draft.source.names
    if exists and not names_a_rule:
        from vaultfate.play.importers.tables.read import read_random_table

        return RollTable(read_random_table(typed.rstrip("."), scope.source, notes))
    rule = scope.find_rule(typed, scope.source)
    if scope.kind not in ("rule", "clock") and _needs_a_clock(rule):
        raise BadValue(
            f"rolls {rule.title}, which works on a clock. Put a link to its clock in front."
        )
    return RollRule(rule)


def _needs_a_clock(rule: Rule) -> bool:
    own = (unwrapped(effect, "") for effect in within_reach(rule.effects()))
    ends_it = any(not path and isinstance(effect, Stop | SetState) for path, effect in own)
    return ends_it or bool(rule.counters or rule.names - rule.defaults.keys())
