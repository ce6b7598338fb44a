"""What can be wrong, as values that are gathered and shown together."""

from collections.abc import Iterable
from typing import NamedTuple


class Problem(NamedTuple):
    path: str
    line: int
    message: str
    blocking: bool = True  # False for a warning, which stops nothing

    def __str__(self) -> str:
        return f"{self.path}:{self.line}  {self.message}"


class Refusal(Exception):
    """vaultfate won't do what was asked. `message` says why, and `problems` say where."""

    def __init__(self, message: str, problems: Iterable[Problem] = ()) -> None:
        self.message = message
        self.problems = tuple(problems)
        super().__init__("\n".join([*map(str, self.problems), message]))


class Unreadable(Refusal):
    """One note can't be read or edited."""

    def __init__(self, path: str, line: int, message: str) -> None:
        self.problem = Problem(path, line, message)
        super().__init__("Mend that, then try again.", [self.problem])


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
