"""What has happened, in plain words: for the brief, the dashboard, the terminal and the plugin.

It is read back from the Chronicle, so a line that the GM rewords is told as they have it.
A mechanic adds to it from a file of its own, `telling.py`: see `Telling`.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial, reduce
from importlib import import_module
from itertools import chain
from typing import Any, Literal, NamedTuple, TypeAlias, cast

from vaultfate.core.chronicle import Dated, dated, entries_from
from vaultfate.core.effects import Effect, SetState
from vaultfate.core.lines import OUR_LINK, recent_entries
from vaultfate.core.stubs import Stub
from vaultfate.core.world import ENDED, World
from vaultfate.ground.calendars.calendar import DateError, Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.spans import span_between
from vaultfate.ground.language import ENGLISH, Language, phrase
from vaultfate.ground.markdown.escaping import unescaped
from vaultfate.ground.markdown.links import LINK, Names, as_words, read_link
from vaultfate.vault.draft import Draft

Sort: TypeAlias = Literal[
    "turn",
    "written",
    "withdrawn",
    "over",
    "deed",
    "heard",
    "began",
    "party",
    "arrived",
    "asked",
    "died",
    "news",
    "mood",
    "drift",
]
EVER = -(10**12)

# The Chronicle's own wording. A line is of the first sort whose wording it has.
# Those that end in a space are mere labels, and are left out.
_WORDING: dict[str, Sort] = {
    phrase("That is taken back, to be written anew."): "withdrawn",
    phrase("Word reached the party:"): "heard",
    "What happened: ": "written",
    "Why it went: ": "written",
    phrase("Faded from the story."): "written",
    phrase("The party dealt with it."): "over",
    phrase("A turn for the better."): "turn",
    phrase("A turn for the worse."): "turn",
    phrase("Time ran out, and it faded from the story."): "turn",
    phrase("Time ran out."): "turn",
    phrase("Won by {a}, over {b}."): "turn",
    phrase("No longer on offer."): "turn",
    phrase("Ended."): "turn",
    phrase("Died."): "died",
    phrase("The party took it on."): "deed",
    phrase("The party:"): "deed",
    "Began. ": "began",
    "On offer. ": "began",
    phrase("The party reached {a}."): "arrived",
    phrase("The party left {a}."): "arrived",
    "Game night: ": "party",
    "Game night. ": "party",
    phrase("{a} is dead. Go on, or close it?"): "asked",
    phrase("In the wake of {a}:"): "news",
    phrase("Things got better."): "mood",
    phrase("Things got worse."): "mood",
    phrase("It now looks great."): "mood",
    phrase("It now looks good."): "mood",
    phrase("It now looks stable."): "mood",
    phrase("It now looks bad."): "mood",
    phrase("It now looks dire."): "mood",
    phrase("It could now go either way."): "mood",
    phrase("It now has only until {a}."): "news",
    phrase("It now has until {a}."): "news",
    phrase("It now has no deadline."): "news",
    phrase("It became easier."): "news",
    phrase("It became harder."): "news",
    phrase("It went well of late."): "mood",
    phrase("It went badly of late."): "mood",
    phrase("It went back and forth."): "mood",
    phrase("It goes on."): "mood",
    phrase("{a} gained ground."): "news",
    phrase("Something happened."): "news",
    phrase("Put on hold."): "news",
    phrase("Under way again."): "news",
    phrase("is gone. Why? Fill in its reason."): "news",
    phrase("Returned."): "news",
    phrase("Moved to {a}."): "news",
    phrase("Exposed: the party knows their secret."): "news",
}
_STATES = {"start": phrase("starts {it}"), "pause": phrase("puts {it} on hold")}
# A title that can't stand in a link comes before it, with the link in brackets.
_SUBJECT = rf"((?:(?:\\.|[^\\\[·])+ \()?({OUR_LINK})\)?) · "
_BOLD = r"\*\*|(?<![\w\\])__|__(?!\w)"


class Happening(NamedTuple):
    day: Day
    path: str  # of the piece or person that it is about, if any
    words: str  # Markdown
    sort: Sort = "news"
    stubs: tuple[str, ...] = ()  # the paths of those that it left
    names: tuple[str, ...] = ()  # the paths of all that its line links
    substance: str = ""  # its words, less those that only say how things look

    @property
    def turn(self) -> bool:
        return self.sort in ("turn", "written", "over") or bool(self.stubs)


class Prospect(NamedTuple):
    """Something that a mechanic has to say of a note.

    How it "stands", or is "work" for the party. What comes "next" if nobody acts, and what would
    "then" follow. What the party "might" do, or a mere "idea" for that. A "rumour" that is due.
    """

    path: str
    role: Literal["stands", "next", "then", "might", "idea", "rumour", "work"]
    words: str  # Markdown
    day: Day | None = None  # when a rumour fell due, or the "next" may happen if that is soon
    happenings: tuple[str, ...] = ()  # that a "next" may come to, or a "then" waits for
    where: tuple[str, ...] = ()  # as typed, the places in which a rumour may be heard


class Telling(NamedTuple):
    """What a mechanic's `telling.py` gives as TELLING. With none, the Chronicle speaks for it."""

    prospects: Callable[["Account"], Iterable[Prospect]] = lambda account: ()
    drift: Callable[[Any, Sequence[str], Language], str] | None = None  # a piece and its new rolls
    # What an effect of its own does to the note at a path, which is called `it`.
    foretell: Callable[[Any, str, str, "Account"], str | None] = lambda effect, path, it, _: None
    nudge: Callable[[Any, str, bool], str] = lambda piece, name, helped: ""  # an effect on it


def telling(of: type) -> Telling:
    """Of the mechanic that a piece or an effect belongs to."""
    return _telling_in(f"{of.__module__.rpartition('.')[0]}.telling")


@cache
def _telling_in(module: str) -> Telling:
    try:
        return cast(Telling, import_module(module).TELLING)
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        return Telling()


class Account:
    def __init__(
        self,
        world: World,
        draft: Draft,
        paths: Mapping[str, Sequence[str]],
        say: Language = ENGLISH,
    ) -> None:
        """`paths` are the world's notes, by kind."""
        self.world, self.draft, self.paths, self.say = world, draft, paths, say
        self.names = draft.source.names
        self._links: dict[str, str] = {}  # as the Chronicle has them

    def history(self, start: Day | None = None) -> list[Happening]:
        """The Chronicle from a day on, oldest first."""
        world, notes = self.world, map(self.draft.note, self.paths["chronicle"][:1])
        start = EVER if start is None else start
        entries = (entry for note in notes for entry in entries_from(note, world.calendar, start))
        return self._told(entry for entry in entries if entry.day <= world.now)

    def since(self, day: Day) -> list[Happening]:
        """All that came after that day, by date."""
        return sorted([*self.history(day + 1), *self.drift(day)], key=lambda each: each.day)

    def added(self, before: str) -> list[Happening]:
        """What the Chronicle has gained since it had this text."""
        texts = (self.draft.note(path).text for path in self.paths["chronicle"][:1])
        new = Counter(next(texts, "").splitlines()) - Counter(before.splitlines())
        entries = filter(None, (dated(line, self.world.calendar) for line in new))
        return self._told(sorted(entries, key=lambda entry: entry.day))

    def drift(self, after: Day) -> Iterator[Happening]:
        """What each piece's rolls have come to. The Chronicle has none of these."""
        world = self.world
        for path, piece in sorted(world.live_players().items()):
            if (drift := telling(type(piece)).drift) and piece.state not in (*ENDED, "twisted"):
                rolls = list(self._log_after(path, after))[::-1]
                if rolls and (words := drift(piece, [text for _, text in rolls], self.say)):
                    words, _, substance = self.retold(words)
                    yield Happening(rolls[-1][0], path, words, "drift", substance=substance)

    def foretold(self, effects: Iterable[Effect], path: str, it: str = "") -> str:
        """What effects in a note will do, to follow a colon in a line about that note, or `it`.

        Empty if a mechanic has no words for one of them.
        """
        say, said = self.say, []
        for effect in effects:
            target, itself = effect.unwrapped(path)
            name = say("it") if target == (it or path) else self.link(target)
            if isinstance(itself, SetState):
                words = say(_STATES.get(itself.verb, phrase("ends {it}")), it=name)
            elif (told := telling(type(itself)).foretell(itself, target, name, self)) is None:
                return ""
            else:
                words = told
            if words and (delay := getattr(effect, "span", None)):
                words = say("{effect} {span} later", span=say.span(delay), effect=words)
            said.append(words)
        does = say.listed(filter(None, dict.fromkeys(said)))
        return does and say("that {does}.", does=does)

    def line(self, happening: Happening) -> str:
        words = happening.words or self.say("It is now in play.")
        return f"{self.link(happening.path)}: {words}" if happening.path else words

    def link(self, path: str) -> str:
        """It shows a title. That of a stub is its piece's."""
        world, piece = self.world, self.piece_of(path)
        if piece not in world.players() and path in self._links:
            return self._links[path]
        return self.names.link(path, world.title(piece))

    def piece_of(self, path: str) -> str:
        stub = self.world.find(Stub, path)
        return stub.source if stub and stub.source else path

    def linked(self, typed: str) -> str:
        """The path that a link leads to, or else nothing."""
        link, source = read_link(typed), self.world.path
        return next(iter(self._ours.resolve(link, source) or self.names.resolve(link, source)), "")

    def span(self, start: Day, end: Day) -> str:
        """Beyond a fortnight, in whole weeks."""
        span = span_between(self.world.calendar, start, max(start, end))
        return self.say.span(span._replace(days=0) if span.weeks > 1 else span)

    def _told(self, entries: Iterable[Dated]) -> list[Happening]:
        told: list[Happening] = []
        for happening in map(self._read, entries):
            if happening.sort == "withdrawn":
                its = (each for each in reversed(told) if each.path == happening.path)
                last = next((each for each in its if each.turn), None)
                if last and last.sort in ("written", "over"):
                    told.remove(last)
                    continue
            told.append(happening)
        return told

    def _read(self, entry: Dated) -> Happening:
        text, path, stubs = re.sub(_BOLD, "", entry.text), "", []
        names = dict.fromkeys(filter(None, (self.linked(m[0]) for m in LINK.finditer(text))))
        if (subject := re.match(_SUBJECT, text)) and (path := self.linked(subject[2])):
            self._links[path], text = subject[1], text[subject.end() :]
        text = re.split(r" · [*_]with[*_] \[", text)[0]
        for see in re.finditer(rf" ?See ({OUR_LINK})\.", text) if "See [" in text else ():
            if self.world.find(Stub, stub := self.linked(see[1])):
                text = text.replace(see[0], "")
                stubs.append(stub)
        if text.startswith("The party, until "):
            doing = text.partition(": ")[2]
            return Happening(entry.day, "", doing, "party", (), tuple(names), doing)
        words, sort, substance = self.retold(text)
        path = self.piece_of(path)
        return Happening(entry.day, path, words, sort, tuple(stubs), tuple(names), substance)

    def retold(self, text: str) -> tuple[str, Sort, str]:
        """In the brief's language, and without the labels that only the Chronicle needs."""
        text, sorts, moods = f"{text} ", list[Sort](), []
        for wording, sort in _WORDING.items():
            if wording.partition("{")[0] not in text or wording.rpartition("}")[2] not in text:
                continue
            if sort not in ("news", "mood") or self.say.translates:
                text, count = _pattern(wording).subn(partial(self._reworded, wording), text)
                sorts += [sort] * count * (sort != "mood")
            moods += [f"{self.say(wording)} "] if sort == "mood" else []
        substance = reduce(lambda rest, mood: rest.replace(mood, ""), moods, text).strip()
        return text.strip(), sorts[0] if sorts else "news" if substance else "mood", substance

    def _reworded(self, wording: str, found: re.Match[str]) -> str:
        return "" if wording.endswith(" ") else self.say(wording, **found.groupdict())

    def _log_after(self, path: str, after: Day) -> Iterator[tuple[Day, str]]:
        """Newest first."""
        for date, text in reversed(recent_entries(self.draft.note(path))):
            try:
                day = read_date(date, self.world.calendar)
            except DateError:
                continue
            if day <= after:
                return
            yield day, text

    @cached_property
    def _ours(self) -> Names:
        """Unlike the vault's names, these include the notes that this run makes."""
        return Names(chain.from_iterable(self.paths.values()))


def plain(markdown: str) -> str:
    """As a reader sees it."""
    return unescaped(as_words(re.sub(r"(?<!\\)\*+", "", markdown)))


@cache
def _pattern(wording: str) -> re.Pattern[str]:
    """Our wording begins a sentence. The same words in the midst of the GM's are not ours."""
    fields = re.sub(r"\\\{(\w)\\\}", r"(?P<\1>(?:\\[\\[.+?\\]\\]|[^.:])+?)", re.escape(wording))
    return re.compile(rf"(?:^|(?<=[.:!?…”’'\"*_)] )){fields}")
