"""Ticking boxes."""

from tests.app.watcher.watchers import receipt, today
from tests.boxes import line_with

STUB = "Twists/Flood 1491-Tarsakh-21.md"


def twist_the_flood(vault):
    vault.set("Threads/Flood.md", failures=3)
    vault.run("advance", "--to", "today")


def test_a_tick_does_what_the_command_does_and_leaves_a_receipt(vault, watch, tmp_path):
    by_command = vault.copy(tmp_path / "twin")
    by_command.run("advance")
    watcher = watch(vault)
    vault.tick("Fate.md", "next check day")
    watcher.runs_for(0.5)
    assert receipt(vault) == "Done: Advance from 1491-Tarsakh-21 to 1491-Mirtul-01."
    assert vault.snapshot() == by_command.snapshot()
    assert "Flood: Fate Check" in watcher.output


def test_a_tick_counts_though_the_tasks_plugin_stamps_it(vault, watch):
    watcher = watch(vault)
    line = line_with(vault, "Advance a day")
    vault.edit("Fate.md", line, line.replace("[ ]", "[x]") + " ✅ 2026-01-15")
    watcher.runs_for(0.5)
    assert today(vault) == "1491-Tarsakh-22"
    assert "✅" not in vault.read("Fate.md")


def test_a_tick_works_in_a_note_with_windows_line_ends(vault, watch):
    vault.write("Fate.md", vault.read("Fate.md").replace("\n", "\r\n"))
    watcher = watch(vault)
    vault.tick("Fate.md", "Advance a day")
    watcher.runs_for(0.5)
    assert today(vault) == "1491-Tarsakh-22"
    assert "\n" not in vault.read("Fate.md").replace("\r\n", "")


def test_a_tick_in_the_instant_after_our_own_write_is_not_missed(vault, watch):
    watcher = watch(vault)
    watcher.suffers("quick finger")
    vault.tick("Fate.md", "Advance a day")
    watcher.runs_for(1)
    assert today(vault) == "1491-Tarsakh-23"


def test_a_picked_thread_is_the_one_that_rolls(vault, watch):
    vault.set("Fate.md", checks=1)
    watcher = watch(vault)
    vault.tick("Fate.md", "Pick [[Siege]]")
    watcher.runs_for(0.5)
    assert "- [ ] Unpick [[Siege]]" in vault.read("Fate.md")
    vault.tick("Fate.md", "next check day")
    watcher.runs_for(0.5)
    assert "Fate Check" in vault.read("Threads/Siege.md")
    assert "Fate Check" not in vault.read("Threads/Flood.md")


def test_a_box_tells_the_players_a_rumour(vault, watch):
    twist_the_flood(vault)
    vault.set(STUB, rumour="The dam has burst.", rumour_delay="0 days")
    watcher = watch(vault)
    vault.tick("Rumours to tell.md", "Tell the players")
    watcher.runs_for(0.5)
    assert "The dam has burst." in vault.read("News.md")


def test_a_ticked_stub_settles_its_twist(vault, watch):
    twist_the_flood(vault)
    vault.set(STUB, new_status="Dire")
    watcher = watch(vault)
    vault.tick(STUB, "Rewrite the thread")
    watcher.runs_for(0.5)
    assert (vault.thread("Flood")["state"], vault.thread("Flood")["status"]) == ("open", "Dire")
    assert receipt(vault) == "Done: Settle Flood on 1491-Tarsakh-21."


def test_a_stub_that_cannot_be_settled_says_why_and_settles_once_mended(vault, watch):
    twist_the_flood(vault)
    vault.set(STUB, new_status="Dier")
    watcher = watch(vault)
    vault.tick(STUB, "Rewrite the thread")
    watcher.runs_for(0.5)
    assert "Did you mean Dire?" in vault.read("Fate.md")
    vault.set(STUB, new_status="Dire")
    watcher.runs_for(3)
    assert vault.thread("Flood")["status"] == "Dire"


def test_a_tick_made_while_it_was_off_is_picked_up(vault, watch):
    twist_the_flood(vault)
    vault.tick(STUB, "Let it fade")
    vault.tick("Fate.md", "Advance a day")
    watch(vault)
    assert today(vault) == "1491-Tarsakh-22"
    assert vault.thread("Flood")["state"] == "faded"


def test_a_tick_that_went_stale_while_it_was_off_does_nothing_and_says_why(vault, watch):
    vault.tick("Fate.md", "Advance a day")
    vault.set("Fate.md", today="1491-Tarsakh-25", rolled_through="1491-Tarsakh-25")
    watch(vault)
    assert today(vault) == "1491-Tarsakh-25"
    assert receipt(vault).startswith('Nothing was done for the box "Advance a day: 1491-Tarsakh-21')
    assert "the world has moved on" in receipt(vault)


def test_a_tick_that_a_sync_merges_in_again_does_nothing_and_says_why(vault, watch):
    watcher = watch(vault)
    vault.tick("Fate.md", "next check day")
    ticked = next(line for line in vault.read("Fate.md").split("\n") if "[x]" in line)
    watcher.runs_for(0.5)
    before = vault.snapshot(dashboard=False)
    line = line_with(vault, "Advance a day")
    vault.edit("Fate.md", line, f"{ticked}\n{line}")
    watcher.runs_for(3)
    assert vault.snapshot(dashboard=False) == before
    assert "the world has moved on" in receipt(vault)
    assert "[x]" not in vault.read("Fate.md")


def test_an_old_copy_of_a_ticked_note_rolls_no_dawn_twice(vault, watch):
    vault.set("Threads/Flood.md", failures=2)
    vault.set("Fate.md", next_picks='"Flood = 2"')
    watcher = watch(vault)
    vault.tick("Fate.md", "Advance a month")
    old_copy = vault.read("Fate.md")
    watcher.runs_for(0.5)
    assert today(vault) == "1491-Mirtul-01"
    vault.write("Fate.md", old_copy)
    watcher.runs_for(3)
    for name in ("Flood", "Siege"):
        assert vault.read(f"Threads/{name}.md").count("1491-Mirtul-01: Fate Check") == 1
    assert vault.thread("Flood")["state"] == "twisted"


def test_two_boxes_that_move_time_move_none(vault, watch):
    watcher = watch(vault)
    vault.tick("Fate.md", "Advance a day")
    vault.tick("Fate.md", "Advance a month")
    watcher.runs_for(0.5)
    assert today(vault) == "1491-Tarsakh-21"
    assert "Tick just one." in receipt(vault)
    assert "[x]" not in vault.read("Fate.md")


def test_a_broken_note_stops_a_tick_which_is_not_kept_for_later(vault, watch):
    vault.set("Threads/Flood.md", status="Dier")
    watcher = watch(vault)
    vault.tick("Fate.md", "Advance a day")
    watcher.runs_for(0.5)
    assert "Nothing was done" in receipt(vault)
    assert "Threads/Flood.md, line 2" in receipt(vault)
    assert vault.read("Fate.md").count("**Problem** in [[Flood]]") == 1
    vault.set("Threads/Flood.md", status="Dire")
    watcher.runs_for(10)
    assert today(vault) == "1491-Tarsakh-21"


def test_each_world_answers_its_own_boxes(two_worlds, watch):
    watcher = watch(two_worlds)
    two_worlds.tick("North/Fate.md", "Advance a day")
    watcher.runs_for(0.5)
    two_worlds.tick("South/Fate.md", "next check day")
    watcher.runs_for(0.5)
    assert today(two_worlds, "North/Fate.md") == "1491-Tarsakh-22"
    two_worlds.edit("North/Fate.md", "[ ] Undo", "[x] Yes, undo")
    watcher.runs_for(3)
    assert today(two_worlds, "North/Fate.md") == "1491-Tarsakh-21"
    assert today(two_worlds, "South/Fate.md") == "1491-Mirtul-01"


def test_a_named_world_is_the_only_one_watched(two_worlds, watch):
    watcher = watch(two_worlds, world="South")
    two_worlds.tick("North/Fate.md", "Advance a day")
    two_worlds.tick("South/Fate.md", "Advance a day")
    watcher.runs_for(10)
    assert today(two_worlds, "North/Fate.md") == "1491-Tarsakh-21"
    assert today(two_worlds, "South/Fate.md") == "1491-Tarsakh-22"


def test_typing_in_one_world_holds_up_no_other(two_worlds, watch):
    watcher = watch(two_worlds)
    two_worlds.edit("North/Threads/North Flood.md", "afoot", "afoot, and")
    two_worlds.tick("South/Fate.md", "Advance a day")
    watcher.runs_for(0.5)
    assert today(two_worlds, "South/Fate.md") == "1491-Tarsakh-22"


def test_a_box_writes_the_brief_that_the_command_does(vault, watch, tmp_path):
    by_command = vault.copy(tmp_path / "twin")
    by_command.run("brief")
    watcher = watch(vault)
    vault.tick("Fate.md", "Write the brief")
    watcher.runs_for(0.5)
    assert "Briefs/Brief 1491-Tarsakh-21.md" in receipt(vault)
    assert vault.snapshot() == by_command.snapshot()


def test_a_brief_ticked_along_with_a_move_is_for_the_date_that_it_names(vault, watch):
    vault.tick("Fate.md", "Write the brief")
    vault.tick("Fate.md", "Advance a day")
    watch(vault).runs_for(0.5)
    assert vault.notes_in("Briefs") == ["Briefs/Brief 1491-Tarsakh-21.md"]
    assert today(vault) == "1491-Tarsakh-22"


def test_the_world_note_alone_moves_any_span_and_says_what_the_party_did(vault, watch):
    watcher = watch(vault)
    vault.set("Fate.md", advance_by="Two weeks and 3 days")
    deed = "\n## Fate triggers\n- [x] If they mend the weir: [[Flood]] better\n"
    vault.write("Fate.md", vault.read("Fate.md") + deed)
    watcher.runs_for(3)
    assert vault.properties("Threads/Flood.md")["status"] == "Neutral"
    assert "They mend the weir." in vault.read("Chronicle.md")
    vault.tick("Fate.md", "Advance 2 weeks 3 days")
    watcher.runs_for(0.5)
    assert today(vault) == "1491-Mirtul-14"
