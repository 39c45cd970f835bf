import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.events import Offered
from kyberlink_rules.core.time.timeline import DAY
from tests.rules.d6.table import Table, crate, friend

WOUNDS = {"wounded", "wounded_twice", "incapacitated", "mortally_wounded", "dead"}


def wound(table, who="friend"):
    (level,) = table.has(who) & {"stunned", *WOUNDS} or {None}
    return level


@pytest.mark.parametrize(
    ("excess", "level"),
    [
        *((-1, None), (0, "stunned"), (3, "stunned"), (4, "wounded"), (8, "wounded")),
        *((9, "incapacitated"), (12, "incapacitated"), (13, "mortally_wounded")),
        *((15, "mortally_wounded"), (16, "dead")),
    ],
)
def test_damage_after_armour_is_read_against_strength(excess, level):
    table = Table(seed=1, friend=friend(armor={"physical": "2D"}))
    assert table.harm("friend", 10 + excess, friend=[10]).pools("friend")[0] == "3D"
    assert wound(table) == level


@pytest.mark.parametrize(
    ("first", "second", "result"),
    [
        ("wounded", "wounded", "wounded_twice"),
        ("wounded_twice", "wounded", "incapacitated"),
        ("wounded", "incapacitated", "incapacitated"),
        ("incapacitated", "wounded", "mortally_wounded"),
        ("incapacitated", "incapacitated", "mortally_wounded"),
        ("mortally_wounded", "wounded", "mortally_wounded"),
        ("mortally_wounded", "incapacitated", "dead"),
        ("mortally_wounded", "mortally_wounded", "dead"),
        ("dead", "wounded", "dead"),
    ],
)
def test_wounds_add_up(first, second, result):
    table = Table(seed=1)
    table.hurt("friend", first)
    table.hurt("friend", second)
    assert wound(table) == result


def test_a_wound_takes_a_die_from_skills_and_two_take_two_but_not_from_resisting_damage():
    table = Table()
    table.hurt("jedi", "wounded")
    assert table.pool("dodge") == "3D"
    table.hurt("jedi", "wounded")
    table.wait(DAY)
    assert table.pool("dodge", actions=2) == "1D"
    assert table.harm("jedi", 3, jedi=[9]).pools("jedi") == ["3D"]


def test_in_combat_a_wound_fells_its_victim_for_the_rest_of_the_round():
    table = Table()
    table.turn(1, 0, "guard")
    table.hurt("jedi", "wounded")
    with pytest.raises(NotAllowed, match="knocked down"):
        table.pool("dodge")
    table.turn(2, 0, "guard")
    assert (table.has("jedi"), table.pool("dodge")) == ({"wounded"}, "3D")


def test_each_stun_takes_a_die_for_this_round_and_the_next():
    table = Table()
    table.turn(1, 1, "guard")
    table.hurt("jedi", "stunned")
    table.turn(2, 0, "jedi")
    table.hurt("jedi", "stunned")
    assert table.pool("dodge") == "2D"
    table.turn(3, 0, "jedi")
    assert table.pool("dodge") == "3D"


@pytest.mark.parametrize(("pause", "out"), [(1799, True), (1800, False)])
def test_as_many_stuns_as_strength_dice_within_half_an_hour_knock_out(pause, out):
    table = Table()
    table.hurt("guard", "stunned")
    table.wait(pause)
    table.hurt("guard", "stunned", *[7] * out)
    assert table.statuses("guard").get("unconscious") == (420 if out else None)


def test_a_minutes_rest_clears_the_tally():
    table = Table()
    table.hurt("guard", "stunned")
    table.use("guard", "rest")
    table.hurt("guard", "stunned")
    assert table.has("guard") == {"stunned"}


def test_the_incapacitated_wake_after_10d_minutes_and_still_cannot_act():
    table = Table()
    assert table.hurt("friend", "incapacitated", 35).pools("friend") == ["10D"]
    assert table.statuses("friend")["unconscious"] == 35 * 60
    table.wait(35 * 60)
    with pytest.raises(NotAllowed, match="incapacitated"):
        table.pool("dodge", "friend")


def test_the_mortally_wounded_die_when_2d_is_below_the_rounds_that_have_passed():
    table = Table()
    table.hurt("friend", "mortally_wounded")
    assert table.wait(15, friend=[2, 2, 3]).against("friend") == [1, 2, 3]
    assert table.has("friend") == {"mortally_wounded", "unconscious"}
    table.wait(10**9, friend=[3])
    assert table.has("friend") == {"dead"}


def test_moderate_first_aid_stabilises_until_the_next_injury():
    table = Table()
    table.hurt("friend", "mortally_wounded")
    assert not table.cast("first_aid", "friend", rolls=[14]).worked
    assert table.cast("first_aid", "friend", rolls=[15]).worked
    assert table.wait(DAY).rolls() == []
    table.hurt("friend", "wounded")
    assert table.wait(5, friend=[7]).against("friend") == [1]


def test_first_aid_needs_a_touch():
    table = Table()
    table.hurt("guard", "mortally_wounded")
    with pytest.raises(NotAllowed, match="touching"):
        table.odds("jedi", "first_aid", "guard")


@pytest.mark.parametrize(
    ("level", "results"),
    [
        ("wounded", {4: "wounded_twice", 5: "wounded", 6: "wounded", 7: None}),
        ("wounded_twice", {4: "incapacitated", 5: "wounded_twice", 7: "wounded"}),
        ("incapacitated", {6: "mortally_wounded", 8: "incapacitated", 9: "wounded_twice"}),
        ("mortally_wounded", {6: "dead", 7: "mortally_wounded", 9: "incapacitated"}),
    ],
)
def test_days_of_rest_give_a_strength_roll(level, results):
    for roll, result in results.items():
        table = Table(seed=1)
        table.hurt("friend", level, by_hand=True)
        assert (
            table.use("friend", "rest", length="days", dice={"friend": [roll]}).pools("friend")[0]
            == "3D"
        )
        assert wound(table) == result


def test_only_the_gm_declares_days_of_rest():
    table = Table()
    table.hurt("jedi", "wounded")
    with pytest.raises(NotAllowed, match="for the GM"):
        table.use("jedi", "rest", length="days", by_player=True)


def test_an_injury_by_hand_sets_its_level_and_leaves_the_rest_to_the_game_system():
    table = Table()
    for level in ("wounded", "wounded", "incapacitated", "mortally_wounded"):
        table.hurt("friend", level, by_hand=True)
        assert table.has("friend") == {level}
    assert table.wait(60).rolls() == []


def test_a_slip_of_the_hand_can_be_taken_back():
    table = Table()
    table.cast("danger_sense", keep_up=True, rolls=[15])
    (offer,) = table.hurt("jedi", "wounded", by_hand=True).of(Offered)
    table.do(**offer.command)
    assert table.sustaining("jedi") == ["danger_sense"]


def test_an_imposed_level_replaces_any_other_and_is_an_injury_only_if_worse():
    table = Table()
    table.impose("jedi", "wounded_twice")
    table.cast("danger_sense", keep_up=True, rolls=[15])
    for level in ("wounded_twice", "wounded"):
        table.impose("jedi", level)
        assert (wound(table, "jedi"), table.sustaining("jedi")) == (level, ["danger_sense"])
    table.impose("jedi", "wounded_twice")
    assert (wound(table, "jedi"), table.sustaining("jedi")) == ("wounded_twice", [])


def test_an_imposed_stun_drops_powers_and_heals_no_wound():
    table = Table()
    table.impose("jedi", "wounded")
    table.cast("danger_sense", keep_up=True, rolls=[15])
    table.impose("jedi", "stunned")
    assert table.has("jedi") >= {"wounded", "stunned"}
    assert table.sustaining("jedi") == []


def test_dismissing_a_wound_heals_it_and_wakes_its_victim():
    table = Table()
    table.hurt("friend", "mortally_wounded")
    table.do("dismiss", target="friend", status="mortally_wounded")
    assert (table.has("friend"), table.wait(60).rolls()) == (set(), [])


def test_an_object_is_never_stunned_or_dying_but_can_be_destroyed():
    table = Table(crate=crate())
    table.hurt("crate", "stunned")
    table.hurt("crate", "mortally_wounded")
    table.wait(600)
    assert table.has("crate") == {"mortally_wounded"}
    table.hurt("crate", "dead")
    assert table.has("crate") == {"destroyed"}
