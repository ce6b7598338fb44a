"""Give the odds of what a span will bring, 8 weeks by default.

It writes nothing, and uses dice of its own, so it gives nothing away.
"""

from collections.abc import Callable, Iterable, Mapping
from math import inf
from typing import NamedTuple

from vaultfate.app.commands.advance import destination, ready_to_play
from vaultfate.app.table import Command, Page
from vaultfate.core.forecast import count_outcomes, margin_of, trials_for
from vaultfate.core.form import SKIP_BROKEN, Field, Values
from vaultfate.core.registry import KINDS
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.views import Cell, OddsTable, Panel, Ref, Shown, identity
from vaultfate.core.world import Player, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.spans import Span, add_span
from vaultfate.ground.problems import Problem
from vaultfate.play.pieces.clocks.turns import Clock, Stop, within_reach

DEFAULT_SPAN = "8 weeks"
DEFAULT_POINTS = 2
MOST_EVENTS = 100_000


class Odds(NamedTuple):
    path: str
    title: str
    state: str
    chances: dict[str, float]  # by outcome; for a board, the jobs to expect
    winners: Mapping[str, str]  # by outcome, the faction that it stands for
    idle: bool  # nothing that a forecast counts can happen to it


class Forecast(NamedTuple):
    vault: str
    world: World
    end: Day
    trials: int
    margin: float
    odds: list[tuple[OddsTable, list[Odds]]]  # by kind, the most pressing first
    problems: list[Problem]

    def as_json(self) -> dict[str, object]:
        date = self.world.calendar.format
        lists = {
            table.key: [identity(o.path, o.state) | o.chances for o in odds]
            for table, odds in self.odds
        }
        span = {"from": date(self.world.today), "to": date(self.end)}
        return {**span, "trials": self.trials, "margin": self.margin, **lists}


def ready(tx: Transaction, skip_broken: bool = False) -> Transaction:
    """All the reading that a forecast does, so that the long part needs no still vault."""
    ready_to_play(tx, skip_broken)
    return tx


def forecast(
    tx: Transaction,
    span: str = "",
    points: float | None = None,
    progress: Callable[[range], Iterable[int]] = iter,
) -> Forecast:
    """With no `points` asked for, a span of over a year stops early, at a wider margin."""
    world, end = tx.world, destination(tx, span or DEFAULT_SPAN)
    margin = (points or DEFAULT_POINTS) / 100
    is_long = points is None and end > add_span(world.calendar, world.today, Span(years=1))
    wanted = range(trials_for(margin))
    counts, trials = count_outcomes(world, end, progress(wanted), MOST_EVENTS if is_long else inf)
    margin = margin if trials == len(wanted) else margin_of(trials)

    def of(piece: Player, table: OddsTable) -> Odds:
        chances = {each: round(counts[piece.path, each] / trials, 4) for each in table.outcomes}
        can_end = not isinstance(piece, Clock) or Stop() in within_reach(piece.rule.effects())
        idle = not any(chances.values()) and not (piece.state == "open" and can_end)
        return Odds(piece.path, piece.title, piece.state, chances, table.names(piece), idle)

    odds = [
        (kind.odds, sorted((of(p, kind.odds) for p in world.live(kind.piece)), key=_pressing))
        for kind in KINDS
        if kind.odds
    ]
    return Forecast(tx.source.name, world, end, trials, margin, odds, tx.reading.problems)


def _pressing(odds: Odds) -> tuple[float, float, str]:
    good = odds.chances.get("positive", 0)
    return good - sum(odds.chances.values()), -good, odds.path


def _show(tx: Transaction, values: Values) -> Page:
    ready(tx, values["skip_broken"])
    return Page(
        later=lambda progress: _page(forecast(tx, values["span"], values["precision"], progress))
    )


def _page(found: Forecast) -> Page:
    def row(kind: OddsTable, odds: Odds) -> tuple[Cell, ...]:
        cells = (
            Shown(
                f"{chance:.1f}" if kind.counted else bar(chance) + odds.winners.get(outcome, ""),
                kind.outcomes[outcome][1],
            )
            for outcome, chance in odds.chances.items()
        )
        return Ref(odds.path, odds.title + f" ({odds.state})" * (odds.state != "open")), *cells

    def bar(chance: float) -> str:
        return f"{'█' * round(chance * 10):░<10} {chance:>4.0%} "

    date = found.world.calendar.format
    panels = [
        Panel(kind.title, (kind.column, *(title for title, _ in kind.outcomes.values())), rows)
        for kind, every in found.odds
        if (rows := [row(kind, odds) for odds in every if not odds.idle])
    ]
    footer = (
        "",
        f"Chances are within ±{found.margin * 100:g} points, 95 times in 100.",
        f"They come from {found.trials:,} plays on other dice, with no twist settled.",
    )
    opening = (
        f"## If the party stays out of it, from {date(found.world.today)} to {date(found.end)}"
    )
    return Page([opening], panels, footer, found.problems, json=found.as_json)


COMMAND = Command(
    "Forecast",
    (
        Field("span", "Span", type="span", positional=True, example=DEFAULT_SPAN),
        Field(
            "precision",
            "",
            "The margin in percentage points, at 95%. Default: 2, or wider past a year.",
            "number",
            limits=(0.1, 25),
            metavar="POINTS",
        ),
        SKIP_BROKEN,
    ),
    show=_show,
    json=True,
    examples=("forecast", "forecast 3 months --precision 5"),
)
