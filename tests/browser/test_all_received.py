"""The GM keeps one secret of each kind, and all that a player's browser received is searched."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.seat import hearing
from tests.host import KEY

# The hero, a foe in view, a foe to hide, a small modifier, and the dark side's count.
CASTS = {
    "gurps": ("Sera Voln", "Guard 1", "Adept Maruk", "1", "dark_side_points"),
    "ffg": ("Kessa Rhane", "Yard Gang", "Inquisitor Sael", "1 boost", "conflict"),
    "d6": ("Tavin Orrel", "Trooper 1", "Adept Veshka", "1D", "dark_side_points"),
    "d6_pi": ("Ilo Marrec", "Sentry 1", "Lord Draul", "1D", "dark_side_points"),
}
MARKUP = "<img src=x onerror=throw(1)>"  # an error on any page fails the test
COMMAND = """async (command) => {
  const { emit } = await import("/modules/kyberlink/scripts/connection.js");
  return emit("command", { id: foundry.utils.randomID(), ...command });
}"""
# The practice table lets a tab in by the same key, which a real Foundry never sees.
KEPT = """() => JSON.stringify([
  { ...localStorage, "practice.key": "" }, { ...sessionStorage }, document.body.outerHTML,
])"""


def command(gm, **fields):
    reply = gm.page.evaluate(COMMAND, fields)
    assert reply["ok"], reply
    return reply


def receiving(sit, user):
    frames, responses = [], []

    def listen(page):
        hearing(frames)(page)
        page.on("response", responses.append)

    seat = sit(user, prepare=listen).shows("ready")
    # The first frames are Foundry's own copy of the world, which has every actor's sheet.
    frames.clear()

    def received():
        fetched = [one for one in responses if one.request.resource_type in ("fetch", "xhr")]
        return [*frames, *(one.text() for one in fetched), seat.page.evaluate(KEPT)]

    return seat, received


@pytest.mark.parametrize("game", CASTS)
def test_no_secret_is_in_it_and_markup_in_names_stays_text(sit, host, game):
    hero, foe, lurker, amount, count = CASTS[game]
    host.dice.randint = Random(1).randint
    gm, gm_received = receiving(sit, "gm")
    player, player_received = receiving(sit, "player")
    ids = {name: gm.edit(name, "token.uuid") for name in (hero, foe, lurker)}
    gm.edit(lurker, "token.update({ hidden: true })")
    for name in hero, foe:
        gm.edit(name, f"token.actor.update({{ name: {MARKUP + name!r} }})")
        gm.edit(name, f"token.update({{ name: {MARKUP + name!r} }})")
    gm.settle()

    command(gm, do="add_zone", level=1, at=ids[hero], radius=30, secret=True, name="Zone-secret")
    command(gm, do="adjust", actor=ids[lurker], resource=count, by=1, reason="Award-secret")
    for name in lurker, foe, hero:
        offered = command(gm, do="suggest", actor=ids[name])["suggestions"]
        use = next(one["commands"][-1] for one in offered if one["chance"])
        more = "1 Force" if game == "ffg" and use["power"] != "attack" else amount
        hushed = {"amount": more, "reason": "Word-secret", "secret": True}
        word = {"modifiers": [hushed], "overrule": True}
        command(gm, **use | {"word": word})
    gm.begin_combat()
    gm.turns(2)

    player.open_powers(MARKUP + hero)
    player.indicator.click()
    for view in "powers", "force_sheet", "own_effects", "questions", "attacks", "macro_effects":
        for token in ids.values():
            player.ask(do=view, token=token, targets=list(ids.values()), args={"given": {}})
    for tab in "Effects", "Secrets", "Dark side", "Zones", "History":
        gm.open_tab(tab)
    gm.settle()
    gm.page.evaluate("void ChatMessage.create({ content: 'That is all.' })")
    expect(player.page.locator("#chat-log")).to_contain_text("That is all.")

    def found(secrets, parts):
        return [secret for secret in secrets if any(secret in part for part in parts)]

    planted = ["Zone-secret", "Award-secret", "Word-secret", KEY]
    reasons = gm.turn.locator(".kl-reason").all_inner_texts()
    assert found(planted, gm_received()) == planted
    theirs = player_received()
    assert found([*planted, *reasons], theirs) == []
    # Foundry tells every browser a hidden token's name. What Kyberlink writes must not.
    written = [part for part in theirs[:-1] if "module.kyberlink" in part or "kl-card" in part]
    assert found([hero, lurker], written) == [hero]

    expect(player.cards.filter(has_text=MARKUP + hero).first).to_be_visible()
    for seat in gm, player:
        expect(seat.page.locator("img[src=x]")).to_have_count(0)
