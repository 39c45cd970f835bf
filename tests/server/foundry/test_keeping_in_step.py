"""Sheets, wound levels and the Destiny pool, kept in step with a constructed world."""

import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.server.actors import d6_actor, d6_skill, ffg_actor, item
from tests.server.world import WHO, World

WOUNDS, STRAIN = "system.stats.wounds.value", "system.stats.strain.value"
COMMITTED, LEVEL = "system.stats.forcePool.value", "system.wounds.value"
DARK_SIDE = {"custom_field_1": "Dark Side Points"}


@pytest.fixture
async def enter(journal):
    worlds = []

    async def enter(*details, **more):
        worlds.append(World(journal, *details, **more))
        await worlds[-1].settle()
        return worlds[-1]

    yield enter
    assert not any(world.warnings for world in worlds)


@pytest.fixture
async def ffg(enter):
    defense = {"upgrade0": {"name": "Control: Upgrade Difficulty", "islearned": True}}
    sense = item("forcepower", "Sense", upgrades=defense)
    exile = ffg_actor("character", sense, stats={"forcePool": {"value": 0, "max": 2}})
    return await enter("starwarsffg", exile, {"dPoolLight": 3, "dPoolDark": 2})


def jedi(type="character", **system):
    power = item("manifestation", "Life Detection"), item("manifestation", "Danger Sense")
    return d6_actor(type, d6_skill("Sense", "met", 24), *power, **system)


async def keeping_up(world):
    await world.play(
        "use", actor=WHO, power="danger_sense", options={"keep_up": True}, dice={WHO: [30]}
    )
    assert (await world.hero())["sustaining"] == ["danger_sense"]
    return world


async def wound(world, status):
    await world.play("impose", target=WHO, status=status)
    await world.play("wait", seconds=10)  # to get up again


async def destiny(world):
    """In the rules, and in Foundry."""
    ours = (await world.send("look"))["table"]["destiny"]
    return (ours["light"], ours["dark"]), tuple(world.settings.values())


async def flip(world):
    (light, dark), _ = await destiny(world)
    return await world.send("configure", table={"destiny": {"light": light - 1, "dark": dark + 1}})


@pytest.mark.parametrize(("chosen", "played"), [("", "d6"), ("d6_pi", "d6_pi"), ("ffg", "d6")])
async def test_a_new_table_plays_the_worlds_choice_if_its_system_has_it(enter, chosen, played):
    assert (await enter("od6s", d6_actor(), ruleset=chosen)).table.game.id == played


async def test_an_existing_table_keeps_its_ruleset_within_its_system_only(enter):
    journal = (await enter("od6s", d6_actor(), ruleset="d6_pi")).journal
    fork = await enter("nonex-ist-od6s", d6_actor(), ruleset="d6")
    assert (fork.table.game.id, (await fork.report())["ruleset"]) == ("d6_pi", "d6_pi")
    with pytest.raises(NotAllowed, match="and this world does not"):
        await World(journal, "starwarsffg", ffg_actor()).report()


async def test_a_new_table_takes_the_worlds_destiny_pool_and_its_flips(ffg):
    assert await destiny(ffg) == ((3, 2), (3, 2))
    ffg.settings |= {"dPoolLight": 2, "dPoolDark": 3}
    await ffg.settle()
    assert await destiny(ffg) == ((2, 3), (2, 3))


async def test_a_flip_is_ordered_until_it_is_seen_and_applied_once(ffg):
    await flip(ffg)
    lost = await ffg.report()
    ffg.restart()
    assert (await ffg.report())["counts"] == lost["counts"]
    ffg.obey(lost | {"counts": lost["counts"][:1]})  # the tab closes half way
    ffg.restart()
    await ffg.settle()
    assert await destiny(ffg) == ((2, 3), (2, 3))


async def test_a_flip_by_hand_that_crosses_ours_is_kept_and_outlasts_its_undoing(ffg):
    ours = await flip(ffg)
    await ffg.report()
    ffg.settings |= {"dPoolLight": 2, "dPoolDark": 3}
    await ffg.settle()
    assert await destiny(ffg) == ((1, 4), (1, 4))
    await ffg.play("undo", seq=ours["seq"])
    assert await destiny(ffg) == ((2, 3), (2, 3))


async def test_a_pool_that_the_rules_cannot_hold_is_put_back(ffg):
    ffg.settings |= {"dPoolLight": -2, "dPoolDark": 5000}
    await ffg.settle()
    assert await destiny(ffg) == ((0, 2), (0, 2))
    assert ffg.warnings.pop().startswith("5,000 is too many")


async def test_wounds_go_both_ways_and_a_crossing_edit_counts_too(ffg):
    await ffg.send("harm", target=WHO, amount=3)
    await ffg.report()
    await ffg.edit(WOUNDS, 2)
    assert (ffg[WOUNDS], (await ffg.hero())["resources"]["wounds"]) == (5, 5)
    await ffg.edit(STRAIN, "4")
    assert (await ffg.hero())["resources"]["strain"] == 4


async def test_clearing_the_committed_die_on_the_sheet_ends_its_power(ffg):
    await ffg.play("use", actor=WHO, power="sense", options={"control": "defense"})
    assert (ffg[COMMITTED], (await ffg.hero())["sustaining"]) == (1, ["sense"])
    await ffg.edit(COMMITTED, 0)
    assert (ffg[COMMITTED], (await ffg.hero())["sustaining"], ffg.icons) == (0, [], [])


async def test_a_rivals_strain_goes_to_its_wounds(enter):
    rival = await enter("starwarsffg", ffg_actor("rival"))
    await rival.play("adjust", actor=WHO, resource="strain", by=2)
    assert rival[WOUNDS] == 2
    assert "strain" not in rival["system.stats"]


async def test_the_systems_own_status_counts_and_is_shown_once(ffg):
    await ffg.play("impose", target=WHO, status="staggered", seconds=60)
    ffg.show("starwarsffg-staggered")
    await ffg.settle()
    assert (ffg.icons, await ffg.statuses()) == (["starwarsffg-staggered"], {"staggered"})


async def test_points_go_both_ways(enter):
    world = await enter("od6s", d6_actor(custom1={"value": ""}), DARK_SIDE)
    await world.play("adjust", actor=WHO, resource="force_points", by=-1)
    await world.play("adjust", actor=WHO, resource="dark_side_points", by=1)
    await world.edit("system.characterpoints.value", 9)
    assert (world["system.fatepoints.value"], world["system.custom1.value"]) == (1, 1)
    assert (await world.hero())["resources"]["character_points"] == 9


async def test_an_edit_that_the_rules_refuse_is_put_back_and_costs_no_other(enter):
    world = await enter("od6s", d6_actor())
    world["system.fatepoints.value"] = -1
    await world.edit("system.characterpoints.value", 9)
    assert (world["system.fatepoints.value"], world["system.characterpoints.value"]) == (2, 9)
    assert world.warnings.pop() == "Force Points cannot go below 0."


@pytest.mark.parametrize(("typed", "points"), [("", 1), ("0", 1), ("2", 2)])
async def test_dark_side_points_survive_being_given_a_field(enter, typed, points):
    world = await enter("od6s", d6_actor(custom1={"value": typed}))
    await world.play("adjust", actor=WHO, resource="dark_side_points", by=1)
    world.settings |= DARK_SIDE
    await world.settle()
    assert int(world["system.custom1.value"]) == points
    assert (await world.hero())["resources"]["dark_side_points"] == points


@pytest.mark.parametrize(
    ("table", "levels"),
    [
        (1, [1, 2, 5, 6, 7, 8]),
        (2, [1, 2, 4, 5, 6, 7]),
        (3, [1, 2, 3, 4, 5, 6]),
        (4, [0, 1, 2, 3, 4, 5]),  # it has no stun
        (5, [0, 1, 2, 2, 3, 4]),  # nor has this incapacitation
    ],
)
async def test_each_wound_is_written_under_the_worlds_table(enter, table, levels):
    world = await enter("od6s", d6_actor(), {"deadliness": table})
    wounds = ("stunned", "wounded", "wounded_twice", "incapacitated", "mortally_wounded", "dead")
    for status, level in zip(wounds, levels, strict=True):
        await world.play("impose", target=WHO, status=status)
        assert world[LEVEL] == level
        assert status in await world.statuses()


async def test_the_sheets_wound_level_is_taken_as_it_stands(enter):
    world = await enter("od6s", d6_actor(wounds={"value": 2}))
    assert await world.statuses() == {"wounded"}
    for level, statuses in [(3, {"wounded_twice"}), (2, {"wounded"}), (0, set())]:
        await world.edit(LEVEL, level)
        assert (world[LEVEL], await world.statuses()) == (level, statuses)


async def test_a_stun_from_before_kyberlink_has_worn_off(enter):
    world = await enter("od6s", d6_actor(wounds={"value": 1}, stuns={"value": 1}))
    assert await world.statuses() == set()


@pytest.mark.parametrize(
    ("type", "before", "path", "value", "statuses"),
    [
        ("character", 0, LEVEL, 1, {"stunned"}),
        ("npc", 0, LEVEL, 1, {"wounded"}),
        ("character", 2, "system.stuns.value", 1, {"stunned", "wounded"}),
    ],
)
async def test_a_wound_or_stun_on_the_sheet_drops_what_is_kept_up(
    enter, type, before, path, value, statuses
):
    world = await keeping_up(await enter("od6s", jedi(type, wounds={"value": before})))
    await world.edit(path, value)
    assert ((await world.hero())["sustaining"], await world.statuses()) == ([], statuses)
    assert world[path] == value


async def test_healing_on_the_sheet_drops_nothing(enter):
    world = await keeping_up(await enter("od6s", jedi(wounds={"value": 3})))
    await world.edit(LEVEL, 2)
    await world.edit(LEVEL, 0)
    assert (await world.hero())["sustaining"] == ["danger_sense"]


async def test_the_systems_tally_of_our_own_stun_is_no_second_stun(enter):
    world = await enter("od6s", d6_actor())
    await world.send("harm", target=WHO, level="stunned")
    world.obey(await world.report())
    seq = world.table.state.seq
    await world.edit("system.stuns.value", 1)
    assert (world[LEVEL], world.table.state.seq) == (1, seq)
    await world.play("wait", seconds=60)
    assert (world[LEVEL], world.icons) == (0, [])


async def test_a_wound_that_the_system_draws_gets_no_icon_of_ours(enter):
    world = await enter("od6s", d6_actor(), {"auto_status": True})
    await wound(world, "wounded")
    assert (world[LEVEL], world.icons) == (2, [])
    world.show("wounded")
    await wound(world, "wounded_twice")
    world.effects = []  # it takes the old icon off before it puts the new one on
    await world.settle()
    world.show("severely_wounded")
    await world.settle()
    assert (world.icons, await world.statuses()) == (["severely_wounded"], {"wounded_twice"})
    await world.edit(LEVEL, 0)  # here it would leave its icon on
    assert (world.icons, await world.statuses()) == ([], set())


async def test_a_stun_that_the_table_lacks_keeps_our_icon(enter):
    world = await enter("od6s", d6_actor("npc"), {"auto_status": True})
    await world.play("harm", target=WHO, level="stunned")
    assert (world[LEVEL], world.icons) == (0, ["kyberlink-stunned"])


async def test_the_systems_skull_is_death_and_outlasts_being_redrawn(enter):
    world = await enter("od6s", d6_actor(), {"auto_status": True})
    world.show("dead")
    await world.settle()
    world.effects = [effect for effect in world.effects if effect["statuses"] != ["dead"]]
    await world.settle()
    assert (world[LEVEL], "dead" in await world.statuses()) == (6, True)


async def test_a_level_that_body_points_decide_is_read_but_not_written(enter):
    world = await keeping_up(await enter("od6s", jedi(), {"bodypoints": 1}))
    await world.edit(LEVEL, 2)
    assert (await world.hero())["sustaining"] == []
    await wound(world, "wounded_twice")
    assert (world[LEVEL], world.icons) == (2, ["kyberlink-wounded_twice"])


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize(
    ("before", "ours", "typed", "level", "status"),
    [
        (0, "incapacitated", 2, 4, "incapacitated"),
        (2, "incapacitated", 0, 4, "incapacitated"),
        (3, "incapacitated", 2, 4, "incapacitated"),
        (0, "wounded", 4, 4, "incapacitated"),
    ],
)
async def test_of_two_wound_levels_that_cross_the_worse_stands(
    enter, ordered, before, ours, typed, level, status
):
    world = await enter("od6s", d6_actor(wounds={"value": before}))
    await world.send("impose", target=WHO, status=ours)
    if ordered:
        await world.report()
    await world.edit(LEVEL, typed)
    assert (world[LEVEL], await world.statuses() - {"unconscious", "prone"}) == (level, {status})


async def test_losing_body_points_does_not_heal_a_wound_that_kyberlink_dealt(enter):
    world = await enter("od6s", d6_actor(), {"bodypoints": 1})
    await wound(world, "wounded_twice")
    await world.edit(LEVEL, 2)
    assert await world.statuses() == {"wounded_twice"}


async def test_regaining_body_points_does_not_wound_someone_whom_kyberlink_healed(enter):
    world = await keeping_up(await enter("od6s", jedi(wounds={"value": 3}), {"bodypoints": 1}))
    await world.play("dismiss", target=WHO, status="wounded_twice")
    await world.edit(LEVEL, 2)
    assert (await world.hero())["sustaining"] == ["danger_sense"]
    assert "wounded" not in await world.statuses()


async def test_an_undo_does_not_bring_back_a_wound_beside_one_typed_since(enter):
    world = await enter("od6s", d6_actor(wounds={"value": 2}))
    await world.play("dismiss", target=WHO, status="wounded")
    await world.edit(LEVEL, 3)
    reply = await world.ask("undo")
    assert "Hero has changed since" in reply["error"]["message"]
    assert await world.statuses() == {"wounded_twice"}


async def test_undoing_wounds_that_were_healed_by_hand_leaves_none_owing(ffg):
    await ffg.play("harm", target=WHO, amount=5)
    await ffg.edit(WOUNDS, 2)
    await ffg.play("undo")
    assert ffg[WOUNDS] == 0


async def test_a_stun_that_is_shrugged_off_leaves_the_sheet_with_a_reason(enter):
    skill, power = d6_skill("Control", "met", 24), item("manifestation", "Resist Stun")
    world = await enter("od6s", d6_actor("character", skill, power))
    await world.play(
        "use", actor=WHO, power="resist_stun", options={"keep_up": True}, dice={WHO: [30]}
    )
    await world.edit(LEVEL, 1)
    assert (world[LEVEL], world.warnings.pop()) == (0, "Hero shrugs off the stun.")


async def test_an_old_icon_for_a_milder_wound_does_not_heal_the_sheet(journal):
    world = World(journal, "od6s", d6_actor(wounds={"value": 4}))
    world.show("wounded")
    await world.settle()
    assert (world[LEVEL], world.icons) == (4, ["kyberlink-incapacitated"])
