"""Nothing secret is published by default."""

import json

import pytest

from tests.campaign import Vault

FLOOD = "Threads/Flood.md"
TS = """const config = {
  configuration: {
    ignorePatterns: [%s],
  },
  plugins: {
    filters: [
      %s
    ],
  },
}
"""
DRAFTS, USUAL = "Plugin.RemoveDrafts(),", '"private", "templates", ".obsidian"'
YAML = """configuration:
  ignorePatterns:
    - private
    - %s
  locale: en-US
plugins:
  - source: "@quartz-community/explicit-publish"
    enabled: %s
"""


SYNCER = ".obsidian/plugins/quartz-syncer/data.json"
PUBLIC = {
    "publish": ("publish: true\n", {}),
    "garden": ("dg-publish: true\n", {}),
    "included": ("", {".obsidian/publish.json": {"included": ["Wiki", "Threads"]}}),
    "syncer": ("", {SYNCER: {"allNotesPublishableByDefault": True, "vaultPath": "/"}}),
    "syncer's key": ("share: true\n", {SYNCER: {"publishFrontmatterKey": "share"}}),
    "no draft": ("draft: false\n", {"quartz.config.ts": ""}),
    "not Quartz's draft": ("Draft: true\n", {"quartz.config.ts": ""}),
}


@pytest.fixture(params=PUBLIC)
def public(vault, request):
    """Sets a publisher up, and gives the properties that then make a note public."""
    properties, files = PUBLIC[request.param]
    for path, settings in files.items():
        vault.write(path, json.dumps(settings))
    return properties


def marks(vault, path):
    return [vault.properties(path).get(key) for key in ("publish", "draft")]


def stopped(vault):
    problems = vault.json("check", code=None)["problems"]
    return [problem["path"] for problem in problems if "is public" in problem["message"]]


@pytest.mark.parametrize("folder", ["", "content", "content/Campaign", "vault"])
def test_a_note_in_a_quartz_site_is_hidden_as_it_enters_play_and_the_gm_is_told_once(
    tmp_path, folder
):
    vault = Vault.started(tmp_path / "site" / folder)
    Vault(tmp_path / "site").write("quartz.config.ts", TS % (USUAL, DRAFTS))
    before = vault.read(vault.add_thread("Flood"))
    assert '"draft: true" go in Flood' in vault.run("advance")
    assert marks(vault, FLOOD) == ["false", "true"]
    assert "secrets" not in vault.run("advance")
    vault.run("undo")
    vault.run("undo")
    assert vault.read(FLOOD) == before


def test_a_piece_in_play_is_hidden_when_it_is_next_written_to(vault):
    vault.add_thread("Flood", last_check="1491-Tarsakh-21")
    vault.run("advance", "1 day")
    assert marks(vault, FLOOD) == [None, None]
    vault.run("act", "Flood", "worse")
    assert marks(vault, FLOOD) == ["false", "true"]


def test_the_players_news_is_not_hidden(vault):
    vault.add_thread("Flood", rumour="Rain.")
    vault.run("news", "--tell", "Flood")
    assert marks(vault, "News.md") == [None, None]


def test_a_public_note_is_played_by_an_unpublished_piece_that_links_to_it(vault, public):
    vault.write("Wiki/Weir.md", text := f"---\n{public}---\nThe weir is cracking.\n")
    assert "is public" in vault.run("new", "thread", "Weir", "--deadline", "3 weeks")
    vault.run("advance")
    piece = "Threads/Weir in play.md"
    assert vault.read("Wiki/Weir.md") == text
    assert (vault.properties(piece)["plays"], marks(vault, piece)) == (
        "[[Weir]]",
        ["false", "true"],
    )
    assert "Fate Check" in vault.read(piece) and "cracking" in vault.read(piece)
    assert "in play already" in vault.refused("new", "thread", "Weir")


def test_a_folder_of_public_notes_is_imported_once_and_left_as_it_is(vault, public):
    vault.write("Wiki/Weir.md", text := f"---\n{public}---\nThe weir is cracking.\n")
    for _ in range(2):
        vault.run("import", "Wiki/", "--as", "quest")
    assert (vault.read("Wiki/Weir.md"), vault.notes_in("Quests")) == (
        text,
        ["Quests/Weir in play.md"],
    )


def test_a_piece_made_public_stops_the_advance_and_both_ways_out_work(vault, public):
    text = f"---\nstatus: Bad\nlast_check: 1491-Tarsakh-21\n{public}---\nRain.\n"
    vault.write(FLOOD, text)
    said = " ".join(vault.refused("advance").split())
    assert "To keep it from the players" in said and '"fate_public: true"' in said
    assert "is public" in vault.refused("act", "Flood", "worse")
    vault.run("advance", "--skip-broken")
    assert vault.read(FLOOD) == text
    vault.write(FLOOD, text.replace(f"{public}---\nRain", "publish: false\ndraft: true\n---\nRain"))
    assert stopped(vault) == []
    vault.write(FLOOD, text.replace("status", "fate_public: true\nstatus"))
    vault.run("advance")
    assert "Fate Check" in vault.read(FLOOD) and "publish: false" not in vault.read(FLOOD)


@pytest.mark.parametrize("path", ["Fate.md", "Chronicle.md"])
def test_nothing_is_written_in_a_world_note_or_chronicle_made_public(vault, path):
    vault.add_thread("Flood")
    vault.run("advance")
    vault.set(path, publish="true")
    before = vault.read(path)
    assert "is public" in vault.refused("advance")
    vault.run("close", "Flood", code=None)
    assert vault.read(path) == before


def test_a_redo_puts_no_roll_in_a_note_made_public_since(vault):
    vault.run("new", "thread", "Flood")
    vault.run("advance")
    vault.run("undo")
    vault.set(FLOOD, publish="true")
    assert "is public" in vault.refused("redo")


def test_a_thread_that_has_ended_may_be_published(vault):
    vault.run("new", "thread", "Flood")
    vault.run("close", "Flood")
    vault.set(FLOOD, publish="true")
    vault.run("advance")
    assert stopped(vault) == []


@pytest.mark.parametrize(
    ("site", "goes_out"),
    [
        ({"included": ["Threads/"]}, True),
        ({"included": ["/"]}, True),
        ({"included": ["Thread"]}, False),
        ({"included": ["/"], "excluded": ["Threads"]}, False),
        ({"included": None}, False),
    ],
)
def test_obsidian_publishs_folders_are_heeded(vault, site, goes_out):
    vault.write(".obsidian/publish.json", json.dumps(site))
    vault.add_thread("Flood")
    assert stopped(vault) == [FLOOD] * goes_out


@pytest.mark.parametrize(
    ("ending", "config", "goes_out"),
    [
        ("ts", TS % ('"private", "Threads"', DRAFTS), False),
        ("ts", TS % ("\n'private',\n'**/Threads/**', // plots\n", DRAFTS), False),
        ("ts", TS % ('"Threads/*.md"', DRAFTS), False),
        ("ts", TS % ('"threads", "*.md", "Flood.md", "!(*.md)", ""', DRAFTS), True),
        ("ts", TS % ('\n"private",\n// "Threads",\n', DRAFTS), True),
        ("ts", TS % ('"private", /* "Threads" */', DRAFTS), True),
        ("ts", TS % (USUAL, "Plugin.ExplicitPublish(),"), False),
        ("ts", TS % (USUAL, f"{DRAFTS}\n// Plugin.ExplicitPublish(),"), True),
        ("yaml", YAML % ("Threads", "false"), False),
        ("yaml", (YAML % ('"Threads"', "false")).replace("\n", "\r\n"), False),
        ("yaml", YAML % ("templates", "true"), False),
        ("yaml", YAML % ("templates # Threads", "false"), True),
    ],
)
def test_the_sites_own_settings_are_heeded(vault, ending, config, goes_out):
    vault.write(f"quartz.config.{ending}", config)
    vault.add_thread("Flood", draft="false")
    assert stopped(vault) == [FLOOD] * goes_out


def test_a_site_that_publishes_drafts_needs_another_fix(vault):
    vault.write("quartz.config.ts", TS % (USUAL, ""))
    assert "ignorePatterns" in vault.refused("advance")


def test_only_the_content_folder_of_a_site_goes_out(vault):
    vault.write("quartz.config.ts", TS % (USUAL, DRAFTS))
    vault.add_thread("Flood", draft="false")
    for path in ("content/Rats.md", "content/private/Bats.md"):
        vault.write(path, "---\nfate: quest\ntier: 1\ndraft: false\n---\n")
    assert stopped(vault) == ["content/Rats.md"]


def test_a_public_note_of_rumour_boxes_gains_none_and_says_so(vault):
    vault.add_thread("Flood", rumour="The weir groans.")
    vault.run("advance", "1 day")
    vault.set("Rumours to tell.md", publish="true")
    vault.add_thread("Siege", rumour="Ladders are being cut.")
    assert "gets no boxes for rumours" in vault.run("advance", "1 day")
    assert "Ladders" not in vault.read("Rumours to tell.md")
