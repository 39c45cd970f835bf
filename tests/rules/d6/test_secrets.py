"""What the GM has hidden counts in the roll, and shows in nothing that a player is told."""

import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.d6.pi import table as pi
from tests.rules.d6.table import Table, friend, jedi, sith
from tests.rules.words import modifier


def secretly_consumed(**cast):
    table = Table(jedi=jedi(resources={"dark_side_points": 3}), **cast)
    table.do("impose", target="jedi", status="consumed")
    (fall,) = table.play.effects_on("jedi")
    table.do("hide_effect", effect=fall.id, hidden=True)
    return table


@pytest.mark.parametrize(
    ("use", "shown", "real"),
    [
        (("call_dark_side",), [10], [5]),
        # Control, then Sense between strangers, then Alter for one willing mind within touch.
        (("control_mind", "friend"), [15, 20, 15], [10, 20, 5]),
    ],
)
def test_a_players_difficulties_know_nothing_of_a_hidden_fall(use, shown, real):
    table = secretly_consumed()
    assert (table.needs(*use, by_player=True), table.needs(*use)) == (shown, real)


@pytest.mark.parametrize(
    ("use", "rolls"),
    [
        (("call_dark_side",), [2, 7]),
        (("control_mind", "friend"), {"jedi": [12, 30, 7, 2], "friend": [3]}),
    ],
)
def test_the_card_of_someone_secretly_consumed_does_not_name_it(use, rolls):
    told = secretly_consumed().cast(*use, rolls=rolls, by_player=True)
    assert told.worked
    assert "Consumed" in repr(told.events)
    for secret in "consumed", "reward", "easy)":
        assert secret not in repr(told.to_players.events).casefold()


@pytest.mark.parametrize(
    ("power", "options"), [("emptiness", {}), ("atone", {}), ("control_pain", {"dark_bonus": True})]
)
def test_what_a_hidden_fall_forbids_is_refused_with_no_reason(power, options):
    with pytest.raises(NotAllowed, match="Something prevents that"):
        secretly_consumed().use("jedi", power, by_player=True, **options)


def test_a_dark_place_does_not_show_who_is_secretly_consumed():
    table = secretly_consumed()
    table.do("add_zone", level=2, aspect="dark")
    assert (table.pool("control", by_player=True), table.pool("control")) == ("4D", "4D+2")
    told = table.cast("check", skill="control", rolls=[20])
    assert told.to_players.shares("jedi") == {"Control": "4D"}


def test_an_npcs_fall_stays_secret_where_its_numbers_are_open():
    table = Table(settings={"open_numbers": True}, guard=sith(resources={"dark_side_points": 3}))
    fall, call = (
        table.award("guard", 1),
        table.use("guard", "call_dark_side", dice={"guard": [2, 7]}),
    )
    assert "consumed" in table.has("guard")
    assert fall.to_players.rolls() == []
    assert [roll.total for roll in call.to_players.rolls()] == [7]
    assert "consumed" not in repr(call.to_players.events).casefold()


def defence_offered(table, word):
    table.use("friend", "attack", "jedi", word=word, ask=True)
    (question,) = table.questions
    return question.query.options, question.query.default


@pytest.mark.parametrize("table", [Table, pi.Table])
@pytest.mark.parametrize("on", ["user", "resistance"])
@pytest.mark.parametrize("amount", ["+3D", "-1"])
def test_a_hidden_modifier_is_left_out_of_a_defences_dice_and_odds(table, on, amount):
    def offered(word=None):
        return defence_offered(table(friend=friend(skills={"blaster": "4D"})), word)

    assert offered(modifier(amount, on=on, secret=True)) == offered()
    assert offered(modifier(amount, on=on)) != offered()


def test_a_hidden_modifier_still_counts_in_the_defence():
    table = Table(friend=friend(skills={"blaster": "4D"}))
    defence_offered(table, modifier("+3D", on="resistance", secret=True))
    assert table.answer("dodge", friend=[10], jedi=[20]).pools("jedi") == ["7D"]
