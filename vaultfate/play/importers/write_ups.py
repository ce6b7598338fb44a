"""The GM's write-up of a game night: which note it is, and the little that it says for certain.

All of this is only proposed. Prose is searched for names, and never for what happened.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from vaultfate.ground.calendars.calendar import DateError, Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.markdown.escaping import unescaped
from vaultfate.ground.markdown.links import LINK, as_words
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Unreadable
from vaultfate.ground.vocabulary import words_in
from vaultfate.play.story.wiki.entries import Entry
from vaultfate.play.story.wiki.excerpts import plain
from vaultfate.play.story.wiki.wiki import Subject, Wiki
from vaultfate.vault.calendarium import plugin_today

_REAL_DATE = r"(?<!\d)(?:(20\d\d)[-._]?(\d\d)[-._]?(\d\d)|(\d\d?)[-._](\d\d?)[-._](20\d\d))(?!\d)"
_NUMBER = r"\d+(?:[.,]\d+)?"
_FURTHEST = 3650  # days. A date beyond that is the real one, or a slip
_FURTHEST_WITH_NO_YEAR = 180  # beyond that, it is more likely past
_MAX_LOOSE_ENDS = 20


def write_ups(wiki: Wiki) -> list[str]:
    """The newest first, of the campaign that was last wrapped, or else of the longest."""
    mentions = wiki.words.mentions

    def is_one(label: str) -> bool:
        return bool(mentions(" ".join(words_in(re.sub(r"\d+", " ", label))[:6]), "write up"))

    def is_prep(label: str) -> bool:
        return bool(mentions(re.split(" [-–—] ", label)[0], "prep"))

    def series(path: str) -> str:
        parts = path.split("/")[:-1]
        depth = next((at for at, part in enumerate(parts, 1) if is_one(part)), len(parts))
        return "/".join(parts[:depth])

    folders = (
        f
        for f in wiki.source.folders
        if wiki.is_in_world(f) and is_one(series(f).rpartition("/")[2])
    )
    filed = {
        p for f in folders for p in wiki.source.excluded.others(f, list(wiki.source.folders[f]))
    }
    named = {path for path in wiki.paths if is_one(re.split(r"\d", name_of(path))[0])}
    found = filed | named or {path for path in wiki.paths if _is_tagged(wiki, path)}
    found = {
        p
        for p in found - wiki.catalog.kinds.keys()
        if not any(map(is_prep, p[:-3].split("/")[-3:]))
    }
    found = {path for path in found if "template" not in path.lower()}
    # Indexes, scenes and people lie in that folder too.
    is_index = {path for path in found if wiki.words.means(name_of(path), "write up")}
    found = {path for path in found if re.search(r"\d", name_of(path))} or found - is_index
    sizes = Counter(map(series, found))
    wrapped = [series(path) for path in wrapped_on(wiki) if path in found]
    chosen = wrapped[-1] if wrapped else max(sorted(sizes), key=sizes.__getitem__, default="")
    found = {path for path in found if series(path) == chosen}
    found = found & named if 2 * len(found & named) >= len(found) else found
    by_date = all(re.search(_REAL_DATE, name_of(path)) for path in found)
    return sorted(found, key=lambda path: _order(path, by_date=by_date), reverse=True)


def wrapped_on(wiki: Wiki) -> dict[str, Day]:
    return {each.place: each.day for each in wiki.changes if each.what == "wrapped" and each.place}


def _is_tagged(wiki: Wiki, path: str) -> bool:
    page = wiki.page(path)
    labels = (page.note.value("type"), *re.split(r"[\s,/]+", page.note.value("tags")))
    return any(wiki.words.means(label, "write up") for label in labels)


def _order(path: str, *, by_date: bool) -> tuple[object, ...]:
    """By the numbers of its arc's folder, and then by its own."""
    real = re.search(_REAL_DATE, name_of(path))
    date = [int(n) for n in (real.group(1, 2, 3, 6, 5, 4) if real else ()) if n]
    parts = re.sub(_REAL_DATE, "", path[:-3]).split("/")
    *arcs, own = ([float(n.replace(",", ".")) for n in re.findall(_NUMBER, p)] for p in parts)
    return date * by_date, [arc[0] for arc in arcs if arc], own, date, path


class WriteUp:
    def __init__(self, wiki: Wiki, path: str) -> None:
        """With no path, it proposes nothing but Calendarium's date."""
        self.path, self._wiki, self._page = path, wiki, wiki.page(path)

    def _is_under(self, entry: Entry, *concepts: str) -> bool:
        labels = (entry.label, *entry.under)
        return any(self._wiki.words.mentions(label, *concepts) for label in labels)

    @property
    def is_written(self) -> bool:
        """Not a blank that awaits its night."""
        said = (entry.value for entry in self._page.entries if entry.shape != "property")
        return bool(self.did) or any(self._wiki.quote(each, self.path) for each in said)

    @cached_property
    def summary(self) -> str:
        for entry in self._page.entries:
            labels = (part for label in (entry.label, *entry.under) for part in label.split("/"))
            if any(self._wiki.words.means(label, "summary", "recap") for label in labels) and (
                not entry.label or self._wiki.words.means(entry.label, "summary", "recap")
            ):
                quoted = self._wiki.quote(entry.value, self.path)
                if quoted and not LINK.fullmatch(quoted):
                    return plain(quoted)
        return ""

    @property
    def did(self) -> str:
        """Its summary, or else what its title says beside its number."""
        top = next((e.label for e in self._page.entries if e.shape == "heading"), "")
        titles = (self._page.title, top * self._page.note.body.lstrip().startswith("# "))
        rests = (
            re.sub(r"^.*\d\S*[\s:.–—-]*", "", title).strip('*_" ')
            for title in titles
            if re.search(r"\d", title)
        )
        fit = (
            r
            for r in rests
            if " " in r and "`" not in r and not self._wiki.words.mentions(r, "write up")
        )
        return self.summary or as_words(next(fit, ""))

    @cached_property
    def _keys(self) -> list[str]:
        """All that it links or names, in order, with plans and loose ends before what happened."""
        entries = sorted(
            self._page.entries, key=lambda entry: not self._is_under(entry, "prep", "loose ends")
        )
        texts = (
            e.value if e.shape == "property" else e.line for e in entries if not self._is_tags(e)
        )
        return self._wiki.keys_in("\n.\n".join(texts), self.path)

    @staticmethod
    def _is_tags(entry: Entry) -> bool:
        return entry.shape == "property" and entry.label.lower() in ("tags", "aliases")

    @property
    def places(self) -> list[Subject]:
        """The last first."""
        keys = dict.fromkeys(reversed(self._keys))
        return [self._wiki.subject(key) for key in keys if self._wiki.sort(key) == "place"]

    @property
    def people(self) -> list[Subject]:
        """Those who come up most, first."""
        keys = (key for key, _ in Counter(self._keys).most_common())
        return [self._wiki.subject(key) for key in keys if self._wiki.sort(key) == "person"]

    @cached_property
    def pieces(self) -> dict[str, list[str]]:
        """Those that it links or names, then those that share people with it, and which people."""
        wiki, keys = self._wiki, set(self._keys)
        text = f" {' '.join(words_in(as_words(self._page.note.body)))} "
        ranked = []
        for path, piece in wiki.world.live_players().items() if self.path else ():
            titles = (words_in(piece.title), words_in(name_of(path)))
            is_named = (
                path in keys
                or any(
                    f" {' '.join(words[words[0] == 'the' :])} " in text
                    for words in titles
                    if len(words) > 1
                )
                or bool(re.search(rf"\w {re.escape(piece.title)}\b", self._page.note.body))
            )
            shared = [key for key in wiki.leads(path) if key in keys and wiki.sort(key) != "place"]
            if is_named or (shared and piece.state != "dormant"):
                names = [] if is_named else [wiki.subject(key).name for key in shared]
                people = sum(wiki.sort(key) == "person" for key in shared)
                ranked.append((not is_named, -people, -len(shared), path, names))
        return {path: names for *_, path, names in sorted(ranked)}

    @property
    def loose_ends(self) -> list[str]:
        """As Markdown. One that is ticked, or in play already, is none."""
        wiki, live = self._wiki, self._wiki.world.live_players()
        in_play = {words_in(as_words(wiki.story(path))) for path in live}
        under = [
            e for e in self._page.entries if self._is_under(e._replace(label=""), "loose ends")
        ]
        items = [e for e in under if e.shape in ("item", "done")] or [e for e in under if e.value]
        found = []
        for entry in (e for e in items if e.shape in ("item", "text") and e.value):
            text = unescaped(wiki.quote(entry.line, self.path, room=400))
            is_of_a_piece = any(key in live for key in wiki.keys_in(text, self.path))
            if text and not is_of_a_piece and words_in(as_words(text)) not in in_play:
                found.append(text)
        return list(dict.fromkeys(found))[:_MAX_LOOSE_ENDS]

    @property
    def date(self) -> Day | None:
        """The day on which it ends, unless that is past."""
        world = self._wiki.world
        for typed in self._dates():
            with suppress(DateError):
                day = read_date(typed, world.calendar, world.today)
                has_year = day == read_date(typed, world.calendar, day + 1)
                if day - world.today <= (_FURTHEST if has_year else _FURTHEST_WITH_NO_YEAR):
                    return day if day >= world.today else None
                if not has_year:
                    return None
        with suppress(Unreadable):
            day = plugin_today(self._wiki.source, world.calendar)
            return day if day >= world.today else None
        return None

    def _dates(self) -> Iterator[str]:
        """What may be dates, the likeliest first. Of a range, its end."""
        entries, words, note = self._page.entries, self._wiki.words, self._page.note
        typed = []
        for concept in ("game end", "game date"):
            typed += [e.value for e in reversed(entries) if words.means(e.label, concept)]
            for key in (key for key in note.properties if words.means(key, concept)):
                parts = dict(
                    re.findall(
                        r"(year|month|day): *[\"']?([^\"'\n,}]+)",
                        note.written(note.properties[key][0]).source,
                    )
                )
                typed += ["{year}-{month}-{day}".format_map(parts)] if len(parts) == 3 else []
        body = [entry for entry in entries if entry.shape != "property"]
        dated = [e for e in reversed(body) if e.shape == "heading" or (e.label and not e.value)]
        real = note.value("date")
        typed += [e.line for e in (*dated, *body[:1]) if not (real and real[:10] in e.line)]
        for text in (as_words(each).strip("*_: ") for each in typed):
            text = re.sub(
                r"(?<![\d-])(?<!\d )\d{1,4} ?(?:[-–—]|to) ?(?=\d{1,4}(?![\d-]))", "", text
            )
            parts_of_it = re.split(r": | [-–—→] |, (?=\D)", text)
            for part in (text, *reversed(parts_of_it)):
                day = re.fullmatch(r"(\w+) (\d+)", part.strip())
                if day and words.means(day[1], "day"):
                    yield f"Day {day[2]}"
                elif re.search(r"\d", part):
                    yield part
