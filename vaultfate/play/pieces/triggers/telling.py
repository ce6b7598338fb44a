"""Triggers in a brief: what the party might do, what a date will bring, and what would follow."""

from collections.abc import Iterator

from vaultfate.core.quoting import as_sentence
from vaultfate.ground.calendars.spans import Span, add_span
from vaultfate.ground.language import phrase
from vaultfate.play.pieces.triggers.rules import waiting_triggers
from vaultfate.play.story.account import Account, Prospect, Telling

NEAR = Span(weeks=10)
_THEN = {
    "twists well": phrase("If it goes well: {effects}"),
    "twists badly": phrase("If it goes badly: {effects}"),
    "expires": phrase("If time runs out: {effects}"),
}


def _prospects(account: Account) -> Iterator[Prospect]:
    world, say = account.world, account.say
    for path, trigger in waiting_triggers(world):
        day, watched = trigger.day, trigger.subject
        effects = account.foretold(trigger.effects, path, watched) or as_sentence(trigger.typed)
        if trigger.is_if and not trigger.ticked:
            yield Prospect(path, "might", f"{trigger.condition}: {effects}")
        elif watched:
            then = _THEN.get(trigger.happening, phrase("If it comes to that: {effects}"))
            yield Prospect(watched, "then", say(then, effects=effects), None, (trigger.happening,))
        elif day is not None and world.played < day <= add_span(world.calendar, world.now, NEAR):
            when = {"span": account.span(world.today, day), "date": world.calendar.format(day)}
            words = say("{span} from now, on {date}: {effects}", effects=effects, **when)
            yield Prospect(path, "next", words, day)


TELLING = Telling(_prospects)
