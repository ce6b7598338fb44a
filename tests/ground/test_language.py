"""The catalogues are whole, and a vault may change its language."""

import ast
import re
from string import Formatter

import polib
import pytest

from tests.campaign import PROJECT
from vaultfate.ground.calendars.spans import Span
from vaultfate.ground.language import LANGUAGES, Language, read_language

OTHERS = [code for code in LANGUAGES if code != "en"]
HOSTS = ("terminal", "watcher")  # where `say` prints
STUB = "Twists/Flood 1491-Mirtul-01.md"


@pytest.fixture(scope="module")
def english():
    """All that the source gives to `say`, `say.count` or `phrase`."""
    files = (f for f in (PROJECT / "vaultfate").rglob("*.py") if f.parent.name not in HOSTS)
    texts = (file.read_text("utf-8") for file in files)
    trees = (ast.parse(text) for text in texts if re.search(r"\b(?:say|phrase)\(", text))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    return {
        call.args[0].value
        for call in calls
        if ast.unparse(call.func)
        in ("say", "self.say", "brief.say", "account.say", "say.count", "phrase")
        and isinstance(call.args[0], ast.Constant)
    }


def shape(text):
    """Its placeholders, its emphasis, and whether it ends a sentence."""
    fields = {name for _, name, _, _ in Formatter().parse(text) if name}
    return fields, text.count("*"), text.count("?"), text.endswith((".", ":"))


@pytest.mark.parametrize("code", OTHERS)
def test_a_catalogue_has_every_phrase_and_no_other_and_keeps_its_placeholders(code, english):
    catalogue = polib.pofile(str(PROJECT / f"vaultfate/ground/languages/{code}.po"))
    assert {entry.msgid for entry in catalogue} == english
    assert catalogue.percent_translated() == 100
    assert "language model" in catalogue.metadata["Last-Translator"]
    for entry in catalogue:
        for said in entry.msgstr_plural.values() or [entry.msgstr]:
            assert shape(said) == shape(entry.msgid), entry.msgid


def test_spans_have_their_plurals():
    assert Language("de").span(Span(weeks=1, days=2)) == "1 Woche und 2 Tage"
    assert Language("fr").span(Span()) == "0 jour"


@pytest.mark.parametrize("typed", ["de", "DE", "de-AT", "de_DE", "Deutsch", " german "])
def test_a_language_is_known_however_it_is_typed(typed):
    assert read_language(typed) == "de"


def test_an_unknown_language_is_a_problem_that_lists_ours(vault):
    vault.set("Fate.md", language="Klingon")
    assert "en, de, fr, es" in vault.run("check", code=None)


def test_the_brief_and_the_stub_are_translated_and_the_records_are_not(vault, tmp_path):
    vault.add_thread("Flood", "Das Wehr leckt.\n", failures=2)
    german = vault.copy(tmp_path / "de")
    german.set("Fate.md", language="de")
    for each in (vault, german):
        each.run("advance", "--roll", "Flood=2")
        each.run("brief")
    page = german.read("Briefs/Brief 1491-Mirtul-01.md").partition("-->")[2].partition("<!--")[0]
    assert "## Zum Einstieg" in page and "Eine Wendung zum Schlechten." in page
    assert not re.search(
        r"\b(?:the|The|is|it|of)\b", page + german.read(STUB).partition("##")[2][:400]
    )
    for path in ("Chronicle.md", "Threads/Flood.md"):
        assert german.read(path) == vault.read(path)
    assert german.properties(STUB) == vault.properties(STUB)


@pytest.mark.parametrize(("was", "now"), [("de", "en"), ("en", "fr"), ("fr", "es"), ("es", "de")])
def test_a_vault_that_changes_language_loses_nothing(vault, was, now):
    say, brief = Language(was), "Briefs/Brief 1491-Mirtul-01.md"
    vault.set("Fate.md", language=was)
    flood = vault.add_thread("Flood", "Old.\n", failures=2)
    vault.run("advance", "--roll", "Flood=2")
    vault.run("brief")
    vault.edit(brief, "**[[Flood]]**", "Mine!\n**[[Flood]]**")
    heading = f"## {say('New description')}\n"
    vault.edit(STUB, heading, f"{heading}Anew.\n")
    vault.tick(STUB, say("Rewrite the thread"))
    vault.set("Fate.md", language=now)
    vault.run("brief")
    assert vault.thread("Flood")["state"] == "open" and "\nAnew.\n" in vault.read(flood)
    page = vault.read(brief)
    assert "Mine!" in page and Language(now)("Open with") in page and say("Open with") not in page
    vault.run("twist", "Flood", "--reopen")
    assert "\nOld.\n" in vault.read(flood)
