from random import Random

import msgspec
import pytest

from kyberlink_rules import GAMES
from kyberlink_rules.core import engine
from kyberlink_server import replies, reply_types
from kyberlink_server.house_rules import example
from scripts.bench.encounters import ambush
from scripts.protocol import PAGE, SENT, rewritten


def test_the_page_is_what_the_types_say():
    written = PAGE.read_text("utf-8")
    assert written == rewritten(written), "Run: .venv/bin/python -m scripts.protocol"


def test_every_command_is_on_it_and_every_row_is_explained():
    page = PAGE.read_text("utf-8")
    assert [name for name in SENT if f"`{name}`" not in page] == []
    assert [row for row in page.splitlines() if row.endswith("|  |")] == []


@pytest.mark.parametrize("ruleset", GAMES)
def test_real_replies_are_of_the_types_on_the_page(ruleset):
    """msgspec checks nothing as a reply is built."""
    state, rng, seen = ambush(ruleset, 0), Random(1), set()

    def send(shape=reply_types.Accepted, **raw):
        command = replies.read_command(raw)
        outcome = engine.resolve(state, command, rng, GAMES)
        outcome.apply_to(state)
        reply = replies.accepted(state, command, outcome)
        seen.update(reply)
        return msgspec.json.decode(msgspec.json.encode(reply), type=shape)

    send(do="add_zone", level=1, outline=[[0, 0], [9, 0], [9, 9]])
    send(do="house_rules", toml=example(ruleset))
    cast = list(send(reply_types.Look, do="look").characters)
    for index, actor in enumerate(cast * 2):
        send(do="turn", combat="c", round=1, index=index, actor=actor)
        send(do="check_sheet", actor=actor)
        for command in send(do="suggest", actor=actor).suggestions[0].commands:
            if command["do"] == "use":
                send(**command | {"do": "odds"})
            send(**command | {"ask": True})
        send(reply_types.Look, do="look")
    assert seen >= {"odds", "question", "suggestions", "zones", "sheet_check", "house_rules"}
