"""python-frontmatter's part: the lines of --- around a note's properties."""

import re
from typing import Any

import frontmatter
from frontmatter.default_handlers import BaseHandler

from vaultfate.ground.markdown.properties import spell


class _Handler(BaseHandler):
    """Splits without stripping anything, so that lengths give offsets."""

    FM_BOUNDARY = re.compile(r"^---[ \t]*\r?(?:\n|\Z)", re.MULTILINE)
    START_DELIMITER = END_DELIMITER = "---"

    def export(self, metadata: dict[str, Any], **kwargs: object) -> str:
        return "\n".join(f"{key}:{spell(value).source}" for key, value in metadata.items())


_HANDLER = _Handler()


def split(text: str) -> tuple[str, str] | None:
    """The properties and the body, or None. Raises ValueError if the properties never end."""
    return _HANDLER.split(text) if _HANDLER.detect(text) else None


def join(properties: dict[str, Any], body: str) -> str:
    post = frontmatter.Post(body, _HANDLER)
    post.metadata.update(properties)
    return frontmatter.dumps(post) + "\n"
