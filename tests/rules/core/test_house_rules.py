"""Loading a table's house rules, their mistakes, and changing them in mid-play."""

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core.errors import Invalid, NotAllowed
from kyberlink_rules.core.house.house_rules import Adopt
from kyberlink_rules.core.records import Effect
from kyberlink_rules.core.switching import Switch
from kyberlink_server.narration import narrate
from tests.rules.brewing import brewed, load
from tests.rules.table import Table, friend, jedi


def power(name="Daze", blocks='["resisted", "maintain"]', more=""):
    return f"""
[[power]]
name = "{name}"
aim = "minds"
blocks = {blocks}
{more}
[power.status]
name = "Muddled"
defenses = -2
"""


DAZE = power()
STUN = """
[[power]]
name = "Jolt"
aim = "minds"
blocks = [{ block = "resisted", by_choice = true }, { block = "inflict", status = "stunned" }]
"""
WIN = {"jedi": [9], "guard": [10]}  # by 5


def seated(toml=DAZE):
    return brewed(Table(jedi=jedi(skills={"Daze": 14, "Jolt": 14}), friend=friend()), toml)


def own_powers(table):
    return [id for id in table.play.game.powers if id not in GAMES["gurps"].powers]


def test_of_ten_powers_with_one_malformed_nine_load_and_the_tenth_is_named():
    names = [f"Trick {n}" for n in range(10)]
    toml = "".join(power(name) for name in names[:6]) + power(names[6], '["resistd"]')
    problems = load(table := Table(), toml + "".join(power(name) for name in names[7:]))
    assert problems == ['Trick 6, blocks: "resistd" is unknown. Did you mean "resisted"?']
    assert own_powers(table) == [f"trick_{n}" for n in range(10) if n != 6]


@pytest.mark.parametrize(
    ("faulty", "said"),
    [
        (power(more="sumary = 'x'"), 'Daze, sumary: "sumary" is unknown. Did you mean "summary"?'),
        (DAZE.replace('aim = "minds"', ""), "Daze, aim: it is missing."),
        (DAZE.replace('"minds"', '"mind"'), 'aim: "mind" is unknown. Did you mean "minds"?'),
        (DAZE.replace("-2", "-2.5"), "status.defenses: expected a whole number from -20 to 20"),
        (DAZE.replace("-2", "true"), "status.defenses: expected a whole number"),
        (DAZE.replace("-2", '"nan"'), "status.defenses: expected a whole number"),
        (DAZE + 'icon = "blind"', 'status.icon: "blind" is unknown. Did you mean "blinded"?'),
        (DAZE + 'aim = "seen"', "status.aim: it belongs above the heading [power.status]."),
        (DAZE + "several = true", "status.several: it belongs above the heading"),
        (power(more="several = 2"), "Daze, several: expected true or false."),
        (power(more="summary = 3"), "Daze, summary: expected text"),
        (power(more=f"summary = '{'x' * 301}'"), "summary: it may be at most 300 characters"),
        (power(more="needs = ['Confuze']"), 'needs: "Confuze" is unknown. Did you mean "Confuse"'),
        (power(more="needs = ['Daze']"), 'Daze, needs: "Daze" is unknown.'),
        (power(more="Aim = 'seen'"), "Daze, aim: it is given twice."),
        (power(blocks="[{ fp = 1 }]"), "Daze, blocks: say which it is"),
        (power(blocks="[{ block = 'cost', pf = 1 }]"), 'blocks.cost.pf: "pf" is unknown.'),
        (power(blocks=str(["touch"] * 13)), "blocks: there may be at most 12, and there are 13."),
        (DAZE.replace('name = "Daze"', 'nmae = "Daze"'), 'Power 1, nmae: "nmae" is unknown.'),
        (DAZE + power("DAZE", '["maintain"]'), "DAZE, name: an earlier power in the file has it"),
    ],
)
def test_a_mistake_names_the_power_and_the_field_and_its_old_version_plays_on(faulty, said):
    table = seated()
    table.use("jedi", "daze", "guard", dice=WIN)
    odds = table.odds("jedi", "daze", "friend")
    (problem,) = load(table, faulty)
    assert said in problem
    assert table.odds("jedi", "daze", "friend") == odds
    assert table.statuses("guard") == {"daze": None}


@pytest.mark.parametrize("name", ["Confuse", "Move Object", "Stunned", "attack"])
def test_a_built_in_name_cannot_be_taken(name):
    (problem,) = load(table := Table(), power(name))
    assert "GURPS has a power or a status of that name" in problem
    assert own_powers(table) == []


def test_case_spacing_and_quoted_figures_make_no_difference():
    loose = """
        Game = "GURPS"
        [Rulings]
        "Rule of 16" = "no"
        [[Powers]]
        Name = " Daze "
        AIM = "Minds"
        blocks = ["Resisted", { Block = "Maintain", "roll each minute" = "yes" }]
        status = { name = "Muddled", defences = "−2" }
    """
    books = [seated(toml).records() for toml in (loose, f"[rulings]\nrule_of_16 = false{DAZE}")]
    (one,), (other,) = ([r for r in book.values() if hasattr(r, "recipes")] for book in books)
    assert (one.recipes, one.rulings) == (other.recipes, other.rulings)


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ('game = "ffg"', 'the file is for "ffg", and this table plays GURPS'),
        (DAZE.replace("power", "powr"), 'Did you mean "power"'),
        ("rule_of_16 = false", "belongs under the heading"),
        ("[[rulings]]", "single brackets"),
        ("[power]\nname = 'Daze'", "double brackets"),
        (DAZE * 51, "a file may have 50, and this has 51"),
    ],
)
def test_a_file_of_the_wrong_shape_changes_nothing(toml, said):
    table = seated()
    before = table.records()
    with pytest.raises(Invalid, match=said):
        load(table, toml)
    assert table.records() == before


def test_a_kept_version_outlives_a_power_that_it_needed():
    table = seated(STUN + power(more="needs = ['jolt', 'Sense Force']"))
    assert len(load(table, power(blocks="['mantain']"))) == 1
    assert own_powers(table) == ["daze"]
    assert table.play.game.powers["daze"].facts()["Prerequisites"] == "Sense Force"


@pytest.mark.parametrize("slip", ["apportation_scale = 0", "aportation_scale = 5"])
def test_a_faulty_ruling_keeps_its_value_while_the_sound_ones_change(slip):
    table = seated("[rulings]\napportation_scale = 10")
    (problem,) = load(table, f"[rulings]\n{slip}\nrule_of_16 = false")
    assert "apportation_scale" in problem
    settings = table.play.table.settings
    assert (settings.apportation_scale, settings.rule_of_16) == (10, False)


def test_the_file_alone_owns_a_ruling_that_it_names_even_against_undo():
    table = Table()
    table.do("configure", table={"darkness": 3})
    brewed(table, "[rulings]\ndeclare_defenses_first = true")
    with pytest.raises(NotAllowed, match="the house rules set this"):
        table.do("configure", table={"declare_defenses_first": False})
    table.do("undo")
    settings = table.play.table.settings
    assert (settings.darkness, settings.declare_defenses_first) == (0, True)
    table.send(Adopt())
    assert not table.play.table.settings.declare_defenses_first
    table.do("configure", table={"declare_defenses_first": True})


def test_two_tables_with_one_name_for_a_power_share_nothing():
    harder = power(blocks='["resisted", "maintain", { block = "modifier", value = -3 }]')
    tables = seated(), seated(harder), Table()
    assert [table.skill("jedi", "daze", "guard") for table in tables[:2]] == [14, 11]
    assert own_powers(tables[2]) == []


def test_new_words_for_a_power_disturb_neither_its_effects_nor_undo():
    table = seated()
    table.use("jedi", "daze", "guard", dice=WIN)
    brewed(table, power(more="summary = 'New.'").replace("Muddled", "Fuddled") + STUN)
    assert table.sustaining("jedi") == ["daze"]
    assert table.play.game.statuses["daze"].name == "Fuddled"
    table.do("undo")
    assert table.statuses("guard") == {}


@pytest.mark.parametrize("after", [DAZE.replace("-2", "-3"), STUN])
def test_a_changed_or_removed_power_is_released_and_undo_stops_short_of_it(after):
    table = seated()
    card = table.use("jedi", "daze", "guard", dice=WIN)
    table.harm("friend", 1)
    brewed(table, after)
    assert (table.sustaining("jedi"), table.statuses("guard")) == ([], {})
    told = narrate(card.events, {"jedi": "Jedi", "guard": "Guard"}, table.play.game)
    assert "Guard is now Muddled." in [line.text for line in told]
    table.do("undo")
    assert table.hp("friend") == 10
    with pytest.raises(NotAllowed, match="nothing to undo"):
        table.do("undo")


def test_what_was_undone_under_the_old_rules_is_not_redone_under_the_new():
    table = seated()
    table.use("jedi", "daze", "guard", dice=WIN)
    table.do("undo")
    table.send(Adopt())
    with pytest.raises(NotAllowed):
        table.do("redo")


def test_a_built_in_status_outlasts_the_power_that_left_it_and_can_still_be_undone():
    table = seated(STUN)
    table.use("jedi", "jolt", "guard", dice=WIN)
    table.send(Adopt())
    assert table.statuses("guard") == {"stunned": 5}
    assert [effect.power for effect in table.state.all(Effect)] == [None]
    table.do("undo")
    assert table.statuses("guard") == {}


def test_an_open_question_about_a_power_must_be_answered_before_it_changes():
    table = seated(STUN)
    table.use("jedi", "jolt", "friend", ask=True)
    with pytest.raises(NotAllowed, match="A question about Jolt is still open"):
        table.send(Adopt())
    brewed(table, STUN + DAZE)
    table.do("answer", question=table.questions[0].id, choice="allow", dice={"jedi": [9]})
    assert table.statuses("friend") == {"stunned": 5}


def test_house_rules_wait_while_the_table_plays_another_game():
    table = seated(f"[rulings]\nrule_of_16 = false{DAZE}")
    table.send(Switch("d6", afresh=True))
    with pytest.raises(NotAllowed, match="no house rules"):
        table.send(Adopt())
    table.send(Switch("gurps", afresh=True))
    assert own_powers(table) == ["daze"]
    assert not table.play.table.settings.rule_of_16


def test_between_games_that_share_sheets_each_keeps_its_own_rulings():
    table = type("D6", (Table,), {"ruleset": "d6", "regulars": {}})()
    brewed(table, "[rulings]\nwild_one = 'removes'")
    table.send(Switch("d6_pi"))
    assert table.play.table.settings.wild_one == "counts"
    table.send(Switch("d6"))
    assert table.play.table.settings.wild_one == "removes"
