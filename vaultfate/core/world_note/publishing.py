"""TEMPORARY."""

from vaultfate.vault.publishing import stop_public_pieces as warn_of_publishing

__all__ = ["warn_of_publishing"]
