"""A journal of format 1 opens whole and plays on, in every release. `make.py` tells its story."""

import json
import sqlite3
import zipfile
from contextlib import closing
from itertools import count
from pathlib import Path

import msgspec
import pytest

from kyberlink_server import stories
from kyberlink_server.journal import Journal, stored_in
from kyberlink_server.loading import records_of
from kyberlink_server.narration import narrate
from kyberlink_server.safekeeping import restoring
from kyberlink_server.safekeeping.folder import JOURNAL, prepared
from kyberlink_server.tables import LiveTable
from tests.journals.make import battle_at
from tests.server.battle import EvenDice

BACKUP = Path(__file__).with_name("format-1.zip")
NAMES = ["gurps", "ffg", "d6", "d6_pi", "temple", "cantina"]


@pytest.fixture
async def journal(tmp_path):
    restoring.restore(prepared(tmp_path), BACKUP)
    journal = Journal(tmp_path / JOURNAL)
    yield journal
    await journal.close()


def seat(journal, name):
    table, ids = LiveTable(name, journal, EvenDice()), count()

    async def send(do, **fields):
        reply = await table.command({"id": f"later {next(ids)}", "do": do} | fields)
        assert reply["ok"], reply
        return reply

    return send


def lost(old, new, path=""):
    """msgspec passes over a field that it does not know, so a renamed one would go unseen."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [at for key in old for at in lost(old[key], new.get(key), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
        return [at for one, two in zip(old, new, strict=False) for at in lost(one, two, path)]
    return [] if old == new else [path]


def as_json(value):
    return json.loads(msgspec.json.encode(value))


@pytest.mark.parametrize("name", NAMES)
def test_every_field_is_still_read_and_every_story_told(journal, tmp_path, name):
    with closing(sqlite3.connect(tmp_path / JOURNAL)) as db:
        stored = stored_in(db, name)
    assert stored.records
    assert lost([*map(json.loads, stored.records)], as_json(records_of(stored))) == []
    table = LiveTable(name, journal, EvenDice())
    for _, body, _ in journal.stories(name, 0, stored.seq, 100):
        story = stories.decode(body, undone=False)
        assert lost(json.loads(body), as_json(story)) == []
        narrate(story.events, story.names, table.game)


def test_it_has_every_ruleset(journal):
    assert {journal.load(name).ruleset for name in NAMES} == {"gurps", "ffg", "d6", "d6_pi"}


async def test_house_rules_zones_effects_and_redo_carry_on(journal):
    send = seat(journal, "gurps")
    look = await send("look")
    assert look["house_rules"]["powers"] == {"force_dazzle": "Force Dazzle"}
    assert [(zone["name"], zone["level"]) for zone in look["zones"]] == [("The cave", -2)]
    sera, guard = look["characters"]["sera"], look["characters"]["guard"]
    assert (sera["sustaining"], sera["resources"]["dark_side_points"]) == (["levitation"], 1)
    assert "force_dazzle" in guard["statuses"]
    assert guard["resources"]["hp"] == 10 - 2

    await send("redo")
    await send("release", actor="sera", power="levitation")
    await send("wait", seconds=3600)
    guard = (await send("look"))["characters"]["guard"]
    assert (guard["resources"]["hp"], guard["statuses"]) == (10 - 2 - 1, {})


async def test_an_open_question_is_answered_with_the_dice_that_it_had(journal):
    send = seat(journal, "ffg")
    [question] = (await send("look"))["questions"]
    reply = await send("answer", question=question["id"], choice=1)
    assert (reply["worked"], reply["rolls"]) == (True, [])
    look = await send("look")
    assert look["table"]["destiny"] == {"light": 1, "dark": 2}  # a dark pip flips a point
    assert look["characters"]["kessa"]["resources"]["strain"] == 1


async def test_an_old_id_gets_its_old_reply_and_an_old_deed_is_undone(journal):
    send = seat(journal, "d6")
    before = await send("look")
    assert (await send("use", id="4"))["rolls"][0]["total"] == 20
    assert before == await send("look")
    assert "wounded" in before["characters"]["guard"]["statuses"]
    await send("undo")
    await send("turn", combat="dock", round=2, index=0, actor="tavin")
    assert (await send("look"))["characters"]["guard"]["statuses"] == {}


async def test_version_pi_rolls_on(journal):
    send = seat(journal, "d6_pi")
    assert (await send("use", actor="ilo", power="check"))["rolls"][0]["faces"] == [3, 3]
    assert (await send("look"))["characters"]["ilo"]["resources"]["character_points"] == 5 + 3


async def test_its_foundry_world_takes_the_fight_up_in_mid_turn(journal):
    battle = battle_at(journal)
    vars(battle).update(json.loads(zipfile.ZipFile(BACKUP).read("foundry-world.json")))
    await battle.settle()
    assert (battle.asked, battle.standing) == (["Hero"], (1, "Ana"))
    await battle.answer()
    assert battle.count("Hero") < 100
    assert battle.actions("Ana") == 1
    assert battle.cards
    battle.bridge.close()
