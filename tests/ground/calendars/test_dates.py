from dataclasses import replace

import pytest

from tests.ground.calendars.reckoning import GREGORIAN, HARPTOS, date
from vaultfate.ground.calendars.calendar import Calendar, DateError, Month
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.presets import PRESETS

MONTHS = (Month("Dawn", 20), Month("Évenfall", 20, epithet="The Long Dusk"), Month("3rd Moon", 30))
HOMEBREW = Calendar("Homebrew", (*MONTHS, Month("❄️ Frost", 20)), 5, eras=("PR",))


@pytest.mark.parametrize(
    "typed",
    [
        "1491-Ches-15",
        "15 Ches 1491",
        "Ches 15, 1491 DR",
        "15th of ches, 1491",
        "the 15th day of Ches, 1491 D.R.",
        "1491 DR, 15 Ches",
        "15/Ches/1491",
        "15-CHES-1491",
        "1491–Ches–15",
        "15\u00a0Ches (The Claw of the Sunsets) 1491",
        "[[1491-Ches-15]]",
    ],
)
def test_one_day_typed_in_many_ways(typed):
    assert date(typed) == "1491-Ches-15"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("20 Kythorn", "1491-Kythorn-20"),
        ("21 Tarsakh", "1491-Tarsakh-21"),
        ("20 Tarsakh", "1492-Tarsakh-20"),
        ("20 Kyth", "1491-Kythorn-20"),
        ("Midsummer", "1491-Midsummer"),
        ("feast of the moon", "1491-Feast of the Moon"),
        ("The Feast of the Moon 1495", "1495-Feast of the Moon"),
        ("Shieldmeet", "1492-Shieldmeet"),
        ("Shieldmeet 1492", "1492-Shieldmeet"),
        ("91-Kythorn-20", "91-Kythorn-20"),
    ],
)
def test_a_date_with_no_year_is_its_next_occurrence_and_festivals_go_by_name(typed, meant):
    assert date(typed) == meant


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("Shieldmeet 1491", "no Shieldmeet in 1491"),
        ("1491-Shieldmeet", "no Shieldmeet in 1491"),
        ("31 Mirtul", "Mirtul has 30 days"),
        ("1491-Mirtul-31", "Mirtul has 30 days"),
        ("1491-Mirtul-00", "Mirtul has 30 days"),
        ("20 Ele", "Eleasis or Eleint?"),
        ("20 Kithorn", "Did you mean Kythorn?"),
        ("1491-06-20", "month 6 is Kythorn, or Greengrass if festivals count"),
        ("03-04-1491", "which number is the month?"),
        ("Kythorn 1491", "which day of Kythorn?"),
        ("20 Kythorn 91", "is the year really 91?"),
        ("2 Midsummer", "is the year really 2?"),
        ("0-Hammer-01", "no year 0"),
        ("1 Hammer 44 BC", "not this calendar's era"),
        ("1 Hammer 99999999", "limit of 9,999,999"),
        ("Hammer " * 50, "limit of 300"),
        ("soon", "not a date. Write it as in 1491-Hammer-15"),
    ],
)
def test_a_date_that_is_wrong_or_in_doubt_says_why(typed, says):
    with pytest.raises(DateError) as error:
        date(typed)
    assert says in str(error.value)


def test_a_date_needs_its_year_when_there_is_no_today_yet():
    with pytest.raises(DateError, match="needs a year"):
        read_date("20 Kythorn", HARPTOS)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("15 Dawn -312 PR", "-312-Dawn-15"),
        ("Dawn 15 −12", "-12-Dawn-15"),
        ("-312-02-15", "-312-Évenfall-15"),
        ("1491-03-30", "1491-3rd Moon-30"),
        ("4 evenfall", "-327-Évenfall-04"),
        ("4 Long Dusk", "-327-Évenfall-04"),
        ("4th of 3rd Moon, 12", "12-3rd Moon-04"),
        ("4 Frost", "-327-❄️ Frost-04"),
    ],
)
def test_a_homebrew_calendar_with_negative_years_and_odd_names(typed, meant):
    assert date(typed, HOMEBREW, "-327-Dawn-01") == meant


def test_year_one_follows_year_minus_one():
    assert HOMEBREW.format(read_date("20 Frost -1", HOMEBREW) + 1) == "1-Dawn-01"


@pytest.mark.parametrize(
    ("date_format", "typed", "meant"),
    [
        ("YYYY-MM-DD", "1491-06-01", "1491-Greengrass"),
        ("YYYY-MMM-DD", "1491-04-20", "1491-Ches-20"),
        ("DD-MM-YYYY", "03-04-1491", "1491-Ches-03"),
        ("DD. MM. YYYY", "03. 04. 1491", "1491-Ches-03"),
        ("MM-DD-YYYY", "03-04-1491", "1491-Alturiak-04"),
        ("MM-DD-YYYY", "1491-04-20", "1491-Ches-20"),
    ],
)
def test_with_a_date_format_numbers_count_as_calendarium_does(date_format, typed, meant):
    assert date(typed, replace(HARPTOS, date_format=date_format)) == meant


@pytest.mark.parametrize(
    "typed", ["2026-03-15", "Sun, 15 Mar 2026", "15/03/2026", "3/15/2026", "2026-03-15T10:00"]
)
def test_real_dates_read_as_people_and_obsidian_write_them(typed):
    assert date(typed, GREGORIAN, "2026-01-01") == "2026-03-15"


@pytest.mark.parametrize("typed", ["Day 1200", "day1200", "Day 1,200"])
def test_a_world_with_no_calendar_counts_days(typed):
    assert date(typed, PRESETS["days"], "Day 1") == "Day 1200"


def test_a_day_that_yaml_would_refuse_is_read_from_a_note(bare_vault):
    bare_vault.run("init", "--calendar", "exandria", "--today", "1491-Horisal-01")
    bare_vault.add_thread("Flood", deadline="1491-02-30")
    assert bare_vault.thread("Flood")["deadline"] == "1491-Misuthar-30"
