"""A clock's log line: a roll, then a sentence for each thing that it led to."""

from vaultfate.core.log.lines import LineKind

_ROLL = (r"{dice:(?i:[-+*\\\d %dkhlf!]+)}: {total:number}", r"? (from {faces:[-\d, ]+})", ".")

TURN = LineKind("rule", *_ROLL, "? {led_to}", tone="notable")
TABLE_TURN = LineKind("rule", r"{led_to:From \[.+}", tone="notable")  # a d1 is not worth showing
LINES = (TURN, TABLE_TURN)

ROLLED = LineKind("rolled", "?{rule}, ", *_ROLL)
CHANGED = LineKind(
    "changed", "{name} {was:number} → {now:number}", r"? (rolled {faces:[-\d, ]+})", "."
)
STUB = LineKind("stub", "**Stub**: ", "?{cause} See ", "{stub:link}.")
STALLED = LineKind("stalled", "**Paused**, because {reason}")
DRAWN = LineKind("drawn", "From {table:link}: {words}")
INTERRUPTS = LineKind("interrupts", "**Interrupts**.")
STOPPED = LineKind("stopped", "**Stopped**.")


def label_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


def with_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", '"', "”", "…")) else text + "."
