"""Laying the sample campaign in a new folder of the GM's own vault."""

from vaultfate.app.commands.starters import bases_view
from vaultfate.app.finish import Planned
from vaultfate.app.sample import sample_files
from vaultfate.core.steps.report import Report
from vaultfate.ground.markdown.edits import Change
from vaultfate.ground.paths import free_name
from vaultfate.vault.journal.steps import Step
from vaultfate.vault.source import Source

_FOLDER = "Saltmere sample"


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
    step = Step("Add the sample campaign", "sample", f"{home}Fate.md", changes, undoable=False)
    said = [f"It is all in the folder {home[:-1]}. Delete that when you have done with it."]
    said.append('For your own campaign, choose "Start a world" in the command palette.')
    return Planned(step, Report(source.name, None, step.label, [], said, [], [], None, []))
