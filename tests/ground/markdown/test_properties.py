from hypothesis import assume, given, settings
from hypothesis import strategies as st

from vaultfate.ground.markdown import fences
from vaultfate.ground.markdown.note import Note, split_note
from vaultfate.ground.markdown.properties import fold_key, parse_simple
from vaultfate.ground.markdown.yaml_spans import compose_properties

PIECES = ["a", "Bad", "1", "é", "null", "~", *" -:#'\"[]{},?&*!|>%@`\\", "💀"]
VALUES = st.one_of(
    st.sampled_from(["Bad", "1491-Ches-01", "-327-Thaw-02", '"[[A|b]]"', "''", "", "null", "a, b"]),
    st.lists(st.sampled_from(PIECES), max_size=4).map(lambda pieces: "x" + "".join(pieces)),
    st.lists(st.sampled_from(PIECES), max_size=3).map(lambda pieces: f'"{"".join(pieces)}"'),
)
LINES = st.builds(
    lambda key, values, indent, tail: (
        f"{key}:"
        + (f" {values[0]}" if indent is None else "".join(f"\n{indent}- {v}" for v in values))
        + tail
    ),
    st.sampled_from(["status", "Last Check", "fc-date", "é", "1"]),
    st.lists(VALUES, min_size=1, max_size=2),
    st.sampled_from([None, None, "", "  "]),
    st.sampled_from(["\n", "  \n"]),
)


@settings(max_examples=600)
@given(st.lists(LINES, max_size=3), st.sampled_from(["\n", "\r\n"]))
def test_the_quick_reader_agrees_with_ruamel_on_all_that_it_accepts(lines, newline):
    head = "".join(lines).replace("\n", newline)
    quick = parse_simple(head)
    assume(quick is not None)
    assert quick == compose_properties(head)


@settings(max_examples=600)
@given(st.lists(LINES, max_size=3), st.sampled_from(["\n", "\r\n"]))
def test_values_read_a_line_at_a_time_are_those_that_ruamel_reads(lines, newline):
    head = "".join(lines).replace("\n", newline)
    plain = Note("Flood.md", f"---{newline}{head}---{newline}").plain
    assume(plain is not None)
    slow = [(fold_key(found.key), found.value.strip()) for found in compose_properties(head)]
    assert [*plain.items()] == slow


def test_what_we_and_obsidian_write_takes_the_quick_way():
    head = (
        'fate: twist\nthread: "[[Flood]]"\nnew_title:\naliases:\n  - The Deluge\npublish: false\n'
    )
    assert [found.value for found in parse_simple(head)] == [
        *("twist", "[[Flood]]", "", ("The Deluge",), "false")
    ]


@settings(max_examples=600)
@given(
    st.sampled_from(["---\n", "---\n", ""]),
    st.lists(st.sampled_from(["---\n", "---", "-", "\n", "\r\n", " ", "a: b\n"]), max_size=8),
)
def test_the_quick_split_agrees_with_python_frontmatter(opening, pieces):
    def answer(split):
        try:
            return split(opening + "".join(pieces))
        except ValueError:
            return "never ends"

    assert answer(split_note) == answer(fences.split)
