"""Data flows one way, so imports do too."""

import ast
import subprocess
import sys
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter

import pytest

from tests.campaign import PROJECT

LEVELS = ["ground", "vault", "core", "play", "app"]
OUTSIDE_WORLD = {"os", "pathlib", "shutil", "glob", "subprocess", "time", "click"}
FILES = {
    ".".join(file.relative_to(PROJECT).with_suffix("").parts).removesuffix(".__init__"): file
    for file in (PROJECT / "vaultfate").glob("*/**/*.py")
}


@cache
def imports(module):
    """Even those inside a function, or only for types."""
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_bytes())):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            wholes = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {whole if whole in FILES else node.module for whole in wholes}
    return found


def level(module):
    return LEVELS.index(module.split(".")[1])


def ours():
    return [(module, other) for module in FILES for other in imports(module) if other in FILES]


def test_no_import_goes_up_a_level():
    assert [pair for pair in ours() if level(pair[0]) < level(pair[1])] == []


def test_no_folders_import_each_other_in_a_circle():
    needs = defaultdict(set)
    for pair in ours():
        one, other = (FILES[module].parent for module in pair)
        if one != other:
            needs[one].add(other)
    assert list(TopologicalSorter(needs).static_order())


@pytest.mark.parametrize("name", ["ground", "core", "play"])
def test_the_engine_never_touches_the_outside_world(name):
    inside = (module for module in FILES if LEVELS[level(module)] == name)
    assert (
        not {other.split(".")[0] for module in inside for other in imports(module)} & OUTSIDE_WORLD
    )


def loaded_by(*arguments):
    script = (
        "import sys; from vaultfate.app.terminal import main; "
        "main(sys.argv[1:], standalone_mode=False); print(*sys.modules, file=sys.stderr)"
    )
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, capture_output=True, check=True).stderr.decode().split()


def test_help_runs_no_command_and_opens_no_vault():
    loaded = loaded_by("--help")
    assert "vaultfate.app.table" in loaded
    assert [name for name in loaded if ".commands." in name or ".vault" in name] == []


def test_a_week_of_threads_loads_no_other_mechanic_and_no_reader(vault):
    vault.add_thread("Flood")
    vault.run("advance")
    loaded = loaded_by("--vault", str(vault.root), "advance")
    assert "vaultfate.play.pieces.threads.rules" in loaded
    unwanted = ("conflicts.", "quests.", "boards.", "clocks.", "wiki", "brief", "importers")
    unwanted += ("markdown_it", "ruamel.yaml", "polib")
    assert [name for name in loaded if any(part in name for part in unwanted)] == []
