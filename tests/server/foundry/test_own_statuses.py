"""The game system's own statuses, in place of our icons."""

import pytest

from kyberlink_rules.core.game import Bearing
from tests.server import toy
from tests.server.toy import Toy
from tests.server.world import OTHER, TOKEN, WHO

world = toy.world
FIGHT = [{"combat": "Combat.c", "round": 1, "combatant": "hero", "token": TOKEN}]


async def test_the_systems_status_stands_for_ours_and_goes_with_it(world):
    await world.play("impose", target=WHO, status="stunned", seconds=5)
    assert (world.icons, world.modifiers) == (["dazed"], {})
    assert (await world.hero())["statuses"] == {"stunned": 5}  # not imposed again as the GM's
    await world.play("wait", seconds=5)
    assert (world.icons, await world.statuses()) == ([], set())


@pytest.mark.parametrize("end", [list.clear, lambda effects: effects[0].update(disabled=True)])
async def test_deleting_or_disabling_it_ends_the_effect(world, end):
    await world.play("impose", target=WHO, status="stunned", seconds=5)
    end(world.effects)
    await world.settle()
    assert (world.effects, await world.statuses()) == ([], set())


@pytest.mark.parametrize("gm_first", [True, False])
async def test_the_gms_own_is_neither_doubled_nor_taken_away(world, gm_first):
    if gm_first:
        world.show("down")
        await world.settle()
    await world.play("impose", target=WHO, status="prone", seconds=5)
    if not gm_first:
        world.show("down")
        await world.settle()
    assert world.icons == ["down"]
    await world.play("wait", seconds=5)
    assert [(e["statuses"], e.get("ours")) for e in world.effects] == [(["down"], None)]


async def test_the_gms_own_outlasts_a_power_that_holds_the_same_status(world, monkeypatch):
    await world.play("use", actor=WHO, power="levitation", dice={WHO: [9]})
    # Levitating cannot be imposed, so what is tested is that the rules are asked to.
    asked = []
    monkeypatch.setattr(type(world.table.game), "impose", lambda *given: asked.append(given[3]))
    world.show("held")
    await world.settle()
    assert asked == ["levitating"]


@pytest.mark.parametrize("hindrance", ["unlisted", "disabled"])
async def test_our_icon_and_modifier_stand_in_for_one_that_cannot_be_switched_on(world, hindrance):
    if hindrance == "unlisted":
        world.offered = []
    else:
        world.show("dazed", disabled=True)
    await world.play("impose", target=WHO, status="stunned", seconds=5)
    assert "kyberlink-stunned" in world.icons
    assert world.modifiers == {"Stun: −4 to aim": {"system.aim": -4}}


async def test_a_penalty_that_the_gms_status_carries_is_not_lent_as_well(world):
    world.show("reeling")
    await world.settle()
    assert (await world.statuses(), world.modifiers) == ({"stunned"}, {})


async def test_a_status_that_is_only_an_icon_is_lent_its_penalty(world, monkeypatch):
    monkeypatch.setattr(Toy, "carries", lambda *_: False)
    await world.play("impose", target=WHO, status="stunned", seconds=5)
    assert (world.icons, list(world.modifiers)) == (["dazed"], ["Stun: −4 to aim"])


async def test_a_change_of_grade_swaps_the_status_and_ends_nothing(world, monkeypatch):
    await world.play("impose", target=WHO, status="stunned", seconds=5)
    stun = Bearing("Stun", "aim", -4, "−4 to aim", "stunned")
    monkeypatch.setattr(Toy, "showing", lambda _, status, given: given == [stun] and "reeling")
    await world.settle()
    assert (world.icons, await world.statuses()) == (["reeling"], {"stunned"})


async def test_a_hidden_npc_carries_nothing_until_revealed(world):
    world.hidden = {OTHER}
    await world.settle()
    await world.play("impose", target=OTHER, status="stunned", seconds=5)
    await world.play("impose", target=OTHER, status="poisoned", seconds=5)
    assert world.others == []
    world.hidden = set()
    await world.settle()
    marks = {effect.get("bearing") or effect["statuses"][0] for effect in world.others}
    assert marks == {"dazed", "kyberlink-poisoned", "Poison"}
    world.hidden = {OTHER}
    await world.settle()
    assert world.others == []
    assert set((await world.send("look"))["characters"][OTHER]["statuses"]) >= {"stunned"}


async def test_a_lost_reply_and_a_restart_leave_one_status(world):
    await world.send("impose", target=WHO, status="stunned", seconds=5)
    await world.report()
    world.restart()
    world.obey(await world.report())
    world.restart()
    await world.settle()
    assert (world.icons, (await world.hero())["statuses"]) == (["dazed"], {"stunned": 5})


async def test_effects_that_a_sheets_edit_mode_switches_off_end_nothing(world):
    await world.play("impose", target=WHO, status="stunned", seconds=5)
    world.editing = world.effects[0]["disabled"] = True
    assert (await world.report())["effects"] == []
    world.editing = world.effects[0]["disabled"] = False
    await world.settle()
    assert (world.icons, await world.statuses()) == (["dazed"], {"stunned"})


async def test_a_stance_is_called_for_once_and_only_in_a_fight(world):
    await world.play("impose", target=WHO, status="prone")
    assert world.calls == []
    await world.play("dismiss", target=WHO, status="prone")
    world.combats = FIGHT
    await world.edit("system.turn", "attack")
    await world.play("impose", target=WHO, status="prone")
    await world.settle()
    # The system ignored the call, and the stance that was there before gives nothing up.
    assert (world.calls, await world.statuses()) == ([("spendTurn", "crawl")], {"prone"})


async def test_taking_another_stance_gives_the_status_up(world):
    world.combats = FIGHT
    await world.play("impose", target=WHO, status="prone")
    await world.edit("system.turn", "crawl")
    await world.edit("system.turn", "none")
    assert await world.statuses() == {"prone"}
    await world.edit("system.turn", "attack")
    assert (world.icons, await world.statuses()) == ([], set())
