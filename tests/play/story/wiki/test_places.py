import pytest

from tests.play.story.wiki.wikis import PLOT, WORLD, thread, wiki_of
from vaultfate.play.story.wiki.wiki import ELSEWHERE, HERE, NEAR, UNKNOWN

TOWN, GAOL, DYKE, MARSH, PEAK = (
    f"Places/{n}.md" for n in ("Town", "Gaol", "Dyke", "Marsh", "Peak")
)
PLACES = {
    GAOL: '---\nregion: "[[Marsh]]"\nlocation: "[[Town]]"\n---\n',
    TOWN: "**Region:** Marsh\n\n[[Ada]] and [[Bram]] drink here.",
    DYKE: "---\npart_of: [[Marsh]]\n---\n",
    MARSH: "",
    PEAK: "",
    "People/Ada.md": "**Where:** [[Gaol]]",
    "People/Bram.md": "**Where:** [[Peak]]",
}


def wiki_at(place, *lines, plot=""):
    world = WORLD.replace("seed:", f'party_at: "[[{place}]]"\nseed:')
    told = "".join(f"- 1491-Ches-{day:02}: {line}\n" for day, line in enumerate(lines, 1))
    notes = {"Fate.md": world, "Chronicle.md": f"---\nfate: chronicle\n---\n{told}"}
    return wiki_of(PLACES | notes | {PLOT: plot or thread("")})


def test_a_place_lies_in_another_by_a_property_or_a_label():
    assert wiki_of(PLACES).around(GAOL) == [GAOL, TOWN, MARSH]


@pytest.mark.parametrize(
    "notes",
    [
        ["Atlas/Marsh/Town/Gaol.md", "Atlas/Marsh/Town/Town.md", "Atlas/Marsh/Marsh.md"],
        ["Atlas/Marsh/Town/Shops/Gaol.md", "Atlas/Marsh/Town.md", "Atlas/Marsh.md"],
    ],
)
def test_or_by_a_folder_that_is_a_place_too(notes):
    assert wiki_of(dict.fromkeys(notes, "")).around(notes[0]) == notes


def test_a_folder_that_is_a_kind_of_place_is_no_place():
    notes = ["Places/Taverns/The Eel.md", "Places/Taverns/Taverns.md", "Places/Places.md"]
    assert wiki_of(dict.fromkeys(notes, "")).around(notes[0]) == notes[:1]


def test_places_that_lie_in_each_other_do_no_harm():
    wiki = wiki_of({TOWN: "Region: [[Marsh]]", MARSH: "Location: [[Town]]"})
    assert wiki.around(TOWN) == [TOWN, MARSH]


@pytest.mark.parametrize(
    ("plot", "distance"),
    [
        (thread("Trouble in [[Town]]."), HERE),
        (thread("[[Ada]] is in trouble."), HERE),
        (thread("Trouble on the [[Dyke]]."), NEAR),
        (thread("[[Bram]] is in trouble."), ELSEWHERE),
        (thread("[[Ada]] is in trouble.", 'where: "[[Peak]]"\n'), ELSEWHERE),
        (thread("Trouble.\n\n## Ideas\nPerhaps in [[Town]]."), UNKNOWN),
    ],
)
def test_a_piece_is_where_it_says_or_else_where_its_description_is(plot, distance):
    assert wiki_at("Town", plot=plot).distance(PLOT) == distance


def test_a_piece_goes_with_somebody_who_moves_until_they_return():
    moved, plot = "[[Ada]] · **Moved** to [[Peak]].", thread("[[Ada]] is in trouble.")
    assert wiki_at("Town", moved, plot=plot).places_of(PLOT) == [PEAK]
    assert wiki_at("Town", moved, "[[Ada]] · **Returned.**", plot=plot).places_of(PLOT) == [GAOL]


def test_a_rewritten_piece_stays_where_it_was_until_it_names_somewhere_else():
    began = "[[Plot]] · **Began.** Trouble on the [[Dyke]]."
    assert wiki_at("Town", began, plot=thread("It is worse.")).places_of(PLOT) == [DYKE]
    assert wiki_at("Town", began, plot=thread("[[Bram]] has it.")).places_of(PLOT) == [PEAK]


def test_an_exposed_secret_is_known_and_no_longer_hidden():
    told = "---\nfate: chronicle\n---\n- 1491-Ches-01: [[Ada]] · **Exposed:** in the market.\n"
    ada = wiki_of({"People/Ada.md": "Secret: debts", "Chronicle.md": told}).subject("People/Ada.md")
    assert (ada.secret, ada.known) == ("", "debts")


def test_the_party_leaves_a_town_when_it_goes_out_of_it_and_not_when_it_moves_within_it():
    moves = ["left [[Gaol]]", "reached [[Peak]]", "left [[Peak]]", "reached [[Town]]"]
    back = wiki_at("Town", *(f"The party {move}." for move in moves))
    assert back.world.calendar.format(back.left(TOWN)) == "1491-Ches-01"
    assert (back.came_back(TOWN), back.left(DYKE)) == (True, None)
    moves += ["left [[Town]]", "reached [[Gaol]]"]
    within = wiki_at("Gaol", *(f"The party {move}." for move in moves))
    assert (within.left(TOWN), within.came_back(TOWN)) == (back.left(TOWN), False)
