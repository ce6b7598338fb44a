"""The likeliest effects of a deed on each kind of piece, for one click each."""

from vaultfate.app.plugin.host import Json
from vaultfate.app.plugin.triggers import offered
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.world import Player
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Refusal
from vaultfate.play.pieces.clocks.lines import label_of
from vaultfate.play.pieces.clocks.play import Clock
from vaultfate.play.pieces.conflicts.rules import Conflict
from vaultfate.play.pieces.quests.rules import Quest
from vaultfate.play.pieces.threads.rules import Thread

_ON_A_THREAD = [
    ("A success", "success", "good"),
    ("Things get better", "better", "good"),
    ("A week more", "deadline +1 week", "good"),
    ("A failure", "failure", "bad"),
    ("Things get worse", "worse", "bad"),
]


def about_deed(tx: Transaction, path: str) -> Json:
    piece = tx.world.players().get(path)
    if piece is None:
        raise Refusal(f"{name_of(path)} is not in play.", tx.reading.errors_in(path))
    asleep = piece.state in ("dormant", "paused")
    state = ("It starts", "start", "plain") if asleep else ("It pauses", "pause", "plain")
    effects = [*_effects(piece), state, ("It is over", "close", "plain")]
    return {
        "effects": [dict(zip(("label", "effect", "tone"), each, strict=True)) for each in effects],
        "triggers": offered(tx, path),
        "mayTake": isinstance(piece, Quest) and piece.state == "open",
        "example": "; ".join(effect for _, effect, _ in effects[:3:2]),
    }


def _effects(piece: Player) -> list[tuple[str, str, str]]:
    match piece:
        case Thread():
            return [e for e in _ON_A_THREAD if piece.deadline or not e[1].startswith("deadline")]
        case Conflict():
            names = (piece.side_3.name, piece.side_18.name)
            return [(f"Toward {name}", f"toward {name}", "plain") for name in names]
        case Quest():
            return [("It gets easier", "tier +1", "good"), ("It gets harder", "tier -1", "bad")]
        case Clock():
            return [
                (f"{label_of(name)} {step}", f"{name} {step}", "plain")
                for name in sorted(piece.rule.counters)
                for step in ("+1", "-1")
            ]
    return []
