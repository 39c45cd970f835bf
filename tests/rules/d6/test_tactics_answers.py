"""What an NPC answers when the rules ask."""

import pytest

from tests.rules.d6 import table
from tests.rules.d6.advice import SABER, Advised, adept, rebel, trooper


class Table(Advised, table.Table):
    def shot(self, defense=None, **dice):
        answers = {"defense": defense} if defense else {}
        self.use("foe", "attack", "npc", ask=True, answers=answers, dice=dice)
        return self.reply()


def purse(points):
    return {"resources": {"force_points": 0, "character_points": points}}


def test_it_dodges_a_near_shot_and_trusts_to_the_range_against_a_far_one():
    assert Table(npc=trooper(0, 0, {"dodge": "5D"}), foe=rebel(9)).shot() == ("defense", "dodge")
    assert Table(npc=trooper(0), foe=rebel(150)).shot() == ("defense", "none")


def test_a_dodge_that_hardly_helps_is_not_worth_a_die_from_its_own_shot():
    t = Table(npc=trooper(0, 0, {"dodge": "3D"}, armor={"energy": "6D"}), foe=rebel(9))
    assert t.shot() == ("defense", "none")
    assert t.query.default == "dodge"


def test_a_master_sends_the_bolt_back_and_a_novice_only_parries():
    for dice, blade, answer in (("9D", "9D", "redirect"), ("3D", "3D", "parry")):
        npc = adept(
            "lightsaber_combat", dice=dice, skills={"lightsaber": blade}, weapons={"saber": SABER}
        )
        t = Table(npc=npc, foe=rebel(9, 0, {"blaster": "5D"}))
        t.use("npc", "lightsaber_combat", keep_up=True, dice={"npc": [16, 16]})
        t.turn(2, 0, "foe")
        assert t.shot() == ("defense", answer)


@pytest.mark.parametrize(("damage", "answer"), [(10, "absorb"), (90, "none")])
def test_it_absorbs_what_it_has_a_chance_to(damage, answer):
    t = Table(npc=adept("absorb_dissipate_energy", dice="8D"), foe=rebel(9))
    assert t.shot("none", foe=[20, damage]) == ("absorb", answer)


def test_character_points_go_on_a_wound_that_would_fell_it_and_not_on_a_hopeless_one():
    t = Table(npc=trooper(0, **purse(3)), foe=rebel(9))
    kind, points = t.shot("none", foe=[20, 17], npc=[7])
    assert (kind, points > 0) == ("resisting_points", True)
    t = Table(npc=trooper(0, **purse(3)), foe=rebel(9))
    assert t.shot("none", foe=[20, 80], npc=[7]) == ("resisting_points", 0)


@pytest.mark.parametrize(("roll", "spends"), [(19, True), (4, False)])
def test_a_character_point_goes_on_a_near_miss_only(roll, spends):
    t = Table(npc=trooper(0, **purse(1)), foe=rebel(150))
    t.use("npc", "attack", "foe", ask=True, answers={"defense": "none"}, dice={"npc": [roll]})
    assert t.reply() == ("character_points", int(spends))


@pytest.mark.parametrize("dodged_already", [False, True])
def test_a_secret_skill_does_not_change_its_defence(dodged_already):
    def stakes(skill):
        foe = rebel(40, 0, {"blaster": skill})
        t = Table(npc=trooper(0, 0, {"dodge": "5D"}), foe=foe, settings={"secret_sheets": True})
        if dodged_already:
            first = {"answers": {"defense": "dodge"}, "dice": {"foe": [13], "npc": [29]}}
            t.use("foe", "attack", "npc", **first)
        return t.shot(), t.query.stakes

    assert stakes("3D") == stakes("12D")
    assert stakes("3D")[1]


def test_a_player_is_sent_nothing_by_which_an_npc_would_weigh_its_defence():
    t = Table(npc=trooper(0), foe=rebel(9))
    t.use("npc", "attack", "foe", ask=True)
    assert (t.query.who, t.query.stakes) == ("foe", {})
