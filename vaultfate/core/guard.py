"""TEMPORARY."""

from vaultfate.app.guard import guard_notes

__all__ = ["guard_notes"]
