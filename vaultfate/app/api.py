"""The functions that `vaultfate` exports."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from vaultfate.app.access import look
from vaultfate.app.commands import advance as advancing
from vaultfate.app.commands import check as checking
from vaultfate.app.commands import forecast as forecasting
from vaultfate.app.commands import status as overview
from vaultfate.app.commit import perform
from vaultfate.core.steps.report import problems_as_json
from vaultfate.ground.problems import Refusal as Refusal
from vaultfate.vault.disk.root import locate


def status(vault: str | PathLike[str], *, world: str | None = None) -> dict[str, Any]:
    """The world at a glance."""
    return look(locate(vault, world), overview.status).as_json()


def check(vault: str | PathLike[str], *, world: str | None = None) -> dict[str, Any]:
    """Every problem in the vault."""
    return {"problems": problems_as_json(look(locate(vault, world), checking.check))}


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
    names = (picks,) if isinstance(picks, str) else tuple(picks)
    command = advancing.advance(advancing.Advance(span, to, names, dict(rolls or {}), pause))
    return perform(locate(vault, world), command, dry_run=dry_run).as_json()


def forecast(
    vault: str | PathLike[str], span: str = "", *, world: str | None = None
) -> dict[str, Any]:
    """The odds of what a span will bring, 8 weeks by default."""
    return forecasting.forecast(look(locate(vault, world), forecasting.ready), span).as_json()
