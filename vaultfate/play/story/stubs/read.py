"""TEMPORARY."""

from vaultfate.play.pieces.stubs.note import read_rewrite, stub_problems

__all__ = ["read_rewrite", "stub_problems"]
