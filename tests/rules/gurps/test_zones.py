"""The supplement's Force levels, as they follow a token about the map."""

from random import Random

import pytest

from kyberlink_rules.core.commands import Move
from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.events import Rolled
from kyberlink_rules.tactics.fight import Fight, encounter_of, fight
from tests.rules.gurps.npcs import Skirmish, adept, rebel
from tests.rules.table import Table, crate, friend, guard, jedi


def mark(table, level, x=0, y=0, radius=1, **more):
    return table.do("add_zone", at=[x, y], radius=radius, level=level, **more)


def dx(table, **how):
    return table.skill("jedi", "success_roll", skill="dx", **how)


def floating(skill=14):
    table = Table(jedi=jedi(skill))
    table.use("jedi", "levitation", dice={"jedi": [9]})
    return table


def lifting_two():
    table = Table(jedi=jedi(18), crate=crate(), box=crate(at=(0, 1), weight_kg=10))
    table.use("jedi", "apportation", "crate", "box", height=0, dice={"jedi": [9]})
    return table


@pytest.mark.parametrize(
    ("level", "aspect", "light", "neither", "dark"),
    [
        (3, None, 17, 17, 17),
        (3, "light", 17, 17, 14),
        (3, "dark", 14, 17, 17),
        (-3, "dark", 11, 11, 11),
    ],
)
def test_a_strong_place_denies_its_bonus_to_the_other_side(level, aspect, light, neither, dark):
    table = Table(jedi=jedi(skills={"meditation": 16}), guard=guard(at=(1, 0), will=20, ht=20))
    mark(table, level, aspect=aspect)
    uses = ["meditation"], ["levitation"], ["force_grip", "guard"]  # the first is at −2
    assert [table.skill("jedi", *use) for use in uses] == [light, neither, dark]


def test_it_is_the_users_place_that_counts_and_only_for_force_skills():
    table = Table(guard=guard(at=(1, 0)))
    mark(table, -4, x=1, radius=0.5)
    mark(table, 1, radius=0.5)
    assert (table.skill("jedi", "confuse", "guard"), dx(table)) == (15, 12)


@pytest.mark.parametrize(
    ("skill", "level", "outside", "inside"), [(14, 1, 11, 12), (13, 1, 11, 11), (15, -1, 12, 11)]
)
def test_upkeep_is_free_where_skill_and_level_make_15(skill, level, outside, inside):
    table = floating(skill)
    mark(table, level, x=10)
    assert dx(table) == outside
    table.move("jedi", 10, 0)
    assert dx(table) == inside
    table.move("jedi", 20, 0)
    assert dx(table) == outside


def test_the_roll_each_minute_takes_the_level_of_where_the_user_is_by_then():
    table = Table(jedi=jedi(skills={"send_thoughts": 16}), friend=friend(at=(0, 1)))
    mark(table, 3)
    mark(table, -2, y=2)
    told = table.use("jedi", "send_thoughts", "friend", dice={"jedi": [9]})
    assert told.against("jedi") == [16 + 3]
    table.move("jedi", 0, 2)
    assert table.wait(60, jedi=[9]).against("jedi") == [16 - 2 - 1]  # and now its own upkeep


class TestVoid:
    def test_no_skill_is_used_in_it_or_reaches_into_it(self):
        table = Table()
        mark(table, "none", x=2)
        with pytest.raises(NotAllowed, match="cannot reach"):
            table.odds("jedi", "confuse", "guard")
        table.move("jedi", 2, 0.5)
        with pytest.raises(NotAllowed, match="no Force here"):
            table.odds("jedi", "levitation")
        assert dx(table) == 12

    def test_a_shout_passes_over_those_in_it(self):
        table = Table(seed=1, friend=friend())
        mark(table, "none", x=2)
        told = table.use("jedi", "force_shout", dice={"jedi": [9]})
        assert (len(told.rolls("friend")), told.rolls("guard")) == (1, [])

    def test_it_leaves_no_force_defence(self):
        def defences(*void):
            table = Skirmish(adept=adept({"deflect_energy": 14}), seed=1)
            for level in void:
                mark(table, level)
            table.use("rebel", "attack", "adept", weapon="carbine", dice={"rebel": [8]}, ask=True)
            return {option.choice for option in table.questions[0].query.options}

        assert "deflect_energy" in defences() - defences("none")

    def test_a_user_who_enters_it_loses_everything_and_falls(self):
        table = Table(seed=1)
        table.use("jedi", "levitation", height=5, dice={"jedi": [9]})
        mark(table, "none", x=10)
        told = table.move("jedi", 10, 0)
        assert "jedi is cut off from the Force." in told.to_players.notes
        assert (table.sustaining("jedi"), table.at("jedi")) == ([], (10, 0, 0))
        assert told.damage_dice()

    def test_a_subject_who_enters_it_is_let_go_and_the_others_are_kept(self):
        table = lifting_two()
        mark(table, "none", x=3)
        table.move("crate", 3, 0)
        assert (table.statuses("crate"), len(table.statuses("box"))) == ({}, 1)
        table.move("box", 3, 0.5)
        assert table.sustaining("jedi") == []

    def test_what_runs_on_its_own_time_goes_on(self):
        table = Table()
        table.use("jedi", "confuse", "guard", dice={"jedi": [9], "guard": [12]})
        table.do("add_zone", level="none")
        assert "confused" in table.statuses("guard")

    def test_rising_into_it_ends_the_flight(self):
        table = Table(seed=1)
        table.do("add_zone", level="none", bottom=3)
        table.use("jedi", "levitation", height=5, dice={"jedi": [9]})
        assert (table.sustaining("jedi"), table.at("jedi")) == ([], (0, 0, 0))

    def test_undoing_the_mark_brings_back_what_it_ended(self):
        table = lifting_two()
        table.do("add_zone", level="none")
        assert table.sustaining("jedi") == []
        table.do("undo")
        assert table.sustaining("jedi") == ["apportation"]

    def test_one_undo_takes_back_a_drop_into_it_with_all_that_it_ended(self):
        table = Table(seed=1, jedi=jedi(18), friend=jedi(at=(0, 2), skills={"false_aura": 14}))
        table.use("friend", "false_aura", dice={"friend": [9]})
        table.use("jedi", "apportation", "friend", height=2, dice={"jedi": [9]})
        mark(table, "none", y=2, top=0.5)
        before = table.records()
        table.release("jedi", "apportation")
        assert table.sustaining("friend") == []
        table.do("undo")
        assert table.records() == before
        table.do("redo")
        assert (table.sustaining("jedi"), table.sustaining("friend")) == ([], [])

    def test_undo_puts_nothing_back_into_it(self):
        table = lifting_two()
        mark(table, "none", x=-2)
        table.move("jedi", -2, 0)
        slip = table.state.seq
        with pytest.raises(NotAllowed, match=r"in a void.*Move them out"):
            table.do("undo", seq=slip)
        table.move("jedi", 0, 0)
        table.do("undo", seq=slip)
        assert table.sustaining("jedi") == ["apportation"]

    def test_one_that_undo_brings_back_ends_what_has_begun_since(self):
        table = Table(crate=crate())
        mark(table, "none", name="Rift")
        table.do("remove_zone", zone="Rift")
        removal = table.state.seq
        table.use("jedi", "apportation", "crate", height=0, dice={"jedi": [9]})
        table.do("undo", seq=removal)
        assert table.sustaining("jedi") == []


class TestSecret:
    def test_the_roll_has_the_level_and_the_players_see_it_without(self):
        table = Table()
        mark(table, -3, secret=True)
        assert table.skill("jedi", "levitation") == 11
        assert table.skill("jedi", "levitation", by_player=True) == 14
        told = table.use("jedi", "levitation", dice={"jedi": [10]}, by_player=True)
        assert told.modifiers("jedi") == {"Secretly weak": -3}
        assert (told.to_players.against("jedi"), told.to_players.modifiers("jedi")) == ([14], {})

    def test_upkeep_that_it_adds_or_lifts_is_secret_too(self):
        for skill, level, real, shown in ((15, -1, 11, 12), (14, 1, 12, 11)):
            table = floating(skill)
            mark(table, level, secret=True)
            assert (dx(table), dx(table, by_player=True)) == (real, shown)
            told = table.use("jedi", "success_roll", skill="dx", dice={"jedi": [9]})
            assert (told.against("jedi"), told.to_players.against("jedi")) == ([real], [shown])

    def test_a_void_gives_players_no_reason(self):
        table = lifting_two()
        told = mark(table, "none", secret=True, name="Ysalamir")
        assert (table.sustaining("jedi"), told.to_players.notes) == ([], [])
        assert table.skill("jedi", "levitation", by_player=True) == 18
        with pytest.raises(NotAllowed, match=r"^Something prevents that"):
            table.use("jedi", "levitation", by_player=True)

    def test_sense_force_feels_it(self):
        table = Table(jedi=jedi(skills={"sense_force": 12}))
        mark(table, 2, aspect="dark", secret=True)
        told = table.use("jedi", "sense_force", dice={"jedi": [9]})
        assert any("strong (+2), and leans to the dark" in note for note in told.notes)
        assert not told.to_players.of(Rolled)


class TestNpcs:
    def duel(self):
        return Skirmish(adept=adept({"force_grip": 14}), rebel=rebel(at=(1, 0)), seed=1)

    @pytest.mark.parametrize("x", [0, 1])
    def test_no_power_is_suggested_from_a_void_or_into_one(self, x):
        table = self.duel()
        assert "force_grip" in table.powers()
        mark(table, "none", x=x, radius=0.5, secret=True)
        assert "force_grip" not in table.powers()

    def test_a_suggestion_has_the_chance_of_the_place(self):
        def chance(level):
            table = self.duel()
            table.do("add_zone", level=level)
            grip = next(one for one in table.offered() if one.power == "force_grip")
            odds = table.odds("adept", grip.power, "rebel", **grip.options)
            assert grip.chance == pytest.approx(odds.chance)
            return grip.chance

        assert chance(-2) < chance(2)

    def test_a_simulated_fight_is_fought_in_the_zones(self):
        def wins(level):
            sith = adept({"force_grip": 20, "force_lightning": 20}, dx=8, st=6)
            table = Skirmish(adept=sith, rebel=rebel(skills={"beam_weapons": 8}, st=14))
            table.do("add_zone", level=level)
            encounter = encounter_of(table.state, table.games["gurps"])
            return sum(fight(encounter, 1, n).winner == "empire" for n in range(8))

        assert wins("none") < 4 < wins(1)

    def test_a_simulated_fighter_is_weighed_anew_after_a_walk_into_a_void(self):
        table = Skirmish(adept=adept({"force_lightning": 18}))
        mark(table, "none", x=-3)
        bout = Fight(encounter_of(table.state, table.games["gurps"]), Random(0))
        before = bout.look("rebel").mettles["adept"].menace
        bout._run(Move("adept", (-3, 0), walk=True))
        assert bout.look("rebel").mettles["adept"].menace < before
