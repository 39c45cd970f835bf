"""A player acts through their own token or not at all, whatever the request is called."""

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core.records import Effect
from scripts.faults.specimens.desk import Local
from scripts.faults.specimens.tab import FOE, HERO, OTHER, Tab

NOT_THEIRS = (
    "Only the GM can do that.",
    "That character is not yours.",
    "That message is not yours.",
)
# These name no token. Each shows or drops only what has been put to the sender.
ABOUT_THE_SENDER = {"questions", "attacks", "decline_attack", "own_effects"}
# These name a question or an effect, and have tests of their own.
BY_WHAT_THEY_NAME = {"answer", "let_go"}
# With a token of their own, a player may send these too. Any other name is the GM's.
WITH_THEIR_OWN = {
    *("powers", "force_sheet", "use", "release", "dismiss", "react", "hotbar"),
    *("macro_open", "macro_powers", "macro_odds", "macro_effects", "macro_use", "macro_release"),
}


@pytest.fixture(params=GAMES)
async def seated(request, journal):
    """Leia plays the hero and Han the other. Every name has requests, as the GM sends them."""
    desk = Local(journal)
    await (tab := Tab(request.param, desk.emit)).open()
    requests = await tab.requests(desk.bridge.served)
    assert {one["do"] for one in requests} == set(desk.bridge.served)
    yield desk, tab, requests
    await desk.close()


async def what_gets_through(desk, requests):
    before, through = await desk.state(), set()
    for n, request in enumerate(requests):
        reply = await desk.emit("request", request | {"id": f"again {n}"})
        if reply["ok"] or reply["error"]["message"] not in NOT_THEIRS:
            through.add(request["do"])
        assert await desk.state() == before, request
    return through


async def test_a_player_can_use_neither_anothers_token_nor_the_gms_rights(seated):
    desk, tab, requests = seated
    prompts = tab.request("attacks", player="leia")
    put_to_leia = await desk.emit("request", prompts)
    requests = [one for one in requests if one["do"] not in BY_WHAT_THEY_NAME]
    for token in (HERO, FOE):
        borrowed = [one | {"player": "han", "token": token} for one in requests]
        assert await what_gets_through(desk, borrowed) == ABOUT_THE_SENDER

    the_gms = [one for one in requests if one["do"] not in WITH_THEIR_OWN]
    own = [one | {"player": "han", "token": OTHER} for one in the_gms]
    assert await what_gets_through(desk, own) == ABOUT_THE_SENDER
    assert await desk.emit("request", prompts) == put_to_leia
    for view in ("questions", "attacks"):
        assert not (await desk.emit("request", tab.request(view, player="han")))["html"].strip()


async def test_a_question_is_answered_only_by_whom_it_is_put_to(journal):
    desk = Local(journal)
    await (tab := Tab("gurps", desk.emit)).open()
    shot = {"do": "use", "actor": FOE, "power": "attack", "targets": [HERO], "ask": True}
    shot |= {"options": {"weapon": "force_sword"}, "dice": {FOE: [8]}}
    asked = await desk.emit("command", shot | {"id": "shot"})
    args = {"question": asked["question"]["id"], "choice": asked["question"]["default"]}
    answer = tab.request("answer", args=args, token=OTHER)
    assert await what_gets_through(desk, [answer | {"player": "han"}]) == set()
    assert (await desk.emit("request", answer | {"player": "leia"}))["ok"]
    await desk.close()


async def test_an_effect_is_let_go_only_by_its_owner(journal):
    desk = Local(journal)
    await (tab := Tab("gurps", desk.emit)).open()
    rise = {"id": "rise", "do": "use", "actor": HERO, "power": "levitation", "dice": {HERO: [8]}}
    assert (await desk.emit("command", rise))["worked"]
    [held] = [effect for effect in desk.table.state.all(Effect) if effect.sustained]
    let_go = tab.request("let_go", args={"effect": held.id}, token=OTHER)
    refusal = await desk.emit("request", let_go | {"player": "han"})
    assert refusal["error"]["message"] == "You have no such effect to end."
    # The same id, since each sender's replies are their own.
    assert (await desk.emit("request", let_go | {"player": "leia"}))["ok"]
    assert desk.table.state.get(Effect, held.id) is None
    await desk.close()
