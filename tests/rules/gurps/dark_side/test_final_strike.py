import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, crate, guard, jedi


def sith(skill=15, penalty=10, settings=None, **cast):
    user = jedi(skills={"force_lightning": skill}, resources={"dark_side_penalty": penalty})
    return Table(seed=1, settings=settings, jedi=user, **cast)


def strike(table, total=50):
    return table.use("jedi", "final_strike", dice={"jedi": [total]})


@pytest.mark.parametrize(
    "unfit", [{"skill": 14}, {"penalty": 9}, {"settings": {"force_level": -1}}]
)
def test_it_takes_ten_levels_and_lightning_at_fifteen(unfit):
    with pytest.raises(NotAllowed, match="ten levels"):
        strike(sith(**unfit))


@pytest.mark.parametrize(("metres", "injury"), [(0.5, 48), (1, 48), (4, 10), (20, 0), (60, 0)])
def test_the_damage_is_divided_by_the_distance_before_dr(metres, injury):
    table = sith(guard=guard(at=(metres, 0), hp=100, dr=2, traits={"force_resistance": 5}))
    assert strike(table).damage_dice() == ["15d"]
    assert (table.hp("guard"), "dead" in table.statuses("jedi")) == (100 - injury, True)


def test_it_strikes_objects_too_and_knocks_people_back():
    table = sith(guard=guard(hp=100), crate=crate(at=(0, 10)))
    strike(table)
    assert (table.at("guard"), table.hp("crate")) == ((5, 0, 0), 5)


def test_the_mortally_wounded_can_do_it_and_the_unconscious_cannot():
    table = sith()
    table.do("impose", target="jedi", status="mortally_wounded")
    assert table.odds("jedi", "final_strike").chance == 1
    table.do("impose", target="jedi", status="unconscious")
    with pytest.raises(NotAllowed, match="unconscious"):
        strike(table)
