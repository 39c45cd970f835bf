import pytest

from kyberlink_rules.core.errors import Invalid, NotAllowed
from tests.rules.table import Table, guard, jedi


def mirror(skill=14):
    return Table(jedi=jedi(skills={"doppleganger": skill}))


def disguised(**options):
    table = mirror()
    table.use("jedi", "doppleganger", **options, dice={"jedi": [7]})
    return table


@pytest.mark.parametrize(
    ("options", "modifier"),
    [
        ({}, -1),
        ({"cosmetic": 5}, -5),
        ({"likeness": "model"}, -5),
        ({"likeness": "memory"}, -7),
        ({"likeness": "memory", "hazy": 2}, -9),
        ({"species": 2}, -2),
        ({"species": 10}, -10),
        ({"appearance": 1}, -3),
        ({"appearance": -2}, -6),
        ({"gender": True}, -5),
        ({"gender": True, "cosmetic": 2, "species": 3}, -10),
        ({"gender": True, "concentrate": "minute"}, -3),
        ({"gender": True, "concentrate": "hour"}, -1),
    ],
)
def test_modifiers(options, modifier):
    assert mirror().skill("jedi", "doppleganger", **options) == 14 + modifier


@pytest.mark.parametrize(
    "options", [{"cosmetic": 6}, {"cosmetic": 0}, {"species": 1}, {"species": 11}]
)
def test_a_penalty_outside_its_range_is_refused(options):
    with pytest.raises((Invalid, NotAllowed)):
        mirror().odds("jedi", "doppleganger", **options)


@pytest.mark.parametrize(("skill", "seconds"), [(14, 6), (19, 1), (25, 1)])
def test_it_takes_twenty_seconds_less_the_skill_and_at_least_one(skill, seconds):
    table = mirror(skill)
    table.turn(1, 0, "jedi")
    table.use("jedi", "doppleganger", dice={"jedi": [10] * (seconds == 1)})
    for round in range(2, seconds + 1):
        assert "disguised" not in table.statuses("jedi")
        table.turn(round, 0, "jedi", jedi=[10] * (round == seconds))
    assert table.statuses("jedi") == {"disguised": None}


def test_even_a_step_breaks_the_concentration():
    table = mirror()
    table.turn(1, 0, "jedi")
    table.use("jedi", "doppleganger")
    table.move("jedi", 0.5, 0)
    assert table.statuses("jedi") == {}


def test_it_needs_no_more_rolls_but_carries_upkeep_until_released():
    table = disguised()
    table.wait(100_000)
    assert table.skill("jedi", "confuse", "guard") == 13
    table.release("jedi", "doppleganger")
    assert table.statuses("jedi") == {}


@pytest.mark.parametrize(("roll", "left"), [(10, None), (11, 60)])
def test_an_injury_takes_will_minus_three_or_it_fades_within_a_minute(roll, left):
    table = disguised()
    assert table.harm("jedi", 1, jedi=[roll]).against("jedi") == [10]
    assert table.statuses("jedi")["disguised"] == left


@pytest.mark.parametrize(("levels", "dice"), [(1, "3d+1"), (2, "3d+4"), (-2, "3d-2")])
def test_appearance_reaches_reaction_rolls(levels, dice):
    told = disguised(appearance=levels).use("guard", "reaction_roll", "jedi", dice={"guard": [10]})
    assert told.damage_dice() == [dice]


def test_a_new_face_replaces_a_fading_one():
    table = disguised(appearance=1)
    table.harm("jedi", 1, jedi=[11])
    table.use("jedi", "doppleganger", appearance=1, dice={"jedi": [7]})
    told = table.use("guard", "reaction_roll", "jedi", dice={"guard": [10]})
    assert told.damage_dice() == ["3d+1"]


def test_the_players_hear_nothing_of_an_npcs_disguise_from_start_to_end():
    table = Table(guard=guard(skills={"doppleganger": 18}), settings={"open_numbers": True})
    told = [
        table.turn(1, 0, "guard"),
        table.use("guard", "doppleganger"),
        table.turn(2, 0, "guard", guard=[10]),
        table.harm("guard", 1, guard=[15]),
        table.wait(60),
    ]
    heard = str([one.to_players.events for one in told]).lower()
    assert "disguised" in str(told)
    assert not any(word in heard for word in ("doppleganger", "disguised", "concentrat"))
