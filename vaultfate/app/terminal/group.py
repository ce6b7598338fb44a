"""The `vaultfate` group: its options, and the one place where errors become exit codes."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from collections.abc import Callable
from io import TextIOWrapper
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from vaultfate.app.commands.status import Overview
    from vaultfate.core.steps.command import Command
    from vaultfate.vault.disk.root import Location

_AS_JSON = "vaultfate.json"


class _Vaultfate(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def main(self, *arguments: Any, **options: Any) -> Any:
        # On Windows, Click would expand the *, ? and % in a GM's descriptions.
        return super().main(*arguments, **options, windows_expand_args=False)

    def invoke(self, ctx: click.Context) -> Any:
        # Commands make many small objects and hardly a cycle, so collecting often is waste.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except Exception as error:
            from vaultfate.app.terminal import reports
            from vaultfate.ground.problems import Refusal

            if not isinstance(error, Refusal):
                raise
            reports.refusal(error, as_json=ctx.meta.get(_AS_JSON, False))
            ctx.exit(1)


def examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  vaultfate {line}" for line in lines)


@click.group(
    "vaultfate",
    cls=_Vaultfate,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples(
        "demo",
        "init",
        'new thread "The Flood" --status Bad --deadline "6 weeks"',
        "advance 3 weeks",
    ),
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


def location(*, new: bool = False) -> Location:
    from vaultfate.vault.disk.root import locate

    options = click.get_current_context().find_root().params
    return locate(options["vault"], options["world"], new=new)


def run(command: Command, *, commit: bool, dry_run: bool = False, as_json: bool = False) -> None:
    from vaultfate.app.commit import perform
    from vaultfate.app.terminal import reports

    reports.outcome(perform(location(), command, dry_run=dry_run, commit=commit), as_json=as_json)


def overview() -> Overview:
    from vaultfate.app.access import look
    from vaultfate.app.commands.status import status

    return look(location(), status)


def completing(*kinds: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Shell completion for the names of notes of these kinds."""

    def complete(ctx: click.Context, _: click.Parameter, start: str) -> list[str]:
        from vaultfate.app.commands.status import names_for_completion
        from vaultfate.core.steps.transaction import Transaction
        from vaultfate.ground.problems import Refusal
        from vaultfate.vault.disk.root import locate
        from vaultfate.vault.disk.scan import DiskSource

        options = ctx.find_root().params
        vault = options.get("vault") or os.environ.get("VAULTFATE_VAULT")
        try:
            root, place = locate(vault, options.get("world"))
            return names_for_completion(Transaction(DiskSource(root), place), kinds, start)
        except Refusal:
            return []

    return complete


def _remember_json(ctx: click.Context, _: click.Parameter, value: bool) -> bool:
    ctx.meta[_AS_JSON] = value
    return value


json_option = click.option(
    "--json", "as_json", is_flag=True, callback=_remember_json, help="Print JSON, and only that."
)
commit_option = click.option("--commit", is_flag=True, help="Commit the changed notes to git.")
dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Show what would happen; write nothing."
)
skip_broken_option = click.option(
    "--skip-broken", is_flag=True, help="Go on without notes that can't be read."
)
