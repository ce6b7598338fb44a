"""All that there is to tell since the last brief. The page chooses from it, and the JSON has it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from vaultfate.core import registry
from vaultfate.core.quoting import quote, quote_description
from vaultfate.core.stubs import Stub
from vaultfate.core.views import Todo
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.markdown.escaping import literal
from vaultfate.ground.markdown.links import LINK
from vaultfate.ground.markdown.words import words
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Problem
from vaultfate.play.story.account import Account, Happening, Prospect, plain, telling
from vaultfate.play.story.stubs.note import SENTENCE_END, answer
from vaultfate.play.story.wiki.wiki import Subject, Wiki

ENOUGH = 80  # characters, to know a passage by
QUOTED = 240
_ENDING = 100
_FRAGMENT = 30  # characters of a last sentence that was broken off


class Since(NamedTuple):
    day: Day
    path: str = ""  # of the last brief, which has told some of that day
    text: str = ""  # of that brief
    earlier: str = ""  # of a few before it


class Night(NamedTuple):
    """The last game night, in the GM's own words. All is Markdown."""

    recap: str = ""
    ending: str = ""  # the close of that, where they left off
    to_do: Sequence[str] = ()
    summary: str = ""


class Chore(NamedTuple):
    path: str
    words: str  # Markdown
    urgent: bool = False  # so worth saying night after night


class Brief:
    def __init__(
        self,
        account: Account,
        wiki: Wiki,
        since: Since,
        todos: Sequence[Todo],
        problems: Sequence[Problem],
        recap_of: Callable[[str], str],
    ) -> None:
        self.account, self.wiki, self.since = account, wiki, since
        self.world, self.say = account.world, account.say
        self._todos, self._problems, self._recap_of = todos, problems, recap_of
        self.whole_description = cache(self._whole_description)
        self._last_said = re.sub(r"\bif [^:]*:", "", gist(since.text))  # which had yet to happen
        self._last_linked = {account.linked(link[0]) for link in LINK.finditer(since.text)}

    @cached_property
    def happened(self) -> list[Happening]:
        """By date. A day goes on after its brief, and a twist's words are dated back to it."""
        account, (day, last, *_) = self.account, self.since
        if not last:
            return account.since(day - 1)
        # A stub is linked for its rumour too, long after it was written.
        chores = LINK.finditer(re.sub(r"(?m)^.*\]\]: “.*", "", self.since.text))
        stubs = filter(None, (self.world.find(Stub, account.linked(link[0])) for link in chores))
        awaited = {(stub.source, stub.day) for stub in stubs if stub.day < day}
        late = [
            each
            for each in account.history(min((day for _, day in awaited), default=day))
            if each.day == day
            or (each.sort in ("written", "over") and (each.path, each.day) in awaited)
        ]
        return [each for each in late if not self._was_told(each)] + account.since(day)

    def _was_told(self, each: Happening) -> bool:
        if each.sort == "arrived" or (each.sort == "party" and each.words.startswith("[[")):
            return self._last_linked.issuperset(each.names[:1])
        is_linked = not each.path or each.path in self._last_linked
        is_said = each.sort in ("began", "asked") or self.last_gave(each.substance)
        return is_linked and is_said and each.sort != "mood"

    def last_gave(self, text: str) -> bool:
        return gist(text)[:ENOUGH] in self._last_said

    @cached_property
    def news(self) -> dict[str, list[Happening]]:
        """By the piece or person that it is about."""
        news = defaultdict(list)
        for each in self.happened:
            news[each.path].append(each)
        return dict(news)

    @cached_property
    def prospects(self) -> list[Prospect]:
        kinds = registry.kinds(self.world)
        return [each for kind in kinds for each in telling(kind.piece).prospects(self.account)]

    def of(self, path: str, *roles: str) -> list[Prospect]:
        """A stub's rumour is its piece's."""
        return [each for each in self._by_piece[path] if each.role in roles]

    @cached_property
    def _by_piece(self) -> defaultdict[str, list[Prospect]]:
        found = defaultdict(list)
        for each in self.prospects:
            is_rumour = each.role == "rumour"
            found[self.account.piece_of(each.path) if is_rumour else each.path].append(each)
        return found

    @cached_property
    def coming(self) -> dict[str, str]:
        """By note, the most pressing first: what is about to happen, and what would follow."""
        pressing = (each for each in self.prospects if each.role == "next" and each.day is not None)
        by_note = defaultdict(list)
        for each in sorted(pressing, key=lambda each: (each.day, each.path)):
            by_note[each.path].append(each)
        for path, its in by_note.items():
            near = {happening for each in its for happening in each.happenings}
            its += [each for each in self.of(path, "then") if near.intersection(each.happenings)]
        return {path: " ".join(each.words for each in its) for path, its in by_note.items()}

    @cached_property
    def chores(self) -> list[Chore]:
        """What the GM has to see to. Rumours are for the table."""
        todos = (t for t in self._todos if not t.remedy or t.remedy.command != "news")
        if self.world.played >= self.world.today:  # other remarks on the date are the dashboard's
            todos = (todo for todo in todos if todo.ref.path != self.world.path)
        problems = sorted(self._problems, key=lambda problem: not problem.blocking)
        return [*map(self._problem, problems), *map(self._todo, todos)]

    def _todo(self, todo: Todo) -> Chore:
        account, say, path = self.account, self.say, todo.ref.path
        if (stub := self.world.find(Stub, path)) and todo.remedy and todo.remedy.command == "twist":
            date = self.world.calendar.format(stub.day)
            ask = say("write what happened on {date}.", date=date)
            if answer(account.draft.note(path)):
                ask = say("written, but not yet settled.")
            return Chore(path, f"{account.link(path)}: {ask}", urgent=True)
        subject = todo.ref.title if path == self.world.path else account.names.link(*todo.ref)
        text = account.retold(literal(todo.text))[0]
        return Chore(path, f"{subject}{':' * text[:1].isupper()} {text}")

    def _problem(self, problem: Problem) -> Chore:
        note, say = self.account.names.mention(problem.path), self.say
        where = say("Look at {note}, line {line}:", note=note, line=problem.line)
        return Chore(problem.path, f"{where} {literal(problem.message)}", problem.blocking)

    def _whole_description(self, path: str) -> str:
        return quote_description(self.account.draft.note(path), self.account.draft.source, QUOTED)

    def description(self, path: str) -> str:
        """Unless the last brief gave it, and not just in its folded part."""
        words = self.whole_description(path)
        return "" if gist(words)[:ENOUGH] in self.last_shown else words

    @cached_property
    def last_shown(self) -> str:
        return gist(re.sub(r"(?m)^>.*", "", self.since.text))

    def reminder(self, path: str, *, whole: bool) -> str:
        """Of a description that the last brief gave: its first clause, unless that is all of it."""
        words = self.whole_description(path)
        clause = re.split(r"[,;:.!?] (?![^\[]*\]\])", words)[0]
        return words if whole else f"{clause}." * (clause.count(" ") > 2 and clause != words)

    @cached_property
    def night(self) -> Night:
        wiki = self.wiki
        said = next((h.words for h in reversed(self.happened) if h.sort == "party"), "")
        link = LINK.match(said)
        if not link or not (recap := self._recap_of(path := self.account.linked(link[0]))):
            return Night(self.short(said))
        page = wiki.page(path)
        # What was said is how the summary starts, unless the GM put it in other words.
        is_repeated = gist(plain(said[link.end() + 1 :]))[:40] in gist(plain(recap))
        earlier, ending = re.split(SENTENCE_END, recap), ""
        if len(earlier) > 1 and len(last := earlier[-1]) < _FRAGMENT and last not in page.note.body:
            earlier.pop()
        while earlier and len(plain(ending)) < _ENDING:
            ending = f"{earlier.pop()} {ending}".strip()
        ending = "… " * bool(earlier) + ending
        items = (e for e in page.entries if e.shape == "item" and e.under)
        prep = (e for e in items if wiki.words.means(e.under[0], "prep"))
        # Where the rest is ticked off, a line with no box is more likely a remark on the night.
        has_boxes = any(e.shape == "done" for e in page.entries)
        to_do = (
            wiki.quote(e.line, path)
            for e in prep
            if not has_boxes or f"] {e.line}" in page.note.body
        )
        told = " ".join([f"{link[0]}.", *earlier]) if is_repeated else self.short(said)
        return Night(told, ending, [each.lstrip("\\! ") for each in to_do if each], recap)

    def short(self, words: str, length: int = QUOTED) -> str:
        """It may go over a lesser length, to end a sentence."""
        said = quote(words, self.world.path, self.account.names, length)
        return self.short(words) if said.endswith("…") and length < QUOTED else said

    def cast(self, path: str) -> list[Subject]:
        cast = self.wiki.cast(path) if path in self.world.players() else []
        return [each for each in cast if each.key != path]

    def narrow_to(self, subject: str) -> None:
        """Keep only what touches one person, faction or place."""

        def touches(path: str, text: str = "") -> bool:
            piece = self.account.piece_of(path)
            named = (*self.cast(piece), *self.wiki.named(text, self.world.path))
            return piece == subject or any(each.key == subject for each in named)

        self.happened = [h for h in self.happened if subject in h.names or touches(h.path, h.words)]
        self.prospects = [
            each
            for each in self.prospects
            if touches(each.path, ". ".join((each.words, *each.where)))
        ]
        self.chores = [chore for chore in self.chores if touches(chore.path)]

    def as_json(self, *, by_line: bool = False) -> dict[str, object]:
        """Each piece comes once, unless this is somebody's history."""
        date = self.world.calendar.format
        groups = [[each] for each in self.happened] if by_line else self.news.values()
        return {
            "since": date(self.since.day),
            "today": date(self.world.today),
            "happened": [
                {
                    "date": date(its[-1].day),
                    "note": _name(its[0].path),
                    "text": plain(joined(h.words for h in its)),
                }
                for its in groups
            ],
            "coming": [{"note": _name(path), "text": plain(t)} for path, t in self.coming.items()],
            "rumours": [
                {"name": _name(r.path), "text": plain(r.words), "where": plain(", ".join(r.where))}
                for r in self.prospects
                if r.role == "rumour"
            ],
        }


def joined(texts: Iterable[str]) -> str:
    """What a rule says at every turn is said once."""
    said = list(texts)
    kept = (
        text
        for at, text in enumerate(said)
        if not any(later.startswith(text) for later in said[at + 1 : at + 50])
    )
    return " ".join(filter(None, kept))


def gist(text: str) -> str:
    """Its words, less those in brackets, which is where we put what somebody wants."""
    lines = (words(re.sub(r" [*_]\(.*?\)[*_]", "", line)) for line in text.split("\n"))
    return " ".join(lines).rstrip(".")


def _name(path: str) -> str | None:
    return name_of(path) if path else None
