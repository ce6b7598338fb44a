import pytest

from tests.play.story.wiki.wikis import WORLD, thread, wiki_of
from vaultfate.play.importers.write_ups import WriteUp, write_ups

NOTE = "Sessions/Session 1.md"
WIKI = {
    "People/Oddny Crake.md": "#dead",
    "People/Ilse Marrow.md": "",
    "Party/Tom.md": "",
    "Places/Saltmere.md": "",
    "Places/Harrowick.md": "",
    "Threads/The Salt Riots.md": thread("The pans are idle."),
    "Threads/Hanging.md": thread("[[Ilse Marrow]] waits."),
    "Threads/Flood.md": thread("[[Saltmere]] is wet."),
}


def night(text, more=None):
    return WriteUp(wiki_of(WIKI | {NOTE: text} | (more or {})), NOTE)


@pytest.mark.parametrize(
    ("newest", "others"),
    [
        ("Sessions/Session 10", ["Sessions/Session 9", "Sessions/Sessions", "Sessions/Scene 12"]),
        ("Sessions/Session 9.5", ["Sessions/Session 9", "Session Prep/Session 10"]),
        ("Sessions/Session 9", ["Sessions/Prep/Session 10", "Sessions/Session 10 plan"]),
        ("Sesiones/2.1 El puerto", ["Sesiones/1.9 La mina", "Sesiones/Ada"]),
        ("Sessies/13 - 3 maal", ["Sessies/02 - Het bos", "Sessies/Volgende sessie 14"]),
        ("Notatki z sesji/Akt 2/Sesja 1", ["Notatki z sesji/Akt 1/Sesja 7"]),
        ("Sessions/2024-02-01 Session 1", ["Sessions/2023-11-30 Session 8"]),
        ("Sitzungen/01.02.2024", ["Sitzungen/30.11.2023"]),
        ("Sessions/Session 16", ["Sessions/Session 3/Session 3", "Sessions/Raw session 16"]),
        ("Notes/Session_12", ["Notes/Session_2", "Notes/Room 14", "Templates/Session 99"]),
        ("Session 14", ["Sessions/Session 12", "Sessions/Session 13"]),
    ],
)
def test_the_newest_write_up(newest, others):
    wiki = wiki_of({f"{path}.md": "" for path in (newest, *others)})
    assert write_ups(wiki)[0] == f"{newest}.md"


def test_write_ups_may_be_known_by_a_tag():
    tagged = "---\ntags: [session]\n---\n"
    wiki = wiki_of({"Night 2.md": tagged, "Night 10.md": tagged, "Room 14.md": ""})
    assert write_ups(wiki) == ["Night 10.md", "Night 2.md"]


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("---\nfc-date: 1491-Tarsakh-22\nfc-end: 1491-Mirtul-02\n---\n", "1491-Mirtul-02"),
        ("---\nfc-date: 2 Mirtul 1491\nfc-end:\n---\n", "1491-Mirtul-02"),
        ('---\nfc-date: "[[1491-Mirtul-02]]"\n---\n', "1491-Mirtul-02"),
        ("---\nfc-date:\n  year: 1491\n  month: Mirtul\n  day: 2\n---\n", "1491-Mirtul-02"),
        ("**In-game date:** 1-2 Mirtul", "1491-Mirtul-02"),
        ("## 25 Tarsakh\nRain.\n## 2 Mirtul: the ford\nMud.\n## Loot", "1491-Mirtul-02"),
        ("---\nfc-date: 1491-Ches-02\n---\n", None),
        ("## 22 Tarsakh\nRain.\n## Next session: 5 Kythorn", "1491-Tarsakh-22"),
        ("## 20 Tarsakh\nYesterday, and not next year.", None),
        ("---\ndate: 1491-Mirtul-02\ngame_date: 2024-01-05\n---\n", None),
        ("# Session 3\n## 2024-01-05\n## Day 2\nThree weeks passed, until 2 Mirtul.", None),
    ],
)
def test_the_date_is_read_only_from_a_fixed_place(text, date):
    write_up = night(text)
    assert (write_up.date and wiki_of({}).world.calendar.format(write_up.date)) == date


@pytest.mark.parametrize("text", ["Day 17", "Day 9 - 17\n\nRain.", "## Dag 9\n## Dag 15 & 17"])
def test_a_count_of_days(text):
    world = WORLD.replace("harptos", "days").replace("1491-Tarsakh-21", "Day 9")
    assert night(text, {"Fate.md": world}).date == 16


@pytest.mark.parametrize(
    ("text", "did"),
    [
        ("---\nsummary: They fled [[Saltmere]].\n---\n", "They fled Saltmere"),
        ("## Session Summary\n> [!tldr] [[Session 1]]\n\nThey fled.", "They fled"),
        ("# Session 1: 3 ways out\n## Summary\n[What happened?]", "3 ways out"),
        ("# Session 1\nThey fled.", ""),
    ],
)
def test_what_they_did_is_its_summary_or_its_title(text, did):
    assert night(text).did == did


def test_the_recap_is_all_of_a_short_summary_and_the_end_of_a_long_one():
    ending = "They fled [[Saltmere]]. Tom died."
    assert (
        night(f"## Summary\nRain fell\n\n{ending}\n## Loot\nA ring.").recap
        == f"Rain fell. {ending}"
    )
    long = night(f"## Summary\nIt began. {'They dug all day. ' * 50}{ending}")
    assert (long.did, long.recap[:17], long.recap[-9:]) == (
        "It began",
        "They dug all day.",
        "Tom died.",
    )


def test_people_places_and_pieces():
    write_up = night(
        "![[Session 0]]\nTom met Oddny Crake in [[Harrowick]], then [[Ilse Marrow|her]]. Ilse spoke"
        " of the salt riots, and of a flood. They slept in Saltmere.\n## Next time\n[[Harrowick]]",
        {"Sessions/Session 0.md": "[[Flood]]"},
    )
    assert [(s.name, s.dead) for s in write_up.people] == [
        ("Ilse Marrow", False),
        ("Oddny Crake", True),
    ]
    assert [place.name for place in write_up.places] == ["Saltmere", "Harrowick"]
    assert write_up.ends_at == "Places/Saltmere.md"
    assert write_up.pieces == {
        "Threads/The Salt Riots.md": [],
        "Threads/Hanging.md": ["Ilse Marrow"],
    }


@pytest.mark.parametrize(
    "text",
    [
        "They left [[Saltmere]].\n\nRain.\n\nMud.\n\nWolves.",
        "They dug. " * 70 + "\n\nLoot from [[Saltmere]], among others, lay about.",
    ],
)
def test_a_place_named_in_passing_is_not_where_they_are(text):
    assert ([p.name for p in night(text).places], night(text).ends_at) == (["Saltmere"], "")


def test_loose_ends_are_the_open_items_under_their_heading():
    text = (
        "- Rain\n## Open threads\n*List them here.*\n- [ ] Who paid [[Ilse Marrow]]?\n  - Not Tom\n"
        "- [x] The geese\n- ~~The bell~~\n- \n- TBD\n- [[Flood]] goes on\n- The pans are idle\n"
        "- **The key:** still lost\n### Resolved\n- The well\n## Loot\n- A ring"
    )
    assert night(text).loose_ends == ["Who paid [[Ilse Marrow]]? Not Tom", "The key: still lost"]


def test_a_date_that_is_still_to_come_is_not_proposed():
    ahead = night("## 23 Tarsakh\nThey dug.\n## Upcoming\n### 20 Mirtul\nThe hanging.\n")
    assert ahead.date == night("## 23 Tarsakh\nThey dug.\n").date is not None
