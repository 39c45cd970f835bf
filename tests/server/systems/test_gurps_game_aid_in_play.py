"""Kyberlink and GURPS Game Aid at one table: its statuses, its rolls and its maneuvers."""

import pytest

from kyberlink_rules.core.game import Bearing, Incoming
from kyberlink_server.systems.gurps_game_aid import GurpsGameAid
from tests.server.game_aid_actors import jedi, knight, listing, loaded, rolled
from tests.server.world import OTHER, TOKEN, WHO, World

SYSTEM = GurpsGameAid()
MODIFIERS = "system.conditions.self.modifiers"
SKILLS = {"Levitation": 14, "Deflect Energy": 14, "Deflect Missile": 12, "Meditation": 14}
GUNS = [
    {"name": "Carbine", "mode": "Burst", "level": 12, "damage": "5d(5) burn", "range": "90/270"},
    {"name": "Jägers Bow", "level": 12, "damage": "2d imp", "range": "x15/x20"},
]


async def seated(journal, actor=None):
    world = World(journal, "gurps", actor or jedi(SKILLS))
    world.bystander = jedi(ranged=listing(GUNS))
    await world.settle()
    return world


async def target_for(world, power="levitation"):
    reply = await world.play("use", actor=TOKEN, power=power, dice={WHO: [16]})
    return reply["rolls"][0]["target"]


async def test_a_pool_of_1_0_counts_the_other_way(journal):
    world = await seated(journal, loaded(knight()))
    await world.play("adjust", actor=WHO, resource="fp", by=-3)
    await world.play("adjust", actor=WHO, resource="hp", by=1)
    assert (world["system.HP.damage"], world["system.FP.damage"]) == (1, 3)
    await world.edit("system.HP.damage", 5)
    assert (await world.hero())["resources"]["hp"] == 6


async def test_in_1_0_a_lower_maximum_is_no_injury(journal):
    world = await seated(journal, loaded(knight()))
    await world.play("impose", target=WHO, status="confused")
    await world.edit("system.HP.max", 10)
    assert ((await world.hero())["resources"]["hp"], world["system.HP.damage"]) == (8, 2)
    assert await world.statuses() == {"confused"}
    await world.edit("system.HP.damage", 3)
    assert await world.statuses() == set()


@pytest.mark.parametrize(
    ("status", "target"),
    [("shock3", 11), ("mild_pain", 13), ("severe_pain", 10), ("nauseated", 12), ("kneel", 14)],
)
async def test_a_status_that_the_gm_sets_counts_once_and_gets_no_twin(journal, status, target):
    world = await seated(journal)
    world.show(status)
    await world.settle()
    assert (world.icons, world.modifiers) == ([status], {})
    assert await target_for(world) == target


async def test_shock_shows_as_the_systems_own_of_that_size_and_counts_once(journal):
    world = await seated(journal)
    await world.play("harm", target=WHO, amount=1)
    assert (world.icons, world.modifiers) == (["shock1"], {})
    await world.play("harm", target=WHO, amount=2)
    assert (world.icons, world.modifiers) == (["shock3"], {})
    assert await target_for(world) == 11


@pytest.mark.parametrize(
    ("threshold", "icon", "lent"),
    [
        ("High", "moderate_pain", 0),
        ("Usual", "severe_pain", 0),
        ("Low", "kyberlink-severe_pain", 1),
    ],
)
async def test_pain_shows_as_the_status_that_has_its_penalty(journal, threshold, icon, lent):
    world = await seated(journal, jedi(ads=[f"{threshold} Pain Threshold"]))
    await world.play("impose", target=WHO, status="severe_pain")
    assert (world.icons, len(world.modifiers)) == ([icon], lent)


async def test_the_systems_agony_is_only_an_icon_so_its_penalty_is_lent(journal):
    world = await seated(journal)
    await world.play("impose", target=WHO, status="agony")
    assert world.icons == ["agony", "prone"]
    assert list(world.modifiers.values()) == [
        {MODIFIERS: "-4 Agony #dodge #parry #block @combatmod"}
    ]


async def test_upkeep_is_lent_while_it_lasts_and_is_never_read_back(journal):
    world = await seated(journal)
    await world.play("use", actor=TOKEN, power="levitation", dice={WHO: [10]})
    text = "-1 Maintaining Levitation #dx #iq #melee #ranged #skill #spell @combatmod"
    assert {MODIFIERS: text} in world.modifiers.values()
    assert await target_for(world, "deflect_energy") == 13
    await world.play("release", actor=WHO, power="levitation")
    assert world.modifiers == {}


@pytest.mark.parametrize(
    ("on", "setting", "values"),
    [
        (
            "melee dodge",
            {"allMeleeRolls": " nahkampf, cc"},
            ["+2 Edge #nahkampf #dodge @combatmod"],
        ),
        ("melee dodge", {"autoAdd": False}, []),
        ("dx_skills", None, []),
    ],
)
def test_a_modifier_has_the_worlds_tags_or_is_left_as_a_reminder(on, setting, values):
    changes = SYSTEM.changes(
        None, Bearing("Edge", on, 2, ""), {"gurps.use-tagged-modifiers": setting}
    )
    assert [change.value for change in changes] == values


async def test_concentration_takes_the_maneuver_and_another_maneuver_breaks_it(journal):
    world = await seated(journal)
    world.combats = [{"combat": "Combat.c", "round": 1, "combatant": "c1", "token": TOKEN}]
    await world.settle()
    await world.play("use", actor=TOKEN, power="meditation")
    assert world.calls == [("replaceManeuver", "concentrate")]
    await world.edit("system.conditions.maneuver", "concentrate")
    assert await world.statuses() == {"concentrating"}
    await world.edit("system.conditions.maneuver", "attack")
    assert (await world.statuses(), len(world.calls)) == (set(), 1)


@pytest.mark.parametrize(
    "message",
    [
        rolled("Carbine (Burst)", "failure"),
        rolled("Carbine (Burst)", "crit success"),
        rolled("Carbine (Burst)", type="weapon-parry"),
        {"content": "<div class='roll-message'><span class='gurpslink success' data-action='é'>"},
        {"content": "<div class='roll-message'><![bad"},
        {"content": 7},
        {},
    ],
    ids=["miss", "critical hit", "parry", "bad link", "bad HTML", "no text", "nothing"],
)
def test_only_a_hit_that_allows_a_defence_is_an_attack(message):
    assert SYSTEM.attack_in(message, None) is None


def test_an_attack_by_nobody_known_keeps_its_name():
    assert SYSTEM.attack_in(rolled("Judo Throw", melee=True), None) == Incoming(
        weapon="judo_throw", ranged=False
    )


@pytest.mark.parametrize(
    ("weapon", "skills"),
    [
        ("Carbine (Burst)", ["Deflect Energy"]),
        ("Jägers Bow", ["Deflect Missile"]),
        ("Choke", []),
        ("Thing", ["Deflect Energy (as against 3d)", "Deflect Missile (as against 3d)"]),
    ],
)
async def test_a_hit_offers_the_deflect_skill_that_suits_the_weapon(journal, weapon, skills):
    world = await seated(journal)
    await world.attack(rolled(weapon), by=OTHER)
    offered = [button["reaction"] for button in await world.buttons()]
    assert offered == [skill + effort for skill in skills for effort in ("", " with Extra Effort")]


async def test_one_click_deflects_and_pays_and_undo_takes_it_back(journal):
    world = await seated(journal)
    await world.attack(rolled("Carbine (Burst)"))
    await world.react("Deflect Energy with Extra Effort")
    assert world["system.FP.value"] == 11
    await world.play("undo")
    assert world["system.FP.value"] == 12
