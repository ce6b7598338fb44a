"""Making a stub, for whichever mechanic needs one. A GM's own template takes the place of ours."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from vaultfate.core.lines import EFFECT
from vaultfate.core.recorder import Recorder
from vaultfate.core.stubs import Stub
from vaultfate.core.tables import roll_table
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import Calendar, Day
from vaultfate.ground.language import Language, phrase
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.ground.markdown.layout import LOG, SECRET, TRIGGERS
from vaultfate.ground.markdown.properties import NewValue
from vaultfate.play.story.account import plain, telling
from vaultfate.play.story.stubs.note import (
    END_OF_ANSWER,
    NEW_DESCRIPTION,
    SENTENCE_END,
    WAYS,
    WHAT_HAPPENED,
    fill,
)

if TYPE_CHECKING:
    from vaultfate.play.story.wiki.wiki import Subject, Wiki

MAX_ROLLS_SHOWN = 12
MAX_RELATED = 3

_OPENINGS = {
    "twist": ("{{callout}}", "{{headline}}", phrase("{link}, on {date}. What happened is yours.")),
    "win": ("success", "{{link}}", phrase("On {date}, {winner} won out over {loser}.")),
    "rule": ("note", "{{cause}}", phrase("{link}, on {date}. What happened is yours.")),
}
# Without these a stub couldn't be settled, or would lose the old description.
_ALWAYS = ("was", "new_description", "boxes")
_PLACE_TO_WRITE = rf"\{{\{{new_description\}}\}}|^#+ [^\w\n]*{WHAT_HAPPENED}[^\w\n]*$"


def make_stub(
    recorder: Recorder,
    stub: Stub,
    template: str,
    rolls: Sequence[tuple[str, str]],
    values: Mapping[str, str],
) -> None:
    """`values` may give the "occasion" that its questions are for."""
    if recorder.before[Stub, stub.path]:
        return  # the GM had begun it, and an undo left it to them
    world, say = recorder.world, Language(recorder.world.settings.language)
    title = world.title(stub.source)
    shown = (f"{date}: {text}" for date, text in rolls[-MAX_ROLLS_SHOWN:])
    values = {
        "title": literal(title),
        "link": recorder.link(stub.source, title),
        "date": recorder.date(stub.day),
        "occasion": "won" if template == "win" else "happened",
        "rolls": _bullets(shown) or say("No dice were rolled for it."),
        "boxes": f"## {say('Settle it')}\n- [ ] **{say(WAYS['done'])}**",
        "spark": _spark(world, stub, say),
        "deed": _last_deed(rolls),
        **values,
    }
    if values["occasion"] in ("better", "worse") and (
        _last_deed(rolls[-1:]) or any(text.startswith("**Deed**") for _, text in rolls[-1:])
    ):
        values["occasion"] = "caused"
    values |= _prompts(recorder, stub, values, values["cause"] if template == "rule" else "", say)
    own = world.settings.templates.get(template)
    body = fill(_ours(template, values, say) if own is None else _made_whole(own, values), values)
    on_calendar = calendarium_event(world.calendar, stub.day, title)
    recorder.create(stub.path, {**_properties(stub, recorder), **on_calendar, **SECRET}, body)


def _ours(kind: str, values: Mapping[str, str], say: Language) -> str:
    """The place to write comes straight after the questions, and the rest is folded."""
    callout, headline, opening = _OPENINGS[kind]
    fields = {name: f"{{{{{name}}}}}" for name in ("link", "date", "winner", "loser")}
    parts = (
        f"> [!{callout}] {headline}\n> {say(opening, **fields)}",
        "{{was}}" * (kind == "twist"),
        "{{lately}}" * bool(values["lately"]),
        f"## {say('Imagine')}\n" + "{{spark}}\n\n" * bool(values["spark"]) + "{{questions}}",
        "{{new_description}}" if kind == "twist" else f"## {say(WHAT_HAPPENED)}\n",
        "{{boxes}}",
        f"> [!info]- {say('Who and where')}\n> {{{{cast}}}}",
        f"> [!info]- {say('How it came to this')}\n> {{{{rolls}}}}",
        "{{triggers}}",
    )
    return "\n\n".join(filter(None, parts))


def _made_whole(template: str, values: Mapping[str, str]) -> str:
    """The parts that a later run reads back, each there once and standing clear of the rest."""
    if values["spark"] and not re.search(r"(?i)\{\{ *spark *\}\}", template):
        template = "{{spark}}\n\n" + template
    if "new_description" in values:
        heading = rf"(?im)^#+ [^\w\n]*{NEW_DESCRIPTION}[^\w\n]*$"
        template = re.sub(heading, "{{new_description}}", template)
    for name in (name for name in _ALWAYS if name in values):
        before, *after = re.split(rf"(?im)(?:^[> \t]+)?\{{\{{ *{name} *\}}\}}", template)
        parts = (before.rstrip(), f"{{{{{name}}}}}", "".join(after).strip())
        template = "\n\n".join(part for part in parts if part)
    # Whatever stood under such a heading would be taken for the GM's answer.
    open_ended = rf"(?im)({_PLACE_TO_WRITE})\s*+(?!##? |\{{\{{(?:boxes|was))"
    return re.sub(open_ended, rf"\1\n\n{END_OF_ANSWER}\n\n", template)


def _prompts(
    recorder: Recorder, stub: Stub, values: Mapping[str, str], words: str, say: Language
) -> dict[str, str]:
    """`words` are the GM's own for the occasion, which may name more of its cast."""
    from vaultfate.play.story.stubs.questions import ask, who_is
    from vaultfate.play.story.wiki.wiki import links_in

    world, wiki = recorder.world, _wiki_of(recorder)
    path = stub.source if stub.source != world.path else ""  # its dashboard links to everything
    cast = wiki.cast(path, words)
    recorder.chronicle.also(path, known_to_the_wiki(recorder, path, words))
    turn = sum((other.day, other.path) <= (stub.day, stub.path) for other in world.every(Stub))
    nobody = say("Its note names nobody yet. Link a person there, and stubs will use them.")
    links = links_in(wiki.page(path))
    unwritten = say.listed(link for link in links if not wiki.resolve(link, path))
    others = [each for each in cast if each.key != path]
    lines = filter(None, [*(who_is(each, say) for each in cast), unwritten])
    return {
        "cast": _bullets(lines) or nobody,
        "links": _bullets(links) or nobody,
        "questions": _bullets(ask(values["occasion"], others, values, turn, say)),
        "lately": _lately(wiki, path, say),
        "triggers": _triggers(recorder, stub, cast, values.get("winner"), say),
    }


def _lately(wiki: "Wiki", path: str, say: Language) -> str:
    """The last that a recent write-up says of whom it is about. Play may have passed its note."""
    leads = {*[key for key in wiki.leads(path) if wiki.sort(key) != "place"][:1]}
    nights = [each.place for each in wiki.changes if each.what == "wrapped" and each.place]
    for night in reversed(nights[-2:]):
        prose = (
            wiki.quote(e.value, night, 2000) for e in wiki.page(night).entries if e.shape == "text"
        )
        for sentence in reversed(re.split(SENTENCE_END, " ".join(prose))):
            if leads.intersection(wiki.keys_in(sentence, night)) and len(sentence) < 400:
                return say("In {write_up}: “{words}”", write_up=wiki.link(night), words=sentence)
    return ""


def known_to_the_wiki(recorder: Recorder, path: str, words: str) -> dict[str, str]:
    """Links by path, for the Chronicle, which by itself knows no aliases or parts of names."""
    cast = _wiki_of(recorder).cast(path, words)
    return {each.path: each.link for each in cast if each.path and each.sort != "other"}


def _wiki_of(recorder: Recorder) -> "Wiki":
    """Only for making and settling stubs: other runs never pay for reading it."""
    from vaultfate.play.story.wiki.wiki import Wiki

    if Wiki not in recorder.shared:
        recorder.shared[Wiki] = Wiki(recorder.catalog, recorder.world, recorder.note_so_far)
    wiki: Wiki = recorder.shared[Wiki]
    return wiki


def _triggers(
    recorder: Recorder, stub: Stub, cast: Sequence["Subject"], winner: str | None, say: Language
) -> str:
    """For a few other pieces that share somebody with this one, a box to tick."""
    wiki, lines = _wiki_of(recorder), list[str]()
    living = {each.key: each for each in cast if each.has_motives}
    for path, piece in sorted(recorder.world.live_players().items()) if living else ():
        if path == stub.source or piece.state != "open" or len(lines) == MAX_RELATED:
            continue
        # Its leads can't be told without opening every note that it links.
        named = wiki.keys_in(wiki.page(path).note.text.partition(f"# {LOG}")[0], path)
        for who in [living[key] for key in living if key in named and key in wiki.leads(path)][:1]:
            helped = stub.twist == "positive" or who.name in plain(winner or "")
            name = literal(who.name.replace(";", ",")) if ";" in who.link else who.link
            if effect := telling(type(piece)).nudge(piece, who.name, helped):
                condition = f"If this {'helps' if helped else 'hurts'} {name}"
                lines.append(f"\n> - [ ] {condition}: {recorder.link(path)} {effect}")
    title = say("Others may feel this. Tick any that come true.")
    return f"## {TRIGGERS}\n> [!info]- {title}{''.join(lines)}" * bool(lines)


def _last_deed(rolls: Sequence[tuple[str, str]]) -> str:
    """Since the note's last stub: why the GM used `act`, or an If that came true."""
    for _, text in reversed(rolls):
        if "**Stub**" in text:
            break
        if (line := EFFECT.read(text)) and not {"target", "source"} & {*line.fields}:
            cause = plain(line.fields.get("cause", ""))
            came_true = re.match(r"(?i)if\W+(.*)", cause)
            deed = cause if line.fields["by"] == "Deed" else came_true and came_true[1]
            if deed and len(deed) < 200:
                return literal(deed)
    return ""


def _spark(world: World, stub: Stub, say: Language) -> str:
    if not (table := world.settings.twist_table):
        return ""
    words = roll_table(table, world.dice(stub.day, stub.path, "spark"))
    return say("**A spark** from {table}: {words}", table=table.link, words=inline(words))


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _properties(stub: Stub, recorder: Recorder) -> dict[str, NewValue]:
    source, blanks = recorder.link(stub.source), ["rumour", "rumour_delay"]
    about = {"fate": "stub", "source": source}
    if stub.twist:
        about = {"fate": "twist", "thread": source, "twist": stub.twist}
        blanks[:0] = "new_title", "new_status", "new_deadline"
    when = {"cause": stub.cause, "game_date": recorder.date(stub.day), "fate_state": "open"}
    return {**about, **when, **dict.fromkeys(blanks, "")}


def calendarium_event(calendar: Calendar, day: Day, title: str) -> dict[str, NewValue]:
    """The plugin reads fc-date year first, whatever format it shows dates in.

    Months go by number, since it takes any name that it doesn't know for the first month. Its
    grid counts only the months that are held that year.
    """
    if not calendar.calendarium:
        return {}
    year, month, number = calendar.date(day)
    leap_day = calendar.leap_day_on(day)
    past_its_end = leap_day and not leap_day.in_week and number > calendar.months[month].days
    held = sum(bool(calendar.days_of(year, index)) for index in range(month + 1))
    # It refuses such a day by number, but finds it by name.
    rest = leap_day.name if leap_day and past_its_end else f"{held:02}-{number:02}"
    return {
        "fc-date": f"{year}-{rest}",
        "fc-calendar": calendar.calendarium,
        "fc-display-name": title,
    }
