"""The allow-list for what reaches the players."""

from contextlib import suppress

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from vaultfate.play.pieces.rumours.news import HeldBack, plain_words

HIDING_PLACES = [
    "%% {} %%",
    "<!-- {} -->",
    "^[{}]",
    "^[see [1] {}]",
    "\n[^1]: {}\n",
    "\n> [!secret] GM\n> {}\n\n",
    "[[{}|the duke]]",
    "[[Mere#{}]]",
    "[[{}/Mere]]",
    "[[{}|the [pale] duke]]",
    "[the duke]({}.md)",
    "[the duke](<A {}.md>)",
    '[the duke](Mere.md "{}")',
    "[the [pale] duke]({})",
    "obsidian://open?file={}",
    "[](obsidian://open?file={})",
    '<span title="{}">',
    "<span hidden>{}</span>",
    "`= {}`",
    "~~{}~~",
    "||{}||",
    "(truth:: {})",
    "{{>>{}<<}}",
]
WORDS = st.sampled_from(["", " ", "Rain. ", " the duke! ", " 50% ", "*so* ", "(yes) ", "\n"])
HIDDEN = st.recursive(
    st.just("XYZZY"),
    lambda inner: st.builds(str.format, st.sampled_from(HIDING_PLACES), inner),
    max_leaves=3,
).flatmap(lambda inner: st.sampled_from([place.format(inner) for place in HIDING_PLACES]))
SOUP = st.lists(
    st.sampled_from([*"[]()<>!^%|#`\\:&;$~*_-/ \n1a", "[[", "]]", "%%", "<!--", "-->"]), max_size=14
).map("".join)


@pytest.mark.parametrize(
    "text",
    [
        "The duke's dead! (Or so they say...) Who's next?",
        'She said: "Run", at 12:30; and/or *hide* — **now**.',
        "Grain is up 50%, or 60 %: he's the #1 suspect, for ~$5 at Smith & Sons.",
        "Ça brûle à Höllental. 洪水だ！ 🐺",
    ],
)
def test_plain_text_goes_out_as_typed(text):
    assert plain_words(text) == text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Run![[Mere]]", "Run…"),
        ("Run! [[Mere]]!", "Run! Mere!"),
        ("[[Mere\\|the mere]] and [it](<The Mere.md>)", "the mere and it"),
        ("[a map](https://example.org/Map_(old)) is 50%%% not really %% right", None),
        ("[a map](https://example.org/Map_(old)) %% not really %% is right", "a map is right"),
        ("Wolves.\n> [!secret]\n> dogs\n\nThey howl.", "Wolves. They howl."),
        ("5%<!-- -->% secret", None),
        ("Run. It is a trap %% now", None),
        ("<!-- a %% b --> secret %% c %%", None),
        ("> [!gm] %% a\n\nsecret %% b %%", None),
    ],
)
def test_only_whole_links_and_asides_are_understood(text, words):
    if words is None:
        with pytest.raises(HeldBack):
            plain_words(text)
    else:
        assert plain_words(text) == words


@given(WORDS, HIDDEN, WORDS)
def test_nothing_hidden_gets_out_however_it_is_nested(before, hidden, after):
    assume(hidden.count("%%") <= 2)  # comments don't nest: between two, Obsidian shows the words
    with suppress(HeldBack):
        assert "XYZZY" not in plain_words(before + hidden + after)


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_nothing_hidden_gets_out_when_a_bracket_is_missed_or_doubled(place):
    whole = place.format("XYZZY")
    for at in (at for at, character in enumerate(whole) if character in "[]()<>%`"):
        for typed in (whole[:at] + whole[at + 1 :], whole[: at + 1] + whole[at:]):
            with suppress(HeldBack):
                assert "XYZZY" not in plain_words(f"Rain {typed} falls."), typed


@given(SOUP | st.text())
def test_whatever_gets_out_is_only_words_to_a_markdown_parser(text):
    with suppress(HeldBack):
        words = plain_words(text)
        [line] = MarkdownIt().enable("strikethrough").parseInline(words)
        kinds = {token.type.split("_")[0] for token in line.children}
        assert kinds <= {"text", "em", "strong"}
        assert not any(mark in words for mark in ("%%", "[", "]", "::", "://", "\n"))
        assert plain_words(words) == words
