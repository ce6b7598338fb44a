"""Making a stub, for whichever mechanic needs one."""

from collections.abc import Mapping, Sequence

from vaultfate.calendars.calendar import Calendar, Day
from vaultfate.game.stubs import Stub
from vaultfate.history.recorder import Recorder
from vaultfate.kinds.stubs.questions import questions
from vaultfate.kinds.stubs.templates import DONE_BOX, bullets, fill
from vaultfate.notes.escaping import literal, one_line
from vaultfate.notes.layout import LOG, SECRET
from vaultfate.notes.links import LINK, link_from
from vaultfate.notes.note import Note
from vaultfate.notes.outline import blank_comments, coarse_outline, coarse_section
from vaultfate.notes.values import NewValue

MAX_ROLLS_SHOWN = 12
MAX_LINKS_SHOWN = 12


def make_stub(
    recorder: Recorder,
    stub: Stub,
    template: str,
    rolls: Sequence[tuple[str, str]],
    values: Mapping[str, str],
) -> None:
    if recorder.before[Stub, stub.path]:
        return  # the GM had begun it, and an undo left it to them
    world, day = recorder.world, stub.day
    title, links = world.title(stub.source), links_in(recorder.note(stub.source))
    occasion = stub.cause if stub.twist else template
    asked = questions(occasion, world.dice(day, stub.source, "questions"), links)
    shown = (f"{date}: {text}" for date, text in rolls[-MAX_ROLLS_SHOWN:])
    body = fill(
        template,
        world.settings.templates,
        {
            "title": literal(title),
            "link": recorder.link(stub.source, title),
            "date": recorder.date(day),
            "rolls": bullets(shown, "No dice were rolled for it."),
            "links": bullets(links, "Its note links to nobody yet. Who might be caught up in it?"),
            "questions": bullets(asked),
            "boxes": DONE_BOX,
            **values,
        },
    )
    on_calendar = calendarium_event(world.calendar, day, title)
    recorder.create(stub.path, {**_properties(stub, recorder), **on_calendar, **SECRET}, body)


def _properties(stub: Stub, recorder: Recorder) -> dict[str, NewValue]:
    source, blanks = recorder.link(stub.source), ["rumour", "rumour_delay"]
    about = {"fate": "stub", "source": source}
    if stub.twist:
        about = {"fate": "twist", "thread": source, "twist": stub.twist}
        blanks[:0] = "new_title", "new_status", "new_deadline"
    when = {"cause": stub.cause, "game_date": recorder.date(stub.day), "fate_state": "open"}
    return {**about, **when, **dict.fromkeys(blanks, "")}


def links_in(note: Note) -> list[str]:
    """The people and places that a note links to, in its properties or its text."""
    in_log = set(coarse_section(note, LOG))
    prose = (b.text for b in coarse_outline(note) if b.kind != "code" and b not in in_log)
    listed = (item for key in note.properties if key != "rule" for item in note.items(key))
    links: dict[str, str] = {}
    for found in LINK.finditer(blank_comments("\n".join([*listed, *prose]))):
        target = link_from(found).target
        if target and not found["embed"] and "://" not in target and "`" not in found[0]:
            links.setdefault(target.casefold(), one_line(found[0].replace("\\|", "|")))
    return list(links.values())[:MAX_LINKS_SHOWN]


def calendarium_event(calendar: Calendar, day: Day, title: str) -> dict[str, NewValue]:
    """The plugin reads fc-date year first, whatever format it shows dates in.

    Months go by number, since it takes any name that it doesn't know for the first month. Its
    grid counts only the months that are held that year.
    """
    if not calendar.calendarium:
        return {}
    year, month, number = calendar.date(day)
    leap_day = calendar.leap_day_on(day)
    past_its_end = leap_day and not leap_day.in_week and number > calendar.months[month].days
    held = sum(bool(calendar.days_of(year, index)) for index in range(month + 1))
    # It refuses such a day by number, but finds it by name.
    rest = leap_day.name if leap_day and past_its_end else f"{held:02}-{number:02}"
    return {
        "fc-date": f"{year}-{rest}",
        "fc-calendar": calendar.calendarium,
        "fc-display-name": title,
    }
