"""An editor saves an older copy over a note that a command has changed since."""

import pytest

FLOOD, STUB, LEDGER = "Threads/Flood.md", "Twists/Flood 1491-Mirtul-01.md", "Fate ledger.md"
PUT_BACK = "was saved from a copy made before this"


@pytest.fixture(params=["opened", "new"])
def vault(vault, request):
    vault.add_thread("Flood", "The weir groans all night.\n\nMore lore.\n", failures=2)
    if request.param == "opened":
        vault.run("advance", "--to", "today")
    return vault


def nudge(vault):
    return vault.run("advance", "--to", "today")


@pytest.mark.parametrize("totals", [[11], [4], [14, 14, 11, 4]], ids=str)
def test_the_word_is_kept_and_the_rolls_are_put_back(vault, totals):
    buffer = vault.read(FLOOD)
    for total in totals:
        vault.run("advance", "--roll", f"Flood={total}")
    played, stubs = vault.read(FLOOD), vault.notes_in("Twists")
    vault.write(FLOOD, buffer.replace("lore", "wet lore"))
    assert [(p["path"], p["blocking"]) for p in vault.json("check")["problems"]] == [(FLOOD, False)]
    assert f"{FLOOD} {PUT_BACK}: Advance from 1491-Tarsakh-21" in nudge(vault)
    assert (
        vault.read(FLOOD).partition("\n---")[2]
        == played.replace("lore", "wet lore").partition("\n---")[2]
    )
    assert vault.thread("Flood")["state"] == ("twisted" if 4 in totals else "open")
    assert vault.notes_in("Twists") == stubs
    assert PUT_BACK not in nudge(vault)


def test_a_value_that_was_typed_in_the_old_copy_wins(vault):
    buffer = vault.read(FLOOD)
    vault.run("advance", "--roll", "Flood=4")
    vault.write(FLOOD, buffer.replace("failures: 2", "failures: 1"))
    assert 'failures is left as you have it: "1"' in nudge(vault)
    assert vault.properties(FLOOD)["fate_state"] == "twisted"


@pytest.mark.parametrize("word", ["lore", "weir"])
def test_a_new_description_is_never_lost(vault, word):
    vault.run("advance", "--roll", "Flood=4")
    buffer = vault.read(FLOOD)
    vault.run("twist", "Flood", "--description", "The mill drowns.")
    vault.write(FLOOD, buffer.replace(word, f"old {word}"))
    nudge(vault)
    assert f"old {word}" in vault.read(FLOOD)
    assert vault.read(FLOOD).count("The mill drowns.") == 1
    assert vault.thread("Flood")["state"] == "open"


def test_a_stub_settles_once(vault):
    vault.run("advance", "--roll", "Flood=4")
    vault.tick(STUB, "Rewrite")
    buffer = vault.read(STUB)
    vault.run("advance")
    vault.write(STUB, buffer + "A thought.\n")
    assert f"{STUB} {PUT_BACK}" in vault.run("advance")
    assert vault.read(FLOOD).count("**Rewritten**") == 1
    assert vault.read(STUB).endswith("A thought.\n")


@pytest.mark.parametrize("typed", [("lore", "wet lore"), ("the gaoler", "the fat gaoler")])
@pytest.mark.parametrize("note", [FLOOD, "Fate.md"])
def test_a_ticked_trigger_fires_once(vault, note, typed):
    trigger = "\nlore\n\n## Fate triggers\n- [x] If they bribe the gaoler: [[Flood]] success\n"
    vault.write(note, buffer := vault.read(note) + trigger)
    nudge(vault)
    vault.write(note, buffer.replace(*typed))
    nudge(vault)
    assert vault.thread("Flood")["successes"] == 1
    assert (vault.read(note).count("(fired on"), typed[1] in vault.read(note)) == (1, True)


def test_a_dated_trigger_in_the_world_note_fires_once(vault):
    trigger = "\n## Fate triggers\n- [ ] On 1491-Tarsakh-23: [[Flood]] success\n"
    vault.write("Fate.md", buffer := vault.read("Fate.md") + trigger)
    vault.run("advance", "3 days")
    vault.write("Fate.md", buffer)
    vault.run("advance", "5 days")
    assert vault.thread("Flood")["successes"] == 1


def test_a_thread_from_before_an_undo_does_not_cost_the_undone_week(vault):
    vault.run("advance", "--roll", "Flood=14")
    buffer = vault.read(FLOOD)
    vault.run("undo")
    vault.write(FLOOD, buffer)
    vault.run("advance", "--roll", "Flood=11")
    assert [line[-10:] for line in vault.log(FLOOD) if "Check" in line] == ["No change."]


def test_an_undo_takes_back_the_step_and_keeps_the_word(vault):
    buffer = vault.read(FLOOD).replace("lore", "wet lore")
    vault.run("advance", "--roll", "Flood=4")
    vault.write(FLOOD, buffer)
    nudge(vault)
    assert 'Undo "Advance' in vault.run("undo")
    nudge(vault)
    assert "wet lore" in vault.read(FLOOD)
    assert "Check" not in vault.read(FLOOD)


@pytest.mark.parametrize("change", ["the line", "the counter", "the state", "the log"])
def test_what_the_gm_takes_back_by_hand_stays_taken_back(vault, change):
    vault.run("advance", "--roll", "Flood=14")
    vault.run("close", "Flood")
    text = vault.read(FLOOD)
    changed = {
        "the line": text.rpartition("- ")[0],
        "the counter": text.replace("successes: 1", "successes: 0"),
        "the state": text.replace("fate_state: closed\n", ""),
        "the log": text.partition("## Fate log")[0],
    }[change]
    vault.write(FLOOD, changed)
    assert PUT_BACK not in nudge(vault)
    assert vault.read(FLOOD) == changed


def test_a_new_note_of_the_same_name_gets_none_of_the_old_ones_history(vault):
    vault.run("advance", "--roll", "Flood=11")
    vault.run("close", "Flood")
    vault.add_thread("Flood", "Quite another tale, of locusts.\n", failures=2)
    nudge(vault)
    assert vault.log(FLOOD) == ["1491-Mirtul-01: Opened."]


@pytest.mark.parametrize("harm", ["deleted", "garbled", "typed in", "crlf"])
def test_a_harmed_ledger_stops_nothing(vault, harm):
    vault.run("advance", "--roll", "Flood=11")
    text = vault.read(LEDGER)
    harmed = {"garbled": text.replace("Mirtul", "Mirt"), "crlf": text.replace("\n", "\r\n")}
    vault.write(LEDGER, harmed.get(harm, text + "Mine.\n"))
    if harm == "deleted":
        (vault.root / LEDGER).unlink()
    vault.run("undo")
    buffer = vault.read(FLOOD)
    assert PUT_BACK not in vault.run("advance", "--roll", "Flood=14")
    vault.write(FLOOD, buffer)
    assert PUT_BACK in nudge(vault)
    assert vault.read(LEDGER).endswith("Mine.\n") == (harm == "typed in")


def test_the_ledger_does_not_grow_and_an_undo_puts_it_back(vault, monkeypatch):
    monkeypatch.setattr("vaultfate.core.steps.ledger.MAX_STEPS", 2)
    for _ in range(3):
        vault.run("advance", "1 day")
    before = vault.read(LEDGER)
    vault.run("advance", "1 day")
    assert len(vault.read(LEDGER)) == len(before)
    vault.run("undo")
    assert vault.read(LEDGER) == before
