"""The language of briefs and stubs. Each but English is a gettext catalogue in `languages/`."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from vaultfate.ground.calendars.spans import Span
from vaultfate.ground.problems import quoted

if TYPE_CHECKING:
    from gettext import GNUTranslations

LANGUAGES = {"en": "English", "de": "Deutsch", "fr": "Français", "es": "Español"}
_IN_ENGLISH = {"german": "de", "french": "fr", "spanish": "es"}


def read_language(typed: str) -> str:
    """Its code, from that or from its name. A region, as in de-AT, makes no difference."""
    known = _IN_ENGLISH | {k.casefold(): code for code, n in LANGUAGES.items() for k in (code, n)}
    if code := known.get(typed.strip().casefold().replace("_", "-").partition("-")[0]):
        return code
    raise ValueError(f"{quoted(typed)} is not one of: {', '.join(LANGUAGES)}.")


def phrase(text: str) -> str:
    """Marks English for the catalogue, where it is said later."""
    return text


class Language:
    """By custom one is named `say`, which marks its English for the catalogue."""

    def __init__(self, code: str = "en") -> None:
        self.translates = code not in ("", "en")
        self._catalogue = _catalogue(code) if self.translates else None

    def __call__(self, text: str, /, **fields: object) -> str:
        return (self._catalogue.gettext(text) if self._catalogue else text).format_map(fields)

    def count(self, one: str, many: str, n: int) -> str:
        said = self._catalogue.ngettext(one, many, n) if self._catalogue else (many, one)[n == 1]
        return said.format(n=n)

    def span(say, span: Span) -> str:
        parts = (
            say.count("{n} year", "{n} years", span.years),
            say.count("{n} month", "{n} months", span.months),
            say.count("{n} week", "{n} weeks", span.weeks),
            say.count("{n} day", "{n} days", span.days),
        )
        return say.listed(part for part, n in zip(parts, span, strict=True) if n) or parts[-1]

    def listed(say, items: Iterable[str]) -> str:
        *some, last = [*items] or [""]
        return say("{some} and {last}", some=", ".join(some), last=last) if some else last


ENGLISH = Language()


def spellings(text: str) -> Iterator[str]:
    """In every language, for reading a note that was written in any. English loads nothing."""
    return (Language(code)(text) for code in LANGUAGES)


@cache
def _catalogue(code: str) -> "GNUTranslations":
    from gettext import GNUTranslations
    from importlib.resources import files
    from io import BytesIO

    import polib

    text = (files("vaultfate.ground") / "languages" / f"{code}.po").read_text("utf-8")
    return GNUTranslations(BytesIO(polib.pofile(text, encoding="utf-8").to_binary()))
