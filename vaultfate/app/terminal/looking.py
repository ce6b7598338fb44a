"""Commands that only look: status, forecast and check."""

import click

from vaultfate.app.terminal.group import (
    examples,
    json_option,
    location,
    overview,
    skip_broken_option,
)


@click.command(epilog=examples("status", "status --json"))
@json_option
def status(as_json: bool) -> None:
    """Show the world at a glance, and what waits for you."""
    from vaultfate.app.terminal import reports

    shown = overview()
    reports.status(shown, as_json=as_json)
    click.get_current_context().exit(int(any(p.blocking for p in shown.problems)))


@click.command(epilog=examples("forecast", "forecast 3 months --precision 5"))
@click.argument("span", nargs=-1, metavar="[SPAN]")
@click.option(
    "--precision",
    metavar="POINTS",
    type=click.FloatRange(0.1, 25),
    help="The margin in percentage points, at 95%. Default: 2, or wider past a year.",
)
@skip_broken_option
@json_option
def forecast(
    span: tuple[str, ...], precision: float | None, skip_broken: bool, as_json: bool
) -> None:
    """Give the odds of what a span will bring, 8 weeks by default.

    It writes nothing, and uses dice of its own, so it gives nothing away.
    """
    from vaultfate.app.access import look
    from vaultfate.app.commands import forecast as forecasting
    from vaultfate.app.terminal import odds

    tx = look(location(), lambda tx: forecasting.ready(tx, skip_broken))
    result = forecasting.forecast(tx, " ".join(span), precision, odds.progress)
    odds.show(result, as_json=as_json)


@click.command(epilog=examples("check", "check --json"))
@json_option
def check(as_json: bool) -> None:
    """List every problem in the vault, with its note, line and fix."""
    from vaultfate.app.access import look
    from vaultfate.app.commands import check as command
    from vaultfate.app.terminal import reports

    where = location()
    problems = look(where, command.check)
    reports.checked(where.root.name, problems, as_json=as_json)
    click.get_current_context().exit(int(any(p.blocking for p in problems)))
