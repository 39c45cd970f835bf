"""What docs/macros.md promises, to a GM and to a player."""

import json
import re
from itertools import count

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core.records import Effect, Question
from kyberlink_server.foundry.looks import pictures
from kyberlink_server.foundry.macros.pictures import POWERS_BY_ICON
from tests.server.battle import Battle, uuid

IDS = count()
SERA, GUARD, LURKER, MARUK = map(uuid, ("Sera", "Guard", "Lurker", "Maruk"))
MISTAKE = "A mistake in the macro: "


class Table(Battle):
    """Every die shows 3, so every roll is 9."""

    async def call(self, name, given=(), *, player="player", selected=SERA, aimed=(), **more):
        given = dict(given) if isinstance(given, tuple) else given
        token = given.get("token") or selected if isinstance(given, dict) else selected
        request = {"do": f"macro_{name}", "id": f"m{next(IDS)}", "player": player, "token": token}
        reply = await self.bridge.request(
            request | {"targets": list(aimed), "args": {"given": given}} | more
        )
        self.posted = (await self.report())["cards"]
        await self.settle()
        return reply.get("data") if reply["ok"] else reply["error"]

    async def as_gm(self, name, given=(), **more):
        return await self.call(name, given, player=None, **more)

    async def macro(self, form, **more):
        reply = await self.ask("hotbar", form, token="Sera", **more)
        return reply.get("data") or reply["error"]


@pytest.fixture
async def table(journal):
    """Sera is the player's. She has Confuse 15, and a guard has Will 10."""
    table = Table(journal)
    table.add("Sera", "Sera Voln", 0, 0, 1, player=True)
    table.add("Guard", "Guard", 1, 0)
    table.add("Lurker", "Guard", 0, 1)
    table.add("Maruk", "Adept Maruk", -1, 0)
    table.tokens["Lurker"]["hidden"] = True
    await table.settle()
    yield table
    table.bridge.close()


@pytest.mark.parametrize(
    ("name", "given", "named"),
    [
        ("use", {}, '"power"'),
        ("use", "confuse", "named arguments"),
        ("use", {"power": "confuze"}, 'Did you mean "confuse"?'),
        ("use", {"power": 3}, "power"),
        ("use", {"power": "confuse", "target": [GUARD]}, '"target"'),
        ("use", {"power": "confuse", "targets": GUARD}, "targets"),
        ("use", {"power": "confuse", "targets": [None]}, "targets[0]"),
        ("use", {"power": "confuse", "targets": ["Guard"]}, "targets"),
        ("use", {"power": "confuse", "targets": [GUARD] * 1000}, "targets"),
        ("use", {"power": "confuse", "token": None}, "token"),
        ("use", {"power": "confuse", "options": {"gesture": False}}, '"gestures"'),
        ("use", {"power": "confuse", "options": {"gestures": "no"}}, "options.gestures"),
        ("use", {"power": "confuse", "options": {"gestures": None}}, "options"),
        ("use", {"power": "confuse", "dice": {SERA: [3]}}, '"dice"'),
        ("odds", {"power": "attack", "options": {"weapon": "spoon"}}, "options.weapon"),
        ("release", {"power": "confuze"}, "power"),
        ("effects", {"power": "confuse"}, '"power"'),
        ("powers", {"quiet": "yes"}, "quiet"),
        ("open", {"window": "shet"}, '"sheet"'),
        ("open", {"window": "sheet", "power": "confuse"}, "power"),
    ],
)
async def test_a_wrong_argument_is_named_and_nothing_happens(table, name, given, named):
    before = table.table.state.seq
    error = await table.call(name, given, aimed=[GUARD])
    assert error["code"] == "invalid"
    assert error["message"].startswith(MISTAKE)
    assert named in error["message"]
    assert table.table.state.seq == before


@pytest.mark.parametrize("name", ["open", "powers", "effects", "odds", "use", "release"])
async def test_a_player_needs_a_token_of_their_own(table, name):
    power = {"power": "confuse"} if name in ("odds", "use", "release") else {}
    assert (await table.call(name, power, selected=""))["message"] == "Select one token first."
    for token in MARUK, LURKER:
        error = await table.call(name, power | {"token": token}, aimed=[GUARD])
        assert error == {"code": "not_allowed", "message": "That character is not yours."}


async def test_the_gms_windows_open_for_the_gm_alone(table):
    for window, view in {"panel": "gm_screen", "npcs": "npcs", "forecast": "forecast"}.items():
        assert await table.as_gm("open", {"window": window}, selected="") == {"do": view}
        assert (await table.call("open", {"window": window}))["code"] == "not_allowed"


async def test_a_power_that_is_not_on_the_sheet_is_refused_by_the_rules(table):
    assert "confuse" not in [one["id"] for one in await table.as_gm("powers", {"token": GUARD})]
    error = await table.as_gm("use", {"token": GUARD, "power": "confuse", "targets": [SERA]})
    assert error == {"code": "not_allowed", "message": "Guard cannot use Confuse."}


async def test_a_players_odds_and_lines_do_not_depend_on_an_npcs_will(table):
    confuse = {"power": "confuse", "targets": [GUARD]}
    # 206 of the 216 throws of three dice are 15 or less.
    own_roll = {"chance": pytest.approx(206 / 216), "partial": True, "costs": {}}
    assert await table.call("odds", confuse) == own_roll
    assert await table.call("odds", confuse | {"targets": [MARUK]}) == own_roll
    known = await table.as_gm("odds", confuse)
    assert not known["partial"]
    assert known["chance"] < 206 / 216

    told = await table.call("use", confuse)
    assert (told["lines"][-1], told["waiting"]) == ("Guard is confused.", False)
    assert "Will" not in str(told)
    # A second contest with the same subject is a retry, which costs 1 FP.
    assert (await table.call("odds", confuse))["costs"] == {"fp": 1}
    await table.play("undo")
    assert "Will" in str(await table.as_gm("use", confuse))


@pytest.mark.parametrize("name", ["odds", "use"])
async def test_a_hidden_target_is_refused_just_as_one_that_is_not_there(table, name):
    hidden, absent = [
        await table.call(name, {"power": "confuse", "targets": [uuid(target)]})
        for target in ("Lurker", "Nobody")
    ]
    assert "message" in hidden
    assert str(hidden).replace("Lurker", "Nobody") == str(absent)


async def test_what_a_hidden_foe_does_reaches_no_player_and_no_hook(table):
    table.add("Maruk", "Master Oru", -1, 0)
    table.tokens["Maruk"]["hidden"] = True
    await table.settle()
    told = await table.as_gm("use", {"token": MARUK, "power": "confuse", "targets": [GUARD]})
    assert "Maruk uses Confuse" in told["lines"][0]
    assert [action for card in table.posted for action in card.get("actions", ())] == []


async def test_only_the_gm_is_told_of_a_hidden_effect(table):
    await table.play("impose", target=SERA, status="dazed", seconds=60)
    dazed = {"id": "dazed", "name": "Dazed", "seconds": 60, "secret": False}
    assert (await table.call("effects"))["statuses"] == [dazed]
    [effect] = table.table.state.all(Effect)
    await table.play("hide_effect", effect=effect.id)
    assert (await table.call("effects"))["statuses"] == []
    assert (await table.as_gm("effects"))["statuses"] == [dazed | {"secret": True}]


async def test_a_sustained_power_is_listed_until_it_is_released(table):
    await table.call("use", {"power": "levitation"})
    kept = [{"id": "levitation", "name": "Levitation", "secret": False}]
    assert (await table.call("effects"))["sustaining"] == kept
    assert (await table.call("release", {"power": "levitation"}))["lines"]
    assert await table.call("effects") == {"statuses": [], "sustaining": []}
    assert (await table.call("release", {"power": "levitation"}))["code"] == "not_allowed"


async def test_named_targets_stand_in_for_those_that_are_targeted(table):
    await table.call("use", {"power": "confuse", "targets": [GUARD]}, aimed=[MARUK])
    [card] = table.posted
    assert card["actions"] == [{"title": "Confuse", "actor": SERA, "targets": [GUARD]}]
    nobody = await table.call("use", {"power": "confuse", "targets": []}, aimed=[MARUK])
    assert "target" in nobody["message"]


async def test_a_retry_tells_the_same_and_rolls_once(table):
    before = table.table.state.seq
    first, again = [
        await table.call("use", {"power": "confuse"}, aimed=[GUARD], id="same") for _ in range(2)
    ]
    assert first["lines"]
    assert (again, table.table.state.seq) == (first, before + 1)


async def test_an_action_that_waits_is_announced_only_with_its_answer(table):
    shot = {"token": GUARD, "power": "attack", "targets": [SERA], "options": {"weapon": "blaster"}}
    assert (await table.as_gm("use", shot))["waiting"]
    assert [card["actions"] for card in table.posted] == [[]]
    assert (await table.call("odds", {"power": "levitation"}))["code"] == "not_allowed"
    [question] = table.table.state.all(Question)
    answer = {"question": question.id, "choice": question.query.default}
    assert (await table.ask("answer", player="player", **answer))["ok"]
    told = [one for card in (await table.report())["cards"] for one in card.get("actions", ())]
    assert [(one["actor"], one["targets"]) for one in told] == [(GUARD, [SERA])]


async def test_a_hotbar_macro_keeps_what_was_changed_and_plays_as_its_window(table):
    made = await table.macro({"power": "confuse", "confuse.gestures": False}, player="player")
    options = json.loads(re.search(r"options: (\{.*?\})", made["macro"]["command"])[1])
    assert (options, made["trimmed"]) == ({"gestures": False}, False)
    assert made["macro"]["name"] == "Confuse (Hand gestures: no)"
    odds = await table.call("odds", {"power": "confuse", "options": options}, aimed=[GUARD])
    assert odds["chance"] == pytest.approx(181 / 216)  # 15 − 2 without gestures
    plain = await table.macro({"power": "confuse", "confuse.gestures": True})
    assert plain["macro"]["name"] == "Confuse"
    assert "options" not in plain["macro"]["command"]


async def test_typed_words_and_the_gms_overrides_stay_out_of_a_macro(table):
    table.add("Sera", "Master Oru", 0, 0, 1, player=True)
    await table.settle()
    form = {"power": "suggest", "suggest.words": "Open the vault", "gm.distance": "77"}
    made = await table.macro(form)
    assert made["trimmed"]
    assert not re.search("vault|77", json.dumps(made))
    assert (await table.macro(form, player="stranger"))["code"] == "not_allowed"


def test_every_power_has_one_picture_for_the_hotbar():
    pictured = " ".join(POWERS_BY_ICON.values()).split()
    assert sorted(pictured) == sorted({id for game in GAMES.values() for id in game.powers})
    assert POWERS_BY_ICON.keys() <= pictures()
