"""The first change to an older vault brings it to today's format, and loses no word."""

import gzip
import json
import re
import shutil

import pytest

from tests.campaign import PROJECT, Vault
from tests.test_format import as_recorded
from vaultfate.ground.markdown.layout import FORMAT

LEDGER, BRIEF = "Fate ledger.md", "Briefs/Brief 1491-Mirtul-14.md"
LITTER = re.compile("[\u2800-\u28ff]| · seal | · take |fate: ledger|brief ends ·")
both = pytest.mark.parametrize("version", [1, 2])


@pytest.fixture
def version():
    return 2


@pytest.fixture
def old(tmp_path, version):
    return Vault(shutil.copytree(PROJECT / f"tests/format-{version}", tmp_path / "frozen"))


def is_upgraded(vault):
    notes = b"".join(vault.snapshot().values()).decode()
    return vault.properties("Fate.md")["fate_format"] == str(FORMAT) and not LITTER.search(notes)


def below_the_dashboard(vault):
    return vault.read("Fate.md").rpartition("-->")[2].strip()


@both
def test_looking_writes_nothing(old):
    before = old.snapshot()
    for command in ("status", "check", "advance --dry-run", "undo --dry-run"):
        old.run(*command.split())
    assert old.snapshot() == before


@both
@pytest.mark.parametrize("command", ["advance", "undo", "brief", "close Wedding"])
def test_any_first_change_clears_the_marks_and_says_so_once(old, command):
    assert "Upgrade vaultfate on your other devices" in old.run(*command.split())
    assert is_upgraded(old)
    assert below_the_dashboard(old) == ""
    assert "Upgrade vaultfate" not in old.run("advance", "1 day")


def test_undo_takes_back_the_change_and_then_the_older_versions_but_never_the_upgrade(old):
    siege = old.read("Threads/Siege.md")
    old.run("advance")
    old.run("undo")
    assert 'Undo "Act on Siege' in old.run("undo")
    assert is_upgraded(old)
    assert old.thread("Siege")["state"] == "open"
    old.run("redo")
    assert old.read("Threads/Siege.md") == siege


def test_what_the_gm_typed_among_the_marks_stays(old):
    old.edit(LEDGER, "```text\n", "Ask Sam about the weir.\n```text\nAnd the mill.\n")
    old.edit("Fate.md", "## Threads\n", "## Threads\nThe miller is lying.\n")
    old.edit("Fate.md", "or below it", "or below it (soon)")
    old.edit(BRIEF, "## Cast\n", "## Cast\nHe limps.\n")
    old.run("brief")
    assert is_upgraded(old)
    assert old.read(LEDGER) == (
        "---\npublish: false\ndraft: true\n---\n\nAsk Sam about the weir.\nAnd the mill.\n"
    )
    assert {"The miller is lying.", "(soon)"} <= {*below_the_dashboard(old).split("\n")}
    assert old.read(BRIEF).count("He limps.") == 1


@both
@pytest.mark.parametrize("command", ["advance", "undo"])
def test_of_a_dashboard_that_was_typed_in_only_the_gms_words_are_kept(old, command):
    old.edit("Fate.md", "## Picks\n", "## Picks\nMine.\n- And mine.\n")
    old.run(command)
    assert below_the_dashboard(old) == "Mine.\n- And mine."


def test_a_rumours_box_that_was_ticked_tells_nothing_and_the_gm_is_told_so(old):
    old.tick("Fate.md", "Tell the players")
    assert "told no rumour" in old.run("advance", "1 day")
    assert "miller" not in old.read("News.md")


@pytest.mark.parametrize("style", ["crlf", "stars", "moved ledger"])
def test_a_vault_as_a_linter_or_the_gm_left_it_is_upgraded_alike(old, style):
    for path in ("Fate.md", LEDGER, BRIEF):
        ways = {"crlf": ("\n", "\r\n"), "stars": ("\n- ", "\n* ")}
        old.write(path, old.read(path).replace(*ways.get(style, ("**", "__"))))
    if style == "moved ledger":
        (old.root / LEDGER).rename(old.root / "Rules/Old book.md")
    old.run("advance", "1 day")
    assert is_upgraded(old)
    assert below_the_dashboard(old) == ""
    assert not {LEDGER, "Rules/Old book.md"} & old.snapshot().keys()


@pytest.mark.parametrize("version", [1])
def test_a_rumour_is_known_as_told_by_its_words_in_the_chronicle(old):
    old.set("Threads/Flood.md", rumour="[The mill is empty., The river is rising!]")
    assert "The mill is empty." in old.run("news")
    old.run("advance", "1 day")
    assert old.properties("Threads/Flood.md")["rumour_heard"] == ["The river is rising!"]


@both
def test_a_run_that_the_older_version_left_unfinished_is_finished_with_its_dice(old, version):
    """Each journal is of `advance 4 weeks --no-pause`, as that version wrote it."""
    run = gzip.decompress((PROJECT / f"tests/format-{version}-journal.json.gz").read_bytes())
    old.write(".vaultfate/journal.json", run)
    changes = {path: after for path, _, after, _ in json.loads(run)["changes"]}
    old.write("Threads/Flood.md", changes["Threads/Flood.md"])
    assert "Finished an interrupted run" in old.run("advance")
    assert is_upgraded(old)
    for path in changes.keys() - {"Fate.md", LEDGER}:
        assert old.log(path) == re.findall(r"(?m)^- ([^:\n]*\d[^:\n]*: .*)", changes[path])
    old.run("undo")
    then = json.loads((PROJECT / f"tests/format-{version}.json").read_bytes())["status"]
    assert as_recorded(old.json("status"), then) == then
