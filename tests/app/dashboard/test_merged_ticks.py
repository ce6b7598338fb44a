"""The worst that a merged tick may do is an advance or a brief. It never tells a rumour."""

import pytest

from tests.boxes import line_with, ticked
from tests.merges import merge
from vaultfate.app.watcher.watcher import answer
from vaultfate.vault.disk.scan import DiskSource

RUMOURS, FLOOD = "Rumours to tell.md", "Threads/Flood.md"


@pytest.fixture
def vault(vault):
    vault.add_thread("Flood", rumour="[The river is high., The duke broke the dam.]")
    vault.add_thread("Siege", rumour="The walls hold.")
    vault.run("advance", "1 day")
    return vault


def merges(base, later):
    """For each box and either way round: the tick that was made, and the merged note."""
    for line in (line for line in base.splitlines() if line.startswith("- [ ] ")):
        copy = base.replace(line, line.replace("[ ]", "[x]", 1))
        for merged in dict.fromkeys([merge(base, later, copy), merge(base, copy, later)]):
            yield line[6:], merged


def redraw(vault):
    return vault.run("advance", "--to", "today")


@pytest.mark.parametrize(
    "command", [("advance", "1 day"), ("news", "--tell", "Flood"), ("close", "Siege")], ids=str
)
def test_a_merged_tick_on_the_dashboard_undoes_nothing_and_tells_nothing(vault, tmp_path, command):
    base = vault.read("Fate.md")
    vault.run(*command)
    labels = []
    for number, (_, merged) in enumerate(merges(base, vault.read("Fate.md"))):
        device = vault.copy(tmp_path / str(number))
        device.write("Fate.md", merged)
        labels.append(answer(DiskSource(device.root), "Fate.md", (), False).planned.step.label)
    done = {label.split()[0] for label in labels if label}
    assert "Advance" in done and done <= {"Advance", "Write", "Brief", "Change"}


@pytest.mark.parametrize("by_box", [False, True])
def test_a_merge_never_moves_a_tick_to_another_rumour(vault, by_box):
    base = vault.read(RUMOURS)
    if by_box:
        vault.tick(RUMOURS, "river")
    redraw(vault) if by_box else vault.run("news", "--tell", "Flood")
    later = vault.read(RUMOURS)
    assert "duke" in later and later.count("[ ]") == 3 - by_box
    for meant, merged in merges(base, later):
        landed = [label for label in ticked(merged) if "(told on" not in label]
        assert landed in ([meant], [])


def test_a_rumours_box_holds_its_words_and_tells_them_once(vault):
    vault.tick(RUMOURS, 'Tell the players the rumour of [[Flood]]: "The river is high."')
    redraw(vault)
    redraw(vault)
    assert vault.log("News.md") == ["1491-Tarsakh-22: The river is high."]
    assert '[[Flood]] (told on 1491-Tarsakh-22): "The river' in vault.read(RUMOURS)
    assert "tick its box in [[Rumours to tell]]" in vault.read("Fate.md")


def test_an_undone_telling_is_not_told_again(vault):
    before = vault.read(RUMOURS)
    vault.tick(RUMOURS, "river")
    redraw(vault)
    vault.run("undo")
    redraw(vault)
    assert "News.md" not in vault.snapshot()
    assert vault.read(RUMOURS) == before


@pytest.mark.parametrize("new", [{"rumour": "The duke drowned."}, {"deadline_hint": "a duke"}])
def test_a_tick_releases_only_the_words_that_it_was_made_for(vault, new):
    vault.tick(RUMOURS, "[[Siege]]")
    vault.set("Threads/Siege.md", **new)
    assert "no longer due" in redraw(vault)
    assert "News.md" not in vault.snapshot()
    vault.tick(RUMOURS, "[[Siege]]")
    redraw(vault)
    assert "duke" in vault.read("News.md")


def test_a_cancelled_box_tells_nothing_and_is_not_offered_again(vault):
    vault.write(RUMOURS, before := vault.read(RUMOURS).replace("[ ]", "[-]"))
    vault.run("advance", "1 day")
    assert ("News.md" in vault.snapshot(), vault.read(RUMOURS)) == (False, before)


def test_a_tick_survives_a_merge_if_its_box_is_still_offered(vault):
    base = vault.read("Fate.md")
    vault.tick("Fate.md", "Pick [[Siege]]")
    phone = vault.read("Fate.md")
    vault.write("Fate.md", base)
    vault.run("news", "--tell", "Flood")
    vault.write("Fate.md", merge(base, vault.read("Fate.md"), phone))
    redraw(vault)
    assert vault.properties("Fate.md")["next_picks"] == ["[[Siege]]"]


@pytest.mark.parametrize("mark", "X/->?✔")
def test_any_character_in_a_box_is_a_tick(vault, mark):
    line = line_with(vault, "Pick [[Siege]]")
    vault.edit("Fate.md", line, line.replace("[ ]", f"[{mark}]"))
    vault.run("advance", "1 day")
    assert vault.properties("Fate.md")["next_picks"] == ["[[Siege]]"]
