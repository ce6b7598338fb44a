import textwrap

import pytest

from vaultfate.app import commands, table
from vaultfate.app.terminal.running import _Run

WAIT = '''
    """Note what the party waits for."""

    from vaultfate.app.table import Command
    from vaultfate.core.form import Choice, Field, Form
    from vaultfate.core.steps.command import Done
    from vaultfate.ground.problems import Refusal, Remedy

    DAYS = Field("days", "How many days?", "How long.", "number", 2, limits=(1, 9))
    WHOM = Field("whom", "For whom?", "Who.", choices=[Choice("Ilse"), Choice("Crake")], many=True)

    def play(tx, values):
        if values["days"] == 7:
            raise Refusal("That is a week.", (), Remedy("Play it", "advance", {"for": "Waiting"}),
                          field="days")
        tx.draft.create("Wait.md", f"{values['days']} days for {', '.join(values['whom'])}")
        return Done("Wait")

    COMMAND = Command("Wait", (DAYS, WHOM), play, interview=True, preview=True, examples=["wait"])
'''


@pytest.fixture
def with_wait(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("commands")
    (folder / "wait.py").write_bytes(textwrap.dedent(WAIT).encode())
    monkeypatch.setattr(commands, "__path__", [*commands.__path__, str(folder)])


def test_one_new_file_is_a_command_with_help_checks_and_undo(vault, with_wait):
    assert "Note what the party waits for." in vault.run("--help")
    assert "wait" in [command.name for command in table.every()]
    assert '--days "12" must be a whole number from 1 to 9' in vault.run(
        "wait", "--days", "12", code=2
    )
    vault.run("wait", "--days", "3", "--whom", "Ilse", "--whom", "Tam")
    assert vault.read("Wait.md").endswith("3 days for Ilse, Tam")
    vault.run("undo")
    assert not (vault.root / "Wait.md").exists()


def test_a_refusal_names_the_flag_and_words_its_remedy_as_a_command(vault, with_wait):
    said = vault.refused("wait", "--days", "7")
    assert "--days: That is a week." in said
    assert "Play it: " in said and "advance --for Waiting" in said


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("\n\n\n", "2 days for "),
        ("4\n2 1\ny\n", "4 days for Crake, Ilse"),
        ("ten\n4\n3\nOld Tam\n\n", "4 days for Old Tam"),
        ("7\n1\n5\n\n", "5 days for Ilse"),
    ],
)
def test_a_form_is_asked_until_each_answer_will_do(vault, with_wait, monkeypatch, typed, written):
    monkeypatch.setattr(_Run, "in_terminal", True)
    vault.run("wait", input=typed)
    assert vault.read("Wait.md").endswith(written)


def test_no_to_the_preview_changes_nothing(vault, with_wait, monkeypatch):
    monkeypatch.setattr(_Run, "in_terminal", True)
    before = vault.snapshot()
    assert "Nothing was changed" in vault.run("wait", input="\n\nn\n", code=1)
    assert vault.snapshot() == before


def test_each_command_has_help_and_examples_and_a_name_needs_no_flag():
    for command in table.every():
        assert command.help and command.examples and command.label, command.name
        assert all(field.positional for field in command.fields if field.name == "name")


@pytest.mark.parametrize("name", ["nonsense", "new.thread", "__init__", "..", ""])
def test_what_is_no_command_is_wrong_usage(vault, name):
    assert "No such command" in vault.run(name, code=2)
