"""Making a thread or quest for each entry of a list typed in one note."""

from collections.abc import Callable, Iterator

from vaultfate.app.commands.import_folder import refuse_too_many
from vaultfate.app.commands.new import New, starting_text
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.world import World
from vaultfate.ground.calendars.deadlines import read_deadline
from vaultfate.ground.markdown.links import Names
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.markdown.values import NewValue
from vaultfate.ground.paths import file_name
from vaultfate.ground.problems import Problem, Refusal, quoted
from vaultfate.play.importers.lists.entries import Entries, read_entries
from vaultfate.play.importers.lists.sections import only_under
from vaultfate.play.importers.lists.threads import Listed
from vaultfate.play.pieces.threads.read import read_status
from vaultfate.play.pieces.threads.rules import TWIST_AT
from vaultfate.vault.cells import is_blank
from vaultfate.vault.fields import UNREADABLE_VALUE, BadValue, complaint, whole_number
from vaultfate.vault.lookup import loosely, names_of

MAX_LIST_CHARACTERS = 1_000_000
_MAX_LINES_NAMED = 12


def import_list(tx: Transaction, source: Note, headings: list[str], each: New) -> Done:
    apply_gm_edits(tx, leave={source.path})
    entries = _entries(source, headings)
    plan, made, known, problems = Plan(), Names(), _known(tx), entries.problems
    for entry in entries.listed:
        if path := known.get(loosely(entry.name)):
            tx.say(f"{entry.name} is already there, as {path}.")
        elif broken := _broken_namesake(tx, entry, each.kind):
            problems += broken
        else:
            values = {**each.values}
            if each.kind == "quest":
                entry.keep_as_prose("status", "deadline", "successes", "failures")
            else:
                status = str(values.get("status", "" if entries.have_statuses else "Neutral"))
                values = _values(entry, status, source, tx.world, entries)
            path = _free_path(tx, entry, each.kind, made)
            asked = New(
                each.kind, entry.name, values | {"imported_as": entry.name}, entry.description
            )
            plan[path].created = starting_text(tx, path, asked)
    if any(problem.blocking for problem in problems):
        raise Refusal("Nothing was imported. Mend that, then try again.", sorted(problems))
    tx.warn(*problems)
    tx.say(*_left_out(entries))
    tx.draft.carry_out(plan)
    apply_gm_edits(tx, leave={source.path})
    some = f"{len(plan)} {each.kind}{'s' * (len(plan) > 1)}"
    return Done(f"Import {some} from {source.name} on {tx.today}" if plan else "")


def _entries(source: Note, headings: list[str]) -> Entries:
    if len(source.text) > MAX_LIST_CHARACTERS:
        raise Refusal(
            f"{source.path} is past the limit of {MAX_LIST_CHARACTERS:,} characters for a list. "
            "Copy the hooks to a note of their own."
        )
    problems: list[Problem] = []
    entries = read_entries(only_under(source, headings, problems) if headings else source)
    entries.problems.extend(problems)
    if not (entries.listed or entries.done or any(p.blocking for p in entries.problems)):
        raise Refusal(
            f"{'#'.join([source.path, *headings])} lists no threads. Give each a bullet, a number, "
            "a heading or a name in bold. To play the note itself, use `vaultfate new`.",
            entries.problems,
        )
    refuse_too_many(len(entries.listed))
    return entries


def _left_out(entries: Entries) -> Iterator[str]:
    if entries.done:
        yield f"Left out {entries.done} as ticked, struck out or finished."
    if lines := entries.passed_over:
        named = ", ".join(map(str, lines[:_MAX_LINES_NAMED]))
        more = " and more" * (len(lines) > _MAX_LINES_NAMED)
        yield f"Left out text that is in no entry, at line{'s' * (len(lines) > 1)} {named}{more}."


def _known(tx: Transaction) -> dict[str, str]:
    """Paths by every name, as a thread may have been renamed since it was imported."""
    notes = (tx.draft.note(path) for kind in ("thread", "quest") for path in tx.reading.paths[kind])
    return {
        loosely(name): note.path
        for note in notes
        for name in (*names_of(note), note.value("imported_as"))
        if name
    }


def _broken_namesake(tx: Transaction, entry: Listed, kind: str) -> list[Problem]:
    """It may be this very entry, too broken to be known."""
    path = tx.source.names.in_folder(tx.world.settings.folders[kind], file_name(entry.name))
    return tx.reading.errors_in(path)


def _free_path(tx: Transaction, entry: Listed, kind: str, made: Names) -> str:
    wanted = file_name(entry.name)
    name = tx.source.names.free_name(wanted, made)
    path = f"{tx.world.settings.folders[kind]}{name}.md"
    if name != wanted:
        tx.say(f"Another note is called {wanted}, so the {kind} is {path}.")
    made.add(path)
    return path


def _values(
    thread: Listed, status: str, source: Note, world: World, entries: Entries
) -> dict[str, NewValue]:
    """Among hooks, which were not written for us, what can't be read stays as words."""

    def deadline(typed: str) -> str:
        read = read_deadline(typed, world.calendar, world.now)
        if read and read.last < world.played:
            raise BadValue('is already past. Give a later date, a span, or "none".')
        return typed if read else "None"

    def counter(typed: str) -> int:
        count = "0" if is_blank(typed) else typed.replace(" ", "").removesuffix(f"/{TWIST_AT}")
        return whole_number(count, 0, TWIST_AT - 1)

    values: dict[str, NewValue] = {}
    parsers: dict[str, Callable[[str], NewValue]] = {
        "status": lambda typed: read_status(typed or status),
        "deadline": deadline,
        "successes": counter,
        "failures": counter,
    }
    for key, parse in parsers.items():
        try:
            values[key] = parse(thread.typed(key))
        except UNREADABLE_VALUE as error:
            line = thread.values.get(key, (thread.line,))[0]
            message = complaint(key, thread.typed(key), error)
            if not thread.typed(key):
                message = f'{quoted(thread.name)} has no status. Add one, such as "Status: Bad".'
            if not entries.have_statuses:
                message = f"{key} {quoted(thread.typed(key))} can't be played, so is kept as text."
                thread.keep_as_prose(key)
            entries.problems.append(Problem(source.path, line, message, entries.have_statuses))
    return values
