"""Setup shared by the scripts. It runs before anything is installed: standard library only."""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

# An older Python must get this far, so the scripts avoid newer syntax such as := and match.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Kyberlink needs Python 3.11 or newer, and this is {sys.version.split()[0]}.\n"
        "Install a newer one from https://www.python.org/downloads/ and try again."
    )

ROOT = Path(__file__).resolve().parent.parent
VENV = Path(os.environ.get("KYBERLINK_VENV") or ROOT / ".venv").absolute()
# Passed relative to ROOT, because uv splits a constraints path at its spaces.
CONSTRAINTS = "constraints.txt"
# The headless shell comes first, since it opens a page in half the time.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "msedge",
)
# How a program ends after Ctrl-C: by convention, on POSIX and on Windows.
INTERRUPTED = (130, -signal.SIGINT, 0xC000013A)

Command = Sequence[str | Path]


class SetupError(Exception):
    """A problem the user can fix. The message says how."""


def program(name: str) -> Path:
    """Where the virtual environment keeps a program."""
    return VENV / "Scripts" / f"{name}.exe" if os.name == "nt" else VENV / "bin" / name


def run(command: Command, cwd: Path | None = None) -> int:
    """Run a program to its end, even after Ctrl-C, so that it can shut down in its own way."""
    try:
        child = subprocess.Popen(command, cwd=cwd)
    except OSError as error:
        raise SetupError(f"Could not start {command[0]}: {error.strerror}.") from error
    previous = signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    try:
        while True:
            try:
                return child.wait()
            except KeyboardInterrupt:
                continue
    finally:
        signal.signal(signal.SIGTERM, previous)


def step(command: Command, problem: str) -> None:
    """Run one part of the setup, showing only its errors, and stop with `problem` if it fails."""
    if subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=False).returncode != 0:
        raise SetupError(problem)


def download_failed(what: str, folder: Path) -> str:
    return (
        f"Could not install {what}. This needs the internet: check the connection and try again.\n"
        f"If it still fails, delete the folder {folder} first."
    )


def ensure_venv() -> None:
    if not program("python").exists():
        # What is left of an environment whose Python was uninstalled cannot be reused.
        clear = ["--clear"] if (VENV / "pyvenv.cfg").exists() else []
        step(
            [sys.executable, "-m", "venv", "--without-pip", *clear, VENV],
            f"Could not create the folder {VENV}. Check that you may write there.",
        )


def find_uv() -> str | Path:
    """Find uv, or else have pip put the pinned one in the environment."""
    for name in (os.environ.get("UV"), str(program("uv")), "uv"):
        found = name and shutil.which(name)
        if found:
            return found
    python = program("python")
    step(
        [python, "-m", "ensurepip"],
        "This Python has no pip. On Debian or Ubuntu, install python3-venv and try again.",
    )
    pip: Command = [python, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    step(
        [*pip, "install", "--retries", "1", "--constraint", CONSTRAINTS, "uv"],
        download_failed("the installer, uv", VENV),
    )
    return program("uv")


def fingerprint() -> str:
    """Changes with the pins, and when the project moves: the environment points back at it."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for name in ("pyproject.toml", CONSTRAINTS):
        digest.update((ROOT / name).read_bytes())
    return digest.hexdigest()


def ensure_python_packages(*, dev: bool = False) -> None:
    """Install the project and its pinned dependencies, unless that is already done."""
    python = program("python")
    stamp = VENV / "kyberlink.stamp"
    current = fingerprint()
    wanted = f"{current} dev" if dev else current
    if python.exists() and stamp.exists() and stamp.read_text() in (wanted, f"{current} dev"):
        return

    print("Setting Kyberlink up. This may take a minute, once for each version.", flush=True)
    stamp.unlink(missing_ok=True)
    ensure_venv()
    pins = ["--constraints", CONSTRAINTS, "--build-constraints", CONSTRAINTS]
    project = ["--editable", ".[dev]" if dev else "."]
    step(
        [find_uv(), "pip", "install", "--quiet", "--python", python, *pins, *project],
        download_failed("the libraries Kyberlink needs", VENV),
    )
    stamp.write_text(wanted)


def find_npm() -> str:
    npm = shutil.which("npm")
    if not (npm and shutil.which("node")):
        raise SetupError(
            "The tests and linters need Node.js 20 or newer, with npm, and it is not on PATH.\n"
            "Install it from https://nodejs.org/ and try again."
        )
    return npm


def node_packages_current() -> bool:
    """Compare the lock file with npm's own record of what it installed."""
    locked = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    try:
        installed = json.loads((ROOT / "node_modules/.package-lock.json").read_bytes())["packages"]
    except (OSError, ValueError):
        return False
    return all(
        installed.get(path, {}).get("version") == package.get("version")
        for path, package in locked.items()
        if path and not package.get("optional")
    )


def ensure_node_packages(npm: str) -> None:
    if not node_packages_current():
        print("Installing the JavaScript tools.", flush=True)
        step(
            [npm, "ci", "--no-audit", "--no-fund", "--loglevel=error"],
            download_failed("the JavaScript tools", ROOT / "node_modules"),
        )


def find_chromium() -> str:
    chosen = os.environ.get("KYBERLINK_CHROMIUM")
    for name in [chosen] if chosen else BROWSERS:
        found = shutil.which(name)
        if found:
            return str(Path(found).absolute())
    if chosen:
        raise SetupError(f"KYBERLINK_CHROMIUM is {chosen}, which is not a program.")
    raise SetupError(
        f"The browser tests need Chromium, and none of {', '.join(BROWSERS)} is on PATH.\n"
        "Install it, or set KYBERLINK_CHROMIUM to the full path of Chromium, Chrome or Edge."
    )


def kyberlink(*arguments: str) -> int:
    """Set up if need be, then run the `kyberlink` command."""
    ensure_python_packages()
    return run([program("kyberlink"), *arguments])


def finish(main: Callable[[], int]) -> None:
    """Exit with the status of `main`, and without a traceback for the expected endings."""
    try:
        sys.exit(main())
    except SetupError as error:
        sys.exit(f"\n{error}")
    except KeyboardInterrupt:
        sys.exit(130)
