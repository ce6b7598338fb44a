"""A conflict in a brief: who leads, and who has gained."""

from collections.abc import Iterator, Sequence

from vaultfate.ground.language import Language
from vaultfate.ground.markdown.escaping import inline
from vaultfate.play.pieces.conflicts.note import SHIFTED
from vaultfate.play.pieces.conflicts.rules import HIGH, LOW, Conflict, Push
from vaultfate.play.story.account import Account, Prospect, Telling

NEARLY_WON = 2  # steps


def _sides(conflict: Conflict) -> dict[str, str]:
    return {"leader": inline(conflict.leader.typed), "trailer": inline(conflict.trailer.typed)}


def _drift(conflict: Conflict, rolls: Sequence[str], say: Language) -> str:
    shifts = (line.fields for line in map(SHIFTED.read, rolls) if line)
    gain = sum(int(shift["balance"]) - int(shift["was"]) for shift in shifts)
    if conflict.balance is None or not gain:
        return ""
    if conflict.moved_to(conflict.balance - gain).leader != conflict.leader:
        return say("{leader} took the lead from {trailer}.", **_sides(conflict))
    if conflict.side(rising=gain > 0) == conflict.leader:
        return say("{leader} pulled further ahead of {trailer}.", **_sides(conflict))
    return say("{trailer} gained on {leader}.", **_sides(conflict))


def _prospects(account: Account) -> Iterator[Prospect]:
    world, say = account.world, account.say
    for conflict in world.open(Conflict):
        sides, balance = _sides(conflict), conflict.balance
        if balance is None:
            continue
        yield Prospect(conflict.path, "stands", say("{leader} ahead of {trailer}", **sides))
        yield Prospect(conflict.path, "idea", say("Take a side, or play one off the other."))
        if min(balance - LOW, HIGH - balance) <= NEARLY_WON:
            words = say("A win for {leader} over {trailer} is close.", **sides)
            day = conflict.next_roll(world, world.played)
            win = f"side_{LOW if conflict.leader == conflict.side_3 else HIGH}"
            yield Prospect(conflict.path, "next", words, day, (win, "ends"))
        else:
            words = say("It will likely go to {leader}.", **sides)
            yield Prospect(conflict.path, "next", words)


def _foretell(push: Push, path: str, it: str, account: Account) -> str | None:
    conflict = account.world.find(Conflict, path)
    if not conflict or push.how != "add":
        return None
    side = conflict.side(rising=push.amount.totals({})[-1] > 0)
    return account.say("tips {it} toward {side}", it=it, side=inline(side.typed))


def _nudge(conflict: Conflict, name: str, helped: bool) -> str:
    """Only where they are one of its sides."""
    for rising in (True, False):
        if conflict.side(rising=rising).name.casefold() == name.casefold():
            side = conflict.side(rising=rising == helped)
            # Outside a link, a semicolon would end the effect.
            return f"toward [[{side.name}]]" if ";" in side.name else f"toward {side.typed}"
    return ""


TELLING = Telling(_prospects, _drift, _foretell, _nudge)
