"""The log lines that any kind of piece may have."""

from vaultfate.history.lines import LineKind

OPENED = LineKind("opened", "Opened.", verb="Open", exact=True)
CLOSED = LineKind("closed", "**{ending:Closed|Gone}**.")
CLOSED_BECAUSE = LineKind("closed", "**{ending:Closed|Gone}**: {reason}")
