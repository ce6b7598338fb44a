"""The game, and the engine that plays it. It names no mechanic."""

# TEMPORARY from here on: the old paths, until nothing imports them.
import sys
from importlib import import_module
from types import ModuleType


class _Moved(ModuleType):
    def __getattr__(self, name: str) -> object:
        for new in _HOMES[self.__name__[10:]].split() if name[0] != "_" else ():
            if name in vars(module := import_module(f"vaultfate.{new}")):
                return vars(module)[name]
        raise AttributeError(name)


_HOMES = {
    "core.cadence": "core.players",
    "core.closing": "core.players",
    "core.effects.chains": "core.effects play.pieces.clocks.turns play.pieces.triggers.rules",
    "core.effects.changes": "core.effects",
    "core.effects.effects": "core.effects "
    "play.pieces.clocks.turns "
    "play.pieces.threads.effects "
    "play.pieces.triggers.rules",
    "core.effects.lines": "core.lines play.pieces.conflicts.note play.pieces.triggers.note",
    "core.effects.read": "core.scope",
    "core.effects.rules": "play.pieces.clocks.turns",
    "core.effects.scope": "core.scope",
    "core.effects.spelling": "core.scope play.pieces.clocks.rulebook",
    "core.effects.turns": "play.pieces.clocks.turns",
    "core.events": "core.players core.world",
    "core.log.lines": "core.lines",
    "core.log.quoting": "core.quoting",
    "core.log.recent": "core.lines",
    "core.log.recorder": "core.recorder",
    "core.triggers.parse": "play.pieces.triggers.words",
    "core.triggers.reactions": "play.pieces.triggers.rules",
    "core.triggers.read": "play.pieces.triggers.note",
    "core.triggers.triggers": "core.effects play.pieces.triggers.rules",
    "core.triggers.view": "play.pieces.triggers.card",
    "core.triggers.write": "play.pieces.triggers.note",
    "core.world_note.lines": "core.lines",
    "core.world_note.picks": "play.pieces.threads.note",
    "core.world_note.read": "core.reading",
    "core.world_note.settings": "core.settings",
    "core.world_note.view": "core.timeline",
    "play.pieces.boards.lines": "play.pieces.boards.note",
    "play.pieces.boards.read": "play.pieces.boards.note",
    "play.pieces.boards.view": "play.pieces.boards.card",
    "play.pieces.boards.write": "play.pieces.boards.note",
    "play.pieces.clocks.lines": "core.lines play.pieces.clocks.note",
    "play.pieces.clocks.play": "play.pieces.clocks.rules play.pieces.clocks.turns",
    "play.pieces.clocks.read": "play.pieces.clocks.note play.pieces.clocks.rulebook",
    "play.pieces.clocks.rule_cells": "play.pieces.clocks.rulebook",
    "play.pieces.clocks.rule_slips": "play.pieces.clocks.rulebook",
    "play.pieces.clocks.view": "play.pieces.clocks.card",
    "play.pieces.clocks.write": "play.pieces.clocks.note",
    "play.pieces.conflicts.lines": "play.pieces.conflicts.note",
    "play.pieces.conflicts.read": "play.pieces.conflicts.note",
    "play.pieces.conflicts.view": "play.pieces.conflicts.card",
    "play.pieces.conflicts.write": "play.pieces.conflicts.note",
    "play.pieces.quests.lines": "core.lines play.pieces.quests.note",
    "play.pieces.quests.questions": "play.pieces.quests.jobs play.pieces.quests.note",
    "play.pieces.quests.read": "play.pieces.quests.note",
    "play.pieces.quests.view": "play.pieces.quests.card",
    "play.pieces.quests.write": "play.pieces.quests.note",
    "play.pieces.rumours.heard": "play.pieces.rumours.note",
    "play.pieces.rumours.holding": "play.pieces.rumours.note",
    "play.pieces.rumours.lines": "play.pieces.rumours.note",
    "play.pieces.rumours.markup": "play.pieces.rumours.news",
    "play.pieces.rumours.read": "play.pieces.rumours.note",
    "play.pieces.rumours.view": "play.pieces.rumours.card",
    "play.pieces.rumours.write": "play.pieces.rumours.note",
    "play.pieces.threads.fate_check": "play.pieces.threads.rules",
    "play.pieces.threads.lines": "play.pieces.threads.note",
    "play.pieces.threads.read": "core.settings play.pieces.threads.note",
    "play.pieces.threads.view": "play.pieces.threads.card",
    "play.pieces.threads.write": "play.pieces.threads.note",
    "play.story.chronicle.cast": "core.chronicle",
    "play.story.chronicle.chronicle": "core.chronicle core.lines",
    "play.story.chronicle.effects": "core.world play.pieces.threads.effects",
    "play.story.chronicle.telling": "core.chronicle core.lines",
}
sys.modules.update({f"vaultfate.{old}": _Moved(f"vaultfate.{old}") for old in _HOMES})
