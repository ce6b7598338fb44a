"""Raising a vault's format once it uses what an older vaultfate would play wrongly."""

from vaultfate.core.effects.chains import Caused
from vaultfate.core.effects.effects import Adjust, MakeStub, RollRule, Say, Stop
from vaultfate.core.effects.rules import within_reach
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import Stub
from vaultfate.core.triggers.triggers import waiting_triggers
from vaultfate.core.world import World
from vaultfate.ground.markdown.layout import FORMAT
from vaultfate.ground.markdown.plan import Plan
from vaultfate.play.pieces.clocks.play import Clock
from vaultfate.play.pieces.threads.twists import Reopened

_FORMAT_1_EFFECTS = Adjust | Say | RollRule | MakeStub | Stop


def raise_format_if_needed(tx: Transaction) -> None:
    world = tx.reading.world
    if world is None or tx.draft.note(tx.path).value("fate_format") == str(FORMAT):
        return
    if any(isinstance(event, Caused | Reopened) for event in tx.events) or _uses_effects(world):
        plan = Plan()
        plan[tx.path].values["fate_format"] = FORMAT
        tx.draft.carry_out(plan)


def _uses_effects(world: World) -> bool:
    """The If that a stub offers does nothing, in any version, until the GM ticks it."""
    in_rules = (e for clock in world.live(Clock) for e in within_reach(clock.rule.effects()))
    return (
        bool(world.timeline.playing)
        or any(piece.state == "dormant" for piece in world.live_players().values())
        or any(not (t.is_if and world.find(Stub, path)) for path, t in waiting_triggers(world))
        or any(not isinstance(effect, _FORMAT_1_EFFECTS) for effect in in_rules)
    )
