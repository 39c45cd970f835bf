"""Each ruleset's layout."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from kyberlink_rules import GAMES
from kyberlink_rules.core.game import Game
from kyberlink_rules.core.house.rulebook import BOOKS_REMEMBERED

from . import d6, ffg, gurps
from .layout import Layout

_MAKERS: Mapping[str, Callable[[Any], Layout]] = {
    "gurps": gurps.layout,
    "ffg": ffg.layout,
    "d6": d6.layout,
    "d6_pi": d6.pi_layout,
}


@lru_cache(maxsize=BOOKS_REMEMBERED)
def layout_of(game: Game) -> Layout:
    """A table's game may have powers of its own, which its sheets offer too."""
    return _MAKERS[game.id](game)


LAYOUTS: Mapping[str, Layout] = {id: layout_of(game) for id, game in GAMES.items()}
