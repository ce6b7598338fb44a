"""python-frontmatter's part: the lines of --- around a note's properties."""

import re

from frontmatter.default_handlers import BaseHandler


class _Handler(BaseHandler):
    """Splits without stripping anything, so that lengths give offsets."""

    FM_BOUNDARY = re.compile(r"^---[ \t]*\r?(?:\n|\Z)", re.MULTILINE)


_HANDLER = _Handler()


def split(text: str) -> tuple[str, str] | None:
    """The properties and the body, or None. Raises ValueError if the properties never end."""
    return _HANDLER.split(text) if _HANDLER.detect(text) else None
