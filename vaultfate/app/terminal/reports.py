"""What each command prints."""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import click

from vaultfate.app.summary import Said, summary
from vaultfate.app.table import Page, find
from vaultfate.app.terminal.quoting import command_line
from vaultfate.app.terminal.terminal import (
    COLOURS,
    Text,
    heading,
    note_link,
    print_json,
    say,
    table,
)
from vaultfate.core.form import Field
from vaultfate.core.steps.report import Report, problems_as_json
from vaultfate.core.views import Cell, Ref, Shown, Todo
from vaultfate.ground.markdown.escaping import one_line, unescaped
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.problems import Problem, Refusal, Remedy

_MAX_TODOS = 6


def outcome(done: Report, *, as_json: bool = False, said: Sequence[Said] | None = None) -> None:
    if as_json:
        print_json(done.as_json())
        return
    _what_happened(done, summary(done) if said is None else said)
    _problems(done.vault, done.problems)
    if done.dry_run:
        heading("This was a dry run: nothing was written.")
        for path in done.changed:
            say(f"  It would change {path}")
    else:
        # What holds up the clock is never left out.
        shown = [t for at, t in enumerate(done.todos) if at < _MAX_TODOS or t.command == "advance"]
        _todos(done.vault, shown)
        if more := len(done.todos) - len(shown):
            say(f"  And {more} more: ", _command(("status",)))


def first_steps(*, bases: bool) -> None:
    heading("Next")
    say("  ", _command(("new", "thread", "The Flood", "--status", "Bad", "--deadline", "6 weeks")))
    say("  After each game night: ", _command(("wrap",)))
    if bases:
        say("  For a Bases view of the threads as well: ", _command(("init", "--bases")))


def preview(planned: Report) -> None:
    say()
    _what_happened(planned, summary(planned, dice=not planned.journey))
    _problems(planned.vault, planned.problems)


def demo(root: Path, write_up: str, played: Report) -> None:
    say(Text(f"You wrote up last night's game in {write_up}, and ran `vaultfate wrap`:", bold=True))
    _by_day(played, summary(played, dice=False))
    heading("To play on")
    say("  ", _command(("wrap",), ("--vault", str(root))))
    heading(f'In Obsidian, choose "Open folder as vault" and pick {root}. Then open:')
    stub = next(todo.ref.path for todo in played.todos if todo.command == "twist")
    brief = next(path for path in played.changed if played.tx.catalog.kinds.get(path) == "brief")
    pages = {
        brief: "One page to run the next game night from.",
        stub: "A twist for you to write, with questions drawn from the wiki.",
        "Fate.md": "The dashboard: the whole world at a glance.",
    }
    for number, (path, what) in enumerate(pages.items(), 1):
        say(f"  {number}. ", note_link(played.vault, path, path[:-3], bold=True))
        say(f"     {what}")


def page(vault: str, shown: Page, *, as_json: bool) -> None:
    if as_json:
        print_json(shown.json())
        return
    for line in shown.lines:
        say(Text(line.removeprefix("## ").replace("\t", "    "), bold=line.startswith("## ")))
    for panel in shown.panels:
        heading(panel.title)
        table(panel.columns, [[_cell(vault, content) for content in row] for row in panel.rows])
    for line in shown.footer:
        say(line)
    _problems(vault, shown.problems)
    _todos(vault, shown.todos)


def refusal(refused: Refusal, fields: Sequence[Field] = (), *, as_json: object = False) -> None:
    message = worded(refused, fields)
    if as_json:
        print_json({"error": message, "problems": problems_as_json(refused.problems)})
    for problem in refused.problems:
        say(Text(f"{problem.path}:{problem.line}", bold=True), f"  {problem.message}", err=True)
        _remedies(problem.remedies, fields, err=True)
    say(Text(message, "red"), err=True)
    _remedies(refused.remedies, fields, err=True)


def worded(refused: Refusal, fields: Sequence[Field]) -> str:
    return refused.worded(_field(name, fields).as_typed for name in refused.fields)


def _field(name: str, fields: Sequence[Field]) -> Field:
    return next((f for f in fields if f.name == name), Field(name, "", positional=name == "name"))


def _remedies(remedies: Sequence[Remedy], fields: Sequence[Field] = (), err: bool = False) -> None:
    for remedy in remedies:
        say(f"  {remedy.label}: ", _as_command(remedy, fields), err=err)


def _as_command(remedy: Remedy, fields: Sequence[Field] = ()) -> Text:
    if remedy.command and remedy.values.keys() - {"name"}:  # loading a command takes time
        fields = find(remedy.command).fields
    words, before = remedy.command.split(), list[str]()
    for name, value in remedy.values.items():
        field = _field(name, fields)
        for each in value if isinstance(value, tuple | list) else [value]:
            (before if name == "world" else words).extend(
                [field.as_typed] * (not field.positional)
                + [str(each or "...")] * (each is not True)
            )
    if remedy.command:
        return _command([*before, *words])
    return Text(command_line([*before, *words], program="add"), "cyan")


def _what_happened(done: Report, said: Sequence[Said]) -> None:
    if done.label:
        say(Text(done.label, bold=True))
    elif done.world and done.journey:
        say(f"It is already {done.world.calendar.format(done.journey.reached)}.")
    _by_day(done, said)
    if done.journey and done.label and not done.entries:
        say("The days pass quietly.")
    if done.messages and said:
        say()
    for message in done.messages:
        say(message)


def _by_day(done: Report, said: Sequence[Said]) -> None:
    for day, lines in groupby(said, key=lambda line: line.day):
        if done.world and done.journey:
            heading(done.world.calendar.format(day))
        for line in lines:
            subject = note_link(done.vault, line.path, one_line(line.title)), ": "
            say("  ", *subject * bool(line.path), *_styled(line))


def _styled(line: Said) -> list[Text | str]:
    parts: list[Text | str] = []
    for index, markdown in enumerate(re.split(r"(?<!\\)\*\*", as_words(line.words))):
        words, bold = unescaped(markdown), index % 2 == 1
        parts.append(Text(words, COLOURS[line.tone] if bold else None, bold))
    return [*parts, *(Text(f" {pips}", COLOURS[tone]) for pips, tone in line.counters)]


def _cell(vault: str, content: Cell) -> Text:
    if isinstance(content, Ref):
        return note_link(vault, content.path, one_line(content.title))
    shown = Shown(content) if isinstance(content, str) else content
    return Text(one_line(shown.text), COLOURS[shown.tone])


def _problems(vault: str, problems: Sequence[Problem]) -> None:
    for title, blocking in (("Problems", True), ("Worth a look", False)):
        listed = [problem for problem in problems if problem.blocking == blocking]
        if listed:
            heading(title)
        for path, line, message, _, remedies in listed:
            say(note_link(vault, path, f"{path}:{line}", bold=True), f"  {message}")
            _remedies(remedies)


def _todos(vault: str, todos: Sequence[Todo]) -> None:
    if todos:
        heading("Waiting for you")
    for todo in todos:
        say("  ", note_link(vault, todo.ref.path, one_line(todo.ref.title)), f" {todo.text}")
        if todo.remedy:
            say("    ", _as_command(todo.remedy))


def _command(arguments: Sequence[str], options: tuple[str, ...] = ()) -> Text:
    """With whichever of --vault and --world the GM needed to get here."""
    context = click.get_current_context().find_root()
    typed = (
        part
        for name, value in context.params.items()
        if context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE
        for part in (f"--{name}", value)
    )
    return Text(command_line([*(options or typed), *arguments]), "cyan")
