"""All that a brief holds, as data. The page, the terminal and the JSON are drawn from this."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from vaultfate.core.log.quoting import quote_description
from vaultfate.core.triggers.triggers import waiting_triggers
from vaultfate.core.views import Todo
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Problem
from vaultfate.play.pieces.quests.rules import Quest
from vaultfate.play.pieces.rumours import view as rumour_view
from vaultfate.play.pieces.rumours.rules import Rumour, due_rumours
from vaultfate.play.story.brief.account import Account
from vaultfate.play.story.brief.coming import Coming, coming
from vaultfate.play.story.brief.foretelling import foretold
from vaultfate.play.story.brief.merging import Happening
from vaultfate.play.story.brief.since import Since
from vaultfate.play.story.wiki.cast import Wiki
from vaultfate.play.story.wiki.excerpts import plain
from vaultfate.play.story.wiki.subjects import Subject


class Brief(NamedTuple):
    account: Account
    wiki: Wiki
    since: Since
    happened: Sequence[Happening]
    coming: Sequence[Coming]
    ifs: dict[str, list[str]]  # by note, as Markdown
    rumours: Sequence[Rumour]
    work: Sequence[Quest]
    todos: Sequence[Todo] = ()
    problems: Sequence[Problem] = ()

    @property
    def cast(self) -> list[tuple[Subject, list[str]]]:
        """The people and factions in all that, as they come up, each with their pieces."""
        told = [(each.path, each.words) for each in self.happened]
        told += [(each.path, "") for each in self.coming]
        told += [(path, " ".join(lines)) for path, lines in self.ifs.items()]
        told += [(rumour.path, rumour.text) for rumour in self.rumours]
        told += [(quest.path, "") for quest in self.work]
        found: dict[str, tuple[Subject, list[str]]] = {}
        for path, words in told:
            piece = self.account.piece_of(path)
            for subject in self.cast_of(piece, words):
                _, pieces = found.setdefault(subject.key, (subject, []))
                pieces += [piece] * (piece not in ("", subject.path, *pieces))
        return list(found.values())

    def cast_of(self, path: str, words: str) -> list[Subject]:
        world = self.account.world
        is_piece = path in world.players()
        named = self.wiki.cast(path, words) if is_piece else self.wiki.named(words, world.path)
        return [subject for subject in named if subject.has_motives]

    def described(self, path: str, length: int) -> str:
        return quote_description(self.account.draft.note(path), self.account.names, length)

    def as_json(self) -> dict[str, object]:
        account, date = self.account, self.account.world.calendar.format
        return {
            "since": date(self.since.day),
            "today": date(account.world.today),
            "happened": [
                {"date": date(h.day), "note": _name(h.path), "text": as_plain_text(account.text(h))}
                for h in self.happened
            ],
            "coming": [{"note": _name(c.path), "text": as_plain_text(c.text)} for c in self.coming],
            "rumours": [
                {"name": _name(r.path), "text": rumour_view.words(r), "where": rumour_view.place(r)}
                for r in self.rumours
            ],
        }


def gather(account: Account, wiki: Wiki, since: Since) -> Brief:
    world, ifs = account.world, defaultdict(list)
    for path, trigger in waiting_triggers(world):
        if trigger.is_if and not trigger.ticked:
            ifs[path].append(f"{trigger.condition}: {foretold(trigger.effects, path, account)}")
    entries = since.unseen(account.entries_from(since.day))
    work = (q for q in world.live(Quest) if q.state in ("open", "taken"))
    return Brief(
        account,
        wiki,
        since,
        account.happened(entries, since.rolled),
        coming(account),
        dict(sorted(ifs.items(), key=lambda each: each[0] not in world.players())),
        due_rumours(world),
        sorted(
            (q for q in work if not q.is_early(world.played)), key=lambda q: (q.is_blank, q.path)
        ),
    )


def _name(path: str) -> str | None:
    return name_of(path) if path else None


def as_plain_text(markdown: str) -> str:
    return plain(re.sub(r"(?<!\\)\*+", "", markdown))
