"""Run the tests on Windows' own Python, under Wine: `python3 dev.py test-windows`.

The set-up is kept in ~/.cache/vaultfate/windows. Deleting that folder starts it afresh.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from filelock import FileLock

CLONE = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "vaultfate/windows"
PREFIX, PYTHON, WHEELS = CACHE / "wine", CACHE / "python", CACHE / "wheels"
VERSION = "3.11"
SET_UP_SECONDS, TEST_SECONDS, SUITE_SECONDS = 600, 600, 3600
PYTEST = (
    *("-m", "pytest", "-q", "-rfEs", "-n", "auto", "--dist", "worksteal"),
    *("-o", f"faulthandler_timeout={TEST_SECONDS}", "-o", "faulthandler_exit_on_timeout=true"),
)
# pip won't follow a requirement that is marked for Windows unless it runs there.
ALSO_NEEDED = ("colorama", "pip")
LINTERS = ("mypy", "ruff", "types-polib")
QUICK = (
    "tests/vault/disk/test_files.py",
    "tests/vault/disk/test_lock.py",
    "tests/vault/disk/test_windows.py",
    "tests/vault/test_skipped.py",
    "tests/app/terminal",
    "tests/app/watcher/test_live.py",
    "--deselect=tests/app/watcher/test_live.py::test_a_burst_of_five_thousand_changes",  # slow
    "tests/app/watcher/test_mishaps.py::test_a_note_that_was_held_open_plays_once_it_is_let_go",
    "tests/test_docs.py",
    "tests/test_format.py",
    "tests/test_installing.py",
)
"""What depends on the platform, and the guide's whole evening."""


def main(*arguments: str) -> int:
    if arguments[:1] == ("--quick",):
        arguments = (*QUICK, *arguments[1:])
    if sys.platform == "win32":
        return subprocess.call([sys.executable, *PYTEST, *arguments], cwd=CLONE)
    CACHE.mkdir(parents=True, exist_ok=True)
    find_wine()
    # Clones share the set-up and its Wine server, so they take turns.
    with FileLock(CACHE / "lock", timeout=SUITE_SECONDS), wine_server():
        keep_up_to_date(PREFIX, run("wine", "--version"), make_prefix)
        recipe = Path(__file__).read_bytes() + (CLONE / "pyproject.toml").read_bytes()
        keep_up_to_date(PYTHON, recipe, install_python)
        return run_tests(arguments)


def find_wine() -> None:
    if not shutil.which("wine") and shutil.which("apt-get") and os.access("/usr/bin", os.W_OK):
        print("Installing Wine ...", flush=True)
        run("apt-get", "update")
        run("apt-get", "install", "-y", "--no-install-recommends", "wine", "wine64")
    for program in ("wine", "wineserver"):
        require(program)


def require(program: str) -> None:
    if not shutil.which(program):
        sys.exit(f"test-windows needs `{program}`, which is not on the PATH. Install it first.")


def keep_up_to_date(folder: Path, recipe: bytes, make: Callable[[], None]) -> None:
    """The receipt is written last, so that a set-up that was cut short is made again."""
    receipt = folder / "receipt"
    if not receipt.exists() or receipt.read_bytes() != recipe:
        print(f"Setting up {folder} ...", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        make()
        receipt.write_bytes(recipe)


def make_prefix() -> None:
    stop_wine()
    run("wine", "wineboot", "--init")
    run("wine", "winecfg", "-v", "win10")


def install_python() -> None:
    require("micromamba")
    source = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    run("micromamba", "create", "--yes", *source, "--prefix", PYTHON, f"python={VERSION}")
    # It puts pure packages where Linux would, and Wine can't tell `lib` from `Lib`.
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)

    project = tomllib.loads((CLONE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["dev"], *ALSO_NEEDED]
    packages = PYTHON / "Lib/site-packages"
    run(
        *(sys.executable, "-m", "pip", "install", "--target", packages, "--no-compile"),
        *("--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:"),
        *(name for name in wanted if name not in LINTERS),
    )
    # Windows' own pip makes vaultfate.exe. The code comes from whichever clone is under test.
    with tempfile.TemporaryDirectory() as folder:
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder)
        (wheel,) = Path(folder).glob("*.whl")
        options = ("--isolated", "install", "--no-index", "--no-deps", "--no-compile")
        run("wine", PYTHON / "python.exe", "-m", "pip", *options, as_windows(wheel))
    shutil.rmtree(packages / "vaultfate")


def run_tests(arguments: tuple[str, ...]) -> int:
    cache = ("-o", f"cache_dir={as_windows(CACHE / 'pytest')}")
    command = ["wine", str(PYTHON / "python.exe"), *PYTEST, *cache, *arguments]
    # Bytecode holds its file's path, so the two systems can't share it.
    bytecode = {"PYTHONPYCACHEPREFIX": as_windows(PYTHON / "bytecode")}
    # Windows' Python can't start with a file or a Linux terminal for its output.
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as relay:
        try:
            return subprocess.call(
                command,
                cwd=CLONE,
                env=environment() | bytecode,
                stdin=subprocess.DEVNULL,
                stdout=relay.stdin,
                stderr=subprocess.STDOUT,
                timeout=SUITE_SECONDS,
            )
        except subprocess.TimeoutExpired:
            sys.exit(f"The tests were stopped after {SUITE_SECONDS} seconds.")
        finally:
            stop_wine()


@contextmanager
def wine_server() -> Iterator[None]:
    try:
        yield
    finally:
        stop_wine()


def stop_wine() -> None:
    """Ends the processes of our own prefix, and no others."""
    for order in ("--kill", "--wait"):
        subprocess.call(["wineserver", order], env=environment(), timeout=SET_UP_SECONDS)


def environment() -> dict[str, str]:
    # A GM's Python has none of these set, and PYTHONUTF8 would hide a missing encoding.
    ours = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return ours | {
        "DEBIAN_FRONTEND": "noninteractive",
        "LC_ALL": "C.UTF-8",  # how Wine spells file names on Linux
        "DISPLAY": "",
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",  # no downloads, no menus
        "WINEPATH": f"{as_windows(PYTHON)};{as_windows(PYTHON / 'Library/bin')}",
        "PYTHONPATH": as_windows(CLONE),
    }


def as_windows(path: Path) -> str:
    return str(PureWindowsPath("Z:/", *path.parts[1:]))


def run(*command: str | Path) -> bytes:
    try:
        done = subprocess.run(
            command,
            cwd=CLONE,
            env=environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=SET_UP_SECONDS,
            check=True,
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        sys.exit(f"{(error.output or b'').decode(errors='replace')}\n{error}")
    return done.stdout


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
