"""How fast vaultfate is. See docs/speed.md."""
