"""Quartz publishes every note that isn't hidden from it."""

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


def warned(vault):
    return [p["path"] for p in vault.json("check")["problems"] if "Quartz" in p["message"]]


@pytest.mark.parametrize("folder", ["", "content", "content/Campaign", "vault"])
def test_a_note_that_would_go_out_is_named_with_the_fix(tmp_path, folder):
    vault = Vault.started(tmp_path / "site" / folder)
    Vault(tmp_path / "site").write("quartz.config.ts", TS % (USUAL, DRAFTS))
    vault.add_thread("Flood", rumour="Rain.", failures=2)
    assert 'Add "draft: true"' in " ".join(vault.run("advance", "--roll", "Flood=4").split())
    vault.run("news", "--tell", "Flood")
    assert warned(vault) == [FLOOD]  # not the notes that we made, nor the players' own
    vault.set(FLOOD, draft="true")
    assert warned(vault) == []


@pytest.mark.parametrize("hidden", [{"publish": "false"}, {"draft": "yes"}, {"Draft": "true"}])
def test_only_what_quartz_heeds_hides_a_note(vault, hidden):
    vault.write("quartz.config.ts", "")
    vault.add_thread("Flood", **hidden)
    assert warned(vault) == [FLOOD]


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
    vault.add_thread("Flood")
    assert warned(vault) == [FLOOD] * goes_out


def test_a_site_that_publishes_drafts_needs_another_fix(vault):
    vault.write("quartz.config.ts", TS % (USUAL, ""))
    ledger, problem = vault.json("check")["problems"]
    assert (ledger["path"], problem["path"]) == ("Fate ledger.md", "Fate.md")
    assert "ignorePatterns" in problem["message"] and "draft" not in problem["message"]


def test_only_the_content_folder_of_a_site_goes_out(vault):
    vault.write("quartz.config.ts", TS % (USUAL, DRAFTS))
    vault.add_thread("Flood")
    for path in ("content/Rats.md", "content/private/Bats.md"):
        vault.write(path, "---\nfate: quest\ntier: 1\n---\n")
    assert warned(vault) == ["content/Rats.md"]
