"""How the chronicle tells each event: with no dice, and in the GM's own words if there are any.

Titles may be whole sentences and factions may be plural, so neither is ever given a verb.
"""

import re
from collections.abc import Iterable

from vaultfate.core.closing import Closed
from vaultfate.core.effects.chains import Affected, Caused, Pushed
from vaultfate.core.events import Event, Opened
from vaultfate.core.log.quoting import quote, quote_description, what_happened
from vaultfate.core.stubs import PutAway, Stub
from vaultfate.core.triggers.triggers import Acted, Fired
from vaultfate.core.world import Piece, World
from vaultfate.ground.markdown.escaping import inline, unescaped
from vaultfate.ground.markdown.prose import new_description
from vaultfate.play.pieces.boards.rules import Board
from vaultfate.play.pieces.clocks.play import Clock, Ticked
from vaultfate.play.pieces.conflicts.rules import Conflict, Prevailed, Shifted
from vaultfate.play.pieces.quests.rules import Explained, Quest, QuestRolled, Taken
from vaultfate.play.pieces.threads.rules import Checked, Faded, ThreadOpened, Twisted
from vaultfate.play.pieces.threads.twists import Reopened, Settled
from vaultfate.play.story.chronicle.cast import linked, named
from vaultfate.play.story.chronicle.effects import ENDED, difference, looks, of_a_turn, of_numbers
from vaultfate.vault.draft import Draft

BEGAN = "**Began.**"
ON_OFFER = "**On offer.**"
TAKEN = "**The party took it on.**"
GONE = "**No longer on offer.**"
WRITTEN = "**What happened:**"
WHY = "**Why it went:**"
DEED = "**The party:**"
TURNS = {
    "3 successes": "**A turn for the better.**",
    "3 failures": "**A turn for the worse.**",
    "expired": "**Time ran out.**",
}
MAX_CAST = 6
_STATES = {"paused": "**Put on hold.**", "open": "**Under way again.**"}
_IF = re.compile(r"(?i)^\W*if\b[*_]* *(.)")
_ENDINGS = {"fade": "**Faded from the story.**", "handled": "**The party dealt with it.**"}


class Teller:
    def __init__(self, world: World, draft: Draft, chronicle: str) -> None:
        """`chronicle` is its text so far."""
        self._world, self._draft, self._chronicle = world, draft, chronicle
        self._names = draft.source.names
        self._descriptions: dict[str, str] = {}
        self._introduced: set[str] = set()

    def sentences(self, event: Event, was: Piece | None) -> list[str] | None:
        """Some may be blank. None where its log line will do. `was` is its piece, before it."""
        world, path = self._world, event.path
        match event:
            case Checked() | Shifted():
                return []
            case ThreadOpened() | Opened():
                return self._began(path)
            case Twisted():
                return [self._introduce(path), TURNS[event.cause], self._see(event.stub.path)]
            case Settled():
                return self._settled(event)
            case Reopened():
                return ["**That is taken back**, to be written anew.", self._see(event.stub.path)]
            case PutAway():
                return [self._under(WRITTEN, what_happened(self._draft.note(path)), path)]
            case Faded():
                return [self._introduce(path), "**Time ran out**, and it faded from the story."]
            case Prevailed():
                won = world.get(Conflict, path)
                sides = f"**Won** by {inline(won.leader.typed)}, over {inline(won.trailer.typed)}."
                return [self._introduce(path), sides, self._see(event.stub.path)]
            case Ticked():
                return self._turn(event, event.stubs)
            case Acted():
                return [self._under(DEED, event.why, path)]
            case Fired():
                came_true = _IF.sub(lambda found: found[1].upper(), event.trigger.condition)
                return [self._quote(unescaped(came_true), path)] if event.trigger.is_if else []
            case Caused():
                return self._caused(event, was)
            case QuestRolled():
                return [self._introduce(path), GONE, self._reason(path)]
            case Taken():
                return [self._introduce(path), TAKEN]
            case Explained():
                return [WHY, self._reason(path)]
            case Closed() if world.player(path).state == "gone":
                return [self._under(WHY, event.reason, path)]
            case Closed():
                return [self._introduce(path), ENDED, self._quote(event.reason, path)]
        return None

    def cast(self, path: str, words: str, known_to_the_wiki: Iterable[str] = ()) -> list[str]:
        """Links to a piece's sides and to whoever it names, but for those that `words` link."""
        conflict, names = self._world.find(Conflict, path), self._names
        sides = (conflict.side_3.typed, conflict.side_18.typed) if conflict else ()
        typed = " and ".join(("", *sides)) + f". {self._description(path)}"
        cast = (
            *linked(typed, path, names),
            *known_to_the_wiki,
            *named(f"{typed} {words}", path, names),
        )
        told = {path, *linked(words, path, names)}
        return [names.link(each) for each in dict.fromkeys(cast) if each not in told][:MAX_CAST]

    def _began(self, path: str) -> list[str]:
        piece = self._world.player(path)
        # What a board or a rule says of itself is how to use it, which is no history.
        if isinstance(piece, Board) or (isinstance(piece, Clock) and piece.rule.path == path):
            return []
        opening = ON_OFFER if isinstance(piece, Quest) else BEGAN
        if isinstance(piece, Conflict):
            opening += f" {inline(piece.side_3.typed)} against {inline(piece.side_18.typed)}."
        self._introduced.add(self._description(path))
        return [opening, self._description(path)]

    def _settled(self, event: Settled) -> list[str]:
        stub, new = event.stub.path if event.stub else event.path, event.rewrite
        if event.way in _ENDINGS:
            written = new_description(self._draft.note(stub)) if event.stub else ""
            return [_ENDINGS[event.way], self._quote(written, stub)]
        said = [
            self._under(WRITTEN, new.description, stub),
            looks(new.status) if new.status else "",
        ]
        return said if any(said) else ["It goes on."]

    def _turn(self, event: Ticked | Pushed, stubs: Iterable[Piece]) -> list[str]:
        said = of_a_turn(event.parts, lambda words: self._quote(words, event.path))
        return [*said, *(self._see(stub.path) for stub in stubs if isinstance(stub, Stub))]

    def _caused(self, event: Caused, was: Piece | None) -> list[str]:
        path, said = event.path, []
        if isinstance(event, Pushed):
            said = [*of_numbers(event.parts), *self._turn(event, event.pieces)]
        elif isinstance(event, Affected) and was:
            now = event.pieces[0]
            if now.state == was.state:
                said = [difference(was, now, self._world.calendar)]
            elif was.state == "dormant" and now.state == "open":
                said = self._began(path)
            else:
                said = (
                    [self._introduce(path), ENDED]
                    if now.state == "closed"
                    else [_STATES[now.state]]
                )
        return [self._following(event), *said] if any(said) else []

    def _following(self, event: Caused) -> str:
        """The other piece that an effect came from, which a When names in its condition."""
        _, source, condition = event.cause
        watched = linked(condition, source, self._names)
        players, stub = self._world.players(), self._world.find(Stub, source)
        causes = (*watched, stub.source if stub else source)
        cause = next((path for path in causes if path in players and path != event.path), None)
        return f"In the wake of {self._names.link(cause, players[cause].title)}:" if cause else ""

    def _introduce(self, path: str) -> str:
        """Its description, if that was written or changed since the chronicle last gave it."""
        words = self._description(path)
        if words in self._introduced or words in self._chronicle:
            return ""
        self._introduced.add(words)
        return words

    def _description(self, path: str) -> str:
        if path not in self._descriptions:
            note = self._draft.note(path) if self._draft.exists(path) else None
            self._descriptions[path] = quote_description(note, self._names) if note else ""
        return self._descriptions[path]

    def _reason(self, path: str) -> str:
        return self._quote(self._world.get(Quest, path).reason, path)

    def _under(self, label: str, words: str, source: str) -> str:
        quoted = self._quote(words, source)
        return quoted and f"{label} {quoted}"

    def _quote(self, words: str, source: str) -> str:
        return quote(words, source, self._names)

    def _see(self, stub: str) -> str:
        return f"See {self._names.link(stub)}."
