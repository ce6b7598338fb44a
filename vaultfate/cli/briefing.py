"""The brief command."""

from typing import TYPE_CHECKING

import click

from vaultfate.cli.group import carry_out, commit_option, examples, json_option, location

if TYPE_CHECKING:
    from vaultfate.commands.brief import Printed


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
    from vaultfate.commands import brief as command
    from vaultfate.disk.access import look

    if any(typed is not None and not typed.strip() for typed in (since, about)):
        raise click.UsageError("The DATE or NOTE is blank.")
    if players and (about or as_json):
        raise click.UsageError("--players takes neither --about nor --json, as those hold secrets.")
    if commit and (about or players or as_json):
        raise click.UsageError("That only prints, so there is nothing to commit.")
    if players:
        _handout(look(location(), lambda tx: command.handout(tx, since or "")))
    elif about or as_json:
        _show(look(location(), lambda tx: command.read(tx, since or "", about or "")), as_json)
    else:
        carry_out(command.brief(since or ""), commit=commit)


def _handout(rumours: list[str]) -> None:
    from vaultfate.cli.terminal import say
    from vaultfate.notes.layout import NEWS

    if rumours:
        say(NEWS)
    else:
        say("No rumour has been told since the last brief. --since goes further back.", err=True)
    for rumour in rumours:
        say(f"- {rumour}")


def _show(printed: "Printed", as_json: bool) -> None:
    from vaultfate.brief.contents import as_plain_text
    from vaultfate.cli.terminal import Text, print_json, say

    if as_json:
        print_json(printed.brief.as_json())
        return
    for line in printed.lines:
        words = as_plain_text(line.removeprefix("## ")).replace("\t", "    ")
        say(Text(words, bold=line.startswith("## ")))


COMMANDS = (brief,)
