from itertools import product

import pytest
from icepool import d

from tests.odds import events_on, exact_odds, odds_of, scripted, world_of
from vaultfate.play.pieces.conflicts.rules import Conflict, roll_start

DOCKS = "Conflicts/Docks.md"


def add_docks(vault, **properties):
    properties = {"side_3": '"[[Red Hand]]"', "side_18": "The Eel Wives"} | properties
    lines = "".join(f"{key}: {value}\n" for key, value in properties.items())
    vault.write(DOCKS, f"---\nfate: conflict\n{lines}---\nWho runs [[The Quay]]?\n")


def turns(vault, span):
    return [e for e in vault.json("advance", span)["events"] if e["kind"] == "conflict"]


@pytest.mark.parametrize("balance", range(4, 18))
def test_from_every_balance_the_lead_is_likelier_to_grow_than_to_shrink(vault, balance):
    add_docks(vault, balance=balance, every="1 week")
    world = world_of(vault)
    odds = exact_odds(lambda dice: events_on(world, dice)[0].balance - balance)
    roll = 3 @ d(6)
    assert odds == odds_of(roll.map(lambda total: (total < balance) - (total > balance)))
    assert (odds[1] > odds[-1]) == (balance >= 11)


def test_the_balance_starts_at_3d6_with_a_3_or_18_rolled_again():
    throws = list(product(range(1, 7), repeat=3))
    starts = [roll_start(scripted(*faces, 6, 6, 6, 1, 1, 1, 2, 2, 2)) for faces in throws]
    assert starts == [(2, 2, 2), *throws[1:-1], (2, 2, 2)]


def test_a_new_conflict_rolls_its_balance_once_and_logs_the_dice(vault):
    vault.run("new", "conflict", "Docks", "--side-3", "Red Hand", "--side-18", "The Eel Wives")
    balance = vault.properties(DOCKS)["balance"]
    assert 3 < int(balance) < 18
    assert vault.log(DOCKS)[1].endswith(f" = {balance}. Balance starts at {balance}.")
    vault.run("advance", "1 day")
    assert (vault.properties(DOCKS)["balance"], len(vault.log(DOCKS))) == (balance, 2)


@pytest.mark.parametrize(
    ("balance", "winner", "sentence"),
    [
        (4, "Red Hand", "[[Red Hand]] won out over The Eel Wives"),
        (17, "The Eel Wives", "The Eel Wives won out over [[Red Hand]]"),
    ],
)
def test_a_side_prevails_at_its_end_and_leaves_one_stub(vault, balance, winner, sentence):
    add_docks(vault, balance=balance)
    before = vault.snapshot(dashboard=False)
    assert [turn["date"] for turn in turns(vault, "4 months")] == ["1491-Mirtul-21"]
    [conflict] = vault.json("status")["conflicts"]
    assert (conflict["state"], conflict["winner"]) == ("closed", winner)
    [stub] = vault.notes_in("Twists")
    assert sentence in vault.read(stub)
    assert f"**Won** by {sentence.replace(' won out', ',')}." in vault.log("Chronicle.md")[-1]
    vault.run("undo")
    assert vault.snapshot(dashboard=False) == before


def test_a_balance_moved_to_an_end_by_hand_wins_and_its_stub_can_be_put_away(vault):
    add_docks(vault, balance=18)
    assert "waits for you: The Eel Wives prevailed." in vault.run("advance", "1 day")
    vault.tick("Twists/Docks 1491-Tarsakh-21.md", "Put this stub away")
    assert "waits for you" not in vault.run("advance", "1 day")
    assert len(vault.notes_in("Twists")) == 1


def test_a_monthly_conflict_does_not_drift_after_a_short_month(bare_vault):
    bare_vault.run("init", "--calendar", "gregorian", "--today", "2023-01-31", "--seed", "x")
    add_docks(bare_vault, balance=10)
    dates = [turn["date"] for _ in range(3) for turn in turns(bare_vault, "32 days")]
    assert [date[-2:] for date in dates] == ["28", "31", "30"]


def test_a_paused_conflict_keeps_its_day_and_gets_no_back_dated_rolls(vault):
    add_docks(vault, balance=10, fate_state="paused")
    assert turns(vault, "7 weeks") == []
    vault.set(DOCKS, fate_state="open")
    assert [turn["date"] for turn in turns(vault, "3 weeks")] == ["1491-Flamerule-21"]


def test_a_conflict_that_the_gm_closes_has_no_winner_and_no_more_rolls(vault):
    add_docks(vault, balance=17)
    vault.run("close", "Docks", "--reason", "A truce.")
    assert turns(vault, "2 months") == []
    assert vault.json("status")["conflicts"][0]["winner"] is None


@pytest.mark.parametrize(
    ("balance", "shown"),
    [
        (4, "─◆────────────── 4  Red Hand, about to win"),
        (7, "────◆─────────── 7  Red Hand, clearly"),
        (10, "───────◆──────── 10  Red Hand, narrowly"),
        (11, "────────◆─────── 11  The Eel Wives, narrowly"),
        (15, "────────────◆─── 15  The Eel Wives, by far"),
    ],
)
def test_status_shows_who_leads_and_by_how_much_within_80_columns(vault, balance, shown):
    add_docks(vault, balance=balance)
    [row] = [line for line in vault.run("status").splitlines() if "◆" in line]
    assert shown in row
    assert len(row) <= 80


def test_the_dashboard_charts_the_course_with_any_move_by_hand(vault):
    add_docks(vault, balance=10)
    course = [10, *(turn["balance"] for turn in turns(vault, "3 months"))]
    assert f"  line {course}\n" in vault.read("Fate.md")
    vault.set(DOCKS, balance=16)
    vault.run("advance", "1 day")
    assert f"  line {[*course, 16]}\n" in vault.read("Fate.md")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("[[Red Hand]]", "Red Hand"),
        ('"[[Factions/Red Hand|the Hand]]"', "Red Hand"),
        ("Red Hand", "Red Hand"),
        ('"[[Red Hand]] and [[Crows]]"', "Red Hand and Crows"),
    ],
)
def test_a_side_is_a_name_or_a_link(vault, typed, name):
    add_docks(vault, side_3=typed)
    assert world_of(vault).find(Conflict, DOCKS).side_3.name == name


@pytest.mark.parametrize(
    ("properties", "problem"),
    [
        ({"balance": 2}, '5  balance "2" must be a whole number from 3 to 18'),
        ({"balance": 19}, '5  balance "19" must be a whole number from 3 to 18'),
        ({"side_18": ""}, "4  side_18 is missing"),
        ({"side_18": "red hand"}, "4  side_3 and side_18 are the same faction"),
        ({"every": "0 days"}, '5  every "0 days" must be at least one day'),
        ({"every": "often"}, '5  every "often": that is not a span'),
    ],
)
def test_a_bad_conflict_stops_the_advance_and_is_named(vault, properties, problem):
    add_docks(vault, **properties)
    assert f"{DOCKS}:{problem}" in vault.refused("advance")
