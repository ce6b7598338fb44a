import pytest

from vaultfate.ground.markdown.words import unlinted, words


@pytest.mark.parametrize(
    ("ours", "restyled"),
    [
        ("- 1491-Mirtul-11: **Failure** (4)", "*   1491-Mirtul-11: __Failure__  (4)  "),
        ("- *quietly*", "1. _quietly_"),
        ("| Flood | Bad |", "| Flood      | Bad    |\r"),
        ("|---|--:|", "| ------- | ----: |"),
        ("- [[Flood\\|The Flood]] \\#1 snake\\_case", "+ [[Flood|The Flood]] #1 snake_case"),
        ('> the "King\'s" men...', "> the “King’s” men…"),
        ("## Waiting for you", "### Waiting For You"),
        ("- Caf\u00e9", "- Cafe\u0301"),
    ],
)
def test_markup_makes_no_difference(ours, restyled):
    assert words(ours) == words(restyled)


@pytest.mark.parametrize(
    ("ours", "edited"),
    [
        ("- 11 Mirtul: Failure (4)", "- 11 Mirtul: Failure (5)"),
        ("- 11 Mirtul: Failure", "- 11 Mirtul: ~~Failure~~"),
        ("- [ ] Advance", "- [x] Advance"),
        ("- [[Flood]]", "- [[Fire]]"),
        ("-3 to the roll", "3 to the roll"),
    ],
)
def test_an_edit_does(ours, edited):
    assert words(ours) != words(edited)


def test_bold_is_read_back_as_we_write_it():
    assert unlinted("__Twist of Fate__ in [[a__b__c]]") == "**Twist of Fate** in [[a__b__c]]"
