"""A clock's note: its numbers, and a log line for each turn, with a sentence for each result."""

from collections.abc import Iterable, Iterator
from functools import partial

from vaultfate.core.effects import report_effect
from vaultfate.core.kind import Properties, Writers
from vaultfate.core.lines import LineKind, with_stop
from vaultfate.core.players import read_cadence, read_every
from vaultfate.core.recorder import Recorder
from vaultfate.core.stubs import Stub
from vaultfate.core.world import World
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Problem, Remedy, quoted
from vaultfate.play.pieces.clocks.rulebook import rulebook_of
from vaultfate.play.pieces.clocks.rules import Ticked
from vaultfate.play.pieces.clocks.turns import (
    MAX_NUMBER,
    Changed,
    Clock,
    Interrupt,
    MakeStub,
    Pushed,
    Rolled,
    Rule,
    Say,
    Stalled,
    Stop,
    TableRolled,
    TurnPart,
)
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.fields import Fields

_ROLL = (r"{dice:(?i:[-+*\\\d %dkhlf!]+)}: {total:number}", r"? (from {faces:[-\d, ]+})", ".")
TURN = LineKind("rule", *_ROLL, "? {led_to}", tone="notable")
TABLE_TURN = LineKind("rule", r"{led_to:From \[.+}", tone="notable")  # a d1 is not worth showing
LINES = (TURN, TABLE_TURN)
STUB = LineKind("stub", "**Stub**: ", "?{cause} See ", "{stub:link}.")


def label_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


def read(notes: WorldNotes, world: World) -> None:
    rulebook = rulebook_of(notes, world)
    world.put(world.timeline._replace(playing=tuple(_playing(notes.fields(world.path), notes))))
    on_clocks = set()
    for fields in notes.of_kind("clock"):
        fields.require("rule", "[[Name]]")
        on_clocks.add(notes.linked(fields.text("rule"), fields.path, "rule"))
        if rule := fields.read("rule", partial(rulebook.linked, source=fields.path)):
            fields.warn_of_typos("rule", "every", "last_check", *sorted(rule.names))
            _put_clock(fields, rule, world)
    for rule in filter(None, map(rulebook.rule, notes.paths["rule"])):
        fields = notes.fields(rule.path)
        by_itself = rule.path not in on_clocks or fields.text("last_check")
        if rule.every and not rule.counters and by_itself:
            _put_clock(fields, rule, world)


def _playing(fields: Fields, notes: WorldNotes) -> Iterator[str]:
    """The clocks that were brought along on a jump that is paused."""
    for link in fields.note.items("heading_with"):
        if clock := notes.linked(link, fields.path, "rule", "clock"):
            yield clock
        else:
            message = f"heading_with {quoted(link)} links to no rule or clock. Mend or delete it."
            fields.fail("heading_with", message)


def check(notes: WorldNotes, world: World) -> None:
    rulebook = rulebook_of(notes, world)
    rules = list(filter(None, map(rulebook.rule, notes.paths["rule"])))
    # A broken rule may roll any of the others, and so may another world's.
    all_known = len(rules) == len(notes.paths["rule"]) and len(notes.catalog.worlds) == 1
    for rule in rules:
        fields = notes.fields(rule.path)
        if world.find(Clock, rule.path) or not fields.ok:
            continue
        if rule.path in rulebook.wanted:
            _warn_if_paused(fields)
        elif all_known:
            _warn_of_idleness(fields, rule)
    rulebook.check_targets()


def _warn_if_paused(fields: Fields) -> None:
    if fields.state("paused", "closed") != "open":
        message = "this doesn't stop the clocks that play this rule. Set fate_state on those."
        fields.fail("fate_state", message, blocking=False)


def _warn_of_idleness(fields: Fields, rule: Rule) -> None:
    why = f"it keeps count of {min(rule.counters, default='')}, and has no clock."
    why = why if rule.counters else 'it has no every. Add a line such as "every: 1 week".'
    remedies = (Remedy("Give it a clock", "new clock", {"name": "", "rule": name_of(rule.path)}),)
    if fields.state("paused", "closed") == "open":
        line, message = fields.note.line_of("every"), f"nothing plays this rule yet, as {why}"
        fields.problems.append(
            Problem(rule.path, line, message, False, remedies * bool(rule.counters))
        )


def _put_clock(fields: Fields, rule: Rule, world: World) -> None:
    every = read_every(fields, world) or rule.every
    state = fields.state("paused", "closed")
    numbers = {name: _number(fields, rule, name) for name in sorted(rule.names)}
    if state != "closed":  # its rule may have changed since
        for name in sorted(rule.names - rule.counters - rule.defaults.keys()):
            fields.require(name, "4")
    if every is None:
        fields.require("every", "1 week")
        return
    last, cadence = read_cadence(fields, world, every)
    if fields.ok and state == "open" and (fault := rule.fault(numbers)):
        fields.fail(min(rule.roll.names, default="rule"), f"in {rule.title}, {fault}")
    if fields.ok:
        world.put(Clock(fields.path, fields.title, state, last, cadence, rule, numbers))


def _number(fields: Fields, rule: Rule, name: str) -> int:
    """The clock's own, else the rule's."""
    number = fields.number(name, -MAX_NUMBER, MAX_NUMBER, edited=name in rule.counters)
    return rule.defaults.get(name, 0) if number is None else number


def properties(clock: Clock, recorder: Recorder) -> Properties:
    return {**clock.numbers, **clock.properties(recorder)}


def _ticked(event: Ticked, recorder: Recorder) -> None:
    clock, (rolled, *led_to) = event.clock, event.parts
    assert isinstance(rolled, Rolled)
    said = _logged(event.path, event.parts, event.stubs, recorder)
    only_draws = clock.rule.roll.text == "d1" and any(type(p) is TableRolled for p in led_to[:1])
    line = (TABLE_TURN if only_draws else TURN).write(**_roll(rolled), led_to=" ".join(said[1:]))
    facts = {"total": rolled.roll.total, "numbers": dict(clock.numbers), "state": clock.state}
    recorder.report(event, line, facts, [*_told(event.path, led_to, event.stubs, recorder)])


def _pushed(event: Pushed, recorder: Recorder) -> None:
    stubs = [piece for piece in event.pieces if isinstance(piece, Stub)]
    outcome = " ".join(_logged(event.path, event.parts, stubs, recorder))
    moves = (
        f"{literal(label_of(part.name))} {'rose' if by > 0 else 'fell'} by {abs(by)}."
        for part in event.parts
        if isinstance(part, Changed) and (by := part.after - part.before)
    )
    report_effect(
        event, recorder, outcome, *moves, *_told(event.path, event.parts, stubs, recorder)
    )


WRITERS: Writers = {Ticked: _ticked, Pushed: _pushed}


def _logged(
    path: str, parts: Iterable[TurnPart], stubs: Iterable[Stub], recorder: Recorder
) -> list[str]:
    """A sentence for each part. This also makes the turn's stubs."""
    clock, stubs = recorder.world.find(Clock, path), iter(stubs)
    said: list[str] = []
    for part in parts:
        if isinstance(part, MakeStub):
            said.append(_stub(part, next(stubs), " ".join(said), recorder))
        else:
            said.append(_sentence(part, clock.rule.path if clock else ""))
        if isinstance(part, Stalled):
            resume = 'Then set its fate_state to "open".'
            recorder.warn(path, f"this clock is now paused, because {part.reason} {resume}")
    return said


def _roll(rolled: Rolled) -> dict[str, object]:
    total, faces = rolled.roll
    shown = ", ".join(map(str, faces)) * (faces != (total,))
    dice = literal(rolled.rule.roll.spelled(rolled.numbers))
    return {"dice": dice, "total": total, "faces": shown}


def _sentence(part: TurnPart, own_rule: str) -> str:
    match part:
        case Rolled(rule):
            other = f"{literal(rule.title)}, " * (rule.path != own_rule)
            return other + TURN.write(**_roll(part)).text
        case TableRolled(table, words):
            return f"From {table.link}: {with_stop(inline(words))}"
        case Changed(name, was, now, faces):
            rolled = f" (rolled {', '.join(map(str, faces))})" * bool(faces)
            return f"{label_of(name)} {was} → {now}{rolled}."
        case Say(text):
            return with_stop(inline(text))
        case Stalled(reason):
            return f"**Paused**, because {literal(reason)}"
    return "**Interrupts**." if isinstance(part, Interrupt) else "**Stopped**."


def _stub(part: MakeStub, stub: Stub, so_far: str, recorder: Recorder) -> str:
    from vaultfate.play.story.stubs.make import make_stub

    cause = with_stop(inline(part.text or part.cause))
    rolls = [*recorder.history(stub.source), *[(recorder.date(stub.day), so_far)] * bool(so_far)]
    make_stub(recorder, stub, "rule", rolls, {"cause": cause})
    return STUB.write(cause=cause * bool(part.text), stub=recorder.link(stub.path)).text


def _told(
    path: str, parts: Iterable[TurnPart], stubs: Iterable[Stub], recorder: Recorder
) -> Iterator[str]:
    for part in parts:
        match part:
            case Say(words) | TableRolled(_, words):
                yield recorder.chronicle.quote(words, path)
            case MakeStub(words):
                yield recorder.chronicle.quote(words, path) or "Something happened."
            case Stop():
                yield "**Ended.**"
            case Stalled():
                yield "**Paused**, as its rule can't go on."
    yield from (recorder.chronicle.see(stub.path) for stub in stubs)
