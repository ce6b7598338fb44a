"""What a new rule or clock starts from: a recipe, a random table, or a rule."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pkgutil import get_data

from vaultfate.app.commands.adoption import New, starting_text
from vaultfate.core.form import Choice, Field, Values
from vaultfate.core.steps.arguments import find_path, given
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.tables import RandomTable
from vaultfate.ground.dice.expressions import DiceError, parse_expression
from vaultfate.ground.markdown.escaping import cell
from vaultfate.ground.markdown.links import read_link
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.properties import NewValue, fold_key
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Misuse, Refusal, quoted
from vaultfate.play.pieces.clocks.rulebook import Rulebook
from vaultfate.vault.catalog import WorldNotes
from vaultfate.vault.fields import BadValue, complaint, keyword, one_of

_RECIPES = {  # with the name that each one's note gets
    "faction-clock": "Faction clock",
    "front": "Front",
    "bastion": "Bastion turn",
    "travel": "Travel events",
}
_FOR_CLOCKS = ("Faction clock", "Front", "Bastion turn")
_FROM = f"{', '.join(_RECIPES)}, or a random table of yours."
FROM = Field("from", "Or a table of yours", _FROM, metavar="RECIPE")
SET = Field("set", "Numbers", "One of the rule's numbers.", many=True, metavar="NAME=N")


def offered(tx: Transaction, fields: Iterable[Field], values: Values) -> Iterator[Field]:
    """A form keeps our recipes and the GM's tables apart."""
    for field in fields:
        if field.name == "from":
            recipes = [Choice("", "None"), *(Choice(*each) for each in _RECIPES.items())]
            yield Field("recipe", "Start from a recipe", type="choice", choices=recipes)
            field = field._replace(help="Its note's name, or a link to it.")
        if field.name == "rule":
            rules = [Choice(path, name_of(path)) for path in tx.reading.paths["rule"]]
            unused = (name for name in _FOR_CLOCKS if name not in tx.source.names)
            field = field._replace(type="choice", choices=[*rules, *map(Choice, unused)])
        if field.name == "set" and values["rule"]:
            with suppress(Refusal):  # which is told if the GM goes on
                own = _clock_values(tx, New("clock", "", {"rule": values["rule"]}), ())
                numbers = [f"{name}={number}" for name, number in own.items() if name != "rule"]
                field = field._replace(help=f"Any to change, one to a line: {', '.join(numbers)}.")
        yield field


def understood(tx: Transaction, asked: New, values: Values) -> New:
    if asked.kind == "clock":
        return asked._replace(values=_clock_values(tx, asked, values["set"]))
    if asked.kind != "rule":
        return asked
    if values.get("recipe") and values["from"]:
        raise Misuse("can't be given along with a recipe.", field="from")
    typed = values.get("recipe") or values["from"]
    if not typed and not asked.name:
        raise Misuse("Give one of them.", fields=("name", "from"))
    if not typed:
        return asked._replace(body=_rule_table(str(asked.values.get("roll", "d6"))))
    if values["from"] and (table := _table_meant(tx, typed)):
        return _on_table(asked, table)
    return _from_recipe(given("from", typed, _recipe_named), asked)


def _from_recipe(name: str, asked: New) -> New:
    recipe = Note("", (get_data(__name__, f"recipes/{name}.md") or b"").decode())
    own = {key: int(text) if text.isdigit() else text for key, text in recipe.values.items()}
    body = recipe.body.replace("\r\n", "\n")
    return New(
        "rule", asked.name or _RECIPES[name], {**own, **asked.values}, asked.description, body
    )


def _recipes_like(typed: str) -> list[str]:
    word = keyword(typed)
    return [name for name, title in _RECIPES.items() if word and word in keyword(f"{name} {title}")]


def _recipe_named(typed: str) -> str:
    fits = _recipes_like(typed)
    return fits[0] if len(fits) == 1 else one_of(typed, _RECIPES, "a recipe or a note")


def _table_meant(tx: Transaction, typed: str) -> RandomTable | None:
    """The GM's own note comes before a recipe of that name, unless it holds no table."""
    from vaultfate.core.tables.read import read_random_table

    is_link, notes = re.search(r"[\[#^]", typed), WorldNotes(tx.catalog, tx.path)
    named = tx.source.names.resolve(read_link(typed), tx.path)
    if not is_link and all(path in tx.catalog.kinds for path in named):
        return None
    try:
        return read_random_table(typed, tx.path, notes)
    except BadValue as error:
        if typed in _RECIPES and not notes.problems:
            return None
        raise Refusal(complaint("", typed, error).strip(), notes.problems, field="from") from None


def _on_table(asked: New, table: RandomTable) -> New:
    note = name_of(table.path)
    name = asked.name or f"{note} ({table.name or 'rolls'})"
    if not asked.name and table.name.startswith(f"{note} "):  # its heading names the note already
        name = table.name
    link = f"{table.link}|{table.column}" if table.column else table.link
    values = {"roll": "d1", **asked.values}
    return asked._replace(name=name, values=values, body=_rule_table(str(values["roll"]), link))


def _rule_table(roll: str, table: str = "") -> str:
    """Something stirs, or the linked table is rolled, on about the top third of the dice."""
    try:
        dice = parse_expression(re.sub(r"!+\d*", "", roll))  # its explosions are too rare to count
        totals = dice.totals({}) if not dice.names else range(1, 7)
    except DiceError:
        totals = range(1, 7)  # reading the note back will say what is wrong
    high = totals[len(totals) * 2 // 3]
    when = f"{high - 1} or less | nothing |\n| {high} or more" if len(totals) > 1 else "any"
    do = f"roll {cell(table)}" if table else "say Something stirs"
    return f"| When | Do |\n| --- | --- |\n| {when} | {do} |"


def _clock_values(tx: Transaction, asked: New, pairs: Iterable[str]) -> dict[str, NewValue]:
    """A new clock starts with every number that its rule uses, ready to edit."""
    typed = str(asked.values["rule"])
    if typed in _FOR_CLOCKS and typed not in tx.source.names:
        path = f"{tx.world.settings.folders['rule']}{typed}.md"
        recipe = _from_recipe(_recipe_named(typed), New("rule", ""))
        tx.draft.create(path, starting_text(tx, path, recipe))
        tx.say(f"Made {path}, from our recipe.")
    notes = WorldNotes(tx.catalog, tx.path)
    path = notes.linked(typed, tx.path, "rule") or find_path(tx, typed, "rule", (), "rule")
    rule = Rulebook(notes, tx.world).rule(path)
    if rule is None:
        raise Refusal("Mend the rule, then try again.", notes.fields(path).problems)
    known = rule.counters | rule.defaults.keys()
    numbers = {name: rule.defaults.get(name, 0) for name in sorted(known)}
    for each in pairs:
        if not (pair := re.fullmatch(r"(?s)(.+)= *([+-]?\d{1,9}) *", each)):
            raise Misuse(f"{quoted(each)} is not a name, = and a number.", field="set")
        if (name := fold_key(pair[1])) not in rule.names:
            uses = ", ".join(sorted(rule.names)) or "no numbers"
            raise Refusal(f"{rule.title} doesn't use {name}. It uses {uses}.", field="set")
        numbers[name] = int(pair[2])
    return {"rule": "", **numbers, **asked.values} | {"rule": tx.source.names.link(path)}
