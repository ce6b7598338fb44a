"""Reading faction conflicts."""

from vaultfate.core.cadence import read_cadence, read_every
from vaultfate.core.effects.lines import EFFECT, TOWARD
from vaultfate.core.log.lines import Line, read_line
from vaultfate.core.world import World
from vaultfate.ground.calendars.spans import Span
from vaultfate.ground.markdown.links import LINK, as_words, read_link
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.paths import fold_name
from vaultfate.play.pieces.conflicts.lines import BALANCES
from vaultfate.play.pieces.conflicts.rules import HIGH, LOW, Conflict, Side
from vaultfate.vault.fields import Fields
from vaultfate.vault.world_notes import WorldNotes

KEYS = ("side_3", "side_18", "balance", "every", "last_check")


def read(notes: WorldNotes, world: World) -> None:
    for fields in notes.of_kind("conflict"):
        fields.warn_of_typos(*KEYS)
        state = fields.state("paused", "closed")
        cadence, opened = read_cadence(fields, world, read_every(fields, world) or Span(months=1))
        balance = fields.number("balance", LOW, HIGH, edited=True)
        conflict = Conflict(
            fields.path,
            fields.title,
            read_side(fields, "side_3"),
            read_side(fields, "side_18"),
            balance,
            cadence,
            state,
            opened,
            _course(fields, balance),
        )
        if fields.ok and _faction(conflict.side_3) == _faction(conflict.side_18):
            fields.fail("side_18", "side_3 and side_18 are the same faction. Change one.")
        if fields.ok:
            world.put(conflict)


def read_side(fields: Fields, key: str) -> Side:
    fields.require(key, "The Red Hand")
    typed = fields.text(key)
    return Side(read_link(typed).name if LINK.fullmatch(typed) else as_words(typed), typed)


def _faction(side: Side) -> str:
    """The same whether it is typed as a link or as a name."""
    return fold_name(read_link(side.typed).target if LINK.fullmatch(side.typed) else side.name)


def _course(fields: Fields, balance: int | None) -> tuple[int, ...]:
    logged = (read_line(text, BALANCES) or _pushed(text) for _, text in log_entries(fields.note))
    shifts = [line.fields for line in logged if line]
    start = [int(shifts[0]["was"])] if shifts and "was" in shifts[0] else []
    course = (*start, *(int(shift["balance"]) for shift in shifts))
    # The GM may have moved it by hand since the last roll.
    return course if balance is None or course[-1:] == (balance,) else (*course, balance)


def _pushed(text: str) -> Line | None:
    effect = EFFECT.read(text)
    return (
        TOWARD.read(effect.fields["outcome"]) if effect and "target" not in effect.fields else None
    )
