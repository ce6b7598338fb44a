import time

import pytest

from tests.campaign import Vault


@pytest.fixture
def two(bare_vault):
    """Two campaigns, each with a thread called Flood."""
    for world, calendar in (("Coast", "harptos"), ("Old Marches", "days")):
        bare_vault.run("--world", world, "init", "--calendar", calendar)
        bare_vault.run("--world", world, "new", "thread", "Flood", "--deadline", "3 days")
    return bare_vault


def of_world(vault, folder):
    return {path: text for path, text in vault.snapshot().items() if path.startswith(folder)}


def test_each_world_has_its_own_clock_and_links_to_its_own_notes(two):
    coast = of_world(two, "Coast/")
    assert two.json("--world", "marches", "advance")["to"] == "Day 4"
    assert of_world(two, "Coast/") == coast
    [stub] = two.notes_in("Old Marches/Twists")
    assert two.properties(stub)["thread"] == "[[Old Marches/Threads/Flood|Flood]]"


def test_a_command_must_say_which_world_unless_the_gm_stands_in_one(two):
    assert "Coast (Coast/Fate.md), Old Marches (" in two.refused("advance")
    assert "fits no world" in two.refused("--world", "Moon", "advance")
    assert "fits several worlds" in two.refused("--world", "o", "advance")
    assert Vault(two.root / "Coast/Threads").json("status")["world"] == "Coast"


def test_a_world_goes_by_its_title_too(two):
    two.set("Coast/Fate.md", title="Tuesday group")
    assert two.json("--world", "tuesday", "status")["today"] == "1491-Hammer-01"
    assert "already a world" in two.refused("--world", "Tuesday group", "init")


def test_a_broken_note_stops_only_its_own_world_and_check_sees_all(two):
    two.set("Coast/Threads/Flood.md", status="Dier")
    assert "Coast/Threads/Flood.md" in two.refused("check")
    assert "Dier" in two.refused("--world", "Coast", "advance")
    two.run("--world", "Old Marches", "advance")


def test_undo_takes_back_the_named_worlds_last_change(two):
    two.run("--world", "Coast", "advance")
    two.run("--world", "Old Marches", "advance")
    two.run("--world", "Coast", "undo")
    assert two.properties("Coast/Fate.md")["today"] == "1491-Hammer-01"
    assert two.properties("Old Marches/Fate.md")["today"] == "Day 4"


def test_a_note_outside_the_world_is_not_adopted(two):
    two.write("Ideas/Siege.md", "")
    assert "is outside Coast/" in two.refused("--world", "Coast", "new", "thread", "Ideas/Siege")
    assert "move that into" in two.run("--world", "Coast", "new", "thread", "Siege")


def test_the_bases_view_goes_to_one_world_and_founds_no_third(two):
    assert "--world" in two.refused("init", "--bases")
    two.run("--world", "coast", "init", "--bases")
    assert 'inFolder(\\"Coast\\")' in two.read("Coast/Threads.base")


def test_a_world_inside_another_says_which_notes_it_takes_over(vault):
    vault.write("Side/Heist.md", "---\nfate: thread\nstatus: Bad\n---\n")
    assert "takes over Side/Heist.md from Fate.md" in vault.run("--world", "Side", "init")
    assert vault.json("status")["threads"] == []


def test_init_in_a_worlds_own_folder_of_threads_is_refused(vault):
    vault.add_thread("Flood")
    assert "holds the notes of the world" in Vault(vault.root / "Threads").refused("init")


def test_one_watcher_serves_every_world(two):
    two.tick("Coast/Fate.md", "Advance a day")
    two.tick("Old Marches/Fate.md", "Advance a day")
    awaited = {"Coast/Fate.md": "today: 1491-Hammer-02", "Old Marches/Fate.md": "today: Day 2"}
    with two.start("watch") as watcher:
        try:
            give_up = time.monotonic() + 30
            while not all(line in two.read(path) for path, line in awaited.items()):
                assert time.monotonic() < give_up and watcher.poll() is None
                time.sleep(0.05)
        finally:
            watcher.kill()
