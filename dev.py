"""Set up .venv in this clone, then run the demo or the tests.

python dev.py demo [DIR]
python dev.py test [PYTEST ARGUMENTS]
python dev.py test-windows [--quick] [PYTEST ARGUMENTS]    (on Linux, under Wine)
python dev.py plugin [--try [VAULT] | --benchmark]    (builds the Obsidian plugin)
python dev.py test-plugin [--install | FILE ...]
python dev.py release [TAG]    (builds and checks a release's files in dist/)
python dev.py reference    (writes docs/commands.md from --help)
python dev.py setup
"""

import os
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

CLONE = Path(__file__).resolve().parent
VENV = CLONE / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")


def install(extras: str) -> None:
    """Install the clone in editable mode, unless this pyproject.toml already was."""
    wanted = (CLONE / "pyproject.toml").read_bytes()
    receipt, with_tools = VENV / f"installed{extras}.toml", VENV / "installed[dev].toml"
    if any(file.exists() and file.read_bytes() == wanted for file in (receipt, with_tools)):
        return
    print("Setting up .venv ...", flush=True)
    if not SCRIPTS.exists():
        venv.create(VENV, with_pip=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "-qe", f".{extras}"], cwd=CLONE, check=True)
    receipt.write_bytes(wanted)


def main(task: str = "", *arguments: str) -> int:
    if task == "demo":
        install("")
        return subprocess.call([str(SCRIPTS / "vaultfate"), "demo", *arguments])
    if task == "test":
        install("[dev]")
        return subprocess.call([PYTHON, "-m", "pytest", "-q", "-n", "auto", *arguments], cwd=CLONE)
    if task == "test-windows":
        install("[dev]")
        return subprocess.call([PYTHON, "-m", "tools.windows", *arguments], cwd=CLONE)
    if task in ("plugin", "test-plugin", "release"):
        install("")
        with suppress(KeyboardInterrupt):
            return subprocess.call([PYTHON, str(CLONE / "tools/plugin.py"), task, *arguments])
        return 130
    if task == "setup":
        install("[dev]")
        return 0
    if task == "reference":
        install("[dev]")
        return subprocess.call([PYTHON, "-m", "tests.reference"], cwd=CLONE)
    print(__doc__)
    return 2


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
