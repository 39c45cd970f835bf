"""What a GM's tab sends: reports of a small world, and every request that its windows offer."""

import base64
import json
from collections.abc import Awaitable, Callable, Iterable
from html.parser import HTMLParser
from itertools import count
from typing import Any

from kyberlink_server.foundry.gm_panel.window import TABS
from kyberlink_server.practice.worlds import WORLDS
from kyberlink_server.systems import system_of

from .. import require
from . import Json, files
from .commands import status_in

Emit = Callable[[str, Any], Awaitable[Json]]

SCENE, COMBAT = "Scene.dock", "Combat.fight"
HERO, FOE, OTHER = (f"{SCENE}.Token.{name}" for name in ("hero", "foe", "other"))
OWNERS = {HERO: ["leia"], FOE: [], OTHER: ["han"]}

_SHOT = base64.b64encode(b'{"type": "attack", "name": "Blaster", "isRanged": true}').decode()
_WEAPON = {"name": "Blaster", "type": "weapon", "system": {"skill": {"value": "Ranged: Light"}}}
# Each system's reader takes the parts that it knows.
_ATTACK = {
    "content": f'<p class="roll-message"><a class="gurpslink" data-action="{_SHOT}"></a>'
    '<b class="success"></b></p>',
    "rolls": {"0": {"ffg": {"success": 2}, "data": _WEAPON}},
    "flags": {"od6s": {"subtype": "rangedattack", "total": 15, "source": "Blaster"}},
}
_MESSAGE = {"id": "shot", "author": "gm", "private": False, "online": ["gm", "leia", "han"]}
_MESSAGE |= {"speaker": {"scene": "dock", "token": "foe"}, "parts": _ATTACK}


def report(ruleset: str) -> Json:
    world = WORLDS[ruleset]
    contents, system = world.contents(), system_of(world.system.id)
    hero = next(actor for actor in contents["Actor"] if actor["name"] == world.hero)
    foe = next(actor for actor in contents["Actor"] if len(actor["ownership"]) == 1)
    stored = {f"{system.id}.{key}": value for key, value in world.system.settings.items()}
    stored |= contents.get("settings", {})
    region = {"uuid": f"{SCENE}.Region.pit", "name": "Pit", "polygons": [[0, 0, 90, 0, 0, 90]]}
    scene = {"name": "Dock", "size": 100, "distance": 1, "units": "m", "square": True}
    scene |= {"walls": [{"c": [900, 0, 900, 300]}], "bounds": [0, 0, 2000, 2000]}
    return {
        "fresh": True,
        "world": {
            **{"system": system.id, "ruleset": ruleset, "time": 0, "existing": [SCENE, COMBAT]},
            "combats": [{"combat": COMBAT, "round": 1, "combatant": "foe", "token": FOE}],
            "tracker": {"combat": COMBAT, "places": [{"id": "foe", "token": FOE}]},
            "settings": {id: stored[id] for id in system.wanted()["settings"] if id in stored},
            "statuses": sorted(system.statuses),
        },
        "scenes": {SCENE: scene | {"regions": [region]}},
        "tokens": {
            uuid: {"name": uuid.rpartition(".")[2], "scene": SCENE, "actor": uuid}
            | {"x": 100 * n, "y": 0, "elevation": 0, "disposition": 1 if owners else -1}
            for n, (uuid, owners) in enumerate(OWNERS.items())
        },
        "actors": {
            uuid: _fact(hero if uuid == HERO else foe) | {"owners": owners}
            for uuid, owners in OWNERS.items()
        },
        "turns": [],
        "carded": 0,
    }


def _fact(actor: Json) -> Json:
    kept = ("name", "type", "system")
    items = [{key: item[key] for key in kept} for item in actor["items"]]
    effect = {"id": "e", "statuses": ["marked"], "name": "Marked", "adds": {"system.x": 1}}
    return {key: actor[key] for key in kept} | {"items": items, "effects": [effect], "applied": 0}


class _Page(HTMLParser):
    """A window's form as it opens, and what each of its controls would send."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.form: dict[str, str | bool] = {}
        self.presses: list[tuple[str, Json]] = []
        self._list = ""
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {key: value or "" for key, value in attrs}
        name, kind = given.get("name", ""), given.get("type")
        if "data-do" in given:
            self.presses.append((given["data-do"], json.loads(given.get("data-args", "{}"))))
        if tag == "select":
            self._list = name
        elif tag == "option" and ("selected" in given or not self.form.get(self._list)):
            self.form[self._list] = given.get("value", "")
        elif tag == "input" and (kind != "radio" or "checked" in given):
            self.form[name] = "checked" in given if kind == "checkbox" else given.get("value", "")


class Tab:
    _ids = count()

    def __init__(self, ruleset: str, emit: Emit) -> None:
        self.ruleset, self.emit, self.report = ruleset, emit, report(ruleset)
        self.card = ""  # the latest. Its id differs from table to table

    def request(self, do: str, **fields: object) -> Json:
        usual = {"id": f"r{next(self._ids)}", "scene": SCENE, "token": HERO, "targets": [FOE]}
        return {"do": do, "player": None, "form": {}, "args": {}} | usual | fields

    async def open(self, *, fighting: bool = True) -> None:
        """Leaves effects, a zone, an undone action, an attack to meet and an NPC's turn."""
        if not fighting:
            self.report["world"]["combats"] = []
        await self._must("join", {"system": self.report["world"]["system"]})
        await self._must("sync", self.report)
        status = status_in(self.ruleset)
        for command in (
            {"do": "configure", "table": {"temperaments": {"shy": {"name": "Shy"}}}},
            {"do": "add_zone", "at": [50, 50], "level": 1, "radius": 3, "scene": SCENE},
            {"do": "impose", "target": OTHER, "status": status, "seconds": 600},
            {"do": "impose", "target": HERO, "status": status},
            {"do": "undo"},
        ):
            await self._must("command", command | {"id": f"c{next(self._ids)}"})
        self.card = (await self._must("sync", self.report))["cards"][-1]["id"]
        attack = self.request("attack", targets=[HERO], args={"message": _MESSAGE})
        await self._must("request", attack)

    async def requests(self, served: Iterable[str]) -> list[Json]:
        """Some for every name, as the GM would send them. Asking for them changes nothing."""
        powers = (await self._must("request", self.request("macro_powers")))["data"]
        windows = [
            *(self.request("powers", form={"power": power["id"]}) for power in powers),
            *(self.request("gm_screen", form={"tab": tab}) for tab in TABS),
            *(self.request("force_sheet", token=token) for token in (HERO, FOE)),
            *map(self.request, ("npcs", "npc_turn", "temperaments", "forecast", "questions")),
            self.request("attacks", player="leia"),
        ]
        found = [*windows, *self._unlisted(powers[0]["id"])]
        for window in windows:
            page = _Page((await self._must("request", window))["html"])
            form = window["form"] | page.form
            found.append(window | {"form": form})
            filled = {name: "2" if value == "" else value for name, value in form.items()}
            for do, args in page.presses:
                found += [window | {"do": do, "args": args, "form": one} for one in (form, filled)]
        named = {request["do"] for request in found}
        return found + [self.request(name) for name in served if name not in named]

    def _unlisted(self, power: str) -> list[Json]:
        """What the module sends by itself, and the buttons that no window shows just now."""
        card, status = self.card, status_in(self.ruleset)
        call = {"given": {"power": power, "targets": [FOE], "options": {}}}
        threat = {"message": "shot", "target": HERO}
        arguments: dict[str, Json] = {
            "attack": {"message": _MESSAGE},
            "decline_attack": threat,
            "withdraw_attack": threat,
            "meet_attack": threat | {"reaction": "Parry"},
            "card": {"card": card},
            "offer": {"card": card, "offer": 0},
            "answer": {"question": "00000009.00001", "choice": "none"},
            "release": {"power": power},
            "dismiss": {"status": status},
            "macro_use": call,
            "macro_odds": call,
            "macro_release": {"given": {"power": power}},
            "macro_open": {"given": {"window": "powers", "power": power}},
            "drop_file": _upload(files.characters(self.ruleset)[1]),
            "load_house_rules": _upload(files.rules(self.ruleset)),
            "reset_value": {"path": "name"},
            "map_name": {"name": "gift", "nothing": True},
            "forget_name": {"name": "gift"},
            "tick": {"path": "powers.move.range", "owned": 1},
            "count": {"common": "destiny.light", "by": 1},
            "undo_turn": {"number": 1, "sure": True},
            "switch": {"ruleset": self.ruleset, "sure": True},
        }
        unit = self.request("explain_unit", form={"unit.ell": "2"}, args={"unit": "ell"})
        return [unit, *(self.request(do, args=args) for do, args in arguments.items())]

    def check(self) -> Json:
        facts = self.report
        return {
            **{key: facts["world"][key] for key in ("system", "settings", "statuses")},
            "actors": [facts["actors"][FOE]],
            "scene": facts["scenes"][SCENE],
            "token": facts["tokens"][HERO],
            "message": _MESSAGE,
        }

    async def _must(self, event: str, data: Json) -> Json:
        reply = await self.emit(event, data)
        require(reply["ok"], f"A valid {event} was refused: {reply}, for {data!r:.200}")
        return reply


def _upload(content: object) -> Json:
    return {"name": "mine", "base64": base64.b64encode(files.saved(content)).decode()}
