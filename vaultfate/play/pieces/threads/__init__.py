"""Threads of Fate."""
