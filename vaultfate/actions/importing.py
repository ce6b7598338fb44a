"""Making thread notes from a list of threads typed in one note."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from vaultfate.actions.creating import New, starting_text
from vaultfate.actions.run import Run
from vaultfate.actions.transaction import Action
from vaultfate.actions.upkeep import keep_up
from vaultfate.calendars.deadlines import read_deadline
from vaultfate.game.threads import TWIST_AT
from vaultfate.game.world import World
from vaultfate.notes.links import Names, file_name, read_link
from vaultfate.notes.note import Note
from vaultfate.notes.plan import Plan
from vaultfate.notes.problems import Problem, Refusal, quoted
from vaultfate.notes.values import NewValue
from vaultfate.reading.fields import UNREADABLE_VALUE, BadValue, complaint, whole_number
from vaultfate.reading.lookup import loosely, names_of
from vaultfate.reading.thread_lists import Listed, read_thread_list
from vaultfate.reading.threads import read_status


def import_threads(name: str) -> Action:
    return Action("import", name, partial(_import, name=name))


def _import(run: Run, name: str) -> None:
    source = _source(run, name)
    keep_up(run, leave={source.path})
    listed, problems = read_thread_list(source)
    if not listed and not problems:
        raise Refusal(
            f'{source.path} lists no threads. Give each a heading such as "## Thread: The Flood" '
            'with a line "Status: Bad" below it, or use a table with Thread and Status columns.'
        )
    threads = [run.draft.note(path) for path in run.reading.paths["thread"]]
    known = {
        loosely(n): t.path for t in threads for n in (*names_of(t), t.value("imported_as")) if n
    }
    names, folder = run.draft.index.names, run.world.settings.folders["thread"]
    plan, made, seen = Plan(), Names(), set()
    for thread in listed:
        key, stem = loosely(thread.name), file_name(thread.name)
        if not stem or key in seen:
            cause = "is listed twice. Rename one" if stem else "has no name. Give it one"
            problems.append(Problem(source.path, thread.line, f"this thread {cause}."))
        elif key in known:
            run.messages.append(f"{thread.name} is already there, as {known[key]}.")
        elif problems_in := [
            p for p in run.reading.errors if p.path == names.in_folder(folder, stem)
        ]:
            problems += problems_in
        else:
            path = f"{folder}{names.free_name(stem, made)}.md"
            values = _values(thread, source, run.world, problems) | {"imported_as": thread.name}
            plan[path].created = starting_text(
                run, path, New("thread", thread.name, values, thread.description)
            )
            made.add(path)
        seen.add(key)
    if problems:
        raise Refusal("Nothing was imported. Mend that, then try again.", sorted(problems))
    run.draft.carry_out(plan)
    keep_up(run, leave={source.path})
    if plan:
        run.label = (
            f"Import {len(plan)} thread{'s' * (len(plan) > 1)} from {source.name} on {run.today}"
        )


def _source(run: Run, name: str) -> Note:
    index, file = run.draft.index, Path(name).resolve()
    if file.is_file() and file.is_relative_to(index.root):
        return index.note(file.relative_to(index.root).as_posix())
    fits = index.names.resolve(read_link(name.replace("\\", "/")), run.path)
    if len(fits) > 1:
        raise Refusal(f"Several notes have that name. Give one's path: {', '.join(fits)}.")
    if not fits:
        raise Refusal(f"There is no note {quoted(name)} in this vault. Give its name or its path.")
    return index.note(fits[0])


def _values(
    thread: Listed, source: Note, world: World, problems: list[Problem]
) -> dict[str, NewValue]:
    def deadline(typed: str) -> str:
        read = read_deadline(typed, world.calendar, world.now)
        if read and read.last < world.played:
            raise BadValue('is already past. Give a later date, a span, or "none".')
        return typed if read else "None"

    def counter(typed: str) -> int:
        return whole_number(typed.strip("-–—").removesuffix("/3") or "0", 0, TWIST_AT - 1)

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
