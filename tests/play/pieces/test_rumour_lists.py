"""Several rumours on one note: a list, or new words after a telling."""

import pytest

FLOOD = "Threads/Flood.md"


def waiting(vault):
    return [rumour["text"] for rumour in vault.json("status")["rumours"]]


def news(vault):
    return [line.partition(": ")[2] for line in vault.log("News.md")]


def tell(vault):
    vault.run("news", "--tell", "Flood")


@pytest.mark.parametrize(
    "typed",
    [
        "\n  - Rain.\n  - Eels, they say.",
        '[Rain., "Eels, they say."]',
        "\n- Rain.\n-\n- rain\n- >\n  Eels,\n  they say.",
    ],
)
def test_a_list_is_told_one_at_a_time_and_left_as_it_was_typed(vault, typed):
    vault.add_thread("Flood", rumour=typed)
    vault.run("advance")
    assert waiting(vault) == ["Rain."]
    tell(vault)
    assert 'due: "Eels, they say."' in vault.run("news")
    tell(vault)
    assert (news(vault), waiting(vault)) == (["Rain.", "Eels, they say."], [])
    assert f"rumour: {typed}\n" in vault.read(FLOOD)
    vault.run("undo")
    assert (news(vault), len(waiting(vault))) == (["Rain."], 1)


def test_a_list_may_be_reordered_or_added_to_between_tellings(vault):
    vault.add_thread("Flood", rumour="[Rain., Eels.]")
    tell(vault)
    vault.set(FLOOD, rumour="[Fog., Eels., Rain.]")
    tell(vault)
    tell(vault)
    assert (news(vault), waiting(vault)) == (["Rain.", "Fog.", "Eels."], [])


@pytest.mark.parametrize(
    ("words", "is_new"),
    [
        ("The weir has burst.", True),
        ("Pell fears rain, and eels.", True),
        ("Pell fears", True),
        ("pell  fears rain!", False),
        ('"[[Pell]] fears *rain*. %% true %%"', False),
    ],
)
def test_new_words_after_a_telling_are_a_new_rumour(vault, words, is_new):
    vault.add_thread("Flood", rumour="Pell fears rain.", deadline="9 weeks", deadline_known="true")
    tell(vault)
    vault.edit("News.md", "fears rain", "dreads rain")
    assert waiting(vault) == []
    vault.set(FLOOD, rumour=words)
    assert waiting(vault) == [words] * is_new


@pytest.mark.parametrize("told", ["true", "1491-Tarsakh-20"])
def test_a_rumour_marked_as_told_by_hand_stays_told(vault, told):
    vault.add_thread("Flood", rumour="[Rain., Eels.]", rumour_told=told)
    tell(vault)
    assert (news(vault), waiting(vault)) == (["Eels."], [])


def test_clearing_the_day_of_telling_starts_again(vault):
    vault.add_thread("Flood", rumour="Rain.")
    tell(vault)
    vault.set(FLOOD, rumour_told="")
    assert waiting(vault) == ["Rain."]


def test_clearing_the_day_of_telling_takes_back_only_the_last_of_a_list(vault):
    vault.add_thread("Flood", rumour="[Rain., Eels., Fog.]")
    tell(vault)
    tell(vault)
    vault.set(FLOOD, rumour_told="")
    assert waiting(vault) == ["Eels."]


def test_new_words_are_noticed_after_a_telling_by_hand(vault):
    vault.add_thread("Flood", rumour="Rain.", rumour_told="true")
    vault.run("advance", "1 day")
    vault.set(FLOOD, rumour="Eels.")
    assert waiting(vault) == ["Eels."]


def test_a_new_delay_holds_the_next_rumour(vault):
    vault.add_thread("Flood", rumour="[Rain., Eels.]")
    tell(vault)
    vault.set(FLOOD, rumour_delay="2 days")
    assert "has a rumour due" not in vault.run("advance", "1 day")
    assert 'has a rumour due: "Eels."' in vault.run("advance", "1 day")


@pytest.mark.parametrize(
    ("typed", "where"),
    [
        ("The Drowned Rat", "The Drowned Rat"),
        ("[[Places/Mere]]", "Mere"),
        ('["[[Mere]]", the docks]', "Mere, the docks"),
    ],
)
def test_a_rumours_place_is_for_the_gm_alone(vault, typed, where):
    vault.add_thread("Flood", rumour="Rain.", rumour_where=typed)
    assert vault.json("status")["rumours"][0]["where"] == where
    assert where in vault.run("news")
    tell(vault)
    assert news(vault) == ["Rain."]


@pytest.mark.parametrize(
    ("item", "problem"),
    [("Pell says: run", ":3  rumour holds"), ("He is the #1 suspect", ":5  the rumour stops at")],
)
def test_an_item_that_yaml_misreads_is_named(vault, item, problem):
    vault.add_thread("Flood", rumour=f'\n  - "The #2 gate is shut."\n  - {item}\n  - Rain.')
    said = " ".join(vault.run("check", code=None).split(" "))
    assert FLOOD + problem in said and "quotes" in said


@pytest.mark.parametrize("typed", ["\n  -\xa0Rain.\n  -\xa0Eels.", "|\n  - Rain.\n  - Eels."])
def test_a_list_that_yaml_reads_as_one_text_is_not_told_all_at_once(vault, typed):
    vault.add_thread("Flood", rumour=typed)
    assert "looks like a list" in vault.refused("news", "--tell", "Flood")
