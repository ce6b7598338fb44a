"""The GM's write-up of a game night: which note it is, and the little that it says for certain.

All of this is only proposed. Prose is searched for names, and never for what happened.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, takewhile

from vaultfate.core.quoting import as_sentence
from vaultfate.core.world import World
from vaultfate.ground.calendars.calendar import DateError, Day
from vaultfate.ground.calendars.dates import read_date
from vaultfate.ground.markdown.escaping import unescaped
from vaultfate.ground.markdown.links import LINK, as_words
from vaultfate.ground.markdown.prose import description
from vaultfate.ground.paths import name_of
from vaultfate.ground.problems import Unreadable
from vaultfate.ground.vocabulary import words_in
from vaultfate.play.importers.finished import says_finished
from vaultfate.play.importers.names import name_and_rest
from vaultfate.play.story.wiki.entries import Entry
from vaultfate.play.story.wiki.wiki import Subject, Wiki
from vaultfate.vault.calendarium import plugin_today

_REAL_DATE = r"(?<!\d)(?:(20\d\d)[-._]?(\d\d)[-._]?(\d\d)|(\d\d?)[-._](\d\d?)[-._](20\d\d))(?!\d)"
_NUMBERING = r"^\D{0,20}\d[\d.,_]*[\s:–—_-]*"
_MAX_ENDS = 100
_SENTENCE_END = r"(?<=[\w\]]{3}[.!?]) (?![^\[]*\]\])"
_SHORT = 600  # characters
_FIRST_OF_A_RANGE = r"(?<![\d-])(?<!\d )\d{1,4} ?(?:[-–—&]|to) ?(?=\d{1,4}(?![\d-]))"
_TO_COME = ("prep", "goals", "loose ends")
_FURTHEST = 3650  # days. A date beyond that is the real one, or a slip
_FURTHEST_WITH_NO_YEAR = 180  # beyond that, it is more likely past


def write_ups(wiki: Wiki) -> list[str]:
    """The newest first, of the campaign that was last wrapped, or else of the longest."""

    def says(label: str, concept: str = "write up") -> bool:
        return bool(wiki.words.mentions(" ".join(words_in(label)[:6]), concept))

    def series(path: str) -> str:
        parts = path.split("/")[:-1]
        return "/".join(parts[: next((n for n, p in enumerate(parts, 1) if says(p)), None)])

    def is_tagged(path: str) -> bool:
        return wiki.page(path).kind == "write up"

    folders = {f: p for f, p in wiki.source.folders.items() if says(series(f).rpartition("/")[2])}
    filed = {p for f in folders for p in wiki.source.excluded.others(f, list(folders[f]))}
    named = {path for path in wiki.paths if says(re.split(r"\d", name_of(path))[0])}
    found = [
        path
        for path in sorted(filed | named) or filter(is_tagged, wiki.paths)
        if wiki.is_in_world(path) and path not in wiki.catalog.kinds
        if not any(says(re.split(" [-–—] ", p)[0], "prep") for p in path[:-3].split("/")[-3:])
    ]
    # Indexes, scenes and people lie in that folder too.
    numbered = [path for path in found if re.search(r"\d", name_of(path))]
    found = numbered or [path for path in found if not wiki.words.means(name_of(path), "write up")]
    wrapped = [series(path) for path in wrapped_on(wiki) if path in found]
    chosen = wrapped[-1:] or [each for each, _ in Counter(map(series, found)).most_common(1)]
    found = [path for path in found if series(path) in (*chosen, "")]  # or not yet filed
    found = [*named.intersection(found)] if 2 * len(named & {*found}) >= len(found) else found
    by_date = all(re.search(_REAL_DATE, name_of(path)) for path in found)
    # The number of an arc's folder counts, but not that of "Sessions 1-10".
    arcs = {p: "/".join(f for f in p.split("/")[:-1] if not says(f)) for p in found}
    return sorted(found, key=lambda p: _order(arcs[p], name_of(p), by_date), reverse=True)


def wrapped_on(wiki: Wiki) -> dict[str, Day]:
    return {each.place: each.day for each in wiki.changes if each.what == "wrapped" and each.place}


def _order(arcs: str, name: str, by_date: bool) -> tuple[object, ...]:
    real = re.search(_REAL_DATE, name)
    date = [int(n) for n in (real.group(1, 2, 3, 6, 5, 4) if real else ()) if n]
    parts = (re.sub(_REAL_DATE, "", each).replace(",", ".") for each in (arcs, name))
    arc, own = ([float(n) for n in re.findall(r"\d+(?:\.\d+)?", part)] for part in parts)
    return date * by_date, arc, own, date, -len(name), name


def is_just_past(typed: str, world: World) -> bool:
    """A date with no year means its next coming, but not if that is most of a year away."""
    day = read_date(typed, world.calendar, world.today)
    has_no_year = day != read_date(typed, world.calendar, day + 1)
    return has_no_year and day > world.today + _FURTHEST_WITH_NO_YEAR


def _with_details(entries: Sequence[Entry]) -> Iterator[str]:
    """The open items of a list, each with what is indented below it, or else the lines."""
    shape = "item" if any(entry.shape in ("item", "done") for entry in entries) else "text"
    for at, entry in enumerate(entries):
        if entry.shape == shape:
            below = takewhile(lambda each: each.shape == "detail", islice(entries, at + 1, at + 20))
            details = [as_sentence(each.line) for each in below]
            yield " ".join([as_sentence(entry.line), *details]) if details else entry.line


class WriteUp:
    def __init__(self, wiki: Wiki, path: str) -> None:
        """With no path, it proposes nothing but Calendarium's date."""
        self.path, self._wiki, self._page = path, wiki, wiki.page(path)
        self._body = [entry for entry in self._page.entries if entry.shape != "property"]

    def _under(self, *concepts: str) -> list[Entry]:
        mentions = self._wiki.words.mentions
        return [e for e in self._body if any(mentions(label, *concepts) for label in e.under)]

    @property
    def is_written(self) -> bool:
        """Not a blank that awaits its night."""
        return bool(self.did) or any(self._wiki.quote(e.value, self.path) for e in self._body)

    @cached_property
    def _summary(self) -> list[str]:
        """Its sentences, as Markdown."""
        means, found = self._wiki.words.means, []
        for entry in self._page.entries:
            labels = (entry.label or "".join(entry.under[:1])).split("/")
            if any(means(label, "summary", "recap") for label in labels):
                text = self._wiki.quote(entry.value, self.path, 2000)
                found += [as_sentence(text)] if text and not LINK.fullmatch(text) else []
        return [each for text in found for each in re.split(_SENTENCE_END, text)]

    @property
    def recap(self) -> str:
        """Its summary, as Markdown: whole if it is short, and else its end."""
        ends = (" ".join(self._summary[start:]) for start in range(len(self._summary))[-20:])
        return next(
            (end for end in ends if len(as_words(end)) <= _SHORT), "".join(self._summary[-1:])
        )

    @cached_property
    def did(self) -> str:
        """Its summary's first sentence, or else what its title says after its number."""
        if self._summary:
            return unescaped(as_words(self._summary[0])).rstrip(".")
        words = self._wiki.words
        titles = (self._page.title, *re.findall(r"\A\s*# +([^`\r\n]*)", self._page.note.body))
        rests = (re.sub(_NUMBERING, "", re.sub(_REAL_DATE, "", as_words(t))) for t in titles)
        fit = (rest for rest in rests if " " in rest and not words.mentions(rest, "write up"))
        return next(fit, "").strip('*_" ')

    def _keys_in(self, entries: Sequence[Entry]) -> list[str]:
        texts = (e.line or e.value for e in entries if e.label.lower() not in ("tags", "aliases"))
        return self._wiki.keys_in("\n.\n".join(texts), self.path)

    @cached_property
    def _told(self) -> list[Entry]:
        """What happened, without what is still to come."""
        to_come = set(self._under(*_TO_COME))
        return [entry for entry in self._page.entries if entry not in to_come]

    @cached_property
    def _keys(self) -> list[str]:
        return self._keys_in([*self._under(*_TO_COME), *self._told])

    @property
    def places(self) -> list[Subject]:
        """The last first."""
        keys = dict.fromkeys(reversed(self._keys))
        return [self._wiki.subject(key) for key in keys if self._wiki.sort(key) == "place"]

    @property
    def ends_at(self) -> str:
        """Its last place, if that comes near its end. Long notes name many in passing."""
        told = [e.value for e in self._told if e.value and e.shape != "property"]
        late = "\n".join(told[min(2 * len(told) // 3, max(len(told) - 3, 0)) :])
        if len(as_words("".join(told))) > _SHORT:  # so there it must also end a sentence
            late = ".".join(re.findall(r"(?m)(?:\[\[[^\[\]]+\]\]|\b\w++ \w++)(?=[.!]|\s*$)", late))
        return "".join(
            p.key for p in self.places[:1] if p.key in self._wiki.keys_in(late, self.path)
        )

    @property
    def people(self) -> list[Subject]:
        """Those who come up most, first."""
        keys = (key for key, _ in Counter(self._keys).most_common())
        return [self._wiki.subject(key) for key in keys if self._wiki.sort(key) == "person"]

    @cached_property
    def pieces(self) -> dict[str, list[str]]:
        """Those that it links or names, then those that share people with it, and which people."""
        wiki, keys, ranked = self._wiki, set(self._keys), []
        prose = as_words("\n".join(entry.line for entry in self._body))
        folded = f" {' '.join(words_in(prose))} "
        for path, piece in wiki.world.live_players().items():
            titles = [" ".join(words_in(each)) for each in (piece.title, name_of(path))]
            is_named = any(f" {t.removeprefix('the ')} " in folded for t in titles if " " in t)
            # One word must be written as a name, or every flood would be the Flood.
            is_named |= path in keys or bool(re.search(rf"\w {re.escape(piece.title)}\b", prose))
            shared = [s for s in map(wiki.subject, wiki.leads(path)) if s.key in keys]
            shared = [s for s in shared if s.sort != "place" and piece.state != "dormant"]
            if is_named or shared:
                people, names = sum(s.sort == "person" for s in shared), [s.name for s in shared]
                ranked.append((not is_named, -people, -len(shared), path, names * (not is_named)))
        return {path: names for *_, path, names in sorted(ranked)}

    @property
    def loose_ends(self) -> list[str]:
        """As Markdown. One that is ticked, or in play already, is none."""
        wiki, live, under = self._wiki, self._wiki.world.live_players(), self._under("loose ends")
        in_play = {words_in(as_words(description(wiki.page(path).note))) for path in live}
        under = [e for e in under if not any(says_finished(h, wiki.words) for h in e.under)]
        items = [*_with_details(under)][:_MAX_ENDS]
        texts = dict.fromkeys(unescaped(wiki.quote(item, self.path, 400)) for item in items)
        said = {text: (text, name_and_rest(text, wiki.words)[1] or text) for text in texts if text}
        new = (t for t in said if in_play.isdisjoint(words_in(as_words(way)) for way in said[t]))
        return [text for text in new if live.keys().isdisjoint(wiki.keys_in(text, self.path))]

    @property
    def date(self) -> Day | None:
        """The day on which it ends, unless that is past."""
        calendar, today = self._wiki.world.calendar, self._wiki.world.today
        for typed in self._dates():
            with suppress(DateError):
                day = read_date(typed, calendar, today)
                if is_just_past(typed, self._wiki.world):
                    return None
                if abs(day - today) <= _FURTHEST:
                    return day if day >= today else None
        with suppress(Unreadable):
            return day if (day := plugin_today(self._wiki.source, calendar)) >= today else None
        return None

    def _dates(self) -> Iterator[str]:
        """What may be dates, the likeliest first. Of a range, its end."""
        means, note, typed = self._wiki.words.means, self._page.note, []
        for concept in ("game end", "game date"):
            typed += [e.value for e in reversed(self._page.entries) if means(e.label, concept)]
            for found in (each[0] for key, each in note.properties.items() if means(key, concept)):
                given = note.written(found).source  # Calendarium also takes a mapping
                parts = dict(re.findall(r"(year|month|day): *[\"']?([^\"'\n,}]+)", given))
                typed += ["{year}-{month}-{day}".format_map(parts)] if len(parts) == 3 else []
        told = [e for e in self._told if not self._wiki.words.mentions(e.label, "prep")]
        dated = [e for e in reversed(told) if e.line and e.label and not e.value]
        real = note.value("date")[:10] or "\n"
        typed += [
            entry.line
            for entry in (*dated, *[e for e in told if e.line][:1])
            if real not in entry.line
        ]
        for text in (
            re.sub(_FIRST_OF_A_RANGE, "", as_words(each[:200]).strip("*_: ")) for each in typed
        ):
            for part in (text, *reversed(re.split(r": | [-–—→] |, (?=\D)", text))):
                day = re.fullmatch(r"(\w+) (\d+)", part)
                if re.search(r"\d", part):
                    yield f"Day {day[2]}" if day and means(day[1], "day") else part
