"""Change the party's level or place, or the pace. With a NAME, correct that piece.

It is as if you had typed the value in the note: no deed is logged.
"""

import re

from vaultfate.app.commands.places import arrive, find_place
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core.form import Choice, Field, Form, Values
from vaultfate.core.registry import outlook, starters
from vaultfate.core.steps.arguments import find_path
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Misuse, Refusal
from vaultfate.play.pieces.people.rules import departure
from vaultfate.play.story.wiki.wiki import Wiki

_NAME = Field("name", "Piece", type="note", kinds=("piece",), positional=True)
_OF_THE_WORLD = (
    Field("level", "Party level", "The party's level.", "number", limits=(1, 20)),
    Field("at", "Where the party is", "The place where the party is.", metavar="PLACE"),
    Field(
        "checks",
        "Pace, in Fate Checks",
        "How many threads roll on each check day. Blank: by the party's level.",
        "number",
        limits=(0, 100_000),
    ),
    Field("language", "Language", "Of briefs and stubs, such as de.", metavar="CODE"),
)
_OF_A_PIECE = (
    Field("status", "Status", "A thread's status."),
    Field(
        "deadline", "Deadline", "A thread's deadline: a date, a window, a span, or none.", "date"
    ),
    Field("tier", "Tier", "A quest's tier.", "number"),
    Field("balance", "Balance", "A conflict's balance.", "number"),
    Field("every", "Rolls every", "How often a conflict or a clock rolls.", "span"),
)
_PROPERTIES = {"level": "party_level", "at": "party_at"}


def _play(tx: Transaction, values: Values) -> Done:
    path = _path(tx, values["name"])
    fitting, plan = {field.name: field for field in _fields(tx, path)}, Plan()
    given = [field.name for field in (*_OF_THE_WORLD, *_OF_A_PIECE) if field.name in values]
    if not given:
        raise Misuse("Say what to change.")
    for name in given:
        if name not in fitting:
            whose = (
                f"not a property of {name_of(path)}." if values["name"] else "a piece's. Name one."
            )
            raise Refusal(f"is {whose}", field=name)
        value = values[name] if values[name] != "" else None
        if value is None and (choices := fitting[name].choices) and path != tx.path:
            raise Refusal(f"must be one of: {', '.join(c.value for c in choices)}.", field=name)
        remark = re.search(r" \(.*\)$", fitting[name].default)
        if remark and name == "deadline" and value and "(" not in value:
            value += remark[0]  # it is the GM's own
        if ("" if value is None else str(value)) != fitting[name].default:
            spelt = (
                c.value for c in fitting[name].choices if c.value.lower() == str(value).lower()
            )
            plan[path].values[_PROPERTIES.get(name, name)] = next(spelt, value)
    changed = [name for name in given if _PROPERTIES.get(name, name) in plan[path].values]
    place = plan[path].values.pop("party_at") if "at" in changed and values["at"] else ""
    known = tx.reading.errors
    tx.log_hand_edits()
    tx.draft.carry_out(plan)
    if errors := [error for error in tx.reading.errors if error not in known]:
        name = next((each for each in changed if each in errors[0].message), changed[0])
        raise Refusal(errors[0].message.removeprefix(f"{_PROPERTIES.get(name, name)} "), field=name)
    apply_gm_edits(tx)
    if place:
        wiki, place = Wiki(tx.catalog, tx.world), find_place(tx, values, "at")
        if place != wiki.party_at:
            tx.record(*departure(wiki, tx.world.played))
            arrive(tx, wiki, place)
            apply_gm_edits(tx)
    now = (field for field in _fields(tx, path) if field.name in (changed or given))
    tx.say(*(f"{field.label}: {field.default or 'not set'}" for field in now))
    title = "the settings" if path == tx.path else tx.world.title(path)
    return Done(f"Change {title} on {tx.today}" * bool(changed))


def _path(tx: Transaction, name: str) -> str:
    kinds = tx.catalog.played
    return find_path(tx, name, "piece", tx.world.live_players(), *kinds) if name else tx.path


def _fields(tx: Transaction, path: str) -> list[Field]:
    """Those that fit the note, each with what it says now."""
    note, fields = tx.draft.note(path), list(_OF_THE_WORLD)
    if path == tx.path:
        from vaultfate.ground.language import LANGUAGES

        languages = [Choice(*each) for each in LANGUAGES.items()]
        fields[-1] = fields[-1]._replace(choices=languages)
    else:
        offered = {each.name: each for each in starters(tx.world)[tx.catalog.kinds[path]].fields}
        fields = [
            f._replace(choices=offered[f.name].choices) for f in _OF_A_PIECE if f.name in offered
        ]
    now = {field.name: note.value(_PROPERTIES.get(field.name, field.name)) for field in fields}
    now |= {"language": tx.world.settings.language, "at": as_words(now.get("at", ""))}
    return [field._replace(default=now[field.name]) for field in fields]


def _propose(tx: Transaction, values: Values) -> Form:
    path = values["name"] if values["name"] in tx.world.players() else tx.path
    fields = [each._replace(type="choice") if each.choices else each for each in _fields(tx, path)]
    fields = [f._replace(help="") if f.name not in ("checks", "deadline") else f for f in fields]
    if path != tx.path:
        return Form([_NAME, *fields])
    places = [Choice(name) for name in _places_so_far(tx)]
    return Form(
        [f._replace(choices=places) if f.name == "at" else f for f in fields], outlook(tx.world)
    )


def _places_so_far(tx: Transaction) -> list[str]:
    """Where the party has been, the last first, and where the pieces are."""
    wiki = Wiki(tx.catalog, tx.world)
    keys = [each.place for each in reversed(wiki.changes) if each.what == "left"]
    keys += [key for path in sorted(tx.world.live_players()) for key in wiki.places_of(path)]
    return [wiki.subject(key).name for key in dict.fromkeys(keys)]


COMMAND = Command(
    "Change or correct",
    (_NAME, *_OF_THE_WORLD, *_OF_A_PIECE),
    play=_play,
    propose=_propose,
    examples=("set --level 5 --at Saltmere", "set --checks 4", "set Flood --status Dire"),
)
