"""The rumours that are due, for a brief."""

from collections.abc import Iterator

from vaultfate.ground.markdown.escaping import inline
from vaultfate.play.pieces.rumours.news import plain_words
from vaultfate.play.pieces.rumours.rules import due_rumours
from vaultfate.play.story.account import Account, Prospect, Telling


def _prospects(account: Account) -> Iterator[Prospect]:
    for rumour in due_rumours(account.world):
        words = inline(plain_words(rumour.text))
        yield Prospect(rumour.path, "rumour", words, rumour.day, where=rumour.where)


TELLING = Telling(_prospects)
