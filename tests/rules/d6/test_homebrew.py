"""A table's own Force powers."""

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core.errors import NotAllowed
from kyberlink_server.house_rules import example
from tests.rules.brewing import (
    assert_alike,
    assert_odds_hold,
    brewed,
    copy_of,
    game_with,
    mistake_in,
)
from tests.rules.d6.advice import Advised, adept, rebel, trooper
from tests.rules.d6.table import Table, guard, jedi

EXAMPLE = example("d6")
KNOWN = ["Force Blast", "Dread", "Healer's Touch", "Force Speed", "Postcognition"]
REBUILT = {
    "force_lightning": """
        aim = "foes"
        affects = "anything"
        dark = true
        control = "difficult + proximity"
        alter = "opposed"
        blocks = { block = "damage", dice = "half alter", energy = true, ignores_armor = true }
    """,
    "telekinetic_kill": """
        aim = "foes"
        range = "any"
        dark = true
        control = "easy + proximity"
        sense = "easy + proximity"
        alter = "opposed"
        blocks = "injure"
    """,
    "injure_kill": """
        aim = "foes"
        range = "touch"
        dark = true
        alter = "opposed"
        blocks = "injure"
    """,
    "resist_stun": """
        aim = "self"
        control = "moderate"
        takes_minutes = 1
        blocks = { block = "inflict", keep_up = true }
        status = { name = "Resisting stuns", ignores_stuns = true, fragile = true }
    """,
}


@pytest.mark.parametrize("id", REBUILT)
def test_a_built_in_power_rebuilt_as_data_has_the_same_odds_outcomes_and_tactics(id):
    def seat(power, seed):
        user = jedi(
            dict.fromkeys(("control", "sense", "alter"), f"{6 + seed % 3}D"), powers=[power]
        )
        return Table(seed=seed, jedi=user, guard=guard(at=(1, 0), armor={"energy": "1D"}))

    targets, options = ([], {"keep_up": True}) if id == "resist_stun" else (["guard"], {})
    assert_alike(seat, id, REBUILT[id], targets, options, tactics=True)


@pytest.fixture
def table():
    return brewed(Table(jedi=jedi(powers=KNOWN), other=guard(at=(0, 6))), EXAMPLE)


def with_copy(body, **cast):
    return brewed(Table(jedi=jedi(powers=["copy"]), **cast), copy_of(body))


def test_each_further_target_adds_to_the_difficulty_and_the_range_is_kept(table):
    assert table.needs("force_blast", "guard")[0] == 10
    assert table.needs("force_blast", "guard", "other")[0] == 10 + 3
    table.move("guard", 16, 0)
    with pytest.raises(NotAllowed, match="beyond the 15 m"):
        table.odds("jedi", "force_blast", "guard")


@pytest.mark.parametrize(("alter", "felled"), [(14, False), (15, True)])
def test_damage_meets_strength_and_a_block_may_need_a_margin(table, alter, felled):
    # Strength rolls 5 against the power, and then 10 against 12 damage, which is a stun.
    table.cast("force_blast", "guard", rolls={"jedi": [10, alter, 12], "guard": [5, 10]})
    assert table.has("guard") == {"stunned", *["prone"] * felled}
    assert table.at("guard") == (5 + 4, 0, 0)


def test_a_dark_status_takes_dice_while_it_is_kept_up(table):
    table.cast("dread", "guard", keep_up=True, rolls={"jedi": [15, 15, 6], "guard": [4]})
    assert (table.pool("blaster", "guard"), table.points()[2]) == ("2D", 1)
    table.release("jedi", "dread")
    assert table.pool("blaster", "guard") == "4D"


@pytest.mark.parametrize(
    ("alter", "left", "user"), [(15, {"wounded"}, {"stunned"}), (14, None, set())]
)
def test_healing_mends_its_levels_and_has_its_backlash_only_if_it_works(table, alter, left, user):
    table.impose("friend", "incapacitated", 30)
    table.cast("healers_touch", "friend", rolls=[10, alter])
    assert table.has("friend") - {"unconscious", "prone"} == (left or {"incapacitated"})
    assert table.has("jedi") == user


def test_a_change_to_an_attribute_reaches_its_skills_for_the_rounds_given(table):
    table.cast("force_speed", rolls=[15])
    assert table.statuses("jedi") == {"force_speed": 25}
    assert [table.pool(id) for id in ("dodge", "running", "strength")] == ["6D", "7D", "3D"]
    table.wait(25)
    assert table.pool("dodge") == "4D"


def test_the_gm_alone_is_given_the_margin_and_the_question(table):
    told = table.cast("postcognition", "friend", words="{0} <b>", rolls=[18])
    assert told.to_players.notes == ["What you look for: “{0} <b>”", "jedi feels echoes in friend."]
    assert told.notes[-1] == "The margin is 3. What has it seen?"


@pytest.mark.parametrize("power", ["force_blast", "dread"])
def test_the_odds_of_the_example_are_those_of_its_rolls(table, power):
    use = {"do": "use", "actor": "jedi", "power": power, "targets": ["guard"]}
    assert 0 < assert_odds_hold(table, use) < 1


def test_a_force_point_is_needed_and_is_spent_only_by_a_success():
    table = with_copy('aim = "self"\nsense = 12\nforce_point = true\nblocks = "tell"')
    for roll, left in ((11, 2), (12, 1), (12, 0)):
        table.cast("copy", rolls=[roll])
        assert table.points()[0] == left
    with pytest.raises(NotAllowed, match="Force Point"):
        table.odds("jedi", "copy")


@pytest.mark.parametrize(
    ("change", "pool"), [("+1D+1", "5D+1"), ("-1D", "3D"), ("+2", "4D+2"), ("−1D", "3D")]
)
def test_a_change_of_dice_is_read_as_it_is_written(change, pool):
    body = (
        f'aim = "self"\nsense = 5\nblocks = "inflict"\nstatus.name = "X"\nstatus.rolls = "{change}"'
    )
    (table := with_copy(body)).cast("copy", rolls=[10])
    assert table.pool("dodge") == pool


class Fight(Advised, Table):
    pass


@pytest.mark.parametrize(
    ("power", "targets"),
    [
        ("force_blast", ["rebel"]),
        ("dread", ["rebel"]),
        ("force_speed", []),
        ("healers_touch", ["ally"]),
    ],
)
def test_an_npc_thinks_of_each_power_of_the_example(power, targets):
    games, user = {**GAMES, "d6": game_with("d6", EXAMPLE)}, adept(power, dice="8D", consumed=True)
    table = Fight(npc=user, rebel=rebel(10), ally=trooper(1), games=games)
    table.impose("ally", "incapacitated")
    assert (power, targets) in [(one.power, list(one.targets)) for one in table.advice()]


FOES = 'aim = "foes"\nalter = "opposed"\n'
TELL = 'aim = "anyone"\nblocks = "tell"\n'
MARK = f'{FOES}blocks = "inflict"\nstatus.name = "X"\n'


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (TELL, "control, sense or alter: give at least one"),
        (TELL + 'sense = "moderat"', 'sense: "moderat" is unknown. Did you mean "moderate"?'),
        (TELL + 'sense = "easy + heroic"', "sense: it may have one level"),
        (TELL + 'sense = "proximity"', "sense: begin with a level"),
        (TELL + 'sense = "easy + 51"', "sense: 51 is too much there."),
        (TELL + "sense = \"__import__('os')\"", "sense: \"__import__('os')\" is unknown."),
        (TELL + 'sense = 5\nresisted_with = "dodge"', 'resisted_with: no roll is "opposed".'),
        (TELL + 'sense = 5\nneeds = "Attack"', "needs: Attack is not a Force power."),
        (TELL + 'sense = 5\nrange = "15 m"', "range: expected a whole number from 1 to 100,000"),
        (
            TELL + 'sense = 5\nrange = "far"',
            'range: "far" is unknown. Choose from: any, sight, touch. It may also be a whole',
        ),
        ('aim = "self"\nsense = "opposed"\nblocks = "tell"', 'sense: with aim = "self"'),
        ('aim = "friends"\nsense = "opposed"\nblocks = "tell"', "sense: friends do not resist."),
        (FOES + 'blocks = { block = "damage", dice = "31D" }', 'blocks.damage.dice: "31D" is no'),
        (FOES + 'blocks = { block = "damage", dice = 101 }', "blocks.damage.dice: expected"),
        (FOES + 'blocks = "inflict"', "blocks.inflict: name a built-in status"),
        (FOES + 'blocks = "injure"\nsecret = true', "secret: everyone would notice"),
        (MARK + 'status.rolls = "-11D"', 'status.rolls: "-11D" is no change of dice.'),
        (MARK + 'status.dice.dexterty = "1D"', 'status.dice: "dexterty" is unknown. Did you mean'),
    ],
)
def test_a_mistake_is_named_by_its_field(body, said):
    assert mistake_in(Table(), body).startswith(said)
