"""TEMPORARY."""

from vaultfate.ground.calendars.dates import TypedDate, parse_date

__all__ = ["TypedDate", "parse_date"]
