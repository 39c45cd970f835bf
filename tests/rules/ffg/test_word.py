"""The Jedi has Force rating 2, Willpower 3 and Discipline 2."""

from fractions import Fraction

import pytest

from kyberlink_rules.core.errors import Forbidden, Invalid
from tests.rules.ffg.table import EVERY_UPGRADE, Table, agent, guard, jedi
from tests.rules.words import ALLOW, forced, modifier, real, rulings

ATTACK = ("jedi", "attack", "agent")  # two Ability dice against two Difficulty dice


def binder(upgrades=None, **cast):
    return Table(**{"jedi": jedi(bind=upgrades or {})} | cast)


@pytest.mark.parametrize(
    ("typed", "change"),
    [
        ("2 boost", {"boost": 2}),
        ("+1 Boost, 2 setbacks", {"boost": 1, "setback": 2}),
        ("boost", {"boost": 1}),
        ("setback x2", {"setback": 2}),
        ("1 blue and 1 purple", {"boost": 1, "difficulty": 3}),
        ("−1 difficulty", {"difficulty": 1}),
        ("1 upgrade", {"ability": 1, "proficiency": 1}),
        ("1 difficulty upgrade", {"difficulty": 1, "challenge": 1}),
    ],
)
def test_a_modifier_adds_dice_to_the_pool(typed, change):
    assert Table().pool(*ATTACK, word=modifier(typed)) == {"ability": 2, "difficulty": 2} | change


@pytest.mark.parametrize("typed", ["1 boost", "1 upgrade"])
def test_the_dice_that_players_see_do_not_give_a_secret_modifier_away(typed):
    told = Table(seed=1).use(*ATTACK, word=modifier(typed, "An unseen ally", secret=True))
    assert told.rolls("jedi")[0].drawn
    assert told.to_players.rolls("jedi")[0].drawn == ()
    assert "unseen ally" not in repr(told.to_players.events)


def test_no_more_dice_come_off_than_there_are():
    assert Table().pool(*ATTACK, word=modifier("-5 difficulty, -1 boost")) == {"ability": 2}


def test_a_force_die_changes_a_power_checks_odds_and_other_dice_are_refused():
    table, word = binder(), modifier("-1 Force", "Weary")
    # Bind takes one point, and a die shows light pips on five of its twelve faces.
    assert table.odds("jedi", "bind", "agent", word=word).chance == Fraction(5, 12)
    told = table.use("jedi", "bind", "agent", word=word | real(jedi="2 light"))
    assert told.to_players.shares("jedi")["GM: Weary"] == "−1 Force die"
    with pytest.raises(Invalid, match="rolls only Force dice"):
        table.odds("jedi", "bind", "agent", word=modifier("1 boost"))


@pytest.mark.parametrize("typed", ["2", "2 luck", "11 boost", "0 boost", "-1 ability", ""])
def test_a_modifier_that_names_no_dice_is_refused(typed):
    with pytest.raises(Invalid, match=r"word\.modifiers"):
        Table().odds(*ATTACK, word=modifier(typed))


@pytest.mark.parametrize(
    "typed",
    [
        *("2 success, 1 threat", "2 Successes and 1 Threat", "2s 1t", "sst", "success 2 threat 1"),
        *("success, success, threat", "✶✶▼", "3 succ 1 fail 1 adv 2 thr"),
    ],
)
def test_real_symbols_are_read_as_people_type_them(typed):
    (roll,) = Table().use(*ATTACK, word=real(jedi=typed)).rolls()
    assert (roll.symbols, roll.typed) == ({"success": 2, "threat": 1}, True)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("5 success", "cannot show 5 successes"),
        ("1 triumph", "cannot show 1 Triumph"),
        ("4 success 1 advantage", "cannot show just 4 successes, 1 advantage"),
        ("2 light", "cannot show 2 light pips"),
        ("13", "13 of what"),
        ("2 hits", '"hits" is no symbol'),
    ],
)
def test_symbols_that_the_dice_cannot_show_are_refused(typed, message):
    with pytest.raises(Invalid, match=message):
        Table().use(*ATTACK, word=real(jedi=typed))


def test_an_initial_that_could_mean_two_symbols_is_refused_and_blank_dice_are_not():
    table = Table()
    with pytest.raises(Invalid, match="could be threat or triumph"):
        table.use(*ATTACK, word=real(jedi="1t") | modifier("1 upgrade"))
    assert table.use(*ATTACK, word=real(jedi="blank")).rolls()[0].symbols == {}


def test_real_pips_hold_across_the_question_about_dark_ones():
    table = binder()
    with pytest.raises(Invalid, match="always shows pips"):
        table.use("jedi", "bind", "agent", word=real(jedi="0"))
    table.use("jedi", "bind", "agent", word=real(jedi="1 black, 1 dark side pip"), ask=True)
    assert rulings(table.answer(1)) == [
        "Real dice for jedi's Force power check: 1 black, 1 dark side pip."
    ]
    assert (list(table.statuses("agent")), table.strain("jedi")) == (["immobilized"], 1)


def test_a_forced_success_uses_free_pips_unless_the_use_asks_for_the_other_kind():
    table = binder(EVERY_UPGRADE["bind"])
    told = table.use("jedi", "bind", "agent", word=forced("success"), ask=True)
    assert (told.worked, told.rolls(), table.strain("jedi"), table.destiny) == (True, [], 0, (2, 1))
    table.use("jedi", "bind", "agent", pips="dark", word=forced("success"), ask=True)
    assert (table.wounds("agent"), table.strain("jedi"), table.destiny) == (1, 1, (1, 2))


def test_the_margin_of_a_forced_hit_is_its_successes_and_a_triumph_offers_a_critical_injury():
    table = Table()
    table.use(*ATTACK, weapon="unarmed", word=forced("success", 5))
    assert table.wounds("agent") == 2 + 5 - 4
    told = table.use(*ATTACK, weapon="unarmed", word=forced("critical_success", 5))
    assert table.wounds("agent") == 6
    assert "The roll is good for a Critical Injury." in told.notes


def test_a_forced_failure_still_spends_the_destiny_point():
    table = Table()
    told = table.use(*ATTACK, flip=True, word=forced("failure"))
    assert (told.worked, told.rolls(), table.destiny) == (False, [], (1, 2))


def test_a_forced_success_reaches_someone_who_is_immune():
    table = Table(jedi=jedi(misdirect={}), agent=agent(force_immune=True))
    assert table.odds("jedi", "misdirect", "agent").chance == 0
    assert table.use("jedi", "misdirect", "agent", word=forced("success")).worked


def test_range_that_no_upgrade_could_buy_is_free_once_it_is_allowed():
    table = binder(agent=agent(at=(100, 0)))
    with pytest.raises(Forbidden, match="beyond the reach"):
        table.odds("jedi", "bind", "agent", word={})
    assert table.price("jedi", "bind", "agent", word=ALLOW) == 1


def test_a_destiny_point_that_is_not_there_is_not_flipped():
    table = Table(settings={"destiny": {"light": 0, "dark": 3}})
    told = table.use(*ATTACK, flip=True, word=ALLOW | real(jedi="1 success"))
    assert (told.pools("jedi")[0]["proficiency"], table.destiny) == (1, (0, 3))


def test_a_power_that_is_not_learned_works_for_someone_with_no_force_rating():
    table = Table(guard=guard())
    told = table.use("guard", "bind", "jedi", word=ALLOW | forced("success"))
    assert list(table.statuses("jedi")) == ["immobilized"]
    assert "The GM overrules a refusal: guard does not have Bind." in rulings(told)


def test_a_die_that_is_committed_in_a_void_by_the_gms_leave_stays_committed():
    table = Table(jedi=jedi(sense=EVERY_UPGRADE["sense"]))
    table.do("add_zone", at="jedi", level="none", radius=10)
    table.use("jedi", "sense", control="defense", word=ALLOW)
    table.move("jedi", 0, 1)
    assert table.committed("jedi") == 1
