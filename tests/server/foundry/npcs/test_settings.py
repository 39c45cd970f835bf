"""What the GM sets for NPCs: how each is played, temperaments, and what they may know."""

import pytest

from kyberlink_rules.core import temperaments
from tests.server.battle import Battle, uuid


@pytest.fixture
async def fight(journal):
    fight = Battle(journal)
    fight.add("Hero", "Guard", 0, 0, 1, player=True)
    fight.add("Ana", "Guard", 2, 0)
    fight.add("Crate", "Cargo Crate", 5, 5, 0)
    await fight.settle()
    return fight


def known(fight):
    return temperaments.of_table(fight.table.browse().table)


async def edit(fight, id, field, typed):
    return await fight.ask("edit_temperament", {f"{id} {field}": typed}, id=id, field=field)


async def test_the_combats_npcs_are_listed_before_it_begins_and_settings_outlast_a_restart(fight):
    await fight.set("mode", "automatic")
    await fight.set("temperament", "healer", "Ana")
    fight.restart()
    await fight.settle()
    page = await fight.page("npcs")
    assert ("Ana" in page, "Hero" in page, "Crate" in page) == (True, False, False)
    assert page.count('"automatic" selected') == page.count('"healer" selected') == 2


async def test_an_edited_temperament_changes_what_is_suggested_until_it_is_reset(fight):
    await fight.set("temperament", "guardian")
    await fight.play("harm", target=uuid("Ana"), amount=2)
    await fight.begin()
    await fight.step()
    assert "Flee" not in await fight.text()
    assert (await edit(fight, "guardian", "flees_below", "95"))["ok"]
    assert known(fight)["guardian"].flees_below == 0.95
    assert "Flee" in await fight.text()
    await fight.press("remove_temperament", id="guardian")
    assert known(fight) == temperaments.BUILT_IN


async def test_a_survivor_flees_no_further_than_the_edge_of_the_map(fight):
    fight.edges = (0, 0, 5, 1)
    await edit(fight, "survivor", "flees_below", "95")
    await fight.set("temperament", "survivor")
    await fight.set("mode", "automatic")
    await fight.play("harm", target=uuid("Ana"), amount=2)
    await fight.begin()
    await fight.step()
    await fight.wait(4)
    assert fight.at("Ana") == (4, 0)


async def test_the_gms_own_is_added_named_as_text_and_deleted(fight):
    await fight.press("add_temperament", {"new": "<b>Zealot"})
    [id] = known(fight).keys() - temperaments.BUILT_IN
    assert (await edit(fight, id, "harm", "2,5"))["ok"]
    assert known(fight)[id].harm == 2.5
    await fight.set("temperament", id, "Ana")
    for view in ("npcs", "temperaments"):
        assert "&lt;b&gt;Zealot" in await fight.page(view)
    await fight.press("remove_temperament", id=id)
    assert f'"{temperaments.USUAL}" selected' in await fight.page("npcs")
    assert "deleted" in (await edit(fight, id, "harm", "1"))["error"]["message"]


@pytest.mark.parametrize(
    ("field", "typed", "said"),
    [
        ("harm", "11", "Harm: type a number from 0 to 10."),
        ("harm", "lots", "Harm: type a number from 0 to 10."),
        ("name", " ", "Type a name of at most 40 characters."),
        ("name", "healer", "There is a temperament called healer already."),
    ],
)
async def test_a_bad_value_is_refused_in_plain_words(fight, field, typed, said):
    assert (await edit(fight, "guardian", field, typed))["error"]["message"] == said
    assert known(fight) == temperaments.BUILT_IN


async def test_the_gm_screen_keeps_the_players_numbers_from_npcs(fight):
    assert 'name="secret_sheets"' in (await fight.ask("gm_screen", {"tab": "table"}))["html"]
    await fight.press("configure", {"secret_sheets": True}, field="secret_sheets")
    assert fight.table.browse().table.secret_sheets


async def test_a_forecast_leaves_out_whoever_is_marked_as_defeated(fight):
    await fight.begin()
    fight.defeated.add("Ana")
    await fight.settle()
    assert "needs two sides" in (await fight.ask("start_forecast"))["error"]["message"]
