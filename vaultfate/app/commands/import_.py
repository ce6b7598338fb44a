"""Put a list of hooks, or a folder of notes, in play.

Each entry in NOTE, or under NOTE#Heading, gets a note of its own. The list is never changed, and
importing it again makes no duplicates. Given a folder, it adopts each unfinished note.
"""

from functools import partial
from typing import NamedTuple

from vaultfate.app.commands.adoption import Confirm
from vaultfate.app.commands.import_folder import adopt_folder, folder_meant
from vaultfate.app.commands.import_list import import_list
from vaultfate.app.commands.new import New
from vaultfate.app.table import Command
from vaultfate.core.form import Choice, Field, Values
from vaultfate.core.steps.arguments import given, refuse_several
from vaultfate.core.steps.command import Done, Request
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.links import LINK, read_link
from vaultfate.ground.markdown.values import NewValue
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Refusal, Remedy, did_you_mean, quoted
from vaultfate.play.pieces.quests.read import read_tier
from vaultfate.play.pieces.threads.read import read_status
from vaultfate.vault.lookup import loosely


class Import(NamedTuple):
    name: str  # a note, one of its headings, or a folder
    kind: str = "thread"
    status: str = ""
    tier: str = ""


def import_threads(asked: Import, confirm: Confirm | None = None) -> Request:
    return Request("import", asked, partial(_import, asked=asked, confirm=confirm))


def _import(tx: Transaction, asked: Import, confirm: Confirm | None) -> Done:
    each = New(asked.kind, "", _given_values(tx, asked))
    typed = asked.name.replace("\\", "/").strip()
    path, headings = _note_meant(tx, typed)
    if path:
        return import_list(tx, tx.source.note(path), headings, each)
    if folder := folder_meant(tx, typed):
        return adopt_folder(tx, folder, each, confirm)
    raise Refusal(
        f"There is no note {quoted(asked.name)} in this vault, and no such folder in this world."
        + (_nearest(tx, typed) or " Give its name or its path.")
    )


def _nearest(tx: Transaction, typed: str) -> str:
    """Only as a hint: a wrong guess would put a whole list in play."""
    name = typed.partition("#")[0]
    names = sorted({name_of(path) for path in tx.source.under("")})
    holders = [each for each in names if loosely(name) in loosely(each)]
    return did_you_mean(name, holders, 0) or did_you_mean(name, names, 0.8)


def _given_values(tx: Transaction, asked: Import) -> dict[str, NewValue]:
    if asked.status and asked.kind == "quest":
        raise Refusal("A quest has no status.", fields=("status", "as"))
    if asked.tier and asked.kind != "quest":
        raise Refusal(
            "Only a quest has a tier.",
            (),
            Remedy("Import them as quests", values={"as": "quest"}),
            field="tier",
        )
    if asked.tier:
        levels = tx.world.settings.quest_levels
        return {"tier": given("tier", asked.tier, lambda typed: read_tier(typed, levels))}
    return {"status": given("status", asked.status, read_status)} if asked.status else {}


def _note_meant(tx: Transaction, typed: str) -> tuple[str | None, list[str]]:
    """And the headings to go down through."""
    if tx.source.names.has_path(typed):
        return typed, []
    if typed.startswith("[[") and typed.endswith("]]"):
        typed = typed[2:-2].partition("|")[0]
    name, *headings = [typed] if LINK.fullmatch(typed) else typed.split("#")
    fits = (
        [name]
        if tx.source.names.has_path(name)
        else tx.source.names.resolve(read_link(name), tx.path)
    )
    refuse_several(fits)
    return next(iter(fits), None), list(filter(str.strip, headings))


def _play(tx: Transaction, values: Values) -> Done:
    asked = Import(values["name"], values["as"] or "thread", values["status"], values["tier"])
    return _import(tx, asked, values.confirm)


COMMAND = Command(
    "Import a list or a folder",
    (
        Field(
            "name", "Note or folder", type="note", positional=True, required=True, metavar="NOTE"
        ),
        Field(
            "as",
            "Each becomes",
            "What each becomes. Default: thread.",
            "choice",
            choices=(Choice("thread"), Choice("quest")),
        ),
        Field("status", "Status", "For threads that have none. Default: Neutral."),
        Field("tier", "Tier", "For quests. Default: the middle one.", metavar="N"),
    ),
    play=_play,
    preview=True,
    dry_run=True,
    examples=(
        'import "Plot ideas" --dry-run',
        'import "Saltmere#Hooks" --status Bad',
        "import Quests/ --as quest",
    ),
)
