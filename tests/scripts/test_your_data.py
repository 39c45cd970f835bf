"""The menu behind the "Backups and key" launcher."""

import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts/your_data.py"


@pytest.mark.parametrize(
    ("arguments", "typed", "expected"),
    [
        ([], "1", [("backup",)]),
        (["--data", "here"], " 2", [("restore", "--data", "here")]),
        ([], "3", [("new-key",)]),
        ([], "", []),
        (["dropped.zip"], "Yes", [("restore", "dropped.zip")]),
        (["dropped.zip"], "", []),
    ],
)
def test_it_runs_what_was_chosen_and_nothing_unasked(monkeypatch, arguments, typed, expected):
    ran = []
    bootstrap = SimpleNamespace(kyberlink=lambda *command: ran.append(command))
    monkeypatch.setitem(sys.modules, "bootstrap", bootstrap)
    monkeypatch.setattr(sys, "argv", [str(SCRIPT), *arguments])
    monkeypatch.setattr("builtins.input", lambda prompt: typed)
    runpy.run_path(str(SCRIPT))["main"]()
    assert ran == expected
