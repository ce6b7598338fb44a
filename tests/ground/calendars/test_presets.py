import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ground.calendars.reckoning import GREGORIAN, plus
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.presets import PRESETS

# Days in the first year, days in eight years, the first check day, and the first year's end.
FACTS = {
    "harptos": (365, 8 * 365 + 2, "1491-Hammer-11", "1491-Nightal-30"),
    "greyhawk": (364, 8 * 364, "591-Fireseek-01", "591-Sunsebb-28"),
    "galifar": (336, 8 * 336, "998-Zarantyr-08", "998-Vult-28"),
    "golarion": (365, 8 * 365 + 1, "4725-Abadius-07", "4725-Kuthona-31"),
    "exandria": (328, 8 * 328, "835-Horisal-07", "835-Duscar-32"),
    "gregorian": (365, 8 * 365 + 2, "2026-01-05", "2026-12-31"),
    "days": (360, 8 * 360, "Day 8", "Day 360"),
}


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_has_its_years_and_weeks(name):
    calendar, (year, eight_years, check_day, last_day) = PRESETS[name], FACTS[name]
    first = calendar.days_of(calendar.hint_year, 0)[0]
    date = calendar.format(first)
    assert read_date(plus(date, "1 year", calendar), calendar) == first + year
    assert read_date(plus(date, "8 years", calendar), calendar) == first + eight_years
    assert calendar.format(first + year - 1) == last_day
    starts = [day for day in range(first + 1, first + 11) if calendar.starts_week(day)]
    assert calendar.format(starts[0]) == check_day


@pytest.mark.parametrize("name", PRESETS)
def test_a_world_on_a_preset_starts_and_plays_to_its_first_check_day(bare_vault, name):
    bare_vault.run("init", "--calendar", name.title())
    bare_vault.add_thread("Flood", deadline="3 weeks")
    events = bare_vault.json("advance")["events"]
    assert [(event["date"], event["kind"]) for event in events] == [(FACTS[name][2], "check")]


def agrees_with_datetime(real):
    day = real.toordinal() - 1
    assert GREGORIAN.format(day) == real.isoformat()
    assert read_date(real.isoformat(), GREGORIAN) == day
    assert read_date(f"{real:%A %d %B} {real.year}", GREGORIAN) == day
    assert GREGORIAN.starts_week(day) == (real.weekday() == 0)


@given(st.dates())
def test_gregorian_is_the_real_calendar(real):
    agrees_with_datetime(real)


@pytest.mark.parametrize("year", [1900, 2000, 2023, 2024])
def test_gregorian_is_the_real_calendar_on_every_day_of_a_telling_year(year):
    for days in range(367):
        agrees_with_datetime(datetime.date(year, 1, 1) + datetime.timedelta(days))
