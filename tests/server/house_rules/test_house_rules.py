"""House rules as a file: on the command line, in scenarios, for programs and in the journal."""

import json
import tomllib
from random import Random

import msgspec
import pytest
from typer.testing import CliRunner

from kyberlink_rules import GAMES
from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.core.records import Rulebook
from kyberlink_server import Unusable, cli, house_rules
from kyberlink_server.scenario import Scenario
from kyberlink_server.tables import LiveTable
from tests.rules.brewing import game_with

RULES = """game = "gurps"
[rulings]
rule_of_16 = false

[[power]]
name = "Zoë's Daze"
aim = "minds"
blocks = ["resisted", "maintain"]
status = { name = "Muddled", defenses = -2 }

[[power]]
name = "Smite"
aim = "seen"
blocks = [{ block = "damage", dice = "20d burn" }]
"""
DAZE = "zoë_s_daze"
CAST = {
    "sera": {"side": "rebels", "sheet": {"skills": {"Zoë's Daze": 20, "Smite": 18}}},
    "guard": {"side": "empire", "at": [30, 0], "npc": True},
}
USE = {"do": "use", "actor": "sera", "power": DAZE, "targets": ["guard"]}
WIN = {"dice": {"sera": [9], "guard": [10]}}


@pytest.mark.parametrize("ruleset", GAMES)
def test_each_example_loads_whole_names_every_ruling_and_changes_none(ruleset):
    text, base = house_rules.example(ruleset), GAMES[ruleset]
    assert game_with(ruleset, text).powers.keys() > base.powers.keys()
    switched_on = text
    for id in base.rulings:
        switched_on = switched_on.replace(f"# {id} =", f"{id} =")
    usual = base.settings_type()
    assert tomllib.loads(switched_on)["rulings"] == {id: getattr(usual, id) for id in base.rulings}


@pytest.mark.parametrize(
    "saved",
    [
        RULES.encode("utf-8-sig"),
        RULES.encode("utf-16"),
        RULES.replace("\n", "\r\n").encode("cp1252"),
        RULES.replace("\n", "\r").encode(),
        RULES.replace(" = ", "\N{NO-BREAK SPACE}= ").replace("ë", "e\u0308").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert house_rules.from_file("", saved).rules == tomllib.loads(RULES)


@pytest.mark.parametrize(
    ("right", "wrong", "line", "said"),
    [
        ('"minds"', "“minds”", 7, "not curly ones"),
        ('"minds"', '"minds”', 7, "not curly ones"),
        ('"minds"', "minds", 7, "Text needs quotation marks"),
        ('"minds"', '"minds', 7, "A quotation mark is missing"),
        ("false", "False", 3, "small letters"),
        ("rule_of_16", "rule of 16", 3, "with _ for any space"),
        ("-2", "–2", 9, "plain hyphen"),
        ('"resisted",', '"resisted"', 8, "A comma or a ] is missing"),
        (", defenses", ",\ndefenses", 9, "must be on one line"),
        ('aim = "minds"', 'aim = "minds"\naim = "seen"', 8, "given twice"),
    ],
)
def test_a_slip_of_syntax_gets_its_line_and_its_cause(right, wrong, line, said):
    with pytest.raises(Invalid) as refusal:
        house_rules.from_file("", RULES.replace(right, wrong).encode())
    assert f"line {line}," in str(refusal.value)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        (b"", "empty"),
        (b"#" * 100_001, "may be 100 KB"),
        (b"{\\rtf1 game}", "rich text"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
        (b"x = " + b"[" * 5000, "nested too deeply"),
        (b"x = nan", "finite"),
    ],
)
def test_what_is_no_such_file_is_named(saved, said):
    with pytest.raises(Invalid, match=said):
        house_rules.from_file("", saved)


def test_the_command_line_checks_a_file_and_prints_an_example(tmp_path):
    path, runner = tmp_path / "rules.toml", CliRunner()
    path.write_text(runner.invoke(cli.app, ["house-rules", "--example", "GURPS"]).stdout, "utf-8")
    sound = runner.invoke(cli.app, ["house-rules", str(path)])
    assert (sound.exit_code, sound.stdout.splitlines()[-1]) == (0, "No mistakes.")
    path.write_text(RULES.replace("dice", "die"), "utf-8")
    faulty = runner.invoke(cli.app, ["house-rules", str(path), "--json"])
    assert faulty.exit_code == 1
    assert json.loads(faulty.stdout) == {
        **{"game": "gurps", "name": "rules.toml", "rulings": {"rule_of_16": False}},
        "powers": {DAZE: "Zoë's Daze"},
        "problems": ['Smite, blocks.damage.die: "die" is unknown. Did you mean "dice"?'],
    }
    path.write_text("[rulings]", "utf-8")
    assert "must name its game" in str(runner.invoke(cli.app, ["house-rules", str(path)]).exception)


@pytest.fixture
def scenario(tmp_path):
    def scenario(rules=RULES, **fields):
        (tmp_path / "ours.toml").write_text(rules, "utf-8")
        whole = {"ruleset": "gurps", "characters": CAST, "house_rules": "ours.toml"} | fields
        (tmp_path / "scene.json").write_text(json.dumps(whole))
        return Scenario(tmp_path / "scene.json")

    return scenario


@pytest.mark.parametrize("given", ["ours.toml", tomllib.loads(RULES)])
def test_a_scenario_plays_by_a_file_or_by_rules_of_its_own(scenario, given):
    (step,) = scenario(house_rules=given, steps=[USE | WIN]).play()
    assert (step.reply["rolls"][0]["target"], step.reply["worked"]) == (20, True)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"rules": RULES.replace("minds", "mind")}, "house_rules: Zoë's Daze, aim"),
        ({"house_rules": "lost.toml"}, "house_rules: No such file"),
        ({"table": {"rule_of_16": True}}, "table.rule_of_16: the house rules set this"),
    ],
)
def test_a_scenario_with_faulty_house_rules_is_not_played(scenario, fields, said):
    with pytest.raises(Unusable, match=said):
        scenario(**fields)


async def live(journal, name="cantina"):
    table = LiveTable(name, journal, Random(1))
    await table.command({"id": "setup", "do": "setup", "ruleset": "gurps", "characters": CAST})
    return table


async def test_a_programs_rules_and_their_effects_survive_a_restart_at_that_table_alone(journal):
    table, other = await live(journal), await live(journal, "other")
    reply = await table.command({"id": "1", "do": "house_rules", "toml": RULES})
    assert reply["house_rules"]["powers"] == {DAZE: "Zoë's Daze", "smite": "Smite"}
    await table.command({"id": "2"} | USE | WIN)
    assert (await other.command({"id": "2"} | USE))["error"]["code"] == "invalid"

    table = await live(journal)
    look = await table.command({"id": "3", "do": "look"})
    assert look["house_rules"] == reply["house_rules"]
    assert look["characters"]["guard"]["statuses"] == {DAZE: None}
    assert not (await table.command({"id": "4", "do": "house_rules"}))["ok"]
    gone = await table.command({"id": "5", "do": "house_rules", "remove": True})
    assert gone["house_rules"] is None


async def test_a_release_that_cannot_build_a_stored_power_opens_the_table_without_it(journal):
    table = await live(journal)
    await table.command({"id": "1", "do": "house_rules", "toml": RULES})
    await table.command({"id": "2"} | USE | WIN)
    async with table.turn_to_write() as work:
        book = table.state.get(Rulebook, "gurps")
        recipes = tuple((id, text.replace("maintain", "bygone")) for id, text in book.recipes)
        work.write({(Rulebook, "gurps"): msgspec.structs.replace(book, recipes=recipes)})

    table = await live(journal)
    look = await table.command({"id": "3", "do": "look"})
    assert list(look["house_rules"]["powers"]) == ["smite"]
    assert '"bygone" is unknown' in look["house_rules"]["problems"][0]
    assert (await table.command({"id": "4", "do": "house_rules", "toml": RULES}))["ok"]
    look = await (await live(journal)).command({"id": "5", "do": "look"})
    assert look["characters"]["guard"]["statuses"] == {}
