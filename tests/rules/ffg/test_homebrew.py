"""A table's own Force powers."""

from fractions import Fraction

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core.errors import NotAllowed
from kyberlink_server.house_rules import example
from tests.rules.brewing import (
    assert_alike,
    assert_odds_hold,
    brewed,
    copy_of,
    game_with,
    mistake_in,
    taught,
)
from tests.rules.ffg import fray
from tests.rules.ffg.table import Table, agent, friend, guard, jedi

EXAMPLE = example("ffg")
WAVE = {"range": 1, "magnitude": 1, "strength": 2, "daze": 1}
KNOWN = {"force_wave": WAVE} | {id: {} for id in ("dread", "serenity", "blur", "psychometry")}
# The power and its use, the upgrades owned, the options, and the recipe.
REBUILT = {
    "influence/strain": (
        {"range": 1},
        {"activations": 2},
        """
        aim = "foes"
        affects = "mind"
        blocks = { block = "strain", amount = "activations" }
        upgrades.range = { repeats = false }
        """,
    ),
    "bind/bind": (
        {"duration": 1},
        {"sustain": True, "pips": "dark", "answers": {"opposite_pips": 1}},
        """
        aim = "foes"
        range = "short"
        commit = 3
        commit_upgrade = "duration"
        blocks = [
          { block = "inflict", status = "immobilized" },
          { block = "wounds", amount = "points", when = "dark_pip" },
        ]
        upgrades.duration = {}
        """,
    ),
    "heal_harm/harm": (
        {"strength": 2, "strain": 1},
        {"strength": 1},
        """
        aim = "foes"
        affects = "living"
        conflict = 1
        blocks = [
          { block = "wounds", amount = "intellect + strength" },
          { block = "drain", heals = "strain", when = "dark_pip", upgrade = "strain" },
        ]
        upgrades = { strength = { xp = [5, 5] }, strain = { points = 0 } }
        """,
    ),
    "heal_harm/heal": (
        {},
        {},
        'aim = "friends"\nside = "light"\nblocks = { block = "heal", amount = "intellect" }',
    ),
    "protect_unleash/unleash": (
        {"strength": 1},
        {"strength": 1},
        """
        aim = "foes"
        range = "short"
        points = 2
        conflict = 1
        check = "discipline"
        blocks = { block = "hit", damage = "willpower + strength", critical = 4 }
        upgrades.strength = {}
        """,
    ),
    "protect_unleash/protect": (
        {},
        {},
        """
        aim = "friends"
        points = 2
        check = "discipline"
        blocks = { block = "protect", amount = "willpower", rounds = 1 }
        """,
    ),
}


@pytest.mark.parametrize("use", REBUILT)
def test_a_built_in_power_rebuilt_as_data_has_the_same_odds_and_outcomes(use):
    (id, control), (owned, options, body) = use.split("/"), REBUILT[use]

    def seat(power, seed):
        user = taught("ffg", jedi(3 + seed % 2, resources={"strain": 4}), power, owned)
        return Table(seed=seed, jedi=user, guard=guard(resources={"wounds": 3}))

    assert_alike(seat, id, body, ["guard"], options, use={"control": control})


def seated(seed=None, user=None, **cast):
    return brewed(Table(seed=seed, jedi=jedi(3, powers=KNOWN, **user or {}), **cast), EXAMPLE)


def with_copy(body, owned=(), **cast):
    return brewed(Table(jedi=taught("ffg", jedi(3), "copy", owned), **cast), copy_of(body))


def test_a_hit_adds_its_upgrades_and_successes_meets_soak_and_throws_back():
    table = seated()
    assert table.price("jedi", "force_wave", "agent") == 2
    table.roll(
        "jedi", "force_wave", "agent", strength=1, daze=True, shows={"success": 2, "light": 4}
    )
    assert table.wounds("agent") == (3 + 2 + 2) + 2 - 4
    assert table.statuses("agent") == {"disoriented": 120}
    assert table.at("agent")[0] > 2


def test_range_and_magnitude_are_bought_as_the_targets_need():
    table = seated(far=guard(at=(25, 0)), guard=guard())
    assert table.price("jedi", "force_wave", "agent", "guard") == 2
    assert table.price("jedi", "force_wave", "agent", "guard", "far") == 2 + 2 + 1
    with pytest.raises(NotAllowed, match="beyond the reach"):
        table.odds("jedi", "dread", "far")


def test_its_own_status_adds_its_dice_for_as_long_as_a_die_is_committed():
    table, shows = seated(user={"dark_side": True}), {"success": 1, "dark": 3}
    table.roll("jedi", "dread", "agent", activations=2, sustain=True, shows=shows)
    assert (table.strain("agent"), table.resource("jedi", "conflict")) == (1 + 2, 1)
    assert (table.statuses("agent"), table.committed("jedi")) == ({"dread": None}, 1)
    assert table.pool("agent", "check", skill="cool")["setback"] == 2
    table.release("jedi", "dread")
    assert (table.statuses("agent"), table.committed("jedi")) == ({}, 0)


@pytest.mark.parametrize(("pips", "left"), [({"light": 3}, []), ({"dark": 3}, ["staggered"])])
def test_a_block_may_follow_only_from_light_pips(pips, left):
    table = seated(friend=friend(resources={"strain": 5}))
    table.impose("friend", "staggered")
    table.roll("jedi", "serenity", "friend", shows=pips, most=1)
    assert (table.strain("friend"), list(table.statuses("friend"))) == (5 - (2 + 1), left)


def test_a_power_of_one_side_is_refused_to_the_other_with_the_reason():
    with pytest.raises(NotAllowed, match="Only a light side Force user"):
        seated(user={"dark_side": True}).odds("jedi", "serenity")


def test_a_committed_die_needs_no_roll_and_makes_attacks_harder():
    table = seated(agent=agent(weapons=fray.CARBINE, at=(5, 0)))
    table.use("jedi", "blur")
    pool = table.pool("agent", "attack", "jedi", weapon="carbine")
    assert (pool["setback"], pool["challenge"], table.committed("jedi")) == (1, 1, 1)


def test_an_npcs_secret_power_tells_the_players_nothing():
    table = seated(user={"npc": True})
    told = table.roll("jedi", "psychometry", "agent", shows={"success": 1, "light": 3})
    assert told.notes[-2:] == ["jedi feels echoes in agent.", "What has it seen?"]
    assert (list(told.to_players.events), table.strain("jedi")) == ([], 1)


def test_a_power_that_only_tells_still_says_what_its_points_buy():
    assert seated().odds("jedi", "psychometry", "agent").notes[0] == "To use Psychometry."


def test_one_point_of_a_colour_has_the_force_dies_own_odds():
    # Five of the twelve faces are light.
    table = with_copy('aim = "self"\npip = "light"\nblocks = "tell"')
    assert table.odds("jedi", "copy").chance == 1 - Fraction(7, 12) ** 3


@pytest.mark.parametrize("power", ["force_wave", "dread", "psychometry"])
def test_the_odds_of_the_example_are_those_of_its_rolls(power):
    use = {"do": "use", "actor": "jedi", "power": power, "targets": ["agent"]}
    assert 0 < assert_odds_hold(seated(), use | {"answers": {"opposite_pips": 2}}) < 1


def test_a_sessions_one_use_and_its_destiny_point_are_spent_by_trying():
    table = with_copy('aim = "self"\ndestiny = true\nonce_a_session = true\nblocks = "tell"')
    assert not table.roll("jedi", "copy", shows={"dark": 3}, most=0).worked
    assert table.destiny == (1, 2)
    with pytest.raises(NotAllowed, match="already used Copy this session"):
        table.odds("jedi", "copy")


def test_a_burn_comes_as_often_as_it_says_and_meets_soak():
    table = with_copy('aim = "foes"\nblocks = { block = "burn", damage = "2 x 3", rounds = 3 }')
    table.roll("jedi", "copy", "agent", shows={"light": 3})
    table.wait(600)
    assert (table.wounds("agent"), table.statuses("agent")) == (3 * (6 - 4), {})


def test_the_sheet_check_knows_its_prerequisites_and_its_tree():
    table = brewed(Table(jedi=taught("ffg", jedi(1), "force_wave", {"strength": 4})), EXAMPLE)
    problems = " ".join(table.play.game.check_sheet(table.play, "jedi").problems)
    assert all(word in problems for word in ("Force Wave", "Move", "rating", "strength"))


@pytest.mark.parametrize(
    ("power", "user", "cast", "targets"),
    [
        ("force_wave", fray.npc, {}, ["hero"]),
        ("dread", fray.npc, {}, ["hero"]),
        ("blur", fray.npc, {}, []),
        ("serenity", fray.sage, {"ally": agent(resources={"strain": 13})}, ["ally"]),
    ],
)
def test_an_npc_thinks_of_each_power_of_the_example(power, user, cast, targets):
    games = {**GAMES, "ffg": game_with("ffg", EXAMPLE)}
    table = fray.Table(npc=user(powers={power: {}}), hero=fray.hero(5), games=games, **cast)
    assert (power, targets) in [(one.power, list(one.targets)) for one in table.advice()]


FOES = 'aim = "foes"\n'
TELL = f'{FOES}blocks = "tell"\n'


def wounds(amount):
    return f'{FOES}blocks = {{ block = "wounds", amount = "{amount}" }}\n'


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (wounds("wilpower"), 'blocks.wounds.amount: "wilpower" is unknown. Did you mean "willp'),
        (wounds("willpower - 1"), 'blocks.wounds.amount: "willpower - 1" is not a sum.'),
        (wounds("2d6"), 'blocks.wounds.amount: "2d6" is not a sum.'),
        (wounds("9**9**9"), 'blocks.wounds.amount: "9**9**9" is not a sum.'),
        (wounds("__import__('os')"), "blocks.wounds.amount: \"__import__('os')\" is unknown."),
        (wounds("101"), "blocks.wounds.amount: a number in it may be at most 100."),
        (wounds("1") + "secret = true", "secret: everyone would notice"),
        (TELL + 'check = "disipline"', 'check: "disipline" is unknown. Did you mean "discipline"'),
        (TELL + 'difficulty = "hard"', "check: it is missing."),
        (TELL + "[power.upgrades]\nconflict = 1", "upgrades.conflict: it belongs above"),
        (TELL + "commit = 1", "commit: no block leaves a status"),
        (TELL + "points = 0", "points: only a power that commits dice is free."),
        (TELL + "upgrades.strength = {}", "upgrades: nothing uses strength."),
        (TELL + "upgrades.boost = {}", "upgrades.boost: that name cannot be used."),
        (TELL + 'status.name = "X"', "status: no block gives it"),
        (TELL + 'needs = "Attack"', "needs: Attack is not a Force power."),
        (FOES + 'blocks = "inflict"', "blocks.inflict: name a built-in status"),
        (FOES + 'blocks = "drain"', "blocks.drain: put a wounds block before it."),
        (FOES + 'blocks = { block = "tell", upgrade = "x" }', "blocks.tell.upgrade:"),
        ('aim = "self"\nblocks = "move"', "blocks.move: it needs a target"),
    ],
)
def test_a_mistake_is_named_by_its_field(body, said):
    assert mistake_in(Table(), body).startswith(said)
