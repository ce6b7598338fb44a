"""Redo, and undo for one piece."""

import pytest

from tests.core.steps.test_undo import EVERY_WRITING_COMMAND

FLOOD, SIEGE, STUB = "Threads/Flood.md", "Threads/Siege.md", "Twists/Flood 1491-Mirtul-01.md"


@pytest.fixture
def vault(vault):
    vault.add_thread("Flood", "The weir groans.\n", failures=2)
    vault.add_thread("Siege", "Ladders at the wall.\n")
    vault.run("advance", "--to", "today")
    return vault


def notes(vault):
    return vault.snapshot(dashboard=False)


def test_every_writing_command_is_redone_byte_for_byte_and_undone_again(sample):
    sample.write("List.md", "## Thread: Salt Tax\n- **Status**: Good\n")
    history = [notes(sample)]
    for command in EVERY_WRITING_COMMAND:
        sample.run(*command)
        history.append(notes(sample))
    for _ in history[1:]:
        sample.run("undo")
    for state in history[1:]:
        sample.run("redo")
        assert notes(sample) == state
    assert "nothing to redo" in sample.refused("redo")
    sample.run("undo")
    assert notes(sample) == history[-2]


def test_undo_says_which_real_die_it_drops_and_redo_keeps_it(vault):
    vault.run("advance", "--roll", "Flood=14")
    played = notes(vault)
    assert "drops your roll of 14 for Flood on 1491-Mirtul-01" in vault.run("undo")
    vault.run("redo")
    assert notes(vault) == played
    assert "drops" not in vault.run("undo", "Siege")
    assert "drops your roll of 14 for Flood" in vault.run("undo", "Flood")


def test_playing_on_leaves_nothing_to_redo(vault):
    vault.run("advance")
    vault.run("undo")
    vault.run("close", "Siege")
    assert "nothing to redo" in vault.refused("redo")


def test_a_redo_keeps_what_was_typed_and_brings_back_nothing_taken_back_by_hand(vault):
    old = vault.read(SIEGE)
    vault.run("advance", "--roll", "Flood=4")
    played = vault.read(FLOOD)
    vault.write(SIEGE, old)
    vault.run("undo")
    vault.edit(FLOOD, "groans", "sings")
    vault.run("redo")
    assert (vault.read(FLOOD), vault.read(SIEGE)) == (played.replace("groans", "sings"), old)
    assert vault.notes_in("Twists") == [STUB]


def test_a_redo_leaves_a_counter_that_the_gm_had_already_set_back(vault):
    vault.run("act", "Siege", "failure")
    vault.run("act", "Siege", "failure")
    vault.set(SIEGE, failures=1)
    vault.run("undo")
    vault.set(SIEGE, tags="war")
    vault.run("redo")
    assert vault.thread("Siege")["failures"] == 1


def test_redo_of_one_piece_adds_the_line_that_is_gone_and_not_the_reworded_one(vault):
    vault.run("advance", "--roll", "Flood=4")
    vault.edit(FLOOD, "Fate Check (Bad)", "A bad week")
    reworded = vault.read(FLOOD)
    vault.write(FLOOD, reworded.rpartition("- ")[0])
    vault.run("redo", "Flood")
    assert vault.read(FLOOD) == reworded


def test_undo_of_one_piece_leaves_the_chronicle_of_other_pieces_and_other_days(vault):
    pause = "\n## Fate triggers\n- [ ] On 1491-Tarsakh-23: pause\n- [ ] On 1491-Tarsakh-25: start\n"
    for path in (FLOOD, SIEGE):
        vault.write(path, vault.read(path) + pause)
    vault.run("advance", "5 days")
    told = vault.log("Chronicle.md")
    vault.run("undo", "Flood")
    [gone] = set(told) - set(vault.log("Chronicle.md"))
    assert gone.startswith("1491-Tarsakh-25: [[Flood]]")


def test_a_redo_settles_a_stub_that_the_undo_unticked(vault):
    vault.run("advance", "--roll", "Flood=4")
    vault.tick(STUB, "fade")
    vault.run("advance", "1 day")
    settled = notes(vault)
    vault.run("undo")
    vault.run("redo")
    assert notes(vault) == settled


def test_undo_of_one_piece_takes_its_stub_and_chronicle_line_and_nothing_else(vault):
    before = notes(vault)
    vault.run("advance", "--roll", "Flood=4", "--for", "Resting")
    played = notes(vault)
    assert "Taken back: 1491-Mirtul-01: Twist of Fate" in vault.run("undo", "Flood")
    assert notes(vault)[FLOOD] == before[FLOOD]
    assert vault.notes_in("Twists") == []
    assert [line for line in vault.log("Chronicle.md") if "Mirtul-01: [[Flood" in line] == []
    assert "Resting" in vault.read("Chronicle.md")
    assert [notes(vault)[path] for path in (SIEGE, "Fate.md")] == [played[SIEGE], played["Fate.md"]]
    assert vault.json("check")["problems"] == []
    for back in (("redo", "Flood"), ("undo",)):
        vault.run(*back)
        assert notes(vault) == played
        vault.run("undo", "Flood")


def test_undo_of_one_piece_goes_back_through_a_jump_a_day_at_a_time(vault, tmp_path):
    vault.set(FLOOD, failures=0)
    vault.write(
        FLOOD,
        vault.read(FLOOD) + "\n## Fate triggers\n- [ ] On 1491-Mirtul-11: after 9 weeks, worse\n",
    )
    vault.run("advance", "1 day")
    weekly, weeks = vault.copy(tmp_path / "weekly"), [vault.read(FLOOD)]
    for _ in range(3):
        weekly.run("advance")
        weeks.append(weekly.read(FLOOD))
    vault.run("advance", "--to", "1491-Mirtul-21", "--no-pause")
    assert vault.read(FLOOD) == weeks[-1]
    for week in reversed(weeks[:-1]):
        vault.run("undo", "Flood")
        assert vault.read(FLOOD) == week
    vault.run("redo", "Flood")
    assert vault.read(FLOOD) == weeks[-1]


def test_undo_of_one_piece_reaches_past_other_steps_and_a_rename(vault):
    before = vault.read(FLOOD)
    vault.run("act", "Flood", "success")
    vault.run("close", "Siege")
    (vault.root / FLOOD).rename(vault.root / "Threads/Deluge.md")
    vault.write("Chronicle.md", vault.read("Chronicle.md").replace("[[Flood", "[[Deluge"))
    vault.run("undo", "Deluge")
    assert vault.read("Threads/Deluge.md") == before
    assert vault.read("Chronicle.md").count("[[Deluge") == 1
    assert vault.thread("Siege")["state"] == "closed"


def test_undo_of_a_settled_twist_opens_its_stub_again(vault):
    vault.run("advance", "--roll", "Flood=4")
    twisted = notes(vault)
    vault.run("twist", "Flood", "--description", "The mill drowns.")
    vault.run("undo", "Flood")
    assert notes(vault) == twisted


def test_undo_of_a_told_rumour_takes_it_from_the_news(vault):
    vault.set(FLOOD, rumour="The river is rising.", deadline_hint="soon")
    vault.run("news", "--tell", "Flood")
    vault.run("undo", "Flood")
    assert "rising" not in vault.read("News.md") + vault.read("Chronicle.md")
    assert "rumour_told" not in vault.properties(FLOOD)


def test_undo_then_check_is_a_reroll(vault):
    vault.run("advance", "--roll", "Flood=4")
    vault.run("undo", "Flood")
    vault.run("act", "Flood", "check")
    [roll] = [line for line in vault.log(FLOOD) if "Fate Check (" in line]
    assert roll.startswith("1491-Mirtul-01") and "by the GM" not in roll


def test_a_piece_that_this_device_never_played_has_nothing_to_undo(vault):
    vault.add_thread("Feast")
    assert "Feast has nothing to undo" in vault.refused("undo", "Feast")
    assert "Did you mean Flood?" in vault.refused("undo", "Flodd")


def test_undo_for_one_piece_never_takes_its_note(vault):
    vault.run("new", "thread", "Fire", "--description", "The mill burns.")
    assert "release" in vault.refused("undo", "Fire")


def test_undo_for_one_piece_says_what_stands_elsewhere_and_misses_nothing(vault):
    vault.write("People/Crake.md", "The law.\n")
    vault.run("act", "Flood", "success; [[Siege]] worse; [[Crake]] dies")
    said = [line.partition(":")[0] for line in vault.run("undo", "Flood").splitlines()[1:]]
    assert said == ["Taken back", *["This stands, as only one piece is taken back"] * 2]
    assert vault.thread("Siege")["status"] == "Dire" and "No problems" in vault.run("check")


def test_undo_for_one_piece_names_a_value_that_no_line_told_of(vault):
    vault.run("set", "Flood", "--status", "Great")
    assert "Taken back: status Great → Bad." in vault.run("undo", "Flood")


def test_a_stub_whose_twist_was_taken_back_keeps_its_words_and_waits_no_more(vault):
    vault.run("advance", "--roll", "Flood=2")
    vault.write(STUB, vault.read(STUB) + "My words.\n")
    vault.run("undo", "Flood")
    assert "no such twist" in vault.run("check") and "no twist waiting" in vault.refused(
        "twist", "Flood"
    )
    vault.run("advance", "--roll", "Flood=2")
    assert vault.run("twist").count("What happened?") == 1 and "My words." in vault.read(STUB)


def test_a_roll_that_is_reworded_date_and_all_is_not_lacking(vault):
    vault.run("advance", "--roll", "Siege=11")
    vault.edit(SIEGE, vault.log(SIEGE)[-1], "1 Mirtul: all quiet.")
    assert "No problems" in vault.run("check") and "lacks nothing" in vault.refused("redo", "Siege")
