"""Reading what the GM gave a command: values, and names of notes."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.problems import Refusal
from vaultfate.vault.fields import UNREADABLE_VALUE, complaint
from vaultfate.vault.lookup import find_note, fitting

_T = TypeVar("_T")


def refuse_several(paths: list[str]) -> None:
    if len(paths) > 1:
        raise Refusal(f"Several notes have that name. Give one's path: {', '.join(paths)}.")


def given(field: str, typed: str, parse: Callable[[str], _T]) -> _T:
    """Read a field's value as we would from a note."""
    try:
        return parse(typed)
    except UNREADABLE_VALUE as error:
        raise Refusal(complaint("", typed, error).strip(), field=field) from None


def find_path(tx: Transaction, typed: str, what: str, preferred: Iterable[str], *kinds: str) -> str:
    """The note of these kinds that a name means. If it fits several, the `preferred` win."""
    notes = [tx.draft.note(path) for kind in kinds for path in tx.reading.paths[kind]]
    fits, likely = fitting(typed, notes), set(preferred)
    candidates = [note for note in fits if note.path in likely] or notes
    try:
        path = given("name", typed, lambda name: find_note(name, candidates, what)).path
    except Refusal as refusal:  # it may be one that is too broken to be known
        raise Refusal(refusal.message, () if fits else tx.reading.errors, field="name") from None
    if errors := tx.reading.errors_in(path):
        raise Refusal("Mend that, then try again.", errors)
    return path
