import pytest

from tests.ground.calendars.reckoning import GREGORIAN, HARPTOS, plus
from vaultfate.ground.calendars.calendar import Calendar, DateError, LeapDay, Month
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.leap_wording import read_leap_rule
from vaultfate.ground.calendars.spans import read_span


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2w3d", "2 weeks 3 days"),
        ("1 year, 2 months and a day", "1 year 2 months 1 day"),
        ("twenty-one days", "21 days"),
        ("1,000 days", "1000 days"),
        ("a fortnight", "2 weeks"),
        ("2-week", "2 weeks"),
        ("every month", "1 month"),
        ("Weekly", "1 week"),
        ("3 ten-days", "3 weeks"),
    ],
)
def test_spans_as_they_are_typed(typed, meant):
    assert str(read_span(typed, HARPTOS)) == meant


def test_a_tenday_is_ten_days_where_weeks_are_seven():
    assert str(read_span("2 tendays", GREGORIAN)) == "20 days"


@pytest.mark.parametrize(
    "typed",
    [
        *("1-2 weeks", "1 week - 1 month", "2/week", "3 weeks, 5 weeks", "1d6 days", ".5 years"),
        *("weeks", "4", "9999999 days"),
    ],
)
def test_what_is_not_one_whole_span_is_refused(typed):
    with pytest.raises(DateError):
        read_span(typed, HARPTOS)


@pytest.mark.parametrize(
    ("start", "span", "end", "days"),
    [
        ("1491-Flamerule-21", "8 weeks", "1491-Marpenoth-11", 82),
        ("1492-Flamerule-21", "1 week", "1492-Eleasis-01", 12),
        ("1491-Tarsakh-30", "1 day", "1491-Greengrass", 1),
        ("1491-Greengrass", "1 week", "1491-Mirtul-10", 10),
        ("1491-Greengrass", "1 month", "1491-Mirtul-30", 30),
        ("1491-Nightal-15", "2 months", "1492-Alturiak-15", 61),
        ("1492-Shieldmeet", "1 year", "1493-Midsummer", 365),
        ("-1-Ches-01", "1 year", "1-Ches-01", 365),
    ],
)
def test_weeks_and_months_step_over_festivals_and_days_do_not(start, span, end, days):
    assert plus(start, span) == end
    assert read_date(end, HARPTOS) - read_date(start, HARPTOS) == days


def test_a_month_stops_at_a_short_months_end():
    assert plus("2024-01-31", "1 month", GREGORIAN) == "2024-02-29"
    assert plus("2024-02-29", "1 year", GREGORIAN) == "2025-02-28"


def test_a_month_stops_short_of_the_leap_festival_that_ends_a_short_month():
    lantern = LeapDay("Lantern Night", read_leap_rule("every 3"), in_week=False)
    months = Month("Thaw", 36), Month("Highsun", 30, leap_days=(lantern,))
    assert plus("312-Thaw-32", "1 month", Calendar("Ours", months, 6)) == "312-Highsun-30"
