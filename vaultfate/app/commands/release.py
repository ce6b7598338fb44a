"""Take a note out of play.

It loses our properties, and keeps its log as plain text. Nothing that you wrote is removed.
"""

from io import BytesIO

from vaultfate.app.commands.adoption import our_keys
from vaultfate.app.table import Command
from vaultfate.core import registry
from vaultfate.core.form import Field, Values
from vaultfate.core.lines import Line, read_line
from vaultfate.core.steps.arguments import given
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.stubs import PutAway, waiting_stubs
from vaultfate.core.timeline import Picked
from vaultfate.ground.markdown.edits import LinesEdit, PropertyEdit, apply_edits
from vaultfate.ground.markdown.layout import LOG, SECRET
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.properties import spell
from vaultfate.ground.markdown.words import words
from vaultfate.ground.paths import fold_name
from vaultfate.vault.detect import detect
from vaultfate.vault.lookup import find_note
from vaultfate.vault.publishing import Publishers

_PROSE = ("rumour", "rumour_where", "deadline_hint", "reason", "description")


def _play(tx: Transaction, values: Values) -> Done:
    world = tx.world
    pieces = [tx.draft.note(path) for kind in tx.catalog.played for path in tx.reading.paths[kind]]
    path = given("name", values["name"], lambda name: find_note(name, pieces, "piece in play")).path
    if path in world.picks:
        picks = {other: total for other, total in world.picks.items() if other != path}
        tx.record(Picked(world.today, world.path, picks))
    stubs = (stub for stub in waiting_stubs(world) if stub.source == path)
    tx.record(*(PutAway(world.played, stub.path) for stub in stubs))
    note, kind = tx.draft.note(path), tx.catalog.kinds[path]
    keys = [
        "fate",
        "imported_as",
        "imported_from",
        *our_keys(kind),
        *registry.starters(world)[kind].defaults,
    ]
    # Where we took the prefix, the plain name is the GM's.
    ours = [key for key in note.properties if key.startswith("fate_")]
    ours += [key for key in keys if f"fate_{key}" not in ours]
    prose = (*_PROSE, *["deadline"] * ("(" in note.value("deadline")))  # which then has a remark
    ours = [key for key in ours if not (key.removeprefix("fate_") in prose and note.value(key))]
    # What stands above `fate` was there before we were.
    order = [*note.properties]
    theirs = order[: max(map(order.index, {"fate", "fate_fate"} & {*order}), default=0)]
    ours = [key for key in ours if key not in theirs or key.startswith(("fate", "last_check"))]
    tx.draft.edit(path, _removals(note, ours))
    is_among_threads = fold_name(path).startswith(fold_name(world.settings.folders["thread"]))
    if is_among_threads or detect(BytesIO(tx.draft.note(path).text.encode()).read):
        key = "fate_fate" if tx.draft.note(path).find("fate") else "fate"
        tx.draft.edit(path, [PropertyEdit(key, None, spell(False))])  # or it passes for a thread
    named = (key for key in dict.fromkeys(ours) if key not in ("fate", "fate_state", "last_check"))
    lost = [f"{key}: {note.value(key)}" for key in named if note.value(key)]
    tx.say(f"{path} is out of play." + f" It had {'; '.join(lost)}." * bool(lost))
    if values["clean"]:
        _clean(tx, path, order[len(theirs) :])
    if tx.draft.note(path).value("draft") == "true":
        tx.say("It stays unpublished until you change its publish and draft properties.")
    return Done(f"Release {note.name} on {tx.today}")


def _clean(tx: Transaction, path: str, added: list[str]) -> None:
    note, kinds = tx.draft.note(path), registry.lines()
    entries = [(date, text, read_line(text, kinds)) for date, text in log_entries(note)]
    keys = {words(f"{date}: {text}") for date, text, x in entries if x and not _is_theirs(x)}
    ours = [line.rstrip() for line in note.body.split("\n") if words(line) in keys]
    tx.draft.edit(path, [LinesEdit(LOG, tuple(ours), adding=False)] * bool(ours))
    if len(ours) < len(entries):
        tx.say("The lines of its log that have words of yours are kept.")
        return
    # We add the two marks together, and after `fate`. They stay if a site would take the note.
    note = tx.draft.note(path)
    removals = _removals(note, [*SECRET])
    bare = apply_edits(note, removals)[0]
    if " ".join(SECRET) in " ".join(added) and not Publishers(tx.source).would_take(bare):
        tx.draft.edit(path, removals)


def _is_theirs(line: Line) -> bool:
    """Whether it has a remark, an old description, or the reason for an ending or a deed."""
    why = "cause" if line.fields.get("by") == "Deed" else "reason"
    return any(key in line.fields for key in ("remark", "old", why))


def _removals(note: Note, keys: list[str]) -> list[PropertyEdit]:
    found = (note.properties[key][0] for key in dict.fromkeys(keys) if key in note.properties)
    return [PropertyEdit(each.key, note.written(each), None) for each in found]


COMMAND = Command(
    "Take out of play",
    (
        Field("name", "Piece", type="note", kinds=("piece",), positional=True, required=True),
        Field("clean", "Remove its log too", "Remove our lines from its log too.", "flag"),
    ),
    _play,
    dry_run=True,
    examples=("release Flood", 'release "Rats in the cellar" --clean'),
)
