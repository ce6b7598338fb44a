"""Making a note of ours, or adopting one that the GM already has."""

import re
from collections.abc import Container, Mapping
from functools import partial
from typing import NamedTuple

from vaultfate.actions.run import Run, given
from vaultfate.actions.transaction import Action
from vaultfate.actions.upkeep import keep_up
from vaultfate.game.world import name_of
from vaultfate.notes.escaping import inert, one_line
from vaultfate.notes.layout import SECRET
from vaultfate.notes.links import LINK, Link, as_words, file_name, read_link
from vaultfate.notes.note import Note, new_note
from vaultfate.notes.plan import Plan
from vaultfate.notes.problems import Refusal, Unreadable, quoted
from vaultfate.notes.properties import fold_key
from vaultfate.notes.values import NewValue
from vaultfate.reading import conflicts, quests, threads
from vaultfate.reading.fields import BadValue, keyword, one_of
from vaultfate.reading.lookup import loosely
from vaultfate.reading.rules import Rulebook
from vaultfate.reading.shelf import Shelf
from vaultfate.writing import starters

_OUR_KEYS = {"thread": threads.KEYS, "quest": quests.KEYS, "conflict": conflicts.KEYS}


class New(NamedTuple):
    kind: str
    name: str
    values: Mapping[str, NewValue] = {}  # those that the GM gave
    description: str = ""
    recipe: str = ""


def new(asked: New) -> Action:
    return Action("new", asked, partial(_new, asked=asked))


def _new(run: Run, asked: New) -> None:
    keep_up(run)
    if asked.recipe:
        recipe = given("--from", asked.recipe, _recipe_named)
        asked = asked._replace(recipe=recipe, name=asked.name or starters.RECIPES[recipe])
    values = dict(asked.values)
    if "status" in values:
        values["status"] = given("--status", str(values["status"]), threads.read_status)
    if "rule" in values:
        values = _on_rule(run, values)
    asked = asked._replace(values=values)
    existing, plan = _note_meant(run, asked.name, asked.kind), Plan()
    if existing:
        path = existing
        wanted = {"fate": asked.kind, **_defaults(run, asked.kind), **values}
        if asked.description:
            wanted["description"] = asked.description
        plan[path].values = {**_properties_to_add(run.draft.note(path), wanted, values)}
        said = [f"Adopted {path}. It has gained our properties and a log."]
    else:
        folder = run.world.settings.folders[asked.kind]
        title = as_words(asked.name).removeprefix(folder)
        path = f"{folder}{usable_name(title)}.md"
        plan[path].created = starting_text(run, path, asked._replace(name=title))
        said = [f"Made {path}.", *_alike(run, path)]
    run.draft.carry_out(plan)
    if errors := [problem for problem in run.reading.errors if problem.path == path]:
        if existing:
            raise Refusal("Nothing was changed.", errors)
        raise Refusal(" ".join(error.message for error in errors))
    keep_up(run)
    run.messages += said
    run.label = f"{'Adopt' if existing else 'Add'} {name_of(path)} on {run.today}"


def usable_name(title: str) -> str:
    name = file_name(title.removesuffix(".md"))
    if not name:
        raise Refusal(f"{quoted(title)} leaves nothing that a file may be called. Add a word.")
    return name


def starting_text(run: Run, path: str, asked: New) -> str:
    defaults, body = _defaults(run, asked.kind), starters.BODIES.get(asked.kind, "")
    if asked.recipe:
        recipe = starters.recipe(asked.recipe)
        typed = {key: recipe.value(key) for key in recipe.properties}
        defaults = {key: int(text) if text.isdigit() else text for key, text in typed.items()}
        body = recipe.body
    title = one_line(asked.name.removesuffix(".md"))
    named: dict[str, NewValue] = {}
    if title != name_of(path):
        named = {"title": title, "aliases": (title,)}
    properties = {"fate": asked.kind, **named, **defaults, **asked.values, **SECRET}
    described = inert(asked.description.replace("\r\n", "\n").strip())
    return new_note(properties, "\n\n".join(part for part in (described, body) if part))


def _defaults(run: Run, kind: str) -> dict[str, NewValue]:
    by_kind: dict[str, dict[str, NewValue]] = {
        "thread": {"status": "Neutral", "deadline": "None", "successes": 0, "failures": 0},
        "quest": {"tier": (run.world.settings.quest_levels + 1) // 2},
        "conflict": {"side_3": "", "side_18": "", "balance": "", "every": "1 month"},
        "rule": {"every": "1 week", "roll": "d6"},
    }
    return by_kind.get(kind, {})


def _recipe_named(typed: str) -> str:
    titles = {name: keyword(f"{name} {title}") for name, title in starters.RECIPES.items()}
    fits = [name for name, words in titles.items() if keyword(typed) and keyword(typed) in words]
    return fits[0] if len(fits) == 1 else one_of(typed, starters.RECIPES, "a recipe")


def _on_rule(run: Run, values: dict[str, NewValue]) -> dict[str, NewValue]:
    """A new clock starts with every number that its rule uses, ready to edit."""
    shelf = Shelf(run.catalog, run.path)
    values = {fold_key(key): value for key, value in values.items()}
    typed = str(values["rule"])
    path = shelf.linked(typed, run.path, "rule") or run.find(typed, "rule", (), "rule")
    rule = Rulebook(shelf, run.world).rule(path)
    if rule is None:
        raise Refusal("Mend the rule, then try again.", shelf.fields(path).problems)
    if unknown := values.keys() - rule.names - {"rule", "every"}:
        uses = ", ".join(sorted(rule.names)) or "no numbers"
        raise Refusal(f"{rule.title} doesn't use {min(unknown)}. It uses {uses}.")
    known = rule.counters | rule.defaults.keys()
    numbers = {name: rule.defaults.get(name, 0) for name in sorted(known)}
    return {"rule": "", **numbers, **values} | {"rule": run.draft.index.names.link(path)}


def _note_meant(run: Run, name: str, kind: str) -> str | None:
    """The note to adopt, if one in this world has just that name or path."""
    fits = _notes_named(run, name, kind)
    if len(fits) > 1:
        raise Refusal(f"Several notes have that name. Give one's path: {', '.join(fits)}.")
    if not fits:
        return None
    path = fits[0]
    if ours := run.catalog.kinds.get(path):
        raise Refusal(f"{path} already exists, with fate: {ours}. Choose another name.")
    if errors := [problem for problem in run.reading.errors if problem.path == path]:
        raise Refusal(f"{path} already exists.", errors)
    if kind == "rule":
        raise Refusal(f"{path} already exists. Choose another name, or mark it fate: rule.")
    return path


def _notes_named(run: Run, name: str, kind: str) -> list[str]:
    index = run.draft.index
    typed = read_link(name).target if LINK.fullmatch(name) else name.removesuffix(".md")
    typed = typed.replace("\\", "/").strip()
    if in_place := index.names.in_folder(run.world.settings.folders[kind], file_name(typed)):
        return [in_place]
    # Editors curl the apostrophes that terminals leave straight.
    spellings = (typed, typed.replace("'", "’"), typed.replace("’", "'"))
    found = (index.names.resolve(Link(spelling), run.path) for spelling in spellings)
    named = next(filter(None, found), [])
    fits = [p for p in named if run.catalog.world_of(p) == run.path and p not in index.excluded]
    if named and not fits and ("/" in typed or LINK.fullmatch(name)):
        raise Refusal(
            f"{named[0]} is outside the world of {run.path}, or among Obsidian's templates or "
            "excluded files. Move it into that world's folder, then try again."
        )
    return fits


def _alike(run: Run, path: str) -> list[str]:
    """What to say of a note that the GM may have meant to adopt, rather than make this one."""
    index, name = run.draft.index, loosely(name_of(path))
    others = sorted(
        other
        for paths in index.folders.values()
        for other in paths
        if _is_most_of(name, other) and other not in run.catalog.kinds
        if other not in index.excluded
    )
    if not others:
        return []
    outside = run.catalog.world_of(others[0]) != run.path
    then = "move that into this world's folder" if outside else "give its whole name"
    return [f"If you meant to adopt {others[0]}, undo this and {then}."]


def _is_most_of(name: str, path: str) -> bool:
    other = name_of(path)
    return len(name) <= len(other) + 3 <= 2 * len(name) + 3 and name in loosely(other)


def _properties_to_add(
    note: Note, wanted: Mapping[str, NewValue], given: Container[str]
) -> dict[str, NewValue]:
    """Each has the prefix if the GM already uses its name. `given` are those that they typed."""
    _refuse_unread_properties(note)
    kind = str(wanted["fate"])
    keys = (*wanted, *_OUR_KEYS.get(kind, ("every", "last_check")), "title")
    # A near miss already has our properties, and means by them what we do.
    shared = threads.KEYS if kind == "thread" and _has_our_status(note) else ()
    added: dict[str, NewValue] = {}
    for key in dict.fromkeys(keys):
        found = note.find(key)
        opted_out = key == "fate" and keyword(note.value(key)) in ("", "false")
        if found and key in shared and key not in given:
            continue
        if found and not opted_out:
            added[f"fate_{key}"] = wanted.get(key, "")
        elif key in wanted:
            added[key] = wanted[key]
    return added


def _refuse_unread_properties(note: Note) -> None:
    if note.unclosed:
        raise Unreadable(note.path, 1, "the properties never end. Add a line of --- below them.")
    if re.match(r"\ufeff?\s+---\s*\n[\w -]+:", note.view):
        message = "its properties aren't read, as there is a blank line above the ---. Delete that."
        raise Unreadable(note.path, 1, message)


def _has_our_status(note: Note) -> bool:
    try:
        return bool(threads.read_status(note.value("status")))
    except BadValue:
        return False
