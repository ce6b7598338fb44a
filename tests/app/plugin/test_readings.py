"""What is kept from one click to the next must show and play just what a new reading would."""

import random

from tests.app.plugin.plugin import Plugin
from vaultfate.vault.source import Source

BELL = "Threads/The Drowned Bell.md"


def afresh(vault):
    plugin = Plugin(vault)
    assert plugin.panel
    return plugin.overview


def warm(vault):
    plugin = Plugin(vault)
    plugin.world = "Fate.md"
    plugin.look()
    plugin.send("commands")
    plugin.look()
    return plugin


def any_click(dice, world):
    cards = [card for part in world["sections"] for card in part["cards"] if card["kind"]]
    path = dice.choice(cards)["path"]
    return dice.choice(
        [
            *world["moves"],
            *world["steps"] * 3,
            {"command": "act", "values": {"name": path, "effects": "say They pass by."}},
            {"command": "close", "values": {"name": path, "reason": "A whim"}},
            {"command": "take", "values": {"name": path}},
            {"command": "brief"},
        ]
    )


def test_the_panel_and_the_notes_are_as_if_all_were_read_again(sample, tmp_path):
    dice, plugin = random.Random(1), warm(sample)
    twin = sample.copy(tmp_path / "twin")
    for _ in range(12):
        click = any_click(dice, plugin.overview["world"])
        plugin.send("run", **click)
        assert plugin.overview == afresh(sample), click
        plugin.look()
        other = Plugin(twin)  # which has read nothing yet
        other.send("run", **click)
        other.look()
        assert sample.snapshot() == twin.snapshot(), click


def test_a_warm_click_parses_only_the_notes_that_it_changes(sample, monkeypatch):
    plugin, loaded, load = warm(sample), set(), Source._load
    monkeypatch.setattr(Source, "_load", lambda self, path: loaded.add(path) or load(self, path))
    plugin.play("advance", span="1 day")
    assert loaded == {"Fate.md"}


def test_an_edit_just_before_a_click_is_played(sample, tmp_path):
    plugin = warm(sample)
    sample.write(BELL, sample.read(BELL).replace("---\n", "---\nfate_state: paused\n", 1))
    typed = sample.copy(tmp_path / "typed")
    typed.run("advance")
    plugin.play("advance")
    assert sample.snapshot() == typed.snapshot()


def test_what_is_typed_during_a_write_is_shown(sample):
    plugin = warm(sample)
    plugin.play("advance", span="1 day")

    def retitle(path, _):
        if path.endswith("journal.draft"):
            sample.write(BELL, sample.read(BELL).replace("---\n", "---\ntitle: Ding\n", 1))

    plugin.before_write = retitle
    plugin.play("act", name=BELL, effects="success", why="")
    assert "Ding" in [card["title"] for card in plugin.overview["world"]["sections"][0]["cards"]]


def test_a_problem_below_the_dashboard_keeps_its_line(sample):
    sample.write("Fate.md", sample.read("Fate.md") + "\n## Fate triggers\n- [ ] On nonsense: x\n")
    plugin = warm(sample)
    for span in ("1 day", "1 day", "1 week"):
        plugin.play("advance", span=span, skip_broken=True)
        assert [problem["path"] for problem in plugin.overview["problems"]] == ["Fate.md"]
        assert plugin.overview == afresh(sample)
