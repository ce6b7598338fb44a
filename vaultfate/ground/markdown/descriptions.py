"""Which of a note's words describe it, and where a new description goes.

No guess is always right. So a guess is only ever quoted, and a rewrite replaces nothing but
what is marked as the description, or is all that the note says.
"""

import re
from typing import NamedTuple
from weakref import WeakKeyDictionary

from vaultfate.ground.markdown.edits import PassageEdit, span_edit
from vaultfate.ground.markdown.links import LINK
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import coarse_outline, heading_key, heading_level
from vaultfate.ground.markdown.passages import Passage, passages, title_of
from vaultfate.ground.vocabulary import SHIPPED, Vocabulary

_LONGER_THAN_A_VALUE = 120  # characters
_OF_IT = ("quest", "thread", "filler")  # as in "Short quest summary"
_TELLING = ("hook", "goals", "background")
_ASIDE = ("write up", "reward", "secret", "hidden", "aside")
_STRUCK = re.compile(r"(?s)~~.+?~~ ?")
_CAPTION = re.compile(r"(?:[\w'’]+ ){0,3}\w+\s*|\*\*[^*\n]{1,60}\*\*:?\s*")  # as "Main plot"
_SENTENCE = re.compile(r"(?:\S++ ++){7}\S")  # a bullet this long is more than a list's item
_OURS = re.compile(r"fate(?:log|triggers?)")
_TAGS_OR_BLOCK_ID = re.compile(r"(?:\s|#[^\s#]++|\^[\w-]++)*+")
_BLOCK_ID = re.compile(r"\s\^[A-Za-z0-9-]+\Z")
_MORE_THAN_A_PARAGRAPH = re.compile(r"(?m)^ *(?:$|[#|>]|```|~~~|[-*+] |\d+[.)] |---)")


class Description(NamedTuple):
    text: str = ""
    replaceable: bool = False
    passage: Passage | None = None  # None for a property


_found: WeakKeyDictionary[Note, dict[Vocabulary, Description]] = WeakKeyDictionary()


def find_description(note: Note, words: Vocabulary = SHIPPED) -> Description:
    found = _found.setdefault(note, {})
    return found.get(words) or found.setdefault(words, _best(note, words))


def _best(note: Note, words: Vocabulary) -> Description:
    if note.value("description"):
        return Description(note.value("description"), replaceable=True)
    ranks = ((_rank(note, passage, words), passage) for passage in passages(note, words))
    ranked = [(rank, passage) for rank, passage in ranks if rank is not None]
    rank, best = min(ranked, default=(None, None))
    for key, value in note.values.items() if rank != 0 else ():
        if value and words.means(key, "description", "summary"):
            return Description(value)
    if best is None:
        return Description()
    text = note.source(best.start, best.end)
    text = re.sub(r"\n[ \t>]+", "\n", text) if best.marks else text
    if "~~" in text:
        return Description(_STRUCK.sub("", text).strip(), passage=best)
    # Several labels mean several things described, such as the people in a quest.
    is_marked = rank == 0 and not (best.label and sum(p.label == best.label for _, p in ranked) > 1)
    return Description(text, is_marked or _is_all_it_says(note, best), best)


def marked(text: str, level: int = 2) -> str:
    return f"{'#' * level} Description\n{text}"


def new_description_edit(note: Note, text: str, ours: tuple[int, int] | None = None) -> PassageEdit:
    """For a note that has no description property. `ours` spans all that we put there last."""
    old = find_description(note)
    if ours:
        is_labelled = old.passage and _line_start(note, old.passage.start) == ours[0]
        first = old.passage if old.passage and is_labelled else Passage(*ours, "", "", ())
        return _replacing(note, first._replace(end=ours[1]), text)
    if old.replaceable and old.passage:
        # Unmarked, so much text would not be known for a description at the next twist.
        unmarked = _rank(note, old.passage, SHIPPED) and _MORE_THAN_A_PARAGRAPH.search(text)
        return _replacing(note, old.passage, marked(text) if unmarked else text)
    title = title_of(note)
    blocks = [b for b in coarse_outline(note) if not title or b.start > title.start]
    top = 6
    for heading in (block for block in blocks if block.kind == "heading"):
        top = min(top, heading_level(heading))
        if heading_level(heading) == top and _marks(heading.text):
            return _at_line(note, heading.start, "", f"\n{text}\n")
    # At the level of the next heading, so that nothing else comes to lie under ours.
    for block in blocks:
        if block.kind == "heading" or block.unclosed or block.text.startswith("%%"):
            level = heading_level(block) if block.kind == "heading" else 2
            return _at_line(note, block.start, f"{marked(text, level)}\n\n", "")
    if not note.body.strip():
        return PassageEdit("", marked(text))
    return _at_line(note, len(note.view.rstrip()) - 1, "", f"\n\n{marked(text)}")


def _marks(label: str) -> bool:
    """Only the word that we write ourselves makes a passage ours to replace."""
    is_ours = heading_key(label).endswith("description") and not label.endswith(" ::")
    return is_ours and bool(_is(label, SHIPPED, "description"))


def _is(label: str, words: Vocabulary, *concepts: str) -> set[str]:
    return words.made_of(label, *concepts, *_OF_IT).intersection(concepts)


def _rank(note: Note, passage: Passage, words: Vocabulary) -> int | None:
    """0 if it is marked as the description, higher for weaker signs, and None if it can't be."""
    for heading in passage.headings:
        night = words.means(re.split(r"(?<=\D)\d", heading)[0], "write up")  # "Session 3: Rain"
        if night or words.means(heading, *_ASIDE) or _OURS.fullmatch(heading_key(heading)):
            return None
    paragraph = passage.kind == "paragraph"
    above, names = passage.headings, passage.label.split("!")  # a callout has a title and a type
    if not passage.label:
        above, names = above[:-1], list(above[-1:])
    # Under "## The Reeve", a description is the reeve's.
    general = ("description", "summary", "details", *_TELLING, *_OF_IT)
    if all(words.made_of(heading, *general) for heading in above):
        if any(map(_marks, names)) and (passage.label or paragraph):
            return 0
        if any(_is(name, words, "description", "summary") for name in names):
            # A summary that holds a "**Premise:**" may open with its template's own words.
            return 1 if passage.label and any(_is(h, words, "summary") for h in above) else 2
    if not passage.label:
        span = note.view, passage.start, passage.end
        prose = paragraph or (passage.kind == "item" and _SENTENCE.match(*span))
        is_caption = _CAPTION.fullmatch(LINK.sub("link", note.view[passage.start : passage.end]))
        return 3 if prose and not is_caption else 4
    if "!" in passage.label:
        is_named = heading_key(names[0]) == heading_key(note.name)
        return 2 if is_named or words.means(names[-1], "quest", "hook") else 5
    if _is(passage.label, words, *_TELLING, "quest", "thread"):
        return 3
    is_announced = any(map(_marks, above[-1:])) and not words.means(passage.label, *_ASIDE)
    return 6 if is_announced or passage.end - passage.start > _LONGER_THAN_A_VALUE else None


def _is_all_it_says(note: Note, passage: Passage) -> bool:
    if passage.kind != "paragraph" or passage.label:
        return False
    if "%%" in note.view[passage.start : passage.end]:
        return False
    title, ours = title_of(note), False
    for block in coarse_outline(note):
        if block.kind == "heading":
            ours = bool(_OURS.fullmatch(heading_key(block.text)))
        others = [block.text]
        if block.start <= passage.start < block.end:
            others = [
                block.text[: passage.start - block.start],
                block.text[passage.end - block.start :],
            ]
        if not (ours or block == title or all(map(_TAGS_OR_BLOCK_ID.fullmatch, others))):
            return False
    return True


def _replacing(note: Note, passage: Passage, text: str) -> PassageEdit:
    start = _line_start(note, passage.start)
    label, old = note.view[start : passage.start], note.view[start : passage.end]
    if block_id := _BLOCK_ID.search(old):  # other notes link to the paragraph by this
        gap = "\n\n" if _MORE_THAN_A_PARAGRAPH.search(text) else " "
        text = _BLOCK_ID.sub("", text) + gap + block_id[0].strip()
    if label != passage.marks and _MORE_THAN_A_PARAGRAPH.match(text):
        label, text = label.rstrip(), "\n" + text
    indent = re.sub(r"[-*+]", " ", passage.marks)
    first, *rest = text.split("\n")
    lines = [label + first, *(indent + line if line else indent.rstrip() for line in rest)]
    return span_edit(note, start, passage.end, "\n".join(lines))


def _at_line(note: Note, offset: int, before: str, after: str) -> PassageEdit:
    start, end = _line_start(note, offset), note.line_end(offset)
    return span_edit(note, start, end, before + note.view[start:end] + after)


def _line_start(note: Note, offset: int) -> int:
    return max(note.view.rfind("\n", 0, offset) + 1, note.body_start)
