"""Making a thread or quest for each entry of a list typed in one note."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from vaultfate.app.commands.adoption import New, starting_text
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.core.form import Choice, Field, Values
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.tables.listings import as_anchor
from vaultfate.ground.calendars.deadlines import read_deadline
from vaultfate.ground.calendars.spans import is_unit
from vaultfate.ground.markdown.links import Names, read_link
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.markdown.properties import NewValue
from vaultfate.ground.paths import file_name
from vaultfate.ground.problems import Problem, Refusal, Remedy, quoted, some
from vaultfate.play.importers.entries import Entry
from vaultfate.play.importers.hooks import Reading
from vaultfate.play.importers.names import words_of
from vaultfate.play.pieces.threads.note import read_status
from vaultfate.play.pieces.threads.rules import TWIST_AT
from vaultfate.vault.cells import is_blank
from vaultfate.vault.fields import UNREADABLE_VALUE, BadValue, complaint, whole_number
from vaultfate.vault.lookup import loosely, names_of
from vaultfate.vault.vocabulary import vocabulary_of

MAX_AT_ONCE = 2000
MAX_LIST_CHARACTERS = 1_000_000
_WAYS = ("title", "bullet", "")
EACH = Field(
    "each",
    "Which are the hooks?",
    "Where titles stand over bullets: each title, or each bullet.",
    "choice",
    choices=(Choice("title", "Each title"), Choice("bullet", "Each bullet")),
)


def import_list(
    tx: Transaction, source: Note, headings: list[str], each: New, values: Values
) -> Done:
    apply_gm_edits(tx, leave={source.path})
    reading = read_list(tx, source, headings, values["each"])
    if reading.doubts and not values["each"]:
        field, about = question(tx, reading, headings)
        if not (values.may_ask and values.ask(field, *about)):
            ways = (Remedy(f"{c.label}: {c.hint}", values={"each": c.value}) for c in field.choices)
            raise Refusal(f"Nothing was imported. {about[0]}", (), *ways)
    plan, made, known, problems = Plan(), Names(), _known(tx, reading), reading.problems
    link = tx.source.names.link(source.path)
    link = re.sub(r"(?<=\[\[)[^|\]]*", lambda to: to[0] + "".join(map(as_anchor, headings)), link)
    for entry in reading.entries:
        folder, name = tx.world.settings.folders[each.kind], file_name(entry.name)
        if path := known.get(entry.line):
            tx.say(f"{entry.name} is already there, as {path}.")
        elif broken := tx.reading.errors_in(tx.source.names.in_folder(folder, name)):
            problems += broken  # it may be this very entry, too broken to be known
        elif name:
            played = _thread_values(tx, entry, each, reading) if each.kind == "thread" else {}
            made.add(path := f"{folder}{tx.source.names.free_name(name, made)}.md")
            if path != f"{folder}{name}.md":
                tx.say(f"Another note is called {name}, so the {each.kind} is {path}.")
            origin = {"imported_as": entry.name, "imported_from": link}
            asked = New(
                each.kind, entry.name, {**each.values, **played, **origin}, entry.told(played)
            )
            plan[path].created = starting_text(tx, path, asked)
    if any(problem.blocking for problem in problems):
        raise Refusal("Nothing was imported. Mend that, then try again.", sorted(set(problems)))
    if not reading.listed:
        raise Refusal(
            f"{'#'.join([source.path, *headings])} lists no threads. Give each a bullet, a number, "
            "a heading or a name in bold.",
            problems,
            Remedy("Play the note itself", f"new {each.kind}", {"name": source.path}),
        )
    tx.warn(*dict.fromkeys(problems))
    tx.say(*_left_out(reading))
    tx.draft.carry_out(plan)
    apply_gm_edits(tx, leave={source.path})
    some = f"{len(plan)} {each.kind}{'s' * (len(plan) > 1)}"
    return Done(f"Import {some} from {source.name} on {tx.today}" if plan else "")


def read_list(tx: Transaction, source: Note, headings: list[str], each: str = "") -> Reading:
    if len(source.text) > MAX_LIST_CHARACTERS:
        raise Refusal(
            f"{source.path} is past the limit of {MAX_LIST_CHARACTERS:,} characters for a list. "
            "Copy the hooks to a note of their own."
        )
    reading = Reading(source, headings, vocabulary_of(tx.source), each)
    within_limit(len(reading.entries))
    return reading


def within_limit(count: int) -> None:
    if count > MAX_AT_ONCE:
        raise Refusal(
            f"That is {count:,} at once, past the limit of {MAX_AT_ONCE:,}. "
            "Give a smaller folder, or one part of a list as NOTE#Heading."
        )


def question(tx: Transaction, reading: Reading, headings: list[str]) -> tuple[Field, list[str]]:
    """Both readings, by how many they give and the first names in which they differ."""
    ways = [read_list(tx, reading.note, headings, choice.value).entries for choice in EACH.choices]
    both = {entry.name for entry in ways[0]} & {entry.name for entry in ways[1]}
    choices = []
    for choice, entries in zip(EACH.choices, ways, strict=True):
        names = [quoted(entry.name) for entry in entries if entry.name not in both]
        choices.append(choice._replace(hint=f"{len(entries)} in all, such as {some(names, 3)}"))
    first = reading.doubts[0]
    about = (
        f"{quoted(words_of(first.title))}, at line {first.heading.number} of {reading.note.path}, "
        "may be one hook with its details, or a group of hooks."
    )
    return EACH._replace(choices=choices, default="title"), [about]


def _left_out(reading: Reading) -> Iterator[str]:
    if done := len(reading.listed) - len(reading.entries):
        yield f"Left out {done} as ticked, struck out or finished."
    if lines := [str(number) for number in reading.passed_over]:
        yield f"Left out text that is in no entry, at line{'s' * (len(lines) > 1)} {some(lines)}."


def _known(tx: Transaction, reading: Reading) -> dict[int, str]:
    """By its line, the piece that an entry already is. Namesakes from other lists don't count."""

    @cache
    def lines_under(*headings: str) -> dict[str, int]:
        with suppress(Refusal):
            ways = (Reading(reading.note, list(headings), reading.words, way) for way in _WAYS)
            return {loosely(entry.name): entry.line for way in ways for entry in way.listed}
        return {}

    known: dict[int, str] = {}
    lines = {loosely(entry.name): entry.line for entry in reading.entries}
    openings = {entry.line: loosely(words_of(entry.opening)) for entry in reading.entries}
    for path in (path for kind in ("thread", "quest") for path in tx.reading.paths[kind]):
        note = tx.draft.note(path)
        imported, link = loosely(note.value("imported_as")), note.value("imported_from")
        lists = tx.source.names.resolve(read_link(link), path) if link else []
        headings = link.partition("|")[0].rstrip("]").split("#")[1:]
        if reading.note.path in lists and (line := lines_under(*headings).get(imported)):
            known[line] = path
        elif reading.note.path in lists or not lists:
            names = (imported, *map(loosely, names_of(note)))
            known |= {lines[name]: path for name in names if name in lines}
        if imported.count(" ") > 1 and not link:  # its name may have been cut elsewhere
            start, body = imported.rstrip("…"), loosely(words_of(note.body[:2000]))
            fits = (
                n
                for n, text in openings.items()
                if start in text and (text.startswith(start) or text in body)
            )
            known |= dict.fromkeys(fits, path)
    return known


def _unit(word: str, read: Reading) -> str:
    """Of a span, in English as properties are."""
    unit = not is_unit(word.lower()) and read.words.means(word, "day", "week", "month", "year")
    return f"{unit}s" if unit else word


def _thread_values(tx: Transaction, entry: Entry, each: New, read: Reading) -> dict[str, NewValue]:
    """In a hook that wasn't written for us, what can't be played stays as words."""

    def deadline(typed: str) -> str:
        typed = re.sub(r"(?<=\d )\w+$", lambda m: _unit(m[0], read), typed)
        due = read_deadline(typed, tx.world.calendar, tx.world.now)
        if due and due.last < tx.world.played:
            raise BadValue('is already past. Give a later date, a span, or "none".')
        return typed if due else "None"

    def counter(typed: str) -> int:
        count = "0" if is_blank(typed) else re.sub(rf" ?/ ?{TWIST_AT}$", "", typed)
        return whole_number(count, 0, TWIST_AT - 1)

    def fault(line: int, message: str, blocking: bool) -> None:
        read.problems.append(Problem(read.note.path, line, message, blocking))

    values: dict[str, NewValue] = {}
    parsers = {"status": read_status, "deadline": deadline}
    for key, (_, lines) in entry.fields.items():
        if key != "description" and (key != "status" or entry.status_is_ours):
            try:
                values[key] = parsers.get(key, counter)(typed := entry.typed(key))
            except UNREADABLE_VALUE as error:
                kept = f"{key} {quoted(typed)} can't be played, so is kept as text."
                ours = entry.status_is_ours
                fault(lines[0].number, complaint(key, typed, error) if ours else kept, ours)
    for line, message, blocking in entry.slips():
        fault(line, message, blocking and entry.status_is_ours)
    if entry.announced and read.have_statuses and "status" not in {*entry.fields, *each.values}:
        message = f'{quoted(entry.name)} has no status. Add one, such as "Status: Bad".'
        fault(entry.line, message, True)
    return values
