import json

import pytest

from tests.ground.calendars.plugin import DATA, calendar, install, leap_day, month
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.presets import PRESETS
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import Unreadable
from vaultfate.play.importers.calendarium import import_calendar
from vaultfate.vault.calendarium import plugin_calendars, plugin_today
from vaultfate.vault.calendars import calendar_note, read_calendar_note
from vaultfate.vault.disk.scan import DiskSource


def imported(vault, saved=None):
    """As the world will have it, having been through a note. Also what was left behind."""
    if saved:
        install(vault, saved)
    ours, left = import_calendar(plugin_calendars(DiskSource(vault.root))[0])
    read, problems = read_calendar_note(Note("Veyra.md", calendar_note(ours, left)))
    assert problems == []
    assert read.months == ours.months
    return read, " ".join(left)


def today(vault, ours):
    return ours.format(plugin_today(DiskSource(vault.root), ours))


def test_months_festivals_leap_days_and_the_date_come_across(bare_vault):
    ours, left = imported(bare_vault, calendar())
    assert (today(bare_vault, ours), left) == ("-212-Highsun-14", "")
    eve = read_date("20 Wet Month -212", ours)
    days = [ours.format(eve + days) for days in (1, 2, 3)]
    assert days == ["-212-The Sowing", "-212-Lantern Night", "-212-Highsun-01"]


@pytest.mark.parametrize(
    ("static", "first_check"),
    [({}, "1-Thaw-01"), ({"firstWeekDay": 3}, "1-Thaw-02"), ({"overflow": False}, "1-Thaw-01")],
)
def test_weeks_start_where_the_plugin_starts_them(bare_vault, static, first_check):
    ours, _ = imported(bare_vault, calendar(**static))
    assert ours.format(next(day for day in range(4) if ours.starts_week(day))) == first_check
    assert ours.starts_week(read_date("2-Thaw-01", ours)) == ("overflow" in static)


@pytest.mark.parametrize(
    ("saved", "years"),
    [
        (leap_day("Extra", 0, 12, -6, 3), [3, 9, 12]),
        (leap_day("Extra", 0, 5, offset=2), [2, 7, 12]),
        (leap_day("Extra", 0, -2), [1, 3, 5, 7, 9, 11]),
    ],
)
def test_leap_days_fall_in_the_plugins_years(bare_vault, saved, years):
    ours, _ = imported(bare_vault, calendar(leapDays=[saved]))
    assert [year for year in range(1, 13) if len(ours.days_of(year, 0)) == 21] == years


def test_the_plugin_numbers_only_the_months_that_a_year_holds(bare_vault):
    months = [month("Thaw", 20), month("Veil", 8, interval=3), month("Rime", 20)]
    ours, left = imported(bare_vault, calendar(current=(3, 1, 5), months=months, leapDays=[]))
    assert today(bare_vault, ours) == "3-Veil-05"
    install(bare_vault, calendar(current=(4, 1, 5), months=months))
    assert today(bare_vault, ours) == "4-Rime-05"
    assert "leap month" in left


@pytest.mark.parametrize(
    ("saved", "says"),
    [
        (calendar(moons=[{"name": "Pale"}]), "Moons stay"),
        (calendar(more={"events": [{"name": "Fair"}]}), "Events stay"),
        (calendar(more={"seasonal": {"seasons": [{}]}}), "Seasons and weather stay"),
        (calendar(useCustomYears=True), "Named years stay"),
        (calendar(eras=[{"name": "Ruin", "endsYear": True}]), "Ruin ends its year early"),
        (calendar(leapDays=[leap_day("Extra", 0, 2, 5)]), "weeks may start on other days"),
        (calendar(leapDays=[leap_day("Lost", 9, 4)]), "Lost is left out"),
        (calendar(months=[month("Thaw", 20, week=[{}])] * 2), "weekdays of its own"),
        (calendar(months=[month("Thaw", 20)] * 2), '"Thaw" is called Thaw 2'),
        (calendar(months=[month("Ice/Fire", 20), month("", 9)]), '"" is called Month 2'),
        (calendar(more={"dateFormat": "DD MMMM"}), "DD MMMM is read as YYYY-MM-DD"),
    ],
)
def test_what_is_not_carried_over_is_named(bare_vault, saved, says):
    assert says in imported(bare_vault, saved)[1]


def test_only_an_era_that_counts_forward_may_follow_a_year(bare_vault):
    eras = [
        {"name": "Before", "format": "{{year}} BF", "date": {"year": -9000}},
        {"name": "After", "format": "Year {{year}} AF", "date": {"year": 1}},
    ]
    assert imported(bare_vault, calendar(eras=eras))[0].eras == ("AF",)


def test_the_format_for_daily_notes_is_not_the_calendars(bare_vault):
    install(bare_vault, dateFormat="MM-DD-YYYY")
    assert imported(bare_vault)[0].date_format == "YYYY-MM-DD"


def test_the_default_comes_first_and_namesakes_go_by_id(bare_vault):
    twin = calendar() | {"id": "ID_twin"}
    install(bare_vault, calendar(), calendar("Fey"), twin, defaultCalendar="ID_twin")
    assert [one.key for one in plugin_calendars(DiskSource(bare_vault.root))] == [
        "ID_twin",
        "ID_Veyra",
        "Fey",
    ]


def test_numbers_saved_as_text_and_a_byte_order_mark_are_read(bare_vault):
    saved = calendar(current=("7", "1", "3.0"), months=[month("Thaw", "20"), month("Rime", 9.0)])
    bare_vault.write(DATA, "\ufeff" + json.dumps({"calendars": [saved]}))
    assert today(bare_vault, imported(bare_vault)[0]) == "7-Rime-03"


def test_the_date_is_found_after_a_month_is_renamed_or_moved_in_the_plugin(bare_vault):
    ours, _ = imported(bare_vault, calendar())
    months = calendar()["static"]["months"]
    install(bare_vault, calendar(months=[*months[:2], month("Blaze", 20), months[3]]))
    assert today(bare_vault, ours) == "-212-Highsun-14"
    install(bare_vault, calendar(months=[*months[:2], months[3], months[2]]))
    assert today(bare_vault, ours) == "-212-Rime-14"


def test_a_world_on_a_preset_finds_the_plugins_month_by_name(bare_vault):
    months = [month("The Feast of the Moon", 1, type="intercalary")]
    install(bare_vault, calendar(current=(1491, 0, 1), months=months))
    assert today(bare_vault, PRESETS["harptos"]) == "1491-Feast of the Moon"
    with pytest.raises(Unreadable, match="doesn't fit this world's calendar"):
        today(bare_vault, PRESETS["golarion"])


@pytest.mark.parametrize(
    ("saved", "says"),
    [
        (calendar(months=[]), "no months"),
        (calendar(months=[{"name": "Thaw"}]), "'length' is missing"),
        (calendar(months=[month("Thaw", "long")]), '"long" is not a whole number'),
        (calendar(months=[month("Thaw", 20)] * 101), "limit of 100 months"),
        (calendar(months=[month("Thaw", 10_001)]), "limit of 10,000 days"),
        (calendar(current=(None, None, None)), "no current date"),
        (calendar(current=(5, 0, 21)), "Thaw has 20 days"),
        (calendar(current=(5, 4, 1)), "not one of its months"),
        (calendar() | {"static": None}, "can't be read"),
    ],
)
def test_a_calendar_that_cannot_be_read_says_why_and_starts_no_world(bare_vault, saved, says):
    install(bare_vault, saved)
    output = bare_vault.refused("init")
    assert DATA in output
    assert says in output


@pytest.mark.parametrize(
    ("year", "static", "weekday"),
    [
        (1, {"firstWeekDay": 1, "offset": 2}, "Ash"),
        (2, {"firstWeekDay": 1, "offset": 2}, "Ash"),
        (4, {"leapDays": [leap_day("Extra", 0, 4, offset=1)]}, "Yew"),
        (3, {"months": [month("Thaw", 20), month("Veil", 3, interval=5)], "leapDays": []}, "Elm"),
        (7, {"eras": [{"name": "Ruin", "endsYear": True, "start": {"year": 5}}]}, "Elm"),
        (-3, {}, "Elm"),
    ],
)
def test_today_has_the_weekday_that_the_plugin_shows(bare_vault, year, static, weekday):
    install(bare_vault, calendar(current=(year, 0, 1), **static))
    bare_vault.run("init")
    assert f"{weekday}, {year}-Thaw-01" in bare_vault.run("status")
    assert f"Today is {weekday}, {year}-Thaw-01" in bare_vault.read("Fate.md")
    assert bare_vault.json("status")["today"] == f"{year}-Thaw-01"


def test_weekdays_that_are_only_numbers_are_not_shown(bare_vault):
    ours, _ = imported(bare_vault, calendar(weekdays=[{"name": n} for n in ("I", "II", "3rd")]))
    assert ours.format_with_weekday(0) == "1-Thaw-01"


def test_a_calendar_may_stand_at_year_zero(bare_vault):
    install(bare_vault, calendar(current=(0, 3, 21)))
    assert "0-Rime-21" in bare_vault.run("init")
    bare_vault.add_thread("Flood", deadline="a year")
    bare_vault.run("advance", "2 days")
    assert bare_vault.properties("Fate.md")["today"] == "1-Thaw-01"
    assert bare_vault.properties("Threads/Flood.md")["deadline"] == "1-Rime-20"


def test_fantasy_calendar_is_read_until_calendarium_has_a_calendar(bare_vault):
    older = DATA.replace("calendarium", "fantasy-calendar")
    bare_vault.write(DATA, '{"calendars": []}')
    bare_vault.write(older, json.dumps({"calendars": [calendar(current=(7, 0, 3))]}))
    assert "The calendar is Fantasy Calendar's Veyra." in bare_vault.run("init")
    bare_vault.edit(older, '"day": 3', '"day": 5')
    assert "from 7-Thaw-03 to 7-Thaw-05" in bare_vault.run("advance", "--to", "calendarium")
    bare_vault.edit(older, '"day": 5', '"day": 50')
    assert f"{older}:1  Fantasy Calendar's date" in bare_vault.run("check")
    install(bare_vault, calendar(current=(7, 0, 9)))
    assert bare_vault.json("status")["calendarium_today"] == "7-Thaw-09"
