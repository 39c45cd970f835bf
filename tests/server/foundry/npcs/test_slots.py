"""Initiative slots that belong to a side."""

import pytest

from tests.server.foundry.npcs.turns import LONG, shot_at_the_hero


@pytest.fixture
async def slot(fight):
    """The tracker stands on the open slot that Ana rolled."""
    fight.claims = {(1, "Hero"): "Hero"}
    await fight.step()
    return fight


async def test_open_slots_are_claimed_for_automatic_npcs_and_never_for_a_player(slot):
    slot.defeated.add("Ana")
    await slot.set("mode", "automatic")
    await shot_at_the_hero(slot)
    assert slot.claims[1, "Ana"] == "Bo"
    await slot.answer()
    await slot.wait(LONG)
    assert (slot.standing, slot.actions("Ana"), slot.actions("Bo")) == ((2, "Hero"), 0, 1)
    assert (2, "Hero") not in slot.claims
    assert "Waiting for someone to claim" in await slot.text()


async def test_one_click_claims_a_slot_and_plays_it_and_an_automatic_friend_waits(slot):
    await slot.set("mode", "automatic", "Bo")
    await slot.wait(LONG)
    assert (1, "Ana") not in slot.claims
    await slot.choose()
    assert await slot.buttons() == []
    await shot_at_the_hero(slot)
    assert (slot.claims[1, "Ana"], slot.actions("Ana")) == ("Ana", 1)


async def test_the_gm_gives_a_slot_to_another_whose_choices_then_show(slot):
    assert "Or give this slot to Bo" in await slot.text()
    await slot.choose(-1)
    await slot.wait(LONG)
    assert (slot.claims[1, "Ana"], slot.actions("Bo")) == ("Bo", 0)
    assert (await slot.press("npc_turn"))["title"] == "Bo, round 1"
    assert await slot.buttons()


@pytest.mark.parametrize("change", ["pause", "vanish"])
async def test_a_claimed_slot_is_chosen_for_again_if_something_came_between(slot, change):
    await slot.choose()
    if change == "pause":
        await slot.press("pause_npcs")
    else:
        slot.tokens["Hero"]["hidden"] = True
    await slot.wait(LONG)
    assert (slot.standing, slot.actions("Ana")) == ((1, "Ana"), 0)
    assert await slot.buttons()
