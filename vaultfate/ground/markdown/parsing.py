"""Finding the top-level blocks of Markdown, with as little work for markdown-it as may be.

It takes about three seconds and 100 MB for each megabyte of list items. So it is given only the
parts of a text that are in doubt or asked for, a window at a time.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

FIRST_WINDOW, WIDEST_WINDOW = 128, 16_384  # characters

_NO_TABLE = r"(?!.*+\n[ \t]*+[-|:][-|: \t]*+\r?$)"
# Most HTML ends at a blank line, and so can hide nothing if only ordinary lines come before that.
_PLAIN_HTML = r"(?![!?]|(?i:pre|script|style|textarea)).*+(?:\n[ \t]*+[^\s#`~<%].*+)*+\n\r?\n\S"
_NOT_PLAIN = re.compile(
    rf"(?m)^(?:{_NO_TABLE}(?:(?P<heading>#{{1,6}}[ \t].*+)"
    r"|(?P<code>(?P<fence>`{3,}+)[^`\n]*+\n(?:.*+\n)*?[ \t]*+(?P=fence)`*+[ \t]*+\r?$))"
    rf"|[ \t]*+(?:#{{1,6}}(?!\S)|```|~~~|<(?!{_PLAIN_HTML})|%%))"
)
# Greedy, so it finds the last line that starts a block whatever came before it.
_UP_TO_LAST_START = re.compile(
    rf"(?m)(?s:.*)(?:\n[ \t]*+\r?\n(?=[^\s\0])|\n(?=[-*+] [\w\[*])){_NO_TABLE}"
)
_ONE_LINE_ITEM = re.compile(rf"(?m)([-*+] [\w\[].*+)\n(?=[-*+] [\w\[]){_NO_TABLE}")
_KINDS = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "list_item_open": "item",
    "blockquote_open": "quote",
    "table_open": "table",
    "hr": "rule",
    "fence": "code",
    "html_block": "html",
}


class BlockSpan(NamedTuple):
    kind: str
    start: int
    end: int
    unclosed: bool = False


def coarse_spans(text: str, done: int) -> Iterator[BlockSpan]:
    """Headings and code from `done` on. What lies between may stay unparsed, as "text"."""
    while found := _NOT_PLAIN.search(text, done):
        if found["heading"] or found["code"]:
            yield BlockSpan("text", done, found.start())
            yield BlockSpan("heading" if found["heading"] else "code", *found.span())
            done = found.end()
            continue
        last = _UP_TO_LAST_START.match(text, done, found.end())
        yield BlockSpan("text", done, start := last.end() if last else done)
        for span in spans(text, start, len(text)):
            yield span
            if (done := span.end) > found.start():
                break
        done = max(done, found.end())
    yield BlockSpan("text", done, len(text))


def spans(text: str, start: int, stop: int) -> Iterator[BlockSpan]:
    """Every block from `start`, where one must begin."""
    window = FIRST_WINDOW
    while start < stop:
        if item := _ONE_LINE_ITEM.match(text, start, stop):
            yield BlockSpan("item", *item.span(1))
            start = item.end()
            continue
        end = text.find("\n", start + window, stop) + 1 or stop
        found = list(_parsed(text[start:end], start))
        if end == stop:
            yield from found
            return
        # The last may go on, or turn out to belong to the one before.
        yield from found[:-2]
        start = found[-2].start if len(found) > 2 else start
        window = min(window * 2, WIDEST_WINDOW) if len(found) > 2 else window * 4


def _parsed(text: str, offset: int) -> Iterator[BlockSpan]:
    lines = text.split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=offset))
    starts[-1] -= 1
    # If the heading that we add doesn't come out as a block, the one before it never closed.
    for token in _parser().parse(text + "\n\n# end"):
        kind = _KINDS.get(token.type)
        if kind and token.map and token.level == (kind == "item") and token.map[0] < len(lines):
            first, last = token.map
            yield BlockSpan(
                kind, starts[first], starts[min(last, len(lines))], last > len(lines) + 1
            )


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, and most runs never need it

    # GMs indent freely and put "---" right under text, meaning neither code nor a heading.
    unwanted = ["inline", "text_join", "code", "lheading", "reference"]
    return MarkdownIt("commonmark").enable("table").disable(unwanted)
