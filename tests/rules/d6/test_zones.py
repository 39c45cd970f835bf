"""Pips by place in both D6 games, and what a void does to powers that are kept up."""

import pytest

from kyberlink_rules.core.errors import NotAllowed
from tests.rules.d6.advice import CARBINE, SABER, Advised, adept, rebel
from tests.rules.d6.pi import table as pi
from tests.rules.d6.table import Table, crate, sith


def first_pool(table, *use, **how):
    return table.odds("jedi", *use, **how).checks[0].pool


@pytest.mark.parametrize(("level", "code"), [(2, "4D+2"), (5, "4D+5"), (-3, "4D-3")])
def test_each_level_is_a_pip_on_force_skills_alone(level, code):
    table = Table()
    table.do("add_zone", level=level)
    assert [table.pool(skill) for skill in ("control", "sense", "alter")] == [code] * 3
    assert table.pool("dodge") == "4D"


@pytest.mark.parametrize(("aspect", "codes"), [("light", ["4D+2", "4D"]), ("dark", ["4D", "4D+2"])])
def test_a_dark_place_helps_dark_powers_and_a_light_place_the_rest(aspect, codes):
    table = Table(crate=crate(), guard=sith())
    table.do("add_zone", level=2, aspect=aspect)
    uses = ("telekinesis", "crate"), ("injure_kill", "guard")
    assert [first_pool(table, *use) for use in uses] == codes


def test_a_secret_zone_is_in_the_roll_and_not_in_what_players_are_told():
    table = Table(crate=crate())
    table.do("add_zone", level=-2, secret=True)
    assert first_pool(table, "telekinesis", "crate", by_player=True) == "4D"
    told = table.cast("telekinesis", "crate", rolls=[20])
    assert told.pools("jedi") == ["4D-2"]
    assert not any(word in repr(told.to_players.events) for word in ("Secretly", "4D-2"))


@pytest.mark.parametrize("who", ["jedi", "crate"])
def test_what_is_kept_up_ends_when_either_end_is_in_a_void(who):
    table = Table(crate=crate(), seed=1)
    table.cast("telekinesis", "crate", rise=4, keep_up=True, rolls=[20])
    assert (table.sustaining("jedi"), table.at("crate")) == (["telekinesis"], (3, 0, 4))
    table.do("add_zone", at=who, radius=0.5, level="none")
    assert (table.sustaining("jedi"), table.at("crate")) == ([], (3, 0, 0))
    with pytest.raises(NotAllowed, match=r"no Force here|cannot reach"):
        table.needs("telekinesis", "crate")


def test_sense_force_finds_no_leaning_in_a_weak_place():
    table = Table()
    table.do("add_zone", level=-2, aspect="dark")
    told = table.cast("sense_force", rolls=[24])
    assert "jedi feels that the Force is weak around jedi, and leans neither way." in told.notes


def test_version_pi_adds_the_pips_to_the_force_roll_before_it_is_halved():
    table = pi.Table()
    table.do("add_zone", level=4)
    assert table.would_roll("persuasion", "alter") == ["4D", "3D+4"]
    assert table.check("persuasion", "alter", 14, 10).value == 14 + (10 + 4) // 2


def test_version_pi_leaves_only_the_plain_skill_in_a_void():
    table = pi.Table()
    table.do("add_zone", level="none")
    assert table.would_roll("persuasion") == ["4D"]
    with pytest.raises(NotAllowed, match="no Force here"):
        table.would_roll("persuasion", "alter")


def test_version_pi_leaves_no_enhanced_defence_in_a_void():
    def defences(level):
        table = pi.Table(guard=pi.guard(weapons={"carbine": CARBINE}), seed=1)
        table.do("add_zone", at="jedi", radius=1, level=level)
        table.use("guard", "attack", "jedi", weapon="carbine", dice={"guard": [15]}, ask=True)
        return {option.choice for option in table.questions[0].query.options}

    assert defences("none") == {"none", "dodge"} < defences(1)


@pytest.mark.parametrize("game", [Table, pi.Table])
def test_a_force_user_in_a_void_is_advised_to_use_a_weapon(game):
    class Fight(Advised, game):
        pass

    powers = ["injure_kill", "lightsaber_combat"] * (game is Table)
    sith = adept(*powers, skills={"lightsaber": "5D"}, weapons={"saber": SABER})
    table = Fight(npc=sith, rebel=rebel(1))
    table.do("add_zone", level="none")
    best = table.advice()[0]
    odds = table.odds("npc", best.power, "rebel", **best.options)
    assert (odds.checks[0].label, odds.checks[0].pool) == ("Lightsaber", "5D")


def test_a_void_that_the_gm_overrules_takes_no_dice_and_ends_nothing():
    table = Table()
    table.do("add_zone", level="none")
    word = {"overrule": ["There is no Force here."]}
    told = table.cast("life_detection", keep_up=True, rolls=[20], word=word)
    table.move("jedi", 0, -1)
    assert (told.pools("jedi"), table.sustaining("jedi")) == (["4D"], ["life_detection"])
