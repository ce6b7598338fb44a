"""A calendar as a note: reading one, and writing one just as a GM might by hand."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from vaultfate.ground.calendars.calendar import Calendar, LeapDay, Month
from vaultfate.ground.calendars.leap_wording import in_words, read_leap_rule
from vaultfate.ground.calendars.spans import bare_name
from vaultfate.ground.markdown.escaping import literal
from vaultfate.ground.markdown.layout import SECRET
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.markdown.note import Note, new_note
from vaultfate.ground.markdown.properties import NewValue
from vaultfate.ground.markdown.tables import TableRow, unformatted
from vaultfate.ground.paths import file_name
from vaultfate.ground.problems import Problem, quoted
from vaultfate.vault.cells import is_blank, read_cell, read_rows
from vaultfate.vault.fields import BadValue, Fields, keyword, one_of, whole_number

MAX_MONTHS = 100
MAX_DAYS = 10_000
MAX_LEAP_DAYS = 100
COLUMNS = {
    "name": ("name", "month", "months", "monthname"),
    "days": ("days", "length", "day", "numberofdays", "noofdays", "daycount"),
    "kind": ("kind", "type"),
    "years": ("years", "leap", "leapyears", "leaprule", "when", "every"),
    "after": ("after", "afterday"),
}
SUM_ROWS = ("total", "totals")
_KINDS = ("month", "festival", "leap day", "leap festival", "leap month")
_KIND_SPELLINGS = {
    "": "month",
    "intercalary": "festival",
    "holiday": "festival",
    "leap": "leap day",
    "leapday": "leap day",
}


@lru_cache(maxsize=8)
def read_calendar_note(note: Note) -> tuple[Calendar | None, list[Problem]]:
    fields = Fields(note)
    fields.require("week", "7")
    fields.warn_of_typos(
        "week", "week_restarts", "first_weekday", "era", "date_format", "year_zero"
    )
    weekdays = _listed(note, "week")
    if len(weekdays) < 2:
        weekdays = ()
    week = len(weekdays) or fields.read("week", _days) or 7
    calendar = Calendar(
        note.name,
        _months(fields),
        week,
        fields.flag("week_restarts"),
        fields.read("first_weekday", lambda typed: _weekday(typed, week, weekdays)) or 0,
        weekdays,
        _listed(note, "era"),
        date_format=fields.read("date_format", read_date_format) or "",
        calendarium=fields.text("calendarium"),
        year_zero=fields.flag("year_zero"),
    )
    if fields.ok and (fault := calendar_fault(calendar)):
        fields.fail_at(note.line_at(note.body_start), fault)
    return calendar if fields.ok else None, fields.problems


def calendar_fault(calendar: Calendar) -> str:
    months = calendar.months
    leap_days = sum(len(month.leap_days) for month in months)
    if len(months) > MAX_MONTHS:
        return f"the calendar is past the limit of {MAX_MONTHS} months and festivals."
    if leap_days > MAX_LEAP_DAYS:
        return f"the calendar is past the limit of {MAX_LEAP_DAYS} leap days."
    if sum(month.days for month in months) + leap_days > MAX_DAYS:
        return f"the calendar is past the limit of {MAX_DAYS:,} days a year."
    shortest = (calendar.week + 1) // 2 if calendar.week_restarts else 1
    if not any(not m.festival and not m.rule and m.days >= shortest for m in months):
        return "no check day would ever come. Add a month, held every year, of half a week or more."
    return ""


def read_date_format(typed: str) -> str:
    if sorted(set(re.findall("[YMD]", typed.upper()))) != ["D", "M", "Y"]:
        raise BadValue("must show the order of year, month and day, as in DD-MM-YYYY.")
    return typed


def split_epithet(typed: str) -> tuple[str, str]:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    found = re.fullmatch(r"([^()]+)\(([^()]*)\)", name)
    return (unformatted(found[1]), unformatted(found[2])) if found else (name, "")


def is_usable_name(name: str) -> bool:
    """A month's name goes into dates, and so into file names and links."""
    plain = file_name(name) == name and not re.search(r"[()§`$]", name)
    return plain and len(name) <= 60 and bool(re.search(r"[^\W\d_]", bare_name(name)))


def _listed(note: Note, key: str) -> tuple[str, ...]:
    names = (name.strip() for item in note.items(key) for name in re.split("[,;]", item))
    return tuple(name[:60] for name in names if name)


def _days(typed: str) -> int:
    digits = re.sub(r"(?i),(?=\d{3}\b)| ?days?$", "", " ".join(unformatted(typed).split()))
    if digits.isdigit() and len(digits) < 12 and int(digits) > MAX_DAYS:
        raise BadValue(f"is past the limit of {MAX_DAYS:,} days a year.")
    return whole_number(digits, 1, MAX_DAYS)


def _weekday(typed: str, week: int, weekdays: tuple[str, ...]) -> int:
    if weekdays and not typed.isdigit():
        return weekdays.index(one_of(typed, weekdays, "one of the weekdays"))
    return whole_number(typed, 1, week) - 1


def _months(fields: Fields) -> tuple[Month, ...]:
    months: list[Month] = []
    taken: set[str] = set()
    for row in read_rows(fields, COLUMNS, "name", "days"):
        if keyword(row.cells["name"]) in SUM_ROWS:
            continue
        kind = read_cell(fields, row, "kind", _kind) or "month"
        month = _month(fields, row, kind)
        if not is_usable_name(month.name):
            cause = "can't go in dates and file names. Use letters and digits."
            fields.fail_at(row.line, f"the name {quoted(month.name)} {cause}")
        elif kind != "leap day" or (months and months[-1].festival):  # others go by number
            if bare_name(month.name) in taken:
                fields.fail_at(row.line, f"{month.name} is listed twice. Give each its own name.")
            taken.add(bare_name(month.name))
        if kind in ("month", "festival", "leap month"):
            months.append(month)
        elif not months or months[-1].rule:
            fields.fail_at(row.line, "a leap day goes below its month, which must come every year.")
        else:
            months[-1] = _with_leap_days(fields, row, months[-1], month, kind)
    return tuple(months)


def _month(fields: Fields, row: TableRow, kind: str) -> Month:
    """A leap day's row reads as a month's does."""
    name, epithet = split_epithet(unformatted(as_words(row.cells["name"])))
    one_day = not kind.endswith("month") and is_blank(row.cells["days"])
    days = 1 if one_day else read_cell(fields, row, "days", _days)
    known = len(fields.problems)
    rule = read_cell(fields, row, "years", read_leap_rule)
    if kind.startswith("leap") and not rule and len(fields.problems) == known:
        fields.fail_at(row.line, 'in which years? Say so in a Years column, as in "every 4".')
    elif kind == "month" and rule:
        fields.fail_at(
            row.line,
            f'if {name} comes only in those years, make its Kind "leap month". If it just gains '
            'a day, move the years to a row below it, whose Kind is "leap day".',
        )
    elif days == 1 and is_blank(row.cells["kind"]):
        message = f'{name} counts as a month of one day. Give it a Kind: "festival" or "month".'
        fields.fail_at(row.line, message, blocking=False)
    return Month(name, days or 1, kind == "festival", (), rule, epithet)


def _with_leap_days(fields: Fields, row: TableRow, month: Month, extra: Month, kind: str) -> Month:
    def after(typed: str) -> int | None:
        return None if is_blank(typed) else whole_number(unformatted(typed), 1, month.days)

    in_week = kind == "leap day" and not month.festival
    if extra.days > 1 and not in_week:
        fields.fail_at(row.line, 'for several days, make its Kind "festival" and keep its Years.')
    if not extra.rule:
        return month
    leap = LeapDay(extra.name, extra.rule, in_week, read_cell(fields, row, "after", after))
    return month._replace(leap_days=month.leap_days + (leap,) * min(extra.days, MAX_LEAP_DAYS + 1))


def _kind(typed: str) -> str:
    return _KIND_SPELLINGS.get(keyword(typed)) or one_of(typed, _KINDS, "a kind of row")


def calendar_note(calendar: Calendar, left_behind: Sequence[str] = ()) -> str:
    optional: dict[str, NewValue] = {
        "first_weekday": calendar.first_weekday and calendar.first_weekday + 1,
        "year_zero": calendar.year_zero,
        "era": calendar.eras,
        "date_format": calendar.date_format,
        "calendarium": calendar.calendarium,
    }
    properties: dict[str, NewValue] = {
        "fate": "calendar",
        "week": calendar.weekdays or calendar.week,
        "week_restarts": calendar.week_restarts,
        **{key: value for key, value in optional.items() if value},
        **SECRET,
    }
    lines = ["| Name | Days | Kind | Years | After |", "| --- | --- | --- | --- | --- |"]
    for month in calendar.months:
        name = month.name + f" ({month.epithet})" * bool(month.epithet)
        kind = "festival" if month.festival else "leap month" if month.rule else "month"
        years = in_words(month.rule) if month.rule else ""
        lines.append(f"| {name} | {month.days} | {kind} | {years} |  |")
        for leap in month.leap_days:
            kind, years = "leap day" if leap.in_week else "leap festival", in_words(leap.rule)
            lines.append(f"| {leap.name} | 1 | {kind} | {years} | {leap.after or ''} |")
    if left_behind:
        lines += ["", "## Not carried over from the plugin"]
        lines += [f"- {literal(sentence)}" for sentence in left_behind]
    return new_note(properties, "\n".join(lines))
