"""The guard has 12 HP, ST 10 and Dodge 8. The Jedi has DX 12, ST 10 and Dodge 8."""

import pytest

from kyberlink_rules.core.errors import Invalid, NotAllowed
from kyberlink_rules.gurps.weapons import read_damage, swing, thrust
from tests.rules.table import Table, crate, guard, jedi

UNDEFENDED = {"defense": "none"}
NEAR = (1, 0)


def attack(table, weapon, *rolls, victim=(), **options):
    dice = {"jedi": list(rolls), "guard": list(victim)}
    options = {"answers": UNDEFENDED} | options
    return table.use("jedi", "attack", "guard", weapon=weapon, dice=dice, **options)


def armed(damage, **weapon):
    return jedi(weapons={"club": {"damage": damage, "skill": "club", "default": 0} | weapon})


@pytest.mark.parametrize(
    ("weapon", "skills", "level"),
    [
        ("force_sword", {}, 7),
        ("force_sword", {"Force Sword": 15}, 15),
        ("blaster", {}, 8),
        ("blaster", {"Beam Weapons (Pistol)": 13}, 13),
        ("fist", {}, 12),
        ("fist", {"brawling": 13, "karate": 14}, 14),
    ],
)
def test_the_roll_to_hit_is_the_weapons_skill_or_its_default(weapon, skills, level):
    table = Table(jedi=jedi(skills=skills), guard=guard(at=NEAR))
    assert table.skill("jedi", "attack", "guard", weapon=weapon) == level


def test_a_shot_takes_the_range_penalty_and_a_sword_reaches_two_metres():
    table = Table(guard=guard(at=(10, 0)))
    assert table.skill("jedi", "attack", "guard", weapon="blaster") == 4
    with pytest.raises(NotAllowed, match="out of the force sword's reach"):
        attack(table, "force_sword")
    assert Table().skill("jedi", "attack", "guard", weapon="force_sword") == 7
    with pytest.raises(NotAllowed, match="out of the fist's reach"):
        attack(Table(), "fist")


@pytest.mark.parametrize("weapon", ["force_sword", "blaster"])
def test_a_wall_stops_an_attack(weapon):
    with pytest.raises(NotAllowed):
        attack(Table(walls=[(1, -1, 1, 1)]), weapon)


def test_a_blaster_divides_armour_by_five():
    table = Table(guard=guard(dr=14))
    told = attack(table, "blaster", 8, 7)
    assert (told.damage_dice(), table.hp("guard"), told.worked) == (["3d"], 7, True)


def test_beyond_half_damage_range_the_damage_is_halved_and_beyond_the_most_there_is_none():
    table = Table(jedi=armed("2d pi", range=[1, 2]))
    attack(table, "club", 10, 9)
    assert table.hp("guard") == 8
    table.move("guard", 3, 0)
    with pytest.raises(NotAllowed, match="reach"):
        attack(table, "club")


@pytest.mark.parametrize(
    ("damage", "location", "penalty", "injury"),
    [
        ("1d cut", "torso", 0, 4),
        ("1d imp", "torso", 0, 6),
        ("1d pi-", "torso", 0, 1),
        ("1d imp", "vitals", -3, 9),
        ("1d burn", "vitals", -3, 6),
        ("1d cr", "vitals", -3, 3),
        ("1d cr", "face", -5, 3),
        ("1d cr", "skull", -7, 4),
        ("1d imp", "arm", -2, 3),
        ("1d cut", "leg", -2, 4),
        ("1d cr", "hand", -4, 3),
        ("1d cr", "foot", -4, 3),
    ],
)
def test_three_points_wound_by_type_and_location(damage, location, penalty, injury):
    table = Table(seed=1, jedi=armed(damage), guard=guard(at=NEAR, hp=30))
    told = attack(table, "club", 5, 3, location=location)
    assert (told.against("jedi"), table.hp("guard")) == ([12 + penalty], 30 - injury)


@pytest.mark.parametrize(("damage", "against"), [(2, 10), (7, 5)])
def test_any_shock_to_the_face_calls_for_knockdown_and_a_major_wound_is_at_minus_five(
    damage, against
):
    table = Table(jedi=armed("2d burn"), guard=guard(at=NEAR))
    told = attack(table, "club", 6, damage, victim=[4], location="face")
    assert told.against("guard") == [against]


@pytest.mark.parametrize(
    ("location", "lost", "result"),
    [("arm", 7, "disarmed"), ("hand", 5, "disarmed"), ("leg", 7, "prone")],
)
def test_a_limb_takes_no_more_than_cripples_it(location, lost, result):
    table = Table(jedi=armed("3d burn"), guard=guard(at=NEAR))
    attack(table, "club", 6, 15, victim=[9, 12], location=location)
    assert table.hp("guard") == 12 - lost
    assert {"crippled", result} <= set(table.statuses("guard"))


@pytest.mark.parametrize(("roll", "left"), [(10, set()), (11, {"crippled"}), (18, {"maimed"})])
def test_an_ht_roll_says_whether_a_crippling_goes_with_the_hp(roll, left):
    table = Table(jedi=armed("3d burn"), guard=guard(at=NEAR))
    attack(table, "club", 6, 15, victim=[9, roll], location="arm")
    table.do("adjust", actor="guard", resource="hp", by=7)
    assert set(table.statuses("guard")) & {"crippled", "maimed"} == left


def test_the_disarmed_have_only_their_fists():
    table = Table(guard=guard(at=NEAR))
    table.do("impose", target="jedi", status="disarmed")
    with pytest.raises(NotAllowed, match="disarmed"):
        attack(table, "blaster")
    assert attack(table, "fist", 10, 5).damage_dice() == ["1d-3"]


def test_an_object_has_no_hit_locations_and_no_defence():
    table = Table(guard=crate())
    with pytest.raises(NotAllowed, match="has no skull"):
        attack(table, "fist", location="skull")
    assert len(table.odds("jedi", "attack", "guard").checks) == 1


class TestKnockback:
    def hit(self, damage, *victim, walls=(), **changes):
        table = Table(jedi=armed("5d cr"), guard=guard(at=NEAR, dr=40, **changes), walls=walls)
        return table, attack(table, "club", 10, damage, victim=victim)

    def test_it_takes_st_less_two_for_each_metre(self):
        assert self.hit(7)[0].at("guard") == (1, 0, 0)
        assert self.hit(8, 10)[0].at("guard") == (2, 0, 0)
        assert self.hit(23, 9)[0].at("guard") == (3, 0, 0)

    def test_staying_up_is_at_minus_one_for_each_metre_after_the_first(self):
        table, told = self.hit(24, 9)
        assert (told.against("guard"), "prone" in table.statuses("guard")) == ([8], True)

    def test_acrobatics_and_perfect_balance_help(self):
        _, told = self.hit(8, 9, skills={"acrobatics": 12}, traits={"perfect_balance": 1})
        assert told.against("guard") == [16]

    def test_a_wall_stops_it(self):
        table, told = self.hit(24, 8, walls=[(3, -1, 3, 1)])
        assert table.at("guard") == (2.5, 0, 0)
        assert "guard is knocked back 1.5 m and stops at a wall." in told.notes

    def test_a_burn_knocks_nobody_back(self):
        table = Table(guard=guard(dr=200))
        attack(table, "force_sword", 7, 30)
        assert table.at("guard") == (2, 0, 0)


class TestFeint:
    def feint(self, mine, theirs):
        table = Table(guard=guard(at=NEAR))
        table.use("jedi", "feint", "guard", weapon="fist", dice={"jedi": [mine], "guard": [theirs]})
        return table

    def dodge(self, table):
        return table.odds("jedi", "attack", "guard", weapon="fist", answers={"defense": "dodge"})

    @pytest.mark.parametrize(
        ("mine", "theirs", "dodge"), [(8, 9, 5), (8, 15, 4), (10, 8, 8), (13, 16, 8)]
    )
    def test_the_margin_comes_off_the_defence(self, mine, theirs, dodge):
        assert self.dodge(self.feint(mine, theirs)).checks[1].target == dodge

    def test_it_is_good_for_one_attack(self):
        table = self.feint(8, 9)
        attack(table, "fist", 15)
        assert self.dodge(table).checks[1].target == 8


@pytest.mark.parametrize(
    ("st", "thr", "sw"),
    [
        *((1, "1d-6", "1d-5"), (4, "1d-5", "1d-4"), (8, "1d-3", "1d-2"), (9, "1d-2", "1d-1")),
        *((10, "1d-2", "1d"), (12, "1d-1", "1d+2"), (13, "1d", "2d-1"), (17, "1d+2", "3d-1")),
        *((20, "2d-1", "3d+2"), (26, "2d+2", "5d"), (28, "3d-1", "5d+1"), (31, "3d+1", "6d-1")),
        *((40, "4d+1", "7d-1"), (45, "5d", "7d+1"), (50, "5d+2", "8d-1"), (55, "6d", "8d+1")),
        *((60, "7d-1", "9d"), (70, "8d", "10d"), (90, "10d", "12d")),
    ],
)
def test_the_damage_table(st, thr, sw):
    assert (str(thrust(st)), str(swing(st))) == (thr, sw)


@pytest.mark.parametrize("typed", ["3d-1 (5) burn", "3D−1(5) Burn", " 3d - 1 (5)  burn "])
def test_damage_is_read_however_it_is_spaced(typed):
    assert str(read_damage(typed)) == "3d-1 (5) burn"


@pytest.mark.parametrize("typed", ["3d", "sw+1 cut", "0d cr", "3d (0) cr", "3d zap"])
def test_unclear_damage_is_refused_with_an_example(typed):
    with pytest.raises(Invalid, match=r"weapons\.club: damage is written like"):
        Table(jedi=armed(typed))


def test_a_feint_counts_against_force_lightning_and_not_against_a_shot():
    table = Table(jedi=jedi(skills={"force_lightning": 14}), guard=guard(at=NEAR))
    table.use("jedi", "feint", "guard", weapon="fist", dice={"jedi": [8], "guard": [9]})
    assert table.odds("jedi", "force_lightning", "guard").checks[1].target == 5
    assert table.odds("jedi", "attack", "guard", weapon="blaster").checks[1].target == 8


def test_a_knockdown_disarms_someone_who_carries_a_weapon():
    table = Table(jedi=jedi(skills={"force_sword": 14}))
    table.harm("jedi", 6, jedi=[13])
    assert "disarmed" in table.statuses("jedi")


def test_only_the_gm_says_who_is_invisible():
    with pytest.raises(NotAllowed, match="only the GM"):
        attack(Table(), "blaster", invisible="user", by_player=True)
