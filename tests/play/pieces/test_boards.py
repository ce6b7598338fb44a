import re
from fractions import Fraction

import icepool
import pytest
from icepool import d

from tests.odds import events_on, exact_odds, odds_of, world_of
from vaultfate.play.pieces.quests.rules import Quest

INN = "Job boards/Inn.md"
HUNT = "Quests/Hunt (Inn) 1491-Mirtul-01.md"
HEAD = "| Job | Die | Tier |\n| --- | --- | --- |\n"


def add_board(vault, body="", path=INN):
    vault.write(path, f"---\nfate: jobs\n---\n{body}")


def tiers_posted(world):
    def play(dice):
        [rolled] = events_on(world, dice)
        return tuple(roll.quest.tier if roll.quest else 0 for roll in rolled.rolls)

    return exact_odds(play)


def test_a_plain_board_posts_on_a_1_in_6_at_any_tier(vault):
    add_board(vault)
    expected = (d(6) == 1).if_else(d(5), 0).map(lambda tier: (tier,))
    assert tiers_posted(world_of(vault)) == odds_of(expected)


def test_each_type_of_job_rolls_its_own_die(vault):
    add_board(vault, HEAD + "| Lair | d4 | 5 |\n| Small | d6 | 3 |\n| Large | d8 | 1 |\n")
    dice = ((d(sides) == 1).if_else(tier, 0) for sides, tier in ((4, 5), (6, 3), (8, 1)))
    odds = tiers_posted(world_of(vault))
    assert odds == odds_of(icepool.map(lambda *tiers: tiers, *dice))
    assert odds[5, 3, 1] == Fraction(1, 192)


def test_a_new_job_is_a_secret_quest_note_that_first_rolls_a_week_later(vault):
    add_board(vault, HEAD + "| Hunt | d1 | 4 |\n")
    events = vault.json("advance", "2 weeks")["events"]
    hunt = [(e["date"], e["kind"]) for e in events if e["note"] == "Hunt (Inn) 1491-Mirtul-01"]
    assert hunt == [("1491-Mirtul-01", "job"), ("1491-Mirtul-11", "quest")]
    expected = {"fate": "quest", "tier": "4", "board": "[[Inn]]", "publish": "false"}
    assert expected.items() <= vault.properties(HUNT).items()
    assert "**Premise:** Hunt. The patron " in vault.read(HUNT)
    assert (
        vault.log(INN)[1] == "1491-Mirtul-01: Hunt d1: 1. **New**: [[Hunt (Inn) 1491-Mirtul-01]]."
    )


def test_a_job_is_one_line_with_a_patron_and_a_place_from_around_its_board(vault):
    vault.write("Places/Eastby.md", "A town, whose reeve is [[Oda]].\n")
    vault.write("People/Oda.md", "---\nlocation: Eastby\n---\nThe reeve.\n")
    vault.write("People/Far Fred.md", "Nobody here knows him.\n")
    add_board(vault, "It hangs in [[Eastby]].\n\n" + HEAD + "| Hunt | d1 | 4 |\n")
    vault.run("advance")
    line = r"\*\*Premise:\*\* Hunt\. \[\[Oda\]\] [a-z, ]+\. Ask at \[\[Eastby\]\]\."
    assert re.search(f"(?m)^{line}$", vault.read(HUNT))


def post_one_and_pause(vault):
    vault.set("Fate.md", quest_levels=1)
    add_board(vault, HEAD + "| Hunt | d1 | 1 |\n")
    vault.run("advance")
    vault.set(INN, fate_state="paused")


def test_a_job_that_nobody_used_is_cleared_away_and_leaves_its_line(vault):
    post_one_and_pause(vault)
    notice, before = vault.log(HUNT)[0].partition("Premise: ")[2], vault.snapshot(dashboard=False)
    vault.run("advance", "20 weeks")
    assert vault.notes_in("Quests") == []
    assert vault.log(INN)[1] == f"1491-Mirtul-01: Hunt d1: 1. **New**: “{notice}” (gone)."
    assert "lacks" not in vault.run("status") and "Hunt (Inn)" not in vault.read("Fate.md")
    vault.run("undo")
    assert vault.snapshot(dashboard=False) == before


@pytest.mark.parametrize(
    "use",
    [
        lambda vault: vault.edit(HUNT, "> [!todo]", "- Who is the boar?\n\n> [!todo]"),
        lambda vault: vault.edit(HUNT, "The patron", "Old Meg"),
        lambda vault: vault.write(HUNT, vault.read(HUNT) + "- 1491-Mirtul-02: They asked.\n"),
        lambda vault: vault.write(HUNT, vault.read(HUNT).rstrip() + " Tell Sam.\n"),
        lambda vault: vault.edit(HUNT, "tier: 1", "tier: 1 # for Sam"),
        lambda vault: vault.set(HUNT, tags="[boar]"),
        lambda vault: vault.set(HUNT, job="The great boar of Eastby"),
        lambda vault: vault.write("Night 3.md", "They read [[hunt (inn) 1491-Mirtul-01|it]].\n"),
        lambda vault: vault.write("Night 3.md", f"[It]({HUNT.replace(' ', '%20')})\n"),
        lambda vault: vault.edit(INN, "| Job", f"See [[{HUNT[7:-3]}]].\n\n| Job"),
        lambda vault: vault.edit("Fate.md", "This note", f"[[{HUNT[7:-3]}]]. This note"),
        lambda vault: vault.run("act", "Hunt", "say They haggled"),
    ],
)
def test_a_job_that_the_gm_wrote_in_or_linked_to_is_kept_when_it_goes(vault, use):
    post_one_and_pause(vault)
    use(vault)
    vault.run("advance", "20 weeks")
    assert vault.properties(HUNT)["fate_state"] == "gone"


def test_a_job_whose_tier_was_changed_on_another_device_is_kept_when_it_goes(vault):
    post_one_and_pause(vault)
    vault.set("Fate.md", quest_levels=2)
    vault.set(HUNT, tier=2)
    (vault.root / ".vaultfate/memory.json").unlink()
    vault.run("advance", "20 weeks")
    assert vault.properties(HUNT)["fate_state"] == "gone"


def test_a_job_that_the_gm_filed_away_is_kept_when_it_goes(vault):
    post_one_and_pause(vault)
    vault.write(moved := HUNT.replace("Quests/", "Ideas/"), vault.read(HUNT))
    (vault.root / HUNT).unlink()
    vault.run("advance", "20 weeks")
    assert vault.properties(moved)["fate_state"] == "gone"


def test_a_renamed_job_plays_on_and_stays_on_its_board(vault):
    add_board(vault, HEAD + "| Hunt | d1 | 1 |\n")
    vault.run("advance")
    (vault.root / HUNT).rename(vault.root / "Quests/The White Boar.md")
    assert vault.json("status")["boards"][0]["empty"] is False
    vault.run("advance")
    assert vault.log("Quests/The White Boar.md")[-1].startswith("1491-Mirtul-11: d10: ")
    assert HUNT not in vault.notes_in("Quests")
    assert {quest.title for quest in world_of(vault).every(Quest)} == {
        "The White Boar",
        "Hunt (Inn)",
    }


def test_a_job_that_the_gm_began_survives_an_undo_and_is_not_posted_twice(vault):
    add_board(vault, HEAD + "| Hunt | d1 | 1 |\n")
    vault.run("advance")
    vault.edit(HUNT, "> [!todo]", "A boar, white as salt.\n\n> [!todo]")
    begun = vault.read(HUNT)
    vault.run("undo")
    (vault.root / HUNT).rename(vault.root / "Quests/Boar.md")
    vault.run("advance")
    assert vault.notes_in("Quests") == ["Quests/Boar.md"]
    assert vault.read("Quests/Boar.md") == begun


def test_boards_in_two_towns_never_share_a_file_name_in_any_letter_case(vault):
    add_board(vault, HEAD + "| Hunt | d1 | 1 |\n", "Eastby/Inn.md")
    add_board(vault, HEAD + "| hunt | d1 | 2 |\n", "Westby/Inn.md")
    vault.write("Lore/Hunt (Inn) 1491-Mirtul-01.md", "Mine.\n")
    vault.run("advance")
    assert {path: vault.properties(path)["board"] for path in vault.notes_in("Quests")} == {
        "Quests/Hunt (Inn) 1491-Mirtul-01 2.md": "[[Eastby/Inn|Inn]]",
        "Quests/hunt (Inn) 1491-Mirtul-01 3.md": "[[Westby/Inn|Inn]]",
    }


def test_an_empty_board_waits_for_nobody_and_takes_a_pinned_quest(vault):
    assert "Waiting" not in vault.run("new", "jobs", "Inn")
    assert vault.json("status")["boards"][0]["empty"] is True
    vault.write("Quests/Rats.md", '---\nfate: quest\ntier: 1\nboard: "[[Inn]]"\n---\n')
    assert vault.json("status")["boards"][0]["empty"] is False


def test_a_week_with_nothing_new_is_shown_and_adds_no_line(vault):
    add_board(vault, HEAD + "| Hunt | d1000 | 1 |\n")
    assert vault.run("advance", "3 weeks").count("Nothing new.") == 3
    assert vault.log(INN) == ["1491-Tarsakh-21: Opened."]
    assert vault.properties(INN)["last_check"] == "1491-Mirtul-21"


def test_a_paused_board_makes_up_for_no_missed_weeks(vault):
    add_board(vault, HEAD + "| Hunt | d1 | 1 |\n")
    vault.set(INN, fate_state="paused")
    vault.run("advance", "3 weeks")
    vault.set(INN, fate_state="open")
    vault.run("advance")
    assert vault.notes_in("Quests") == ["Quests/Hunt (Inn) 1491-Kythorn-01.md"]


def test_a_boards_table_is_read_as_people_type_it(vault):
    add_board(
        vault,
        "### Work\n| TIER | Notes | **Type of job** | dice |\n|-|-|-|-|\n"
        "| Tier 2 | wet | [[Lairs\\|Lair hunt]] | 1D4 |\n| | | | |\n\n"
        "| — | | **Escort** | `d%` |\n| any | | Errand | 8 |\n\n"
        "| Regular | Drinks |\n|-|-|\n| Pell | ale |\n",
    )
    [rolled] = events_on(world_of(vault), lambda sides: sides)
    jobs = [(job.name, job.sides, job.tier) for job, _, _ in rolled.rolls]
    assert jobs == [("Lair hunt", 4, 2), ("Escort", 100, None), ("Errand", 8, None)]


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        (HEAD + "| Hunt | 2d6 | 1 |", 6, 'Die "2d6" must be one die'),
        (HEAD + "| Hunt | d0 | 1 |", 6, 'Die "d0" must be one die'),
        (HEAD + "| Hunt | | 1 |", 6, 'Die "" must be one die'),
        (HEAD + "| Hunt | d4 | 6 |", 6, 'Tier "6" must be a whole number from 1 (hardest) to 5'),
        (HEAD + "| | d4 | 1 |", 6, "this job has no name"),
        (HEAD + "| Hunt | d4 |\n| hunt | d6 |", 7, 'the job "hunt" is listed twice'),
        (HEAD + "| Hunt | d4 | 1 | 2 |", 6, '"2" is beyond the last column'),
        (
            "| Job | Chance |\n|-|-|\n| Hunt | d4 |",
            4,
            "this table needs columns headed Job and Die",
        ),
    ],
)
def test_a_bad_row_stops_the_advance_and_is_named(vault, body, line, cause):
    add_board(vault, body)
    assert f"{INN}:{line}  {cause}" in vault.refused("advance")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("- Hunt: d4\n- Dungeon: d8\n", "this board rolls one d6"),
        ("| Job | Die | Teir |\n| Hunt | d4 | 1 |\n", '"Teir" is not read. Did you mean Tier?'),
    ],
)
def test_what_a_board_would_pass_over_is_pointed_out(vault, body, cause):
    add_board(vault, body)
    [problem] = vault.json("check", code=None)["problems"]
    assert problem["line"] == 4
    assert cause in problem["message"]
