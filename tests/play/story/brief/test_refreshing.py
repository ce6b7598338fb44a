"""A refresh keeps every word that the GM wrote in a brief."""

import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vaultfate.ground.markdown.note import Note
from vaultfate.play.story.brief.block import refreshed

BRIEF = "Briefs/Brief 1491-Tarsakh-21.md"
FLOOD = "**[[Flood]]** · going badly"


@pytest.fixture
def briefed(vault):
    vault.add_thread("Flood", failures=2)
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
    briefed.edit(BRIEF, "## Open with", "## Open with\n\nAn ambush?\nYes.")
    briefed.edit(BRIEF, "## Your notes", "## Your notes\nAsk Sam.")
    briefed.write(BRIEF, briefed.read(BRIEF).replace("\n", newline))
    briefed.run("act", "Flood", "worse", "--why", "Dug a ditch")
    briefed.run("new", "quest", "Rats")
    briefed.run("brief")
    page = briefed.read(BRIEF)
    assert page.count("\n") == page.count(newline)
    page = page.replace(newline, "\n")
    assert "**[[Flood]]** · dire\n\t- Start with rain.\n" in page
    assert "## Open with\n\nAn ambush?\nYes.\n" in page
    assert "Snacks!\n\n<!--" in page and "## Your notes\nAsk Sam." in page
    assert "going badly" not in page


def test_a_line_that_the_gm_reworded_or_deleted_stays_so(briefed):
    briefed.edit(BRIEF, FLOOD, "- [[Flood]] has begun, and how.")
    briefed.edit(BRIEF, "## Open with\n", "")
    briefed.run("new", "quest", "Rats")
    briefed.run("brief")
    page = briefed.read(BRIEF)
    assert "- [[Flood]] has begun, and how.\n" in page and "[[Rats]]" in page
    assert FLOOD not in page and "Open with" not in page


@pytest.mark.parametrize("marker", ["<!-- vaultfate brief begins", "<!-- vaultfate brief ends"])
def test_with_a_marker_gone_the_whole_page_is_the_gms(briefed, marker):
    briefed.edit(BRIEF, marker, "Mine <!--")
    theirs = Note(BRIEF, briefed.read(BRIEF)).body
    briefed.run("brief")
    briefed.run("brief")
    assert briefed.read(BRIEF).endswith(theirs)
    assert briefed.read(BRIEF).count("## Close by") == 2


def test_a_marked_line_stays_under_its_piece_though_another_section_names_that(sample):
    sample.run("wrap", "--at", "Saltmere", "--to", "1491-Mirtul-21")
    brief = "Briefs/Brief 1491-Mirtul-21.md"
    sample.edit(brief, "*New:* A turn for the worse.", "*New:* ==A turn for the worse.==")
    sample.run("twist", "Hanging", "--description", "The keys are found.")
    sample.run("brief")
    assert "==A turn" in sample.read(brief).partition("## Close by")[2].partition("\n\n")[0]


def test_a_line_that_we_took_out_comes_back(briefed):
    for effect in ("worse", "better"):
        briefed.run("act", "Flood", effect)
        briefed.run("brief")
    assert FLOOD in briefed.read(BRIEF) and "· dire" not in briefed.read(BRIEF)


def test_a_linter_makes_no_difference(briefed, tmp_path):
    plain = briefed.copy(tmp_path / "plain")
    linted = re.sub(r"(?m)^- ", "* ", briefed.read(BRIEF).replace("*", "_"))
    linted = linted.replace("the brink of", "the\n  brink of")
    briefed.write(BRIEF, re.sub(r"(?m)^## .*\n", r"\g<0>\n", linted))
    before = briefed.read(BRIEF)
    briefed.run("brief")
    assert briefed.read(BRIEF) == before
    for vault in (briefed, plain):
        vault.run("act", "Flood", "worse")
        vault.run("brief")
    assert briefed.read(BRIEF).split() == plain.read(BRIEF).split()


def test_a_device_that_never_drew_it_takes_no_line_for_its_own(briefed):
    briefed.edit(BRIEF, FLOOD, f"{FLOOD}\nStart with rain.")
    shutil.rmtree(briefed.root / ".vaultfate")
    briefed.run("act", "Flood", "worse")
    briefed.run("brief")
    page = briefed.read(BRIEF)
    assert "Start with rain." in page and "· dire" in page and page.count("## Close by") == 1


OURS = st.lists(st.sampled_from(["## A", "## B", "", "- x: 1", "- x: 2", "> - z", ">", "Quiet."]))
TYPED = st.lists(st.tuples(st.integers(0, 12), st.sampled_from(["", "- mine", "---", "> Hm"])))


@given(OURS, TYPED, OURS)
def test_any_typed_line_outlasts_any_refresh_and_a_second_changes_nothing(first, typed, second):
    lines = refreshed("", first, (), (), "").split("\n")
    for at, line in typed:
        lines.insert(1 + at % (len(lines) - 1), line)
    once = refreshed("\n".join(lines), second, first, first, "")
    said = [line for line in once.split("\n")[1:-1] if line.strip(">")]
    wanted = [*second, *(line for _, line in typed)]
    assert sorted(said) == sorted(line for line in wanted if line.strip(">"))
    assert refreshed(once, second, [*first, *second], second, "") == once
