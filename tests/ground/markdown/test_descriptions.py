import pytest
from hypothesis import given
from hypothesis import strategies as st

from vaultfate.ground.markdown.descriptions import find_description, new_description_edit
from vaultfate.ground.markdown.edits import apply_edits, inverse
from vaultfate.ground.markdown.note import Note

OLD, NEW = "The weir groans.", "It is gone."
MARKED = [
    "{}",
    "# Flood\n#plot\n\n{} ^weir1\n\n## Fate triggers\n- [ ] On Day 9: start\n",
    "A remark.\n\n## Description\n{}\n\nMore.\n",
    "**Patron**: Wenna\n**Quest Description:** {}\n**Reward**: 5 gp\n",
    "- **Description**: {}\n- **Level**: 3\n",
    "**Description:**\n\n{}\n\nMore.\n",
    "**Level**:\u00a03\n**Quest\u00a0Description:**\u00a0{}\n",
    "Description:: {}\n\nMore.\n",
    "> [!info] Description\n> {}\n\nMore.\n",
]
GUESSED = [
    "{}\n\nNote to self.\n",
    "**Patron**: Wenna\n\n{}\n",
    "**Tags:** #quest\n{}\n",
    "Location: Saltmere, anywhere near the quay.\n\n{}\n",
    "Source file: day2.docx\n\n{}\n",
    "[[Home]] | [[Plots]] » [Map](Map.md)\n\n## Summary\n{}\n",
    "**GM ONLY**\n\n{}\n",
    "The Flood\n===\n{}\n",
    "Related: [[Town]], [[Ilse]]\n\n{}\n",
    "## Session notes\n### 12 March\nStew.\n\n## Hook\n{}\n",
    "> [!info] People\n> ```dataview\nLIST\nFROM #npc\n>\n\n## Overview\n{}\n",
    "Main plot\n\n{}\n",
    "**Date:** last spring\n**DM:** Ilse\n\n{}\n",
    "Une remarque.\n\n* Description :: {}\n",
    "commence à [[4 - le vieux moulin]]\n\n{}\n",
    "~~Old idea, dropped.~~\n\n{}\n",
    "~~Old idea,\ndropped.~~\n{}\n",
    "~~Old idea, dropped.~~ {}\n",
    "Eine Bemerkung.\n\n## Zusammenfassung\n{}\n",
    "Una nota.\n\n**Resumen de la misión:** {}\n",
    "Une remarque.\n\n**Résumé :** {}\n",
    "## Sitzung 3: Regen\nEintopf.\n\n## Belohnung\nGold.\n\n## Beschreibung\n{}\n",
    "---\nresume: {}\n---\nUne remarque.\n",
    "---\nZusammenfassung: {}\n---\n",
    "Wenna's errand\n\n{}\n",
    "**How the flood comes to the town**:\n\n{}\n",
    "## Summary\nSay here what the quest is about.\n- **Premise:** {}\n",
    "It suits level 3.\n\n> [!info]+ [[Flood]]\n> {}\n",
    "A remark.\n\n> [!summary]\n> {}\n",
    "{}\n\n## The reeve\n**Description:** Tall and grey.\n",
    "## Fate triggers\nThese are for later.\n\n## Hook\n{}\n",
]


def rewritten(text, new=NEW):
    note = Note("Flood.md", text)
    edited, left = apply_edits(note, [new_description_edit(note, new)])
    assert not left
    return edited.text


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("shape", MARKED)
def test_what_is_marked_or_all_that_a_note_says_is_replaced(shape, newline):
    shape = shape.replace("\n", newline)
    assert find_description(Note("Flood.md", shape.format(OLD))).text.startswith(OLD)
    assert rewritten(shape.format(OLD)) == shape.format(NEW)


@pytest.mark.parametrize("shape", GUESSED)
def test_a_guess_is_quoted_and_never_replaced(shape):
    text = shape.format(OLD)
    assert find_description(Note("Flood.md", text)).text == OLD
    edited = rewritten(text)
    assert edited.replace(f"## Description\n{NEW}", "").split() == text.split()
    assert rewritten(edited, "Mud.") == edited.replace(NEW, "Mud.")


def test_a_note_in_bullets_is_described_by_its_first_full_one():
    first = "The weir groans all night, and nobody will mend it"
    text = f"- Level 3\n- {first}\n- So it leaks\n\n## Talk\nThe reeve says good day.\n"
    assert find_description(Note("Flood.md", text))[:2] == (first, False)


@pytest.mark.parametrize(
    "heading", ["## Fate triggers", "### **fate Triggers:**", "# Fate trigger"]
)
def test_triggers_are_never_a_description(heading):
    text = f"{heading}\nFor later.\n- If the party pays: success\n**Description:** mine\n"
    assert find_description(Note("Flood.md", text)).text == ""


def test_more_than_a_paragraph_is_marked_and_a_block_id_gets_its_own_line():
    assert (
        rewritten(f"{OLD} ^weir\n", "```\nmap\n```") == "## Description\n```\nmap\n```\n\n^weir\n"
    )


def test_a_marked_description_is_found_below_a_long_list():
    shape = "- a cart\n" * 10_000 + "## Description\n{}\n"
    assert rewritten(shape.format(OLD)) == shape.format(NEW)


def test_the_start_of_a_very_long_paragraph_is_not_replaced():
    text = "## Description\n" + "The weir groans.\n" * 5000
    assert rewritten(text) == text.replace("\n", f"\n{NEW}\n\n", 1)


LINES = [
    *("", "", "# Flood", "## Notes", "### Summary", "Words here.", "More words.", "- An item."),
    *("**Patron**: Wenna", "> [!summary]", "> Quoted.", "```", "%%", "#tag", "| a |", "---"),
]


@given(st.lists(st.sampled_from(LINES), max_size=8))
def test_a_rewrite_loses_only_what_it_may_replace_and_can_be_taken_back(lines):
    note = Note("Flood.md", "\n".join(["---\n---", "**Level**: 3", *lines]))
    edit = new_description_edit(note, NEW)
    edited, _ = apply_edits(note, [edit])
    kept = iter(edited.text.split("\n"))
    assert all(line in kept for line in note.text.split("\n"))
    assert find_description(edited).text == NEW
    assert apply_edits(edited, inverse([edit]))[0].text == note.text
