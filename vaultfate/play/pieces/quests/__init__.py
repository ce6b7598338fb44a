"""Quests, which complete themselves."""
