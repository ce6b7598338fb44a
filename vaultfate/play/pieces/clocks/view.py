"""Showing how clocks stand."""

from vaultfate.core.cadence import next_roll
from vaultfate.core.views import Gauge, OddsTable, Panel, Ref, Shown, identity, pips
from vaultfate.core.world import World
from vaultfate.ground.paths import name_of
from vaultfate.play.pieces.clocks.lines import label_of
from vaultfate.play.pieces.clocks.play import Clock

ODDS = OddsTable("clocks", "Clocks", "Clock", {"ends": ("Ends", "notable")})
MAX_PIPS = 12


def summary(world: World) -> dict[str, object]:
    return {
        "clocks": [
            identity(c.path, c.state) | {"rule": name_of(c.rule.path), "numbers": dict(c.numbers)}
            for c in world.every(Clock)
        ]
    }


def panel(world: World) -> Panel:
    return Panel(
        "Clocks",
        ("Clock", "Stands at", "Every", "Next roll"),
        [
            (
                Ref(clock.path, clock.title),
                _counters(clock),
                str(clock.cadence.every),
                next_roll(clock.cadence, clock.state, world),
            )
            for clock in world.awake(Clock)
        ],
    )


def _counters(clock: Clock) -> Shown:
    gauges = tuple(_gauge(clock, name) for name in sorted(clock.rule.counters))
    return Shown(", ".join(map(_in_words, gauges)), gauges=gauges)


def _gauge(clock: Clock, name: str) -> Gauge:
    rising = (t for t in clock.rule.thresholds if t.rising and t.name == name)
    goal = max((threshold.mark(clock.numbers) for threshold in rising), default=0)
    return Gauge(label_of(name), clock.numbers[name], high=goal if goal > 0 else None)


def _in_words(gauge: Gauge) -> str:
    label, value, _, goal = gauge
    if goal is None:
        return f"{label} {value}"
    return f"{label} {value}/{goal}" + f" {pips(value, goal)}" * (goal <= MAX_PIPS)
