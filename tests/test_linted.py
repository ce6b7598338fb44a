"""A linter or Prettier may restyle every note at any time, and it makes no difference."""

import re

import pytest

from vaultfate.ground.markdown.words import words

STYLES = [
    (r"(?m)^((?:> )?)- ", r"\1* "),
    (r"\*\*(.+?)\*\*", r"__\1__"),
    (r"(?<![*\w])\*(\w[^*\n]*)\*(?![*\w])", r"_\1_"),
    (r" \|(?= |$)", "    |"),
    (r"\| --- ", "| ------- "),
    (r"(?m)^(#+ .*)\n(?=\S)", r"\1\n\n"),
    (r"(?<=\w)\\_(?=\w)", "_"),
]


def lint(vault):
    for path, content in vault.snapshot().items():
        if path.endswith(".md"):
            head, fence, body = content.decode().partition("\n---\n")
            for style in STYLES:
                body = re.sub(*style, body)
            vault.write(path, head + fence + body)


def in_words(vault):
    notes = ((path, text.decode()) for path, text in vault.snapshot().items() if path[-3:] == ".md")
    return {path: [*filter(None, map(words, text.splitlines()))] for path, text in notes}


EVENINGS = {
    "play": ["advance 3 weeks --no-pause", "brief", "advance 3 weeks --no-pause", "brief", "brief"],
    "undo": ["advance", "act Bell worse", "undo", "undo", "redo", "undo", "advance", "undo Toll"],
    "news": ["advance 1 month --no-pause", "news --tell Hanging", "advance", "twist Dyke --fade"],
    "release": ["advance 2 weeks --no-pause", "release Bell --clean", "advance"],
}


@pytest.mark.parametrize("evening", EVENINGS)
def test_an_evening_linted_after_each_command_goes_as_any_other(sample, tmp_path, evening):
    sample.run("advance", "1 day")
    linted = sample.copy(tmp_path / "linted" / sample.root.name)
    for command in EVENINGS[evening]:
        lint(linted)
        said = [each.run(*command.split()).replace(str(each.root), "") for each in (linted, sample)]
        assert said[0] == said[1]
        assert in_words(linted) == in_words(sample)
    lint(linted)
    assert "__" in linted.read("Chronicle.md")
    for command in ("status", "check"):
        assert linted.json(command) == sample.json(command)


def test_a_linted_dashboard_is_not_drawn_again_and_its_boxes_work(sample):
    sample.run("advance")
    lint(sample)
    before = sample.snapshot()
    sample.run("advance", "--to", "today")
    assert sample.snapshot() == before
    sample.edit("Fate.md", "* [ ] Pick", "*   [x] Pick")
    sample.run("advance", "--to", "today")
    assert len(sample.properties("Fate.md")["next_picks"]) == 1
    assert sample.read("Fate.md").rstrip().endswith("-->")


def test_a_trigger_that_prettier_has_wrapped_keeps_every_effect(vault):
    first = "- [x] If the party mends the weir before the rains come to Millbrook: better;"
    vault.add_thread("Flood", f"## Fate triggers\n{first}\n      success\n")
    vault.run("advance", "1 day")
    assert [vault.thread("Flood")[key] for key in ("status", "successes")] == ["Neutral", 1]
