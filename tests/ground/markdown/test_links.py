import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from vaultfate.ground.markdown.escaping import literal, one_line
from vaultfate.ground.markdown.links import Names, read_link
from vaultfate.ground.paths import file_name

NAMES = st.text('ab é.#|^:%[]\\/*"<>?`$&_~=(\n', min_size=1, max_size=12)


@given(NAMES | st.text(st.characters(exclude_categories=["Cs"])))
def test_any_title_makes_a_file_name_that_every_system_takes(title):
    name = file_name(title)
    assert not re.search(r'[#|^:\[\]\\/*"<>?\x00-\x1f]|%%|^[. ]|[. ]$', name)
    assert len(name.encode()) <= 125


@pytest.mark.parametrize(
    ("title", "name"), [("CON", "CON_"), ("aux.2", "aux_.2"), ("Conan", "Conan")]
)
def test_windows_device_names_are_avoided(title, name):
    assert file_name(title) == name


@given(NAMES.filter(lambda name: "/" not in name and name == name.strip()), NAMES)
def test_a_link_leads_back_to_its_note_whatever_it_is_called(name, title):
    names = Names([f"A/{name}.md", f"B/{name}.md"])
    link = names.link(f"B/{name}.md", title)
    assert names.resolve(read_link(link), "A/Other.md")[0] == f"B/{name}.md"
    assert "%%" not in link


@given(NAMES)
def test_literal_text_renders_as_itself(text):
    (token,) = MarkdownIt().parseInline(literal(text))
    assert {child.type for child in token.children} <= {"text"}
    assert "".join(child.content for child in token.children) == one_line(text)
