import pytest

PIECES = {
    "thread": ("--deadline", "4 weeks"),
    "quest": (),
    "jobs": (),
    "conflict": ("--side-3", "Guild", "--side-18", "Watch", "--every", "1 day"),
    "rule": ("--every", "1 day"),
    "clock": ("--rule", "Front", "--every", "1 day"),
}


def path_of(vault, name):
    return next(path for path in vault.snapshot() if path.endswith(f"{name}.md"))


@pytest.mark.parametrize("kind", PIECES)
def test_a_piece_lies_dormant_until_it_starts(vault, kind):
    if kind == "clock":
        vault.run("new", "rule", "--from", "front")
    said = vault.run("new", kind, "Riots", *PIECES[kind], "--starts", "20 Kythorn")
    assert "dormant until 1491-Kythorn-20" in said
    path = path_of(vault, "Riots")
    made = vault.read(path)
    assert "## Fate triggers\n- [ ] On 1491-Kythorn-20: start\n" in made
    assert vault.json("check")["problems"] == []
    assert vault.json("advance", "--to", "19 Kythorn")["events"] == []
    assert vault.read(path) == made
    vault.run("advance", "1 day")
    assert vault.properties(path)["fate_state"] == "open"


def test_a_span_of_deadline_counts_from_the_start(vault):
    vault.run("new", "thread", "Riots", "--starts", "2 weeks", "--deadline", "4 weeks")
    assert vault.properties("Threads/Riots.md")["deadline"] == "4 weeks"
    vault.run("advance", "2 weeks")
    assert vault.properties("Threads/Riots.md")["deadline"] == "1491-Kythorn-20"


def test_an_adopted_note_keeps_its_own_triggers_and_undo_restores_it(vault):
    text = "---\nstate: Cormyr\n---\n## Fate triggers\n- [ ] If they pay: success\n"
    vault.write("Riots.md", text)
    vault.run("new", "thread", "Riots", "--starts", "20 Kythorn")
    assert "success\n- [ ] On 1491-Kythorn-20: start\n" in vault.read("Riots.md")
    assert vault.thread("Riots")["state"] == "dormant"
    vault.run("undo")
    assert vault.read("Riots.md") == text


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (("thread", "Riots", "--starts", "31 Mirtul"), "Mirtul has 30 days"),
        (("thread", "Riots", "--starts", "21 Tarsakh"), "must be later"),
        (("thread", "Riots", "--starts", "1 year", "--deadline", "1491-Mirtul-09"), "before it"),
        (("rule", "--from", "front", "--starts", "1 year"), "Move it to a clock"),
    ],
)
def test_a_start_that_cannot_be_makes_nothing(vault, arguments, says):
    assert says in vault.refused("new", *arguments)
