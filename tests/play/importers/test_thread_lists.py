import pytest

from tests.play.importers.test_hooks import reading

LIST = """\
## Thread: The Drowned Bell
- **Status**: Dire
- **Deadline**: 4 weeks
- **Description**: It rings at low tide.

### **Thread: Salt Tax
* **Status:** good
* Deadline: None
* **Description:** The reeve has a new ledger.
"""
TABLE = """\
# Plots
| Deadline | Thread | Description | Status |
| --- | --- | --- | --- |
| 4 weeks | The Drowned Bell | It rings at low tide. | **Dire** |
| None | Salt Tax | The reeve has a new ledger. | good |
"""


def read(text):
    found, keys = reading(text), ("status", "deadline")
    threads = [(entry.name, *map(entry.typed, keys), entry.told(keys)) for entry in found.entries]
    slips = [slip[:2] for entry in found.entries for slip in entry.slips()]
    return threads, [(problem.line, problem.message) for problem in found.problems] + slips


@pytest.mark.parametrize(
    "text",
    [
        LIST,
        TABLE,
        "\ufeff" + LIST.replace("\n", "\r\n").rstrip(),
        LIST.replace("\n", "\n\n"),
        LIST.replace("## Thread", "##\u00a01. Thread").replace("Salt Tax", "Salt\u00a0Tax**"),
        LIST.replace("Thread: ", ""),
        LIST.replace("### ", "").replace("## ", "- "),
        LIST.replace("## Thread", "> [!note] Thread", 1).replace("\n- ", "\n> - "),
        LIST.replace("**Deadline**: ", "⏳ Due date - "),
        LIST.replace("**Deadline**: ", "**Deadline** "),
        LIST.replace("**Deadline**: ", "Deadline:: "),
        LIST.replace("**Deadline**: ", "Deadline:\n\t- "),
        "---\ntags: plots\n---\n# Arc one\nIdeas.\n\n" + LIST + "\n---\n## Loot\nA ring.\n",
        f"```\n## Thread: Example\nStatus: Bad\n```\n%%\n## Thread: Cut\n%%\n{LIST}",
        TABLE.replace("Deadline", "**DUE**").replace("\n", "\r\n"),
    ],
)
def test_lists_and_tables_read_the_same_however_they_are_typed(text):
    assert read(text) == (
        [
            ("The Drowned Bell", "Dire", "4 weeks", "It rings at low tide."),
            ("Salt Tax", "good", "None", "The reeve has a new ledger."),
        ],
        [],
    )


@pytest.mark.parametrize("heading", ["## Thread: Flood", "## Flood"])
def test_all_else_under_a_thread_is_its_description(heading):
    rest = "Rain. %% the miller did it %%\n\n- Success: the weir holds\n\n### Who knows\n[[Ilse]]"
    others = "## Loot\nA ring.\n## Tax\nStatus: Good\n"
    [flood, _], problems = read(f"{heading}\nStatus: Bad\nDescription: {rest}\n{others}")
    assert (flood[3], problems) == (rest, [])


def test_a_tables_other_columns_join_the_description():
    [flood], _ = read("| # | Name | Status | Notes | Place |\n| 1 | Flood | Bad | A<br>B | Weir |")
    assert flood[3] == "A\nB\n\n- Place: Weir"


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (LIST + "Flood\n- Status: Bad\n", 11, "no heading of its own"),
        (TABLE + "| | | Who? | Bad |\n", 6, "no name"),
        (LIST.replace("**Deadline", "**Dedline"), 3, "Did you mean Deadline?"),
        (TABLE.replace("Deadline", "Dedline").replace("None", ""), 4, "Did you mean Deadline?"),
    ],
)
def test_what_would_be_lost_is_pointed_out(text, line, says):
    [problem] = read(text)[1]
    assert problem[0] == line
    assert says in problem[1]
