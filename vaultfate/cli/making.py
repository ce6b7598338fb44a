"""Commands that make notes: demo, init, new and import."""

import sys
from collections.abc import Callable
from typing import Any

import click

from vaultfate.cli.group import (
    carry_out,
    commit_option,
    completing,
    dry_run_option,
    examples,
    location,
)


def _in_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _confirmer() -> Callable[[str], None] | None:
    from vaultfate.cli import prompts

    return prompts.confirmer() if _in_terminal() else None


@click.command(epilog=examples("demo", "demo ~/Documents/Saltmere"))
@click.argument("folder", metavar="[DIR]", required=False)
def demo(folder: str | None) -> None:
    """Copy a sample campaign, play some weeks of it, and write a brief."""
    from pathlib import Path

    from vaultfate.cli import reports
    from vaultfate.commands.advance import Advance, advance
    from vaultfate.commands.brief import brief
    from vaultfate.disk.commit import perform
    from vaultfate.disk.root import Location, verbatim
    from vaultfate.disk.sample import copy_sample
    from vaultfate.engine.place import Place

    root = copy_sample(Path(folder) if folder else None)
    where = Location(verbatim(root), Place())
    asked = Advance("3 weeks", pause=False, spent_on="Escorting the salt barges upriver.")
    reports.demo(root, perform(where, advance(asked)), perform(where, brief()))


@click.command(
    epilog=examples(
        "init",
        'init --calendar harptos --today "21 Tarsakh 1491" --party-level 4',
        '--world "Second Campaign" init --calendar days',
    )
)
@click.option(
    "--calendar",
    metavar="NAME",
    help="harptos, greyhawk, galifar, golarion, exandria, gregorian, days, a calendar note, "
    "or one of Calendarium's. Default: the vault's Calendarium calendar, else harptos.",
)
@click.option("--today", metavar="DATE", help="The date in the game. Default: Calendarium's.")
@click.option("--party-level", metavar="N", type=click.IntRange(1, 20), help="Default: 1.")
@click.option("--seed", metavar="TEXT", help="What all the dice follow from. Default: random.")
@click.option("--bases", is_flag=True, help="Also make Threads.base, a Bases view of the threads.")
@commit_option
def init(commit: bool, **answers: Any) -> None:
    """Start a world in a new or existing vault.

    It makes Fate.md and overwrites nothing. In a terminal, with no flags, it asks a few questions.
    Where there is a world already, --bases alone adds the view to it.
    """
    from vaultfate.cli import prompts, reports
    from vaultfate.commands import init as command
    from vaultfate.disk.commit import perform

    where = location(new=True)
    given = {key: value for key, value in answers.items() if value}
    asking = not given and _in_terminal()
    asked = prompts.ask_about_world(where) if asking else command.Init(**given)
    reports.founded(perform(where, command.init(asked), commit=commit))
    if not asking and not asked.bases:
        click.echo("\nFor a Bases view of the threads as well, run `vaultfate init --bases`.")


@click.group(
    epilog=examples(
        'new thread "The Flood" --status Bad --deadline "6 weeks"',
        'new quest "Rats in the cellar" --tier 5',
    )
)
def new() -> None:
    """Make a thread, quest, job board, conflict, rule or clock.

    If a note of that name exists, it is adopted: it gains our properties and a log, and nothing
    of yours changes. In a terminal, you are asked first.
    """


_description = click.option("--description", metavar="TEXT", default="", help="One paragraph.")
_starts = click.option(
    "--starts",
    metavar="DATE",
    default="",
    help="It lies dormant until this date, or for this span.",
)
_every = click.option("--every", metavar="SPAN", help='How often it rolls, such as "2 weeks".')


def _make(
    kind: str,
    name: str,
    description: str,
    commit: bool,
    starts: str,
    recipe: str = "",
    **values: Any,
) -> None:
    from vaultfate.commands import new as command

    given = {key: value for key, value in values.items() if value not in (None, "")}
    asked = command.New(kind, name, given, description, recipe, starts)
    carry_out(command.new(asked, _confirmer()), commit=commit)


@new.command(
    epilog=examples(
        'new thread "The Flood" --status Bad --deadline "20 Kythorn"',
        'new thread "Salt Riots" --starts "20 Kythorn" --deadline "4 weeks"',
    )
)
@click.argument("name")
@click.option("--status", help="Great, Good, Neutral (the default), Stable, Bad or Dire.")
@click.option("--deadline", help='A date, a window, a span such as "4 weeks", or none.')
@_starts
@_description
@commit_option
def thread(**options: Any) -> None:
    """Make a thread: one possible adventure."""
    _make("thread", **options)


@new.command(epilog=examples('new quest "Rats in the cellar" --tier 5'))
@click.argument("name")
@click.option("--tier", type=int, help="1 is the hardest. Default: the middle of the scale.")
@_starts
@_description
@commit_option
def quest(**options: Any) -> None:
    """Make a quest, which somebody else may get to first."""
    _make("quest", **options)


@new.command(epilog=examples('new jobs "Saltmere notice board"'))
@click.argument("name")
@_starts
@_description
@commit_option
def jobs(**options: Any) -> None:
    """Make a job board, which grows new quests."""
    _make("jobs", **options)


@new.command(epilog=examples('new conflict "The docks" --side-3 "[[Red Hand]]" --side-18 Watch'))
@click.argument("name")
@click.option("--side-3", metavar="FACTION", required=True, help="It prevails at a balance of 3.")
@click.option("--side-18", metavar="FACTION", required=True, help="It prevails at 18.")
@click.option("--balance", type=int, help="Where it starts. Default: rolled on 3d6.")
@_every
@_starts
@_description
@commit_option
def conflict(**options: Any) -> None:
    """Make a conflict between two factions."""
    _make("conflict", **options)


@new.command(
    epilog=examples(
        "new rule --from faction-clock",
        'new rule --from "[[Roads#^night]]" --every "1 day"',
        'new rule Weather --roll 2d6 --every "1 day"',
    )
)
@click.argument("name", required=False, default="")
@click.option(
    "--from",
    "recipe",
    metavar="RECIPE",
    default="",
    help="faction-clock, front, bastion or travel, or a link to a random table of yours.",
)
@click.option("--roll", metavar="DICE", help="Such as d6, 2d6+1 or {strength}d6kh1.")
@_every
@_starts
@_description
@commit_option
def rule(**options: Any) -> None:
    """Make a rule of your own, copy a recipe, or roll a table as time passes."""
    if not options["name"] and not options["recipe"]:
        raise click.UsageError("Give the rule a NAME, or a recipe to copy with --from.")
    _make("rule", **options)


@new.command(epilog=examples('new clock "The cult digs" --rule "Faction clock" --set strength=3'))
@click.argument("name")
@click.option(
    "--rule",
    required=True,
    metavar="NAME",
    shell_complete=completing("rule"),
    help="The rule that it plays.",
)
@click.option(
    "--set",
    "numbers",
    metavar="NAME=N",
    multiple=True,
    help="One of the rule's numbers. Repeatable.",
)
@_every
@_starts
@_description
@commit_option
def clock(numbers: tuple[str, ...], **options: Any) -> None:
    """Make a clock that plays one of your rules."""
    from vaultfate.cli.prompts import name_and_number
    from vaultfate.commands import new as command

    pairs = (name_and_number(typed, "--set") for typed in numbers)
    values = {"rule": options["rule"], **({"every": options["every"]} if options["every"] else {})}
    asked = command.New(
        "clock",
        options["name"],
        {**dict(pairs), **values},
        options["description"],
        starts=options["starts"],
    )
    carry_out(command.new(asked, _confirmer()), commit=options["commit"])


@click.command(
    "import",
    epilog=examples(
        'import "Plot ideas" --dry-run',
        'import "Saltmere#Hooks" --status Bad',
        "import Quests/ --as quest",
    ),
)
@click.argument("note")
@click.option(
    "--as",
    "kind",
    type=click.Choice(["thread", "quest"], case_sensitive=False),
    default="thread",
    help="What each becomes. Default: thread.",
)
@click.option("--status", default="", help="For threads that have none. Default: Neutral.")
@click.option("--tier", metavar="N", default="", help="For quests. Default: the middle one.")
@dry_run_option
@commit_option
def import_(note: str, commit: bool, dry_run: bool, **options: str) -> None:
    """Put a list of hooks, or a folder of notes, in play.

    Each entry in NOTE, or under NOTE#Heading, gets a note of its own. The list is never changed,
    and importing it again makes no duplicates. Given a folder, it adopts each unfinished note.
    """
    from vaultfate.commands.import_threads import Import, import_threads
    from vaultfate.disk.root import within

    name, mark, heading = note.partition("#")
    asked = Import(within(location().root, name) + mark + heading, **options)
    command = import_threads(asked, None if dry_run else _confirmer())
    carry_out(command, commit=commit, dry_run=dry_run)


COMMANDS = (demo, init, new, import_)
