"""The log lines that any kind of piece may have."""

from vaultfate.core.log.lines import LineKind

OPENED = LineKind("opened", "Opened.", verb="Open", exact=True)
BY_HAND = LineKind("edited", "Changed by hand: {changes}.")
PARTY_LEVEL = LineKind("edited", "The party went from level {was:number} to {level:number}.")
CLOSED = LineKind("closed", "**{ending:Closed|Gone}**.")
CLOSED_BECAUSE = LineKind("closed", "**{ending:Closed|Gone}**: {reason}")
