"""The Chronicle and what is scheduled, as one line of days."""

from collections import defaultdict

from vaultfate.app.plugin.host import Json
from vaultfate.app.plugin.shown import away, ref, words
from vaultfate.core import registry
from vaultfate.core.steps.transaction import Transaction
from vaultfate.ground.calendars.calendar import Day
from vaultfate.ground.markdown.escaping import literal
from vaultfate.play.story.account import EVER, Account, Happening
from vaultfate.play.story.wiki.wiki import Wiki

_PAST_TO_EACH_AHEAD = 10  # so that today is in sight
_REACHES = (1000, -EVER)  # in days. A long Chronicle is read whole only if its end won't do


def timeline(tx: Transaction, request: Json) -> Json:
    """The latest `most` days of the past, `about` one person, place or piece if that is given."""
    world, about, most = tx.world, request["about"], request["most"]
    account, wiki = Account(world, tx.draft, tx.reading.paths), Wiki(tx.catalog, world)
    coming = [Happening(day, r.path, literal(text)) for day, r, text in registry.scheduled(world)]

    def concerns(each: Happening) -> bool:
        if not about or about in (each.path, *each.names):
            return True
        if wiki.sort(about) != "place":
            return each.path in world.players() and about in wiki.leads(each.path)
        places = wiki.places_of(each.path) if each.path in world.players() else each.names
        return any(wiki.lies_in(place, about) for place in places)

    for reach in _REACHES:
        days: defaultdict[Day, list[Happening]] = defaultdict(list, {world.today: []})
        happenings = [*account.history(world.today - reach), *coming]
        for happening in filter(concerns, happenings):
            days[happening.day].append(happening)
        past = sorted((day for day in days if day <= world.today), reverse=True)
        if len(past) > most:
            break

    def drawn(day: Day) -> Json:
        lines = [words(account.line(each), tx.source.names, tx.path) for each in days[day]]
        date = world.calendar.format(day)
        return {"date": date, "away": away(world, day), "ahead": day > world.today, "lines": lines}

    later = sorted(days.keys() - past)[most // _PAST_TO_EACH_AHEAD :]
    named = {path for each in happenings for path in (each.path, *each.names)} - {"", tx.path}
    titles = {
        path: world.title(path) if path in world.players() else wiki.subject(path).name
        for path in named
        if path in world.players() or path not in tx.catalog.kinds
    }
    return {
        "days": [*map(drawn, sorted(days.keys() - past[most:] - {*later}, reverse=True))],
        "subjects": [ref(path, titles[path]) for path in sorted(titles, key=titles.__getitem__)],
        "more": len(past) > most or bool(later),
    }
