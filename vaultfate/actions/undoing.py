"""Taking back the last step: only what is still ours, and never a word of the GM's."""

from itertools import islice
from zlib import crc32

from vaultfate.actions.old_copies import days_undone, uphold_undo
from vaultfate.actions.place import worlds_meant
from vaultfate.actions.run import Run, Undoing
from vaultfate.actions.transaction import Action
from vaultfate.notes.dashboard import parse_dashboard
from vaultfate.notes.edits import Change, LinesEdit, PassageEdit, inverse, passage_spans
from vaultfate.notes.escaping import inline, one_line
from vaultfate.notes.layout import LOG
from vaultfate.notes.marked_block import read_block, with_block, without_block
from vaultfate.notes.note import Note
from vaultfate.notes.problems import Problem, Refusal
from vaultfate.notes.prose import description, unticked
from vaultfate.reading.stubs import ticked_boxes
from vaultfate.vault.renames import find_after, with_mended_links
from vaultfate.vault.steps import Step
from vaultfate.vault.undo_store import Memory, UndoStore


def undo() -> Action:
    return Action("undo", (), take_back)


def last_step(run: Run) -> tuple[str, Step] | None:
    """In the world that was named or that the GM stands in, or else in any."""
    worlds = run.catalog.worlds
    if run.place.world:
        worlds = worlds_meant(run.catalog, run.place)
    elif here := run.catalog.world_of(run.place.folder):
        worlds = [here]
    return next(iter(_steps(run, worlds, 1)), None)


def take_back(run: Run) -> None:
    last = last_step(run)
    if last is None:
        raise Refusal("There is nothing to undo. Only changes made on this device can be.")
    file, step = last
    worlds = run.catalog.worlds
    run.path = worlds[0] if len(worlds) == 1 else step.world
    if run.path in worlds and run.reading.world:  # reading it also refuses a newer format
        uphold_undo(run)
    before = _steps(run, [run.path], 2)[1:]
    run.undoing = Undoing(file, before[0][1].label if before else "")
    stubs = {path for path, kind in run.catalog.kinds.items() if kind in ("twist", "stub")}
    touched = [path for change in step.changes if (path := _revert(run, step, change))]
    for path in sorted(stubs.intersection(touched)):
        _untick(run, path)
    takes, held, undone = run.recall()
    take = max(takes.get(run.path, 0), run.dashboard.take) + 1
    left_as = {path: fingerprint(run, path) for path in touched if run.draft.exists(path)}
    if run.path in left_as:
        undone = {**undone, run.path: days_undone(run)}
    run.memory = Memory({**takes, run.path: take}, {**held, **left_as}, undone)
    run.label = f'Undo "{step.label}"'


def fingerprint(run: Run, path: str) -> str:
    """How a note stands, as far as the watcher would act on it unasked."""
    note = run.draft.note(path)
    return note.value("today") if path == run.path else str(crc32(note.text.encode()))


def _steps(run: Run, worlds: list[str], how_many: int) -> list[tuple[str, Step]]:
    others = set(run.catalog.worlds) - set(worlds)
    steps = UndoStore(run.place.root).newest_first()
    return list(islice((pair for pair in steps if pair[1].world not in others), how_many))


def _revert(run: Run, step: Step, change: Change) -> str | None:
    """Gives the path at which the note was found."""
    path: str | None = change.path
    if not (run.place.root / change.path).is_file():
        path = run.path if change.path == step.world and run.path != step.world else None
        path = path or find_after(run.draft.index, step, change)
    if path is None:
        if change.before is not None:
            _leave(run, change.path, "this note can't be found, so its changes were not undone.")
        return None
    note = run.draft.note(path)
    change = with_mended_links(change, note.text, run.draft.index.names)
    untouched = without_block(note.text) == without_block(change.after or "")
    if change.before is None and untouched and path == change.path and not _typed_in(note):
        run.draft.delete(path)
        return None
    if change.before is not None and untouched and not _typed_in(Note(path, change.before)):
        restored, block = Note(path, change.before), read_block(note) if path == run.path else ""
        run.draft.put(with_block(restored, block) if block else restored, inverse(change.edits))
    else:
        run.warnings += run.draft.edit(path, inverse(change.edits))
        _keep_old_description(run, path, change)
        if change.before is None:
            _leave(run, path, "you have written in this note or renamed it, so it stays.")
    return path


def _keep_old_description(run: Run, path: str, change: Change) -> None:
    """Where it could not be put back, its last copy would go with our log line or our stub."""
    logged = [e.lines for e in change.edits if isinstance(e, LinesEdit) and e.heading == LOG]
    if change.before is None or not logged:
        return
    old, ours = (one_line(description(Note(path, text or ""))) for text in change[1:3])
    now = run.draft.note(path)
    if old not in (ours, one_line(description(now))) and old not in one_line(now.text):
        date = logged[0][0].partition(": ")[0]
        line = f'{date}: Before a rewrite that was undone, it read: "{inline(old)}"'
        run.draft.edit(path, [LinesEdit(LOG, (line,))])
        _leave(run, path, "its description could not be put back, so the old one is in its log.")


def _typed_in(note: Note) -> bool:
    return note.text != without_block(note.text) and parse_dashboard(read_block(note)).typed_in


def _untick(run: Run, path: str) -> None:
    """A ticked box would settle the stub all over again."""
    note = run.draft.note(path)
    for _, box in reversed(ticked_boxes(note)):
        line = note.view.split("\n")[box.line - 1].rstrip()
        earlier = sum(note.line_at(at) < box.line for at, _ in passage_spans(note, line))
        run.draft.edit(path, [PassageEdit(line, unticked(line), earlier)])


def _leave(run: Run, path: str, message: str) -> None:
    run.warnings.append(Problem(path, 1, message, blocking=False))
