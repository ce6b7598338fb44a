"""Showing the world's date, and saying when it needs the GM."""

from vaultfate.core import timeline
from vaultfate.core.views import Ref, Todo, time_until
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Problem, Remedy
from vaultfate.play.pieces.threads.rules import select


def next_check(world: World) -> str:
    day = world.next_check_day(world.now)
    checks = world.settings.checks
    if by_picks := world.settings.selection == "picked":
        checks = len(select(world, day))
    rolls = f"{checks} Fate Check{'s' * (checks != 1)}"
    if by_picks and not checks:
        rolls = "no Fate Checks unless you pick some threads"
    when = f"{world.calendar.format_with_weekday(day)}, in {time_until(world, day)}"
    return f"The next check day is {when}, with {rolls}."


def question(world: World) -> Todo | None:
    """What we ask when the clock's dates are more than ten weeks apart."""
    today, played = world.calendar.format(world.today), world.calendar.format(world.played)
    doubt, here = timeline.doubt(world), _here(world)
    if doubt == "last_check":
        return Todo(
            Ref(world.timeline.witness, name_of(world.timeline.witness)),
            f"has a last_check of {played}, over ten weeks after today ({today}). If that is a "
            "typo, correct it. If those weeks really were played, move on to that day.",
            Remedy("Move on to that day", "advance", {"to": played}),
        )
    if doubt:
        apart = "after" if doubt == "ahead" else "before"
        action = "play all those days" if doubt == "ahead" else "pass those days with no rolls"
        return Todo(
            here,
            f"says that today is {today}, over ten weeks {apart} the last day played ({played}). "
            f"Did you mean to {action}, or is it a corrected date, or a typo?",
            Remedy(action.capitalize(), "advance", {"to": today if doubt == "ahead" else played}),
        )
    return None


def played_ahead(world: World) -> Todo | None:
    if not world.timeline.witness or world.played <= world.today:
        return None
    played = world.calendar.format(world.played)
    return Todo(
        Ref(world.timeline.witness, name_of(world.timeline.witness)),
        f"was played on {played}, so nothing rolls until after that day. Either the world note "
        "is an old copy, or that last_check is a typo to correct.",
        Remedy("Move on to that day", "advance", {"to": played}),
    )


def as_problem(asked: Todo, note: Note) -> Problem:
    key = "today" if note.find("today") else "last_check"
    return Problem(note.path, note.line_of(key), f"this {asked.text}")


def todos(world: World, calendarium_today: Day | None) -> list[Todo]:
    date, here = world.calendar.format, _here(world)
    if asked := question(world):
        return [asked]
    waiting = []
    if (destination := timeline.paused_destination(world)) is not None:
        waiting.append(
            Todo(here, f"is paused on the way to {date(destination)}.", Remedy("Resume", "advance"))
        )
    elif world.today > world.played:
        text = f"has moved on to {date(world.today)}, but is played to {date(world.played)}."
        waiting.append(Todo(here, text, Remedy("Catch up", "advance")))
    if ahead := played_ahead(world):
        waiting.append(ahead)
    if calendarium_today is not None and calendarium_today > world.today:
        text = f"is behind Calendarium, which is ahead at {date(calendarium_today)}."
        waiting.append(Todo(here, text, Remedy("Catch up", "advance", {"to": "calendarium"})))
    return waiting


def _here(world: World) -> Ref:
    return Ref(world.path, "The world")
