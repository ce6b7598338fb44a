"""Answering the plugin's requests: recover, then look, answer a question, or play."""

from collections.abc import Callable
from functools import partial

from vaultfate.app.finish import Planned
from vaultfate.app.plugin import questions, requests, shown, ticks
from vaultfate.app.plugin.files import Files
from vaultfate.app.plugin.host import DiskTrouble, Json, Talk, ask
from vaultfate.app.plugin.odds import forecast
from vaultfate.app.plugin.overview import overview, transaction
from vaultfate.app.plugin.readings import Readings
from vaultfate.app.plugin.source import with_source
from vaultfate.app.plugin.writer import Writer
from vaultfate.core.steps.ledger import is_ledger, ledger_path
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.problems import Problem, Refusal
from vaultfate.vault.disk.lock import Busy
from vaultfate.vault.journal import journal
from vaultfate.vault.journal.operations import Read, Script
from vaultfate.vault.journal.steps import Step
from vaultfate.vault.journal.undo_store import MEMORY, UNDO_FOLDER
from vaultfate.vault.source import Source

_ATTEMPTS = 5
_HEARING_SECONDS = 0.2  # for Obsidian to hear of notes that came or went
_NO_GIT = "The plugin makes no git commits. Leave that to your git plugin."


class Session:
    def __init__(self, progress: Callable[[float], None]) -> None:
        self.progress = progress
        self.files = Files()
        self.writer = Writer(self.files)
        self.readings = Readings(self.files)
        self.saves = ticks.Saves()
        self._trouble: tuple[Problem, ...] = ()  # met unasked, so shown among the problems
        self._shown: object = object()  # the world that the plugin last had, if that still holds
        self._said_no_git = False

    def answer(self, message: Json) -> Talk[Json]:
        """See `Reply` in plugin/src/engine/data.ts."""
        request, reply = message["request"], Json()
        unasked, trouble = request["command"] == "look", self._trouble
        self._trouble, played = (), None
        try:
            played = yield from self._answer(request, set(message["typing"]), reply)
        except Exception as error:
            refusal = shown.as_refusal(error)
            reply["again"] = isinstance(refusal, Busy | DiskTrouble)
            if unasked:
                self._trouble = refusal.problems or (Problem("", 1, refusal.message),)
            else:
                reply["refusal"] = shown.refusal(refusal)
        world = reply.pop("world", request.get("world"))
        if world != self._shown or trouble != self._trouble or "report" in reply:
            reply["overview"] = yield from with_source(
                self.files, lambda s: overview(played or transaction(s, world), self._trouble)
            )
            self._shown = world
        if unasked and not reply["again"]:
            yield from with_source(self.files, lambda source: self.readings.prepare(source, world))
        return reply

    def _answer(self, request: Json, typing: set[str], reply: Json) -> Talk[Transaction | None]:
        """Gives the world as it now is, if that has been read already."""
        name = request["command"]
        yield from self._update()
        recovered = yield from self._recover(reply)
        if name == "look":
            reply["again"] = self.saves.are_unsettled(typing & self.files.contents.keys())
            if self.saves.pending and not reply["again"]:
                yield from self._obey_ticks(reply)
        elif name == "forecast":
            reply["answer"] = yield from forecast(self.files, request, self.progress)
        elif name in questions.QUESTIONS:
            reply["answer"] = yield from with_source(
                self.files, lambda source: questions.answer(source, request)
            )
        elif recovered and recovered.label:  # this may be the same click again
            raise Refusal(f"{journal.outcome_of_recovery(recovered)} Nothing more was done.")
        else:
            step = yield from self._play(partial(requests.planned, self.readings, request), reply)
            return (yield from with_source(self.files, partial(self.readings.as_left_by, step)))
        return None

    def _update(self) -> Talk[None]:
        steps = sorted(self.files.listings.get(UNDO_FOLDER, ()))
        yield from self.files.update()
        if (
            steps != sorted(self.files.listings.get(UNDO_FOLDER, ()))
            or MEMORY in self.files.changed
        ):
            # The command line has played, and Obsidian may have told of only some of its notes.
            yield from ask("wait", seconds=_HEARING_SECONDS)
            yield from self.files.fetch(list(self.files.contents))
            yield from self.files.update()
            self._shown = object()
        if self.files.changed:
            self._shown = object()
            self.saves.hear(self.files)
            self.files.changed.clear()

    def _recover(self, reply: Json) -> Talk[Step | None]:
        if (yield from ask("modified", path=journal.JOURNAL)) is None:
            return None
        step, left = (yield from self.writer.run(journal.recover())) or (None, [])
        if step:
            reply["report"] = shown.recovery(step, left)
        yield from self._read_again()
        return step

    def _obey_ticks(self, reply: Json) -> Talk[None]:
        """Obey ticked boxes and keep each dashboard current, as the watcher does."""
        for world in (yield from with_source(self.files, ticks.worlds)):
            step = yield from self._play(ticks.obeying(world), reply, unasked=True)
            if step.changes:  # one step may not obey them all
                reply["again"] |= yield from with_source(self.files, partial(ticks.remain, world))
        self.saves.pending = reply["again"]

    def _play(
        self, plan: Callable[[Source], Planned], reply: Json, *, unasked: bool = False
    ) -> Talk[Step]:
        for _ in range(_ATTEMPTS):
            source, (step, report) = yield from with_source(self.files, lambda s: (s, plan(s)))
            try:
                left = yield from self._commit(step)
            except journal.Stale:
                yield from ask("wait", seconds=_HEARING_SECONDS)
                yield from self._read_again()
                yield from self._recover(reply)
                continue
            if not unasked or report.label or report.messages:
                said = [_NO_GIT] * (step.git and not self._said_no_git)
                self._said_no_git |= step.git
                reply["report"] = shown.report(source.names, report, left, said)
            if not unasked:
                reply["world"] = step.world
            return step
        raise Busy("The notes kept changing, so nothing was written. Try again.")

    def _commit(self, step: Step) -> Talk[list[Problem]]:
        if not (step.changes or step.undoes or step.memory):
            return []

        unchanged = [step.world, journal.JOURNAL]
        if not any(map(is_ledger, reversed(step.changes))):  # or the commit compares it anyway
            unchanged += yield from with_source(self.files, partial(_ledgers, step.world))

        def unless_overtaken() -> Script[list[Problem]]:
            # We planned without the lock. Any run since has changed one of these.
            for path in unchanged:
                if (yield Read(path)) != self.files.contents.get(path):
                    raise journal.Stale(path)
            return (yield from journal.commit(step))

        self._shown = object()
        return (yield from self.writer.run(unless_overtaken()))

    def _read_again(self) -> Talk[None]:
        """When the disk has proved to be ahead of what Obsidian has told us."""
        yield from self.files.fetch(list(self.files.contents))
        yield from self._update()


def _ledgers(world: str, source: Source) -> list[str]:
    path = ledger_path(transaction(source, world).catalog, world)
    return [path] if path else []
