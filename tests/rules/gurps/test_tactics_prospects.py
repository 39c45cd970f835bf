"""What the tactician is told agrees with what the rules then do."""

from random import Random
from statistics import mean, stdev

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core import engine
from kyberlink_rules.core.attempt import legal_plan
from kyberlink_rules.core.commands import Use
from kyberlink_rules.core.game import Manual, Status
from kyberlink_rules.core.prospects import Hurt, Mend, Sway
from kyberlink_rules.core.records import Effect, Resources
from kyberlink_rules.gurps.aims import Minds, Self, Touched
from kyberlink_rules.gurps.blocks import ResistedByWill
from kyberlink_rules.gurps.conditions import GurpsCondition
from kyberlink_rules.gurps.durations import Grant, Inflict, Maintain
from kyberlink_rules.gurps.game import Gurps
from kyberlink_rules.gurps.skill import Mode, Skill
from kyberlink_rules.gurps.skills import SKILLS
from kyberlink_rules.gurps.skills.force_lightning import Bolts, InLine
from kyberlink_rules.gurps.skills.steal_vitality import Drain
from kyberlink_rules.tactics.courses import Repertoire
from kyberlink_rules.tactics.fray import Fray
from tests.rules.gurps.npcs import CARBINE, SWORD, Skirmish, adept, beast, rebel, trooper
from tests.rules.table import crate

GURPS = GAMES["gurps"]
EVERY_SKILL = {skill.id: 16 for skill in SKILLS}
FOR_A_FIGHT = {
    *("apportation", "beast_soother", "breaking_blow", "confuse", "control_energy"),
    *("control_other", "control_temperature", "flying_leap", "force_grip", "force_lightning"),
    *("force_shout", "force_strike", "force_suppression", "hallucination", "healing"),
    *("hold_breath", "insignificance", "levitation", "malacia", "meditation", "steal_vitality"),
    *("suggest", "attack", "feint", "call_dark_side", "final_strike"),
}


def melee(user, **settings):
    guarded = {"force_grip": 14, "immovable_stance": 14, "deflect_missile": 13, "force_sword": 16}
    table = Skirmish(
        seed=1,
        settings=settings,
        walls=[(6, -9, 6, -1)],
        adept=user,
        rebel=rebel(at=(1, 0), traits={"force_susceptibility": 1}),
        knight=rebel(at=(2, -1), skills=guarded, weapons=SWORD, will=17),
        droid=rebel(at=(3, 3), kind="droid", traits={"shielded": 1}),
        hound=beast(at=(0, 2)),
        ally=trooper(hp=20, resources={"hp": 15}),
        crate=crate(at=(1, 1)),
    )
    table.use("knight", "force_grip", "ally", dice={"knight": [12], "ally": [10]})
    table.impose("ally", "severe_pain")
    return table


def tables():
    hurt = {"hp": 3, "dark_side_penalty": 2}
    yield melee(adept(EVERY_SKILL, st=14, weapons=CARBINE, resources=hurt))
    spent = melee(adept(EVERY_SKILL, st=14, resources={"fp": 0}), darkness=3, force_level=-1)
    spent.impose("adept", "suffocating")
    yield spent
    yield Skirmish(adept=adept(EVERY_SKILL, weapons=SWORD), rebel=rebel(at=(15, 0)))
    yield Skirmish(adept=adept({"control_temperature": 14}))
    boxer = adept({"breaking_blow": 16}, st=16, resources={"dark_side_penalty": 1})
    yield Skirmish(adept=boxer, rebel=rebel(at=(1, 0)))
    dying = melee(adept(EVERY_SKILL, resources={"dark_side_penalty": 10}))
    dying.impose("adept", "mortally_wounded")
    yield dying


def uses(fray):
    """Every idea, with each extra, on each subject and on all at once."""
    repertoire = Repertoire(fray)
    for notion in repertoire.notions(merciful=True):
        power, idea = notion.power, notion.idea
        ids = [] if idea.aim == "nobody" else [one.id for one in repertoire.subjects(idea)]
        groups = [(id,) for id in ids] + [("rebel", "knight")] * (idea.most > 1)
        for targets in groups or [()]:
            for extra in ({}, *idea.extras):
                yield Use("adept", power.id, targets, {**idea.options, **extra})


def test_the_powers_for_a_fight_have_ideas_and_their_chance_is_the_previews():
    with_ideas, weighed = set(), set()
    for table in tables():
        fray = Fray(table.state, GURPS, "adept")
        for use in uses(fray):
            with_ideas.add(use.power)
            if (plan := legal_plan(fray.play, use)) and (prospect := plan.prospect()):
                weighed.add(use.power)
                assert prospect.chance == pytest.approx(float(plan.preview().chance)), use
    assert weighed == with_ideas == FOR_A_FIGHT


def sampled(table, use, who, runs=250):
    """The HP lost in each run, and the conditions begun."""
    rng, before = Random(1), table.hp(who)
    for _ in range(runs):
        changes = engine.resolve(table.state, use, rng, GAMES).changes
        left = changes.get((Resources, who))
        begun = {
            r.condition for r in changes.values() if isinstance(r, Effect) and r.subject == who
        }
        yield before - left.values["hp"] if left else 0, begun


def agrees(expected, samples):
    """Within three standard errors."""
    return abs(expected - mean(samples)) <= 3 * stdev(samples) / len(samples) ** 0.5


@pytest.mark.parametrize(
    ("power", "options"),
    [
        ("attack", {"weapon": "carbine"}),
        ("attack", {"weapon": "force_sword", "location": "arm"}),
        ("force_grip", {}),
        ("force_lightning", {}),
        ("force_strike", {"mode": "lethal", "location": "vitals"}),
        ("apportation", {"mode": "hurl"}),
        ("apportation", {"mode": "throw", "object": "crate"}),
    ],
)
def test_expected_damage_is_what_play_deals(power, options):
    skills = EVERY_SKILL | {"beam_weapons": 13, "force_sword": 14, "karate": 16}
    table = Skirmish(
        adept=adept(skills, st=16, weapons=CARBINE | SWORD),
        rebel=rebel(at=(1, 0), dr=2),
        crate=crate(at=(0, 1), hp=20),
        walls=[(4, -5, 4, 5)],
    )
    (hurt,) = (r for r in table.prospect(power, "rebel", **options).results if type(r) is Hurt)
    runs = sampled(table, Use("adept", power, ("rebel",), options), "rebel")
    assert agrees(hurt.points, [lost for lost, _ in runs])


def test_the_chances_to_fell_and_to_kill_are_those_of_play():
    """One who is at 0 HP already is felled only by what happens at once."""
    table = Skirmish(
        adept=adept({"beam_weapons": 16}, weapons=CARBINE),
        rebel=rebel(at=(2, 0), resources={"hp": 0}),
    )
    (hurt,) = (r for r in table.prospect("attack", "rebel").results if type(r) is Hurt)
    fates = [begun for _, begun in sampled(table, Use("adept", "attack", ("rebel",)), "rebel", 500)]
    dying = {"dead", "mortally_wounded"}
    assert agrees(hurt.kills, [bool(one & dying) for one in fates])
    assert agrees(hurt.fells, [bool(one & {*dying, "unconscious"}) for one in fates])


def test_the_chance_that_a_surge_stops_a_droid_is_that_of_play():
    table = Skirmish(adept=adept({"control_energy": 14}), rebel=rebel(kind="droid", hp=18, dr=4))
    (stops,) = table.prospect("control_energy", "rebel", mode="surge").results
    runs = sampled(table, Use("adept", "control_energy", ("rebel",), {"mode": "surge"}), "rebel")
    assert agrees(stops.chance, ["powered_down" in begun for _, begun in runs])


def homebrew(aim, *blocks, rolled=True, **cast):
    skill = Skill("novelty", "Novelty", "", (Mode("use", "Use", aim, blocks, rolled),), Manual(""))
    user = adept({"novelty": 15, "beam_weapons": 10}, weapons=CARBINE)
    return Skirmish(seed=1, games={"gurps": Gurps([*SKILLS, skill])}, adept=user, **cast)


def condition(**traits):
    return GurpsCondition("novel", Status("novel", "Novel", "", "", ""), **traits)


@pytest.mark.parametrize(
    "result",
    [
        Inflict(condition(stops_actions=True), 60),
        Inflict(condition(blinds=True), 60),
        Inflict(condition(dx_skills=-6), 60),
        Maintain(condition(enthralls=True)),
        Maintain(condition(saps=lambda effect: 3)),
        Drain(),
    ],
)
def test_a_new_skill_that_hinders_is_used_on_the_weaker_foe(result):
    table = homebrew(
        Minds(several=False), ResistedByWill(), result, other=rebel(at=(-8, 0), will=6)
    )
    assert table.choice() == ("novelty", "other")


def test_a_new_skill_of_bolts_is_used():
    table = homebrew(InLine(), Bolts(), rolled=False)
    assert table.choice() == ("novelty", "rebel")


def test_a_new_boon_is_used_once_on_the_user_or_a_friend():
    ward = Grant(condition(defenses=5, dx_skills=5))
    for table, targets in (
        (homebrew(Self(), ward), ()),
        (homebrew(Touched(), ward, ally=trooper()), ("ally",)),
    ):
        assert table.choice() == ("novelty", *targets)
        table.use("adept", "novelty", *targets, dice={"adept": [10]})
        assert "novelty" not in table.powers()


def test_a_new_skill_that_does_nothing_in_a_fight_is_never_used():
    charm = Grant(condition(skill_bonuses={"singing": 4}))
    assert "novelty" not in homebrew(Self(), charm).powers()


def test_healing_counts_only_what_is_missing():
    table = Skirmish(adept=adept({"healing": 19}), ally=trooper(resources={"hp": 7}))
    prospect = table.prospect("healing", "ally")
    assert [type(result) for result in prospect.results] == [Mend]
    assert "3 FP" in [toll.words for toll in prospect.tolls]


def test_upkeep_is_weighed_below_skill_15():
    def burdened(level):
        results = (
            Skirmish(adept=adept({"force_grip": level})).prospect("force_grip", "rebel").results
        )
        return any(type(one) is Sway and one.who == "adept" and one.menace < 0 for one in results)

    assert burdened(14)
    assert not burdened(15)
