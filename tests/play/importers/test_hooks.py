import pytest
from hypothesis import given
from hypothesis import strategies as st

from vaultfate.ground.markdown.note import Note
from vaultfate.ground.vocabulary import SHIPPED
from vaultfate.play.importers.hooks import Reading
from vaultfate.play.importers.names import MAX_LENGTH, name_and_rest

HOOKS = """\
**The Drowned Bell**: It rings at low tide.

- [ ] Somebody in [[Saltmere]] is buying up all the rope, and pays in old coin.
    - The harbour master knows who.
- [x] ~~Find the geese~~
"""
BULLETS = "- **Bell**: It rings.\n- **Tax**: It rises.\n"
HEADINGS = "## Bell\nIt rings.\n\n## Tax\nIt rises.\n"


def reading(text, each=""):
    return Reading(Note("Hooks.md", text), [], SHIPPED, each)


def read(text):
    found = reading(text)
    assert not found.doubts
    return [(entry.name, entry.told(())) for entry in found.entries]


@pytest.mark.parametrize(
    "text",
    [
        BULLETS,
        HEADINGS,
        "\ufeff" + BULLETS.replace("\n", "\r\n\r\n").rstrip(),
        BULLETS.replace("\n", "\r"),
        BULLETS.replace("- ", ""),
        "**Tags:** #hooks, #act/two \n" + BULLETS,
        "**Tags**: #hooks\n\n" + HEADINGS,
        BULLETS.replace("- ", "1. "),
        BULLETS.replace("- ", "  * [ ] "),
        BULLETS.replace("- ", "•\u00a0"),
        "**Hooks:**\n\n" + BULLETS.replace("- ", "·\u00a0\u00a0 "),  # pasted from Word
        BULLETS.replace("**:", ".**"),
        BULLETS.replace("**:", "** —"),
        BULLETS.replace("**", ""),
        BULLETS.replace("**:", " -").replace("**", ""),
        "> [!note] Plot hooks\n" + BULLETS.replace("- ", "> - "),
        "---\ntags: x\n---\n# Saltmere\nSome ideas.\n\n" + BULLETS + "\n---\nLast edited today\n",
        "## North\n- [ ] Bell: It rings.\n## South\n- [ ] Tax: It rises.\n",
        "**Saltmere**\n" + BULLETS,
        "## Ganchos de la región\n" + BULLETS.replace("**", ""),
        BULLETS.replace("- ", "- Gancho 1: "),
        BULLETS.replace("- **Bell", "**1.** **Bell").replace("- **Tax", "d2. **Tax"),
        BULLETS.replace("**:", "** :"),
        "| Day | Event | Notes |\n|-|-|-|\n| | Bell | It rings. |\n| | Tax | It rises. |\n",
        "| Sujet | Notes |\n|-|-|\n| Bell | It rings. |\n| Tax | It rises. |\n",
        f"````col\n```col-md\n{BULLETS}```\n````\n",
        "| Nom | Résumé |\n|-|-|\n| Bell | It rings. |\n| Tax | It rises. |\n",
        BULLETS + "## Fate triggers\n- [ ] On Day 9: start\n## Fate log\n- Day 1: Opened.\n",
        f"```\n- Example\n```\n%%\n- Cut\n%%\n{BULLETS}- [ ] \n",
        "# Saltmere\nWhat is going on.\n" + HEADINGS,
        "# Act 1\n" + HEADINGS.replace("## Tax", "# Act 2\n## 2. Tax"),
        "**Bell**\nIt rings.\n\n**Hook 2: Tax**\n\nIt rises.\n",
        "| Name | Hook |\n|-|-|\n| Bell | It rings. |\n| Tax | It rises. |\n",
        "| dice: 1d2 | Misiones |\n|-|-|\n| 1 | Bell: It rings. |\n| 2 | Tax - It rises. |\n^jobs",
        "|d4|Entry|\n|-|-|\n|1|Bell: It rings.|\n|2||\n\n|d4|Entry|\n|-|-|\n|1-4|Tax: It rises.|\n",
        HEADINGS.replace("## ", "## Thread: "),
    ],
)
def test_hooks_read_the_same_however_they_are_listed(text):
    assert read(text) == [("Bell", "It rings."), ("Tax", "It rises.")]


def test_sub_bullets_belong_to_their_entry():
    assert read(HOOKS) == [
        ("The Drowned Bell", "It rings at low tide."),
        (
            "Somebody in Saltmere is buying up all the rope",
            "Somebody in [[Saltmere]] is buying up all the rope, and pays in old coin.\n\n"
            "- The harbour master knows who.",
        ),
    ]


@pytest.mark.parametrize(
    "over",
    [
        "- [x] Geese\n\t- [ ] The last goose",
        "- [X] Geese",
        "- [-] Geese",
        "- ~~Geese~~ in session 3",
        "- **~~Geese~~**: lost",
        "- ✅ Geese",
        "- SOLVED - Geese",
        "- [Done] Geese",
        "- Geese (**completed**)",
        "- Geese\n  - Status: Completed",
        "## Done\n- Geese",
        "## Abgeschlossene Quests\n- Geese",
        "## Quêtes secondaires terminées\n- Geese",
        "- Geese (Estado: Completada)",
        "\nCompleted:\n[[Geese]]",
        "## Completed quests\n### Geese\nThey are lost.",
        "## ~~Geese~~\nThey are lost.",
    ],
)
def test_what_is_over_is_left_out_and_counted(over):
    entries = reading(f"{BULLETS}{over}\n")
    assert [entry.name for entry in entries.entries] == ["Bell", "Tax"]
    assert len(entries.listed) == 3


@pytest.mark.parametrize(
    "parts",
    [
        "It rings.\n- At low tide\n- Never twice",
        "- Heard at low tide\n- It never rings twice",
        "- At low tide\n- **Reward:** a pearl",
        "**Mood**: grim\n**Weather**: fog",
        "### Summary\nIt rings.\n### Rewards\n- A pearl",
        "It rings.\n\n**What they hear**\n\n- A knell",
    ],
)
def test_the_parts_of_a_hook_are_not_hooks(parts):
    assert read(f"## Bell\n{parts}\n\n## Tax\n{parts}\n") == [("Bell", parts), ("Tax", parts)]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Rescue [[Ilse Marr|Ilse]]'s brother #urgent ^ab12", "Rescue Ilse's brother"),
        ("**Wenna** wants her ring back.", "Wenna wants her ring back"),
        (
            "Ein Seehund im Hafen spricht die ganze Nacht lang im Schlaf.",
            "Ein Seehund im Hafen spricht die ganze Nacht lang…",
        ),
        (
            "Dr. Oake has vanished. His boat came back without him, full of salt.",
            "Dr. Oake has vanished",
        ),
        (
            "Who pays the reeve? Nobody in town has ever seen him spend a coin.",
            "Who pays the reeve?",
        ),
        (
            "In the old salt marsh, a lantern walks on the dyke by night.",
            "In the old salt marsh, a lantern walks…",
        ),
        ("🔔 the bell 📅 2024-01-05", "The bell"),
        ("https://example.com/the-sunken-mill/", "The-sunken-mill"),
    ],
)
def test_a_name_is_short_and_the_whole_line_is_kept(line, name):
    assert name_and_rest(line, SHIPPED) == (name, line)


def test_a_table_of_any_headings_brings_its_other_columns_along():
    text = "| d2 | Encounter | Mood |\n|-|-|-|\n| 1 | Wolves | Hungry |\n| 2 | ~~Geese~~ | |\n"
    assert read(text) == [("Wolves", "Wolves\n\n- Mood: Hungry")]


def test_an_embedded_list_is_pointed_out_and_a_picture_is_not():
    text = f"{BULLETS}\n![[Map.png|200]]\n\n![[Ilse#Hooks]]\n"
    assert reading(text).passed_over == [6]


def test_a_link_in_a_label_is_not_lost():
    assert read("- **[[Ilse]]**: She is missing.") == [("Ilse", "**[[Ilse]]**: She is missing.")]


def test_hooks_that_open_alike_keep_their_names_when_one_is_ticked():
    text = "- [ ] Wolves: in the north\n- [ ] Wolves: in the south\n"
    assert [name for name, _ in read(text)] == ["Wolves", "Wolves (2)"]
    assert read(text.replace("[ ]", "[x]", 1)) == [("Wolves (2)", "in the south")]


def test_short_paragraphs_or_headings_alone_are_a_list():
    for text in ("Who rang?\n\nWho pays?\n", "# Hooks\n## Who rang?\n## Who pays?\n"):
        assert [name for name, _ in read(text)] == ["Who rang?", "Who pays?"]


def test_paragraphs_that_outnumber_a_list_are_hooks_too():
    names = [name for name, _ in read("Who rang?\n\nWho pays?\n\nWho fled?\n\n" + BULLETS)]
    assert names == ["Who rang?", "Who pays?", "Who fled?", "Bell", "Tax"]


OPENINGS = ["", "- ", "  - ", "1. ", "- [ ] ", "> ", "> - ", "\t"]
SHAPES = ["{}", "**{}**", "**{}**: so", "so: {}", "{} ~~x~~", "Reward: {}", "[[{}]]", "", "---"]


@given(st.lists(st.tuples(st.sampled_from(OPENINGS), st.sampled_from(SHAPES)), max_size=10))
def test_every_line_is_in_an_entry_or_pointed_out(shapes):
    lines = [mark + shape.format(f"Word{n}x") for n, (mark, shape) in enumerate(shapes)]
    entries = reading("\n".join(["", *lines]))
    kept = " ".join(f"{thread.name} {thread.told(())}" for thread in entries.listed)
    assert all(len(thread.name) <= MAX_LENGTH for thread in entries.listed)
    for n, line in enumerate(lines):
        if "Word" in line and f"Word{n}x" not in kept:
            assert any(number <= n + 2 for number in entries.passed_over), lines


def test_a_label_that_recurs_under_another_heading_is_still_a_hook():
    found = read("## Hooks\n" + BULLETS + "## More hooks\n" + BULLETS)
    assert [name for name, _ in found] == ["Bell", "Tax", "Bell (2)", "Tax (2)"]


def test_named_bullets_beside_a_hook_in_prose_may_be_its_neighbours_details():
    text = "## Flood\nIt rains.\n## Saltmere\n" + BULLETS
    assert [section.title for section in reading(text).doubts] == ["Saltmere"]
    assert [entry.name for entry in reading(text, "title").entries] == ["Flood", "Saltmere"]


@pytest.mark.parametrize("more", ["", "### Rumours of War\n- Drums\n"])
def test_the_gms_answer_holds_for_a_lone_title_and_one_that_sounds_like_a_group(more):
    text = f"### The Mill\n- Rain\n- Mud\n{more}"
    assert reading(text).doubts
    titles = ["The Mill", *["Rumours of War"] * bool(more)]
    assert [entry.name for entry in reading(text, "title").entries] == titles
    assert [entry.name for entry in reading(text, "bullet").entries][:2] == ["Rain", "Mud"]


def test_a_status_in_stressed_or_square_brackets_leaves_the_name_and_the_rest_whole():
    text = "- **Ox** *(Status: Dire)*\n- **Rope** [Status: Bad] someone buys\n"
    assert read(text) == [("Ox", "- Status: Dire"), ("Rope", "someone buys\n\n- Status: Bad")]


def test_a_deadline_may_be_a_span_in_the_gms_language(vault):
    vault.write("H.md", "### Die Flut\n- Status: Bad\n- Frist: 4 Wochen\n")
    vault.run("import", "H")
    assert vault.properties("Threads/Die Flut.md")["deadline"] == "1491-Mirtul-30"


def test_a_quest_is_not_finished_by_one_of_its_steps(vault):
    vault.write("Quests/Key.md", "Find it.\n\n## One\n**Status:** Done\n## Two\n**Status:** Open\n")
    vault.run("import", "Quests/", "--as", "quest")
    assert vault.properties("Quests/Key.md")["fate"] == "quest"
