"""Puzzles with one right answer."""

import pytest

from tests.rules.d6.advice import CARBINE, CLUB, SABER, Advised, adept, rebel, trooper
from tests.rules.d6.pi import table

IRON_WILL = {"willpower": "12D"}


class Table(Advised, table.Table):
    pass


def droid(x, y=0, skills=None, **changes):
    return rebel(x, y, skills, kind="droid", **changes)


def knight(**changes):
    """With no Alter."""
    skills = {"alter": "0D", "lightsaber": "5D", "thrown_weapons": "5D", "dodge": "4D"}
    return adept(dice="4D", skills=skills, weapons={"saber": SABER}, **changes)


@pytest.mark.parametrize(("weak", "strong"), [("left", "right"), ("right", "left")])
def test_a_trick_goes_to_the_weaker_will(weak, strong):
    t = Table(npc=adept(), **{weak: rebel(-8), strong: rebel(8, 0, {"willpower": "7D"})})
    assert t.best("manipulator") == ("control_mind", weak)


def test_an_aggressor_burns_whom_a_manipulator_would_trick():
    t = Table(npc=adept(dice="5D"), foe=rebel(8))
    assert t.best("aggressor") == ("lightning", "foe")
    assert t.best("manipulator") == ("control_mind", "foe")


def test_a_guardian_turns_lightning_on_a_droid_but_never_on_the_living():
    assert Table(npc=adept(), foe=droid(8)).best("guardian") == ("lightning", "foe")
    assert "lightning" not in Table(npc=adept(), foe=rebel(8, 0, IRON_WILL)).offered("guardian")


def test_lightning_goes_to_the_armoured_foe_who_cannot_dodge():
    foes = {"plated": droid(-8, armor={"energy": "6D"}), "nimble": droid(8, 0, {"dodge": "10D"})}
    assert Table(npc=adept(), **foes).best() == ("lightning", "plated")


def test_the_blade_is_thrown_only_at_a_foe_who_cannot_be_reached():
    def first(metres):
        best = Table(npc=knight(), foe=rebel(metres)).advice()[0]
        return best.power, best.options.get("throw")

    assert first(1) == ("lightsaber_combat", None)
    assert first(10) == ("lightsaber_combat", True)
    assert first(40)[0] == "move"


def test_the_merciful_maim_with_a_blade_that_cuts_anything():
    t = Table(npc=knight(), foe=rebel(1), settings={"lightsaber_damage": "cuts_anything"})
    assert t.advice("guardian")[0].options["cut"] == "incapacitated"
    assert "cut" not in t.advice()[0].options


@pytest.mark.parametrize(("sense", "force"), [("1D", None), ("6D", "sense")])
def test_the_force_guides_a_shot_only_where_it_betters_it(sense, force):
    skills = {"blaster": "6D", "sense": sense}
    t = Table(npc=adept(dice="0D", skills=skills, weapons={"gun": CARBINE}), foe=rebel(12))
    assert (t.best(), t.advice()[0].options.get("force")) == (("attack", "foe"), force)


def test_the_second_action_is_free_so_it_is_taken():
    skills = {"blaster": "3D", "sense": "1D"}
    t = Table(npc=adept(dice="0D", skills=skills, weapons={"gun": CARBINE}), foe=rebel(12))
    assert t.advice()[0].options["actions"] == 2


def test_a_hidden_foe_is_left_alone():
    t = Table(npc=adept(), easy=rebel(3, hidden=True), hard=rebel(9, 0, IRON_WILL))
    assert {who for one in t.advice() for who in one.targets} == {"hard"}


def test_a_brawler_is_held_aloft_and_set_down_when_the_last_other_foe_falls():
    thug = rebel(6, 0, {"melee_combat": "8D", **IRON_WILL}, weapons={"club": CLUB})
    t = Table(npc=adept(dice="9D"), thug=thug, gunman=rebel(-40, 0, IRON_WILL))
    assert t.best("guardian") == ("telekinesis", "thug")
    t.follow(t.advice("guardian")[0], npc=[50])
    t.turn(2, 0, "npc")
    assert not t.offered("guardian") & {"telekinesis", "release"}
    t.do("harm", target="gunman", level="dead")
    assert t.best("guardian") == ("release",)


def test_pain_is_controlled_when_wounded_and_not_again():
    t = Table(npc=knight(), foe=rebel(90))
    assert "control_pain" not in t.offered()
    t.do("impose", target="npc", status="wounded_twice")
    t.turn(2, 0, "npc")
    assert "control_pain" in t.offered()
    t.use("npc", "control_pain", dice={"npc": [10, 20]})
    assert "control_pain" not in t.offered()


def test_a_healer_tends_the_dying_and_a_survivor_runs():
    t = Table(npc=trooper(0, 0, {"first_aid": "8D"}), ally=trooper(1), foe=rebel(15))
    t.do("harm", target="ally", level="mortally_wounded")
    t.do("impose", target="npc", status="wounded_twice")
    t.turn(2, 0, "npc")
    assert t.best("healer") == ("first_aid", "ally")
    assert t.advice("survivor")[0].title == "Flee"


def tricked(margin):
    """Half of 8 for Persuasion, against 7 for Willpower."""
    master = adept(dice="3D", side="rebels", npc=False, at=(2, 0))
    t = Table(npc=trooper(0), master=master, comrade=trooper(-12))
    t.use("master", "control_mind", "npc", dice={"master": [8, 3 + margin], "npc": [7]})
    return t


def test_a_trick_won_by_fifteen_turns_a_trooper_on_its_friends():
    t = tricked(15)
    t.turn(9, 0, "npc")
    assert t.best() == ("attack", "comrade")


def test_a_lesser_trick_stays_its_hand_for_this_round_and_the_next():
    t = tricked(14)
    t.turn(2, 0, "npc")
    assert [one.reason for one in t.advice()] == ["Cannot act: mind-tricked."]
    t.turn(3, 0, "npc")
    assert t.best() == ("attack", "master")


def test_a_tricked_player_who_fights_on_is_a_foe_again():
    t = Table(npc=adept(dice="12D"), hero=rebel(9))
    t.use("npc", "control_mind", "hero", dice={"npc": [8, 60], "hero": [7]})
    t.turn(2, 0, "npc")
    assert t.offered() == {"wait"}
    t.use("hero", "attack", "npc", dice={"hero": [4]})
    assert t.best()[1:] == ("hero",)


@pytest.mark.parametrize(
    ("npc", "answer"),
    [
        (knight(), "parry"),
        (adept(skills={"dodge": "3D"}), "enhanced_dodge"),
        (adept(dice="1D", skills={"dodge": "7D"}), "dodge"),
    ],
)
def test_it_meets_a_shot_with_its_best_defence(npc, answer):
    t = Table(npc=npc, foe=rebel(9, 0, {"blaster": "6D"}))
    t.use("foe", "attack", "npc", ask=True)
    assert t.reply() == ("defense", answer)
