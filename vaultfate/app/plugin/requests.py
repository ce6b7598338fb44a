"""What the GM clicked, as one of the engine's commands."""

from collections.abc import Callable
from functools import partial

from vaultfate.app.commands import act, advance, brief, close, init, news, reopen, take, undo
from vaultfate.app.finish import Planned, finish, plan
from vaultfate.app.gm_edits import apply_gm_edits
from vaultfate.app.plugin.host import Json
from vaultfate.app.plugin.making import adding, importing
from vaultfate.app.plugin.overview import transaction
from vaultfate.app.plugin.readings import Readings
from vaultfate.app.plugin.sample import sample
from vaultfate.app.plugin.stubs import settling
from vaultfate.app.plugin.triggers import tick
from vaultfate.core.steps.arguments import given
from vaultfate.core.steps.command import Done, Request
from vaultfate.core.steps.place import Place
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.markdown.edits import LinesEdit
from vaultfate.ground.markdown.escaping import unescaped
from vaultfate.ground.markdown.layout import NEWS
from vaultfate.ground.problems import Refusal
from vaultfate.play.pieces.threads.fate_check import TOTALS
from vaultfate.vault.fields import whole_number
from vaultfate.vault.journal.steps import Step
from vaultfate.vault.source import Source


def planned(readings: Readings, request: Json, source: Source) -> Planned:
    name = request["command"]
    if name == "sample":
        return sample(source)
    if name == "init":
        return _init(source, request)
    tx = readings.begin(source, request["world"])
    if "seen" in request and request["seen"] != tx.today:
        raise Refusal(f"The world has moved on to {tx.today}, so nothing more was played.")
    command = _COMMANDS[name](request)
    result = finish(tx, command.act(tx), command.request(tx.place))  # so the world is read once
    if name == "tell" and news_in(result.step)[1] != request["words"]:
        raise Refusal("The rumour's words have changed, so it was not told. Look at it again.")
    return result


def news_in(step: Step) -> tuple[str, str]:
    """The players' note, and the last line that a step adds to it."""
    return [
        (change.path, unescaped(edit.lines[-1].removeprefix("- ")))
        for change in step.changes
        for edit in change.edits
        if isinstance(edit, LinesEdit) and edit.heading == NEWS
    ][-1]


def refuse_broken(tx: Transaction) -> None:
    if tx.reading.errors:
        raise Refusal("Nothing was changed. Mend that, and try again.", tx.reading.errors)


def _after(first: Callable[[Transaction], object], command: Request) -> Request:
    def act(tx: Transaction) -> Done:
        first(tx)
        return command.act(tx)

    return command._replace(act=act)


def _number(name: str, typed: str, low: int, high: int) -> int:
    return given(name, typed, partial(whole_number, low=low, high=high))


def _init(source: Source, request: Json) -> Planned:
    name, level = (
        request.get("name", "").strip(),
        _number("Party level", request["party_level"], 1, 20),
    )
    if not name and transaction(source, None).catalog.worlds:
        raise Refusal("This vault has a world already, so give the new one a name.")
    asked = init.Init(request["calendar"], request["today"].strip(), level, request["seed"])
    return plan(source, Place(world=name), init.init(asked))


def _advance(request: Json) -> Request:
    totals = {path: typed.strip() for path, typed in request.get("picks", {}).items()}
    asked = advance.Advance(
        span=request.get("span", "").strip(),
        to=request.get("to", "").strip(),
        picks=tuple(path for path, typed in totals.items() if not typed),
        rolls={
            p: _number("The total", typed, TOTALS[0], TOTALS[-1])
            for p, typed in totals.items()
            if typed
        },
        pause=request.get("at_a_twist") != "run on",
        spent_on=request.get("spent_on", ""),
        skip_broken=request.get("skip_broken", False),
        along=(request["with"],) if request.get("with") else (),
    )
    command = advance.advance(asked)
    return command if asked.skip_broken else _after(refuse_broken, command)


def _with_reason(command: Request, request: Json, outcome: str) -> Request:
    """Only a deed has a place for the GM's reason, so one is recorded first."""
    if why := request.get("why", "").strip():
        return _after(act.act(request["path"], f"say {outcome}", why).act, command)
    return command


def _fire(request: Json) -> Request:
    def fire(tx: Transaction) -> Done:
        refuse_broken(tx)
        tick(tx, request["path"], [request["label"]])
        apply_gm_edits(tx)
        return Done()

    return _with_reason(Request("fire", request, fire), request, "That sets off a trigger.")


def _undo(request: Json) -> Request:
    def is_still_last(tx: Transaction) -> None:
        last = undo.last_step(tx)
        if last and last[1].label != request["label"]:
            raise Refusal(f'Nothing was undone, as the last change is now "{last[1].label}".')

    return _after(is_still_last, undo.undo())


_COMMANDS: dict[str, Callable[[Json], Request]] = {
    "advance": _advance,
    "correct": lambda request: advance.correction(),
    "twist": settling,
    "new": adding,
    "import": importing,
    "brief": lambda request: brief.brief(),
    "reopen": lambda request: reopen.reopen(request["path"]),
    "act": lambda request: act.act(request["path"], request["effects"], request["why"]),
    "take": lambda request: _with_reason(take.take(request["path"]), request, "They agree."),
    "fire": _fire,
    "close": lambda request: close.close(request["path"], request["why"]),
    "tell": lambda request: news.tell(request["path"]),
    "undo": _undo,
}
