"""A rumour's log lines."""

from vaultfate.core.log.lines import LineKind

DUE = LineKind("rumour", "Its rumour is due on {due:date}.")
TOLD = LineKind("news", "Word reached the party: {words}", verb="Tell the rumour of")
BY_HAND = LineKind("rumour", "Its rumour is marked as told.")
LINES = (DUE, TOLD)
