"""The new command, with a subcommand for each kind of piece."""

from typing import Any

import click

from vaultfate.app.terminal.group import commit_option, completing, examples, run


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
def clock(rule: str, numbers: tuple[str, ...], **options: Any) -> None:
    """Make a clock that plays one of your rules."""
    from vaultfate.app.terminal.prompts import name_and_number

    values = dict(name_and_number(typed, "--set") for typed in numbers)
    _make("clock", {**values, "rule": rule}, **options)


def _make(
    kind: str,
    fixed: dict[str, Any] | None = None,
    *,
    name: str,
    description: str,
    commit: bool,
    starts: str,
    recipe: str = "",
    **options: Any,
) -> None:
    """Its properties are the `fixed` ones, then those of the `options` that were given."""
    from vaultfate.app.commands import new as command
    from vaultfate.app.terminal.prompts import confirmer

    given = {key: value for key, value in options.items() if value not in (None, "")}
    asked = command.New(kind, name, (fixed or {}) | given, description, recipe, starts)
    run(command.new(asked, confirmer()), commit=commit)
