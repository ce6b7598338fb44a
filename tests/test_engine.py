"""The promises of the design: one place of change, and no need of a disk."""

import random

import pytest

from tests.core.test_triggers import add_chain
from tests.memory_source import MemorySource
from tests.odds import world_of
from vaultfate.app.commit import write
from vaultfate.app.finish import plan
from vaultfate.app.table import request
from vaultfate.core.dawns import play_until
from vaultfate.core.players import Opened
from vaultfate.core.registry import kinds
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.problems import Refusal
from vaultfate.play.pieces.clocks.turns import MakeStub, Say, Stop
from vaultfate.play.pieces.conflicts.rules import Shifted
from vaultfate.play.pieces.quests.rules import Quest, Taken
from vaultfate.play.pieces.rumours.rules import Rumour
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.play.pieces.triggers.rules import Triggers
from vaultfate.vault.disk.scan import DiskSource
from vaultfate.vault.place import Place

EFFECTS = ["success", "failure; worse", "pause", "start", "after 9 days, close", "tier -1"]
EFFECTS += ["deadline +1 month", "[[War]] toward Red Hand", "[[Cult]] heat +2", "stub So"]


def any_command(world, dice):
    def name(pieces):
        return dice.choice(sorted(piece.path for piece in pieces) or ["Nothing"])

    anyone, twisted = (
        world.players().values(),
        [t for t in world.live(Thread) if t.state == "twisted"],
    )
    moves = [request("advance", span=f"{dice.randint(0, 25)} days")] * 4
    deeds = [
        request("act", name=name(anyone), effects=dice.choice(EFFECTS), why="Why not")
        for _ in range(4)
    ]
    anew = {"status": "Good", "deadline": "9 weeks", "title": "New", "description": "Anew."}
    return dice.choice(
        [
            *moves,
            *deeds,
            request("twist", name=name(twisted), **anew),
            request("twist", name=name(twisted), fade=True),
            request("twist", name=name(world.every(Thread)), reopen=True),
            request("close", name=name(anyone), reason="Done"),
            request("take", name=name(world.live(Quest))),
            request("news", tell=name(world.live(Rumour))),
            request("undo"),
        ]
    )


def evening(vault, seed):
    """Gives each command before it is carried out."""
    add_chain(vault)
    dice = random.Random(seed)
    for _ in range(25):
        command = any_command(world_of(vault), dice)
        try:
            planned = plan(DiskSource(vault.root), Place(), command)
        except Refusal:
            continue
        yield command, planned
        write(vault.root, planned)


def pieces(world):
    """But for the Ifs that a new stub offers, which are text until they are read."""
    found = {(kind.piece, p.path): p for kind in kinds() for p in world.every(kind.piece)}
    for note in world.every(Triggers):
        found[Triggers, note.path] = [t for t in note.lines if t.ticked or not t.is_if]
    return {key: piece for key, piece in found.items() if piece} | {"date": world.timeline}


@pytest.mark.parametrize("seed", range(4))
def test_the_world_as_played_is_the_world_as_read_back(sample, monkeypatch, seed):
    record, compared = Transaction.record, []

    def record_and_compare(tx, *events):
        played = record(tx, *events)
        ours, theirs = pieces(played), pieces(tx.world)
        assert [
            (ours.get(k), theirs.get(k)) for k in ours | theirs if ours.get(k) != theirs.get(k)
        ] == []
        compared.extend(events)
        return played

    monkeypatch.setattr(Transaction, "record", record_and_compare)
    list(evening(sample, seed))
    assert len({type(event) for event in compared}) > 10


@pytest.mark.parametrize("seed", range(4, 6))
def test_a_command_gives_the_same_plan_in_memory_as_on_disk(sample, seed):
    names = set()
    for command, on_disk in evening(sample, seed):
        files = (file for file in sample.root.rglob("*") if file.is_file())
        held = {file.relative_to(sample.root).as_posix(): file.read_bytes() for file in files}
        assert plan(MemorySource("sample", held), Place(), command).step == on_disk.step
        names.add(command.name)
    assert len(names) > 3


def test_a_conflict_that_wakes_during_a_jump_rolls_in_it(vault):
    sides = "side_3: A\nside_18: B\nbalance: 10\nevery: 2 days\nfate_state: paused"
    vault.write(
        "War.md", f"---\nfate: conflict\n{sides}\n---\n# Fate triggers\n- [ ] On 24 Tarsakh: start"
    )
    vault.run("advance", "0 days")
    world = world_of(vault)
    events = play_until(world, world.played + 6, pause=False).events
    assert [e.day - world.played for e in events if isinstance(e, Shifted)] == [4, 6]


def test_events_and_effects_of_different_kinds_are_never_equal():
    assert Opened(1, "A.md") != Taken(1, "A.md")
    assert Say("x") != MakeStub("x", "x") and Stop()
