"""Say what the party did to a thread, quest, conflict or clock.

EFFECTS are the words of a rule's Do column, with ; between them. No time passes.
"""

from functools import partial

from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core.dawns import with_reactions
from vaultfate.core.effects import Acted, Cause, Effect, carry_out
from vaultfate.core.form import Field
from vaultfate.core.scope import read_effects
from vaultfate.core.steps.arguments import find_path, given
from vaultfate.core.steps.command import Done, Request
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.escaping import one_line
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Refusal
from vaultfate.play.pieces.clocks.rulebook import rulebook_of
from vaultfate.vault.fields import BadValue
from vaultfate.vault.world_notes import WorldNotes


def act(name: str, effects: str, why: str = "") -> Request:
    return Request("act", (name, effects, why), partial(_act, name=name, typed=effects, why=why))


def _act(tx: Transaction, name: str, typed: str, why: str) -> Done:
    apply_gm_edits(tx)
    # A trigger that can't be read might be one that this deed sets off.
    if errors := tx.reading.errors:
        raise Refusal("Nothing was changed. Mend that and try again.", errors)
    world, day = tx.world.fork(), tx.world.played
    live = list(world.live_players())
    what = "thread, quest, conflict or clock"
    path = find_path(tx, name, what, live, *tx.catalog.played, "world")
    if not world.has(path):
        raise Refusal(f"{name_of(path)} doesn't play by itself. Name a clock that plays it.")
    effects = given("effects", one_line(typed.replace("\n", ";")), partial(_read, tx, path))
    # The same deed done twice in a day has dice of its own each time.
    dice = world.dice(day, path, f"deed {len(log_entries(tx.draft.note(path)))}")
    done = carry_out(world, day, Cause("Deed", path, one_line(why)), effects, dice)
    tx.record(Acted(day, path, why), *with_reactions(done, world, day))
    return Done(f"Act on {world.title(path)} on {tx.today}")


def _read(tx: Transaction, path: str, typed: str) -> tuple[Effect, ...]:
    notes = WorldNotes(tx.catalog, tx.path)
    try:
        effects = read_effects(typed, rulebook_of(notes, tx.world).scope(path))
    except BadValue as error:
        if faults := [problem for problem in notes.problems if problem.blocking]:
            raise Refusal("Nothing was changed. Mend that and try again.", faults) from error
        raise
    if not effects:
        raise BadValue('says nothing. Try "success", or "say" and some words.')
    rulebook_of(notes, tx.world).scope(path).check(effects)
    return effects


COMMAND = Command(
    "Record a deed",
    (
        Field("name", "Name", type="note", kinds=("piece",), positional=True, required=True),
        Field(
            "effects", "Effect", positional=True, required=True, example="success; deadline +1 week"
        ),
        Field("why", "What the party did", "What the party did, for the logs."),
    ),
    play=lambda tx, values: _act(tx, values["name"], values["effects"], values["why"]),
    dry_run=True,
    json=True,
    examples=(
        'act Hanging "success; deadline +2 weeks" --why "Bribed the gaoler"',
        'act Pans "toward The Eel Wives 2"',
        'act Choir "progress -2; after 2 weeks, [[The Drowned Bell]] worse"',
    ),
)
