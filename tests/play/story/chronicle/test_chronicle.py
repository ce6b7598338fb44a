"""The Chronicle reads as history."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.campaign import PROJECT, Vault
from tests.ground.markdown.test_edits import NEWLINES, bodies
from vaultfate.core.quoting import quote
from vaultfate.ground.markdown.edits import LinesEdit, apply_edits
from vaultfate.ground.markdown.links import Names
from vaultfate.ground.markdown.note import Note

DICE = re.compile(r"Fate Check|\dd\d|\bd\d+:|rolled|\d/3|→")
WEIR = "The weir at [[Millbrook]] leaks, and [[Reeve Ash|the reeve]] knows it.\n"
STUB = "Twists/Flood 1491-Mirtul-01.md"


def told(vault):
    return [line.partition(": ")[2] for line in vault.log("Chronicle.md")]


def twist(vault):
    vault.add_thread("Flood", WEIR, failures=2)
    vault.run("advance", "--roll", "Flood=2")


def test_a_thread_begins_twists_and_goes_on_in_the_gms_words_under_its_months(vault):
    twist(vault)
    vault.run("twist", "Flood", "--status", "Dire", "--description", "[[Millbrook]] is a lake")
    assert vault.read("Chronicle.md").partition("as you like.\n\n")[2] == (
        "## Tarsakh 1491\n"
        f"- 1491-Tarsakh-21: [[Flood]] · **Began.** {WEIR}\n"
        "## Mirtul 1491\n"
        "- 1491-Mirtul-01: [[Flood]] · **A turn for the worse.** See [[Flood 1491-Mirtul-01]]."
        " · *with* [[Millbrook]], [[Reeve Ash]]\n"
        "- 1491-Mirtul-01: [[Flood]] · **What happened:** [[Millbrook]] is a lake."
        " It now looks dire."
        " · *with* [[Reeve Ash]]\n"
    )


def test_a_description_written_late_is_told_at_the_twist(vault):
    vault.run("new", "thread", "Flood")
    vault.edit("Threads/Flood.md", "## Fate log", f"{WEIR}\n## Fate log")
    vault.set("Threads/Flood.md", failures=2)
    vault.run("advance", "--roll", "Flood=2")
    assert told(vault)[1].startswith(f"[[Flood]] · {WEIR.strip()} **A turn for the worse.**")


def test_a_description_that_leads_into_a_list_takes_it_along_and_names_link_their_notes(vault):
    vault.write("Factions/The Red Hand.md", "")
    vault.write("Spells/Light.md", "")
    vault.add_thread(
        "Raid", "Light fails. The party has:\n\n- fought the Red Hand\n- fled\n\nMore.\n"
    )
    vault.run("advance", "1 day")
    assert told(vault) == [
        "[[Raid]] · **Began.** Light fails. The party has: fought the Red Hand; fled."
        " · *with* [[The Red Hand]]"
    ]


def test_what_the_gm_wrote_is_told_though_the_thread_ends(vault):
    twist(vault)
    vault.edit(STUB, "## New description\n", "## New description\nThe party dug a sluice.\n")
    vault.run("twist", "Flood", "--handled")
    assert "· **The party dealt with it.** The party dug a sluice. ·" in told(vault)[-1]


def test_what_happened_in_a_won_conflict_is_told_of_the_conflict(vault):
    vault.write(
        "Feud.md", "---\nfate: conflict\nside_3: '[[Rooks]]'\nside_18: B\nbalance: 3\n---\n"
    )
    vault.run("advance", "1 day")
    [stub] = vault.notes_in("Twists")
    vault.edit(stub, "## What happened\n", "## What happened\nThey burned the nests.\n")
    vault.run("twist", "Feud")
    assert (
        told(vault)[-1] == "[[Feud]] · **What happened:** They burned the nests. · *with* [[Rooks]]"
    )


def test_a_year_adds_no_dice_and_leaves_older_lines_as_they_were(tmp_path):
    old = Vault(PROJECT / "tests/format-1").copy(tmp_path / "old")
    before = old.read("Chronicle.md")
    old.run("advance", "1 year", "--no-pause")
    assert old.read("Chronicle.md").startswith(before)
    added = old.read("Chronicle.md").removeprefix(before)
    assert "A turn for the" in added
    assert not DICE.search(added)


def test_undo_takes_a_months_heading_away_with_its_lines_and_keeps_the_gms(vault):
    vault.add_thread("Flood", deadline="2 weeks")
    vault.add_thread("Siege", deadline="6 weeks")
    vault.run("advance", "1 day")
    before = vault.read("Chronicle.md")
    vault.run("advance", "7 weeks", "--no-pause")
    vault.edit("Chronicle.md", "as you like.", "as you like. %% Mine %%")
    vault.run("undo")
    assert vault.read("Chronicle.md") == before.replace("you like.", "you like. %% Mine %%")


def test_a_world_that_counts_days_has_a_heading_for_each_thirty(bare_vault):
    bare_vault.run("init", "--calendar", "days", "--today", "Day 31")
    bare_vault.run("new", "thread", "Flood")
    assert "## Days 31 to 60\n- Day 31: " in bare_vault.read("Chronicle.md")


def test_a_reason_typed_by_hand_is_told_once(vault):
    vault.run("new", "quest", "Rats", "--tier", "5")
    vault.run("advance", "10 weeks")
    vault.set("Quests/Rats.md", reason="The cat came back")
    vault.run("advance")
    vault.run("advance")
    assert told(vault)[1:] == [
        "[[Rats]] · **No longer on offer.**",
        "[[Rats]] · **Why it went:** The cat came back.",
    ]


def test_the_dashboard_tells_all_of_a_jump_that_paused(vault):
    vault.add_thread("Flood", failures=2)
    vault.add_thread("Siege", deadline="3 weeks")
    assert vault.json("advance", "5 weeks", "--roll", "Flood=2")["paused"]
    while vault.json("advance")["paused"]:
        pass
    account = vault.read("Fate.md").partition("last advance brought")[2].partition("\n\n")[0]
    assert account.startswith("\n- 1491-Mirtul-01: [[Flood]]: A turn for the worse.\n")
    assert account.count("[[Siege]]") == 1
    assert not DICE.search(account)


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("A %% secret\n\nplan %% fails <!-- x -->", "A fails."),
        ("> [!note] Hark\n> - one,\n> - two! ^id", "Hark one, two!"),
        ("It is #urgent, cost:: 3 ![[map.png]]", r"It is \#urgent, cost:\: 3."),
        (
            "Ask [her](../People/Ilse.md) or [[Ilse#Past|him]]",
            "Ask [[Ilse|her]] or [[Ilse#Past|him]].",
        ),
        ("## Title\n```\ncode\n```\nA `tick <% x", r"A \`tick \<\% x."),
        ("Took:\n- Bo (alive)\n- “Ox”\n- a boat", "Took: Bo (alive); “Ox”; a boat."),
        ("Meet **[[People/Ilse]]** and:", "Meet [[People/Ilse|Ilse]] and…"),
        ("One long sentence here. " * 30, ("One long sentence here. " * 17).strip()),
        ("word " * 83 + "[[A long name that is cut]]", "word " * 82 + "word…"),
    ],
    ids=range(9),
)
def test_quoted_words_stay_words_on_one_line(typed, quoted):
    assert quote(typed, "Threads/Flood.md", Names(["People/Ilse.md"])) == quoted


def test_a_deed_and_its_effects_share_a_line(vault):
    vault.add_thread("Flood", deadline="1491-Kythorn-01")
    vault.run("act", "Flood", "success; deadline +2 weeks", "--why", "Bribed the reeve")
    assert told(vault)[1:] == [
        "[[Flood]] · **The party:** Bribed the reeve. Things got better."
        " It now has until 1491-Kythorn-21."
    ]


def test_a_ticked_trigger_and_the_piece_that_it_wakes_are_told(vault):
    vault.add_thread("Riots", "Bread is dear.\n", fate_state="dormant")
    vault.add_thread(
        "Flood", "## Fate triggers\n- [x] If the weir breaks: worse; [[Riots]] start\n"
    )
    vault.run("advance", "1 day")
    assert told(vault) == [
        "[[Flood]] · **Began.** The weir breaks. It now looks dire.",
        "[[Riots]] · In the wake of [[Flood]]: **Began.** Bread is dear.",
    ]


@given(bodies(), NEWLINES, st.permutations(["Fate log", "Ches 1491", "Other", "Hammer 1492"]))
def test_many_months_added_at_once_come_out_as_they_would_one_by_one(body, newline, headings):
    note = one_by_one = Note("A.md", f"---\nfate: chronicle\n---\n{body}".replace("\n", newline))
    edits = [LinesEdit(heading, (f"- Day 8: {heading}",)) for heading in headings]
    for edit in edits:
        one_by_one, _ = apply_edits(one_by_one, [edit])
    assert apply_edits(note, edits)[0].text == one_by_one.text


def test_words_that_are_withdrawn_are_no_longer_told(vault):
    twist(vault)
    vault.run("twist", "Flood", "--description", "It bursts.")
    vault.run("advance", "1 week", "--roll", "Flood=11")
    vault.run("twist", "Flood", "--reopen")
    assert "It bursts" not in str(vault.json("brief"))
    vault.run("twist", "Flood", "--description", "It holds.")
    assert "for the worse. It holds." in vault.json("brief")["happened"][0]["text"]


def test_a_twist_is_dated_on_the_day_that_it_happened(vault):
    twist(vault)
    vault.run("advance", "5 weeks", "--for", "Resting")
    vault.run("advance", "1 day", "--for", "Leaving")
    vault.run("twist", "Flood", "--description", "It bursts.")
    mirtul = vault.read("Chronicle.md").partition("## Mirtul 1491")[2].partition("##")[0]
    assert "- 1491-Mirtul-01: [[Flood]] · **What happened:** It bursts." in mirtul


@pytest.mark.parametrize("box", ["Let it fade", "The party dealt with it"])
@pytest.mark.parametrize("heading", ["## New description\n", "## What happened\n"])
def test_what_is_written_for_an_ending_reaches_the_chronicle_and_the_brief(vault, box, heading):
    twist(vault)
    vault.edit(STUB, "## Settle it", f"{heading * ('New' not in heading)}They dug.\n\n## Settle it")
    vault.tick(STUB, box)
    vault.run("brief")
    assert "They dug." in told(vault)[-1]
    assert "They dug." in vault.read("Briefs/Brief 1491-Mirtul-01.md")


@pytest.mark.parametrize("piece", ["Flood", "Feud"])
def test_what_the_gm_wrote_links_somebody_named_by_part_of_their_name(vault, piece):
    vault.write("People/Brother Tull.md", "")
    vault.write("Feud.md", "---\nfate: conflict\nside_3: A\nside_18: B\nbalance: 3\n---\n")
    vault.add_thread("Flood", failures=2)
    vault.run("advance", "--no-pause", "--roll", "Flood=2")
    vault.run("twist", piece, "--description", "Tull rows out.")
    line = f"[[{piece}]] · **What happened:** Tull rows out. · *with* [[Brother Tull]]"
    assert line in told(vault)


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("*The crier shouts:*", "*The crier shouts…*"),
        ("*Fog lies on the quay. A bell rings far out in it.*", "*Fog lies on the quay.*"),
    ],
)
def test_italics_end_where_their_quotation_does(typed, quoted):
    assert quote(typed, "Threads/Flood.md", Names([]), 30) == quoted
