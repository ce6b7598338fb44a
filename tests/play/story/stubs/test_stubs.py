import re
import subprocess
import sys

import pytest

from vaultfate.vault.disk.scan import DiskSource

CRAKE = "- **Wants:** one quiet year.\n- **Secret:** she knows that [[Ilse]] is right.\n"


def part(text, heading):
    found = re.search(rf"(?s)(?:## |\]- ){heading}\n(.*?)(?:\n## |\n\n> \[!|\Z)", text)
    return re.sub(r"(?m)^> ", "", found[1]).strip()


def twisted(vault, body, roll=4, name="Hanging"):
    """The stub of a new thread that twists at once."""
    vault.add_thread(name, body, failures=2, successes=2)
    before = set(vault.notes_in("Twists"))
    vault.run("advance", "--roll", f"{name}={roll}")
    (stub,) = {path for path in set(vault.notes_in("Twists")) - before if name in path}
    return vault.read(stub)


def add_rule(vault, name, do, body=""):
    head = "---\nfate: rule\nevery: 1 day\nroll: d2\n---\n"
    vault.write(f"Rules/{name}.md", f"{head}{body}\n\n| When | Do |\n|---|---|\n| 1-2 | {do} |\n")


def won(vault):
    sides = 'side_3: "[[Rooks]]"\nside_18: Gulls\nbalance: 18'
    vault.write("Conflicts/Docks.md", f"---\nfate: conflict\n{sides}\n---\nA war of piers.\n")
    vault.run("advance")
    return vault.notes_in("Twists")[0]


def test_a_stub_asks_three_plain_questions_of_its_own_cast_and_folds_the_rest(sample):
    wiki = {path: text for path, text in sample.snapshot().items() if path.startswith("People/")}
    sample.run("advance", "2 weeks")
    stub = sample.read("Twists/The Hanging of Ilse Marrow 1491-Mirtul-11.md")
    asked = part(stub, "Imagine")
    assert asked.count("?") == len(asked.splitlines()) == 3 and "quiet year" not in asked
    cast = {"Ilse Marrow", "Magistrate Oddny Crake", "The Salt Gaol"}
    assert {"Ilse Marrow"} <= set(re.findall(r"\[\[(.*?)\]\]", asked)) <= cast
    assert f"{asked}\n\n## New description\n" in stub
    assert "*Fears:* that her daughter will try something brave." in part(stub, "Who and where")
    assert wiki.items() <= sample.snapshot().items()


def test_a_stub_quotes_what_the_last_write_up_says_of_its_people(vault):
    vault.write("People/Crake.md", CRAKE)
    vault.write("Sessions/Session 1.md", "It rained. They robbed [[Crake]]. Then they slept.")
    vault.run("wrap", "Session 1", "--to", "1 day")
    assert "In [[Session 1]]: “They robbed [[Crake]].”" in twisted(vault, "[[Crake]] waits.\n")


def test_one_stub_after_another_asks_afresh(vault):
    vault.write("People/Crake.md", CRAKE)
    asked = [part(twisted(vault, "[[Crake]] waits.\n", name=name), "Imagine") for name in "ABC"]
    assert len({each.splitlines()[0] for each in asked}) == 3


def test_a_thread_that_names_nobody_borrows_nobody(sample):
    assert "[[" not in part(twisted(sample, "It rains.\n", name="Rain"), "Imagine")


def test_the_dead_want_nothing_but_a_stub_asks_who_takes_their_place(vault):
    vault.write("People/Crake.md", f"---\nstatus: dead\n---\n{CRAKE}")
    stub = twisted(vault, "[[Crake]] must hang somebody.\n")
    assert part(stub, "Imagine").count("[[Crake]]") == 1
    assert "[[Crake]] is dead. Who takes their place" in stub and "quiet year" not in stub


def test_somebody_named_only_by_an_alias_is_in_the_cast(vault):
    vault.write("People/Crake.md", f"---\naliases: [The Magistrate]\n---\n{CRAKE}")
    stub = twisted(vault, "The Magistrate must hang somebody.\n")
    assert part(stub, "Who and where").startswith("- [[Crake]] · *Wants:* one quiet year.")


def test_a_thing_is_asked_about_but_never_as_if_it_were_somebody(vault):
    vault.write("People/Ilse.md", "---\nmotivation:\n---\n")
    vault.write("Spells/Fireball.md", "Goal: a point within range\n")
    asked = part(twisted(vault, "[[Ilse]] has learned [[Fireball]].\n"), "Imagine")
    assert asked.count("Fireball") == 1 and "Where does this leave [[Fireball]]" in asked


def test_a_wiki_note_that_is_not_utf8_stops_nothing(vault):
    vault.write("People/Ilse.md", "Wants: café".encode("cp1252"))
    assert part(twisted(vault, "[[Ilse]] waits.\n"), "Who and where") == "- [[Ilse]]"


@pytest.mark.parametrize(
    ("roll", "effects"),
    [
        (4, ["[[Riot]] failure", "[[Docks]] toward Gulls", "[[Dig]] depth -1"]),
        (19, ["[[Riot]] success", "[[Docks]] toward Crake", "[[Dig]] depth +1"]),
    ],
)
def test_open_pieces_that_share_somebody_get_a_trigger_that_fits(vault, roll, effects):
    vault.write("People/Crake.md", CRAKE)
    vault.add_thread("Riot", "They march on Crake.\n", status="Neutral")
    vault.add_thread("Over", "[[Crake]] again.\n", fate_state="closed")
    vault.add_thread("Apart", "Nobody we know.\n")
    vault.run(
        "new", "conflict", "Docks", "--side-3", "Crake", "--side-18", "Gulls", "--every", "1y"
    )
    add_rule(vault, "Digging", "depth +0 |\n| depth reaches 9 | stop")
    vault.run("new", "clock", "Dig", "--rule", "Digging", "--description", "Under [[Crake]].")
    stub = twisted(vault, "[[Crake]] must hang somebody.\n", roll)
    assert {*re.findall(r"(?m)^> - \[ \] If [^:]*Crake[^:]*: (.*)", stub)} == {*effects}
    assert "Over" not in stub and "Apart" not in stub
    assert "trigger" not in vault.run("check")
    path = vault.notes_in("Twists")[0]
    vault.write(path, stub.replace("- [ ] If", "- [x] If"))
    vault.run("advance", "1 day")
    for note in ("Threads/Riot.md", "Conflicts/Docks.md", "Clocks/Dig.md"):
        assert "**Trigger** in" in vault.read(note) and "No effect" not in vault.read(note)


@pytest.mark.parametrize("side", ["The Watch 2", "Rats; Mice", "Us: Them", "[[Rooks|The #1 Gang]]"])
def test_a_trigger_works_whatever_the_other_side_is_called(vault, side):
    vault.write("People/Crake.md", CRAKE)
    head = f'fate: conflict\nside_3: Crake\nside_18: "{side}"\nbalance: 12\nevery: 1 year'
    vault.write("Conflicts/Docks; piers.md", f"---\n{head}\n---\n")
    stub = twisted(vault, "[[Crake]] waits.")
    vault.write(vault.notes_in("Twists")[0], stub.replace("- [ ] If", "- [x] If"))
    vault.run("advance", "1 day")
    assert vault.properties("Conflicts/Docks; piers.md")["balance"] == "13"


def test_a_stub_asks_about_the_partys_last_deed_and_only_once(vault):
    vault.add_thread("Hanging", failures=1)
    vault.run("act", "Hanging", "success", "--why", "Insulted the judge")
    vault.run("act", "Hanging", "failure", "--why", "Bribed the [[Gaoler]]")
    vault.run("advance", "--roll", "Hanging=4")
    first = vault.read(vault.notes_in("Twists")[0])
    assert "Remember “Bribed the Gaoler”." in first
    assert "Insulted the judge" in part(first, "How it came to this")
    vault.run("twist", "Hanging", "--status", "Dire")
    vault.set("Threads/Hanging.md", failures=2)
    vault.run("advance", "--roll", "Hanging=4")
    assert "Bribed" not in vault.read("Twists/Hanging 1491-Mirtul-11.md")


def test_a_clock_recalls_a_deed_in_its_next_stub_alone(vault):
    add_rule(vault, "Digging", "depth +1; stub The roof shakes")
    vault.run("new", "clock", "Dig", "--rule", "Digging")
    vault.run("act", "Dig", "depth -1", "--why", "Stole the shovels")
    vault.run("advance", "2 days", "--no-pause")
    asked = [part(vault.read(path), "Imagine") for path in vault.notes_in("Twists")]
    assert ["“Stole the shovels”" in each for each in asked] == [True, False]


def test_a_turn_that_the_party_caused_asks_what_follows(vault):
    body = "Soon.\n\n## Fate triggers\n- [x] If the party burns the ledger: failure\n"
    vault.add_thread("Hanging", body, failures=2)
    vault.run("advance")
    assert "The party brought this about." in vault.read(vault.notes_in("Twists")[0])


def test_a_stub_from_the_world_note_casts_only_whom_its_words_name(sample):
    trigger = "## Fate triggers\n- [ ] On 1491-Tarsakh-22: stub Pell opens the fair\n"
    sample.write("Fate.md", f"{sample.read('Fate.md')}\n{trigger}")
    sample.run("advance", "1 day")
    stub = sample.read("Twists/Fate 1491-Tarsakh-22.md")
    cast = re.findall(r"(?m)^- \[\[(.*?)\]\]", part(stub, "Who and where"))
    assert cast == ["Pell the Ferryman"]
    assert "[[The Dyke Is Failing]]" in part(stub, "Fate triggers")


def test_a_stub_offers_three_other_pieces_at_most(vault):
    vault.write("People/Crake.md", CRAKE)
    for number in range(5):
        vault.add_thread(f"Riot {number}", "They march on Crake.\n", status="Neutral")
    assert part(twisted(vault, "[[Crake]] waits.\n"), "Fate triggers").count("- [ ] If") == 3


def test_an_offered_trigger_never_nags_when_its_piece_has_ended(vault):
    vault.write("People/Crake.md", CRAKE)
    vault.add_thread("Riot", "They march on Crake.\n", status="Neutral")
    assert "[[Riot]] failure" in twisted(vault, "[[Crake]] waits.\n")
    vault.run("close", "Riot")
    assert "trigger" not in vault.run("check")


def test_a_stub_with_no_related_piece_has_no_section_for_them(vault):
    assert "Fate triggers" not in twisted(vault, "It rains.\n")


def test_a_rules_stub_is_headed_by_the_gms_words_and_casts_whom_they_name(vault):
    vault.write("People/Crake.md", CRAKE)
    add_rule(vault, "Road", "stub Crake rides by")
    vault.run("advance", "1 day")
    stub = vault.read(vault.notes_in("Twists")[0])
    assert "> [!note] Crake rides by." in stub and "clock" not in stub
    assert "[[Crake]]" in part(stub, "Imagine")


def test_a_won_conflict_asks_about_both_sides(vault):
    first = part(vault.read(won(vault)), "Imagine").splitlines()[0]
    assert "[[Rooks]]" in first and "Gulls" in first


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", "A duel.\n\nAt dawn."),
        ("## What happened\n", "## What happened\nFirst, rain.\n", "A duel.\n\nAt dawn.\n\n<!--"),
        ("## Settle it\n", "---\n\n", "A duel.\n\nAt dawn.\n\n\n---"),
        ("## What happened\n", "", "A duel.\n\nAt dawn."),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_description_for_a_won_conflict_is_what_happened(vault, old, new, expected, newline):
    stub = won(vault)
    vault.write(stub, vault.read(stub).replace(old, new, 1).replace("\n", newline))
    before = vault.read(stub)
    vault.run("twist", "Docks", "--description", "A duel.\n\nAt dawn.")
    assert part(vault.read(stub).replace(newline, "\n"), "What happened").startswith(expected)
    assert vault.properties(stub)["fate_state"] == "settled"
    vault.run("undo")
    assert vault.read(stub) == before


def test_a_won_conflict_takes_no_status(vault):
    won(vault)
    assert "Only a thread" in vault.refused("twist", "Docks", "--status", "Dire")


def test_a_template_may_show_the_cast_and_the_triggers(vault):
    vault.write("People/Crake.md", CRAKE)
    vault.add_thread("Riot", "They march on Crake.\n", status="Neutral")
    vault.write("My twist.md", "> {{cast}}\n\n{{links}}\n\n{{triggers}}\n")
    vault.set("Fate.md", twist_template='"[[My twist]]"')
    stub = twisted(vault, "[[Crake]] must hang somebody.\n")
    assert "> - [[Crake]] · *Wants:* one quiet year." in stub and "\n- [[Crake]]\n" in stub
    assert part(stub, "Fate triggers").endswith("[[Riot]] failure")
    assert "## New description" in stub
    assert "cast" not in vault.run("check")


def test_a_jump_writes_the_stubs_that_its_days_would(sample, tmp_path):
    add_rule(sample, "Road", "stub Somebody asks after Pell")
    by_parts = sample.copy(tmp_path / "parts")
    sample.run("advance", "45 days", "--no-pause")
    for span in ("1 day", "13 days", "6 days", "25 days"):
        by_parts.run("advance", span, "--no-pause")
    stubs = sample.notes_in("Twists")
    assert len(stubs) > 45
    assert [by_parts.read(path) for path in stubs] == [sample.read(path) for path in stubs]


def test_only_a_twist_opens_the_wiki(sample, monkeypatch):
    opened, read = [], DiskSource.read
    monkeypatch.setattr(DiskSource, "read", lambda *a: opened.append(a[1]) or read(*a))
    for command in ("status", "check", "advance"):
        sample.run(command)
    wiki = ("People/", "Places/", "Factions/")
    assert "Fate.md" in opened and not [path for path in opened if path.startswith(wiki)]
    sample.run("advance")
    assert "People/Magistrate Oddny Crake.md" in opened


def test_only_a_twist_imports_the_wiki(sample):
    script = (
        "import sys; "
        "from vaultfate.app.terminal import main; main(['advance'], standalone_mode=False); "
        "sys.exit(7 + any(part in name for name in sys.modules for part in %r))"
    )
    heavy = ("story.wiki", "story.brief", "stubs.questions", "polib")
    command = [sys.executable, "-c", script % (heavy,)]
    codes = [subprocess.run(command, cwd=sample.root, capture_output=True).returncode for _ in "12"]
    assert codes == [7, 8]


@pytest.mark.parametrize(
    ("rewritten", "kept"),
    [("The rope is bought.", True), ("[[Ilse]] flees.", False)],
)
def test_a_thread_keeps_its_cast_through_rewrites_that_name_nobody(vault, rewritten, kept):
    vault.write("People/Oddny Crake.md", CRAKE)
    vault.write("People/Ilse.md", "")
    twisted(vault, "Crake must hang somebody.\n")
    for words in ("The day is set.", rewritten):
        vault.run("twist", "Hanging", "--description", words)
        vault.set("Threads/Hanging.md", failures=2)
        vault.run("advance", "--roll", "Hanging=4")
    stub = vault.read("Twists/Hanging 1491-Mirtul-21.md")
    assert ("[[Oddny Crake]] · *Wants:* one quiet year." in stub) == kept
