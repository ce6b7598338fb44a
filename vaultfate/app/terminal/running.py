"""Running a command from the terminal, and asking the GM what it needs to know."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from vaultfate.app import table
from vaultfate.app.access import look
from vaultfate.app.commit import perform
from vaultfate.app.summary import summary
from vaultfate.app.terminal import reports
from vaultfate.app.terminal.terminal import printable, progress, say
from vaultfate.core.form import Choice, Field, Form, Values
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Misuse, Refusal, quoted
from vaultfate.vault.disk.root import Location, locate, verbatim, within
from vaultfate.vault.disk.scan import DiskSource
from vaultfate.vault.lookup import loosely
from vaultfate.vault.place import Place

_LISTED = 12  # choices


def run(command: table.Command, typed: dict[str, Any], *, commit: bool, dry_run: bool) -> None:
    try:
        command.values(typed)
        where = _location(new=command.starts_a_world)
        for field in command.fields:
            if (
                field.positional
                and field.type == "note"
                and not field.kinds
                and field.name in typed
            ):
                name, mark, heading = typed[field.name].partition("#")
                typed[field.name] = within(where.root, name) + mark + heading
        _Run(command, where, typed, commit, dry_run).until_accepted()
    except Misuse as misuse:
        raise click.UsageError(printable(reports.worded(misuse, command.fields))) from None


class _Run:
    def __init__(
        self, command: table.Command, where: Location, typed: dict[str, Any], *flags: bool
    ) -> None:
        self.command, self.where, self.typed = command, where, typed
        self.commit, self.dry_run = flags
        self.answers: dict[str, Any] = {}
        positional = {field.name for field in command.fields if field.positional}
        self.interviews = command.interview and self.in_terminal and typed.keys() <= positional

    @property
    def in_terminal(self) -> bool:
        return sys.stdin.isatty() and sys.stdout.isatty()

    def until_accepted(self) -> None:
        """An answer that is refused is asked for again."""
        while True:
            try:
                return self._once()
            except Refusal as refusal:
                if not self.answers.keys() & refusal.fields:
                    raise
                for line in (*refusal.problems, refusal.message):
                    say(str(line), err=True)
                for name in refusal.fields:
                    self.answers.pop(name, None)

    def _once(self) -> None:
        command, where = self.command, self.where
        if self.interviews:
            self._interview()
        may_ask = self.interviews or (self.in_terminal and not (command.interview or self.dry_run))
        values = command.values(self.typed | self.answers, may_ask=may_ask)
        if command.only_shows(values):
            return self._show(values)

        def answer(form: Form) -> None:
            for line in form.about:
                say(line, err=True)
            for field in form.fields:
                values[field.name] = self.answers[field.name] = _ask(field)

        request = command.request(values)
        values.previewed = self.interviews and command.preview
        if previews := values.previewed and not self.dry_run:
            reports.preview(perform(where, request, answer, dry_run=True))
            if not click.confirm("Go ahead?", default=True, err=True):
                raise Refusal("Nothing was changed.")
        done = perform(where, request, answer, dry_run=self.dry_run, commit=self.commit)
        said = [] if previews else summary(done, dice=not (command.preview and done.journey))
        reports.outcome(done, as_json=values["json"], said=said)
        if command.starts_a_world and not self.dry_run:
            reports.first_steps(bases=not (self.interviews or values.get("bases")))
        return None

    def _interview(self) -> None:
        """The form is proposed afresh after each answer, since later fields may depend on it."""
        source, said = DiskSource(self.where.root), set[str]()
        while True:
            given = self.typed | self.answers
            form = self.command.form(Transaction(source, self.where.place), given)
            for line in form.about:
                if line not in said:
                    say(line, err=True)
            said.update(form.about)
            field = next((field for field in form.fields if field.name not in given), None)
            if field is None:
                return
            self.answers[field.name] = _ask(field)

    def _show(self, values: Values) -> None:
        show = self.command.show
        assert show
        if self.commit:
            raise Misuse("That only prints, so there is nothing to commit.")
        page = look(self.where, lambda tx: show(tx, values))
        page = page.later(progress) if page.later else page
        reports.page(self.where.root.name, page, as_json=values["json"])
        click.get_current_context().exit(int(page.failed))


def _ask(field: Field) -> Any:
    question = printable(field.label)
    if field.type == "flag":
        return click.confirm(question, default=bool(field.default), err=True)
    choices = list(field.choices)
    if choices:
        say(err=True)
    for number, choice in enumerate(choices[:_LISTED], 1):
        hint = f" ({choice.hint})" * bool(choice.hint)
        say(f"  {number}. {choice.label or choice.value}{hint}", err=True)
    if more := len(choices[_LISTED:]):
        say(f"  And {more} more. Type part of a name, with commas between several.", err=True)
    numbers = {choice.value: str(number) for number, choice in enumerate(choices, 1)}
    proposed = (field.default or ()) if field.many else [field.default or ""]
    default = " ".join(numbers.get(each) or str(each) for each in proposed)
    if field.many and choices:
        question += " (numbers, or - for none)" if default else " (numbers, or Enter for none)"

    def read(typed: str) -> Any:
        try:
            return field.read(field.default if default and typed == default else _meant(typed))
        except Refusal as refusal:
            raise click.UsageError(printable(refusal.message)) from None

    def _meant(typed: str) -> Any:
        if typed.strip() in ("", "-"):
            return () if field.many else ""
        return _chosen(field, choices, typed)

    return click.prompt(question, default, value_proc=read, show_default=bool(default), err=True)


def _chosen(field: Field, choices: list[Choice], typed: str) -> Any:
    """By their numbers in the list, or else as typed."""
    by_number = {str(number): choice.value for number, choice in enumerate(choices, 1)}
    words = typed.replace(",", " ").split() if field.many else [typed.strip()]
    if all(word in by_number for word in words):
        picked = [by_number[word] for word in dict.fromkeys(words)]
        return picked if field.many else picked[0]
    if choices and field.many and all(map(str.isdigit, words)):
        raise Misuse(f"Give numbers from the list, from 1 to {len(choices[:_LISTED])}.")
    if choices and field.many and field.type == "choice":
        parts = filter(None, map(str.strip, typed.split(",")))
        return [*dict.fromkeys(by_number.get(part) or _named(choices, part) for part in parts)]
    labels = {loosely(choice.label): choice.value for choice in choices if choice.label}
    return labels.get(loosely(typed), typed)


def _named(choices: list[Choice], typed: str) -> str:
    fits = [each for each in choices if loosely(typed) in loosely(each.label or each.value)]
    fits = [each for each in fits if loosely(each.label) == loosely(typed)] or fits
    if len(fits) != 1:
        raise Misuse(f"{quoted(typed)} fits {len(fits) or 'none'} of them. Give numbers, or names.")
    return fits[0].value


def demo(folder: str | None) -> None:
    from vaultfate.app.sample import LAST_NIGHT, copy_sample

    root = copy_sample(Path(folder) if folder else None)
    played = perform(Location(verbatim(root), Place()), table.request("wrap", **LAST_NIGHT))
    reports.demo(root, f"Sessions/{LAST_NIGHT['note']}", played)


def watch(*, auto: bool, poll: bool) -> None:
    from vaultfate.app.watcher import watcher

    reporter = watcher.Reporter(say, reports.outcome, reports.refusal)
    with suppress(KeyboardInterrupt):
        watcher.watch(_location(), reporter, auto=auto, poll=poll)
    say("Stopped watching.")


def names(context: click.Context, kinds: tuple[str, ...], start: str) -> list[str]:
    """For the shell to complete."""
    options = context.find_root().params
    try:
        vault = options.get("vault") or os.environ.get("VAULTFATE_VAULT")
        root, place = locate(vault, options.get("world"))
        tx = Transaction(DiskSource(root), place)
        paths = tx.catalog.notes_of(tx.path)
    except Refusal:
        return []
    wanted = {*kinds, *(tx.catalog.played if "piece" in kinds else ())}
    found = {name_of(path) for kind in wanted for path in paths.get(kind, ())}
    return sorted(name for name in found if loosely(name).startswith(loosely(start)))


def _location(*, new: bool = False) -> Location:
    options = click.get_current_context().find_root().params
    return locate(options["vault"], options["world"], new=new)
