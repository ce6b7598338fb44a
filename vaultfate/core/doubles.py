"""Noticing a dawn that two devices both played, once a sync has merged their notes."""

from collections import defaultdict

from vaultfate.core.lines import read_line, recent_entries
from vaultfate.core.timeline import DOUBTFUL_GAP
from vaultfate.core.world import World
from vaultfate.ground.calendars.spans import add_span
from vaultfate.vault.catalog import WorldNotes

ROLLS = ("check", "quest", "board", "conflict", "rule")
"""The kinds of line that a piece logs once a dawn."""
_OPENING = 3  # characters that two lines of one kind share, which spares most runs any parsing


def warn_of_doubles(notes: WorldNotes, world: World) -> None:
    long_ago = add_span(world.calendar, world.played, DOUBTFUL_GAP.times(-1))
    just_ended = (p.path for p in world.players().values() if (p.ended_on or long_ago) > long_ago)
    kinds = [line for kind in world.kinds for line in kind.lines if line.name in ROLLS]
    for path in (*world.live_players(), *just_ended):
        fields, alike = notes.fields(path), defaultdict(list)
        for date, text in recent_entries(fields.note):
            alike[date, text[:_OPENING]].append(text)
        for (date, _), texts in alike.items():
            lines = (read_line(text, kinds) for text in texts if len(texts) > 1)
            rolls = [line for line in lines if line]
            if len(rolls) > 1:
                fields.fail_at(
                    fields.note.line_at(fields.note.view.rfind(f" {date}: {rolls[-1].text[:9]}")),
                    f"this is a second roll for {date}, as when two devices play one week, or a "
                    "line with your words in it outlasts an undo. "
                    "Delete the lines that you don't want, here and in the Chronicle, "
                    "and see that the properties agree.",
                    blocking=False,
                )
