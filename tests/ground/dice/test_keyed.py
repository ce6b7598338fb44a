import unicodedata
from collections import Counter
from hashlib import sha256

from vaultfate.ground.dice.keyed import keyed_dice


def faces(*key, sides=10, count=20):
    dice = keyed_dice(*key)
    return [dice(sides) for _ in range(count)]


def test_faces_are_the_words_of_sha256_over_the_key():
    digest = sha256(b"0\0seed\0Day 8\0Threads/Flood.md\0check").digest()
    words = [int.from_bytes(digest[at : at + 4]) for at in range(0, 32, 4)]
    assert faces("seed", "Day 8", "Threads/Flood.md", "check", count=8) == [
        word % 10 + 1 for word in words
    ]


def test_an_accent_rolls_the_same_composed_or_not():
    assert faces(unicodedata.normalize("NFD", "Café")) == faces(
        unicodedata.normalize("NFC", "Café")
    )


def test_each_part_of_the_key_matters():
    assert (
        len({tuple(faces(*key)) for key in [("a", "b"), ("a", "c"), ("c", "b"), ("ab", "")]}) == 4
    )


def test_a_die_that_does_not_divide_the_word_size_is_still_fair():
    # Taking the remainder with no rejection would give the lowest third half the rolls.
    thirds = Counter((face - 1) // 2**30 for face in faces("k", sides=3 * 2**30, count=6000))
    assert all(1850 < thirds[third] < 2150 for third in range(3))
