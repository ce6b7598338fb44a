"""A thread's log lines."""

from vaultfate.core.log.lines import LineKind

_CHECK = r"Fate Check ({status:\w+}): {roll:[^.]*\d|\d+, rolled by the GM}. "
_DEADLINE = 'Deadline "{typed}" ends {ends:date}.'

SUCCESS = LineKind("check", _CHECK, "**Success** {count:number}/3.", tone="good")
FAILURE = LineKind("check", _CHECK, "**Failure** {count:number}/3.", tone="bad")
NO_CHANGE = LineKind("check", _CHECK, "No change.")
CHECKS = {"success": SUCCESS, "failure": FAILURE, "no change": NO_CHANGE}
OPENED_WITH_DEADLINE = LineKind("opened", "Opened. ", _DEADLINE, verb="Open")
PINNED = LineKind("opened", _DEADLINE)
TWISTED = LineKind(
    "twist",
    "**Twist of Fate**, {twist:positive|negative}: {cause:3 successes|3 failures|expired}.",
    "? See {stub:link}.",
    tone="notable",
    verb="Twist",
)
EXPIRED = LineKind("faded", "Expired, and **faded** away.")
LINES = (*CHECKS.values(), OPENED_WITH_DEADLINE, PINNED, TWISTED, EXPIRED)
