import pytest

from tests.rules.table import Table, guard, jedi


def unmasked(settings=None):
    sith = guard(traits={"force_sensitive": 1, "dark_side_penalty": 6}, skills={"false_aura": 14})
    skills = {"sense_force": 14, "false_aura": 14}
    return Table(settings=settings, jedi=jedi(skills=skills), guard=sith)


def masked(settings=None, **options):
    """By 4."""
    table = unmasked(settings)
    told = table.use("guard", "false_aura", **options, dice={"guard": [10]})
    assert not told.to_players.events
    return table


def read(table, roll):
    return table.use("jedi", "sense_force", "guard", mode="aura", dice={"jedi": [roll]})


@pytest.mark.parametrize(
    ("roll", "aura"), [(11, "not Force Sensitive"), (10, "Force Sensitive, Dark Side Penalty 6")]
)
def test_its_one_roll_must_beat_the_readers(roll, aura):
    assert read(masked(), roll).to_players.notes == [f"jedi reads guard's aura: {aura}."]


def test_the_user_chooses_the_aura_and_the_gm_is_told_the_truth():
    told = read(masked(sensitive=True, penalty=1), 11)
    assert told.to_players.notes == [
        "jedi reads guard's aura: Force Sensitive, Dark Side Penalty 1."
    ]
    assert "false aura" in told.notes[1]


@pytest.mark.parametrize(
    ("options", "roll", "found"), [({}, 11, 0), ({}, 10, 1), ({"sensitive": True}, 11, 1)]
)
def test_an_aura_that_seems_ordinary_hides_its_user_from_a_search(options, roll, found):
    told = masked(**options).use("jedi", "sense_force", dice={"jedi": [roll]})
    assert len(told.to_players.notes) == found


@pytest.mark.parametrize("settings", [{}, {"open_numbers": True}])
def test_a_players_odds_do_not_give_it_away(settings):
    def odds(table, **fields):
        return table.odds("jedi", "sense_force", "guard", mode="aura", **fields)

    assert odds(masked(settings), by_player=True) == odds(unmasked(settings), by_player=True)
    assert odds(masked(settings)).chance == 0.5  # 10 or less


def test_it_takes_six_seconds_at_14_and_then_no_more_rolls():
    table = unmasked()
    assert "Takes 6 seconds of concentration." in table.odds("jedi", "false_aura").notes
    table.use("jedi", "false_aura", dice={"jedi": [10]})
    table.wait(100_000)
    assert table.sustaining("jedi") == ["false_aura"]


def test_the_true_aura_is_back_once_it_is_released():
    table = masked()
    assert not table.release("guard", "false_aura").to_players.events
    assert "Dark Side Penalty 6" in read(table, 14).to_players.notes[0]


def test_after_a_failure_the_next_try_is_a_repeated_attempt():
    table = unmasked()
    table.use("jedi", "false_aura", dice={"jedi": [15]})
    odds = table.odds("jedi", "false_aura")
    assert (odds.checks[0].target, odds.costs) == (13, {"fp": 1})
