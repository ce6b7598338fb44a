from fractions import Fraction

import pytest
from icepool import d

from tests.odds import events_on, exact_odds, odds_of, world_of

RATS = "Quests/Rats.md"


def add_rats(vault, properties="tier: 5"):
    vault.write(RATS, f"---\nfate: quest\n{properties}\n---\nThey are in the cellar.\n")


def rolls(vault, span):
    return [event for event in vault.json("advance", span)["events"] if event["kind"] == "quest"]


@pytest.mark.parametrize("levels", [1, 3, 5, 8])
def test_each_week_a_quest_goes_with_a_chance_of_tier_times_half_over_the_levels(vault, levels):
    vault.set("Fate.md", quest_levels=levels)
    for tier in range(1, levels + 1):
        add_rats(vault, f"tier: {tier}")
        world = world_of(vault)
        odds = exact_odds(lambda dice, world=world: events_on(world, dice)[0].gone)
        assert odds == odds_of(d(2 * levels) <= tier)
        assert odds[True] == tier * Fraction(1, 2) / levels


def test_a_quest_rolls_each_week_until_it_is_gone_and_never_after(vault):
    add_rats(vault, "tier: 2")
    world = world_of(vault)
    odds = exact_odds(lambda dice: tuple(event.gone for event in events_on(world, dice, days=21)))
    assert odds == {
        (True,): Fraction(1, 5),
        (False, True): Fraction(4, 25),
        (False, False): Fraction(16, 25),
    }


def test_a_quest_that_goes_asks_why_until_it_has_a_reason(vault):
    add_rats(vault)
    output = vault.run("advance", "10 weeks")
    assert "against tier 5. **Gone**. Why? Perhaps " in vault.log(RATS)[-1]
    assert "Rats is gone. Why?" in output
    assert "[[Rats]] is gone. Why?" in vault.read("Fate.md")
    assert "[[Rats]] · **No longer on offer.**" in vault.log("Chronicle.md")[-1]

    vault.run("close", "rats", "--reason", "The cat came back.")
    properties = vault.properties(RATS)
    assert (properties["fate_state"], properties["reason"]) == ("gone", "The cat came back.")
    assert "is gone. Why?" not in vault.read("Fate.md") + vault.run("status")


def test_a_quest_taken_on_the_command_line_stops_rolling_and_can_be_closed(vault):
    add_rats(vault)
    vault.run("take", "rat")
    assert rolls(vault, "10 weeks") == []
    assert "Rats is already taken" in vault.refused("take", "Rats")
    vault.run("close", "Rats", "--reason", "Paid in cheese.")
    assert vault.log(RATS)[1:] == [
        "1491-Tarsakh-21: **Taken** by the party.",
        "1491-Eleasis-01: **Closed**: Paid in cheese.",
    ]
    assert vault.json("status")["quests"][0]["state"] == "closed"


@pytest.mark.parametrize("state", ["Taken", "paused"])
def test_a_quest_set_aside_in_its_note_gets_no_rolls_then_or_later(vault, state):
    add_rats(vault, f"tier: 1\nfate_state: {state}")
    assert rolls(vault, "3 weeks") == []
    vault.set(RATS, fate_state="open")
    assert [event["date"] for event in rolls(vault, "1 week")] == ["1491-Kythorn-01"]


@pytest.mark.parametrize("typed", ["taken: true", "status: Taken", "state: taken"])
def test_marking_a_quest_taken_in_a_way_that_is_not_read_is_pointed_out(vault, typed):
    add_rats(vault, f"tier: 1\n{typed}")
    [problem] = vault.json("check", code=None)["problems"]
    assert problem["line"] == 4
    assert 'still rolls. Write "fate_state: taken"' in problem["message"]


@pytest.mark.parametrize("typed", ["3", '"3"', "3.0", "Tier 3", "3 # middling", "\n  - 3"])
def test_a_tier_is_read_as_people_type_it(vault, typed):
    add_rats(vault, f"Tier: {typed}")
    assert vault.json("status")["quests"][0]["tier"] == 3


@pytest.mark.parametrize("typed", ["0", "6", "2.5", "hard"])
def test_a_tier_outside_the_scale_stops_the_advance(vault, typed):
    add_rats(vault, f"tier: {typed}")
    message = f'tier "{typed}" must be a whole number from 1 (hardest) to 5 (easiest).'
    assert f"{RATS}:3  {message}" in vault.refused("advance")


def test_a_quest_needs_a_tier(vault):
    add_rats(vault, "reward: 10 gp")
    assert f"{RATS}:1  tier is missing" in vault.refused("advance")


def test_a_shorter_scale_does_not_break_quests_that_have_ended(vault):
    add_rats(vault, "tier: 5\nfate_state: closed")
    vault.set("Fate.md", quest_levels=3)
    assert vault.json("check")["problems"] == []


def test_a_new_quest_shows_its_chance_and_an_undo_brings_it_back(vault):
    vault.set("Fate.md", quest_levels=3)
    vault.run("new", "quest", "Rats")
    assert "| [[Rats]] | 2 | open | 33.3% |" in vault.read("Fate.md")
    before = vault.snapshot(dashboard=False)
    assert rolls(vault, "20 weeks")[-1]["gone"]
    vault.run("undo")
    assert vault.snapshot(dashboard=False) == before
