"""Write one page to run the next game night from.

It covers all since the last brief of an earlier date. Run it again to refresh it: what you wrote
in it stays. With --json it writes nothing.
"""

from functools import partial
from typing import NamedTuple

from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command, Page
from vaultfate.core.form import Field, Values
from vaultfate.core.steps.arguments import given
from vaultfate.core.steps.command import Done, Request
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import Stub
from vaultfate.ground.calendars.calendar import DateError, Day
from vaultfate.ground.calendars.dates import read_date, resolve
from vaultfate.ground.calendars.spans import Span, add_span
from vaultfate.ground.calendars.typed_dates import parse_date
from vaultfate.ground.markdown.edits import PassageEdit
from vaultfate.ground.markdown.layout import NEWS, SECRET
from vaultfate.ground.markdown.links import Names, read_link
from vaultfate.ground.markdown.note import Note, new_note
from vaultfate.ground.problems import Misuse, Problem, Refusal
from vaultfate.play.story.brief.about import narrowed
from vaultfate.play.story.brief.account import Account
from vaultfate.play.story.brief.block import BriefBlock, read_brief_block, refreshed
from vaultfate.play.story.brief.contents import Brief, as_plain_text, gather
from vaultfate.play.story.brief.handout import handout_line, news_from
from vaultfate.play.story.brief.page import about_page, page
from vaultfate.play.story.brief.since import Since, fingerprint
from vaultfate.play.story.chronicle.chronicle import Dated
from vaultfate.play.story.wiki.cast import Wiki
from vaultfate.vault.lookup import find_note, fitting, loosely

FIRST_REACH = Span(weeks=-10)
_BEFORE_ALL = -(10**12)


class Printed(NamedTuple):
    brief: Brief
    lines: list[str]  # Markdown


def brief(since: str = "") -> Request:
    return Request("brief", since, partial(write, typed_since=since))


def write(tx: Transaction, typed_since: str = "") -> Done:
    apply_gm_edits(tx)
    world, briefs = tx.world, _briefs(tx)
    since, last = _since(tx, typed_since, briefs)
    contents = _gathered(tx, since)
    covered = min(world.today, world.played)
    seen = map(fingerprint, [*contents.account.entries_from(covered), *_news(tx, covered)])
    path = briefs.get(world.today)
    old = read_brief_block(tx.draft.note(path)) if path else BriefBlock()
    new = refreshed(old, page(contents, last), world.calendar.format(covered), seen)
    if not path:
        path = world.free_path("brief", f"Brief {tx.today}")
        body = f"{new}\n\n## Your notes"
        tx.draft.create(path, new_note({"fate": "brief", "game_date": tx.today, **SECRET}, body))
    elif new != old.text:
        tx.draft.edit(path, [PassageEdit(old.text, new)])
    tx.say(f"Your brief is {path}.")
    verb = "Refresh" if world.today in briefs else "Write"
    return Done(f"{verb} the brief on {tx.today}" if new != old.text else "")


def read(tx: Transaction, typed_since: str = "", about: str = "") -> Printed:
    """This writes nothing. A brief about somebody goes back to the very beginning."""
    apply_gm_edits(tx)
    since, last = _since(tx, typed_since, _briefs(tx))
    if not about:
        contents = _gathered(tx, since)
        return Printed(contents, page(contents, last))
    path = given("about", about, partial(_subject, tx))
    contents = _gathered(tx, since if typed_since else _from_the_first_line(tx, _BEFORE_ALL))
    contents = narrowed(contents, path)
    return Printed(contents, about_page(contents, contents.wiki.subject(path)))


def handout(tx: Transaction, typed_since: str = "") -> list[str]:
    """Plain lines. A ticked box counts for nothing here: its rumour has yet to be released."""
    since, _ = _since(tx, typed_since, _briefs(tx))
    entries = since.unseen(_news(tx, since.day))
    secrets = Names(tx.catalog.secret_paths())
    lines = (handout_line(e, tx.draft.note(tx.reading.paths["news"][0]), secrets) for e in entries)
    return [line for line in lines if line]


def _gathered(tx: Transaction, since: Since) -> Brief:
    wiki = Wiki(tx.source.names, tx.draft.note, tx.source.aliases, tx.catalog.secret_paths())
    account = Account(tx.world, tx.draft, tx.reading.paths)
    contents = gather(account, wiki.recalling(tx.world.every(Stub)), since)
    return contents._replace(todos=tx.todos, problems=tx.reading.problems)


def _news(tx: Transaction, start: Day) -> list[Dated]:
    notes = map(tx.draft.note, tx.reading.paths["news"][:1])
    return [entry for note in notes for entry in news_from(note, tx.world.calendar, start)]


def _briefs(tx: Transaction) -> dict[Day, str]:
    """Of several for one date, the one with the plainest name."""
    briefs: dict[Day, str] = {}
    for path in sorted(tx.reading.paths["brief"], key=len):
        note = tx.draft.note(path)
        try:
            briefs.setdefault(read_date(note.value("game_date"), tx.world.calendar), path)
        except DateError:
            message = f"this brief is passed over, as its game_date is no date such as {tx.today}."
            tx.warn(Problem(path, note.line_of("game_date"), message, blocking=False))
    return briefs


def _since(tx: Transaction, typed: str, briefs: dict[Day, str]) -> tuple[Since, str]:
    """Also the path of the brief that this one follows, if it does."""
    world = tx.world
    if typed:
        day = given("since", typed, partial(_past_date, tx))
        if day > world.today:
            raise Refusal(
                f"is {world.calendar.format(day)}, but it is only {tx.today}.", field="since"
            )
        return Since(day), ""
    if earlier := [day for day in briefs if day < world.today]:
        block = read_brief_block(tx.draft.note(last := briefs[max(earlier)]))
        return Since(min(max(earlier), _day(tx, block.date, world.today)), block.seen), last
    reach = add_span(world.calendar, world.today, FIRST_REACH)
    return _from_the_first_line(tx, min(reach, _day(tx, tx.dashboard.since, reach))), ""


def _from_the_first_line(tx: Transaction, reach: Day) -> Since:
    entries = Account(tx.world, tx.draft, tx.reading.paths).entries_from(_BEFORE_ALL)
    first = entries[0].day if entries else _day(tx, tx.dashboard.since, tx.world.today)
    return Since(max(reach, first))


def _day(tx: Transaction, date: str, otherwise: Day) -> Day:
    try:
        return read_date(date, tx.world.calendar)
    except DateError:
        return otherwise


def _past_date(tx: Transaction, typed: str) -> Day:
    calendar = tx.world.calendar
    return resolve(parse_date(typed, calendar), calendar, tx.world.today, step=-1)


def _subject(tx: Transaction, typed: str) -> str:
    """By a name or an alias, or else by part of a name: in the wiki, before our own notes."""
    ours, aliases, wanted = tx.catalog.secret_paths(), tx.source.aliases(), read_link(typed).name
    notes = [Note(path, "") for path in aliases]
    named = [n for n in notes if loosely(wanted) in map(loosely, (n.name, *aliases[n.path]))]
    if len(named) == 1:
        return named[0].path
    theirs = [note for note in named or notes if note.path not in ours]
    return find_note(typed, theirs if fitting(typed, theirs) else notes, "note").path


def _show(tx: Transaction, values: Values) -> Page:
    if values["players"]:
        told = [f"- {rumour}" for rumour in handout(tx, values["since"])]
        return Page([NEWS, *told] if told else ["No rumour has been told since the last brief."])
    printed = read(tx, values["since"], values["about"])
    lines = [
        "## " * line.startswith("## ") + as_plain_text(line.removeprefix("## "))
        for line in printed.lines
    ]
    return Page(lines, json=printed.brief.as_json)


def _check(values: Values) -> None:
    for name in ("since", "about"):
        if name in values and not values[name]:
            raise Misuse("is blank.", field=name)
    for name in ("about", "json"):
        values.at_most_one("players", name, why="those would hold secrets")


COMMAND = Command(
    "Write the brief",
    (
        Field("since", "", "Cover all from this date on.", "date"),
        Field(
            "about", "", "Only print: all on a person, faction or place.", "note", metavar="NOTE"
        ),
        Field("players", "", "Only print: released rumours, to paste in a chat.", "flag"),
    ),
    play=lambda tx, values: write(tx, values["since"]),
    show=_show,
    shows=lambda values: values["about"] or values["players"] or values["json"],
    check=_check,
    json=True,
    examples=("brief", 'brief --since "1 Ches"', 'brief --about "Ilse Marrow"', "brief --players"),
)
