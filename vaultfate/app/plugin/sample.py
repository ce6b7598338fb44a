"""Laying the sample campaign in a new folder of the GM's own vault."""

import json
import re

from vaultfate.app.commands.starters import bases_view
from vaultfate.app.finish import Planned
from vaultfate.app.sample import sample_files
from vaultfate.core.steps.report import Report
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.edits import Change
from vaultfate.ground.paths import free_name
from vaultfate.vault.journal.steps import Step
from vaultfate.vault.journal.undo_store import MEMORY, next_up, recall
from vaultfate.vault.place import Place
from vaultfate.vault.source import Source

_FOLDER = "Saltmere sample"


def sample_folder(world: str) -> str:
    """Blank for a world of the GM's own."""
    return world.partition("/")[0] if re.fullmatch(rf"{_FOLDER}( \d+)?/[^/]+", world) else ""


def sample(source: Source) -> Planned:
    home = free_name(_FOLDER, lambda name: bool(source.under(f"{name}/"))) + "/"
    texts = {path: content.decode() for path, content in sample_files() if path[0] != "."}
    texts["Threads.base"] = bases_view(home, f"{home}Threads/")
    texts["Fate.md"] = texts.pop("Fate.md")  # last, so that no world is seen half made
    changes = tuple(
        Change(home + path, None, text, ())
        for path, text in texts.items()
        if not source.has_file(home + path) or path.endswith(".md")
    )
    # What this device did in a sample that has been removed must not be held against this one.
    steps = (each for undone in (False, True) for each in next_up(source, undone=undone))
    memory = recall(source)
    notes = {path: seen for path, seen in memory.notes.items() if not path.startswith(home)}
    store = (
        *((file, None) for file, kept in steps if kept.world.startswith(home)),
        (MEMORY, json.dumps(memory._replace(notes=notes))),
    )
    step = Step("Add the sample campaign", "sample", f"{home}Fate.md", changes, store=store)
    tx = Transaction(source, Place())
    return Planned(step, Report(source.name, None, step.label, [], [], [], [], None, [], tx))
