import pytest

OWN = "---\ntags: [plot]  # mine\nstatus: Active\n---\n# Ash\n\nSmugglers.\n"
KINDS = [("thread",), ("quest",), ("conflict", "--side-3", "A", "--side-18", "B")]


def in_play(vault, text, kind="thread", *options):
    vault.write("Plots/Ash.md", text)
    vault.run("new", kind, "Ash", *options)
    vault.run("advance", "1 month", "--no-pause")


def test_it_loses_our_properties_and_keeps_its_log_unpublished(vault):
    in_play(vault, OWN)
    played, log = vault.read("Plots/Ash.md"), vault.log("Plots/Ash.md")
    vault.run("release", "Ash")
    vault.run("advance", "1 month")
    assert list(vault.properties("Plots/Ash.md")) == ["tags", "status", "publish", "draft"]
    assert (vault.log("Plots/Ash.md"), vault.json("status")["threads"]) == (log, [])
    assert vault.json("check")["problems"] == []
    vault.run("undo")
    vault.run("undo")
    assert vault.read("Plots/Ash.md") == played


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind[0])
@pytest.mark.parametrize("text", [OWN, OWN.replace("\n", "\r\n"), "Smugglers.\n"])
def test_clean_gives_the_note_back_as_it_was(vault, text, kind):
    in_play(vault, text, *kind)
    vault.run("release", "Ash", "--clean")
    assert vault.read("Plots/Ash.md") == text


def test_clean_removes_no_word_of_the_gms(vault):
    in_play(vault, OWN)
    vault.set("Plots/Ash.md", rumour="Lights at sea.")
    vault.edit("Plots/Ash.md", "Opened.", "Opened. Sam's idea.\n- 1491-Tarsakh-22: They sail.")
    vault.run("release", "Ash", "--clean")
    assert len(vault.log("Plots/Ash.md")) == 2 and "Fate Check" not in vault.read("Plots/Ash.md")
    assert vault.properties("Plots/Ash.md")["rumour"] == "Lights at sea."


def test_clean_publishes_nothing(vault):
    vault.write("quartz.config.ts", "")
    in_play(vault, OWN)
    assert "stays unpublished" in vault.run("release", "Ash", "--clean")
    assert vault.properties("Plots/Ash.md")["draft"] == "true"


def test_a_picked_note_among_the_threads_is_neither_played_nor_asked_about(vault):
    vault.run("new", "thread", "Flood")
    vault.set("Fate.md", next_picks='"[[Flood]]"')
    vault.run("release", "Flood")
    assert (vault.json("status")["threads"], vault.json("check")["problems"]) == ([], [])


@pytest.mark.parametrize("amiss", [{"status": "Dier"}, {"publish": "true"}])
def test_a_piece_that_stops_the_advance_can_be_released(vault, amiss):
    vault.run("new", "thread", "Flood")
    vault.set("Threads/Flood.md", **amiss)
    vault.run("release", "Flood", "--clean")
    vault.run("advance")


def test_only_a_piece_can_be(vault):
    assert "fits no piece in play" in vault.refused("release", "Fate")


def test_what_the_note_had_before_it_was_adopted_stays_and_the_rest_is_named(vault):
    in_play(vault, "---\nstatus: Bad\ndeadline: 1492-Hammer-01 (the duke returns)\n---\nAsh.\n")
    assert "It had successes: " in vault.run("release", "Ash", "--clean")
    assert vault.properties("Plots/Ash.md")["deadline"].endswith("(the duke returns)")
    assert vault.json("check")["problems"] == []


def test_clean_keeps_the_words_that_were_given_to_commands(vault):
    vault.run(
        "new", "thread", "Ash", "--deadline", "9 weeks (the assizes)", "--description", "Old."
    )
    vault.run("act", "Ash", "success", "--why", "They bribed the gaoler")
    vault.set("Threads/Ash.md", failures=3)
    vault.run("twist", "Ash", "--description", "New.")
    vault.run("close", "Ash", "--reason", "The duke hanged")
    vault.run("release", "Ash", "--clean")
    text = vault.read("Threads/Ash.md")
    assert all(words in text for words in ("assizes", "gaoler", "New.", "duke hanged"))
    assert "Twist of Fate" not in text
