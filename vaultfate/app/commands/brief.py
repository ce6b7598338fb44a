"""Write half a page to run the next game night from.

It covers all since the last brief of an earlier date. Run it again to refresh it: what you wrote
in it stays. With --json it writes nothing.
"""

import re
from functools import partial

from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command, Page
from vaultfate.core.form import Field, Values
from vaultfate.core.steps.arguments import given
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.noticing import lines_we_wrote
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.calendars.calendar import DateError, Day
from vaultfate.ground.calendars.dates import parse_date, read_date, resolve
from vaultfate.ground.calendars.spans import Span, add_span
from vaultfate.ground.language import Language
from vaultfate.ground.markdown.edits import PassageEdit
from vaultfate.ground.markdown.escaping import unescaped
from vaultfate.ground.markdown.layout import NEWS, SECRET
from vaultfate.ground.markdown.links import Names, link_from
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.markdown.marked_block import read_dashboard
from vaultfate.ground.markdown.note import Note, new_note
from vaultfate.ground.problems import Misuse, Problem, Refusal, Unreadable
from vaultfate.play.importers.write_ups import WriteUp
from vaultfate.play.pieces.rumours.news import LEFT_OUT, HeldBack, plain_words, seen_of
from vaultfate.play.story.account import EVER, Account, plain
from vaultfate.play.story.brief import page
from vaultfate.play.story.brief.block import Block, read_block, refreshed
from vaultfate.play.story.brief.contents import Brief, Since, gist
from vaultfate.play.story.wiki.wiki import Wiki
from vaultfate.vault.journal.undo_store import every_step
from vaultfate.vault.lookup import find_note, fitting

FIRST_REACH = Span(weeks=-10)
_REMEMBERED = 6  # briefs, so as not to open as one of them did


def _write(tx: Transaction, since: str) -> Done:
    apply_gm_edits(tx)
    world, briefs = tx.world, _briefs(tx)
    brief = _gathered(tx, _since(tx, since, briefs))
    path = briefs.get(world.today)
    old = read_block(tx.draft.note(path)) if path else Block()
    rolled = world.calendar.format(world.played) * (world.played < world.today)
    drawn, left = (lines_we_wrote(tx, path), _lines_we_left(tx, path)) if path else ((), ())
    new = refreshed(old.text, page.Page(brief).lines(), drawn, left, rolled)
    if not path:
        path = world.free_path("brief", f"Brief {tx.today}")
        body = f"{new}\n\n## {brief.say('Your notes')}"
        tx.draft.create(path, new_note({"fate": "brief", "game_date": tx.today, **SECRET}, body))
    elif new != old.text:
        tx.draft.edit(path, [PassageEdit(old.text, new)])
    tx.say(f"Your brief is {path}.")
    verb = "Refresh" if world.today in briefs else "Write"
    return Done(f"{verb} the brief on {tx.today}" if new != old.text else "")


def _lines_we_left(tx: Transaction, path: str) -> set[str]:
    """Those that this device put in a brief, and didn't take out again."""
    lines: set[str] = set()
    for step in reversed(list(every_step(tx.source))):
        for change in (change for change in step.changes if change.path == path):
            old, new = (set((text or "").splitlines()) for text in change[1:3])
            lines = (lines - (old - new)) | (new - old)
    return lines


def _show(tx: Transaction, values: Values) -> Page:
    """This writes nothing. A brief about somebody goes back to the very beginning."""
    if values["players"]:
        told = _handout(tx, _since(tx, values["since"], _briefs(tx)))
        return Page([NEWS, *told] if told else ["No rumour has been told since the last brief."])
    apply_gm_edits(tx)
    about = values["about"]
    whole = about and not values["since"]
    since = _from_the_first_line(tx, EVER) if whole else _since(tx, values["since"], _briefs(tx))
    brief = _gathered(tx, since)
    if about:
        path = given("about", about, partial(_subject, tx, brief.wiki))
        brief.narrow_to(path)
        lines = page.about_page(brief, brief.wiki.subject(path))
    else:
        place = values["at"] and given("at", values["at"], partial(_subject, tx, brief.wiki))
        lines = [] if values["json"] else page.Page(brief, place).lines(folded=False)
    shown = ["## " * line.startswith("## ") + plain(line.removeprefix("## ")) for line in lines]
    return Page(shown, json=partial(brief.as_json, by_line=bool(about)))


def _handout(tx: Transaction, since: Since) -> list[str]:
    """For the players. It quotes their own news, and no other note."""
    secrets, lines, last = Names(tx.catalog.secret_paths()), [], gist(since.text)

    # The GM may have added a comment or a link to a secret, which a published page would hide.
    def words(link: re.Match[str]) -> str:
        return LEFT_OUT if secrets.resolve(link_from(link), news.path) else seen_of(link)

    for news in map(tx.draft.note, tx.reading.paths["news"][:1]):
        for date, text in log_entries(news, NEWS):
            day = _day(tx, date, EVER)
            if day > since.day or (day == since.day and gist(f"party: “{text}”") not in last):
                try:
                    lines.append(plain_words(unescaped(text), words))
                except HeldBack as held:
                    line = news.line_at(max(news.view.find(text[:20]), 0))
                    raise Unreadable(news.path, line, f"this line {held}") from None
    return [f"- {line}" for line in lines if line]


def _gathered(tx: Transaction, since: Since) -> Brief:
    account = Account(tx.world, tx.draft, tx.reading.paths, Language(tx.world.settings.language))
    wiki, problems = Wiki(tx.catalog, tx.world), tx.reading.problems
    return Brief(account, wiki, since, tx.todos, problems, lambda path: WriteUp(wiki, path).recap)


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


def _since(tx: Transaction, typed: str, briefs: dict[Day, str]) -> Since:
    world, calendar = tx.world, tx.world.calendar
    if typed:
        typed_date = partial(parse_date, calendar=calendar)
        day = given("since", typed, lambda t: resolve(typed_date(t), calendar, world.today, -1))
        if day > world.today:
            raise Refusal(f"is {calendar.format(day)}, but it is only {tx.today}.", field="since")
        return Since(day)
    if days := sorted(day for day in briefs if day < world.today)[-_REMEMBERED:]:
        *earlier, last = (tx.draft.note(briefs[day]) for day in days)
        day = min(days[-1], _day(tx, read_block(last).rolled, days[-1]))
        return Since(day, last.path, last.body, "\n".join(note.body for note in earlier))
    return _from_the_first_line(tx, add_span(calendar, world.today, FIRST_REACH))


def _from_the_first_line(tx: Transaction, reach: Day) -> Since:
    """No further back than `reach`, unless the last advance set out from there."""
    set_out = _day(tx, read_dashboard(tx.draft.note(tx.path)).since, tx.world.today)
    reach = min(reach, set_out)
    history = Account(tx.world, tx.draft, tx.reading.paths).history(reach)
    return Since(min(set_out, history[0].day) if history else set_out)


def _day(tx: Transaction, date: str, otherwise: Day) -> Day:
    try:
        return read_date(date, tx.world.calendar)
    except DateError:
        return otherwise


def _subject(tx: Transaction, wiki: Wiki, typed: str) -> str:
    """By a name or an alias, or else by part of a name: in the wiki, before our own notes."""
    if key := wiki.resolve(typed, tx.path):
        return key
    ours, notes = tx.catalog.secret_paths(), [Note(path, "") for path in tx.source.aliases()]
    theirs = [note for note in notes if note.path not in ours]
    return find_note(typed, theirs if fitting(typed, theirs) else notes, "note").path


def _check(values: Values) -> None:
    for name in ("since", "about", "at"):
        if name in values and not values[name]:
            raise Misuse("is blank.", field=name)
    values.at_most_one("at", "about")
    for name in ("about", "at", "json"):
        values.at_most_one("players", name, why="those would hold secrets")


COMMAND = Command(
    "Write the brief",
    (
        Field("since", "", "Cover all from this date on.", "date"),
        Field("at", "", "Only print: the brief for a place that they may go to.", metavar="PLACE"),
        Field("about", "", "Only print: all on a person, faction or place.", metavar="NOTE"),
        Field("players", "", "Only print: released rumours, to paste in a chat.", "flag"),
    ),
    play=lambda tx, values: _write(tx, values["since"]),
    show=_show,
    shows=lambda values: any(values[name] for name in ("at", "about", "players", "json")),
    check=_check,
    json=True,
    examples=("brief", "brief --at Saltmere", 'brief --about "Ilse Marrow"', "brief --players"),
)
