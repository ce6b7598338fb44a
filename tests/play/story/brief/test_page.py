"""The page that a game night is run from."""

import re

import pytest

from tests.campaign import PROJECT, Vault
from tests.play.story.chronicle.test_chronicle import DICE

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


def test_the_sample_gives_an_unpublished_page_that_says_what_to_open_with(sample):
    sample.run("advance", "--roll", "Hanging=2", "--for", "Poling north")
    page = brief(sample)
    assert [*page] == [
        *("", "Since last time", "About to happen", "At the table", "Cast", "Before you play"),
        "Your notes",
    ]
    assert sample.properties("Briefs/Brief 1491-Mirtul-01.md") == {
        "fate": "brief",
        "game_date": "1491-Mirtul-01",
        "publish": "false",
        "draft": "true",
    }
    assert "> [!tip] Open with\n> [[The Hanging of Ilse Marrow]] · " in page[""]
    assert "Then: Poling north." in page["Since last time"]
    assert "If the party bribes the gaoler: it gains a success" in page["At the table"]
    assert "*Wants:* one quiet year." in page["Cast"]
    assert "[[The Hanging of Ilse Marrow 1491-Mirtul-01]] · " in page["Before you play"]
    assert sample.json("check")["problems"] == []


@pytest.mark.parametrize("vault", ["sample-vault", "tests/format-1"])
def test_a_year_has_each_piece_once_and_no_dice(vault, tmp_path):
    played = Vault(PROJECT / vault).copy(tmp_path / "vault")
    began = played.log("Chronicle.md")[0].partition(": ")[0]
    played.run("advance", "1 year", "--no-pause")
    page = brief(played, "--since", began)
    assert not DICE.search("\n".join(page.values()))
    subjects = re.findall(r"(?m)^- \[\[([^\]|]+)", page["Since last time"])
    assert len(subjects) == len(set(subjects)) > 4


def test_it_takes_up_where_the_last_one_stopped_to_the_line(vault):
    vault.add_thread("Flood")
    vault.add_thread("Siege")
    vault.run("advance", "--roll", "Flood=2", "--roll", "Siege=11")
    vault.run("act", "Siege", "worse", "--why", "Lost the gate")
    vault.run("brief")
    vault.run("act", "Siege", "worse", "--why", "Lost the gate")
    vault.run("new", "quest", "Rats", "--description", "In the cellar.")
    vault.run("advance", "1 day")
    assert happened(vault) == {
        "Siege": "The party: Lost the gate.",
        "Rats": "On offer. In the cellar.",
    }
    assert vault.json("brief")["since"] == "1491-Mirtul-01"
    assert happened(vault, "--since", "1 Mirtul")["Flood"] == "Things got worse, and look bad."


def test_a_rename_brings_back_nothing_that_was_covered(vault):
    vault.run("new", "thread", "Flood")
    vault.run("brief")
    (vault.root / "Threads/Flood.md").rename(vault.root / "Threads/Deluge.md")
    vault.edit("Chronicle.md", "[[Flood]]", "[[Deluge]]")
    (vault.root / "Briefs/Brief 1491-Tarsakh-21.md").rename(vault.root / "Night one.md")
    vault.run("advance", "1 day")
    assert happened(vault) == {}


def test_days_that_were_not_yet_played_are_left_to_the_next(vault):
    vault.add_thread("Flood")
    vault.run("advance", "1 day")
    vault.set("Fate.md", today="1491-Mirtul-05")
    assert "but is played to" in brief(vault)["Before you play"]
    vault.run("advance", "1 day", "--roll", "Flood=20")
    assert happened(vault) == {"Flood": "Things got better, but still look bad."}


def test_rolls_are_summed_up_in_words(vault):
    add_dig(vault)
    vault.add_thread("Flood")
    vault.run("advance", "1 day")
    vault.run("brief")
    vault.run("advance", "--roll", "Flood=2")
    vault.run("advance", "1 week", "--roll", "Flood=20")
    assert happened(vault) == {
        "Flood": "Things got worse, then better, but still look bad.",
        "Dig": "They dig (twice). Progress rose from 6 to 8.",
    }


def test_what_is_about_to_happen_comes_soonest_first(vault):
    add_dig(vault)
    vault.write("Feud.md", "---\nfate: conflict\nside_3: Rooks\nside_18: Gulls\nbalance: 17\n---\n")
    vault.add_thread("Flood", failures=2, deadline="3 weeks (the rains)")
    vault.add_thread("Calm", failures=1, deadline="1 year")
    fair = "- [ ] On 1491-Tarsakh-24: stub The fair opens; [[Calm]] failure; interrupt\n"
    vault.add_thread("Fair", f"## Fate triggers\n{fair}")
    assert [(each["note"], each["text"]) for each in vault.json("brief")["coming"]] == [
        ("Fair", "In 3 days, on 1491-Tarsakh-24: “The fair opens”; Calm takes a setback."),
        ("Dig", "Progress now 6. At 9: “The crypt is open”, and it ends."),
        (
            "Flood",
            "One setback from a turn for the worse. Its time runs out in 3 weeks, "
            "after 1491-Mirtul-20 (the rains).",
        ),
        ("Feud", "One step from a win for Gulls, over Rooks."),
    ]


def test_rumours_that_are_due_come_by_place(vault):
    vault.add_thread("Flood", rumour="The weir leaks.", rumour_where='"[[Millbrook]]"')
    vault.add_thread("Siege", rumour="Horse is on the menu.")
    vault.add_thread("Later", rumour="Not yet.", rumour_delay="2 weeks")
    assert brief(vault)["At the table"].split("\n")[1:] == [
        *("- [[Millbrook]]", "\t- “The weir leaks.” ([[Flood]])"),
        *("- Anywhere", "\t- “Horse is on the menu.” ([[Siege]])"),
    ]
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
    first, second = brief(vault)["Before you play"].split("\n")
    assert first.startswith("- **Problem** in [[Siege]], line 2: ")
    assert second.endswith("Written, but not yet settled: “It bursts.”")


def test_about_somebody_has_their_whole_history_and_nobody_elses(sample):
    sample.run("advance", "--roll", "Hanging=2")
    sample.run("brief")
    sample.run("advance", "1 day")
    before = sample.snapshot()
    said = sample.run("brief", "--about", "crake")
    assert said.startswith("Magistrate Oddny Crake · ")
    assert "1491-Ches-01: Pans or Channels · Began." in said
    assert "1491-Mirtul-01: The Hanging of Ilse Marrow · A turn for the worse." in said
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
    vault.run("brief")
    vault.run("twist", "Flood", "--description", "The weir bursts.")
    vault.run("advance", "1 day")
    assert "Open with\n> [[Flood]] · **What happened:** The weir bursts.\n" in brief(vault)[""]


def test_threads_that_only_drifted_share_a_line(vault):
    for name in ("Flood", "Siege", "Fair", "Feud"):
        vault.add_thread(name)
    vault.run("advance", "1 day")
    vault.run("brief")
    vault.run("act", "Feud", "failure", "--why", "Took sides")
    rolls = ("Flood=2", "Siege=2", "Fair=20", "Feud=20")
    vault.run("advance", *(word for roll in rolls for word in ("--roll", roll)))
    assert brief(vault)["Since last time"].split("\n") == [
        "- [[Feud]] · **The party:** Took sides. Things got worse. Since then, things got better.",
        "- **Going worse** · [[Flood]] and [[Siege]].",
        "- **Going better** · [[Fair]].",
    ]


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


def test_what_is_about_to_happen_says_what_it_is_and_what_it_would_set_off(vault):
    whens = "- [ ] When [[Flood]] twists badly: start; [[Flood]] worse\n"
    whens += "- [ ] When [[Flood]] twists well: close\n- [ ] If the party brings bread: better\n"
    vault.add_thread("Riots", f"## Fate triggers\n{whens}", fate_state="dormant")
    vault.add_thread("Flood", "The weir leaks.\n", failures=2)
    vault.run("brief")
    vault.run("advance", "1 day")
    page = brief(vault)
    assert page["About to happen"].split("\n") == [
        "- [[Flood]] · One setback from a turn for the worse."
        " If it goes badly: [[Riots]] begins; it looks darker.",
        "\t- The weir leaks.",
    ]
    assert "- [[Riots]] · Not yet begun.\n\t- If the party brings bread" in page["At the table"]


def test_a_stubs_triggers_are_not_put_down_to_the_party(sample):
    sample.run("advance", "2 weeks")
    party, _, fallout = brief(sample)["At the table"].partition("**What else may come of it.**")
    assert "If this drives" in fallout and "If this drives" not in party


def test_a_rules_stub_is_told_apart_from_its_other_turns(vault):
    vault.write("Digging.md", RULE.replace("; stop", ""))
    vault.write("Dig.md", "---\nfate: clock\nrule: Digging\nprogress: 8\n---\n")
    vault.run("advance", "2 weeks", "--no-pause")
    vault.run("twist", "Dig", "--description", "It is empty.")
    vault.run("advance", "2 weeks")
    assert "What happened: It is empty." in happened(vault)["Dig"]
    assert "Open with\n> [[Dig]] · **What happened:** It is empty.\n" in brief(vault)[""]


def test_rumours_with_no_place_are_one_plain_list(vault):
    vault.add_thread("Siege", rumour="Horse is on the menu.")
    assert brief(vault)["At the table"].split("\n")[1:] == ["- “Horse is on the menu.” ([[Siege]])"]


def test_word_of_a_thread_comes_after_how_it_went(vault):
    vault.add_thread("Flood", rumour="The weir leaks.")
    vault.run("brief")
    vault.run("news", "--tell", "Flood")
    vault.run("advance", "--roll", "Flood=2")
    assert happened(vault) == {
        "Flood": "Things got worse. Word reached the party: “The weir leaks.”"
    }


def test_a_twist_that_the_party_heard_of_weeks_ago_does_not_open_the_night(sample):
    page = brief(sample)
    assert "**A turn for the better.** The deserters" in page["Since last time"]
    assert "Open with\n> [[The Dyke Is Failing]] · " in page[""]


def test_what_has_yet_to_begin_does_not_open_the_night(vault):
    vault.run("new", "thread", "Flood", "--description", "The weir groans.")
    vault.run("new", "thread", "Riots", "--starts", "3 weeks")
    page = brief(vault)
    assert "Open with\n> [[Flood]] · " in page[""]
    assert "[[Riots]]" in page["About to happen"]
