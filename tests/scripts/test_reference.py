import runpy
from pathlib import Path

from kyberlink_rules.gurps import GURPS

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "reference.py"))


def test_the_manuals_reference_is_what_the_rules_say():
    written = SCRIPT["PAGE"].read_text("utf-8")
    assert written == SCRIPT["page"](GURPS), "Run: .venv/bin/python scripts/reference.py"


def test_it_has_every_power_with_what_is_automatic():
    entries = SCRIPT["page"](GURPS).split("\n### ")[1:]
    assert {entry.partition("\n")[0] for entry in entries} == {
        p.name for p in GURPS.powers.values()
    }
    assert all("**Automatic.**" in entry for entry in entries)
