"""A table's own uses of the Force."""

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core.errors import NotAllowed
from kyberlink_server.house_rules import example
from tests.rules.brewing import assert_alike, assert_odds_hold, brewed, game_with, mistake_in
from tests.rules.d6.advice import Advised, adept, rebel, trooper
from tests.rules.d6.pi.table import Table, guard, jedi

EXAMPLE = example("d6_pi")
REBUILT = {
    "control_mind": """
        aim = "anyone"
        skill = "persuasion"
        force = "alter"
        resisted_with = "willpower"
        secret = true
        blocks = { block = "inflict", status = "controlled" }
    """,
    "control_pain": """
        aim = "self"
        skill = "strength"
        force = "control"
        blocks = "inflict"
        status = { name = "Pain controlled", ignores_pain = true, fragile = true }
    """,
}


@pytest.mark.parametrize(
    ("id", "targets", "options"),
    [("control_mind", ["guard"], {}), ("control_pain", [], {"difficulty": 20})],
)
def test_a_ready_made_use_rebuilt_as_data_has_the_same_odds_and_outcomes(id, targets, options):
    assert_alike(lambda power, seed: Table(seed=seed), id, REBUILT[id], targets, options)


@pytest.fixture
def table():
    cast = {"jedi": jedi({"alter": "4D"}, powers=["Dread"]), "other": guard(at=(0, 3))}
    return brewed(Table(**cast, pupil=jedi(at=(-1, 0))), EXAMPLE)


def test_the_force_alone_is_rolled_once_and_each_target_resists_by_themselves(table):
    dice = {"jedi": [15, 8], "guard": [10, 20], "other": [16]}
    told = table.use("jedi", "force_push", "guard", "other", dice=dice)
    assert told.pools("jedi") == ["4D", "2D"]
    assert (table.at("guard"), list(table.statuses("guard"))) == ((2 + 4, 0, 0), ["prone"])
    assert (table.at("other"), table.statuses("other")) == ((0, 3, 0), {})


def test_a_taught_use_needs_the_sheet_and_any_other_only_the_force_skill(table):
    assert table.odds("pupil", "force_push", "guard").chance > 0
    with pytest.raises(NotAllowed, match="pupil does not know Dread"):
        table.odds("pupil", "dread", "guard")
    with pytest.raises(NotAllowed):
        table.odds("guard", "force_push", "jedi")


def test_a_dark_status_takes_dice_while_it_is_kept_up(table):
    def blaster():
        return table.odds("guard", "check", skill="blaster").checks[0].pool

    table.use("jedi", "dread", "guard", dice={"jedi": [15, 8, 6], "guard": [4]})
    assert (blaster(), table.resource("jedi", "dark_side_points")) == ("1D", 1)
    table.release("jedi", "dread")
    assert blaster() == "3D"


def test_healing_has_its_own_difficulty_and_its_backlash(table):
    table.do("impose", target="pupil", status="wounded")
    # First aid is Technical, so both rolls are halved, against 10.
    assert table.use("jedi", "healers_touch", "pupil", dice={"jedi": [12, 8]}).worked
    assert ("wounded" in table.statuses("pupil"), list(table.statuses("jedi"))) == (
        False,
        ["stunned"],
    )


@pytest.mark.parametrize(
    ("power", "targets"),
    [("force_push", ["guard", "other"]), ("dread", ["guard"]), ("force_speed", [])],
)
def test_the_odds_of_the_example_are_those_of_its_rolls(table, power, targets):
    use = {"do": "use", "actor": "jedi", "power": power, "targets": targets}
    assert 0 < assert_odds_hold(table, use) < 1


class Fight(Advised, Table):
    pass


@pytest.mark.parametrize(
    ("power", "targets"),
    [
        ("force_push", ["rebel"]),
        ("dread", ["rebel"]),
        ("force_speed", []),
        ("healers_touch", ["ally"]),
    ],
)
def test_an_npc_thinks_of_each_use_of_the_example(power, targets):
    # Each is taught here, so that the others do not crowd it out.
    taught = EXAMPLE.replace("taught = true", "").replace("\nforce =", "\ntaught = true\nforce =")
    games, user = {**GAMES, "d6_pi": game_with("d6_pi", taught)}, adept(power, consumed=True)
    table = Fight(npc=user, rebel=rebel(8), ally=trooper(1), games=games)
    table.do("impose", target="ally", status="incapacitated")
    assert (power, targets) in [(one.power, list(one.targets)) for one in table.advice()]


TELL = 'aim = "anyone"\nblocks = "tell"\n'


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (TELL, "force: it is missing."),
        (TELL + 'force = "sense"\nskill = "alter"', "skill: name an ordinary skill"),
        (TELL + 'force = "sense"\nskill = "serch"', 'skill: "serch" is unknown. Did you mean'),
        (TELL + 'force = "sense"\ndifficulty = 5\nresisted_with = "con"', "difficulty: a resisted"),
        (TELL + 'force = "sense"\nneeds = "Mind Trick"', "needs: anyone with the Force skill"),
        (TELL + 'force = "sense"\ndifficulty = 101', "difficulty: expected"),
    ],
)
def test_a_mistake_is_named_by_its_field(body, said):
    assert mistake_in(Table(), body).startswith(said)
