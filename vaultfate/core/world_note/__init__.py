"""The world note: its date, settings and picks."""
