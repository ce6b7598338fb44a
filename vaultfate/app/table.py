"""The table of commands. Each file in `commands` that has a COMMAND is one, and bears its name.

The terminal, the plugin's forms, the dashboard's boxes and the reference are all made from it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from types import CodeType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from vaultfate.core.form import Field, Form, Values

if TYPE_CHECKING:
    from vaultfate.core.steps.command import Done, Request
    from vaultfate.core.steps.transaction import Transaction
    from vaultfate.core.views import Panel, Todo
    from vaultfate.ground.problems import Problem

_COMMANDS = "vaultfate.app.commands"

Progress: TypeAlias = Callable[[range], Iterable[int]]


class Page(NamedTuple):
    """What a command that only looks has to show."""

    lines: Sequence[str] = ()  # plain text. A heading starts with "## "
    panels: Sequence[Panel] = ()
    footer: Sequence[str] = ()
    problems: Sequence[Problem] = ()
    todos: Sequence[Todo] = ()
    json: Callable[[], dict[str, Any]] = dict
    failed: bool = False  # exit code 1
    later: Callable[[Progress], Page] | None = None  # long work, which needs no still vault


class Command(NamedTuple):
    label: str  # on a button, and in the palette
    fields: Sequence[Field] = ()
    play: Callable[[Transaction, Values], Done] | None = None  # changes notes, as one step
    show: Callable[[Transaction, Values], Page] | None = None  # writes nothing
    shows: Callable[[Values], object] = lambda values: False  # with both, whether to `show`
    check: Callable[[Values], None] = lambda values: None  # raises Misuse
    propose: Callable[[Transaction, Values], Form] | None = None  # the form, filled in
    interview: bool = False  # given no flags, a terminal asks the proposed form
    preview: bool = False  # after a form, the GM sees a dry run and confirms it
    dry_run: bool = False  # takes --dry-run
    json: bool = False  # takes --json, which comes as the value "json"
    relative: Callable[[Values], object] = lambda values: False  # would go further if repeated
    starts_a_world: bool = False
    examples: Sequence[str] = ()
    subcommands: Callable[[], Iterable[Command]] | None = None
    name: str = ""  # a subcommand gives its own, as in "new thread"
    help: str = ""  # by default, the file's docstring

    def values(self, typed: Mapping[str, Any], *, may_ask: bool = False) -> Values:
        values = Values([*self.fields, _JSON], typed, may_ask=may_ask)
        self.check(values)
        return values

    def form(self, tx: Transaction, typed: Mapping[str, Any]) -> Form:
        """With what the GM has given so far, which may be nothing."""
        if not self.propose:
            return Form([field for field in self.fields if field.label])
        optional = (field._replace(required=False) for field in (*self.fields, _JSON))
        return self.propose(tx, Values(optional, typed, may_ask=True))

    def only_shows(self, values: Values) -> bool:
        return not self.play or bool(self.shows(values))

    def request(self, values: Values) -> Request:
        from vaultfate.core.steps.command import Request

        play, arguments = self.play, sorted(item for item in values.items() if item[0] != "json")
        assert play
        return Request(
            self.name, arguments, lambda tx: play(tx, values), bool(self.relative(values))
        )


_JSON = Field("json", "", type="flag")


def summaries() -> dict[str, str]:
    """Each command's first line of help, read without running its file, so that --help is quick."""
    from pkgutil import iter_modules

    found = {}
    for finder, name, _ in iter_modules(import_module(_COMMANDS).__path__):
        spec: Any = finder.find_spec(f"{_COMMANDS}.{name}", None)
        code: CodeType = spec.loader.get_code(spec.name)
        if "COMMAND" in code.co_names:
            found[name.rstrip("_")] = str(code.co_consts[0]).partition("\n")[0]
    return found


def find(name: str) -> Command:
    """By a name such as "close" or "new thread". Raises KeyError."""
    first, _, rest = name.partition(" ")
    file = f"{_COMMANDS}.{first}{'_' * (first == 'import')}"
    try:
        module = import_module(file)
    except ModuleNotFoundError as error:
        if first.isidentifier() and error.name != file:
            raise
        raise KeyError(name) from None
    command: Command = vars(module)["COMMAND"]
    if rest:
        return {each.name: each for each in (command.subcommands or tuple)()}[name]
    return command._replace(name=name, help=command.help or module.__doc__ or "")


def every() -> Iterator[Command]:
    """With each subcommand in place of its group."""
    for command in map(find, summaries()):
        yield from command.subcommands() if command.subcommands else [command]


def request(name: str, /, **typed: Any) -> Request:
    """A command as a script or a box gives it, with nobody to ask."""
    command = find(name)
    return command.request(command.values(typed))
