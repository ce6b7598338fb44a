import pytest

from tests.ground.calendars.reckoning import GREGORIAN, HARPTOS, deadline
from vaultfate.ground.calendars.calendar import DateError
from vaultfate.ground.calendars.deadlines import read_deadline
from vaultfate.ground.calendars.presets import PRESETS


@pytest.mark.parametrize(
    "typed", ["4 weeks", "4 Weeks", "4w", "four weeks", "in 4 weeks", "4 tendays", "about 4 wks"]
)
def test_four_weeks_end_on_the_eve_of_the_fourth_check_day(typed):
    assert deadline(typed) == "1491-Mirtul-30"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("1 week", "1491-Greengrass"),
        ("9 weeks", "1491-Flamerule-20"),
        ("a month", "1491-Mirtul-20"),
        ("1 Year", "1492-Tarsakh-20"),
        ("10 days", "1491-Tarsakh-30"),
        ("2 weeks 3 days", "1491-Mirtul-13"),
        ("6 weeks (Summer Solstice)", "1491-Kythorn-20 (Summer Solstice)"),
        ("6 weeks [[Solstice]]", "1491-Kythorn-20 [[Solstice]]"),
        ("1491-Kythorn-20 (the eve (or so) of war)", "1491-Kythorn-20 (the eve (or so) of war)"),
        ("15 Hammer (Deepwinter) 1492 (dusk)", "1492-Hammer-15 (dusk)"),
        ("until Midsummer", "1491-Midsummer"),
        ("Kythorn 15 -312", "-312-Kythorn-15"),
        ("3-5 weeks", "1491-Mirtul-20 to 1491-Kythorn-10"),
        ("three to five weeks", "1491-Mirtul-20 to 1491-Kythorn-10"),
        ("10 days - 2 weeks", "1491-Tarsakh-30 to 1491-Mirtul-10"),
        ("10-30 Tarsakh", "1491-Tarsakh-10 to 1491-Tarsakh-30"),
        ("20 Nightal to 10 Hammer", "1491-Nightal-20 to 1492-Hammer-10"),
        ("Midsummer–Highharvestide", "1491-Midsummer to 1491-Highharvestide"),
    ],
)
def test_a_deadline_is_written_back_in_full(typed, written):
    assert deadline(typed) == written


@pytest.mark.parametrize(
    "typed",
    [
        "10 Kythorn to 20 Kythorn",
        "10-20 Kythorn",
        "10th–20th of Kythorn 1491",
        "Kythorn 10-20",
        "Kythorn 10th - 20th, 1491",
        "10 Kythorn-20 Kythorn",
        "between 10 Kythorn and 20 Kythorn",
        "from 10 Kythorn until 20 Kythorn",
        "10 Kythorn (dawn) to 20 Kythorn",
        "1491-Kythorn-10 to 20",
        "1491-Kythorn-10–1491-Kythorn-20",
        "1491-Kythorn-10 to 1491-Kythorn-20",
    ],
)
def test_one_window_typed_in_many_ways(typed):
    assert deadline(typed) == "1491-Kythorn-10 to 1491-Kythorn-20"


def test_a_bracket_after_each_end_does_not_hide_the_second_end():
    written = deadline("10 Kythorn (dawn) to 20 Kythorn (dusk)")
    assert written == "1491-Kythorn-10 to 1491-Kythorn-20 (dusk)"


def test_windows_in_calendars_that_write_dates_as_numbers():
    assert deadline("2026-3-10 - 2026-3-20", GREGORIAN, "2026-01-01") == "2026-03-10 to 2026-03-20"
    assert deadline("Days 5-9", PRESETS["days"], "Day 1") == "Day 5 to Day 9"


def test_a_short_unit_is_not_taken_for_the_start_of_a_months_name():
    assert deadline("4w", PRESETS["greyhawk"], "591-Fireseek-01") == "591-Fireseek-28"
    assert deadline("3d", GREGORIAN, "2026-01-01") == "2026-01-03"


@pytest.mark.parametrize("typed", ["None", "none", "null", "never", "n/a", "", "—", "None (yet)"])
def test_no_deadline(typed):
    assert deadline(typed) is None


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("soon", 'as a span such as "4 weeks", or "none"'),
        ("4", '4 what? Write "4 weeks"'),
        ("0 days", "at least one day"),
        ("-4 weeks", "can't be negative"),
        ("1.5 weeks", "whole numbers"),
        ("2d4 weeks", "can't be dice"),
        ("4 weeks ago", "not a date"),
        ("10 Kithorn to 20 Kythorn", "Did you mean Kythorn?"),
        ("20-10 Kythorn", "ends before it starts"),
        ("20 Flamerule to 10 Kythorn", "ends before it starts"),
        ("1491-Kythorn-20 to 1491-Kythorn-10", "ends before it starts"),
        ("5-3 weeks", "ends before it starts"),
    ],
)
def test_a_deadline_that_cannot_be_read_says_why(typed, says):
    with pytest.raises(DateError) as error:
        deadline(typed)
    assert says in str(error.value)


def test_only_a_deadline_that_depends_on_today_must_be_written_back():
    typed = ("4 weeks", "20 Kythorn", "20 Kythorn 1491", "1491-Kythorn-20")
    assert [read_deadline(t, HARPTOS, 0).relative for t in typed] == [True, True, False, False]
