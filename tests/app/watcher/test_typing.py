"""Notes that are being typed in, or saved."""

import os

import pytest

from tests.app.watcher.watchers import receipt, today


def keep_typing(vault, watcher, path):
    """Obsidian saves every two seconds. Nothing of ours may come between."""
    text = vault.read(path)
    for word in ("The ", "water ", "is ", "rising."):
        text += word
        vault.write(path, text)
        watcher.runs_for(2)
        assert vault.read(path) == text


def test_a_thread_twists_only_when_the_typing_stops(vault, watch):
    watcher = watch(vault)
    vault.set("Threads/Flood.md", failures=3)
    keep_typing(vault, watcher, "Threads/Flood.md")
    watcher.runs_for(1)
    assert vault.thread("Flood")["state"] == "twisted"
    assert "The water is rising." in vault.read("Threads/Flood.md")


def test_the_dashboard_waits_while_the_gm_types_below_it(vault, watch):
    watcher = watch(vault)
    vault.set("Threads/Flood.md", status="Dire")
    keep_typing(vault, watcher, "Fate.md")
    watcher.runs_for(1)
    assert "| [[Flood]] | Dire |" in vault.read("Fate.md")
    assert vault.read("Fate.md").endswith("The water is rising.")


@pytest.mark.parametrize("path", ["Threads/Flood.md", "Chronicle.md", "Fate.md"])
def test_a_tick_waits_for_a_note_that_it_would_write_to(vault, watch, path):
    watcher = watch(vault)
    vault.tick("Fate.md", "next check day")
    keep_typing(vault, watcher, path)
    watcher.runs_for(1)
    assert today(vault) == "1491-Mirtul-01"
    assert "The water is rising." in vault.read(path)


def test_typing_in_the_instant_after_our_own_write_is_not_taken_for_that_write(vault, watch):
    watcher = watch(vault)
    watcher.suffers("quick typist")
    vault.tick("Fate.md", "Advance a day")
    watcher.runs_for(2)
    assert "Ask Sam\n## Picks" in vault.read("Fate.md")
    watcher.runs_for(1)
    assert vault.read("Fate.md").endswith("-->\n\nAsk Sam\n")


def test_typing_in_a_note_that_is_not_ours_holds_nothing_up(vault, watch):
    watcher = watch(vault)
    vault.write("Session 12.md", "The party")
    vault.tick("Fate.md", "Advance a day")
    watcher.runs_for(0.5)
    assert today(vault) == "1491-Tarsakh-22"


@pytest.mark.parametrize("path", ["Threads/Plague.md", "Elsewhere/Plague.md"])
def test_a_thread_made_just_before_a_tick_is_played(vault, watch, path):
    watcher = watch(vault)
    marked = "fate: thread\n" * path.startswith("Elsewhere")
    vault.write(path, f"---\n{marked}status: Dire\n---\n")
    vault.tick("Fate.md", "next check day")
    watcher.runs_for(3)
    assert "Fate Check (Dire)" in vault.read(path)


def test_auto_plays_a_thread_as_it_was_last_saved(vault, watch):
    vault.set("Threads/Flood.md", fate_state="paused")
    watcher = watch(vault, "--auto")
    vault.set("Fate.md", today="1491-Mirtul-01")
    watcher.runs_for(2)
    vault.set("Threads/Flood.md", fate_state="open")
    watcher.runs_for(3)
    assert "Fate Check" in vault.read("Threads/Flood.md")


def test_a_mistake_mended_just_before_a_tick_does_not_stop_it(vault, watch):
    vault.set("Threads/Flood.md", status="Dier")
    watcher = watch(vault)
    vault.set("Threads/Flood.md", status="Dire")
    vault.tick("Fate.md", "Advance a day")
    watcher.runs_for(3)
    assert receipt(vault).startswith("Done")


def test_a_note_saved_just_before_the_watcher_starts_is_given_time_to_settle(vault, watch):
    vault.set("Threads/Flood.md", failures=3)
    watcher = watch(vault, after=0.5)
    watcher.runs_for(1.5)
    assert vault.notes_in("Twists") == []
    watcher.runs_for(1)
    assert len(vault.notes_in("Twists")) == 1


def test_a_save_whose_event_is_late_still_counts_as_typing(vault, watch):
    watcher = watch(vault)
    vault.set("Threads/Flood.md", failures=3)
    watcher.runs_for(2)
    watcher.suffers("deaf")
    keep_typing(vault, watcher, "Threads/Flood.md")
    watcher.runs_for(5)
    assert vault.thread("Flood")["state"] == "twisted"


@pytest.mark.parametrize("path", ["Threads/Flood.md", "Fate.md"])
def test_a_half_saved_note_is_not_read_even_when_another_needs_tending(vault, watch, path):
    watcher = watch(vault)
    whole = vault.read(path)
    vault.set("Threads/Siege.md", status="Great")
    for part in ("", whole[:12], whole[: len(whole) // 2]):
        vault.write(path, part)
        watcher.runs_for(1)
        assert vault.read(path) == part
        assert "line 1" not in vault.read("Fate.md") + watcher.output
    vault.write(path, whole)
    watcher.runs_for(3)
    assert "| [[Siege]] | Great |" in vault.read("Fate.md")
    assert not watcher.output


@pytest.mark.parametrize("kept", [0, 30, -200])
def test_a_world_note_left_half_saved_is_not_written_to(vault, watch, kept):
    watcher = watch(vault)
    vault.tick("Fate.md", "Advance a day")
    whole = vault.read("Fate.md")
    vault.write("Fate.md", whole[:kept])
    watcher.runs_for(10)
    assert vault.read("Fate.md") == whole[:kept]
    vault.write("Fate.md", whole)
    watcher.runs_for(3)
    assert today(vault) == "1491-Tarsakh-22"


@pytest.mark.parametrize("draft", ["Fate.md.tmp", ".Fate.md.swp", "Fate (saving).md"])
def test_a_save_by_rename_is_a_save(vault, watch, draft):
    watcher = watch(vault)
    vault.write(draft, vault.read("Fate.md"))
    vault.tick(draft, "Advance a day")
    os.replace(vault.root / draft, vault.root / "Fate.md")
    watcher.runs_for(0.5)
    assert today(vault) == "1491-Tarsakh-22"
