import pytest

from vaultfate.ground.markdown.note import Note
from vaultfate.ground.markdown.tables import read_table

COLUMNS = {"when": ("when", "if"), "do": ("do", "effect"), "odds": ("odds",)}
PLAIN = "| When | Do |\n| --- | --- |\n| 1 | rain |\n| 2 | sun |\n"


def table(body):
    return read_table(Note("Weather.md", body), COLUMNS, "when", "do")


def pairs(body):
    return [(row.cells["when"], row.cells["do"]) for row in table(body).rows]


@pytest.mark.parametrize(
    "body",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", "\n\n"),
        PLAIN.replace(" ", "\u00a0").rstrip(),
        PLAIN.replace("| --- | --- |\n", ""),
        PLAIN.replace("---", "—"),
        "| DO | when |\n|:-:|--:|\n| rain | 1 |\n| sun | 2 |\n",
        "| **If (d2):** | *Effect* |\n|-|-|\n|1|rain\n|2|sun\n",
        "When | Do\n--- | ---\n1 | rain\n2 | sun\n",
        "| When | Do | Effect |\n|-|-|-|\n| 1 | rain | wet |\n| 2 | sun | dry |\n",
        "## Weather\nRoll at dawn.\n" + PLAIN + "\nSee [[Sky|the sky]].\n",
        "| Weather | |\n|-|-|\n| When | Do |\n| 1 | rain |\n| | |\n| - | - |\n| 2 | sun |\n",
        "> [!note] Weather\n" + "".join(f"> {line}\n" for line in PLAIN.splitlines()),
        "| When | Do |\n|-|-|\n| 1 | rain |\n\n### Summer\n| Do | When |\n|-|-|\n| sun | 2 |\n",
        "| When | Do |\n|-|-|\n| 1 | rain |\nIn summer:\n| 2 | sun |\n",
        "| Who | Where |\n|-|-|\n| Pell | ferry |\n\n" + PLAIN,
        PLAIN + "\n| Who | Where |\n|-|-|\n| Pell | ferry |\n",
        "```\n| When | Do |\n| 9 | no |\n```\n" + PLAIN + "%%\n| 3 | fog |\n%%\n",
        PLAIN + "<!-- | 3 | fog | -->\n",
    ],
)
def test_a_table_reads_the_same_however_it_is_typed(body):
    assert pairs(body) == [("1", "rain"), ("2", "sun")]
    assert table(body).problems == []


@pytest.mark.parametrize("typed", ["[[Sky\\|the sky]]", "[[Sky|the sky]]"])
def test_a_link_keeps_its_bar_whether_or_not_it_is_escaped(typed):
    assert pairs(f"| When | Do |\n| 1 | see {typed} |") == [("1", "see [[Sky|the sky]]")]


def test_a_row_knows_its_line_and_what_ran_past_the_last_column():
    [row] = table("---\nfate: rule\n---\n\n| When | Do |\n|-|-|\n| 1 | rain | hail |\n").rows
    assert row == (7, {"when": "1", "do": "rain", "odds": ""}, "hail")


def test_a_table_without_the_columns_is_found_but_not_read():
    assert table("Weather\n\n| Day | Sky |\n|-|-|\n| 1 | rain |\n")[:2] == ([], 3)


@pytest.mark.parametrize(
    ("body", "line", "cause", "blocking"),
    [
        ("| When | Do | When | Do |\n| 1 | a | 2 | b |", 1, 'two columns are headed "When"', True),
        ("| When | Do | Ods |\n| 1 | a | 2 |", 1, "Did you mean Odds?", False),
        (PLAIN + "\n| Wen | Do |\n|-|-|\n| 3 | fog |", 6, "it has no When column", False),
    ],
)
def test_headings_that_would_lose_cells_are_pointed_out(body, line, cause, blocking):
    problem = table(body).problems[0]
    assert (problem.line, problem.blocking) == (line, blocking)
    assert cause in problem.message
