"""Data flows one way, so imports do too."""

import ast
import subprocess
import sys

import pytest

from tests.campaign import PROJECT

RULES = {"paths", "calendars", "dice", "game"}
ENGINE = [
    "notes",
    "reading",
    "wiki",
    "history",
    "kinds",
    "brief",
    "dashboard",
    "engine",
    "commands",
]
MAY_IMPORT = {
    "calendars": set(),
    "dice": set(),
    "game": RULES,
    **{package: {*RULES, *ENGINE[:place]} for place, package in enumerate(ENGINE)},
    "notes": {"paths"},
    "disk": {"paths", "notes", "engine"},
    "watch": {"paths", "notes", "dashboard", "engine", "commands", "disk"},
    "bridge": {*RULES, *ENGINE, "disk"},
    "cli": {*RULES, *ENGINE, "disk", "watch"},
}
OUTSIDE_WORLD = {"os", "pathlib", "shutil", "glob", "subprocess", "time", "click", "filelock"}


def imported_by(package):
    for file in (PROJECT / "vaultfate" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{file} has a relative import"
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_package_has_a_place_in_the_order():
    packages = {file.parent.name for file in (PROJECT / "vaultfate").glob("*/__init__.py")}
    assert packages == set(MAY_IMPORT)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_those_below_it(package):
    ours = {name.split(".")[1] for name in imported_by(package) if name.startswith("vaultfate.")}
    assert ours - {package} <= MAY_IMPORT[package]


@pytest.mark.parametrize("package", ["calendars", "dice", "game", *ENGINE])
def test_the_engine_never_touches_the_outside_world(package):
    assert not {name.split(".")[0] for name in imported_by(package)} & OUTSIDE_WORLD


def test_help_loads_nothing_but_the_commands():
    script = (
        "import sys; from vaultfate.cli import main; main(['--help'], standalone_mode=False); "
        "print(*sys.modules, file=sys.stderr)"
    )
    command = [sys.executable, "-c", script]
    loaded = subprocess.run(command, capture_output=True, encoding="utf-8").stderr
    assert {n.split(".")[1] for n in loaded.split() if n.startswith("vaultfate.")} == {"cli"}
