import shutil
import subprocess
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete

from tests.campaign import COMMAND
from vaultfate.app.terminal import main


def offered(vault, *words):
    shell = ShellComplete(main, {}, "vaultfate", "_VAULTFATE_COMPLETE")
    items = shell.get_completions(["--vault", str(vault.root), *words[:-1]], words[-1])
    return [item.value for item in items]


@pytest.fixture
def busy(vault):
    vault.add_thread("The Flood")
    vault.add_thread("Théa's Trial")
    vault.write("Quests/The Rats.md", "---\nfate: quest\ntier: 3\n---\n")
    vault.write("The Lore.md", "")
    return vault


def test_each_command_offers_the_notes_that_it_takes_and_writes_nothing(busy):
    before = busy.snapshot()
    assert offered(busy, "advance", "--pick", "the") == ["The Flood", "Théa's Trial"]
    assert offered(busy, "take", "") == ["The Rats"]
    assert offered(busy, "close", "The R") == ["The Rats"]
    assert busy.snapshot() == before


def test_only_the_named_worlds_notes_are_offered(busy):
    busy.run("--world", "Side", "init")
    busy.run("--world", "Side", "new", "thread", "Heist")
    assert offered(busy, "--world", "Side", "twist", "") == ["Heist"]


def test_with_no_world_nothing_is_offered(bare_vault):
    assert offered(bare_vault, "close", "") == []


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_is_offered_a_name_with_spaces_as_one_word(busy):
    script = """
        PATH="$1:$PATH"
        eval "$(_VAULTFATE_COMPLETE=bash_source vaultfate)"
        COMP_WORDS=(vaultfate take th) COMP_CWORD=2
        _vaultfate_completion vaultfate
        printf '%s\\n' "${COMPREPLY[@]}"
    """
    command = ["bash", "-c", script, "bash", str(Path(COMMAND).parent)]
    done = subprocess.run(command, cwd=busy.root, capture_output=True, encoding="utf-8")
    assert done.stdout == "The Rats\n"
