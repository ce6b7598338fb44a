"""The links that the GM has put in a piece's note, as against those that we have."""

from vaultfate.ground.markdown.escaping import one_line
from vaultfate.ground.markdown.layout import LOG, TRIGGERS
from vaultfate.ground.markdown.links import LINK, link_from
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import blank_comments, coarse_outline, heading_key

MAX_LINKS = 12
_REACH = 500_000  # characters, so that a vast note is quick
_OUR_SECTIONS = {heading_key(LOG), heading_key(TRIGGERS)}


def own_text(note: Note) -> str:
    """Without code, and without the sections whose links lead to other pieces."""
    kept, ours = [], False
    for block in coarse_outline(note):
        if block.kind == "heading":
            ours = heading_key(block.text) in _OUR_SECTIONS
        if not ours and block.kind != "code":
            kept.append(block.text)
    return "\n".join(kept)


def links_in(note: Note) -> list[str]:
    """As they were typed, in its properties or its text."""
    listed = (item for key in note.properties if key != "rule" for item in note.items(key))
    links: dict[str, str] = {}
    text = blank_comments("\n".join([*listed, own_text(note)]))
    for found in LINK.finditer(text, 0, _REACH):
        target = link_from(found).target
        if target and not found["embed"] and "://" not in target and "`" not in found[0]:
            links.setdefault(target.casefold(), one_line(found[0].replace("\\|", "|")))
    return list(links.values())[:MAX_LINKS]
