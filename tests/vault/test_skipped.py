"""No note of ours is passed over in silence, whatever keeps us from it."""

import builtins
import json
import os
import time
from contextlib import contextmanager

import pytest

from tests import windows
from tests.ground.calendars import plugin

RATS = "---\nfate: quest\ntier: 5\n---\n"
TEMPLATE = "---\nfate: thread\nstatus: Bad\n---\n"


@contextmanager
def held_open(file):
    """Really so on Windows. Elsewhere no program can, so opening it fails as it would there."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "sleep", lambda seconds: None)
        if os.name == "nt":
            with windows.held_open(file):
                yield
            return
        for module in (os, builtins):

            def refusing(path, *arguments, real=module.open, **options):
                if str(path) == str(file):
                    raise PermissionError(13, "Permission denied", str(file))
                return real(path, *arguments, **options)

            patch.setattr(module, "open", refusing)
        yield


def exclude(vault, *filters, settings=".obsidian"):
    vault.write(f"{settings}/app.json", json.dumps({"userIgnoreFilters": filters}))


def test_a_note_held_open_anywhere_stops_the_clock_and_loses_no_turn(vault, tmp_path):
    vault.write("Places/Rats.md", RATS)
    vault.run("advance", "1 day")
    free = vault.copy(tmp_path / "free")
    with held_open(vault.root / "Places/Rats.md"):
        assert "Places/Rats.md:1  this can't be opened" in vault.run("advance", code=1)
        vault.run("check", code=1)
    for each in (vault, free):
        each.run("advance")
    assert vault.snapshot() == free.snapshot()


@pytest.mark.parametrize("name", ["Chronicle.md", "History.md"])
@pytest.mark.parametrize(
    "command",
    [["advance"], ["advance", "--skip-broken"], ["close", "Flood"], ["news", "--tell", "Flood"]],
)
def test_a_chronicle_that_is_held_open_never_starts_a_second(vault, name, command):
    vault.add_thread("Flood", rumour="Rain.")
    vault.run("advance")
    (vault.root / "Chronicle.md").rename(vault.root / name)
    before = vault.snapshot()
    with held_open(vault.root / name):
        assert f"{name}:1  this can't be opened" in vault.run(*command, code=1)
    assert vault.snapshot() == before


def test_a_note_that_icloud_has_not_downloaded_stops_the_clock_unless_it_is_excluded(vault):
    vault.write("Lore/.Rats.md.icloud", "")
    assert "Lore/Rats.md:1  iCloud has not downloaded" in vault.refused("advance")
    exclude(vault, "Lore/")
    assert vault.json("advance")["problems"] == []


@pytest.mark.parametrize(
    ("path", "text", "excluded"),
    [
        ("Threads/Flood.md", "---\nstatus: Bad\n---\n", "/flood/"),
        ("Threads/Flood.md", TEMPLATE, "Threads/Flood.md"),
        ("Threads/Later/Flood.md", TEMPLATE, "Threads/Later/"),
        ("Places/Rats.md", RATS.replace("tier", "last_check: 1491-Tarsakh-21\ntier"), "Places/"),
    ],
)
def test_a_live_piece_among_the_excluded_files_is_named(vault, path, text, excluded):
    vault.write(path, text)
    exclude(vault, excluded)
    [problem] = vault.json("advance")["problems"]
    assert (problem["path"], excluded in problem["message"]) == (path, True)
    assert vault.read(path) == text
    vault.set(path, fate_state="closed")
    assert vault.json("check")["problems"] == []


def test_a_chronicle_that_is_only_hidden_from_search_goes_on(vault):
    vault.add_thread("Flood")
    vault.run("advance")
    exclude(vault, "/chronicle/")
    before = vault.log("Chronicle.md")
    vault.run("close", "Flood")
    assert len(vault.log("Chronicle.md")) == len(before) + 1
    vault.add_thread("Siege")
    with held_open(vault.root / "Chronicle.md"):
        assert "no second one" in vault.run("close", "Siege", code=1)


@pytest.mark.parametrize("excluded", ["Twists/", "Twists", "/^twists/"])
def test_check_and_advance_agree_about_an_excluded_folder_for_twists(vault, excluded):
    vault.add_thread("Flood", failures=2)
    exclude(vault, excluded)
    [problem] = vault.json("check", code=1)["problems"]
    assert "twists_folder" in problem["message"]
    assert problem["message"] in " ".join(vault.refused("advance", "--roll", "Flood=4").split())
    vault.set("Fate.md", twists_folder="Plots")
    vault.run("advance", "--roll", "Flood=4")


def test_an_excluded_folder_for_jobs_matters_once_there_is_a_board(vault):
    exclude(vault, "Quests/")
    vault.run("check")
    vault.write("Mere.md", "---\nfate: jobs\n---\n| Job | Die |\n|-|-|\n| Rats | d1 |\n")
    assert "quests_folder" in vault.run("check", code=1)


@pytest.mark.parametrize("settings", [".obsidian-mac", ".obsidian.mobile", ".config"])
@pytest.mark.parametrize("old_one_stays", [False, True])
def test_a_renamed_settings_folder_is_heeded(vault, settings, old_one_stays):
    if not old_one_stays:
        (vault.root / ".obsidian").rmdir()
    for file in ("app.json", "core-plugins.json"):
        vault.write(f"{settings}/{file}", "{}")
    vault.write(f"{settings}/templates.json", '{"folder": "Templates"}')
    vault.write("Templates/Thread.md", TEMPLATE)
    assert vault.json("advance")["events"] == []
    assert vault.read("Templates/Thread.md") == TEMPLATE


def test_a_renamed_settings_folder_marks_the_top_of_the_vault(vault):
    vault.run("--world", "Coast", "init")
    (vault.root / ".obsidian").rmdir()
    vault.write(".obsidian-mac/templates.json", '{"folder": "Coast/Templates"}')
    vault.write("Coast/Templates/Thread.md", TEMPLATE)
    assert type(vault)(vault.root / "Coast").json("status")["threads"] == []


def test_another_programs_folder_with_a_like_name_is_no_vault(vault):
    (vault.root / ".obsidian").rmdir()
    vault.write("../.obsidian-headless/config.json", "{}")
    vault.add_thread("Flood")
    assert vault.thread("Flood")["path"] == "Threads/Flood.md"


def test_a_settings_file_past_the_limit_is_named_and_not_read(vault):
    vault.write(".obsidian/app.json", '{"a": "' + "x" * 8 * 2**20 + '"}')
    assert ".obsidian/app.json:1  it is past the limit of 8 MB" in vault.run("check", code=None)


def test_settings_that_are_held_open_stop_the_clock_and_broken_ones_do_not(vault):
    vault.write(".obsidian/templates.json", '{"folder": "Templates"}')
    vault.write("Templates/Thread.md", TEMPLATE)
    with held_open(vault.root / ".obsidian/templates.json"):
        assert "templates.json:1  these settings can't be opened" in vault.run("advance", code=1)
    assert vault.read("Templates/Thread.md") == TEMPLATE
    vault.write(".obsidian/app.json", "{")
    assert "app.json:1  these settings can't be read" in vault.run("advance")


@pytest.mark.parametrize("start", ["---\ntags: [\n", "\n---\n"])
def test_a_chronicle_with_broken_properties_never_starts_a_second(vault, start):
    vault.add_thread("Flood")
    vault.run("advance")
    vault.edit("Chronicle.md", "---\n", start)
    assert "Chronicle.md:" in vault.refused("close", "Flood")


def test_a_world_note_that_is_held_open_never_starts_a_second(vault):
    before = vault.snapshot()
    with held_open(vault.root / "Fate.md"):
        for command in ("advance", "init"):
            assert "Fate.md" in vault.run(command, code=1)
    assert vault.snapshot() == before


def test_the_name_of_an_excluded_thread_stays_secret(vault):
    vault.add_thread("Vampire", fate_state="closed")
    vault.add_thread("Flood", rumour='"Ask about [[Vampire]]"')
    exclude(vault, "/vampire/")
    vault.run("news", "--tell", "Flood")
    assert "Vampire" not in vault.read("News.md")


def test_calendariums_date_comes_from_the_settings_that_were_saved_last(bare_vault):
    plugin.install(bare_vault)
    bare_vault.run("init", "--calendar", "calendarium")
    saved = json.loads(bare_vault.read(plugin.DATA))
    saved["calendars"][0]["current"]["day"] += 1
    bare_vault.write(plugin.DATA.replace(".obsidian", ".obsidian-mac"), json.dumps(saved))
    os.utime(bare_vault.root / plugin.DATA, (10**9, 10**9))
    assert bare_vault.json("status")["calendarium_today"] == "-212-Highsun-15"


def test_old_briefs_among_the_excluded_files_are_not_called_unplayed(vault):
    vault.run("brief")
    vault.write(".obsidian/app.json", '{"userIgnoreFilters": ["/brief 1491/"]}')
    assert vault.json("check")["problems"] == []
