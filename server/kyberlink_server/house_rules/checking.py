"""What `kyberlink house-rules` prints."""

import json
from pathlib import Path

from kyberlink_rules import GAMES
from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.core.game import Game
from kyberlink_rules.core.house.house_rules import revised
from kyberlink_rules.core.house.understanding import one_of, plain
from kyberlink_rules.core.records import Rulebook

from .. import Unusable, files
from . import MAX_BYTES, as_written, example, from_file, summary

_NAMES = {name: game for game in GAMES.values() for name in (game.name, game.id)}


def _game(name: object, field: str) -> Game:
    return _NAMES[one_of(name, _NAMES, field)]


def show_example(game: str) -> None:
    try:
        print(example(_game(game, "--example").id), end="")
    except Invalid as reason:
        raise Unusable(str(reason)) from None


def check(path: Path, *, as_json: bool) -> int:
    """Returns the exit status."""
    try:
        command = from_file(path.name, files.start_of(path, MAX_BYTES))
        named = [value for key, value in (command.rules or {}).items() if plain(key) == "game"]
        if not named:
            ids = ", ".join(GAMES)
            raise Invalid(
                f'its first line must name its game, as in game = "gurps". One of: {ids}.'
            )
        game = _game(named[0], "game")
        found = summary(revised(game, Rulebook(game.id), command))
    except Invalid as reason:
        raise Unusable(files.harmless(f"{path}: {reason}")) from None
    if as_json:
        print(json.dumps({"game": game.id} | found))
    else:
        lines = [
            f"House rules for {game.name}.",
            *(f"Ruling: {id} = {as_written(value)}" for id, value in found["rulings"].items()),
            *(f"Power: {name}" for name in found["powers"].values()),
            *(f"Mistake: {problem}" for problem in found["problems"]),
            *([] if found["problems"] else ["No mistakes."]),
        ]
        print(*map(files.harmless, lines), sep="\n")
    return 1 if found["problems"] else 0
