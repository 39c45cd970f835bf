"""What both rulesets tell the tactician is what their rules then do."""

from math import sqrt
from random import Random

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core import engine
from kyberlink_rules.core.commands import Use
from kyberlink_rules.core.game import Manual, Status
from kyberlink_rules.core.prospects import Enthrall, Hurt
from kyberlink_rules.core.records import Effect
from kyberlink_rules.d6.ability import Ability, Mode, Step
from kyberlink_rules.d6.aims import Oneself, Others
from kyberlink_rules.d6.blocks import Grant, InjureByMargin, Keep
from kyberlink_rules.d6.codes import Code
from kyberlink_rules.d6.conditions import D6Condition
from kyberlink_rules.d6.game import UsingTheForce
from kyberlink_rules.d6.powers import ABILITIES
from kyberlink_rules.d6.terms import At, Opposed
from kyberlink_rules.tactics.courses import Repertoire
from kyberlink_rules.tactics.fray import Fray
from tests.rules.d6 import table
from tests.rules.d6.advice import CARBINE, SABER, Advised, adept, rebel, trooper
from tests.rules.d6.table import POWERS, crate

ARMS = {"carbine": CARBINE, "saber": SABER}
SKILLS = {"blaster": "5D", "lightsaber": "5D", "first_aid": "4D"}
SAMPLES = 400


class Table(Advised, table.Table):
    def __init__(self, ruleset="d6", **seating):
        self.ruleset = ruleset
        super().__init__(**seating)


def melee(ruleset):
    """Everything has someone to be used on."""
    points = {"force_points": 2, "dark_side_points": 2}
    npc = adept(*POWERS, dice="8D", skills=SKILLS, weapons=ARMS, resources=points)
    thug = rebel(1, 0, {"brawling": "6D"}, weapons={"fist": {"skill": "brawling", "damage": "5D"}})
    friends = {"dying": trooper(0, 1), "hurt": trooper(0, -1)}
    t = Table(ruleset, npc=npc, thug=thug, gunman=rebel(7), crate=crate(), **friends)
    t.hurt("dying", "mortally_wounded")
    for who in ("npc", "hurt"):
        t.impose(who, "wounded_twice")
    t.turn(2, 0, "npc")
    return t


def after_the_fight(ruleset):
    t = melee(ruleset)
    for foe in ("thug", "gunman"):
        t.hurt(foe, "dead")
    t.do("end_combat", combat="fight")
    return t


def at_deaths_door(ruleset):
    t = melee(ruleset)
    t.hurt("npc", "incapacitated")
    return t


def duel(ruleset):
    npc = adept("combat_sense", "concentration", skills={"blaster": "3D"}, weapons={"gun": CARBINE})
    return Table(ruleset, npc=npc, foe=rebel(9))


def courses(t):
    repertoire = Repertoire(Fray(t.state, GAMES[t.ruleset], "npc"))
    for notion in repertoire.notions(merciful=True):
        idea = notion.idea
        aims = [()] if idea.aim == "nobody" else [(one,) for one in repertoire.subjects(idea)]
        ways = [idea.options, *({**idea.options, **extra} for extra in idea.extras)]
        found = (repertoire.course(notion, aim, options) for aim in aims for options in ways)
        yield from (course for course in found if course and not course.route.points)


USED = {
    "d6": {
        *("attack", "first_aid", "call_dark_side", "telekinesis", "force_lightning"),
        *("injure_kill", "telekinetic_kill", "inflict_pain", "affect_mind", "control_mind"),
        *("lightsaber_combat", "combat_sense", "danger_sense", "concentration"),
        *("enhance_attribute", "control_pain", "control_anothers_pain", "reduce_injury"),
        *("remain_conscious", "return_another_to_consciousness", "transfer_force"),
        *("accelerate_healing", "accelerate_anothers_healing"),
    },
    "d6_pi": {
        *("attack", "first_aid", "call_dark_side", "telekinesis", "lightning"),
        *("lightsaber_combat", "control_mind", "control_pain"),
    },
}


@pytest.mark.parametrize("ruleset", USED)
def test_every_idea_can_be_played_and_has_the_chance_of_its_preview(ruleset):
    seen = set()
    for scene in (melee, duel, after_the_fight, at_deaths_door):
        t = scene(ruleset)
        for course in courses(t):
            shown = engine.preview(t.play, course.action)
            assert course.prospect.chance == pytest.approx(float(shown.chance)), course.action
            engine.resolve(t.state, course.action, Random(0), GAMES)
            seen.add(course.action.power)
    assert seen == USED[ruleset]


def begun(t, use):
    """The effects of each of many tries, from the same start."""
    rng = Random(1)
    for _ in range(SAMPLES):
        changes = engine.resolve(t.state, use, rng, GAMES).changes.values()
        yield [record for record in changes if isinstance(record, Effect)]


def agrees(chance, outcomes):
    """Within three standard errors."""
    error = sqrt(chance * (1 - chance) / SAMPLES)
    return abs(sum(outcomes) / SAMPLES - chance) <= 3 * error + 0.003


@pytest.mark.parametrize(
    ("ruleset", "power", "options"),
    [
        ("d6", "attack", {"weapon": "carbine"}),
        ("d6", "attack", {"weapon": "carbine", "stun": True}),
        ("d6", "attack", {"weapon": "saber"}),
        ("d6", "injure_kill", {}),
        ("d6", "inflict_pain", {}),
        ("d6", "force_lightning", {"force_point": True}),
        ("d6", "telekinesis", {"mode": "attack", "weight_kg": 100}),
        ("d6_pi", "lightning", {}),
        ("d6_pi", "lightsaber_combat", {}),
    ],
)
def test_expected_harm_is_what_the_dice_bring(ruleset, power, options):
    npc = adept(*POWERS, skills=SKILLS, weapons=ARMS, resources={"force_points": 1})
    absorbs = ["absorb_dissipate_energy"] * (power == "force_lightning")
    skills = {"dodge": "4D", "brawling_parry": "5D", "control": "4D" if absorbs else "0D"}
    body = {"strength": "3D", "perception": "4D"}
    t = Table(ruleset, npc=npc, foe=rebel(1, 0, skills, attributes=body, powers=absorbs))
    hurts = [one for one in t.prospect(power, "foe", **options).results if isinstance(one, Hurt)]
    use = Use("npc", power, ("foe",), options, answers={"absorb": "absorb"} if absorbs else {})
    tries = list(begun(t, use))
    assert hurts[0].fells > 0.03
    for hurt in hurts:
        states = [{e.condition for e in effects if e.subject == hurt.who} for effects in tries]
        assert agrees(hurt.fells, [bool(one & {"unconscious", "dead"}) for one in states])
        assert agrees(hurt.kills, [bool(one & {"mortally_wounded", "dead"}) for one in states])


def test_a_trick_turns_its_subject_as_often_as_expected():
    t = Table("d6_pi", npc=adept(), foe=rebel(5, 0, {"willpower": "3D"}))
    (turn,) = (r for r in t.prospect("control_mind", "foe").results if isinstance(r, Enthrall))
    tries = begun(t, Use("npc", "control_mind", ("foe",)))
    assert 0.2 < turn.chance < 0.8
    assert agrees(turn.chance, [any(e.data.get("turned") for e in effects) for effects in tries])


def condition(**hooks):
    return D6Condition("novel", Status("novel", "Novel", "New.", "is changed", ""), **hooks)


def surer_aim(play, effect, task):
    return Code(3 * (task.skill == "blaster"))


AGAINST = (Step("alter", Opposed()),)
EASY = (Step("control", At("easy")),)


@pytest.mark.parametrize(
    ("mode", "targets"),
    [
        (Mode(Others(), AGAINST, (InjureByMargin(),), hostile=True), ("foe",)),
        (Mode(Others(), AGAINST, (Grant(condition(hinders="pain"), rounds=6),)), ("foe",)),
        (Mode(Others(), AGAINST, (Grant(condition(penalty=3), rounds=6),)), ("foe",)),
        (Mode(Others(), AGAINST, (Keep(condition(commands=True)),)), ("foe",)),
        (Mode(Others(), EASY, (Grant(condition(bonus=surer_aim), rounds=10),)), ("ally",)),
        (Mode(Oneself(), EASY, (Grant(condition(doubles=True), rounds=10),)), ()),
        (Mode(Oneself(), EASY, (Grant(condition(), rounds=10),)), None),
    ],
)
def test_a_homebrew_power_is_used_for_what_its_blocks_do(mode, targets):
    homebrew = Ability("homebrew", "Homebrew", "New.", (mode,), Manual("New."))
    games = {"d6": UsingTheForce([*ABILITIES, homebrew])}
    npc = adept("homebrew", skills={"blaster": "3D"}, weapons={"carbine": CARBINE})
    t = Table(games=games, npc=npc, ally=trooper(0, 2), foe=rebel(12))
    if targets is None:
        assert "homebrew" not in t.offered()
    else:
        assert t.best() == ("homebrew", *targets)
