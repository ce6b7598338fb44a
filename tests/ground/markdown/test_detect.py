from io import BytesIO

from hypothesis import given, settings
from hypothesis import strategies as st

from vaultfate.vault.detect import FIRST_READ, detect, is_surely_not_ours

LINES = ["---", "--- ", "", "Fate: thread", "STATUS: Bad", "deadline:", "failures: 1", "tags: npc"]
LINES += ["last_check: Day 3", "summary: " + "long " * 250]


@settings(max_examples=500)
@given(
    st.sampled_from(["---", "---", "\ufeff---", "\n---", "# Flood"]),
    st.lists(st.sampled_from(LINES), max_size=6),
    st.sampled_from(["\n", "\n", "\r\n"]),
)
def test_the_first_glance_passes_over_no_note_that_concerns_us(opening, lines, newline):
    raw = newline.join([opening, *lines, "---", "Words."]).encode()
    assert not (is_surely_not_ours(raw[:FIRST_READ]) and detect(BytesIO(raw).read))


def test_a_glance_settles_the_usual_wiki_page():
    assert is_surely_not_ours(b"---\ntags: npc\n---\nHer fate: unknown.\n")
    assert is_surely_not_ours(b"# Saltmere\n")
