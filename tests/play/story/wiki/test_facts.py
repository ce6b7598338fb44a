import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.play.story.wiki.wikis import subject_of, wiki_of
from vaultfate.play.story.wiki.excerpts import MAX_LENGTH, plain


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text",
    [
        "---\nmotivation: one quiet year\n---\n",
        "\ufeff---\nGoals:\n  - one quiet year\n---\n",
        "---\nlongTermGoal: one quiet year\n---\n",
        "- **Wants:** one quiet year.",
        "* __WANTS__: *one quiet year*",
        "**Motivation** - one quiet year",
        "🎯 **Motivation(s):** one quiet\nyear",
        "Wants: one quiet year",
        "motive:: one quiet year",
        "She is tired. [wants:: one quiet year] [age:: 60]",
        "## Motivations\none quiet year\n## Looks\nTall.",
        "### 🎯 Goals & Motivations\n\n1. one quiet year\n\n## Looks\nTall.",
        "## Agenda\n### Short term\n- [ ] one quiet year ^abc123",
        "## Ziele\n> one quiet year",
        "**Goals**\n- one quiet year\n\n**Looks:** tall",
        "- **Goals:**\n  - one quiet year\n- Tall.",
        "> [!note]- Motivation\n> one quiet year\n\nTall.",
        "> [!infobox]\n> | | |\n> |---|---|\n> | Goal | one quiet year |",
        "> [!infobox]\n>  |\n> ---|---|\n> **Goal** | one quiet year |",
        "> [!x]\n> ```dataview\n> LIST\n\n## Goals\none quiet year",
        "## Goals\n- ~~riches~~\n- one quiet year %% or two %% #todo",
    ],
)
def test_a_motive_is_found_however_it_is_laid_out(text, newline):
    assert subject_of(text.replace("\n", newline)).facts["wants"] == ("one quiet year",)


@pytest.mark.parametrize(
    "text",
    [
        "---\nmotivation:\ngoals: []\nwants: ''\n---\n",
        "## Motivations\n\n## Looks\nTall.",
        "## Motivations\n- \n- ???\n- TBD\n---",
        "- **Wants:**\n- **Looks:** tall",
        "**Wants:**\n**Looks:** tall",
        "**Motivation:** `INPUT[text:motivation]`",
        "**Motivation:** to find `=this.rival`",
        "## Goals\n```dataview\nLIST FROM #goal\n```",
        "## Goals\n> ```dataviewjs\n> dv.list(goals)\n> ```",
        "## Goals\n<%*\nconst goal = await ask()\n%>\n{{goal}}\n![[Plans#Goals]]",
        "## Goals\n<!-- what do\nthey want? -->\n%% fill in %%",
        "## Goals\nDescribe the character's aims.",
        "## Former goals\nriches",
        "| Goal | Status |\n|---|---|",
    ],
)
def test_an_empty_field_or_plugin_code_is_no_motive(text):
    assert "wants" not in subject_of(text).facts


def test_a_line_says_who_somebody_is():
    text = (
        '---\nfaction: "[[Guilds/Rooks|the Rooks]]"\nlocation: "[[mill]]"\n---\n'
        "The miller's clerk, and his conscience. She is forty.\n\n"
        "> [!secret] Don't read aloud\n> She set the fire.\n"
    )
    assert subject_of(text).line == (
        "[[Ada]] · The miller's clerk, and his conscience. She is forty. "
        "*Secret:* She set the fire. *Serves:* the Rooks. *Where:* [[Mill]]."
    )


def test_friends_and_foes_under_one_heading_are_not_taken_for_either():
    facts = subject_of("## Allies & Enemies\n- Bram\n- **Enemy:** Cole").facts
    assert (facts["ties"], facts["rivals"], facts.get("allies")) == (("Bram",), ("Cole",), None)


def test_a_prompt_that_a_template_left_in_many_notes_is_no_motive():
    blank = "## Mission Statement\n> Core purpose and long-term aims.\n"
    notes = {f"Factions/{name}.md": blank for name in "ABC"}
    wiki = wiki_of(notes | {"Factions/D.md": "## Mission Statement\n> To own all the docks."})
    assert wiki.subject("Factions/A.md").facts == {}
    assert wiki.subject("Factions/D.md").facts["wants"] == ("To own all the docks",)


def test_broken_properties_leave_the_text_to_be_read_and_the_line_says_so():
    subject = subject_of("---\nallies: [[A]], [[B]]\nx: [\n---\nWants: peace")
    assert subject.line == "[[Ada]] · *Wants:* peace. (Not all of its note could be read.)"


@pytest.mark.parametrize(
    ("path", "text", "sort"),
    [
        ("Ada.md", "---\ntype: NPC\n---\n", "person"),
        ("Ada.md", '---\ntags:\n  - "#Organization"\n---\n', "faction"),
        ("Ada.md", "#category/settlement", "place"),
        ("Places/Ada.md", "---\ntags: npc/merchant, location/docks\n---\n", "person"),
        ("Places/Docks/04 NPCs/Ada.md", "#faction/rooks", "person"),
        ("02 Secret Factions/Ada.md", "", "faction"),
        ("Cities/Ada.md", "", "place"),
        ("People/Salters Guild/Ada.md", "", "person"),
        ("Ada.md", "Wants: peace", "person"),
        ("Spells/Ada.md", "Goal: a creature in range", "other"),
        ("People/Ada.md", "---\ntags: [pc]\n---\nWants: gold", "other"),
        ("Ada.md", "Who knows?", "other"),
    ],
)
def test_what_sort_of_thing_a_note_is(path, text, sort):
    assert subject_of(text, path).sort == sort


_MARKUP = ["[[Mill]]", "![[Mill]]", "[[", "]]", "[x](y)", "`", "<%", "%>", "%%", "<b>", "**", "\\"]
_MARKUP += ["- [ ] ", "::", "#tag", "$$", "==", "|", "!", "{{", ". ", " ", "word", "long " * 20]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(_MARKUP), max_size=12).map("".join))
def test_whatever_is_copied_is_one_short_line_of_text(typed):
    for fact in subject_of(f"Wants: peace {typed}").facts.get("wants", ()):
        tokens = MarkdownIt().parseInline(fact)[0].children
        assert {token.type for token in tokens} == {"text"}
        assert not any(live in fact for live in ("<%", "%%", "![[", "::", "\n", "[ ]"))
        assert len(plain(fact).replace("Mill", "M")) <= MAX_LENGTH + 12


@pytest.mark.parametrize(
    "text",
    [
        "The clerk of the mill, and its conscience. During the siege of",
        "The clerk of the mill, and its conscience. Her duties are these:\n- Sums",
        "**Bio:** The clerk of the mill, and its conscience.\n**Status:**\n"
        "- [[Mill]]: Alive, and last seen on the road to the coast.",
    ],
)
def test_who_somebody_is_leaves_out_what_makes_no_sense_alone(text):
    assert subject_of(text).line == "[[Ada]] · The clerk of the mill, and its conscience."


def test_a_town_does_not_serve_the_factions_that_it_holds():
    text = "## Organisations\nSeveral guilds meet here."
    assert "serves" not in subject_of(text, "Places/Saltmere.md").facts
    assert subject_of("**Faction:** Rooks", "Places/Inn.md").facts["serves"] == ("Rooks",)
    assert subject_of("## Organisations\n- Rooks").facts["serves"] == ("Rooks",)


def test_notes_filed_with_a_faction_are_its_members():
    sorts = {
        "Factions/02 - Rooks/Rooks.md": "faction",
        "Factions/02 - Rooks/Ada Finch.md": "person",
        "Factions/02 - Rooks/Captains/Bo Wren.md": "person",
        "Factions/02 - Rooks/Eastern Company.md": "faction",
        "Factions/02 - Rooks/The Feather Inn.md": "place",
        "Factions/02 - Rooks/Fledglings/Fledglings.md": "faction",
        "Factions/Minor/Gulls.md": "faction",
    }
    wiki = wiki_of(dict.fromkeys(sorts, ""))
    assert {path: wiki.subject(path).sort for path in sorts} == sorts
