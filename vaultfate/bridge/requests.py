"""What the GM clicked, as one of the engine's commands."""

from collections.abc import Callable
from functools import partial

from vaultfate.bridge.host import Json
from vaultfate.bridge.overview import transaction
from vaultfate.bridge.sample import sample
from vaultfate.bridge.stubs import settling
from vaultfate.commands import (
    act,
    advance,
    brief,
    close,
    import_threads,
    init,
    new,
    news,
    reopen,
    take,
    undo,
)
from vaultfate.engine.arguments import given
from vaultfate.engine.command import Command, Done
from vaultfate.engine.finish import Planned, finish, plan
from vaultfate.engine.place import Place
from vaultfate.engine.steps import Step
from vaultfate.engine.transaction import Transaction
from vaultfate.game.fate_check import TOTALS
from vaultfate.notes.edits import LinesEdit
from vaultfate.notes.escaping import unescaped
from vaultfate.notes.layout import NEWS
from vaultfate.notes.problems import Refusal
from vaultfate.notes.source import Source
from vaultfate.reading.fields import whole_number


def planned(source: Source, request: Json) -> Planned:
    name = request["command"]
    if name == "sample":
        return sample(source)
    if name == "init":
        return _init(source, request)
    tx = transaction(source, request["world"])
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


def _checked(command: Command, check: Callable[[Transaction], None]) -> Command:
    def act(tx: Transaction) -> Done:
        check(tx)
        return command.act(tx)

    return command._replace(act=act)


def _number(typed: str, low: int, high: int) -> int:
    return given("", typed, partial(whole_number, low=low, high=high))


def _init(source: Source, request: Json) -> Planned:
    name, level = request.get("name", "").strip(), _number(request["party_level"], 1, 20)
    if not name and transaction(source, None).catalog.worlds:
        raise Refusal("This vault has a world already, so give the new one a name.")
    asked = init.Init(request["calendar"], request["today"].strip(), level, request["seed"])
    return plan(source, Place(world=name), init.init(asked))


def _advance(request: Json) -> Command:
    totals = {path: typed.strip() for path, typed in request.get("picks", {}).items()}
    asked = advance.Advance(
        span=request.get("span", "").strip(),
        to=request.get("to", "").strip(),
        picks=tuple(path for path, typed in totals.items() if not typed),
        rolls={p: _number(typed, TOTALS[0], TOTALS[-1]) for p, typed in totals.items() if typed},
        pause=request.get("at_a_twist") != "run on",
        spent_on=request.get("spent_on", ""),
        skip_broken=request.get("skip_broken", False),
        along=(request["with"],) if request.get("with") else (),
    )
    command = advance.advance(asked)
    return command if asked.skip_broken else _checked(command, refuse_broken)


def _take(request: Json) -> Command:
    """`take` itself has no place for the reason, so that is told as a deed."""
    path, why = request["path"], request.get("why", "").strip()
    command = take.take(path)

    def with_reason(tx: Transaction) -> Done:
        act.act(path, "say They agree.", why).act(tx)
        return command.act(tx)

    return command._replace(act=with_reason) if why else command


def _new(request: Json) -> Command:
    values = {key: typed.strip() for key, typed in request["values"].items() if typed.strip()}
    if "tier" in values:
        values["tier"] = _number(values["tier"], 1, 10**6)
    recipe, starts = values.pop("recipe", "") or values.pop("table", ""), values.pop("starts", "")
    if request["kind"] == "rule" and not recipe:
        raise Refusal("Give a link to the table.")
    name, description = request["name"].strip(), request.get("description", "")
    if not name and not recipe:
        raise Refusal("Give it a name.")
    return new.new(new.New(request["kind"], name, values, description, recipe, starts))


def importing(request: Json) -> Command:
    heading = request["heading"].strip(" #")
    name = request["path"] + f"#{heading}" * bool(heading)
    return import_threads.import_threads(import_threads.Import(name, request["kind"]))


def _undo(request: Json) -> Command:
    def is_still_last(tx: Transaction) -> None:
        last = undo.last_step(tx)
        if last and last[1].label != request["label"]:
            raise Refusal(f'Nothing was undone, as the last change is now "{last[1].label}".')

    return _checked(undo.undo(), is_still_last)


_COMMANDS: dict[str, Callable[[Json], Command]] = {
    "advance": _advance,
    "correct": lambda request: advance.correction(),
    "twist": settling,
    "new": _new,
    "import": importing,
    "brief": lambda request: brief.brief(),
    "reopen": lambda request: reopen.reopen(request["path"]),
    "act": lambda request: act.act(request["path"], request["effects"], request["why"]),
    "take": _take,
    "close": lambda request: close.close(request["path"], request["why"]),
    "tell": lambda request: news.tell(request["path"]),
    "undo": _undo,
}
