"""A request whose reply was lost comes again, and must be told what it was told the first time."""

from tests.server.foundry.npcs.turns import LONG, shot_at_the_hero


async def twice(fight, do, form=(), **args):
    request = {"do": do, "id": do, "form": dict(form), "args": args}
    assert await fight.bridge.request(request) == {"ok": True}
    await fight.settle()
    seq = fight.table.state.seq
    assert await fight.bridge.request(request) == {"ok": True}
    assert fight.table.state.seq == seq


async def test_a_turn_that_was_played_undone_and_redone_is_never_said_to_have_failed(fight):
    await fight.step()
    await twice(fight, "play_choice", **(await fight.buttons())[0])
    await shot_at_the_hero(fight)
    await fight.answer()
    await fight.wait(LONG)
    await twice(fight, "undo_turn", **(await fight.buttons("undo_turn"))[0])
    await twice(fight, "redo", **(await fight.buttons("redo"))[0])
    assert fight.actions("Ana") == 1


async def test_a_new_temperament_is_added_once(fight):
    await twice(fight, "add_temperament", {"new": "Sly"})
