import re
from collections import Counter

import pytest

from tests.play.story.stubs.test_stubs import add_rule, part
from vaultfate.play.story.stubs.bank.motives import STRANGERS
from vaultfate.play.story.stubs.questions import _TABLES, _questions

NAMES = ("Ada", "Bram", "Cole", "Rooks")
RICH = {
    "People/Ada.md": "Mayor.\n\nWants: peace\nFears: fire\nSecret: she set it\nServes: [[Rooks]]",
    "People/Bram.md": "Wants: gold\nRivals: [[Ada]]",
    "People/Cole.md": "",
    "Factions/Rooks.md": "Goal: every pier\nLeader: [[Bram]]",
    "Places/Mill.md": "",
}


def without_names(question):
    """Just what is asked: the sentences that recall the wiki don't count as variety."""
    question = re.sub(r"\[\[.*?\]\]|“.*?”|" + "|".join((*NAMES, *STRANGERS)), "X", question)
    return re.sub(r"\b(is|are|has|have|does|do)\b", "", re.split(r"\.\*{0,2} ", question)[-1])


def assert_varied(vault):
    stubs = vault.notes_in("Twists")
    assert len(stubs) == 40
    asked = [q[2:] for path in stubs for q in part(vault.read(path), "Imagine").splitlines()]
    counts = Counter(map(without_names, asked))
    assert len(counts) >= 0.7 * len(asked)
    assert max(counts.values()) <= 3, counts.most_common(3)


@pytest.mark.parametrize("wiki", [RICH, {"People/Ada.md": ""}, {}], ids=["rich", "thin", "none"])
@pytest.mark.parametrize("turn", ["worse", "better", "expired", "won", "happening"])
def test_forty_stubs_of_one_kind_seldom_repeat_a_question(vault, wiki, turn):
    for path, text in wiki.items():
        vault.write(path, text)
    rolls = []
    for number in range(40):
        body = f"[[{NAMES[number % 4]}]] and [[Ada]] meet at the [[Mill]].\n"
        if turn == "won":
            head = "fate: conflict\nside_3: Rooks\nside_18: Bram\nbalance: 3"
            vault.write(f"Conflicts/C{number}.md", f"---\n{head}\n---\n{body}")
        elif turn == "expired":
            vault.add_thread(f"T{number}", body, deadline="2 days")
        elif turn == "happening":
            add_rule(vault, "Road", "stub A wolf", body)
        else:
            vault.add_thread(f"T{number}", body, failures=2, successes=2)
            rolls += "--roll", f"T{number}={4 if turn == 'worse' else 19}"
    span = "40 days" if turn == "happening" else "1 week"
    vault.run("advance", span, "--no-pause", *rolls, *["--for", "Resting"] * (wiki is RICH))
    assert_varied(vault)


def test_every_question_asks_something_and_can_be_known_again_in_a_stub():
    for table in (table for tables in _TABLES.values() for table in tables):
        for question in _questions(table):
            assert question.text.endswith("?") and len(question.wording) >= 12, question
            assert not re.search(r"(?i)\b(he|she|his|her|him)\b", question.text)
