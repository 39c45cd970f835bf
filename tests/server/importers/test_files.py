"""Files in general, Kyberlink's own sheets and `kyberlink import`. Every file is constructed."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from kyberlink_server import Unusable
from kyberlink_server.cli import app
from kyberlink_server.importers import MAX_BYTES
from tests.server.imported import contents, only, refusal, remarked, saved

MANUAL = (Path(__file__).parents[3] / "docs/files.md").read_text("utf-8")
JEDI = {"name": "Sera", "will": 13, "skills": {"confuse": 14}}


def gurps(**sheet):
    return {"ruleset": "gurps", "sheet": sheet}


@pytest.fixture
def run(tmp_path):
    def run(content, *flags):
        (tmp_path / "hero").write_bytes(saved(content))
        arguments = ["import", str(tmp_path / "hero"), *flags]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("form", ['{"ruleset":"d6","name":"%s"}', 'ruleset="d6"\r\nname="%s"\r\n'])
def test_a_name_survives_however_windows_saves_it(form, encoding):
    for name in ("Zoë", "Emperor’s Hand", "É", "Ab€", "Šárka"):
        assert only((form % name).encode(encoding)).sheet["name"] == name


def test_an_accent_that_macos_keeps_apart_is_the_same_letter():
    assert only(gurps(skills={"Doppelga\u0308nger": 12})).sheet["skills"] == {"doppleganger": 12}


def test_an_accent_joins_its_letter_wherever_it_falls_in_the_file():
    for indent in range(100):
        assert only(" " * indent + 'ruleset = "d6"\nname = "Zoe\u0308"').sheet["name"] == "Zoë"


@pytest.mark.parametrize(
    "text", ['ruleset = "d6"\nname = "Sera Voss"', json.dumps(gurps(name="Sera Voss"))]
)
def test_the_no_break_spaces_of_a_web_page_are_spaces(text):
    assert only(text.replace(" ", "\N{NO-BREAK SPACE}")).sheet["name"] == "Sera Voss"


def test_one_accent_is_found_at_the_end_of_a_long_file():
    text = '{"ruleset": "d6",' + " " * 400_000 + '"name": "Zoë"}'
    assert only(text.encode("cp1252")).sheet["name"] == "Zoë"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "it is empty"),
        (b"\xef\xbb\xbf \r\n", "it is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"PK\x03\x04\x14\0\0\0", "a zip"),
        ("Sera is a Jedi.", "not JSON, TOML or XML"),
        ('{"ruleset": "gurps",\n"sheet": {"st": 1', "not valid JSON: .*line 2.*cut short"),
        ('{"ruleset": "gurps",\n}', "not valid JSON: .*comma"),
        ('// Sera\n{"ruleset": "gurps"}', "no comments"),
        ("{“ruleset”: “gurps”}", "straight double quotes"),
        ('ruleset = "d6"\nname = Sera', "not valid TOML: .*line 2"),
        ('```toml\nruleset = "d6"\n```', "``` lines around it"),
        ("<Character><Name></Character>", "not valid XML: .*line 1"),
        ("[]", "no character"),
        ({"name": "kyberlink", "version": "1.0"}, "no character"),
        ({"ruleset": "gurps"}, 'no "sheet"'),
        ({"ruleset": "gurps", "characters": {}}, "no character"),
        ({"sheet": JEDI}, 'no "ruleset"'),
        ({"rulset": "gurps", **JEDI}, 'Did you mean "ruleset"'),
        ({"ruleset": "gurp", **JEDI}, 'Did you mean "gurps"'),
        (gurps(skils={}), '"skils" is unknown. Did you mean "skills"'),
        (gurps(st="strong"), "st: expected a whole number"),
        (gurps(will="n/a"), 'will: expected a whole number, got "n/a"'),
        (gurps(st=10.5), "st: expected a whole number"),
        (gurps(st=True), "st: expected a whole number"),
        (gurps(metal_armor="perhaps"), "metal_armor: expected true or false"),
        (gurps(st=9, ST=12), '"st" is given twice'),
        ('{"ruleset": "gurps", "st": 9, "st": 12}', '"st" is given twice'),
        ('{"ruleset": "gurps", "weight_kg": NaN}', "weight_kg: expected a finite number"),
        ({"ruleset": "d6", "attributes": {"strength": 3}}, "attributes.strength is written like"),
        ({"ruleset": "d6", "attributes": {"strenght": "3D"}}, 'Did you mean "strength"'),
        ([gurps(st=-1), gurps(dx="x")], "none of its 2 entries.*st: .*dx: "),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_with_no_usable_character_is_refused_with_the_reason(content, reason):
    assert re.match(rf"hero\.txt: .*{reason}", refusal(content))


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b" " * (MAX_BYTES + 1), "may be 10 MB"),
        (lambda: "[" * 65 + "]" * 65, "64 levels"),
        (lambda: "[" * 100_000, "64 levels"),
        (lambda: "<a>" * 100_000, "64 levels"),
        (lambda: "a." * 100_000 + "a = 1", "64 levels"),
        (lambda: "a = 1\n" * 200_000, "TOML may be only 1 MB"),
        (lambda: "[" + "1," * 500_000 + "1]", "500,000"),
        (lambda: "<a>" + "<b/>" * 500_000 + "</a>", "500,000"),
        (lambda: [gurps()] * 5001, "reads 5,000"),
        (lambda: {"name": "Hoarder", "system": {}, "items": [{}] * 5001}, "list of 5,001"),
        (lambda: f"<Character>{'<Notes/>' * 5001}</Character>", "list of 5,001"),
        (lambda: gurps(skills={f"s{n}": 1 for n in range(1001)}), "holds 1,000"),
        (lambda: [gurps(**JEDI), gurps(traits="a;" * 150_000)], "over 150,000 values"),
        (lambda: [gurps(skills=dict.fromkeys(range(1000), "?"))] * 6, 'over 5,000 .*"0" was left'),
    ],
)
def test_a_file_past_a_limit_is_refused(make, reason):
    assert re.search(reason, refusal(make()))


@pytest.mark.parametrize("entity", ['"Sera"', 'SYSTEM "name.txt"'])
def test_xml_entities_are_never_expanded(entity):
    body = "<Character><Description><CharName>&n;</CharName></Description></Character>"
    assert "entities" in refusal(f"<!DOCTYPE Character [<!ENTITY n {entity}>]>{body}")


@pytest.mark.parametrize(
    "content",
    [
        gurps(**JEDI),
        [gurps(**JEDI)],
        {"ruleset": "gurps", **JEDI},
        {"ruleset": "gurps", "characters": [JEDI]},
        {"characters": [gurps(**JEDI)]},
        {
            "Rule Set": " GURPS",
            "Name": "Sera ",
            "Sheet": {"WILL": "13", "Skills": {"Confuse": 14.0}},
        },
        '[[characters]]\rruleset = "gurps"\rname = "Sera"\rwill = 13\rskills.confuse = 14',
        'ruleset = "gurps"\n[sheet]\nname = "Sera"\nwill = 13\nskills.confuse = 14',
    ],
    ids=range(8),
)
def test_a_sheet_may_be_laid_out_in_any_of_the_usual_ways(content):
    found = only(content)
    assert (found.ruleset, found.sheet, found.remarks) == ("gurps", JEDI, [])


def test_a_scenario_gives_its_characters():
    characters = {
        "kessa": {"at": [0, 0], "side": "rebels", "sheet": {"name": "Kessa"}},
        "guard": {"npc": True, "resources": {"Wounds": "3"}},
    }
    read = contents({"ruleset": "ffg", "seed": 1, "characters": characters, "steps": []})
    kessa, guard = read.characters
    assert (kessa.sheet, guard.sheet) == ({"name": "Kessa"}, {"name": "guard", "type": "rival"})
    assert guard.resources == {"wounds": 3}


def test_a_d6_sheet_as_people_type_it():
    found = only("""
        Ruleset = "D6 PI"
        Force-Sensitive = "Yes"
        weightKg = "176 lb"
        Powers = "Life Sense, Control Another's Pain"
        Attributes = { DEXTERITY = "3d+1", Strength = "2D + 2" }
        Armour = { Energy = "+1d" }
        Weapons."Blaster Pistol" = { Skill = "Blaster", Damage = "4d", Range = "10/30/120" }
    """)
    assert found.ruleset == "d6_pi"
    assert found.sheet == {
        "name": "Unnamed",
        "force_sensitive": True,
        "weight_kg": pytest.approx(79.8, abs=0.1),
        "powers": ["life_sense", "control_anothers_pain"],
        "attributes": {"dexterity": "3D+1", "strength": "2D+2"},
        "armor": {"physical": "0D", "energy": "1D"},
        "weapons": {"blaster_pistol": {"skill": "blaster", "damage": "4D", "range": [10, 30, 120]}},
    }


def test_a_name_alone_gives_a_talent_or_a_power_but_never_a_skill():
    powers = {"Move": ["Range"], "Sense": "yes", "Bind": "no", "Seek": {"Magnitude": "2"}}
    typed = {
        "talents": "Parry, Adversary 2",
        "powers": powers,
        "skills": {"Cool": True},
        "Type": "NEMESIS",
    }
    found = only({"ruleset": "Edge of the Empire", **typed})
    assert found.sheet["powers"] == {"move": {"range": 1}, "sense": {}, "seek": {"magnitude": 2}}
    assert found.sheet["talents"] == {"parry": 1, "adversary": 2}
    assert found.sheet["type"] == "nemesis"
    assert found.sheet["skills"] == {}
    assert remarked(found, '"Cool" was left out')


def test_damage_written_with_a_plus_adds_brawn():
    knife = {"skill": "Melee", "damage": "+1", "qualities": ["Pierce 2"]}
    read = only({"ruleset": "ffg", "weapons": {"Knife": knife}}).sheet["weapons"]["knife"]
    assert read == {"skill": "melee", "damage": 1, "adds_brawn": True, "qualities": {"pierce": 2}}


def test_a_power_that_the_rules_do_not_know_is_kept_and_told(run):
    done = run({"ruleset": "d6", "powers": ["Telekinesis", "Telekinesys"]}, "--json")
    assert json.loads(done.stdout)[0]["sheet"]["powers"] == ["telekinesis", "telekinesys"]
    assert re.findall('"(.*?)"', done.stderr) == ["Telekinesys"]


def test_one_bad_power_of_ten_is_named_and_nine_load():
    powers = {f"power {n}": {"range": 1} for n in range(9)} | {"Move": {"range": "far"}}
    found = only({"ruleset": "ffg", "powers": powers})
    assert len(found.sheet["powers"]) == 9
    assert remarked(found, '"Move" was left out', "range: expected a whole number")


def test_a_weapon_with_a_misspelt_field_is_named_with_the_nearest():
    found = only(gurps(weapons={"Club": {"damge": "1d cr", "skill": "axe"}}))
    assert found.sheet["weapons"] == {}
    assert remarked(found, '"Club"', 'Did you mean "damage"')


def test_a_skill_with_two_levels_gets_neither():
    found = only(
        '{"ruleset": "gurps", "skills": {"a": 9, "a": 12, "b": 9, "B": 12, "c": 9, "C": 9}}'
    )
    assert found.sheet["skills"] == {"c": 9}
    assert remarked(found, '"a"', "twice")
    assert remarked(found, '"b"', "twice")


def test_two_characters_under_one_id_both_load():
    text = '{"ruleset": "gurps", "characters": {"a": {"st": 9}, "a": {"st": 12}}}'
    assert [found.sheet["st"] for found in contents(text).characters] == [9, 12]


def test_an_empty_value_is_not_defaulted_in_silence():
    found = only(gurps(name="Sera", st="", dx=None, will=" ", per=None))
    assert [re.findall('"(.*)"', remark) for remark in found.remarks] == [["st"], ["dx"], ["will"]]


@pytest.mark.parametrize("name", [{}, {"name": None}, {"name": " "}])
def test_a_missing_name_is_remarked_on(name):
    found = only(gurps(will=12, **name))
    assert (found.sheet["name"], found.remarks) == ("Unnamed", ["It has no name."])


def test_a_bad_character_is_named_and_the_rest_load(run):
    done = run([gurps(**JEDI), gurps(name="Guard", st="x"), 7], "--json")
    assert done.exit_code == 0
    assert [entry["sheet"]["name"] for entry in json.loads(done.stdout)] == ["Sera"]
    assert re.fullmatch(r'"Guard" \(entry 2\) was left out: st: .*\nEntry 3 .*\n', done.stderr)


@pytest.mark.parametrize(
    ("ruleset", "given", "figures"),
    [
        (
            "gurps",
            {"st": 11, "dx": 12, "iq": 13, "ht": 14, "traits": {"combat_reflexes": 1}},
            {"will": 13, "per": 13, "hp": 11, "fp": 14, "dodge": 10, "move": 6, "block": None},
        ),
        (
            "ffg",
            {"brawn": 3, "willpower": 4},
            {"type": "pc", "soak": 3, "wound_threshold": 13, "strain_threshold": 14},
        ),
        ("ffg", {"type": "rival"}, {"wound_threshold": 12, "strain_threshold": None}),
        (
            "d6",
            {"attributes": {"strength": "3D"}},
            {
                "attributes": dict.fromkeys(("dexterity", "knowledge", "mechanical"), "2D")
                | {"perception": "2D", "strength": "3D", "technical": "2D"}
            },
        ),
    ],
)
def test_json_has_the_defaults_written_out(run, ruleset, given, figures):
    (entry,) = json.loads(run({"ruleset": ruleset, "sheet": given}, "--json").stdout)
    assert list(entry) == ["ruleset", "sheet"]
    assert {field: entry["sheet"][field] for field in figures} == figures


@pytest.mark.parametrize("example", re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL), ids=len)
def test_the_manuals_sheets_load_whole_and_their_json_reads_back_the_same(run, example):
    printed = run(example, "--json")
    again = run(printed.stdout, "--json")
    assert (printed.stderr, again.stderr, again.stdout) == ("", "", printed.stdout)


def test_the_summary_is_for_a_gm_and_names_cannot_steer_the_terminal(run):
    printed = run(gurps(**JEDI | {"name": "Sera\x1b[2J", "st": ""})).stdout
    for words in ("1 character", "(GURPS)", "Will 13", "Skills: Confuse 14", 'Note: Its "st"'):
        assert words in printed
    assert "\x1b" not in printed


def test_a_missing_file_or_a_folder_gets_one_plain_message(tmp_path):
    for path in (tmp_path / "missing.gcs", tmp_path):
        with pytest.raises(Unusable, match=re.escape(path.name)):
            CliRunner().invoke(app, ["import", str(path)], catch_exceptions=False)


def test_the_other_commands_load_no_file_readers():
    script = "import sys, kyberlink_server.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"kyberlink_server.importers", "chardet", "defusedxml"} & set(loaded)


@pytest.mark.parametrize(("size", "told"), [(0, True), (1, False), (2, True)])
def test_any_silhouette_but_the_usual_one_is_shown(run, size, told):
    shown = " ".join(run({"ruleset": "ffg", "name": "Jawa", "silhouette": size}).output.split())
    assert "Jawa" in shown
    assert (f"Silhouette {size}" in shown) == told
