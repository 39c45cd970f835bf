"""What an NPC answers, and what it supposes of a player."""

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core.commands import Use
from kyberlink_rules.tactics.fray import Fray
from kyberlink_rules.tactics.suggestions import tactician_for
from tests.rules.gurps.npcs import SWORD, Skirmish, adept, rebel, trooper

PEASHOOTER = {"sting": {"damage": "1d burn", "skill": "beam_weapons", "range": [50, 100]}}


def answer(table, target="adept", **answers):
    """The rebel's attack is on the mark, and the adept is asked."""
    table.use("rebel", "attack", target, ask=True, dice={"rebel": [8]}, answers=answers)
    query = table.questions[0].query
    assert query.who == "adept"
    fray = Fray(table.state, GAMES["gurps"], "adept")
    return tactician_for(fray).answer(fray, query, Use("rebel", "attack", (target,)))


def test_it_takes_its_likeliest_defence():
    duellist = {"skills": {"force_sword": 16}, "weapons": SWORD}
    cast = {"seed": 1, "rebel": rebel(at=(2, 0), **duellist)}
    assert answer(Skirmish(adept=adept(**duellist), **cast)) == "parry"
    assert answer(Skirmish(adept=adept(**duellist, dodge=13), **cast)) == "dodge"


def test_it_spends_fp_on_a_deflection_only_against_what_could_hurt():
    skills = {"deflect_energy": 12}
    assert answer(Skirmish(seed=1, adept=adept(skills))) == "deflect_energy_with_effort"
    stung = Skirmish(seed=1, adept=adept(skills, dr=20), rebel=rebel(weapons=PEASHOOTER))
    assert answer(stung) == "deflect_energy"


def test_it_deflects_for_a_friend():
    table = Skirmish(seed=1, adept=adept({"deflect_energy": 18}), ally=trooper())
    assert answer(table, "ally", defense="none") == "deflect_energy"


def suggestions(secret, foe):
    user = adept({"force_grip": 14, "confuse": 13, "force_lightning": 14})
    table = Skirmish(
        adept=user, rebel=foe, other=rebel(at=(-8, 0)), settings={"secret_sheets": secret}
    )
    return [(one.title, one.chance, one.reason) for one in table.offered()]


@pytest.mark.parametrize(
    "hidden",
    [
        {"will": 16},
        {"dodge": 13},
        {"hp": 25, "ht": 14},
        {"traits": {"force_resistance": 4}},
        {"skills": {"beam_weapons": 18, "force_grip": 18}},
    ],
)
def test_secret_numbers_change_nothing(hidden):

    assert suggestions(True, rebel(**hidden)) == suggestions(True, rebel())
    assert suggestions(False, rebel(**hidden)) != suggestions(False, rebel())


def test_anyone_can_see_armour_and_wounds():
    plain = suggestions(True, rebel())
    assert suggestions(True, rebel(dr=8)) != plain
    assert suggestions(True, rebel(resources={"hp": 2})) != plain
