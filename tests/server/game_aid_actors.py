"""Constructed actors and messages of GURPS Game Aid. None is a real export."""

import base64
import copy
import json

from tests.server.actors import item

SCORES = {"ST": 11, "DX": 13, "IQ": 12, "HT": 12, "WILL": 14, "PER": 13}


def listing(entries):
    return {f"{n:05}": entry for n, entry in enumerate(entries)}


def jedi(skills=(), ads=(), **system):
    """In the layout of 0.18, as the system has loaded it."""
    data = {
        "attributes": {name: {"import": n, "value": n} for name, n in SCORES.items()},
        "_source": {"attributes": {"ST": {"import": SCORES["ST"]}}},
        "HP": {"value": 11, "max": 11},
        "FP": {"value": 12, "max": 12},
        "skills": listing({"name": name, "level": n} for name, n in dict(skills).items()),
        "ads": listing({"name": name} for name in ("Force Sensitive", *ads)),
        "hitlocations": listing([{"where": "Torso", "import": 0}]),
        "traits": {"weight": "60 kg"},
        "conditions": {"maneuver": "undefined"},
    }
    return {"name": "Ilo", "type": "character", "system": data | system, "items": []}


def knight():
    """In the layout of 1.0, as it is stored."""
    swing = {
        **{"_id": "swing00000000000", "type": "meleeAttack", "name": "", "mode": ""},
        **{"importedLevel": 15, "damage": ["8d(5) burn"], "reach": {"min": 1, "max": 2}},
        **{"parry": {"canParry": True, "modifier": 1}, "block": {"canBlock": False}},
    }
    sling = {
        **{"_id": "sling00000000000", "type": "rangedAttack", "importedLevel": 9},
        **{"damage": ["sw pi"], "range": {"halfDamage": 6, "max": 10, "musclePowered": True}},
    }

    def gear(name, action, *, equipped=True):
        actions = {action["_id"]: action}
        return item("equipment", name, equipped=equipped, _carried=True, actions=actions)

    system = {
        "attributes": {name: {"importedValue": n, "value": 10} for name, n in SCORES.items()},
        "HP": {"damage": 2, "min": 0, "max": 11},
        "FP": {"damage": 0, "min": 0, "max": 12},
        "basicmove": {"value": 6},
        "dodge": {"value": 9},
        "additionalresources": {"currentEncumbrance": 1},
        "hitlocationsV2": {"torso00000000000": {"where": "Torso", "importedDR": 2, "drMod": 1}},
        "profile": {"title": "Knight errant", "weight": "60 kg"},
        "conditions": {"maneuver": None, "self": {"modifiers": []}},
    }
    items = [
        item("feature", "Force Sensitive", level=None),
        item("feature", "Force Talent", level=2),
        item("feature", "Force Resistance", level=3, disabled=True),
        item("skill", "Guns", importedLevel=13, specialization="Pistol", relativelevel="DX+0"),
        item("spell", "Choke", importedLevel=15, relativelevel="Will+1"),
        gear("Force Sword", swing),
        gear("Sling", sling),
        gear("Spare Sword", swing, equipped=False),
    ]
    return {"name": "Ilo Brandt", "type": "character", "system": system, "items": items}


def loaded(actor):
    """An actor of 1.0 with what the system works out. Only the source of a collection is sent."""
    live = copy.deepcopy(actor)
    system = live["system"]
    system["_source"] = {"hitlocationsV2": system.pop("hitlocationsV2")}
    for attribute in system["attributes"].values():
        attribute["value"] = attribute["importedValue"]
    system["encumbrance"] = [{"level": n, "current": n == 1, "dodge": 4} for n in range(5)]
    for owned in live["items"]:
        owned["system"]["_source"] = {"actions": owned["system"].pop("actions", {})}
    return live


def rolled(name, outcome="success", *, type="attack", melee=False):
    """The chat message of a roll against a level."""

    def link(type, melee, ranged):
        action = {"type": type, "name": name, "isMelee": melee, "isRanged": ranged}
        packed = base64.b64encode(json.dumps(action, ensure_ascii=False).encode()).decode()
        return f"<span class='gga-app gurpslink' data-action='{packed}'>{name}</span>"

    content = (
        f"<div class='roll-message gga-chat-message'><div class='prefix'>"
        f"{link(type, melee, not melee)} (12)</div><span class='roll-value'>9</span>"
        f"<span class='{outcome}'>Erfolg!</span>{link('attackdamage', True, True)}</div>"
    )
    return {"content": content}
