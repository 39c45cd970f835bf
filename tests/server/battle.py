"""A world with several tokens and a turn tracker. It moves both as it is ordered to."""

import html
import json
import re
from random import Random

from kyberlink_rules.core.events import Began
from kyberlink_rules.core.records import Question, Resources
from kyberlink_server.practice.worlds import WORLDS
from tests.server.actors import reported, reported_settings
from tests.server.world import IDS, SCENE, World

COMBAT = "Combat.fight"


class EvenDice(Random):
    """Every die shows the same: a 3 hits a guard's mark, and a guard's Dodge of 8 fails."""

    face = 3

    def randint(self, low, high):
        return self.face


def uuid(name):
    return f"{SCENE}.Token.{name}"


class Battle(World):
    """Each token has its own actor, whose sheet takes no orders. A square is a metre."""

    fresh = True  # each report stands alone, as after a reload

    def __init__(self, journal, game="gurps", dice=None):
        world, self.dice = WORLDS[game], dice or EvenDice()
        self.contents = world.contents()
        stored = self.contents.get("settings", {})
        settings = world.system.settings | {key.partition(".")[2]: v for key, v in stored.items()}
        self.tokens, self.actors, self.walls, self.order, self.defeated = {}, {}, [], [], set()
        self.round, self.turn, self.claims, self.paused = 0, 0, None, False
        self.edges, self.combat, self.other_combats = None, COMBAT, []
        self.cards, self.carded, self.moves, self.summons = {}, 0, [], 0
        self.notices = []  # of secrets
        self.moving, self.passing = True, True  # whether it carries out such orders
        super().__init__(journal, world.system.id, None, settings, game)

    def restart(self):
        if hasattr(self, "bridge"):
            self.bridge.close()
        super().restart(self.dice)

    def _told(self, sid, event, data):
        self.summons += event == "turn"
        self.notices += [data["text"]] if event == "secret" else []

    def add(self, name, model, x, y, disposition=-1, *, player=False, hp=None):
        actor = json.loads(
            json.dumps(next(a for a in self.contents["Actor"] if a["name"] == model))
        )
        if hp:
            actor["system"]["HP"] |= {"value": hp, "max": hp}
        self.actors[name] = reported(self.system, actor) | {"owners": ["player"] * player}
        self.tokens[name] = {"name": name, "scene": SCENE, "actor": uuid(name)}
        self.tokens[name] |= {"x": 100 * x, "y": 100 * y, "disposition": disposition}
        self.order.append(name)

    def at(self, name):
        return self.tokens[name]["x"] / 100, self.tokens[name]["y"] / 100

    @property
    def standing(self):
        return self.round, self.order[self.turn]

    def _turn(self):
        slot = self.order[self.turn]
        who = slot if self.claims is None else self.claims.get((self.round, slot))
        taken = {"combatant": who, "token": uuid(who)} if who else {"combatant": f"slot {slot}"}
        return {"combat": self.combat, "round": self.round, **taken}

    async def report(self):
        await self.bridge.join("tab", {"system": self.system})
        order = self.order[self.turn :] + self.order[: self.turn]
        places = [{"id": n, "token": uuid(n), "defeated": n in self.defeated} for n in order]
        world = {
            **{"system": self.system, "time": 0, "ruleset": self.ruleset, "paused": self.paused},
            "existing": [SCENE, self.combat, *(other["combat"] for other in self.other_combats)],
            "combats": [*[self._turn()] * bool(self.round), *self.other_combats],
            "settings": reported_settings(self.system, self.settings),
            "tracker": {"combat": self.combat, "places": places},
        }
        scene = {"name": "Dock", "size": 100, "distance": 1, "units": "m", "square": True}
        scene["bounds"] = self.edges and [100 * n for n in self.edges]
        facts = {
            "scenes": {SCENE: scene | {"walls": [{"c": [100 * n for n in c]} for c in self.walls]}},
            "tokens": {uuid(name): token for name, token in self.tokens.items()},
            "actors": {uuid(name): actor for name, actor in self.actors.items()},
        }
        report = {"fresh": self.fresh, "world": world, "carded": self.carded, **facts}
        orders = await self.bridge.sync("tab", report)
        assert not orders["warnings"]
        return orders

    async def settle(self):
        while self.obey(await self.report()):
            pass

    def obey(self, orders):
        """Returns whether there is something new to report."""
        self.carded = orders["carded"]
        self.cards |= {
            card["id"]: card["content"] * (not card.get("remove")) for card in orders["cards"]
        }
        moves, order = orders["tokens"] * self.moving, self.passing and orders["tracker"]
        for move in moves:
            name = move["uuid"].rpartition(".")[2]
            self.tokens[name] |= move["update"] | {"applied": move["number"]}
            self.moves.append((self.at(name), move.get("through", False)))
        if order:
            assert (order["round"], order["slot"]) == self.standing
            if back := order.get("back"):
                self.round, self.turn = back["round"], self.order.index(back["slot"])
            elif order.get("claimant"):
                self.claims[self.standing] = order["claimant"]
            else:
                self._step(1)
        return bool(moves or order)

    def _step(self, by):
        rounds, self.turn = divmod(self.turn + by, len(self.order))
        self.round += rounds

    async def begin(self):
        self.round = 1
        await self.settle()

    async def begin_another(self):
        """The first is left standing."""
        self.other_combats.append(self._turn())
        self.combat, self.turn = "Combat.another", 0
        await self.begin()

    async def end_the_other(self):
        first = self.other_combats.pop()
        self.combat, self.round = first["combat"], first["round"]
        self.turn = self.order.index(first["combatant"])
        await self.settle()

    async def step(self, by=1):
        self._step(by)
        await self.settle()

    async def wait(self, seconds, until=lambda: False):
        await self.settle()
        for _ in range(seconds):
            if until():
                return
            await self.stopwatch.run(1)
            await self.settle()

    async def press(self, do, form=None, **args):
        reply = await self.ask(do, form, **args)
        assert reply["ok"], reply
        await self.settle()
        return reply

    async def ask(self, do, form=None, *, player=None, token="", targets=(), **args):
        request = {"do": do, "id": f"r{next(IDS)}", "player": player}
        request |= {"token": token and uuid(token), "targets": [uuid(name) for name in targets]}
        return await self.bridge.request(request | {"form": form or {}, "args": args})

    async def set(self, field, value, name=None):
        await self.settle()
        who = name and uuid(name)
        await self.press("set_conduct", {f"{field} {who or 'all'}": value}, field=field, who=who)

    async def page(self, view="npc_turn"):
        return (await self.press(view))["html"]

    async def text(self, view="npc_turn"):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", await self.page(view))).split())

    async def buttons(self, do="play_choice", view="npc_turn"):
        """What each such button would send."""
        found = re.findall(rf'data-do="{do}" data-args="(.*?)"', await self.page(view))
        return [json.loads(html.unescape(args)) for args in found]

    async def choose(self, n=0):
        await self.press("play_choice", **(await self.buttons())[n])

    async def shoot(self, name, target):
        """By hand."""
        shot = {"power": "attack", "options": {"weapon": "blaster"}, "ask": True}
        await self.play("use", actor=uuid(name), targets=[uuid(target)], **shot)

    @property
    def asked(self):
        return [q.query.who.rpartition(".")[2] for q in self.table.state.all(Question)]

    async def answer(self):
        """The player takes the default, for as long as they are asked."""
        while questions := self.table.state.all(Question):
            choice = questions[0].query.default
            await self.press("answer", player="player", question=questions[0].id, choice=choice)

    def count(self, name, resource="hp"):
        return self.table.state.get(Resources, uuid(name)).values[resource]

    def actions(self, name):
        """How many they have declared, undone or not. An answer tells of its action again."""
        return sum(
            isinstance(first, Began) and first.actor == uuid(name)
            for story in self.table.stories(0, self.table.state.seq, 1000)
            for first in story.events[:1]
        )
