"""Adopting every note in a folder of quests or plots."""

import re

from vaultfate.app.commands.adoption import Confirm, is_ours
from vaultfate.app.commands.new import New, plan_adoption
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.core.steps.arguments import refuse_several
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import heading_key
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.paths import fold_name, folder_of
from vaultfate.ground.problems import Problem, Refusal, Unreadable
from vaultfate.play.importers.finished import sign_of_being_finished
from vaultfate.vault.fields import keyword

MAX_AT_ONCE = 2000

_INDEX = re.compile(
    r"\d*(?:index|readme|moc|overview|(?:all|main|side)?quests?(?:log|list|board|index|overview)?)"
)


def folder_meant(tx: Transaction, typed: str) -> str | None:
    """By its path, or the end of that. It may hold nothing but other folders."""
    ending = fold_name("/" + typed.strip("/") + "/")
    folders = {
        path[: slash.end()]
        for path, notes in tx.source.folders.items()
        if notes and tx.catalog.world_of(path) == tx.path
        for slash in re.finditer("/", path)
    }
    fits = sorted(folder for folder in folders if fold_name("/" + folder).endswith(ending))
    fits = [folder for folder in fits if fold_name("/" + folder) == ending] or fits
    refuse_several(fits)
    if fits and tx.path.startswith(fits[0]):
        raise Refusal(f"{fits[0]} holds the whole world. Give a folder of quests or plots in it.")
    return next(iter(fits), None)


def refuse_too_many(count: int) -> None:
    if count > MAX_AT_ONCE:
        raise Refusal(
            f"That is {count:,} at once, past the limit of {MAX_AT_ONCE:,}. "
            "Give a smaller folder, or one part of a list as NOTE#Heading."
        )


def adopt_folder(tx: Transaction, folder: str, asked: New, confirm: Confirm | None) -> Done:
    apply_gm_edits(tx)
    paths = sorted(p for p in tx.source.under(folder) if tx.catalog.world_of(p) == tx.path)
    refuse_too_many(len(paths))
    theirs, plan = [path for path in paths if not is_ours(tx, path)], Plan()
    for path in theirs:
        try:
            if path not in tx.catalog.kinds and (errors := tx.reading.errors_in(path)):
                raise Unreadable(*errors[0][:3])
            if reason := _reason_to_leave(tx.draft.note(path)):
                tx.say(f"Left out {path}: {reason}.")
            else:
                plan_adoption(tx, plan, path, asked)
        except Unreadable as error:
            plan.pop(path, None)
            message = f"this is left out: {error.problem.message}"
            tx.warn(Problem(path, error.problem.line, message, blocking=False))
    tx.draft.carry_out(plan)
    if errors := [error for error in tx.reading.errors if error.path in plan]:
        raise Refusal("Nothing was changed.", errors)
    some = f"{len(plan)} {asked.kind}{'s' * (len(plan) != 1)}"
    if plan and confirm:
        confirm(f"Adopt your notes in {folder} as {some}? Each gains our properties and a log.")
    apply_gm_edits(tx)
    if known := len(paths) - len(theirs):
        tx.say(f"Notes in {folder} that are vaultfate's already: {known}.")
    if not plan:
        tx.say(f"There is nothing to adopt in {folder}")
        return Done()
    tx.say(f"Adopted your notes as {some}. Each has gained our properties and a log.")
    return Done(f"Adopt {some} from {folder[:-1]} on {tx.today}")


def _reason_to_leave(note: Note) -> str | None:
    name, folder = heading_key(note.name), folder_of(note.path)[:-1].rpartition("/")[2]
    if keyword(note.value("fate")) == "false":
        return "it says fate: false"
    if name == heading_key(folder) or _INDEX.fullmatch(name):
        return "it is named like an index. To play it, give its name to `vaultfate new`"
    if note.find("excalidraw_plugin") or note.find("kanban_plugin"):
        return "it is a plugin's drawing or board"
    finished = sign_of_being_finished(note)
    return finished and f"it looks finished, as {finished[1]}"
