"""Puzzles with one right answer."""

import pytest

from tests.rules.ffg.fray import CLUB, SABER, Table, bruiser, gunner, hero, npc, sage
from tests.rules.ffg.table import EVERY_UPGRADE, crate, guard

TRICK = {"mind": 1, "range": 2, "duration": 2}
NO_DESTINY = {"destiny": {"light": 0, "dark": 0}}
FENCER = {"brawn": 3, "skills": {"lightsaber": 3, "discipline": 2}, "weapons": SABER}


def hurt(wounds=0, strain=0):
    return {"resources": {"wounds": wounds, "strain": strain}}


class TestTargets:
    @pytest.mark.parametrize(("left", "right", "weaker"), [(1, 5, "left"), (5, 1, "right")])
    def test_a_mind_trick_goes_for_the_weaker_will(self, left, right, weaker):
        foes = {"left": hero(-8, willpower=left), "right": hero(8, willpower=right)}
        table = Table(npc=npc(influence=TRICK), aide=gunner(at=(0, 2)), **foes)
        assert table.choice("manipulator") == ("influence/mind", weaker)

    @pytest.mark.parametrize("mindless", [{"kind": "droid"}, {"force_immune": True}])
    def test_no_mind_is_sought_where_there_is_none(self, mindless):
        table = Table(npc=npc(influence=TRICK), foe=hero(1, **mindless))
        assert not {"influence/mind", "influence/strain"} & table.offered("manipulator")

    @pytest.mark.parametrize(
        "safer", [{"soak": 7}, {"ranged_defense": 3}, {"talents": {"adversary": 3}}]
    )
    def test_of_two_like_foes_the_easier_is_shot(self, safer):
        table = Table(npc=gunner(), left=hero(-8, **safer), right=hero(8))
        assert table.choice() == ("attack", "right")

    def test_the_hurt_are_finished_and_the_fallen_left_alone(self):
        foes = {"down": hero(0, 5, **hurt(13)), "fresh": hero(-8), "worn": hero(8, **hurt(9))}
        table = Table(npc=gunner(), **foes)
        assert table.choice() == ("attack", "worn")
        assert all("down" not in one.targets for one in table.advice())

    def test_a_hidden_token_is_ignored_however_easy(self):
        table = Table(npc=gunner(), lurker=hero(4, hidden=True, **hurt(11)), foe=hero(30))
        assert {target for one in table.advice() for target in one.targets} == {"foe"}

    def test_someone_whom_misdirect_hides_is_not_attacked(self):
        table = Table(npc=gunner(), jedi=hero(4, force_rating=2, powers={"misdirect": {}}))
        table.roll("jedi", "misdirect", "npc", shows={"light": 2})
        assert table.offered() == {"wait"}

    def test_a_seeker_looks_through_such_an_illusion(self):
        table = Table(npc=npc(seek={}), jedi=hero(4, force_rating=2, powers={"misdirect": {}}))
        assert "seek/illusions" not in table.offered()
        table.roll("jedi", "misdirect", "npc", shows={"light": 2})
        assert table.choice() == ("seek/illusions",)

    def test_magnitude_takes_in_every_foe_and_no_friend(self):
        cast = {"one": hero(1), "two": hero(0, 1), "aide": guard(at=(-1, 0))}
        table = Table(npc=npc(5, intellect=4, heal_harm={"magnitude": 2}), **cast)
        use, *targets = table.choice()
        assert (use, sorted(targets)) == ("heal_harm/harm", ["one", "two"])


class TestMeans:
    def test_the_force_goes_where_armour_stops_a_club(self):
        def against(soak):
            brute = npc(brawn=4, skills={"melee": 3}, weapons=CLUB, heal_harm={})
            return Table(npc=brute, foe=hero(1, soak=soak)).choice()[0]

        assert (against(1), against(12)) == ("attack", "heal_harm/harm")

    def test_strain_fells_someone_who_is_nearly_worn_out(self):
        table = Table(npc=npc(influence={}, **FENCER), foe=hero(1, **hurt(0, 12)))
        assert table.choice() == ("influence/strain", "foe")

    def test_a_swordsman_walks_up_and_strikes_or_closes_in_from_afar(self):
        near, far = (Table(npc=npc(**FENCER), foe=hero(x)).best() for x in (12, 40))
        assert (near.power, near.targets, len(near.course.route.points)) == ("attack", ("foe",), 1)
        assert (far.power, far.title) == ("move", "Close in on foe")

    def test_range_is_paid_for_only_where_a_walk_will_not_do(self):
        def harm(**foes):
            best = Table(npc=npc(2, intellect=5, heal_harm={"range": 2}), **foes).best()
            assert best.options["control"] == "harm"
            return *best.targets, bool(best.course.route.points)

        assert harm(foe=hero(12)) == ("foe", True)
        assert harm(foe=hero(35)) == ("foe", False)
        assert harm(foe=hero(35), droid=hero(-12, kind="droid", soak=9)) == ("foe", False)

    def test_the_immobilized_shoot_from_where_they_stand(self):
        table = Table(npc=gunner(), foe=hero(20))
        assert table.best().course.route.points
        table.impose("npc", "immobilized", 60)
        assert table.choice() == ("attack", "foe")
        assert not table.best().course.route.points

    def test_auto_fire_is_for_those_who_can_hit_with_it(self):
        def fires(ranks):
            gun = {"gun": {"skill": "ranged_heavy", "damage": 10, "qualities": {"auto_fire": 1}}}
            shooter = gunner(agility=ranks, skills={"ranged_heavy": ranks}, weapons=gun)
            return Table(npc=shooter, foe=hero(8, wound_threshold=40)).best().options

        assert fires(5).get("auto_fire")
        assert not fires(1).get("auto_fire")

    def test_a_crate_at_hand_is_hurled_before_a_pebble(self):
        mover = npc(4, willpower=4, move={"hurl": 1, "strength": 1})
        table = Table(npc=mover, crate=crate(silhouette=1), foe=hero(8, silhouette=5))
        assert (table.choice(), table.best().options["object"]) == (("move/hurl", "foe"), "crate")

    @pytest.mark.parametrize("missile", [crate(hidden=True), guard(side=None)])
    def test_neither_a_bystander_nor_a_hidden_thing_is_hurled(self, missile):
        missile = missile | {"sheet": missile["sheet"] | {"silhouette": 1}}
        mover = npc(4, willpower=4, move={"hurl": 1, "strength": 1})
        table = Table(npc=mover, missile=missile, foe=hero(8, silhouette=5))
        assert all("object" not in one.options for one in table.advice("aggressor"))

    def test_whoever_was_lifted_is_dropped_and_the_turn_goes_on(self):
        table = Table(npc=npc(move={"strength": 1}), foe=hero(6))
        assert table.choice() == ("move/lift", "foe")
        table.roll("npc", "move", "foe", shows={"dark": 3}, **table.best().options)
        table.turn(2, 0, "npc")
        drop = table.best()
        assert (drop.options["control"], drop.options["fall"]) == ("let_go", True)
        assert drop.course.is_free

    def test_bind_is_for_the_foe_who_must_come_closer(self):
        foes = {"blade": bruiser(-9), "gun": hero(9)}
        table = Table(npc=sage(bind={}), aide=gunner(at=(0, 2)), settings=NO_DESTINY, **foes)
        assert table.choice("guardian") == ("bind/bind", "blade")

    def test_the_disarmed_take_up_their_weapon_first(self):
        table = Table(npc=gunner(), foe=hero(8))
        table.impose("npc", "disarmed")
        assert (table.best().power, table.best().options) == ("dismiss", {"status": "disarmed"})

    def test_intense_focus_comes_before_the_shot_and_only_once(self):
        table = Table(npc=gunner(type="nemesis", talents={"intense_focus": 1}), foe=hero(8))
        assert table.choice() == ("intense_focus",)
        table.use("npc", "intense_focus")
        assert "intense_focus" not in table.offered()


class TestWhatIsTrueAlready:
    @pytest.mark.parametrize("status", ["staggered", "influenced"])
    def test_no_trick_is_spent_on_someone_who_cannot_act(self, status):
        foes = {"meek": hero(-8, willpower=1), "firm": hero(8, willpower=3)}
        table = Table(npc=npc(influence=TRICK), aide=gunner(at=(0, 2)), **foes)
        if status == "staggered":
            table.impose("meek", status, 180)
        else:
            shows = {"success": 1, "dark": 3}
            table.roll("npc", "influence", "meek", control="mind", duration=1, shows=shows)
        tricks = [one for one in table.advice("manipulator") if one.options.get("words")]
        assert {one.targets for one in tricks} == {("firm",)}

    def test_a_die_goes_to_sense_while_the_foe_is_far_and_not_twice(self):
        sense = {"defense": 1, "duration": 1, "strength": 1}
        table = Table(npc=npc(sense=sense, **FENCER), foe=hero(100))
        assert table.choice() == ("sense/defense",)
        table.use("npc", "sense", control="defense")
        assert "sense/defense" not in table.offered()

    def test_the_only_force_die_is_got_back_for_a_power_that_needs_it(self):
        table = Table(npc=npc(1, intellect=5, sense={"offense": 1}, heal_harm={}), foe=hero(1))
        table.use("npc", "sense", control="offense")
        assert (table.best().power, table.best().options["status"]) == (
            "dismiss",
            "sensing_openings",
        )

    def test_a_hold_on_the_fallen_is_released(self):
        table = Table(npc=npc(bind={"duration": 1}), held=bruiser(6), other=hero(9))
        table.roll("npc", "bind", "held", sustain=True, shows={"dark": 3})
        assert "release" not in table.offered()
        table.impose("held", "incapacitated")
        assert (table.best().power, table.best().options) == ("release", {"power": "bind"})

    def test_what_is_no_use_in_a_fight_is_never_offered(self):
        idle = {
            "foresee": EVERY_UPGRADE["foresee"],
            "sense": {"thoughts": 1},
            "seek": {"skills": 1},
        }
        table = Table(npc=npc(enhance={"leap": 1}, move={"fine": 1}, **idle), foe=hero(1))
        assert {use.split("/")[0] for use in table.offered()} <= {"attack", "wait"}

    def test_nobody_spends_their_action_on_a_rounds_help_for_themselves(self):
        table = Table(npc=npc(battle_meditation={}, **FENCER), foe=hero(40))
        assert "battle_meditation/meditate" not in table.offered()

    def test_a_commander_with_no_weapon_guides_the_troops(self):
        troops = {f"gun{n}": gunner(at=(n - 1, 1)) for n in range(3)}
        table = Table(npc=npc(presence=3, battle_meditation={}), foe=hero(30), **troops)
        use, *targets = table.choice()
        assert (use, sorted(targets)) == ("battle_meditation/meditate", [*troops])


class TestCosts:
    def test_opposite_pips_are_counted_on_only_while_there_is_a_destiny_point(self):
        def harm(settings):
            return Table(npc=npc(1, heal_harm={}), foe=hero(1, soak=9), settings=settings).best()

        rich, poor = harm({}), harm(NO_DESTINY)
        # Every face of a Force die has a pip, and seven of the twelve a dark one.
        assert (rich.chance, poor.chance) == pytest.approx((1, 7 / 12))
        assert (
            rich.cost == "a Destiny Point and 1 strain each for light pips, needed 42% of the time"
        )
        assert not poor.cost

    def test_nor_when_their_strain_would_fell_the_user(self):
        table = Table(npc=npc(1, heal_harm={}, **hurt(0, 12)), foe=hero(1, soak=9))
        assert table.best().chance == pytest.approx(7 / 12)

    @pytest.mark.parametrize(("strain", "use"), [(0, "attack"), (10, "wait")])
    def test_the_gripped_act_only_if_they_can_bear_it(self, strain, use):
        jedi = hero(8, willpower=3, force_rating=2, powers={"bind": {"strain": 1}})
        table = Table(npc=gunner(type="nemesis", **hurt(0, strain)), jedi=jedi)
        table.roll("jedi", "bind", "npc", strain=True, shows={"light": 2})
        assert table.best().power == use
        assert table.best().cost == ("3 strain" if use == "attack" else "")

    def test_a_weight_is_set_down_before_it_fells_its_holder(self):
        table = Table(npc=npc(move={"strength": 3}, **hurt(0, 9)), rock=crate(silhouette=3))
        table.roll("npc", "move", "rock", sustain=True, shows={"dark": 3})
        assert (table.best().power, table.best().options) == ("release", {"power": "move"})


class TestHealing:
    def test_with_no_foe_about_the_wounded_friend_is_healed(self):
        table = Table(npc=sage(heal_harm={}), well=guard(), ill=guard(at=(6, 0), **hurt(6)))
        assert table.choice() == ("heal_harm/heal", "ill")

    def test_nothing_is_done_for_the_unhurt(self):
        assert Table(npc=sage(heal_harm={}), well=guard()).offered() == {"wait"}

    def test_the_friend_who_can_be_brought_round_comes_first(self):
        friends = {"near": gunner(at=(1, 0), **hurt(13)), "far": gunner(at=(0, 1), **hurt(24))}
        table = Table(npc=sage(heal_harm={}), foe=hero(30), **friends)
        assert table.choice() == ("heal_harm/heal", "near")
        assert "back into the fight" in table.best().reason

    def test_a_staggered_friend_is_cured(self):
        table = Table(npc=sage(heal_harm={"status": 1}), aide=gunner(at=(1, 0)), foe=hero(30))
        table.impose("aide", "staggered", 180)
        assert table.choice() == ("heal_harm/heal", "aide")
        assert table.best().options["status"]


class TestTemperaments:
    def test_a_guardian_never_harms_with_the_force_and_an_aggressor_does(self):
        table = Table(npc=sage(intellect=5, heal_harm={}, protect_unleash={}), foe=hero(1))
        dark = {"heal_harm/harm", "protect_unleash/unleash"}
        assert table.choice("aggressor")[0] in dark
        assert not dark & table.offered("guardian")

    @pytest.mark.parametrize("pips", [{}, {"flip": False, "strain": 0}])
    def test_nor_counts_on_dark_pips(self, pips):
        jedi = sage(2, bind={}, influence=TRICK, opposite_pips=pips)
        table = Table(npc=jedi, aide=gunner(at=(0, 2)), foe=bruiser(8, **hurt(11)))
        assert "dark pips" in table.best("aggressor").cost
        assert len(table.advice("guardian")) > 2
        assert all("dark" not in one.cost for one in table.advice("guardian"))

    def test_a_guardian_sets_a_blaster_to_stun(self):
        def stuns(temperament, qualities):
            gun = {"gun": {"skill": "ranged_heavy", "damage": 8, "qualities": qualities}}
            thug = hero(8, type="rival", npc=True, **hurt(8))
            return Table(npc=gunner(weapons=gun), foe=thug).best(temperament).options.get("stun")

        assert stuns("guardian", {"stun_setting": 1})
        assert not stuns("guardian", {})
        assert not stuns("pragmatist", {"stun_setting": 1})

    def test_a_guardian_shields_a_friend(self):
        ward = gunner(at=(1, 0), agility=5)
        table = Table(npc=sage(5, willpower=5, protect_unleash={}), ward=ward, foe=hero(20))
        assert table.choice("guardian") == ("protect_unleash/protect", "ward")

    def test_a_manipulator_tricks_where_an_aggressor_strikes(self):
        table = Table(npc=npc(influence=TRICK, **FENCER), aide=gunner(at=(0, 2)), foe=hero(1))
        assert table.choice("manipulator")[0] == "influence/mind"
        assert table.choice("aggressor")[0] == "attack"

    def test_a_healer_heals_where_an_aggressor_strikes(self):
        jedi = sage(intellect=4, heal_harm={}, **FENCER)
        table = Table(npc=jedi, aide=gunner(at=(0, 1), **hurt(7)), foe=hero(1))
        assert table.choice("healer") == ("heal_harm/heal", "aide")
        assert table.choice("aggressor") == ("attack", "foe")

    @pytest.mark.parametrize("injury", [hurt(8), hurt(0, 8)])
    def test_a_survivor_flees_when_half_spent(self, injury):
        assert Table(npc=npc(**FENCER), foe=hero(1)).choice("survivor") == ("attack", "foe")
        flight = Table(npc=npc(**FENCER, **injury), foe=hero(1)).best("survivor")
        assert flight.title == "Flee"
        assert flight.options["x"] < -10


class TestTheNpcsOwnState:
    @pytest.mark.parametrize("status", ["staggered", "incapacitated", "dead"])
    def test_whoever_cannot_act_waits_and_says_why(self, status):
        table = Table(npc=gunner(), foe=hero(8))
        table.impose("npc", status)
        assert [(one.power, one.reason) for one in table.advice()] == [
            ("wait", f"Cannot act: {status}.")
        ]

    def test_a_foe_who_is_staggered_with_no_end_set_is_still_fought(self):
        table = Table(npc=gunner(), foe=hero(8))
        table.impose("foe", "staggered")
        assert table.choice() == ("attack", "foe")

    def test_a_mind_trick_holds_until_it_ends(self):
        table = Table(npc=gunner(), jedi=hero(1, force_rating=2, powers={"influence": {"mind": 1}}))
        table.turn(1, 1, "jedi")
        table.roll("jedi", "influence", "npc", control="mind", shows={"success": 1, "light": 2})
        table.turn(2, 0, "npc")
        assert table.best().reason == "Cannot act: influenced."
        table.turn(2, 1, "jedi")
        assert table.best().power == "attack"


class TestSecretSheets:
    def advice(self, secret, **sheet):
        cast = {"npc": npc(influence=TRICK, **FENCER), "left": hero(-8, **sheet), "right": hero(8)}
        return Table(settings={"secret_sheets": secret}, **cast).advice()

    @pytest.mark.parametrize(
        "numbers",
        [
            {"willpower": 6, "skills": {"discipline": 5}},
            {"melee_defense": 4, "talents": {"parry": 4}},
            {"force_immune": True, "wound_threshold": 40},
            hurt(0, 11),
        ],
    )
    def test_the_players_numbers_change_nothing(self, numbers):
        assert self.advice(True, **numbers) == self.advice(True)
        assert self.advice(False, **numbers) != self.advice(False)

    def test_anyone_can_tell_who_is_badly_hurt(self):
        foes = {"left": hero(-8), "right": hero(8, **hurt(9))}
        table = Table(npc=gunner(), settings={"secret_sheets": True}, **foes)
        assert table.choice() == ("attack", "right")
