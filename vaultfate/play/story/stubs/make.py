"""Making a stub, for whichever mechanic needs one."""

from collections.abc import Mapping, Sequence

from vaultfate.core.log.recorder import Recorder
from vaultfate.core.stubs import Stub
from vaultfate.core.tables import roll_table
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Calendar, Day
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.ground.markdown.layout import SECRET
from vaultfate.ground.markdown.values import NewValue
from vaultfate.play.story.stubs.templates import DONE_BOX, bullets, fill

MAX_ROLLS_SHOWN = 12


def make_stub(
    recorder: Recorder,
    stub: Stub,
    template: str,
    rolls: Sequence[tuple[str, str]],
    values: Mapping[str, str],
) -> None:
    if recorder.before[Stub, stub.path]:
        return  # the GM had begun it, and an undo left it to them
    from vaultfate.play.story.stubs.prompts import prompts

    world, day, source = recorder.world, stub.day, stub.source
    title = world.title(source)
    shown = (f"{date}: {text}" for date, text in rolls[-MAX_ROLLS_SHOWN:])
    body = fill(
        template,
        world.settings.templates,
        {
            "title": literal(title),
            "link": recorder.link(source, title),
            "date": recorder.date(day),
            "rolls": bullets(shown, "No dice were rolled for it."),
            "boxes": DONE_BOX,
            "spark": _spark(world, stub),
            **prompts(recorder, stub, template, values["cause"] if template == "rule" else ""),
            **values,
        },
    )
    on_calendar = calendarium_event(world.calendar, day, title)
    recorder.create(stub.path, {**_properties(stub, recorder), **on_calendar, **SECRET}, body)


def _spark(world: World, stub: Stub) -> str:
    if not (table := world.settings.twist_table):
        return ""
    words = roll_table(table, world.dice(stub.day, stub.path, "spark"))
    return f"**A spark** from {table.link}: {inline(words)}"


def _properties(stub: Stub, recorder: Recorder) -> dict[str, NewValue]:
    source, blanks = recorder.link(stub.source), ["rumour", "rumour_delay"]
    about = {"fate": "stub", "source": source}
    if stub.twist:
        about = {"fate": "twist", "thread": source, "twist": stub.twist}
        blanks[:0] = "new_title", "new_status", "new_deadline"
    when = {"cause": stub.cause, "game_date": recorder.date(stub.day), "fate_state": "open"}
    return {**about, **when, **dict.fromkeys(blanks, "")}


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
