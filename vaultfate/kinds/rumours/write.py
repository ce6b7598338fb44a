"""Reminding the GM of rumours, and releasing them to the players' news.

Only two things ever reach the news: a rumour's own words, and a deadline that its thread
says the players know.
"""

import re

from vaultfate.game.rumours import Rumour, RumourDated, Told, due_rumours
from vaultfate.game.threads import Thread
from vaultfate.game.world import ENDED, Event, World
from vaultfate.history.recorder import Entry, Recorder
from vaultfate.kinds.views import Ref, Todo, identity
from vaultfate.notes.escaping import inline, one_line
from vaultfate.notes.layout import NEWS
from vaultfate.notes.links import LINK, as_words, link_from
from vaultfate.notes.outline import heading_key
from vaultfate.notes.problems import Unreadable
from vaultfate.paths import fold_name, name_of

EVENTS = (RumourDated, Told)
_HIDDEN = re.compile(
    r"(?s:%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z))"  # comments
    r"|\^\[(?:\[\[[^\]]*\]\]|[^\]])*+\]?"  # footnotes
    r"|>[ \t]*\[!.*(?:\n.*\S.*)*"  # callouts, to their paragraph's end
)


def record(event: Event, recorder: Recorder) -> None:
    match event:
        case RumourDated(day, path, rumour):
            recorder.set(path, rumour_delay=recorder.date(rumour.due))
            text = f"Its rumour is due on {recorder.date(rumour.due)}."
            recorder.report(Entry(day, path, rumour.title, "rumour", text), history=False)
        case Told(day, path, rumour):
            words = _for_players(path, "rumour", recorder)
            if not re.search(r"\w", words):
                line = recorder.note(path).line_of("rumour")
                raise Unreadable(
                    path, line, "nothing in this rumour is fit for players. Reword it."
                )
            news = recorder.singleton("news", "News", {}, "")
            recorder.log(day, news, words + _deadline(rumour, recorder), NEWS)
            recorder.set(path, rumour_told=recorder.date(day))
            text = f"Word reached the party: {words}"
            recorder.entries.append(Entry(day, path, rumour.title, "news", text))
            recorder.chronicle(day, f"{recorder.link(path, rumour.title)} · {text}")


def _deadline(rumour: Rumour, recorder: Recorder) -> str:
    thread = recorder.world.find(Thread, rumour.thread)
    if not thread or thread.state in ENDED or thread.last_day < recorder.world.today:
        return ""
    if thread.deadline_hint:
        hint = _for_players(thread.path, "deadline_hint", recorder)
        return f" ({hint})" if hint else ""
    if thread.deadline_known and thread.deadline:
        dates = thread.deadline._replace(remark="").format(recorder.world.calendar)
        return f" (deadline: {dates})"
    return ""


def _for_players(path: str, key: str, recorder: Recorder) -> str:
    """A property's text with no comments, embeds or links, and no name of a note of ours."""
    note = recorder.note(path)
    ours = recorder.secret_paths()
    secret, unknown = _secret_names(ours, recorder)

    def words(found: re.Match[str]) -> str:
        link = link_from(found)
        shown, targets = link.alias or link.name, recorder.names.resolve(link, path)
        # A link to no note at all may be to a thread by its title.
        to_ours = not targets or not ours.isdisjoint(targets)
        in_doubt = not unknown.isdisjoint(targets) if targets else bool(unknown)
        if found["embed"] or in_doubt or (to_ours and _bare(shown) in secret):
            message = f"{found[0]} is secret, so the news has … in its place. Reword it there."
            recorder.warn(path, message, note.line_of(key))
            return "…"
        return shown

    text = one_line(_HIDDEN.sub("", note.value(key)))
    while LINK.search(text):  # one may lie inside another
        text = LINK.sub(words, text)
    return inline(text.replace("[[", "").replace("]]", ""))


def _secret_names(paths: set[str], recorder: Recorder) -> tuple[set[str], set[str]]:
    """Also the paths of notes that are too broken to give their titles."""
    names, unknown = [], set()
    for path in paths:
        names.append(name_of(path))
        try:
            note = recorder.note(path)
            names += [note.value("title"), note.value("new_title"), *note.items("aliases")]
        except Unreadable:
            unknown.add(path)
    return set(map(_bare, names)), unknown


def _bare(name: str) -> str:
    return heading_key(fold_name(name)) or name


def summary(world: World) -> dict[str, object]:
    return {
        "rumours": [
            identity(r.path, "due" if r.due <= world.today else "on its way")
            | {"text": r.text, "due": world.calendar.format(r.due)}
            for r in world.open(Rumour)
        ]
    }


def panel(world: World) -> None:
    """Rumours show among the things that wait."""


def todos(world: World) -> list[Todo]:
    return [
        Todo(
            Ref(rumour.path, rumour.title),
            f'has a rumour due: "{one_line(as_words(_HIDDEN.sub("", rumour.text)))}"',
            ("news", "--tell", name_of(rumour.path)),
        )
        for rumour in due_rumours(world)
    ]
