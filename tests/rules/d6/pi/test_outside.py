"""Version PI, and rolls that are made outside Kyberlink."""

import pytest

from tests.rules.d6.pi.table import Table, crate, jedi
from tests.rules.d6.test_bearings import bearings
from tests.rules.d6.test_reacting import offered, react

SKILLS = {"control": "3D", "sense": "4D", "alter": "4D", "lightsaber": "5D", "dodge": "4D"}
DODGE, BLADE = "Dodge with Sense", "Parry with the lightsaber"


@pytest.mark.parametrize(
    ("skills", "ranged", "labels"),
    [
        (SKILLS, True, [DODGE, BLADE]),
        (SKILLS, False, [BLADE]),
        ({"sense": "2D"}, False, ["Parry with Sense"]),
        ({"dodge": "5D"}, None, []),
    ],
)
def test_only_enhanced_defences_are_offered(skills, ranged, labels):
    hero = jedi()
    hero["sheet"]["skills"] = skills
    assert sorted(offered(Table(jedi=hero), ranged=ranged)) == labels


@pytest.mark.parametrize(
    ("label", "total", "figure", "stopped"),
    [(DODGE, 16, 17, True), (DODGE, 17, 17, False), (BLADE, 22, 23, True)],
)
def test_a_dodge_counts_half_and_a_blade_counts_whole(label, total, figure, stopped):
    table = Table(jedi=jedi(skills=SKILLS))
    told = react(table, offered(table, ranged=True, total=total)[label], {"jedi": [11, 12]})
    assert (told.value, told.worked) == (figure, stopped)


def test_in_a_fight_control_guides_a_players_blade_and_an_npcs_once_it_is_seen():
    table = Table(jedi=jedi(skills=SKILLS), sith=jedi(skills=SKILLS, npc=True, at=(1, 0)))
    guided = {("Lightsaber Combat", "lightsaber", 9), ("Lightsaber Combat", "words", 0)}
    assert bearings(table) == set()
    table.do("turn", combat="c", round=1, index=0, actor="jedi")
    assert (bearings(table), bearings(table, "sith")) == (guided, set())
    react(table, offered(table, "sith", ranged=False, total=9)[BLADE], {"sith": [11, 12]})
    assert bearings(table, "sith") == guided


def test_a_force_users_free_action_pays_for_one_thing_kept_up():
    table = Table(jedi=jedi(skills=SKILLS), crate=crate())
    table.use("jedi", "telekinesis", "crate", rise=2, keep_up=True, dice={"jedi": [24]})
    assert (table.sustaining("jedi"), bearings(table)) == (["telekinesis"], set())
