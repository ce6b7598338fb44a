"""A thread in a brief: which way it has gone, and where it is heading."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from vaultfate.core.effects import Effect
from vaultfate.ground.calendars.spans import Span, add_span
from vaultfate.ground.language import Language, phrase
from vaultfate.ground.markdown.escaping import inline
from vaultfate.play.pieces.threads.note import FAILURE, SUCCESS, TWISTED
from vaultfate.play.pieces.threads.rules import TWIST_AT, Thread
from vaultfate.play.story.account import Account, Prospect, Telling

NEAR_DEADLINE = Span(weeks=4)
_LOOKS = {
    "Great": phrase("going very well"),
    "Good": phrase("going well"),
    "Stable": phrase("steady"),
    "Neutral": phrase("in the balance"),
    "Bad": phrase("going badly"),
    "Dire": phrase("dire"),
}
_COURSE = dict.fromkeys(("Bad", "Dire"), phrase("It is likely to get worse."))
_COURSE |= dict.fromkeys(("Good", "Great"), phrase("It is likely to come good by itself."))
_ONE_STEP = {
    (True, False): phrase("It is on the brink of a turn for the worse."),
    (False, True): phrase("It may soon take a turn for the better."),
    (True, True): phrase("It is about to turn, for better or worse."),
}


def _drift(thread: Thread, rolls: Sequence[str], say: Language) -> str:
    since_twist = takewhile(lambda text: not TWISTED.read(text), reversed(rolls))
    moves = [bool(SUCCESS.read(text)) - bool(FAILURE.read(text)) for text in since_twist]
    if gain := sum(moves):
        return "It went well of late." if gain > 0 else "It went badly of late."
    return "It went back and forth." * any(moves)


def _prospects(account: Account) -> Iterator[Prospect]:
    world, say = account.world, account.say
    for thread in (thread for thread in world.live(Thread) if thread.can_twist):
        path, deadline = thread.path, thread.deadline
        yield Prospect(path, "stands", say(_LOOKS[thread.status]))
        worse, better = (n >= TWIST_AT - 1 for n in (thread.failures, thread.successes))
        if thread.state == "open" and (worse or better):
            # Not every thread is checked each week, so a date within the week comes first.
            day = world.next_check_day(world.now) + 1 + (not worse)
            ways = ("twists", *["twists badly"] * worse, *["twists well"] * better)
            yield Prospect(path, "next", say(_ONE_STEP[worse, better]), day, ways)
        elif thread.state == "open" and thread.status in _COURSE and not deadline:
            yield Prospect(path, "next", say(_COURSE[thread.status]))
        if not deadline:
            continue
        left = account.span(world.today, deadline.last + 1)
        end = world.calendar.format(deadline.last)
        end += f" {inline(deadline.remark)}" * bool(deadline.remark)
        if deadline.first >= add_span(world.calendar, world.now, NEAR_DEADLINE):
            yield Prospect(path, "next", say("Its time runs out in {span}.", span=left))
            continue
        words = say(
            "Its time runs out in {span}, after {date}.",
            span=left,
            date=end,
        )
        if deadline.last <= world.today:
            words = say("Today is its last day.")
        elif deadline.first <= world.today:
            words = say("Its time may run out any day now, and will after {date}.", date=end)
        ways = ("expires", "twists", "twists badly")
        yield Prospect(path, "next", words, deadline.last + 1, ways)


def _foretell(effect: Effect, path: str, it: str, account: Account) -> str | None:
    from vaultfate.play.pieces.threads.effects import MoveDeadline, SetStatus, Tally

    say = account.say
    match effect:
        case Tally(name=name, how="add", amount=amount):
            helps = (name == "successes") == (amount.totals({})[-1] > 0)
        case SetStatus(status="better" | "worse" as status):
            helps = status == "better"
        case SetStatus(status=status):
            return say("leaves {it} {looking}", it=it, looking=say(_LOOKS[status]))
        case MoveDeadline(by=by) if max(by) > 0:
            return say("buys {it} {span}", it=it, span=say.span(by))
        case MoveDeadline(by=by):
            return say("costs {it} {span}", it=it, span=say.span(by.times(-1)))
        case _:
            return None
    good, bad = phrase("tips {it} toward a good end"), phrase("tips {it} toward a bad end")
    return say(good if helps else bad, it=it)


def _nudge(thread: Thread, name: str, helped: bool) -> str:
    return "success" if helped else "failure"


TELLING = Telling(_prospects, _drift, _foretell, _nudge)
