"""People die, move, return and are exposed, and the party goes from place to place."""

from collections.abc import Callable, Container, Iterator
from typing import TYPE_CHECKING

from vaultfate.core.effects import Cause, Effect, Occasion, Unaffected
from vaultfate.core.world import Event, Piece, World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.markdown.escaping import literal
from vaultfate.ground.markdown.links import LINK
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.problems import Refusal
from vaultfate.play.changes import Change, party_of

if TYPE_CHECKING:
    from vaultfate.play.story.wiki.wiki import Wiki


class Changed(Event):
    """Its path is the world note's."""

    change: Change
    who: str = ""  # as links
    place: str = ""
    entered: tuple[str, ...] = ()  # the place that the party reached, and those round it
    cause: Cause | None = None
    did: str = ""  # on a game night

    def changes(self, world: World) -> Iterator[Piece]:
        party = party_of(world)
        at = self.place if self.change.what == "reached" else party.at
        yield party._replace(at=at, changes=(*party.changes, self.change))

    def happenings(self) -> list[tuple[str, str]]:
        died = [(self.change.who, "dies")] * (self.change.what == "died")
        return died + [(place, "is reached") for place in self.entered]


class Bereft(Event):
    """Somebody whom a piece is about is dead."""

    who: str  # a link
    goes_on: bool = False  # else the GM has yet to say


class Befall(Effect):
    wiki: "Callable[[World], Wiki]"
    what: str  # died, returned, moved or exposed
    who: str
    place: str = ""

    def happen(self, at: Occasion) -> Iterator[Event]:
        wiki = self.wiki(at.world)
        was = wiki.subject(self.who)
        state = {"died": "dead" * was.dead, "exposed": "exposed" * was.exposed}.get(self.what)
        is_told = any(each[1:3] == (self.what, self.who) for each in wiki.changes)
        why = f"{was.name} is already {state}" if state and is_told else ""
        if why := why or misfit(wiki, self.who, self.place):
            yield _refused(at, why)
            return
        change = Change(at.day, self.what, self.who, self.place)
        place = self.place and wiki.link(self.place)
        yield Changed(at.day, at.world.path, change, was.link, place, cause=at.cause)
        if self.what == "died" and not was.dead:
            for path in sorted(at.world.live_players()):
                if self.who in unmourned(wiki, path):
                    yield Bereft(at.day, path, was.link)


class Travel(Effect):
    wiki: "Callable[[World], Wiki]"
    place: str

    def happen(self, at: Occasion) -> Iterator[Event]:
        wiki = self.wiki(at.world)
        is_there = wiki.party_at == self.place
        if why := misfit(wiki, "", self.place) or "the party is there already" * is_there:
            yield _refused(at, why)
            return
        yield from departure(wiki, at.day)
        yield arrival(wiki, at.day, self.place)._replace(cause=at.cause)


def misfit(wiki: "Wiki", who: str, place: str) -> str:
    if who and wiki.sort(who) == "place":
        return f"{wiki.subject(who).name} is a place"
    return f"{wiki.subject(place).name} is a person" * (
        bool(place) and wiki.sort(place) == "person"
    )


def _refused(at: Occasion, why: str) -> Event:
    if at.cause.by == "Deed":
        raise Refusal(f"Nothing was changed, as {why}.")
    return Unaffected(at.day, at.path, at.cause, (), f"No effect, as {literal(why)}.")


def departure(wiki: "Wiki", day: Day) -> list[Event]:
    if not (place := wiki.party_at):
        return []
    return [Changed(day, wiki.world.path, Change(day, "left", "", place), place=wiki.link(place))]


def arrival(wiki: "Wiki", day: Day, place: str) -> Changed:
    """To reach the gaol is to reach its town too, unless they were in that already."""
    entered = tuple(each for each in wiki.around(place) if not wiki.lies_in(wiki.party_at, each))
    change = Change(day, "reached", "", place)
    return Changed(day, wiki.world.path, change, "", wiki.link(place), entered or (place,))


def unmourned(wiki: "Wiki", path: str, dying: Container[str] = ()) -> list[str]:
    """The dead whom a piece is about, but for those that its log shows were put to the GM."""
    dead = [key for key in wiki.leads(path) if key in dying or wiki.subject(key).dead]
    lines = log_entries(wiki.page(path).note) if dead else ()
    links = (LINK.match(text) for _, text in lines if " is dead" in text)
    put = {wiki.resolve(link[0], path, is_side=True) for link in links if link}
    return [key for key in dead if key not in put and wiki.sort(key) != "place"]
