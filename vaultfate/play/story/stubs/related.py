"""The other open pieces that share somebody with a stub, each as a trigger for the GM to tick."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from vaultfate.core.world import World
from vaultfate.ground.markdown.escaping import literal
from vaultfate.ground.markdown.layout import TRIGGERS
from vaultfate.ground.markdown.links import Names, read_link
from vaultfate.ground.paths import fold_name
from vaultfate.play.pieces.boards.rules import Board
from vaultfate.play.pieces.clocks.play import Clock
from vaultfate.play.pieces.conflicts.rules import Conflict, Side
from vaultfate.play.pieces.quests.rules import Quest
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.play.story.stubs.fields import Situation
from vaultfate.play.story.wiki.cast import Wiki
from vaultfate.play.story.wiki.excerpts import plain
from vaultfate.play.story.wiki.subjects import Subject

MAX_RELATED = 10
_ENOUGH = 3  # a shared place is a weak tie, so those only make up this number

_Piece: TypeAlias = Thread | Conflict | Clock | Quest | Board


class Related(NamedTuple):
    piece: _Piece
    shared: Sequence[Subject]  # people and factions first

    @property
    def people(self) -> int:
        return sum(subject.has_motives for subject in self.shared)


def related_to(path: str, cast: Sequence[Subject], world: World, wiki: Wiki) -> list[Related]:
    """Those that share the most people and factions come first."""
    pieces: list[_Piece] = [
        *world.open(Thread),
        *world.open(Conflict),
        *world.open(Clock),
        *world.open(Quest),
        *world.open(Board),
    ]
    cast = [subject for subject in cast if subject.sort != "other" or not subject.path]
    found = []
    for piece in pieces if cast else ():
        keys = wiki.keys(piece.path) if piece.path != path else ()
        if shared := [subject for subject in cast if subject.key in keys]:
            found.append(Related(piece, shared))
    found.sort(key=lambda each: -each.people)
    return [each for at, each in enumerate(found) if each.people or at < _ENOUGH]


def triggers_part(related: Sequence[Related], situation: Situation, names: Names) -> str:
    more = len(related) - MAX_RELATED
    feel = f"These, and {more} more, may feel it." if more > 0 else "Others may feel this."
    lines = "\n".join(_trigger(each, situation, names) for each in related[:MAX_RELATED])
    opening = f"## {TRIGGERS}\n{feel} Tick any that come true, or reword them."
    return f"{opening}\n\n{lines}" if related else ""


def _trigger(related: Related, situation: Situation, names: Names) -> str:
    condition, effect = _offer(related, situation)
    if ";" in condition:  # which would end it, even in a link
        condition = literal(plain(condition).replace(";", ","))
    return f"- [ ] If {condition}: {names.link(related.piece.path)} {effect}"


def _offer(related: Related, situation: Situation) -> tuple[str, str]:
    """A condition, and an effect that fits the piece."""
    subject = related.shared[0]
    who, good = subject.link, _gains(subject, situation)
    match related.piece:
        case Thread() if good:
            return f"this helps {who}", "success"
        case Thread():
            return f"this hurts {who}", "failure"
        case Quest() if good:
            return f"this settles the job that involves {who}", "close"
        case Quest(tier=1):
            return f"this puts an end to the job that involves {who}", "close"
        case Quest():
            return f"this makes the job that involves {who} harder", "tier -1"
        case Board():
            return f"this dries up the work around {who}", "pause"
        case Conflict() as conflict:
            return _in_conflict(conflict, related.shared, situation)
        case Clock() as clock:
            if goals := [each.name for each in clock.rule.thresholds if each.rising]:
                return f"this hurries things on for {who}", f"{goals[0]} +1"
            return f"this brings things to a halt for {who}", "pause"


def _in_conflict(
    conflict: Conflict, shared: Sequence[Subject], situation: Situation
) -> tuple[str, str]:
    sides = conflict.side_3, conflict.side_18
    for subject, (side, other) in product(shared, (sides, sides[::-1])):
        if fold_name(read_link(side.typed).name) == fold_name(subject.name):
            good = _gains(subject, situation)
            change, gainer = ("strengthens", side) if good else ("weakens", other)
            return f"this {change} {subject.link}", _toward(gainer)
    first, facts = shared[0], shared[0].facts
    ties = " ".join(fact for topic in facts if topic != "rivals" for fact in facts[topic])
    side = next((side for side in sides if side.name in ties), conflict.leader)
    who, favoured = first.link, literal(side.name)
    if first.has_motives:
        return f"this drives {who} to side with {favoured}", _toward(side)
    return f"this gives {favoured} a hold on {who}", _toward(side)


def _gains(subject: Subject, situation: Situation) -> bool:
    return situation.occasion == "better" or subject.key in situation.sides[:1]


def _toward(side: Side) -> str:
    """Outside a link, a semicolon would end the effect."""
    return f"toward [[{side.name}]]" if ";" in side.name else f"toward {side.typed}"
