"""Reading the world note's settings: its calendar, and how the game is played."""

import re
from functools import partial
from typing import TYPE_CHECKING

from vaultfate.core.registry import MECHANICS
from vaultfate.core.timeline import MAX_JOURNEY
from vaultfate.core.world import OnExpiry, Selection, Settings, proficiency_bonus
from vaultfate.ground.calendars.calendar import Calendar
from vaultfate.ground.calendars.presets import OTHER_NAMES, PRESETS
from vaultfate.ground.calendars.spans import Span, add_span, read_span
from vaultfate.ground.markdown.layout import PLACEHOLDERS
from vaultfate.ground.markdown.links import LINK, read_link
from vaultfate.ground.problems import Unreadable, did_you_mean
from vaultfate.vault.catalog import Catalog, WorldNotes
from vaultfate.vault.fields import (
    UNREADABLE_VALUE,
    BadValue,
    Fields,
    complaint,
    keyword,
    one_of,
    whole_number,
)

if TYPE_CHECKING:
    from vaultfate.core.tables import RandomTable

KEYS = (
    *("fate_format", "calendar", "today", "rolled_through", "party_level", "seed", "heading_for"),
    *("next_picks", "checks", "check_days", "selection", "on_expiry", "quest_levels", "git_commit"),
    *(f"{kind}_template" for kind in PLACEHOLDERS),
    *("twist_table", "advance_by", "language", "party_at"),
)
_SELECTIONS: tuple[Selection, ...] = ("rotate", "urgent", "random", "picked")


def preset_named(typed: str) -> Calendar | None:
    return PRESETS.get(OTHER_NAMES.get(keyword(typed), keyword(typed)))


def no_such_calendar(typed: str, catalog: Catalog) -> BadValue:
    named = catalog.draft.source.names.resolve(read_link(typed), "")
    if problem := next((p for p in catalog.problems if p.path in named), None):
        return BadValue(f"can't be read. {problem}")
    hint = did_you_mean(keyword(typed), PRESETS) or f" Use one of: {', '.join(PRESETS)}."
    return BadValue(f'is neither a preset nor a note with "fate: calendar".{hint}')


def read_calendar(fields: Fields, notes: WorldNotes) -> Calendar | None:
    def find(typed: str) -> Calendar | None:
        path = notes.linked(typed, fields.path, "calendar")
        if (preset := preset_named(typed)) and not (path and LINK.search(typed)):
            return preset
        if not path:
            raise no_such_calendar(typed, notes.catalog)
        from vaultfate.vault.calendars import read_calendar_note

        calendar, problems = read_calendar_note(notes.fields(path).note)
        notes.fields(path).problems += problems
        return calendar

    return fields.read("calendar", find) if fields.note.value("calendar") else PRESETS["harptos"]


def read_settings(fields: Fields, notes: WorldNotes, calendar: Calendar) -> Settings:
    of_mechanics = (key for mechanic in MECHANICS for key in mechanic.settings)
    fields.warn_of_typos(*KEYS, *of_mechanics, *(t.setting for t in notes.catalog.types.values()))
    checks = fields.number("checks", 0, 100_000)
    if checks is None:
        checks = proficiency_bonus(fields.number("party_level", 1, 20) or 1)
    templates = {
        kind: fields.read(f"{kind}_template", partial(_template, kind, fields, notes))
        for kind in PLACEHOLDERS
    }
    return Settings(
        fields.text("seed"),
        checks,
        _check_days(fields, calendar),
        fields.read("selection", lambda t: one_of(t, _SELECTIONS, "a way to select")) or "rotate",
        fields.read("on_expiry", read_on_expiry) or "twist",
        fields.number("quest_levels", 1, 500) or 5,
        fields.flag("git_commit"),
        _folders(fields, notes),
        {kind: text for kind, text in templates.items() if text is not None},
        fields.read("twist_table", partial(_table, fields, notes)),
        _advance_by(fields, calendar),
        fields.read("language", _language) or "en",
        fields.text("party_at"),
    )


def read_on_expiry(typed: str) -> OnExpiry:
    choices: tuple[OnExpiry, ...] = ("twist", "fade")
    return one_of(typed, choices, "a way to expire")


def _language(typed: str) -> str:
    from vaultfate.ground.language import read_language

    try:
        return read_language(typed)
    except ValueError as error:
        raise BadValue(str(error).rpartition('" ')[2]) from None


def _advance_by(fields: Fields, calendar: Calendar) -> Span | None:
    """A slip here costs only its box."""
    typed = fields.note.value("advance_by")
    try:
        span = read_span(typed, calendar) if typed else Span()
        if add_span(calendar, 0, span) > add_span(calendar, 0, MAX_JOURNEY):
            raise BadValue(f"is past the limit of {MAX_JOURNEY.years} game years at once.")
    except UNREADABLE_VALUE as error:
        fields.fail("advance_by", complaint("advance_by", typed, error), blocking=False)
        return None
    return span if any(span) else None


def _check_days(fields: Fields, calendar: Calendar) -> tuple[int, ...]:
    typed = fields.note.value("check_days")
    longest = max(m.days for m in calendar.months if not m.festival and not m.rule)
    try:
        if typed and calendar.style == "day count":
            raise BadValue("needs a calendar with months. Delete it, or change the calendar.")
        days = re.split(r"(?:[\s,;&]|and|st|nd|rd|th)+", typed.casefold())
        return tuple(sorted({whole_number(day, 1, longest) for day in days if day}))
    except BadValue as error:
        fields.fail("check_days", complaint("check_days", typed, error))
        return ()


def _folders(fields: Fields, notes: WorldNotes) -> dict[str, str]:
    folders = notes.catalog.folders(fields)
    for kind, folder in folders.items():
        setting = notes.catalog.types[kind].setting
        if notes.catalog.world_of(folder) != fields.path:
            fields.fail(setting, f"{folder} belongs to another world. Set {setting} to another.")
    return folders


def _table(fields: Fields, notes: WorldNotes, typed: str) -> "RandomTable":
    from vaultfate.core.tables.read import read_random_table

    return read_random_table(typed, fields.path, notes)


def _template(kind: str, fields: Fields, notes: WorldNotes, typed: str) -> str:
    """Templates may lie in a folder that we otherwise skip."""
    draft = notes.catalog.draft
    paths = draft.source.names.resolve(read_link(typed), fields.path)
    if not paths:
        raise BadValue("links to no note. Mend the link, or delete the setting.")
    try:
        note = draft.note(paths[0])
    except Unreadable as error:
        raise BadValue(f"can't be read: {error.problem.message}") from None
    known = PLACEHOLDERS[kind].split()
    for found in re.finditer(r"\{\{ *(\w+) *\}\}", note.body):
        if found[1].casefold() not in known:
            hint = did_you_mean(found[1], known) or f" It may use: {', '.join(known)}."
            line = note.line_at(note.body_start + found.start())
            message = f"{found[0]} is no placeholder, and will be copied as it is.{hint}"
            notes.fields(note.path).fail_at(line, message, blocking=False)
    return note.body.replace("\r\n", "\n")
