import pytest

from kyberlink_rules.core import effects
from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, friend, guard, jedi

SKILLS = {"combat_sense": 12, "force_sword": 14, "beam_weapons": 14}


def duel(settings=None, **changes):
    foe = guard(at=(1, 0), skills={"beam_weapons": 12})
    user = jedi(**{"skills": SKILLS} | changes)
    return Table(settings=settings, jedi=user, guard=foe, friend=friend())


def sensing(rolled, settings=None, **changes):
    table = duel(settings, **changes)
    table.turn(1, 0, "jedi", jedi=[rolled])
    return table


def defences(table, weapon):
    table.use("guard", "attack", "jedi", weapon=weapon, ask=True, dice={"guard": [10]})
    return [option.choice for option in table.questions[0].query.options]


@pytest.mark.parametrize(
    ("rolled", "edge", "feint"), [(12, 1, 2), (10, 1, 2), (9, 2, 4), (13, 0, 0), (18, -2, 0)]
)
def test_each_turns_roll_sways_melee_defences_and_feints_but_not_shots(rolled, edge, feint):
    table = sensing(rolled)
    assert table.skill("jedi", "attack", "guard", weapon="force_sword") == 14 + edge
    assert table.skill("jedi", "attack", "guard", weapon="blaster") == 14
    for defense, level in (("dodge", 8), ("parry", 10)):
        odds = table.odds("guard", "attack", "jedi", weapon="fist", answers={"defense": defense})
        assert odds.checks[1].target == level + edge
    assert table.odds("guard", "feint", "jedi").checks[1].target == 14 + feint


def test_a_critical_success_doubles_it_whatever_the_margin():
    table = sensing(4, skills=SKILLS | {"combat_sense": 5})
    assert table.skill("jedi", "attack", "guard", weapon="force_sword") == 16


def test_it_lasts_until_the_next_turn_whose_roll_is_no_repeated_attempt():
    table = sensing(12)
    assert table.turn(1, 1, "guard").rolls() == []
    assert "forewarned" in table.statuses("jedi")
    for round in (2, 3):
        assert table.turn(round, 0, "jedi", jedi=[13]).against("jedi") == [12]
    assert (table.statuses("jedi"), table.fp("jedi")) == ({}, 11)


def test_it_is_rolled_only_once_a_turn():
    with pytest.raises(NotAllowed, match="this turn"):
        sensing(13).use("jedi", "combat_sense")


def test_it_takes_no_extra_effort():
    with pytest.raises(NotAllowed, match="passive"):
        duel().use("jedi", "combat_sense", extra_effort=True)


def test_nothing_is_rolled_for_the_unconscious_or_where_there_is_no_force():
    table = duel()
    table.do("impose", target="jedi", status="unconscious")
    assert table.turn(1, 0, "jedi").rolls() == []
    assert duel({"force_level": "none"}).turn(1, 0, "jedi").rolls() == []


def test_the_player_hears_of_a_success_but_not_the_roll_and_nothing_of_a_failure():
    heard, silence = (duel().use("jedi", "combat_sense", dice={"jedi": [n]}) for n in (12, 13))
    assert (heard.to_players.rolls(), len(heard.to_players.notes)) == ([], 1)
    assert silence.to_players.events == []


def test_a_critical_failure_passes_for_a_success():
    lie, truth = (duel().use("jedi", "combat_sense", dice={"jedi": [n]}) for n in (18, 12))
    assert lie.to_players.events == truth.to_players.events
    table = sensing(18)
    assert table.skill("jedi", "attack", "guard", weapon="force_sword", by_player=True) == 15
    told = table.use("jedi", "attack", "guard", weapon="force_sword", dice={"jedi": [16]})
    assert (told.against("jedi"), told.to_players.against("jedi")) == ([12], [15])


def test_an_npcs_foresight_is_hidden():
    table = duel(npc=True)
    assert table.turn(1, 0, "jedi", jedi=[9]).to_players.events == []
    assert effects.statuses(table.play, "jedi", public=True) == {}


@pytest.mark.parametrize(("rolled", "parries"), [(12, True), (13, False), (18, True)])
def test_only_a_seeming_success_lets_a_shot_be_parried(rolled, parries):
    assert ("parry" in defences(sensing(rolled), "blaster")) == parries


def parry_a_shot(table, *more):
    dice = {"guard": [10, *more], "jedi": [5]}
    return table.use("guard", "attack", "jedi", answers={"defense": "parry"}, dice=dice)


def test_a_force_sword_parries_a_shot_unharmed():
    table = sensing(12)
    assert (parry_a_shot(table).against("jedi"), table.hp("jedi")) == ([11], 10)


def test_a_parried_shot_hits_the_arm_or_the_weapon_that_parried_it():
    table = sensing(12, skills={"combat_sense": 12})
    parry_a_shot(table, 4)
    assert table.hp("jedi") == 6
    armed = sensing(12, weapons={"staff": {"damage": "1d+2 cr", "skill": "staff"}})
    assert any("staff takes 9 damage" in note for note in parry_a_shot(armed, 9).notes)


@pytest.mark.parametrize(("rolled", "asked"), [(12, False), (13, True)])
def test_where_defences_come_first_the_forewarned_need_not_answer_a_miss(rolled, asked):
    table = sensing(rolled, {"declare_defenses_first": True})
    table.use("guard", "attack", "jedi", ask=True, dice={"guard": [15]})
    assert bool(table.questions) == asked


@pytest.mark.parametrize(
    ("seconds", "rolled", "gm_is_told", "foreboding"),
    [
        (60, 12, "nature of the danger", False),
        (61, 12, "foreboding", True),
        (300, 12, "foreboding", True),
        (300, 4, "may give details", True),
        (301, 12, "too far off", False),
        (60, 13, "", False),
        (60, 18, "a lie", False),
    ],
)
def test_coming_danger_is_rolled_in_secret(seconds, rolled, gm_is_told, foreboding):
    told = duel().use(
        "jedi", "combat_sense", mode="danger", seconds=seconds, dice={"jedi": [rolled]}
    )
    assert gm_is_told in " ".join(told.notes)
    assert len(told.to_players.events) == len(told.to_players.notes) == foreboding


def test_only_the_gm_says_how_near_the_danger_is():
    with pytest.raises(NotAllowed, match="only the GM"):
        duel().use("jedi", "combat_sense", mode="danger", seconds=5, by_player=True)


def test_the_defences_on_offer_do_not_give_the_lie_away():
    def offered(table):
        table.use("guard", "attack", "jedi", weapon="blaster", ask=True, dice={"guard": [6]})
        return table.questions[0].query

    assert offered(sensing(18)) == offered(sensing(12))


def test_each_turns_success_is_shown_by_an_icon_and_no_card():
    table = duel()
    assert table.turn(1, 0, "jedi", jedi=[9]).to_players.events == []
    assert [effect.detail for effect in effects.with_status(table.play, "jedi", "forewarned")] == [
        "+2"
    ]
