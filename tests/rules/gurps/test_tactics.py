"""Puzzles with one right answer."""

import pytest

from tests.rules.gurps.npcs import CARBINE, SWORD, Skirmish, adept, beast, rebel, trooper
from tests.rules.table import crate

GRIP, GUNS = {"force_grip": 14}, {"beam_weapons": 14}
WEST = (-8, 0)


def knowing(skills, **cast):
    return Skirmish(adept=adept(skills), **cast)


def telekinetic(**cast):
    """Without the trait, and so without Force Grip by default."""
    return Skirmish(adept=adept({"apportation": 18}, traits={}), **cast)


def swordsman(skills=None, **changes):
    return adept({"force_sword": 15} | (skills or {}), weapons=SWORD, **changes)


def gunner(skills=None, **changes):
    return adept(GUNS | (skills or {}), weapons=CARBINE, **changes)


# Resistance, range, sight and friends


def test_it_picks_the_weaker_will_and_counts_force_resistance():
    assert knowing(GRIP, other=rebel(at=WEST, will=8)).choice() == ("force_grip", "other")
    resistant = rebel(at=WEST, will=8, traits={"force_resistance": 4})
    assert knowing(GRIP, other=resistant).choice() == ("force_grip", "rebel")


def test_it_shoots_one_whose_will_is_too_strong_and_grips_one_whose_armour_is():
    assert Skirmish(adept=gunner(GRIP), rebel=rebel(will=20)).choice() == ("attack", "rebel")
    assert Skirmish(adept=gunner(GRIP), rebel=rebel(dr=70)).choice() == ("force_grip", "rebel")


def test_it_shoots_the_nearer_of_two_like_foes():
    assert Skirmish(adept=gunner(), far=rebel(at=(-40, 0))).choice() == ("attack", "rebel")


def test_it_walks_up_to_a_foe_and_strikes_only_within_a_step_of_its_reach():
    assert Skirmish(adept=swordsman()).best().title == "Close in on rebel"
    assert Skirmish(adept=swordsman(), rebel=rebel(at=(3, 0))).choice() == ("attack", "rebel")


def test_it_comes_close_for_a_skill_that_is_at_minus_one_a_metre():
    table = knowing({"malacia": 14}, rebel=rebel(at=(14, 0)))
    assert table.best().title == "Close in on rebel"
    table.move("adept", 12, 0)
    assert table.choice() == ("malacia", "rebel")


def test_it_ignores_the_hidden_and_those_behind_a_wall():
    easy = {"at": WEST, "will": 5}
    assert knowing(GRIP, easy=rebel(**easy)).choice() == ("force_grip", "easy")
    for table in (
        knowing(GRIP, easy=rebel(**easy, hidden=True)),
        knowing(GRIP, easy=rebel(**easy), walls=[(-4, -5, -4, 5)]),
    ):
        assert {target for one in table.offered() for target in one.targets} == {"rebel"}


def test_it_takes_no_notice_of_the_insignificant():
    table = knowing(GRIP, rebel=rebel(skills={"insignificance": 14}))
    table.use("rebel", "insignificance", dice={"rebel": [10]})
    assert table.best().reason == "No foe is in sight."


def test_the_blind_find_a_foe_only_through_the_force():
    for skills, choice in (
        (GRIP, ("wait",)),
        (GRIP | {"sense_force": 12}, ("force_grip", "rebel")),
    ):
        table = knowing(skills)
        table.impose("adept", "blinded")
        assert table.choice() == choice


def test_it_shouts_at_a_crowd_of_foes_but_not_in_a_crowd_of_friends():
    ring = {f"by{n}": at for n, at in enumerate([(1, 1), (-1, 1), (1, -1), (-1, -1)])}
    skills = {"force_shout": 16}
    assert knowing(skills, **{id: rebel(at=at) for id, at in ring.items()}).choice() == (
        "force_shout",
    )
    friends = knowing(skills, **{id: trooper(at=at) for id, at in ring.items()})
    assert "force_shout" not in friends.powers()


def test_it_confuses_several_weak_minds_at_once_and_never_a_droid():
    cast = {"rebel": rebel(will=7), "other": rebel(at=WEST, will=7)}
    table = knowing({"confuse": 18}, **cast, droid=rebel(at=(0, 5), kind="droid"))
    assert (table.best().power, set(table.best().targets)) == ("confuse", set(cast))


# What is already true


def test_it_does_not_stun_the_stunned():
    table = knowing({"force_shout": 16}, rebel=rebel(at=(1, 0)), trooper=trooper(at=(-30, 0)))
    assert "force_shout" in table.powers()
    table.impose("rebel", "stunned", seconds=5)
    assert "force_shout" not in table.powers()


def test_it_leaves_its_confused_victim_alone():
    skills = GRIP | {"confuse": 14, "force_shout": 16}
    table = knowing(skills, rebel=rebel(at=(1, 0), will=6), other=rebel(at=(-3, 0)))
    table.use("adept", "confuse", "rebel", dice={"adept": [10], "rebel": [10]})
    assert not any("rebel" in one.targets for one in table.offered())
    assert "force_shout" not in table.powers()
    table.impose("other", "dead")
    assert table.best().reason == "An attack would only bring rebel back into the fight."


def test_it_does_not_confuse_someone_whom_its_grip_would_wake():
    table = knowing(GRIP | {"confuse": 16}, rebel=rebel(hp=30))
    table.use("adept", "force_grip", "rebel", dice={"adept": [13], "rebel": [10]})
    assert not table.powers() & {"confuse", "force_grip"}


def test_it_lets_go_of_the_fallen_and_still_acts():
    table = knowing(GRIP, other=rebel(at=WEST))
    table.use("adept", "force_grip", "rebel", dice={"adept": [12], "rebel": [10]})
    table.impose("rebel", "unconscious")
    first, second, *_ = table.offered()
    assert (first.title, first.reason) == ("Release Force Grip", "rebel is out of the fight.")
    assert first.course.is_free
    assert (second.power, second.targets) == ("force_grip", ("other",))


def test_it_drops_an_upkeep_that_is_no_help_in_a_fight_but_keeps_its_disguise():
    table = knowing(GRIP | {"magnify_senses": 12, "false_aura": 12})
    for skill in ("false_aura", "magnify_senses"):
        table.use("adept", skill, dice={"adept": [8]})
    releases = [one.title for one in table.offered() if one.power == "release"]
    assert releases == [table.best().title] == ["Release Magnify Senses"]


def test_it_arms_again_and_gets_up():
    table = Skirmish(adept=swordsman())
    table.impose("adept", "disarmed")
    assert table.best().title == "Pick up the weapon"
    table.do("dismiss", target="adept", status="disarmed")
    table.impose("adept", "prone")
    assert table.best().title == "Stand up"


@pytest.mark.parametrize("status", ["stunned", "confused", "unconscious"])
def test_one_who_cannot_act_says_so(status):
    table = knowing(GRIP)
    table.impose("adept", status)
    assert [one.reason for one in table.offered()] == [f"Cannot act: {status}."]


def test_the_controlled_fight_for_their_master():
    table = Skirmish(rebel=rebel(at=(2, 0), skills={"control_other": 16}), slave=trooper())
    assert table.choice(actor="slave") == ("attack", "rebel")
    table.use("rebel", "control_other", "slave", dice={"rebel": [8], "slave": [12]})
    assert table.choice(actor="slave") == ("attack", "adept")


# Costs


def test_it_pays_for_extra_effort_only_where_that_helps_and_never_with_its_last_point():
    def effort(skill, fp):
        user = adept({"force_grip": skill}, resources={"fp": fp})
        return Skirmish(adept=user, rebel=rebel(will=12)).best().options.get("extra_effort", False)

    assert effort(12, fp=12)
    assert not effort(16, fp=12)  # the Rule of 16 would take it away
    assert not effort(12, fp=1)


def test_it_does_not_knock_itself_out():
    table = Skirmish(adept=adept(GRIP, will=10, resources={"fp": 0}))
    assert table.powers() == {"wait"}


def test_it_turns_to_a_fresh_foe_rather_than_repeat_an_attempt():
    for tried, fresh in (("rebel", "other"), ("other", "rebel")):
        table = knowing(GRIP, other=rebel(at=WEST))
        table.use("adept", "force_grip", tried, dice={"adept": [15], tried: [10]})
        assert table.choice() == ("force_grip", fresh)


def test_a_suggestion_names_every_cost():
    table = Skirmish(adept=adept({"force_grip": 12}), rebel=rebel(will=11))
    table.use("adept", "force_grip", "rebel", dice={"adept": [15], "rebel": [10]})
    best = table.best("aggressor")
    assert best.title == "Force Grip (repeated attempt, Extra Effort) on rebel"
    assert all(cost in best.cost for cost in ("2 FP", "−1 to skills", "Dark Side"))


def test_only_the_tainted_call_upon_the_dark_side_and_never_twice():
    def table(penalty):
        user = adept({"beam_weapons": 9}, weapons=CARBINE, resources={"dark_side_penalty": penalty})
        return Skirmish(adept=user)

    assert "call_dark_side" not in table(0).powers("aggressor")
    tainted = table(1)
    assert "call_dark_side" in tainted.powers("aggressor")
    assert "call_dark_side" not in tainted.powers("guardian")
    tainted.use("adept", "call_dark_side", dice={"adept": [10]})
    assert "call_dark_side" not in tainted.powers("aggressor")


def test_a_fallen_master_keeps_the_final_strike_for_a_mortal_wound():
    master = adept({"force_lightning": 15}, resources={"dark_side_penalty": 10, "hp": 1})
    table = Skirmish(adept=master, rebel=rebel(at=(2, 0)))
    assert "final_strike" not in table.powers("aggressor")
    table.impose("adept", "prone")
    table.impose("adept", "mortally_wounded")
    assert table.powers("aggressor") == {"final_strike", "wait"}


# Temperaments

VERSATILE = {"force_grip": 15, "confuse": 13, "healing": 20}


@pytest.mark.parametrize(
    ("temperament", "choice"),
    [
        ("aggressor", ("force_grip", "rebel")),
        ("manipulator", ("confuse", "rebel")),
        ("healer", ("healing", "trooper")),
    ],
)
def test_each_temperament_has_its_own_answer(temperament, choice):
    table = knowing(VERSATILE, trooper=trooper(resources={"hp": 3}))
    assert table.choice(temperament) == choice


def test_a_guardian_shuns_the_dark_side_and_would_rather_not_kill():
    assert "force_grip" not in knowing(GRIP).powers("guardian")
    table = Skirmish(adept=swordsman(), rebel=rebel(at=(2, 0)))
    assert table.best("guardian").options["location"] == "arm"
    assert table.best("aggressor").options.get("location") != "arm"


def test_a_survivor_flees_once_badly_hurt():
    assert knowing(GRIP).choice("survivor") == ("force_grip", "rebel")
    flight = Skirmish(adept=adept(GRIP, resources={"hp": 4})).best("survivor")
    assert flight.title == "Flee"
    assert flight.options["x"] < 0


# Each skill in its place


def test_lightning_goes_for_metal_armour():
    cast = {"rebel": rebel(dr=8), "other": rebel(at=WEST, dr=8, metal_armor=True)}
    assert knowing({"force_lightning": 15}, **cast).choice() == ("force_lightning", "other")


def test_it_cuts_a_droids_power_unless_its_own_droids_would_stop_too():
    skills, droid = {"control_energy": 15}, rebel(kind="droid")
    best = knowing(skills, rebel=droid).best()
    assert (best.options["mode"], best.targets) == ("blackout", ("rebel",))
    own = {f"own{y}": trooper(at=(8, y), kind="droid") for y in (-1, 1)}
    assert knowing(skills, rebel=droid, **own).best().options["mode"] == "surge"


def test_it_suppresses_the_grip_on_a_friend():
    table = knowing({"force_suppression": 16}, rebel=rebel(at=(2, 0), skills=GRIP), ally=trooper())
    assert "force_suppression" not in table.powers()
    table.use("rebel", "force_grip", "ally", dice={"rebel": [11], "ally": [10]})
    assert table.choice() == ("force_suppression", "rebel")


def test_it_hurls_a_foe_into_a_wall_and_throws_what_lies_about():
    assert telekinetic(walls=[(10, -5, 10, 5)]).best("aggressor").options["mode"] == "hurl"
    best = telekinetic(rebel=rebel(at=(3, 0)), crate=crate(hp=40)).best("aggressor")
    assert (best.options["mode"], best.options["object"]) == ("throw", "crate")


def test_it_throws_down_whom_it_holds_aloft():
    table = telekinetic()
    table.use("adept", "apportation", "rebel", height=8, dice={"adept": [9], "rebel": [12]})
    assert (table.best().options["mode"], table.best().chance) == ("hurl", 1)


def test_it_disarms_only_with_a_friend_to_profit_by_it():
    def disarms(table):
        return any(one.options.get("mode") == "disarm" for one in table.offered())

    assert disarms(telekinetic(ally=trooper()))
    assert not disarms(telekinetic())


def test_it_leaps_to_a_distant_foe():
    table = Skirmish(adept=swordsman({"flying_leap": 15}), rebel=rebel(at=(16, 0)))
    assert table.choice() == ("flying_leap", "rebel")


def test_a_shooter_rises_above_beasts_once_and_never_above_guns():
    user = gunner({"levitation": 15})
    assert "levitation" not in Skirmish(adept=user).powers()
    table = Skirmish(adept=user, rebel=beast())
    assert table.choice() == ("levitation",)
    table.use("adept", "levitation", height=4, dice={"adept": [10]})
    assert table.choice() == ("attack", "rebel")


def test_it_soothes_only_a_beast():
    table = knowing({"beast_soother": 15}, hound=beast(at=WEST))
    assert table.choice() == ("beast_soother", "hound")


def test_a_fist_uses_force_strike_unless_armour_would_stop_it():
    skills = {"force_strike": 16, "karate": 16}
    for dr, used in ((0, True), (8, False)):
        table = Skirmish(adept=adept(skills, st=14), rebel=rebel(at=(1, 0), dr=dr))
        assert ("force_strike" in table.powers()) == used


def test_it_feints_against_a_parry_that_it_cannot_otherwise_beat():
    fencer = {"force_sword": SWORD["force_sword"] | {"parry": 15}}
    foe = rebel(at=(2, 0), skills={"force_sword": 10}, weapons=fencer)
    assert Skirmish(adept=swordsman({"force_sword": 16}), rebel=foe).choice() == ("feint", "rebel")


def test_it_holds_its_breath_only_without_air():
    table = knowing({"hold_breath": 15})
    assert "hold_breath" not in table.powers()
    table.impose("adept", "suffocating")
    assert "hold_breath" in table.powers()


def test_it_steels_its_will_only_against_the_force():
    def steels(foe):
        offered = knowing({"meditation": 19}, rebel=foe).offered()
        return any(one.options.get("mode") == "increase_will" for one in offered)

    assert steels(rebel(skills={"force_grip": 15}, weapons={}))
    assert not steels(rebel())


def test_alone_it_makes_its_foe_overlook_it():
    best = knowing({"hallucination": 15}).best()
    assert (best.power, best.options["unseen"]) == ("hallucination", "adept")


def test_it_heats_a_foe_only_for_want_of_better_and_then_keeps_at_it():
    skills, foe = {"control_temperature": 16}, rebel(at=(1, 0), dr=4)
    assert "control_temperature" not in Skirmish(adept=gunner(skills), rebel=foe).powers()
    table = knowing(skills, rebel=foe)
    assert table.choice() == ("control_temperature", "rebel")
    table.use("adept", "control_temperature", "rebel", dice={"adept": [10], "rebel": [10]})
    assert table.choice() == ("wait",)


def test_it_cures_a_friend_and_leaves_slow_healing_until_no_foe_is_left():
    table = knowing({"healing": 19}, ally=trooper())
    table.impose("ally", "terrible_pain")
    assert (table.best().options["mode"], table.best().targets) == ("affliction", ("ally",))
    table = knowing({"healing": 12}, ally=trooper(resources={"hp": 3}))
    assert "healing" not in table.powers("healer")
    table.impose("rebel", "dead")
    assert table.choice() == ("healing", "ally")


@pytest.mark.parametrize(("by", "dead"), [(-59, False), (-60, True)])
def test_typed_hp_at_five_times_below_zero_is_death(by, dead):
    table = knowing(GRIP)
    table.do("adjust", actor="rebel", resource="hp", by=by)
    assert ("force_grip" not in table.powers()) == dead
    assert (table.best(actor="rebel").reason == "Cannot act: dead.") == dead


def test_a_sheet_whose_fist_is_a_gun_has_nothing_for_close_combat():
    armed = {"weapons": {"fist": CARBINE["carbine"]}}
    table = Skirmish(adept=adept(GUNS | {"flying_leap": 14, "force_strike": 14}, **armed))
    assert (table.best().title, *table.choice()) == ("Fist on rebel", "attack", "rebel")


def test_a_mind_trick_says_what_is_suggested():
    assert "“Leave us alone.”" in knowing({"suggest": 16}).best().title
