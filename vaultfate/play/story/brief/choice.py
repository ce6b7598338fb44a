"""Choosing what matters tonight, and the scene to open with."""

from functools import cached_property

from vaultfate.core.stubs import Stub
from vaultfate.core.world import ENDED
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.language import phrase
from vaultfate.play.story.account import Happening, Prospect
from vaultfate.play.story.brief.contents import Brief, gist
from vaultfate.play.story.wiki.wiki import ELSEWHERE, HERE, NEAR, UNKNOWN

MAX_CLOSE_BY = 3
WEIGHTS = {"written": 6, "turn": 5, "deed": 5, "mood": 5, "news": 2, "drift": 1, "began": 1}
# By what a piece affords: with nobody there, with somebody local, and with somebody who is in it.
_SCENES = {
    "rumour": (
        phrase("They overhear somebody say: “{words}”"),
        phrase("{who} takes them aside, having heard something: “{words}”"),
        phrase("They overhear somebody say: “{words}” {who} is within earshot."),
    ),
    "news": (
        phrase("Somebody comes running with news: {words}"),
        phrase("{who} comes to find them, with news: {words}"),
        phrase("They come face to face with {who}. What has just happened: {words}"),
    ),
    "situation": (
        phrase("They walk in on two locals who are quarrelling over this: {words}"),
        phrase("{who} comes to find them, worried about this: {words}"),
        phrase("They come face to face with {who}. What is going on: {words}"),
    ),
    "return": (
        phrase("Everybody is talking of what has happened while they were away."),
        phrase("{who} comes to find them, full of what has happened while they were away."),
        phrase("They come face to face with {who}, whose story has moved on without them."),
    ),
    "bare": (
        phrase("Somebody who is caught up in it finds them, and asks what they mean to do."),
        phrase("{who} comes to find them, and asks what they mean to do."),
        phrase("They come face to face with {who}, who wants to know whose side they are on."),
    ),
}
_FROM_AFAR = phrase("A traveller from {place} falls in with them, and tells them this: {words}")


class Tonight:
    def __init__(self, brief: Brief, place: str = "") -> None:
        """`place` is one that the party may go to. By default it is where they are."""
        self.brief, self.wiki, self.world, self.say = brief, brief.wiki, brief.world, brief.say
        self.place = place or self.wiki.party_at
        self.is_visit = self.place != self.wiki.party_at

    def distance(self, path: str) -> int:
        return self.wiki.distance(path, self.place) if self.place else UNKNOWN

    @cached_property
    def pieces(self) -> list[str]:
        """The first opens the night. Those that are here crowd out the rest."""
        brief, world = self.brief, self.world
        asleep = {path for path, piece in world.live_players().items() if piece.state == "dormant"}
        paths = {*world.live_players(), *(stub.source for stub in world.open(Stub))} - asleep
        worth = {path: self._worth(path) for path in sorted(paths) if path in world.players()}
        ranked = sorted(filter(worth.get, worth), key=lambda path: -worth[path])
        here = [path for path in ranked if self.distance(path) == HERE]
        near = [path for path in ranked if self.distance(path) in (NEAR, UNKNOWN)]
        pressing = [path for path in near if path in brief.coming or self._is_touched(path)]
        chosen = (here + pressing[:1] if here else near or ranked[:2])[:MAX_CLOSE_BY]
        first = max(chosen, key=self._vividness, default="")
        return sorted(chosen, key=lambda path: path != first)

    def _worth(self, path: str) -> int:
        """What has just turned, what the party has touched, and what is about to happen."""
        brief = self.brief
        sorts = {each.sort for each in brief.news.get(path, ())}
        if not (sorts or brief.of(path, "stands", "work", "next")):
            return 0
        cast = {each.path for each in brief.cast(path) if each.has_motives}
        goes_on = self.world.player(path).state not in ENDED
        return (
            1
            + goes_on * max((WEIGHTS.get(sort, 0) for sort in sorts), default=0)
            + 4 * self._is_right_here(path)
            + 2 * (self.distance(path) == NEAR)
            + 3 * (path in brief.coming)
            + 3 * bool(self.rumours(path))
            + 3 * bool(cast & self._met)
            + 2 * bool(brief.description(path))
            + bool(cast)
            + bool(brief.of(path, "might"))
            + 2 * bool(brief.of(path, "stands"))
        )

    def _is_touched(self, path: str) -> bool:
        news = self.brief.news.get(path, ())
        return any(each.sort in ("deed", "mood") for each in news) and not self.is_visit

    def _is_right_here(self, path: str) -> bool:
        """And not merely in the same town."""
        places = self.wiki.places_of(path) if self.place else ()
        return any(self.wiki.lies_in(place, self.place) for place in places)

    @cached_property
    def _met(self) -> set[str]:
        """Whoever the write-up of the last game night names."""
        nights = [each for each in self.brief.happened if each.sort == "party"][-1:]
        notes = [path for night in nights for path in night.names]
        return {*notes, *(each.path for path in notes[:1] for each in self.wiki.cast(path))}

    def rumours(self, path: str) -> list[Prospect]:
        """Those that may be heard here. One in its own note may be from before its twist."""

        def is_here(typed: str) -> bool:
            places = self.wiki.named(typed, path)
            return not self.place or not places or self.distance(places[0].key) <= NEAR

        is_rewritten = any(each.sort == "written" for each in self.brief.news.get(path, ()))
        due = (r for r in self.brief.of(path, "rumour") if r.path != path or not is_rewritten)
        return [each for each in due if not each.where or any(map(is_here, each.where))]

    def _sign(self, path: str) -> tuple[str, str]:
        """The kind of scene that a piece affords, and the GM's words for it."""
        brief = self.brief
        last_open = gist(brief.since.text.partition("[!note]-")[0])
        for rumour in self.rumours(path):
            if gist(rumour.words) not in last_open:
                return "rumour", rumour.words
        if any(each.sort == "written" for each in self.changes.get(path, ())):
            return "return", ""
        last = [each for each in brief.news.get(path, ()) if each.sort in ("written", "heard")]
        if last and last[-1].sort == "written" and last[-1].substance:
            return "news", brief.short(last[-1].substance)
        return "situation" if brief.description(path) else "bare", brief.description(path)

    def _vividness(self, path: str) -> tuple[bool, ...]:
        scene, is_here = self._sign(path)[0], self.distance(path) == HERE
        is_work = bool(self.brief.of(path, "work"))
        return (
            scene != "bare",
            is_here,
            not is_work,
            self._is_right_here(path),
            scene != "situation",
        )

    @cached_property
    def scene(self) -> str:
        """Where they are, who is there, and what they see or hear."""
        say, where = self.say, self._whereabouts()
        if not self.pieces:
            return f"{where} {say('Nothing presses here tonight.')}".strip()
        path = self.pieces[0]
        (scene, words), (who, is_in_it) = self._sign(path), self._who_is_there(path)
        frame, far = _SCENES[scene][2 if is_in_it else bool(who)], ""
        if self.distance(path) == ELSEWHERE and words:
            frame, far = _FROM_AFAR, self.wiki.link(self.wiki.places_of(path)[0])
        said = say(frame, who=who, words=words, place=far)
        return f"{where} {said} ({self.brief.account.link(path)})".strip()

    def _who_is_there(self, path: str) -> tuple[str, bool]:
        """A link to somebody who can be here, and whether they are of the piece's own cast."""
        place, lies_in = self.place, self.wiki.lies_in
        people = [s for s in self.brief.cast(path) if s.has_motives and s.sort == "person"]
        there = [each for each in people if lies_in(each.at, place)]
        if self._is_right_here(path) or not place:
            there += (s for s in people[:1] if not place or not s.at or lies_in(place, s.at))
        if there:
            return there[0].link, True
        others = (each for each in self.wiki.locals(place) if each.at == place) if place else ()
        return next((s.link for s in others if s.has_motives and s.path in self._met), ""), False

    def _whereabouts(self) -> str:
        if not self.place:
            return ""
        say, place = self.say, self.wiki.link(self.place)
        if self.is_visit:
            return say("Suppose that the party goes to {place}.", place=place)
        if self.left is None:
            return say("The party is at {place}.", place=place)
        span = self.brief.account.span(self.left, self.world.today)
        return say("The party is back at {place}, {span} after leaving.", place=place, span=span)

    @cached_property
    def changes(self) -> dict[str, list[Happening]]:
        """By piece or person, what has happened here since the party left."""
        changes: dict[str, list[Happening]] = {}
        for each in self.brief.account.since(self.left) if self.left is not None else ():
            is_the_partys = each.sort in ("deed", "mood", "over")
            if each.path and not is_the_partys and self.distance(each.path) == HERE:
                changes.setdefault(each.path, []).append(each)
        return changes

    @cached_property
    def left(self) -> Day | None:
        """The day that they left here, if they have just come back."""
        arrived = any(each.sort == "arrived" for each in self.brief.happened)
        is_return = self.is_visit or (arrived and self.place and self.wiki.came_back(self.place))
        left = self.wiki.left(self.place) if is_return else None
        return left if left is not None and left < self.world.today else None
