"""What can be wrong, as values that are gathered and shown together."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple


class Remedy(NamedTuple):
    """A way on. The terminal prints it as a command, and the plugin as a button."""

    label: str  # as on a button: "Go on without it"
    command: str = ""  # as in "new clock". With none, the same request with these values added
    values: Mapping[str, Any] = {}  # by field. A blank one is for the GM to fill in

    def __hash__(self) -> int:
        return hash((self.label, self.command))


class Problem(NamedTuple):
    path: str
    line: int
    message: str
    blocking: bool = True  # False for a warning, which stops nothing
    remedies: tuple[Remedy, ...] = ()

    def __str__(self) -> str:
        return f"{self.path}:{self.line}  {self.message}"


class Refusal(Exception):
    """vaultfate won't do what was asked. `message` says why, and `problems` say where.

    A host puts its own name for the `field` before the message, or shows the message beside it.
    """

    def __init__(
        self,
        message: str,
        problems: Iterable[Problem] = (),
        *remedies: Remedy,
        field: str = "",
        fields: Iterable[str] = (),
    ) -> None:
        self.message = message
        self.problems = tuple(problems)
        self.remedies = remedies
        self.fields = (field,) if field else tuple(fields)
        super().__init__("\n".join([*map(str, self.problems), self.worded(self.fields)]))

    def worded(self, names: Iterable[str]) -> str:
        """The message, after a host's names for its fields."""
        named = " and ".join(names)
        return (
            f"{named}{':' * self.message[:1].isupper()} {self.message}" if named else self.message
        )


class Misuse(Refusal):
    """The request is wrong in itself, whatever the vault holds."""


class Unreadable(Refusal):
    """One note can't be read or edited."""

    def __init__(self, path: str, line: int, message: str) -> None:
        self.problem = Problem(path, line, message)
        super().__init__("Mend that, then try again.", [self.problem])


def some(items: Sequence[str], most: int = 12) -> str:
    return ", ".join(items[:most]) + " and more" * (len(items) > most)


def closest(typed: str, choices: Iterable[str], cutoff: float) -> str | None:
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(typed[:100].casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[close[0]] if close else None


def did_you_mean(typed: str, choices: Iterable[str], cutoff: float = 0.7) -> str:
    """A sentence to end a message with, or nothing if no choice is close."""
    meant = closest(typed, choices, cutoff)
    return "" if meant is None else f" Did you mean {meant}?"


def quoted(typed: str) -> str:
    """The GM's own text, short enough for a message."""
    text = " ".join(typed.split())
    return f'"{text}"' if len(text) <= 70 else f'"{text[:67]}..."'
