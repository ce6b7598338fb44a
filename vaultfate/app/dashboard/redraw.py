"""Redrawing the dashboard, as the last stage of every step, and saving what was typed in it."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, islice
from zlib import crc32

from vaultfate.app.dashboard.boxes import SURELY_UNDO, UNDO, is_ours, spent, ticks
from vaultfate.app.dashboard.view import GANTT, RECEIPT, Dashboard, dashboard_of, draw, has_rumours
from vaultfate.core import registry
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.edits import BlockEdit
from vaultfate.ground.markdown.escaping import literal, unescaped
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.markdown.marked_block import Drawn, gist, letters, parse_dashboard, read_block
from vaultfate.ground.markdown.prose import read_box, unticked, without_stamps
from vaultfate.ground.markdown.words import words
from vaultfate.ground.problems import Problem, Unreadable
from vaultfate.vault.publishing import why_public
from vaultfate.vault.sorter import has_git_markers

MAX_RECEIPT = 900
_OUR_SHAPES = (
    r"\||[-*+] +(?:\[|(?:Day )?-?\d\S*:|\W*Problem|Look at|And \d|To tell|The world)"
    r"|  (?:\u200b|[xy]-axis|line |tickInterval)"
)


def redraw(tx: Transaction, done: Done, extra: Sequence[Problem] = ()) -> Dashboard | None:
    try:
        note = tx.draft.note(tx.path)
        block = read_block(note)
        if has_git_markers(note) or note.unclosed or why_public(tx.source, note):
            return None
    except Unreadable:
        return None  # there is nowhere safe to write; the problem is among the reading's
    if not (block or tx.reading.world):
        return None
    old, journey = parse_dashboard(block), done.journey
    since = old.since
    if journey and journey.reached != journey.start:
        is_resumed = since and tx.source.note(tx.path).value("heading_for")
        since = since if is_resumed else tx.world.calendar.format(journey.start)
    elif done.undoing:  # back to what the advance before it brought, if that is the last step now
        earlier = re.match(r"Advance from (.+) to ", done.undoing.next_label)
        since = earlier[1] if earlier else since
    is_strange = tx.recall().drawn.get(tx.path) not in (None, _checksum(old.lines))
    typed = _typed_text(tx, old) if old.typed_in or (is_strange and old.lines) else ""
    keep_rumour_boxes(tx, bool(done.undoing))
    dashboard = dashboard_of(tx, since)
    step = literal(done.undoing.next_label if done.undoing else done.label)
    undo = (UNDO + step) * bool(step) if done.undoing or done.label else _undo_box(old.lines)
    dashboard = dashboard._replace(
        problems=list(dict.fromkeys([*extra, *dashboard.problems])),
        undo="" if f"] {undo}" in typed else spent(tx).get(words(undo)) or undo,
    )
    waiting = _ticks_that_wait(tx, dashboard, typed, bool(done.undoing))
    if typed:
        tx.say("What you typed inside the dashboard is now just below it.")
    dashboard = dashboard._replace(receipt=_receipt(tx, done) or _old_receipt(old.lines))
    lines = draw(dashboard, tx.source.names, waiting)
    # To put a linter's styling back would only start a rally with it.
    if since != old.since or old.typed_in or typed or not _read_alike(lines, old.lines):
        new = Drawn(lines, since).block() + f"\n\n{typed}" * bool(typed)
        tx.draft.redraw(tx.path, BlockEdit(block, new))
        tx.remember(tx.recall()._replace(drawn={**tx.recall().drawn, tx.path: _checksum(lines)}))
    return dashboard


def keep_rumour_boxes(tx: Transaction, undoing: bool = False) -> None:
    world = tx.reading.world
    if world and (tx.reading.paths["rumours"] or has_rumours(registry.todos(world))):
        from vaultfate.app.dashboard.rumour_boxes import offer_rumours

        offer_rumours(tx, undoing)


def _checksum(lines: Sequence[str]) -> list[str]:
    """Kept on this device, to show an edit that leaves as many letters as there were."""
    return [str(crc32(gist("\n".join(lines)).lower().encode()))]


def _read_alike(lines: Sequence[str], others: Sequence[str]) -> bool:
    ours, theirs = ([line for line in each if line.strip()] for each in (lines, others))
    pairs = zip(ours, theirs, strict=True)
    return len(ours) == len(theirs) and all(a == b or words(a) == words(b) for a, b in pairs)


def nothing_done(*labels: str) -> str:
    named = " or ".join(f'"{unescaped(as_words(label))}"' for label in labels)
    return f"Nothing was done for the box {named}"


def _ticks_that_wait(tx: Transaction, dashboard: Dashboard, typed: str, undoing: bool) -> set[str]:
    """As words. The GM is told of each that is dropped."""
    if not (ticked := ticks(tx)):
        return set()
    boxes = (*dashboard.moves, *dashboard.brief, *dashboard.picks)
    offered = set() if undoing else {words(dashboard.undo), *(words(box.label) for box in boxes)}
    for label in (label for label in ticked if words(label) not in offered):
        if f"] {label}" in typed:
            why = "you typed it"
        elif undoing:
            why = "it was ticked before this"
        elif dashboard.today:
            why = f"the world has moved on since it was drawn, and is at {tx.today}"
        else:
            why = "the world can't be read"
        tx.say(f"{nothing_done(label)}, because {why}.")
    return offered.intersection(map(words, ticked))


def _receipt(tx: Transaction, done: Done) -> str:
    said = [f"Done: {done.label}."] if done.label else []
    said += tx.messages
    if said:
        said += [f"{warning.path}: {warning.message}" for warning in tx.warnings]
    text = " ".join(said)
    return literal(text if len(text) <= MAX_RECEIPT else text[:MAX_RECEIPT] + "…")


def _old_receipt(lines: Sequence[str]) -> str:
    return next((line[len(RECEIPT) :] for line in lines if line.startswith(RECEIPT)), "")


def _undo_box(lines: Sequence[str]) -> str:
    """Its label. One that is plainly ours comes before any that the GM may have typed."""
    boxes = (read_box(line) for line in lines if UNDO in line or SURELY_UNDO in line)
    labels = [box.label for box in boxes if box and box.label.startswith((UNDO, SURELY_UNDO))]
    return max(labels, key=is_ours, default="")


def _typed_text(tx: Transaction, old: Drawn) -> str:
    """Against the dashboard of the vault as we found it, since our own lines may be out of date."""
    found = dashboard_of(Transaction(tx.source, tx.place, tx.path), old.since)
    openings = accumulate(_undo_box(old.lines).split(), "{} {}".format)
    undo = next(filter(is_ours, openings), "")
    found = found._replace(receipt=_old_receipt(old.lines), undo=undo)
    drawn, lines = draw(found, tx.source.names), old.lines
    if old.typed_in:
        typed = _typed_lines(old, drawn)
    else:  # another device drew it, unless to put one line back makes it ours again
        ours, strange = tx.recall().drawn[tx.path], islice(_strange_lines(lines, drawn), 30)
        tries = ((at, x) for at, xs in strange for x in xs if letters(x) == letters(lines[at]))
        typed = {at for at, x in tries if _checksum([*lines[:at], x, *lines[at + 1 :]]) == ours}
    runs = groupby(enumerate(old.lines), lambda each: each[0] in typed or not each[1].strip())
    passages = ("\n".join(line for _, line in run).strip("\n") for kept, run in runs if kept)
    return "\n\n".join(text for text in (*old.in_markers, *passages) if text.strip())


def _typed_lines(old: Drawn, drawn: Sequence[str]) -> set[int]:
    """The least that accounts for the letters gained. Failing that, too much and not too little."""
    gained = None if old.size is None else letters("\n".join(old.lines)) - old.size
    typed, doubtful = dict[int, int](), dict[int, int]()  # each line's letters that may be the GM's
    for at, replaced in _strange_lines(old.lines, drawn):
        line = old.lines[at]
        shorter = [ours for ours in replaced if _adds_to(ours, line)]
        if shorter:
            typed[at] = letters(line) - max(map(letters, shorter))
        elif box := read_box(line):
            if not is_ours(box.label):
                typed[at] = letters(line)
            elif gained and not replaced:  # a merge has brought it back
                gained -= letters(line)
        else:
            openings = (words(ours).split()[:2] for ours in replaced)
            is_like_ours = re.match(_OUR_SHAPES, line) or words(line).split()[:2] in openings
            (doubtful if is_like_ours else typed)[at] = letters(line)
    if gained == sum(typed.values()):
        return set(typed)
    typed |= doubtful
    # The receipt can't be drawn again from the vault, so nothing shows that it is as we wrote it.
    receipts = (at for at, line in enumerate(old.lines) if line.startswith(RECEIPT))
    is_unexplained = 0 < (gained or 0) != sum(typed.values())
    return {*typed, *(at for at in receipts if is_unexplained or old.lines[at][-1] not in ".…")}


def _strange_lines(lines: Sequence[str], drawn: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """Each that we wouldn't draw, with those of ours that it stands in place of."""
    from difflib import SequenceMatcher

    def keys(these: Sequence[str]) -> list[tuple[int, str]]:
        keyed = (words(unticked(without_stamps(line))) for line in these)
        return [(at, key) for at, key in enumerate(keyed) if key]

    ours, found = keys(drawn), keys(lines)
    matcher = SequenceMatcher(None, [k for _, k in ours], [k for _, k in found], autojunk=False)
    for step, start, end, first, last in matcher.get_opcodes():
        for at, _ in found[first:last] if step != "equal" else ():
            if lines[at] not in GANTT.split("\n"):
                yield at, [drawn[each] for each, _ in ours[start:end]]


def _adds_to(ours: str, line: str) -> bool:
    rest = iter(re.findall(r"\w+", words(line)))
    wanted = re.findall(r"\w+", words(ours))
    return letters(line) > letters(ours) > 0 and all(word in rest for word in wanted)
