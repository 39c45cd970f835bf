"""The rules are a pure library, and the core knows no game."""

import ast
import re

import kyberlink_rules
from kyberlink_rules import GAMES
from tests.sources import Sources

RULES = Sources(kyberlink_rules)
SOURCES, nodes, imports = RULES.texts, RULES.nodes, RULES.imports
PURE = {"abc", "collections", "dataclasses", "difflib", "enum", "fractions", "functools"}
PURE |= {"contextlib", "copy", "itertools", "math", "msgspec", "re", "typing", "kyberlink_rules"}
PURE |= {"bisect", "heapq", "operator"}
# Powers whose names are ordinary words, which the core uses in their ordinary sense.
PLAIN_WORDS = {"attack", "check", "fall", "initiative", "move", "rest", "suggest"}


def test_nothing_imports_files_sockets_a_clock_or_the_global_generator():
    used = {name for path in SOURCES for name in imports(path)}
    assert {name for name in used if name.split(".")[0] not in PURE} == {"random.Random"}


def test_nothing_opens_or_prints():
    names = {node.id for path in SOURCES for node in nodes(path) if isinstance(node, ast.Name)}
    assert not names & {"open", "print", "input", "exec", "eval", "__import__"}


def test_the_core_imports_only_itself_and_a_game_only_itself_and_the_core():
    crossings = {
        (path.parts[0], name.split(".")[1])
        for path in SOURCES
        for name in imports(path)
        if len(path.parts) > 1 and name.startswith("kyberlink_rules.")
    }
    assert {to for home, to in crossings if to != home} == {"core"}


def test_the_core_names_no_game_and_no_power():
    names = {name for game in GAMES.values() for name in (game.id, game.name, *game.powers)}
    names -= PLAIN_WORDS
    either = "|".join(name.replace("_", "[_ ]") for name in names)
    pattern = re.compile(f"(?<![a-z])({either})(?![a-z])", re.IGNORECASE)
    core = [path for path in SOURCES if path.parts[0] == "core"]
    assert core
    assert [path for path in core if pattern.search(SOURCES[path])] == []


def test_neither_the_core_nor_the_tactics_spell_out_the_id_of_a_power_or_a_status():
    ids = {id for game in GAMES.values() for id in (game.id, *game.powers, *game.statuses)}
    neutral = [path for path in SOURCES if path.parts[0] in ("core", "tactics")]
    texts = {n.value for path in neutral for n in nodes(path) if isinstance(n, ast.Constant)}
    # Three commands, and a fate in a forecast.
    assert texts & ids == {"move", "rest", "suggest", "dead"}
