"""TEMPORARY."""

from vaultfate.play.story import account


class Account(account.Account):
    def entries_from(self, day: int) -> None:
        pass

    def happened(self, _: None, day: int) -> list[account.Happening]:
        return self.since(day)
