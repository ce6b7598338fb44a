"""TEMPORARY."""

from vaultfate.core.excluded import excluded_from_play

__all__ = ["excluded_from_play"]
