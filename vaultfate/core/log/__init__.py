"""Log lines and the chronicle: written and read back in one place."""
