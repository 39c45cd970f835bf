"""Puzzles with one right answer."""

import pytest

from tests.rules.d6 import table
from tests.rules.d6.advice import CARBINE, CLUB, SABER, Advised, adept, rebel, trooper
from tests.rules.d6.table import POWERS, crate

DARK_POWERS = {"force_lightning", "inflict_pain", "injure_kill", "telekinetic_kill", "control_mind"}
SHARP = {"perception": "6D"}


class Table(Advised, table.Table):
    pass


def duellist(*powers, **changes):
    skills = {"lightsaber": "6D", "dodge": "4D"}
    return adept(*powers, skills=skills, weapons={"saber": SABER}, **changes)


def brawler(x, y=0, **changes):
    return rebel(x, y, {"melee_combat": "7D"}, weapons={"club": CLUB}, **changes)


@pytest.mark.parametrize(("weak", "strong"), [("left", "right"), ("right", "left")])
def test_between_like_foes_it_grips_the_weaker_mind(weak, strong):
    foes = {weak: rebel(-8), strong: rebel(8, attributes=SHARP)}
    t = Table(npc=adept("telekinetic_kill", dice="8D"), **foes)
    assert t.best() == ("telekinetic_kill", weak)


def test_control_resists_where_perception_would_not():
    t = Table(npc=adept("inflict_pain"), left=rebel(-8, 0, {"control": "8D"}), right=rebel(8))
    assert t.best() == ("inflict_pain", "right")


def test_a_shot_goes_at_the_unarmoured_and_lightning_ignores_armour():
    foes = {"plated": rebel(-8, armor={"energy": "4D"}), "bare": rebel(8, 0, {"control": "5D"})}
    assert Table(npc=trooper(0), **foes).best() == ("attack", "bare")
    assert Table(npc=adept("force_lightning", dice="9D"), **foes).best("aggressor") == (
        "force_lightning",
        "plated",
    )


def test_no_power_of_the_mind_is_aimed_at_a_droid():
    t = Table(npc=adept("inflict_pain", "affect_mind", "control_mind"), foe=rebel(8, kind="droid"))
    assert t.offered() <= {"attack", "move", "wait"}


def test_it_shoots_the_near_foe_and_not_one_at_long_range():
    t = Table(npc=trooper(0), far=rebel(-150), near=rebel(10))
    assert t.best() == ("attack", "near")


def test_a_blade_walks_up_and_strikes_or_else_closes_in():
    (near, *_) = Table(npc=duellist(), foe=rebel(6)).advice()
    assert (near.power, len(near.course.commands) > 1) == ("attack", True)
    assert Table(npc=duellist(), foe=rebel(20)).best() == ("move", "foe")


@pytest.mark.parametrize("unseen", [{"hidden": True}, {"at": (8, 0)}])
def test_the_hidden_and_the_walled_off_are_left_alone(unseen):
    cast = {"easy": rebel(-3, **unseen), "hard": rebel(-9, 5, attributes=SHARP)}
    t = Table(npc=adept(*POWERS), walls=[(4, -50, 4, 50)], **cast)
    assert {who for one in t.advice() for who in one.targets} == {"hard"}


def test_a_crack_shot_fires_several_times_and_a_poor_one_once():
    foes = {"one": rebel(10), "two": rebel(10, 3), "three": rebel(10, -3)}
    assert Table(npc=trooper(0, 0, {"blaster": "9D"}), **foes).advice()[0].options["actions"] > 2
    assert "actions" not in Table(npc=trooper(0, 0, {"blaster": "3D"}), **foes).advice()[0].options


def test_a_novice_rolls_one_skill_a_round_and_a_master_all_at_once():
    def turns(dice):
        t = Table(npc=adept("telekinetic_kill", dice=dice, consumed=True), foe=rebel(40))
        return t.best_of("telekinetic_kill").course.prospect.turns

    assert (turns("4D"), turns("9D")) == (3, 1)


def test_a_force_point_is_kept_unless_it_makes_the_difference():
    def spends(dice):
        npc = adept("telekinetic_kill", dice=dice, resources={"force_points": 1})
        return "a Force Point" in Table(npc=npc, foe=rebel(30)).advice()[0].cost

    assert spends("4D")
    assert not spends("14D")


def test_the_dark_side_is_called_upon_in_need_and_only_by_those_whom_it_has_touched():
    def calls(foes, **standing):
        squad = {f"foe{n}": rebel(9, n, {"blaster": "6D"}) for n in range(foes)}
        return "call_dark_side" in Table(npc=adept("inflict_pain", **standing), **squad).offered()

    assert calls(6, consumed=True)
    assert not calls(1, consumed=True)
    assert not calls(6)


def test_it_concentrates_before_a_long_shot():
    npc = adept("concentration", skills={"blaster": "3D"}, weapons={"carbine": CARBINE})
    t = Table(npc=npc, foe=rebel(50))
    assert t.advice()[0].title == "Concentration, and then an attack"
    t.follow(t.advice()[0], npc=[20])
    assert t.best() == ("attack", "foe")
    assert t.odds("npc", "attack", "foe").checks[0].pool == "6D"


def test_it_hurls_the_heaviest_thing_that_it_can():
    things = {"pebble": crate(weight_kg=1), "crate": crate(at=(5, 2), weight_kg=90)}
    things["tank"] = crate(at=(5, -2), weight_kg=90_000)
    t = Table(npc=adept("telekinesis", consumed=True), foe=rebel(8), **things)
    assert t.best_of("telekinesis").options["object"] == "crate"


def test_it_holds_aloft_a_brawler_but_no_gunman():
    t = Table(npc=adept("telekinesis", dice="9D"), thug=brawler(6), gunman=rebel(-6))
    lifts = [one for one in t.advice("guardian") if one.power == "telekinesis"]
    assert [one.targets for one in lifts] == [("thug",)]


def test_it_does_not_rack_someone_who_is_in_agony_while_another_can_act():
    t = Table(npc=adept("inflict_pain", dice="4D"), one=rebel(8), two=rebel(-8))
    t.use("npc", "inflict_pain", "one", dice={"npc": [15, 15, 9], "one": [4, 8]})
    t.turn(2, 0, "npc")
    assert t.has("one") == {"agony", "stunned"}
    assert t.best_of("inflict_pain", "manipulator").targets == ("two",)


def test_the_fallen_are_not_attacked():
    t = Table(npc=trooper(0), down=rebel(2), up=rebel(50))
    t.hurt("down", "incapacitated")
    assert {who for one in t.advice() for who in one.targets} == {"up"}


def test_it_raises_lightsaber_combat_once():
    t = Table(npc=duellist("lightsaber_combat"), one=rebel(40), two=rebel(40, 3))
    assert t.best() == ("lightsaber_combat",)
    t.follow(t.advice()[0], npc=[20, 20])
    t.turn(2, 0, "npc")
    assert t.sustaining("npc") == ["lightsaber_combat"]
    assert not t.offered() & {"lightsaber_combat", "release"}


def test_lightsaber_combat_is_not_tried_without_a_blade_or_after_a_failure():
    assert (
        "lightsaber_combat"
        not in Table(
            npc=adept("lightsaber_combat", weapons={"gun": CARBINE}), foe=rebel(9)
        ).offered()
    )
    t = Table(npc=duellist("lightsaber_combat"), foe=rebel(40))
    t.use("npc", "lightsaber_combat", dice={"npc": [6]})
    t.turn(2, 0, "npc")
    assert "lightsaber_combat" not in t.offered()


def test_a_novice_does_not_swing_a_blade_that_would_more_likely_cut_them():
    novice = trooper(0, 0, {"lightsaber": "1D"}, weapons={"saber": SABER})
    assert "attack" not in Table(npc=novice, foe=rebel(1)).offered("aggressor")


def test_it_lets_go_of_a_puppet_who_has_fallen():
    t = Table(npc=adept("control_mind", dice="12D"), puppet=rebel(3), other=rebel(9))
    t.use("npc", "control_mind", "puppet", keep_up=True, dice={"npc": [60, 60, 60, 6]})
    t.turn(2, 0, "npc")
    assert "release" not in t.offered()
    t.hurt("puppet", "incapacitated")
    assert (t.best(), t.advice()[0].options) == (("release",), {"power": "control_mind"})


def test_it_lets_go_of_a_power_that_only_costs_dice():
    t = Table(npc=duellist("magnify_senses", "life_detection"), foe=rebel(2))
    t.use("npc", "life_detection", keep_up=True, dice={"npc": [30]})
    t.turn(2, 0, "npc")
    assert (t.best(), t.advice()[0].options) == (("release",), {"power": "life_detection"})


def test_the_killed_cheat_death_while_there_is_time():
    t = Table(npc=adept("reduce_injury", dice="9D", resources={"force_points": 1}), foe=rebel(9))
    t.hurt("npc", "dead")
    assert t.best() == ("reduce_injury",)
    t.turn(3, 0, "npc")
    assert t.offered() == {"wait"}


def test_the_incapacitated_hold_on_then_master_the_pain_and_never_let_it_go():
    t = Table(npc=duellist("remain_conscious", "control_pain", dice="8D"), foe=rebel(2))
    t.hurt("npc", "incapacitated")
    for round, power in enumerate(("remain_conscious", "control_pain"), 2):
        assert t.best() == (power,)
        t.follow(t.advice()[0], npc=[30])
        t.turn(round, 0, "npc")
    assert t.best() == ("attack", "foe")
    assert "release" not in t.offered()


def test_pain_is_controlled_only_where_that_gains_more_than_its_upkeep():
    for wound, worth_it in (("wounded", False), ("wounded_twice", True)):
        t = Table(npc=duellist("control_pain"), foe=rebel(60))
        t.impose("npc", wound)
        t.turn(2, 0, "npc")
        assert ("control_pain" in t.offered()) == worth_it


def test_slow_healing_waits_until_the_combat_is_over():
    t = Table(npc=adept("accelerate_healing"), foe=rebel(60))
    t.hurt("npc", "wounded")
    t.turn(2, 0, "npc")
    assert "accelerate_healing" not in t.offered("healer")
    t.hurt("foe", "dead")
    assert "accelerate_healing" not in t.offered("healer")
    t.do("end_combat", combat="fight")
    assert t.best() == ("accelerate_healing",)


def test_powers_with_no_bearing_on_a_fight_are_never_offered():
    idle = ("farseeing", "emptiness", "hibernation_trance", "detoxify_poison", "sense_force")
    idle += ("life_detection", "life_sense", "magnify_senses", "dim_anothers_senses")
    idle += ("receptive_telepathy", "projective_telepathy", "absorb_dissipate_energy")
    t = Table(npc=adept(*idle), foe=rebel(9), ally=trooper(1))
    powers, me = t.play.game.powers, t.play.figure("npc", "")
    assert [id for id in idle if list(powers[id].ideas(t.play, me))] == []


def test_a_guardian_shuns_the_dark_side_whatever_it_offers():
    npc = adept(*POWERS, resources={"force_points": 0, "dark_side_points": 3})
    t = Table(npc=npc, one=rebel(1), two=rebel(9))
    assert t.best("aggressor")[0] in {*DARK_POWERS, "call_dark_side"}
    assert not t.offered("guardian") & {*DARK_POWERS, "call_dark_side"}
    assert not [one for one in t.advice("guardian") if "dark" in one.cost.lower()]


def test_only_the_merciful_set_for_stun():
    t = Table(npc=trooper(0), foe=rebel(9))
    assert t.advice("guardian")[0].options["stun"]
    assert not any(one.options.get("stun") for one in t.advice())


def test_an_aggressor_kills_where_a_manipulator_takes_the_mind():
    t = Table(
        npc=adept("telekinetic_kill", "affect_mind", dice="11D", consumed=True),
        foe=rebel(9),
        other=rebel(9, 3),
    )
    assert t.best("aggressor")[0] == "telekinetic_kill"
    assert t.best("manipulator")[0] == "affect_mind"


def test_a_healer_tends_the_dying_while_an_aggressor_shoots():
    t = Table(npc=trooper(0, 0, {"first_aid": "6D"}), ally=trooper(1), foe=rebel(15))
    t.hurt("ally", "mortally_wounded")
    assert t.best("healer") == ("first_aid", "ally")
    assert t.best("aggressor") == ("attack", "foe")


def test_a_survivor_runs_once_wounded_twice():
    t = Table(npc=trooper(0), foe=rebel(9))
    assert t.best("survivor") == ("attack", "foe")
    t.impose("npc", "wounded_twice")
    t.turn(2, 0, "npc")
    (flight, *_) = t.advice("survivor")
    assert (flight.title, flight.options["x"] < -9) == ("Flee", True)
    assert t.best() == ("attack", "foe")


def test_the_stunned_fight_on_at_a_die_less_and_the_knocked_down_lose_the_round():
    t = Table(npc=trooper(0), foe=rebel(9))
    weaker = Table(npc=trooper(0, 0, {"blaster": "3D"}), foe=rebel(9))
    t.impose("npc", "stunned")
    assert t.advice()[0].chance == weaker.advice()[0].chance
    t.hurt("npc", "wounded")
    assert [one.reason for one in t.advice()] == ["Cannot act: knocked down."]


def puppeteer(power, **options):
    master = adept(power, dice="12D", side="rebels", npc=False, at=(2, 0))
    t = Table(npc=trooper(0), master=master, comrade=trooper(-12))
    t.use("master", power, "npc", dice={"master": [60, 60, 60, 6][: 3 + (not options)]}, **options)
    return t


def test_a_controlled_trooper_fights_for_its_master_until_released():
    t = puppeteer("control_mind", keep_up=True)
    assert t.best() == ("attack", "comrade")
    assert t.best(actor="comrade") == ("attack", "master")
    t.release("master", "control_mind")
    assert t.best() == ("attack", "master")


def test_only_the_hardest_conclusion_makes_someone_change_sides():
    assert puppeteer("affect_mind", changes="memories").best() == ("attack", "master")
    t = puppeteer("affect_mind", changes="conclusions", extent="very_difficult")
    assert t.best() == ("attack", "comrade")


def test_a_player_who_fights_on_though_turned_is_a_foe_again():
    t = Table(npc=adept("affect_mind", "inflict_pain", dice="12D"), hero=rebel(9))
    turning = {"changes": "conclusions", "extent": "very_difficult"}
    t.use("npc", "affect_mind", "hero", dice={"npc": [60, 60, 60]}, **turning)
    t.turn(2, 0, "npc")
    assert t.offered() == {"wait"}
    t.use("hero", "attack", "npc", dice={"hero": [4], "npc": [12]})
    assert t.best()[1:] == ("hero",)


def test_with_secret_sheets_it_cannot_tell_the_weaker_mind_but_sees_a_wound():
    def advice(left, right):
        cast = {"left": rebel(-8, **left), "right": rebel(8, **right)}
        return Table(npc=adept("inflict_pain"), settings={"secret_sheets": True}, **cast)

    sharp = {"attributes": SHARP, "resources": {"force_points": 3, "character_points": 9}}
    assert advice(sharp, {}).advice() == advice({}, sharp).advice()
    for hurt in ("left", "right"):
        t = advice(sharp, sharp)
        t.impose(hurt, "stunned")
        assert t.best() == ("inflict_pain", hurt)


def test_a_round_that_was_declared_for_an_attack_is_spent_on_one():
    t = Table(npc=duellist("enhance_attribute", "lightsaber_combat"), foe=rebel(2))
    t.use("npc", "enhance_attribute", attribute="dexterity", actions=2, dice={"npc": [20]})
    assert t.offered() == {"attack", "wait"}


@pytest.mark.parametrize(("force_points", "hurried"), [(0, True), (1, False)])
def test_the_hard_pressed_do_not_trade_a_force_points_flurry_for_one_aided_blow(
    force_points, hurried
):
    npc = duellist("concentration", resources={"force_points": force_points})
    t = Table(npc=npc, **{f"foe{n}": rebel(2, n) for n in range(4)})
    assert t.advice()[0].title.endswith("and then an attack") == hurried


def test_an_attack_that_is_sensed_coming_says_that_it_must_wait():
    jedi = rebel(8, skills={"sense": "6D"}, powers=["danger_sense"])
    t = Table(npc=trooper(0), jedi=jedi)
    t.use("jedi", "danger_sense", dice={"jedi": [25]})
    assert t.advice()[0].title == "Carbine (declared for next round) on jedi"


def test_the_tempted_call_upon_the_dark_side_against_an_equal():
    npc = adept("inflict_pain", resources={"force_points": 0, "dark_side_points": 1})
    rival = rebel(9, 0, dict.fromkeys(("dodge", "blaster", "control"), "6D"))
    assert Table(npc=npc, foe=rival).best() == ("call_dark_side",)


def test_no_force_point_is_spent_with_no_foe_about():
    npc = adept("accelerate_anothers_healing", dice="5D", resources={"force_points": 9})
    t = Table(npc=npc, friend=trooper(1))
    t.do("end_combat", combat="fight")
    t.do("harm", target="friend", level="wounded")
    assert t.best("healer") == ("accelerate_anothers_healing", "friend")
    assert not any("force_point" in one.options for one in t.advice("healer"))


def test_a_call_that_cannot_fail_names_no_price_of_failure():
    squad = {f"foe{n}": rebel(9, n, {"blaster": "6D"}) for n in range(6)}
    call = Table(npc=adept("inflict_pain", consumed=True), **squad).best_of("call_dark_side")
    assert (call.chance, call.cost) == (1, "a Dark Side Point")
