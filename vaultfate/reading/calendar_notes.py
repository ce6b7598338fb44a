"""Reading a calendar that is written as a note."""

import re
from functools import lru_cache

from vaultfate.calendars.calendar import Calendar, LeapDay, Month
from vaultfate.calendars.spelling import without_article
from vaultfate.calendars.years import LeapRule
from vaultfate.notes.links import as_words, file_name
from vaultfate.notes.note import Note
from vaultfate.notes.problems import Problem, quoted
from vaultfate.notes.tables import TableRow, unformatted
from vaultfate.reading.cells import is_blank, read_cell, read_rows
from vaultfate.reading.fields import BadValue, Fields, keyword, one_of, whole_number

MAX_MONTHS = 100
MAX_DAYS = 10_000
MAX_LEAP_DAYS = 100
MAX_CYCLE = 20_000
COLUMNS = {
    "name": ("name", "month", "months", "monthname"),
    "days": ("days", "length", "day"),
    "kind": ("kind", "type"),
    "years": ("years", "leap", "leapyears", "leaprule", "when", "every"),
    "after": ("after", "afterday"),
}
_KINDS = ("month", "festival", "leap day", "leap festival")
_KIND_SPELLINGS = {
    "": "month",
    "intercalary": "festival",
    "holiday": "festival",
    "leap": "leap day",
}
_CLAUSE = re.compile(
    r"(?:(but not|except|not|unless|skip)|but|and|also|yet)? ?(?:every|divisible by)? ?"
    r"(?:(\d{1,9})(?:st|nd|rd|th)? ?(?:years?)?|year) ?"
)


@lru_cache(maxsize=8)
def read_calendar_note(note: Note) -> tuple[Calendar | None, list[Problem]]:
    fields = Fields(note)
    fields.require("week", "7")
    fields.warn_of_typos("week", "week_restarts", "first_weekday", "era", "date_format")
    weekdays = _listed(note, "week")
    if len(weekdays) < 2:
        weekdays = ()
    week = len(weekdays) or fields.read("week", _days) or 7
    calendar = Calendar(
        note.name,
        _months(fields),
        week,
        fields.flag("week_restarts"),
        (fields.number("first_weekday", 1, week) or 1) - 1,
        weekdays,
        _listed(note, "era"),
        date_format=fields.read("date_format", read_date_format) or "",
        calendarium=fields.text("calendarium"),
    )
    if fields.ok and (fault := calendar_fault(calendar)):
        fields.fail("week", fault)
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
    found = re.fullmatch(r"([^()]+)\(([^()]*)\)", typed.strip())
    return (found[1].strip(), found[2].strip()) if found else (typed.strip(), "")


def is_usable_name(name: str) -> bool:
    """A month's name goes into dates, and so into file names and links."""
    plain = file_name(name) == name and not re.search(r"[()§`$]", name)
    return plain and len(name) <= 60 and bool(re.search(r"[^\W\d_]", name))


def _listed(note: Note, key: str) -> tuple[str, ...]:
    names = (name.strip() for item in note.items(key) for name in item.split(","))
    return tuple(name[:60] for name in names if name)


def _days(typed: str) -> int:
    digits = re.sub(r"(?i),(?=\d{3}\b)| ?days?$", "", unformatted(typed))
    if digits.isdigit() and len(digits) < 12 and int(digits) > MAX_DAYS:
        raise BadValue(f"is past the limit of {MAX_DAYS:,} days a year.")
    return whole_number(digits, 1, MAX_DAYS)


def _months(fields: Fields) -> tuple[Month, ...]:
    months: list[Month] = []
    seen: set[str] = set()
    for row in read_rows(fields, COLUMNS, "name", "days"):
        name, epithet = split_epithet(unformatted(as_words(row.cells["name"])))
        kind = read_cell(fields, row, "kind", _kind) or "month"
        rule = read_cell(fields, row, "years", _leap_rule)
        one_day = kind != "month" and is_blank(row.cells["days"])
        days = 1 if one_day else read_cell(fields, row, "days", _days) or 1
        if keyword(name) == "total":
            continue
        if not is_usable_name(name):
            message = f"{quoted(name)} can't go in dates and file names. Use letters and digits."
            fields.fail_at(row.line, message)
        elif kind != "leap day" and without_article(name) in seen:
            fields.fail_at(row.line, f"{name} is listed twice. Give each its own name.")
        elif kind != "leap day":
            seen.add(without_article(name))
        if not kind.startswith("leap"):
            months.append(Month(name, days, kind == "festival", (), rule, epithet))
        elif not months or months[-1].rule:
            fields.fail_at(row.line, "a leap day goes below its month, which must come every year.")
        elif rule:
            leap_days = _leap_days(fields, row, months[-1], LeapDay(name, rule, kind == "leap day"))
            months[-1] = months[-1]._replace(
                leap_days=months[-1].leap_days + leap_days * min(days, 101)
            )
        elif is_blank(row.cells["years"]):
            fields.fail_at(row.line, 'in which years? Add a Years column that says, "every 4".')
        if (
            kind.startswith("leap")
            and days > 1
            and months
            and (kind != "leap day" or months[-1].festival)
        ):
            fields.fail_at(
                row.line, 'for several days, make its kind "festival" and keep its Years.'
            )
    return tuple(months)


def _leap_days(fields: Fields, row: TableRow, month: Month, leap: LeapDay) -> tuple[LeapDay, ...]:
    def after(typed: str) -> int | None:
        return None if is_blank(typed) else whole_number(typed, 1, month.days)

    in_week = leap.in_week and not month.festival
    return (leap._replace(in_week=in_week, after=read_cell(fields, row, "after", after)),)


def _kind(typed: str) -> str:
    return _KIND_SPELLINGS.get(keyword(typed)) or one_of(typed, _KINDS, "a kind of row")


def _leap_rule(typed: str) -> LeapRule | None:
    text = " ".join(re.findall(r"-?[^\W_]+", typed.casefold()[:300]))
    if text in ("", "all", "always", "every year", "every"):
        return None
    start = re.search(r" (?:starting )?(?:from|in|offset) (?:year )?(-?\d{1,9})$", text)
    text = text[: start.start()] if start else text
    clauses: list[tuple[int, bool]] = []
    position = 0
    while position < len(text):
        clause = _CLAUSE.match(text, position)
        if not clause or int(clause[2] or 1) < 1 or (clause[1] and not clauses):
            raise BadValue(
                'is not a leap rule, such as "every 4, except every 100, but every 400".'
            )
        clauses.append((int(clause[2] or 1), not clause[1]))
        position = clause.end()
    rule = LeapRule(tuple(clauses), int(start[1]) if start else 0)
    if rule.cycle > MAX_CYCLE:
        raise BadValue(f"repeats too rarely: the limit is every {MAX_CYCLE:,} years.")
    return rule
