"""Random tables, which may be in any note, and are only ever read."""
