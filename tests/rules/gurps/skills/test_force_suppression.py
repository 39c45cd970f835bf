import pytest

from tests.rules.table import Table, friend, guard, jedi

SKILLS = {"control_other": 15, "false_aura": 15, "doppleganger": 15, "confuse": 15}


def duel(metres=2):
    user = jedi(skills={"force_suppression": 14})
    return Table(jedi=user, guard=guard(at=(metres, 0), skills=SKILLS), pal=friend(at=(2, 1)))


def suppress(table, roll=9):
    return table.use("jedi", "force_suppression", "guard", dice={"jedi": [roll], "guard": [10]})


def busy(*powers):
    table = duel()
    for power in powers:
        on_pal = power in ("control_other", "confuse")
        dice = {"guard": [10]} | ({"pal": [10]} if on_pal else {})
        table.use("guard", power, *["pal"] * on_pal, dice=dice)
    return table


@pytest.mark.parametrize(
    ("metres", "options", "skill"),
    [
        (0.9, {}, 14),
        (1, {}, 13),
        (5.9, {}, 9),
        (2, {"gestures": False}, 10),
        (2, {"concentrate": "minute"}, 14),
        (2, {"concentrate": "hour"}, 16),
    ],
)
def test_modifiers(metres, options, skill):
    assert duel(metres).skill("jedi", "force_suppression", "guard", **options) == skill


def test_everything_maintained_ends_at_once_and_nothing_lingers():
    table = busy("control_other", "false_aura", "doppleganger")
    assert suppress(table).against("guard") == [10]
    assert (table.sustaining("guard"), table.statuses("guard"), table.statuses("pal")) == (
        [],
        {},
        {},
    )


def test_an_effect_with_a_time_of_its_own_runs_on():
    table = busy("confuse")
    suppress(table)
    assert table.statuses("pal") == {"confused": 300}


def test_starting_an_effect_again_is_a_repeated_attempt():
    table = busy("false_aura")
    suppress(table)
    odds = table.odds("guard", "false_aura")
    assert (odds.checks[0].target, odds.costs) == (14, {"fp": 1})


def test_a_tie_ends_nothing_and_the_next_try_is_a_repeated_attempt():
    table = busy("false_aura")
    suppress(table, 12)
    assert table.sustaining("guard") == ["false_aura"]
    assert (suppress(table).against("jedi"), table.fp("jedi")) == ([11], 10)


def test_the_players_cannot_tell_whether_there_was_a_covert_effect_to_end():
    tables = busy("false_aura", "doppleganger"), busy()
    odds = [table.odds("jedi", "force_suppression", "guard", by_player=True) for table in tables]
    heard = [suppress(table).to_players.events for table in tables]
    assert (odds[0], heard[0]) == (odds[1], heard[1])
