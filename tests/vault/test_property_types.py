"""A property's name has one type in a vault, and ours give way to the GM's."""

import json

import pytest

FLOOD = "Threads/Flood.md"


def set_types(vault, **types):
    vault.write(".obsidian/types.json", json.dumps({"types": types}))


@pytest.mark.parametrize("adopted", [False, True])
def test_a_name_whose_type_does_not_fit_takes_the_prefix(vault, adopted):
    set_types(vault, deadline="date", Status="multitext", failures="number", last_check="checkbox")
    if adopted:
        vault.write(FLOOD, "Rain.\n")
    vault.run("new", "thread", "Flood", "--status", "Bad", "--deadline", "4 weeks")
    vault.run("advance", "--roll", "Flood=4")
    found = vault.properties(FLOOD)
    assert not {"deadline", "status", "last_check"} & found.keys()
    ours = [found[key] for key in ("fate_deadline", "fate_status", "failures", "fate_last_check")]
    assert ours == ["1491-Mirtul-30", "Bad", "1", "1491-Mirtul-01"]
    vault.run("undo")
    vault.run("undo")
    assert vault.snapshot().get(FLOOD) == (b"Rain.\n" if adopted else None)


def test_a_name_that_the_gm_typed_is_not_renamed(vault):
    set_types(vault, status="multitext")
    vault.add_thread("Flood")
    vault.run("act", "Flood", "worse")
    assert vault.properties(FLOOD)["status"] == "Dire"


@pytest.mark.parametrize("text", ["", "[]", '{"types": null}', '{"types": {"status": 1}}'])
def test_odd_settings_do_no_harm(vault, text):
    vault.write(".obsidian/types.json", text)
    vault.run("new", "thread", "Flood")
    assert vault.thread("Flood")["status"] == "Neutral"
