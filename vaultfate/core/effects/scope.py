"""The note that an effect falls on, and the notes that its links lead to."""

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import quote

from vaultfate.core.effects.chains import lacking
from vaultfate.core.effects.effects import Effect, unwrapped
from vaultfate.core.effects.rules import Rule
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Calendar
from vaultfate.ground.markdown.links import LINK, Link, as_words, link_from, read_link
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import did_you_mean, quoted
from vaultfate.play.pieces.clocks.play import Clock
from vaultfate.play.pieces.conflicts.read import read_side
from vaultfate.vault.fields import BadValue
from vaultfate.vault.lookup import loosely, names_of
from vaultfate.vault.world_notes import WorldNotes

_NOUNS = {"jobs": "a job board", "twist": "a stub", "world": "the world note"}


class Scope(NamedTuple):
    notes: WorldNotes
    calendar: Calendar
    today: int
    find_rule: Callable[[str, str], Rule]  # by a link, and the path of the note that has it
    source: str  # the note that the effect is written in
    path: str  # the note that it falls on

    @property
    def kind(self) -> str:
        return self.notes.catalog.kinds[self.path]

    @property
    def is_piece(self) -> bool:
        return self.kind in self.notes.catalog.played

    def aimed(self, link: str) -> "Scope":
        """A thread that has been given a new title answers to that too."""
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

    def anchored(self, typed: str) -> str:
        """With links that lead to the same notes from whichever note it is moved to."""
        if self.path == self.source and self.kind != "rule":
            return typed
        catalog = self.notes.catalog
        names = catalog.draft.source.names

        def anchor(found: re.Match[str]) -> str:
            link = link_from(found)
            target = link.target.partition("^")[0]
            fits = names.resolve(Link(target), self.source) if target else [self.source]
            if target and len(fits) < 2:
                return found[0]
            path = self.notes.linked(found[0], self.source, *catalog.types) if target else None
            whole = names.target(path or fits[0])
            if found["wiki"]:
                return f"[[{whole}{re.sub(r'^[^#^|]*', '', found['wiki'])}]]"
            return f"[{found['text']}]({quote(whole)}.md{re.sub('^[^#]*', '', found['url'])})"

        return LINK.sub(anchor, typed)

    def require(self, words: str, *kinds: str) -> None:
        if self.kind in kinds:
            return
        wanted = f"a {kinds[0]}" if len(kinds) < 3 else "a thread, quest, conflict or clock"
        fix = "Link to one" if self.path != self.source else "Put a link to one in front"
        raise BadValue(
            f"has {quoted(words)}, which is for {wanted}, and {name_of(self.path)} is "
            f"{_NOUNS.get(self.kind, f'a {self.kind}')}. {fix}, or change the words."
        )

    def sides_named(self, typed: str) -> list[int]:
        """The ends of this conflict's scale whose side has that name, or else has it in its own."""
        wanted = {_bare(as_words(typed)), _bare(read_link(typed).name)} - {""}
        names = {}
        for end in (3, 18):
            side = read_side(self.notes.fields(self.path), f"side_{end}")
            names[end] = {_bare(side.name), _bare(as_words(side.typed)), f"side {end}"}
        exact = [end for end in names if wanted & names[end]]
        if exact or LINK.search(typed):
            return exact
        return [e for e in names if any(f" {w} " in f" {n} " for w in wanted for n in names[e])]

    def side(self, typed: str) -> int:
        if len(ends := self.sides_named(typed)) == 1:
            return ends[0]
        fields = self.notes.fields(self.path)
        sides = " or ".join(read_side(fields, key).name for key in ("side_3", "side_18"))
        raise BadValue(f"names {quoted(typed)}, which is no side in {fields.title}. Use {sides}.")


def check_numbers(
    effects: tuple[Effect, ...], source: str, notes: WorldNotes, world: World
) -> None:
    """The part of a fit that can be judged only once every clock has been read."""
    for path, effect in (unwrapped(each, source) for each in effects):
        clock, is_rule = world.find(Clock, path), notes.catalog.kinds[path] == "rule"
        if is_rule and path == source:
            continue  # it falls on whichever clock plays the rule
        check_plays(path, "is aimed at", "Link to a clock.", notes, world)
        if clock and (lack := lacking(clock, effect)):
            has = f" It has: {', '.join(clock.numbers)}." * bool(clock.numbers)
            hint = did_you_mean(lack, clock.numbers) or has
            raise BadValue(f"needs {lack}, which is no number of {clock.title}.{hint}")


def check_plays(path: str, does: str, fix: str, notes: WorldNotes, world: World) -> None:
    """A rule that only lends its table to clocks is no piece."""
    if notes.catalog.kinds[path] == "rule" and not world.has(path) and notes.fields(path).ok:
        raise BadValue(f"{does} {name_of(path)}, which doesn't play by itself. {fix}")


def _bare(name: str) -> str:
    return loosely(name.replace("_", " ")).strip('*."“” ').removeprefix("the ")
