"""A conflict's log lines."""

from vaultfate.core.log.lines import LineKind

_ROLL = "3d6: {roll:sum}. Balance "

STARTS = LineKind("opened", _ROLL, "starts at {balance:number}.")
STAYS = LineKind("conflict", _ROLL, "stays at {balance:number}.")
SHIFTED = LineKind("conflict", _ROLL, "{was:number} → {balance:number}, toward {side}.")
WON = LineKind("win", "**Won** by {side}. See {stub:link}.", tone="notable")
BALANCES = (STARTS, STAYS, SHIFTED)
LINES = (*BALANCES, WON)
