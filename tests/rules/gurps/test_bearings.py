import pytest

from tests.rules.table import Table, guard, jedi

SKILLS = {"levitation": 14, "magnify_senses": 16, "meditation": 16, "combat_sense": 14}


def temple(**changes):
    return Table(jedi=jedi(skills=SKILLS, **changes), guard=guard())


def told(table, who="jedi"):
    play = table.play
    return [(b.label, b.reminder) for b in play.game.bearings(play, who)]


def test_someone_untouched_by_the_force_has_none():
    assert told(temple()) == []


def test_upkeep_spares_defences():
    table = temple()
    table.use("jedi", "levitation", dice={"jedi": [10]})
    assert told(table) == [("Maintaining Levitation", "−1 to DX, IQ, skills and attacks")]


def test_a_skill_of_15_has_no_upkeep_and_a_magnified_sense_helps_that_sense():
    table = temple()
    table.use("jedi", "magnify_senses", sense="hearing", dice={"jedi": [10]})
    assert told(table) == [("Magnified sense", "+8 to Hearing")]


def test_a_focus_on_one_skill_is_only_a_reminder():
    table = Table(jedi=jedi(skills={"meditation": 20}))
    table.use(
        "jedi", "meditation", mode="improve_concentration", skill="confuse", dice={"jedi": [10]}
    )
    [bearing] = table.play.game.bearings(table.play, "jedi")
    assert (bearing.on, bearing.reminder) == ("", "+2 to Confuse, −2 to IQ, Per and other skills")


def test_dark_power_helps_every_success_roll_but_not_damage():
    table = temple()
    table.use("jedi", "call_dark_side", dice={"jedi": [8]})
    [bearing] = table.play.game.bearings(table.play, "jedi")
    assert (bearing.amount, bearing.reminder) == (3, "+3 to every success roll")
    assert {"melee", "ranged", "dodge", "skills", "ht"} <= set(bearing.on.split())
    assert "damage" not in bearing.on


@pytest.mark.parametrize(("rolled", "edge"), [(13, "+1"), (10, "+2"), (18, "+1")])
def test_combat_sense_shows_what_its_player_believes(rolled, edge):
    table = temple()
    table.turn(1, 0, "jedi", jedi=[rolled])
    assert told(table) == [
        ("Combat Sense", f"{edge} to melee attacks and defences"),
        ("Combat Sense", "may parry a shot"),
    ]


def test_an_npcs_combat_sense_stays_secret():
    table = temple(npc=True)
    table.turn(1, 0, "jedi", jedi=[10])
    assert "forewarned" in table.statuses("jedi")
    assert told(table) == []


def test_a_penalty_to_some_skills_stands_apart_from_the_rest():
    table = temple()
    table.do("impose", target="guard", status="grappled")
    assert told(table, "guard") == [
        ("Grappled", "−4 to DX and attacks"),
        ("Grappled", "−4 to DX skills"),
    ]
