"""Say what the party did to a piece, or what became of somebody.

EFFECTS are the words of a rule's Do column, with ; between them. No time passes.
"""

from functools import partial

from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core.dawns import with_reactions
from vaultfate.core.effects import Acted, Cause, Effect, carry_out
from vaultfate.core.form import Choice, Field, Form, Values
from vaultfate.core.registry import deeds
from vaultfate.core.scope import Scope, read_effects
from vaultfate.core.steps.arguments import find_path, given
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.spans import Span, add_span, find_span
from vaultfate.ground.markdown.escaping import one_line
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Misuse, Refusal, quoted
from vaultfate.play.pieces.people.words import as_effects
from vaultfate.play.pieces.triggers.card import in_words
from vaultfate.play.pieces.triggers.rules import Trigger, fire, waiting_triggers
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.fields import BadValue
from vaultfate.vault.lookup import loosely


def deed(tx: Transaction, path: str, typed: str, why: str, day: Day) -> None:
    """Some effects on the note at `path`, with all that they set off."""
    effects = given("effects", typed, partial(_read, tx, path)) if typed.strip() else ()
    world = tx.world.fork()
    # The same deed done twice in a day has dice of its own each time.
    purpose = f"deed {len(log_entries(tx.draft.note(path)))}"
    if any(effect.unwrapped(path)[1].is_a_reroll for effect in effects):
        purpose += f" at step {tx.recall().steps}"
    dice = world.dice(day, path, purpose)
    done = carry_out(world, day, Cause("Deed", path, one_line(why)), effects, dice)
    tx.record(Acted(day, path, why), *with_reactions(done, world, day))


def ifs_of(world: World, path: str) -> list[tuple[str, Trigger]]:
    """The Ifs in a note and those elsewhere that fall on it, each with the note that it is in."""
    return [
        (source, trigger)
        for source, trigger in waiting_triggers(world)
        if trigger.is_if and not trigger.ticked
        if path in (source, *(effect.unwrapped(source)[0] for effect in trigger.effects))
    ]


def _play(tx: Transaction, values: Values) -> Done:
    apply_gm_edits(tx)
    # A trigger that can't be read might be one that this deed sets off.
    if errors := tx.reading.errors:
        raise Refusal("Nothing was changed. Mend that and try again.", errors)
    typed = "; ".join(filter(None, (*values.get("deeds", ()), " ".join(values["effects"]))))
    day = (
        given("on", values["on"], partial(_past_day, tx.world)) if values["on"] else tx.world.played
    )
    if of_somebody := typed and as_effects(values["name"], typed):
        path, typed, title = tx.path, of_somebody, as_words(values["name"])
    else:
        kinds = (*(tx.catalog.types if values["if"] else tx.catalog.played), "world")
        what = "thread, quest, conflict or clock"
        path = find_path(tx, values["name"], what, tx.world.live_players(), *kinds)
        title = tx.world.title(path)
    if not tx.world.has(path):
        raise Refusal(f"{name_of(path)} doesn't play by itself. Name a clock that plays it.")
    if typed or values["why"]:
        deed(tx, path, typed, values["why"], day)
    for words in values["if"]:
        world = tx.world.fork()
        tx.record(*with_reactions(fire(world, day, *_if_meant(world, path, words)), world, day))
    if not (typed or values["if"]):
        tx.say("That is in the Chronicle. Nothing else has changed.")
    return Done(f"Act on {title} on {tx.world.calendar.format(day)}")


def _read(tx: Transaction, path: str, typed: str) -> tuple[Effect, ...]:
    scope = Scope(WorldNotes(tx.catalog, tx.path), tx.world, path, path)
    try:
        effects = read_effects(one_line(typed.replace("\n", ";")), scope)
    except BadValue as error:
        if faults := [problem for problem in scope.notes.problems if problem.blocking]:
            raise Refusal("Nothing was changed. Mend that and try again.", faults) from error
        raise
    if not effects:
        raise BadValue('says nothing. Try "success", or "say" and some words.')
    scope.check(effects)
    return effects


def _past_day(world: World, typed: str) -> Day:
    """A date with no year is the nearest."""
    calendar, now = world.calendar, world.played
    span = find_span(typed.casefold().replace("yesterday", "1 day").removesuffix("ago"), calendar)
    day = (
        read_date(typed, calendar, now - 180)
        if span is None
        else add_span(calendar, now, span.times(-1))
    )
    if not add_span(calendar, now, Span(years=-1)) <= day <= now:
        when = f"{calendar.format(day)}, and it is now {calendar.format(now)}"
        raise BadValue(f"is {when}. Give a day within the last year.")
    return day


def _if_meant(world: World, path: str, typed: str) -> tuple[str, Trigger]:
    ifs, wanted = ifs_of(world, path), loosely(in_words(typed))
    fits = [each for each in ifs if each[1].label == typed][:1] or [
        each for each in ifs if wanted and wanted in loosely(in_words(each[1].condition))
    ]
    if len({trigger.label for _, trigger in fits}) == 1:
        return fits[0]
    listed = ", ".join(quoted(in_words(trigger.condition)) for _, trigger in fits or ifs)
    fault = "fits several Ifs" if fits else f"fits no If that waits for {world.title(path)}"
    raise Refusal(f"{quoted(typed)} {fault}.{f' Choose from: {listed}.' * bool(ifs)}", field="if")


def _check(values: Values) -> None:
    if not (any(values["effects"]) or values["if"] or values["why"] or values.get("deeds")):
        raise Misuse("is missing.", field="effects")


def _propose(tx: Transaction, values: Values) -> Form:
    name, effects, why, ifs, on = _FIELDS
    piece = tx.world.players().get(values["name"])
    if not piece:
        return Form([name])
    offered = [
        Choice(trigger.label, in_words(trigger.condition), in_words(trigger.typed))
        for _, trigger in ifs_of(tx.world, piece.path)
    ]
    likely = [Choice(each.effect, each.label, each.help) for each in deeds(tx.world, piece)]
    ticks = [
        ifs._replace(type="choice", choices=offered, help=""),
        Field("deeds", "What came of it", "", "choice", choices=likely, many=True),
    ]
    effects = effects._replace(help="As in a trigger, with ; between several.")
    effects = effects._replace(
        label="Other effects", many=False, example=likely[0].value if likely else ""
    )
    return Form([name, why, *(field for field in ticks if field.choices), effects, on])


_FIELDS = (
    Field("name", "Name", type="note", kinds=("piece",), positional=True, required=True),
    Field("effects", "Effects", positional=True, many=True),
    Field("why", "What the party did", "What the party did, for the logs."),
    Field("if", "What came true", "Tick the If that has these words.", many=True, metavar="WORDS"),
    Field("on", "When", "The day on which it happened, if that is past.", "past"),
)
COMMAND = Command(
    "Record a deed",
    _FIELDS,
    play=_play,
    check=_check,
    propose=_propose,
    dry_run=True,
    json=True,
    examples=(
        'act Hanging "success; deadline +2 weeks" --why "Bribed the gaoler"',
        'act Pans "toward The Eel Wives 2" --on "18 Tarsakh"',
        'act Hanging --if "ledger"',
        "act Crake dies",
    ),
)
