"""The third level: the world, its events, and the steps that change it. It names no mechanic."""
