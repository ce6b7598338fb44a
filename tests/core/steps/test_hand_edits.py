"""What the GM changes by hand is logged once, at the next change."""

import shutil

import pytest

from tests.campaign import PROJECT, Vault

FLOOD = "Threads/Flood.md"


def by_hand(vault):
    return [line for path in vault.snapshot(False) for line in vault.log(path) if "by hand" in line]


@pytest.fixture
def vault(vault):
    vault.run("new", "thread", "Flood", "--status", "Bad", "--deadline", "1491-Kythorn-10")
    return vault


def test_it_is_logged_once_and_before_the_roll_that_it_affects(vault):
    vault.set(FLOOD, status="dire", failures=1, deadline="20 Kythorn 1491")
    vault.run("advance", "--roll", "Flood=11")
    vault.run("advance", "--roll", "Flood=11")
    assert (
        by_hand(vault)
        == [vault.log(FLOOD)[1]]
        == [
            "1491-Tarsakh-21: Changed by hand: status Bad → Dire, failures 0 → 1, "
            "deadline 1491-Kythorn-10 → 1491-Kythorn-20."
        ]
    )


def test_the_same_value_spelled_otherwise_is_no_change(vault):
    vault.set(FLOOD, status="'bad'", failures="", deadline="10 Kythorn 1491")
    vault.run("advance")
    assert by_hand(vault) == []


def test_a_balance_a_clock_and_the_party_level_are_logged(sample):
    sample.run("advance", "1 day")
    sample.set("Conflicts/Pans or Channels.md", balance=7)
    sample.set("Clocks/The Choir Digs.md", progress=1)
    sample.set("Fate.md", party_level=5)
    for _ in range(2):
        sample.run("advance", "1 day")
    assert sorted(by_hand(sample)) == [
        "1491-Tarsakh-22: Changed by hand: balance 11 → 7.",
        "1491-Tarsakh-22: Changed by hand: progress 6 → 1.",
    ]
    assert sample.read("Chronicle.md").count("The party went from level 4 to 5.") == 1


def test_an_undo_takes_the_line_back_and_the_next_change_logs_it_again(vault):
    vault.set(FLOOD, status="Dire")
    vault.run("advance")
    vault.run("undo")
    assert by_hand(vault) == []
    vault.run("advance")
    assert len(by_hand(vault)) == 1


def test_a_change_made_while_the_note_was_broken_is_logged_once_it_is_mended(vault):
    vault.set(FLOOD, status="Dier")
    vault.run("advance", "1 day", "--skip-broken")
    vault.set(FLOOD, status="Dire")
    vault.run("advance", "1 day")
    assert by_hand(vault) == ["1491-Tarsakh-22: Changed by hand: status Bad → Dire."]


@pytest.mark.parametrize("command", [("advance", "--roll", "Flood=4"), ("act", "Flood", "worse")])
def test_what_another_device_did_is_not_taken_for_the_gms_doing(vault, command):
    memory = vault.read(".vaultfate/memory.json")
    vault.run(*command)
    vault.write(".vaultfate/memory.json", memory)
    vault.run("advance")
    assert by_hand(vault) == []


def test_values_that_came_with_another_last_check_are_not_known_for_the_gms(vault):
    vault.set(FLOOD, failures=1, last_check="1491-Tarsakh-11")
    vault.run("advance", "1 day")
    assert by_hand(vault) == []


def test_a_level_that_another_device_has_put_in_the_chronicle_is_not_put_there_again(vault):
    memory = vault.read(".vaultfate/memory.json")
    vault.set("Fate.md", party_level=5)
    vault.run("act", "Flood", "worse")
    vault.write(".vaultfate/memory.json", memory)
    vault.run("advance")
    assert vault.read("Chronicle.md").count("from level 4 to 5") == 1


def test_an_untouched_format_1_vault_gains_no_such_line(tmp_path):
    old = Vault(shutil.copytree(PROJECT / "tests/format-1", tmp_path / "frozen"))
    for _ in range(4):
        old.run("advance", "2 weeks", "--no-pause")
    assert by_hand(old) == []
