"""A world that is a copy, and a world or a journal that has been restored from a backup."""

import pytest

from kyberlink_server.journal import Batch
from tests.server.battle import uuid
from tests.server.evening import Evening


@pytest.fixture
async def table(journal):
    table = Evening(journal)
    table.add("Maruk", "Adept Maruk", 0, 0, player=True)
    table.add("Guard", "Guard", 0, 1, hp=40)
    await table.begin()
    await table.play("adjust", actor=uuid("Guard"), resource="hp", by=-1)
    return table


async def play_on(table):
    """A grip of 2 HP a second, and one more round of it."""
    await table.use("Maruk", "force_grip", "Guard", dice={"Maruk": [10], "Guard": [7]})
    await table.step()
    await table.step()
    assert table.shows("Guard") == 35


def copy_of(table, journal):
    copy = Evening(journal)
    copy.restore(table.backup())
    copy.world = "saga-copy"
    return copy


async def test_a_copy_is_asked_first_and_never_disturbs_the_original(table, journal):
    await play_on(table)
    stored, copy = journal.load(table.name), copy_of(table, journal)
    assert "This world is a copy" in await copy.come_back()
    assert "just as Kyberlink remembers" in await copy.come_back()
    await copy.choose_to("world")
    await copy.step()
    await copy.step()
    assert copy.shows("Guard") == 33  # the grip came along
    assert not await copy.come_back()
    assert copy.name != table.name
    assert journal.load(table.name) == stored
    assert not await table.come_back()


async def test_a_copy_neither_leads_nor_follows_at_the_originals_table(table):
    hello = {"system": "gurps", "world": "saga-copy", "mark": table.mark}
    table.bridge.leave("tab")
    first, second = [await table.bridge.join(tab, hello) for tab in ("one", "two")]
    assert first["table"] == second["table"]
    assert (await table.bridge.join("tab", hello | {"world": table.world}))["leader"]


async def test_a_world_of_another_journal_does_not_take_the_lead(table):
    table.bridge.leave("tab")
    await table.bridge.join("other", {"system": "gurps", "journal": "another"})
    assert (await table.bridge.join("tab", {"system": "gurps"}))["leader"]


@pytest.mark.parametrize(("keep", "hp", "next"), [("world", 39, 39), ("kyberlink", 35, 33)])
async def test_a_restored_world_asks_before_any_sheet_changes(table, keep, hp, next):
    old = table.backup()
    await play_on(table)
    newer = table.backup()
    table.restore(old)
    asked = await table.come_back()
    assert "This world is older" in asked
    assert "Guard HP 39 35 Statuses None Gripped" in asked
    assert table.backup() == old | {"name": table.name}

    await table.choose_to(keep)
    assert (table.shows("Guard"), table.count("Guard"), table.standing) == (hp, hp, (1, "Maruk"))
    assert ("gripped" in table.icons_on("Guard")) == (keep == "kyberlink")
    history = await table.press("gm_screen", {"tab": "history"})
    assert "the world had 39, and Kyberlink had 35" in history["html"]
    await table.step()
    await table.step()  # round 2 has been played before, and counts again
    assert table.shows("Guard") == next
    assert not await table.come_back()

    table.restore(newer)
    assert not await table.come_back()
    assert table.count("Guard") == 35


@pytest.fixture
async def forgetful(table, journal):
    """The journal has gone back to before the grip."""
    await journal.commit(Batch("saga-backup", copy_of=table.name))
    await play_on(table)
    table.name = "saga-backup"
    return table


@pytest.mark.parametrize(("keep", "hp"), [("world", 35), ("kyberlink", 39)])
async def test_a_restored_journal_asks_before_any_sheet_changes(forgetful, keep, hp):
    table, before = forgetful, forgetful.backup()
    asked = await table.come_back()
    assert "records are older than this world" in asked
    assert "Guard HP 35 39 Statuses Gripped" in asked
    assert table.backup() == before
    await table.choose_to(keep)
    assert (table.shows("Guard"), table.count("Guard")) == (hp, hp)
    assert any("no longer Gripped" in warning for warning in table.warnings) == (keep == "world")
    assert not await table.come_back()


async def test_new_cards_do_not_take_the_ids_of_forgotten_ones(forgetful):
    await forgetful.come_back()
    await forgetful.choose_to("world")
    for _ in range(4):
        posted = len(forgetful.cards)
        await forgetful.play("harm", target=uuid("Maruk"), amount=1)
        assert len(forgetful.cards) == posted + 1


async def test_the_dead_stay_dead_when_the_journal_has_forgotten_it(table, journal):
    await journal.commit(Batch("saga-backup", copy_of=table.name))
    await table.play("impose", target=uuid("Guard"), status="dead")
    table.name = "saga-backup"
    await table.come_back()
    await table.choose_to("world")
    assert table.icons_on("Guard") == {"dead"}


async def test_a_journal_from_before_the_world_began_asks_too(table):
    await play_on(table)
    table.name = "saga-unknown"
    assert "records are older than this world" in await table.come_back()
    assert "gripped" in table.icons_on("Guard")


async def test_a_mark_that_was_never_written_raises_no_doubt(table):
    await table.send("harm", target=uuid("Guard"), amount=3)
    await table.report()
    assert not await table.come_back()
    assert table.shows("Guard") == 36


async def test_a_move_or_a_secret_writes_no_mark(table):
    table.tokens["Guard"] |= {"x": 300, "hidden": True}
    assert not (await table.report())["mark"]
    await table.send("impose", target=uuid("Guard"), status="stunned")
    assert not (await table.report())["mark"]


@pytest.mark.parametrize("choice", ["world", "kyberlink"])
async def test_a_count_that_cannot_be_read_does_not_shut_a_copy_out(journal, choice):
    table = Evening(journal, "ffg")
    table.add("Kessa", "Kessa Rhane", 0, 0, 1, player=True)
    table.settings["dPoolLight"] = 3
    await table.settle()
    copy = Evening(journal, "ffg")
    copy.restore(table.backup())
    copy.world, copy.settings["dPoolLight"] = "saga-copy", "lots"
    assert "This world is a copy" in await copy.come_back()
    await copy.choose_to(choice)
    assert '"lots", not a whole number' in copy.warnings[-1]
    assert copy.table.browse().commons["destiny.light"] == 3
