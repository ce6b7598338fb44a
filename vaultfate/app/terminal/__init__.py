"""The command line, made from the table of commands. It loads only the command that is run."""

from __future__ import annotations

import atexit
import gc
import sys
from collections.abc import Callable, Sequence
from io import TextIOWrapper
from typing import Any

import click

from vaultfate.app import table
from vaultfate.core.form import Field
from vaultfate.ground.problems import Refusal

_METAVARS = {"date": "DATE", "past": "DATE", "span": "SPAN", "note": "NAME", "number": "N"}


def _examples(lines: Sequence[str]) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  vaultfate {line}" for line in lines)


class _Vaultfate(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*self.commands, *table.summaries()])

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        try:
            return self.commands.get(name) or _as_click(table.find(name))
        except KeyError:
            return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        own = {name: command.get_short_help_str(99) for name, command in self.commands.items()}
        with formatter.section("Commands"):
            formatter.write_dl(sorted((own | table.summaries()).items()))

    def main(self, *arguments: Any, **options: Any) -> Any:
        # Commands make many small objects and hardly a cycle, so collecting often is waste.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        # On Windows, Click would expand the *, ? and % in a GM's descriptions.
        return super().main(*arguments, **options, windows_expand_args=False)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            from vaultfate.app.terminal import reports

            reports.refusal(refusal, ctx.meta.get("fields", ()), as_json=ctx.meta.get("json"))
            ctx.exit(1)


@click.group(
    "vaultfate",
    cls=_Vaultfate,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=_examples(["demo", "init", 'new thread "The Flood" --status Bad', "wrap"]),
)
@click.option(
    "--vault",
    metavar="PATH",
    envvar="VAULTFATE_VAULT",
    help="The vault's folder. Default: VAULTFATE_VAULT, or found from here upward.",
)
@click.option("--world", metavar="NAME", help="Which world, in a vault that holds several.")
@click.version_option(package_name="vaultfate")
def main(vault: str | None, world: str | None) -> None:
    """Make your campaign world move while the party isn't looking."""


@main.command(epilog=_examples(["demo", "demo ~/Documents/Saltmere"]))
@click.argument("folder", metavar="[DIR]", required=False)
def demo(folder: str | None) -> None:
    """Copy a sample campaign, and wrap up its last game night."""
    from vaultfate.app.terminal import running

    running.demo(folder)


@main.command(epilog=_examples(["watch", "--vault ~/Campaign watch --auto"]))
@click.option("--auto", is_flag=True, help="Also follow an edited today, up to ten weeks.")
@click.option("--poll", is_flag=True, help="Look for changes every second, for network drives.")
def watch(auto: bool, poll: bool) -> None:
    """Run the game from the boxes in Fate.md, until Ctrl-C."""
    from vaultfate.app.terminal import running

    running.watch(auto=auto, poll=poll)


def _as_click(command: table.Command) -> click.Command:
    def run(commit: bool = False, dry_run: bool = False, **given: Any) -> None:
        from vaultfate.app.terminal import running

        typed = {name: value for name, value in given.items() if value not in (None, False, ())}
        if isinstance(typed.get("span"), tuple):
            typed["span"] = " ".join(typed["span"])
        click.get_current_context().meta.update(fields=command.fields, json="json" in typed)
        running.run(command, typed, commit=commit, dry_run=dry_run)

    name, epilog = command.name.rpartition(" ")[2], _examples(command.examples)
    if command.subcommands:
        children = [*map(_as_click, command.subcommands())]
        return click.Group(name, children, help=command.help, epilog=epilog)
    shared = (
        (command.dry_run, "--dry-run", "Show what would happen; write nothing."),
        (command.play, "--commit", "Commit the changed notes to git."),
        (command.json, "--json", "Print JSON, and only that."),
    )
    parameters = [*map(_parameter, command.fields)]
    parameters += [click.Option([flag], is_flag=True, help=text) for on, flag, text in shared if on]
    return click.Command(name, callback=run, params=parameters, help=command.help, epilog=epilog)


def _parameter(field: Field) -> click.Parameter:
    options: dict[str, Any] = {"required": field.required}
    if field.kinds:
        options["shell_complete"] = _completing(field.kinds)
    if field.positional:
        shown = field.metavar or field.name.upper()
        several = field.many or field.name == "span"  # so that "3 weeks" needs no quotes
        return click.Argument(
            [field.name],
            nargs=-1 if several else 1,
            metavar=shown if field.required else f"[{shown}]",
            **options,
        )
    if field.type != "flag":
        choices = "|".join(choice.value for choice in field.choices if field.type == "choice")
        options["metavar"] = field.metavar or choices or _METAVARS.get(field.type, "TEXT")
    return click.Option(
        [field.as_typed, field.name],
        is_flag=field.type == "flag" or None,  # False would make its value optional
        multiple=field.many,
        help=field.help + " Repeatable." * field.many,
        **options,
    )


def _completing(kinds: tuple[str, ...]) -> Callable[..., list[str]]:
    def complete(ctx: click.Context, _: click.Parameter, start: str) -> list[str]:
        from vaultfate.app.terminal import running

        return running.names(ctx, kinds, start)

    return complete
