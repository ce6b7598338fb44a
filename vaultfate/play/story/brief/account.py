"""What a stretch of time brought: each piece that changed, once, in words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain

from vaultfate.core.log.lines import OUR_LINK
from vaultfate.core.log.quoting import as_sentence, listed, quote_description
from vaultfate.core.stubs import Stub
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.markdown.links import Names, read_link
from vaultfate.play.pieces.boards.rules import Board
from vaultfate.play.pieces.clocks.play import Clock
from vaultfate.play.pieces.quests.rules import Quest
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.play.story.brief.drift import drift
from vaultfate.play.story.brief.merging import Happening, merged
from vaultfate.play.story.brief.old_lines import REWRITTEN, in_words
from vaultfate.play.story.chronicle.chronicle import CAST, PARTY, Dated, entries_from
from vaultfate.play.story.chronicle.telling import BEGAN, DEED, ON_OFFER
from vaultfate.vault.draft import Draft

# A title that can't stand in a link comes before it, with the link in brackets.
_SUBJECT = re.compile(rf"(?:(?:\\.|[^\\\[·])+ \()?({OUR_LINK})\)? · ")
_CAST = re.compile(rf"{re.escape(CAST)}{OUR_LINK}(?:, {OUR_LINK})*")
_SEE = re.compile(rf" ?See ({OUR_LINK})\.")


class Account:
    def __init__(self, world: World, draft: Draft, paths: Mapping[str, Sequence[str]]) -> None:
        """`paths` are the world's notes, by kind."""
        self.world, self.draft, self.paths = world, draft, paths
        self.names = draft.source.names

    def entries_from(self, day: Day) -> list[Dated]:
        notes = map(self.draft.note, self.paths["chronicle"][:1])
        entries = (e for note in notes for e in entries_from(note, self.world.calendar, day))
        return [entry for entry in entries if entry.day <= self.world.now]

    def happened(self, entries: Iterable[Dated], after: Day) -> list[Happening]:
        """From these entries, and the rolls after a day. What matters most comes first."""
        told: defaultdict[str, list[Happening]] = defaultdict(list)
        for line in chain(self.lines(entries), self._new_jobs(after)):
            told[line.path].append(line)
        loose = _party_in_one_line(told.pop("", []))
        live = self.world.live_players()
        pieces = (self._of_one(path, told[path], after) for path in {*told, *live})
        return loose + sorted(filter(None, pieces), key=_weight)

    def _of_one(self, path: str, lines: list[Happening], after: Day) -> Happening | None:
        piece, calendar = self.world.players().get(path), self.world.calendar
        moved = piece and drift(piece, self.draft.note(path), calendar, after, lines)
        if moved:
            # Rolls come at dawn. A thread's are a step in its story, and others' a sum.
            at = sum(line.day < moved.day or not isinstance(piece, Thread) for line in lines)
            lines.insert(at, moved)
        # Its description may have come later than the line, or the line be from format 1.
        bare = [at for at, line in enumerate(lines) if line.words in (BEGAN, ON_OFFER, REWRITTEN)]
        if piece and bare and not isinstance(piece, Board):
            words = quote_description(self.draft.note(path), self.names)
            if not any(words in line.words for line in lines):
                lines[bare[-1]] = lines[bare[-1]]._replace(words=f"{lines[bare[-1]].words} {words}")
        return merged(lines, repeats_itself=isinstance(piece, Clock)) if lines else None

    def lines(self, entries: Iterable[Dated]) -> Iterator[Happening]:
        """One for each entry of the chronicle, less its cast and its links to stubs."""
        for day, text, is_log_line in entries:
            subject = _SUBJECT.match(text)
            path = subject and self.linked(subject[1])
            if not subject or not path:
                party = PARTY.read(text)
                words = f"{DEED} {as_sentence(party.fields['doing'])}" if party else text
                yield Happening(day, "", words)
                continue
            words, stubs = _CAST.sub("", text[subject.end() :]), []
            if is_log_line:
                words = in_words(words)
            for see in _SEE.finditer(words):
                if stub := self.world.find(Stub, self.linked(see[1])):
                    words = words.replace(see[0], "")
                    stubs.append(stub)
            if words or stubs:
                yield Happening(day, self.piece_of(path), words.strip(), tuple(stubs))

    def line(self, happening: Happening) -> str:
        text = self.text(happening)
        return f"{self.link(happening.path)} · {text}" if happening.path else text

    def text(self, happening: Happening) -> str:
        waiting = [self.link(stub.path) for stub in happening.stubs if stub.state == "open"]
        ask = f" Yours to write: {listed(waiting)}." * bool(waiting)
        return (happening.words + ask).strip()

    def link(self, path: str) -> str:
        return self.names.link(path, self.world.title(path))

    def linked(self, typed: str) -> str:
        """The path that a link in the chronicle leads to, or else nothing."""
        link, source = read_link(typed), self.world.path
        return next(iter(self._ours.resolve(link, source) or self.names.resolve(link, source)), "")

    def piece_of(self, path: str) -> str:
        """A stub is told of under the piece that it came from."""
        stub = self.world.find(Stub, path)
        return stub.source if stub and stub.source else path

    @cached_property
    def _ours(self) -> Names:
        """Unlike the vault's names, these include the notes that this run makes."""
        return Names(chain.from_iterable(self.paths.values()))

    def _new_jobs(self, after: Day) -> Iterator[Happening]:
        jobs = defaultdict(list)
        for quest in self.world.open(Quest):
            if quest.posting and after < quest.posting.day <= self.world.played:
                jobs[quest.board].append((quest.posting.day, self.link(quest.path)))
        for board, posted in jobs.items():
            words = f"New work: {listed([link for _, link in sorted(posted)])}."
            yield Happening(max(posted)[0], board, words, minor=True)


def _party_in_one_line(loose: list[Happening]) -> list[Happening]:
    party = [line for line in loose if line.words.startswith(DEED)]
    doings = " Then: ".join(dict.fromkeys(line.words.removeprefix(f"{DEED} ") for line in party))
    together = [line._replace(words=f"{DEED} {doings}") for line in party[-1:]]
    return together + [line for line in loose if not line.words.startswith(DEED)]


def _weight(happening: Happening) -> tuple[int, Day, str]:
    """Turns, then the other milestones, which are in bold, then mere words, then rolls."""
    rank = 0 if happening.last_turn else 1 if "**" in happening.words else 2 + happening.minor
    return rank, happening.day, happening.path
