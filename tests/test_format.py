"""A vault that a release wrote opens, whole, in every later one.

Format 1 wrote `format-1`, and `format-1.json` is what it said of it. Never regenerate either.
"""

import json
import shutil

import pytest

from tests.campaign import PROJECT, Vault

RECORDED = json.loads((PROJECT / "tests/format-1.json").read_bytes())


@pytest.fixture
def old(tmp_path):
    return Vault(shutil.copytree(PROJECT / "tests/format-1", tmp_path / "frozen"))


def as_recorded(now, then):
    """`now` without the keys that have been added since."""
    if isinstance(then, dict):
        return {key: as_recorded(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [as_recorded(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_it_opens_whole(old):
    assert old.json("check")["problems"] == []
    assert as_recorded(old.json("status"), RECORDED["status"]) == RECORDED["status"]


def test_its_dice_fall_as_they_would_have(old):
    events = old.json("advance", "4 weeks", "--no-pause")["events"]
    assert as_recorded(events, RECORDED["four_weeks_on"]) == RECORDED["four_weeks_on"]


def test_its_logs_and_chronicle_grow_where_they_are(old):
    logs = {path: old.log(path) for path in ("Threads/Flood.md", "Chronicle.md")}
    old.run("advance", "--pick", "Flood", "--no-pause")
    for path, before in logs.items():
        assert old.log(path)[: len(before)] == before != old.log(path)
    assert old.read("Threads/Flood.md").count("## Fate log") == 1


def test_its_dashboard_is_known_for_ours_and_its_boxes_work(old):
    old.tick("Fate.md", "Pick [[Wedding]]")
    old.run("advance", "1 day")
    assert old.properties("Fate.md")["next_picks"] == ["[[Wedding]]"]
    assert old.read("Fate.md").count("## Threads") == 1
    assert old.read("Fate.md").rstrip().endswith("-->")


def test_its_waiting_twist_can_be_settled(old):
    [stub] = [path for path in old.notes_in("Twists") if "Siege" in path]
    old.tick(stub, "Let it fade")
    old.run("advance", "1 day")
    assert old.thread("Siege")["state"] == "faded"


def test_its_last_step_can_be_undone(old):
    old.run("undo")
    before = RECORDED["before_the_last_step"]
    assert as_recorded(old.json("status"), before) == before


@pytest.mark.parametrize(
    "command", [["status"], ["check"], ["forecast"], ["advance"], ["undo"], ["new", "quest", "Elk"]]
)
def test_a_vault_from_a_newer_format_is_refused(old, command):
    old.set("Fate.md", fate_format=999)
    said = old.refused(*command)
    assert "Fate.md:3" in said and "Upgrade vaultfate" in said


def test_a_newer_format_is_named_even_if_the_rest_makes_no_sense_to_us(old):
    old.set("Fate.md", fate_format=999, calendar="{moons: 3}", today="[1, 2]")
    assert "Upgrade vaultfate" in old.refused("advance")
