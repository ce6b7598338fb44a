from fractions import Fraction

import pytest
from icepool import d

from tests.odds import events_on, exact_odds, odds_of, scripted, world_of
from vaultfate.play.pieces.clocks.turns import Interrupt, MakeStub, Say

CULT = "Clocks/Cult.md"


def add_rule(vault, *rows, name="Plot", head="every: 1 week\nroll: d1"):
    table = "".join(f"| {row} |\n" for row in ("When | Do", "--- | ---", *rows))
    vault.write(f"Rules/{name}.md", f"---\nfate: rule\n{head}\n---\n{table}")


def add_clock(vault, numbers=""):
    vault.write(CULT, f'---\nfate: clock\nrule: "[[Plot]]"\n{numbers}\n---\n')


def from_recipe(vault, recipe, *numbers):
    vault.run("new", "rule", "Plot", "--from", recipe)
    vault.run("new", "clock", "Cult", "--rule", "Plot", *(f"--set={n}" for n in numbers))
    assert vault.json("check")["problems"] == []
    return world_of(vault)


def stubs(*ticks):
    return [step.text for tick in ticks for step in tick.parts if isinstance(step, MakeStub)]


def stub_dates(vault):
    return [vault.properties(path)["game_date"] for path in vault.notes_in("Twists")]


@pytest.mark.parametrize("strength", [1, 2, 4])
def test_the_faction_clock_fills_by_the_best_die_of_its_pool(vault, strength):
    world = from_recipe(vault, "faction-clock", f"strength={strength}")
    odds = exact_odds(lambda dice: events_on(world, dice, 21)[0].clock.numbers["progress"])
    best = d(6).highest(strength, 1)
    assert odds == odds_of(best.map({1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 3}))


def test_a_full_faction_clock_leaves_a_stub_and_stops(vault):
    from_recipe(vault, "faction", "segments=4", "progress=3")
    assert "Progress 3/4 ●●●○" in vault.run("status")
    before = vault.snapshot(dashboard=False)
    vault.run("advance", "8 weeks")
    assert vault.log(CULT)[-1].endswith(
        "**Stub**: They have what they wanted. See [[Cult 1491-Mirtul-11]]. **Stopped**."
    )
    assert "[!note] They have what they wanted." in vault.read("Twists/Cult 1491-Mirtul-11.md")
    assert vault.json("status")["clocks"][0]["state"] == "closed"
    vault.run("undo")
    assert vault.snapshot(dashboard=False) == before


@pytest.mark.parametrize("haste", [-2, 0, 3])
def test_a_front_moves_on_9_or_more(vault, haste):
    world = from_recipe(vault, "front", f"haste={haste}")
    odds = exact_odds(lambda dice: events_on(world, dice)[0].clock.numbers["portents"])
    assert odds == odds_of((2 @ d(6) + haste >= 9).if_else(1, 0))


def test_a_fronts_portents_come_to_pass_in_order_and_once_each(vault):
    world = from_recipe(vault, "front")
    ticks = events_on(world, scripted(*[1, 1, 6, 6] * 4), days=200)
    assert [text.split(":")[0] for text in stubs(*ticks)] == [
        "The first portent",
        "The second portent",
        "The third portent",
        "The doom comes to pass",
    ]
    assert len(ticks) == 8


def test_a_bastion_earns_and_spends_by_its_table_every_7_days(vault):
    world = from_recipe(vault, "bastion")
    odds = exact_odds(lambda dice: events_on(world, dice, 7)[0].clock.numbers["coffers"])
    purse = dict.fromkeys(range(1, 21), 0) | dict.fromkeys((2, 3), -(2 @ d(10)))
    purse |= dict.fromkeys(range(4, 15), d(10)) | dict.fromkeys((15, 16, 17), 3 @ d(10))
    assert odds == odds_of(d(20).map(purse))
    dates = [event["date"] for event in vault.json("advance", "14 days")["events"]]
    assert dates == ["1491-Tarsakh-28", "1491-Mirtul-04"]


def test_a_bastion_never_has_fewer_than_no_defenders(vault):
    world = from_recipe(vault, "bastion", "defenders=1")
    ticks = events_on(world, scripted(1, 2, 1, 2), days=14)
    assert [tick.clock.numbers["defenders"] for tick in ticks] == [0, 0]
    assert stubs(*ticks).count("Nobody is left to bar the gate") == 1


def test_travel_events_play_by_themselves_each_day_until_paused(vault):
    vault.run("new", "rule", "--from", "travel")
    world = world_of(vault)
    odds = exact_odds(lambda dice: type(events_on(world, dice, 1)[0].parts[-1]))
    assert (odds[Interrupt], odds[Say]) == (Fraction(1, 12), Fraction(4, 12))
    vault.run("advance", "2 days")
    vault.set("Rules/Travel events.md", fate_state="paused")
    vault.run("advance", "5 days")
    vault.set("Rules/Travel events.md", fate_state="open")
    vault.run("advance", "1 day")
    days = [line.split(":")[0][-2:] for line in vault.log("Rules/Travel events.md")]
    assert days == ["21", "22", "23", "29"]


def test_a_threshold_fires_as_it_is_crossed_and_again_only_after_falling_back(vault):
    add_rule(vault, "any | heat +2", "heat reaches 3 | stub The watch comes")
    add_clock(vault)
    vault.run("advance", "4 weeks")
    assert stub_dates(vault) == ["1491-Mirtul-11"]
    vault.set(CULT, heat=2)
    vault.run("advance", "1 week")
    assert stub_dates(vault) == ["1491-Kythorn-11", "1491-Mirtul-11"]


@pytest.mark.parametrize(("ending", "heat"), [("stop", "10"), ("heat = 0", "0")])
def test_a_threshold_that_stops_or_resets_fires_even_if_passed_by_hand(vault, ending, heat):
    add_rule(vault, "any | heat +1", f"heat reaches 3 | stub; {ending}")
    add_clock(vault, "heat: 9")
    vault.run("advance", "1 week")
    assert (stub_dates(vault), vault.properties(CULT)["heat"]) == (["1491-Mirtul-01"], heat)


def test_one_threshold_can_cross_another_and_two_that_feed_each_other_come_to_rest(vault):
    add_rule(vault, "any | ice +1", "ice >= 1 | ice = 0; fire +1", "fire >= 1 | fire = 0; ice +5")
    add_clock(vault)
    vault.run("advance", "1 week")
    assert vault.log(CULT)[-1].endswith("Ice 0 → 1. Ice 1 → 0. Fire 0 → 1. Fire 1 → 0. Ice 0 → 5.")


def test_a_number_that_another_rule_drains_reaches_its_mark_from_above(vault):
    add_rule(vault, "any | roll [[Eat]]", "food reaches 1 | stub; stop")
    add_rule(vault, "any | food -1", name="Eat", head="roll: d1")
    add_clock(vault, "food: 4")
    assert vault.json("check")["problems"] == []
    vault.run("advance", "5 weeks")
    assert stub_dates(vault) == ["1491-Mirtul-21"]


def test_a_rule_rolls_another_on_the_same_clock_with_the_odds_of_both(vault):
    add_rule(vault, "1-3 | nothing", "4 | roll [[Loot]]", head="every: 1 week\nroll: d4")
    add_rule(vault, "1 | gold -1", "2-3 | gold +d6", name="Loot", head="roll: d3")
    add_clock(vault)
    world = world_of(vault)
    odds = exact_odds(lambda dice: events_on(world, dice)[0].clock.numbers["gold"])
    assert odds == odds_of((d(4) == 4).if_else((d(3) == 1).if_else(-1, d(6)), 0))


def test_a_rule_rolled_twice_ends_the_clock_once(vault):
    add_rule(vault, "any | roll [[Dig]]; roll [[Dig]]")
    add_rule(vault, "any | depth +1", "depth reaches 1 | stub; stop", name="Dig", head="roll: d1")
    add_clock(vault)
    vault.run("advance", "1 week")
    assert len(vault.notes_in("Twists")) == 1
    assert vault.log(CULT)[-1].count("Stopped") == 1


def test_two_stubs_in_a_turn_are_two_notes(vault):
    add_rule(vault, "any | stub Fire; stub Flood")
    vault.run("advance", "1 week")
    causes = {vault.properties(path)["cause"] for path in vault.notes_in("Twists")}
    assert causes == {"Fire", "Flood"}


def test_what_is_said_can_hold_the_clocks_numbers(vault):
    add_rule(vault, "any | war chest +3; say {War chest} crowns, {all} told")
    add_clock(vault)
    vault.run("advance", "1 week")
    assert vault.log(CULT)[-1] == "1491-Mirtul-01: d1: 1. War chest 0 → 3. 3 crowns, {all} told."


@pytest.mark.parametrize("name", ["path", "self", "força", "rumors"])
def test_a_counter_may_have_any_name(vault, name):
    add_rule(vault, f"any | {name} +1")
    add_clock(vault, f"{name}: 0")
    vault.run("advance")
    vault.run("advance")
    assert vault.properties(CULT)[name] == "2"


@pytest.mark.parametrize(
    ("roll", "row", "cause"),
    [
        ("{size}d6", "any | size -1", "{size}d6 is now 0d6, and that leaves no dice to roll"),
        ("{size}d1", "1 | size +1", "2d1 can give 2, which has no row"),
        ("d1", "any | size = 999999999 + {size}", "size would pass the limit of 999,999,999"),
    ],
)
def test_a_clock_that_can_no_longer_roll_pauses_and_says_why(vault, roll, row, cause):
    add_rule(vault, row, head=f'every: 1 week\nroll: "{roll}"')
    add_clock(vault, "size: 1")
    assert f"this clock is now paused, because {cause}" in vault.run("advance", "3 weeks")
    assert (vault.properties(CULT)["fate_state"], len(vault.log(CULT))) == ("paused", 2)


def test_a_clock_keeps_its_own_period_and_makes_up_for_no_paused_turns(vault):
    add_rule(vault, "any | heat +1")
    add_clock(vault, "every: 2 weeks\nfate_state: paused")
    vault.run("advance", "5 weeks")
    vault.set(CULT, fate_state="open")
    vault.run("advance", "2 weeks")
    assert vault.log(CULT)[1:] == ["1491-Kythorn-21: d1: 1. Heat 0 → 1."]
    vault.run("close", "Cult")
    assert vault.json("advance", "4 weeks")["events"] == []
