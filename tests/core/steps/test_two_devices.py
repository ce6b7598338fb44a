import pytest

from tests.campaign import Vault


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
    said = sample.run("advance", "2 weeks", "--no-pause")
    assert "up to 1491-Mirtul-01 were already played, as the last_check of" in said
    laptop.run("advance")
    assert sample.snapshot(dashboard=False) == laptop.snapshot(dashboard=False)


def test_an_old_world_note_saved_over_the_new_one_rolls_nothing(sample):
    old = sample.read("Fate.md")
    sample.run("advance")
    played = sample.snapshot(dashboard=False)
    sample.write("Fate.md", old)
    assert sample.json("advance")["events"] == []
    assert sample.snapshot(dashboard=False) == played


def test_a_last_check_far_ahead_is_asked_about_as_a_typo(vault):
    vault.add_thread("Flood", last_check="1941-Tarsakh-21")
    assert vault.refused("advance").startswith("Threads/Flood.md:3 ")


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


def test_a_world_note_from_before_an_undo_does_not_cost_the_undone_week(sample, laptop):
    undone = laptop.read("Fate.md")
    laptop.run("undo")
    laptop.write("Fate.md", undone)
    assert "Fate.md was saved from a copy made before this: Undo" in laptop.run("advance")
    sample.run("advance")
    assert laptop.snapshot(dashboard=False) == sample.snapshot(dashboard=False)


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


def undo_and_put_back(vault):
    old = vault.read("Fate.md")
    vault.run("undo")
    vault.write("Fate.md", old)


@pytest.mark.parametrize(
    ("command", "today"),
    [
        (("undo",), "1491-Tarsakh-21"),
        (("init", "--bases"), "1491-Mirtul-01"),
        (("advance", "--corrected"), "1491-Mirtul-01"),
        (("new", "quest", "Rats"), "1491-Mirtul-01"),
    ],
)
def test_every_writing_command_upholds_an_undo(vault, command, today):
    vault.run("new", "thread", "Flood")
    vault.run("advance")
    vault.run("advance")
    undo_and_put_back(vault)
    vault.add_thread("Not yet opened")
    vault.run(*command)
    assert vault.json("advance")["from"] == today


def test_the_gms_own_roll_comes_back_with_the_undone_week(vault):
    flood = vault.add_thread("Flood")
    vault.set("Fate.md", next_picks='["[[Flood]] = 14"]')
    vault.run("advance")
    undo_and_put_back(vault)
    vault.run("advance")
    assert "14, rolled by the GM" in vault.read(flood)


def test_undone_days_that_were_played_again_are_not_played_a_third_time(vault):
    vault.add_thread("Flood", failures=2)
    month = ("advance", "4 weeks", "--no-pause", "--roll", "Flood=2")
    vault.run(*month)
    old = vault.read("Fate.md")
    vault.run("undo")
    vault.run(*month)
    vault.run("twist", "Flood")
    vault.write("Fate.md", old)
    assert vault.json("advance")["from"] == "1491-Kythorn-01"
