"""After a game night, bring the world up to date, and write the next brief.

It reads your write-up, NOTE or else the newest, and asks a few questions with its proposals
filled in. Given any answer as a flag, or with no terminal, it asks nothing and takes no proposal.
"""

from collections.abc import Container, Iterator
from typing import Any

from vaultfate.app import table
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.core import registry
from vaultfate.core.dawns import with_reactions
from vaultfate.core.form import Choice, Field, Form, Values
from vaultfate.core.steps.arguments import find_path, given
from vaultfate.core.steps.command import Done
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.calendars.spans import find_span
from vaultfate.ground.markdown.descriptions import marked
from vaultfate.ground.markdown.escaping import inert, one_line
from vaultfate.ground.markdown.layout import SECRET
from vaultfate.ground.markdown.links import as_words
from vaultfate.ground.markdown.note import new_note
from vaultfate.ground.paths import file_name, name_of
from vaultfate.ground.problems import Refusal, Remedy, did_you_mean, quoted
from vaultfate.play.changes import Change
from vaultfate.play.importers.names import name_and_rest
from vaultfate.play.importers.write_ups import WriteUp, wrapped_on, write_ups
from vaultfate.play.pieces.people.rules import Bereft, Changed, arrival, departure, unmourned
from vaultfate.play.pieces.people.words import lookup_in
from vaultfate.play.pieces.rumours.rules import due_rumours
from vaultfate.play.pieces.triggers.rules import Trigger, fire, triggers_in
from vaultfate.play.story.wiki.excerpts import plain, shortened
from vaultfate.play.story.wiki.wiki import NEAR, Wiki
from vaultfate.vault.world_notes import WorldNotes

_MOST = 12  # choices for one question
_NOT_DEEDS = ("pause", "close", "better", "worse", "check", "deadline")
_DEEDS = {"success": "They helped", "failure": "They hindered", "finish": "They dealt with it"}


def _wiki(tx: Transaction) -> Wiki:
    return Wiki(tx.catalog, tx.world)


def _note(wiki: Wiki, typed: str) -> str:
    """A write-up may share its name with the prep for it."""
    if not typed:
        return ""
    name, known = typed.removesuffix(".md"), write_ups(wiki)
    fits = [path for path in known if name_of(path).casefold() == name.casefold()]
    fits = fits or ([path] if (path := wiki.resolve(name, wiki.world.path)) else [])
    fits = fits or [path for path in wiki.find(name) if path in known]
    if len(fits) != 1:
        hint = did_you_mean(name, map(name_of, fits or known), 0.5)
        why = "fits several notes. Give its folder too." if fits else f"is no note.{hint}"
        raise Refusal(f"{quoted(typed)} {why}", field="note")
    wiki.catalog.draft.note(fits[0])  # so that one which can't be read is refused
    return fits[0]


def _unwrapped(wiki: Wiki) -> Iterator[str]:
    wrapped = wrapped_on(wiki)
    return (p for p in write_ups(wiki) if p not in wrapped and WriteUp(wiki, p).is_written)


def _show(tx: Transaction, values: Values) -> table.Page:
    wiki = _wiki(tx)
    night = WriteUp(wiki, _note(wiki, values["note"]) or next(_unwrapped(wiki), ""))
    found: dict[str, Any] = {
        "note": night.path or None,
        "did": night.did or None,
        "date": None if (day := night.date) is None else wiki.world.calendar.format(day),
        "places": [{"name": each.name, "path": each.path} for each in night.places],
        "people": [{"name": s.name, "path": s.path, "dead": s.dead} for s in night.people],
        "pieces": [{"name": name_of(path), "path": path} for path in night.pieces],
        "loose_ends": [{"text": plain(text)} for text in night.loose_ends],
    }

    def in_words(value: Any) -> str:
        if not isinstance(value, list):
            return value or ""
        return "; ".join(e.get("name", e.get("text")) + " (dead)" * e.get("dead", 0) for e in value)

    lines = [f"{k.replace('_', ' ').capitalize()}: {in_words(v) or '-'}" for k, v in found.items()]
    return table.Page(lines, json=lambda: found)


def _propose(tx: Transaction, values: Values) -> Form:
    apply_gm_edits(tx)
    wiki, world = _wiki(tx), tx.world
    newest, known, wrapped = next(_unwrapped(wiki), ""), write_ups(wiki), wrapped_on(wiki)
    # One from before the last that was wrapped is offered, but Enter doesn't take it.
    is_old = bool(newest) and not wrapped.keys().isdisjoint(known[: known.index(newest)])
    offered = [Choice(newest, name_of(newest), "an older one" * is_old)] * bool(newest)
    which = _NOTE._replace(default=newest * (not is_old), choices=offered)
    night = WriteUp(wiki, _once(wiki, _note(wiki, values.get("note", which.default))))
    places = [Choice(each.key, each.name) for each in night.places[:_MOST]]
    if (here := wiki.party_at) and all(each.value != here for each in places):
        places.append(Choice(here, wiki.subject(here).name, "where they were"))
    due = sorted(due_rumours(world), key=lambda rumour: wiki.distance(rumour.path))
    rumours = [Choice(r.path, shortened(as_words(r.text), 120), r.title) for r in due]
    ends = [Choice(text, plain(text)) for text in night.loose_ends]
    day = night.date
    fields = [
        *[which] * bool(newest or values["note"]),
        Field("did", "What did the party do, in a line?", default=night.did),
        *_about_pieces(tx, wiki, night, values),
        *_about_people(wiki, night, values, places),
        *_any_of("heard", "Which rumours did they hear?", rumours),
        *_any_of("thread", "Any loose ends to set moving?", ends),
        *[
            Field("at", "Where are they now?", default=places[0].value, choices=places)
            for _ in places[:1]
        ],
        Field(
            "to",
            "What is the date now?",
            f"It was {tx.today}. A span will do.",
            default="" if day is None else world.calendar.format(day),
            example="3 days",
        ),
    ]
    at = f", and the party was at {wiki.subject(here).name}" if here else ""
    return Form(fields, [f"It was {tx.today}{at}."])


def _any_of(name: str, question: str, choices: list[Choice]) -> list[Field]:
    return [Field(name, question, choices=choices, many=True)] * bool(choices)


def _about_pieces(tx: Transaction, wiki: Wiki, night: WriteUp, values: Values) -> Iterator[Field]:
    live = wiki.world.live_players()
    hints = {p: f"with {', '.join(w[:2])}" if w else "named" for p, w in night.pieces.items()}
    for path in sorted(live, key=lambda path: (wiki.distance(path), path)):
        if live[path].state == "open" and (wiki.distance(path) <= NEAR or not night.pieces):
            hints.setdefault(path, "")
    choices = [
        Choice(p, live[p].title, hint) for p, hint in hints.items() if tx.catalog.kinds[p] != "jobs"
    ]
    yield from _any_of("touched", "Which of these did they touch?", choices[:_MOST])
    for path in _pieces(tx, values):
        deeds = registry.deeds(wiki.world, live[path])
        hows = [
            Choice(label, plain(t.condition), plain(t.typed)) for label, t in _ifs(tx, path).items()
        ]
        hows += [
            Choice(d.effect, _DEEDS.get(d.effect, d.label))
            for d in deeds
            if d.effect.split()[0] not in _NOT_DEEDS
        ]
        yield Field(
            f"how {path}", f"{live[path].title}: what did they do?", choices=hows, required=True
        )


def _pieces(tx: Transaction, values: Values) -> list[str]:
    live = tx.world.live_players()
    try:
        typed = filter(None, values.get("touched", ()))
        paths = [
            t if t in live else find_path(tx, t, "piece", live, *tx.catalog.played) for t in typed
        ]
    except Refusal as refusal:
        raise Refusal(refusal.message, field="touched") from None
    return [path for path in paths if path in live]


def _ifs(tx: Transaction, path: str) -> dict[str, Trigger]:
    return {each.label: each for each in triggers_in(tx.world, path).lines if each.is_if}


def _about_people(
    wiki: Wiki, night: WriteUp, values: Values, places: list[Choice]
) -> Iterator[Field]:
    live = wiki.world.live_players()
    touched = (
        key for path in values.get("touched", ()) if path in live for key in wiki.leads(path)
    )
    people = {
        s.key: s for s in (*night.people[:_MOST], *map(wiki.subject, touched)) if s.sort == "person"
    }
    choices = [Choice(key, each.name, "dead" * each.dead) for key, each in people.items()]
    yield from _any_of("changed", "Did anybody die, leave, or have a secret found out?", choices)
    dying = set()
    for typed in filter(None, values.get("changed", ())):
        who = wiki.subject(key := _find(wiki, "changed", typed, "person"))
        whats = [Choice("dies", "Died"), Choice("moves", "Went somewhere else")]
        whats += [Choice("is exposed", "Was found out", plain(who.secret))] * (not who.exposed)
        whats += [Choice("returns", "Came back")] * (who != wiki.written(key) or who.dead)
        yield Field(
            f"what {typed}",
            f"{who.name}: what happened?",
            "",
            "choice",
            choices=whats,
            required=True,
        )
        if values.get(f"what {typed}") == "moves":
            yield Field(f"where {typed}", f"{who.name}: where to?", choices=places, required=True)
        dying |= {key} if values.get(f"what {typed}") == "dies" else set()
    bereft = {path: unmourned(wiki, path, dying) for path in sorted(live)}
    ending = [
        Choice(path, live[path].title, f"{wiki.subject(dead[0]).name} is dead")
        for path, dead in bereft.items()
        if dead and values.get(f"how {path}") != "finish"
    ]
    yield from _any_of("ended", "These are about the dead. Which end? The rest go on", ending)


def _find(wiki: Wiki, field: str, typed: str, sort: str) -> str:
    lookup = lookup_in(WorldNotes(wiki.catalog, wiki.world.path))
    link = f"[[{typed}]]" if ".md#" in typed else typed
    return given(field, link, lambda name: lookup.find(name, wiki.world.path, wiki.world, sort))


def _once(wiki: Wiki, path: str) -> str:
    if (day := wrapped_on(wiki).get(path)) is None:
        return path
    raise Refusal(
        f"{name_of(path)} was wrapped already, on {wiki.world.calendar.format(day)}, and its "
        "deeds would count twice. To wrap it again, undo that or delete its Chronicle line.",
        (),
        Remedy("Take back the last change", "undo"),
    )


def _play(tx: Transaction, values: Values) -> Done:
    apply_gm_edits(tx)
    if errors := tx.reading.errors:
        raise Refusal("Nothing was changed. Mend that and try again.", errors)
    wiki, start = _wiki(tx), tx.world.played
    note = _once(wiki, _note(wiki, values["note"]))
    place = values["at"] and _find(wiki, "at", values["at"], "place")
    said = (one_line(each) for each in values["did"] if each.strip())
    did = " ".join(each + "." * each[-1].isalnum() for each in said)
    link = note and wiki.link(note)
    tx.record(Changed(start, tx.path, Change(start, "wrapped", "", note), place=link, did=did))
    _deeds(tx, values)
    for name in filter(None, values["heard"]):
        _run(tx, "heard", "news", tell=name)
    if moves := place and place != _wiki(tx).party_at:
        tx.record(*departure(_wiki(tx), start))
    journey = _pass_time(tx, values).journey if values["to"] else None
    if moves:
        world = tx.world.fork()
        tx.record(*with_reactions([arrival(_wiki(tx), world.played, place)], world, world.played))
    # Only now, so that they don't roll for days that have passed at the table.
    for text in filter(str.strip, values["thread"]):
        _set_moving(tx, wiki, text, link)
    apply_gm_edits(tx)
    _mourn(tx, goes_on=False)
    table.request("brief").act(tx)
    return Done(f"Wrap up {name_of(note) if note else 'the night'} on {tx.today}", journey)


def _deeds(tx: Transaction, values: Values) -> None:
    for path in _pieces(tx, values):
        if trigger := _ifs(tx, path).get(how := values.get(f"how {path}", "")):
            world = tx.world.fork()
            tx.record(
                *with_reactions(fire(world, world.played, path, trigger), world, world.played)
            )
        else:
            _run(tx, f"how {path}", "act", name=path, effects=how)
    wiki = _wiki(tx)
    changed = {
        typed: _find(wiki, "changed", typed, "person")
        for typed in values.get("changed", ())
        if typed
    }
    if "ended" in values or values.may_ask:
        for path in values.get("ended", ()):
            if path in tx.world.live_players():
                _run(tx, "ended", "act", name=path, effects="close")
        dying = {key for typed, key in changed.items() if values.get(f"what {typed}") == "dies"}
        _mourn(tx, dying, goes_on=True)
    for typed, key in changed.items():
        if (what := values.get(f"what {typed}", "")) == "moves":
            field = f"where {typed}"
            what = f"moves to {wiki.link(_find(wiki, field, values.get(field, ''), 'place'))}"
        _run(tx, f"what {typed}", "act", name=tx.path, effects=what and f"{wiki.link(key)} {what}")
    for effects in filter(str.strip, values["do"]):
        _run(tx, "do", "act", name=tx.path, effects=effects)


def _run(tx: Transaction, field: str, command: str, **typed: object) -> Done:
    """As part of this step. Whatever it refuses is a fault of one answer."""
    try:
        return table.request(command, **typed).act(tx)
    except Refusal as refusal:
        raise Refusal(refusal.message, refusal.problems, field=field) from None


def _mourn(tx: Transaction, dying: Container[str] = (), *, goes_on: bool) -> None:
    wiki, day = _wiki(tx), tx.world.played
    dead = (
        (path, key)
        for path in sorted(tx.world.live_players())
        for key in unmourned(wiki, path, dying)
    )
    tx.record(*(Bereft(day, path, wiki.link(key), goes_on) for path, key in dead))


def _pass_time(tx: Transaction, values: Values) -> Done:
    """With no pause at a twist, since these days have passed at the table."""
    way = "span" if find_span(values["to"], tx.world.calendar) else "to"
    return _run(tx, "to", "advance", no_pause=True, **{way: values["to"]})


def _set_moving(tx: Transaction, wiki: Wiki, text: str, link: str) -> None:
    title = name_and_rest(one_line(text), wiki.words)[0]
    if not (name := file_name(title)):
        raise Refusal(f"{quoted(text)} has no words to name a thread by.", field="thread")
    path = tx.world.free_path("thread", name)
    body = marked(inert(one_line(text))) + f"\n\n## Source\nA loose end of {link}." * bool(link)
    tx.draft.create(path, new_note({"fate": "thread", "status": "Neutral", **SECRET}, body))
    tx.say(f"New thread: {name_of(path)}.")


_NOTE = Field("note", "Which write-up?", type="note", positional=True)

COMMAND = table.Command(
    "Wrap up the night",
    (
        _NOTE,
        Field("did", "What the party did", "What the party did, for the Chronicle.", many=True),
        Field(
            "do",
            "",
            "Effects, each after a link to its piece or person.",
            many=True,
            metavar="EFFECTS",
        ),
        Field("heard", "", "Tell this note's rumour.", "note", kinds=("piece",), many=True),
        Field("thread", "Loose ends", "Make a thread of this loose end.", many=True),
        Field("at", "Where they are", "Where the party is now.", metavar="PLACE"),
        Field("to", "The date", "The date now, or the span that has passed.", metavar="DATE"),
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
        "wrap --propose --json",
    ),
)
