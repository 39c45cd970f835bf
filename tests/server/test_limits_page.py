"""The manual's limits are the code's."""

import re
from pathlib import Path

from msgspec import inspect

from kyberlink_rules.core import commands, reading
from kyberlink_rules.core.places import marking
from kyberlink_rules.core.time import agenda
from kyberlink_rules.core.time.timeline import DAY
from kyberlink_rules.d6.dice import MOST_DICE
from kyberlink_rules.gurps import falling
from kyberlink_server import files, house_rules, importers, lodging, scenario, strangers, wire
from kyberlink_server.foundry import facts, self_check
from kyberlink_server.practice import exports, lobby
from kyberlink_server.throttle import KEY_HOLDER, MAX_PLAYER_REQUEST, PLAYER, PLAYERS_SHARE

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"
UNITS = {" KB": 1000, " MB": 1_000_000, " days": DAY, " years": 366 * DAY, "%": 0.01, "": 1}
FIGURE = re.compile(rf"\| (\d[\d,]*)({'|'.join(UNITS)})")


def longest(shape, field=None):
    described = inspect.type_info(shape)
    if field:
        described = next(one.type for one in described.fields if one.name == field)
    return described.max_length


def test_every_figure_in_its_tables_is_the_one_in_force():
    stated = {
        row.split(" | ")[0][2:]: [int(n.replace(",", "")) * UNITS[unit] for n, unit in figures]
        for row in PAGE.read_text("utf-8").splitlines()
        if (figures := FIGURE.findall(row))
    }
    assert stated == {
        "Nesting": [reading.MAX_DEPTH],
        "An id, a name or an option's text": [*{longest(reading.Id), longest(reading.Name)}],
        "Characters at a table": [longest(commands.Setup, "characters")],
        "Walls": [longest(commands.Setup, "walls")],
        "Zones": [marking.MOST_ZONES],
        "Targets of one use": [longest(commands.Use, "targets")],
        "Typed results for one roller": [longest(commands.Entries)],
        "Dice in a D6 pool": [MOST_DICE],
        "Dice of a GURPS collision": [falling.MOST_DICE],
        "One wait": [commands.MAX_WAIT],
        "One rest": [commands.MAX_REST],
        "Effects that end or pulse in one command": [agenda.MOST_FIRINGS],
        "A scenario file": [scenario.MAX_BYTES],
        "Scenes, tokens or actors that are followed at once": [commands.MAX_CHARACTERS],
        "Walls of one scene": [longest(facts.SceneFact, "walls")],
        "Turns between two reports": [facts.MOST_TURNS],
        "Actors in the self-check": [self_check.MOST_ACTORS],
        "A [character file](files.md)": [importers.MAX_BYTES],
        "An export that is dropped on the practice table": [exports.MAX_BYTES],
        "[House rules](house-rules.md)": [house_rules.MAX_BYTES],
        "Nesting in a character file": [files.MAX_DEPTH],
        "A message": [wire.MAX_MESSAGE_BYTES],
        "A message to the practice table": [lobby.MAX_MESSAGE_BYTES],
        "What waits for a reader that has stalled": [wire.MAX_UNREAD],
        "Time to show the key, or to ask for a page": [strangers.HELLO_SECONDS],
        "Connections that have not shown the key": [strangers.MOST_STRANGERS],
        "The message that has the key": [strangers.MAX_HELLO],
        "A table's time in memory, with no connection and no work": [lodging.IDLE_SECONDS],
        "Messages a second": [KEY_HOLDER.rate, PLAYER.rate],
        "Messages at once, after a pause": [KEY_HOLDER.burst, PLAYER.burst],
        "Messages that await their replies": [KEY_HOLDER.pending, PLAYER.pending],
        "The size of those": [KEY_HOLDER.pending_size, PLAYER.pending_size],
        "One message": [wire.MAX_MESSAGE_BYTES, MAX_PLAYER_REQUEST],
        "Share of the server's time": [PLAYERS_SHARE],
    }
