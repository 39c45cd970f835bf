"""The GM's word in the powers window, and what the cards and the history make of it."""

import html
import re

import pytest

from tests.server.battle import Battle, uuid
from tests.server.foundry.test_powers_window import temple
from tests.server.world import IDS, TOKEN


class Window:
    """Its boxes are found by their labels, as someone at the table would find them."""

    def __init__(self, world, power, *targets, token=None, player=None):
        self.world, self.form = world, {"power": power}
        self.request = {"token": token, "targets": targets, "player": player}

    async def send(self, do, **args):
        request = {"do": do, "id": f"w{next(IDS)}", "form": self.form, "args": args}
        return await self.world.bridge.request(self.request | request)

    async def page(self):
        return (await self.send("powers"))["html"]

    async def boxes(self):
        found = re.findall(r"(?s)<label.*?</label>", await self.page())
        return {plain(one): html.unescape(re.search('name="(.*?)"', one)[1]) for one in found}

    async def fill(self, label, value):
        name = next(name for text, name in (await self.boxes()).items() if text.startswith(label))
        self.form[name] = value

    async def verdict(self):
        """What stands beside the Use button."""
        return plain(
            re.search(r'(?s)<section class="kl-go">.*?<button', await self.page())[0] + ">"
        )

    async def use(self):
        reply = await self.send("use")
        assert reply["ok"], reply
        await self.world.settle()


def plain(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


async def export(world, reader):
    return (await world.ask("export_history", **{"for": reader}))["file"]["text"]


@pytest.fixture
async def fight(journal):
    """Sera has Confuse 15 and Levitation 14, and the guard Will 10. Every die shows a 3."""
    fight = Battle(journal)
    fight.add("Sera", "Sera Voln", 0, 0, 1, player=True)
    fight.add("Ana", "Guard", 2, 0)
    await fight.settle()
    yield fight
    fight.bridge.close()


def seras(fight, power, *targets, player=None):
    return Window(fight, power, *map(uuid, targets), token=uuid("Sera"), player=player)


def public(fight):
    return plain(" ".join(fight.cards.values()))


async def test_the_odds_follow_a_modifier_and_everyone_reads_its_reason_as_text(fight):
    window = seras(fight, "levitation")
    assert (await window.verdict()).startswith("91%")
    await window.fill("Modifier", "-4")
    await window.fill("Reason", "<i>Smoke</i>")
    assert (await window.verdict()).startswith("50%")
    await window.use()
    assert "9 against 10" in public(fight)
    assert "GM: <i>Smoke</i> −4" in public(fight)
    history = (await fight.press("gm_screen", {"tab": "history"}))["html"]
    assert "The GM modifies Sera's roll: −4 (<i>Smoke</i>)." in plain(history)
    for reader in ("gm", "players"):
        assert "GM: &lt;i&gt;Smoke&lt;/i&gt;" in await export(fight, reader)


async def test_a_hidden_modifier_is_only_in_the_gms_record(fight):
    window = seras(fight, "levitation")
    for label, value in {"Modifier": "-4", "Reason": "Ysalamir", "Hide modifiers": True}.items():
        await window.fill(label, value)
    await window.use()
    assert "9 against 14" in public(fight)
    assert "Ysalamir" not in public(fight) + await export(fight, "players")
    assert "Ysalamir" in await export(fight, "gm")


async def test_only_rolls_that_are_made_have_a_box(fight):
    alone, resisted = seras(fight, "levitation"), seras(fight, "confuse", "Ana")
    assert "To resist" not in await alone.boxes()
    assert {"To resist", "Sera: Confuse (3d)", "Ana: Will against Confuse (3d)"} <= set(
        await resisted.boxes()
    )
    await resisted.fill("Outcome", "failure")
    assert [label for label in await resisted.boxes() if "(3d)" in label] == []


async def test_real_dice_go_to_their_own_roll_and_an_empty_box_is_rolled(fight):
    window = seras(fight, "confuse", "Ana")
    await window.fill("Ana: Will", "1, 1")
    cause = "Ana's Will against Confuse: too few dice. It takes 3, and you typed 2."
    assert await window.verdict() == cause
    assert (await window.send("use"))["error"]["message"] == cause
    await window.fill("Ana: Will", "6, 5, 1")
    await window.use()
    assert "Ana is confused for 8 min" in await export(fight, "gm")  # by 6, against a miss by 2
    assert "Real dice for Ana's Will against Confuse: 6, 5, 1" in await export(fight, "gm")
    assert "6, 5, 1" not in await export(fight, "players")


async def test_a_modifier_that_is_half_typed_takes_no_dice_away(fight):
    window = seras(fight, "confuse", "Ana")
    await window.fill("Sera: Confuse", "3 4 6")
    await window.fill("Modifier", "-")
    assert await window.verdict() == "A modifier is a whole number from −30 to +30."
    assert 'value="3 4 6"' in await window.page()


async def test_a_forced_outcome_is_told_on_the_card_and_in_both_exports(fight):
    window = seras(fight, "confuse", "Ana")
    await window.fill("Outcome", "success")
    await window.fill("Margin", "3")
    assert (await window.verdict()).startswith("100%")
    await window.use()
    assert "Ana is confused for 3 min" in await export(fight, "gm")
    for record in (public(fight), await export(fight, "gm"), await export(fight, "players")):
        assert "The GM decides: success, by 3" in record


async def test_one_tick_overrules_every_objection_but_none_that_comes_later(fight):
    fight.walls.append((2, -5, 2, 5))
    await fight.play("impose", target=uuid("Sera"), status="stunned")
    window = seras(fight, "confuse", "Ana")
    both = "Sera cannot act: stunned. Sera cannot see Ana. Overrule: allow it anyway"
    assert await window.verdict() == both
    await window.fill("Overrule", True)
    await window.use()
    assert "The GM allows it." in public(fight)
    assert "cannot see" not in public(fight) + await export(fight, "players")
    assert "overrules a refusal: Sera cannot see Ana" in await export(fight, "gm")

    await window.fill("Modifier", "-20")
    assert "at least 3 to try" in await window.verdict()
    assert not (await window.send("use"))["ok"]


async def test_what_cannot_be_done_at_all_has_nothing_to_tick(fight):
    await fight.play("impose", target=uuid("Sera"), status="stunned")
    verdict = await seras(fight, "confuse").verdict()
    assert "Overrule" not in verdict
    assert "stunned" not in verdict


async def test_a_player_is_shown_none_of_it_and_a_forged_form_changes_nothing(fight):
    gms, players = seras(fight, "levitation"), seras(fight, "levitation", player="player")
    assert "word." not in await players.page()
    for label, value in {"Sera: Levitation": "1 1 1", "Modifier": "+5"}.items():
        await gms.fill(label, value)
    await gms.fill("Outcome", "critical_success")
    players.form = gms.form
    assert (await players.verdict()).startswith("91%")
    assert (await players.send("use", word={"outcome": "success"}, dice={uuid("Sera"): [3]}))["ok"]
    await fight.settle()
    assert "9 against 14" in public(fight)
    assert "GM" not in (await export(fight, "gm")).partition("Levitation")[2]


async def test_a_player_cannot_overrule_with_the_gms_tick(fight):
    await fight.play("impose", target=uuid("Sera"), status="stunned")
    gms, players = seras(fight, "levitation"), seras(fight, "levitation", player="player")
    await gms.fill("Overrule", True)
    players.form = gms.form
    assert await players.verdict() == "Sera cannot act: stunned. The GM can overrule this."
    assert (await players.send("use"))["error"]["message"] == "Sera cannot act: stunned."


@pytest.mark.parametrize("more", [{"word": {"outcome": "success"}}, {"dice": {"Sera": [3]}}])
async def test_a_players_macro_cannot_carry_it(fight, more):
    before, window = fight.table.state.seq, seras(fight, "levitation", player="player")
    for given in (more, {"options": more}):
        reply = await window.send("macro_use", given={"power": "levitation"} | given)
        assert reply["error"]["message"].startswith("A mistake in the macro")
    assert fight.table.state.seq == before


@pytest.mark.parametrize(
    ("game", "options", "modifier", "shown", "read"),
    [
        ("ffg", {}, "2 setback", "1 success, 1 threat", "1 success, 1 threat"),
        ("d6", {"check.difficulty": "30"}, "-1D", "14", "has 14 on Alter"),
        ("d6_pi", {"check.difficulty": "30"}, "-1D", "14", "has 14 on Alter"),
    ],
)
async def test_a_game_of_pools_takes_a_modifier_and_real_dice_in_its_own_terms(
    journal, game, options, modifier, shown, read
):
    world = await temple(journal, game)
    window = Window(world, "check", token=TOKEN)
    window.form |= options
    before = int((await window.verdict()).partition("%")[0])
    await window.fill("Modifier", modifier)
    assert int((await window.verdict()).partition("%")[0]) < before
    await window.fill("Hero:", shown)
    await window.use()
    record = await export(world, "gm")
    assert "Real dice for Hero's" in record
    assert read in record
