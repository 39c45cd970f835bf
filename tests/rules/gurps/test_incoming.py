import pytest

from kyberlink_rules.core.game import Incoming
from tests.rules.table import Table, guard, jedi

SKILLS = {"deflect_energy": 14, "deflect_missile": 12, "immovable_stance": 13, "blind_fighting": 12}
WEAPONS = {
    "cannon": {"damage": "6d (5) burn", "skill": "guns", "range": [100, 300]},
    "bow": {"damage": "1d imp", "skill": "bow", "range": [100, 300]},
    "club": {"damage": "2d cr", "skill": "broadsword"},
    "sword": {"damage": "8d (5) burn", "skill": "force_sword"},
}


def ambush(*statuses):
    table = Table(jedi=jedi(skills=SKILLS), guard=guard(at=(1, 0), weapons=WEAPONS))
    for status in statuses:
        table.do("impose", target="jedi", status=status)
    return table


def levels(table, **attack):
    """Of each reaction that costs nothing."""
    play = table.play
    found = play.game.reactions(play, play.figure("jedi", "actor"), Incoming(**attack))
    return {
        one.label: table.skill(one.use.actor, one.use.power, *one.use.targets, **one.use.options)
        for one in found
        if "extra_effort" not in one.use.options
    }


@pytest.mark.parametrize(
    ("weapon", "ranged", "offered"),
    [
        ("cannon", True, {"Deflect Energy": 11}),
        ("bow", None, {"Deflect Missile": 12}),
        ("club", False, {"Immovable Stance against a fall": 13}),
        ("sword", False, {}),
        ("judo_throw", False, {"Immovable Stance against the throw": 13}),
        ("force_lightning", True, {}),
        ("innate_attack_force_lightning", True, {}),
    ],
)
def test_the_weapon_decides_what_can_meet_it(weapon, ranged, offered):
    assert levels(ambush(), attacker="guard", weapon=weapon, ranged=ranged) == offered


def test_an_unknown_attack_may_be_anything_and_says_what_is_assumed():
    assert levels(ambush()) == {
        "Deflect Energy (as against 3d)": 13,
        "Deflect Missile (as against 3d)": 11,
        "Immovable Stance against a fall": 13,
    }


def test_the_blind_may_sense_the_foe_first():
    table, shot = ambush("blinded"), {"attacker": "guard", "weapon": "bow"}
    assert levels(table, **shot) == {"Blind Fighting, before defending": 12, "Deflect Missile": 8}
    table.use("jedi", "blind_fighting", dice={"jedi": [10]})
    assert levels(table, **shot) == {"Deflect Missile": 12}


def test_the_stunned_react_at_minus_four_and_the_unconscious_not_at_all():
    assert levels(ambush("stunned"), attacker="guard", weapon="bow") == {"Deflect Missile": 8}
    assert levels(ambush("unconscious")) == {}


def test_someone_without_the_skills_has_no_reaction():
    play = ambush().play
    assert list(play.game.reactions(play, play.figure("guard", "actor"), Incoming())) == []
