"""What a command did, line by line, for the terminal and the plugin to show."""

from collections.abc import Iterator
from typing import NamedTuple

from vaultfate.core.lines import Tone
from vaultfate.core.recorder import Entry
from vaultfate.core.steps.report import Report
from vaultfate.core.views import pips
from vaultfate.ground.calendars.calendar import Day

_COUNTERS: dict[str, Tone] = {"successes": "good", "failures": "bad"}


class Said(NamedTuple):
    day: Day
    path: str  # blank for what the party did
    title: str
    words: str  # Markdown
    tone: Tone = ""  # of what is in bold
    counters: tuple[tuple[str, Tone], ...] = ()


def summary(done: Report, *, dice: bool = True) -> list[Said]:
    """Rolls are as their logs have them, and what triggers did is in the Chronicle's words."""
    if not dice:
        return list(_told(done))
    effects = [e for e in done.entries if done.journey and e.line.kind.name == "effect"]
    days = {(entry.day, entry.path) for entry in effects}
    told = [each for each in _told(done) if each[:2] in days] if days else []
    retold = {each[:2] for each in told}
    rest = (
        e for e in done.entries if e.line.kind.name != "effect" or (e.day, e.path) not in retold
    )
    return sorted(
        [*(_logged(entry, done.tx.path) for entry in rest), *told], key=lambda each: each.day
    )


def _logged(entry: Entry, world: str) -> Said:
    kind = entry.line.kind
    counted = _COUNTERS.items() if kind.name == "check" else ()
    counters = tuple((pips(int(str(entry.facts[name])), 3), tone) for name, tone in counted)
    path = "" if entry.path == world else entry.path  # the party's lines need no title
    return Said(entry.day, path, entry.title, entry.line.text, kind.tone, counters)


def _told(done: Report) -> Iterator[Said]:
    from vaultfate.play.story.account import Account, plain

    tx = done.tx
    chronicles = (
        path for path in tx.reading.paths["chronicle"][:1] if path not in tx.draft.created
    )
    before = "".join(tx.source.note(path).text for path in chronicles)
    account = Account(tx.world, tx.draft, tx.reading.paths)
    for each in account.added(before):
        title = each.path and plain(account.link(each.path))
        yield Said(each.day, each.path, title, each.words or "It is now in play.")
