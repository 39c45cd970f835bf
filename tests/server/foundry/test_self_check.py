"""The server's share of the self-check."""

import json

import pytest

from kyberlink_rules.core.errors import Invalid
from kyberlink_server.foundry.self_check import judge
from kyberlink_server.practice import operations
from kyberlink_server.practice.users import GM
from kyberlink_server.practice.worlds import WORLDS
from tests.server.actors import ffg_actor, reported

FFG = "starwarsffg"


@pytest.mark.parametrize("game", WORLDS)
async def test_a_practice_world_has_the_settings_and_statuses_that_its_reader_wants(game):
    system = WORLDS[game].system
    settings = {f"{system.id}.{key}": value for key, value in system.settings.items()}
    statuses = [status["id"] for status in system.statuses]
    verdict = await judge({"system": system.id, "settings": settings, "statuses": statuses})
    assert [
        id for id, there in (verdict["settings"] | verdict["statuses"]).items() if not there
    ] == []


async def test_a_missing_setting_and_a_missing_status_are_told_from_those_that_are_there():
    has = {"settings": {f"{FFG}.dPoolLight": 0}, "statuses": [f"{FFG}-staggered"]}
    verdict = await judge({"system": FFG, **has})
    assert {id for id, there in verdict["settings"].items() if there} == {f"{FFG}.dPoolLight"}
    assert {f"{FFG}.dPoolDark", f"{FFG}.useGenericSlots"} < verdict["settings"].keys()
    assert {id for id, there in verdict["statuses"].items() if there} == {f"{FFG}-staggered"}
    assert f"{FFG}-defeated" in verdict["statuses"]


async def test_a_sheet_that_cannot_be_read_is_named_by_its_type_and_field_alone():
    sound, broken = ffg_actor(stats={"wounds": {"value": 3, "max": 13}}), ffg_actor("rival")
    del broken["system"]["characteristics"]["Brawn"]
    verdict = await judge({"system": FFG, "actors": [reported(FFG, a) for a in (sound, broken)]})
    first, second = verdict["sheets"]
    assert (first["problem"], first["pools"]["system.stats.wounds.value"]) == (None, 3)
    assert second["problem"] == "rival: characteristics.Brawn.value is missing."
    assert "Kessa" not in json.dumps(verdict)


async def test_a_field_is_unseen_only_when_no_sample_has_it():
    rival, hero = (reported(FFG, ffg_actor(type)) for type in ("rival", "character"))
    alone = (await judge({"system": FFG, "actors": [rival]}))["unseen"]
    both = (await judge({"system": FFG, "actors": [rival, hero]}))["unseen"]
    assert set(alone) - set(both) == {"stats.strain.value", "stats.strain.max", "conflict.value"}
    assert "characteristics.*.value" not in alone


async def test_a_token_in_a_shape_that_reports_would_be_refused_in_is_refused():
    token = {"name": "Guard", "scene": "Scene.a", "actor": "Actor.a", "x": "left", "y": 0}
    with pytest.raises(Invalid, match=r"token\.x"):
        await judge({"system": FFG, "token": token})


def test_at_the_practice_table_a_new_scene_is_activated_only_when_none_is_active():
    world = {"Scene": []}
    for name in ("first", "second"):
        scene = {"name": name, "active": False}
        operations.apply(world, GM, operations.Operation("create", "Scene", [scene]))
    assert [scene["active"] for scene in world["Scene"]] == [True, False]
