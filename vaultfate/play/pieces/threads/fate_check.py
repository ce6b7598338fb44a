"""The Fate Check: two d10, bent by the thread's status."""

from typing import Literal, NamedTuple, TypeAlias

from vaultfate.ground.dice.keyed import Dice

Status: TypeAlias = Literal["Great", "Good", "Neutral", "Stable", "Bad", "Dire"]
Result: TypeAlias = Literal["failure", "no change", "success"]
Edge: TypeAlias = Literal["advantage", "plain", "disadvantage"]

DICE: dict[Status, tuple[Edge, Edge]] = {
    "Great": ("advantage", "advantage"),
    "Good": ("plain", "advantage"),
    "Neutral": ("plain", "plain"),
    "Stable": ("plain", "plain"),
    "Bad": ("plain", "disadvantage"),
    "Dire": ("disadvantage", "disadvantage"),
}
LADDER: tuple[Status, ...] = ("Dire", "Bad", "Neutral", "Good", "Great")
RANK: dict[Status, int] = {status: rank for rank, status in enumerate(LADDER)} | {"Stable": 2}
TOTALS = range(2, 21)


class Die(NamedTuple):
    kept: int
    edge: Edge
    faces: tuple[int, ...]


def roll_die(edge: Edge, dice: Dice) -> Die:
    if edge == "plain":
        face = dice(10)
        return Die(face, edge, (face,))
    faces = dice(10), dice(10)
    return Die(max(faces) if edge == "advantage" else min(faces), edge, faces)


def roll_check(status: Status, dice: Dice) -> tuple[Die, Die]:
    first, second = DICE[status]
    return roll_die(first, dice), roll_die(second, dice)


def result_of(total: int) -> Result:
    if total <= 9:
        return "failure"
    if total <= 12:
        return "no change"
    return "success"


def one_step(status: Status, positive: bool) -> Status:
    """The status that a twist suggests. At either end of the ladder it stays."""
    rank = RANK[status] + (1 if positive else -1)
    return LADDER[min(max(rank, 0), len(LADDER) - 1)]
