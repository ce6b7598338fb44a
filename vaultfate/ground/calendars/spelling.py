"""TEMPORARY."""

from vaultfate.ground.calendars.spans import bare_name

__all__ = ["bare_name"]
