import pytest

from tests.play.story.wiki.wikis import PLOT, WORLD, thread, wiki_of

NOTES = {
    "People/Magistrate Oddny Crake.md": "Wants: one quiet year",
    "People/Ilse Marrow.md": "",
    "People/Tom Marrow.md": "",
    "People/Old Zoë.md": "",
    "Factions/The Salters' Guild.md": "---\naliases: [Twelve Families]\n---\nSee [[Tom Marrow]].",
    "Places/Saltmere (town).md": "",
    "Spells/Light.md": "",
    "Threads/Flood.md": thread(""),
    "Rules/Communities.md": "## Goals\nTo say where a hero grew up.",
    "Factions/Wardens.md": "Every dyke has its wardens, and they differ.",
    "People/npc-017.md": "# Hob Tanner",
}


def cast_of(text, **more):
    wiki = wiki_of(NOTES | {PLOT: thread(text)}, **more)
    return [subject.name for subject in wiki.cast(PLOT)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ilse Marrow waits.", ["Ilse Marrow"]),
        ("It is ilse marrow’s turn.", ["Ilse Marrow"]),
        ("Ilse waits for Magistrate Crake.", ["Ilse Marrow", "Magistrate Oddny Crake"]),
        ("Nobody trusts the salters guild.", ["The Salters' Guild"]),
        ("Nobody trusts the Salters’ Guild.", ["The Salters' Guild"]),
        ("The Twelve Families meet in Saltmere.", ["The Salters' Guild", "Saltmere (town)"]),
        ("Ask [[Twelve Families]] or old Zoe.", ["The Salters' Guild", "Old Zoë"]),
        ("Ask [her](Folk/Ilse%20Marrow.md).", ["Ilse Marrow"]),
        ("Communities starve, and Wardens flee.", []),
        ("Tanner or not, a tanner is needed.", []),
        ("Hob Tanner waits.", ["Hob Tanner"]),
        ("Marrow waits.", []),  # which of the two?
        ("Old debts. Light fails. The Flood comes. Jack Crake sings.", []),
        ("After [[Flood]], `[[Ilse Marrow]]` ![[Tom Marrow]] [[map.png]] %% Ilse %%", []),
        ("Quiet.\n\n## Fate log\n- 1: [[Ilse Marrow]]\n## Fate triggers\n- [[Tom Marrow]]", []),
    ],
)
def test_the_cast_is_whom_a_note_links_to_or_names(text, names):
    assert cast_of(text) == names


def test_people_come_before_places_and_things_and_nobody_twice():
    text = "[[Light]] on [[Saltmere (town)]], [[Nobody Yet]], [[ilse marrow|her]] and Ilse."
    assert cast_of(text) == ["Ilse Marrow", "Saltmere (town)", "Light"]


def test_the_sides_of_a_conflict_are_factions_even_without_notes():
    wiki = wiki_of({PLOT: '---\nfate: conflict\nside_3: Rooks\nside_18: "[[Gulls]]"\n---\n'})
    assert [(s.link, s.sort) for s in wiki.cast(PLOT)] == [
        ("Rooks", "faction"),
        ("Gulls", "faction"),
    ]


def test_a_villain_whose_own_page_is_in_play_is_in_its_cast():
    wiki = wiki_of({"NPCs/Vex.md": thread("Wants: the crown")})
    assert [subject.name for subject in wiki.cast("NPCs/Vex.md")] == ["Vex"]


def test_of_a_rulebook_only_what_is_linked_is_opened(monkeypatch):
    monkeypatch.setattr("vaultfate.play.story.wiki.library.RULEBOOK", 20)
    book = {f"Book/Spells/Spell {n}.md": "" for n in range(30)} | {"Book/NPCs/Lich.md": ""}
    reads = set()
    wiki = wiki_of(NOTES | book | {PLOT: thread("The Lich has [[Spell 7]].")}, reads)
    assert [subject.name for subject in wiki.cast(PLOT)] == ["Lich", "Spell 7"]
    assert reads & book.keys() == {"Book/NPCs/Lich.md", "Book/Spells/Spell 7.md"}


def test_factions_may_be_headings_of_one_note():
    factions = "## Salters\nWants: salt\n### Secrets\nThey are broke.\n## Eel Wives\nWants: eels\n"
    text = "[[Factions#Salters]] are at odds with the Eel Wives."
    cast = wiki_of({"Factions.md": factions, PLOT: thread(text)}).cast(PLOT)
    assert [(s.link, s.sort, s.want, s.secret) for s in cast] == [
        ("[[Factions#Salters|Salters]]", "faction", "salt", "They are broke"),
        ("[[Factions#Eel Wives|Eel Wives]]", "faction", "eels", ""),
    ]


def test_a_rewritten_thread_keeps_the_people_that_the_chronicle_gave_it():
    told = "---\nfate: chronicle\n---\n- 1491-Ches-01: [[Plot]] · [[Ilse Marrow]] waits.\n"
    wiki = wiki_of(NOTES | {PLOT: thread("She is free."), "Chronicle.md": told})
    assert [subject.name for subject in wiki.cast(PLOT)] == ["Ilse Marrow"]


def test_the_people_of_another_world_are_not_in_this_one():
    other = {"Sample/Fate.md": WORLD, "Sample/People/Wenna Sedge.md": ""}
    assert wiki_of(other | {PLOT: thread("Wenna Sedge waits.")}).cast(PLOT) == []


@pytest.mark.parametrize(
    ("name", "text", "names"),
    [
        ("Crake buys the council", "", ["Magistrate Oddny Crake"]),
        ("The Hanging of Ilse Marrow", "It is soon.", ["Ilse Marrow"]),
        ("The Hanging of Ilse Marrow", "[[Tom Marrow]] weeps.", ["Tom Marrow"]),
        ("The Light Fails", "", []),
    ],
)
def test_a_piece_whose_note_names_nobody_has_the_cast_of_its_title(name, text, names):
    wiki = wiki_of(NOTES | {f"{name}.md": thread(text)})
    assert [subject.name for subject in wiki.cast(f"{name}.md")] == names
