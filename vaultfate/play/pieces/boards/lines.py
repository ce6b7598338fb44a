"""The log lines of a job board, and of a job that it posts."""

from vaultfate.core.log.lines import LineKind

_ROLLS = r"{rolls:.+ d\d+: \d+}. "

NEW_JOBS = LineKind("board", _ROLLS, "**New**: {jobs}.", tone="good")
NOTHING_NEW = LineKind("board", _ROLLS, "Nothing new.")
POSTED = LineKind("job", "Posted on {board}, at tier {tier:number}.", "? Premise: {premise}")
LINES = (NEW_JOBS, NOTHING_NEW, POSTED)
