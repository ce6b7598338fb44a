import re

import pytest

HANGING = "Threads/The Hanging of Ilse Marrow.md"
NIGHT = ("wrap", "Session 12", "--did", "Delivered the barges", "--at", "Saltmere")


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("vaultfate.app.terminal.running._Run.in_terminal", True)


def answers(*typed):
    return "".join(f"{each}\n" for each in typed)


def test_the_proposals_write_nothing(sample):
    before = sample.snapshot()
    said = sample.json("wrap", "--propose")
    assert sample.snapshot() == before
    assert (said["note"], said["date"]) == ("Sessions/Session 12.md", "1491-Mirtul-21")
    assert said["places"][0]["name"] == "Saltmere"
    assert [(p["name"], p["dead"]) for p in said["people"]] == [
        ("Assayer Venn", False),
        ("Ilse Marrow", False),
    ]
    assert said["pieces"][0]["name"] == "Escort the Salt Barges"
    assert said["loose_ends"][0]["text"].startswith("The gravestones")


def test_a_night_is_one_step_of_deeds_then_days_then_the_arrival_then_the_brief(sample):
    before = sample.snapshot(dashboard=False)
    effects = "[[The Drowned Bell]] success; [[Venn]] is exposed"
    sample.run(*NIGHT, "--do", effects, "--thread", "Who buys gravestones?", "--to", "3 weeks")
    status = sample.json("status")
    assert (status["today"], status["party_at"]) == ("1491-Mirtul-21", "Saltmere")
    told = sample.read("Chronicle.md")
    lines = (
        "Tarsakh-21: Game night: [[Session 12]]. Delivered the barges.",
        "Tarsakh-21: [[Assayer Venn]] · **Exposed",
        "Tarsakh-21: The party left [[Highwater Lock]].",
        "Mirtul-11: [[The Hanging of Ilse Marrow]]",  # a twist, at which it doesn't pause
        "Mirtul-21: The party reached [[Saltmere]].",
    )
    assert sorted(lines, key=told.index) == list(lines)
    assert "[[Session 12]]" in sample.read("Threads/Who buys gravestones.md")
    assert sample.log("Threads/Who buys gravestones.md") == ["1491-Mirtul-21: Opened."]
    assert "Since you were last here" in sample.read("Briefs/Brief 1491-Mirtul-21.md")
    assert sample.snapshot()["Sessions/Session 12.md"] == before["Sessions/Session 12.md"]
    sample.run("undo")
    assert sample.snapshot(dashboard=False) == before


def test_a_note_is_wrapped_once_unless_its_line_is_deleted(sample):
    sample.run(*NIGHT)
    assert "was wrapped already, on 1491-Tarsakh-21" in sample.refused(*NIGHT)
    assert sample.json("wrap", "--propose")["note"] is None
    sample.write("Chronicle.md", re.sub(".*Game night.*\n", "", sample.read("Chronicle.md")))
    sample.run(*NIGHT)


def test_with_no_terminal_no_proposal_is_taken(sample):
    sample.run("wrap", "Session 12")
    status = sample.json("status")
    assert (status["today"], status["party_at"]) == ("1491-Tarsakh-21", "Highwater Lock")


def test_it_works_with_no_write_up_and_no_wiki(vault):
    vault.run("wrap", "--did", "Fished", "--did", "Slept!", "--to", "2 Mirtul")
    assert "- 1491-Tarsakh-21: Game night. Fished. Slept!" in vault.read("Chronicle.md")
    assert vault.notes_in("Briefs") == ["Briefs/Brief 1491-Mirtul-02.md"]


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        (("--to", "1491-Ches-01"), "--to 1491-Ches-01 is in the past"),
        (("--to", "20 Tarsakh"), "has just passed"),
        (("--to", "1.5 days"), "--to"),
        (("--to", "99999999999 years"), "--to"),
        (("--at", "Ilse Marrow"), "Ilse Marrow is a person"),
        (("--at", "Saltmeer"), "Did you mean Saltmere?"),
        (("--do", "[[The Drowned Bell]] explodes"), "--do"),
        (("--thread", "???"), "no words"),
        (("Session 21",), "Did you mean Session 12?"),
    ],
)
def test_one_bad_answer_changes_nothing(sample, flags, why):
    assert why in sample.refused("wrap", "--did", "Fished", *flags)


def test_a_write_up_comes_before_the_prep_of_the_same_name_and_a_blank_one_is_passed_over(sample):
    sample.write("Prep/Session 12.md", "Plans.")
    sample.write("Sessions/Session 13.md", "## Summary\n\n## Loose ends\n- [ ] \n")
    assert sample.json("wrap", "--propose")["note"] == "Sessions/Session 12.md"
    assert sample.json("wrap", "Session 12", "--propose")["note"] == "Sessions/Session 12.md"


def test_a_loose_end_never_takes_over_a_note_of_its_name(sample):
    before = sample.read("Places/Saltmere.md")
    sample.run("wrap", "--thread", "Saltmere", "--thread", "Saltmere")
    assert sample.read("Places/Saltmere.md") == before
    assert {"Threads/Saltmere 2.md", "Threads/Saltmere 3.md"} < {*sample.notes_in("Threads")}


def test_enter_takes_the_summary_the_place_and_the_date_and_does_no_deed(sample, terminal):
    sample.run("wrap", input="\n" * 8)
    told = sample.read("Chronicle.md")
    assert "[[Session 12]]. The party delivered the salt barges" in told
    assert "1491-Mirtul-21: The party reached [[Saltmere]]." in told
    assert "Deed" not in sample.read(HANGING)


def test_the_questions_tick_an_if_and_put_the_dead_to_the_gm(sample, terminal):
    touched, died, ended = ("2", "1"), ("3", "1"), "1"
    said = sample.run("wrap", input=answers("", "", *touched, *died, ended, "1", "", "-", "y"))
    assert "Pans or Channels (Magistrate Oddny Crake is dead)" in said
    assert "- [x] If the party bribes the gaoler" in sample.read(HANGING)
    assert sample.properties("Conflicts/Pans or Channels.md")["fate_state"] == "closed"
    assert sample.read(HANGING).count("is dead") == 1
    assert "Go on, or close it?" not in sample.run("status")
    assert "Threads/The gravestones.md" in sample.notes_in("Threads")


def test_a_loose_end_about_the_dead_is_not_put_to_the_gm(sample):
    sample.run("wrap", "--do", "Brother Tull dies", "--thread", "Who pushed [[Brother Tull]]?")
    sample.run("wrap")
    assert "close it" not in sample.read("Threads/Who pushed Brother Tull.md")
    assert "Game night" not in sample.read("Chronicle.md")


def test_a_rumour_that_is_due_may_be_heard(sample, terminal):
    sample.run("advance", "2 weeks", "--no-pause")
    sample.run("wrap", input=answers("", "", "", "", "1", "", "", "-", "y"))
    assert "building a scaffold" in sample.read("News.md")


def test_the_party_may_go_to_a_place_that_has_no_note(sample, terminal):
    said = sample.run("wrap", input=answers("", "", "", "", "", "Mangagoy", "", "y", "y"))
    assert "Is Mangagoy a new place?" in said
    assert sample.json("status")["party_at"] == "Mangagoy"
    assert "Mangagoy" in sample.read("Briefs/Brief 1491-Mirtul-21.md")
    assert "No problems" in sample.run("check")
    sample.run("wrap", input="\n" * 9)
    sample.run("wrap", "--at", "Saltmere")
    assert sample.read("Chronicle.md").count("The party left [[Mangagoy]].") == 1


def test_saying_no_to_the_preview_changes_nothing(sample, terminal):
    before = sample.snapshot()
    sample.run("wrap", input="\n" * 7 + "n\n", code=1)
    assert sample.snapshot() == before


def test_a_death_that_the_gm_marked_is_put_to_them_once(sample):
    sample.write("People/Brother Tull.md", "---\nstatus: dead\n---\n")
    assert "Brother Tull is dead. Go on, or close it?" in sample.run("wrap", "--did", "Rowed")
    assert (
        "Go on, or close it?"
        not in sample.run("wrap", "--did", "Rowed back", "--to", "1 day").split("Waiting")[0]
    )
    assert sample.read("Threads/The Drowned Bell.md").count("is dead") == 1


@pytest.mark.parametrize(
    ("loose_end", "described"),
    [
        ("**The key:** it is still lost.", "It is still lost."),
        ("The key: it is still lost.", "It is still lost."),
        ("Who has the key?", "Who has the key?"),
        ("Thread 2: The key - still lost", "Still lost."),
    ],
)
def test_a_loose_end_is_described_in_its_own_words_and_offered_once(vault, loose_end, described):
    for number in (1, 2):
        vault.write(f"Sessions/Session {number}.md", f"They dug.\n\n## Loose ends\n- {loose_end}\n")
    vault.run("wrap", "Session 1", "--thread", loose_end)
    [thread] = vault.notes_in("Threads")
    assert f"**Began.** {described}\n" in vault.read("Chronicle.md")
    assert vault.properties(thread)["imported_from"] == "[[Session 1]]"
    assert vault.json("wrap", "--propose")["loose_ends"] == []
    assert "Another note is called" in vault.run("wrap", "--thread", loose_end)


def test_a_piece_beyond_the_first_dozen_is_chosen_by_its_name(vault, terminal):
    for number in range(10, 40):
        vault.add_thread(f"Hook {number}")
    said = vault.run("wrap", input=answers("Dug", "hook 3", "1, hook 39", "1", "1", "", "y"))
    assert "And 18 more" in said and '"hook 3" fits 10 of them' in said
    assert [vault.thread(f"Hook {n}")["successes"] for n in (10, 11, 39)] == [1, 0, 1]
