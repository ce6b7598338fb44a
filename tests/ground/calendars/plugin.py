"""Calendarium's settings file, in the shape that the plugin saves."""

import json

DATA = ".obsidian/plugins/calendarium/data.json"


def month(name, length, **more):
    return {"name": name, "length": length, "type": "month", "interval": 1, "offset": 0} | more


def leap_day(name, timespan, *intervals, **more):
    """A negative interval stands for an exception."""
    conditions = [{"interval": abs(n), "exclusive": n < 0, "ignore": False} for n in intervals]
    return {"name": name, "timespan": timespan, "interval": conditions, "offset": 0} | more


def calendar(name="Veyra", current=(-212, 2, 14), more=(), **static):
    """Four-day weeks that run on, and a festival with a leap day."""
    months = [
        month("Thaw (The Wet Month)", 20),
        month("The Sowing", 1, type="intercalary"),
        month("Highsun", 20),
        month("Rime", 22),
    ]
    usual = {
        "firstWeekDay": 0,
        "overflow": True,
        "weekdays": [{"name": day} for day in ("Oak", "Ash", "Elm", "Yew")],
        "months": months,
        "leapDays": [leap_day("Lantern Night", 1, 4, intercalary=True)],
    }
    return {
        "name": name,
        "id": f"ID_{name}",
        "current": dict(zip(("year", "month", "day"), current, strict=True)),
        "static": usual | static,
        **dict(more),
    }


def install(vault, *calendars, **settings):
    saved = {"calendars": calendars or [calendar()], "defaultCalendar": None} | settings
    vault.write(DATA, json.dumps(saved, indent=2))
