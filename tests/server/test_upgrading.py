from random import Random

from kyberlink_rules import GAMES
from kyberlink_server.journal import Journal
from kyberlink_server.tables import LiveTable


async def test_a_table_saved_before_a_resource_existed_plays_on(tmp_path, monkeypatch):
    journal = Journal(tmp_path / "journal.sqlite3")

    async def send(id, do, **fields):
        reply = await LiveTable("cantina", journal, Random()).command({"id": id, "do": do} | fields)
        assert reply["ok"], reply
        return reply

    with monkeypatch.context() as earlier:
        earlier.delitem(GAMES["gurps"].resources, "forfeited_points")
        await send("1", "setup", ruleset="gurps", characters={"sera": {}})
        edit = await send("2", "adjust", actor="sera", resource="fp", by=-2)

    await send("3", "adjust", actor="sera", resource="forfeited_points", by=5)
    await send("4", "undo", seq=edit["seq"])
    resources = (await send("5", "look"))["characters"]["sera"]["resources"]
    assert (resources["fp"], resources["forfeited_points"]) == (10, 5)
    await journal.close()
