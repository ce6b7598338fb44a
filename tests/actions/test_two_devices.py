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
