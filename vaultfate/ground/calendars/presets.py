"""The calendars that come with vaultfate."""

from vaultfate.ground.calendars.calendar import Calendar, LeapDay, LeapRule, Month

_GREGORIAN_LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def _months(names: str, *lengths: int) -> tuple[Month, ...]:
    """One length serves for all the names."""
    listed = names.split()
    each = lengths * len(listed) if len(lengths) == 1 else lengths
    return tuple(Month(name, days) for name, days in zip(listed, each, strict=True))


def _week(names: str) -> tuple[str, ...]:
    return tuple(names.split())


def _festival(name: str, *leap_days: LeapDay) -> Month:
    return Month(name, 1, festival=True, leap_days=leap_days)


def _like_ours(names: str, *clauses: tuple[int, bool]) -> tuple[Month, ...]:
    first, second, *rest = _months(names, *_GREGORIAN_LENGTHS)
    return (first, second._replace(leap_days=(LeapDay("Leap Day", LeapRule(clauses)),)), *rest)


_CALENDARS = (
    Calendar(
        "harptos",
        (
            *_months("Hammer", 30),
            _festival("Midwinter"),
            *_months("Alturiak Ches Tarsakh", 30),
            _festival("Greengrass"),
            *_months("Mirtul Kythorn Flamerule", 30),
            _festival("Midsummer", LeapDay("Shieldmeet", LeapRule(((4, True),)), in_week=False)),
            *_months("Eleasis Eleint", 30),
            _festival("Highharvestide"),
            *_months("Marpenoth Uktar", 30),
            _festival("Feast of the Moon"),
            *_months("Nightal", 30),
        ),
        week=10,
        week_restarts=True,
        eras=("DR",),
        hint_year=1491,
    ),
    Calendar(
        "greyhawk",
        (
            *_months("Needfest Fireseek Readying Coldeven", 7, 28, 28, 28),
            *_months("Growfest Planting Flocktime Wealsun", 7, 28, 28, 28),
            *_months("Richfest Reaping Goodmonth Harvester", 7, 28, 28, 28),
            *_months("Brewfest Patchwall Ready'reat Sunsebb", 7, 28, 28, 28),
        ),
        week=7,
        week_restarts=True,
        weekdays=_week("Starday Sunday Moonday Godsday Waterday Earthday Freeday"),
        eras=("CY",),
        hint_year=591,
    ),
    Calendar(
        "galifar",
        _months(
            "Zarantyr Olarune Therendor Eyre Dravago Nymm "
            "Lharvion Barrakas Rhaan Sypheros Aryth Vult",
            28,
        ),
        week=7,
        week_restarts=True,
        weekdays=_week("Sul Mol Zol Wir Zor Far Sar"),
        eras=("YK",),
        hint_year=998,
    ),
    Calendar(
        "golarion",
        _like_ours(
            "Abadius Calistril Pharast Gozran Desnus Sarenith "
            "Erastus Arodus Rova Lamashan Neth Kuthona",
            (8, True),
        ),
        week=7,
        weekdays=_week("Moonday Toilday Wealday Oathday Fireday Starday Sunday"),
        eras=("AR",),
        hint_year=4725,
    ),
    Calendar(
        "exandria",
        (
            *_months("Horisal Misuthar Dualahei Thunsheer Unndilar", 29, 30, 30, 31, 28),
            *_months("Brussendar Sydenstar Fessuran Quen'pillar", 31, 32, 29, 27),
            *_months("Cuersaar Duscar", 29, 32),
        ),
        week=7,
        first_weekday=2,
        weekdays=_week("Miresen Grissen Whelsen Conthsen Folsen Yulisen Da'leysen"),
        eras=("PD",),
        hint_year=835,
    ),
    Calendar(
        "gregorian",
        _like_ours(
            "January February March April May June July August September October November December",
            (4, True),
            (100, False),
            (400, True),
        ),
        week=7,
        weekdays=_week("Monday Tuesday Wednesday Thursday Friday Saturday Sunday"),
        eras=("AD", "CE"),
        style="numbers",
        hint_year=2026,
    ),
    # Its months are never shown. They give "a month" and "a year" a length.
    Calendar("days", (Month("", 30),) * 12, week=7, style="day count", hint_year=1),
)

PRESETS = {calendar.name: calendar for calendar in _CALENDARS}

OTHER_NAMES = {
    "forgotten realms": "harptos",
    "eberron": "galifar",
    "pathfinder": "golarion",
    "exandrian": "exandria",
}
