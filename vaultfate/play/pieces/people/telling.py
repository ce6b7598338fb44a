"""What an effect will do to somebody, for a brief."""

from vaultfate.core.effects import Effect
from vaultfate.ground.language import phrase
from vaultfate.play.pieces.people.rules import Befall, Travel
from vaultfate.play.story.account import Account, Telling

_BEFALLS = {
    "died": phrase("{who} dies"),
    "returned": phrase("{who} returns"),
    "moved": phrase("{who} moves to {place}"),
    "exposed": phrase("{who} is exposed"),
}


def _foretell(effect: Effect, path: str, it: str, account: Account) -> str:
    if not isinstance(effect, Befall | Travel):
        return ""
    wiki, say = effect.wiki(account.world), account.say
    place = effect.place and wiki.link(effect.place)
    if isinstance(effect, Travel):
        return say("the party moves to {place}", place=place)
    return say(_BEFALLS[effect.what], who=wiki.link(effect.who), place=place)


TELLING = Telling(foretell=_foretell)
