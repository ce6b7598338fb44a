"""A vault that a release wrote opens, whole, in every later one.

Each format wrote its `format-N`, and `format-N.json` is what it said of it. Never regenerate them.
"""

import json
import shutil

import pytest

from tests.campaign import PROJECT, Vault
from vaultfate.ground.markdown.layout import FORMAT

since_format_2 = pytest.mark.parametrize("version", range(2, FORMAT + 1))

since_format_3 = pytest.mark.parametrize("version", range(3, FORMAT + 1))


@pytest.fixture(params=range(1, FORMAT + 1))
def version(request):
    return request.param


@pytest.fixture
def old(tmp_path, version):
    return Vault(shutil.copytree(PROJECT / f"tests/format-{version}", tmp_path / "frozen"))


@pytest.fixture
def recorded(version):
    return json.loads((PROJECT / f"tests/format-{version}.json").read_bytes())


def as_recorded(now, then):
    """`now` without the keys that have been added since."""
    if isinstance(then, dict):
        return {key: as_recorded(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [as_recorded(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_it_opens_whole(old, recorded):
    assert old.json("check")["problems"] == []
    assert as_recorded(old.json("status"), recorded["status"]) == recorded["status"]


def test_its_dice_fall_as_they_would_have(old, recorded):
    events = old.json("advance", "4 weeks", "--no-pause")["events"]
    assert as_recorded(events, recorded["four_weeks_on"]) == recorded["four_weeks_on"]


def test_its_logs_and_chronicle_grow_where_they_are(old):
    logs = {path: old.log(path) for path in ("Threads/Flood.md", "Chronicle.md")}
    old.run("advance", "--pick", "Flood", "--no-pause", "--for", "Resting")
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


def test_its_last_step_can_be_undone(old, recorded):
    old.run("undo")
    before = recorded["before_the_last_step"]
    assert as_recorded(old.json("status"), before) == before


@since_format_2
def test_its_triggers_wait_and_fire(old, recorded):
    events = old.json("advance", "4 weeks", "--no-pause", "--dry-run")["other_events"]
    assert as_recorded(events, recorded["other_events"]) == recorded["other_events"]
    old.tick("Threads/Flood.md", "If the party mends the weir")
    old.run("advance", "1 day")
    assert old.thread("Flood")["successes"] == 1


@since_format_2
def test_its_brief_is_refreshed_where_it_is(old):
    *_, brief = briefs = old.notes_in("Briefs")
    old.run("brief")
    assert old.notes_in("Briefs") == briefs
    assert old.read(brief).count("Open with") == old.read(brief).count("brief ends") == 1
    assert "Left the gate open" in old.read(brief)


@since_format_3
def test_its_people_and_its_party_are_as_they_were_left(old):
    assert old.json("status")["party_at"] == "Weirton"
    assert "already" in old.refused("wrap", "Session 2", "--to", "1 day")
    old.write("Sessions/Session 3.md", "They spoke of [[Reeve]] and [[Miller]].\n")
    people = old.json("wrap", "Session 3", "--propose")["people"]
    assert {person["name"]: person["dead"] for person in people} == {"Reeve": True, "Miller": False}
    old.run("wrap", "--do", "[[Abbot]] dies", "--at", "The Mill")
    assert (old.thread("Siege")["status"], old.thread("Flood")["status"]) == ("Dire", "Neutral")


@since_format_3
def test_its_device_knows_what_it_wrote_and_its_rumours_box_works(old):
    old.write("Threads/Siege.md", old.read("Threads/Siege.md").rpartition("- 1491")[0])
    assert "Siege lacks" in old.run("check")
    old.tick("Rumours to tell.md", "The miller has left.")
    old.run("advance", "1 day")
    assert "The miller has left." in old.read("News.md")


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
