"""Making thread notes from a list of threads typed in one note."""

from collections.abc import Callable
from functools import partial

from vaultfate.calendars.deadlines import read_deadline
from vaultfate.commands.new import New, starting_text
from vaultfate.engine.arguments import refuse_several
from vaultfate.engine.command import Command, Done
from vaultfate.engine.gm_edits import apply_gm_edits
from vaultfate.engine.transaction import Transaction
from vaultfate.game.threads import TWIST_AT
from vaultfate.game.world import World
from vaultfate.kinds.threads.lists import Listed, read_thread_list
from vaultfate.kinds.threads.read import read_status
from vaultfate.notes.links import Names, read_link
from vaultfate.notes.note import Note
from vaultfate.notes.plan import Plan
from vaultfate.notes.problems import Problem, Refusal, quoted
from vaultfate.notes.values import NewValue
from vaultfate.paths import file_name
from vaultfate.reading.cells import is_blank
from vaultfate.reading.fields import UNREADABLE_VALUE, BadValue, complaint, whole_number
from vaultfate.reading.lookup import loosely, names_of


def import_threads(name: str) -> Command:
    return Command("import", name, partial(_import, name=name))


def _import(tx: Transaction, name: str) -> Done:
    source = _source(tx, name)
    apply_gm_edits(tx, leave={source.path})
    listed, problems = read_thread_list(source)
    if not listed and not any(problem.blocking for problem in problems):
        raise Refusal(
            f'{source.path} lists no threads. Give each a heading such as "## Thread: The Flood" '
            'with a line "Status: Bad" below it, or use a table with Thread and Status columns.',
            problems,
        )
    plan, made, known = Plan(), Names(), _known_threads(tx)
    for thread in listed:
        if path := known.get(loosely(thread.name)):
            tx.say(f"{thread.name} is already there, as {path}.")
        elif broken := _broken_namesake(tx, thread):
            problems += broken
        else:
            path = _free_path(tx, thread, made)
            values = _values(thread, source, tx.world, problems) | {"imported_as": thread.name}
            asked = New("thread", thread.name, values, thread.description)
            plan[path].created = starting_text(tx, path, asked)
    if any(problem.blocking for problem in problems):
        raise Refusal("Nothing was imported. Mend that, then try again.", sorted(problems))
    tx.warn(*problems)
    tx.draft.carry_out(plan)
    apply_gm_edits(tx, leave={source.path})
    threads = f"{len(plan)} thread{'s' * (len(plan) > 1)}"
    return Done(f"Import {threads} from {source.name} on {tx.today}" if plan else "")


def _known_threads(tx: Transaction) -> dict[str, str]:
    """Paths by every name, as a thread may have been renamed since it was imported."""
    notes = (tx.draft.note(path) for path in tx.reading.paths["thread"])
    return {
        loosely(name): note.path
        for note in notes
        for name in (*names_of(note), note.value("imported_as"))
        if name
    }


def _broken_namesake(tx: Transaction, thread: Listed) -> list[Problem]:
    """It may be this very thread, too broken to be known."""
    folder = tx.world.settings.folders["thread"]
    path = tx.source.names.in_folder(folder, file_name(thread.name))
    return tx.reading.errors_in(path)


def _free_path(tx: Transaction, thread: Listed, made: Names) -> str:
    wanted = file_name(thread.name)
    name = tx.source.names.free_name(wanted, made)
    path = f"{tx.world.settings.folders['thread']}{name}.md"
    if name != wanted:
        tx.say(f"Another note is called {wanted}, so the thread is {path}.")
    made.add(path)
    return path


def _source(tx: Transaction, name: str) -> Note:
    if tx.source.names.has_path(name):
        return tx.source.note(name)
    fits = tx.source.names.resolve(read_link(name.replace("\\", "/")), tx.path)
    refuse_several(fits)
    if not fits:
        raise Refusal(f"There is no note {quoted(name)} in this vault. Give its name or its path.")
    return tx.source.note(fits[0])


def _values(
    thread: Listed, source: Note, world: World, problems: list[Problem]
) -> dict[str, NewValue]:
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
        "status": read_status,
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
            problems.append(Problem(source.path, line, message))
    return values
