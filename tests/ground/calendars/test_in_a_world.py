"""Dates and spans as a GM meets them: typed in notes, and shown in messages."""

import pytest

from tests.campaign import Vault
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.calendars.presets import PRESETS
from vaultfate.ground.calendars.spans import add_span, span_between

HARPTOS = PRESETS["harptos"]
NOTE = """\
---
fate: calendar
week: Oak, Ash, Elm
---
| Name | Days |
| --- | --- |
| Deep Thaw | 36 days |
"""


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        *((typed, "Day 69") for typed in ("+2 weeks", "+ 2w", "+14 days", "today + 2 weeks")),
        ("+2-3 weeks", "Day 69 to Day 76"),
    ],
)
@pytest.mark.parametrize("how", ["started", "played", "typed"])
def test_a_span_counts_from_today_however_that_was_reached(tmp_path, how, typed, means):
    start = "Day 56" if how == "started" else "Day 1"
    vault = Vault.started(tmp_path, "--calendar", "days", "--today", start)
    if how == "played":
        vault.run("advance", "55 days")
    vault.set("Fate.md", today="Day 56")
    path = vault.add_thread("Flood", deadline=typed, fate_state="paused")
    vault.run("advance")
    assert vault.properties(path)["deadline"] == means


@pytest.mark.parametrize(
    "typed", ["1493-Hammer (Deepwinter)-15", "1493-Hammer -15", "15 Hammer (Deepwinter) 1493"]
)
def test_a_month_may_have_its_other_name_beside_it(typed):
    assert HARPTOS.format(read_date(typed, HARPTOS)) == "1493-Hammer-15"


@pytest.mark.parametrize(
    ("start", "days", "shown"),
    [
        ("1 Ches 1491", 13, "1 week 3 days"),
        ("21 Tarsakh 1491", 11, "1 week"),
        ("21 Flamerule 1492", 12, "12 days"),
        ("21 Flamerule 1492", 52, "5 weeks"),
        ("20 Flamerule 1492", 11, "1 week 1 day"),
        ("21 Ches 1492", 40, "40 days"),
    ],
)
def test_time_left_is_in_days_where_weeks_would_mislead(start, days, shown):
    day = read_date(start, HARPTOS)
    assert str(span_between(HARPTOS, day, day + days)) == shown


def test_time_left_adds_up_and_never_has_a_week_of_odd_days():
    eve = read_date("15 Flamerule 1492", HARPTOS)
    for start in range(eve, eve + 25):
        for end in range(start, start + 70):
            span = span_between(HARPTOS, start, end)
            assert add_span(HARPTOS, start, span) == end
            assert not span.weeks or span.days < HARPTOS.week


@pytest.mark.parametrize(
    ("calendar", "today", "hint"),
    [("harptos", "2 Ches 1372", "1372-Hammer-15"), ("days", "Day 400", "Day 372")],
)
def test_a_hint_uses_the_worlds_own_year(tmp_path, calendar, today, hint):
    vault = Vault.started(tmp_path, "--calendar", calendar, "--today", today)
    vault.add_thread("Flood", deadline="whenever")
    assert f"as in {hint}" in vault.refused("advance")


def test_no_break_spaces_are_read_in_a_calendars_table(bare_vault):
    head, table = NOTE.split("|", 1)
    bare_vault.write("Reckoning.md", head + f"|{table}".replace(" ", "\xa0"))
    output = bare_vault.run("init", "--calendar", "Reckoning", "--today", "36 Deep Thaw 3")
    assert "3-Deep Thaw-36" in output


@pytest.mark.parametrize(("key", "line"), [("fate", 2), ("week", 3)])
def test_no_break_spaces_in_its_properties_are_named(bare_vault, key, line):
    bare_vault.write("Reckoning.md", NOTE.replace(f"{key}: ", f"{key}:\xa0"))
    output = bare_vault.refused("init", "--calendar", "Reckoning")
    assert f"Reckoning.md:{line}  a no-break space" in output
