"""Triggers, and the effects that they and the party's deeds have."""
