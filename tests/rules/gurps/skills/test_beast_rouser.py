import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.events import Offered, Started
from tests.rules.table import Table, friend, guard, jedi

WIN_BY_3 = {"jedi": [9], "guard": [8]}


def beast(**changes):
    return guard(**{"kind": "beast", "iq": 4, "will": 10} | changes)


def den(**cast):
    skills = {"beast_rouser": 14, "beast_soother": 14}
    return Table(**{"jedi": jedi(skills=skills), "guard": beast(), "pal": friend()} | cast)


def test_every_reaction_is_very_bad_for_a_minute_per_point_of_victory():
    table = den()
    table.use("jedi", "beast_rouser", "guard", dice=WIN_BY_3)
    assert table.statuses("guard") == {"enraged": 180}
    assert (table.fp("jedi"), table.sustaining("jedi")) == (11, [])
    for who in ("jedi", "pal"):
        told = table.use("guard", "reaction_roll", who)
        assert told.notes == [f"guard's reaction to {who} is very bad."]
    table.wait(180)
    assert "good" in table.use("guard", "reaction_roll", "pal", dice={"guard": [13]}).notes[0]


def test_a_tie_goes_to_the_beast_and_the_next_try_is_a_repeated_attempt():
    table = den()
    told = table.use("jedi", "beast_rouser", "guard", dice={"jedi": [12], "guard": [8]})
    assert (told.against("jedi"), told.against("guard"), table.statuses("guard")) == (
        [14],
        [10],
        {},
    )
    odds = table.odds("jedi", "beast_rouser", "guard")
    assert (odds.checks[0].target, odds.costs) == (13, {"fp": 1})


@pytest.mark.parametrize(
    ("targets", "gestures", "skill"),
    [
        (["guard"], False, 12),
        (["guard", "second"], True, 13),
        (["guard", "second", "third"], True, 12),
    ],
)
def test_hidden_gestures_are_minus_two_and_each_extra_animal_minus_one(targets, gestures, skill):
    table = den(second=beast(), third=beast(at=(90, 0)))
    assert table.skill("jedi", "beast_rouser", *targets, gestures=gestures) == skill


@pytest.mark.parametrize("power", ["beast_rouser", "beast_soother"])
def test_a_beast_is_alive_and_has_iq_six_or_less(power):
    assert den(guard=beast(iq=6)).skill("jedi", power, "guard") == 14
    for subject in (beast(iq=7), beast(kind="droid")):
        with pytest.raises(NotAllowed):
            den(guard=subject).odds("jedi", power, "guard")


def test_rousing_ends_a_soothing():
    table = den()
    table.use("jedi", "beast_soother", "guard", dice=WIN_BY_3)
    table.use("jedi", "beast_rouser", "guard", dice=WIN_BY_3)
    assert table.statuses("guard") == {"enraged": 180}


def test_the_gm_alone_learns_the_time_and_is_offered_a_dark_side_point():
    told = den().use("jedi", "beast_rouser", "guard", dice=WIN_BY_3)
    assert (len(told.of(Offered)), told.to_players.of(Offered)) == (1, [])
    assert [started.seconds for started in told.to_players.of(Started)] == [None]
