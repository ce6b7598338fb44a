import json
import re
from importlib.metadata import version

from tools.plugin import PLUGIN, manifest


def test_the_plugin_has_the_engines_version():
    assert json.loads(manifest())["version"] == version("vaultfate")
    assert re.fullmatch(r"\d+\.\d+\.\d+", version("vaultfate")), "Obsidian takes no other form"


def test_the_lock_file_names_no_registry():
    packages = json.loads((PLUGIN / "package-lock.json").read_bytes())["packages"]
    assert "node_modules/pyodide" in packages
    assert [name for name, package in packages.items() if "resolved" in package] == []
