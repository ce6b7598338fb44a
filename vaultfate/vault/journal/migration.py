"""All that is known of formats 1 and 2. Only a vault that is in one of them loads this.

The migration is made in the draft, so a command that only looks sees it too, and the first change
writes it. Format 1's Chronicle, which has the dice in it, stays as it is: it is the GM's history.
"""

import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from zlib import crc32

from vaultfate.ground.markdown.edits import (
    BlockEdit,
    Change,
    Edit,
    PassageEdit,
    line_edits,
)
from vaultfate.ground.markdown.layout import FORMAT
from vaultfate.ground.markdown.links import LINK, as_words, link_from
from vaultfate.ground.markdown.marked_block import Drawn, parse_dashboard, read_block
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.plan import NotePlan
from vaultfate.ground.markdown.prose import read_box
from vaultfate.ground.markdown.words import unlinted, words
from vaultfate.ground.problems import Unreadable
from vaultfate.vault.catalog import Catalog
from vaultfate.vault.draft import Draft
from vaultfate.vault.fields import keyword
from vaultfate.vault.journal.steps import STATE_FOLDER, Kept, Step, encode
from vaultfate.vault.journal.undo_store import UNDO_FOLDER
from vaultfate.vault.sorter import require_intact

_DOTS = "%%[\u2800-\u28ff]{11,15}%%"
_DASHBOARD_SEAL = r" · seal ([0-9a-f]{8})\.(\d+)(?:\.[0-9a-f]{4}){2}"
_BRIEF_SEAL = r"(?m)^(<!-- vaultfate brief ends) · .{1,80}? · [\w+/]* · ([\w+/]*)( -->)"
_LEDGER_WORDS = (
    "vaultfate's record of its last changes, by which it notices a note that was saved from an "
    "older copy. Let it sync with the rest. There is nothing here to read or edit."
)
_TELL = "Tell the players the rumour of"
_TOLD = " · Word reached the party: "


def migrate(catalog: Catalog, world: str) -> tuple[list[str], dict[str, list[str]]]:
    """Gives what to tell the GM, and for today's brief, the lines that its seal shows are ours."""
    draft, drawn = catalog.draft, dict[str, list[str]]()
    note = require_intact(draft.note(world))
    block, paths = read_block(note), catalog.notes_of(world)
    edits = NotePlan(values={"fate_format": FORMAT}).edits(note)
    draft.edit(world, edits + [BlockEdit(block, _plain_dashboard(block))] * bool(block))
    chronicle = "".join(draft.note(path).view for path in paths["chronicle"])
    marked = (path for path, sign in (draft.source.signs | draft.source.filtered).items() if sign)
    for path in sorted(p for p in {*marked, *catalog.kinds} if catalog.world_of(p) == world):
        with suppress(Unreadable):  # reading the world will say what is wrong with it
            each = draft.note(path)
            if each.value("fate") == "ledger":
                _clear_ledger(draft, each)
            elif each.value("fate") == "brief" and (lines := _unseal(draft, each)):
                drawn |= {path: lines} if each.value("game_date") == note.value("today") else {}
            elif heard := _heard(each, chronicle):
                draft.edit(path, NotePlan(values={"rumour_heard": heard}).edits(each))
    draft.settle()
    said = [f"This world is now in format {FORMAT}. Upgrade vaultfate on your other devices too."]
    if any(_TELL in label for label in parse_dashboard(block).ticked):
        said.append("The ticked box told no rumour. Tick it again in the note of rumours to tell.")
    return said, drawn


def _plain_dashboard(block: str) -> str:
    """The seal shows which passage the GM typed. Failing that, the next redraw has to tell."""
    seal = re.search(_DASHBOARD_SEAL, block)
    block = re.sub(rf"{_DASHBOARD_SEAL}| · take \d+", "", block)
    old, dots = parse_dashboard(block), rf"(?m)^{_DOTS}$| {_DOTS}"
    rumour = rf"(?m)^[-*+] \[.\] (?:{_DOTS} )?{_TELL} \[\[[^\]]*\]\](?: {_DOTS})?$"
    as_drawn = [re.sub(r"^(\s*)[*+] ", r"\1- ", unlinted(line)) for line in old.lines]
    longest = min(20, 3000 // (len(old.lines) or 1))  # which bounds the search in a long one
    spans = ((at, at + n) for n in range(longest + 1) for at in range(len(old.lines) if n else 1))
    ways = [*map(_gist, old.lines)], [*map(_gist, as_drawn)]
    for start, end in spans if seal and not old.in_markers else ():
        if seal and (seal[1], seal[2]) in (_seal("".join(way[:start] + way[end:])) for way in ways):
            ours, typed = old.lines[:start] + old.lines[end:], "\n".join(old.lines[start:end])
            lines = re.sub(dots, "", re.sub(rumour, "", "\n".join(ours))).split("\n")
            return Drawn(tuple(lines), old.since).block() + f"\n\n{typed}" * bool(typed)
    return re.sub(dots, "", re.sub(rumour, "", block))


def _gist(line: str) -> str:
    """What the seal was made of: no ticks, links, hyphens or spaces."""
    text = f"[]{box.label}" if (box := read_box(line)) else line
    return "".join(re.sub(r"\[\[[^\[\]]*\]\]", "[[]]", text).replace("-", "").split())


def _seal(text: str) -> tuple[str, str]:
    return f"{_checksum(text.replace('[[]]', '')):08x}", str(text.count("[[]]"))


def _unseal(draft: Draft, brief: Note) -> list[str]:
    seal = re.search(_BRIEF_SEAL, brief.view)
    if not seal:
        return []
    number = brief.line_at(seal.start())
    draft.edit(brief.path, line_edits(brief, {number: _unsealed(brief.line(number))}))
    with suppress(ValueError):
        raw = b64decode(seal[2])
        sums = {int.from_bytes(raw[at : at + 3]) for at in range(0, len(raw), 3)}
        return [x for x in brief.view.splitlines() if _checksum(x.strip()) & 0xFFFFFF in sums]
    return []


def _unsealed(text: str) -> str:
    return re.sub(_BRIEF_SEAL, r"\1\3", text)


def _clear_ledger(draft: Draft, ledger: Note) -> None:
    """Whatever the GM has typed in it stays, in a note that is now theirs."""
    ours = re.compile(r"[0-9a-f]{8} [\[{]|```(text)?\s*$|[<=>]{7}")
    lines = ledger.text[ledger.body_start :].splitlines(keepends=True)
    kept = "".join(x for x in lines if not ours.match(x) and words(x) != words(_LEDGER_WORDS))
    if not kept.strip() and ledger.values.keys() <= {"fate", "publish", "draft"}:
        draft.delete(ledger.path)
    else:
        draft.put(Note(ledger.path, ledger.text[: ledger.body_start] + kept))
        draft.edit(ledger.path, NotePlan(values={"fate": None}).edits(draft.note(ledger.path)))


def _heard(note: Note, chronicle: str) -> tuple[str, ...]:
    """Format 1 kept the day of a telling in the note, and its words only in the Chronicle."""
    date = note.value("rumour_told")
    if not date or note.value("rumour_heard"):
        return ()
    for about, told in re.findall(rf"- {re.escape(date)}: (.*?){_TOLD}(.*)", chronicle)[::-1]:
        if (link := LINK.search(about)) and link_from(link).name == note.name:
            # A secret's name went out as an ellipsis, and comments not at all.
            pattern = ".*".join(re.escape(keyword(part)) for part in as_words(told).split("…"))
            shown = {x: re.sub(r"(?s)%%.*?%%|<!--.*?-->", "", x) for x in note.items("rumour")}
            fits = (x for x in shown if re.fullmatch(pattern, keyword(as_words(shown[x]))))
            return tuple(fits) or (told.strip(),)
    return ()


def old_run(fields: dict[str, Any]) -> Step:
    """One that an older version left unfinished. It is finished as it was planned."""
    store: list[tuple[str, str | None]] = [(f"{STATE_FOLDER}/undone.json", None)]
    if re.fullmatch(r"\d{9}\.json(\.gz)?", fields["undoes"]):
        store.append((UNDO_FOLDER + fields["undoes"], None))
    if fields["undoable"]:  # the journal can't list the store, so this is numbered to come last
        store.append((f"{UNDO_FOLDER}100000000.json.gz", encode(old_step(fields))))
    return Step(**{key: fields[key] for key in Step._fields if key in fields}, store=tuple(store))


def old_step(fields: dict[str, Any]) -> Kept:
    """One in the undo store. Taking it back brings back no ledger, seal or older format."""
    return Kept(fields["label"], fields["world"], tuple(_changes(fields)), fields["known"])


def _changes(fields: dict[str, Any]) -> Iterator[Change]:
    def text(old: str | None) -> str | None:
        return old and _unsealed(re.sub("\0vaultfate left out [0-9]+ [0-9]+\0", "\0\n", old))

    for path, before, after, old_edits in fields["changes"]:
        edits: list[Edit] = [
            e._replace(old=_unsealed(e.old), new=_unsealed(e.new))
            if isinstance(e, PassageEdit)
            else e
            for e in old_edits
            if not isinstance(e, BlockEdit) and e[0] != "fate_format"
        ]
        is_ledger = Note(path, after or before or "").value("fate") == "ledger"
        if not is_ledger and (edits or None in (before, after)):
            yield Change(path, text(before), text(after), tuple(edits))


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))
