"""Choosing what matters tonight, and drawing it on half a page. The rest is folded away."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from vaultfate.core.quoting import quote
from vaultfate.core.stubs import Stub
from vaultfate.core.world import ENDED
from vaultfate.ground.markdown.links import LINK
from vaultfate.play.story.account import Happening, Prospect, plain
from vaultfate.play.story.brief.contents import Brief, gist, joined
from vaultfate.play.story.stubs.questions import who_is
from vaultfate.play.story.wiki.wiki import ELSEWHERE, HERE, NEAR, UNKNOWN, Subject

MAX_WORDS = 350
MAX_CLOSE_BY = 3
MAX_LINES = 4  # in any other part
_QUOTED = 240  # characters
_WANT = 90
_WEIGHTS = {"written": 7, "turn": 5, "deed": 5, "news": 2, "drift": 1, "began": 1}
_NEARNESS = {HERE: 6, NEAR: 3, UNKNOWN: 0, ELSEWHERE: -6}


class Line(NamedTuple):
    text: str
    spare: int = 0  # on a full page, the highest goes first


class Page:
    def __init__(self, brief: Brief, place: str = "") -> None:
        """`place` is one that the party may go to. By default it is where they are."""
        self.brief, self.account, self.wiki = brief, brief.account, brief.wiki
        self.world, self.say, self.link = brief.world, brief.say, brief.account.link
        self.place = place or self.wiki.party_at
        self.is_visit = self.place != self.wiki.party_at
        self._given = ""  # the gist of the page so far
        self._introduced: set[str] = set()

    def lines(self, *, folded: bool = True) -> list[str]:
        say = self.say
        parts = {
            "": self._heading(),
            say("Open with"): self._opening(),
            say("Since you were last here"): self._since_last_here(),
            say("Close by"): self._close_by(),
            say("Elsewhere"): self._elsewhere(),
            say("Before you play"): self._before_you_play(),
        }
        drawn = {title: [self._give(line) for line in lines] for title, lines in parts.items()}
        while len(plain(" ".join(page := _sections(drawn))).split()) > MAX_WORDS:
            spare, title, at = max(
                (line.spare, title, at) for title in drawn for at, line in enumerate(drawn[title])
            )
            if not spare:
                break
            del drawn[title][at]
        if not folded:
            return page
        self._given = gist("\n".join(page))
        rest = [f"> {line}".rstrip() for line in _sections(self._the_rest(), "**{}**")]
        return [*page, "", f"> [!note]- {say('The rest')}", *rest] if rest else page

    # What is chosen

    def _distance(self, path: str) -> int:
        return self.wiki.distance(path, self.place) if self.place else UNKNOWN

    @cached_property
    def _chosen(self) -> list[str]:
        """The pieces that are close by, the best first."""
        brief, players = self.brief, self.world.players()
        live = {path for path, p in self.world.live_players().items() if p.state != "dormant"}
        worth = {path: self._worth(path) for path in sorted({*live, *brief.news} & {*players})}
        ranked = sorted((path for path in worth if worth[path] > 0), key=lambda p: -worth[p])
        return ranked[:MAX_CLOSE_BY]

    def _worth(self, path: str) -> int:
        """What has just turned, what the party has touched, and what is about to happen."""
        brief, news = self.brief, self.brief.news.get(path, ())
        sorts, distance = {each.sort for each in news}, self._distance(path)
        if self.world.player(path).state in ENDED and not any(each.turn for each in news):
            return 0
        if distance == ELSEWHERE and ("deed" not in sorts or self.is_visit):
            return 0
        if not (sorts or brief.of(path, "stands", "work", "next")):
            return 0
        cast = {each.path for each in brief.cast(path) if each.has_motives}
        return (
            1
            + max((_WEIGHTS.get(sort, 0) for sort in sorts), default=0)
            + _NEARNESS[distance]
            - 4 * ("heard" in sorts)
            - 4 * (self.world.player(path).state in ENDED)
            + 3 * (path in brief.coming)
            + 4 * bool(self._rumours(path))
            + 3 * bool(cast & self._met)
            + bool(cast)
            + bool(brief.of(path, "might"))
            + 2 * bool(self._description(path))
        )

    @cached_property
    def _met(self) -> set[str]:
        """Whoever the write-up of the last game night names."""
        nights = [each for each in self.brief.happened if each.sort == "party"][-1:]
        notes = [path for night in nights for path in night.names]
        return {*notes, *(each.path for path in notes[:1] for each in self.wiki.cast(path))}

    def _rumours(self, path: str) -> list[Prospect]:
        """Those that may be heard here."""

        def is_here(typed: str) -> bool:
            places = self.wiki.named(typed, path)
            return not self.place or not places or self._distance(places[0].path) <= NEAR

        due = self.brief.of(path, "rumour")
        return [each for each in due if not each.where or any(map(is_here, each.where))]

    def _description(self, path: str) -> str:
        words = self.brief.described(path, _QUOTED)
        return "" if self.brief.last_gave(words) or self._gave(words) else words

    def _new(self, happenings: Iterable[Happening]) -> str:
        """The last few things, from its last turn on. The GM's words need no label."""
        told = [each for each in happenings if each.sort not in ("began", "heard")]
        turns = [at for at, each in enumerate(told) if each.turn]
        told = told[turns[-1] :][:3] if turns else told[-2:]
        told = [each for each in told if each.sort != "drift" or not turns] or told
        words = joined(each for each in told if not self._gave(self._short(each.words)))
        return words and self._short(words)

    def _short(self, words: str) -> str:
        return quote(words, self.world.path, self.account.names, _QUOTED)

    # The parts

    def _heading(self) -> Iterator[Line]:
        brief, say, today = self.brief, self.say, self.world.today
        date = f"**{self.world.calendar.format(today)}**"
        if brief.since.path and brief.since.day < today:
            last = self.account.names.link(brief.since.path, say("the last brief"))
            span = self.account.span(brief.since.day, today)
            date = say("{date}, {span} after {brief}", date=date, span=span, brief=last)
        yield Line(f"{date}.")
        if doings := [each.words for each in brief.happened if each.sort == "party"]:
            yield Line(f"*{say('Last time:')}* {self._short(doings[-1])}", 3)

    def _opening(self) -> Iterator[Line]:
        """One scene: where they are, what they see or hear, and who is there."""
        say, brief = self.say, self.brief
        heard = (path for path in brief.news if path and self._rumours(path))
        path = max([*self._chosen, *heard], key=self._vividness, default="")
        said = [self._whereabouts()]
        if not path:
            said.append(say("Nothing presses here tonight."))
        elif rumours := self._rumours(path):
            said.append(say("Word is going round: “{words}”", words=rumours[0].words))
            said.append(say("Behind it is {piece}.", piece=self.link(path)))
        else:
            written = [each for each in brief.news.get(path, ()) if each.sort == "written"]
            sign = self._new(written) or self._description(path)
            said += [say("Bring in {piece}:", piece=self.link(path)), sign]
        people = (each for each in brief.cast(path) if each.has_motives and each.sort == "person")
        if there := [each.link for each in people if self._distance(each.key) == HERE]:
            said.append(say("Who is there: {people}.", people=say.listed(there[:2])))
        yield Line(" ".join(filter(None, said)))

    def _vividness(self, path: str) -> tuple[bool, ...]:
        written = any(each.sort == "written" for each in self.brief.news.get(path, ()))
        return bool(self._rumours(path)), written, bool(self._description(path))

    def _whereabouts(self) -> str:
        if not self.place:
            return ""
        say, place = self.say, self.wiki.subject(self.place).link
        if self.is_visit:
            return say("Suppose that the party goes to {place}.", place=place)
        if self._left is None:
            return say("The party is at {place}.", place=place)
        span = self.account.span(self._left, self.world.today)
        return say("The party is back at {place}, {span} after leaving.", place=place, span=span)

    @cached_property
    def _left(self) -> int | None:
        """The day that they left here, if they have just come back."""
        arrived = any(each.sort == "arrived" for each in self.brief.happened)
        is_return = self.is_visit or (arrived and self.place and self.wiki.came_back(self.place))
        left = self.wiki.left(self.place) if is_return else None
        return left if left is not None and left < self.world.today else None

    def _since_last_here(self) -> Iterator[Line]:
        changes: dict[str, list[Happening]] = {}
        for each in self.account.since(self._left) if self._left is not None else ():
            if each.path and each.sort != "deed" and self._distance(each.path) == HERE:
                changes.setdefault(each.path, []).append(each)
        by_weight = sorted(changes, key=lambda p: -max(_WEIGHTS.get(h.sort, 0) for h in changes[p]))
        told = ((p, self._new(changes[p]) or self._began(changes[p])) for p in by_weight)
        lines = (f"- {self.link(path)}: {words}" for path, words in told if words)
        yield from (Line(line, at) for at, line in zip(range(MAX_LINES), lines, strict=False))

    def _began(self, happenings: Sequence[Happening]) -> str:
        first = happenings[0]
        is_piece = first.sort == "began" and first.path in self.world.players()
        return self._description(first.path) if is_piece else ""

    def _close_by(self) -> Iterator[Line]:
        for rank, path in enumerate(self._chosen):
            lines = [Line(f"- {text}", spare and spare + rank) for text, spare in self._about(path)]
            stands = [each.words for each in self.brief.of(path, "stands", "work")]
            heading = " · ".join([f"**{self.link(path)}**", *stands])
            if lines or stands:
                yield from [*[Line("")] * bool(rank), Line(heading), *lines]

    def _about(self, path: str) -> Iterator[Line]:
        brief, say = self.brief, self.say
        new = self._new(brief.news.get(path, ()))
        described = self._description(path)
        if described and gist(described)[:60] not in gist(new):
            yield Line(described, 1)
        if new:
            unwritten = f" *({say('yours to write, below')})*" * self._is_unwritten(path)
            yield Line(f"*{say('New:')}* {new}{unwritten}")
        for rumour in self._rumours(path)[:1]:
            if not self._gave(rumour.words):
                yield Line(f"*{say('They may hear:')}* “{rumour.words}”", 2)
        if coming := brief.coming.get(path):
            yield Line(f"*{say('If nobody acts:')}* {coming}", 1)
        ifs = brief.of(path, "might")[:2]
        yield from (Line(each.words, 1 + 4 * at) for at, each in enumerate(ifs))
        living = [each for each in brief.cast(path) if each.has_motives]
        if living and not ifs and self.world.player(path).state not in ENDED:
            who = min(living, key=lambda each: (self._distance(each.key), each.sort != "person"))
            yield Line(f"*{say('A way in:')}* {self._with_place(who)}.", 3)

    def _is_unwritten(self, path: str) -> bool:
        return any(stub.source == path for stub in self.world.open(Stub))

    def _with_place(self, who: Subject) -> str:
        if not who.at or who.at == self.place:
            return who.link
        return self.say("{who}, at {place}", who=who.link, place=self.wiki.subject(who.at).link)

    def _elsewhere(self) -> Iterator[Line]:
        news = self.brief.news
        turned = [p for p in news if p and p not in self._chosen and any(h.turn for h in news[p])]
        told = ((path, self._new(news[path])) for path in sorted(turned, key=self._distance))
        lines = (f"- {self.link(path)}: {new} {self._word_of(path)}" for path, new in told if new)
        for at, line in zip(range(MAX_LINES), lines, strict=False):
            yield Line(line.rstrip(), 2 + 2 * at)

    def _word_of(self, path: str) -> str:
        its, say = self.brief.news[path], self.say
        turned = max(each.day for each in its if each.turn)
        if path not in self.world.players() or any(each.sort == "deed" for each in its):
            return ""
        if any(each.sort == "heard" and each.day >= turned for each in its):
            return f"*({say('the party has heard')})*"
        if due := self.brief.of(path, "rumour"):
            return say("Word is due: “{words}”", words=due[0].words)
        return f"*({say('no word of it yet')})*"

    def _before_you_play(self) -> Iterator[Line]:
        chores = sorted(self.brief.chores, key=lambda c: (not c.blocking, self._distance(c.path)))
        for at, chore in enumerate(chores[:MAX_LINES]):
            yield Line(f"- {chore.words}", at and 2 + at)

    def _the_rest(self) -> dict[str, list[Line]]:
        """All that the open page leaves out, but for descriptions, which are a link away."""
        brief, say = self.brief, self.say
        told = []
        for path, its in brief.news.items():
            unsaid = [h for h in its if h.sort != "began" and not self._shows(path, h.words)]
            if words := joined(unsaid):
                told.append(f"{self.link(path) if path else say('The party')}: {words}")
        began = [h.path for h in brief.happened if h.sort == "began" and not self._shows(h.path)]
        if began:
            told.append(say("New in play: {pieces}.", pieces=say.listed(map(self.link, began))))
        parts = {say("What else happened"): told}
        for title, lines in _ahead(brief).items():
            parts[title] = [line for line in lines if not self._shows_line(line)]
        return {title: _items(lines) for title, lines in parts.items()}

    # What has been said

    def _gave(self, words: str) -> bool:
        """Words so few that they may be true of several pieces are given for each."""
        return len(words) > 40 and gist(words) in self._given

    def _shows(self, path: str, words: str = "") -> bool:
        return (not path or gist(self.link(path)) in self._given) and gist(words) in self._given

    def _shows_line(self, text: str) -> bool:
        subject, _, words = text.partition(": ")
        return gist(subject) in self._given and gist(words) in self._given

    def _give(self, line: Line) -> Line:
        """The first time that somebody comes up, what they want stands beside them."""
        self._given += f" {gist(line.text)}"
        for link in LINK.finditer(line.text):
            path = self.wiki.resolve(link[0], self.world.path)
            if not path or path in self._introduced or self.world.has(path):
                continue
            who, rest = self.wiki.subject(path), line.text[link.end() :]
            if who.has_motives and who.want and not re.match(r"['’\w]", rest):
                want = quote(who.want, path, self.account.names, _WANT).removesuffix(".")
                self._introduced.add(path)
                aside = self.say("wants: {want}", want=want)
                return line._replace(text=f"{line.text[: link.end()]} *({aside})*{rest}")
        return line


def about_page(brief: Brief, subject: Subject) -> list[str]:
    """All that touches somebody, with nothing left out."""
    say, date = brief.say, brief.world.calendar.format
    history = [f"{date(each.day)}: {brief.account.line(each)}" for each in brief.happened]
    parts = {say("What has happened"): history, **_ahead(brief)}
    drawn = _sections({title: _items(lines) for title, lines in parts.items()})
    return [who_is(subject, say), "", *(drawn or [say("Nothing in play touches them.")])]


def _ahead(brief: Brief) -> dict[str, list[str]]:
    say, link = brief.say, brief.account.link

    def lines(role: str, form: str = "{}") -> list[str]:
        return [
            f"{link(each.path)}: {form.format(each.words)}"
            + f" ({', '.join(each.where)})" * bool(each.where)
            for each in brief.prospects
            if each.role == role
        ]

    return {
        say("About to happen"): [f"{link(path)}: {words}" for path, words in brief.coming.items()],
        say("What the party might do"): lines("might"),
        say("Rumours that are due"): lines("rumour", "“{}”"),
        say("Work"): lines("work"),
        say("Before you play"): [chore.words for chore in brief.chores],
    }


def _items(lines: Iterable[str]) -> list[Line]:
    return [Line(f"- {line}") for line in lines]


def _sections(parts: dict[str, list[Line]], heading: str = "## {}") -> list[str]:
    drawn = (
        [*[heading.format(title)] * bool(title), *(line.text for line in lines), ""]
        for title, lines in parts.items()
        if lines
    )
    return [line for part in drawn for line in part][:-1]
