"""Taking a table's house rules into play: rulings that it has switched, and powers of its own."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect, structs

from ..commands import Command
from ..errors import Invalid, NotAllowed, printable
from ..game import Game
from ..play import Play
from ..reading import Name
from ..records import Rulebook, Table, Value
from . import retiring
from .recipes import Recipe
from .rulebook import game_of, recipes_in, sound_recipe
from .understanding import fitted, one_of, plain

MAX_POWERS = 50
MOST_PROBLEMS = 60

_SECTIONS = {"game": "game", "rulings": "rulings", "power": "power", "powers": "power"}


class Adopt(Command, frozen=True, tag="house_rules"):
    """A whole file takes the place of the last. With no `rules`, the house rules are removed."""

    rules: dict[str, Any] | None = None
    name: Name = ""  # the file's
    text: str = ""  # to hand back


def adopt(play: Play, command: Adopt, base: Game) -> None:
    old = play.draft.get(Rulebook, base.id) or Rulebook(base.id)
    if command.rules is None and not old.in_force:
        raise NotAllowed("This table has no house rules to remove.")
    book = revised(base, old, command)
    before, after = recipes_in(base, old)[0], recipes_in(base, book)[0]
    changed = {id for id in before if id not in after or _works(before[id]) != _works(after[id])}
    gone = [id for id in before if id not in after]
    retiring.retire(play, base, changed)
    retiring.disown(play, gone)
    play.draft.put(book)
    play.game = game_of(base, book)
    settle(play, old, book)
    if command.rules is None:
        play.note("The house rules are removed.", secret=True)
    else:
        play.note("The house rules are loaded.", secret=True)
        for id in gone:
            play.note("{power} is no longer in them.", power=before[id].name, secret=True)
    for problem in book.problems:
        play.note("{problem}", problem=problem, tone="bad", secret=True)


def revised(base: Game, old: Rulebook, command: Adopt) -> Rulebook:
    """What is sound comes in. What is faulty is named, and stays as it was."""
    problems: list[str] = []
    sections = _sections(base, command.rules or {})
    rulings = _rulings(base, sections.get("rulings", {}), dict(old.rulings), problems)
    recipes = _recipes(base, sections.get("power", []), old, problems)
    made = base.with_powers(list(recipes.values())).statuses if recipes else {}
    told = {id: (id, s.name, s.begins, s.ends) for id, s in made.items() if id not in base.statuses}
    return Rulebook(
        base.id,
        command.name,
        command.text,
        tuple(rulings.items()),
        tuple((id, msgspec.json.encode(recipe).decode()) for id, recipe in recipes.items()),
        tuple(({words[0]: words for words in old.statuses} | told).values()),
        tuple(problems[:MOST_PROBLEMS]),
    )


def _sections(base: Game, rules: Mapping[str, Any]) -> dict[str, Any]:
    """A misspelt heading refuses the whole file, which would otherwise remove what it holds."""
    found: dict[str, Any] = {}
    for key, value in rules.items():
        if plain(key) in map(plain, base.rulings):
            raise Invalid(f"{printable(key)}: a ruling belongs under the heading [rulings].")
        if (section := _SECTIONS[one_of(key, _SECTIONS, "the file's headings")]) in found:
            raise Invalid(f"{printable(key)}: it is spelt in two ways. Keep to one.")
        found[section] = value
    if plain(game := found.get("game", base.id)) not in (plain(base.id), plain(base.name)):
        raise Invalid(
            f'game: the file is for "{printable(game)}", and this table plays {base.name}.'
        )
    if not isinstance(found.get("rulings", {}), dict):
        raise Invalid("rulings: write its heading as [rulings], with single brackets.")
    powers = found.get("power", [])
    if not isinstance(powers, list) or not all(isinstance(one, dict) for one in powers):
        raise Invalid("power: begin each one with the heading [[power]], in double brackets.")
    if len(powers) > MAX_POWERS:
        raise Invalid(f"power: a file may have {MAX_POWERS}, and this has {len(powers):,}.")
    return found


def ruling_shapes(game: Game) -> dict[str, inspect.Field]:
    described = inspect.type_info(game.settings_type)
    assert isinstance(described, inspect.StructType)
    by_name = {field.name: field for field in described.fields}
    return {id: by_name[id] for id in game.rulings}


def _rulings(
    base: Game, given: Mapping[str, Any], old: Mapping[str, Value], problems: list[str]
) -> dict[str, Value]:
    shapes, found = ruling_shapes(base), {}
    unplaced = False
    for key, value in list(given.items())[:MOST_PROBLEMS]:
        id = None
        try:
            id = one_of(key, shapes, "Rulings")
            found[id] = fitted(value, shapes[id].type, f"Rulings, {id}")
        except Invalid as problem:
            problems.append(str(problem))
            unplaced = unplaced or id is None
            if id is not None and id in old:
                found[id] = old[id]
    # A misspelt name may stand for any of those that were in force.
    return {**old, **found} if unplaced else found


def _recipes(
    base: Game, given: list[dict[str, Any]], old: Rulebook, problems: list[str]
) -> dict[str, Recipe]:
    before, recipes = recipes_in(base, old)[0], dict[str, Recipe]()
    seen, nameless = set(), False

    def keep(id: str) -> None:
        recipes[id] = sound_recipe(base, msgspec.to_builtins(before[id]), recipes, stored=True)

    for number, raw in enumerate(given, 1):
        name = next((v for k, v in raw.items() if plain(k) == "name" and isinstance(v, str)), "")
        id = (base.recipe_type or Recipe).id_for(name)
        nameless = nameless or not id
        try:
            if id and id in seen:
                raise Invalid("name: an earlier power in the file has it too.")
            recipes[id] = sound_recipe(base, raw, recipes)
        except Invalid as problem:
            kept = id in before and id not in seen
            who = printable(name.strip()) if id else f"Power {number}"
            problems.append(f"{who}, {problem}" + " Its last version stays in force." * kept)
            if kept:
                keep(id)
        seen.add(id)
    # One whose name cannot be read may be any of those that were in force.
    for id in before if nameless else ():
        if id not in recipes and len(recipes) < MAX_POWERS:
            keep(id)
    return recipes


def _works(recipe: Recipe) -> object:
    """A recipe without the words that only describe it."""
    fields = msgspec.to_builtins(recipe)
    status = {**(fields.get("status") or {}), "name": "", "summary": "", "icon": ""}
    return fields | {"name": "", "summary": "", "needs": (), "status": status}


def settle(play: Play, old: Rulebook | None, new: Rulebook | None) -> None:
    """The table's settings hold each ruling. One that the file lets go is back to its default."""
    shapes = inspect.type_info(play.game.settings_type)
    assert isinstance(shapes, inspect.StructType)
    usual = {field.name: field.default for field in shapes.fields}
    values = {id: usual.get(id) for id, _ in (old.rulings if old else ())}
    values |= dict(new.rulings if new else ())
    values = {id: value for id, value in values.items() if id in usual}

    def ruled(version: Any) -> Any:
        if not isinstance(version, Table):
            return version
        settings: Any = version.settings
        return structs.replace(version, settings=structs.replace(settings, **values))

    retiring.rewrite(play, ruled)


def ruled_by_file(play: Play) -> Mapping[str, Value]:
    """The settings that the house rules decide, and nothing else may change."""
    book = play.draft.get(Rulebook, play.game.id)
    return dict(book.rulings) if book else {}


def require_unruled(play: Play, table: Table) -> None:
    for id, value in ruled_by_file(play).items():
        if getattr(table.settings, id, value) != value:
            raise NotAllowed(f"table.{id}: the house rules set this. Change it in their file.")
