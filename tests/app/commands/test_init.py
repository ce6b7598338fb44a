import os
import select

import pytest
from ruamel.yaml import YAML

from tests.app.plugin.plugin import Plugin
from tests.campaign import Vault
from tests.ground.calendars.plugin import DATA, calendar, install, month


def converse(vault, *exchanges):
    """Run init on a real terminal, answering each question once it has been asked."""
    ours, theirs = pytest.importorskip("pty", reason="Windows has no pseudo-terminals").openpty()
    process = vault.start("init", stdin=theirs, stdout=theirs, stderr=theirs)
    try:
        heard = b""
        for question, answer in exchanges:
            start = len(heard)
            while question.encode() not in heard[start:]:
                assert select.select([ours], [], [], 20)[0], heard.decode()
                heard += os.read(ours, 4096)
            os.write(ours, f"{answer}\n".encode())
        while process.poll() is None:
            if select.select([ours], [], [], 0.02)[0]:
                heard += os.read(ours, 4096)
        return process.returncode, heard.decode()
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def test_a_bare_init_makes_only_the_world_note_and_takes_harptos(tmp_path):
    vault = Vault(tmp_path / "new")
    vault.run("init")
    assert sorted(vault.snapshot()) == ["Fate.md"]
    assert vault.json("status")["today"] == "1491-Hammer-01"


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (("--calendar", "harptoss"), "Did you mean harptos?"),
        (("--today", "31 Mirtul 1491"), "Mirtul has 30 days"),
        (("--language", "elvish"), "not one of: en, de"),
        (("--today", "20 Mirtul"), "needs a year"),
    ],
)
def test_a_slip_starts_no_world(bare_vault, options, says):
    assert says in bare_vault.refused("init", *options)


def test_a_second_init_changes_nothing(vault):
    assert "already a world here" in vault.refused("init")
    assert "already a world here" in vault.refused("init", "--bases", "--calendar", "days")


def test_a_note_of_the_gms_called_fate_is_mentioned_and_left_alone(bare_vault):
    bare_vault.write("Fate.md", "The goddess of threads.\n")
    assert 'Fate.md:1  this has no "fate: world"' in bare_vault.refused("status")
    assert "Made Fate 2.md" in bare_vault.run("init")
    assert bare_vault.read("Fate.md") == "The goddess of threads.\n"


def test_the_bases_view_can_be_added_later_and_is_never_overwritten(bare_vault):
    assert "init --bases" in bare_vault.run("init")
    before = bare_vault.properties("Fate.md")
    bare_vault.run("init", "--bases")
    assert YAML().load(bare_vault.read("Threads.base"))["views"][0]["name"] == "Threads"
    assert bare_vault.properties("Fate.md") == before
    bare_vault.write("Threads.base", "views: []\n")
    assert "already there" in bare_vault.run("init", "--bases")
    assert bare_vault.read("Threads.base") == "views: []\n"


def test_a_bare_init_takes_calendariums_calendar_and_date_and_no_longer_needs_it(bare_vault):
    install(bare_vault, calendar(moons=[{"name": "Pale"}]), calendar("Fey"))
    saved = bare_vault.read(DATA)
    output = bare_vault.run("init")
    assert "Not carried over: Moons" in output
    assert "also has Fey" in output
    assert "Moons stay" in bare_vault.read("Veyra Calendar.md")
    assert bare_vault.read(DATA) == saved
    (bare_vault.root / DATA).unlink()
    assert bare_vault.json("advance", "1 year")["to"] == "-211-Highsun-14"


def test_another_of_its_calendars_or_a_preset_can_be_chosen(bare_vault):
    install(bare_vault, calendar(), calendar("Fey", current=(9, 3, 2)))
    assert "Calendarium has Fey" in bare_vault.refused("init", "--calendar", "Faerie")
    assert "9-Rime-02" in bare_vault.run("--world", "A", "init", "--calendar", "fey")
    assert "9-Rime-02" in bare_vault.run("--world", "B", "init", "--calendar", "Fey Calendar")
    assert "Day 1" in bare_vault.run("--world", "C", "init", "--calendar", "days")


def test_a_broken_plugin_file_is_named_and_a_preset_gets_round_it(bare_vault):
    bare_vault.write(DATA, '{\n"calendars": [')
    assert f"{DATA}:2" in bare_vault.refused("init")
    bare_vault.run("init", "--calendar", "harptos")


def test_the_world_follows_calendarium_only_when_told_to(bare_vault):
    install(bare_vault)
    bare_vault.run("init")
    assert "behind Calendarium" not in bare_vault.run("status")
    install(bare_vault, calendar(current=(-212, 3, 2)))
    assert "ahead at -212-Rime-02" in bare_vault.run("status")
    assert bare_vault.json("advance", "1 day")["to"] == "-212-Highsun-15"
    assert "ahead at -212-Rime-02" in bare_vault.read("Fate.md")
    assert bare_vault.json("advance", "--to", "calendarium")["to"] == "-212-Rime-02"
    assert "behind Calendarium" not in bare_vault.read("Fate.md")
    install(bare_vault)
    assert "in the past" in bare_vault.refused("advance", "--to", "calendarium")


@pytest.mark.parametrize(
    ("deadline", "fc_date"),
    [("3 Thaw", "-212-01-04"), ("The Sowing", "-212-Lantern Night"), ("9 Highsun", "-212-03-10")],
)
def test_a_twist_shows_on_the_plugins_calendar_whatever_its_format(bare_vault, deadline, fc_date):
    install(bare_vault, calendar(current=(-212, 0, 1), more={"dateFormat": "DD MMMM, YYYY"}))
    bare_vault.run("init")
    bare_vault.set("Fate.md", checks=0)
    bare_vault.add_thread("Flood", deadline=deadline)
    bare_vault.run("advance", "2 months")
    stub = bare_vault.properties(bare_vault.notes_in("Twists")[0])
    assert (stub["fc-date"], stub["fc-calendar"]) == (fc_date, "Veyra")


@pytest.mark.parametrize(("year", "fc_date"), [(3, "3-03-04"), (4, "4-02-04")])
def test_fc_date_counts_a_leap_month_only_in_its_years(bare_vault, year, fc_date):
    months = [month("Thaw", 20), month("Ghost", 20, interval=3), month("Rime", 20)]
    install(bare_vault, calendar(current=(year, 0, 1), months=months, leapDays=[]))
    bare_vault.run("init")
    bare_vault.set("Fate.md", checks=0)
    bare_vault.add_thread("Flood", deadline="3 Rime")
    bare_vault.run("advance", "1 year")
    assert bare_vault.properties(bare_vault.notes_in("Twists")[0])["fc-date"] == fc_date


def test_a_win_shows_there_too(bare_vault):
    install(bare_vault)
    bare_vault.run("init", "--seed", "heron")
    bare_vault.run("new", "conflict", "Docks", "--side-3", "A", "--side-18", "B", "--balance", "17")
    bare_vault.run("advance", "1 year")
    assert bare_vault.properties(bare_vault.notes_in("Twists")[0])["fc-date"] == "-212-04-14"


def test_a_world_that_is_not_from_calendarium_has_no_fc_date(vault):
    vault.add_thread("Flood", deadline="1 day")
    vault.run("advance")
    assert "fc-date" not in vault.properties(vault.notes_in("Twists")[0])


def test_in_a_terminal_init_asks_and_asks_again_after_a_slip(bare_vault):
    code, heard = converse(
        bare_vault,
        ("calendar? [1]", "greyhak"),
        ("calendar?", "greyhawk"),
        ("date? [591-Needfest-01]", "29 Planting 591"),
        ("level", "7"),
        ("language", "2"),
        ("Bases", "y"),
        ("date?", "9 Planting 591"),
    )
    assert code == 0
    assert "is not one of: harptos, greyhawk" in heard
    assert "Planting has 28 days" in heard
    world = bare_vault.properties("Fate.md")
    assert (world["today"], world["party_level"]) == ("591-Planting-09", "7")
    assert world["language"] == "de"
    assert "Threads.base" in bare_vault.snapshot()


def test_enter_takes_calendariums_calendar_even_if_it_has_a_presets_name(bare_vault):
    install(bare_vault, calendar("Harptos"))
    answers = (("calendar?", ""), ("date? [-212-Highsun-14]", ""), ("level", ""))
    assert converse(bare_vault, *answers, ("language", ""), ("Bases", "n"))[0] == 0
    assert bare_vault.properties("Fate.md")["calendar"] == "[[Harptos Calendar]]"


def test_it_asks_for_the_date_that_calendarium_lacks_and_giving_up_writes_nothing(bare_vault):
    install(bare_vault, calendar(current=(None, None, None)))
    answers = (("calendar? [1]", ""), ("date?: ", "3 Rime 9"), ("level", "\x04"))
    assert converse(bare_vault, *answers)[0] == 1
    assert list(bare_vault.snapshot()) == [DATA]


def test_a_calendar_is_offered_once_though_it_has_been_written_as_a_note(bare_vault):
    install(bare_vault)
    bare_vault.run("--world", "A", "init")
    calendars = Plugin(bare_vault).open("init").choices("calendar").values()
    assert sum("Veyra" in choice["label"] for choice in calendars) == 1
