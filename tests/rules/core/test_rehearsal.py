"""A preview of a rest or a milestone, against what then happens under other dice."""

from random import Random

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core import commands, engine
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.events import Note, Offered, Rolled
from kyberlink_rules.core.gm import steering
from kyberlink_rules.core.records import Effect, Resources
from kyberlink_rules.core.time.rehearsal import rehearse
from kyberlink_rules.core.time.timeline import DAY, HOUR
from tests.rules.d6.table import Table as D6
from tests.rules.ffg import table as ffg
from tests.rules.table import Table, friend, jedi
from tests.rules.test_fuzz import STEPS, seeds

MOMENTS = [
    *(kind() for kind in commands.MILESTONES),
    *(commands.Rest(seconds) for seconds in (60, 8 * HOUR, 3 * DAY)),
    commands.Rest(DAY, passed=True),
]


def preview(table, do, **fields):
    rehearsal = rehearse(table.state, table.play.game, commands.parse({"do": do, **fields}))
    return {lot.character.id: lot for lot in rehearsal.lots}, rehearsal.remarks


def test_a_roll_is_shown_with_what_it_needs_and_nothing_of_what_comes_of_it():
    table = Table(jedi=jedi(will=3))  # who could hardly pass
    table.do("adjust", actor="jedi", resource="dark_side_points", by=2)
    before = table.records()
    lots, remarks = preview(table, "end_day")
    roll = lots["jedi"].roll
    assert (roll.check.target, roll.faces, roll.entry) == (1, (), 0)
    assert (lots["jedi"].counts, remarks) == ({}, [])
    assert table.records() == before


def test_one_characters_roll_leaves_anothers_recovery_sure():
    table = Table(jedi=jedi(resources={"fp": 2, "hp": 5}), pal=friend(resources={"fp": 1}))
    lots, _ = preview(table, "rest", seconds=2 * DAY)
    assert (lots["jedi"].counts, lots["jedi"].roll.check.target) == ({"fp": (2, 11)}, 11)
    assert lots["jedi"].later == [lots["jedi"].roll.label]
    assert (lots["pal"].counts, lots["pal"].roll) == ({"fp": (1, 10)}, None)


def test_what_runs_out_is_listed_even_after_a_roll_and_what_a_roll_might_end_is_not():
    table = Table()
    table.use("jedi", "levitation", dice={"jedi": [10]})
    table.do("impose", target="jedi", status="deafened", seconds=600)
    lots, _ = preview(table, "rest", seconds=HOUR)
    assert [effect.condition for effect in lots["jedi"].ending] == ["deafened"]


def test_what_is_kept_up_through_a_rest_is_named_and_the_recovery_shown_as_unsure():
    table = Table(jedi=jedi(resources={"fp": 2}))
    table.use("jedi", "force_grip", "guard", dice={"jedi": [10], "guard": [9]})
    jedis = preview(table, "rest", seconds=HOUR)[0]["jedi"]
    assert [effect.power for effect in jedis.kept_up] == ["force_grip"]
    assert (jedis.counts, jedis.hoped) == ({}, {"fp": (2, 8)})
    jedis = preview(table, "rest", seconds=HOUR, passed=True)[0]["jedi"]
    assert (jedis.kept_up, jedis.counts, jedis.hoped) == ([], {"fp": (2, 8)}, {})


def test_the_end_of_an_encounter_reminds_strained_player_characters_to_recover():
    strained = {"resources": {"strain": 3}}
    table = ffg.Table(jedi=ffg.jedi(**strained), pal=ffg.friend(), agent=ffg.agent(**strained))
    assert [note.about for note in preview(table, "end_scene")[1]] == [("jedi",)]
    assert preview(table, "rest", seconds=8 * HOUR)[1] == []
    reminder = "jedi may roll Recover strain, with Discipline or Cool."
    assert table.do("end_scene").to_players.notes == ["The scene ends.", reminder]


def test_a_new_session_names_what_comes_back_and_what_is_offered():
    table = ffg.Table()
    table.use("jedi", "destiny_roll", dice={"jedi": [{"light": 1}]})
    lots, remarks = preview(table, "new_session")
    assert lots["jedi"].renewed == ["May roll for the Destiny pool again."]
    assert [offer.label for offer in remarks] == ["Empty the Destiny pool"]
    assert preview(table, "end_day") == ({}, [])


def test_the_end_of_an_adventure_shows_the_point_that_atonement_lifts():
    table = D6()
    table.award("jedi", 6, 6)
    table.use("jedi", "atone")
    table.do("end_adventure")
    assert preview(table, "end_adventure")[0]["jedi"].counts == {"dark_side_points": (2, 1)}


def assert_agrees(play, rehearsal, outcome):
    lots = {lot.character.id: lot for lot in rehearsal.lots}
    changed = outcome.changes
    ended = {id for (kind, id), new in changed.items() if kind is Effect and new is None}
    rolls = [event for event in outcome.events if isinstance(event, Rolled) and not event.replayed]
    told = [event for event in outcome.events if isinstance(event, Note | Offered)]
    assert all(remark in told for remark in rehearsal.remarks)
    for before in play.draft.all(Resources):
        who, lot = before.id, lots.get(before.id)
        own = [roll for roll in rolls if roll.actor == who]
        assert not lot or {effect.id for effect in lot.ending} <= ended
        if lot and lot.roll:
            assert (own[0].label, own[0].pool) == (lot.roll.label, lot.roll.pool)
            assert lot.roll.check in (None, own[0].check)
        if who in rehearsal.chancy:
            continue
        after = changed.get((Resources, who)) or before
        counts = {id: (n, after.values[id]) for id, n in before.values.items()}
        assert (lot.counts if lot else {}) == {id: n for id, n in counts.items() if n[0] != n[1]}
        listed = {e.id for e in play.effects_on(who) if steering.is_listed(play, e)}
        assert {effect.id for effect in (lot.ending if lot else ())} == listed & ended
        assert not own


@seeds(one_in=3)
def test_a_preview_agrees_with_the_real_thing_whatever_the_dice(monkey, seed):
    table, rng, compared = monkey.new_table(seed), Random(seed), 0
    for step, _ in enumerate(monkey.play_out(seed, table, STEPS)):
        if step % 2:
            continue
        moment, before, dice = rng.choice(MOMENTS), table.records(), table.rng.getstate()
        try:
            rehearsal = rehearse(table.state, table.play.game, moment)
        except Refusal:
            with pytest.raises(Refusal):
                engine.resolve(table.state, moment, Random(step), GAMES)
            continue
        assert (table.records(), table.rng.getstate()) == (before, dice)
        for other in (1, 2):
            outcome = engine.resolve(table.state, moment, Random(step + other), GAMES)
            assert_agrees(table.play, rehearsal, outcome)
        compared += 1
    assert compared
