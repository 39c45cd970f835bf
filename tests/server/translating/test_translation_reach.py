"""How much of real play a whole translation reaches. `pytest -s` prints what stays English."""

import re
from collections import Counter
from random import Random

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core.records import Question
from kyberlink_server.foundry.gm_panel.window import TABS
from kyberlink_server.practice.worlds import WORLDS
from tests.pseudo_language import filled_in
from tests.server.battle import Battle, uuid
from tests.server.reader import Texts, translated
from tests.server.world import IDS

FOES = {
    "gurps": "Adept Maruk",
    "ffg": "Inquisitor Sael",
    "d6": "Adept Veshka",
    "d6_pi": "Lord Draul",
}
USER, HERO, FOE = NAMES = "Ōru", "Éa Voln", "Maruk 2"
# Dice codes, such as 3D+2, and lone letters are no words.
WORD = re.compile(r"\b[A-Za-z]{2,}\b")


class Watched(Battle):
    """It keeps every text that a browser would be given."""

    def __init__(self, journal, game):
        self.texts = Texts()
        super().__init__(journal, game, Random(7))

    def obey(self, orders):
        for card in orders["cards"]:
            self.texts.feed(card["content"])
        for news in orders["overlays"].values():
            self.texts.feed("".join(filter(None, [*news["pieces"].values(), *news["flashes"]])))
        return super().obey(orders)

    async def ask(self, do, form=None, *, player=None, token="", targets=(), **args):
        """With an id of its own, or one refusal would be the answer to every later use."""
        request = {"do": do, "id": f"r{next(IDS)}", "player": player, "args": args}
        request |= {"token": token and uuid(token), "targets": [uuid(name) for name in targets]}
        return await self.bridge.request(request | {"form": form or {}})

    async def see(self, do, form=None, **args):
        reply = await self.ask(do, form, **args)
        self.texts.feed(reply.get("html", "") + (reply.get("reach") or ""))
        self.texts.found.add(reply.get("title", "") if reply["ok"] else reply["error"]["message"])
        return reply

    async def try_out(self, power):
        aimed = {"form": {"power": power}, "token": USER, "targets": [FOE]}
        await self.see("powers", **aimed)
        used = await self.see("use", **aimed)
        while questions := self.table.state.all(Question):
            await self.see("questions")
            await self.press("answer", question=questions[0].id, choice=questions[0].query.default)
        await self.settle()
        for card in list(self.cards)[-1:]:
            await self.see("card", card=card)
        await self.see("gm_screen", {"tab": "effects"})
        return used["ok"]


@pytest.fixture(scope="module")
def phrases(tmp_path_factory):
    return filled_in(tmp_path_factory.mktemp("modules") / "kyberlink-xx")["KYBERLINK.phrases"]


@pytest.mark.parametrize("game", GAMES)
async def test_a_whole_translation_reaches_nearly_every_word(journal, phrases, game):
    table = Watched(journal, game)
    table.add(USER, "Master Oru", 0, 0, 1)
    table.add(FOE, FOES[game], 1, 0)
    table.add(HERO, WORLDS[game].hero, 0, 3, 1, player=True)
    await table.begin()
    for _ in NAMES * 2:
        await table.see("npc_turn")
        for choice in (await table.buttons())[:1]:
            await table.press("play_choice", **choice)
        await table.answer()
        await table.step()
    table.round = 0
    await table.settle()
    used = 0
    for power in GAMES[game].powers:
        before = table.table.state.seq
        used += await table.try_out(power)
        await table.see("undo", seq=before + 1)
    for view in ("force_sheet", "own_effects", "npcs", "temperaments", "forecast"):
        for name in NAMES:
            await table.see(view, token=name)
    for tab in TABS:
        await table.see("gm_screen", {"tab": tab})
    table.bridge.close()

    texts = sorted(table.texts.found)
    told = translated(texts, phrases, NAMES)
    words, left = words_in(texts), words_in(told)
    share = 1 - left.total() / words.total()
    print(f"\n{game}: {share:.1%} of {words.total():,} words. Left: {dict(left.most_common())}")
    assert used > len(GAMES[game].powers) / 3
    assert words.total() > 2000
    assert share > 0.98
    for name in NAMES:
        assert [text.count(name) for text in told] == [text.count(name) for text in texts]


def words_in(texts):
    return Counter(WORD.findall(re.sub("|".join([*NAMES, "Dock", "“.*?”"]), "", " ".join(texts))))
