"""How clocks are shown, and what is offered for them."""

from vaultfate.core.form import Field
from vaultfate.core.kind import Starter
from vaultfate.core.views import Cell, Deed, Gauge, OddsTable, Panel, Ref, Shown, identity, pips
from vaultfate.core.world import World
from vaultfate.ground.paths import name_of
from vaultfate.play.pieces.clocks.note import label_of
from vaultfate.play.pieces.clocks.rules import idle_clocks
from vaultfate.play.pieces.clocks.turns import Clock, Stop, within_reach

MAX_PIPS = 12


ODDS = OddsTable(
    "clocks",
    "Clocks",
    "Clock",
    {"ends": ("Ends", "notable")},
    "Goes on",
    idle=idle_clocks,
    endless=lambda clock: Stop() not in within_reach(clock.rule.effects()),
)


def summary(world: World) -> dict[str, object]:
    return {
        "clocks": [
            identity(c.path, c.state) | {"rule": name_of(c.rule.path), "numbers": dict(c.numbers)}
            for c in world.every(Clock)
        ]
    }


def panels(world: World) -> list[Panel]:
    def row(clock: Clock) -> tuple[Cell, ...]:
        gauges = tuple(_gauge(clock, name) for name in sorted(clock.rule.counters))
        return (
            Ref(clock.path, clock.title),
            Shown(", ".join(map(_in_words, gauges)), gauges=gauges),
            Shown(str(clock.cadence.every), place="fact", alone=f"Every {clock.cadence.every}"),
            clock.next_roll_shown(world),
        )

    columns = ("Clock", "Stands at", "Every", "Next roll")
    clocks = world.awake(Clock)
    tables = [row(clock) for clock in clocks if not clock.rule.counters]
    return [
        Panel("Clocks", columns, [row(clock) for clock in clocks if clock.rule.counters]),
        Panel("Tables and rules", ("Rule", *columns[2:]), [(t[0], *t[2:]) for t in tables]),
    ]


def deeds(clock: Clock) -> list[Deed]:
    names, steps = sorted(clock.rule.counters), ("+1", "-1")
    return [Deed(f"{label_of(name)} {step}", f"{name} {step}") for name in names for step in steps]


def starters(world: World | None) -> dict[str, Starter]:
    every = Field("every", "Rolls every", 'How often, such as "2 weeks".', "span", example="1 week")
    dice = "Such as d6, 2d6+1 or {strength}d6kh1."
    plays = Field("rule", "Rule", "The rule that it plays.", "note", kinds=("rule",), required=True)
    return {
        "rule": Starter(
            "rule",
            "Make a rule of your own, copy a recipe, or roll a table as time passes.",
            (Field("roll", "Dice", dice, metavar="DICE", example="d6"), every),
            {"every": "1 week", "roll": "d6"},
            examples=(
                "new rule --from faction-clock",
                'new rule --from "[[Roads#^night]]" --every "1 day"',
                'new rule Weather --roll 2d6 --every "1 day"',
            ),
        ),
        "clock": Starter(
            "clock",
            "Make a clock that plays one of your rules.",
            (plays, every._replace(help="How often, if not as its rule says.", example="")),
            examples=('new clock "The cult digs" --rule "Faction clock" --set strength=3',),
        ),
    }


def _gauge(clock: Clock, name: str) -> Gauge:
    rising = (t for t in clock.rule.thresholds if t.rising and t.name == name)
    goal = max((threshold.mark(clock.numbers) for threshold in rising), default=0)
    return Gauge(label_of(name), clock.numbers[name], high=goal if goal > 0 else None)


def _in_words(gauge: Gauge) -> str:
    label, value, goal = gauge.label, gauge.value, gauge.high
    if goal is None:
        return f"{label} {value}"
    return f"{label} {value}/{goal}" + f" {pips(value, goal)}" * (goal <= MAX_PIPS)
