"""A GM's leading tab in a practice world: it reports what has changed, and carries out orders."""

import html
import itertools
import json
import re
from copy import deepcopy
from random import Random
from typing import Any

from kyberlink_rules import GAMES
from kyberlink_rules.core.undo.history import DEEDS_KEPT
from kyberlink_server.practice.worlds import WORLDS
from kyberlink_server.practice.worlds.staging import CELL, FRIENDLY, HOSTILE

from .rounds import Emit, Json, Sample, Spoilt, timed
from .tricks import REST, TRICKS, VICTIMS, ids, squares

SCENE, COMBAT = "Scene.yard", "Combat.fight"
MOST_REPORTS = 12  # after one request
_QUESTION = re.compile(r'kl-default.*? data-do="answer" data-args="(.*?)"')


class Tab:
    def __init__(self, emit: Emit, ruleset: str, rng: Random, *, fighting: bool = False) -> None:
        self._emit, self._ruleset, self._ids = emit, ruleset, ids(rng)
        self._fighting = fighting
        self._uses = self._carded = 0
        self._watch: list[str] = []
        self._unsent: Json = {}
        self.world: Json = {}
        self.scenes: dict[str, Json] = {
            SCENE: {"name": "Yard", "size": CELL, "distance": 1, "units": "m", "square": True}
        }
        self.tokens: dict[str, Json] = {}
        self.actors: dict[str, Json] = {}  # each token has its own, as unlinked ones do

    async def sit_down(self, tokens: int, uses: int = VICTIMS) -> None:
        """Reports the world. Any `uses` follow enough edits to fill the history that undo keeps."""
        practice = WORLDS[self._ruleset]
        contents, system = practice.contents(), practice.system.id
        cast = {actor["name"]: actor for actor in contents["Actor"]}
        for number, (x, y) in zip(range(tokens), squares(), strict=False):
            uuid, actor = f"{SCENE}.Token.{number:03}", cast["Pupil" if number else "Master Oru"]
            self.tokens[uuid] = {"name": actor["name"], "scene": SCENE, "actor": uuid}
            self.tokens[uuid] |= {"x": x * CELL, "y": y * CELL}
            self.tokens[uuid]["disposition"] = HOSTILE if number else FRIENDLY
            self.actors[uuid] = deepcopy(actor) | {"effects": [], "owners": ["player"][number:]}
            for points in self.actors[uuid]["system"].keys() & {"fatepoints", "characterpoints"}:
                self.actors[uuid]["system"][points] = {"value": 0}  # or each roll would stop to ask
        self.world = {"system": system, "time": 0, "existing": [SCENE]}
        self.world["ruleset"] = self._ruleset
        await timed(self._emit, "join", {"system": system})
        self._unsent = {"fresh": True, "world": self.world, "scenes": dict(self.scenes)}
        self._unsent |= {"tokens": dict(self.tokens), "actors": deepcopy(self.actors)}
        await self.settle()
        edit: Json = {"do": "adjust", "actor": next(iter(self.tokens))}
        edit["resource"] = next(iter(GAMES[self._ruleset].resources))
        for number in range(DEEDS_KEPT if uses else 0):
            await self._command(edit | {"by": -1 if number % 2 else 1})
        for _ in range(uses):
            await self.use()

    async def use(self) -> Sample:
        """The press of the button, and every report until the map shows the outcome."""
        victim, (power, options) = self._uses % VICTIMS, TRICKS[self._ruleset]
        hero, *others = self.tokens
        if not victim:
            await self._rest(hero)
        self._uses += 1
        if self._fighting:
            self.begin_round(self._uses)
        await self.settle()
        form = {"power": power} | {f"{power}.{name}": value for name, value in options.items()}
        request = {"do": "use", "id": next(self._ids), "scene": SCENE, "token": hero, "form": form}
        carded = self._carded
        _, pressed = await timed(self._emit, "request", request | {"targets": [others[victim]]})
        spent = Sample(*map(sum, zip(pressed, *await self.settle(), strict=True)))
        if self._carded == carded:
            raise Spoilt("The use left no card.")
        await self._take_defaults()
        return spent

    async def settle(self) -> list[Sample]:
        samples = []
        for _ in range(MOST_REPORTS):
            orders, sample = await self.report()
            samples.append(sample)
            if orders.get("warnings"):
                raise Spoilt(orders["warnings"][0])
            self.obey(orders)
            if not (self._unsent or orders["again"] or orders["cards"]):
                return samples
        raise Spoilt(f"The orders never stop: {orders}")

    async def report(self) -> tuple[Json, Sample]:
        news, self._unsent = self._unsent, {}
        return await timed(
            self._emit, "sync", news | {"watched": self._watch, "carded": self._carded}
        )

    def changed(self, kind: str, uuid: str) -> None:
        facts = {"scenes": self.scenes, "tokens": self.tokens, "actors": self.actors}[kind]
        self._unsent.setdefault(kind, {})[uuid] = deepcopy(facts.get(uuid))

    def change_world(self, **facts: object) -> None:
        self._unsent["world"] = self.world = self.world | facts

    def begin_round(self, number: int) -> None:
        """Everyone is in the combat, and the hero goes first."""
        hero, places = next(iter(self.tokens)), [{"id": id, "token": id} for id in self.tokens]
        turn = {"combat": COMBAT, "round": number, "combatant": hero, "token": hero}
        tracker = {"combat": COMBAT, "places": places}
        self.change_world(existing=[SCENE, COMBAT], combats=[turn], tracker=tracker, fighting=True)

    async def _rest(self, hero: str) -> None:
        self.change_world(existing=[SCENE], combats=[], tracker=None, fighting=False)
        await self.settle()
        await self._command({"do": "end_scene"})
        await self._command({"do": "rest", "seconds": REST, "who": [hero], "passed": True})
        self.change_world(time=self.world["time"] + REST)

    async def _command(self, command: Json) -> Json:
        return (await timed(self._emit, "command", {"id": next(self._ids)} | command))[0]

    async def _take_defaults(self) -> None:
        """Nobody spends a point to better a roll."""
        asking = {"do": "questions", "scene": SCENE}
        while found := _QUESTION.search((await self._emit("request", asking)).get("html", "")):
            answer = json.loads(html.unescape(found[1]))
            await self._command({"do": "answer"} | answer)
            await self.settle()

    def obey(self, orders: Json) -> None:
        self._watch, self._carded = orders["watch"], orders.get("carded", self._carded)
        if orders.get("mark"):
            self.change_world(mark=orders["mark"])
        for order in orders.get("sheets", ()):
            actor = self.actors[order["uuid"]]
            actor["applied"] = order["number"]
            for path, by in order["by"].items():
                *parents, last = path.split(".")
                holder: Any = actor
                for parent in parents:
                    holder = holder.setdefault(parent, {})
                holder[last] = int(holder.get(last) or 0) + by
        for order in orders.get("effects", ()):
            actor = self.actors[order["uuid"]]
            kept = {e["id"]: e for e in actor["effects"] if e["id"] not in order["remove"]}
            for data in order["update"]:
                kept[data["_id"]] = kept[data["_id"]] | _as_reported(data)
            added = zip(order["add"], self._ids, strict=False)
            actor["effects"] = [*kept.values(), *(_as_reported(e) | {"id": id} for e, id in added)]
        for order in itertools.chain(orders.get("sheets", ()), orders.get("effects", ())):
            self.changed("actors", order["uuid"])


def _as_reported(effect: Json) -> Json:
    flags = effect.get("flags", {}).get("kyberlink", {})
    fact = {field: effect[field] for field in ("name", "img", "statuses") if field in effect}
    return fact | {"ours" if flag == "status" else flag: value for flag, value in flags.items()}
