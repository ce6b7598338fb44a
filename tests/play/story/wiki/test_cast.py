import pytest

from tests.play.story.wiki.wikis import wiki_of

NOTES = {
    "People/Magistrate Oddny Crake.md": "Wants: one quiet year",
    "People/Ilse Marrow.md": "",
    "People/Tom Marrow.md": "",
    "People/Old Zoë.md": "",
    "Factions/The Salters' Guild.md": "Led from afar by [[Tom Marrow]].",
    "Places/Saltmere (town).md": "",
    "Spells/Light.md": "",
    "Threads/Flood.md": "",
}
ALIASES = {"Factions/The Salters' Guild.md": ("Twelve Families",)}


def cast_of(text, **more):
    wiki = wiki_of(NOTES | {"Plot.md": text}, ALIASES, ("Plot.md", "Threads/Flood.md"), **more)
    return [subject.name for subject in wiki.cast("Plot.md")]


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
    assert cast_of(text) == ["Ilse Marrow", "Saltmere (town)", "Light", "Nobody Yet"]


def test_the_sides_of_a_conflict_are_factions_even_without_notes():
    wiki = wiki_of({"Plot.md": '---\nside_3: Rooks\nside_18: "[[Gulls]]"\n---\n'})
    assert [(s.link, s.sort) for s in wiki.cast("Plot.md")] == [
        ("Rooks", "faction"),
        ("[[Gulls]]", "faction"),
    ]


def test_a_villain_whose_own_page_is_in_play_is_in_its_cast():
    wiki = wiki_of({"NPCs/Vex.md": "Wants: the crown"}, ours=("NPCs/Vex.md",))
    assert [subject.name for subject in wiki.cast("NPCs/Vex.md")] == ["Vex"]


def test_only_the_notes_of_the_cast_are_read():
    reads = []
    cast_of("[[Ilse Marrow]] waits for Crake.", reads=reads)
    assert set(reads) == {"Plot.md", "People/Ilse Marrow.md", "People/Magistrate Oddny Crake.md"}


def test_a_cast_leads_to_those_near_it():
    wiki = wiki_of(NOTES | {"Plot.md": "The Salters' Guild meets."})
    lines = [subject.line for subject in wiki.nearby(wiki.cast("Plot.md"))]
    assert lines == ["[[Tom Marrow]], through [[The Salters' Guild]]"]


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
    wiki = wiki_of(NOTES | {f"{name}.md": text}, ours=(f"{name}.md",))
    assert [subject.name for subject in wiki.cast(f"{name}.md")] == names
