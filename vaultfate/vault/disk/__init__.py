"""The disk: finding notes, and changing them without ever losing a word."""
