"""The table of commands, as the plugin's menus and forms."""

from contextlib import suppress

from vaultfate.app import table
from vaultfate.app.finish import Planned, finish
from vaultfate.app.plugin import shown
from vaultfate.app.plugin.host import Json
from vaultfate.app.plugin.sample import sample_folder
from vaultfate.app.plugin.shown import ref
from vaultfate.app.summary import summary
from vaultfate.app.table import Command
from vaultfate.core import registry
from vaultfate.core.form import Choice, Field, Form, Question
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.calendars.calendar import DateError
from vaultfate.ground.calendars.dates import parse_date, resolve
from vaultfate.ground.calendars.deadlines import read_deadline
from vaultfate.ground.calendars.spans import add_span, find_span
from vaultfate.ground.paths import folder_of, name_of
from vaultfate.ground.problems import Refusal, Remedy
from vaultfate.play.story.account import plain
from vaultfate.vault.place import Place
from vaultfate.vault.source import Source

_AS_THEY_ARE = ("name", "label", "type", "many", "required", "example")
_WORLD = Field("world", "Name", "This vault has a world already, so this one gets a folder.")


def transaction(source: Source, chosen: str | None) -> Transaction:
    """In the world that the GM chose, if it is still there, or else in the first of their own."""
    tx = Transaction(source, Place())
    if worlds := tx.catalog.worlds:
        tx.path = chosen if chosen in worlds else min(worlds, key=sample_folder)
        tx.place = Place(folder_of(tx.path))
    return tx


def menu() -> list[Json]:
    def entry(command: Command) -> Json:
        field = _note_field(command)
        kinds = _kinds(field) if field else []
        name = field.name if field else ""
        return {"name": command.name, "label": command.label, "field": name, "kinds": kinds}

    return [entry(table.find(name)) for name in table.summaries()]


def _note_field(command: Command) -> Field | None:
    return next((f for f in command.fields if f.label and f.type == "note" and not f.many), None)


def _kinds(field: Field) -> list[str]:
    played = [note.name for note in registry.NOTE_TYPES if note.played]
    return [each for kind in field.kinds for each in (played if kind == "piece" else [kind])]


class Asked:
    """A command with the values that a click or a form gave it."""

    def __init__(self, request: Json) -> None:
        self.request, self.typed = request, dict(request.get("values", {}))
        self.command = self.group = table.find(request["command"])
        self.extra: list[Field] = []  # of the plugin's own
        if self.group.subcommands:
            kinds = {each.name.partition(" ")[2]: each for each in self.group.subcommands()}
            first = next(iter(kinds))
            choices = [Choice(k, c.label.partition(" ")[2].capitalize()) for k, c in kinds.items()]
            self.extra = [Field("kind", "Kind", type="choice", default=first, choices=choices)]
            self.command = kinds[self.typed.pop("kind", first)]
        self.world = self.typed.pop("world", "").strip()
        field = _note_field(self.command)
        self.key = field.name if field else "name"
        note = str(self.typed.get(self.key, ""))
        self.note = note if note.lower().endswith((".md", "/")) else ""

    def within(self, tx: Transaction) -> Transaction:
        """In the world that holds its note, whichever the panel shows."""
        if self.command.starts_a_world:
            return Transaction(tx.source, Place(world=self.world))
        holder = tx.catalog.world_of(self.note) if self.note else tx.path
        if holder:
            return tx if holder == tx.path else transaction(tx.source, holder)
        if sample_folder(tx.path):
            raise Refusal(
                f"{self.note} is not part of the sample. It needs a world of your own.",
                (),
                Remedy("Start a world", "init"),
            )
        return tx

    def plan(self, tx: Transaction) -> Planned:
        values = self.command.values(self.typed, may_ask=True)
        values.previewed = self.command.preview
        request = self.command.request(values)
        return finish(tx, request.act(tx), request.request(tx.place))

    def form(self, tx: Transaction) -> Json:
        tx, command = self.within(tx), self.command
        own, proposed, preview = list(self.extra), Form(()), None
        if command.starts_a_world and tx.catalog.world_of(""):
            own.append(_WORLD)
        if self.world or _WORLD not in own:
            proposed = command.form(tx, self._readable())
        is_fixed = self.note and self.request["given"].get(self.key) == self.note
        fields = [*own, *(f for f in proposed.fields if not (is_fixed and f.name == self.key))]
        fields = fields if is_fixed else self._with_open_note(tx, fields)
        filled = {f.name: self.typed.get(f.name, f.default) for f in proposed.fields}
        self.typed = self.request["given"] | {key: value for key, value in filled.items() if value}
        drawn = self.drawn(tx, Form(fields, proposed.about))
        subject = ref(self.note, _title(tx, self.note)) if is_fixed else None
        if is_fixed and self.group.subcommands:
            drawn["label"] = "Put in play"
        if command.preview or (command.dry_run and not command.propose):
            with suppress(Question):  # it is put if the GM goes on
                preview = self._preview(tx)
        return drawn | {"subject": subject, "looks": not command.play, "preview": preview}

    def _with_open_note(self, tx: Transaction, fields: list[Field]) -> list[Field]:
        """A command that takes any note of the GM's is offered the one that they have open."""
        field, path = _note_field(self.command), self.request.get("open")
        if not field or field.kinds or not path or path in tx.catalog.kinds:
            return fields
        field = next((each for each in fields if each.name == field.name), field)
        if all(choice.value != path for choice in field.choices):
            field = field._replace(choices=[*field.choices, Choice(path, name_of(path))])
        return [field, *(each for each in fields if each.name != field.name)]

    def applies(self, tx: Transaction) -> bool:
        """Whether it is worth a place in its note's menu: not if it could only be refused."""
        try:
            if self.request.get("now") or len(self.command.form(tx, self.typed).fields) <= 1:
                self.command.request(self.command.values(self.typed)).act(tx)
        except Refusal as refusal:
            return bool(refusal.problems)
        return True

    def drawn(self, tx: Transaction, form: Form) -> Json:
        dated = {} if self.command.starts_a_world else self.typed  # it has no calendar yet
        fields = [_field(tx, each, dated.get(each.name, "")) for each in form.fields]
        return {"label": self.group.label, "about": form.about, "fields": fields}

    def _preview(self, tx: Transaction) -> Json | None:
        """In the Chronicle's plain words, with no dice."""
        known = set(tx.problems)
        try:
            report = self.plan(tx).report
        except Refusal as refusal:  # a field may be only half filled in, so that is told later
            said = {"lines": [refusal.message], "problems": shown.problems(refusal.problems)}
            return None if refusal.fields else said
        lines = summary(report, dice=False)
        told = (f"{each.title}: " * bool(each.title) + plain(each.words) for each in lines)
        problems = shown.problems(each for each in report.problems if each not in known)
        return {"lines": [report.label, *told, *report.messages], "problems": problems}

    def _readable(self) -> Json:
        """A value that is half typed must not keep the form from being drawn."""
        typed = dict(self.typed)
        for field in self.command.fields:
            try:
                field._replace(required=False).read(typed.get(field.name, ""))
            except Refusal:
                del typed[field.name]
        return typed


def _title(tx: Transaction, path: str) -> str:
    piece = tx.reading.world and tx.reading.world.players().get(path)
    return piece.title if piece else path.rstrip("/").rpartition("/")[2].removesuffix(".md")


def _field(tx: Transaction, field: Field, typed: object) -> Json:
    choices = field.choices
    if field.kinds and not choices:
        paths = (path for kind in _kinds(field) for path in tx.reading.paths[kind])
        choices = sorted((Choice(p, _title(tx, p)) for p in paths), key=lambda each: each.label)
    default = field.default if field.default is True else str(field.default or "")
    return {
        **{key: getattr(field, key) for key in _AS_THEY_ARE},
        "help": "" if field.help.startswith(field.label) else field.help,
        "default": [*field.read(field.default)] if field.many and default else default,
        "choices": [each._asdict() | {"label": each.label or each.value} for each in choices],
        "echo": _echo(tx, field, str(typed)) if typed and not field.many else "",
    }


def _echo(tx: Transaction, field: Field, typed: str) -> str:
    """The day that is meant, since one with no year that has just passed is nearly a year off."""
    if field.type not in ("date", "span", "past") or not (world := tx.reading.world):
        return ""
    calendar, today = world.calendar, world.today
    with suppress(DateError):
        if field.name == "deadline":  # which may be a window, and whose span counts today
            if not (days := read_deadline(typed, calendar, today)):
                return ""
            return f"{days.format(calendar)}, {shown.away(world, days.last) or 'today'}"
        if span := find_span(typed, calendar):
            day = add_span(calendar, today, span)
        else:
            step = -1 if field.type == "past" else 1
            day = resolve(parse_date(typed, calendar), calendar, today, step)
        return f"{calendar.format(day)}, {shown.away(world, day) or 'today'}"
    return ""
