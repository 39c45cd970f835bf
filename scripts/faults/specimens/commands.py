"""A table for an outside program, and commands of every kind for it."""

from random import Random

from kyberlink_rules import GAMES
from kyberlink_rules.core import roster
from kyberlink_rules.core.commands import COMMANDS, MILESTONES
from kyberlink_rules.core.fields import Flag, Number, Pick
from kyberlink_rules.core.game import Game
from kyberlink_server import house_rules

from ...bench.casting import fighter  # type: ignore[import-not-found]  # mypy has no `scripts`
from .. import require
from . import Json

FIRST_EFFECT, FIRST_ZONE = "00000002.00001", "00000003.00001"


def status_in(ruleset: str) -> str:
    """One that the GM may impose."""
    return {"gurps": "prone", "ffg": "disoriented"}.get(ruleset, "unconscious")


def setup(ruleset: str) -> Json:
    rng = Random(ruleset)
    jedi, guard = (fighter(ruleset, role, rng) for role in ("paragon", "soldier"))
    characters = {
        "jedi": {"at": [0, 0], "side": "rebels", "sheet": jedi.sheet, "resources": jedi.resources},
        "guard": {"at": [1, 0, 0], "side": "empire", "npc": True, "sheet": guard.sheet},
    }
    return {"do": "setup", "ruleset": ruleset, "characters": characters, "walls": [[5, -3, 5, 3]]}


def opening(ruleset: str) -> list[Json]:
    """It leaves an effect, a zone and a history for later commands to name."""
    return [
        setup(ruleset),
        {"do": "impose", "target": "guard", "status": status_in(ruleset), "seconds": 600},
        {"do": "add_zone", "at": [50, 50], "level": 1, "radius": 3},
    ]


def commands(ruleset: str) -> list[Json]:
    game = GAMES[ruleset]
    injury = {"level": next(iter(game.injuries))} if game.injuries else {"amount": 2}
    shape = {"outline": [[0, 0], [9, 0], [0, 9]], "holes": [[[1, 1], [2, 1], [1, 2]]], "top": 3}
    table = {"open_numbers": True, "answer_seconds": 30, "temperaments": {"shy": {"name": "Shy"}}}
    fields: dict[str, Json] = {
        "setup": {"ruleset": ruleset, "characters": {"jedi": {}}},
        "configure": {"table": table | {"force_level": 1} if ruleset == "gurps" else table},
        "answer": {"question": FIRST_EFFECT, "choice": "none"},
        "release": {"actor": "jedi", "power": next(iter(game.powers)), "target": "guard"},
        "harm": {"target": "guard", "by_hand": False, **injury},
        "adjust": {"actor": "jedi", "resource": next(iter(game.resources)), "by": 1, "reason": "A"},
        "impose": {"target": "guard", "status": status_in(ruleset), "seconds": 5},
        "dismiss": {"target": "guard", "status": status_in(ruleset)},
        "end_effect": {"effect": FIRST_EFFECT},
        "extend_effect": {"effect": FIRST_EFFECT, "seconds": 5},
        "hide_effect": {"effect": FIRST_EFFECT, "hidden": True},
        "move": {"actor": "jedi", "to": [0, 1, 0], "walk": True},
        "wait": {"seconds": 5},
        "rest": {"seconds": 600, "who": ["jedi"], "passed": False},
        "turn": {"combat": "c", "round": 1, "index": 0, "actor": "jedi"},
        "end_combat": {"combat": "c"},
        "add_zone": {"level": -2, "aspect": "dark", "name": "Pit", **shape},
        "change_zone": {"zone": FIRST_ZONE, "level": 2, "secret": True},
        "remove_zone": {"zone": FIRST_ZONE},
        "check_sheet": {"actor": "jedi"},
        "suggest": {"actor": "guard", "temperament": "cautious"},
        "undo": {"seq": 2, "cascade": True},
        "redo": {"seq": 2},
        "look": {},
        "house_rules": {"toml": house_rules.example(ruleset), "name": "ours.toml"},
        **{str(milestone.__struct_config__.tag): {} for milestone in MILESTONES},
    }
    found = [{"do": do, **rest} for do, rest in fields.items()] + _uses(game)
    missing = COMMANDS.keys() - {command["do"] for command in found}
    require(not missing, f"These commands have no specimen: {sorted(missing)}")
    return found


def _uses(game: Game) -> list[Json]:
    jedi = roster.read_character(game, "jedi", setup(game.id)["characters"]["jedi"]["sheet"], "")
    thrown = {"success": 1, "light": 2} if game.id == "ffg" else 10
    word = {"modifiers": [{"amount": "+1", "reason": "Luck"}], "outcome": "success", "margin": 2}
    extras: list[Json] = [
        {},
        {"do": "odds", "distance": 3, "sight": True},
        {"dice": {"jedi": [thrown]}, "ask": True},
        {"word": word | {"overrule": True}},
        {"word": {"dice": [{"who": "jedi", "shown": "3 4 2"}]}},
        {"answers": {kind: choices[0] for kind, choices in game.questions.items()}},
        {"targets": [{"sheet": {"name": "Crate", "kind": "object"}, "distance": 2}]},
    ]
    uses = []
    for n, (id, power) in enumerate(game.powers.items()):
        options: Json = {}
        for field in power.fields(jedi, {}):
            match field:
                case Pick(choices=choices) if choices:
                    options[field.id] = next(iter(choices))
                case Flag(default=default) | Number(default=default) if default is not None:
                    options[field.id] = default
        targets = ["guard"] if power.takes_targets(options) else []
        use = {"do": "use", "actor": "jedi", "power": id, "targets": targets, "options": options}
        uses.append(use | extras[n % len(extras)])
    return uses
