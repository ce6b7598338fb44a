"""Posting a job, and clearing away one that nobody used."""

import re
from collections.abc import Sequence

from vaultfate.core.chronicle import linked, named
from vaultfate.core.lines import Line, with_stop
from vaultfate.core.recorder import Recorder
from vaultfate.core.tables import roll_table
from vaultfate.core.world import Event, World
from vaultfate.ground.dice.keyed import choose
from vaultfate.ground.markdown.escaping import inline, literal
from vaultfate.ground.markdown.layout import LOG, SECRET
from vaultfate.ground.markdown.marked_block import block_span
from vaultfate.ground.markdown.plan import Plan
from vaultfate.ground.markdown.properties import NewValue
from vaultfate.ground.paths import name_of
from vaultfate.play.pieces.boards.rules import BoardRolled, Job
from vaultfate.play.pieces.quests.jobs import POSTED, as_posted, job_text
from vaultfate.play.pieces.quests.note import ROLLS
from vaultfate.play.pieces.quests.rules import Posting, Quest, QuestRolled
from vaultfate.vault.catalog import Catalog
from vaultfate.vault.draft import Draft

_MOST = 20
_TERMS = (
    "will pay well, and wants no questions asked",
    "has lost one crew to it already, and has raised the pay",
    "wants it done before anybody else hears of it",
    "has little coin, but will owe a favour",
    "will pay double if it is done within the week",
    "pays half now, and half on proof",
    "would go in person, but dare not",
    "was cheated by the last crew, and pays only afterwards",
)


def post(event: BoardRolled, job: Job, quest: Quest, recorder: Recorder) -> None:
    day, world, posting = event.day, recorder.world, Posting(event.path, job.name, event.day)
    board, notice = (
        recorder.link(event.path, world.title(event.path)),
        _notice(event, job, recorder),
    )
    line = POSTED.write(board=board, tier=quest.tier, premise=notice)
    if not recorder.before[Quest, quest.path]:
        properties: dict[str, NewValue] = {
            **{"fate": "quest", "tier": quest.tier, "fate_state": "open", "job": job.name},
            **{"board": recorder.link(event.path), "posted": recorder.date(day)},
            **{"rumour": "", "rumour_delay": "", **SECRET},
        }
        recorder.create(quest.path, properties, job_text(world, quest.path, posting, line))
    # Set as an edit, so that an undo can take it out of a note that the GM has begun.
    recorder.set(quest.path, last_check=recorder.date(day))
    recorder.report(
        Event(day, quest.path), line, {"board": name_of(event.path), "tier": quest.tier}
    )


def _notice(event: BoardRolled, job: Job, recorder: Recorder) -> str:
    """One line to read out."""
    dice = recorder.world.dice(event.day, event.path, f"premise {job.name}")
    what = inline(roll_table(job.table, dice)) if job.table else literal(job.name)
    patron, place = choose(_patrons(event.path, recorder), dice)
    opening = "Help wanted." if what == "Job" else with_stop(what)
    return f"{opening} {patron} {choose(_TERMS, dice)}.{f' Ask at {place}.' * bool(place)}"


def _patrons(board: str, recorder: Recorder) -> list[tuple[str, str]]:
    """Links to the living people round a board, each with one to where they are found.

    Only the notes that it names are opened, and those that its place names.
    """

    def named_in(path: str, text: str) -> list[str]:
        found = (*linked(text, path, recorder.names), *named(text, path, recorder.names))
        return [p for p in found if recorder.names.has_path(p) and not recorder.world.has(p)][
            :_MOST
        ]

    note, nobody = recorder.note(board), "The patron"
    about = re.sub(r"(?m)^\|.*", "", note.body.partition(f"# {LOG}")[0])
    paths = named_in(board, f"{note.value('where')}. {about}")
    if not paths:
        return [(nobody, "")]
    from vaultfate.play.story.wiki.wiki import Wiki

    wiki = recorder.shared.setdefault(Wiki, Wiki(recorder.catalog, recorder.world))
    home = next((path for path in paths if wiki.subject(path).sort == "place"), "")
    others = named_in(home, wiki.page(home).note.body) if home else []
    people = [
        each for each in map(wiki.subject, sorted({*paths, *others})) if each.sort == "person"
    ]
    return [
        (each.link, wiki.link(each.at or home) if each.at or home else "")
        for each in people
        if not each.dead and (each.path in paths or not each.at or wiki.lies_in(each.at, home))
    ] or [(nobody, home and wiki.link(home))]


def tidy(catalog: Catalog, world: World, events: Sequence[Event]) -> None:
    """Delete each job that went with no word of the GM's in it, and no link to it.

    Its line takes the place of the link in its board's log.
    """
    draft, names = catalog.draft, catalog.draft.source.names
    unused: dict[str, tuple[str, Line]] = {}
    for path in (e.path for e in events if isinstance(e, QuestRolled) and e.gone):
        posting = world.get(Quest, path).posting
        if posting and (posted := as_posted(draft.note(path), posting, world, ROLLS)):
            unused[path] = posting.board, posted
    if not unused:
        return
    older = unused.keys() - draft.created
    mentions = draft.source.mentioning(older) if older else {}
    chronicles = [path for path, kind in catalog.kinds.items() if kind == "chronicle"]
    boards = (board for board, _ in unused.values())
    ours = {*chronicles, *boards, *draft.created, *(e.path for e in events)} - unused.keys()
    texts = [draft.note(path).view for path in ours if path != world.path and draft.exists(path)]
    everything, plan = "\n".join(texts), Plan()
    for path, (board, posted) in unused.items():
        note, link, name = draft.note(board), names.link(path), name_of(path)
        others = [
            p for p in mentions.get(path, ()) if p != board and catalog.kinds.get(p) != "brief"
        ]
        at = note.view.rfind(link)
        if at < 0 or everything.count(name) > 1 or any(_has(draft, p, name, world) for p in others):
            continue
        number, rewritten = note.line_at(at), plan[board].rewritten
        notice = f"“{posted.fields['premise']}” (gone)"
        rewritten[number] = rewritten.get(number, note.line(number)).replace(link, notice)
        draft.delete(path)
    draft.carry_out(plan)


def _has(draft: Draft, path: str, name: str, world: World) -> bool:
    """The dashboard's own mention doesn't count."""
    if path != world.path or not (span := block_span(note := draft.note(path))):
        return True
    return name in note.view[: span[0]] + note.view[span[1] :]
