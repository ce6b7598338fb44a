"""What each command prints."""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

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
from vaultfate.core.log.recorder import Entry
from vaultfate.core.steps.report import Report, problems_as_json
from vaultfate.core.views import Cell, Ref, Shown, Todo, pips
from vaultfate.ground.markdown.escaping import one_line, unescaped
from vaultfate.ground.markdown.layout import NEWS
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.problems import Problem, Refusal

if TYPE_CHECKING:
    from vaultfate.app.commands.brief import Printed
    from vaultfate.app.commands.status import Overview

_MAX_TODOS = 6


def outcome(done: Report, *, as_json: bool = False) -> None:
    if as_json:
        print_json(done.as_json())
        return
    _what_happened(done)
    _problems(done.vault, done.problems)
    if done.dry_run:
        heading("This was a dry run: nothing was written.")
        for path in done.changed:
            say(f"  It would change {path}")
    else:
        # What holds up the clock is never left out.
        shown = [
            t for at, t in enumerate(done.todos) if at < _MAX_TODOS or "advance" in t.command[:1]
        ]
        _todos(done.vault, shown)
        if more := len(done.todos) - len(shown):
            say(f"  And {more} more: ", _command(("status",)))


def started(done: Report) -> None:
    outcome(done)
    heading("Next")
    say("  ", _command(("new", "thread", "The Flood", "--status", "Bad", "--deadline", "6 weeks")))
    say("  ", _command(("advance",)))


def demo(root: Path, played: Report, briefed: Report) -> None:
    say(Text("The party spent three weeks upriver. Meanwhile, in Saltmere:", bold=True))
    for entry in played.entries:
        if entry.line.kind.name in ("twist", "effect"):
            say(f"  {one_line(entry.title)}: ", *_entry(entry))
    heading("To play on")
    say("  ", _command(("advance",), ("--vault", str(root))))
    heading(f'In Obsidian, choose "Open folder as vault" and pick {root}. Then open:')
    stub = next(todo.ref.path for todo in played.todos if todo.command[:1] == ("twist",))
    pages = {
        briefed.changed[0]: "One page to run the next game night from.",
        stub: "A twist for you to write, with questions drawn from the wiki.",
        "Fate.md": "The dashboard: the whole world at a glance.",
    }
    for number, (path, what) in enumerate(pages.items(), 1):
        say(f"  {number}. ", note_link(played.vault, path, path[:-3], bold=True))
        say(f"     {what}")


def status(overview: "Overview", *, as_json: bool) -> None:
    if as_json:
        print_json(overview.as_json())
        return
    world = overview.world
    say(
        note_link(overview.vault, world.path, overview.name, bold=True),
        " · ",
        world.calendar.format_with_weekday(world.today),
    )
    say(overview.next_check)
    panels = overview.panels
    for panel in panels:
        heading(panel.title)
        rows = [[_cell(overview.vault, content) for content in row] for row in panel.rows]
        table(panel.columns, rows)
    if not panels:
        say("Nothing is in play. Try ", _command(("new", "thread", "The Flood")))
    _problems(overview.vault, overview.problems)
    _todos(overview.vault, overview.todos)


def waiting(overview: "Overview", command: str, otherwise: str) -> None:
    todos = [todo for todo in overview.todos if todo.command[:1] == (command,)]
    if not todos:
        say(otherwise)
    _problems(overview.vault, [problem for problem in overview.problems if problem.blocking])
    _todos(overview.vault, todos)


def brief(printed: "Printed", *, as_json: bool) -> None:
    from vaultfate.play.story.brief.contents import as_plain_text

    if as_json:
        print_json(printed.brief.as_json())
        return
    for line in printed.lines:
        words = as_plain_text(line.removeprefix("## ")).replace("\t", "    ")
        say(Text(words, bold=line.startswith("## ")))


def handout(rumours: list[str]) -> None:
    if rumours:
        say(NEWS)
    else:
        say("No rumour has been told since the last brief. --since goes further back.", err=True)
    for rumour in rumours:
        say(f"- {rumour}")


def checked(vault: str, problems: list[Problem], *, as_json: bool) -> None:
    if as_json:
        print_json({"problems": problems_as_json(problems)})
    elif problems:
        _problems(vault, problems)
    else:
        say("No problems found.")


def refusal(refused: Refusal, *, as_json: bool = False) -> None:
    if as_json:
        print_json({"error": refused.message, "problems": problems_as_json(refused.problems)})
    for problem in refused.problems:
        say(Text(f"{problem.path}:{problem.line}", bold=True), f"  {problem.message}", err=True)
    say(Text(refused.message, "red"), err=True)


def _what_happened(done: Report) -> None:
    if done.label:
        say(Text(done.label, bold=True))
    elif done.world and done.journey:
        say(f"It is already {done.world.calendar.format(done.journey.reached)}.")
    for day, entries in groupby(done.entries, key=lambda entry: entry.day):
        if done.world and done.journey:
            heading(done.world.calendar.format(day))
        for entry in entries:
            say(
                "  ", note_link(done.vault, entry.path, one_line(entry.title)), ": ", *_entry(entry)
            )
    if done.journey and done.label and not done.entries:
        say("The days pass quietly.")
    if done.messages and done.entries:
        say()
    for message in done.messages:
        say(message)


def _entry(entry: Entry) -> list[Text | str]:
    parts: list[Text | str] = []
    for index, markdown in enumerate(re.split(r"(?<!\\)\*\*", as_words(entry.line.text))):
        words, bold = unescaped(markdown), index % 2 == 1
        parts.append(Text(words, COLOURS[entry.line.kind.tone] if bold else None, bold))
    if entry.line.kind.name == "check":
        for counter, tone in (("successes", "good"), ("failures", "bad")):
            count = int(str(entry.facts[counter]))
            parts += [" ", Text(pips(count, 3), COLOURS[tone])]
    return parts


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
        for path, line, message, *_ in listed:
            say(note_link(vault, path, f"{path}:{line}", bold=True), f"  {message}")


def _todos(vault: str, todos: Sequence[Todo]) -> None:
    if todos:
        heading("Waiting for you")
    for todo in todos:
        say("  ", note_link(vault, todo.ref.path, one_line(todo.ref.title)), f" {todo.text}")
        if todo.command:
            say("    ", _command(todo.command))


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
