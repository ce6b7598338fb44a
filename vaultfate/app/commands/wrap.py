"""After a game night, bring the world up to date, and write the next brief.

It reads your write-up, NOTE or else the newest, and asks a few questions with its proposals
filled in. Given any answer as a flag, or with no terminal, it asks nothing and takes no proposal.
"""

from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any

from vaultfate.app import table
from vaultfate.app.commands.adoption import New, starting_text
from vaultfate.app.commands.places import arrive, find_place
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.core import registry
from vaultfate.core.dawns import with_reactions
from vaultfate.core.form import Choice, Field, Form, Values
from vaultfate.core.quoting import as_sentence, capitalised
from vaultfate.core.steps.arguments import given
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import DateError
from vaultfate.ground.calendars.spans import find_span
from vaultfate.ground.markdown.escaping import one_line
from vaultfate.ground.markdown.links import read_link
from vaultfate.ground.paths import file_name, name_of
from vaultfate.ground.problems import Refusal, did_you_mean, quoted
from vaultfate.play.changes import Change
from vaultfate.play.importers.names import name_and_rest
from vaultfate.play.importers.write_ups import WriteUp, is_just_past, wrapped_on, write_ups
from vaultfate.play.pieces.people.note import outlook
from vaultfate.play.pieces.people.rules import (
    Bereft,
    Changed,
    departure,
    unmourned,
)
from vaultfate.play.pieces.rumours.rules import due_rumours
from vaultfate.play.pieces.triggers.rules import Trigger, fire, triggers_in
from vaultfate.play.story.account import plain
from vaultfate.play.story.wiki.wiki import Wiki
from vaultfate.vault.fields import BadValue

_MOST = 12  # people or places for one question
_NOT_DEEDS = ("pause", "close", "better", "worse", "check", "deadline")
_DEEDS = {"success": "They helped", "failure": "They hindered", "finish": "They dealt with it"}
_FATES = {"dies": "Died", "moves": "Left", "is exposed": "Was found out", "returns": "Came back"}


def _note(wiki: Wiki, typed: str, *, again: bool = False) -> str:
    """A write-up may share its name with the prep for it."""
    if not (name := typed.removesuffix(".md")):
        return ""
    known, named = write_ups(wiki), wiki.names.resolve(read_link(name), wiki.world.path)
    fits = [p for p in known if p in named] or named or [p for p in known if p in wiki.find(name)]
    if not fits or (len(fits) > 1 and f"{name}.md" not in fits):
        hint = did_you_mean(name, map(name_of, known), 0.5)
        why = "fits several notes. Give its folder too." if fits else f"can't be found.{hint}"
        raise Refusal(f"{quoted(typed)} {why}", field="note")
    path = wiki.catalog.draft.note(f"{name}.md" if len(fits) > 1 else fits[0]).path
    if not again and (day := wrapped_on(wiki).get(path)) is not None:
        why = f"{name_of(path)} was wrapped already, on {wiki.world.calendar.format(day)}, and its"
        fix = "deeds would count twice. To wrap it again, delete its line in the Chronicle."
        raise Refusal(f"{why} {fix}")
    return path


def _newest(wiki: Wiki, known: list[str]) -> str:
    wrapped = wrapped_on(wiki)
    return next((p for p in known if p not in wrapped and WriteUp(wiki, p).is_written), "")


def _show(tx: Transaction, values: Values) -> table.Page:
    wiki = Wiki(tx.catalog, tx.world)
    night = WriteUp(wiki, _note(wiki, values["note"], again=True) or _newest(wiki, write_ups(wiki)))
    date = None if (day := night.date) is None else wiki.world.calendar.format(day)
    one = {"note": night.path or None, "did": night.did or None, "date": date}
    many: dict[str, list[dict[str, Any]]] = {
        "places": [{"name": each.name, "path": each.path} for each in night.places],
        "people": [{"name": s.name, "path": s.path, "dead": s.dead} for s in night.people],
        "pieces": [{"name": name_of(path), "path": path} for path in night.pieces],
        "loose_ends": [{"text": plain(text)} for text in night.loose_ends],
    }
    said = one | {k: "; ".join(e.get("name") or e["text"] for e in v) for k, v in many.items()}
    lines = [f"{key.replace('_', ' ').capitalize()}: {text or '-'}" for key, text in said.items()]
    return table.Page(lines, json=lambda: {**one, **many})


def _propose(tx: Transaction, values: Values) -> Form:
    apply_gm_edits(tx)
    wiki = Wiki(tx.catalog, tx.world)
    newest, here = _newest(wiki, known := write_ups(wiki)), wiki.party_at
    # One from before the last that was wrapped is offered, but Enter doesn't take it.
    is_old = bool(newest and wrapped_on(wiki).keys() & known[: known.index(newest)])
    offered = [Choice(newest, name_of(newest), "an older one" * is_old)] * bool(newest)
    which = _NOTE._replace(default=newest * (not is_old), choices=offered)
    night = WriteUp(wiki, _note(wiki, values.get("note", which.default)))
    keys = dict.fromkeys(filter(None, [*(each.key for each in night.places[:_MOST]), here]))
    places = [Choice(k, wiki.subject(k).name, "where they were" * (k == here)) for k in keys]
    due = sorted(due_rumours(tx.world), key=lambda rumour: wiki.distance(rumour.path))
    rumours = [Choice(rumour.path, plain(rumour.text)) for rumour in due]
    ends = [Choice(text, plain(text)) for text in night.loose_ends]
    date = "" if (day := night.date) is None else tx.world.calendar.format(day)
    at = Field(
        "at",
        "Where are they now? Pick or name a place",
        default=night.ends_at or here,
        choices=places,
    )
    fields = [
        *[which] * bool(newest or values["note"]),
        Field("did", "What did the party do, in a line?", default=night.did),
        *_about_pieces(tx, wiki, night, values),
        *_about_people(tx, wiki, night, values, places),
        *_any("heard", "Which rumours did they hear?", rumours),
        *[Field("thread", "Any loose ends to set moving?", choices=ends, many=True)] * bool(ends),
        *[at] * bool(places),
        Field("to", "What is the date now?", "A span will do.", "date", date, example="3 days"),
    ]
    return Form(fields, [" ".join([f"It was {tx.today}.", *outlook(tx.world)])])


def _any(name: str, question: str, choices: list[Choice]) -> list[Field]:
    return [Field(name, question, "", "choice", choices=choices, many=True)] * bool(choices)


def _about_pieces(tx: Transaction, wiki: Wiki, night: WriteUp, values: Values) -> Iterator[Field]:
    live = tx.world.live_players()
    hints = {p: f"with {', '.join(w[:2])}" if w else "named" for p, w in night.pieces.items()}
    others = sorted(
        (p for p in live if live[p].state == "open"), key=lambda p: (wiki.distance(p), p)
    )
    # A board or a bare table can only be ended, which is no deed of the party's.
    scenery = {p for k in ("jobs", "rule") for p in tx.reading.paths[k] if p in live}
    scenery = {path for path in scenery if len(_hows(tx, path)) < 2}
    paths = (path for path in dict.fromkeys([*hints, *others]) if path not in scenery)
    choices = [Choice(path, live[path].title, hints.get(path, "")) for path in paths]
    yield from _any("touched", "Which of these did they touch?", choices)
    for path in (path for path in values.get("touched", ()) if path in live):
        yield _one(f"how {path}", f"{live[path].title}: what did they do?", _hows(tx, path))


def _hows(tx: Transaction, path: str) -> list[Choice]:
    ifs = [Choice(k, plain(t.condition), plain(t.typed)) for k, t in _ifs(tx, path).items()]
    deeds = registry.deeds(tx.world, tx.world.player(path))
    deeds = [deed for deed in deeds if not deed.effect.startswith(_NOT_DEEDS)]
    return ifs + [Choice(deed.effect, _DEEDS.get(deed.effect, deed.label)) for deed in deeds]


def _one(name: str, question: str, choices: list[Choice]) -> Field:
    return Field(name, question, "", "choice", choices=choices, required=True)


def _ifs(tx: Transaction, path: str) -> dict[str, Trigger]:
    return {each.label: each for each in triggers_in(tx.world, path).lines if each.is_if}


def _about_people(
    tx: Transaction, wiki: Wiki, night: WriteUp, values: Values, places: list[Choice]
) -> Iterator[Field]:
    live = tx.world.live_players()
    paths = values.get("touched", ()) if night.people else sorted(live, key=wiki.distance)
    touched = [wiki.subject(key) for path in paths for key in wiki.leads(path)][: 2 * _MOST]
    people = {s.key: s for s in (*night.people[:_MOST], *touched) if s.sort == "person"}
    choices = [Choice(key, each.name, "dead" * each.dead) for key, each in people.items()]
    yield from _any("changed", "Did anybody die, leave, or have a secret found out?", choices)
    for key in values.get("changed", ()):
        who = wiki.subject(key)
        fates = [
            Choice(f, say, plain(who.secret) * (f == "is exposed")) for f, say in _FATES.items()
        ]
        fates = fates if who.dead or who.at != wiki.written(key).at else fates[:-1]
        yield _one(f"what {key}", f"{who.name}: what happened?", fates)
        if values.get(f"what {key}") == "moves":
            yield Field(f"where {key}", f"{who.name}: where to?", choices=places, required=True)
    going_on = (path for path in sorted(live) if values.get(f"how {path}") != "finish")
    dead = {path: keys[0] for path in going_on if (keys := unmourned(wiki, path, _dying(values)))}
    choices = [Choice(p, live[p].title, f"{wiki.subject(k).name} is dead") for p, k in dead.items()]
    yield from _any("ended", "Do any of these end with that death? The rest go on", choices)


def _dying(values: Values) -> list[str]:
    return [key for key in values.get("changed", ()) if values.get(f"what {key}") == "dies"]


def _play(tx: Transaction, values: Values) -> Done:
    apply_gm_edits(tx)
    if errors := tx.reading.errors:
        raise Refusal("Nothing was changed. Mend that and try again.", errors)
    wiki, start, journey = Wiki(tx.catalog, tx.world), tx.world.played, None
    note = _note(wiki, values["note"])
    place = values["at"] and find_place(tx, values, "at")
    link, said = note and wiki.link(note), filter(None, map(one_line, values["did"]))
    did = " ".join(as_sentence(each) for each in said)
    if note or did:
        tx.record(Changed(start, tx.path, Change(start, "wrapped", "", note), place=link, did=did))
    _deeds(tx, wiki, values)
    wiki = Wiki(tx.catalog, tx.world)
    if moves := place and place != wiki.party_at:
        tx.record(*departure(wiki, start))
    if values["to"]:  # with no pause at a twist, since these days have passed at the table
        way = given("to", values["to"], lambda typed: _way(typed, tx.world))
        journey = _run(tx, "to", "advance", no_pause=True, **{way: values["to"]}).journey
    if moves:
        arrive(tx, wiki, place)
    _mourn(tx, (), goes_on=False)
    for text in filter(None, map(one_line, values["thread"])):  # too new to roll for those days
        _set_moving(tx, wiki, text, link)
    apply_gm_edits(tx)
    _mourn(tx, (), goes_on=True)  # a loose end may well be about the dead
    table.request("brief").act(tx)
    return Done(f"Wrap up {name_of(note) if note else 'the night'} on {tx.today}", journey)


def _set_moving(tx: Transaction, wiki: Wiki, loose_end: str, write_up: str) -> None:
    title, rest = name_and_rest(loose_end, wiki.words)
    if not (name := file_name(title)):
        raise Refusal(f"{quoted(loose_end)} has no words to name a thread by.", field="thread")
    path = tx.world.free_path("thread", name, tx.draft.created)
    if name_of(path) != name:
        tx.say(f"Another note is called {name}, so the thread is {path}.")
    source = {"imported_from": write_up} if write_up else {}
    asked = New(
        "thread", name_of(path), {"status": "Neutral", **source}, capitalised(rest or title)
    )
    tx.draft.create(path, starting_text(tx, path, asked))


def _way(typed: str, world: World) -> str:
    """The field of `advance` that an answer is for."""
    if find_span(typed, world.calendar):
        return "span"
    with suppress(DateError):
        if is_just_past(typed, world):
            raise BadValue("has just passed. If you mean next year's, give the year.")
    return "to"


def _deeds(tx: Transaction, wiki: Wiki, values: Values) -> None:
    for path in values.get("touched", ()):
        if trigger := _ifs(tx, path).get(how := values.get(f"how {path}", "")):
            world, day = tx.world.fork(), tx.world.played
            tx.record(*with_reactions(fire(world, day, path, trigger), world, day))
        else:
            _run(tx, f"how {path}", "act", name=path, effects=how)
    for path in values.get("ended", ()):
        _run(tx, "ended", "act", name=path, effects="close")
    if values.may_ask or "ended" in values:
        _mourn(tx, _dying(values), goes_on=True)
    for key in values.get("changed", ()):
        if (what := values.get(f"what {key}", "")) == "moves":
            place = find_place(tx, values, f"where {key}", or_new=False)
            what = f"moves to {wiki.link(place)}"
        _run(tx, f"what {key}", "act", name=tx.path, effects=what and f"{wiki.link(key)} {what}")
    for effects in filter(None, values["do"]):
        _run(tx, "do", "act", name=tx.path, effects=effects)
    for name in filter(None, values["heard"]):
        _run(tx, "heard", "news", tell=name)


def _run(tx: Transaction, field: str, command: str, **typed: object) -> Done:
    """As part of this step. Whatever it refuses is a fault of one answer."""
    try:
        return table.request(command, **typed).act(tx)
    except Refusal as refusal:
        raise Refusal(refusal.message, refusal.problems, field=field) from None


def _mourn(tx: Transaction, dying: Container[str], *, goes_on: bool) -> None:
    wiki, live = Wiki(tx.catalog, tx.world), sorted(tx.world.live_players())
    dead = [(path, wiki.link(key)) for path in live for key in unmourned(wiki, path, dying)]
    tx.record(*(Bereft(tx.world.played, path, who, goes_on) for path, who in dead))


_NOTE = Field("note", "Which write-up?", type="note", positional=True)

COMMAND = table.Command(
    "Wrap up the night",
    (
        _NOTE,
        Field("did", "", "What the party did, for the Chronicle.", many=True),
        Field("do", "", "Effects, each after a link to its subject.", many=True, metavar="EFFECTS"),
        Field("heard", "", "Tell this note's rumour.", "note", kinds=("piece",), many=True),
        Field("thread", "", "Make a thread of this loose end.", many=True),
        Field("at", "", "Where the party is now.", metavar="PLACE"),
        Field("to", "", "The date now, or the span that has passed.", metavar="DATE"),
        Field("propose", "", "Print the proposals, and write nothing.", "flag"),
    ),
    play=_play,
    show=_show,
    shows=lambda values: values["propose"],
    propose=_propose,
    interview=True,
    preview=True,
    dry_run=True,
    json=True,
    examples=(
        "wrap",
        'wrap "Session 12" --did "Bribed the gaoler" --at Saltmere --to "3 days"',
        'wrap --do "[[The Drowned Bell]] success; [[Crake]] dies"',
    ),
)
