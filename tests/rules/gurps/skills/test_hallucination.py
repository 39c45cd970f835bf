import pytest

from kyberlink_rules.core.errors import Invalid, NotAllowed
from tests.rules.table import Table, friend, guard, jedi


def stage(**cast):
    user, foe = jedi(skills={"hallucination": 14}), guard(at=(1, 0), skills={"climbing": 12})
    return Table(**{"jedi": user, "guard": foe, "pal": friend()} | cast)


def delude(table, roll=9, **options):
    dice = {"jedi": [roll], "guard": [10]}
    return table.use("jedi", "hallucination", "guard", **options, dice=dice)


@pytest.mark.parametrize(
    ("options", "skill"),
    [
        ({}, 14),
        ({"touch": True}, 16),
        ({"complexity": 2}, 12),
        ({"complexity": 6, "concentrate": "minute"}, 10),
        ({"complexity": 6, "concentrate": "hour"}, 12),
    ],
)
def test_modifiers(options, skill):
    assert stage().skill("jedi", "hallucination", "guard", **options) == skill


def test_a_complex_one_is_at_least_minus_two():
    with pytest.raises(Invalid, match="at least"):
        delude(stage(), complexity=1)


def test_it_reaches_any_mind_in_sight():
    table = stage(guard=guard(at=(300, 0)))
    assert table.skill("jedi", "hallucination", "guard") == 14
    with pytest.raises(NotAllowed, match="cannot see"):
        delude(table, sight=False)


def test_it_lasts_until_released_with_no_more_rolls():
    table = stage()
    assert "guard perceives: “A {big} rancor”" in delude(table, words="A {big} rancor").notes
    table.wait(100_000)
    assert table.statuses("guard") == {"hallucinating": None}
    table.release("jedi", "hallucination")
    assert table.statuses("guard") == {}


def test_a_tie_goes_to_the_subject_and_the_next_try_is_a_repeated_attempt():
    table = stage()
    assert delude(table, 14).against("guard") == [10]
    assert (delude(table).against("jedi"), table.fp("jedi")) == ([13], 10)


def test_directing_it_takes_words_and_no_roll():
    table = stage()
    delude(table)
    told = table.use("jedi", "hallucination", mode="direct", words="It sings")
    assert told.notes == ["guard perceives: “It sings”"]
    for targets, words in (([], ""), (["pal"], "It sings")):
        with pytest.raises(NotAllowed):
            table.use("jedi", "hallucination", *targets, mode="direct", words=words)


def test_someone_who_is_overlooked_is_invisible_to_the_subject():
    table = stage()
    delude(table, unseen="jedi")
    assert table.skill("guard", "attack", "jedi", weapon="fist") == 10 - 6
    told = table.use("jedi", "attack", "guard", weapon="fist", dice={"jedi": [10], "guard": [4]})
    assert told.against("guard") == [8 - 4]


@pytest.mark.parametrize(
    ("roll", "target"), [("climbing", 15), ("dx", 13), ("ht", 10), ("will", 10)]
)
def test_a_helpful_one_reaches_dx_and_skill_rolls(roll, target):
    table = stage()
    delude(table, sway=3)
    assert table.odds("guard", "success_roll", skill=roll).checks[0].target == target


def test_only_the_gm_gives_it_a_modifier():
    with pytest.raises(NotAllowed, match="only the GM"):
        delude(stage(), sway=-10, by_player=True)


@pytest.mark.parametrize(("answer", "rolls"), [("allow", []), ("resist", [10])])
def test_a_friend_chooses_whether_to_resist(answer, rolls):
    dice = {"jedi": [9], "pal": rolls}
    told = stage().use("jedi", "hallucination", "pal", answers={"resist": answer}, dice=dice)
    assert told.against("pal") == rolls


def test_an_npcs_victim_learns_nothing_even_from_their_own_rolls():
    table = stage(guard=guard(skills={"hallucination": 14}))
    dice = {"guard": [8], "jedi": [12]}
    told = [
        table.use("guard", "hallucination", "jedi", words="A pit", sway=-3, dice=dice),
        table.use("guard", "hallucination", mode="direct", words="It widens"),
    ]
    assert [one.to_players.events for one in told] == [[], []]
    assert table.odds("jedi", "success_roll", skill="dx", by_player=True).checks[0].target == 12
    rolled = table.use("jedi", "success_roll", skill="dx", dice={"jedi": [5]})
    assert (rolled.against("jedi"), rolled.to_players.against("jedi")) == ([9], [12])


def test_the_odds_list_the_defence_against_an_unseen_attacker_as_it_will_be_rolled():
    table = stage()
    delude(table, unseen="jedi")
    assert table.odds("jedi", "attack", "guard", weapon="fist").checks[1].target == 8 - 4
