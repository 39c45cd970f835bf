from kyberlink_rules.core.rolling.checks import Check, Modifier
from tests.rules.table import Table, guard


def test_the_target_is_the_base_plus_every_modifier():
    check = Check("jedi", "Confuse", 14).plus(Modifier("Touching", 2), Modifier("Shock", -3))
    assert check.target == 13


def test_a_modifier_of_nothing_is_not_listed():
    assert Check("jedi", "Confuse", 14).plus(Modifier("Shock", 0)).modifiers == ()


def test_a_secret_modifier_leaves_the_list_and_the_total_together():
    seen = Modifier("Touching", 2)
    known = Check("jedi", "Confuse", 14).plus(seen, Modifier("Cursed", -5, True)).without_secrets()
    assert (known.modifiers, known.target) == ((seen,), 16)


def test_a_roll_names_the_source_of_each_modifier_just_as_the_preview_did():
    table = Table(settings={"force_level": -1}, guard=guard(at=(1, 0)))
    table.use("jedi", "levitation", dice={"jedi": [10]})
    options = {"touch": True, "gestures": False, "extra_effort": True}
    preview = table.odds("jedi", "confuse", "guard", **options)
    told = table.use("jedi", "confuse", "guard", **options, dice={"jedi": [10], "guard": [10]})
    assert told.modifiers("jedi") == {
        "Touching": 2,
        "No gestures": -2,
        "Weak in the Force": -1,
        "Maintaining Levitation": -1,
        "Extra Effort": 3,
    }
    assert [roll.check for roll in told.rolls()] == preview.checks
    assert preview.costs == {"fp": 1}
