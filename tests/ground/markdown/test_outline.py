"""The outline parses a note in parts, and gives the answers of parsing it whole."""

from unittest.mock import patch

from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from vaultfate.ground.markdown import outline as parsing
from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.outline import blank_comments, coarse_outline, outline

ITEMS = ["- a", "* b", "+ [ ] c", "1. d", "2) e", "10. f", "100. g", "- > q", "- ```"]
OTHERS = [
    *("", "", " ", "text", "a | b", "--|--", "- | -", "|-|", "# H", "# a | b", "#tag", "> q", ">"),
    *("```", "~~~", "<div>", "<!--", "-->", "<pre>", "%%", "%% c %%", "---", "- - -", "* * *"),
    *(
        "-",
        "- ",
        "-  wide",
        "-\ttab",
        "1.",
        "1234567890. x",
        "- \u00a0x",
        "\u00a0x",
        "\x0bx",
        "- <b>",
    ),
    *("- <div>", "- # h", "- - a", "- -", "\0", "١. a", "<!-- c -->", "[[a]] b"),
]
INDENTS = ["", "", "", "", " ", "  ", "   ", "    ", "     ", "\t", " \t"]
LINES = st.sampled_from(ITEMS) | st.builds(
    str.__add__, st.sampled_from(INDENTS), st.sampled_from(ITEMS + OTHERS)
)
KINDS = {"list_item": "item", "blockquote": "quote", "hr": "rule", "fence": "code"}


def parsed_whole(note):
    """Each block's kind, first line, text, and whether it would swallow a heading."""
    parser = MarkdownIt("commonmark").enable("table").disable(["code", "lheading", "reference"])
    visible = blank_comments(note.body)
    lines = visible.split("\n")
    for token in parser.parse(visible + "\n\n# end"):
        name = token.type.removesuffix("_open").removesuffix("_block")
        on_top = token.level == (name == "list_item") and not name.endswith("_list")
        if token.map and on_top and token.map[0] < len(lines):
            first, last = token.map
            text = "\n".join(lines[first:last]).rstrip()
            yield KINDS.get(name, name), first + 1, text, last > len(lines) + 1


@settings(max_examples=600)
@given(st.lists(LINES, max_size=14), st.sampled_from(["\n", "\r\n", "\r"]))
@example(["", "```", "- a", "- b", "# H", "- c", "- d", "```", "- e", "- f"], "\n")
@example(["text", "2) e", "- a", "- a | b", "--|--"], "\n")
def test_the_outline_is_the_same_as_from_parsing_the_whole_note(lines, newline):
    note = Note("A.md", newline.join(["", *lines]))
    with patch.object(parsing, "FIRST_WINDOW", 1):
        found = [(b.kind, note.line_at(b.start), b.text, b.unclosed) for b in outline(note)]
    assert found == list(parsed_whole(note))


def test_a_long_list_is_one_coarse_block():
    note = Note("A.md", "Words.\n\n" + "- a\n\t- b\n\n12. c\n" * 1000 + "## Fate log\n")
    assert [block.kind for block in coarse_outline(note)] == ["text", "heading"]
    assert len(outline(note)) == 2002


def test_only_the_item_that_holds_code_is_parsed_in_a_long_list():
    note = Note("A.md", "- a\n" * 1000 + "- b\n  ```\n  # c\n  ```\n" + "- d\n" * 1000)
    assert [block.kind for block in coarse_outline(note)] == ["text", "item", "text"]
