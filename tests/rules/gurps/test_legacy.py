"""Force Spirits, and the places that a death marks."""

import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.events import Offered
from kyberlink_rules.core.records import Zone
from tests.rules.table import Table, friend, jedi

SEER = friend(skills={"sense_force": 12, "levitation": 12, "meditation": 12, "malacia": 12})


def dies(harmony=20, will=14, **resources):
    table = Table(
        jedi=jedi(skills={"harmony": harmony}, will=will, resources=resources), friend=SEER
    )
    told = table.do("impose", target="jedi", status="dead")
    assert not told.to_players.of(Offered)
    return table, {offer.label: offer.command for offer in told.of(Offered)}


def spirit():
    table, offers = dies()
    table.do(**offers["Become a Force Spirit"])
    return table


@pytest.mark.parametrize(
    "flaw", [{"harmony": 19}, {"will": 13}, {"dark_side_points": 1}, {"dark_side_penalty": 1}]
)
def test_a_spirit_takes_harmony_twenty_will_fourteen_and_no_darkness(flaw):
    table, offers = dies(**flaw)
    assert "Become a Force Spirit" not in offers
    with pytest.raises(NotAllowed, match="Force Spirit"):
        table.use("jedi", "force_spirit")


def test_only_the_dead_become_one():
    with pytest.raises(NotAllowed, match="on dying"):
        Table(jedi=jedi(skills={"harmony": 20}, will=14)).use("jedi", "force_spirit")


def test_it_appears_at_any_distance_to_those_with_sense_force_until_it_fades():
    table = spirit()
    table.move("friend", 1e8, 0)
    table.use("jedi", "force_spirit", "friend", mode="appear")
    assert "visited" in table.statuses("friend")
    with pytest.raises(NotAllowed, match="Sense Force"):
        table.use("jedi", "force_spirit", "guard", mode="appear")
    table.use("jedi", "force_spirit", mode="fade")
    assert (table.statuses("friend"), list(table.statuses("jedi"))) == ({}, ["dead"])


def test_it_cannot_appear_where_the_force_is_weak():
    table = spirit()
    table.do("add_zone", at="friend", level=-1, radius=5)
    with pytest.raises(NotAllowed, match="too weak"):
        table.use("jedi", "force_spirit", "friend", mode="appear")


def levitation_at(table, metres):
    table.move("friend", 0, metres)
    return table.skill("friend", "levitation")


def test_a_tainted_users_death_can_leave_the_place_strong_in_the_dark_side():
    table, offers = dies(dark_side_penalty=5)
    assert levitation_at(table, 1) == 12
    table.do(**offers["Mark the place"])
    assert [levitation_at(table, metres) for metres in (1, 10, 29, 30)] == [15, 14, 13, 12]
    table.move("friend", 2, 1)
    assert table.skill("friend", "malacia", "guard") == 14
    assert table.skill("friend", "meditation", mode="rest") == 12


def test_a_light_side_masters_death_can_calm_the_place_and_an_ordinary_one_leaves_nothing():
    assert dies()[1]["Mark the place"]["aspect"] == "light"
    assert dies(harmony=19)[1] == {}


def test_places_add_to_the_tables_level_up_to_five_and_can_be_removed():
    table = Table(settings={"force_level": 4})
    table.do("add_zone", at="jedi", level=3, radius=10)
    assert table.skill("jedi", "levitation") == 19
    table.do("remove_zone", zone=table.state.all(Zone)[0].id)
    assert table.skill("jedi", "levitation") == 18


def test_a_place_that_is_strong_enough_lifts_upkeep():
    table = Table(jedi=jedi(skills={"stealth": 12}))
    table.use("jedi", "levitation", dice={"jedi": [10]})
    assert table.skill("jedi", "success_roll", skill="stealth") == 11
    table.do("add_zone", at="jedi", level=1, radius=10)
    assert table.skill("jedi", "success_roll", skill="stealth") == 12


def test_a_spirit_that_has_faded_stays_gone():
    table = spirit()
    table.use("jedi", "force_spirit", mode="fade")
    with pytest.raises(NotAllowed, match="once"):
        table.use("jedi", "force_spirit")


def test_a_visit_ends_where_the_force_grows_weak():
    table = spirit()
    table.use("jedi", "force_spirit", "friend", mode="appear")
    table.do("configure", table={"force_level": -1})
    assert table.statuses("friend") == {}
