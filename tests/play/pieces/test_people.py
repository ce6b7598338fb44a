import subprocess
import sys

import pytest

CRAKE = "People/Magistrate Oddny Crake.md"


@pytest.fixture
def town(vault):
    vault.write(CRAKE, "The law in [[Saltmere]].\n\n- **Secret:** she is in debt.\n")
    vault.write("People/Ilse Marrow.md", "A clerk.\n")
    vault.write("People/Tom Marrow.md", "Her brother.\n")
    vault.write("Places/Saltmere.md", "A salt town.\n")
    vault.write("Places/Harrowick.md", "A drowned town.\n")
    vault.write("Places/The Gaol.md", '---\nlocation: "[[Saltmere]]"\n---\n')
    vault.add_thread("Hanging", "[[Magistrate Oddny Crake]] wants a hanging.\n")
    vault.add_thread("Flood")
    return vault


def wait_for(vault, line):
    vault.write(
        "Threads/Flood.md", f"{vault.read('Threads/Flood.md')}\n## Fate triggers\n- [ ] {line}\n"
    )


def is_dead(vault):
    vault.write("Sessions/Session 1.md", "They met [[Magistrate Oddny Crake]].\n")
    return vault.json("wrap", "--propose")["people"][0]["dead"]


@pytest.mark.parametrize(
    ("effect", "line"),
    [
        ("[[Crake]] dies", "[[Magistrate Oddny Crake]] · **Died.**"),
        ("**[[Crake]]** Dies.", "[[Magistrate Oddny Crake]] · **Died.**"),
        ("Oddny Crake dies", "[[Magistrate Oddny Crake]] · **Died.**"),
        ("Say Crake dies", "Crake dies"),
        ("[[Crake]] returns", "[[Magistrate Oddny Crake]] · **Returned.**"),
        ("[[Crake]] moves to [[Harrowick]]", "**Moved** to [[Harrowick]]."),
        ("[[Crake]] is exposed", "**Exposed:** the party knows their secret."),
        ("party moves to [[Saltmere]]", "The party reached [[Saltmere]]."),
        ("the party moves to gaol", "The party reached [[The Gaol]]."),
    ],
)
def test_what_befalls_somebody_is_a_line_of_the_chronicle_and_not_of_their_note(town, effect, line):
    before = town.read(CRAKE)
    town.run("act", "Flood", effect)
    assert line in town.read("Chronicle.md")
    assert town.read(CRAKE) == before


@pytest.mark.parametrize("linted", [False, True])
def test_deleting_the_line_takes_a_death_back(town, linted):
    town.run("act", "Fate", "[[Crake]] dies")
    line = next(line for line in town.read("Chronicle.md").splitlines() if "Died" in line)
    if linted:
        town.edit("Chronicle.md", line, line := "*" + line[1:].replace("**", "__") + " Drowned.")
    assert is_dead(town)
    town.edit("Chronicle.md", line, "")
    assert not is_dead(town)


def test_the_dead_may_return_but_die_only_once(town):
    town.run("act", "Fate", "[[Crake]] dies")
    assert "is already dead" in town.refused("act", "Fate", "[[Crake]] dies")
    assert town.read("Chronicle.md").count("Died") == 1
    town.run("act", "Fate", "[[Crake]] returns")
    assert not is_dead(town)
    assert "is dead" not in town.run("status")


@pytest.mark.parametrize(
    ("effect", "why"),
    [
        ("[[Marrow]] dies", "may be any of: Ilse Marrow, Tom Marrow"),
        ("[[Ilse Marow]] dies", "Did you mean Ilse Marrow?"),
        ("[[Hanging]] dies", 'say "close"'),
        ("[[Saltmere]] dies", "Saltmere is a place"),
        ("[[Crake]] moves to [[Ilse Marrow]]", "Ilse Marrow is a person"),
        ("party moves to [[Atlantis]]", "no note is called that"),
    ],
)
def test_a_name_that_is_not_clear_is_refused(town, effect, why):
    assert why in town.refused("act", "Flood", effect)


def test_act_takes_a_persons_name(town):
    town.run("act", "Crake", "dies")
    assert is_dead(town)


def test_the_party_is_somewhere(town):
    assert town.json("status")["party_at"] is None
    town.run("act", "Fate", "party moves to [[Saltmere]]; party moves to [[Harrowick]]")
    assert town.properties("Fate.md")["party_at"] == "[[Harrowick]]"
    assert town.json("status")["party_at"] == "Harrowick"
    assert "The party left [[Saltmere]]." in town.read("Chronicle.md")


def test_a_place_that_has_no_note_is_pointed_out_and_stops_nothing(town):
    town.set("Fate.md", party_at='"[[Saltmeer]]"')
    assert "Did you mean Saltmere?" in town.run("advance")


def test_a_death_fires_its_trigger(town):
    wait_for(town, "When [[Crake]] dies: status Dire")
    town.run("act", "Fate", "[[Ilse]] dies")
    assert town.thread("Flood")["status"] == "Bad"
    town.run("act", "Fate", "[[Magistrate Oddny Crake]] dies")
    assert town.thread("Flood")["status"] == "Dire"


def test_so_does_one_that_the_gm_has_marked(town):
    wait_for(town, "When [[Magistrate Oddny Crake]] dies: status Dire")
    town.write(CRAKE, "She is dead tired.\n")
    town.run("advance", "1 day")
    assert town.thread("Flood")["status"] == "Bad"
    town.write(CRAKE, "**Status:** Dead\n")
    town.run("advance", "1 day")
    assert town.thread("Flood")["status"] == "Dire"


@pytest.mark.parametrize(("start", "status"), [("Harrowick", "Dire"), ("Saltmere", "Bad")])
def test_to_reach_the_gaol_from_outside_is_to_reach_its_town(town, start, status):
    town.set("Fate.md", party_at=f'"[[{start}]]"')
    wait_for(town, "When the party reaches [[Saltmere]]: status Dire")
    town.run("act", "Fate", "party moves to [[The Gaol]]")
    assert town.thread("Flood")["status"] == status


def test_a_trigger_may_kill_after_a_delay(town):
    wait_for(town, "On 22 Tarsakh: after 2 days, [[Crake]] dies")
    town.run("advance", "5 days")
    assert "- 1491-Tarsakh-24: [[Magistrate Oddny Crake]] · **Died.**" in town.read("Chronicle.md")
    assert "**Died.**" in town.read("Threads/Flood.md")


def test_a_piece_whose_cast_has_died_is_put_to_the_gm_once(town):
    question = "Magistrate Oddny Crake is dead. Go on, or close it?"
    assert question in town.run("act", "Fate", "[[Crake]] dies")
    assert "Hanging is about Magistrate Oddny Crake, who is dead" in town.run("status")
    town.run("act", "Hanging", "success")
    assert "is dead" not in town.run("status") + town.run("wrap", "--did", "Mourned")
    assert town.read("Threads/Hanging.md").count("is dead") == 1
    assert "is dead" not in town.read("Threads/Flood.md")


def test_a_plain_advance_leaves_the_wiki_alone(town):
    town.set("Fate.md", party_at='"[[Saltmere]]"')
    wait_for(town, "When [[Magistrate Oddny Crake]] dies: party moves to [[Harrowick]]")
    script = "import sys, vaultfate; vaultfate.advance(sys.argv[1], '1 day'); print(*sys.modules)"
    command = [sys.executable, "-c", script, str(town.root)]
    loaded = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert "pieces.people.words" in loaded
    assert "story.wiki" not in loaded
