"""Dice expressions such as `2d6 + 1`, `d%`, `4dF`, `3d6!` and `{strength}d6kh1`."""

import re
from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from vaultfate.ground.dice.keyed import Dice

MAX_DICE = 100
MAX_SIDES = 1000
MAX_LENGTH = 500
MAX_EXPLOSIONS = 20
MAX_TOTALS = 10_000

Amount: TypeAlias = int | str
"""A number, or the name of one on the clock."""

_NAME = re.compile(r"\{ ?[^\W\d][\w -]*\}")
_AMOUNT = rf"\d{{1,9}}|{_NAME.pattern}"
_NAMED_SIDES = {"%": 100, "00": 100, "f": 3}
_TERM = re.compile(
    rf"\s*(?P<sign>[+-]?)\s*(?:(?P<count>{_AMOUNT})?\s*d(?P<sides>%|f|{_AMOUNT})"
    r"(?P<explode>!!?(?P<explosions>\d{1,9})?i?)?"
    rf"(?:\s*(?P<keep>kh|kl|k)(?P<kept>{_AMOUNT})?)?(?:\s*[*x×]\s*(?P<times>\d{{1,6}}))?"
    rf"|(?P<number>{_AMOUNT}))\s*"
)


class DiceError(ValueError):
    """An expression that can't be read or rolled. The message is for the GM."""


class Term(NamedTuple):
    sign: int
    amount: Amount  # how many dice, or the number itself when there are no sides
    sides: Amount | None = None
    kept: Amount | None = None
    highest: bool = True
    lowest_face: int = 1  # a Fate die has three sides, from -1
    explosions: int = 0  # how often one die may be rolled again on its highest face
    times: int = 1

    def face(self, dice: Dice, sides: int) -> int:
        """An exploding die counts as one, with all its rolls added."""
        rolls = [dice(sides)]
        while rolls[-1] == sides and len(rolls) <= self.explosions:
            rolls.append(dice(sides))
        return sum(rolls) + self.lowest_face - 1

    def totals(self, kept: int, sides: int) -> range:
        step = self.sign * self.times
        highest_face = sides * (1 + self.explosions) + self.lowest_face - 1
        return range(step * kept * self.lowest_face, step * (kept * highest_face + 1), step)


class Roll(NamedTuple):
    total: int
    faces: tuple[int, ...]


class Expression(NamedTuple):
    text: str
    terms: tuple[Term, ...]
    names: frozenset[str]  # of the clock's numbers that it reads

    def totals(self, numbers: Mapping[str, int]) -> range:
        """From its least total to its most. Raises if it can't be rolled with these numbers."""
        low = high = dice = 0
        for term in self.terms:
            amount, sides, kept = _resolve(term, numbers)
            if term.sides is not None:
                dice += amount
                _check(amount, sides, kept, dice)
            totals = term.totals(kept, sides)
            low, high = low + min(totals[0], totals[-1]), high + max(totals[0], totals[-1])
        return range(low, high + 1)

    def possible(self) -> list[int]:
        """`totals` less those that multiplied or exploding dice skip. Up to MAX_TOTALS."""
        reached = 1  # a bit for each total, counted from the least
        for term in self.terms:
            _, sides, kept = _resolve(term, {})
            top = sides * (1 + term.explosions)
            faces = [n for n in range(1, top + 1) if n % sides or n == top]
            steps = [(n - 1 if term.sign > 0 else top - n) * term.times for n in faces]
            for _ in range(kept if term.sides else 0):
                reached = reduce(or_, (reached << step for step in steps))
        return [total for bit, total in enumerate(self.totals({})) if reached >> bit & 1]

    def as_digits(self, low: float, high: float) -> "Expression":
        """A d66 is two d6 read as digits where its rows run from 11 to 66. So is a d88."""
        die = re.fullmatch(r"1?d([2-9]{2,3})", self.text)
        if not die or (low, high) != (int("1" * len(die[1])), int(die[1])):
            return self
        places = reversed(list(enumerate(reversed(die[1]))))
        return self._replace(terms=tuple(Term(1, 1, int(n), times=10**p) for p, n in places))

    def roll(self, dice: Dice, numbers: Mapping[str, int]) -> Roll:
        """Ask `totals` first: this trusts the numbers."""
        total = 0
        faces: list[int] = []
        for term in self.terms:
            amount, sides, kept = _resolve(term, numbers)
            if term.sides is None:
                total += term.sign * amount
                continue
            rolled = [term.face(dice, sides) for _ in range(amount)]
            counted = rolled if kept == amount else sorted(rolled, reverse=term.highest)[:kept]
            total += term.sign * term.times * sum(counted)
            faces += rolled
        return Roll(total, tuple(faces))

    def spelled(self, numbers: Mapping[str, int]) -> str:
        """The text with the clock's numbers filled in."""
        text = with_numbers(self.text, numbers)
        return re.sub(r"([+-])( ?)-(?=\d)", lambda m: ("-" if m[1] == "+" else "+") + m[2], text)


def with_numbers(text: str, numbers: Mapping[str, int]) -> str:
    """Each {name} replaced by its number. Braces around anything else stay."""
    return _NAME.sub(lambda name: str(numbers.get(number_name(name[0]), name[0])), text)


def number_name(typed: str) -> str:
    """Folded just as a property's name is, or the number could never be read back."""
    return re.sub(r"[\s-]+", "_", typed.strip("{} ").casefold()).replace("rumor", "rumour")


def parse_expression(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise DiceError(f"it is longer than the limit of {MAX_LENGTH} characters.")
    typed = re.sub("[–−]", "-", " ".join(text.replace("`", " ").casefold().split()))
    terms: list[Term] = []
    position = 0
    while position < len(typed) or not terms:
        found = _TERM.match(typed, position)
        if not found or (terms and not found["sign"]):
            raise DiceError(
                "those are not dice. Write them as in d6, 2d6 + 1, d%, 4d6kh3, 4dF or {strength}d6."
            )
        terms.append(_term(found))
        position = found.end()
    names = frozenset(part for term in terms for part in term if isinstance(part, str))
    expression = Expression(typed, tuple(terms), names)
    expression.totals(dict.fromkeys(expression.names, 1))
    return expression


def _term(found: re.Match[str]) -> Term:
    sign = -1 if found["sign"] == "-" else 1
    if found["number"]:
        return Term(sign, _amount(found["number"]))
    count = _amount(found["count"] or "1")
    sides = _NAMED_SIDES.get(found["sides"]) or _amount(found["sides"])
    kept = _amount(found["kept"] or "1") if found["keep"] else None
    if isinstance(count, int) and isinstance(kept, int) and kept > count > 0:
        raise DiceError(f"it keeps {kept} dice, but rolls only {count}.")
    fate, times = found["sides"] == "f", int(found["times"] or 1)
    explosions = int(found["explosions"] or MAX_EXPLOSIONS) if found["explode"] else 0
    if explosions > MAX_EXPLOSIONS:
        raise DiceError(f"it is past the limit of {MAX_EXPLOSIONS} explosions of one die.")
    if fate and explosions:
        raise DiceError("Fate dice can't explode. Take out the !.")
    if not times:
        raise DiceError("dice times 0 are always 0. Write that.")
    return Term(
        sign, count, sides, kept, found["keep"] != "kl", -1 if fate else 1, explosions, times
    )


def _amount(typed: str) -> Amount:
    return number_name(typed) if typed.startswith("{") else int(typed)


def _resolve(term: Term, numbers: Mapping[str, int]) -> tuple[int, int, int]:
    amount = numbers[term.amount] if isinstance(term.amount, str) else term.amount
    if term.sides is None:
        return amount, 1, amount
    sides = numbers[term.sides] if isinstance(term.sides, str) else term.sides
    kept = numbers[term.kept] if isinstance(term.kept, str) else term.kept
    return amount, sides, amount if kept is None else min(kept, amount)


def _check(count: int, sides: int, kept: int, dice_so_far: int) -> None:
    if count < 1 or kept < 1:
        raise DiceError("that leaves no dice to roll. It needs at least one.")
    if sides < 1:
        raise DiceError("a die needs at least one side.")
    if dice_so_far > MAX_DICE or sides > MAX_SIDES:
        raise DiceError(f"it is past the limit of {MAX_DICE} dice of {MAX_SIDES:,} sides.")
