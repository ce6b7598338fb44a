"""The game, and the engine that plays it. It names no mechanic."""
