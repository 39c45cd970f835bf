import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, guard, jedi


def sage(**changes):
    return Table(jedi=jedi(skills={"harmony": 14, "stealth": 9}, dx=13, per=11, **changes))


def borrow(table, skill, roll=10, **options):
    return table.use("jedi", "harmony", mode="skill", skill=skill, **options, dice={"jedi": [roll]})


def roll_it(table):
    return table.use("jedi", "success_roll", skill="lent", dice={"jedi": [10]})


@pytest.mark.parametrize(
    ("options", "skill", "seconds"),
    [
        ({}, 14, "6"),
        ({"good": 3, "bad": 1}, 16, "6"),
        ({"good": 1, "bad": 5}, 10, "6"),
        ({"concentrate": "minute"}, 16, "60"),
        ({"concentrate": "hour"}, 18, "3,600"),
    ],
)
def test_modifiers_and_time(options, skill, seconds):
    odds = sage().odds("jedi", "harmony", **options)
    assert odds.checks[0].target == skill
    assert f"Takes {seconds} seconds of concentration." in odds.notes


def test_it_is_a_light_side_skill():
    assert sage(resources={"dark_side_penalty": 3}).skill("jedi", "harmony") == 11


@pytest.mark.parametrize(
    ("roll", "note"), [(14, "The GM steers jedi to the best choice."), (15, "Nothing happens.")]
)
def test_only_a_success_is_steered(roll, note):
    assert sage().use("jedi", "harmony", dice={"jedi": [roll]}).to_players.notes == [note]


@pytest.mark.parametrize(
    ("skill", "options", "attribute", "level"),
    [
        ("Piloting (Starfighter)", {}, "DX", 13),
        ("Surgery", {}, "IQ", 12),
        ("Tracking", {}, "Per", 11),
        ("Dancing", {"attribute": "dx"}, "DX", 13),
    ],
)
def test_a_borrowed_skill_is_rolled_once_at_its_attribute(skill, options, attribute, level):
    table = sage()
    assert borrow(table, skill, **options).notes[0].endswith(f"at their {attribute}.")
    assert roll_it(table).against("jedi") == [level]
    with pytest.raises(NotAllowed, match="no skill"):
        roll_it(table)


def test_a_borrowed_weapon_skill_has_no_default_penalty_but_keeps_the_range():
    table = sage()
    table.move("guard", 10, 0)
    borrow(table, "Beam Weapons")
    table.use("jedi", "success_roll", skill="dx", dice={"jedi": [10]})
    for skill in (13 - 4, 13 - 4 - 4):
        told = table.use("jedi", "attack", "guard", weapon="blaster", dice={"jedi": [14]})
        assert told.against("jedi") == [skill]


@pytest.mark.parametrize(
    ("skill", "why"),
    [
        ("Stealth", "knows"),
        ("Healing", "no Force skill"),
        ("Move Object", "no Force skill"),
        (" ", "Name"),
    ],
)
def test_it_lends_no_known_skill_and_no_force_skill(skill, why):
    with pytest.raises(NotAllowed, match=why):
        borrow(sage(), skill)


def test_after_a_failure_the_next_try_is_a_repeated_attempt():
    table = sage()
    borrow(table, "Surgery", 15)
    assert table.statuses("jedi") == {}
    assert (borrow(table, "Surgery").against("jedi"), table.fp("jedi")) == ([13], 10)


@pytest.mark.parametrize("options", [{}, {"mode": "skill", "skill": "Surgery"}])
def test_a_critical_failure_cripples_it_for_a_day(options):
    table = sage()
    table.use("jedi", "harmony", **options, dice={"jedi": [17]})
    table.wait(86_399)
    with pytest.raises(NotAllowed, match="crippled"):
        table.odds("jedi", "harmony")
    table.wait(1)
    assert table.skill("jedi", "harmony") == 14


@pytest.mark.parametrize("roll", [10, 18])
def test_an_npcs_use_is_unheard(roll):
    table = Table(guard=guard(skills={"harmony": 14}))
    assert not table.use("guard", "harmony", dice={"guard": [roll]}).to_players.events


def test_a_borrowed_throwing_is_good_for_one_throw():
    table = Table(jedi=jedi(skills={"harmony": 14}))
    table.use("jedi", "harmony", mode="skill", skill="Throwing", dice={"jedi": [10]})
    throw = ("jedi", "apportation", "guard")
    told = table.use(*throw, mode="throw", weight_kg=1, dice={"jedi": [10, 15]})
    assert told.against("jedi") == [14, 12]
    assert table.odds(*throw, mode="throw", weight_kg=1).checks[1].target == 10
