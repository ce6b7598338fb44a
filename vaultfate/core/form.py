"""What a command asks of the GM. A field is a flag in the terminal, and a control in the plugin."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from vaultfate.ground.problems import Misuse, Refusal, quoted


class Choice(NamedTuple):
    value: str
    label: str = ""  # if it is not the value
    hint: str = ""


class Field(NamedTuple):
    name: str
    label: str  # in a form. With none, only the terminal offers it
    help: str = ""
    type: Literal["text", "prose", "flag", "number", "date", "past", "span", "note", "choice"] = (
        "text"
    )
    default: Any = None  # what a form is filled in with, and what Enter takes
    choices: Sequence[Choice] = ()  # all that a "choice" takes. For other types, suggestions
    kinds: tuple[str, ...] = ()  # for a "note": which of ours, or "piece" for any that is played
    limits: tuple[float, float] | None = None  # of a "number", which is whole if these are
    many: bool = False
    required: bool = False
    positional: bool = False  # in the terminal, it needs no flag
    flag: str = ""  # if it is not the name
    metavar: str = ""
    example: str = ""

    @property
    def as_typed(self) -> str:
        """Its name on a command line."""
        if self.positional:
            return f"The {self.name.removesuffix('s')}"
        return "--" + (self.flag or self.name).lstrip("-").replace("_", "-")

    def read(self, typed: Any) -> Any:
        if self.type == "flag":
            return bool(typed)
        if self.many:
            return tuple(map(self._read_one, [typed] if isinstance(typed, str) else typed))
        return self._read_one(typed)

    def _read_one(self, typed: Any) -> Any:
        text = str(typed)
        if not text.strip():
            if self.required:
                raise Refusal("is blank.", field=self.name)
            return None if self.type == "number" else ""
        if self.type == "choice":
            values = {choice.value.casefold(): choice.value for choice in self.choices}
            if values and text.casefold() not in values:
                message = f"{quoted(text)} is not one of: {', '.join(values.values())}."
                raise Misuse(message, field=self.name)
            return values.get(text.casefold(), text)
        return self._number(text) if self.type == "number" else text

    def _number(self, text: str) -> float:
        low, high = self.limits or (-999_999_999, 999_999_999)
        try:
            number = type(low)(text)
            if low <= number <= high:
                return number
        except ValueError:
            pass
        what = "a whole number" if isinstance(low, int) else "a number"
        within = f" from {low} to {high}" * bool(self.limits)
        raise Misuse(f"{quoted(text)} must be {what}{within}.", field=self.name)


class Form(NamedTuple):
    fields: Sequence[Field]
    about: Sequence[str] = ()  # plain lines to show above them


class Question(Exception):
    """The command can't go on without the GM. It is run again with their answers added."""

    def __init__(self, form: Form) -> None:
        self.form = form


class Values(dict[str, Any]):
    """What the GM gave, by field. One that they left out is not `in` this, and reads as blank."""

    def __init__(
        self, fields: Iterable[Field], typed: Mapping[str, Any], *, may_ask: bool = False
    ) -> None:
        self.fields = {field.name: field for field in fields}
        self.may_ask = may_ask  # False in a script
        self.previewed = False  # the GM has seen what it will do, so needn't confirm each part
        for name, value in typed.items():
            self[name] = self.fields[name].read(value) if name in self.fields else value
        for field in self.fields.values():
            if field.required and field.name not in self:
                raise Misuse("is missing.", field=field.name)

    def __missing__(self, name: str) -> Any:
        field = self.fields[name]
        return () if field.many else {"flag": False, "number": None}.get(field.type, "")

    def ask(self, field: Field, *about: str) -> Any:
        """The answer to a question that comes up as the command runs."""
        if field.name not in self:
            raise Question(Form([field], about))
        return field.read(self[field.name])

    def confirm(self, question: str, *about: str) -> None:
        """A yes holds only for the very question that was put. A script is not asked."""
        field = Field(question, question, type="flag")
        if self.may_ask and not self.previewed and not self.ask(field, *about):
            raise Refusal("Nothing was changed.")

    def at_most_one(self, *names: str, why: str = "") -> None:
        given = [name for name in names if self[name]]
        if len(given) > 1:
            raise Misuse(f"can't both be given{f', as {why}' * bool(why)}.", fields=given[:2])


SKIP_BROKEN = Field("skip_broken", "", "Go on without notes that can't be read.", "flag")
