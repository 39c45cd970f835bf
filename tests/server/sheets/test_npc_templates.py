"""The NPCs that come with Kyberlink."""

import tomllib
from importlib.resources import files

import pytest

from kyberlink_rules import GAMES
from tests.rules.table import Table

# What each Force user tries on someone within reach.
OPENINGS = {
    "gurps": {"Dark acolyte": "force_grip", "Hermit master": "confuse"},
    "ffg": {"Dark acolyte": "bind", "Hermit master": "influence"},
    "d6": {"Dark acolyte": "inflict_pain", "Hermit master": "affect_mind"},
    "d6_pi": {"Dark acolyte": "lightning", "Hermit master": "control_mind"},
}


def templates(ruleset):
    text = (files("kyberlink_server.sheets") / "templates" / f"{ruleset}.toml").read_text("utf-8")
    entries = tomllib.loads(text)["characters"]
    assert {entry["ruleset"] for entry in entries} == {ruleset}
    return {entry["sheet"]["name"]: entry["sheet"] for entry in entries}


def facing_a_bystander(ruleset, sheet):
    seating = type("Seating", (Table,), {"ruleset": ruleset, "regulars": {}})
    return seating(
        npc={"at": (0, 0), "side": "empire", "npc": True, "sheet": sheet},
        bystander={"at": (1, 0), "side": "rebels", "sheet": {}},
    )


@pytest.mark.parametrize("ruleset", GAMES)
def test_every_template_passes_the_sheet_check_and_can_attack_with_each_weapon(ruleset):
    sheets = templates(ruleset)
    assert len(sheets) == 7
    for name, sheet in sheets.items():
        table = facing_a_bystander(ruleset, sheet)
        assert not GAMES[ruleset].check_sheet(table.play, "npc").problems, name
        assert sheet["weapons"], name
        for weapon in sheet["weapons"]:
            assert table.odds("npc", "attack", "bystander", weapon=weapon).chance > 0, name


@pytest.mark.parametrize("ruleset", GAMES)
def test_each_force_user_has_a_fair_chance_with_a_power(ruleset):
    sheets = templates(ruleset)
    for name, power in OPENINGS[ruleset].items():
        table = facing_a_bystander(ruleset, sheets[name])
        assert table.odds("npc", power, "bystander").chance > 0.3, name
