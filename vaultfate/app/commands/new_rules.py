"""What a new rule or clock starts from: a recipe, a random table, or a rule."""

import re
from collections.abc import Mapping
from contextlib import suppress

from vaultfate.app.commands import starters
from vaultfate.core.steps.arguments import find_path
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.tables import RandomTable
from vaultfate.ground.markdown.links import read_link
from vaultfate.ground.markdown.properties import fold_key
from vaultfate.ground.markdown.values import NewValue
from vaultfate.ground.problems import Refusal
from vaultfate.play.pieces.clocks.rules import Rulebook
from vaultfate.vault.fields import BadValue, complaint, keyword, one_of
from vaultfate.vault.world_notes import WorldNotes


def recipe_named(typed: str) -> str:
    titles = {name: keyword(f"{name} {title}") for name, title in starters.RECIPES.items()}
    fits = [name for name, words in titles.items() if keyword(typed) and keyword(typed) in words]
    return fits[0] if len(fits) == 1 else one_of(typed, starters.RECIPES, "a recipe")


def means_a_table(tx: Transaction, typed: str) -> bool:
    """A link does. So does a note's bare name, if no recipe goes by it."""
    if re.search(r"[\[#^]", typed):
        return True
    with suppress(BadValue):
        return not recipe_named(typed)
    return read_link(typed).name in tx.source.names


def table_meant(tx: Transaction, typed: str) -> RandomTable:
    from vaultfate.core.tables.read import read_random_table

    notes = WorldNotes(tx.catalog, tx.path)
    try:
        return read_random_table(typed, tx.path, notes)
    except BadValue as error:
        raise Refusal(complaint("--from", typed, error), notes.problems) from None


def clock_values(tx: Transaction, values: Mapping[str, NewValue]) -> dict[str, NewValue]:
    """A new clock starts with every number that its rule uses, ready to edit."""
    notes = WorldNotes(tx.catalog, tx.path)
    values = {fold_key(key): value for key, value in values.items()}
    typed = str(values["rule"])
    path = notes.linked(typed, tx.path, "rule") or find_path(tx, typed, "rule", (), "rule")
    rule = Rulebook(notes, tx.world).rule(path)
    if rule is None:
        raise Refusal("Mend the rule, then try again.", notes.fields(path).problems)
    if unknown := values.keys() - rule.names - {"rule", "every"}:
        uses = ", ".join(sorted(rule.names)) or "no numbers"
        raise Refusal(f"{rule.title} doesn't use {min(unknown)}. It uses {uses}.")
    known = rule.counters | rule.defaults.keys()
    numbers = {name: rule.defaults.get(name, 0) for name in sorted(known)}
    return {"rule": "", **numbers, **values} | {"rule": tx.source.names.link(path)}
