import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.table import Table, crate, guard, jedi


def droid(**changes):
    return guard(**{"kind": "droid"} | changes)


def lab(**cast):
    walls = cast.pop("walls", ())
    return Table(
        walls=walls, **{"jedi": jedi(skills={"control_energy": 14}), "droid": droid()} | cast
    )


def blacked_out(**cast):
    table = lab(**cast)
    table.use("jedi", "control_energy", radius=3, dice={"jedi": [9]})
    return table


def surge(table, **dice):
    return table.use("jedi", "control_energy", "droid", mode="surge", dice=dice)


@pytest.mark.parametrize(
    ("mode", "base"), [({"radius": 0}, 14), ({"radius": 5}, 9), ({"mode": "surge"}, 14)]
)
@pytest.mark.parametrize(
    ("options", "modifier"),
    [
        ({}, 0),
        ({"gestures": False}, -2),
        ({"touch": True}, 2),
        ({"concentrate": "minute"}, 2),
    ],
)
def test_modifiers(mode, base, options, modifier):
    table = lab(droid=droid(at=(1, 0)))
    assert table.skill("jedi", "control_energy", "droid", **mode, **options) == base + modifier


def test_an_hour_of_concentration_gives_plus_four():
    assert lab().skill("jedi", "control_energy", radius=4, concentrate="hour") == 14


@pytest.mark.parametrize("targets", [[], ["jedi"], ["droid"]])
def test_the_bonus_for_touch_needs_something_within_reach(targets):
    with pytest.raises(NotAllowed, match="touch"):
        lab().odds("jedi", "control_energy", *targets, touch=True)


def test_the_area_must_be_seen_however_far_it_is():
    table = lab(droid=droid(at=(200, 0)), near=droid())
    table.use("jedi", "control_energy", "droid", dice={"jedi": [13]})
    assert (table.statuses("droid"), table.statuses("near")) == ({"powered_down": None}, {})
    with pytest.raises(NotAllowed, match="cannot see"):
        lab(walls=[(1, -1, 1, 1)]).odds("jedi", "control_energy", "droid")


@pytest.mark.parametrize(
    ("thing", "stops"),
    [
        (droid(at=(3.5, 0)), True),
        (droid(at=(3.6, 0)), False),
        (droid(at=(1, 0, 10)), False),
        (crate(traits={"electrical": 1}), True),
        (crate(), False),
        (guard(), False),
    ],
)
def test_a_blackout_stops_the_devices_that_its_sphere_touches(thing, stops):
    assert ("powered_down" in blacked_out(droid=thing).statuses("droid")) == stops


def test_nothing_in_the_area_acts_or_fires_on_power():
    table = blacked_out()
    with pytest.raises(NotAllowed, match="powered down"):
        table.use("droid", "attack", "guard", weapon="fist")
    for who, foe, weapon in (("guard", "jedi", "blaster"), ("jedi", "guard", "force_sword")):
        with pytest.raises(NotAllowed, match="no power"):
            table.use(who, "attack", foe, weapon=weapon)


def test_a_breath_of_fire_needs_no_power():
    breath = {"damage": "1d burn", "skill": "innate_attack", "range": [5, 10], "natural": True}
    table = blacked_out(guard=guard(at=(1, 0), weapons={"breath": breath}))
    assert table.odds("guard", "attack", "jedi", weapon="breath").chance > 0


def test_a_device_works_again_outside_and_the_area_stays_behind_its_user():
    table = blacked_out()
    table.move("droid", 9, 0)
    table.move("jedi", 9, 1)
    assert table.statuses("droid") == {}
    table.move("droid", 0, 0)
    assert table.statuses("droid") == {"powered_down": None}
    table.release("jedi", "control_energy")
    assert table.statuses("droid") == {}


def test_it_is_rolled_each_minute_with_its_own_upkeep():
    table = blacked_out()
    with pytest.raises(NotAllowed, match="already maintaining"):
        table.use("jedi", "control_energy")
    assert table.wait(120, jedi=[10, 11]).against("jedi") == [10, 10]
    assert (table.sustaining("jedi"), table.statuses("droid")) == ([], {})


@pytest.mark.parametrize(("roll", "statuses"), [(8, {}), (9, {"powered_down": None})])
def test_a_shielded_device_rolls_ht_less_the_margin_once(roll, statuses):
    table = lab(droid=droid(traits={"shielded": 1}))
    told = table.use("jedi", "control_energy", radius=3, dice={"jedi": [9], "droid": [roll]})
    assert (told.against("droid"), told.to_players.rolls("droid")) == ([8], [])
    table.move("droid", 9, 0)
    table.move("droid", 1, 0)
    assert table.statuses("droid") == statuses


def test_a_hidden_droid_powers_down_unheard():
    table = lab(droid=droid(hidden=True))
    told = table.use("jedi", "control_energy", radius=3, dice={"jedi": [9]})
    assert table.statuses("droid") == {"powered_down": None}
    assert all("droid" not in event.about for event in told.to_players.events)


def test_a_failed_surge_still_costs_one_fp():
    table = lab()
    surge(table, jedi=[15])
    assert (table.fp("jedi"), table.statuses("droid")) == (10, {})


@pytest.mark.parametrize(
    ("roll", "statuses"), [(10, {}), (13, {"powered_down": 3}), (17, {"powered_down": None})]
)
def test_a_surge_is_2d_plus_the_margin_and_shorts_out_but_does_not_wound(roll, statuses):
    table = lab()
    told = surge(table, jedi=[11, 2], droid=[roll])
    assert (told.damage_dice(), told.against("droid")) == (["2d+3"], [10])
    assert (table.hp("droid"), table.fp("jedi"), table.statuses("droid")) == (12, 10, statuses)


def test_a_third_of_its_hp_after_dr_calls_for_no_roll():
    assert surge(lab(droid=droid(dr=4)), jedi=[11, 5]).notes == ["droid rides out the surge."]


def test_a_surge_needs_a_device_that_is_not_wrecked():
    table = lab()
    table.do("impose", target="droid", status="destroyed")
    for target, why in (("guard", "neither a droid"), ("droid", "wrecked")):
        with pytest.raises(NotAllowed, match=why):
            table.use("jedi", "control_energy", target, mode="surge")
