"""Making a stub, for whichever mechanic needs one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vaultfate.calendars.calendar import Calendar, Day
from vaultfate.game.stubs import Stub
from vaultfate.history.recorder import Recorder
from vaultfate.kinds.stubs.questions import questions
from vaultfate.kinds.stubs.templates import DONE_BOX, bullets, fill
from vaultfate.notes.escaping import literal, one_line
from vaultfate.notes.layout import LOG, SECRET
from vaultfate.notes.links import LINK, link_from
from vaultfate.notes.note import Note
from vaultfate.notes.outline import blank_comments, outline, section
from vaultfate.notes.values import NewValue
from vaultfate.paths import file_name, name_of

MAX_ROLLS_SHOWN = 12
MAX_LINKS_SHOWN = 12


class Occasion(NamedTuple):
    day: Day
    path: str  # of the thread, conflict or clock
    title: str
    template: str
    questions: str
    rolls: Sequence[tuple[str, str]]


def make_stub(
    recorder: Recorder,
    occasion: Occasion,
    properties: Mapping[str, NewValue],
    values: Mapping[str, str],
) -> str:
    """Gives its path. After an undo, that may be a stub which the GM has already begun."""
    world, day = recorder.world, occasion.day
    for stub in world.open(Stub):
        if (stub.source, stub.day) == (occasion.path, day) and stub.path not in recorder.plan:
            recorder.set(
                stub.path, **{k: v for k, v in properties.items() if k in ("twist", "cause")}
            )
            return stub.path
    links = links_in(recorder.note(occasion.path))
    asked = questions(occasion.questions, world.dice(day, occasion.path, "questions"), links)
    rolls = (f"{date}: {text}" for date, text in occasion.rolls[-MAX_ROLLS_SHOWN:])
    body = fill(
        occasion.template,
        world.settings.templates,
        {
            "title": literal(occasion.title),
            "link": recorder.link(occasion.path, occasion.title),
            "date": recorder.date(day),
            "rolls": bullets(rolls, "No dice were rolled for it."),
            "links": bullets(links, "Its note links to nobody yet. Who might be caught up in it?"),
            "questions": bullets(asked),
            **values,
        },
    )
    wanted = f"{file_name(name_of(occasion.path))} {recorder.date(day)}".strip()
    path = (
        f"{world.settings.folders['twist']}{recorder.names.free_name(wanted, recorder.created)}.md"
    )
    on_calendar = calendarium_event(world.calendar, day, occasion.title)
    rumour = {"rumour": "", "rumour_delay": ""}
    recorder.create(path, {**properties, **rumour, **on_calendar, **SECRET}, body)
    return path


def make_plain_stub(
    recorder: Recorder, occasion: Occasion, cause: str, values: Mapping[str, str]
) -> str:
    """One that rewrites nothing, so has just a box to put it away."""
    properties = {
        "fate": "stub",
        "source": recorder.link(occasion.path),
        "cause": cause,
        "game_date": recorder.date(occasion.day),
        "fate_state": "open",
    }
    return make_stub(recorder, occasion, properties, {**values, "boxes": DONE_BOX})


def links_in(note: Note) -> list[str]:
    """The people and places that a note links to, in its properties or its text."""
    in_log = set(section(note, LOG))
    prose = (b.text for b in outline(note) if b.kind != "code" and b not in in_log)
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
