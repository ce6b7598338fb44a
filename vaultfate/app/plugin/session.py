"""Answering the plugin's requests: recover, then look, answer a question, or play."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import TypeVar

from vaultfate.app.commands.undo import last_step
from vaultfate.app.finish import Planned
from vaultfate.app.plugin import forms, shown
from vaultfate.app.plugin.files import Files
from vaultfate.app.plugin.forms import Asked, transaction
from vaultfate.app.plugin.host import Content, DiskTrouble, Json, Talk, ask
from vaultfate.app.plugin.overview import overview
from vaultfate.app.plugin.sample import sample
from vaultfate.app.plugin.source import with_source
from vaultfate.app.plugin.timeline import timeline
from vaultfate.app.plugin.writer import Writer
from vaultfate.app.respond import TYPING_SECONDS, just_redrawn, just_ticked, respond
from vaultfate.core.form import Question
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.problems import Problem, Refusal
from vaultfate.vault.disk.lock import Busy
from vaultfate.vault.journal import journal
from vaultfate.vault.journal.operations import Read, Script
from vaultfate.vault.journal.steps import STATE_FOLDER, Step
from vaultfate.vault.journal.undo_store import MEMORY, UNDO_FOLDER
from vaultfate.vault.source import Source

_T = TypeVar("_T")
_ATTEMPTS = 5
_TRIALS_A_REPORT = 5
_END_IN_THE_BRIEF = ("brief", "wrap")
_HEARING_SECONDS = 0.2  # for Obsidian to hear of notes that came or went
_NO_GIT = "The plugin makes no git commits. Leave that to your git plugin."


class Session:
    def __init__(self, progress: Callable[[float], None]) -> None:
        self.progress = progress
        self.files = Files()
        self.writer = Writer(self.files)
        self._may_be_ticked = True  # a save calls for a look at the boxes
        self._typed_until = 0.0
        self._trouble: tuple[Problem, ...] = ()  # met unasked, so shown among the problems
        self._shown: object = object()  # the world that the plugin last had, if that still holds
        self._said_no_git = False

    def answer(self, message: Json) -> Talk[Json]:
        """See `Reply` in plugin/src/engine/data.ts."""
        request, reply = message["request"], Json()
        unasked, trouble = request["want"] == "look", self._trouble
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
            draw = partial(overview, near=self.files.near, trouble=self._trouble)
            reply["overview"], self._shown = (yield from self._look(world, draw)), world
        return reply

    def _answer(self, request: Json, typing: set[str], reply: Json) -> Talk[None]:
        want, world = request["want"], request["world"]
        yield from self._update()
        recovered = yield from self._recover(reply)
        if want == "look":
            is_typing = bool(typing & self.files.contents.keys()) or monotonic() < self._typed_until
            reply["again"] = self._may_be_ticked and is_typing
            if self._may_be_ticked and not is_typing:
                yield from self._obey_ticks(reply)
        elif want == "commands":
            reply[want] = forms.menu()
            with suppress(Refusal):  # a dry run loads and fetches what a first click will need
                yield from self._look(world, Asked({"command": "advance"}).plan)
        elif want == "timeline":
            reply[want] = yield from self._look(world, lambda tx: timeline(tx, request))
        elif want == "offers":
            reply[want] = []
            for button in request["buttons"]:
                reply[want] += [button] * (yield from self._look(world, Asked(button).applies))
        elif want == "form":
            reply[want] = yield from self._look(world, lambda tx: Asked(request).form(tx))
        elif recovered and recovered.label:  # this may be the same click again
            raise Refusal(f"{journal.outcome_of_recovery(recovered)} Nothing more was done.")
        elif want == "sample":
            yield from self._play(sample, reply)
        else:
            yield from self._run(Asked(request), world, reply)

    def _look(self, world: str | None, read: Callable[[Transaction], _T]) -> Talk[_T]:
        return with_source(self.files, lambda source: read(transaction(source, world)))

    def _run(self, asked: Asked, world: str | None, reply: Json) -> Talk[None]:
        def planned(source: Source) -> Planned:
            tx = asked.within(transaction(source, world))
            _refuse_if_unseen(tx, asked)
            return asked.plan(tx)

        command, values = asked.command, asked.command.values(asked.typed, may_ask=True)
        try:
            if (show := command.show) and command.only_shows(values):
                page = yield from self._look(world, lambda tx: show(asked.within(tx), values))
                reply["page"] = shown.page(page.later(self._counted) if page.later else page)
                return
            step, *_ = yield from self._play(planned, reply)
        except Question as question:
            draw = partial(asked.drawn, form=question.form)
            reply["question"] = yield from self._look(world, draw)
            return
        if command.name in _END_IN_THE_BRIEF:
            reply["report"]["open"] = yield from self._look(step.world, _todays_brief)

    def _counted(self, trials: range) -> Iterator[int]:
        for trial in trials:
            if trial % _TRIALS_A_REPORT == 0:
                self.progress(trial / len(trials))
            yield trial

    def _update(self) -> Talk[None]:
        steps = self.files.listings.get(UNDO_FOLDER)
        yield from self.files.update()
        if steps is None:  # the first look only draws the panel, and ticks can wait
            self._typed_until = monotonic() + TYPING_SECONDS
        has_others = steps is not None and {*steps} != {*self.files.listings[UNDO_FOLDER]}
        if has_others or MEMORY in self.files.changed:
            # The command line has played, and Obsidian may have told of only some of its notes.
            yield from ask("wait", seconds=_HEARING_SECONDS)
            yield from self.files.fetch(list(self.files.contents))
            yield from self.files.update()
            self._shown = object()
        for path, before in self.files.changed.items():
            self._shown, old, new = object(), _text(before), _text(self.files.contents.get(path))
            self._may_be_ticked |= not path.startswith(STATE_FOLDER) and not just_redrawn(old, new)
            is_held = path in self.files.aliases and path in self.files.contents
            if is_held and not just_ticked(old, new):
                self._typed_until = monotonic() + TYPING_SECONDS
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
        ticked = False

        def planned(world: str, source: Source) -> Planned:
            nonlocal ticked
            result, _, ticked, trouble = respond(source, world)
            if trouble and not trouble.problems:
                self._trouble = (Problem(world, 1, trouble.message),)
            return result

        for world in (yield from self._look(None, lambda tx: tx.catalog.worlds)):
            step, *_ = yield from self._play(partial(planned, world), reply, unasked=True)
            reply["again"] |= ticked and bool(step.changes)  # one step may not obey them all
        self._may_be_ticked = reply["again"]

    def _play(
        self, plan: Callable[[Source], Planned], reply: Json, *, unasked: bool = False
    ) -> Talk[Planned]:
        for _attempt in range(_ATTEMPTS):
            planned = yield from with_source(self.files, plan)
            step, report, _ = planned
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
                reply["report"] = shown.report(report, left, said)
            if not unasked:
                reply["world"] = step.world
            return planned
        raise Busy("The notes kept changing, so nothing was written. Try again.")

    def _commit(self, step: Step) -> Talk[list[Problem]]:
        def unless_overtaken() -> Script[list[Problem]]:
            # We planned without the lock. Any run since has changed one of these.
            for path in (step.world, journal.JOURNAL):
                if (yield Read(path)) != self.files.contents.get(path):
                    raise journal.Stale(path)
            return (yield from journal.commit(step))

        if not (step.changes or step.store):
            return []
        self._shown = object()
        return (yield from self.writer.run(unless_overtaken()))

    def _read_again(self) -> Talk[None]:
        """When the disk has proved to be ahead of what Obsidian has told us."""
        yield from self.files.fetch(list(self.files.contents))
        yield from self._update()


def _refuse_if_unseen(tx: Transaction, asked: Asked) -> None:
    """A click is for what the GM had before them, and the world may have gone on since."""
    seen, name = asked.request.get("seen", {}), asked.command.name
    if "today" in seen and seen["today"] != tx.today:
        raise Refusal(f"The world has moved on to {tx.today}, so nothing more was played.")
    last = last_step(tx, undone=name == "redo") if name in seen else None
    if last and last[1].label != seen[name]:
        raise Refusal(f'Nothing was changed, as the one to {name} is now "{last[1].label}".')
    is_public = name == "news" and "about" in seen
    if is_public and seen["about"] != [*asked.command.form(tx, asked.typed).about]:
        raise Refusal("The rumour's words have changed, so it was not told. Read it again.")


def _todays_brief(tx: Transaction) -> str | None:
    briefs = reversed(tx.reading.paths["brief"])
    return next((p for p in briefs if tx.draft.note(p).value("game_date") == tx.today), None)


def _text(content: Content) -> str:
    return content.decode(errors="replace") if isinstance(content, bytes) else ""
