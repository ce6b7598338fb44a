"""The parts of a stub that come from the wiki, and from what has happened."""

from heapq import nlargest

from vaultfate.core.log.quoting import listed
from vaultfate.core.log.recorder import Recorder
from vaultfate.core.stubs import Stub
from vaultfate.core.world import ENDED, World
from vaultfate.ground.dice.keyed import Dice, choose
from vaultfate.ground.paths import name_of
from vaultfate.play.pieces.conflicts.rules import Conflict
from vaultfate.play.pieces.threads.rules import Thread
from vaultfate.play.story.stubs.fields import Occasion, Situation
from vaultfate.play.story.stubs.party import last_deed, last_doing
from vaultfate.play.story.stubs.questions import ask
from vaultfate.play.story.stubs.related import related_to, triggers_part
from vaultfate.play.story.stubs.templates import bullets
from vaultfate.play.story.wiki.cast import Wiki
from vaultfate.play.story.wiki.linked import links_in
from vaultfate.play.story.wiki.subjects import Subject

RECENT_STUBS = 40
_ENOUGH_PEOPLE = 2
_MOST_BARE_LINES = 3
_TWISTS: dict[str, Occasion] = {
    "3 failures": "worse",
    "3 successes": "better",
    "expired": "expired",
}
_NOBODY = "Its note names nobody yet. Link a person or a faction there, and stubs will use them."


def prompts(recorder: Recorder, stub: Stub, template: str, words: str) -> dict[str, str]:
    """`words` are the GM's own for the occasion, which may name more of its cast."""
    world, wiki = recorder.world, recorder.wiki
    path = stub.source if stub.source != world.path else ""  # its dashboard links to everything
    dice = world.dice(stub.day, stub.path, "questions")
    cast = wiki.cast(path, words)
    related = related_to(path, cast, world, wiki)
    cast += _newcomer(cast, world, wiki, dice)
    situation = Situation(
        _occasion(stub, template, world),
        cast,
        f"{name_of(path)} {wiki.story(path)} {words}",
        _recent_questions(recorder, stub),
        last_deed(recorder, stub.source),
        last_doing(recorder, stub.day),
        _sides(stub, recorder) if template == "win" else (),
        {
            subject.key: recorder.link(each.piece.path, each.piece.title)
            for each in reversed(related)
            for subject in each.shared
        },
    )
    asked = bullets(ask(situation, dice))
    shown = [subject for subject in cast if not subject.through or subject.link in asked]
    return {
        "cast": bullets(_cast_lines(shown), _NOBODY),
        "links": bullets(links_in(recorder.note_so_far(path)), _NOBODY),
        "questions": asked,
        "triggers": triggers_part(related, situation, recorder.names),
    }


def _cast_lines(cast: list[Subject]) -> list[str]:
    """Many whose notes say nothing share a line, so that the questions stay in sight."""
    bare = [subject.link for subject in cast if subject.line == subject.link]
    if len(bare) <= _MOST_BARE_LINES:
        return [subject.line for subject in cast]
    return [*(subject.line for subject in cast if subject.link not in bare), listed(bare)]


def _newcomer(cast: list[Subject], world: World, wiki: Wiki, dice: Dice) -> list[Subject]:
    """Somebody established, for a story with too few people in it."""
    people = sum(subject.has_motives for subject in cast)
    near = wiki.nearby(cast) if people < _ENOUGH_PEOPLE else []
    if not people and not near and (threads := world.open(Thread)):
        theirs = wiki.cast(choose(threads, dice).path)
        near = [each._replace(through="another thread") for each in theirs if each.has_motives]
    known = [subject for subject in near if "wants" in subject.facts] or near
    return [choose(known, dice)] if known else []


def _occasion(stub: Stub, template: str, world: World) -> Occasion:
    if stub.twist:
        return _TWISTS[stub.cause]
    if template == "win":
        return "won"
    source = world.players().get(stub.source)
    return "finished" if source and source.state in ENDED else "happening"


def _sides(stub: Stub, recorder: Recorder) -> tuple[str, ...]:
    conflict = recorder.world.get(Conflict, stub.source)
    sides = conflict.leader, conflict.trailer
    return tuple(recorder.wiki.side(side.typed, stub.source).key for side in sides)


def _recent_questions(recorder: Recorder, stub: Stub) -> str:
    """The stubs themselves are the only record, so a jump asks what its parts would."""
    earlier = (s for s in recorder.world.every(Stub) if s.day <= stub.day and s.path != stub.path)
    latest = nlargest(RECENT_STUBS, earlier, key=lambda other: (other.day, other.path))
    texts = (recorder.note_so_far(other.path).view for other in latest)
    return "\n".join(line for text in texts for line in text.split("\n") if "?" in line)
