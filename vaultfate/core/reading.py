"""Reading a whole world."""

from contextlib import suppress

from vaultfate.core.doubles import warn_of_doubles
from vaultfate.core.excluded import excluded_from_play
from vaultfate.core.records import Record
from vaultfate.core.registry import MECHANICS
from vaultfate.core.settings import read_calendar, read_settings
from vaultfate.core.world import ENDED, Timeline, World
from vaultfate.ground.calendars.calendar import Calendar, DateError, Day, with_hint_year
from vaultfate.ground.calendars.dates import example, read_date
from vaultfate.ground.markdown.layout import FORMAT
from vaultfate.ground.markdown.marked_block import block_span
from vaultfate.ground.problems import Problem, Refusal, Unreadable
from vaultfate.vault.catalog import Catalog, WorldNotes
from vaultfate.vault.fields import Fields, keyword
from vaultfate.vault.publishing import stop_public_pieces


class Reading(Record):
    world: World | None  # None if the world note or its calendar has a problem
    problems: list[Problem]
    paths: dict[str, list[str]]  # the world's notes, by kind
    calendarium_today: Day | None

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.blocking]

    def errors_in(self, path: str | None) -> list[Problem]:
        return [problem for problem in self.errors if problem.path == path]


def read_world(catalog: Catalog, path: str) -> Reading:
    notes = WorldNotes(catalog, path)
    problems = [p for p in catalog.problems if catalog.world_of(p.path) in (path, None)]
    world, calendarium_today = read_timeline(notes, path), None
    if world:
        stop_public_pieces(notes)
        world.kinds = [mechanic.kind for mechanic in MECHANICS if mechanic.is_in(notes)]
        for kind in world.kinds:
            kind.read(notes, world)
        for kind in world.kinds:
            kind.check(notes, world)
        warn_of_doubles(notes, world)
        problems += excluded_from_play(notes, world)
        _notice_a_move(notes.fields(path), notes)
        try:
            if world.calendar.calendarium:
                from vaultfate.vault.calendarium import plugin_today

                calendarium_today = plugin_today(catalog.draft.source, world.calendar)
        except Unreadable as error:
            problems.append(error.problem._replace(blocking=False))
    return Reading(world, sorted({*problems, *notes.problems}), notes.paths, calendarium_today)


def read_timeline(notes: WorldNotes, path: str) -> World | None:
    """The world's calendar, settings and dates, with none of its pieces yet."""
    world_notes = (path, *notes.paths["world"])
    if any(p.blocking and p.path in world_notes for p in notes.catalog.problems):
        return None
    fields = notes.fields(path)
    _refuse_newer_format(fields)
    try:
        block_span(fields.note)
    except Unreadable as error:
        fields.problems.append(error.problem)
    calendar = read_calendar(fields, notes)
    if calendar is None:
        return None
    calendar = _in_its_own_year(calendar, fields)
    settings = read_settings(fields, notes, calendar)
    fields.require("today", example(calendar))
    rolled_through = fields.date("rolled_through", calendar)
    today = fields.read("today", lambda t: read_date(t, calendar, rolled_through), edited=True)
    heading_for = fields.date("heading_for", calendar)
    if today is None or not fields.ok:
        return None
    rolled_through = today if rolled_through is None else rolled_through
    timeline = Timeline(fields.path, today, rolled_through, heading_for)
    return World(calendar, settings, timeline, notes.catalog.draft.source.names)


def _in_its_own_year(calendar: Calendar, fields: Fields) -> Calendar:
    """So that a date copied from a message is one that this world could use."""
    for key in ("today", "rolled_through"):
        with suppress(DateError):
            year = calendar.date(read_date(fields.note.value(key), calendar)).year
            return with_hint_year(calendar, year)
    return calendar


def _refuse_newer_format(fields: Fields) -> None:
    version = fields.number("fate_format", 1, 10**9) or FORMAT
    if version > FORMAT:
        message = f"fate_format is {version}, but this vaultfate knows only up to {FORMAT}."
        raise Refusal(
            "A newer vaultfate wrote this vault. Upgrade vaultfate to use it. Nothing was changed.",
            [Problem(fields.path, fields.note.line_of("fate_format"), message)],
        )


def _notice_a_move(fields: Fields, notes: WorldNotes) -> None:
    """A world note that has left all its notes behind would pass weeks with nothing rolled."""
    catalog = notes.catalog
    if any(notes.paths[kind] for kind in notes.catalog.played):
        return
    played = (p for p, kind in catalog.kinds.items() if kind in catalog.played and kind != "rule")
    strays = (catalog.draft.note(path) for path in played if catalog.world_of(path) is None)
    if stray := next((n.path for n in strays if keyword(n.value("fate_state")) not in ENDED), None):
        fields.fail_at(
            1,
            f"nothing is in play in this note's folder, and {stray} is in no world. "
            "Move this note back above its notes, or move them into its folder.",
        )
