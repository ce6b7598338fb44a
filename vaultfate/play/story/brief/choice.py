"""Choosing what matters tonight, and the scene to open with."""

from functools import cached_property

from vaultfate.core.stubs import Stub
from vaultfate.core.world import ENDED
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.language import phrase
from vaultfate.play.story.account import EVER, Happening, Prospect
from vaultfate.play.story.brief.contents import Brief, gist
from vaultfate.play.story.wiki.wiki import ELSEWHERE, HERE, NEAR, UNKNOWN

MAX_CLOSE_BY = 3
_SOON = range(11)  # days, so perhaps within the next game night
WEIGHTS = {
    "written": 6,
    "turn": 5,
    "died": 5,
    "deed": 5,
    "mood": 5,
    "news": 2,
    "drift": 1,
    "began": 1,
}
# By what a piece affords: with nobody known to be there, and with somebody who is in it.
_SCENES = {
    "rumour": (phrase("They overhear somebody say: “{words}”"),),
    "news": (
        phrase("Somebody comes running with news: {words}"),
        phrase("They come face to face with {who}. What has just happened: {words}"),
    ),
    "situation": (
        phrase("Somebody who is mixed up in it asks for a word in private: {words}"),
        phrase("They come face to face with {who}. What is going on: {words}"),
    ),
    "return": (phrase("Everybody is talking of what has happened while they were away."),),
    "bare": (
        phrase("Somebody who is caught up in it finds them, and asks what they mean to do."),
        phrase("They come face to face with {who}, who wants to know whose side they are on."),
    ),
}
_A_LEAD = phrase("A friend urges them to look in at {place}, and tells them why: {words}")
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
        """The best first. Those that are here crowd out the rest."""
        brief, world = self.brief, self.world
        asleep = {path for path, piece in world.live_players().items() if piece.state == "dormant"}
        paths = {*world.live_players(), *(stub.source for stub in world.open(Stub))} - asleep
        worth = {path: self._worth(path) for path in sorted(paths) if path in world.players()}
        ranked = sorted(filter(worth.get, worth), key=lambda p: (self._is_remote(p), -worth[p]))
        here = [path for path in ranked if self.distance(path) == HERE or self.is_in_hand(path)]
        near = [path for path in ranked if self.distance(path) in (NEAR, UNKNOWN)]
        pressing = [
            p for p in near if p in brief.coming and p not in here and self.distance(p) == NEAR
        ]
        chosen = here + pressing[:1] if here else near or ranked[:2]
        return chosen[:MAX_CLOSE_BY]

    def _is_remote(self, path: str) -> bool:
        return self.distance(path) == ELSEWHERE and not self._shared_with_the_night(path)

    def _worth(self, path: str) -> int:
        """What has just turned, what the party has touched, and what is about to happen."""
        brief = self.brief
        sorts = {each.sort for each in brief.news.get(path, ())}
        if not (sorts or brief.of(path, "stands", "work", "next")):
            return 0
        goes_on = self.world.player(path).state not in ENDED
        return (
            1
            + goes_on * max((WEIGHTS.get(sort, 0) for sort in sorts), default=0)
            + 4 * self._is_right_here(path)
            + 2 * (self.distance(path) == NEAR)
            + 3 * (path in brief.coming)
            + 3 * bool(self.rumours(path))
            + 9 * self.is_in_hand(path)
            + 2 * min(self._shared_with_the_night(path), 4)
            + 6 * self.is_running_out(path)
            + 2 * bool(brief.description(path))
            + bool(brief.of(path, "might"))
            + 2 * bool(brief.of(path, "stands"))
        )

    def is_running_out(self, path: str) -> bool:
        ends = (each.day for each in self.brief.of(path, "next") if "expires" in each.happenings)
        return any(day is not None and day - self.world.today in _SOON for day in ends)

    def is_touched(self, path: str) -> bool:
        """By the party, last time. Its description may be out of date."""
        since, news = self.brief.since, self.brief.news.get(path, ())
        return any(
            each.sort in ("deed", "mood") or (each.sort == "news" and each.day == since.day)
            for each in (news if since.path else ())
        )

    def is_in_hand(self, path: str) -> bool:
        """It is new, the party is busy with it, or the night ended on its people or place."""
        own = {*self.wiki.leads(path)}
        own |= {key for at in self.wiki.places_of(path) for key in self.wiki.around(at)[1:2]}
        ends_on = {key for key in own & self._ended_on if not self.wiki.lies_in(self.place, key)}
        is_busy = self.is_touched(path) or self._is_fresh(path) or bool(ends_on)
        return is_busy and not self.is_visit

    def _is_fresh(self, path: str) -> bool:
        """The GM has put it in play since the last brief, so has it in mind."""
        began = any(each.sort == "began" for each in self.brief.news.get(path, ()))
        is_a_job = self.wiki.page(path).note.value("posted") if began else ""
        return began and bool(self.brief.since.path) and not is_a_job

    def _is_right_here(self, path: str) -> bool:
        """And not merely in the same town."""
        places = self.wiki.places_of(path) if self.place else ()
        return any(self.wiki.lies_in(place, self.place) for place in places)

    @cached_property
    def _ended_on(self) -> set[str]:
        night = self.brief.night
        return self._named(" ".join([night.ending, *night.to_do]))

    @cached_property
    def _night_was_about(self) -> set[str]:
        return self._named(self.brief.night.summary)

    def _named(self, text: str) -> set[str]:
        return {*self.wiki.keys_in(text, self.world.path)}

    def _shared_with_the_night(self, path: str) -> int:
        """How many people and things it has in common with the write-up. Its end counts twice."""
        if self.is_visit or not self._night_was_about:
            return 0
        named = self._named(self.brief.whole_description(path))
        own = {key for key in named if self.wiki.sort(key) != "place"}
        return len(own & self._night_was_about) + len(own & self._ended_on)

    def rumours(self, path: str) -> list[Prospect]:
        """Those that may be heard here. One in its own note may be from before its twist."""

        def is_here(typed: str) -> bool:
            places = self.wiki.named(typed, path)
            return not self.place or not places or self.distance(places[0].key) <= NEAR

        settled = (s for s in self.world.every(Stub) if s.source == path and s.state != "open")
        twisted = max((stub.day for stub in settled if stub.twist), default=EVER)
        due = (
            r for r in self.brief.of(path, "rumour") if r.path != path or (r.day or EVER) >= twisted
        )
        return [each for each in due if not each.where or any(map(is_here, each.where))]

    def _sign(self, path: str) -> tuple[str, str]:
        """The kind of scene that a piece affords, and the GM's words for it."""
        brief = self.brief
        for rumour in self.rumours(path):
            if not self._has_opened(rumour.words, path):
                return "rumour", rumour.words
        if any(each.sort == "written" for each in self.changes.get(path, ())):
            return "return", ""
        last = [each for each in brief.news.get(path, ()) if each.sort in ("written", "heard")]
        if last and last[-1].sort == "written" and last[-1].substance:
            return "news", brief.short(last[-1].substance)
        words = brief.description(path)
        is_advice = self.world.player(path).runs_rules  # a clock's note may say how to use it
        is_past = self.is_touched(path) or any(s.dead for s in self.wiki.named(words, path))
        words *= not (is_advice or is_past or self._has_opened(words, path))
        return "situation" if words else "bare", words

    def _has_opened(self, words: str, path: str) -> bool:
        """Whether a scene in one of the last few briefs was made of these words."""
        said, link = gist(words), gist(self.brief.account.link(path))
        return any(f"{said}.{mark} ({link})" in self.recent for mark in ('"', ""))

    @cached_property
    def recent(self) -> str:
        """The gist of the last few briefs."""
        return gist(f"{self.brief.since.text}\n{self.brief.since.earlier}")

    def _vividness(self, path: str) -> tuple[bool, ...]:
        scene, is_work = self._sign(path)[0], bool(self.brief.of(path, "work"))
        is_here = self.distance(path) == HERE
        return (
            scene != "bare",
            self.is_in_hand(path),
            is_here,
            not is_work,
            self._is_right_here(path),
            scene != "situation",
        )

    @cached_property
    def opening(self) -> list[str]:
        """Where they are, where they left off, and who or what then comes their way."""
        say, where, ending = self.say, self._whereabouts(), self.brief.night.ending
        link = self.brief.account.link
        if self.is_visit or not ending:
            path = max(self.pieces, key=self._vividness, default="")
            scene = self._scene(path) if path else say("Nothing presses here tonight.")
            return [f"{where} {scene}".strip()]
        # The write-up has set the scene, and only a rumour is meant for the players' ears.
        heard = [path for path in self.pieces if self._sign(path)[0] == "rumour"][:1]
        first = (path for path in self.pieces[:1] if path not in heard)
        then = [say("From there, lead into {piece}.", piece=link(path)) for path in first]
        then += [say("At a lull: {scene}", scene=self._scene(path)) for path in heard]
        left_off = f"{where} {say('Pick up from here:')} {ending}".strip()
        return [left_off, *filter(None, [" ".join(then)])]

    def _scene(self, path: str) -> str:
        (scene, words), who = self._sign(path), self._who_is_there(path)
        frame, far = _SCENES[scene][-1 if who else 0], ""
        places = self.wiki.places_of(path)
        is_there = any(self.wiki.lies_in(self.place, place) for place in places)
        if words and self.place and places and not is_there and scene != "rumour":
            is_far = self.distance(path) == ELSEWHERE
            frame, far = _FROM_AFAR if is_far else _A_LEAD, self.wiki.link(places[0])
        return (
            f"{self.say(frame, who=who, words=words, place=far)} ({self.brief.account.link(path)})"
        )

    def _who_is_there(self, path: str) -> str:
        """A link to whoever the piece is first about, if they can be here."""
        place, lies_in = self.place, self.wiki.lies_in
        for who in [s for s in self.brief.cast(path) if s.has_motives and s.sort == "person"][:1]:
            is_only_here = all(lies_in(each, place) for each in self.wiki.places_of(path))
            may_be = self._is_right_here(path) and is_only_here and not who.at
            if not place or may_be or lies_in(place, who.at):
                return who.link
        return ""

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
