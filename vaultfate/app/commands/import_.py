"""Put a list of hooks, or a folder of notes, in play.

Each entry in NOTE, or under NOTE#Heading, gets a note of its own. The list is never changed, and
importing it again makes no duplicates. Given a folder, it adopts each unfinished note.
"""

import re
from contextlib import suppress

from vaultfate.app.commands.adoption import New, is_ours, plan_adoption
from vaultfate.app.commands.import_list import EACH, import_list, question, read_list, within_limit
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core.form import Choice, Field, Form, Values
from vaultfate.core.steps.arguments import given, refuse_several
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.links import LINK, read_link
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.markdown.properties import NewValue
from vaultfate.ground.paths import fold_name, folder_of, name_of
from vaultfate.ground.problems import Problem, Refusal, Remedy, Unreadable, did_you_mean, quoted
from vaultfate.play.importers.finished import reason_to_leave
from vaultfate.play.importers.sections import sections
from vaultfate.play.pieces.quests.note import read_tier
from vaultfate.play.pieces.threads.note import read_status
from vaultfate.vault.lookup import loosely
from vaultfate.vault.vocabulary import vocabulary_of

_NAME = Field("name", "Note or folder", type="note", positional=True, required=True, metavar="NOTE")
_KINDS = (Choice("thread", "A thread"), Choice("quest", "A quest"))
_AS = Field("as", "Each becomes", "Default: thread.", "choice", choices=_KINDS)
_STATUS = Field("status", "Status", "For threads that have none. Default: Neutral.")
_TIER = Field("tier", "Tier", "For quests. Default: the middle one.", metavar="N")


def _import(tx: Transaction, values: Values) -> Done:
    path, headings = _meant(tx, values)
    kind = values["as"] or "thread"
    if values.may_ask and path.endswith("/") and not values["status"] and _of_quests(tx, path):
        kind = values["as"] or values.ask(_AS._replace(default="quest")) or kind
    each = New(kind, "", _given_values(tx, values, kind))
    if path.endswith("/"):
        return _adopt_folder(tx, path, each, values)
    return import_list(tx, tx.source.note(path), headings, each, values)


def _propose(tx: Transaction, values: Values) -> Form:
    try:
        path, headings = _meant(tx, values)
    except Refusal:
        return Form([_NAME])
    fields, about = [_NAME._replace(default=values["name"])], list[str]()
    kind = values["as"] or ("quest" if _of_quests(tx, path) else "thread")
    with suppress(Refusal):  # the preview says what is wrong
        if not path.endswith("/"):
            note = tx.source.note(path)
            titles = (s.title for s in sections(note, vocabulary_of(tx.source)).all_below())
            parts = [Choice("", "The whole note"), *map(Choice, dict.fromkeys(titles))]
            fields += [Field("heading", "Under", type="choice", choices=parts)] * (len(parts) > 1)
            if (reading := read_list(tx, note, headings)).doubts:
                asked, about = question(tx, reading, headings)
                fields.append(asked)
    fields += [_AS._replace(default=kind, help=""), _TIER if kind == "quest" else _STATUS]
    return Form(fields, about)


def _of_quests(tx: Transaction, path: str) -> bool:
    folders = path.split("/")[-3:-1] if path.endswith("/") else ()
    return any(vocabulary_of(tx.source).mentions(folder, "quest") for folder in folders)


def _given_values(tx: Transaction, values: Values, kind: str) -> dict[str, NewValue]:
    if values["status"] and kind == "quest":
        raise Refusal("A quest has no status.", fields=("status", "as"))
    if values["tier"] and kind != "quest":
        as_quests = Remedy("Import them as quests", values={"as": "quest"})
        raise Refusal("Only a quest has a tier.", (), as_quests, field="tier")
    if values["tier"]:
        levels = tx.world.settings.quest_levels
        return {"tier": given("tier", values["tier"], lambda typed: read_tier(typed, levels))}
    return {"status": given("status", values["status"], read_status)} if values["status"] else {}


def _meant(tx: Transaction, values: Values) -> tuple[str, list[str]]:
    """A note and the headings to go down through, or a folder, which ends in a slash."""
    typed, names = values["name"].replace("\\", "/").strip(), tx.source.names
    if typed.startswith("[[") and typed.endswith("]]"):
        typed = typed[2:-2].partition("|")[0]
    name, *headings = (
        [typed] if LINK.fullmatch(typed) or names.has_path(typed) else typed.split("#")
    )
    fits = [name] if names.has_path(name) else names.resolve(read_link(name), tx.path)
    refuse_several(fits := fits or _folders_named(tx, typed))
    if not fits:
        # Only as a hint: a wrong guess would put a whole list in play.
        known = sorted({name_of(path) for path in tx.source.under("")})
        holders = [each for each in known if loosely(name) in loosely(each)]
        hint = did_you_mean(name, holders, 0) or did_you_mean(name, known, 0.8)
        raise Refusal(
            f"There is no note {quoted(values['name'])} in this vault, and no such folder in this "
            f"world.{hint or ' Give its name or its path.'}"
        )
    return fits[0], list(filter(str.strip, [*headings, values.get("heading", "")]))


def _folders_named(tx: Transaction, typed: str) -> list[str]:
    """By its path, or the end of that. It may hold nothing but other folders."""
    ending = fold_name("/" + typed.strip("/") + "/")
    ours = (f for f, notes in tx.source.folders.items() if notes and _is_here(tx, f))
    folders = {path[: slash.end()] for path in ours for slash in re.finditer("/", path)}
    fits = sorted(folder for folder in folders if fold_name("/" + folder).endswith(ending))
    return [folder for folder in fits if fold_name("/" + folder) == ending] or fits


def _is_here(tx: Transaction, path: str) -> bool:
    return tx.catalog.world_of(path) == tx.path


def _adopt_folder(tx: Transaction, folder: str, asked: New, values: Values) -> Done:
    if tx.path.startswith(folder):
        raise Refusal(f"{folder} holds the whole world. Give a folder of quests or plots in it.")
    apply_gm_edits(tx)
    paths = sorted(path for path in tx.source.under(folder) if _is_here(tx, path))
    within_limit(len(paths))
    theirs, plan = [path for path in paths if not is_ours(tx, path)], Plan()
    for path in theirs:
        try:
            if path not in tx.catalog.kinds and (errors := tx.reading.errors_in(path)):
                raise Unreadable(*errors[0][:3])
            alone = folder_of(path) != folder and len(tx.source.folders[folder_of(path)]) == 1
            if reason := reason_to_leave(
                tx.draft.note(path), vocabulary_of(tx.source), alone=alone
            ):
                tx.say(f"Left out {path}: {reason}.")
            elif (piece := plan_adoption(tx, plan, path, asked)) != path:
                tx.say(f"{path} is public, so it stays as it is, and {piece} links to it.")
        except Unreadable as error:
            plan.pop(path, None)
            message = f"this is left out: {error.problem.message}"
            tx.warn(Problem(path, error.problem.line, message, blocking=False))
    tx.draft.carry_out(plan)
    if errors := [error for error in tx.reading.errors if error.path in plan]:
        raise Refusal("Nothing was changed.", errors)
    if known := len(paths) - len(theirs):
        tx.say(f"Notes in {folder} that are vaultfate's already: {known}.")
    if not plan:
        tx.say(f"There is nothing to adopt in {folder}")
        return Done()
    some = f"{len(plan)} {asked.kind}{'s' * (len(plan) != 1)}"
    values.confirm(f"Adopt your notes in {folder} as {some}? Each that isn't public gains a log.")
    apply_gm_edits(tx)
    tx.say(f"Your notes in {folder} are played as {some}.")
    return Done(f"Adopt {some} from {folder[:-1]} on {tx.today}")


COMMAND = Command(
    "Import a list or a folder",
    (_NAME, _AS, _STATUS, _TIER, EACH),
    play=_import,
    propose=_propose,
    preview=True,
    dry_run=True,
    examples=(
        'import "Plot ideas" --dry-run',
        'import "Saltmere#Hooks" --status Bad',
        "import Quests/ --as quest",
    ),
)
