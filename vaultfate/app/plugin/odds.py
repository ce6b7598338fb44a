"""The forecast, as bars."""

from collections.abc import Callable, Iterator

from vaultfate.app.commands import forecast as forecasting
from vaultfate.app.plugin.files import Files
from vaultfate.app.plugin.host import Json, Talk
from vaultfate.app.plugin.overview import transaction
from vaultfate.app.plugin.requests import refuse_broken
from vaultfate.app.plugin.shown import ref, tone
from vaultfate.app.plugin.source import with_source
from vaultfate.core.steps.transaction import Transaction
from vaultfate.core.views import OddsTable
from vaultfate.vault.source import Source

_TRIALS_A_REPORT = 5
_ROUGH_TRIALS = 400
"""Python is slower in the plugin, so a first look plays fewer. The caption gives their margin."""


def forecast(files: Files, request: Json, progress: Callable[[float], None]) -> Talk[Json]:
    def ready(source: Source) -> Transaction:
        tx = forecasting.ready(transaction(source, request["world"]), skip_broken=True)
        refuse_broken(tx)
        return tx

    def counted(trials: range) -> Iterator[int]:
        trials = trials[:_ROUGH_TRIALS] if request.get("rough") else trials
        for trial in trials:
            if trial % _TRIALS_A_REPORT == 0:
                progress(trial / len(trials))
            yield trial

    tx = yield from with_source(files, ready)
    result = forecasting.forecast(tx, request["span"].strip(), progress=counted)
    return {
        "caption": f"Until {tx.world.calendar.format(result.end)}, from {result.trials:,} plays on "
        f"other dice. Chances are within {result.margin * 100:g} points, 95 times in 100.",
        "rough": bool(request.get("rough")) and result.trials == _ROUGH_TRIALS,
        "sections": [
            {"title": table.title, "rows": [_row(table, odds) for odds in listed]}
            for table, listed in result.odds
            if listed
        ],
    }


def _row(table: OddsTable, odds: forecasting.Odds) -> Json:
    text, shares = [], []
    for outcome, chance in odds.chances.items():
        heading, colour = table.outcomes[outcome]
        if table.counted:
            text.append(f"{heading}: {chance:.1f}")
        elif chance:
            label = f"Won by {odds.winners[outcome]}" if odds.winners else heading
            shares.append({"label": label, "share": chance, "tone": tone(colour)})
    said = ", ".join(text) or "No change" * (not shares)
    return {"ref": ref(odds.path, odds.title), "text": said, "shares": shares}
