from kyberlink_rules.gurps import GURPS
from kyberlink_server.narration import narrate
from tests.rules.table import Table, guard


def test_seconds_under_force_grip_are_told_as_one_loss_and_one_shock():
    table = Table(guard=guard(hp=19))
    table.use("jedi", "force_grip", "guard", dice={"jedi": [12], "guard": [10]})
    lines = narrate(table.wait(4).events, {"guard": "Guard"}, GURPS)
    assert [line.text for line in lines] == [
        "Time passes: 4 s.",
        "Guard loses 2 HP (Force Grip).",
        "Guard is in shock.",
        "Guard loses 6 HP (Force Grip).",
    ]
