import shutil

import pytest

from tests.campaign import Vault
from tests.merges import merge

FLOOD = "Threads/Flood.md"


@pytest.fixture
def laptop(sample, tmp_path):
    """A second device, a week ahead of `sample`."""
    laptop = sample.copy(tmp_path / "laptop")
    laptop.run("advance")
    return laptop


def sync(source, target, *, but=()):
    for path, content in source.snapshot().items():
        if path not in but:
            target.write(path, content)


def test_two_devices_that_play_the_same_week_write_the_same_bytes(sample, laptop):
    sample.run("advance")
    assert sample.snapshot() == laptop.snapshot()


def test_threads_that_arrive_before_the_world_note_are_not_played_again(sample, laptop):
    sync(laptop, sample, but=["Fate.md"])
    sample.run("advance", "2 weeks", "--no-pause")
    laptop.run("advance")
    assert sample.snapshot(dashboard=False) == laptop.snapshot(dashboard=False)


def test_an_old_world_note_saved_over_the_new_one_rolls_nothing(sample):
    old = sample.read("Fate.md")
    sample.run("advance")
    played = sample.snapshot(dashboard=False)
    sample.write("Fate.md", old)
    assert sample.json("advance")["events"] == []
    assert sample.snapshot(dashboard=False) == played


def test_an_old_world_note_is_pointed_out_and_redo_gives_it_the_date(vault):
    vault.add_thread("Flood")
    trigger = "\n## Fate triggers\n- [ ] On 1491-Tarsakh-23: [[Flood]] success\n"
    vault.write("Fate.md", old := vault.read("Fate.md") + trigger)
    vault.run("advance")
    vault.run("advance", "2 days")
    played = vault.snapshot(dashboard=False)
    vault.write("Fate.md", old)
    assert "Fate lacks its date of 1491-Mirtul-03" in vault.run("check")
    vault.run("redo", "Fate")
    assert vault.snapshot(dashboard=False) == played


@pytest.mark.parametrize(
    "copy",
    [
        "{} (Conflicted copy Laptop 202601151030).md",
        "{}.sync-conflict-20260115-103000-ABCDEFG.md",
        "{} (Sam's conflicted copy 2026-01-15).md",
        "{} (SFConflict sam 2026-01-15-10-30-00).md",
        "{} (Case Conflict).md",
        "{}_conflict-20260115-103000.md",
        "{}.conflict1.md",
    ],
)
@pytest.mark.parametrize("note", ["Fate", "Threads/Flood"])
def test_a_conflict_copy_is_reported_and_never_played(vault, copy, note):
    vault.add_thread("Flood")
    text = vault.read(f"{note}.md")
    vault.write(copy.format(note), text)
    report = vault.json("advance")
    assert [event["note"] for event in report["events"]] == ["Flood"]
    assert [p["path"] for p in report["problems"]] == [copy.format(note)]
    assert vault.read(copy.format(note)) == text


def test_git_markers_in_the_world_note_stop_everything_but_are_ignored_in_the_gms_own(tmp_path):
    vault = Vault.started(tmp_path)
    markers = "<<<<<<< HEAD\nOne.\n=======\nOther.\n>>>>>>> laptop\n"
    vault.write("Lore.md", markers)
    assert vault.json("advance")["problems"] == []
    vault.write("Fate.md", vault.read("Fate.md") + markers)
    for command in (["advance", "--skip-broken"], ["new", "thread", "Flood"]):
        assert "git left conflict markers" in vault.refused(*command)


def test_a_whole_vault_from_before_an_undo_is_taken_as_it_is(sample, laptop):
    sample.run("advance")
    sample.run("undo")
    sync(laptop, sample)
    assert sample.json("advance", "1 day")["from"] == "1491-Mirtul-01"


def test_an_old_world_note_does_not_bring_the_gms_roll_again(vault):
    flood = vault.add_thread("Flood")
    vault.set("Fate.md", next_picks='["[[Flood]] = 4"]')
    old = vault.read("Fate.md")
    vault.run("advance")
    vault.write("Fate.md", old)
    assert "was for a day already played" in vault.run("advance")
    vault.run("advance")
    assert vault.read(flood).count("rolled by the GM") == 1


def test_an_old_world_note_does_not_part_an_expired_thread_from_its_stub(vault):
    vault.add_thread("Flood", deadline="4 days")
    old = vault.read("Fate.md")
    vault.run("advance", "5 days")
    vault.write("Fate.md", old)
    assert vault.json("check")["problems"] == []
    vault.run("twist", "Flood", "--fade")
    assert [twist["state"] for twist in vault.json("status")["twists"]] == ["settled"]


def test_a_date_corrected_since_an_undo_stands_though_the_dashboard_is_deleted(vault):
    vault.add_thread("Flood")
    vault.run("advance")
    vault.run("undo")
    vault.set("Fate.md", today="1492-Tarsakh-21")
    vault.run("advance", "--corrected")
    vault.write("Fate.md", vault.read("Fate.md").partition("<!--")[0])
    assert vault.json("advance")["from"] == "1492-Tarsakh-21"


def second_device(vault, root):
    other = vault.copy(root)
    shutil.rmtree(other.root / ".vaultfate")
    return other


@pytest.fixture
def desk(vault):
    vault.add_thread("Flood", failures=2)
    vault.add_thread("Siege")
    vault.run("advance", "--to", "today")
    return vault


@pytest.mark.parametrize(
    ("command", "note"),
    [("advance", "Threads/"), ("advance 1d", "Fate.md"), ("close Siege", "Threads/Siege.md")],
)
def test_an_undo_is_refused_while_a_note_of_it_has_been_played_since(desk, tmp_path, command, note):
    desk.run("advance", "--roll", "Flood=11")
    laptop = second_device(desk, tmp_path / "laptop")
    laptop.run(*command.split())
    sync(laptop, desk)
    said = desk.refused("undo")
    assert said.startswith(note) and "has been played since" in said
    laptop.run("undo")
    sync(laptop, desk)
    desk.run("undo")
    assert "Check" not in desk.read(FLOOD)


def test_play_elsewhere_stops_an_undo_or_a_redo_only_for_the_pieces_that_it_touched(desk, tmp_path):
    desk.run("act", "Flood", "success")
    desk.run("act", "Siege", "success")
    laptop = second_device(desk, tmp_path / "laptop")
    laptop.run("act", "Flood", "worse")
    sync(laptop, desk)
    assert "Status Bad → Dire" in desk.refused("undo", "Flood")
    desk.run("undo")
    sync(desk, laptop)
    laptop.run("close", "Siege")
    sync(laptop, desk)
    assert desk.refused("redo").startswith("Threads/Siege.md:1  it has been played since")


def test_a_note_that_lacks_a_roll_and_was_played_elsewhere_is_left_in_peace(desk, tmp_path):
    old = desk.read(FLOOD)
    desk.run("advance", "--roll", "Flood=11")
    desk.write(FLOOD, old)
    laptop = second_device(desk, tmp_path / "laptop")
    laptop.run("advance", "--roll", "Flood=14")
    sync(laptop, desk)
    assert desk.json("check")["problems"] == []
    assert "played since" in desk.refused("redo", "Flood")


def test_a_roll_with_a_remark_is_not_logged_again_by_a_device_that_knows_of_no_undo(desk, tmp_path):
    desk.run("advance", "--roll", "Flood=11")
    desk.edit(FLOOD, "No change.", "No change. Phew!")
    desk.run("undo")
    laptop = second_device(desk, tmp_path / "laptop")
    laptop.run("advance", "--roll", "Flood=11")
    assert laptop.read(FLOOD) == laptop.read(FLOOD).partition("Phew!")[0] + "Phew!\n"


@pytest.mark.parametrize("total", [11, 12])
def test_a_dawn_that_a_merge_has_doubled_is_reported(desk, tmp_path, total):
    desk.run("advance", "--roll", "Flood=11")
    base, laptop = desk.read(FLOOD), second_device(desk, tmp_path / "laptop")
    laptop.edit(FLOOD, "afoot.", "afoot.\nA typed line.")
    desk.run("advance", "--roll", "Flood=11")
    laptop.run("advance", "--roll", f"Flood={total}")
    desk.write(FLOOD, merge(base, desk.read(FLOOD), laptop.read(FLOOD)))
    assert "a second roll for 1491-Mirtul-11" in desk.run("check", code=None)


@pytest.mark.parametrize("between", ["", "\n## Fate log\n"], ids=["one log", "two logs"])
def test_a_doubled_dawn_is_reported_in_a_quest_that_has_just_gone(vault, between):
    vault.write("Rats.md", "---\nfate: quest\ntier: 5\n---\n")
    while vault.properties("Rats.md").get("fate_state") != "gone":
        vault.run("advance")
    first = next(line for line in vault.log("Rats.md") if "d10" in line)
    vault.write("Rats.md", f"{vault.read('Rats.md')}{between}- {first}\n")
    assert "a second roll for 1491-Mirtul-01" in vault.run("check", code=None)


def test_a_doubled_dawn_is_reported_in_a_conflict_that_it_won(sample):
    path = "Conflicts/Pans or Channels.md"
    sample.run("advance", "--no-pause")
    roll = [line for line in sample.log(path) if "3d6" in line][-1]
    sample.run("act", "Pans", "toward The Eel Wives 15")
    assert sample.properties(path)["fate_state"] == "closed"
    sample.write(path, f"{sample.read(path)}- {roll}\n")
    assert "a second roll for 1491-Mirtul-01" in sample.run("check", code=None)
