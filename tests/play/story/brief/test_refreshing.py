"""A refresh keeps every word that the GM wrote in a brief."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vaultfate.ground.markdown.note import Note
from vaultfate.play.story.brief.block import BriefBlock, read_brief_block, refreshed

BRIEF = "Briefs/Brief 1491-Tarsakh-21.md"
FLOOD = "- [[Flood]] · **Began.** Something is afoot."


@pytest.fixture
def briefed(vault):
    vault.add_thread("Flood")
    vault.run("brief")
    return vault


def test_with_nothing_new_nothing_is_written(briefed):
    briefed.edit(BRIEF, FLOOD, f"{FLOOD}\n\t- Start with rain.")
    before = briefed.snapshot(dashboard=False)
    briefed.run("brief")
    assert briefed.snapshot(dashboard=False) == before


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_what_the_gm_wrote_stays_where_they_wrote_it(briefed, newline):
    briefed.edit(BRIEF, "<!-- vaultfate brief begins", "Snacks!\n\n<!-- vaultfate brief begins")
    briefed.edit(BRIEF, FLOOD, f"{FLOOD}\n\t- Start with rain.")
    briefed.edit(BRIEF, "Nothing is lined up.", "Nothing is lined up.\n\nAn ambush?\nYes.")
    briefed.edit(BRIEF, "## Your notes", "## Your notes\nAsk Sam.")
    briefed.write(BRIEF, briefed.read(BRIEF).replace("\n", newline))
    briefed.run("act", "Flood", "worse", "--why", "Dug a ditch")
    briefed.run("new", "quest", "Rats")
    briefed.run("brief")
    page = briefed.read(BRIEF)
    assert page.count("\n") == page.count(newline)
    page = page.replace(newline, "\n")
    assert "It now looks dire.\n\t- Start with rain.\n" in page
    assert "[[Rats]] · Middling.\n\nAn ambush?\nYes.\n\n## Cast" in page
    assert "Snacks!\n\n<!--" in page and "## Your notes\nAsk Sam." in page
    assert "Nothing is lined up." not in page


def test_a_line_that_the_gm_reworded_or_deleted_stays_so(briefed):
    briefed.edit(BRIEF, FLOOD, "- [[Flood]] has begun, and how.")
    briefed.edit(BRIEF, "Nothing presses.\n", "")
    briefed.run("new", "quest", "Rats")
    briefed.run("brief")
    page = briefed.read(BRIEF)
    assert "- [[Flood]] has begun, and how.\n" in page and "[[Rats]]" in page
    assert FLOOD not in page and "Nothing presses." not in page


@pytest.mark.parametrize("marker", ["<!-- vaultfate brief begins", "<!-- vaultfate brief ends"])
def test_with_a_marker_gone_the_whole_page_is_the_gms(briefed, marker):
    briefed.edit(BRIEF, marker, "Mine <!--")
    theirs = Note(BRIEF, briefed.read(BRIEF)).body
    briefed.run("brief")
    briefed.run("brief")
    assert briefed.read(BRIEF).endswith(theirs)
    assert briefed.read(BRIEF).count("## Cast") == 2


OURS = st.lists(
    st.sampled_from(["## A", "## B", "", "- x · 1", "- x · 2", "- y · 1", "\t- z", "Quiet."]),
    max_size=10,
).filter(lambda lines: lines.count("## A") < 2 and lines.count("## B") < 2)
TYPED = st.lists(st.tuples(st.integers(0, 12), st.sampled_from(["", "- mine", "## Mine", "Hm"])))


def redrawn(text, lines):
    return refreshed(read_brief_block(Note("Brief.md", text)), lines, "Day 1", ())


@given(OURS, TYPED, OURS)
def test_any_typed_line_outlasts_any_refresh_and_a_second_changes_nothing(first, typed, second):
    lines = refreshed(BriefBlock(), first, "Day 1", ()).split("\n")
    for at, line in typed:
        lines.insert(1 + at % (len(lines) - 1), line)
    once = redrawn("\n".join(lines), second)
    assert sorted(filter(None, once.split("\n")[1:-1])) == sorted(
        filter(None, [*second, *(line for _, line in typed)])
    )
    assert redrawn(once, second).split() == once.split()
