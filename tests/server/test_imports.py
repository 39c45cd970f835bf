"""The server's imports run one way."""

from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import kyberlink_server
from tests.sources import Sources

SERVER = Sources(kyberlink_server)
PARTS = {Path(path.parts[0]).stem for path in SERVER.texts}
# Each may import from those before it, and never from one after it.
LAYERS = ["systems", "importers", "sheets", "tables", "foundry", "sockets", "app", "serving", "cli"]


def needs():
    """For each file or folder at the top, the others and the packages that it imports."""
    found = defaultdict(set)
    for path in SERVER.texts:
        home = Path(path.parts[0]).stem
        for name in SERVER.imports(path):
            first, _, rest = name.partition(".")
            part = rest.partition(".")[0]
            found[home] |= ({part} & PARTS if first == SERVER.name else {first}) - {home}
    return found


NEEDS = needs()


def reach(part):
    return set().union(*({one, *reach(one)} for one in NEEDS.get(part, ())))


def test_no_part_imports_one_that_leads_back_to_it():
    assert set(TopologicalSorter(NEEDS).static_order()) >= set(LAYERS)


def test_no_layer_reaches_a_later_one():
    later = {part: reach(part) & set(LAYERS[n + 1 :]) for n, part in enumerate(LAYERS)}
    assert {part: found for part, found in later.items() if found} == {}


def test_a_table_and_its_world_know_no_socket():
    assert "socketio" in reach("sockets")
    assert not (reach("tables") | reach("foundry")) & {"aiohttp", "socketio"}


def test_the_practice_table_knows_nothing_of_what_it_tests():
    assert not reach("practice") & {"foundry", "tables", "journal"}


def test_the_product_needs_neither_its_tests_nor_its_scripts():
    assert not reach("cli") & {"tests", "scripts"}
