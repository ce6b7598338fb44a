from tests.ground.calendars.reckoning import GREGORIAN, HARPTOS
from vaultfate.ground.calendars.calendar import Calendar, Month
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.spans import Cadence, next_check_day, read_span


def turns(calendar, start, every, count):
    cadence, days = Cadence(read_span(every, calendar), read_date(start, calendar)), []
    for _ in range(count):
        cadence = cadence.played_on(calendar, cadence.next_after(calendar, cadence.last))
        days.append(calendar.format(cadence.last))
    return days


def check_days(calendar, start, count, days_of_month=()):
    days = [read_date(start, calendar)]
    for _ in range(count):
        days.append(next_check_day(calendar, days[-1], days_of_month))
    return [calendar.format(day) for day in days[1:]]


def test_a_monthly_turn_returns_to_its_day_after_a_short_month():
    found = [day[5:] for day in turns(GREGORIAN, "2026-01-31", "1 month", 4)]
    assert found == ["02-28", "03-31", "04-30", "05-31"]
    found = [day[5:] for day in turns(GREGORIAN, "2026-01-30", "1 month", 4)]
    assert found == ["02-28", "03-30", "04-30", "05-30"]


def test_a_turn_on_a_short_months_last_day_does_not_creep_later():
    assert turns(GREGORIAN, "2026-02-28", "1 month", 2) == ["2026-03-28", "2026-04-28"]


def test_a_yearly_turn_finds_its_leap_day_again():
    found = turns(HARPTOS, "1492-Shieldmeet", "1 year", 4)[2:]
    assert found == ["1495-Midsummer", "1496-Shieldmeet"]


def test_turns_missed_while_paused_are_passed_over():
    cadence = Cadence(read_span("1 month", GREGORIAN), read_date("2026-01-31", GREGORIAN))
    due = cadence.next_after(GREGORIAN, read_date("2031-06-30", GREGORIAN))
    assert GREGORIAN.format(due) == "2031-07-31"


def test_eight_weeks_over_two_festivals_hold_eight_check_days():
    assert [day[5:] for day in check_days(HARPTOS, "1491-Flamerule-21", 8)] == [
        *("Eleasis-01", "Eleasis-11", "Eleasis-21", "Eleint-01", "Eleint-11", "Eleint-21"),
        *("Marpenoth-01", "Marpenoth-11"),
    ]


def test_days_left_over_at_a_months_end_hold_a_check_only_if_they_are_half_a_week():
    calendar = Calendar("", (Month("Lean", 10), Month("Fat", 11)), 7, week_restarts=True)
    assert check_days(calendar, "1-Lean-01", 3) == ["1-Fat-01", "1-Fat-08", "2-Lean-01"]


def test_chosen_days_of_the_month_pass_over_festivals_and_short_months():
    found = check_days(HARPTOS, "1491-Tarsakh-21", 2, (1, 15))
    assert found == ["1491-Mirtul-01", "1491-Mirtul-15"]
    assert check_days(GREGORIAN, "2026-01-30", 1, (30,)) == ["2026-03-30"]
