"""What must hold on every calendar that a GM could dream up."""

from hypothesis import given
from hypothesis import strategies as st

from vaultfate.ground.calendars.calendar import Calendar, LeapDay, LeapRule, Month
from vaultfate.ground.calendars.dates import parse_date, read_date, resolve
from vaultfate.ground.calendars.deadlines import Deadline, read_deadline
from vaultfate.ground.calendars.leap_wording import in_words, read_leap_rule
from vaultfate.ground.calendars.spans import Span, add_span, read_span, span_between
from vaultfate.ground.markdown.note import Note
from vaultfate.vault.calendars import calendar_note, read_calendar_note

NAMES = [
    *("Frost", "Frostfall", "Deep Frost", "The Thaw", "Quen'pillar", "Brumé", "Sun-High", "霜月"),
    *("Dusk to Dawn", "Month 9", "2nd Moon", "Year's End", "Day of the Dead", "Weeksend", "Ash"),
]
rules = st.builds(
    lambda first, others, offset: LeapRule(((first, True), *others), offset),
    st.integers(2, 6),
    st.lists(st.tuples(st.sampled_from([3, 4, 12, 24]), st.booleans()), max_size=2),
    st.integers(-3, 3),
)
days = st.integers(-400, 400) | st.integers(-900_000, 900_000)
spans = st.builds(Span, *[st.integers(0, 30)] * 4)


@st.composite
def calendars(draw):
    names = draw(st.permutations(NAMES))
    months = [Month(names.pop(), draw(st.integers(6, 45)))]
    for _ in range(draw(st.integers(0, 4))):
        length, festival = draw(st.just(1) | st.integers(1, 120)), draw(st.booleans())
        month = Month(names.pop(), length, festival, rule=draw(st.none() | rules))
        for _ in range(0 if month.rule else draw(st.integers(0, 2))):
            in_week, after = draw(st.booleans()), draw(st.none() | st.integers(1, length))
            leap = LeapDay(names.pop(), draw(rules), in_week and not festival, after)
            month = month._replace(leap_days=(*month.leap_days, leap))
        months.insert(draw(st.integers(0, len(months))), month)
    week = draw(st.integers(1, 12))
    return Calendar("Any", tuple(months), week, draw(st.booleans()), draw(st.integers(0, week - 1)))


@given(calendars(), days, st.integers(0, 300))
def test_a_date_or_window_that_we_write_reads_back(calendar, first, length):
    for day in range(first, first + length + 1, 7):
        written = calendar.format(day)
        assert read_date(written, calendar) == day
        assert resolve(parse_date(written, calendar), calendar, None) == day  # with no shortcut
    window = Deadline(first, first + length, "(dusk)")
    assert read_deadline(window.format(calendar), calendar, 0) == window


@given(calendars(), days, st.integers(0, 2000), spans)
def test_a_span_that_we_write_reads_back_and_leads_to_the_same_day(calendar, start, length, span):
    assert read_span(str(span), calendar) == span
    assert (add_span(calendar, start, span) > start) == any(span)
    between = read_span(str(span_between(calendar, start, start + length)), calendar)
    assert add_span(calendar, start, between) == start + length


@given(calendars(), st.integers(-40, 40).filter(bool))
def test_counting_years_agrees_with_walking_through_them(calendar, year):
    def length(year):
        held = [month for month in calendar.months if not month.rule or month.rule.holds(year)]
        return sum(m.days + sum(leap.rule.holds(year) for leap in m.leap_days) for m in held)

    start = sum(map(length, range(1, year))) - sum(map(length, range(year, 0)))
    assert calendar.date(start).year == calendar.date(start + length(year) - 1).year == year
    assert calendar.date(start - 1).year == (year - 1 or -1)


@given(calendars())
def test_a_calendar_written_as_a_note_reads_back(calendar):
    read, problems = read_calendar_note(Note("Any.md", calendar_note(calendar)))
    assert problems == []
    for part in ("months", "week", "week_restarts", "first_weekday"):
        assert getattr(read, part) == getattr(calendar, part)


@given(rules)
def test_a_leap_rule_put_into_words_reads_back(rule):
    assert read_leap_rule(in_words(rule)) == rule
