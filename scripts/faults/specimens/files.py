"""A file of each format that Kyberlink reads. Every one is constructed."""

import json
from importlib.resources import files

from kyberlink_server import house_rules
from kyberlink_server.practice.worlds import WORLDS

from . import Json, commands

_SWORD = {
    "type": "melee_weapon",
    "usage": "Swung",
    "reach": "1",
    "damage": {"type": "burn", "base": "8d", "armor_divisor": 5},
    "defaults": [{"type": "skill", "name": "Force Sword"}],
    "calc": {"level": 15, "damage": "8d(5) burn", "parry": "11"},
}
_GCS = {
    "version": 5,
    "profile": {"name": "Sera", "weight": "132 lb"},
    "settings": {"body_type": {"locations": [{"id": "torso", "calc": {"dr": {"all": 4}}}]}},
    "attributes": [
        {"attr_id": id, "calc": {"value": 12, "current": 11}}
        for id in ("st", "dx", "iq", "ht", "will", "per", "basic_move", "hp", "fp")
    ],
    "traits": [{"name": "Gifts", "children": [{"name": "Force Talent", "levels": 2}]}],
    "skills": [
        {"name": "Confuse", "points": 2, "calc": {"level": 14, "rsl": "Will+2"}},
        {"name": "Guns", "specialization": "@a@", "replacements": {"a": "Pistol"}, "points": 1},
    ],
    "equipment": [{"description": "Sword", "equipped": True, "quantity": 1, "weapons": [_SWORD]}],
    "calc": {"basic_lift": "24 lb", "dodge": [9, 8, 7, 6, 5]},
}
_PIKE = {"name": "Pike", "skill": "Melee", "damage": 7, "critical": 3, "range": "Engaged"}
_ADVERSARY = {
    "name": "Warden",
    "type": "Nemesis",
    "characteristics": dict.fromkeys(
        ("Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence"), 3
    ),
    "derived": {"soak": 4, "wounds": 17, "strain": 15, "defence": [2, 1]},
    "skills": {"Discipline": 3, "Ranged: Light": 1},
    "talents": ["Adversary 2", {"name": "Force Rating 3", "description": "Strong"}],
    "abilities": ["Force Power: Unleash", "Silhouette 2"],
    "weapons": ["Blaster pistol", _PIKE | {"qualities": ["Pierce 2"]}],
    "tags": ["creature"],
}
_SCORES = "".join(
    f"<CharCharacteristic><Key>{key}</Key><Rank><SpeciesRanks>2</SpeciesRanks></Rank>"
    "</CharCharacteristic>"
    for key in ("BR", "AG", "INT", "CUN", "WIL", "PR")
)
_FIGURES = "".join(
    f"<{tag}><StartingRanks>2</StartingRanks></{tag}>"
    for tag in ("SoakValue", "WoundThreshold", "StrainThreshold", "ForceRating")
)
_OGGDUDE = f"""<Character><Description><CharName>Tavi</CharName></Description>
<Characteristics>{_SCORES}</Characteristics><Attributes>{_FIGURES}</Attributes>
<Skills><CharSkill><Key>DISC</Key><Rank><PurchasedRanks>2</PurchasedRanks></Rank></CharSkill></Skills>
<Specializations><CharSpecialization><Talents><CharTalent><Key>PARRY</Key>
<Purchased>true</Purchased></CharTalent></Talents></CharSpecialization></Specializations>
<ForcePowers><CharForcePower><Key>MOVE</Key><ForceAbilities><CharForceAbility><Key>MOVEBASIC</Key>
<Purchased>true</Purchased><Col>0</Col><Row>0</Row></CharForceAbility></ForceAbilities>
</CharForcePower></ForcePowers><Weapons><CharWeapon><ItemKey>BLASTPIS</ItemKey>
<PurchasedAttachments><CharItemAttachment><AllMods><Mod><Key>DAMADD</Key><Count>1</Count></Mod>
</AllMods></CharItemAttachment></PurchasedAttachments></CharWeapon></Weapons>
<Morality><MoralityValue>50</MoralityValue></Morality></Character>"""


def characters(ruleset: str) -> list[object]:
    """Data that is to be saved as JSON, or a file's bytes."""
    world = WORLDS[ruleset]
    effect = {"name": "Gift", "changes": [{"key": "system.x", "mode": 2, "value": "1"}]}
    hero = next(actor for actor in world.contents()["Actor"] if actor["name"] == world.hero)
    export = hero | {"_stats": {"systemId": world.exports.ids[0]}, "effects": [effect]}
    typed = (files("kyberlink_server.sheets") / "templates" / f"{ruleset}.toml").read_bytes()
    own = {"ruleset": ruleset, "characters": commands.setup(ruleset)["characters"]}
    others: dict[str, list[object]] = {"gurps": [_GCS], "ffg": [[_ADVERSARY], _OGGDUDE.encode()]}
    return [export, own, typed, *others.get(ruleset, [])]


def rules(ruleset: str) -> bytes:
    return house_rules.example(ruleset).encode()


def scenario(ruleset: str) -> Json:
    characters = {"jedi": {"at": [0, 0], "side": "rebels"}, "guard": {"npc": True, "sheet": {}}}
    _, *steps = commands.opening(ruleset)
    own = {"seed": 7, "house_rules": {"ruleset": ruleset}, "table": {"open_numbers": True}}
    return {"ruleset": ruleset, "characters": characters, "steps": steps, **own}


def saved(content: object) -> bytes:
    return content if isinstance(content, bytes) else json.dumps(content, default=repr).encode()
