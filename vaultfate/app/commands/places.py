"""A place that the GM names in a form, and the party's arrival there."""

from vaultfate.core.dawns import with_reactions
from vaultfate.core.form import Field, Values
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.links import read_link
from vaultfate.ground.paths import file_name
from vaultfate.ground.problems import Refusal
from vaultfate.play.pieces.people.rules import arrival, misfit
from vaultfate.play.pieces.people.words import Lookup, NoSuchNote
from vaultfate.play.story.wiki.wiki import Wiki
from vaultfate.vault.fields import BadValue


def find_place(tx: Transaction, values: Values, field: str, *, or_new: bool = True) -> str:
    """The key of the place in an answer. Asked, the GM may insist on one that has no note."""
    lookup, typed = Lookup(tx.catalog), values.get(field, "").strip()
    if not typed:
        raise Refusal("is missing.", field=field)
    if typed == lookup(tx.world).party_at:
        return str(typed)
    try:
        key = lookup.find(f"[[{typed}]]" if ".md#" in typed else typed, tx.path, tx.world, "place")
    except BadValue as error:
        name, why = file_name(read_link(typed).name), str(error)
        anyway = Field(f"new place {name}", f"Is {name} a new place?", type="flag")
        is_new = or_new and name and isinstance(error, NoSuchNote)
        if is_new and values.may_ask and values.ask(anyway, why):
            return f"{name}.md"
        raise Refusal(why, field=field) from None
    if why := misfit(lookup(tx.world), "", key):
        raise Refusal(f"needs a place, and {why}.", field=field)
    return key


def arrive(tx: Transaction, wiki: Wiki, place: str) -> None:
    """`wiki` is from before they set out."""
    world = tx.world.fork()
    tx.record(*with_reactions([arrival(wiki, world.played, place)], world, world.played))
