import re
import shlex
import subprocess
import sys

import pytest

from tests.campaign import PROJECT
from tests.reference import PAGE, reference
from tests.windows import not_under_wine
from vaultfate.play.story.account import plain

README = PROJECT / "README.md"
PAGES = sorted((PROJECT / "docs").glob("*.md"))


def blocks(page):
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"))


def words(text):
    """So that a new Click's way of wrapping or spacing lines changes nothing."""
    return re.findall(r"\w+", text)


@pytest.mark.parametrize("page", [README, PROJECT / "docs" / "guide.md"])
def test_a_pages_commands_run_and_give_what_it_shows(bare_vault, page):
    output, ran = "", 0
    for language, block in blocks(page):
        if language == "text":
            logs = bare_vault.read("Threads/The Flood.md")
            assert block.strip() in output + logs
        for line in block.splitlines():
            if language == "sh" and line.startswith("vaultfate "):
                output += bare_vault.run(*shlex.split(line, comments=True)[1:])
                ran += 1
    assert ran >= 5


@not_under_wine("under Wine, the clone's .venv is Linux's")
def test_the_readmes_demo_command_plays(tmp_path):
    line = blocks(README)[0][1].splitlines()[0]
    command = [sys.executable, *shlex.split(line, comments=True)[1:], str(tmp_path / "demo")]
    done = subprocess.run(command, cwd=PROJECT, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert b"A turn for the worse" in done.stdout
    [brief] = (tmp_path / "demo/Briefs").glob("*")
    shown = plain(brief.read_text(encoding="utf-8"))
    quoted = re.findall(r"(?m)^> (.+)", README.read_text(encoding="utf-8"))
    assert quoted and [line for line in quoted if plain(line) not in shown] == []


def test_ci_runs_the_readmes_test_command():
    line = blocks(README)[0][1].splitlines()[1].split("#")[0].strip()
    assert line in (PROJECT / ".ci" / "run").read_text(encoding="utf-8").splitlines()


def test_the_command_reference_is_up_to_date_and_each_command_has_examples():
    assert words(PAGE.read_text(encoding="utf-8")) == words(reference()), "Run: dev.py reference"
    assert reference().count("Examples:") == reference().count("Usage:")


def test_the_readme_lists_every_page_and_no_link_is_dead():
    linked = {
        (page, (page.parent / target).resolve())
        for page in (README, *PAGES)
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    }
    assert [pair for pair in linked if not pair[1].exists()] == []
    assert {target for page, target in linked if page == README} >= set(PAGES)
