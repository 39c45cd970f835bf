"""A fault in one power's code, wherever it lies, leaves the table able to play on."""

import dataclasses

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core.records import Clock, Effect, Question
from kyberlink_rules.core.state import ONLY
from tests.server.battle import Battle, uuid

GURPS = GAMES["gurps"]
FAULT = "Kyberlink hit a fault of its own"
SERA, GUARD = uuid("sera"), uuid("guard")
CONFUSE = {"actor": SERA, "power": "confuse", "targets": [GUARD]}


def broken(*arguments, **more):
    raise ZeroDivisionError("planted")


@pytest.fixture
async def battle(journal):
    battle = Battle(journal)
    battle.add("sera", "Sera Voln", 0, 0, 1, player=True)
    battle.add("guard", "Guard", 3, 0)
    await battle.settle()
    yield battle
    battle.bridge.close()


@pytest.fixture
def spoil(monkeypatch):
    def spoil(condition, **hooks):
        spoilt = dataclasses.replace(GURPS.conditions[condition], **hooks)
        monkeypatch.setitem(GURPS.conditions, condition, spoilt)

    return spoil


def told(battle, audience):
    stories = battle.table.stories(0, battle.table.state.seq, 100)
    events = (e for story in stories for e in (story.events if audience == "gm" else story.public))
    return [event for event in events if FAULT in getattr(event, "text", "")]


async def test_its_use_is_refused_and_the_same_id_works_once_it_is_mended(battle, monkeypatch):
    use, seq = {"id": "once", "do": "use"} | CONFUSE, battle.table.state.seq
    with monkeypatch.context() as patch:
        patch.setattr(GURPS.powers["confuse"].__class__, "plan", broken)
        assert (await battle.table.command(use))["error"]["code"] == "internal"
    assert battle.table.state.seq == seq
    assert (await battle.table.command(use))["seq"] == seq + 1


async def test_a_tick_that_fails_halfway_leaves_nothing_and_the_turns_go_on(battle, spoil):
    def halfway(play, effect):
        play.game.impose(play, effect.subject, "prone", None)
        broken()

    await battle.play("impose", target=GUARD, status="stunned")
    spoil("stunned", on_turn=halfway)
    await battle.begin()
    await battle.step()
    await battle.step()
    assert battle.table.state.get(Clock, ONLY).turns == 3
    assert set((await battle.send("look"))["characters"][GUARD]["statuses"]) == {"stunned"}
    assert [(note.about, note.values) for note in told(battle, "gm")] == [
        ((GUARD,), {"name": "Stunned"})
    ]
    assert not told(battle, "players")


@pytest.mark.parametrize(
    "ending", [{"do": "wait", "seconds": 60}, {"do": "dismiss", "target": GUARD, "status": "prone"}]
)
async def test_an_effect_whose_ending_fails_still_ends(battle, spoil, ending):
    await battle.play("impose", target=GUARD, status="prone", seconds=30)
    spoil("prone", on_end=broken)
    await battle.play(**ending)
    assert not battle.table.state.all(Effect)
    assert len(told(battle, "gm")) == 1


@pytest.mark.parametrize("moment", ["turn_began", "surroundings_changed"])
async def test_the_map_and_the_tracker_are_still_followed(battle, monkeypatch, moment):
    monkeypatch.setattr(type(GURPS), moment, broken)
    battle.tokens["guard"]["x"] = 500
    await battle.begin()
    assert (await battle.send("look"))["characters"][GUARD]["at"][0] == pytest.approx(5.5)
    assert battle.table.state.get(Clock, ONLY).actor == SERA
    assert told(battle, "gm")


async def test_a_question_that_cannot_be_answered_lapses_with_the_turn(battle, monkeypatch):
    await battle.shoot("guard", "sera")
    [question] = battle.table.state.all(Question)
    monkeypatch.setattr(GURPS.powers["attack"].__class__, "plan", broken)
    answer = {"id": "a", "do": "answer", "question": question.id, "choice": question.query.default}
    assert (await battle.table.command(answer))["error"]["code"] == "internal"
    await battle.begin()
    assert not battle.asked


@pytest.mark.parametrize("part", ["plan", "fields", "reach", "takes_targets"])
async def test_the_window_says_so_and_offers_the_other_powers(battle, monkeypatch, part):
    async def window(power):
        reply = await battle.ask("powers", {"power": power}, token="sera", targets=["guard"])
        return reply["html"]

    kind = GURPS.powers["confuse"].__class__
    sound = getattr(kind, part)

    def in_confuse(power, *rest):
        return broken() if power.id == "confuse" else sound(power, *rest)

    monkeypatch.setattr(kind, part, in_confuse)
    assert FAULT in await window("confuse")
    assert 'value="attack"' in await window("confuse")
    assert FAULT not in await window("attack")


async def test_an_npc_with_no_suggestions_can_still_end_its_turn(battle, monkeypatch):
    await battle.begin()
    await battle.step()
    monkeypatch.setattr(GURPS.powers["attack"].__class__, "ideas", broken)
    assert FAULT in await battle.text()
    await battle.choose()
    await battle.wait(2)
    assert battle.standing == (2, "sera")


async def test_what_cannot_be_put_into_words_holds_up_no_card_or_icon(battle, spoil, monkeypatch):
    await battle.play("impose", target=GUARD, status="stunned")
    spoil("stunned", ending=broken, upkeep=broken)
    monkeypatch.setattr(type(GURPS), "bearings", broken)
    monkeypatch.setattr("kyberlink_server.narration.amount", broken)
    await battle.send("harm", target=GUARD, amount=1)
    orders = await battle.report()
    assert FAULT in orders["cards"][-1]["content"]
    assert GUARD in [order["uuid"] for order in orders["effects"]]
