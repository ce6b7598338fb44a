"""What the players may be handed. It reads their own news, and no other note."""

import re

from vaultfate.ground.calendars.calendar import Calendar, Day
from vaultfate.ground.markdown.escaping import unescaped
from vaultfate.ground.markdown.layout import NEWS
from vaultfate.ground.markdown.links import Names, link_from
from vaultfate.ground.markdown.logs import log_entries
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.problems import Unreadable
from vaultfate.play.pieces.rumours.markup import LEFT_OUT, HeldBack, plain_words, seen_of
from vaultfate.play.story.chronicle.chronicle import Dated, dated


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
