"""The page that a game night is run from."""

import re

import pytest

from tests.campaign import PROJECT, Vault
from tests.play.story.chronicle.test_chronicle import DICE
from vaultfate.play.story.account import plain

RULE = """\
---
fate: rule
every: 1 week
roll: d6
---
| When | Do |
|-|-|
| 1+ | progress +1; say They dig |
| progress reaches 9 | stub The crypt is open; stop |
"""


def brief(vault, *flags):
    """Its sections, by heading."""
    vault.run("brief", *flags)
    page = vault.read(f"Briefs/Brief {vault.properties('Fate.md')['today']}.md")
    top, *parts = re.split(r"(?m)^## (.*)\n", re.sub(r"<!--.*?-->", "", page))
    return {"": top} | dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))


def add_dig(vault):
    vault.write("Digging.md", RULE)
    vault.write("Dig.md", "---\nfate: clock\nrule: Digging\nprogress: 6\n---\n")


def happened(vault, *flags):
    return {each["note"]: each["text"] for each in vault.json("brief", *flags)["happened"]}


def open_part(vault):
    text = vault.read(f"Briefs/Brief {vault.properties('Fate.md')['today']}.md")
    return plain(text.partition("-->")[2].partition("> [!note]-")[0].partition("<!--")[0])


@pytest.fixture
def towns(vault):
    """A thread in each of two towns, and the party in one."""
    for town in ("Ash", "Brig"):
        vault.write(f"Places/{town}.md", "")
    vault.write("People/Crake.md", "Location: [[Ash]]\n\nWants: one quiet year\n")
    vault.add_thread("Flood", "[[Crake]] won't mend the weir of [[Ash]].\n", failures=2)
    vault.add_thread("Siege", "An army sits round [[Brig]].\n", failures=2)
    vault.run("wrap", "--at", "Ash", "--to", "1 day")
    return vault


def test_the_sample_gives_an_unpublished_page_that_says_what_to_open_with(sample):
    sample.run("wrap", "--at", "Saltmere", "--to", "1491-Mirtul-21", "--did", "Poled north")
    page = brief(sample)
    assert [*page] == [
        *("", "Open with", "Since you were last here", "Close by", "Elsewhere"),
        *("Before you play", "Your notes"),
    ]
    assert sample.properties("Briefs/Brief 1491-Mirtul-21.md") == {
        "fate": "brief",
        "game_date": "1491-Mirtul-21",
        "publish": "false",
        "draft": "true",
    }
    assert page["Open with"].startswith("The party is back at [[Saltmere]], 4 weeks after leaving.")
    assert "“They are building a scaffold on the salt quay.”" in page["Open with"]
    assert (
        "If the party bribes the gaoler: that tips it toward a good end and buys it 2 weeks."
        in page["Close by"]
    )
    assert page["Before you play"].startswith("- [[The Hanging of Ilse Marrow 1491-Mirtul-11|")
    assert not re.search(r"Began|twice|\d{4}-\w+-\d\d\]\]", open_part(sample))
    assert sample.json("check")["problems"] == []


@pytest.mark.parametrize("vault", ["sample-vault", "tests/format-2"])
def test_a_year_of_many_pieces_fits_one_screen_and_the_json_has_them_all(vault, tmp_path):
    played = Vault(PROJECT / vault).copy(tmp_path / "vault")
    began = played.properties("Fate.md")["today"]
    for n in range(30):
        played.add_thread(f"Plot {n}", f"Plot {n} goes on, " + "and on " * 60, deadline="1 week")
    played.run("advance", "1 year", "--no-pause")
    page = brief(played, "--since", began)
    assert not DICE.search(open_part(played))
    assert len(open_part(played).split()) <= 350
    assert page["Close by"].count("\n\n") == 2
    assert all(f"[[Plot {n}]]" in "".join(page.values()) for n in range(30))
    assert {f"Plot {n}" for n in range(30)} <= happened(played, "--since", began).keys()


def test_it_opens_where_the_party_is_and_a_want_stands_beside_its_person(towns):
    towns.run("advance", "--roll", "Flood=11", "--roll", "Siege=2")
    page = brief(towns, "--since", "21 Tarsakh")
    assert page["Open with"].startswith("The party is at [[Ash]]. ")
    assert "[[Crake]] *(wants: one quiet year)*" in page["Open with"]
    assert "Siege" not in page["Open with"] + page["Close by"]
    assert page["Elsewhere"] == "- [[Siege]]: A turn for the worse. *(no word of it yet)*"


def test_a_description_is_not_given_twice_running(towns):
    assert "mend the weir" in open_part(towns)
    towns.run("advance", "1 day")
    page = brief(towns)
    assert "[[Flood]]" in page["Close by"] and "mend the weir" not in str(page)


def test_coming_back_tells_what_changed_there_however_many_briefs_ago(towns):
    towns.run("wrap", "--at", "Brig", "--to", "1 day")
    towns.run("advance", "--roll", "Flood=2", "--roll", "Siege=11")
    towns.run("twist", "Flood", "--description", "The weir of [[Ash]] bursts.")
    for _ in range(2):
        towns.run("wrap", "--did", "Waited", "--to", "1 day")
    before = towns.snapshot()
    assert "Flood: The weir of Ash bursts." in towns.run("brief", "--at", "ash")
    assert towns.snapshot() == before
    towns.run("wrap", "--at", "Ash", "--to", "1 day")
    assert "The weir of [[Ash]] bursts." in brief(towns)["Since you were last here"]
    towns.run("advance", "1 day")
    assert "Since you were last here" not in brief(towns)


def test_it_recaps_the_end_of_the_write_up_and_stages_nothing_that_play_has_passed(towns):
    towns.edit(
        "Threads/Flood.md",
        "## Fate log",
        "## Fate triggers\n- [x] If they lean on him: better\n\n## Fate log",
    )
    summary = f"## Summary\n{'They ate. ' * 90}They make for [[Brig]]."
    towns.write("Sessions/Session 1.md", f"## To do\n- [x] Map\n- [ ] Buy dice\n{summary}")
    towns.run("wrap", "Session 1", "--did", "They ate.", "--to", "1 day")
    page = brief(towns)
    assert page["Open with"].endswith("make for [[Brig]].\n\nFrom there, lead into [[Flood]].")
    assert "*As it stood:* [[Crake]]" in page["Close by"] and "mend" not in page["Open with"]
    assert "*New:* They lean on him." in page["Close by"]
    assert page["Before you play"] == "- Buy dice"
    assert "**[[Siege]]** · going badly · at [[Brig]]" in page["Close by"]


def test_the_gms_own_line_is_the_recap_and_what_the_party_ended_is_just_named(towns):
    towns.write("Sessions/Session 1.md", f"## Summary\n{'They dug all day. ' * 9}Roll initiative.")
    towns.edit("Threads/Flood.md", "won't", "can't")
    ends = "[[Flood]] finish; [[Siege]] close"
    towns.run("wrap", "Session 1", "--did", "Saved the town", "--do", ends, "--to", "1 day")
    page = brief(towns)
    assert page[""].strip().endswith("Saved the town. That was the end of [[Flood]] and [[Siege]].")
    assert "Roll initiative.\n" in page["Open with"] and "Elsewhere" not in page


def test_what_the_gm_has_just_put_in_play_is_close_by_wherever_it_is(towns):
    towns.run("wrap", "--to", "1 day", "--thread", "The tunnel: somebody digs under [[Brig]].")
    assert re.findall(r"(?m)^\*\*\[\[(.*?)]", brief(towns)["Close by"]) == ["Flood", "The tunnel"]


def test_a_twist_is_new_only_once_though_its_rumour_waits(towns):
    towns.run("advance", "--roll", "Flood=2", "--roll", "Siege=11")
    towns.set(towns.notes_in("Twists")[0], rumour="Boats are dear.", rumour_where="Brig")
    towns.run("twist", "Flood", "--description", "The weir of [[Ash]] bursts.")
    for _ in range(3):
        towns.run("wrap", "--to", "1 day")
    assert "Flood" not in happened(towns)


@pytest.mark.parametrize("delay", ["1491-Tarsakh-23", ""])
def test_a_rumour_from_before_a_twist_is_folded_away(towns, delay):
    towns.set("Threads/Flood.md", rumour="The weir creaks.", rumour_delay=delay)
    towns.run("advance", "--roll", "Flood=2", "--roll", "Siege=11")
    towns.run("twist", "Flood", "--description", "The weir of [[Ash]] bursts.")
    assert "creaks" in str(brief(towns)) and "creaks" not in open_part(towns)


def test_the_dead_want_nothing_and_open_no_scene(towns):
    towns.run("act", "Flood", "[[Crake]] dies")
    towns.run("advance", "1 day")
    page = brief(towns)
    assert "Crake" not in page["Open with"] and "quiet year" not in str(page)
    towns.edit("Threads/Flood.md", "won't mend", "is mending")
    towns.run("advance", "1 day")
    assert "Crake" not in brief(towns)["Open with"]
    assert "Give the death of [[Crake]] its moment." in page[""]


def test_word_of_a_twist_elsewhere_is_due_and_then_heard(towns):
    towns.set("Threads/Siege.md", rumour="Horse is on the menu.", rumour_where="Brig")
    towns.run("advance", "--roll", "Flood=11", "--roll", "Siege=2")
    page = brief(towns)
    assert "Horse" not in page["Open with"] and page["Elsewhere"].endswith("of it is due)*")
    towns.run("news", "--tell", "Siege")
    assert brief(towns)["Elsewhere"].endswith("*(the party has heard)*")


def test_it_takes_up_where_the_last_one_stopped_to_the_line(vault):
    vault.add_thread("Flood")
    vault.add_thread("Siege")
    vault.run("advance", "--roll", "Flood=2", "--roll", "Siege=11")
    vault.run("act", "Siege", "worse", "--why", "Lost the gate")
    vault.run("brief")
    vault.run("act", "Siege", "worse", "--why", "Lost the keep")
    vault.run("new", "quest", "Rats", "--description", "In the cellar.")
    vault.run("advance", "1 day")
    assert happened(vault) == {
        "Siege": "The party: Lost the keep.",
        "Rats": "In the cellar.",
    }
    assert vault.json("brief")["since"] == "1491-Mirtul-01"
    assert happened(vault, "--since", "1 Mirtul")["Flood"] == "It went badly of late."


def test_a_rename_brings_back_nothing_that_was_covered(vault):
    vault.run("new", "thread", "Flood")
    vault.run("brief")
    (vault.root / "Threads/Flood.md").rename(vault.root / "Threads/Deluge.md")
    vault.edit("Chronicle.md", "[[Flood]]", "[[Deluge]]")
    vault.write(
        night := "Briefs/Brief 1491-Tarsakh-21.md", vault.read(night).replace("Flood", "Deluge")
    )
    (vault.root / night).rename(vault.root / "Night one.md")
    vault.run("advance", "1 day")
    assert happened(vault) == {}


def test_days_that_were_not_yet_played_are_left_to_the_next(vault):
    vault.add_thread("Flood")
    vault.run("advance", "1 day")
    vault.set("Fate.md", today="1491-Mirtul-05")
    assert "but is played to" in brief(vault)["Before you play"]
    vault.run("advance", "1 day", "--roll", "Flood=20")
    assert happened(vault) == {"Flood": "It went well of late."}


def test_rolls_are_summed_up_in_words(vault):
    add_dig(vault)
    vault.add_thread("Flood")
    vault.run("advance", "1 day")
    vault.run("brief")
    vault.run("advance", "--roll", "Flood=2")
    vault.run("advance", "1 week", "--roll", "Flood=20")
    assert happened(vault) == {
        "Flood": "It went back and forth.",
        "Dig": "They dig. Progress went from 6 to 8.",
    }


def test_what_is_about_to_happen_comes_soonest_first(vault):
    add_dig(vault)
    vault.write("Feud.md", "---\nfate: conflict\nside_3: Rooks\nside_18: Gulls\nbalance: 17\n---\n")
    vault.add_thread("Flood", failures=2, deadline="3 weeks (the rains)")
    vault.add_thread("Calm", failures=1, deadline="1 year")
    fair = "- [ ] On 1491-Tarsakh-24: stub The fair opens; [[Calm]] failure; interrupt\n"
    vault.add_thread("Fair", f"## Fate triggers\n{fair}")
    assert [(each["note"], each["text"]) for each in vault.json("brief")["coming"]] == [
        (
            "Fair",
            "3 days from now, on 1491-Tarsakh-24: that brings “The fair opens” "
            "and tips Calm toward a bad end.",
        ),
        ("Dig", "Progress is at 6. At 9: that brings “The crypt is open” and ends it."),
        (
            "Flood",
            "It is on the brink of a turn for the worse. Its time runs out in 3 weeks, "
            "after 1491-Mirtul-20 (the rains).",
        ),
        ("Feud", "A win for Gulls over Rooks is close."),
    ]


def test_rumours_that_are_due_have_their_places(vault):
    vault.add_thread("Flood", rumour="The weir leaks.", rumour_where='"[[Millbrook]]"')
    vault.add_thread("Siege", rumour="Horse is on the menu.")
    vault.add_thread("Later", rumour="Not yet.", rumour_delay="2 weeks")
    assert "Not yet" not in str(brief(vault))
    assert vault.json("brief")["rumours"][0] == {
        "name": "Flood",
        "text": "The weir leaks.",
        "where": "Millbrook",
    }


def test_a_problem_and_a_stub_that_is_written_but_not_ticked_wait(vault):
    vault.add_thread("Flood", failures=2)
    vault.run("advance", "--roll", "Flood=2")
    [stub] = vault.notes_in("Twists")
    vault.edit(stub, "## New description\n", "## New description\nIt bursts.\n")
    vault.add_thread("Siege", status="Dier")
    first, second = brief(vault)["Before you play"].split("\n")[:2]
    assert first.startswith("- Look at [[Siege]], line 2: ")
    assert second.endswith("written, but not yet settled.")


def test_about_somebody_has_their_whole_history_and_nobody_elses(sample):
    sample.run("advance", "--roll", "Hanging=2")
    sample.run("brief")
    sample.run("advance", "1 day")
    before = sample.snapshot()
    said = sample.run("brief", "--about", "crake")
    assert said.startswith("Magistrate Oddny Crake · ")
    assert "1491-Ches-01: Pans or Channels: The Salters Guild against" in said
    assert "1491-Mirtul-01: The Hanging of Ilse Marrow: A turn for the worse." in said
    assert "Drowned Bell" not in said
    assert sample.snapshot() == before


def test_about_finds_an_alias_and_a_name_that_is_not_linked(vault):
    vault.write("People/Oddny Crake.md", "---\naliases: [The Beak]\n---\n")
    vault.add_thread("Trial", "It is up to Oddny Crake.\n")
    vault.add_thread("Flood")
    assert [*happened(vault, "--about", "the beak")] == ["Trial"]


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        (("--since", "31 Mirtul"), "Mirtul has 30 days"),
        (("--since", "1500-Ches-01"), "it is only 1491-Tarsakh-21"),
        (("--about", "Ilse Morrow"), "Did you mean Ilse Marrow"),
        (("--about", "The Salt"), "fits several notes"),
    ],
)
def test_a_bad_date_or_name_is_refused(sample, flags, why):
    assert why in sample.refused("brief", *flags)


def test_undo_takes_a_brief_back(sample):
    before = sample.snapshot(dashboard=False)
    sample.run("brief")
    sample.run("undo")
    assert sample.snapshot(dashboard=False) == before


def test_a_twist_that_was_written_after_the_last_brief_opens_the_next(vault):
    vault.add_thread("Flood", failures=2)
    vault.add_thread("Siege", failures=2)
    vault.run("advance", "--roll", "Flood=2", "--roll", "Siege=11")
    vault.run("advance", "1 day")
    vault.run("brief")
    vault.run("twist", "Flood", "--description", "The weir bursts.")
    vault.run("advance", "1 day")
    assert "The weir bursts." in brief(vault)["Open with"]
    vault.run("advance", "1 day")
    assert "The weir bursts." not in str(brief(vault))


def test_a_conflicts_rolls_are_told_apart_from_what_the_party_did(vault):
    vault.write("Feud.md", "---\nfate: conflict\nside_3: Rooks\nside_18: Gulls\nbalance: 12\n---\n")
    vault.run("advance", "1 day")
    vault.run("brief")
    vault.run("advance", "1 day")
    # A roll each way, which comes to nothing.
    for move in ("12 → 13, toward Gulls", "13 → 12, toward Rooks"):
        vault.write(
            "Feud.md",
            vault.read("Feud.md") + f"- 1491-Tarsakh-23: 3d6: 4 + 4 + 4 = 12. Balance {move}.\n",
        )
    vault.run("act", "Feud", "toward Gulls 2", "--why", "Burned a nest")
    assert happened(vault) == {"Feud": "The party: Burned a nest. Gulls gained ground."}


def test_what_is_about_to_happen_says_what_it_would_set_off(vault):
    whens = "- [ ] When [[Flood]] twists badly: start; [[Flood]] worse\n"
    whens += "- [ ] When [[Flood]] twists well: close\n- [ ] If the party brings bread: better\n"
    vault.add_thread("Riots", f"## Fate triggers\n{whens}", fate_state="dormant")
    vault.add_thread("Flood", "The weir leaks.\n", failures=2)
    vault.run("brief")
    vault.run("advance", "1 day")
    page = brief(vault)
    assert (
        "- *If nobody acts:* It is on the brink of a turn for the worse."
        " If it goes badly: that starts [[Riots]] and tips it toward a bad end."
    ) in page["Close by"]


def test_a_twist_that_the_party_heard_of_weeks_ago_does_not_open_the_night(sample):
    page = brief(sample)
    assert "The deserters" in str(page) and "deserters" not in page["Open with"]


def test_what_has_yet_to_begin_does_not_open_the_night(vault):
    vault.run("new", "thread", "Flood", "--description", "The weir groans.")
    vault.run("new", "thread", "Riots", "--starts", "3 weeks")
    page = brief(vault)
    assert "[[Flood]]" in page["Open with"]
    assert "Riots" not in page["Open with"] + page["Close by"].partition("The rest")[0]


def test_a_status_that_a_trigger_would_set_is_told_in_words(vault):
    vault.add_thread(
        "Flood", "Wet.\n\n## Fate triggers\n- [ ] If they open the sluice: status Dire\n"
    )
    assert "If they open the sluice: that leaves it dire." in brief(vault)["Close by"]
