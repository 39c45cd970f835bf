"""The History tab, Redo on a card, and the export."""

import html
import json
import re
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt

from kyberlink_rules.core.records import Zone
from kyberlink_server import stories
from kyberlink_server.foundry.gm_panel import history as history_tab
from kyberlink_server.foundry.gm_panel import markdown_log
from tests.server.battle import Battle, uuid

NASTY = "<b>Zed</b> *x* _y_ [a](http://b.c) ![i](d) `e` ~~f~~ &amp; \\ | %%j%% <http://g.h>\n# i"


@pytest.fixture
async def fight(journal):
    """Every die shows a 3: Ana hits, and the hero's Dodge fails."""
    fight = Battle(journal)
    fight.add("Hero", "Guard", 0, 0, 1, player=True, hp=400)
    fight.add("Ana", "Guard", 2, 0, hp=400)
    fight.add("Lurker", "Guard", 0, 9, hp=400)
    fight.tokens["Lurker"]["hidden"] = True
    await fight.settle()
    yield fight
    fight.bridge.close()


async def tab(fight, page=""):
    return (await fight.press("gm_screen", {"tab": "history", "history.page": page}))["html"]


def entries(page):
    found = re.findall(r'(?s)<li class="kl-entry.*?</time>(.*?)</ul>', page)
    return [" ".join(html.unescape(re.sub("<[^>]*>", " ", entry)).split()) for entry in found]


def turn_to(page, label):
    value, state = re.search(rf'value="(\d*)"([^>]*)> <span>[^<]*{label}', page).groups()
    return None if "disabled" in state else value


async def exported(fight, reader):
    text, args = "", {"for": reader}
    while args:
        file = (await fight.press("export_history", **args))["file"]
        text, args = text + file["text"], file["next"]
    return text


async def shot(fight):
    await fight.shoot("Ana", "Hero")
    await fight.answer()
    return fight.table.state.seq


async def test_an_action_is_one_entry_and_its_card_is_struck_out_and_stands_again(fight):
    seq, hurt = await shot(fight), fight.count("Hero")
    card, standing = next((id, text) for id, text in fight.cards.items() if text)
    [entry] = entries(await tab(fight))
    assert entry.startswith("Ana uses Attack: Blaster")
    assert "on Hero. Undo" in entry
    assert f"Hero loses {400 - hurt} HP" in entry

    await fight.press("undo", seq=seq)
    assert "Taken back" in fight.cards[card]
    assert "Redo" not in fight.cards[card]
    assert 'data-do="redo"' in (await fight.press("card", card=card))["html"]
    fight.restart()
    await fight.settle()
    undo, entry = entries(await tab(fight))
    assert undo == "The GM takes back Ana's Attack."
    assert "taken back Redo" in entry

    fight.dice.face = 6
    await fight.press("redo", seq=seq)
    fight.restart()
    await fight.settle()
    assert (fight.count("Hero"), fight.cards[card]) == (hurt, standing)
    redo, _, entry = entries(await tab(fight))
    assert redo == "The GM puts back Ana's Attack."
    assert "on Hero. Undo" in entry
    assert "stands already" in (await fight.ask("redo", seq=seq))["error"]["message"]


async def test_a_question_that_is_put_back_is_the_players_to_answer_again(fight):
    await fight.shoot("Ana", "Hero")
    seq, asking = fight.table.state.seq, dict(fight.cards)
    await fight.press("undo", seq=seq)
    assert fight.asked == []
    await fight.press("redo", seq=seq)
    assert (fight.asked, fight.cards) == (["Hero"], asking)
    await fight.answer()
    assert fight.count("Hero") < 400


async def test_redo_asks_first_where_more_comes_back(fight):
    first = (await fight.play("move", actor=uuid("Ana"), to=[2.5, 2.5], walk=True))["seq"]
    await fight.play("move", actor=uuid("Ana"), to=[2.5, 4.5], walk=True)
    await fight.press("undo", seq=first, cascade=True)
    asked = (await fight.press("redo", seq=first))["html"]
    assert ("<li>Ana&#39;s move</li>" in asked, fight.at("Ana")) == (True, (2, 0))
    await fight.press("redo", **json.loads(html.unescape(re.search('args="(.*?)"', asked)[1])))
    assert fight.at("Ana") == (2, 4)


async def test_what_an_undo_sets_off_has_a_card_and_is_told_with_it(fight):
    fight.add("Sera", "Sera Voln", 5, 5, 1, player=True)
    await fight.settle()
    await fight.play("add_zone", at=uuid("Sera"), radius=1, level="none")
    [void] = fight.table.state.all(Zone)
    lifted = (await fight.play("remove_zone", zone=void.id))["seq"]
    await fight.play("use", actor=uuid("Sera"), power="levitation")
    await fight.press("undo", seq=lifted)
    cut_off = "Sera is cut off from the Force."
    assert cut_off in [*fight.cards.values()][-1]
    assert re.match(f"The GM takes back .*{cut_off}", entries(await tab(fight))[0])
    public = await exported(fight, "players")
    assert (cut_off in public, "The GM takes" in public) == (True, False)


async def test_a_walk_tells_nothing_but_is_listed_for_the_gm_to_undo(fight):
    await fight.play("move", actor=uuid("Lurker"), to=[0.5, 8.5], walk=True)
    assert entries(await tab(fight)) == ["Lurker's move. Undo"]
    assert fight.cards == {}
    assert "kl-card" not in (await fight.press("gm_screen", {"tab": "secrets"}))["html"]
    assert "Lurker" not in await exported(fight, "players")


async def test_a_story_from_an_older_journal_has_no_time_and_is_still_told(fight, monkeypatch):
    def as_it_was(*args, encode=stories.encode):
        story = json.loads(encode(*args))
        del story["label"], story["at"]
        return json.dumps(story).encode()

    monkeypatch.setattr(stories, "encode", as_it_was)
    await fight.play("harm", target=uuid("Hero"), amount=1)
    assert entries(await tab(fight))[0].startswith("Hero loses 1 HP")
    assert "\n\n**Hero loses 1 HP" in await exported(fight, "gm")


@pytest.mark.parametrize(
    ("do", "args"), [("redo", {"seq": 1}), ("export_history", {"for": "players"})]
)
async def test_only_the_gm_may_redo_or_export(fight, do, args):
    reply = await fight.ask(do, player="player", **args)
    assert reply["error"]["message"] == "Only the GM can do that."


@pytest.mark.parametrize(
    ("do", "args"),
    [("redo", {}), ("redo", {"seq": "3"}), ("export_history", {"for": "all"})],
)
async def test_a_malformed_request_is_refused(fight, do, args):
    assert (await fight.ask(do, **args))["error"]["code"] == "invalid"


async def test_the_gms_word_and_what_is_secret_are_marked_and_stay_out_of_the_players_copy(fight):
    await shot(fight)
    await fight.play("harm", target=uuid("Lurker"), amount=7)
    word = {"modifiers": [{"amount": -2, "reason": "a bribe"}]}
    roll = {"actor": uuid("Ana"), "power": "attack", "options": {"weapon": "blaster"}}
    await fight.play("use", **roll, targets=[uuid("Hero")], word=word, ask=True)
    assert fight.asked == ["Hero"]
    await fight.answer()
    ruled, hidden, _ = entries(await tab(fight))
    assert "the GM's word" in ruled
    assert "a bribe" in ruled
    assert hidden.startswith("An injury to Lurker. secret")

    whole, public = await exported(fight, "gm"), await exported(fight, "players")
    for secret in ("Lurker", "a bribe", "Ana rolls", "(secret)"):
        assert (secret in whole, secret in public) == (True, False)
    assert whole.count("Ana uses") == public.count("Ana uses") == 2
    assert "Hero rolls" in public


@pytest.mark.parametrize("name", [NASTY, "1. one", "- dash", "www.example.com", "> quote"])
async def test_a_name_stays_text_in_the_tab_and_in_the_export(fight, name):
    fight.tokens["Hero"]["name"] = fight.actors["Hero"]["name"] = name
    await fight.settle()
    await fight.play("harm", target=uuid("Hero"), amount=1)
    await shot(fight)
    plain = " ".join(name.split())
    told = [f"{plain} loses 1 HP", f"Blaster on {plain}.", f"{plain} rolls Dodge"]
    shown = " ".join(entries(await tab(fight)))
    assert [words for words in told if words not in shown] == []
    for reader in ("gm", "players"):
        text = (await exported(fight, reader)).replace(" *(secret)*", "")
        page = MarkdownIt().enable(["table", "strikethrough"]).render(text)
        assert set(re.findall(r"<(\w+)", page)) == {"h1", "h2", "p", "strong", "ul", "li"}
        assert (page.count("<h1"), page.count("<h2"), page.count("<strong")) == (1, 1, 2)
        assert "<li>\n<" not in page  # a list or a quote within a line
        shown = html.unescape(re.sub("<[^>]*>", "", page))
        assert [words for words in told if words not in shown] == []
        assert not re.search(r"www\.|%%", text)


async def test_pages_and_pieces_leave_nothing_out_and_tell_nothing_twice(fight, monkeypatch):
    monkeypatch.setattr(history_tab, "PAGE", 4)
    monkeypatch.setattr(markdown_log, "PIECE", 3)
    waits = range(1, 11)
    for seconds in waits:
        await fight.send("wait", seconds=seconds)
    await fight.settle()
    told, pages, page = [f"Time passes: {n} s." for n in waits], [], ""
    while page is not None:
        pages.append(await tab(fight, page))
        page = turn_to(pages[-1], "Older")
    assert [entry for one in pages for entry in entries(one)] == [f"{t} Undo" for t in told[::-1]]
    assert [len(entries(one)) for one in pages] == [4, 4, 2]
    assert turn_to(pages[0], "Newer") is None
    for newer, older in pairwise(pages):
        assert entries(await tab(fight, turn_to(older, "Newer"))) == entries(newer)
    assert entries(await tab(fight, "junk")) == entries(pages[0])

    text = await exported(fight, "players")
    assert re.findall(r"\*\*(.*)\*\*", text) == told
    assert (text.count("# The Force"), text.count("\n## ")) == (1, 1)
