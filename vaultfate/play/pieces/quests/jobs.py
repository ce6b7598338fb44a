"""A job's note as its board posts it, and telling that from one that the GM has made their own."""

import re
from functools import lru_cache

from vaultfate.core.world import World
from vaultfate.ground.dice.keyed import Dice, choose
from vaultfate.ground.markdown.layout import LOG, PREMISE
from vaultfate.ground.markdown.note import Note
from vaultfate.play.pieces.quests.rules import Posting
from vaultfate.play.story.stubs.templates import fill

_PLACEHOLDER = r"\{\{ *\w+ *\}\}"
_QUESTION = r"[>\s]*[-*+] .*\?"
_GMS_OWN = ("title", "description", "rumour", "reason")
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


def job_questions(dice: Dice) -> list[str]:
    return [choose(group, dice) for group in _OF_A_JOB]


def is_unwritten(note: Note, posting: Posting, world: World) -> bool:
    if world.calendar.format(posting.day) not in note.name or any(map(note.value, _GMS_OWN)):
        return False
    above, _, log = note.body.partition(f"## {LOG}")
    shapes = _shapes(fill("job", world.settings.templates, {}))
    return all(line.startswith("- ") for line in log.strip().splitlines()) and all(
        re.fullmatch(_QUESTION, line)
        or _is_as_posted(line, log)
        or any(_fits(line, shape) for shape in shapes)
        for line in map(str.strip, above.splitlines())
        if line
    )


def _is_as_posted(line: str, log: str) -> bool:
    """The log keeps the premise as it was rolled."""
    _, label, premise = line.partition(PREMISE)
    return bool(label) and any(entry.endswith(f": {premise}") for entry in log.splitlines())


@lru_cache(maxsize=4)
def _shapes(template: str) -> list[list[str]]:
    """Each line's own words, around its placeholders. One with no words would fit anything."""
    shapes = (re.split(_PLACEHOLDER, line.strip()) for line in template.splitlines())
    return [shape for shape in shapes if len(shape) == 1 or re.search(r"\w", "".join(shape))]


def _fits(line: str, shape: list[str]) -> bool:
    if len(shape) == 1:
        return line == shape[0]
    return line.startswith(shape[0]) and line.endswith(shape[-1]) and all(w in line for w in shape)
