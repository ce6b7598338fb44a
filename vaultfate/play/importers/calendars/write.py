"""Writing a calendar as a note, just as a GM might by hand."""

from collections.abc import Sequence

from vaultfate.ground.calendars.calendar import Calendar
from vaultfate.ground.calendars.leap_wording import in_words
from vaultfate.ground.markdown.escaping import literal
from vaultfate.ground.markdown.layout import SECRET
from vaultfate.ground.markdown.note import new_note
from vaultfate.ground.markdown.values import NewValue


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
