"""Writing down the world's date and picks, and the events that any kind of piece may meet."""

from vaultfate.core.closing import Closed
from vaultfate.core.events import Event, Opened
from vaultfate.core.kind import Properties, Writers
from vaultfate.core.log.recorder import Recorder
from vaultfate.core.timeline import Corrected, Moved, Picked, Redated, SetOut, Skipped
from vaultfate.core.world import Timeline
from vaultfate.core.world_note.lines import BY_HAND, CLOSED, CLOSED_BECAUSE, OPENED, PARTY_LEVEL
from vaultfate.ground.markdown.escaping import inline
from vaultfate.play.story.chronicle.chronicle import ABOUT, CORRECTED, PARTY, SKIPPED

LINES = (BY_HAND, PARTY_LEVEL, OPENED, CLOSED, CLOSED_BECAUSE, PARTY, CORRECTED, SKIPPED)


def properties(timeline: Timeline, recorder: Recorder) -> Properties:
    return {
        "today": recorder.date(timeline.today),
        "rolled_through": recorder.date(timeline.rolled_through),
        "heading_for": recorder.date_or_none(timeline.heading_for),
        "heading_with": tuple(map(recorder.link, timeline.playing)) or None,
    }


def _moved(event: Event, recorder: Recorder) -> None:
    """Written even if unchanged, as a `today` typed with no year would drift."""
    recorder.set(event.path, today=recorder.date(recorder.world.today))


def _corrected(event: Corrected, recorder: Recorder) -> None:
    recorder.set(event.path, **properties(recorder.world.timeline, recorder))
    was = recorder.was(Timeline, event.path).played
    if was != event.day:
        recorder.chronicle(event.day, CORRECTED.write(was=recorder.date(was)))


def _redated(event: Redated, recorder: Recorder) -> None:
    if not recorder.before:  # a note that is no piece just now still bears witness
        recorder.set(event.path, last_check=recorder.date(event.day))


def _picked(event: Picked, recorder: Recorder) -> None:
    picks = event.picks.items()
    listed = tuple(recorder.link(path) + f" = {total}" * bool(total) for path, total in picks)
    recorder.set(event.path, next_picks=listed or None)


def _set_out(event: SetOut, recorder: Recorder) -> None:
    line = PARTY.write(until=recorder.date(event.until), doing=inline(event.doing))
    recorder.chronicle(event.day, line)


def _skipped(event: Skipped, recorder: Recorder) -> None:
    line = SKIPPED.write(until=recorder.date(event.until))
    where = recorder.names.mention(event.path)
    recorder.chronicle(event.day, ABOUT.write(note=where, line=line.text))


def _opened(event: Opened, recorder: Recorder) -> None:
    recorder.report(event, OPENED.write())


def _closed(event: Closed, recorder: Recorder) -> None:
    ending = recorder.world.player(event.path).state.capitalize()
    kind = CLOSED_BECAUSE if event.reason.strip() else CLOSED
    recorder.report(event, kind.write(ending=ending, reason=inline(event.reason)))


WRITERS: Writers = {
    Moved: _moved,
    Corrected: _corrected,
    Redated: _redated,
    Picked: _picked,
    SetOut: _set_out,
    Skipped: _skipped,
    Opened: _opened,
    Closed: _closed,
}
