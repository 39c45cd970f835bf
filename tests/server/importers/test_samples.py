"""Real character files, which are not ours to ship, against the values stored in them."""

import json
import os
import re
from pathlib import Path

import pytest

from kyberlink_rules.core.errors import Invalid
from kyberlink_server.importers import read_file
from kyberlink_server.importers.checking import character_of
from kyberlink_server.importers.defaults import written_out

FOLDER = os.environ.get("KYBERLINK_SAMPLES")
EXPECTED = json.loads(Path(FOLDER, "expected.json").read_bytes()) if FOLDER else {}
PRESENT = {path.name for path in Path(FOLDER).iterdir()} if FOLDER else set()
NAMES = sorted((PRESENT | EXPECTED.keys()) - {"expected.json", "SOURCES.md"})
# These describe the file, and are no value of a character.
ABOUT_THE_FILE = ("version", "root_key", "encoding", "note")
D6_ATTRIBUTES = {"agi": "dexterity", "str": "strength", "mec": "mechanical"}
D6_ATTRIBUTES |= {"kno": "knowledge", "per": "perception", "tec": "technical"}
FFG_POWERS = {"unleash": "protect_unleash", "harm": "heal_harm"}

pytestmark = pytest.mark.skipif(not FOLDER, reason="KYBERLINK_SAMPLES names no folder of files")


def id_of(*words):
    return re.sub(r"\W+", "_", " ".join(filter(None, words)).lower()).strip("_")


def sheet_of(found):
    return written_out(character_of(found))


def alone(contents, format, ruleset):
    (found,) = contents.characters
    assert (contents.format, found.ruleset, contents.problems) == (format, ruleset, [])
    return found, sheet_of(found)


def check_gurps(contents, expected, format):
    found, sheet = alone(contents, format, "gurps")
    assert sheet["name"] == expected.pop("name")
    pounds = float(expected.pop("weight").removesuffix(" lb"))
    assert sheet["weight_kg"] == pytest.approx(pounds * 0.45359, abs=0.01)
    for name, score in expected.pop("attributes").items():
        assert sheet[name.lower()] == score
    assert (sheet["will"], sheet["per"]) == (expected.pop("will"), expected.pop("per"))
    for pool in ("hp", "fp"):
        assert {"max": sheet[pool], "current": found.resources[pool]} == expected.pop(pool)
    assert sheet["dr"] == expected.pop("torso_dr")
    for skill in expected.pop("skills"):
        assert sheet["skills"][id_of(skill["name"], skill.get("specialization"))] == skill["level"]
    for trait in expected.pop("traits"):
        name = trait.get("name") or trait["stored_name"].removesuffix(f" {trait['levels']}")
        # Old GCS wrote 0 for some traits that have no levels. The character still has them.
        assert sheet["traits"][id_of(name)] == (trait["levels"] or 1)


def check_open_d6(contents, expected):
    found, sheet = alone(contents, "Foundry", "d6")
    assert sheet["name"] == expected.pop("name")
    assert sheet["kind"] == {"npc": "person"}[expected.pop("type")]
    codes = dict(expected.pop("attributes"))
    assert codes.pop("met") == "0D"
    assert sheet["attributes"] == {D6_ATTRIBUTES[key]: code for key, code in codes.items()}
    for skill in expected.pop("skills"):
        assert sheet["skills"][id_of(skill["name"])] == skill["dice"]
    force_skills = [id for id in ("control", "sense", "alter") if id in sheet["skills"]]
    assert force_skills == expected.pop("force_skills")
    assert sheet["powers"] == expected.pop("powers")
    assert found.resources["force_points"] == (expected.pop("force_points") or 0)
    assert any("wounded" in remark for remark in found.remarks) == bool(expected.pop("wound_index"))
    assert sheet["pip_modifiers"] == {
        D6_ATTRIBUTES[effect["key"].split(".")[2]]: int(effect["value"])
        for effect in expected.pop("item_effects_not_included_above")
    }


def check_adversaries(contents, expected):
    assert (len(contents.characters), contents.problems) == (expected.pop("count"), [])
    sheets = {found.sheet["name"]: sheet_of(found) for found in contents.characters}
    for adversary in map(dict, expected.pop("adversaries")):
        sheet = sheets[adversary.pop("name")]
        assert sheet["type"] == adversary.pop("type").lower()
        for name, score in adversary.pop("characteristics").items():
            assert sheet[name.lower()] == score
        assert sheet["talents"].get("adversary", 0) == adversary.pop("adversary")
        powers = map(id_of, adversary.pop("powers"))
        assert set(sheet["powers"]) == {FFG_POWERS.get(id, id) for id in powers}
        for name, ranks in adversary.pop("skills", {}).items():
            assert sheet["skills"][id_of(name)] == ranks
        assert set(sheet["group_skills"]) == set(map(id_of, adversary.pop("group_skills", ())))
        assert {field: sheet[field] for field in adversary} == adversary


@pytest.mark.parametrize("name", NAMES)
def test_a_real_file_gives_the_values_stored_in_it(name):
    assert name in EXPECTED, "expected.json has no entry for it"
    saved = Path(FOLDER, name).read_bytes()
    expected = {key: value for key, value in EXPECTED[name].items() if key not in ABOUT_THE_FILE}
    format = expected.pop("format")
    if expected.get("is_character") is False or EXPECTED[name].get("version") == 1:
        reason = "library" if "library" in format else "format 1.*current GCS, save it"
        with pytest.raises(Invalid, match=reason):
            read_file(name, saved)
        return
    contents = read_file(name, saved)
    match format:
        case "gcs":
            check_gurps(contents, expected, "GCS")
        case "foundry-gurps":
            check_gurps(contents, expected, "Foundry")
        case "foundry-od6s":
            check_open_d6(contents, expected)
        case "sw-adversaries":
            check_adversaries(contents, expected)
    assert expected == {}, "these values were not checked"
