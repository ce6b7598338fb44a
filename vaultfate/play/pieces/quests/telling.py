"""A quest in a brief: whether it is on offer or in hand, and how hard it is."""

from collections.abc import Iterator

from vaultfate.ground.language import phrase
from vaultfate.play.pieces.quests.rules import Quest
from vaultfate.play.story.account import Account, Prospect, Telling

_DIFFICULTIES = (
    phrase("very hard"),
    phrase("hard"),
    phrase("a fair match"),
    phrase("easy"),
    phrase("very easy"),
)


def _prospects(account: Account) -> Iterator[Prospect]:
    world, say = account.world, account.say
    for quest in world.live(Quest):
        if quest.state in ("open", "taken") and not quest.is_early(world.played):
            share = (quest.tier - 0.5) / world.settings.quest_levels
            state = say("work on offer") if quest.state == "open" else say("work in hand")
            hard = say(_DIFFICULTIES[int(share * len(_DIFFICULTIES))])
            yield Prospect(quest.path, "work", f"{state}, {hard}")
            if quest.state == "open":
                yield Prospect(quest.path, "next", say("Somebody else will get there first."))
                yield Prospect(quest.path, "idea", say("Take it on."))
            else:
                yield Prospect(quest.path, "idea", say("See it through."))


TELLING = Telling(_prospects)
