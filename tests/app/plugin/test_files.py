import re
from io import BytesIO

import pytest

from tests.app.plugin.plugin import Plugin
from vaultfate.app.plugin.files import TELLING_KEYS
from vaultfate.vault.detect import detect


def test_a_season_reads_only_the_notes_that_it_needs_and_matches_the_command_line(sample, tmp_path):
    for number in range(100):
        sample.write(f"Books/Spell {number}.md", "---\ntags: [rules]\n---\nLong.\n")
    sample.write("Threads/Bare.md", "---\nstatus: Dire\n---\nTrouble at the Tide House.\n")
    sample.write("Places/Inn.md", "---\naliases: [Tide House]\n---\nAn inn on stilts.\n")
    typed, plugin = sample.copy(tmp_path / "typed"), Plugin(sample)
    typed.run("advance", "30 weeks", "--no-pause")
    plugin.play("advance", span="30 weeks", no_pause=True)
    assert sample.snapshot() == typed.snapshot()
    assert "Places/Inn.md" in plugin.reads
    assert sum("Books/" in path for path in plugin.reads) < 10


@pytest.mark.parametrize(
    "properties",
    ["fate: quest", "status: x\ndeadline: x\nfailures: 1", "status: Bad\nfate_last_check: x"],
)
def test_each_sign_comes_with_a_property_that_the_plugin_looks_for(properties):
    lines = properties.splitlines()
    others = "\n".join(line for line in lines if not re.search(TELLING_KEYS, line))
    assert detect(BytesIO(f"---\n{properties}\n---\n".encode()).read)
    assert not detect(BytesIO(f"---\n{others}\n---\n".encode()).read)


def test_what_another_devices_settings_exclude_is_not_played_here_either(vault):
    vault.add_thread("Flood")
    vault.add_thread("Blank")
    vault.write(".obsidian-tablet/app.json", '{"userIgnoreFilters": ["Threads/Blank.md"]}')
    plugin = Plugin(vault)
    plugin.look()
    assert [card["title"] for card in plugin.cards] == ["Flood"]


def test_git_commits_are_said_once_to_be_left_to_the_gm(vault):
    vault.set("Fate.md", git_commit="true")
    plugin = Plugin(vault)
    said = [" ".join(plugin.play("advance")["messages"]) for _ in range(2)]
    assert ["your git plugin" in words for words in said] == [True, False]
