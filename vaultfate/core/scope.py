"""Reading effects: the note that one falls on, its words however typed, and whose they are."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, TypeAlias

from vaultfate.core.effects import Aimed, Effect, SetState
from vaultfate.core.records import Record
from vaultfate.core.registry import MECHANICS, kind_of, kinds
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Calendar, Day
from vaultfate.ground.dice.expressions import Expression, number_name, parse_expression
from vaultfate.ground.markdown.links import LINK, read_link
from vaultfate.ground.markdown.tables import unformatted
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import did_you_mean, quoted
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.cells import is_blank
from vaultfate.vault.fields import BadValue
from vaultfate.vault.lookup import loosely, names_of

MAX_CELL = 5000
MAX_NESTING = 10
NAME = r"\{?([^\W\d][\w-]*(?: [^\W\d][\w-]*){0,3}?)\}?"
_AMOUNT = r"(?:[\d{+-]|d[\d%{]).*"
# The name ends at the first sign that an amount follows, so "gold-d6-1" takes from gold.
_SUMS = (
    rf"set (?P<name>{NAME}) (?P<sign>to) (?P<amount>.+)",
    rf"\{{?(?P<name>[^\W\d][\w -]{{0,60}}?)\}}? ?(?P<sign>\+=?|-=?|=) ?(?P<amount>{_AMOUNT})",
    rf"(?P<sign>[+-]) ?(?P<amount>(?:\d*d)?\d+) (?:to |from )?(?P<name>{NAME})",
)
_EMPHASIS = r"(?<![\w}])(\*\*?|__?|==|`)(?=\S)(.{1,200}?)(?<=\S)\1(?![\w{])"
_PART = r'(?:\s*(?i:say|stub):?\s*["“][^"”]*["”]|\[\[[^\[\]]*\]\]|[^;])++'
_STRUCK = r"(?:^|(?<=;))\s*~~[^~]*~~"
_IDLE = ("nothing", "nothing happens", "no change", "none")
_AIMED = rf"(?s)[*_=]*(?P<link>{LINK.pattern})[*_=]*:?[*_=]*\s*(?P<rest>.*)"
_NOUNS = {"jobs": "a job board", "twist": "a stub", "world": "the world note"}


Sum: TypeAlias = tuple[str, Literal["add", "set"], Expression]


class Phrase(Record):
    """One effect, before any mechanic has claimed it."""

    typed: str
    text: str  # in lower case, with no emphasis
    verb: str  # its first word, likewise
    rest: str  # what follows that, as typed

    def sum(self) -> tuple[str, str, str] | None:
        """The name, sign and amount of such words as "tier -1" or "set heat to 2"."""
        found = next(filter(None, (re.fullmatch(each, self.text) for each in _SUMS)), None)
        return found and (number_name(found["name"].strip("{}")), found["sign"][0], found["amount"])

    def count(self, scope: "Scope", kind: str, *names: str) -> Sum | None:
        """If it moves one of these numbers, which notes of that kind have."""
        if not (found := self.sum()) or found[0] not in names:
            return None
        name, how, amount = read_sum(*found)
        scope.require(self.typed, kind)
        if amount.names:
            why = "but only a clock has numbers to use. Give a number."
            raise BadValue(f"has {quoted(self.typed)}, {why}")
        return name, how, amount


class Scope(Record):
    notes: WorldNotes
    world: World
    source: str  # the note that the effect is written in
    path: str  # the note that it falls on
    depth: int = 0  # in links and delays

    @property
    def calendar(self) -> Calendar:
        return self.world.calendar

    @property
    def today(self) -> Day:
        return self.world.played

    @property
    def kind(self) -> str:
        return self.notes.catalog.kinds[self.path]

    def aimed(self, link: str) -> "Scope":
        """A piece that has been given a new title answers to that too."""
        catalog, name = self.notes.catalog, read_link(link).name
        kinds = (*catalog.types, "world")
        ours = [path for kind in kinds for path in self.notes.paths[kind]]
        path = self.notes.linked(link, self.source, *kinds)
        if path is None:
            known = {p: names_of(self.notes.fields(p).note) for p in ours}
            fits = [p for p, names in known.items() if loosely(name) in map(loosely, names)]
            if len(fits) != 1:
                hint = did_you_mean(name, (each for names in known.values() for each in names))
                if len(called := self.pieces_called(name)) == 1:
                    hint = f" Did you mean {name_of(called[0])}?"
                fix = hint or " Link to a thread, quest, conflict, clock or job board."
                raise BadValue(f"links to {quoted(name)}, which is nothing in play.{fix}")
            path = fits[0]
        if path not in ours:
            raise BadValue(f"links to {path}, which is outside this world. Link to one of its own.")
        return self._replace(path=path)

    def pieces_called(self, words: str) -> list[str]:
        """Those that have these whole words in a name."""
        notes, wanted = self.notes, f" {loosely(words)} "
        return [
            fields.path
            for fields in notes.of_kind(*notes.catalog.played)
            if any(wanted in f" {loosely(name)} " for name in names_of(fields.note))
        ]

    def require(self, words: str, *kinds: str) -> None:
        """That these words fall on a note of one of those kinds. With none, on any piece."""
        if self.kind in (kinds or self.notes.catalog.played):
            return
        wanted = f"a {kinds[0]}" if kinds else "a thread, quest, conflict or clock"
        fix = "Link to one" if self.path != self.source else "Put a link to one in front"
        raise BadValue(
            f"has {quoted(words)}, which is for {wanted}, and {name_of(self.path)} is "
            f"{_NOUNS.get(self.kind, f'a {self.kind}')}. {fix}, or change the words."
        )

    def check(self, effects: Iterable[Effect]) -> None:
        """The part of a fit that can be judged only once every piece has been read."""
        for path, effect in (each.unwrapped(self.source) for each in effects):
            if not (path == self.source and self.kind == "rule"):  # that falls on its clocks
                self.check_plays(path, "is aimed at", "Link to a clock.")
                effect.check(path, self.world)

    def check_plays(self, path: str, does: str, fix: str) -> None:
        """A rule that only lends its table to clocks is no piece."""
        is_rule = self.notes.catalog.kinds.get(path) == "rule"
        if is_rule and not self.world.has(path) and self.notes.fields(path).ok:
            raise BadValue(f"{does} {name_of(path)}, which doesn't play by itself. {fix}")


def read_effects(typed: str, scope: Scope) -> tuple[Effect, ...]:
    if len(typed) > MAX_CELL:
        raise BadValue(f"is past the limit of {MAX_CELL:,} characters.")
    listed = re.sub(r"(?i)<br ?/?>", ";", re.sub(_STRUCK, "", without_emphasis(typed)))
    parts = (without_emphasis(part.strip()) for part in re.findall(_PART, listed))
    return tuple(read_one(p, scope) for p in parts if not is_blank(p) and tidy(p) not in _IDLE)


def read_one(part: str, scope: Scope) -> Effect:
    if scope.depth > MAX_NESTING:
        raise BadValue(f"is past the limit of {MAX_NESTING} links and delays in one effect.")
    verb, *rest = re.split(r"(?<=:)(?=[^\s*_`])|\s+", part, maxsplit=1)
    verb = unformatted(verb.rstrip(":.")).rstrip(":").casefold()
    phrase = Phrase(part, tidy(part), verb, "".join(rest))
    aimed = re.fullmatch(_AIMED, part) if "[" in part else None
    # A link may be to no piece at all, so it is first offered whole to those with no notes.
    whole = (mechanic.kind.read_effect for mechanic in MECHANICS if not mechanic.notes)
    for read in whole if aimed else _readers(scope):
        if effect := read(phrase, scope):
            return effect
    if not aimed:
        raise _not_an_effect(phrase, scope)
    if not aimed["rest"].strip("."):
        raise BadValue(f"has {quoted(part)} with nothing after it. Say what happens to it.")
    scope = scope.aimed(aimed["link"])._replace(depth=scope.depth + 1)
    return Aimed(scope.path, read_one(without_emphasis(aimed["rest"]), scope))


def _readers(scope: Scope) -> Iterator[Callable[[Phrase, Scope], Effect | None]]:
    """The mechanic of the note itself has the first word."""
    if own := kind_of(scope.kind):
        yield own.read_effect
    yield _read_state
    yield from (mechanic.kind.read_effect for mechanic in MECHANICS)


def _read_state(phrase: Phrase, scope: Scope) -> Effect | None:
    if not (found := re.fullmatch("(start|pause|close|finish)(?:e?s)?", phrase.text)):
        return None
    scope.require(phrase.typed)
    return SetState(found[1])


def _not_an_effect(phrase: Phrase, scope: Scope) -> BadValue:
    part, verb, own = phrase.typed, phrase.verb, kind_of(scope.kind)
    states = ("start", "pause", "close", "finish")
    known = (*(each.split()[0] for kind in kinds() for each in kind.effects), *states)
    if (link := LINK.search(part)) and verb in known and link.end() == len(part.rstrip(".")):
        return BadValue(f'has {quoted(part)}. Put the link first, as in "{link[0]} {verb}".')
    known += ("say", "stub", "roll", "interrupt", "after")
    hint = did_you_mean(verb, known, 0.7) * (verb not in known)
    fitting = (*own.effects, *states) if own and scope.kind in scope.notes.catalog.played else ()
    return BadValue(
        f"has {quoted(part)}, which is not something to do.{hint} Use: "
        f"{', '.join((*fitting, 'say ...'))}, roll [[Rule]] or stub. "
        'Put a ; between things, and text with a ; in "quotes".'
    )


def read_sum(name: str, sign: str, typed: str) -> Sum:
    if re.search(r",| (?:and|then) ", typed):
        raise BadValue("runs two things together. Put a ; between them.")
    amount = parse_expression(typed)
    if sign == "-":  # "supplies -d4+1" takes away the whole of d4+1
        amount = amount._replace(terms=tuple(t._replace(sign=-t.sign) for t in amount.terms))
    return name, "add" if sign in "+-" else "set", amount


def without_emphasis(typed: str) -> str:
    """Without bold, italics or backticks that cover the whole of it."""
    found = re.match(_EMPHASIS, typed)
    return found[2] if found and found.end() == len(typed) else typed


def tidy(typed: str) -> str:
    plain = unformatted(re.sub(_EMPHASIS, r"\2", typed[:MAX_CELL]))
    text = re.sub("[–—−]", "-", plain.casefold()).replace("\\", "")
    return " ".join(text.replace("&lt;", "<").replace("&gt;", ">").split()).rstrip(".")
