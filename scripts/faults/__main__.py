"""Run the harness that is named, or list them all."""

import ast
import sys
from importlib import import_module
from pathlib import Path

import typer

from . import Violation

COMMAND = "python -m scripts.faults"


def harnesses() -> dict[str, str]:
    """What each one does, by its name. They are read and not imported: some need a browser."""
    found = {}
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py")):
        tree = ast.parse(path.read_bytes())
        if any(isinstance(node, ast.FunctionDef) and node.name == "main" for node in tree.body):
            found[path.stem] = (ast.get_docstring(tree) or "").partition("\n")[0]
    return found


def run(name: str = "--help", *options: str) -> None:
    known = harnesses()
    if name not in known:
        print(f"Usage: {COMMAND} NAME [--help]\n")
        print(*(f"  {one:12}{summary}" for one, summary in known.items()), sep="\n")
        sys.exit(0 if name == "--help" else f"\nThere is no harness named {name}.")
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.command()(import_module(f"{__package__}.{name}").main)
    try:
        app(options, prog_name=f"{COMMAND} {name}")
    except Violation as violation:
        sys.exit(f"FAILED: {violation}")


if __name__ == "__main__":
    run(*sys.argv[1:])
