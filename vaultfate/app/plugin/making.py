"""The forms that add a piece, adopt a note, and import a list or a folder."""

from collections.abc import Iterator
from functools import partial

from vaultfate.app.commands.adoption import note_meant
from vaultfate.app.commands.import_ import Import, import_threads
from vaultfate.app.commands.new import New, new
from vaultfate.app.commands.starters import RECIPES
from vaultfate.app.finish import plan
from vaultfate.app.plugin import shown
from vaultfate.app.plugin.advice import without_a_terminal
from vaultfate.app.plugin.host import Json
from vaultfate.app.plugin.shown import ref
from vaultfate.core.steps.arguments import given
from vaultfate.core.steps.command import Done, Request
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Refusal, Unreadable
from vaultfate.play.importers.lists.sections import Section, sections
from vaultfate.play.importers.tables.anchors import own_anchor
from vaultfate.play.importers.tables.listings import listings
from vaultfate.play.pieces.clocks.rules import Rulebook
from vaultfate.play.pieces.quests.read import read_tier
from vaultfate.play.pieces.threads.fate_check import DICE
from vaultfate.vault.world_notes import WorldNotes

_PLAY_ALONE = ("travel",)
"""Recipes that keep no number. The others are offered as clocks, since each needs one."""
_TABLES_OFFERED = 50


def about_new(tx: Transaction, request: Json) -> Json:
    book = Rulebook(WorldNotes(tx.catalog, tx.path), tx.world)
    rules = {name_of(p): p for p in tx.reading.paths["rule"] if (r := book.rule(p)) and r.counters}
    made = {name_of(path) for path in tx.reading.paths["rule"]}
    unmade = {t: name for name, t in RECIPES.items() if name not in _PLAY_ALONE and t not in made}
    return {
        "statuses": list(DICE),
        "recipes": [ref(name, RECIPES[name]) for name in _PLAY_ALONE],
        "rules": [ref(path, title) for title, path in (rules | unmade).items()],
        "tables": _tables(tx, request["open"]) if request.get("open") else [],
    }


def _tables(tx: Transaction, path: str) -> list[str]:
    """Links to those in the note that the GM has open."""
    try:
        note = tx.draft.note(path)
    except Unreadable:
        return []  # they are only suggestions
    found = [] if path in tx.catalog.kinds else listings(note)[:_TABLES_OFFERED]
    link = tx.source.names.link(path)[:-2].partition("|")[0]
    anchors = filter(None, (own_anchor(note, listing) for listing in found))
    return [f"{link}{anchor}]]" for anchor in anchors]


def adding(request: Json) -> Request:
    return Request("new", request, partial(_add, request=request))


def _add(tx: Transaction, request: Json) -> Done:
    kind, name = request["kind"], request["name"].strip()
    values = {key: typed.strip() for key, typed in request["values"].items() if typed.strip()}
    if "tier" in values:
        levels = tx.world.settings.quest_levels
        values["tier"] = given("Tier", values["tier"], lambda typed: read_tier(typed, levels))
    recipe, starts = values.pop("recipe", "") or values.pop("table", ""), values.pop("starts", "")
    if kind == "rule" and not recipe:
        raise Refusal("Give a link to the table.")
    if not name and not recipe:
        raise Refusal("Give it a name.")
    if name and not request.get("adopt") and (path := note_meant(tx, name, kind)):
        raise Refusal(
            f"You already have {path}. Give another name, or open that note and choose "
            '"Put this note in play" in the command palette.'
        )
    if values.get("rule") in RECIPES:
        new(New("rule", "", recipe=values["rule"])).act(tx)
        values["rule"] = RECIPES[values["rule"]]
    return new(New(kind, name, values, request.get("description", ""), recipe, starts)).act(tx)


def about_list(tx: Transaction, request: Json) -> Json:
    """Each heading that may be imported alone, as the way down to it."""

    def below(section: Section, above: str, depth: int) -> Iterator[Json]:
        for each in section.below:
            way = f"{above}#{each.title.replace('#', ' ')}"
            title = shown.plain(each.title, tx.source.names, request["path"])
            yield {"path": way[1:], "title": "\N{EM SPACE}" * depth + title}
            yield from below(each, way, depth + 1)

    return {"headings": list(below(sections(tx.draft.note(request["path"])), "", 0))}


def importing(request: Json) -> Request:
    """A folder's `path` ends in a slash."""
    heading = request.get("heading", "").strip(" #")
    return import_threads(Import(request["path"] + f"#{heading}" * bool(heading), request["kind"]))


def about_import(tx: Transaction, request: Json) -> Json:
    step, report = plan(tx.source, tx.place, importing(request))
    changed = (Note(c.path, c.after or "") for c in step.changes if c.path not in tx.catalog.kinds)

    def line(note: Note) -> str:
        status = note.value("fate_status") or note.value("status") * (request["kind"] == "thread")
        return " · ".join(filter(None, (note.value("title") or note.name, status)))

    said = (m for m in report.messages if not m.startswith("Adopted "))  # not yet
    return {
        "names": [line(note) for note in changed if note.value("fate") == request["kind"]],
        "messages": list(map(without_a_terminal, said)),
        "problems": shown.problems(
            p for p in report.problems if p.path.startswith(request["path"])
        ),
    }
