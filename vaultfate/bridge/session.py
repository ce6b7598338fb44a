"""Answering the plugin's requests: recover, then look, answer a question, or play."""

from collections.abc import Callable

from vaultfate.bridge import questions, requests, shown, ticks
from vaultfate.bridge.files import Files
from vaultfate.bridge.host import DiskTrouble, Json, Talk, ask
from vaultfate.bridge.odds import forecast
from vaultfate.bridge.overview import overview
from vaultfate.bridge.source import with_source
from vaultfate.bridge.writer import Writer
from vaultfate.disk.lock import Busy
from vaultfate.engine import journal
from vaultfate.engine.finish import Planned
from vaultfate.engine.operations import Read, Script
from vaultfate.engine.steps import Step
from vaultfate.notes.problems import Problem, Refusal
from vaultfate.notes.source import Source

_ATTEMPTS = 5
_NO_GIT = "The plugin makes no git commits. Leave that to your git plugin."


class Session:
    def __init__(self, progress: Callable[[float], None]) -> None:
        self.progress = progress
        self.files = Files()
        self.writer = Writer(self.files)
        self.saves = ticks.Saves()
        self._trouble: tuple[Problem, ...] = ()  # met unasked, so shown among the problems
        self._shown: object = object()  # the world that the plugin last had, if that still holds
        self._said_no_git = False

    def answer(self, message: Json) -> Talk[Json]:
        """See `Reply` in plugin/src/engine/data.ts."""
        request, reply = message["request"], Json()
        unasked, trouble = request["command"] == "look", self._trouble
        self._trouble = ()
        try:
            yield from self._answer(request, set(message["typing"]), reply)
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
                self.files, lambda source: overview(source, world, self._trouble)
            )
            self._shown = world
        return reply

    def _answer(self, request: Json, typing: set[str], reply: Json) -> Talk[None]:
        name = request["command"]
        yield from self._update()
        recovered = yield from self._recover(reply)
        if name == "look":
            reply["again"] = self.saves.are_unsettled(typing & self.files.contents.keys())
            if self.saves.untended and not reply["again"]:
                yield from self._tend(reply)
        elif name == "forecast":
            reply["answer"] = yield from forecast(self.files, request, self.progress)
        elif name in questions.QUESTIONS:
            reply["answer"] = yield from with_source(
                self.files, lambda source: questions.answer(source, request)
            )
        elif recovered and recovered.label:  # this may be the same click again
            raise Refusal(f'An interrupted change was finished instead: "{recovered.label}".')
        else:
            yield from self._play(lambda source: requests.planned(source, request), reply)

    def _update(self) -> Talk[None]:
        yield from self.files.update()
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

    def _tend(self, reply: Json) -> Talk[None]:
        """Obey ticked boxes and keep each dashboard current, as the watcher does."""
        for world in (yield from with_source(self.files, ticks.worlds)):
            yield from self._play(ticks.tending(world), reply, unasked=True)
        self.saves.untended = False

    def _play(
        self, plan: Callable[[Source], Planned], reply: Json, *, unasked: bool = False
    ) -> Talk[None]:
        for _ in range(_ATTEMPTS):
            source, (step, report) = yield from with_source(self.files, lambda s: (s, plan(s)))
            try:
                left = yield from self._commit(step)
            except journal.Stale:
                yield from ask("wait", seconds=0.2)  # for Obsidian to hear of any new notes
                yield from self._read_again()
                yield from self._recover(reply)
                continue
            if not unasked or report.label or report.messages:
                said = [_NO_GIT] * (step.git and not self._said_no_git)
                self._said_no_git |= step.git
                reply["report"] = shown.report(source.names, report, left, said)
            if not unasked:
                reply["world"] = step.world
            return
        raise Busy("The notes kept changing, so nothing was written. Try again.")

    def _commit(self, step: Step) -> Talk[list[Problem]]:
        if not (step.changes or step.undoes or step.memory):
            return []

        def unless_overtaken() -> Script[list[Problem]]:
            # We planned without the lock. Any run since has changed the world note, or is not over.
            moved_on = (yield Read(step.world)) != self.files.contents.get(step.world)
            if moved_on or (yield Read(journal.JOURNAL)) is not None:
                raise journal.Stale(step.world)
            return (yield from journal.commit(step))

        self._shown = object()
        return (yield from self.writer.run(unless_overtaken()))

    def _read_again(self) -> Talk[None]:
        """When the disk has proved to be ahead of what Obsidian has told us."""
        yield from self.files.fetch(list(self.files.contents))
        yield from self._update()
