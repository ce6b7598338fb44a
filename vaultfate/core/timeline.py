"""The world's date: how it moves, how that is written down, and when it needs the GM."""

import re
from collections.abc import Iterator
from typing import Literal

from vaultfate.core.kind import Properties, Writers
from vaultfate.core.lines import ABOUT, CORRECTED, PARTY, SKIPPED
from vaultfate.core.recorder import Recorder
from vaultfate.core.stubs import Stub
from vaultfate.core.views import Ref, Todo
from vaultfate.core.world import Event, Picks, Piece, Timeline, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.spans import Span, add_span
from vaultfate.ground.markdown.escaping import inline
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import Problem, Remedy

DOUBTFUL_GAP = Span(weeks=10)
MAX_JOURNEY = Span(years=100)


class Moved(Event):
    """Time reached `day`, which falls short of the destination if the jump paused."""

    destination: Day
    playing: tuple[str, ...] = ()

    def changes(self, world: World) -> Iterator[Piece]:
        was, day = world.timeline, self.day
        yield was._replace(
            today=day,
            rolled_through=max(was.rolled_through, day),
            heading_for=self.destination if self.destination > day else None,
            playing=self.playing if self.destination > day else (),
        )


class Corrected(Event):
    """The last day played is now `day`, with no rolls."""

    today: Day

    def changes(self, world: World) -> Iterator[Piece]:
        yield Timeline(world.path, self.today, self.day, picks=world.picks)


class Redated(Event):
    """A note was dated after the corrected date, and is brought back to it."""

    def changes(self, world: World) -> Iterator[Piece]:
        if stub := world.find(Stub, self.path):
            yield stub._replace(day=self.day)
        elif player := world.players().get(self.path):
            yield player.checked_on(self.day)


class Picked(Event):
    picks: Picks

    def changes(self, world: World) -> Iterator[Piece]:
        yield world.timeline._replace(picks=self.picks)


class BroughtAlong(Event):
    """These clocks play during a jump, though they are paused or dormant."""

    playing: tuple[str, ...]

    def changes(self, world: World) -> Iterator[Piece]:
        yield world.timeline._replace(playing=self.playing)


class SetOut(Event):
    until: Day
    doing: str


class CutShort(Event):
    """A paused jump is given up."""

    planned: Day


class Skipped(Event):
    until: Day


def doubt(world: World) -> Literal["ahead", "behind"] | None:
    """A gap this long is more likely a corrected date or a typo than time that passed."""
    earlier, later = sorted((world.today, world.played))
    if later <= add_span(world.calendar, earlier, DOUBTFUL_GAP):
        return None
    return "ahead" if later == world.today else "behind"


def paused_destination(world: World) -> Day | None:
    heading_for = world.timeline.heading_for
    return heading_for if heading_for is not None and heading_for > world.today else None


def default_destination(world: World) -> Day:
    """Resume a paused jump, catch up to `today`, or else go to the next check day."""
    if (paused := paused_destination(world)) is not None:
        return paused
    if world.today > world.played:
        return world.today
    return world.next_check_day(world.today)


def starting_day(world: World) -> Day:
    return min(world.today, world.played)


def too_far(world: World, end: Day) -> bool:
    return end > add_span(world.calendar, world.played, MAX_JOURNEY)


def properties(timeline: Timeline, recorder: Recorder) -> Properties:
    return {
        "today": recorder.date(timeline.today),
        "rolled_through": recorder.date(timeline.rolled_through),
        "heading_for": recorder.date_or_none(timeline.heading_for),
        "heading_with": tuple(map(recorder.link, timeline.playing)) or None,
    }


def _write_moved(event: Moved, recorder: Recorder) -> None:
    """Written even if unchanged, as a `today` typed with no year would drift."""
    recorder.set(event.path, today=recorder.date(recorder.world.today))


def _write_corrected(event: Corrected, recorder: Recorder) -> None:
    recorder.set(event.path, **properties(recorder.world.timeline, recorder))
    was = recorder.was(Timeline, event.path).rolled_through
    if was != event.day:
        recorder.chronicle.add(event.day, CORRECTED.write(was=recorder.date(was)).text)


def _write_redated(event: Redated, recorder: Recorder) -> None:
    if not recorder.before:  # it is no piece just now
        recorder.set(event.path, last_check=recorder.date(event.day))


def _write_picked(event: Picked, recorder: Recorder) -> None:
    picks = event.picks.items()
    listed = tuple(recorder.link(path) + f" = {total}" * bool(total) for path, total in picks)
    recorder.set(event.path, next_picks=listed or None)


def _write_set_out(event: SetOut, recorder: Recorder) -> None:
    line = PARTY.write(until=recorder.date(event.until), doing=inline(event.doing))
    recorder.chronicle.add(event.day, line.text)


def _write_cut_short(event: CutShort, recorder: Recorder) -> None:
    """Whatever the party set out to do has ended here."""
    planned, true = (PARTY.write(until=recorder.date(d)).text for d in (event.planned, event.day))
    for path in recorder.paths["chronicle"]:
        note = recorder.note(path)
        for found in re.finditer(re.escape(planned), note.view):
            number = note.line_at(found.start())
            recorder.plan[path].rewritten[number] = note.line(number).replace(planned, true, 1)


def _write_skipped(event: Skipped, recorder: Recorder) -> None:
    line = SKIPPED.write(until=recorder.date(event.until))
    where = recorder.names.mention(event.path)
    recorder.chronicle.add(event.day, ABOUT.write(note=where, line=line.text).text)


WRITERS: Writers = {
    Moved: _write_moved,
    Corrected: _write_corrected,
    Redated: _write_redated,
    Picked: _write_picked,
    SetOut: _write_set_out,
    CutShort: _write_cut_short,
    Skipped: _write_skipped,
}


def question(world: World) -> Todo | None:
    """What we ask when the clock's dates are more than ten weeks apart."""
    if not (why := doubt(world)):
        return None
    today, played = world.calendar.format(world.today), world.calendar.format(world.played)
    apart = "after" if why == "ahead" else "before"
    action = "play all those days" if why == "ahead" else "pass those days with no rolls"
    return Todo(
        Ref(world.path, "The world"),
        f"says that today is {today}, over ten weeks {apart} the last day played ({played}). "
        f"Did you mean to {action}, or is it a corrected date, or a typo?",
        Remedy(action.capitalize(), "advance", {"to": today if why == "ahead" else played}),
    )


def played_ahead(world: World) -> Todo | None:
    """Of the piece that is furthest ahead of the world."""
    pieces = world.live_players().values()
    ahead = [(p.last_check, p.path) for p in pieces if p.last_check and p.last_check > world.now]
    if not ahead:
        return None
    day, path = max(ahead)
    date, others = world.calendar.format(day), len(ahead) - 1
    return Todo(
        Ref(path, world.title(path)),
        f"has a last_check of {date}, so it doesn't roll until after that day, though the rest do."
        f"{f' So it is with {others} more.' * bool(others)} If that is a typo, correct it.",
        Remedy("Move on to that day", "advance", {"to": date}),
    )


def as_problem(asked: Todo, note: Note) -> Problem:
    key = "today" if note.find("today") else "last_check"
    return Problem(note.path, note.line_of(key), f"this {asked.text}")


def todos(world: World, calendarium_today: Day | None) -> list[Todo]:
    date, here = world.calendar.format, Ref(world.path, "The world")
    if asked := question(world):
        return [asked]
    waiting = []
    if (destination := paused_destination(world)) is not None:
        text = f"is paused on the way to {date(destination)}."
        waiting.append(Todo(here, text, Remedy("Resume", "advance")))
    elif world.today > world.played:
        text = f"has moved on to {date(world.today)}, but is played to {date(world.played)}."
        waiting.append(Todo(here, text, Remedy("Catch up", "advance")))
    if ahead := played_ahead(world):
        waiting.append(ahead)
    if calendarium_today is not None and calendarium_today > world.today:
        text = f"is behind Calendarium, which is ahead at {date(calendarium_today)}."
        waiting.append(Todo(here, text, Remedy("Catch up", "advance", {"to": "calendarium"})))
    return waiting
