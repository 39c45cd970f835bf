"""What the scales make of prospects that no game gave them."""

import pytest
from msgspec import structs

from kyberlink_rules import GAMES
from kyberlink_rules.core.prospects import (
    FOR_GOOD,
    Enthrall,
    Hurt,
    Mend,
    Mettle,
    Prospect,
    Sway,
    Toll,
)
from kyberlink_rules.core.temperaments import BUILT_IN
from kyberlink_rules.tactics.courses import Course
from kyberlink_rules.tactics.fray import Fray, Memory
from kyberlink_rules.tactics.reasons import reason_for
from kyberlink_rules.tactics.worth import Scales
from tests.rules.table import Table, friend, guard

SOLDIER = Mettle(menace=0.25, toughness=1, vigour=1, stride=5, run=10)


def scales(temperament="pragmatist", **changes):
    """Two against two, and a bystander."""
    table = Table(
        jedi=None,
        guard=None,
        me=guard(at=(0, 0)),
        ally=guard(at=(0, 2)),
        foe=friend(at=(4, 0)),
        other=friend(at=(4, 2)),
        bystander=guard(at=(2, 5), side=None),
    )
    cast = ("me", "ally", "foe", "other", "bystander")
    mettles = {who: structs.replace(SOLDIER, **changes.get(who, {})) for who in cast}
    fray = Fray(table.state, GAMES["gurps"], "me", Memory(mettles=mettles))
    return Scales(fray, BUILT_IN[temperament])


def act(*results, **fields):
    return Prospect("An action", 1, results, **fields)


def blow(who, share=0.4, fells=0.2, kills=0):
    return Hurt(who, 4, share, fells, kills)


def stun(who, rounds=3):
    return Sway(who, 0.6, rounds, menace=-1)


def test_the_more_dangerous_of_two_foes_is_worth_more():
    weigh = scales(foe={"menace": 1}).of
    assert weigh(act(blow("foe"))) > weigh(act(blow("other"))) > 0
    assert weigh(act(stun("foe"))) > weigh(act(stun("other"))) > 0


def test_felling_one_beats_wounding_two():
    weigh = scales().of
    assert weigh(act(blow("foe", 1, 1))) > weigh(act(blow("foe", 0.5, 0), blow("other", 0.5, 0)))


@pytest.mark.parametrize("temperament", BUILT_IN)
def test_nobody_hurts_a_friend_to_hurt_a_foe_as_much_and_a_bystander_counts(temperament):
    weigh = scales(temperament).of
    assert weigh(act(blow("foe"), blow("ally"))) <= 0
    assert weigh(act(blow("foe"), blow("bystander"))) < weigh(act(blow("foe")))


def test_nothing_is_gained_on_the_held_or_the_fallen():
    weigh = scales(foe={"held": 2}).of
    assert weigh(act(stun("foe"))) == 0
    assert weigh(act(blow("foe"))) > 0
    assert scales(foe={"toughness": 0}).of(act(blow("foe"))) == 0


@pytest.mark.parametrize("temperament", BUILT_IN)
def test_no_blow_is_worth_waking_a_foe(temperament):
    weigh = scales(temperament, foe={"held": 5, "fragile": True}).of
    assert weigh(act(blow("foe", 1, 1), blow("other"))) < weigh(act(blow("other")))


@pytest.mark.parametrize("temperament", BUILT_IN)
def test_nobody_knocks_themself_out_even_to_win(temperament):
    everyone = act(blow("foe", 1, 1), blow("other", 1, 1), blow("me", 0.5, 0.5))
    assert scales(temperament).of(everyone) < 0


def test_what_takes_longer_or_costs_more_is_worth_less():
    weigh, hit = scales().of, blow("foe")
    now = weigh(act(hit))
    assert 0 < weigh(act(hit, turns=2)) < now / 2
    assert 0 < weigh(act(hit), turns_away=1) < now / 2
    assert weigh(act(hit, tolls=[Toll("a little", 0.01)])) < now
    assert weigh(act(hit, tolls=[Toll("nearly all", 0.9)])) < 0


def test_a_boost_or_a_walk_loses_to_a_blow_when_the_end_is_near():
    def worths(**changes):
        weigh, hit = scales(**changes).of, act(blow("foe"))
        boost = act(Sway("me", 1, FOR_GOOD, toughness=0.5))
        return weigh(boost) / weigh(hit), weigh(hit, turns_away=1) / weigh(hit)

    deadly = {"menace": 4}
    soon, late = worths(me=deadly, ally=deadly, foe=deadly, other=deadly), worths()
    assert soon[0] < late[0] / 2
    assert soon[1] < late[1] / 2


def test_further_uses_count_only_while_a_foe_is_left():
    def times(uses, share):
        return scales().of(act(blow("foe", share, share), again=[{}] * (uses - 1)))

    assert times(1, 1) < times(2, 1) == times(4, 1)
    assert times(2, 0.1) < times(4, 0.1)


def test_a_reason_names_only_those_of_whom_it_is_true():
    def reason(*results):
        course = Course("use", "me", prospect=act(*results))
        return reason_for(scales().fray, BUILT_IN["pragmatist"], course, alone=False)

    assert reason(blow("foe", 1, 1), blow("other", 0.1, 0)) == (
        "Takes foe out of the fight 100% of the time."
    )
    assert reason(blow("foe", 1, 0.999), blow("other", 0.6, 0.5), blow("ally")) == (
        "Takes foe and other out of the fight 50–99% of the time, at some risk to ally."
    )
    assert reason(Sway("me", 1, 1, menace=11, toughness=0.3)) == (
        "Is several times as deadly and harder to hurt for a round."
    )
    assert reason(stun("foe"), Sway("me", 1, 3, toughness=0.1)) == (
        "Stops foe acting for about 3 rounds, 60% of the time."
    )


def test_a_hold_counts_only_for_as_long_as_the_fight_lasts():
    weigh = scales().of
    assert weigh(act(stun("foe", 1))) < weigh(act(stun("foe", 3)))
    assert weigh(act(stun("foe", 600))) == weigh(act(stun("foe", FOR_GOOD)))


def test_a_foe_who_changes_sides_is_worth_more_than_one_who_stops():
    weigh = scales().of
    assert weigh(act(Enthrall("foe", 0.6, 3))) > weigh(act(stun("foe", 3)))


@pytest.mark.parametrize(
    ("temperament", "choice"),
    [("aggressor", "strike"), ("manipulator", "hold"), ("healer", "heal"), ("survivor", "guard")],
)
def test_each_temperament_has_its_bent(temperament, choice):
    """The pragmatist finds the four much alike."""
    acts = {
        "strike": act(blow("foe")),
        "hold": act(stun("foe")),
        "heal": act(Mend("ally", 0.4)),
        "guard": act(Sway("me", 1, 3, toughness=0.6)),
    }
    usual = [scales().of(one) for one in acts.values()]
    assert max(usual) < 1.5 * min(usual)
    assert max(acts, key=lambda id: scales(temperament).of(acts[id])) == choice


def test_the_guardian_shuns_the_dark_side_and_killing():
    dark = act(blow("foe", 1, 1), tolls=[Toll("a Dark Side Point", dark=1)])
    assert scales("guardian").of(dark) <= 0 < scales("pragmatist").of(dark)
    deadly, stunning = act(blow("foe", 0.8, 0.7, 0.6)), act(blow("foe", 0.5, 0.4))
    assert scales("guardian").of(stunning) > scales("guardian").of(deadly)
    assert scales("aggressor").of(stunning) < scales("aggressor").of(deadly)
