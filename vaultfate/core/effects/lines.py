"""An effect's log line: its cause, an arrow, and what came of it."""

from vaultfate.core.log.lines import LineKind

_PARTS = (
    "**{by:Deed|Trigger|Rule}**",
    "? in {source:link}",
    "?: {cause:.+?}",
    " → ",
    "?{target:link}: ",
    "{outcome}",
)
EFFECT = LineKind("effect", *_PARTS, verb="Act on")
"""In the note that it fell on there is no target, and in the one that it came from no source."""

LINES = (EFFECT,)

TALLIED = LineKind("tallied", "{counter:Successes|Failures} {was:number} → {now:number} of 3.")
TOWARD = LineKind("toward", "Balance {was:number} → {balance:number}, toward {side}.")
CHANGED = LineKind("changed", "{name:Status|Tier|Deadline} {was:.+?} → {now}.")
STATE = LineKind("state", "{state:Started|Paused|Closed}.", "? Deadline {deadline}.")
DELAYED = LineKind("delayed", "Set for {day:date}: {effect}")
NO_EFFECT = LineKind("no effect", "No effect, as it {reason}.")
OWED = LineKind("owed", "Ticked, to fire once what holds it up is mended.")
HALTED = LineKind("halted", "**Paused**, because {reason}.")
