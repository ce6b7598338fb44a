"""vaultfate for scripts. These names are the whole public surface: every module is private.

Each function gives what its command prints under --json, and raises Refusal where that exits 1
having done nothing.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vaultfate.app.api import advance, check, forecast, status
    from vaultfate.ground.problems import Refusal

__all__ = ["Refusal", "advance", "check", "forecast", "status"]


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that the command's --help doesn't wait for them."""
    if name not in __all__:
        raise AttributeError(f"module 'vaultfate' has no attribute {name!r}")
    from vaultfate.app import api

    return getattr(api, name)
