"""A conflict's note: its properties, its words in effects and triggers, and its log lines."""

import re
from typing import TYPE_CHECKING
from urllib.parse import unquote

from vaultfate.core.effects import Effect
from vaultfate.core.kind import Properties, Writers
from vaultfate.core.lines import EFFECT, Line, LineKind, read_line
from vaultfate.core.players import read_cadence, read_every
from vaultfate.core.recorder import Recorder
from vaultfate.core.views import sum_of
from vaultfate.core.world import World
from vaultfate.ground.calendars.spans import Span
from vaultfate.ground.dice.expressions import parse_expression
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.ground.markdown.links import LINK, as_words, read_link
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.markdown.tables import unformatted
from vaultfate.ground.paths import fold_name, name_of
from vaultfate.ground.problems import quoted
from vaultfate.play.pieces.conflicts.rules import (
    HIGH,
    LOW,
    BalanceRolled,
    Conflict,
    Prevailed,
    Push,
    Shifted,
    Side,
    gainer,
)
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.fields import BadValue, Fields
from vaultfate.vault.lookup import loosely

if TYPE_CHECKING:
    from vaultfate.core.scope import Phrase, Scope

EFFECTS = ("toward SIDE",)
HAPPENINGS = ("is won by SIDE",)
KEYS = ("side_3", "side_18", "balance", "every", "last_check")
_ROLL = "3d6: {roll:sum}. Balance "
STARTS = LineKind("opened", _ROLL, "starts at {balance:number}.")
STAYS = LineKind("conflict", _ROLL, "stays at {balance:number}.")
SHIFTED = LineKind("conflict", _ROLL, "{was:number} → {balance:number}, toward {side}.")
WON = LineKind("win", "**Won** by {side}. See {stub:link}.", tone="notable")
BALANCES = (STARTS, STAYS, SHIFTED)
LINES = (*BALANCES, WON)
TOWARD = LineKind("toward", "Balance {was:number} → {balance:number}, toward {side}.")


def read(notes: WorldNotes, world: World) -> None:
    for fields in notes.of_kind("conflict"):
        fields.warn_of_typos(*KEYS)
        state = fields.state("paused", "closed")
        last, cadence = read_cadence(fields, world, read_every(fields, world) or Span(months=1))
        balance = fields.number("balance", LOW, HIGH, edited=True)
        low, high = read_side(fields, LOW), read_side(fields, HIGH)
        course = () if state == "closed" else _course(fields, balance)
        if fields.ok and _faction(low) == _faction(high):
            fields.fail("side_18", "side_3 and side_18 are the same faction. Change one.")
        if fields.ok:
            path, title = fields.path, fields.title
            world.put(Conflict(path, title, state, last, cadence, low, high, balance, course))


def read_side(fields: Fields, end: int) -> Side:
    """A faction may be a heading of a note that holds several."""
    fields.require(f"side_{end}", "The Red Hand")
    typed = fields.text(f"side_{end}")
    return Side(_name_in(typed) if LINK.fullmatch(typed) else as_words(typed), typed)


def _name_in(link: str) -> str:
    heading = re.search(r"#([^#^|\]\\)]+)[^#]*$", link.partition("|")[0])
    return unquote(heading[1]).strip() if heading else read_link(link).name


def _faction(side: Side) -> str:
    """The same whether it is typed as a link or as a name."""
    is_a_note = LINK.fullmatch(side.typed) and "#" not in side.typed
    return fold_name(read_link(side.typed).target if is_a_note else side.name)


def _course(fields: Fields, balance: int | None) -> tuple[int, ...]:
    logged = (read_line(text, BALANCES) or _pushed(text) for _, text in log_entries(fields.note))
    shifts = [line.fields for line in logged if line]
    start = [int(shifts[0]["was"])] if shifts and "was" in shifts[0] else []
    course = (*start, *(int(shift["balance"]) for shift in shifts))
    # The GM may have moved it by hand since the last roll.
    return course if balance is None or course[-1:] == (balance,) else (*course, balance)


def _pushed(text: str) -> Line | None:
    effect = EFFECT.read(text)
    return (
        TOWARD.read(effect.fields["outcome"]) if effect and "target" not in effect.fields else None
    )


def read_effect(phrase: "Phrase", scope: "Scope") -> Effect | None:
    if phrase.verb not in ("toward", "towards") or not phrase.rest:
        count = phrase.count(scope, "conflict", "balance")
        return count and Push(*count)
    scope.require(phrase.typed, "conflict")
    side, steps, fields = unformatted(phrase.rest), "1", scope.notes.fields(scope.path)
    # A side's own name may end in a number, as Legion 9's does.
    found = re.fullmatch(r"(.+?),? +(?:by |\+|x)?(\d{1,2})\.?", side)
    if found and (side.startswith("[") or not _ends_named(side, fields)):
        side, steps = found.groups()
    sign = "+" if _end_named(side, fields) == HIGH else "-"
    return Push("balance", "add", parse_expression(sign + steps))


def read_when(words: str, scope: "Scope") -> tuple[str, str] | None:
    won = re.fullmatch(r"(?i)[*_]*is[*_ ]+won[*_ ]+by[*_]* (.+)", " ".join(words.split()))
    if not won:
        return None
    scope.require(words, "conflict")
    return scope.path, f"side_{_end_named(won[1], scope.notes.fields(scope.path))}"


def _end_named(typed: str, fields: Fields) -> int:
    if len(ends := _ends_named(typed, fields)) == 1:
        return ends[0]
    sides = " or ".join(read_side(fields, end).name for end in (LOW, HIGH))
    raise BadValue(f"names {quoted(typed)}, which is no side in {fields.title}. Use {sides}.")


def _ends_named(typed: str, fields: Fields) -> list[int]:
    """The ends of the scale whose side has that name, or else has it in its own."""
    wanted = {_bare(as_words(typed)), _bare(_name_in(typed))} - {""}
    sides = {end: read_side(fields, end) for end in (LOW, HIGH)}
    names = {e: {_bare(s.name), _bare(as_words(s.typed)), f"side {e}"} for e, s in sides.items()}
    exact = [end for end in names if wanted & names[end]]
    if exact or LINK.search(typed):
        return exact
    return [e for e in names if any(f" {w} " in f" {n} " for w in wanted for n in names[e])]


def _bare(name: str) -> str:
    return loosely(name.replace("_", " ")).strip('*."“” ').removeprefix("the ")


def properties(conflict: Conflict, recorder: Recorder) -> Properties:
    return {"balance": conflict.balance, **conflict.properties(recorder)}


def _balance_rolled(event: BalanceRolled, recorder: Recorder) -> None:
    recorder.report(event, STARTS.write(roll=sum_of(event.faces), balance=sum(event.faces)))


def _shifted(event: Shifted, recorder: Recorder) -> None:
    was, now = recorder.was(Conflict, event.path), recorder.world.get(Conflict, event.path)
    kind, side = STAYS if now.balance == was.balance else SHIFTED, literal(gainer(was, now).name)
    line = kind.write(roll=sum_of(event.faces), was=was.balance, balance=now.balance, side=side)
    winner = now.winner and now.winner.name
    recorder.report(
        event, line, {"roll": sum(event.faces), "balance": now.balance, "winner": winner}
    )


def _prevailed(event: Prevailed, recorder: Recorder) -> None:
    from vaultfate.play.story.stubs.make import make_stub

    conflict, stub = recorder.world.get(Conflict, event.path), event.stub
    rolls = [e for e in recorder.history(event.path) if read_line(e[1], (*BALANCES, EFFECT))]
    winner, loser = inline(conflict.leader.typed), inline(conflict.trailer.typed)
    make_stub(recorder, stub, "win", rolls, {"winner": winner, "loser": loser})
    line = WON.write(side=literal(conflict.leader.name), stub=recorder.link(stub.path))
    told = recorder.chronicle.ended(event.path, f"**Won** by {winner}, over {loser}.")
    facts = {"winner": conflict.leader.name, "stub": name_of(stub.path)}
    recorder.report(event, line, facts, [*told, recorder.chronicle.see(stub.path)])


WRITERS: Writers = {BalanceRolled: _balance_rolled, Shifted: _shifted, Prevailed: _prevailed}
