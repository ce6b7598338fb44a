"""Make a thread, quest, job board, conflict, rule or clock.

If a note of that name exists, it is adopted: it gains our properties and a log, and nothing of
yours changes. In a terminal, you are asked first.
"""

import re
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from vaultfate.app.commands import starters
from vaultfate.app.commands.adoption import (
    Confirm,
    announce,
    near_misses,
    note_meant,
    properties_to_add,
)
from vaultfate.app.commands.new_rules import clock_values, means_a_table, recipe_named, table_meant
from vaultfate.app.commands.starts import plan_start, read_start, refuse_futile_start
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.table import Command
from vaultfate.core.form import Field, Values
from vaultfate.core.steps.arguments import given
from vaultfate.core.steps.command import Done, Request
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.tables import RandomTable
from vaultfate.ground.markdown.descriptions import marked
from vaultfate.ground.markdown.escaping import inert, one_line
from vaultfate.ground.markdown.layout import SECRET
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.markdown.note import new_note
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.markdown.values import NewValue
from vaultfate.ground.paths import file_name, name_of
from vaultfate.ground.problems import Misuse, Refusal, quoted
from vaultfate.play.pieces.threads import read as threads


class New(NamedTuple):
    kind: str
    name: str
    values: Mapping[str, NewValue] = {}  # those that the GM gave
    description: str = ""
    recipe: str = ""
    starts: str = ""
    table: str = ""  # a link to the one that a new rule rolls


def new(asked: New, confirm: Confirm | None = None) -> Request:
    return Request("new", asked, partial(_new, asked=asked, confirm=confirm))


def _new(tx: Transaction, asked: New, confirm: Confirm | None) -> Done:
    apply_gm_edits(tx)
    asked = _understood(tx, asked)
    start = None
    if asked.starts:
        start = given("starts", asked.starts, partial(read_start, world=tx.world))
    existing, plan = note_meant(tx, asked.name, asked.kind), Plan()
    if existing:
        path = existing
        plan_adoption(tx, plan, path, asked)
    else:
        folder = tx.world.settings.folders[asked.kind]
        title = as_words(asked.name).removeprefix(folder)
        path = f"{folder}{usable_name(title)}.md"
        plan[path].created = starting_text(tx, path, asked._replace(name=title))
        tx.say(f"Made {path}.", *near_misses(tx, path))
    if start is not None:
        plan_start(plan, path, tx.world.calendar.format(start))
    tx.draft.carry_out(plan)
    if start is not None:
        refuse_futile_start(tx, path, start)
    if errors := tx.reading.errors_in(path):
        if existing:
            raise Refusal("Nothing was changed.", errors)
        raise Refusal(" ".join(error.message for error in errors))
    if existing:
        announce(tx, tx.source.note(path), asked.kind, confirm)
    if start is not None:
        tx.say(f"It lies dormant until {tx.world.calendar.format(start)}.")
    apply_gm_edits(tx)
    return Done(f"{'Adopt' if existing else 'Add'} {name_of(path)} on {tx.today}")


def _understood(tx: Transaction, asked: New) -> New:
    """With its recipe, table, status and rule looked up."""
    if asked.recipe and means_a_table(tx, asked.recipe):
        asked = _on_table(asked, table_meant(tx, asked.recipe))
    elif asked.recipe:
        recipe = given("from", asked.recipe, recipe_named)
        asked = asked._replace(recipe=recipe, name=asked.name or starters.RECIPES[recipe])
    values = dict(asked.values)
    if "status" in values:
        values["status"] = given("status", str(values["status"]), threads.read_status)
    return asked._replace(values=clock_values(tx, values) if "rule" in values else values)


def _on_table(asked: New, table: RandomTable) -> New:
    note = name_of(table.path)
    name = asked.name or f"{note} ({table.name or 'rolls'})"
    if not asked.name and table.name.startswith(f"{note} "):  # its heading names the note already
        name = table.name
    link = f"{table.link}|{table.column}" if table.column else table.link
    values = {"roll": "d1", **asked.values}
    return asked._replace(name=name, values=values, recipe="", table=link)


def plan_adoption(tx: Transaction, plan: Plan, path: str, asked: New) -> None:
    wanted = {"fate": asked.kind, **_defaults(tx, asked.kind), **asked.values}
    if asked.description:
        wanted["description"] = asked.description
    plan[path].values = {**properties_to_add(tx.draft.note(path), wanted, asked.values)}


def usable_name(title: str) -> str:
    name = file_name(title.removesuffix(".md"))
    if not name:
        raise Refusal(f"{quoted(title)} leaves nothing that a file may be called. Add a word.")
    return name


def starting_text(tx: Transaction, path: str, asked: New) -> str:
    defaults, body = _defaults(tx, asked.kind), ""
    if asked.recipe:
        recipe = starters.recipe(asked.recipe)
        typed = {key: recipe.value(key) for key in recipe.properties}
        defaults = {key: int(text) if text.isdigit() else text for key, text in typed.items()}
        body = recipe.body
    elif asked.kind == "rule":
        body = starters.rule_table(str(asked.values.get("roll", defaults["roll"])), asked.table)
    elif asked.kind == "jobs":
        body = starters.JOB_BOARD
    title = one_line(asked.name.removesuffix(".md"))
    named: dict[str, NewValue] = {}
    if title != name_of(path):
        named = {"title": title, "aliases": (title,)}
    properties = {"fate": asked.kind, **named, **defaults, **asked.values, **SECRET}
    described = inert(asked.description.replace("\r\n", "\n").strip())
    if described and asked.kind == "thread":  # so that a twist knows it among the GM's later notes
        described = marked(described)
    return new_note(properties, "\n\n".join(part for part in (described, body) if part))


def _defaults(tx: Transaction, kind: str) -> dict[str, NewValue]:
    by_kind: dict[str, dict[str, NewValue]] = {
        "thread": {"status": "Neutral", "deadline": "None", "successes": 0, "failures": 0},
        "quest": {"tier": (tx.world.settings.quest_levels + 1) // 2},
        "conflict": {"side_3": "", "side_18": "", "balance": "", "every": "1 month"},
        "rule": {"every": "1 week", "roll": "d6"},
    }
    return by_kind.get(kind, {})


_NAME = Field("name", "Name", positional=True, required=True)
_EVERY = Field("every", "Rolls every", 'How often it rolls, such as "2 weeks".', "span")
_LAST = (
    Field("starts", "Starts", "It lies dormant until this date, or for this span.", "date"),
    Field("description", "Description", "One paragraph.", "prose"),
)


def _play(kind: str, tx: Transaction, values: Values) -> Done:
    own = ("name", "description", "from", "starts")
    numbers = dict(map(_name_and_number, values.get("set", ())))
    others = {
        k: v
        for k, v in values.items()
        if k in values.fields and k not in (*own, "set") and v not in (None, "")
    }
    name, description, recipe, starts = (values.get(key, "") for key in own)
    if not name and not recipe:
        raise Misuse("Give one of them.", fields=("name", "from"))
    return _new(tx, New(kind, name, numbers | others, description, recipe, starts), values.confirm)


def _name_and_number(typed: str) -> tuple[str, NewValue]:
    pair = re.fullmatch(r"(?s)(.+)= *([+-]?\d{1,9}) *", typed)
    if not pair:
        raise Misuse(f"{quoted(typed)} is not a name, = and a number.", field="set")
    return pair[1].strip(), int(pair[2])


def _kind(kind: str, text: str, examples: list[str], *fields: Field) -> Command:
    return Command(
        f"Add a {kind}",
        (*fields, *_LAST),
        partial(_play, kind),
        examples=examples,
        name=f"new {kind}",
        help=text,
    )


def _kinds() -> list[Command]:
    return [
        _kind(
            "thread",
            "Make a thread: one possible adventure.",
            [
                'new thread "The Flood" --status Bad --deadline "20 Kythorn"',
                'new thread "Salt Riots" --starts "20 Kythorn" --deadline "4 weeks"',
            ],
            _NAME,
            Field("status", "Status", "Great, Good, Neutral (the default), Stable, Bad or Dire."),
            Field(
                "deadline",
                "Deadline",
                'A date, a window, a span such as "4 weeks", or none.',
                "date",
            ),
        ),
        _kind(
            "quest",
            "Make a quest, which somebody else may get to first.",
            ['new quest "Rats in the cellar" --tier 5'],
            _NAME,
            Field("tier", "Tier", "1 is the hardest. Default: the middle of the scale.", "number"),
        ),
        _kind(
            "jobs",
            "Make a job board, which grows new quests.",
            ['new jobs "Saltmere notice board"'],
            _NAME,
        ),
        _kind(
            "conflict",
            "Make a conflict between two factions.",
            ['new conflict "The docks" --side-3 "[[Red Hand]]" --side-18 Watch'],
            _NAME,
            Field(
                "side_3",
                "One side",
                "It prevails at a balance of 3.",
                required=True,
                metavar="FACTION",
            ),
            Field(
                "side_18", "The other side", "It prevails at 18.", required=True, metavar="FACTION"
            ),
            Field("balance", "Balance", "Where it starts. Default: rolled on 3d6.", "number"),
            _EVERY,
        ),
        _kind(
            "rule",
            "Make a rule of your own, copy a recipe, or roll a table as time passes.",
            [
                "new rule --from faction-clock",
                'new rule --from "[[Roads#^night]]" --every "1 day"',
                'new rule Weather --roll 2d6 --every "1 day"',
            ],
            _NAME._replace(required=False),
            Field(
                "from",
                "Recipe or table",
                "faction-clock, front, bastion or travel, or a link to a random table of yours.",
                metavar="RECIPE",
            ),
            Field("roll", "Dice", "Such as d6, 2d6+1 or {strength}d6kh1.", metavar="DICE"),
            _EVERY,
        ),
        _kind(
            "clock",
            "Make a clock that plays one of your rules.",
            ['new clock "The cult digs" --rule "Faction clock" --set strength=3'],
            _NAME,
            Field(
                "rule", "Rule", "The rule that it plays.", "note", kinds=("rule",), required=True
            ),
            Field("set", "Numbers", "One of the rule's numbers.", many=True, metavar="NAME=N"),
            _EVERY,
        ),
    ]


COMMAND = Command(
    "Add",
    subcommands=_kinds,
    examples=(
        'new thread "The Flood" --status Bad --deadline "6 weeks"',
        'new quest "Rats in the cellar" --tier 5',
    ),
)
