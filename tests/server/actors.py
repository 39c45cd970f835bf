"""Constructed actors in the game systems' layouts. None is a real export."""

import msgspec

from kyberlink_server.systems import system_of
from kyberlink_server.systems.system import Actor

CHARACTERISTICS = {
    **{"Brawn": 3, "Agility": 2, "Intellect": 1},
    **{"Cunning": 2, "Willpower": 4, "Presence": 2},
}
PIPS = {"agi": 10, "kno": 6, "mec": 7, "per": 9, "str": 8, "tec": 6, "met": 0}


def item(type, name, **system):
    return {"type": type, "name": name, "system": system}


def ffg_actor(type="character", *items, stats=(), **system):
    pools = {
        "wounds": {"value": 0, "max": 13},
        "soak": {"value": 4},
        "defence": {"melee": 0, "ranged": 0},
        "forcePool": {"value": 0, "max": 0},
    }
    if type != "rival":
        pools["strain"] = {"value": 0, "max": 14}
    data = {
        "characteristics": {name: {"value": n} for name, n in CHARACTERISTICS.items()},
        "stats": pools | dict(stats),
        **({"conflict": {"value": 0}} if type == "character" else {}),
    }
    return {"name": "Kessa", "type": type, "system": data | system, "items": list(items)}


def d6_actor(type="character", *items, **system):
    data = {
        "attributes": {key: {"base": pips, "mod": 0, "score": 0} for key, pips in PIPS.items()},
        "wounds": {"value": 0},
        "stuns": {"value": 0},
        "fatepoints": {"value": 2},
        "characterpoints": {"value": 5},
        "custom1": "",
        "move": {"value": 10},
    }
    return {"name": "Tavin", "type": type, "system": data | system, "items": list(items)}


def d6_skill(name, attribute, pips, type="skill", **more):
    return item(type, name, attribute=attribute, base=pips, **{"mod": 0} | more)


def reported(system, actor):
    """Only what the system asks the module for, so that a path which it forgets fails a test."""
    wanted = system_of(system).wanted()
    items = [
        owned | {"system": _excerpt(owned["system"], wanted["items"][owned["type"]])}
        for owned in actor["items"]
        if owned["type"] in wanted["items"]
    ]
    return actor | {"system": _excerpt(actor["system"], wanted["paths"]), "items": items}


def reported_settings(system, settings):
    wanted = system_of(system).wanted()["settings"]
    return {id: value for key, value in settings.items() if (id := f"{system}.{key}") in wanted}


def reported_message(system, message):
    return _excerpt(message, system_of(system).wanted()["message"])


def reading(system, actor, settings=()):
    actor = msgspec.convert(reported(system, actor), Actor)
    return system_of(system).read(actor, reported_settings(system, dict(settings)))


def _excerpt(data, paths):
    def copy(source, keys, into):
        key, *rest = keys
        source = {str(n): row for n, row in enumerate(source)} if type(source) is list else source
        for name in source if key == "*" else {key} & source.keys():
            if not rest:
                into[name] = source[name]
            elif isinstance(source[name], dict | list):
                copy(source[name], rest, into.setdefault(name, {}))

    parts = {}
    for path in paths:
        copy(data, path.split("."), parts)
    return parts
