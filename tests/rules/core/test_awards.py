"""The dark side's ledger, and each game's words for a character's standing."""

from collections import Counter

import pytest

from kyberlink_rules.core import commands
from kyberlink_rules.core.events import Changed, Offered
from kyberlink_rules.core.records import Award
from tests.rules.d6.pi.table import Table as Pi
from tests.rules.d6.table import Table as D6
from tests.rules.ffg import table as ffg
from tests.rules.table import Table, jedi
from tests.rules.test_fuzz import STEPS, seeds


def ledger(table):
    awards = sorted(table.state.all(Award), key=lambda award: award.id)
    return [(award.by, award.resource, award.reason, award.by_gm) for award in awards]


def standing(table, who="jedi"):
    found = table.play.game.campaign.standing(table.play, who)
    return found.title, " ".join(found.facts)


def test_the_rules_awards_and_the_gms_are_kept_with_their_reasons():
    table = Table()
    assert standing(table) == ("Untouched", "")
    table.use("jedi", "call_dark_side", dice={"jedi": [10]})
    told = table.do("adjust", actor="jedi", resource="dark_side_points", by=2, reason="{0} lied")
    assert (told.notes, told.to_players.notes) == (["The GM's reason: {0} lied"], [])
    table.wait(1)
    assert standing(table) == ("Tempted", "3 gained today: rolls against 10 when the day ends.")
    table.end_day(jedi=[11])
    assert standing(table) == ("Tainted", "−1 to Light Side skills.")
    assert ledger(table) == [
        (1, "dark_side_points", "calling upon the dark side", False),
        (2, "dark_side_points", "{0} lied", True),
        (1, "dark_side_penalty", "a failed roll against the dark side", False),
    ]


def test_an_award_that_is_undone_leaves_the_ledger_and_a_redo_brings_it_back():
    table = Table()
    table.do("adjust", actor="jedi", resource="dark_side_points", by=1, reason="cruelty")
    table.do("undo")
    assert (ledger(table), table.resource("jedi", "dark_side_points")) == ([], 0)
    table.do("redo")
    assert ledger(table) == [(1, "dark_side_points", "cruelty", True)]


def test_an_offered_award_says_what_it_was_for():
    table = Table(jedi=jedi())
    told = table.use("jedi", "force_grip", "guard", dice={"jedi": [10], "guard": [9]})
    table.send(commands.parse(told.of(Offered)[0].command))
    assert ledger(table) == [(1, "dark_side_points", "an evil use of Force Grip", True)]


def test_ffg_goes_by_conflict_and_by_the_side_that_a_user_draws_on():
    table = ffg.Table(agent=ffg.adept())
    assert [standing(table, who)[0] for who in ("jedi", "agent")] == [
        "Light side",
        "Dark side Force user",
    ]
    table.adjust("jedi", "conflict", 2)
    assert standing(table)[0] == "Conflicted"
    assert ledger(table) == [(2, "conflict", "an edit of jedi's sheet", False)]


@pytest.mark.parametrize("kind", [D6, Pi])
def test_d6_says_what_the_next_point_risks(kind):
    table = kind()
    award = {"actor": "jedi", "resource": "dark_side_points", "reason": "murder"}
    table.do("adjust", **award, by=2, dice={"jedi": [6, 6]})
    title, facts = standing(table)
    assert title == "Tempted"
    assert "a 2 in 6 chance of consuming them" in facts
    assert "+2D to Force rolls" in facts
    table.do("adjust", **award, by=1, dice={"jedi": [2]})
    assert standing(table)[0] == "Consumed"


@seeds(one_in=5)
def test_every_change_to_a_count_is_entered_once(monkey, seed):
    table, counts = monkey.new_table(seed), monkey.game.campaign.dark_counts
    for command, outcome in monkey.play_out(seed, table, STEPS):
        if outcome and not isinstance(command, commands.Undo | commands.Redo):
            told = (e for e in outcome.events if isinstance(e, Changed) and e.resource in counts)
            entered = [new for new in outcome.changes.values() if isinstance(new, Award)]
            assert Counter((e.who, e.resource, e.by) for e in told) == Counter(
                (award.who, award.resource, award.by) for award in entered
            )
            assert all(award.reason for award in entered)
