"""Printing a forecast."""

import sys
import time
from collections.abc import Iterator

import click

from vaultfate.app.commands.forecast import Forecast, Odds
from vaultfate.app.terminal.terminal import (
    COLOURS,
    Text,
    heading,
    note_link,
    print_json,
    say,
    table,
)
from vaultfate.core.views import OddsTable
from vaultfate.ground.markdown.escaping import one_line

_QUIET_SECONDS = 1.0
_BAR = 10


def progress(trials: range) -> Iterator[int]:
    """A bar on standard error, once the forecast has proved to be a long one."""
    started, rest = time.monotonic(), iter(trials)
    for done, trial in enumerate(rest, 1):
        yield trial
        if time.monotonic() - started > _QUIET_SECONDS and sys.stderr.isatty():
            with click.progressbar(
                rest, len(trials) - done, "Playing it out", file=sys.stderr, update_min_steps=10
            ) as bar:
                yield from bar


def show(forecast: Forecast, *, as_json: bool) -> None:
    for problem in forecast.problems:
        say(str(problem), err=True)
    if as_json:
        print_json(forecast.as_json())
        return
    date = forecast.world.calendar.format
    span = f"from {date(forecast.world.today)} to {date(forecast.end)}"
    say(Text(f"If the party stays out of it, {span}", bold=True))
    for kind, every in forecast.odds:
        if listed := [odds for odds in every if not odds.idle]:
            heading(kind.title)
            columns = [kind.column, *(title for title, _ in kind.outcomes.values())]
            table(columns, [_row(forecast, kind, odds) for odds in listed])
    say()
    say(f"Chances are within ±{forecast.margin * 100:g} points, 95 times in 100.")
    say(f"They come from {forecast.trials:,} plays on other dice, with no twist settled.")


def _row(forecast: Forecast, kind: OddsTable, odds: Odds) -> list[Text]:
    title = one_line(odds.title) + f" ({odds.state})" * (odds.state != "open")
    cells = (
        Text(
            f"{chance:.1f}" if kind.counted else _bar(chance) + odds.winners.get(outcome, ""),
            COLOURS[kind.outcomes[outcome][1]],
        )
        for outcome, chance in odds.chances.items()
    )
    return [note_link(forecast.vault, odds.path, title), *cells]


def _bar(chance: float) -> str:
    filled = round(chance * _BAR)
    return f"{'█' * filled}{'░' * (_BAR - filled)} {chance:>4.0%} "
