"""The odds of what a span will bring. It writes nothing."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from vaultfate.calendars.calendar import Day
from vaultfate.commands.advance import destination, ready_to_play
from vaultfate.disk.access import consistently
from vaultfate.disk.scan import Index
from vaultfate.engine.place import Place
from vaultfate.engine.transaction import Transaction
from vaultfate.game.boards import Board
from vaultfate.game.clocks import Clock
from vaultfate.game.conflicts import Conflict
from vaultfate.game.forecast import count_outcomes, trials_for
from vaultfate.game.quests import Quest
from vaultfate.game.threads import Thread
from vaultfate.game.world import World
from vaultfate.kinds.views import identity
from vaultfate.notes.problems import Problem, Refusal

DEFAULT_SPAN = "8 weeks"


class Odds(NamedTuple):
    path: str
    title: str
    state: str
    chances: dict[str, float]  # by outcome; for a board, the jobs to expect
    winners: dict[str, str]  # by outcome, the faction that it stands for


class Forecast(NamedTuple):
    root: Path
    world: World
    end: Day
    trials: int
    margin: float
    odds: dict[str, list[Odds]]  # by kind, the most pressing first
    problems: list[Problem]

    def as_json(self) -> dict[str, object]:
        date = self.world.calendar.format
        lists = {
            kind: [identity(o.path, o.state) | o.chances for o in odds]
            for kind, odds in self.odds.items()
        }
        span = {"from": date(self.world.today), "to": date(self.end)}
        return {**span, "trials": self.trials, "margin": self.margin, **lists}


def forecast(
    place: Place,
    span: str = "",
    points: float = 2,
    skip_broken: bool = False,
    progress: Callable[[range], Iterable[int]] = iter,
) -> Forecast:
    def read() -> Transaction:
        tx = Transaction(Index(place.root), place)
        ready_to_play(tx, skip_broken)
        return tx

    if not 0.1 <= points <= 25:
        raise Refusal("The precision must be from 0.1 to 25 percentage points.")
    tx = consistently(place.root, read)
    world, end = tx.world, destination(tx, span or DEFAULT_SPAN)
    trials = trials_for(points / 100)
    counts = count_outcomes(world, end, progress(range(trials)))
    odds = _odds(world, counts, trials)
    return Forecast(place.root, world, end, trials, points / 100, odds, tx.reading.problems)


def _odds(world: World, counts: Counter[tuple[str, str]], trials: int) -> dict[str, list[Odds]]:
    def of(
        pieces: Iterable[Thread | Quest | Board | Conflict | Clock], *outcomes: str
    ) -> list[Odds]:
        odds = []
        for piece in pieces:
            chances = {each: round(counts[piece.path, each] / trials, 4) for each in outcomes}
            winners = {}
            if isinstance(piece, Conflict):
                winners = {"side_3": piece.side_3.name, "side_18": piece.side_18.name}
            odds.append(Odds(piece.path, piece.title, piece.state, chances, winners))
        return sorted(odds, key=pressing)

    def pressing(odds: Odds) -> tuple[float, float, str]:
        good = odds.chances.get("positive", 0)
        return good - sum(odds.chances.values()), -good, odds.path

    return {
        "threads": of(world.live(Thread), "positive", "negative", "expired"),
        "quests": of(world.live(Quest), "gone"),
        "boards": of(world.live(Board), "jobs"),
        "conflicts": of(world.live(Conflict), "side_3", "side_18"),
        "clocks": of(world.live(Clock), "ends"),
    }
