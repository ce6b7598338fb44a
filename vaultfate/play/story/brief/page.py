"""Drawing a brief as Markdown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from vaultfate.core.log.quoting import listed, quote
from vaultfate.core.stubs import Stub
from vaultfate.core.world import World
from vaultfate.ground.calendars.spans import span_between
from vaultfate.ground.markdown.escaping import inline
from vaultfate.play.pieces.quests.rules import Quest
from vaultfate.play.pieces.rumours import view as rumour_view
from vaultfate.play.story.brief.contents import Brief
from vaultfate.play.story.brief.opening import opening
from vaultfate.play.story.brief.waiting import waiting
from vaultfate.play.story.wiki.subjects import Subject

MAX_CAST = 20
_REMINDER = 240  # characters
_TRENDS = {"worse": "Going worse", "better": "Going better", "mixed": "Up and down"}
_DIFFICULTIES = ("very hard", "hard", "middling", "easy", "very easy")


def page(brief: Brief, last: str) -> list[str]:
    """`last` is the path of the brief that this follows, if any."""
    account, world = brief.account, brief.account.world
    date, first = world.calendar.format, min(brief.since.day, world.today)
    start = account.names.link(last, "the last brief") if last else date(first)
    passed = f", {span_between(world.calendar, first, world.today)} on from {start}"
    opens = [f"> {line}" for line in opening(brief)]
    return _joined(
        [f"It is **{date(world.today)}**{passed * (first < world.today)}."],
        ["> [!tip] Open with", *opens] if opens else [],
        ["## Since last time", *(_happened(brief) or ["All was quiet."])],
        ["## About to happen", *(_coming(brief) or ["Nothing presses."])],
        ["## At the table", *(_table(brief) or ["Nothing is lined up."])],
        ["## Cast", *(_cast(brief) or ["Nobody is named in any of that."])],
        ["## Before you play", *(_items(waiting(brief)) or ["Nothing waits for you."])],
    )


def about_page(brief: Brief, subject: Subject) -> list[str]:
    account, date = brief.account, brief.account.world.calendar.format
    sections = {
        "What has happened": _items(f"{date(h.day)}: {account.line(h)}" for h in brief.happened),
        "About to happen": _coming(brief),
        "At the table": _table(brief),
        "In it with them": _cast(brief, but_for=subject.key),
        "Before you play": _items(waiting(brief)),
    }
    drawn = [[f"## {title}", *lines] for title, lines in sections.items() if lines]
    return _joined([subject.line], *drawn or [["Nothing in play touches them."]])


def _happened(brief: Brief) -> list[str]:
    """Threads that have only drifted share a line for each way that they went."""
    account = brief.account
    lines = [account.line(each) for each in brief.happened if not each.trend]
    for trend, label in _TRENDS.items():
        if links := [account.link(each.path) for each in brief.happened if each.trend == trend]:
            lines.append(f"**{label}** · {listed(links)}.")
    return _items(lines)


def _coming(brief: Brief) -> list[str]:
    """Each with a reminder of what it is, unless the page has just said."""
    world, told, lines = brief.account.world, " ".join(h.words for h in brief.happened), []
    for each in brief.coming:
        lines.append(f"- {brief.account.link(each.path)} · {each.text}")
        stands = brief.described(each.path, _REMINDER) if each.path in world.players() else ""
        lines += [f"\t- {stands}"] * (stands[:-1] not in told)
    return lines


def _table(brief: Brief) -> list[str]:
    account, ifs, fallout = brief.account, list[str](), list[str]()
    for path, lines in brief.ifs.items():
        piece = account.world.players().get(path)
        asleep = " · Not yet begun." if piece and piece.state == "dormant" else ""
        among = fallout if account.world.find(Stub, path) else ifs
        among += [f"- {account.link(path)}{asleep}", *(f"\t- {line}" for line in lines)]
    offered, taken = ([q for q in brief.work if q.state == state] for state in ("open", "taken"))
    parts = {
        "**What the party might do.** Tick it in its note when they have.": ifs,
        "**What else may come of it.** Tick it in the stub if it does.": fallout,
        "**Rumours that are due.** Tick each on the dashboard once it is told.": _rumours(brief),
        "**Work on offer**": _items(_quest(quest, brief) for quest in offered),
        "**Work in hand**": _items(_quest(quest, brief) for quest in taken),
    }
    return _joined(*([title, *lines] for title, lines in parts.items() if lines))


def _rumours(brief: Brief) -> list[str]:
    account, by_place = brief.account, defaultdict(list)
    for rumour in brief.rumours:
        places = [quote(place, rumour.path, account.names)[:-1] for place in rumour.where]
        said = f"“{inline(rumour_view.words(rumour))}” ({account.link(rumour.path)})"
        by_place[" or ".join(places)].append(f"\t- {said}")
    places = sorted(by_place, key=lambda place: (not place, place))
    if places == [""]:
        return [line.lstrip() for line in by_place[""]]
    return [line for p in places for line in (f"- {p or 'Anywhere'}", *by_place[p])]


def _quest(quest: Quest, brief: Brief) -> str:
    account = brief.account
    facts = _difficulty(quest, account.world).capitalize()
    facts += f", from {account.link(quest.board)}." if quest.board else "."
    words = "Not written yet." if quest.is_blank else brief.described(quest.path, _REMINDER)
    return f"{account.link(quest.path)} · {facts} {words}".rstrip()


def _difficulty(quest: Quest, world: World) -> str:
    share = (quest.tier - 0.5) / world.settings.quest_levels
    return _DIFFICULTIES[int(share * len(_DIFFICULTIES))]


def _cast(brief: Brief, but_for: str = "") -> list[str]:
    lines, others = list[str](), []
    for subject, pieces in (each for each in brief.cast if each[0].key != but_for):
        if subject.facts and len(lines) < MAX_CAST:
            parts = listed([brief.account.link(piece) for piece in pieces[:3]])
            lines.append(subject.line + f" *In:* {parts}." * bool(parts))
        else:
            others.append(subject.link)
    return _items(lines + [f"{'Also ' * bool(lines)}{listed(others)}."] * bool(others))


def _items(lines: Sequence[str] | Iterator[str]) -> list[str]:
    return [f"- {line}" for line in lines]


def _joined(*parts: list[str]) -> list[str]:
    return [line for part in parts if part for line in (*part, "")][:-1]
