"""Meeting an attack that was rolled outside Kyberlink."""

from fractions import Fraction

import pytest

from kyberlink_rules.core import engine
from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.game import Incoming
from tests.rules.d6.table import Table, guard, jedi, sith

PARRY, REDIRECT, ABSORB = "Parry", "Parry, and send it back", "Absorb it"


def offered(table, who="jedi", **attack):
    play = table.play
    found = play.game.reactions(play, play.figure(who, ""), Incoming(**attack))
    return {reaction.label: reaction.use for reaction in found}


def react(table, use, dice, **more):
    return table.use(use.actor, use.power, *use.targets, dice=dice, **use.options, **more)


def guided(**cast):
    """With Lightsaber Combat up, a parry is 5D + 4D, less 1D."""
    table = Table(**cast)
    table.cast("lightsaber_combat", rolls=[20, 20], keep_up=True)
    return table


def shot(**more):
    return {"attacker": "guard", "weapon": "blaster", "ranged": True} | more


@pytest.mark.parametrize(
    ("attack", "labels"),
    [
        (shot(total=14), [PARRY, REDIRECT, ABSORB]),
        ({}, [PARRY, ABSORB]),
        ({"attacker": "guard", "weapon": "fist", "ranged": False}, [PARRY]),
        (shot(weapon="grenade"), []),
        ({"damage": 12}, [ABSORB]),
    ],
)
def test_what_a_jedi_with_a_guided_blade_is_offered(attack, labels):
    assert list(offered(guided(), **attack)) == labels


def test_only_the_force_is_offered_and_only_to_someone_who_can_act():
    table = Table()
    assert list(offered(table, **shot())) == [ABSORB]
    assert offered(table, ranged=False) == offered(table, "friend", **shot()) == {}
    table.impose("jedi", "unconscious")
    assert offered(table, **shot()) == {}


@pytest.mark.parametrize(("roll", "stopped"), [(21, True), (20, False)])
def test_the_attacker_takes_ties(roll, stopped):
    table = guided()
    told = react(table, offered(table, **shot(total=20))[PARRY], {"jedi": [roll]})
    assert (told.pools("jedi"), told.worked) == (["8D"], stopped)
    assert table.has("jedi") == {"lightsaber_combat"}  # the game system deals the damage


def test_a_bolt_goes_back_with_its_own_damage_and_can_be_undone():
    table = guided()
    use = offered(table, **shot(total=12))[REDIRECT]
    dice = {"jedi": [20, 10], "guard": [12, 6]}
    told = react(table, use, dice, answers={"defense": "none"})
    assert (told.pools("jedi"), told.pools("guard")) == (["7D", "2D"], ["4D", "2D"])
    assert "wounded" in table.has("guard")
    table.do("undo")
    assert table.has("guard") == set()


@pytest.mark.parametrize(("roll", "absorbed"), [(23, True), (22, False)])
def test_absorbing_takes_moderate_plus_the_damage_and_one_action(roll, absorbed):
    table = Table()
    table.do("turn", combat="c", round=1, index=0, actor="guard")
    assert react(table, offered(table, damage=8)[ABSORB], {"jedi": [roll]}).worked is absorbed
    assert table.pool("dodge") == "3D"


def test_with_no_total_the_card_says_how_much_is_stopped():
    table = guided()
    uses = offered(table, **shot())
    told = react(table, uses[PARRY], {"jedi": [25]})
    assert (told.notes, told.worked) == (["jedi stops an attack of 24 or less."], None)
    assert react(table, uses[ABSORB], {"jedi": [19]}).notes == ["jedi stops damage of 4 or less."]
    assert react(table, uses[ABSORB], {"jedi": [9]}).worked is False


def test_with_no_total_the_gm_says_whether_the_bolt_goes_back():
    table = guided()
    react(table, offered(table, **shot())[REDIRECT], {"jedi": [25]}, ask=True)
    assert (table.query.who, table.query.prompt[-19:]) == ("guard", "come to 24 or less?")
    table.answer("yes")
    assert table.query.kind == "defense"


def test_the_odds_are_exact_with_a_total_and_say_what_they_assume_without():
    table = Table(jedi=jedi({"control": "1D"}), guard=guard(weapons={}))
    # It takes 19 on the wild die: three sixes.
    exact = engine.preview(table.play, offered(table, damage=4)[ABSORB], by_player=True)
    assert (exact.chance, exact.partial) == (Fraction(1, 216), False)
    table = guided(guard=guard(skills={"blaster": "9D"}))
    use = offered(table, **shot())[PARRY]
    gm, player = (engine.preview(table.play, use, by_player=seen) for seen in (False, True))
    assert (gm.assuming, player.assuming) == ("if the attack is 9D", "if the attack is 3D")
    assert gm.chance < Fraction(1, 2) < player.chance


def test_a_hidden_attacker_is_never_named_to_a_player():
    table = guided(guard=guard(hidden=True))
    uses = offered(table, **shot(total=9))
    assert list(uses) == [PARRY, ABSORB]
    assert not any(use.targets or "weapon" in use.options for use in uses.values())


def test_players_do_not_learn_how_much_an_npc_stops():
    table = Table(sith=sith())
    told = react(table, offered(table, "sith", ranged=True)[ABSORB], {"sith": [22]})
    assert (told.notes, told.to_players.notes) == (["sith stops damage of 7 or less."], [])


def test_a_defence_needs_its_total_and_its_power():
    table = Table()
    with pytest.raises(NotAllowed, match="Give the total"):
        table.use("jedi", "defend", defense="absorb")
    with pytest.raises(NotAllowed, match="has no such defence"):
        table.use("jedi", "defend", defense="parry", rolled=9)
