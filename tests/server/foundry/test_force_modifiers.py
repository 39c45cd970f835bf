"""Force modifiers, as effects with the game system's own changes, and as reminders."""

from msgspec import structs

from kyberlink_rules.core import effects
from kyberlink_rules.core.records import Character, Effect
from kyberlink_server.systems import SYSTEMS
from tests.server import toy
from tests.server.toy import AIM, Toy
from tests.server.world import OTHER, TOKEN, WHO

world = toy.world
UPKEEP = "Upkeep: −1 to aim; +1 to be hit (by hand)"
SHOT = {"flags": {"shot": 15}}


async def levitate(world, who=WHO):
    await world.play("use", actor=who, power="levitation", dice={who: [9]})
    return next(e for e in (world.effects if who == WHO else world.others) if e.get("bearing"))


async def test_upkeep_reaches_the_systems_rolls_while_the_power_lasts(world):
    effect = await levitate(world)
    assert (world.modifiers, effect["warning"]) == ({UPKEEP: {AIM: -1}}, "Upkeep: +1 to be hit")
    seq = world.table.state.seq
    assert ((await world.report())["effects"], world.table.state.seq) == ([], seq)
    await world.play("release", actor=WHO, power="levitation")
    assert world.effects == []


async def test_a_reader_is_told_what_is_really_lent(world):
    world.bystander = None
    effect = await levitate(world)
    assert SYSTEMS["toy"].seen.lent == {AIM: -1}
    effect["adds"] = {AIM: -3}  # somebody edits the effect
    await world.settle()
    assert (SYSTEMS["toy"].seen.system["aim"], SYSTEMS["toy"].seen.lent) == (9, {AIM: -3})
    assert world.table.state.get(Character, WHO).sheet.dx == 12
    effect["disabled"] = True
    await world.settle()
    assert SYSTEMS["toy"].seen.lent == {}


async def test_a_changed_modifier_is_updated_in_place(world, monkeypatch):
    effect = await levitate(world)
    monkeypatch.setattr(Toy, "changes", lambda *_: [])
    await world.settle()
    assert effect in world.effects
    assert world.modifiers == {"Upkeep: −1 to aim (by hand); +1 to be hit (by hand)": {}}


async def test_what_the_system_applies_by_itself_is_not_shown(world, monkeypatch):
    monkeypatch.setattr(Toy, "changes", lambda *_: None)
    await world.play("use", actor=WHO, power="levitation", dice={WHO: [9]})
    assert world.modifiers == {}


async def test_a_deleted_modifier_comes_back_and_a_copy_goes(world):
    world.effects.remove(await levitate(world))
    await world.settle()
    [effect] = [effect for effect in world.effects if effect.get("bearing")]
    world.effects.append(effect | {"id": "copy"})
    await world.settle()
    assert [e["bearing"] for e in world.effects if e.get("bearing")] == ["Upkeep"]
    assert (await world.hero())["sustaining"] == ["levitation"]


async def test_an_attack_says_what_was_applied_and_what_is_left_to_do(world):
    await levitate(world)
    effect = await levitate(world, OTHER)
    assert (await world.attack(SHOT))["public"] == [
        "Applied: Pupil, Upkeep: −1 to aim",
        "Apply by hand: Hero, Upkeep: +1 to be hit",
    ]
    effect["disabled"] = True
    await world.settle()
    notes = (await world.attack(SHOT, on=()))["public"]
    assert notes == ["Apply by hand: Pupil, Upkeep: −1 to aim"]


async def test_notes_on_the_hidden_and_on_private_rolls_are_the_gms(world):
    await levitate(world)
    await levitate(world, OTHER)
    private = await world.attack(SHOT, private=True)
    assert (private["public"], len(private["whole"])) == ([], 2)
    world.hidden = {OTHER}
    await world.settle()
    assert (await world.attack(SHOT))["public"] == []
    at_the_hidden = await world.attack(SHOT, by=TOKEN, on=[OTHER], player="player")
    assert at_the_hidden["public"] == ["Applied: Hero, Upkeep: −1 to aim"]
    assert "Apply by hand: Pupil, Upkeep: +1 to be hit" in at_the_hidden["whole"]


async def test_a_secret_modifier_that_adds_to_an_open_one_is_given_in_all(world):
    await levitate(world, OTHER)
    [held] = effects.sustained_by(world.table.browse(), OTHER)
    world.table.state.apply({(Effect, "x"): structs.replace(held, id="x", hidden=True)})
    news = await world.attack(SHOT)
    assert news["public"] == ["Applied: Pupil, Upkeep: −1 to aim"]
    assert news["whole"][1:] == ["Secret, apply by hand: Pupil, Upkeep: −2 to aim, in all"]
