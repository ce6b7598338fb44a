"""Make a thread, quest, job board, conflict, rule or clock.

If a note of that name exists, it is adopted: it gains our properties and a log, and nothing of
yours changes. In a terminal, you are asked first.
"""

from collections.abc import Iterator
from functools import partial

from vaultfate.app.commands import new_rules
from vaultfate.app.commands.adoption import (
    New,
    is_ours,
    note_meant,
    piece_for,
    plan_adoption,
    plan_linked_piece,
    starting_text,
    usable_name,
)
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core import registry
from vaultfate.core.form import Field, Form, Values
from vaultfate.core.kind import Starter
from vaultfate.core.steps.arguments import given
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.spans import add_span, find_span
from vaultfate.ground.markdown.layout import TRIGGERS
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.paths import folder_of, name_of
from vaultfate.ground.problems import Problem, Refusal, Remedy, Unreadable
from vaultfate.play.importers.finished import sign_of_being_finished
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.vault.fields import BadValue, one_of
from vaultfate.vault.lookup import loosely
from vaultfate.vault.publishing import why_public
from vaultfate.vault.vocabulary import vocabulary_of

_NAME = Field("name", "Name", positional=True, required=True)
_BY_A_LINK = Remedy("Make a piece that links to it", "", {"linked": True})
_LAST = (
    Field("starts", "Starts", "It lies dormant till this date, or for a span.", "date"),
    Field("description", "Description", "One paragraph.", "prose"),
    Field("linked", "", "Leave the note as it is, and make a piece that links to it.", "flag"),
)


def _play(kind: str, starter: Starter, tx: Transaction, values: Values) -> Done:
    apply_gm_edits(tx)
    world, plan = tx.world, Plan()
    if kind == "rule" and _is_theirs(tx, values["name"]):  # so it is the table to roll
        values.update({"name": "", "from": tx.source.names.link(values["name"])})
    typed = {
        f.name: _spelled(f, values) for f in starter.fields if values[f.name] not in ("", None)
    }
    asked = new_rules.understood(
        tx, New(kind, values["name"], typed, values["description"]), values
    )
    start = None
    if values["starts"].strip().casefold() not in ("", "now"):
        start = given("starts", values["starts"], partial(_read_start, world=world))
    existing = note_meant(tx, asked.name, kind)
    if existing:
        path = _adopt(tx, plan, existing, asked, starter.label, values)
    else:
        folder = world.settings.folders[kind]
        title = as_words(asked.name).removeprefix(folder)
        path = f"{folder}{usable_name(title)}.md"
        plan[path].created = starting_text(tx, path, asked._replace(name=title))
        tx.say(f"Made {path}.", *_near_misses(tx, path))
    if start is not None:
        plan[path].values["fate_state"] = "dormant"
        plan[path].lines[TRIGGERS] = [f"- [ ] On {world.calendar.format(start)}: start"]
        tx.say(f"It lies dormant until {world.calendar.format(start)}.")
    tx.draft.carry_out(plan)
    _refuse_slips(tx, path, values, start)
    apply_gm_edits(tx)
    return Done(f"{'Adopt' if path == existing else 'Add'} {name_of(path)} on {tx.today}")


def _is_theirs(tx: Transaction, path: str) -> bool:
    return tx.source.names.has_path(path) and path not in tx.catalog.kinds


def _spelled(field: Field, values: Values) -> str | int:
    """As its choices have it."""
    typed: str | int = values[field.name]
    if not field.choices or field.type == "note":
        return typed
    choices, what = [choice.value for choice in field.choices], f"a {field.name}"
    return given(field.name, str(typed), partial(one_of, choices=choices, what=what))


def _adopt(tx: Transaction, plan: Plan, path: str, asked: New, what: str, values: Values) -> str:
    _refuse_unfit(tx, path, asked.kind, values["linked"])
    note = _as_readable(tx.draft.note(path))
    if values["linked"]:
        piece = plan_linked_piece(tx, plan, note, asked)
    else:
        try:
            piece = plan_adoption(tx, plan, path, asked)
        except Unreadable as error:
            why = f"You already have {path}, and its properties can't be read."
            fix = "Mend them, choose another name, or play it by a link."
            raise Refusal(f"{why} {fix}", error.problems, _BY_A_LINK) from None
    question = f"You already have {path}."
    if finished := sign_of_being_finished(note, vocabulary_of(tx.source)):
        line, sign = finished
        question += f" It looks finished, as {sign}."
        message = f"this looks finished, as {sign}, but is in play now. If it is over, undo this."
        tx.warn(Problem(path, line, message, blocking=False))
    if piece != path:
        why = f" It is public, as {why}." if (why := why_public(tx.source, note)) else ""
        tx.say(f"{path} is left as it is.{why} Made {piece}, which links to it and has the log.")
        return piece
    said = f"Adopted {path}, a note that you already had, as the {what}."
    if values["name"] != path:  # the GM may have meant a new note, and not known of this one
        values.confirm(f"{question} Adopt it as the {what}?")
        said += " For a new note instead, undo this and give another name."
    tx.say(f"{said} It gains our properties and a log.")
    return path


def _as_readable(note: Note) -> Note:
    """Just its body, if its properties can't be read."""
    try:
        _ = note.values
    except Unreadable:
        return Note(note.path, note.body)
    return note


def _refuse_unfit(tx: Transaction, path: str, kind: str, linked: bool) -> None:
    world = tx.catalog.world_of(path)
    if piece := piece_for(tx, path):
        raise Refusal(f"{path} is in play already, as {piece}.")
    if is_ours(tx, path):
        ours = f"one of vaultfate's notes ({tx.catalog.kinds[path]})"
        raise Refusal(f"{path} already exists, as {ours}. Choose another name.")
    if not linked and path not in tx.catalog.kinds and (errors := tx.reading.errors_in(path)):
        raise Refusal(f"{path} already exists.", errors)
    if kind == "rule":
        raise Refusal(f"{path} already exists. Choose another name for the rule.")
    if not linked and (world != tx.path or path in tx.source.excluded):
        why = f"is outside {folder_of(tx.path) or 'this world'}, the folder that is played"
        if path in tx.source.excluded:
            why = "is among Obsidian's templates or excluded files, which are never played"
        elif world:
            why = f"belongs to the world of {world}"
        raise Refusal(f"{path} {why}. Move it, or play it by a link.", (), _BY_A_LINK)


def _near_misses(tx: Transaction, path: str) -> Iterator[str]:
    """What to say of a note that the GM may have meant to adopt, rather than make this one."""
    name, paths = loosely(name_of(path)), (p for ps in tx.source.folders.values() for p in ps)
    alike = (p for p in paths if len(name) <= len(name_of(p)) + 3 <= 2 * len(name) + 3)
    others = (p for p in alike if name in loosely(name_of(p)) and p not in tx.catalog.kinds)
    if other := min((p for p in others if p not in tx.source.excluded), default=""):
        is_outside = tx.catalog.world_of(other) != tx.path
        then = "move that into this world's folder" if is_outside else "give its whole name"
        yield f"If you meant to adopt {other}, undo this and {then}."


def _read_start(typed: str, world: World) -> Day:
    if (span := find_span(typed, world.calendar)) is None:
        day = read_date(typed, world.calendar, world.now)
    else:
        day = add_span(world.calendar, world.now, span)
    if day <= world.played:
        now = world.calendar.format(world.played)
        raise BadValue(f"must be later than {now}. To start it now, leave that out.")
    return day


def _refuse_slips(tx: Transaction, path: str, values: Values, start: Day | None) -> None:
    """The note is read back as any other is, and a fault is laid at the field that it came from."""
    note, world, errors = tx.draft.note(path), tx.world, tx.reading.errors_in(path)
    for error in errors:
        for key in (key for key in values if note.find(key) and note.line_of(key) == error.line):
            message = error.message.removeprefix("fate_").removeprefix(f"{key} ")
            raise Refusal(message, field=key)
    if errors and path not in tx.draft.created:
        raise Refusal("Nothing was changed.", errors)
    if errors:
        raise Refusal(" ".join(error.message for error in errors))
    if start is not None and (thread := world.find(Thread, path)) and thread.last_day < start:
        raise Refusal(
            f"would pass before it starts, on {world.calendar.format(start)}. "
            "Give a later one, or a span, which counts from the start.",
            field="deadline",
        )


def _fields(kind: str, starter: Starter) -> list[Field]:
    name = _NAME._replace(required=kind != "rule")
    source, numbers = [new_rules.FROM] * (kind == "rule"), [new_rules.SET] * (kind == "clock")
    return [name, *source, *starter.fields, *numbers, *_LAST]


def _propose(kind: str, tx: Transaction, values: Values) -> Form:
    fields = [f for f in _fields(kind, registry.starters(tx.world)[kind]) if f.label]
    if not tx.source.names.has_path(values["name"]):
        return Form([*new_rules.offered(tx, fields, values)])
    if kind == "rule" and _is_theirs(tx, values["name"]):
        about = "A new rule rolls its table as time passes. This note is left as it is."
        return Form([field for field in fields if field.name != "from"], [about])
    note = _as_readable(tx.draft.note(values["name"]))
    about = "It gains a few properties and a log."
    if why_public(tx.source, note):
        about = "It is public, so an unpublished piece that links to it will have the log."
    fields = [field._replace(default=None) if note.find(field.name) else field for field in fields]
    return Form(
        [*new_rules.offered(tx, fields, values)], [f"{about} Nothing that you wrote changes."]
    )


def _subcommands() -> Iterator[Command]:
    for kind, starter in registry.starters().items():
        yield Command(
            f"Add a {starter.label}",
            _fields(kind, starter),
            partial(_play, kind, starter),
            propose=partial(_propose, kind),
            examples=starter.examples,
            name=f"new {kind}",
            help=starter.help,
        )


COMMAND = Command(
    "Add",
    subcommands=_subcommands,
    examples=(
        'new thread "The Flood" --status Bad --deadline "6 weeks"',
        'new quest "Rats in the cellar" --tier 5',
    ),
)
