"""Slips that pass on Linux and fail on Windows, found without waiting for `test-windows`."""

import ast

import pytest

from tests.campaign import PROJECT

FOLDERS = ("vaultfate", "tests", "tools", "benchmarks")


def uses_the_systems_encoding(call):
    options = {keyword.arg for keyword in call.keywords}
    if options & {"encoding", None}:
        return False
    match call.func:
        case ast.Attribute(attr="read_text"):
            return not call.args
        case ast.Attribute(attr="write_text"):
            return len(call.args) < 2
        case ast.Name(id="open"):
            return not any("b" in ast.unparse(mode) for mode in call.args[1:2])
        case ast.Attribute(value=ast.Name(id="subprocess")):
            return "text" in options
    return False


def slips(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call.lineno for call in calls if uses_the_systems_encoding(call)]


@pytest.mark.parametrize(
    "slip", ["f.read_text()", "f.write_text(t)", "open(f)", "subprocess.run(c, text=True)"]
)
def test_each_slip_is_known(slip):
    assert slips(slip) == [1]


def test_all_text_is_read_and_written_with_a_named_encoding():
    files = (file for folder in FOLDERS for file in (PROJECT / folder).rglob("*.py"))
    assert [f"{file}:{line}" for file in files for line in slips(file.read_bytes())] == []
