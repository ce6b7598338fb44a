import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.memory_source import MemorySource
from vaultfate.ground.markdown.note import Note
from vaultfate.vault.detect import aliases_in


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "typed",
    [
        "aliases:\n  - Zoë\n  - Crake, the Elder",
        "Aliases:\n- Zoë\n\n- 'Crake, the Elder' # her title",
        'alias: [Zoë, "Crake, the Elder"]',
        'aliases: [\n  Zoë,\n  "Crake, the Elder"\n]',
    ],
)
def test_aliases_are_read_however_they_are_listed(typed, newline):
    text = f"\ufeff---\nbroken: [\n{typed}\ntags:\n- npc\n---\n".replace("\n", newline)
    assert aliases_in(text.encode()) == ("Zoë", "Crake, the Elder")


@pytest.mark.parametrize(
    "content",
    [b"aliases: Zo", b"---\n---\naliases: Zo", b"---\naliases: [\n---", b"---\naliases: \xff\n---"],
)
def test_a_note_without_readable_aliases_has_none(content):
    assert aliases_in(content) == ()


_ITEMS = ["Ada", "O'Hara", "'a, b'", '"c: d"', "null", "7", "Old Zoë", "''", "a - b", "[[x]]"]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(_ITEMS), max_size=4), st.sampled_from([",", ", ", " , "]))
def test_a_list_in_brackets_is_read_as_yaml_reads_it(items, comma):
    text = f"---\naliases: [{comma.join(items)}]\n---\n"
    assert aliases_in(text.encode()) == tuple(
        dict.fromkeys(filter(None, Note("A.md", text).items("aliases")))
    )


def test_a_template_is_not_among_the_notes_that_a_name_may_mean():
    files = {
        ".obsidian/templates.json": b'{"folder": "Templates"}',
        "Templates/NPC.md": b"---\naliases: Somebody\n---\n",
        "People/Ada.md": b"---\naliases: The Clerk\n---\n",
        "People/Bram.md": b"",
    }
    known = MemorySource("Vault", files).aliases()
    assert known == {"People/Ada.md": ("The Clerk",), "People/Bram.md": ()}
