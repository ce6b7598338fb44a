"""Faction conflicts."""
