"""Which of a note's tables and lists a link means."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from vaultfate.core.tables.grid import grid_of
from vaultfate.core.tables.listings import Listing, as_anchor, listings, subheadings
from vaultfate.core.tables.roll_column import goes_on, names_dice
from vaultfate.core.tables.words import plain
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import heading_key
from vaultfate.ground.problems import did_you_mean
from vaultfate.vault.fields import BadValue

_CALLOUT = re.compile(r"\[![^\]]*\][+-]?")


def listing_at(note: Note, anchor: str) -> Listing:
    """`anchor` is `#^block`, `#Name`, `#Outer#Inner` or empty."""
    found = listings(note)
    fits = _fits(found, anchor) or _scenes(note, anchor)
    if wholes := {_wholes(note).get(one, one) for one in fits}:
        if len(wholes) > 1:
            raise BadValue(_which_one(note, fits))
        return wholes.pop()
    if "^" in anchor:
        wanted = "^" + anchor.rpartition("^")[2].strip()
        hint = did_you_mean(wanted, (f"^{id}" for one in found for id in one.block_ids))
        fix = hint or " Put that on a line of its own below the table."
        raise BadValue(f"finds no table or list marked {wanted} in {note.path}.{fix}")
    if found:
        hint = did_you_mean(anchor.split("#")[-1], (h.text for one in found for h in one.under))
        raise BadValue(f"finds no table or list under that heading in {note.path}.{hint}")
    raise BadValue(f"finds no table or list in {note.path}. Add one, or link to another note.")


def _scenes(note: Note, anchor: str) -> list[Listing]:
    """A heading with no table or list anywhere under it gives its own subheadings."""
    last = _key(anchor.rpartition("#")[2])
    return _fits([one for one in subheadings(note) if _headings(one)[-1] == last], anchor)


@lru_cache(maxsize=64)
def _wholes(note: Note) -> dict[Listing, Listing]:
    """By each of its parts, a long table that goes on under the same header with the next total."""
    runs: list[list[Listing]] = []
    for table in (one for one in listings(note) if one.is_table):
        if runs and _continues(runs[-1][-1], table):
            runs[-1].append(table)
        else:
            runs.append([table])
    wholes: dict[Listing, Listing] = {}
    for first, *rest in (run for run in runs if run[1:]):
        rows = first.rows + [row for part in rest for row in part.rows[1:]]
        wholes |= dict.fromkeys((first, *rest), replace(first, rows=rows))
    return wholes


def _continues(above: Listing, below: Listing) -> bool:
    header = above.rows[0].cells
    if not header or header != below.rows[0].cells or not names_dice(header[0]):
        return False
    ends, starts = ([r.cells[0] for r in one.rows[1:] if any(r.cells)] for one in (above, below))
    return bool(ends and starts) and goes_on(ends[-1], starts[0])


def _fits(found: list[Listing], anchor: str) -> list[Listing]:
    if "^" in anchor:
        wanted = anchor.rpartition("^")[2].strip().casefold()
        return [one for one in found if wanted in map(str.casefold, one.block_ids)]
    keys = [_key(name) for name in anchor.split("#") if name.strip()]
    fits = [one for one in found if set(keys) <= set(_headings(one))]
    if keys and fits:
        fits = [one for one in fits if _headings(one)[-1] == keys[-1]] or fits
    elif keys:  # so that a table with no heading or id of its own needs no edit
        around = (one for one in found if set(keys[:-1]) <= set(_headings(one)))
        fits = [one for one in around if keys[-1] in map(_key, _labels(one))]
    # Beside a table with dice, a list with no name of its own is the GM's remarks on it.
    tables = [one for one in fits if one.is_table]
    if len(tables) == 1 < len(fits) and grid_of(tables[0]).numbered:
        return [
            one for one in fits if one.is_table or one.block_ids or one.under != tables[0].under
        ]
    return fits


def _key(name: str) -> str:
    return heading_key(name) or name.strip()


def _headings(listing: Listing) -> list[str]:
    return [_key(heading.text) for heading in listing.under]


def _labels(listing: Listing) -> Iterator[str]:
    """A title above it, with or without what follows a dash or colon, and its columns' headings."""
    titles = [plain(_CALLOUT.sub("", line)) for line in listing.above]
    starts = [re.split(r" [-–—·] |: | \(", title)[0] for title in titles]
    columns = map(plain, listing.rows[0].cells[:20][::-1] if listing.is_table else ())
    return (label for label in (*starts, *titles, *columns) if 0 < len(label) <= 60)


def _which_one(note: Note, fits: list[Listing]) -> str:
    lines = ", ".join(str(listing.line) for listing in fits[:10]) + ", ..." * (len(fits) > 10)
    anchors = [anchor for listing in fits[:4] if (anchor := own_anchor(note, listing))]
    links = " or ".join(f"[[{note.name}{anchor}]]" for anchor in anchors)
    by_id = f"Put a line such as ^mine below one, and link to [[{note.name}#^mine]]."
    fix = f"Say which, as in {links}." if links else by_id
    return f"could mean several tables or lists in {note.path}, at lines {lines}. {fix}"


def own_anchor(note: Note, listing: Listing) -> str:
    """One that means this listing alone, or else nothing."""
    headings = [as_anchor(heading.text) for heading in listing.under]
    labels = [as_anchor(label) for label in _labels(listing)]
    ids = [f"#^{id}" for id in listing.block_ids]
    within = ["".join(headings[-1:]) + label for label in labels]
    choices = (*ids, *headings[-1:], "".join(headings), *labels, *within)
    return next((a for a in choices if a and _fits(listings(note), a) == [listing]), "")
