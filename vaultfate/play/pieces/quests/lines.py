"""A quest's log lines."""

from vaultfate.core.log.lines import LineKind

_ROLL = "d{sides:number}: {roll:number} against tier {tier:number}. "
ASK = "Fill in its reason"

STILL_OPEN = LineKind("quest", _ROLL, "Still open.")
GONE = LineKind(
    "quest",
    _ROLL,
    "**Gone**.",
    "? Why? Perhaps {reasons:[^.]+}.",
    f"? {{ask:{ASK}}}.",
    tone="notable",
)
TAKEN = LineKind("taken", "**Taken** by the party.")
LINES = (STILL_OPEN, GONE, TAKEN)
