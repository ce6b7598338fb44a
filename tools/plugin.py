"""Building, trying and testing the Obsidian plugin. dev.py runs this with .venv's Python."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from vaultfate.app.sample import copy_sample, sample_files

CLONE = Path(__file__).resolve().parents[1]
PLUGIN, DIST, PACKAGES = CLONE / "plugin", CLONE / "dist", CLONE / "node_modules"
NODE_VERSION = 20
ONLY_FOR_THE_TERMINAL = ("click", "watchdog")
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
WEBKIT_TEST, WEBKIT_PROGRAMS = "webkit.test.ts", ("WebKitWebDriver", "xvfb-run")
WEBKIT = ("webkit2gtk-driver", "xvfb", "xauth", "dbus-x11")


def program(name: str) -> str:
    found = shutil.which(name)
    if not found:
        sys.exit(f"{name} is missing. Install Node.js {NODE_VERSION} or later, which brings it.")
    return found


def find(names: Sequence[str], *packages: str) -> str:
    """The first of these programs. Where we are root on Debian, as in CI, they are installed."""
    if not any(map(shutil.which, names)) and shutil.which("apt-get") and os.access("/usr", os.W_OK):
        print(f"Installing {packages[0]} ...", flush=True)
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-qqy", "--no-install-recommends", *packages)
    return next(filter(None, map(shutil.which, names)), "")


def browser() -> str:
    chosen = os.environ.get("CHROMIUM")
    found = shutil.which(chosen) if chosen else find(BROWSERS, "chromium")
    if not found:
        sys.exit("Chromium is missing. Install it, or set CHROMIUM to its or Chrome's path.")
    return found


def run(*command: str, folder: Path = PLUGIN) -> None:
    environment = os.environ | {"VAULTFATE_PYTHON": sys.executable}
    if code := subprocess.call(command, cwd=folder, env=environment):
        sys.exit(code)


def node(*arguments: str) -> None:
    run(program("node"), "--import", "tsx", *arguments)


def install() -> None:
    """Unless this lock file already was."""
    version = subprocess.check_output([program("node"), "--version"], encoding="utf-8").strip()
    if int(version[1:].partition(".")[0]) < NODE_VERSION:
        sys.exit(f"node is {version}. Install Node.js {NODE_VERSION} or later.")
    wanted, receipt = (CLONE / "package-lock.json").read_bytes(), PACKAGES / "installed"
    if not receipt.exists() or receipt.read_bytes() != wanted:
        run(program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=CLONE)
        receipt.write_bytes(wanted)


def libraries(name: str) -> Iterator[str]:
    """All that a distribution needs, however indirectly."""
    for requirement in metadata.requires(name) or ():
        needed = re.split(r"[^\w.-]", requirement)[0]
        if "extra ==" not in requirement and needed not in ONLY_FOR_THE_TERMINAL:
            yield needed
            yield from libraries(needed)


def engine_files() -> Iterator[tuple[str, bytes]]:
    """Our package, and the pure Python of its libraries."""
    for file in (CLONE / "vaultfate").rglob("*"):
        if file.is_file() and "__pycache__" not in file.parts:
            yield file.relative_to(CLONE).as_posix(), file.read_bytes()
    yield from ((f"vaultfate/sample-vault/{path}", content) for path, content in sample_files())
    for library in set(libraries("vaultfate")):
        for part in metadata.files(library) or ():
            if part.parts[0] != ".." and part.suffix == ".py":
                yield part.as_posix(), part.read_binary()


def notices() -> Iterator[str]:
    """The licences that must go with the code in main.js."""
    yield (CLONE / "LICENSE").read_text(encoding="utf-8")
    yield (PLUGIN / "CREDITS.md").read_text(encoding="utf-8")
    for library in sorted(set(libraries("vaultfate"))):
        texts = [
            part.read_text("utf-8")
            for part in metadata.files(library) or ()
            if "LICEN" in part.name
        ]
        yield "\n".join([f"## {library} {metadata.version(library)}\n", *texts])


def build() -> None:
    install()
    (PLUGIN / "build").mkdir(exist_ok=True)
    with ZipFile(PLUGIN / "build/sources.zip", "w") as archive:
        for path, content in sorted(engine_files()):
            archive.writestr(ZipInfo(path), content)  # undated, so that a build can be repeated
    # One character beyond Latin-1 would double the memory that the text of main.js takes.
    credit = "\n".join(notices()).encode("ascii", "backslashreplace")
    (PLUGIN / "build/credits.txt").write_bytes(credit)
    node("scripts/build.ts")
    shutil.copy(CLONE / "manifest.json", DIST)
    print(f"Built main.js, manifest.json and styles.css in {DIST}", flush=True)


def try_out(vault: str = "") -> None:
    if vault and not Path(vault).is_dir():
        sys.exit(f"{vault} is not a folder.")
    build()
    with tempfile.TemporaryDirectory() as scratch, suppress(KeyboardInterrupt):
        node("mocks/try.ts", str(Path(vault or copy_sample(Path(scratch, "Saltmere"))).resolve()))


def install_for_tests() -> None:
    build()
    browser()
    for name in WEBKIT_PROGRAMS:
        find([name], *WEBKIT)


def test(*files: str) -> None:
    """`files` are in plugin/tests. With any, only those are run."""
    os.environ["CHROMIUM"] = browser()
    build()
    if not files:
        run(program("node"), str(PACKAGES / "typescript/bin/tsc"))
        lint = ("--config=plugin/eslint.config.js", "--max-warnings=0", "plugin")
        run(program("node"), str(PACKAGES / "eslint/bin/eslint.js"), *lint, folder=CLONE)
    names = list(files) or sorted(file.name for file in (PLUGIN / "tests").glob("*.test.ts"))
    if WEBKIT_TEST in names and not all(find([name], *WEBKIT) for name in WEBKIT_PROGRAMS):
        print(f"{WEBKIT_TEST} is left out, as it needs Linux with {', '.join(WEBKIT)}.", flush=True)
        names.remove(WEBKIT_TEST)
    if not names:
        sys.exit(1)
    node("--test", "--test-reporter=spec", "--test-concurrency=3", *(f"tests/{n}" for n in names))


def release(tag: str = "") -> None:
    """Leaves in dist/ the files of a release, and nothing else."""
    version = json.loads((CLONE / "manifest.json").read_bytes())["version"]
    if (tag or version) != version or metadata.version("vaultfate") != version:
        sys.exit(f"manifest.json has version {version}. So must pyproject.toml and the tag.")
    for folder in (DIST, PLUGIN / "build"):
        shutil.rmtree(folder, ignore_errors=True)
    build()
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", f"--wheel-dir={DIST}", str(CLONE))
    for file in sorted(DIST.iterdir()):
        print(f"{file.stat().st_size:>12,}  {file.name}")


def main(*arguments: str) -> None:
    match arguments:
        case ("plugin",):
            build()
        case ("plugin", "--try", *vault) if len(vault) < 2:
            try_out(*vault)
        case ("plugin", "--benchmark", *threads) if all(map(str.isdigit, threads)):
            os.environ["CHROMIUM"] = browser()
            build()
            node("tests/benchmark.ts", *threads)
        case ("test-plugin", "--install"):
            install_for_tests()
        case ("test-plugin", *files):
            test(*files)
        case ("release", *tag) if len(tag) < 2:
            release(*tag)
        case _:
            sys.exit("Use: python3 dev.py plugin [--try [VAULT] | --benchmark [THREADS]]")


if __name__ == "__main__":
    main(*sys.argv[1:])
