import pytest

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.events import Offered
from tests.rules.table import Table, guard, jedi


def storm(skill=14, skills=None, **cast):
    return Table(jedi=jedi(skills={"force_lightning": skill} | (skills or {})), **cast)


def zap(table, *mine, at=("guard",), defense="none", **theirs):
    dice = {"jedi": list(mine)} | theirs
    return table.use("jedi", "force_lightning", *at, answers={"defense": defense}, dice=dice)


def damage(table, *targets, **options):
    return (
        table.odds("jedi", "force_lightning", *targets or ["guard"], **options).notes[0].split()[0]
    )


@pytest.mark.parametrize(("skills", "to_hit"), [({}, 10), ({"innate_attack_beam": 15}, 15)])
def test_it_hits_on_dx_minus_two_or_innate_attack_with_no_range_penalty(skills, to_hit):
    table = storm(skills=skills, guard=guard(at=(20, 0)))
    assert table.skill("jedi", "force_lightning", "guard") == to_hit


def test_it_is_a_melee_attack_to_combat_sense_and_to_lying_prone():
    table = storm(skills={"combat_sense": 12})
    table.turn(1, 0, "jedi", jedi=[12])
    assert table.skill("jedi", "force_lightning", "guard") == 11
    table.do("impose", target="jedi", status="prone")
    assert table.skill("jedi", "force_lightning", "guard") == 7


@pytest.mark.parametrize(
    ("skill", "dice"), {8: "1d-2", 10: "1d", 13: "2d-1", 16: "2d+2", 20: "3d+2", 27: "5d+1"}.items()
)
def test_it_does_swing_damage_for_its_skill(skill, dice):
    assert damage(storm(skill)) == dice


def test_the_place_shock_and_the_victims_traits_change_the_effective_skill():
    assert damage(storm(settings={"force_level": 2})) == "2d+2"
    assert damage(storm(settings={"force_level": 2, "aspect": "light"})) == "2d"
    assert damage(storm(guard=guard(traits={"force_susceptibility": 1}))) == "2d+1"
    table = storm(guard=guard(traits={"force_resistance": 2}))
    assert (damage(table), damage(table, by_player=True)) == ("1d+2", "2d")
    table.harm("jedi", 2)
    assert damage(table) == "1d"


def test_it_takes_an_effective_skill_of_three():
    with pytest.raises(NotAllowed, match="at least 3"):
        damage(storm(5, settings={"force_level": -3}))


@pytest.mark.parametrize(("metres", "hp"), [(10, 7), (10.5, 11), (20, 11)])
def test_beyond_five_metres_a_die_the_damage_is_halved_before_dr(metres, hp):
    table = storm(guard=guard(at=(metres, 0), dr=2))
    zap(table, 10, 7, guard=[5])
    assert table.hp("guard") == hp


def test_it_reaches_ten_metres_a_die():
    with pytest.raises(NotAllowed, match="beyond the lightning's 20 m"):
        damage(storm(guard=guard(at=(20.5, 0))))


def test_metal_armour_is_dr_one():
    table = storm(guard=guard(dr=20, metal_armor=True))
    zap(table, 10, 5, guard=[5])
    assert table.hp("guard") == 8


def test_someone_unwounded_is_not_stunned():
    assert zap(storm(guard=guard(dr=5)), 10, 5).rolls("guard") == []


def test_a_wound_stuns_at_minus_one_for_each_two_hp_until_an_ht_roll():
    table = storm()
    assert zap(table, 10, 5, guard=[9]).against("guard") == [8]
    assert table.wait(1, guard=[11]).against("guard") == [10]
    assert "stunned" in table.statuses("guard")
    table.wait(1, guard=[10])
    assert table.statuses("guard") == {}


def test_it_may_be_dodged_or_blocked_but_not_parried_or_deflected():
    skills = {"force_sword": 18, "deflect_energy": 18}
    table = storm(guard=guard(at=(1, 0), block=9, skills=skills))
    table.use("jedi", "force_lightning", "guard", ask=True, dice={"jedi": [10]})
    (question,) = table.questions
    assert [option.choice for option in question.query.options] == ["dodge", "block", "none"]
    table.do("answer", question=question.id, choice="block", dice={"guard": [9]})
    assert table.hp("guard") == 12


def test_a_miss_is_free_and_no_repeated_attempt_and_the_gm_is_offered_a_point():
    table = storm()
    told = zap(table, 11)
    assert (len(told.of(Offered)), told.to_players.of(Offered)) == (1, [])
    assert (zap(table, 11).against("jedi"), table.fp("jedi"), damage(table)) == ([10], 11, "2d")


@pytest.mark.parametrize(
    ("options", "why"), [({"extra_effort": True}, "no roll"), ({"through_metal": True}, "metal")]
)
def test_it_takes_no_extra_effort_and_passes_no_bars(options, why):
    with pytest.raises(NotAllowed, match=why):
        damage(storm(), **options)


def test_adjacent_targets_divide_the_damage_even_if_one_dodges():
    table = storm(second=guard(at=(2, 1)), third=guard(at=(2, 2)))
    theirs = {"guard": [9, 5], "second": [8], "third": [9, 5]}
    zap(table, 10, 11, at=("guard", "third", "second"), defense="dodge", **theirs)
    assert [table.hp(who) for who in theirs] == [9, 12, 9]
    with pytest.raises(NotAllowed, match="side by side"):
        damage(table, "guard", "third")


@pytest.mark.parametrize(("rolled", "theirs", "out"), [(4, [5], False), (5, [5, 12], True)])
def test_more_than_a_third_of_a_droids_hp_is_a_surge(rolled, theirs, out):
    table = storm(guard=guard(kind="droid"))
    zap(table, 10, rolled, guard=theirs)
    assert ("powered_down" in table.statuses("guard")) == out


@pytest.mark.parametrize("points", [0, 1])
def test_a_metal_floor_breaks_concentration_and_does_at_most_a_point(points):
    table = storm(guard=guard(skills={"meditation": 12}), second=guard(at=(9, 0)))
    table.turn(1, 0, "guard")
    table.use("guard", "meditation")
    table.use("jedi", "force_lightning", "guard", "second", mode="floor", damage=points)
    assert "concentrating" not in table.statuses("guard")
    assert table.hp("guard") == table.hp("second") == 12 - points


def test_only_the_gm_makes_the_floor_hurt():
    with pytest.raises(NotAllowed, match="only the GM"):
        damage(storm(), mode="floor", damage=1, by_player=True)
