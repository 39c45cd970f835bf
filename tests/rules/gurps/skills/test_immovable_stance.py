import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, guard, jedi

CLUB = {"club": {"damage": "4d cr", "skill": "club"}}


def mat(judo=12, **changes):
    user = jedi(**{"skills": {"immovable_stance": 14}, "dr": 30} | changes)
    return Table(jedi=user, guard=guard(at=(1, 0), skills={"club": 14, "judo": judo}, weapons=CLUB))


def clubbed(table, *mine, ask=False, **answers):
    """For 16 damage, which is 2 m of knockback."""
    dice, answers = {"guard": [10, 16], "jedi": list(mine)}, {"defense": "none"} | answers
    return table.use("guard", "attack", "jedi", answers=answers, ask=ask, dice=dice)


def stand(table, *mine, **options):
    return table.use("jedi", "immovable_stance", "guard", **options, dice={"jedi": list(mine)})


@pytest.mark.parametrize("by_itself", [False, True])
@pytest.mark.parametrize(
    ("dice", "x", "prone"),
    [([12], 0, False), ([13, 11], -2, False), ([13, 12], -2, True), ([18], -2, True)],
    ids=["success", "failure, then DX", "both fail", "critical failure"],
)
def test_it_is_minus_one_a_metre_and_decides_knockback_and_the_fall(by_itself, dice, x, prone):
    table = mat()
    told = stand(table, *dice, metres=2) if by_itself else clubbed(table, *dice)
    assert told.against("jedi") == [12, 11][: len(dice)]
    assert (table.at("jedi")[0], "prone" in table.statuses("jedi")) == (x, prone)


def test_perfect_balance_gives_plus_four():
    table = mat(traits={"force_sensitive": 1, "perfect_balance": 1})
    assert table.skill("jedi", "immovable_stance", metres=3) == 15
    assert clubbed(table, 16).against("jedi") == [16]


def test_the_owner_is_asked_and_may_add_extra_effort():
    table = mat()
    clubbed(table, ask=True)
    (question,) = table.questions
    assert (question.query.who, question.query.default) == ("jedi", "stand")
    assert [option.chance for option in question.query.options] == [160 / 216, 206 / 216, None]
    table.do("answer", question=question.id, choice="stand_with_effort", dice={"jedi": [15]})
    assert (table.at("jedi"), table.fp("jedi")) == ((0, 0, 0), 10)


def test_the_owner_may_give_way():
    table = mat()
    assert clubbed(table, 11, stance="none").against("jedi") == [11]
    assert table.at("jedi") == (-2, 0, 0)


def test_it_is_open_to_the_stunned_and_is_never_a_repeated_attempt():
    table = mat()
    stand(table, 15, 10)
    table.do("impose", target="jedi", status="stunned")
    assert (stand(table, 14).against("jedi"), table.fp("jedi")) == ([14], 11)


def test_it_is_no_help_in_the_air():
    table = mat()
    table.use("jedi", "levitation", height=0.5, dice={"jedi": [10]})
    with pytest.raises(NotAllowed, match="no ground"):
        stand(table)
    assert clubbed(table).against("jedi") == []


def test_it_keeps_the_victim_of_a_major_wound_upright_though_stunned():
    table = mat()
    assert table.harm("jedi", 6, jedi=[12, 14]).against("jedi") == [11, 14]
    assert set(table.statuses("jedi")) == {"stunned", "shock"}


def test_with_no_direction_the_token_is_left_to_be_dragged():
    told = mat().use("jedi", "immovable_stance", metres=2, dice={"jedi": [13, 10]})
    assert told.notes == ["jedi is knocked back 2 m. Drag the token."]


@pytest.mark.parametrize(
    ("mine", "theirs", "thrown"),
    [(10, 7, True), (10, 8, False), (16, 13, True), (16, 14, False), (15, 12, True)],
    ids=[
        "the thrower wins",
        "a tie",
        "the thrower fails by less",
        "both fail alike",
        "only the thrower succeeds",
    ],
)
def test_a_judo_thrower_must_win_the_contest(mine, theirs, thrown):
    table = mat()
    dice = {"jedi": [mine], "guard": [theirs]}
    told = table.use("jedi", "immovable_stance", "guard", mode="judo", dice=dice)
    assert (told.against("jedi"), told.against("guard")) == ([14], [12])
    assert ("prone" in table.statuses("jedi"), told.to_players.rolls("guard")) == (thrown, [])


def test_a_thrower_without_judo_rolls_dx_and_a_player_cannot_tell():
    dice = {"jedi": [10], "guard": [10]}
    plain, trained = (
        mat(judo).use("jedi", "immovable_stance", "guard", mode="judo", by_player=True, dice=dice)
        for judo in (0, 12)
    )
    assert plain.against("guard") == [10]
    assert plain.to_players.events == trained.to_players.events
