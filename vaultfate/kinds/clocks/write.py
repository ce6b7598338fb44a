"""Writing down each turn of the GM's own rules, and showing how clocks stand."""

from vaultfate.game.clocks import Changed, Clock, Rolled, Stalled, Step, Ticked
from vaultfate.game.rules import MakeStub, Say
from vaultfate.game.world import Event, World
from vaultfate.history.recorder import Entry, Recorder
from vaultfate.kinds.stubs.make import Occasion, make_plain_stub
from vaultfate.kinds.turns import next_roll, record_cadence
from vaultfate.kinds.views import Panel, Ref, Todo, identity, pips
from vaultfate.notes.escaping import inline, literal
from vaultfate.notes.links import as_words
from vaultfate.paths import name_of

EVENTS = (Ticked,)
MAX_PIPS = 12


def record(event: Event, recorder: Recorder) -> None:
    assert isinstance(event, Ticked)
    day, path, before, clock, steps = event
    said: list[str] = []
    for step in steps:
        if isinstance(step, MakeStub):
            stub = recorder.link(_stub(event, step, " ".join(said), recorder))
            cause = f"{_with_stop(inline(step.text))} See " if step.text else ""
            said.append(f"**Stub**: {cause}{stub}.")
        else:
            said.append(_sentence(step, clock))
        if isinstance(step, Stalled):
            resume = 'Then set its fate_state to "open".'
            recorder.warn(path, f"this clock is now paused, because {step.reason} {resume}")
    # Not as keywords: the GM names these, and may well call one "path".
    changed = {name: n for name, n in clock.numbers.items() if n != before.numbers[name]}
    recorder.plan[path].values.update(changed)
    record_cadence(path, before.cadence, clock.cadence, recorder)
    if clock.state != before.state:
        recorder.set(path, fate_state=clock.state)
    totals = [step.roll.total for step in steps if isinstance(step, Rolled)]
    facts = {"total": totals[0], "numbers": dict(clock.numbers), "state": clock.state}
    entry = Entry(day, path, clock.title, "rule", " ".join(said), facts)
    recorder.report(entry, history=len(steps) > len(totals))


def _sentence(step: Step, clock: Clock) -> str:
    match step:
        case Rolled(rule, numbers, roll):
            other = f"{literal(rule.title)}, " * (rule.path != clock.rule.path)
            shown = roll.faces and roll.faces != (roll.total,)
            faces = f" (from {', '.join(map(str, roll.faces))})" if shown else ""
            return f"{other}{literal(rule.roll.spelled(numbers))}: {roll.total}{faces}."
        case Changed(name, before, after, faces):
            rolled = f" (rolled {', '.join(map(str, faces))})" if faces else ""
            return f"{_label(name)} {before} → {after}{rolled}."
        case Say(text):
            return _with_stop(inline(text))
        case Stalled(reason):
            return f"**Paused**, because {literal(reason)}"
    return "**Stopped**."


def _stub(event: Ticked, step: MakeStub, so_far: str, recorder: Recorder) -> str:
    day, path, clock = event.day, event.path, event.clock
    cause = step.text or "Its rule says that something happens"
    rolls = [*recorder.history(path), (recorder.date(day), so_far)]
    return make_plain_stub(
        recorder,
        Occasion(day, path, clock.title, "rule", "rule", rolls),
        as_words(cause),
        {"cause": _with_stop(inline(cause))},
    )


def _with_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", '"', "”", "…")) else text + "."


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def summary(world: World) -> dict[str, object]:
    return {
        "clocks": [
            identity(c.path, c.state) | {"rule": name_of(c.rule.path), "numbers": dict(c.numbers)}
            for c in world.every(Clock)
        ]
    }


def panel(world: World) -> Panel:
    return Panel(
        "Clocks",
        ("Clock", "Stands at", "Every", "Next roll"),
        [
            (
                Ref(clock.path, clock.title),
                ", ".join(_counter(clock, name) for name in sorted(clock.rule.counters)),
                str(clock.cadence.every),
                next_roll(clock.cadence, clock.state, world),
            )
            for clock in world.live(Clock)
        ],
    )


def todos(world: World) -> list[Todo]:
    return []


def _counter(clock: Clock, name: str) -> str:
    value, rising = clock.numbers[name], (t for t in clock.rule.thresholds if t.rising)
    goal = max((t.mark(clock.numbers) for t in rising if t.name == name), default=0)
    if goal < 1:
        return f"{_label(name)} {value}"
    return f"{_label(name)} {value}/{goal}" + f" {pips(value, goal)}" * (goal <= MAX_PIPS)
