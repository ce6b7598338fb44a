"""What is the same for every piece that rolls: its opening, its closing, and an `every`."""

from collections.abc import Iterable, Iterator
from typing import Self

from vaultfate.core.kind import Properties, Writers
from vaultfate.core.lines import CLOSED, CLOSED_BECAUSE, OPENED, WHY
from vaultfate.core.recorder import Recorder
from vaultfate.core.stubs import stub_of
from vaultfate.core.world import Event, Piece, Player, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.spans import Cadence, Span
from vaultfate.ground.markdown.escaping import inline
from vaultfate.ground.problems import quoted
from vaultfate.vault.fields import Fields, keyword, read_period


class Opened(Event):
    """We met a note for the first time. It plays from the next dawn."""

    def changes(self, world: World) -> Iterator[Piece]:
        yield world.player(self.path).checked_on(self.day)

    def happenings(self) -> Iterable[str]:
        return ("starts",)


class Closed(Event):
    """At the GM's word."""

    reason: str = ""

    def changes(self, world: World) -> Iterator[Piece]:
        yield world.player(self.path).closed(self.reason.strip())
        if stub := stub_of(world, self.path):
            yield stub.settled()


def open_new(world: World, kind: type[Player]) -> Iterator[Event]:
    return (Opened(world.played, piece.path) for piece in world.awake(kind) if not piece.opened)


def _write_opened(event: Opened, recorder: Recorder) -> None:
    recorder.report(event, OPENED.write(), told=recorder.chronicle.began(event.path))


def _write_closed(event: Closed, recorder: Recorder) -> None:
    path, chronicle = event.path, recorder.chronicle
    ending = recorder.world.player(path).state.capitalize()
    kind = CLOSED_BECAUSE if event.reason.strip() else CLOSED
    if ending == "Gone":
        told = [chronicle.under(WHY, event.reason, path)]
    else:
        told = [*chronicle.ended(path), chronicle.quote(event.reason, path)]
    recorder.report(event, kind.write(ending=ending, reason=inline(event.reason)), told=told)
    remark_on_own_status(path, recorder)


def remark_on_own_status(path: str, recorder: Recorder) -> None:
    """An adopted note may have its own way of saying that it goes on, which we never touch."""
    from vaultfate.vault.vocabulary import vocabulary_of

    note, words = recorder.note_so_far(path), vocabulary_of(recorder.catalog.draft.source)
    for key, (found, *_) in note.properties.items():
        value = found.value if isinstance(found.value, str) else ", ".join(found.value)
        is_unfinished = words.means(key, "finished") and keyword(value) in ("false", "no")
        if is_unfinished or (words.means(key, "status") and words.means(value, "ongoing")):
            message = f"it still says {quoted(f'{found.key}: {value}')}. That is yours to change."
            recorder.warn(path, message, note.line_of_property(found))


WRITERS: Writers = {Opened: _write_opened, Closed: _write_closed}


class Recurring(Player):
    """A piece that rolls by an `every` of its own, and not on check days."""

    cadence: Cadence

    def checked_on(self, day: Day) -> Self:
        return self._replace(last_check=day, cadence=self.cadence._replace(last=day))

    def rolled_on(self, world: World, day: Day) -> Self:
        return self._replace(last_check=day, cadence=self.cadence.played_on(world.calendar, day))

    def next_roll(self, world: World, after: Day) -> Day:
        return self.cadence.next_after(world.calendar, after)

    def next_roll_shown(self, world: World) -> str:
        """Its date, or else the state that keeps it from rolling."""
        date = world.calendar.format(self.next_roll(world, world.played))
        return date if self.state == "open" else self.state

    def properties(self, recorder: Recorder) -> Properties:
        return {
            "last_check": recorder.date_or_none(self.last_check),
            "day_of_month": self.cadence.day_of_month,
            "fate_state": self.state,
        }


def read_every(fields: Fields, world: World) -> Span | None:
    return fields.read("every", lambda typed: read_period(typed, world.calendar))


def read_cadence(fields: Fields, world: World, every: Span) -> tuple[Day | None, Cadence]:
    """With its last_check. One that has none counts from now."""
    last = fields.date("last_check", world.calendar)
    day_of_month = fields.number("day_of_month", 1, 10_000, edited=True) or 0
    return last, Cadence(every, world.played if last is None else last, day_of_month)
