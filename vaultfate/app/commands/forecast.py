"""Give the odds of what a span will bring, 8 weeks by default.

It writes nothing, and uses dice of its own, so it gives nothing away.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from math import ceil, inf, sqrt
from random import Random
from typing import TypeAlias

from vaultfate.app.commands.advance import WITH, bring_along, destination, may_bring, ready_to_play
from vaultfate.app.table import Command, Page, Progress
from vaultfate.core.dawns import play_until
from vaultfate.core.form import SKIP_BROKEN, Choice, Field, Form, Values
from vaultfate.core.registry import kinds
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.views import Cell, Gauge, OddsTable, Panel, Ref, Shown, identity
from vaultfate.core.world import Player, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.spans import Span, add_span
from vaultfate.ground.problems import Problem, some
from vaultfate.play.pieces.threads.card import pace

DEFAULT_SPAN = "8 weeks"
DEFAULT_POINTS = 2
MOST_EVENTS = 100_000
FEWEST_TRIALS = 10
_NAMED = 8
_Z_95 = 1.96

Chances: TypeAlias = dict[str, float]
"""By outcome. For a table that counts, how many to expect."""


def trials_for(margin: float) -> int:
    """Enough that an even chance, the worst case, lands within the margin 95 times in 100."""
    return ceil(round((_Z_95 * 0.5 / margin) ** 2, 6))


def margin_of(trials: int) -> float:
    return ceil(round(100 * _Z_95 * 0.5 / sqrt(trials), 6)) / 100


def count_outcomes(
    world: World, end: Day, trials: Iterable[int], most_events: float = inf
) -> tuple[Counter[tuple[str, str]], int]:
    """How often each (path, outcome) came up, and in how many plays.

    Nobody settles a twist, so each is a first. Work is counted in events and not in seconds,
    so that the same vault always gives the same forecast.
    """
    random = Random(0).random  # the one method whose results Python promises to keep
    world = world.fork()
    world.other_dice = lambda sides: int(random() * sides) + 1
    for piece in [piece for kind in world.kinds if kind.odds for piece in kind.odds.idle(world)]:
        world.put(piece._replace(state="paused"))
    counts: Counter[tuple[str, str]] = Counter()
    plays = work = 0
    for _ in trials:
        events = play_until(world, end, pause=False).events
        counts.update((event.path, outcome) for event in events for outcome in event.outcomes())
        plays, work = plays + 1, work + len(events)
        if work > most_events and plays >= FEWEST_TRIALS:
            break
    return counts, plays


def percents(chances: Iterable[float]) -> list[int]:
    """Whole, and with one more for none of them, so that they add up to 100."""
    exact = [100 * chance for chance in chances]
    exact.append(max(100 - sum(exact), 0))
    whole = [int(share) for share in exact]
    for at in sorted(range(len(exact)), key=lambda at: whole[at] - exact[at])[: 100 - sum(whole)]:
        whole[at] += 1
    return whole


def _show(tx: Transaction, values: Values) -> Page:
    """This does all the reading, so that the long part needs no still vault."""
    ready_to_play(tx, values["skip_broken"])
    end = destination(tx, values["span"] or DEFAULT_SPAN)
    world, _ = bring_along(tx, values["with"], end)
    problems = tx.reading.problems
    return Page(later=partial(_forecast, world, end, values["precision"], problems))


def _forecast(
    world: World, end: Day, points: float | None, problems: list[Problem], progress: Progress
) -> Page:
    """With no `points` asked for, a span of over a year stops early, at a wider margin."""
    margin, date = (points or DEFAULT_POINTS) / 100, world.calendar.format
    is_long = points is None and end > add_span(world.calendar, world.today, Span(years=1))
    wanted = range(trials_for(margin))
    counts, trials = count_outcomes(world, end, progress(wanted), MOST_EVENTS if is_long else inf)
    margin = margin if trials == len(wanted) else margin_of(trials)
    json: dict[str, object] = {"from": date(world.today), "to": date(end)}
    json |= {"trials": trials, "margin": margin, "pace": pace(world) or None}
    panels, left_out = [], list[str]()
    for kind in kinds():
        if table := kind.odds:
            odds = [
                (
                    piece,
                    {each: round(counts[piece.path, each] / trials, 4) for each in table.outcomes},
                )
                for piece in world.live(kind.piece)
            ]
            odds.sort(key=lambda each: _pressing(*each))
            json[table.key] = [identity(each.path, each.state) | chances for each, chances in odds]
            panels.append(_panel(table, [each for each in odds if _has_odds(table, *each)]))
            left_out += (_label(p) for p, chances in odds if not _has_odds(table, p, chances))
    names = some(left_out, _NAMED)
    footer = (
        "",
        *[f"Left out, as no twist or ending can come to them: {names}."] * bool(names),
        *filter(None, [pace(world)]),
        f"Chances are within ±{margin * 100:g} points, 95 times in 100.",
        f"They come from {trials:,} plays on other dice, with no twist settled.",
    )
    opening = f"## If the party stays out of it, from {date(world.today)} to {date(end)}"
    return Page([opening], [p for p in panels if p.rows], footer, problems, json=lambda: json)


def _pressing(piece: Player, chances: Chances) -> tuple[float, float, str]:
    good = chances.get("positive", 0)
    return good - sum(chances.values()), -good, piece.path


def _label(piece: Player) -> str:
    return piece.title + f" ({piece.state})" * (piece.state != "open")


def _has_odds(table: OddsTable, piece: Player, chances: Chances) -> bool:
    return any(chances.values()) or (piece.state == "open" and not table.endless(piece))


def _panel(table: OddsTable, odds: list[tuple[Player, Chances]]) -> Panel:
    rows: list[tuple[Cell, ...]] = [
        (Ref(p.path, _label(p)), *_cells(table, p, chances)) for p, chances in odds
    ]
    headings = [heading for heading, _ in table.outcomes.values()]
    return Panel(table.title, (table.column, *headings, *filter(None, [table.otherwise])), rows)


def _cells(table: OddsTable, piece: Player, chances: Chances) -> Iterator[Shown]:
    if not table.otherwise:
        for count in chances.values():
            yield Shown(f"{count:.1f}")
        return
    *shares, rest = percents(chances.values())
    for (outcome, (heading, tone)), share in zip(table.outcomes.items(), shares, strict=True):
        name, bar = table.names(piece).get(outcome, ""), "█" * round(share / 10)
        gauge = Gauge(f"Won by {name}" if name else heading, share, 0, 100, "bar", tone)
        yield Shown(
            f"{bar:░<10} {share:>3}% {name}", tone, (gauge,), alone=f"{share}% {name}".strip()
        )
    yield Shown(
        f"{rest:>3}%", gauges=(Gauge(table.otherwise, rest, 0, 100, "bar"),), alone=f"{rest}%"
    )


_SPAN = Field("span", "Span", type="span", positional=True, example=DEFAULT_SPAN)
_PRECISION = Field(
    "precision",
    "",
    "The margin in percentage points, at 95%. Default: 2, or wider past a year.",
    "number",
    limits=(0.1, 25),
    metavar="POINTS",
)


def _propose(tx: Transaction, values: Values) -> Form:
    """Python is slower in the plugin, so a first look is rough."""
    choices = Choice("5", "Quick, within 5 points"), Choice("2", "Within 2 points")
    precision = Field("precision", "Precision", "", "choice", "5", choices)
    return Form([_SPAN, precision, *may_bring(tx.world)])


COMMAND = Command(
    "Forecast",
    (_SPAN, _PRECISION, WITH, SKIP_BROKEN),
    show=_show,
    propose=_propose,
    json=True,
    examples=("forecast", "forecast 3 months --precision 5", "forecast 2 weeks --with Travel"),
)
