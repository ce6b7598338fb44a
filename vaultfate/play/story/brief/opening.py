"""What to open the game night with: the one thing that the party is likeliest to meet."""

from collections.abc import Iterator

from vaultfate.core.log.quoting import as_sentence
from vaultfate.core.stubs import waiting_stubs
from vaultfate.core.timeline import paused_destination
from vaultfate.core.world import ENDED
from vaultfate.ground.markdown.escaping import inline
from vaultfate.play.pieces.rumours import view as rumour_view
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.play.story.brief.contents import Brief
from vaultfate.play.story.brief.merging import Happening

_LENGTH = 300


def opening(brief: Brief) -> list[str]:
    """Lines of Markdown: a piece and how it stands, then some ways to bring it to the table."""
    account = brief.account
    path, words = next((each for each in _choices(brief) if each[1]), ("", ""))
    if not path:
        return []
    lines = [f"{account.link(path)} · {words}"]
    if rumour := next((r for r in brief.rumours if account.piece_of(r.path) == path), None):
        lines.append(f"- The party hears: “{inline(rumour_view.words(rumour))}”")
    cast = sorted(brief.cast_of(path, words), key=lambda each: each.sort != "person")
    if bearer := next((each for each in cast if "wants" in each.facts), None):
        lines.append(f"- Bring on {bearer.link}. *Wants:* {as_sentence(bearer.facts['wants'][0])}")
    return lines + [f"- {line}" for line in brief.ifs.get(path, ())[:1]]


def _choices(brief: Brief) -> Iterator[tuple[str, str]]:
    """The best first: what has just turned, what is about to, and then whatever is in play."""
    account, world = brief.account, brief.account.world
    heard_of = {account.piece_of(rumour.path) for rumour in brief.rumours}

    def rank(turned: Happening) -> tuple[int, ...]:
        piece, today = world.players().get(turned.path), turned.day == world.today
        stopped_the_jump = today and bool(turned.stubs) and paused_destination(world) is not None
        goes_on = isinstance(piece, Thread) and piece.state not in ENDED
        return turned.path in heard_of, goes_on or stopped_the_jump, stopped_the_jump, turned.day

    def with_context(path: str, words: str) -> tuple[str, str]:
        stands = brief.described(path, _LENGTH) if path in world.players() else ""
        return path, words if stands[:-1] in words else f"{stands} {words}".strip()

    def is_news(turned: Happening) -> bool:
        """Word that reached the party on an earlier day has had its scene."""
        unwritten = any(stub.state == "open" for stub in turned.stubs)
        return unwritten or turned.heard in (None, world.today) or turned.path in heard_of

    turns = (each for each in brief.happened if each.last_turn and each.path and is_news(each))
    for turned in sorted(turns, key=rank, reverse=True):
        words = account.text(turned._replace(words=turned.last_turn, stubs=turned.stubs[-1:]))
        unwritten = any(stub.state == "open" for stub in turned.stubs[-1:])
        yield with_context(turned.path, words) if unwritten else (turned.path, words)
    # The party can't meet what has yet to begin.
    dormant = {path for path, piece in world.players().items() if piece.state == "dormant"}
    begun = (coming for coming in brief.coming if coming.path not in dormant)
    for coming in sorted(
        begun, key=lambda c: (c.path not in heard_of, not world.find(Thread, c.path))
    ):
        yield with_context(coming.path, coming.text)
    for stub in reversed(waiting_stubs(world)):
        yield with_context(stub.source, f"Yours to write: {account.link(stub.path)}.")
    lately = {happening.path: happening.words for happening in brief.happened}
    others = [*sorted(heard_of), *lately]
    others += [quest.path for quest in brief.work if not quest.is_blank]
    for path in others:
        if path in world.players() and world.player(path).state in ("open", "taken"):
            yield with_context(path, lately.get(path, ""))
