"""Where other modules go wrong on the map, as the GM and a player both see it.

`test_once_only.py` has the tabs, sockets and edits that cross, and `test_secrets.py` the secrets.
"""

import pytest
from playwright.sync_api import expect

SERA, MARUK, GUARD, KESSA = "Sera Voln", "Adept Maruk", "Guard 1", "Kessa Rhane"
GRIP = "token.actor.effects.find(({ name }) => name === 'Gripped')"
NO_WARNING = 15  # fails the Combat Sense that begins each of Sera's turns


@pytest.fixture
def both(gm, player):
    return Both(gm, player)


class Both:
    def __init__(self, gm, player):
        self.gm, self.seats = gm, (gm, player)

    def see(self, name, *statuses):
        self.gm.settle()
        for seat in self.seats:
            seat.sees_icons(name, *statuses)

    def read(self, name, path, value):
        self.gm.settle()
        actor = f"canvas.scene.tokens.find((token) => token.name === '{name}').actor"
        for seat in self.seats:
            seat.page.wait_for_function(f"{actor}.system.{path} === {value}")

    def see_holds(self, count):
        for seat in self.seats:
            expect(seat.page.locator(".kl-hold:not([hidden])")).to_have_count(count)


def grip(gm, dice):
    dice.will_roll(10, 6)  # made by 5 against made by 4: 1 of the guard's 11 HP a second
    gm.use(MARUK, "Force Grip", GUARD)
    gm.sees_icons(GUARD, "Gripped", "Shock 1")


def first_check(seat, name, power):
    seat.open_powers(name, power)
    return seat.powers.locator(".kl-check").first


def test_a_player_acts_within_the_walls_of_a_scene_that_the_gm_is_not_viewing(gm, player, dice):
    player.press("Landing Platform")
    player.target("Sentry")
    player.open_powers(SERA, "Confuse")
    expect(player.powers.locator(".kl-target")).to_contain_text("in sight")
    platform = "game.scenes.find((scene) => scene.name === 'Landing Platform')"
    wall = f"{platform}.createEmbeddedDocuments('Wall', [{{ c: [600, 0, 600, 1200] }}])"
    gm.page.evaluate(f"async () => void (globalThis.built = await {wall})")
    expect(player.powers.locator(".kl-refusal")).to_be_visible()
    gm.page.evaluate("async () => void (await built[0].delete())")
    dice.will_roll(10, 8)
    expect(player.powers.locator(".kl-refusal")).to_have_count(0)
    player.go()
    player.sees_icons("Sentry", "Confused")

    player.press("Hangar Bay")
    gm.skip("+5 min")
    expect(gm.cards).to_have_count(2)
    player.press("Landing Platform")
    player.sees_icons("Sentry")


def test_an_unlinked_trooper_is_stunned_alone(gm, player, both, dice):
    dice.will_roll(10, 3, 10, 3, 3, 3)  # only Guard 1 loses, by 3
    player.use(SERA, "Force Shout")
    both.see(GUARD, "Stunned", "Deafened")
    gm.edit(
        GUARD,
        """canvas.scene.createEmbeddedDocuments("Token", [{
          name: "Guard 4", actorId: token.actorId, x: 300, y: 500, texture: token.texture }])""",
    )
    for other in "Guard 2", "Guard 3", "Guard 4":
        both.see(other)
        expect(gm.overlay(other)).to_have_count(0)
    assert gm.edit(GUARD, "game.actors.get(token.actorId).effects.size") == 0


def test_a_linked_actor_is_one_character_and_height_is_in_the_scenes_unit(gm, player, both, dice):
    player.press("Landing Platform")
    player.open_powers(SERA, "Levitation")
    player.powers.get_by_label("Extra Effort").check()
    expect(player.powers).to_contain_text("Costs 1 FP")
    dice.will_roll(10)
    player.go()
    player.sees_height(SERA, "+3 ft")
    both.see(SERA, "Levitating")  # the GM is still in the hangar
    both.read(SERA, "FP.value", 11)


def test_a_bonus_and_its_icon_last_to_the_end_of_the_users_next_turn(gm, player, both, dice):
    dice.will_roll(NO_WARNING)
    gm.begin_combat()
    dice.will_roll(10)
    player.use(SERA, "Call upon the dark side")
    dice.will_roll(17)  # even with the +3
    gm.turns(6)
    expect(gm.page.locator("#tracker .status")).to_have_text(f"Round 2{SERA}")
    both.see(SERA, "Dark power")
    check = first_check(player, SERA, "Levitation")
    expect(check).to_contain_text("17")
    gm.turns(1)
    both.see(SERA)
    expect(check).not_to_contain_text("17")
    assert player.edit(SERA, "token.actor.effects.size") == 0


@pytest.mark.parametrize("back", [3, 8], ids=["a few turns", "to before the first round"])
def test_the_tracker_stepped_back_and_forward_counts_once(gm, both, dice, back):
    grip(gm, dice)
    dice.will_roll(NO_WARNING, NO_WARNING)
    gm.begin_combat()
    gm.turns(6)  # six combatants, of whom Maruk is the second
    both.read(GUARD, "HP.value", 10)
    gm.turns(1)
    both.read(GUARD, "HP.value", 9)
    gm.turns(-back)
    gm.turns(back)
    expect(gm.page.locator("#tracker .status")).to_have_text(f"Round 2{MARUK}")
    both.read(GUARD, "HP.value", 9)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        (GUARD, f"{GRIP}.delete()"),
        (GUARD, GRIP + ".update({ disabled: true })"),
        (MARUK, "token.delete()"),
    ],
    ids=["the effect is deleted", "the effect is disabled", "the user is deleted"],
)
def test_a_sustained_power_ends_for_good(gm, both, dice, name, change):
    grip(gm, dice)
    both.see_holds(1)
    gm.edit(name, change)
    both.see_holds(0)
    gm.skip("+1 s")
    both.see(GUARD)
    both.read(GUARD, "HP.value", 10)


def test_a_timed_effect_outlasts_its_combat_and_its_user(gm, player, both, dice):
    dice.will_roll(NO_WARNING)
    gm.begin_combat()
    dice.will_roll(10, 6)
    player.use(SERA, "Confuse", GUARD)
    gm.end_combat()
    gm.edit(SERA, "token.delete()")
    gm.page.evaluate("game.time.advance(59)")
    both.see(GUARD, "Confused")
    gm.skip("+1 s")
    both.see(GUARD)


def test_shock_lasts_through_the_victims_turn_and_a_stun_gets_one_roll_a_turn(gm, both, dice):
    for name in "Guard 3", "Loader Droid":
        gm.edit(name, "token.delete()")
    tough = "'system.ads.00000': { name: 'High Pain Threshold', contains: {} }"
    gm.edit("Guard 2", f"token.actor.update({{ {tough} }})")
    dice.will_roll(NO_WARNING)
    gm.begin_combat()  # Sera, Maruk, Guard 1, Guard 2

    dice.will_roll(10, 8)  # made by 5 against made by 2
    gm.use(MARUK, "Force Grip", "Guard 2")
    both.see("Guard 2", "Gripped")
    gm.edit("Guard 2", f"{GRIP}.delete()")
    dice.will_roll(7, 8, 12)  # 6 of 11 HP is a major wound, and HT 10 fails by 2
    gm.use(MARUK, "Force Grip", GUARD)
    gm.settle()
    gm.edit(GUARD, f"{GRIP}.delete()")
    gm.turns(2)
    both.see(GUARD, "Shock 4", "Stunned", "Prone", "Disarmed")

    dice.will_roll(11)
    gm.turns(1)
    both.see(GUARD, "Stunned", "Prone", "Disarmed")
    gm.turns(-1)
    gm.turns(1)
    dice.will_roll(NO_WARNING, 10)
    gm.turns(4)
    both.see(GUARD, "Prone", "Disarmed")


def test_feet_and_yards_agree_and_an_unknown_unit_is_asked_about_once(gm, player):
    def scale(**grid):
        gm.page.evaluate("async (grid) => void (await canvas.scene.update({ grid }))", grid)

    gm.target(SERA)  # two squares off
    player.target(GUARD)
    player.open_powers(SERA, "Confuse")
    skill = first_check(gm, GUARD, "Attack").locator("p b").first
    # A pistol at 12 is at −4 from 10 yards, and at no penalty from 2.
    for distance, units, level in [(5, "yd", "8"), (1, "yd", "12"), (15, "ft", "8")]:
        scale(distance=distance, units=units)
        expect(skill).to_have_text(level)
        expect(player.powers.locator(".kl-target")).to_contain_text(f"{2 * distance} {units}")

    scale(distance=2, units="hexes")
    expect(gm.screen).to_contain_text("measured in “hexes”")
    gm.screen.get_by_label("Metres in one unit").fill("0.5")
    gm.press("Save")
    expect(skill).to_have_text("12")
    gm.reload().settle()
    for seat in gm, player:
        expect(seat.screen).to_be_hidden()


@pytest.mark.parametrize("game", ["ffg"])
def test_the_pool_counts_a_talents_rating_and_a_committed_die_by_name(gm, player, both):
    player.open_powers(KESSA, "Sense")
    player.powers.get_by_role("combobox", name="Use").select_option("defense")
    expect(player.powers).to_contain_text("upgrade the difficulty")
    player.go()
    both.read(KESSA, "stats.forcePool.value", 1)
    for seat in gm, player:
        seat.target("Yard Gang")
        check = first_check(seat, KESSA, "Influence")
        expect(check.locator("p b")).to_have_text("1 Force die")
        expect(check.locator("li")).to_contain_text(
            ["Force rating 1", "Force Rating talent 1", "Committed to Sense −1"]
        )


def test_a_status_of_the_game_systems_own_takes_its_penalty_once(gm, player, both, dice):
    gm.edit(SERA, "token.actor.toggleStatusEffect('shock2')")
    both.see(SERA, "Shock 2")
    player.drag(SERA, right=1)
    player.target(GUARD)
    check = first_check(player, SERA, "Attack")
    expect(check.locator("p b").first).to_have_text("13")
    assert player.edit(SERA, "token.actor.effects.size") == 1


@pytest.mark.parametrize("game", ["ffg"])
def test_a_slot_is_the_turn_of_whoever_claims_it(gm, player):
    gm.begin_combat()
    gm.turns(1)  # a slot that the Yard Gang rolled
    expect(gm.turn).to_contain_text("Or give this slot to")
    expect(player.page.locator("#tracker .status")).to_contain_text("Unclaimed slot")
    gm.select("Patrol")
    gm.press("Claim slot for Patrol")
    expect(gm.turn.locator(".window-title")).to_have_text("Patrol, round 1")
    expect(player.page.locator("#tracker .status")).to_contain_text("Patrol")
    expect(player.turn).to_be_hidden()


def test_an_npc_with_no_target_says_why_and_spends_nothing(gm, player, both, dice):
    dice.will_roll(NO_WARNING)
    gm.begin_combat()
    gm.edit(SERA, "token.delete()")
    wait = gm.turn.locator(".kl-choice")
    expect(wait).to_contain_text(["No foe is in sight."])
    wait.click()
    expect(player.page.locator("#tracker .status")).to_have_text(f"Round 1{GUARD}")
    both.read(MARUK, "FP.value", 12)
    expect(player.cards).to_have_count(0)
