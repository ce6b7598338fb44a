"""Asking the GM things, and reading the pairs that they type."""

import re
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import click

from vaultfate.app.terminal.terminal import printable, say
from vaultfate.core.dawns import Ask
from vaultfate.core.steps.arguments import BadArgument
from vaultfate.core.steps.command import Question
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.world import Picks, World
from vaultfate.core.world_note.picks import read_total
from vaultfate.ground.problems import Refusal
from vaultfate.play.pieces.threads.rules import Thread, select
from vaultfate.vault.disk.root import Location
from vaultfate.vault.disk.scan import DiskSource
from vaultfate.vault.fields import BadValue

if TYPE_CHECKING:
    from vaultfate.app.commands.init import Init


def name_and_number(typed: str, option: str) -> tuple[str, int]:
    pair = re.fullmatch(r"(?s)(.+)= *([+-]?\d{1,9}) *", typed)
    if not pair:
        raise click.BadParameter(
            f"{printable(typed)} is not a name, = and a number.", param_hint=option
        )
    return pair[1].strip(), int(pair[2])


def read_rolls(typed: Iterable[str]) -> dict[str, int]:
    rolls: dict[str, int] = {}
    for roll in typed:
        name, _ = name_and_number(roll, "--roll")
        total = _total(roll.rpartition("=")[2], "--roll")
        if rolls.setdefault(name, total) != total:
            raise click.BadParameter(f"{printable(name)} has two totals.", param_hint="--roll")
    return rolls


def _total(typed: str, option: str | None = None) -> int:
    try:
        return read_total(typed)
    except BadValue as error:
        raise click.BadParameter(f"{printable(typed.strip())} {error}", param_hint=option) from None


def ask_about_world(location: Location) -> "Init":
    from vaultfate.app.commands.init import Init, suggested_calendar, suggested_today

    def until_readable(question: str, default: str | None, check: Callable[[str], object]) -> str:
        while True:
            answer: str = click.prompt(question, default=default)
            try:
                check(answer)
            except Refusal as refusal:
                for problem in refusal.problems:
                    say(str(problem))
                say(refusal.answer if isinstance(refusal, BadArgument) else refusal.message)
            else:
                return answer

    tx = Transaction(DiskSource(location.root), location.place)
    default = suggested_calendar(tx)
    say("The presets are harptos, greyhawk, galifar, golarion, exandria, gregorian and days.")
    calendar = until_readable("Which calendar?", default, lambda c: suggested_today(tx, c))
    first = suggested_today(tx, calendar)
    today = until_readable("What is the date?", first, lambda t: suggested_today(tx, calendar, t))
    level = click.prompt("What level is the party?", default=1, type=click.IntRange(1, 20))
    bases = click.confirm("Add a Bases view of the threads?", default=True)
    return Init(calendar, today, level, bases=bases)


def in_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def confirmer() -> Callable[[str], None] | None:
    """A yes holds only for the very question that was put, should the notes change meanwhile."""
    agreed: set[str] = set()

    def ask(question: str) -> None:
        if not click.confirm(printable(question), err=True):
            raise Refusal("Nothing was changed.")
        agreed.add(question)

    def confirm(question: str) -> None:
        if question not in agreed:
            raise Question(lambda: ask(question))

    return confirm if in_terminal() else None


def check_day_asker() -> Ask:
    """Each question ends the run, which is planned again with the answers so far."""
    answers: dict[int, Picks] = {}

    def ask(world: World, day: int) -> Picks:
        if day not in answers:
            raise Question(lambda: answers.update({day: _ask_for_picks(world, day)}))
        return answers[day]

    return ask


def _ask_for_picks(world: World, day: int) -> Picks:
    threads = [thread for thread in world.open(Thread) if thread.last_day >= day]
    if not threads:
        return world.picks
    say(f"Check day {world.calendar.format(day)}", err=True)
    for number, thread in enumerate(threads, 1):
        counters = f"successes {thread.successes}, failures {thread.failures}"
        say(f"  {number}. {thread.title} ({thread.status}; {counters})", err=True)

    def by_numbers(typed: str) -> list[Thread]:
        if re.search(r"[^\d\s,]", typed):
            raise click.UsageError("Give their numbers from the list, as in 1 3.")
        in_range = click.IntRange(1, len(threads))
        return [threads[in_range(word) - 1] for word in typed.replace(",", " ").split()]

    def total(typed: str) -> int | None:
        return _total(typed) if typed.strip() else None

    usual = " ".join(str(threads.index(thread) + 1) for thread in select(world, day))
    chosen = click.prompt("Which threads?", default=usual, value_proc=by_numbers, err=True)
    return {
        thread.path: world.picks.get(thread.path)
        or click.prompt(
            f"Your total for {printable(thread.title)} (Enter to have it rolled)",
            default="",
            show_default=False,
            value_proc=total,
            err=True,
        )
        for thread in dict.fromkeys(chosen)
    }
