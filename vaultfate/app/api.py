"""The functions that `vaultfate` exports."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from vaultfate.app import table
from vaultfate.app.access import look
from vaultfate.app.commit import perform
from vaultfate.ground.problems import Refusal as Refusal
from vaultfate.vault.disk.root import locate


def status(vault: str | PathLike[str], *, world: str | None = None) -> dict[str, Any]:
    """The world at a glance."""
    return _shown("status", vault, world)


def check(vault: str | PathLike[str], *, world: str | None = None) -> dict[str, Any]:
    """Every problem in the vault."""
    return _shown("check", vault, world)


def advance(
    vault: str | PathLike[str],
    span: str = "",
    *,
    to: str = "",
    picks: Iterable[str] = (),
    rolls: Mapping[str, int] | None = None,
    pause: bool = True,
    dry_run: bool = False,
    world: str | None = None,
) -> dict[str, Any]:
    """Move time by a span such as "3 weeks", or `to` a date, or else to the next check day."""
    totals = [f"{name}={total}" for name, total in (rolls or {}).items()]
    typed = {"span": span, "to": to, "pick": picks, "roll": totals, "no_pause": not pause}
    request = table.request("advance", **{key: value for key, value in typed.items() if value})
    return perform(locate(vault, world), request, dry_run=dry_run).as_json()


def forecast(
    vault: str | PathLike[str], span: str = "", *, world: str | None = None
) -> dict[str, Any]:
    """The odds of what a span will bring, 8 weeks by default."""
    return _shown("forecast", vault, world, span=span)


def _shown(
    name: str, vault: str | PathLike[str], world: str | None, **typed: str
) -> dict[str, Any]:
    command = table.find(name)
    show, values = command.show, command.values({**typed, "json": True})
    assert show
    page = look(locate(vault, world), lambda tx: show(tx, values))
    return (page.later(iter) if page.later else page).json()
