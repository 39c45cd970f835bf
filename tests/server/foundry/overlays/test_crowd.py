"""A hundred tokens with three statuses each."""

from tests.server.battle import uuid

STATUSES = {"deafened": 600, "poisoned": 7200, "bleeding": None}
ORDERS = "overlays", "effects", "sheets", "tokens", "counts", "cards"


async def news(table):
    orders = await table.report()
    table.obey(orders)
    return {kind: orders[kind] for kind in ORDERS if orders[kind]}


async def test_only_what_has_changed_is_sent(table):
    for n in range(97):
        table.add(f"extra{n}", table.foe, n % 10, 2 + n // 10)
    await table.settle()
    for name in table.tokens:
        for status, seconds in STATUSES.items():
            await table.send("impose", target=uuid(name), status=status, seconds=seconds)
    for order in (await news(table))["effects"]:
        table.actors[order["uuid"].rpartition(".")[2]]["effects"] = [
            {key: icon[key] for key in ("name", "img", "statuses")} | {"id": id, "ours": id}
            for icon in order["add"]
            for id in [icon["flags"]["kyberlink"]["status"]]
        ]
    assert [len(actor["effects"]) for actor in table.actors.values()] == [3] * 100
    assert len(table.gm.pieces) == len(table.players.pieces) == 100
    while table.carded < table.table.state.seq:
        await table.settle()

    assert await news(table) == {}
    table.tokens["extra5"]["x"] = 2000
    await table.send("wait", seconds=1)
    assert await news(table) == {}

    await table.send("dismiss", target=uuid("extra7"), status="deafened")
    sent = await news(table)
    assert sent.keys() == {"overlays", "effects", "cards"}
    [order] = sent["effects"]
    assert {key: value for key, value in order.items() if value} == {
        "uuid": uuid("extra7"),
        "remove": ["deafened"],
    }
    assert [list(one["pieces"]) for one in sent["overlays"].values()] == [[uuid("extra7")]] * 2
