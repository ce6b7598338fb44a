"""The party's place in the world note, and people's lines in the Chronicle."""

from collections.abc import Iterator

from vaultfate.core.kind import Writers
from vaultfate.core.lines import ABOUT, EFFECT
from vaultfate.core.recorder import Entry, Recorder
from vaultfate.core.views import Ref, Todo
from vaultfate.core.world import World
from vaultfate.ground.markdown.escaping import inline
from vaultfate.ground.markdown.links import as_words, read_link
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.problems import Remedy
from vaultfate.play.changes import BEREFT, GOES_ON, LINES, Party, changes_in, party_of
from vaultfate.play.pieces.people.rules import Bereft, Changed
from vaultfate.play.pieces.people.words import NoSuchNote, lookup_in
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.fields import BadValue, complaint


def read(notes: WorldNotes, world: World) -> None:
    typed, asked = world.settings.party_at, []
    for path in sorted(world.live_players()):
        # It is asked only until time moves, or something else happens there.
        if " is dead. Go on" in (note := notes.fields(path).note).text:
            lines = ((date, BEREFT.read(text)) for date, text in log_entries(note)[-1:])
            today = world.calendar.format(world.played)
            asked += [(path, line.fields["who"]) for date, line in lines if line and date == today]
    for told in notes.of_kind("chronicle") if asked else ():
        changes = changes_in(told.note.body, world.calendar)
        fates = {each.who: each.what for each in changes if each.what in ("died", "returned")}
        asked = [(path, who) for path, who in asked if fates.get(who) != "returned"]
    world.put(Party(world.path, typed, tuple(asked)))
    try:
        if typed:
            lookup_in(notes).find(typed, world.path, world, "place")
    except BadValue as error:
        if isinstance(error, NoSuchNote) and not error.may_be_a_slip:
            return  # a place that has yet to be written
        fields = notes.fields(world.path)
        message = complaint("party_at", typed, error)
        fields.fail_at(fields.note.line_of("party_at"), message, blocking=False)


def _place(world: World) -> str:
    typed = party_of(world).at
    link = read_link(typed)
    return link.words if link.name.islower() or "#" in typed else link.name


def summary(world: World) -> dict[str, object]:
    return {"party_at": _place(world) or None}


def outlook(world: World) -> list[str]:
    return [f"The party is at {_place(world)}."] * bool(party_of(world).at)


def todos(world: World) -> Iterator[Todo]:
    for path, who in party_of(world).asked:
        if piece := world.live_players().get(path):
            text = f"is about {as_words(who)}, who is dead. It goes on unless you close it."
            yield Todo(
                Ref(path, piece.title), text, Remedy("Close it", "close", {"name": path[:-3]})
            )


def _write_changed(event: Changed, recorder: Recorder) -> None:
    change, cause = event.change, event.cause
    kind = next(kind for kind in LINES if kind.name == change.what)
    line = kind.write(place=event.place, did=inline(event.did))
    text = ABOUT.write(note=event.who, line=line.text).text if event.who else line.text
    recorder.chronicle.add(event.day, text)
    if change.what == "reached":
        recorder.set(event.path, party_at=event.place)
    title = as_words(event.who) or recorder.world.title(event.path)
    facts = {"place": as_words(event.place)} if event.place else {}
    path = change.who.partition("#")[0] or event.path
    recorder.entries.append(Entry(event.day, path, title, line, facts))
    if cause and cause.path != event.path:
        outcome = text.replace(" · ", " ", 1)
        said = EFFECT.write(by=cause.by, cause=inline(cause.words).rstrip("."), outcome=outcome)
        recorder.log(event.day, cause.path, said.text)


def _write_bereft(event: Bereft, recorder: Recorder) -> None:
    line = (GOES_ON if event.goes_on else BEREFT).write(who=event.who)
    recorder.report(event, line, told=[line.text] * (not event.goes_on))


WRITERS: Writers = {Changed: _write_changed, Bereft: _write_bereft}
