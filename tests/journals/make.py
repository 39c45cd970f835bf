"""Writes the present format's journal for the tests: `python -m tests.journals.make`.

Run it only for a format that has not been released. A released one's file stays as it is for good,
since it stands for the campaigns that people have on their disks.
"""

import asyncio
import json
import sqlite3
import tempfile
import typing
import zipfile
from contextlib import closing
from pathlib import Path

from kyberlink_rules.core.records import AnyRecord
from kyberlink_server.journal import FORMAT, Journal
from kyberlink_server.ledger import LedgerRecord
from kyberlink_server.safekeeping import backups
from kyberlink_server.safekeeping.folder import JOURNAL, prepared
from kyberlink_server.stories import AnyEvent
from kyberlink_server.tables import LiveTable
from tests.server.actors import ffg_actor
from tests.server.battle import Battle, EvenDice
from tests.server.sheet_window import Window, file
from tests.server.world import World

HOUSE_RULES = """
game = "gurps"

[[power]]
name = "Force Dazzle"
aim = "minds"
blocks = ["resisted", { block = "inflict", seconds_per_point = 60 }]

[power.status]
name = "Dazzled"
attacks = -4
"""
GUARD = {"at": [2, 0], "npc": True, "side": "empire"}
SERA = {"will": 14, "skills": {"confuse": 15, "levitation": 14, "force_dazzle": 15}}
KESSA = {"force_rating": 2, "willpower": 3, "powers": {"move": {}, "sense": {"control_defense": 1}}}
TAVIN = {
    "force_sensitive": True,
    "skills": {"control": "4D", "sense": "4D", "alter": "4D"},
    "powers": ["life_detection", "concentration"],
}


def step(do, **fields):
    return {"do": do} | fields


def use(actor, power, *targets, **fields):
    return step("use", actor=actor, power=power, targets=list(targets), **fields)


def setup(ruleset, who, sheet, resources=(), **more):
    hero = {"sheet": sheet, "side": "rebels", "resources": dict(resources)}
    return step("setup", ruleset=ruleset, characters={who: hero, "guard": GUARD}, **more)


# Every die that is not given shows a 3.
TABLES = {
    "gurps": [
        setup("gurps", "sera", SERA, walls=[[5, -5, 5, 5]]),
        step("house_rules", toml=HOUSE_RULES),
        step("add_zone", at=[50, 50], radius=5, level=-2, aspect="dark", name="The cave"),
        use("sera", "force_dazzle", "guard", dice={"sera": [10], "guard": [10]}),
        use("sera", "confuse", "guard", word={"outcome": "success", "margin": 2}),
        use("sera", "levitation"),
        step("impose", target="guard", status="prone", seconds=5),
        step("wait", seconds=10),
        step("adjust", actor="sera", resource="dark_side_points", by=1, reason="Anger"),
        step("harm", target="guard", amount=2),
        step("undo"),
        step("redo"),
        step("harm", target="guard", amount=1),
        step("undo"),
    ],
    "ffg": [
        setup("ffg", "kessa", KESSA, table={"destiny": {"light": 2, "dark": 1}}),
        step("harm", target="guard", amount=3),
        use("kessa", "sense", ask=True, dice={"kessa": [{"dark": 2}]}),
        step("wait", seconds=60),  # which answers with the default
        use("kessa", "sense", ask=True, dice={"kessa": [{"dark": 2}]}),
    ],
    "d6": [
        setup("d6", "tavin", TAVIN, {"force_points": 1, "character_points": 5}),
        step("turn", combat="dock", round=1, index=0, actor="tavin"),
        use("tavin", "force_point"),
        use("tavin", "life_detection", dice={"tavin": [20]}),
        step("harm", target="guard", level="wounded"),
    ],
    "d6_pi": [
        setup(
            "d6_pi", "ilo", {"force_sensitive": True}, {"force_points": 1, "character_points": 5}
        ),
        use("ilo", "check"),
        step("adjust", actor="ilo", resource="character_points", by=3),
        step("end_scene"),
    ],
}


def battle_at(journal):
    """The Foundry world of the table "cantina"."""
    battle = Battle(journal)
    battle.add("Hero", "Guard", 0, 0, 1, player=True, hp=100)
    battle.add("Ana", "Guard", 2, 0, hp=100)
    return battle


async def _a_world_with_a_kept_sheet(journal):
    world = World(journal, "starwarsffg", ffg_actor("character"), {"dPoolLight": 2, "dPoolDark": 1})
    await world.settle()
    window = Window(world)
    sheet = {"name": "Acolyte", "force_rating": 1, "skills": {"Sabre laser": 2}}
    await window.press(
        "drop_file", **file("a.json", json.dumps({"ruleset": "ffg", "sheet": sheet}))
    )
    await window.press("use_dropped")
    await window.press("map_name", {"name": "sabre_laser", "meaning.": "skills.lightsaber"})
    await window.type("brawn", "4")
    await world.send("configure", table={"destiny": {"light": 1, "dark": 2}})
    await world.report()  # and the order is lost


async def _a_world_in_mid_fight(journal):
    battle = battle_at(journal)
    await battle.begin()
    await battle.set("mode", "automatic", "Ana")
    await battle.step()
    await battle.wait(5, until=lambda: battle.asked)
    battle.bridge.close()
    plain = str | int | bool | list | dict
    return {name: value for name, value in vars(battle).items() if isinstance(value, plain)}


async def _play(path):
    journal = Journal(path)
    for name, steps in TABLES.items():
        table = LiveTable(name, journal, EvenDice())
        for number, command in enumerate(steps, 1):
            reply = await table.command({"id": str(number)} | command)
            assert reply["ok"], (command, reply)
    await _a_world_with_a_kept_sheet(journal)
    with closing(sqlite3.connect(path)) as db, db:
        for kept in ("tables", "records", "replies", "stories"):
            db.execute(f"UPDATE {kept} SET name = 'temple' WHERE name = 'cantina'")
    world = await _a_world_in_mid_fight(journal)
    await journal.close()
    return {name: value for name, value in world.items() if name not in ("contents", "cards")}


def _lacking(path):
    with closing(sqlite3.connect(path)) as db:
        found = {kind for (kind,) in db.execute("SELECT kind FROM records")}
        stories = [json.loads(body) for (body,) in db.execute("SELECT body FROM stories")]
    field = typing.get_args(AnyEvent)[0].__struct_config__.tag_field
    found |= {event[field] for story in stories for event in story["events"]}
    kinds = typing.get_args(AnyRecord | LedgerRecord | AnyEvent)
    return {kind.__struct_config__.tag for kind in kinds} - found


def main():
    target = Path(__file__).with_name(f"format-{FORMAT}.zip")
    with tempfile.TemporaryDirectory() as home:
        folder = prepared(Path(home))
        world = asyncio.run(_play(folder / JOURNAL))
        assert not (lacking := _lacking(folder / JOURNAL)), f"Nothing here stores {lacking}."
        target.write_bytes(backups.make(folder, "saved").read_bytes())
    with zipfile.ZipFile(target, "a", zipfile.ZIP_DEFLATED) as zip:
        zip.writestr("foundry-world.json", json.dumps(world))
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
