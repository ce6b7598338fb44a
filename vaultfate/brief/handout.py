"""What the players may be handed. It reads their own news, and no other note."""

import re

from vaultfate.calendars.calendar import Calendar, Day
from vaultfate.history.chronicle import Dated, dated
from vaultfate.kinds.rumours.markup import LEFT_OUT, HeldBack, plain_words, seen_of
from vaultfate.notes.escaping import unescaped
from vaultfate.notes.layout import NEWS
from vaultfate.notes.links import Names, link_from
from vaultfate.notes.logs import log_entries
from vaultfate.notes.note import Note
from vaultfate.notes.problems import Unreadable


def news_from(news: Note, calendar: Calendar, start: Day) -> list[Dated]:
    entries = (dated(f"- {date}: {text}", calendar) for date, text in log_entries(news, NEWS))
    return [entry for entry in entries if entry and entry.day >= start]


def handout_line(entry: Dated, news: Note, secrets: Names) -> str:
    """The GM may have added a comment or a link to a secret, which a published page would hide."""

    def words(link: re.Match[str]) -> str:
        return LEFT_OUT if secrets.resolve(link_from(link), news.path) else seen_of(link)

    try:
        return plain_words(unescaped(entry.text), words)
    except HeldBack as held:
        line = news.line_at(max(news.view.find(entry.text[:20]), 0))
        raise Unreadable(news.path, line, f"this line {held}") from None
