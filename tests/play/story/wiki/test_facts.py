import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.play.story.wiki.wikis import subject_of, wiki_of
from vaultfate.play.story.account import plain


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
        "## Motivations\n- **Alignment**: Neutral Good\n- **Goals**: one quiet year",
        "## Motivations\n- Alignment: Neutral Good\n- **Long-term:** one quiet year",
        "## Goals\n### Methods\nBribes.\n### Long term\none quiet year",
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
        "## Goals\nWhat do they want?",
        "## Goals\n*[Fill this in]*\n(their heart's desire)",
        "**Motivation:** None currently",
        "**Motivation:** Unknown at this time",
        "**Ziele:** unbekannt",
        "## Goals\n- [x] riches",
        "## Motivations\n- **Alignment**:\n  - Neutral Good",
        "## Former goals\nriches",
        "| Goal | Status |\n|---|---|",
    ],
)
def test_an_empty_field_or_plugin_code_is_no_motive(text):
    assert "wants" not in subject_of(text).facts


def test_facts_keep_their_links():
    text = (
        '---\nfaction: "[[Guilds/Rooks|the Rooks]]"\nlocation: "[[mill]]"\n---\n'
        "The miller's clerk, and his conscience. She is forty.\n\n"
        "> [!secret] Don't read aloud\n> She set the fire at the [[Mill]].\n"
    )
    subject = subject_of(text)
    assert subject.facts["about"] == ("The miller's clerk, and his conscience. She is forty",)
    assert subject.at == "Places/Mill.md"
    assert subject.secret == "She set the fire at the [[Mill]]"


@pytest.mark.parametrize(
    "text",
    [
        "## Secrets\n**Public Knowledge:** She is a clerk.\n**Hidden:** She set the fire.",
        "## Secrets\n- **Public:** She is a clerk.\n- **The truth:** She set the fire.",
        "## Secrets\n### Common knowledge\nShe is a clerk.\n### Hidden\nShe set the fire.",
        "## Secrets\n**Known**\n- She is a clerk.\n\n**Secret**\n- She set the fire.",
        "## GM Notes\nUse a gruff voice.\n## Secrets\nShe set the fire.",
        "## Geheimnisse\n**Öffentlich:** Sie zählt.\n**Geheim:** She set the fire.",
    ],
)
def test_what_everybody_knows_is_no_secret(text):
    assert subject_of(text).secret == "She set the fire"


@pytest.mark.parametrize("typed", ["None currently", "none (yet)", "N/A", "-", "TBD", "Keine"])
def test_a_placeholder_is_no_fact(typed):
    assert subject_of(f"**Secret:** {typed}").facts == {}


@pytest.mark.parametrize(
    "text",
    [
        "---\nstatus: dead\n---\n",
        "---\nStatus: [Deceased]\n---\n",
        "---\ntags: [npc, dead]\n---\n",
        "---\ntags:\n  - npc/deceased\n---\n",
        "#dead",
        "**Status:** Dead",
        "- **Status**: Dead (drowned, see [[Mill]])",
        "> [!infobox]\n> | | |\n> |-|-|\n> | Status | 💀 Deceased |",
        'Status: <span style="color:red">Dead</span>',
        "<center><b>DECEASED</b></center>",
        "Estado: Muerto",
        "**Race:** Elf | **Status:** Dead",
        "**Status:** ~~Alive~~ Dead",
        "| Status | Dead |\n|-|-|\n| Age | 40 |",
        "# Ada Finch\n## Details\n**Status:** Dead",
        "---\nStatus: Tot\n---\n",
        "---\ndied: 1490-Ches-03\n---\n",
        "---\ndead: true\n---\n",
        "---\nalive: false\n---\n",
        "> [!danger] DECEASED\n> Drowned.",
        "> [!warning]- **Deceased**",
    ],
)
def test_a_death_that_the_gm_has_marked(text):
    subject = subject_of(f"{text}\n\nWants: peace")
    assert (subject.dead, subject.want) == (True, "")


@pytest.mark.parametrize(
    "text",
    [
        "---\ndied:\n---\n",
        "---\ndied: unknown\ndead: false\n---\n",
        "---\nstatus: undead\ntags: [undead]\n---\n",
        "She killed her brother, who is dead.",
        "Zij wacht tot morgen.\n\ntot",
        "**Status:** Presumed dead",
        "**Status:** Alive\n## Her brother\n**Status:** Dead",
        "## Relationships\n### Bram\n**Status:** Dead",
        "- Bram\n  - Status: dead",
        "- [[Mill]] #dead",
        "A fence.\n## Home\n### His wife\n**Status:** Dead",
        "**Status:** Dead?",
        "---\ntags: faction/dead\n---\n",
        "**Died:** `=this.died_1`",
        "> [!quote] Dead men tell no tales",
    ],
)
def test_what_is_no_death(text):
    assert not subject_of(text).dead


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: Oddny Crake\n---\n",
        "---\naliases: [Oddny Crake]\n---\n",
        "---\nname: Oddny Crake\n---\n",
        "# Oddny Crake\n",
        "# `=this.file.name`\n",
    ],
)
def test_a_slug_is_shown_by_its_title(text):
    subject = subject_of(text, "people/oddny-crake.md")
    assert (subject.name, subject.link) == ("Oddny Crake", "[[oddny-crake|Oddny Crake]]")


def test_a_title_may_be_a_rank():
    assert subject_of("---\ntitle: Lieutenant\n---\n").link == "[[Ada]]"


def test_notes_for_the_gm_are_a_secret_only_if_there_is_just_one():
    assert subject_of("## GM Notes\nShe set the fire.").secret == "She set the fire"
    assert subject_of("## GM Notes\n- Second of three.\n- Limps.").secret == ""
    assert subject_of("**DM note:** Play her for laughs.").secret == ""


def test_a_prompt_that_a_template_left_in_many_notes_is_no_motive():
    blank = "## Mission Statement\n> Core purpose and long-term aims.\n"
    notes = {f"Factions/{name}.md": blank for name in "ABC"}
    wiki = wiki_of(notes | {"Factions/D.md": "## Mission Statement\n> To own all the docks."})
    assert wiki.subject("Factions/A.md").facts == {}
    assert wiki.subject("Factions/D.md").facts["wants"] == ("To own all the docks",)


def test_a_prompt_is_known_by_its_template_though_only_one_note_has_it():
    blank = "**Wants:** something that drives them"
    wiki = wiki_of({"z_Templates/NPC.md": blank, "People/Ada.md": blank})
    assert wiki.subject("People/Ada.md").want == ""


def test_broken_properties_leave_the_text_to_be_read():
    assert subject_of("---\nallies: [[A]], [[B]]\nx: [\n---\nWants: peace").want == "peace"


@pytest.mark.parametrize(
    ("path", "text", "sort"),
    [
        ("Ada.md", "---\ntype: NPC\n---\n", "person"),
        ("Ada.md", '---\ntags:\n  - "#Organization"\n---\n', "faction"),
        ("Ada.md", "---\nart: Assets/Banner.png\ntags: [faction]\n---\n", "faction"),
        ("Places/Ada.md", '---\nart: "![[npc.jpg|people]]"\n---\n', "place"),
        ("Ada.md", "---\nArt: NSC\n---\n", "person"),
        ("Ada.md", "#category/settlement", "place"),
        ("Places/Ada.md", "---\ntags: npc/merchant, location/docks\n---\n", "person"),
        ("Places/Docks/04 NPCs/Ada.md", "#faction/rooks", "person"),
        ("02 Secret Factions/Ada.md", "", "faction"),
        ("Cities/Ada.md", "", "place"),
        ("People/Salters Guild/Ada.md", "", "person"),
        ("Ada.md", "Wants: peace", "person"),
        ("Spells/Ada.md", "Goal: a creature in range", "other"),
        ("People/Ada.md", "---\ntags: [pc]\n---\nWants: gold", "other"),
        ("Locations/Town/Darine.md", "**Race:** Elf\n**Class:** Bard", "person"),
        ("Locations/Darine.md", "**Race:** elves\n**Age:** old\n**Population:** 90", "place"),
        ("Welt/Orte/Salzstadt.md", "## Ziele\nReichtum", "place"),
        ("Welt/Salzstadt.md", "**Einwohner:** 900\n## Ziele\nReichtum", "place"),
        ("Bestiary/Goblin.md", "**Race:** Goblin\n**Class:** Rogue", "other"),
        ("Places/Taverns/Taverns.md", "", "other"),
        ("Places/Tavern.md", "", "place"),
        ("Orte/Ada.md", "**Razza/Classe:** Elfa barda", "person"),
        ("NPCs/npc-names.md", "", "other"),
        ("Ada.md", "**Goal:** find the geese\n**Reward:** a goose", "other"),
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
        assert len(plain(fact).replace("Mill", "M")) <= 190


@pytest.mark.parametrize(
    "text",
    ["- **Wants:** one quiet year.", "## Looks\nTall.", "```dataview\nLIST\n```", "`=this.a`"],
)
def test_who_somebody_is_comes_from_opening_words_or_a_description(text):
    assert "about" not in subject_of(text).facts
    assert subject_of(f"{text}\n## Descrizione\nA clerk.").facts["about"] == ("A clerk",)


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


def test_what_a_relation_wants_or_hides_is_not_theirs():
    text = "A guard.\n## Relationships\n### Her sister\n**Goal:** The duke\n**Secret:** A wolf\n"
    assert subject_of(text, "People/Wenna.md").facts == {"about": ("A guard",)}


@pytest.mark.parametrize(
    "status", ["Dead (faked; in hiding)", "Tot, angeblich", "Dead - officially"]
)
def test_a_death_that_is_in_doubt_is_none(status):
    assert not subject_of(f"**Status:** {status}", "People/Wenna.md").dead
