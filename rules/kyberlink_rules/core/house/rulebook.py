"""A table's game: the base game, with the powers of the table's own rulebook."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import msgspec
from msgspec import structs

from ..errors import Invalid, Refusal, unknown
from ..game import Game, Status
from ..records import Rulebook
from ..state import State
from .recipes import Recipe
from .understanding import one_of, understand

BOOKS_REMEMBERED = 1024


def game_at(state: State, base: Game) -> Game:
    """`base` as this table plays it."""
    book = state.get(Rulebook, base.id)
    return game_of(base, book) if book else base


# The key is the book's whole content and a game never changes, so no table can reach another's.
@lru_cache(maxsize=BOOKS_REMEMBERED)
def game_of(base: Game, book: Rulebook) -> Game:
    if not book.statuses and not book.recipes:
        return base
    game = base.with_powers(list(recipes_in(base, book)[0].values()))
    # Old cards still tell of the statuses of powers that have gone.
    told = {id: Status(id, name, "", begins, ends) for id, name, begins, ends in book.statuses}
    game.statuses = {**told, **game.statuses}
    return game


@lru_cache(maxsize=BOOKS_REMEMBERED)
def recipes_in(base: Game, book: Rulebook) -> tuple[Mapping[str, Recipe], Mapping[str, str]]:
    """The stored recipes that this release can play, and why it cannot play the others."""
    recipes: dict[str, Recipe] = {}
    faults: dict[str, str] = {}
    for id, stored in book.recipes:
        try:
            recipes[id] = sound_recipe(base, msgspec.json.decode(stored), recipes, stored=True)
        except Refusal as refusal:
            faults[id] = str(refusal)
    return recipes, faults


def sound_recipe(
    base: Game, raw: object, earlier: Mapping[str, Recipe], *, stored: bool = False
) -> Recipe:
    """Raises `Invalid`, which names the field."""
    if base.recipe_type is None:
        raise Invalid(f"{base.name} has no blocks to make powers from.")
    recipe = understand(raw, base.recipe_type)
    if not recipe.id:
        raise Invalid("name: it needs a letter or a digit.")
    if recipe.id in {*base.powers, *base.spellings, *base.conditions, *base.statuses}:
        raise Invalid(f"name: {base.name} has a power or a status of that name. Choose another.")
    known = {id: power.name for id, power in base.powers.items()} | {
        id: one.name for id, one in earlier.items()
    }
    # A version that is kept in place of a faulty one may outlive what it needed.
    needs = [id for id in recipe.needs if id in known] if stored else _ids(recipe.needs, known)
    recipe = structs.replace(recipe, needs=tuple(dict.fromkeys(needs)))
    made = base.with_powers([*_needed_by(recipe, earlier), recipe])
    own = [status for id, status in made.statuses.items() if id not in base.statuses]
    for status in own:
        if status.icon and status.icon not in base.statuses:
            raise unknown("status.icon", status.icon, base.statuses)
    return recipe


def _ids(names: Iterable[str], known: Mapping[str, str]) -> list[str]:
    by_name = {**{id: id for id in known}, **{name: id for id, name in known.items()}}
    return [by_name[one_of(name, by_name, "needs")] for name in names]


def _needed_by(recipe: Recipe, earlier: Mapping[str, Recipe]) -> list[Recipe]:
    wanted, found = set(recipe.needs), []
    for id, one in reversed(list(earlier.items())):
        if id in wanted:
            wanted.update(one.needs)
            found.append(one)
    return found[::-1]
