"""What a note says stands. One that lacks a line of ours is pointed out, and mended when asked."""

import re

import pytest

from tests.git import git

FLOOD, STUB = "Threads/Flood.md", "Twists/Flood 1491-Mirtul-01.md"
TRIGGER = "\n## Fate triggers\n- [ ] If they bribe the gaoler: success\n"


@pytest.fixture
def vault(vault):
    vault.add_thread("Flood", "The weir groans all night.\n\nMore lore.\n" + TRIGGER, failures=2)
    vault.write("Rats.md", "---\nfate: quest\ntier: 1\n---\n")
    vault.run("advance", "--to", "today")
    return vault


def nudge(vault):
    """A change that plays no piece."""
    return vault.run("advance", "1 day")


def notices(vault):
    return [p["message"] for p in vault.json("check")["problems"] if "lacks" in p["message"]]


def fire(vault):
    vault.tick(FLOOD, "bribe")
    nudge(vault)


@pytest.mark.parametrize(
    ("path", "play"),
    [
        (FLOOD, lambda vault: vault.run("advance", "--roll", "Flood=14")),
        (FLOOD, lambda vault: vault.run("act", "Flood", "success")),
        (FLOOD, lambda vault: vault.run("close", "Flood")),
        (FLOOD, lambda vault: vault.run("act", "Flood", "pause")),
        ("Rats.md", lambda vault: vault.run("take", "Rats")),
        (FLOOD, fire),
    ],
    ids=["roll", "deed", "close", "pause", "take", "trigger"],
)
def test_what_the_gm_takes_back_by_hand_stands(vault, path, play):
    before = vault.read(path)
    play(vault)
    assert vault.read(path) != before
    vault.write(path, before)
    for _ in range(2):
        nudge(vault)
        assert vault.read(path) == before


def test_a_lack_is_said_once_and_shown_until_the_piece_is_next_played(vault):
    old = vault.read(FLOOD)
    vault.run("advance", "--roll", "Flood=14")
    vault.write(FLOOD, old)
    notice = "lacks its roll of 1491-Mirtul-01. It stays as you saved it."
    said = nudge(vault)
    assert said.count(f"Flood {notice}") == 1
    assert "redo Flood" in said
    assert "lacks" not in nudge(vault)
    assert notices(vault) == [f"Flood {notice}"]
    assert notice in vault.run("status").partition("Waiting for you")[2]
    assert notice in vault.read("Fate.md").partition("Waiting for you")[2]
    vault.run("advance", "--roll", "Flood=11")
    assert notices(vault) == []
    assert "lacks" not in vault.read("Fate.md")
    assert "lacks nothing" in vault.refused("redo", "Flood")


def test_a_lack_is_noticed_though_the_last_change_to_the_note_logged_nothing(vault):
    vault.set(FLOOD, rumour="The river is rising.")
    old = vault.read(FLOOD)
    vault.run("advance", "--roll", "Flood=14")
    vault.run("news", "--tell", "Flood")
    vault.write(FLOOD, old)
    assert "Flood lacks its roll" in notices(vault)[0]


def test_a_lack_is_said_even_by_the_command_that_plays_on(vault):
    old = vault.read(FLOOD)
    vault.run("advance", "--roll", "Flood=14")
    vault.write(FLOOD, old)
    said = vault.run("advance", "--roll", "Flood=11")
    assert "Flood lacks its roll" in said
    assert "redo Flood" not in said


def test_a_notice_for_a_piece_that_is_never_played_again_lapses(vault, monkeypatch):
    monkeypatch.setattr("vaultfate.core.steps.noticing._STEPS", 2)
    vault.run("close", "Flood")
    vault.write(FLOOD, vault.read(FLOOD).rpartition("- ")[0])
    for _ in range(2):
        nudge(vault)
        assert len(notices(vault)) == 1
    nudge(vault)
    assert notices(vault) == []


@pytest.mark.parametrize("totals", [[11], [4], [14, 14, 11, 4]], ids=str)
def test_redo_gives_an_old_copy_what_it_lacks_and_keeps_what_was_typed(vault, totals):
    old = vault.read(FLOOD)
    for total in totals:
        vault.run("advance", "--roll", f"Flood={total}")
    played = vault.snapshot(dashboard=False)
    vault.write(FLOOD, typed := old.replace("lore", "wet lore"))
    vault.run("redo", "Flood")
    assert vault.snapshot(False) == played | {FLOOD: played[FLOOD].replace(b"lore", b"wet lore")}
    assert notices(vault) == []
    vault.run("undo")
    assert vault.read(FLOOD) == typed
    assert len(notices(vault)) == 1


def test_redo_leaves_what_was_taken_back_before_the_piece_was_last_played(vault):
    old = vault.read(FLOOD)
    vault.run("advance", "--roll", "Flood=14")
    vault.write(FLOOD, old)
    vault.run("advance", "--roll", "Flood=11")
    played = vault.read(FLOOD)
    vault.write(FLOOD, old)
    vault.run("redo", "Flood")
    assert vault.read(FLOOD) == played


def test_a_value_that_was_typed_in_the_old_copy_wins_over_a_redo(vault):
    old = vault.read(FLOOD)
    vault.run("advance", "--roll", "Flood=4")
    vault.write(FLOOD, old.replace("failures: 2", "failures: 1"))
    assert 'failures is left as you have it: "1"' in vault.run("redo", "Flood")
    assert vault.properties(FLOOD)["fate_state"] == "twisted"


@pytest.mark.parametrize("path", ["Chronicle.md", "News.md"])
def test_an_old_chronicle_or_news_is_noticed_and_mended(vault, path):
    vault.set(FLOOD, rumour="[The river is rising., The miller has left.]")
    vault.run("news", "--tell", "Flood")
    old = vault.read(path)
    nudge(vault)
    vault.run("news", "--tell", "Flood")
    whole = vault.read(path)
    vault.write(path, old.replace("\n## ", "\nMine.\n\n## ", 1))
    assert notices(vault) == [
        f"{path[:-3]} lacks its line of 1491-Tarsakh-22. It stays as you saved it."
    ]
    vault.run("redo", path[:-3])
    assert vault.read(path) == whole.replace("\n## ", "\nMine.\n\n## ", 1)


def test_an_old_brief_is_noticed_and_mended(vault):
    vault.run("brief")
    [brief] = vault.notes_in("Briefs")
    old = vault.read(brief)
    vault.run("act", "Flood", "failure", "--why", "Broke the weir")
    vault.run("brief")
    whole = vault.read(brief)
    vault.write(brief, old + "Mine.\n")
    assert "lacks what was last written in it" in notices(vault)[0]
    vault.run("redo", brief)
    assert vault.read(brief) == whole + "Mine.\n"


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Bribed the gaoler", "Paid off old Tam"),
        ("- 1491-Tarsakh-21: **Deed**", "- On the 21st, a deed"),
        ("**Deed**: Bribed the gaoler → Successes 0 → 1 of 3.", "Tam looks the other way."),
    ],
)
def test_a_reworded_line_stands_and_nothing_else_changes(vault, ours, theirs):
    deed = ("act", "Flood", "success", "--why", "Bribed the gaoler")
    vault.run(*deed)
    vault.edit(FLOOD, ours, theirs)
    reworded = vault.read(FLOOD)
    assert notices(vault) == []
    nudge(vault)
    assert vault.read(FLOOD) == reworded
    vault.run("undo")
    assert "was changed, so is left as you have it" in vault.run("undo")
    assert (vault.thread("Flood")["successes"], theirs in vault.read(FLOOD)) == (0, True)
    for again in (["redo"], deed):
        vault.run(*again)
        assert vault.read(FLOOD).partition("\n---")[2] == reworded.partition("\n---")[2]
        assert vault.thread("Flood")["successes"] == 1
        vault.run("undo")


@pytest.mark.parametrize("wrapped", [False, True])
def test_a_linter_makes_no_difference(vault, wrapped):
    def linted(text):
        text = re.sub(r"(?m)^(- \d.{40,50}?) (?!\S*\]\])", "\\1\n  ", text) if wrapped else text
        return text.replace("\n- ", "\n* ").replace("**", "__").replace("log\n*", "log\n\n*")

    before = {path: vault.read(path) for path in (FLOOD, "Chronicle.md")}
    vault.run("advance", "--roll", "Flood=4")
    for path in (*before, STUB):
        vault.write(path, linted(vault.read(path)))
    assert notices(vault) == []
    assert "left as" not in vault.run("undo")
    assert {path: vault.read(path) for path in before} == {p: linted(t) for p, t in before.items()}
    assert vault.notes_in("Twists") == []


def test_a_trigger_that_a_linter_restyled_is_put_back_by_an_undo(vault):
    fire(vault)
    vault.write(
        FLOOD, vault.read(FLOOD).replace("\n- ", "\n*   ").replace(" (fired", "\n    (fired")
    )
    assert "left as" not in vault.run("undo")
    assert "[ ] If they bribe the gaoler: success\n" in vault.read(FLOOD)


def test_a_second_table_starts_afresh(vault):
    fresh = vault.snapshot()
    vault.run("advance", "3 weeks", "--no-pause", "--roll", "Flood=14")
    for path in (FLOOD, "Rats.md", "Fate.md"):
        vault.write(path, fresh[path])
    vault.set("Fate.md", seed="second-table")
    assert "lacks" not in vault.run("advance", "--roll", "Flood=11")
    assert [line[-10:] for line in vault.log(FLOOD) if "Check" in line] == ["No change."]
    assert vault.thread("Flood")["successes"] == 0
    vault.run("advance", "2 weeks")
    assert notices(vault) == []


def test_nothing_is_missed_of_a_table_whose_whole_world_was_set_back(vault):
    fresh = vault.snapshot()
    vault.run("advance", "2 days")
    vault.run("take", "Rats")
    for path, text in fresh.items():
        vault.write(path, text)
    assert notices(vault) == []
    assert "lacks" not in vault.run("advance", "3 days")
    assert notices(vault) == []


@pytest.fixture
def repository(vault, plain_git):
    for command in ("init -q -b main", "add -A", "commit -qm Start", "branch what-if"):
        git(vault, *command.split())
    vault.run("advance", "--roll", "Flood=14", "--commit")
    return vault


@pytest.mark.parametrize("command", ["checkout what-if -- Threads", "revert --no-edit HEAD"])
def test_what_git_brings_back_stands(repository, command):
    git(repository, *command.split())
    old = repository.read(FLOOD)
    nudge(repository)
    assert repository.read(FLOOD) == old
    assert "Check" not in old


def test_an_undo_after_a_switch_of_branch_gives_the_true_reason_and_waits(repository):
    git(repository, "switch", "what-if")
    said = repository.refused("undo")
    assert "switch of git branch" in said
    assert "device" not in said
    git(repository, "switch", "main")
    repository.run("undo")
    assert "Check" not in repository.read(FLOOD)


def test_an_undo_names_the_roll_of_a_branch_that_played_the_week_otherwise(repository):
    git(repository, "switch", "what-if")
    repository.run("advance", "--roll", "Flood=11", "--commit")
    git(repository, "switch", "main")
    said = repository.refused("undo")
    assert f"{FLOOD}:1  it has been played since" in said
    assert "14, rolled by the GM" in said


def test_a_thread_that_comes_back_from_the_trash_after_an_undo_costs_no_other_its_week(vault):
    vault.add_thread("Siege")
    vault.run("advance", "--roll", "Flood=14")
    played = vault.read(FLOOD)
    (vault.root / FLOOD).unlink()
    vault.run("undo")
    vault.write(FLOOD, played)
    events = vault.json("advance")["events"]
    assert [event["note"] for event in events if event["kind"] == "check"] == ["Siege"]
    assert vault.read(FLOOD) == played


def test_a_new_note_of_the_same_name_gets_none_of_the_old_ones_history(vault):
    vault.run("advance", "--roll", "Flood=11")
    vault.run("close", "Flood")
    vault.add_thread("Flood", "Quite another tale, of locusts.\n", failures=2)
    vault.run("advance", "--to", "today")
    assert vault.log(FLOOD) == ["1491-Mirtul-01: Opened."]


@pytest.mark.parametrize("harm", [b"", b"{", b'[1, {"Threads/Flood.md": [3, 3, 3, 3]}]'])
def test_a_damaged_memory_stops_nothing(vault, harm):
    vault.write(".vaultfate/memory.json", harm)
    vault.run("advance")
    vault.run("undo")
    assert "Check" not in vault.read(FLOOD)
