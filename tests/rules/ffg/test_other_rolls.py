"""Checks and attacks that are rolled outside Kyberlink, and dice that come from outside it."""

from fractions import Fraction

import pytest

from kyberlink_rules.core import engine
from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.events import Offered
from kyberlink_rules.core.game import Incoming
from tests.rules.ffg.table import EVERY_UPGRADE, Table, adept, agent, crate, friend, jedi, troopers

ARMS = {
    "rifle": {"skill": "ranged_heavy", "damage": 9},
    "blade": {"skill": "melee", "damage": 5, "qualities": {"pierce": 2}},
    "stunner": {"skill": "ranged_light", "damage": 6, "qualities": {"stun_damage": 1}},
}
SHOT = Incoming("agent", "rifle", True, total=2, damage=11)
CUT = Incoming("agent", "blade", False, total=1, damage=6)


def master(**changes):
    return Table(jedi=jedi(4, **EVERY_UPGRADE | changes), friend=friend())


def bearings(table, who="jedi"):
    play = table.play
    return {b.on: (b.amount, b.reminder) for b in play.game.bearings(play, who)}


def under_fire(**changes):
    return Table(jedi=jedi(3, **changes), agent=agent(weapons=ARMS))


def offers(table, attack, who="jedi"):
    play = table.play
    return {r.label: r.use for r in play.game.reactions(play, play.figure(who, ""), attack)}


def react(table, attack, label, *, who="jedi", shows=None):
    use = offers(table, attack, who)[label]
    return table.use(use.actor, use.power, dice={who: [shows]} if shows else {}, **use.options)


def protect(table, *targets, **options):
    """Willpower 3 and one success take 4 off a hit."""
    shows = {"success": 1, "light": 4}
    table.roll("jedi", "protect_unleash", *targets, shows=shows, **options)


def test_senses_offence_upgrades_combat_checks_until_the_rounds_use_is_spent():
    table = master(sense={"offense": 1})
    table.use("jedi", "sense", control="offense")
    on = "upgrades brawl gunnery lightsaber melee ranged_heavy ranged_light"
    assert bearings(table) == {on: (1, "1 upgrade on the first combat check each round")}
    table.roll("jedi", "attack", "agent", shows={"failure": 1}, force="none")
    assert bearings(table) == {}
    table.wait(60)
    assert on in bearings(table)


@pytest.mark.parametrize(
    ("power", "options", "expected"),
    [
        (
            *("sense", {"control": "defense"}),
            {"attacks": (2, "2 difficulty upgrades on every attack against them, up to 2 a round")},
        ),
        ("enhance", {"control": "brawn"}, {"brawn": (1, "+1 Brawn"), "soak": (1, "+1 soak")}),
        ("enhance", {"control": "agility"}, {"agility": (1, "+1 Agility")}),
        (
            *("misdirect", {"control": "threat", "commit": 2}),
            {"attacks": (2, "2 threat on every attack against them")},
        ),
        (
            *("seek", {"control": "skills"}),
            {
                "upgrades perception vigilance": (
                    1,
                    "1 upgrade on every Perception and Vigilance check",
                )
            },
        ),
        ("seek", {"control": "pierce"}, {"": (0, "Pierce 2 on their attacks")}),
    ],
)
def test_a_committed_die_bears_on_other_rolls_until_it_is_released(power, options, expected):
    table = master()
    table.use("jedi", power, **options)
    assert bearings(table) == expected
    table.release("jedi", power)
    assert bearings(table) == {}


def test_battle_meditation_lends_a_success_and_the_ranks_that_an_ally_lacks():
    table = master()
    shared = {"mastery": True, "shared": "discipline"}
    table.roll("jedi", "battle_meditation", "jedi", "friend", shows={"light": 4}, **shared)
    assert bearings(table) == {"success": (1, "1 success on every check")}
    assert bearings(table, "friend")["ranks discipline"] == (2, "2 ranks in Discipline")


def test_foresee_and_protect_give_defence_and_a_mark_names_nobody():
    table = master()
    table.roll("jedi", "foresee", control="initiative", shows={"light": 4})
    assert bearings(table) == {"defense": (2, "+2 defence")}
    table.roll(
        "jedi", "protect_unleash", "friend", shows={"success": 1, "advantage": 1, "light": 4}
    )
    assert bearings(table, "friend") == {"defense": (1, "+1 defence")}
    table.roll("jedi", "seek", "agent", control="mastery", shows={"light": 4})
    reminder = "1 Triumph on every attack against them by whoever marked them"
    assert bearings(table, "agent") == {"attacks": (1, reminder)}


def test_an_npcs_secret_sense_and_the_games_own_conditions_have_no_bearing():
    table = Table(adept=adept(sense={"defense": 1}))
    table.use("adept", "sense", control="defense")
    table.impose("adept", "disoriented")
    assert bearings(table, "adept") == {}


def test_a_sheets_modifiers_join_the_pool_and_the_odds():
    gear = {"boost": 1, "setback": -1, "upgrades": 1, "failure": 1, "advantage": 2}
    table = Table(jedi=jedi(modifiers={"cool": gear}))
    pool = {"proficiency": 1, "ability": 1, "boost": 1, "difficulty": 2, "setback": 1}
    assert table.pool("jedi", "check", skill="cool", setback=2) == pool
    assert not table.roll("jedi", "check", skill="cool", shows={"success": 1}).worked
    assert table.roll("jedi", "check", skill="cool", shows={"success": 2}).worked
    # An Ability die has four faces with no success and three with one. Two dice need two.
    hampered = Table(jedi=jedi(modifiers={"cool": {"failure": 1}}))
    odds = hampered.odds("jedi", "check", skill="cool", difficulty="simple")
    assert odds.chance == 1 - Fraction(4 * 4 + 2 * 4 * 3, 64)


@pytest.mark.parametrize(
    ("status", "share"),
    [
        ("boosted", "1 Boost"),
        ("set_back", "1 Setback"),
        ("focused", "1 upgrade"),
        ("assured", "1 success"),
    ],
)
def test_a_status_for_the_next_check_is_used_up_by_it(status, share):
    table = Table()
    table.impose("jedi", status)
    assert share in table.roll("jedi", "check", shows={"success": 1}).shares("jedi").values()
    assert table.statuses("jedi") == {}


def test_reflect_costs_three_strain_and_leaves_the_wounds_to_the_gm():
    table = under_fire(talents={"parry": 1, "reflect": 2})
    assert list(offers(table, SHOT)) == ["Reflect"]
    told = react(table, SHOT, "Reflect")
    assert told.notes == [
        "jedi is hit for 11 damage.",
        "jedi reflects 4 of it.",
        "That leaves 7 of the 11 damage to jedi, before soak.",
    ]
    assert (table.strain("jedi"), table.wounds("jedi")) == (3, 0)
    (offer,) = told.of(Offered)
    assert offer.label == "Apply 4 wounds"
    assert not told.to_players.of(Offered)
    table.do(**offer.command)
    assert table.wounds("jedi") == 4


def test_pierce_and_stun_damage_come_from_the_attackers_weapon():
    table = under_fire(talents={"parry": 1, "reflect": 1})
    assert react(table, CUT, "Parry").of(Offered)[0].label == "Apply 2 wounds"
    stunning = Incoming("agent", "stunner", True, total=2, damage=8)
    table.do(**react(table, stunning, "Reflect").of(Offered)[0].command)
    assert (table.strain("jedi"), table.wounds("jedi")) == (3 + 3 + 2, 0)


def test_with_nothing_known_every_reaction_is_offered_and_says_what_to_take_off():
    table = under_fire(talents={"parry": 1, "reflect": 2}, protect_unleash={"destiny": 1})
    labels = ["Parry", "Reflect", "Protect out of turn, against energy"]
    assert list(offers(table, Incoming())) == labels
    assert react(table, Incoming(), "Parry").notes[-1] == (
        "Take 3 off the damage to jedi, before soak."
    )


def test_a_ward_meets_the_hit_with_any_reaction_and_is_then_spent():
    table = under_fire(talents={"parry": 1, "reflect": 1}, protect_unleash={})
    protect(table)
    assert list(offers(table, CUT)) == ["Parry"]
    assert list(offers(table, SHOT)) == ["Use Protect", "Protect and Reflect"]
    told = react(table, SHOT, "Protect and Reflect")
    assert told.notes[-1] == "That leaves 4 of the 11 damage to jedi, before soak."
    assert table.statuses("jedi") == {}
    table.do("undo")
    assert (table.strain("jedi"), list(table.statuses("jedi"))) == (0, ["protected"])


def test_nothing_is_paid_when_the_ward_stops_it_all():
    table = under_fire(talents={"reflect": 1}, protect_unleash={})
    protect(table)
    graze = Incoming(ranged=True, total=1, damage=4)
    use = offers(table, graze)["Protect and Reflect"]
    assert engine.preview(table.play, use).costs == {}
    assert react(table, graze, "Protect and Reflect").notes[-1] == "No damage is left to jedi."
    assert table.strain("jedi") == 0


def test_protect_out_of_turn_has_its_own_odds_and_costs_a_destiny_point_once_a_session():
    table = under_fire(protect_unleash={"destiny": 1})
    use = offers(table, SHOT)["Protect out of turn"]
    chance = table.odds("jedi", "protect_unleash", control="react").chance
    assert 0 < engine.preview(table.play, use).chance == chance < 1
    assert offers(table, CUT) == {}
    told = react(table, SHOT, "Protect out of turn", shows={"success": 2, "light": 3})
    assert told.notes[-1] == "That leaves 6 of the 11 damage to jedi, before soak."
    assert (table.destiny, offers(table, SHOT)) == ((1, 2), {})


def test_a_protect_that_needs_a_dark_pip_asks_and_if_refused_leaves_the_whole_hit():
    table = under_fire(protect_unleash={"destiny": 1})
    use = offers(table, SHOT)["Protect out of turn"]
    dice = {"jedi": [{"success": 1, "light": 1, "dark": 2}]}
    table.use("jedi", "react", dice=dice, ask=True, **use.options)
    told = table.answer(0)
    assert told.notes[-1] == "That leaves 11 of the 11 damage to jedi, before soak."
    assert told.of(Offered)[0].label == "Apply 8 wounds"


def test_mastery_throws_a_stopped_hit_back_for_the_gm_to_apply():
    table = under_fire(protect_unleash={"mastery": 1})
    table.roll("jedi", "protect_unleash", shows={"success": 4, "light": 4}, mastery=True)
    told = react(table, Incoming("agent", "rifle", True, 1, 7), "Use Protect")
    assert told.of(Offered)[0].command == {"do": "harm", "target": "agent", "amount": 3}
    assert table.wounds("agent") == 0


def test_a_protected_crate_has_its_ward():
    table = Table(jedi=jedi(3, protect_unleash={}), crate=crate(at=(0, 1)))
    protect(table, "crate")
    shot = Incoming(ranged=True, damage=6)
    assert react(table, shot, "Use Protect", who="crate").of(Offered)[0].label == "Apply 2 wounds"


def test_a_miss_a_minion_the_disarmed_and_the_incapacitated_have_no_reaction():
    table = Table(jedi=jedi(talents={"parry": 1}), troopers=troopers(talents={"parry": 1}))
    assert offers(table, Incoming(total=0)) == offers(table, Incoming(), "troopers") == {}
    for status in ("disarmed", "incapacitated"):
        table.impose("jedi", status)
        assert offers(table, Incoming()) == {}
        with pytest.raises(NotAllowed):
            table.use("jedi", "react", reaction="parry")
        table.do("undo")


def test_a_hidden_attacker_is_not_named_in_a_reaction():
    table = Table(jedi=jedi(talents={"reflect": 1}), agent=agent(weapons=ARMS, hidden=True))
    assert "attacker" not in offers(table, SHOT)["Reflect"].options
