"""A tick does what was ticked, or nothing."""

import pytest

from tests.boxes import as_shown, line_with, ticked
from tests.merges import merge

TELL = "Tell the players"


@pytest.fixture
def vault(vault):
    vault.add_thread("Flood", rumour="The river is high.")
    vault.add_thread("Siege", rumour="The walls hold.")
    vault.run("advance", "1 day")
    return vault


def merged_ticks(base, later):
    """For each box and either way round, what was ticked and what a merge leaves ticked."""
    for line in (line for line in base.splitlines() if line.startswith("- [ ] ")):
        copy = base.replace(line, line.replace("[ ]", "[x]", 1))
        for merged in (merge(base, later, copy), merge(base, copy, later)):
            yield ticked(copy), ticked(merged)


@pytest.mark.parametrize(
    "commands",
    [[("advance", "1 day")], [("advance",)] * 3, [("news", "--tell", "Flood")], [("undo",)]],
    ids=["a day", "three weeks", "a telling", "an undo"],
)
def test_a_merge_never_moves_a_tick_to_another_box(vault, commands):
    base = vault.read("Fate.md")
    for command in commands:
        vault.run(*command)
    later = vault.read("Fate.md")
    assert [pair for pair in merged_ticks(base, later) if pair[1] not in (pair[0], [])] == []
    bare = merged_ticks(as_shown(base), as_shown(later))
    assert any(landed not in (meant, []) for meant, landed in bare)


def test_a_tick_survives_a_merge_if_its_box_is_still_offered(vault):
    base = vault.read("Fate.md")
    vault.tick("Fate.md", "Pick [[Siege]]")
    phone = vault.read("Fate.md")
    vault.write("Fate.md", base)
    vault.run("news", "--tell", "Flood")
    vault.write("Fate.md", merge(base, vault.read("Fate.md"), phone))
    vault.run("advance", "--to", "today")
    assert vault.properties("Fate.md")["next_picks"] == ["[[Siege]]"]


def test_a_tick_releases_only_the_words_that_it_was_made_for(vault):
    current = vault.read("Fate.md")
    vault.tick("Fate.md", f"{TELL} the rumour of [[Flood]]")
    copy = vault.read("Fate.md")
    vault.write("Fate.md", current)
    vault.run("news", "--tell", "Flood")
    vault.set("Threads/Flood.md", rumour_told="", rumour="The duke broke the dam.")
    vault.write("Fate.md", copy)
    assert "the rumour may have changed" in vault.run("advance", "--to", "today")
    assert "duke" not in vault.read("News.md")
    vault.tick("Fate.md", f"{TELL} the rumour of [[Flood]]")
    vault.run("advance", "--to", "today")
    assert "The duke broke the dam." in vault.read("News.md")


@pytest.mark.parametrize("mark", "X/->?✔")
def test_any_character_in_a_box_is_a_tick(vault, mark):
    line = line_with(vault, "Pick [[Siege]]")
    vault.edit("Fate.md", line, line.replace("[ ]", f"[{mark}]"))
    vault.run("advance", "1 day")
    assert vault.properties("Fate.md")["next_picks"] == ["[[Siege]]"]


def test_a_tick_does_not_release_a_hint_that_was_written_after_it(vault):
    vault.tick("Fate.md", f"{TELL} the rumour of [[Flood]]")
    vault.set("Threads/Flood.md", deadline_hint="before the duke feeds")
    assert "the rumour may have changed" in vault.run("advance", "--to", "today")
    assert "News.md" not in vault.snapshot()
    vault.tick("Fate.md", f"{TELL} the rumour of [[Flood]]")
    vault.run("advance", "--to", "today")
    assert "(before the duke feeds)" in vault.read("News.md")
