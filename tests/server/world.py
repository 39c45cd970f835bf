"""A Foundry world and its leading tab, in a few lines: it reports, and carries out orders."""

import copy
import html
import itertools
import json
import re
from random import Random

from kyberlink_server.foundry.bridge import Bridge
from kyberlink_server.practice.worlds import WORLDS
from kyberlink_server.systems import system_of
from kyberlink_server.tables import LiveTable
from tests.server.actors import reported, reported_message, reported_settings
from tests.server.stopwatch import Stopwatch

WHO, SCENE = "Actor.hero", "Scene.dock"
TOKEN, OTHER = f"{SCENE}.Token.hero", f"{SCENE}.Token.other"
IDS = itertools.count()


class World:
    """It has one actor with one token, and perhaps a bystander whose sheet takes no orders."""

    def __init__(self, journal, system, actor, settings=(), ruleset=""):
        self.journal, self.system, self.actor, self.ruleset = journal, system, actor, ruleset
        self.settings, self.counted, self.applied = dict(settings), {}, 0
        self.effects, self.warnings, self.bystander = [], [], None
        self.calls, self.news, self.hidden, self.online = [], [], set(), ["gm", "player"]
        self.combats, self.editing, self.others = [], False, []  # `others` are the bystander's
        self.offered = sorted({*system_of(system).statuses, *_imitated(system)})
        self.time = 0
        self.restart()

    def restart(self, dice=None):
        self.table, self.stopwatch = (
            LiveTable("cantina", self.journal, dice or Random(1)),
            Stopwatch(),
        )
        self.bridge = Bridge(self.table, self._told, self.stopwatch.sleep)

    def _told(self, sid, event, data):
        self.news += [data] if event == "attack" else []

    async def report(self):
        """The orders are not carried out, as when the reply is lost."""
        await self.bridge.join("tab", {"system": self.system})
        world = {
            **{"system": self.system, "existing": [WHO, SCENE], "ruleset": self.ruleset},
            **{"settings": reported_settings(self.system, self.settings), "counted": self.counted},
            **{"statuses": self.offered, "combats": self.combats},
        }
        world["time"] = self.time
        actor = reported(self.system, self._live()) | {"editing": self.editing}
        token = {"name": "Hero", "scene": SCENE, "actor": WHO, "x": 0, "y": 0}
        facts = {
            "scenes": {SCENE: {"name": "Dock", "size": 100, "distance": 1, "units": "m"}},
            "tokens": {TOKEN: token},
            "actors": {WHO: actor | {"effects": self.effects, "applied": self.applied}},
        }
        if self.bystander:
            facts["tokens"][OTHER] = token | {"name": "Pupil", "actor": OTHER, "x": 100}
            facts["actors"][OTHER] = reported(self.system, self.bystander) | {
                "effects": self.others
            }
        for uuid in self.hidden:
            facts["tokens"][uuid] = facts["tokens"][uuid] | {"hidden": True}
        world["existing"] += [combat["combat"] for combat in self.combats]
        orders = await self.bridge.sync("tab", {"fresh": True, "world": world, **facts})
        self.warnings += orders["warnings"]
        return orders

    def _live(self):
        """The actor with what our modifiers add."""
        actor = copy.deepcopy(self.actor)
        for effect in self.effects:
            for key, by in {} if effect.get("disabled") else effect.get("adds", {}).items():
                *parents, last = key.split(".")
                holder = actor
                for parent in parents:
                    holder = holder.setdefault(parent, {})
                holder[last] = int(holder.get(last) or 0) + by
        return actor

    async def settle(self):
        for _ in range(5):
            orders = await self.report()
            if not (orders["sheets"] or orders["counts"] or orders["effects"]):
                return
            self.obey(orders)
        raise AssertionError("The orders never stop.")

    def obey(self, orders):
        for order in orders["sheets"]:
            self.applied = order["number"]
            for path, by in order["by"].items():
                self[path] = int(self[path] or 0) + by
            if level := order.get("level"):
                now, to = self[level["path"]], level["to"]
                self[level["path"]] = to if now == level["from"] else max(now, to)
        for order in orders["counts"]:
            self.counted[order["setting"]] = order["number"]
            self.settings[order["setting"].partition(".")[2]] += order["by"]
        for order in orders["effects"]:
            effects = self.effects if order["uuid"] == WHO else self.others
            effects[:] = [e for e in effects if e["id"] not in order["remove"]]
            effects += [{"id": f"e{next(IDS)}", "statuses": []} | _as_fact(e) for e in order["add"]]
            for change in order["update"]:
                next(e for e in effects if e["id"] == change["_id"]).update(_as_fact(change))
            for own in order["switch"]:
                effects += [{"id": f"e{next(IDS)}", "statuses": [own["id"]], "ours": own["status"]}]
            self.calls += [(call["method"], call["value"]) for call in order["calls"]]

    def show(self, status, **more):
        self.effects.append({"id": f"e{next(IDS)}", "statuses": [status], **more})

    @property
    def icons(self):
        return sorted(status for effect in self.effects for status in effect["statuses"])

    @property
    def modifiers(self):
        """By the effect's name, its changes."""
        lent = (effect for effect in self.effects if effect.get("bearing"))
        return {e["name"]: {c["key"]: c["value"] for c in e["changes"]} for e in lent}

    async def attack(self, message, *, by=OTHER, on=(TOKEN,), player=None, **more):
        """Post a chat message with targets. Returns what the GM's tabs are told, if anything."""
        speaker = {"scene": SCENE.partition(".")[2], "token": by.rpartition(".")[2]}
        fact = {"id": f"m{next(IDS)}", "author": player or "gm", "speaker": speaker}
        fact |= {"private": False, "online": self.online}
        fact |= {"parts": reported_message(self.system, message)} | more
        self.news.clear()
        await self.ask("attack", player=player, targets=on, message=fact)
        return self.news[-1] if self.news else None

    async def prompts(self, player=None):
        return (await self.ask("attacks", player=player))["html"]

    async def buttons(self, player=None):
        """What each of a viewer's reaction buttons would send."""
        found = re.findall(r'data-do="meet_attack" data-args="(.*?)"', await self.prompts(player))
        return [json.loads(html.unescape(args)) for args in found]

    async def react(self, label, player=None):
        [args] = [args for args in await self.buttons(player) if args["reaction"] == label]
        reply = await self.ask("meet_attack", player=player, **args)
        assert reply["ok"], reply
        await self.settle()

    def __getitem__(self, path):
        value = self.actor
        for key in path.split("."):
            value = value[key]
        return value

    def __setitem__(self, path, value):
        parent, _, key = path.rpartition(".")
        self[parent][key] = value

    async def edit(self, path, value):
        self[path] = value
        await self.settle()

    async def send(self, do, **fields):
        reply = await self.table.command({"id": f"c{next(IDS)}", "do": do} | fields)
        assert reply["ok"], reply
        return reply

    async def ask(self, do, form=None, *, player=None, targets=(), **args):
        """As a window or a card would."""
        request = {"do": do, "id": f"r{next(IDS)}", "token": TOKEN, "targets": targets}
        return await self.bridge.request(
            request | {"player": player, "form": form or {}, "args": args}
        )

    async def play(self, do, **fields):
        reply = await self.send(do, **fields)
        await self.settle()
        return reply

    async def hero(self):
        return (await self.send("look"))["characters"][WHO]

    async def statuses(self):
        return set((await self.hero())["statuses"])


def _imitated(system):
    imitations = (world.system for world in WORLDS.values() if world.system.id == system)
    return [status["id"] for imitation in imitations for status in imitation.statuses]


def _as_fact(data):
    fact = {field: data[field] for field in ("name", "img", "statuses", "changes") if field in data}
    fact |= data.get("flags", {}).get("kyberlink", {})
    if "status" in fact:
        fact["ours"] = fact.pop("status")
    if "changes" in data:
        numeric = [change for change in data["changes"] if isinstance(change["value"], int)]
        keys = {change["key"] for change in numeric}
        fact["adds"] = {key: sum(c["value"] for c in numeric if c["key"] == key) for key in keys}
    return fact
