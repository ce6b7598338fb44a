"""Commands that make notes: demo, init, import and brief."""

from typing import Any

import click

from vaultfate.app.terminal.group import (
    commit_option,
    dry_run_option,
    examples,
    json_option,
    location,
    run,
)


@click.command(epilog=examples("demo", "demo ~/Documents/Saltmere"))
@click.argument("folder", metavar="[DIR]", required=False)
def demo(folder: str | None) -> None:
    """Copy a sample campaign, play some weeks of it, and write a brief."""
    from pathlib import Path

    from vaultfate.app.commands.advance import Advance, advance
    from vaultfate.app.commands.brief import brief
    from vaultfate.app.commit import perform
    from vaultfate.app.sample import copy_sample
    from vaultfate.app.terminal import reports
    from vaultfate.core.steps.place import Place
    from vaultfate.vault.disk.root import Location, verbatim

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
    from vaultfate.app.commands import init as command
    from vaultfate.app.commit import perform
    from vaultfate.app.terminal import prompts, reports

    where = location(new=True)
    given = {key: value for key, value in answers.items() if value}
    asking = not given and prompts.in_terminal()
    asked = prompts.ask_about_world(where) if asking else command.Init(**given)
    reports.started(perform(where, command.init(asked), commit=commit))
    if not asking and not asked.bases:
        click.echo("\nFor a Bases view of the threads as well, run `vaultfate init --bases`.")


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
    from vaultfate.app.commands.import_threads import Import, import_threads
    from vaultfate.app.terminal.prompts import confirmer
    from vaultfate.vault.disk.root import within

    name, mark, heading = note.partition("#")
    asked = Import(within(location().root, name) + mark + heading, **options)
    command = import_threads(asked, None if dry_run else confirmer())
    run(command, commit=commit, dry_run=dry_run)


@click.command(
    epilog=examples(
        "brief", 'brief --since "1 Ches"', 'brief --about "Ilse Marrow"', "brief --players"
    )
)
@click.option("--since", metavar="DATE", help="Cover all from this date on.")
@click.option("--about", metavar="NOTE", help="Only print: all on a person, faction or place.")
@click.option("--players", is_flag=True, help="Only print: released rumours, to paste in a chat.")
@commit_option
@json_option
def brief(since: str | None, about: str | None, players: bool, commit: bool, as_json: bool) -> None:
    """Write one page to run the next game night from.

    It covers all since the last brief of an earlier date. Run it again to refresh it: what you
    wrote in it stays. With --json it writes nothing.
    """
    from vaultfate.app.access import look
    from vaultfate.app.commands import brief as command
    from vaultfate.app.terminal import reports

    if any(typed is not None and not typed.strip() for typed in (since, about)):
        raise click.UsageError("The DATE or NOTE is blank.")
    if players and (about or as_json):
        raise click.UsageError("--players takes neither --about nor --json, as those hold secrets.")
    if commit and (about or players or as_json):
        raise click.UsageError("That only prints, so there is nothing to commit.")
    if players:
        reports.handout(look(location(), lambda tx: command.handout(tx, since or "")))
    elif about or as_json:
        printed = look(location(), lambda tx: command.read(tx, since or "", about or ""))
        reports.brief(printed, as_json=as_json)
    else:
        run(command.brief(since or ""), commit=commit)
