"""The practice table's four worlds, through its own socket."""

import json
import re
from pathlib import Path

import aiohttp
import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.d6.sheet import power_id
from kyberlink_rules.ffg.trees import TREES
from kyberlink_server.practice import STATIC, schema
from kyberlink_server.practice.users import OWNER, PLAYER
from kyberlink_server.practice.worlds import WORLDS
from tests.host import KEY

ROOT = Path(__file__).parents[3]
GAME_NAMES = re.compile(
    r"(?<![a-z0-9#])(gurps|ffg|o?d6s?|opend6|star.?wars\w*|edge.of.the.empire|version.pi|[hf]p)"
    r"(?![a-z0-9])"
)


class Tab:
    def __init__(self, socket, welcome):
        self.socket, self.welcome = socket, welcome

    async def ask(self, type, **fields):
        await self.socket.send_json({"type": type, "id": 1, **fields})
        while (message := await self.socket.receive_json(timeout=10))["type"] != "reply":
            pass
        return message

    async def modify(self, action, kind, parent, data):
        operation = {"action": action, "kind": kind, "parent": parent, "data": [data]}
        return await self.ask("modify", operation=operation)

    async def add(self, export):
        scene = self.welcome["world"]["Scene"][0]["_id"]
        return await self.ask(
            "import", file="a.json", text=json.dumps(export), scene=scene, x=0, y=0
        )

    def actor(self, name):
        return named(self.welcome["world"]["Actor"], name)


@pytest.fixture
async def enter(host):
    async with aiohttp.ClientSession() as session:

        async def enter(game=None, seat="gm"):
            socket = await session.ws_connect(f"{host.origin}/practice/socket")
            await socket.send_json({"key": KEY, "game": game, "seat": seat})
            return Tab(socket, await socket.receive_json(timeout=10))

        yield enter


def named(documents, name):
    return next(document for document in documents if document["name"] == name)


def hero_of(game):
    return named(WORLDS[game].contents()["Actor"], WORLDS[game].hero)


def test_no_javascript_names_a_game():
    scripts = [path for top in ("foundry-module", "server") for path in (ROOT / top).rglob("*.js")]
    assert len(scripts) > 40
    for path in scripts:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", f"{path.name} {path.read_text('utf-8')}")
        assert not GAME_NAMES.findall(words.lower()), path


@pytest.mark.parametrize("game", WORLDS)
def test_a_world_is_sound_and_its_hero_is_the_players(game):
    world = WORLDS[game]
    contents = world.contents()
    schema.check_all("Actor", contents["Actor"])
    schema.check_all("Scene", contents["Scene"])
    actors = [actor["_id"] for actor in contents["Actor"]]
    assert len(set(actors)) == len(actors)
    for scene in contents["Scene"]:
        tokens = scene["tokens"]
        assert len({token["_id"] for token in tokens}) == len(tokens)
        assert {token["actorId"] for token in tokens} <= set(actors)
        assert named(tokens, world.hero)["actorLink"]
    assert hero_of(game)["ownership"][PLAYER["_id"]] == OWNER
    pictures = re.findall(r'"practice/(art/[^"]+)"', json.dumps([contents, world.described()]))
    assert pictures
    assert [picture for picture in pictures if not (STATIC / picture).is_file()] == []


def masters_items(game, type):
    master = named(WORLDS[game].contents()["Actor"], "Master Oru")
    return [item for item in master["items"] if item["type"] == type]


def test_the_master_has_learned_every_box_of_every_tree():
    learned = {
        item["name"]: {
            10 * (n // 4 + 1) + n % 4 + 1: int(cell["cost"])
            for n, cell in enumerate(item["system"]["upgrades"].values())
            if cell.get("islearned") and cell["visible"]
        }
        for item in masters_items("ffg", "forcepower")
    }
    trees = {tree.name: {box.place: box.xp for box in tree.boxes} for tree in TREES.values()}
    assert learned == trees


def test_the_master_knows_every_d6_power():
    powers = {power.id for power in GAMES["d6"].powers.values() if power.group.endswith("powers")}
    assert {power_id(item["name"]) for item in masters_items("d6", "manifestation")} == powers


async def test_each_world_has_its_own_file_and_id(enter, host):
    ids = set()
    for seconds, game in enumerate(WORLDS, 1):
        tab = await enter(game)
        assert "core.time" not in tab.welcome["world"]["settings"]
        await tab.ask("setting", key="core.time", value=seconds)
        ids.add(tab.welcome["table"]["worldId"])
    await tab.ask("reset")
    files = {path.name: json.loads(path.read_text()) for path in host.data.glob("practice*.json")}
    assert {name: world["settings"].get("core.time") for name, world in files.items()} == {
        "practice.json": 1,
        "practice-ffg.json": 2,
        "practice-d6.json": 3,
        "practice-d6-pi.json": None,
    }
    assert len(ids) == 4


async def test_a_file_from_before_there_were_items_opens_as_the_gurps_world(enter, host):
    old = {"_id": "OldHand000000000", "name": "Old Hand", "system": {}}
    world = {"format": 1, "revision": "r", "settings": {}, "Actor": [old]}
    world |= {"Scene": [], "Combat": [], "ChatMessage": []}
    (host.data / "practice.json").write_text(json.dumps(world))
    welcome = (await enter()).welcome
    assert {part: welcome["world"][part] for part in world} == world
    assert welcome["table"]["worldId"] == "kyberlink-practice"
    assert welcome["table"]["system"]["id"] == "gurps"


async def test_a_damaged_world_leaves_the_others_open(enter, host):
    (host.data / "practice-d6.json").write_text("{")
    assert (await enter("d6")).welcome["code"] == "damaged"
    assert (await enter("d6_pi")).welcome["type"] == "welcome"
    assert (host.data / "practice-d6.json").read_text() == "{"


async def test_an_unknown_game_is_refused_with_the_list_of_games(enter):
    assert "gurps, ffg, d6 or d6_pi" in (await enter("chess")).welcome["message"]


async def test_a_change_to_one_troopers_items_leaves_the_others_as_they_were(enter):
    gm = await enter("d6")
    trooper, cantina = gm.actor("Trooper"), gm.welcome["world"]["Scene"][0]
    token = named(cantina["tokens"], "Trooper 1")
    own = f"Scene.{cantina['_id']}.Token.{token['_id']}.Actor.{trooper['_id']}"
    rifle, armour = (named(trooper["items"], name) for name in ("Blaster Rifle", "Trooper Armour"))
    off = {"_id": armour["effects"][0]["_id"], "disabled": True}
    await gm.modify("delete", "Item", own, {"_id": rifle["_id"]})
    await gm.modify("update", "ActiveEffect", f"{own}.Item.{armour['_id']}", off)

    later = await enter("d6")
    tokens = later.welcome["world"]["Scene"][0]["tokens"]
    gone, changed = named(tokens, "Trooper 1")["delta"]["items"]
    assert gone == {"_id": rifle["_id"], "_tombstone": True}
    assert changed["effects"][0]["disabled"]
    assert "delta" not in named(tokens, "Trooper 2")
    assert later.actor("Trooper") == trooper


async def test_a_player_may_add_items_only_to_their_own_character(enter):
    player = await enter("ffg", "player")
    talent = {"name": "Grit", "type": "talent", "effects": [{"name": "Grit"}]}
    mine, theirs = (f"Actor.{player.actor(n)['_id']}" for n in ("Kessa Rhane", "Inquisitor Sael"))
    assert "error" not in await player.modify("create", "Item", mine, talent)
    assert "lacks permission" in (await player.modify("create", "Item", theirs, talent))["error"]


@pytest.mark.parametrize("game", WORLDS)
async def test_an_export_is_added_with_its_items_and_their_effects(enter, game):
    def essence(actor):
        items = [
            (item["name"], item["type"], item["system"], [e["changes"] for e in item["effects"]])
            for item in actor["items"]
        ]
        return actor["type"], actor["system"], items

    export = hero_of(game) | {"name": "Newcomer"}
    assert "error" not in await (await enter(game)).add(export)
    assert essence((await enter(game)).actor("Newcomer")) == essence(export)


@pytest.mark.parametrize(
    ("game", "export", "cause"),
    [
        ("gurps", hero_of("ffg") | {"_stats": {"systemId": "starwarsffg"}}, "Choose Edge of the"),
        ("ffg", hero_of("d6"), "not a Star Wars FFG character"),
        ("d6", hero_of("gurps"), "not an OpenD6 character"),
        ("d6", hero_of("d6") | {"type": "starship"}, '"starship"'),
        ("d6", hero_of("d6") | {"system": {"attributes": {"agi": {}}}}, "wounds.value"),
        ("d6", hero_of("d6") | {"items": [{"name": "Dodge", "type": "Skill "}]}, 'Item "Dodge"'),
    ],
)
async def test_an_export_that_does_not_fit_the_world_says_why(enter, host, game, export, cause):
    assert cause in (await (await enter(game)).add(export))["error"]
    assert not list(host.data.glob("practice*"))
