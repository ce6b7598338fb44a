"""A job's note as its board posts it, and telling that from one that the GM has made their own."""

import re
from collections.abc import Iterable

from vaultfate.core.lines import Line, LineKind, read_line
from vaultfate.core.world import World
from vaultfate.ground.dice.keyed import choose
from vaultfate.ground.markdown.escaping import inert, literal
from vaultfate.ground.markdown.layout import LOG, PREMISE, SECRET
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.words import words
from vaultfate.ground.paths import file_name, name_of
from vaultfate.play.pieces.quests.rules import Posting
from vaultfate.play.story.stubs.note import fill

POSTED = LineKind("job", "Posted on {board}, at tier {tier:number}.", "? Premise: {premise}")
_TEMPLATE = """\
{{premise}}

> [!todo] New on {{link}}
> Write in this note, rename it or link to it, and it is kept when the job goes."""
_OF_A_JOB = (
    (
        "Who posted it, and why can't they see to it themselves?",
        "What happened last week that made this urgent?",
        "Who already tried, and what came back?",
    ),
    (
        "What does the notice leave out?",
        "Who would pay to see it left undone?",
        "What will they find there that has nothing to do with the job?",
    ),
    (
        "What is the pay, and what is offered when the coin runs short?",
        "Who else has been reading the board?",
    ),
)
_OUR_KEYS = {"fate", "tier", "state", "job", "board", "posted", "last_check", *SECRET}


def job_text(world: World, path: str, posting: Posting, posted: Line) -> str:
    """It follows from the line that begins its log, so it can be told again later."""
    template, said = world.settings.templates.get("job", _TEMPLATE), posted.fields
    if not re.search(r"(?i)\{\{ *premise *\}\}", template):
        template = "{{premise}}\n\n" + template
    dice = world.dice(posting.day, path, "questions")
    values = {
        "title": literal(name_of(path)),
        "link": said["board"],
        "date": world.calendar.format(posting.day),
        "job": literal(posting.job),
        "premise": PREMISE + said.get("premise", ""),
        "tier": said["tier"],
        "questions": "\n".join(f"- {choose(group, dice)}" for group in _OF_A_JOB),
    }
    return inert(fill(template, values))


def as_posted(note: Note, posting: Posting, world: World, ours: Iterable[LineKind]) -> Line | None:
    """Its first log line, if the note holds no word of the GM's. `ours` are the lines to follow."""
    is_renamed = world.calendar.format(posting.day) not in note.name
    is_renamed |= not note.path.startswith(
        world.settings.folders["quest"] + file_name(posting.job[:50])
    )
    others = (key for key in note.values if key.removeprefix("fate_") not in _OUR_KEYS)
    if is_renamed or any(map(note.value, others)):
        return None
    above, _, log = note.body.partition(f"## {LOG}")
    first, *later = [line.partition(": ")[2].strip() for line in log.strip().splitlines()] or [""]
    posted, rolls = POSTED.read(first), (read_line(text, ours) for text in later)
    if not posted or not all(line and "remark" not in line.fields for line in (posted, *rolls)):
        return None
    if posted.fields["tier"] != note.value("tier"):
        return None
    expected = job_text(world, note.path, posting, posted)
    has_comment = re.search(r"(?m)(?:^|\s)#", note.view[: note.body_start])
    return posted if _words(above) == _words(expected) and not has_comment else None


def _words(text: str) -> list[object]:
    return [words(line) for line in text.splitlines() if line.strip()]
