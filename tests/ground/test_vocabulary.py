from pathlib import Path

import pytest

from vaultfate.ground import vocabulary
from vaultfate.ground.vocabulary import LANGUAGES, SHIPPED, Vocabulary


@pytest.mark.parametrize(
    ("label", "concept"),
    [
        ("**Résumé :**", "summary"),
        ("resume", "summary"),
        ("📜 ZUSAMMENFASSUNG", "summary"),
        ("Muerta", "dead"),
        ("Zmarły", "dead"),
        ("03 - Sessies", "write up"),
        ("LooseEnds", "loose ends"),
        ("Goal(s)", "goals"),
        ("NPCs", "person"),
        ("N/A", "none"),
        ("o más", "or more"),
    ],
)
def test_a_label_means_the_same_however_it_is_typed(label, concept):
    assert SHIPPED.means(label, "place", concept) == concept


@pytest.mark.parametrize("text", ["undead", "tot morgen", "He was killed", "", "12", "muert"])
def test_a_word_counts_only_as_the_whole_value(text):
    assert SHIPPED.means(text, "dead") is None


def test_a_short_label_may_mention_a_word_but_a_sentence_does_not():
    assert SHIPPED.mentions("Notatki z sesji", "write up")
    assert SHIPPED.mentions("Long-term goals", "fears", "goals") == "goals"
    assert not SHIPPED.mentions("Obsessions", "write up")
    assert not SHIPPED.mentions("She has never told anybody her goals", "goals")


def test_a_gm_adds_words_and_hears_of_a_slip():
    own = Vocabulary("Our own words: see below\r\n- **Dead:** død, kuollut\r\n- secrt: x\r\n")
    assert own.means("Død", "dead")
    assert own.means("deceased", "dead")
    assert not SHIPPED.means("død", "dead")
    [(line, message)] = own.slips()
    assert line == 3
    assert "Did you mean secret?" in message


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_concept_of_a_language_is_in_the_english_file(language):
    def concepts(name):
        lines = Path(vocabulary.__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
        return {line.partition(":")[0] for line in lines if line and line[0] != "#"}

    assert concepts(language) <= concepts("en")
