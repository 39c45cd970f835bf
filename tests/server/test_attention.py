"""A report is taken in by looking only at who has stirred. Looking at everyone must agree."""

import secrets
from copy import deepcopy
from random import Random

import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core.records import Effect
from kyberlink_server.foundry.bridge import Bridge
from kyberlink_server.foundry.snapshots import Snapshot
from kyberlink_server.journal import JournalFailed
from kyberlink_server.sockets import handlers_of
from kyberlink_server.systems import system_of
from kyberlink_server.tables import LiveTable
from scripts.bench.speed.tab import SCENE, Tab
from scripts.bench.speed.tricks import TRICKS
from tests.server.stopwatch import Stopwatch

STEPS = 80
POOLS = {"gurps": ("HP",), "ffg": ("stats", "wounds"), "d6": ("wounds",), "d6_pi": ("wounds",)}


class Evening:
    """Whatever a GM might do, with all that the server said and stored along the way."""

    def __init__(self, journal, name, ruleset, seed):
        self.table = LiveTable(name, journal, Random(seed))
        self.bridge = Bridge(self.table, lambda *news: None, Stopwatch().sleep)
        self.rng, self.ruleset, self.seen = Random(seed), ruleset, []
        handlers = handlers_of(self.bridge, "tab")
        self.tab = Tab(lambda event, sent: handlers[event](sent), ruleset, Random(seed))

    async def play(self):
        await self.tab.sit_down(10, uses=0)
        hero, rival, *_ = self.tab.actors
        self.tab.actors[rival] = deepcopy(self.tab.actors[hero]) | {"owners": []}
        self.tab.changed("actors", rival)
        for step in range(1, STEPS):
            await self.rng.choice([self.edit, self.edit, self.command, self.fight])(step)
            for _ in range(self.rng.choice([0, 1, 2, 3])):
                await self.report()
        return self.seen

    async def report(self):
        orders, _ = await self.tab.report()
        if self.rng.random() < 0.8:  # or the tab failed to carry them out
            self.tab.obey(orders)
        stored = [
            {(kind, one.id): one for kind in state.records for one in state.all(kind)}
            for state in (self.table.state, self.table.ledger)
        ]
        memories = self.bridge._pilot.lookout._memories
        sightings = {side: dict(memory.sightings) for side, memory in memories.items()}
        self.seen.append((orders, stored, sightings))

    async def edit(self, step):
        rng, tab = self.rng, self.tab
        uuid = rng.choice(list(tab.tokens)[1:])
        token, actor = tab.tokens[uuid], tab.actors[uuid]
        before = {uuid: dict(token)}, {uuid: deepcopy(actor)}
        match rng.randrange(13):
            case 0:
                token["x"] = rng.randrange(15) * 100
            case 1:
                token["hidden"] = not token.get("hidden")
            case 2:
                token["disposition"] = rng.choice([-2, -1, 0, 1])
            case 3:
                pool = actor["system"]
                for key in POOLS[self.ruleset]:
                    pool = pool[key]
                pool["value"] = rng.randrange(5)
            case 4:
                status = rng.choice(sorted(system_of(tab.world["system"]).statuses))
                actor["effects"].append({"id": f"theirs{step}", "statuses": [status]})
            case 5:
                actor["effects"] = actor["effects"][1:]
            case 6:
                actor["owners"] = [] if actor["owners"] else ["player"]
            case 7:
                actor["editing"] = not actor.get("editing")
            case 8 if len(tab.tokens) > 8:
                del tab.tokens[uuid], tab.actors[uuid]
            case 8 | 9:
                uuid = f"{SCENE}.Token.new{step}"
                tab.tokens[uuid], tab.actors[uuid] = token | {"actor": uuid}, deepcopy(actor)
            case 10:
                tab.scenes[SCENE]["walls"] = [{"c": [rng.randrange(9) * 100, -999, 300, 999]}]
                return tab.changed("scenes", SCENE)
            case 11:
                return tab.change_world(time=tab.world["time"] + rng.choice([1, 70, 400]))
            case _:
                return tab.begin_round(step)
        for kind, fact, was in (
            ("tokens", tab.tokens, before[0]),
            ("actors", tab.actors, before[1]),
        ):
            if fact.get(uuid) != was.get(uuid):
                tab.changed(kind, uuid)
        return None

    async def fight(self, step):
        """Whatever the tactician would have one of the two masters do."""
        ask = {
            "id": f"s{step}",
            "do": "suggest",
            "actor": self.rng.choice(list(self.tab.actors)[:2]),
        }
        best = (await self.table.command(ask)).get("suggestions")
        for n, command in enumerate(self.rng.choice(best)["commands"] if best else ()):
            self.seen.append(await self.table.command(command | {"id": f"f{step}.{n}"}))

    async def command(self, step):
        rng, game, (power, options) = self.rng, GAMES[self.ruleset], TRICKS[self.ruleset]
        hero, target = next(iter(self.tab.tokens)), rng.choice(list(self.tab.tokens))
        injury = {"level": rng.choice(sorted(game.injuries))} if game.injuries else {"amount": 3}
        effect = rng.choice([one.id for one in self.table.state.all(Effect)] or ["none"])
        commands = [
            {"do": "use", "actor": hero, "power": power, "options": options, "targets": [target]},
            {"do": "harm", "target": target} | injury,
            {"do": "impose", "target": target, "status": rng.choice(sorted(game.imposable))},
            {"do": "adjust", "actor": target, "resource": next(iter(game.resources)), "by": 1},
            {"do": "move", "actor": target, "to": [rng.randrange(9), rng.randrange(9)]},
            {"do": "hide_effect", "effect": effect, "hidden": rng.random() < 0.5},
            {"do": "end_effect", "effect": effect},
            {"do": "configure", "table": {"open_numbers": rng.random() < 0.5}},
            {"do": "undo"},
        ]
        self.seen.append(await self.table.command({"id": f"c{step}"} | rng.choice(commands)))


@pytest.mark.parametrize("ruleset", GAMES)
async def test_looking_at_everyone_gives_the_same_orders_and_records(journal, monkeypatch, ruleset):
    monkeypatch.setattr(secrets, "token_hex", lambda count: "ab" * count)
    narrowly = await Evening(journal, "narrow", ruleset, 1).play()
    monkeypatch.setattr(Snapshot, "changed_since", lambda self, earlier: None)
    widely = await Evening(journal, "wide", ruleset, 1).play()

    assert len(widely) > STEPS
    for narrow, wide in zip(narrowly, widely, strict=True):
        assert narrow == wide


async def test_an_npc_gets_a_blades_modifier_once_it_is_drawn_and_not_before(journal):
    """Nothing but a tally tells the two apart."""
    evening = Evening(journal, "table", "d6_pi", 1)
    tab = evening.tab
    await tab.sit_down(10, uses=0)
    hero, rival, *_ = tab.actors
    tab.actors[rival] = deepcopy(tab.actors[hero]) | {"owners": []}
    tab.changed("actors", rival)
    tab.begin_round(1)
    for _ in range(4):
        await tab.settle()
    assert tab.actors[rival]["effects"] == []

    strike = {"do": "use", "actor": rival, "power": "lightsaber_combat", "targets": [hero]}
    assert (await evening.table.command({"id": "strike"} | strike))["ok"]
    orders, _ = await tab.report()

    added = [e for order in orders["effects"] if order["uuid"] == rival for e in order["add"]]
    assert [effect["flags"]["kyberlink"]["bearing"] for effect in added] == ["Lightsaber Combat"]


async def test_a_hand_edit_that_could_not_be_saved_is_taken_in_by_the_next_report(
    journal, monkeypatch
):
    async def fail(batch):
        raise JournalFailed("the disk is full")

    evening = Evening(journal, "table", "gurps", 1)
    tab, victim = evening.tab, f"{SCENE}.Token.007"
    await tab.sit_down(10, uses=2)
    tab.actors[victim]["system"]["FP"]["value"] = 6
    tab.changed("actors", victim)
    with monkeypatch.context() as broken:
        broken.setattr(journal, "commit", fail)
        with pytest.raises(JournalFailed):
            await tab.report()

    await tab.report()

    assert evening.table.browse().resource(victim, "fp") == 6


async def test_a_change_to_a_force_sheet_counts_before_the_next_report(journal):
    evening = Evening(journal, "table", "gurps", 1)
    tab = evening.tab
    await tab.sit_down(10, uses=0)
    for _ in range(2):  # until nobody has stirred
        await tab.report()
    hero = next(iter(tab.tokens))
    edit = {"do": "set_value", "token": hero, "form": {"value.will": "19"}}
    assert (await evening.bridge.request(edit | {"args": {"path": "will"}}))["ok"]
    assert evening.table.browse().character(hero).sheet.will == 19
