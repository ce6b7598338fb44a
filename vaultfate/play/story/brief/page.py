"""Drawing a brief on half a page. The rest is folded away."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from vaultfate.core.quoting import quote
from vaultfate.core.stubs import Stub
from vaultfate.core.world import ENDED
from vaultfate.ground.markdown.links import LINK
from vaultfate.play.story.account import Happening, plain
from vaultfate.play.story.brief.choice import WEIGHTS, Tonight
from vaultfate.play.story.brief.contents import ENOUGH, QUOTED, Brief, gist, joined
from vaultfate.play.story.stubs.questions import who_is
from vaultfate.play.story.wiki.wiki import ELSEWHERE, HERE, Subject

MAX_WORDS = 350
MAX_LINES = 4  # in a list
_WANT, _IN_PASSING = 90, 170  # characters


class Line(NamedTuple):
    text: str
    spare: int = 0  # on a full page, the highest goes first


class Page:
    def __init__(self, brief: Brief, place: str = "") -> None:
        self.brief, self.tonight, self.wiki = brief, Tonight(brief, place), brief.wiki
        self.world, self.say, self.link = brief.world, brief.say, brief.account.link
        self._given = ""  # the gist of the page so far
        self._introduced: set[str] = set()

    def lines(self, *, folded: bool = True) -> list[str]:
        cut: set[tuple[int, str]] = set()
        while True:  # afresh each time, as one part leaves out what another has given
            page = _sections(drawn := self._open_part(cut))
            spare, title = max((line.spare, title) for title in drawn for line in drawn[title])
            if len(plain(" ".join(page)).split()) <= MAX_WORDS or not spare:
                break
            cut.add((spare, title))
        self._given = gist("\n".join(page))
        rest = _sections(self._the_rest(), "**{}**") if folded else []
        title = f"> [!note]- {self.say('The rest')}"
        return page + ["", title, *(f"> {line}".rstrip() for line in ["", *rest])] * bool(rest)

    def _open_part(self, cut: Container[tuple[int, str]]) -> dict[str, list[Line]]:
        say, tonight = self.say, self.tonight
        self._given, self._introduced = "", set()
        is_far = all(
            tonight.distance(p) == ELSEWHERE and not tonight.is_in_hand(p) for p in tonight.pieces
        )
        parts: dict[str, Iterable[Line]] = {
            say("Open with"): self._opening(),
            say("Since you were last here"): self._since_last_here(),
            say("Further off") if is_far else say("Close by"): self._close_by(),
            say("Elsewhere"): self._elsewhere(),
            say("Before you play"): self._before_you_play(),
        }
        drawn = {"": [line for line in self._heading() if (line.spare, "") not in cut]}
        for title, lines in parts.items():
            drawn[title] = [self._give(line) for line in lines if (line.spare, title) not in cut]
        return drawn

    def _heading(self) -> Iterator[Line]:
        brief, say, today = self.brief, self.say, self.world.today
        date = f"**{self.world.calendar.format(today)}**"
        if brief.since.path and brief.since.day < today:
            last = brief.account.names.link(brief.since.path, say("the last brief"))
            span = brief.account.span(brief.since.day, today)
            date = say("{date}, {span} after {brief}", date=date, span=span, brief=last)
        yield Line(f"{date}.")
        doings = [brief.night.recap] * bool(brief.night.recap)
        ended = [each for each in brief.happened if self._is_the_partys_ending(each)][-MAX_LINES:]
        dealt_with = say("The party dealt with it.")
        told = [each for each in ended if each.words.startswith(f"{dealt_with} ")]
        if bare := say.listed(self.link(each.path) for each in ended if each not in told):
            doings.append(say("That was the end of {pieces}.", pieces=bare))
        doings += map(brief.account.line, told)
        died = [h.path for h in brief.happened if h.sort == "died" and h.day == brief.since.day]
        if dead := say.listed(map(self.link, died[:MAX_LINES])):
            doings.append(
                say("**Give the death of {who} its moment.** Who must be told?", who=dead)
            )
        if doings:
            yield from (Line("", 1), Line(f"*{say('Last time:')}* {' '.join(doings)}", 1))

    def _is_the_partys_ending(self, each: Happening) -> bool:
        on_the_night = self.brief.since.path and each.day == self.brief.since.day
        return each.sort == "over" or bool(on_the_night and each.words == self.say("Ended."))

    def _opening(self) -> Iterator[Line]:
        """With a line from the wiki on each of those whom they left off with."""
        left_off, *lull = self.tonight.opening
        named = self.wiki.named(self.brief.night.ending, self.world.path)[::-1]
        known = [s for s in named if s.facts and s.key != self.tonight.place and not s.dead]
        known = known[: 2 * (not self.tonight.is_visit)]
        self._introduced |= {each.key for each in named if each.dead or each in known}
        yield Line(left_off)
        for at, subject in enumerate(known):
            if "…" not in (line := self.brief.short(who_is(subject, self.say))):
                yield Line(f"- {line}", 3 + 2 * at)
        yield from (Line(line) for scene in lull for line in ("", scene))

    def _since_last_here(self) -> Iterator[Line]:
        changes = self.tonight.changes

        def told(its: list[Happening]) -> str:
            is_new = its[0].sort == "began" and its[0].path in self.world.players()
            began = self._description(its[0].path) if is_new else ""
            return self._new(its) or began or its[-1].words * (its[-1].sort == "drift")

        weights = WEIGHTS | {"began": 5}
        ranks = {p: max((weights.get(h.sort, 0), h.day) for h in its) for p, its in changes.items()}
        paths = sorted(changes, key=ranks.__getitem__, reverse=True)
        lines = (f"- {self.link(p)}: {words}" for p in paths if (words := told(changes[p])))
        yield from (Line(line, max(at - 1, 0)) for at, line in enumerate(islice(lines, MAX_LINES)))

    def _close_by(self) -> Iterator[Line]:
        for rank, path in enumerate(self.tonight.pieces):
            heading = " · ".join([f"**{self.link(path)}**", *self._how_it_stands(path)])
            lines = [Line(f"- {text}", spare) for text, spare in self._about(path)]
            # The third is there whole or not at all.
            for line in [*[Line("")] * bool(rank), Line(heading), *lines]:
                yield Line(line.text, max(line.spare, 3) if rank > 1 else line.spare)

    def _how_it_stands(self, path: str) -> Iterator[str]:
        say = self.say
        yield from (each.words for each in self.brief.of(path, "stands", "work"))
        if self.tonight.distance(path) != HERE:
            places = self.wiki.places_of(path)[:1]
            yield from (say("at {place}", place=self.wiki.link(place)) for place in places)

    def _about(self, path: str) -> Iterator[Line]:
        brief, say = self.brief, self.say
        new, is_stale = self._new(brief.news.get(path, ())), self._is_stale(path)
        described = self._description(path) if new and not is_stale else self._situation(path)
        if described and gist(described)[:ENOUGH] not in gist(new):
            yield Line(f"*{say('As it stood:')}* " * is_stale + described)
        if new:
            ask = f" *({say('yours to write, below')})*" * self._is_unwritten(path)
            yield Line(f"*{say('New:')}* {new}{ask}")
        for rumour in self.tonight.rumours(path)[:1]:
            if gist(rumour.words) not in self._given:
                yield Line(f"*{say('They may hear:')}* “{rumour.words}”", 5)
        if ahead := brief.coming.get(path) or " ".join(e.words for e in brief.of(path, "next")):
            yield Line(f"*{say('If nobody acts:')}* {ahead}", 1 + 3 * (path not in brief.coming))
        ifs = brief.of(path, "might")[:2]
        yield from (Line(each.words, 1 + 5 * at) for at, each in enumerate(ifs))
        if self.world.player(path).state not in ENDED and not (ifs or is_stale):
            ideas = islice(self._ideas(path), 1)
            yield from (Line(f"*{say('They might:')}* {idea}", 2) for idea in ideas)

    def _ideas(self, path: str) -> Iterator[str]:
        """Ways in, by the people and places that the GM's own words name."""
        say, cast = self.say, self.brief.cast(path)
        yield from (each.words for each in self.brief.of(path, "idea"))
        for who in (each for each in cast if each.has_motives and each.sort == "person"):
            link = who.link
            if who.at and self.tonight.distance(who.key) != HERE:
                link = say("{who} at {place}", who=link, place=self.wiki.link(who.at))
            yield say("Ask around about {who}.", who=link)
        yield from (say("Ask around at {place}.", place=s.link) for s in cast if s.sort == "place")

    def _elsewhere(self) -> Iterator[Line]:
        news, tonight = self.brief.news, self.tonight
        pieces = (p for p in news if p in self.world.players() and p not in tonight.pieces)
        turns = {path: [each for each in news[path] if each.turn] for path in pieces}
        turned = [p for p, its in turns.items() if its and not self._is_the_partys_ending(its[-1])]
        heard = {each.path for each in self.brief.happened if each.sort == "heard"}
        lines = (
            f"- {self.link(path)}: {new} *({self._word_of(turns[path][-1])})*"
            for path in sorted(turned, key=lambda p: (p in heard, tonight.distance(p)))
            if (new := self._new(news[path], _IN_PASSING)) and not self._shows(path, new)
        )
        pressing = (
            " ".join(filter(None, (f"- {self.link(path)}:", self._situation(path), words)))
            for path, words in self.brief.coming.items()
            if self.brief.of(path, "stands") and path not in (*tonight.pieces, *turned)
            if gist(self.link(path)) not in self.brief.last_shown
        )
        yield from (Line(line, 1 + at) for at, line in enumerate(islice(lines, MAX_LINES)))
        yield from (Line(line, 7 + at) for at, line in enumerate(islice(pressing, 1)))

    def _word_of(self, turn: Happening) -> str:
        say, its = self.say, self.brief.news[turn.path]
        if any(each.sort == "heard" for each in its[its.index(turn) :]):
            return say("the party has heard")
        is_due = self.brief.of(turn.path, "rumour")
        return say("a rumour of it is due") if is_due else say("no word of it yet")

    def _before_you_play(self) -> Iterator[Line]:
        brief, say, distance = self.brief, self.say, self.tonight.distance
        chores = [each for each in brief.chores if each.urgent or not brief.last_gave(each.words)]
        chores.sort(key=lambda c: (not c.urgent, self.world.has(c.path) and distance(c.path)))
        lines = [each.words for each in chores] + [*brief.night.to_do][:2]
        for path in filter(self.tonight.is_running_out, self.tonight.pieces):
            is_decided = any("expires" in each.happenings for each in brief.of(path, "then"))
            line = f"{self.link(path)}: {say('decide what happens if its time runs out.')}"
            lines += [line] * (not is_decided and gist(line) not in self.tonight.recent)
        yield from (Line(f"- {x}", at and 1 + at) for at, x in enumerate(lines[:MAX_LINES]))

    def _is_unwritten(self, path: str) -> bool:
        return any(stub.source == path for stub in self.world.open(Stub))

    def _the_rest(self) -> dict[str, list[Line]]:
        """All that the open page leaves out, but for descriptions, which are a link away."""
        brief, say, told = self.brief, self.say, []
        last_night = [each for each in brief.happened if each.sort == "party"][-1:] * bool(
            brief.night.ending
        )
        for path, its in brief.news.items():
            unsaid = (
                h
                for h in its
                if h.sort not in ("began", "arrived", "asked") and h not in last_night
            )
            if words := joined(h.words for h in unsaid if not self._shows(path, h.substance)):
                told.append(f"{self.link(path) if path else say('The party')}: {words}")
        began = [h.path for h in brief.happened if h.sort == "began" and not self._shows(h.path)]
        if began:
            told.append(say("New in play: {pieces}.", pieces=say.listed(map(self.link, began))))
        parts = {say("What else happened"): told}
        for title, lines in _ahead(brief).items():
            halves = ((line, map(gist, line.split(": ", 1))) for line in lines)
            parts[title] = [line for line, its in halves if any(h not in self._given for h in its)]
        return {title: _items(lines) for title, lines in parts.items()}

    def _description(self, path: str) -> str:
        words = self.brief.description(path)
        return "" if self._gave(words) else words

    def _situation(self, path: str) -> str:
        """Its description, or a reminder of one that the last brief gave."""
        brief, is_in_hand = self.brief, self.tonight.is_in_hand(path)
        words = brief.description(path) or brief.reminder(
            path, whole=is_in_hand and bool(brief.night.ending)
        )
        return "" if self._gave(words) else words

    def _is_stale(self, path: str) -> bool:
        """The party has acted on it, and its description is as it was before they did."""
        is_old = gist(self.brief.whole_description(path))[:ENOUGH] in self.tonight.recent
        return is_old and self.tonight.is_touched(path) and bool(self.brief.night.ending)

    def _new(self, happenings: Iterable[Happening], length: int = QUOTED) -> str:
        """The last few things, from its last turn on, that the page has yet to give."""
        told = [h for h in happenings if h.substance and h.sort not in ("began", "heard", "asked")]
        turns = [at for at, each in enumerate(told) if each.turn]
        told = told[turns[-1] :][:2] if turns else told[-2:]
        told = [each for each in told if each.sort != "drift"] or told
        words = joined(each.substance for each in told if not self._gave(each.substance))
        return words and self.brief.short(words, length)

    def _gave(self, words: str) -> bool:
        """Words so few that they may be true of several pieces are given for each."""
        said = gist(words)[:ENOUGH]
        return (len(words) > 30 or said in gist(self.tonight.opening[-1])) and said in self._given

    def _shows(self, path: str, words: str = "") -> bool:
        is_named = not path or gist(self.link(path)) in self._given
        return is_named and gist(words)[:ENOUGH] in self._given

    def _give(self, line: Line) -> Line:
        """The first time that somebody comes up, what they want stands beside them."""
        self._given += f" {gist(line.text)}"
        for link in LINK.finditer(line.text) if " · " not in line.text else ():
            key, rest = self.wiki.resolve(link[0], self.world.path), line.text[link.end() :]
            if not key or key in self._introduced or re.match(r"['’\w:*]", rest):
                continue
            who = self.wiki.subject(key)
            want = quote(who.want, key, self.brief.account.names, _WANT).removesuffix(".")
            if want or who.dead:
                self._introduced.add(key)
                aside = self.say("dead") if who.dead else self.say("wants: {want}", want=want)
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
