"""Files of OggDude's generator. Every one here is constructed, in that program's layout."""

import pytest

from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.ffg.skills import SKILLS
from kyberlink_rules.ffg.talents import TALENTS
from kyberlink_rules.ffg.trees import TREES
from kyberlink_server.importers import read_file, stock_weapons
from kyberlink_server.importers.oggdude import keys


def xml(tag, *inside, **fields):
    children = "".join(f"<{name}>{value}</{name}>" for name, value in fields.items())
    return f"<{tag}>{children}{''.join(inside)}</{tag}>"


def ranks(**shares):
    return "".join(xml(f"{source}Ranks", str(n)) for source, n in shares.items())


def scores(**changed):
    usual = dict.fromkeys(("BR", "AG", "INT", "CUN", "WIL", "PR"), ranks(Species=2))
    rows = (xml("CharCharacteristic", Key=key, Rank=n) for key, n in (usual | changed).items())
    return "".join(rows)


def attributes(**changed):
    usual = {
        "SoakValue": ranks(Starting=2, Purchased=1),
        "WoundThreshold": ranks(Starting=2, Species=10, Talent=2),
        "StrainThreshold": ranks(Starting=2, Species=11),
    }
    return "".join(xml(tag, shares) for tag, shares in (usual | changed).items())


def character(**parts):
    usual = {"Characteristics": scores(), "Attributes": attributes()}
    return xml("Character", Description=xml("CharName", "Tavi Orn"), **usual | parts)


def adversary(**parts):
    usual = {"Type": "Nemesis", "Characteristics": scores(), "Attributes": attributes()}
    return xml("Adversary", Name="Ash Warden", **usual | parts)


def read(text):
    return read_file("Char1.xml", text.encode()).characters[0]


def specialization(*talents):
    boxes = (xml("CharTalent", Key=key, Purchased=bought) for key, bought in talents)
    return xml("CharSpecialization", Talents="".join(boxes))


def tree(key, *rows, name=""):
    """A cell is the end of its key, and a star if it is bought."""
    cells = (
        xml("CharForceAbility", "<Purchased>true</Purchased>" * ("*" in cell), **fields)
        for row, written in enumerate(rows)
        for column, cell in enumerate(written.split())
        for fields in [{"Key": key + cell.strip("*"), "Col": column, "Row": row}]
    )
    return xml("CharForcePower", Key=key, Name=name, ForceAbilities="".join(cells))


def carried(item, name="", **mods):
    fitted = "".join(xml("Mod", Key=key, Count=count) for key, count in mods.items())
    attachment = xml("CharItemAttachment", AllMods=fitted)
    return xml("CharWeapon", ItemKey=item, Rename=name, PurchasedAttachments=attachment)


JEDI = character(
    Characteristics=scores(WIL=ranks(Species=2, Purchased=1, Talent=1, Cyber=1, Injury=1)),
    Attributes=attributes(
        ForceRating=ranks(Career=1, Talent=1), DefenseRanged=ranks(Talent=1, Purchased=1)
    ),
    Skills=xml("CharSkill", Key="DISC", Name="Disziplin", Rank=ranks(Purchased=2, NonCareer=2))
    + xml("CharSkill", Key="LTSABER", Rank=ranks(Career=1), CharKeyOverride="WIL")
    + xml("CharSkill", Key="COOL", Rank=""),
    Specializations=specialization(("FORCERAT", "true"), ("PARRY", "true"), ("SIXSENSE", "true"))
    + specialization(("PARRY", "true"), ("SIXSENSE", "true"), ("REFLECT", "false")),
    ForcePowers=tree("MOVE", "BASIC* BASIC BASIC BASIC", "MAGNITUDE STRENGTH* RANGE* RANGE*")
    + tree("BIND", "BASIC BASIC BASIC BASIC"),
    Weapons=carried("BLASTPIS") + xml("CharWeapon", Key="UNARMED"),
    Morality=xml("MoralityValue", "50"),
)


def test_a_character_has_the_sum_of_each_figure_and_only_what_was_bought():
    found = read(JEDI)
    assert found.sheet == {
        **{"name": "Tavi Orn", "type": "pc", "willpower": 4, "force_rating": 2},
        **dict.fromkeys(("brawn", "agility", "intellect", "cunning", "presence"), 2),
        **{"soak": 3, "wound_threshold": 14, "strain_threshold": 13},
        "ranged_defense": 1,  # and Sixth Sense makes it 2
        "skills": {"discipline": 2, "lightsaber": 1},
        "based_on": {"lightsaber": "willpower"},
        "talents": {"parry": 2, "sixth_sense": 1},
        "powers": {"move": {"strength": 1, "range": 2}},
        "weapons": {
            "blaster_pistol": {
                **{"skill": "ranged_light", "damage": 6, "critical": 3, "range": "medium"},
                "qualities": {"stun_setting": 1},
            }
        },
    }
    assert not found.remarks
    assert {path.partition(".")[0] for path in found.sources} == found.sheet.keys() - {"name"}


def test_any_letter_case_and_a_namespace_give_the_same_sheet():
    assert read(JEDI.lower()).sheet == read(JEDI).sheet | {"name": "tavi orn"}
    assert read(JEDI.replace("<Character>", '<Character xmlns="urn:x">')) == read(JEDI)


def test_a_wide_box_counts_once_and_two_like_boxes_side_by_side_count_twice():
    seek = tree(
        "SEEK",
        "BASICPOWER* BASICPOWER* BASICPOWER* BASICPOWER*",
        "MAGNITUDE* MAGNITUDE* CONTROL1* CONTROL1*",
        "STRENGTH MAGNITUDE* MAGNITUDE* MAGNITUDE*",
        name="Suchen",
    )
    powers = read(character(ForcePowers=seek)).sheet["powers"]
    assert powers == {"seek": {"magnitude": 3, "skills": 1}}


def test_an_unknown_power_is_kept_and_an_unknown_upgrade_is_named():
    trees = tree("USER1", "BASIC*", name="Wither") + tree("SENSE", "BASIC*", "CONTROL9* CONTROL2*")
    found = read(character(ForcePowers=trees))
    assert found.sheet["powers"] == {"wither": {}, "sense": {"thoughts": 1}}
    assert found.sources["powers.wither"].of_the_force
    (remark,) = found.remarks
    assert '"SENSECONTROL9" is left out' in remark


def test_there_is_a_key_for_every_skill_talent_and_control_that_the_rules_play():
    assert set(keys.SKILLS.values()) >= SKILLS.keys()
    assert set(keys.TALENTS.values()) >= TALENTS.keys()
    assert set(keys.POWERS.values()) >= TREES.keys()
    plain = {"range", "magnitude", "strength", "duration", "mastery"}
    for id, power in TREES.items():
        assert set(keys.CONTROLS[id].values()) == power.upgrades.keys() - plain
    assert all(map(stock_weapons.by_key, keys.HILTS.values()))


def test_an_adversary_has_whatever_is_listed_though_nothing_is_marked_as_bought():
    listed = {"MISDIRBASIC": 0, "MISDIRRANGE": 2, "MISDIRCONTROL2": 0, "ENHANCECONT0": 1}
    sheet = read(
        adversary(
            Talents=xml("CharTalent", Key="ADV", Purchased="false", Ranks=2)
            + xml("CharTalent", Key="FORCERAT", Ranks=3),
            Attributes=attributes(ForceRating=ranks(Talent=3)),
            ForceAbilities="".join(
                xml("CharForceAbility", Key=key, Row=0, Col=0, Upgrades=n)
                for key, n in listed.items()
            ),
            Abilities=xml("AdvAbility", Name="Dark Side Force User"),
            Silhouette=2,
        )
    ).sheet
    assert (sheet["force_rating"], sheet["talents"]) == (3, {"adversary": 2})
    assert sheet["powers"] == {"misdirect": {"range": 2, "illusion": 1}, "enhance": {"maneuver": 1}}
    assert (sheet["type"], sheet["dark_side"], sheet["silhouette"]) == ("nemesis", True, 2)


def test_a_minion_has_group_skills_and_no_use_for_the_strain_that_the_file_gives_it():
    wounds = attributes(WoundThreshold=ranks(Starting=10, Char=2, Purchased=-7))
    text = adversary(Type="Minion", Skills=xml("CharSkill", Key="RANGHVY"), Attributes=wounds)
    sheet = read(text).sheet
    assert (sheet["group_skills"], sheet["wound_threshold"]) == (["ranged_heavy"], 5)
    assert "strain_threshold" not in sheet


@pytest.mark.parametrize(
    ("parts", "field", "value"),
    [
        ({"Species": xml("SpeciesKey", "DROID")}, "kind", "droid"),
        ({"Species": xml("SpeciesKey", "JAWA")}, "silhouette", 0),
        ({"Morality": xml("MoralityValue", "29")}, "dark_side", True),
        ({"Morality": xml("MoralityValue", "30")}, "dark_side", None),
    ],
)
def test_species_and_morality_give_a_character_its_nature(parts, field, value):
    assert read(character(**parts)).sheet.get(field) == value


def test_a_companion_lends_its_owner_nothing():
    found = read(character(NPCs=adversary(Talents=xml("CharTalent", Key="ADV"), Silhouette=3)))
    assert found.sheet == read(character()).sheet
    assert found.remarks == ['Its companions are not read: "Ash Warden".']


def test_a_lightsaber_takes_its_figures_from_its_crystal_and_its_hilt():
    crystal = {"DAMSET": 7, "CRITSET": 3, "BREACH": 1, "DAMADD": 2, "CRITSUB": 1}
    weapons = carried("LTSABERSHOTOHILT", "Ember", **crystal) + carried("LTSABERBASICHILT")
    found = read(character(Weapons=weapons))
    assert found.sheet["weapons"] == {
        "ember": {
            **{"skill": "lightsaber", "damage": 8, "critical": 2, "range": "engaged"},
            "qualities": {"accurate": 1, "breach": 1},
        }
    }
    assert found.remarks == [
        'The weapon "LTSABERBASICHILT" is left out: it is a hilt with no crystal.'
    ]


def test_attachments_change_a_stock_weapon():
    mods = {"SUPERIOR": 0, "USERANGLT": 1, "RANGEREDMED": 1, "PIERCE": 2, "NOSTUN": 1}
    weapons = read(character(Weapons=carried("BLASTRIF", **mods))).sheet["weapons"]
    assert weapons["blaster_rifle"] == {
        **{"skill": "ranged_light", "damage": 10, "critical": 3, "range": "medium"},
        "qualities": {"superior": 1, "pierce": 2},
    }


def test_a_custom_weapon_has_its_own_figures_and_one_with_only_a_key_is_named():
    claws = xml(
        "AdvWeapon",
        **{"Name": "Claws", "SkillKey": "BRAWL", "Damage": 0, "DamageAdd": 2, "Crit": 3},
        RangeValue="wrEngaged",
        Descriptors=xml("Descriptor", Key="VICIOUS", Count=2),
    )
    own = xml("CustomWeap", Name="Zapper", SkillKey="RANGLT", Damage=4, Range="Short")
    found = read(
        adversary(SpecialWeapons=claws, Weapons=xml("CharWeapon", own) + carried("USERWEAP2"))
    )
    assert found.sheet["weapons"] == {
        "zapper": {"skill": "ranged_light", "damage": 4, "range": "short"},
        "claws": {
            **{"skill": "brawl", "damage": 2, "adds_brawn": True, "critical": 3},
            **{"range": "engaged", "qualities": {"vicious": 2}},
        },
    }
    assert found.remarks == [
        'The file has no figures for these weapons, so they are left out: "USERWEAP2".'
    ]


def test_a_bad_skill_is_named_and_the_rest_load():
    skills = {"COOL": ranks(Career="x"), "MED": ranks(Career=1, Borrowed=2)}
    rows = "".join(xml("CharSkill", Key=key, Rank=rank) for key, rank in skills.items())
    found = read(character(Skills=rows))
    assert found.sheet["skills"] == {"medicine": 1}
    assert '"COOL" is left out' in found.remarks[0]
    assert found.remarks[1] == '"BorrowedRanks" of "MED" is unknown, and is not counted.'


def test_a_threshold_that_the_file_lacks_gets_a_remark_and_no_source():
    found = read(character(Attributes=attributes(StrainThreshold="")))
    assert "strain_threshold" not in found.sheet.keys() | found.sources.keys()
    assert found.remarks == ["Its strain threshold is not filled in, so the usual one is used."]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (character(Characteristics=scores(CUN="")), "Cunning is missing"),
        (character(Characteristics=scores(BR=ranks(Species="2.5"))), "not a whole number"),
        (xml("Character", Name="From another program"), "holds no character"),
        (xml("CharVehicle", Name="Skiff"), "holds no character"),
    ],
    ids=["no cunning", "half a rank", "another program", "vehicle"],
)
def test_a_file_that_is_no_whole_character_is_refused_with_the_reason(text, reason):
    with pytest.raises(Invalid, match=reason):
        read(text)


def test_a_listed_talent_does_not_buy_an_adversary_the_rest_of_its_trees():
    trees = specialization(("PARRY", "true"), ("REFLECT", "false"))
    text = adversary(Specializations=trees, Talents=xml("CharTalent", Key="ADV"))
    assert read(text).sheet["talents"] == {"parry": 1, "adversary": 1}
