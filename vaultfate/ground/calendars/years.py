"""TEMPORARY."""

from vaultfate.ground.calendars.calendar import LeapRule, add_years

__all__ = ["LeapRule", "add_years"]
