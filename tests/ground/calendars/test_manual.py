"""The manual's pages on calendars and notes do what they show."""

import re
import shlex

from tests.campaign import PROJECT
from tests.ground.calendars.reckoning import deadline

CALENDARS = (PROJECT / "docs/calendars.md").read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page)


def run_commands(vault, page):
    for line in "".join(blocks(page, "sh")).splitlines():
        vault.run(*shlex.split(line)[1:])


def test_each_deadline_in_the_table_means_what_it_says():
    table = CALENDARS.split("| You type | It means |\n|---|---|\n")[1].split("\n\n")[0]
    for row in table.splitlines():
        typed, meant = (re.findall("`(.*?)`", cell) for cell in row.split(" | "))
        assert {deadline(text) for text in typed} == set(meant or [None])


def test_the_calendar_note_starts_a_world(bare_vault):
    bare_vault.write("Reckoning.md", blocks(CALENDARS, "markdown")[0])
    run_commands(bare_vault, CALENDARS)
    assert bare_vault.json("--world", "Marches", "advance")["to"] == "312-Thaw-07"


def test_a_second_world(vault):
    run_commands(vault, (PROJECT / "docs/notes.md").read_text(encoding="utf-8"))
    assert vault.properties("Old Marches/Fate.md")["today"] == "Day 8"
