import unicodedata

import pytest

from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.markdown.note import Note
from vaultfate.vault.calendars import read_calendar_note

HEAD = "---\nfate: calendar\nweek: 6\n---\n"
TABLE = """\
| Name | Days | Kind | Years |
| --- | --- | --- | --- |
| Thaw (The Wet Month) | 36 | | |
| Sowing Day | | festival | |
| Brumé | 30 | | |
| Lantern Night | | leap festival | every 3 |
"""


def read(text):
    return read_calendar_note(Note("Reckoning.md", text))


def problems(text):
    return [(problem.line, problem.message) for problem in read(text)[1]]


def with_row(row):
    return f"{HEAD}{TABLE}{row}\n"


def test_a_calendar_written_by_hand_plays(bare_vault):
    bare_vault.write("Lore/Reckoning.md", HEAD + TABLE)
    bare_vault.run("init", "--calendar", "Reckoning", "--today", "31 Thaw 3")
    bare_vault.add_thread("Flood", deadline="Lantern Night")
    assert bare_vault.properties("Fate.md")["calendar"] == "[[Reckoning]]"
    assert bare_vault.json("advance")["to"] == "3-Brumé-01"
    assert bare_vault.thread("Flood")["deadline"] == "3-Lantern Night"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + (HEAD + TABLE).replace("\n", "\r\n").rstrip(),
        unicodedata.normalize("NFD", HEAD + TABLE),
        HEAD + TABLE.replace("Sowing Day", "**Sowing\u00a0Day**").replace("36", "36 days"),
        HEAD + TABLE.replace("Thaw", "**[[Thaw]]**").replace("festival |", "Festival |"),
        HEAD + TABLE.replace("| Name | Days | Kind", "| Month | Length | Type"),
        HEAD + "# Our year\nIt is short.\n\n" + TABLE + "| **Total** | 67 or 68 | | |\n",
        HEAD.replace("week: 6", 'Week: "6 days"') + TABLE,
        HEAD.replace("6", "[Sul, Mol, Zol, Wir, Zor, Far]") + TABLE,
    ],
)
def test_it_reads_the_same_however_it_is_typed_and_saved(text):
    calendar, found = read(text)
    assert found == []
    assert (calendar.months, calendar.week) == (read(HEAD + TABLE)[0].months, 6)


def test_weeks_may_start_on_a_named_day():
    calendar, _ = read(HEAD.replace("6", "Sul, Mol, Zol\nfirst_weekday: zol") + TABLE)
    assert calendar.starts_week(read_date("2 Thaw 1", calendar))


@pytest.mark.parametrize(
    ("typed", "years"),
    [
        ("every 4", [4, 8, 12, 16, 20, 24]),
        ("Every 8th year", [8, 16, 24]),
        ("every 10 years from year 3", [3, 13, 23]),
        ("years divisible by 4, but not 8", [4, 12, 20]),
        ("every 4, except every 8, but every 24", [4, 12, 20, 24]),
        ("every 4, except every 8, unless divisible by 24", [4, 12, 20, 24]),
        ("every 4, except every 8 and every 5", [4, 12]),
        ("every 4 but 8", [4, 12, 20]),
        ("every 10 and every 12", [10, 12, 20, 24]),
    ],
)
def test_leap_rules_in_plain_words(typed, years):
    calendar, _ = read(with_row(f"| Veil | 5 | leap month | {typed} |"))
    assert [year for year in range(1, 25) if calendar.days_of(year, 3)] == years


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ("| Frost | many | | |", 'Days "many" must be a whole number'),
        ("| Frost | | | |", "must be a whole number"),
        ("| the thaw | 30 | | |", "listed twice"),
        ("| Frost/Fire | 30 | | |", "can't go in dates"),
        ("| Frost | 30 | festivl | |", "Did you mean festival?"),
        ("| Frost | 28 | | every 4 |", 'a row below it, whose Kind is "leap day"'),
        ("| Extra | | leap day | |", "in which years?"),
        ("| Extra | | leap day | always |", "in which years?"),
        ("| Extra | | leap day | now and then |", "not a leap rule"),
        ("| Extra | | leap day | 400, !100, 4 |", "not a leap rule"),
        ("| Extra | 3 | leap festival | every 4 |", "for several days"),
        ("| Extra | | leap day | every 997 and every 991 |", "limit is every 20,000 years"),
        ("| Frost | 10,001 | | |", "limit of 10,000 days"),
    ],
)
def test_a_bad_row_is_named_by_its_line(row, says):
    [(line, message)] = problems(with_row(row))
    assert line == 11
    assert says in message
    assert read(with_row(row))[0] is None


def test_a_one_day_month_with_no_kind_is_queried_but_stops_nothing():
    calendar, [problem] = read(with_row("| Midwinter | 1 | | |"))
    assert calendar.months[-1].name == "Midwinter"
    assert "festival" in problem.message


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("---\nfate: calendar\n---\n" + TABLE, "week is missing"),
        (HEAD, "a table is missing"),
        (HEAD + "| Name | Days | Kind |\n|-|-|-|\n| Feast | 9 | festival |\n", "no check day"),
        (HEAD + "| Name | Days |\n|-|-|\n| Long | 5000 |\n| Longer | 5001 |\n", "limit of 10,000"),
        (with_row("\n".join(f"| M{n} | 9 | | |" for n in range(98))), "limit of 100 months"),
    ],
)
def test_a_calendar_that_could_not_be_played_is_refused(text, says):
    [(_, message)] = problems(text)
    assert says in message


def test_a_calendar_right_at_the_limits_is_read():
    rows = "".join(f"| M{n} | 100 |\n" for n in range(100))
    calendar, _ = read(f"{HEAD}| Name | Days |\n|-|-|\n{rows}")
    assert calendar.format(10_000) == "2-M0-01"


def test_a_slip_in_the_calendar_stops_an_advance(bare_vault):
    bare_vault.write("Reckoning.md", HEAD + TABLE)
    bare_vault.run("init", "--calendar", "[[Reckoning]]")
    bare_vault.edit("Reckoning.md", "36", "3b")
    assert 'Reckoning.md:7  Days "3b"' in bare_vault.refused("advance")
