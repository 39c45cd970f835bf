"""Tables that are ready for a fight, each made from a seed."""

import math
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from msgspec import structs

from kyberlink_rules import GAMES
from kyberlink_rules.core import engine
from kyberlink_rules.core.commands import Command, Impose, Member, Segment, Setup
from kyberlink_rules.core.places.space import Point
from kyberlink_rules.core.records import Scene
from kyberlink_rules.core.state import State

from .casting import Fighter, Role, fighter

TUNING = range(1_000_000)
HELD_OUT = range(1_000_000, 2_000_000)  # for reporting. Whoever tunes on them spoils them

WEST, EAST = "west", "east"
STAR = "star"  # the one in a crowd who knows every power
MIX: Mapping[Role, int] = {"soldier": 8, "brute": 3, "minions": 4, "adept": 4, "master": 1}
COVER, BULKHEAD = 0.3, 0.15  # the shares of fights among short walls, and through a long one
GRIDDED = 0.7


class Field(NamedTuple):
    """The western half. The eastern is its reflection."""

    places: Sequence[Point]
    walls: Sequence[Segment]


def mirror(ruleset: str, seed: int) -> State:
    """Two sides that are the same in everything."""
    rng = Random(f"mirror {ruleset} {seed}")
    leader: Role = rng.choice(["adept", "adept", "master"])
    roles = [leader, *_roles(rng, rng.randint(1, 5))]
    played = rng.random() < 0.25  # its Force users are player characters
    side = {f"{role}{n}": fighter(ruleset, role, rng) for n, role in enumerate(roles, 1)}
    sides = {way: {f"{way[0]}_{id}": one for id, one in side.items()} for way in (WEST, EAST)}
    players = [id for ids in sides.values() for id in ids if "adept" in id or "master" in id]
    return _table(ruleset, sides, rng, players if played else ())


def ambush(ruleset: str, seed: int) -> State:
    """Three player characters, against a dark master with five soldiers."""
    rng = Random(f"ambush {ruleset} {seed}")
    roles: list[Role] = ["master", "adept", "soldier"]
    heroes = {role: fighter(ruleset, role, rng, dark=False) for role in roles}
    hunters = {"inquisitor": fighter(ruleset, "master", rng, dark=True)}
    hunters |= {f"trooper{n}": fighter(ruleset, "soldier", rng) for n in range(1, 6)}
    return _table(ruleset, {WEST: dict(heroes.items()), EAST: hunters}, rng, roles)


def crowd(ruleset: str, seed: int, tokens: int) -> State:
    """Two sides of a size, with the star among one of them."""
    rng = Random(f"crowd {ruleset} {seed} {tokens}")
    roles = enumerate(_roles(rng, tokens - 1))
    cast = [(STAR, fighter(ruleset, "paragon", rng))]
    cast += [(f"{role}{n}", fighter(ruleset, role, rng)) for n, role in roles]
    return _table(ruleset, {WEST: dict(cast[::2]), EAST: dict(cast[1::2])}, rng)


def carry_out(state: State, command: Command, rng: Random) -> None:
    engine.resolve(state, command, rng, GAMES).apply_to(state)


def _roles(rng: Random, count: int) -> list[Role]:
    return rng.choices(list(MIX), list(MIX.values()), k=count)


def _field(rng: Random, count: int) -> Field:
    """Everyone is on a square of their own, and the front ranks are 5 to 40 m apart."""
    front = round(rng.triangular(2, 19, 4))
    half = max(5, math.ceil(math.sqrt(count) * 1.5))
    squares = [(x, y) for x in range(front, front + half) for y in range(-half, half)]
    first = (front, rng.randrange(-half, half))
    squares.remove(first)
    taken = rng.sample([first, *rng.sample(squares, count - 1)], count)
    return Field([(-x - 0.5, y + 0.5) for x, y in taken], _walls(rng, front, half))


def _walls(rng: Random, front: int, half: int) -> list[Segment]:
    """They run between the squares, and are too few to shut anyone in."""
    kind, walls = rng.random(), list[Segment]()
    if kind < BULKHEAD:
        door, width = rng.randrange(-half, half), rng.randint(1, 3)
        return [(0, -3 * half, 0, door), (0, door + width, 0, 3 * half)]
    for _ in range(rng.randint(1, 3) * (kind < BULKHEAD + COVER)):
        x, y = -rng.randint(1, front + 1), rng.randint(-half - 2, half - 2)
        length = rng.randint(2, 7)
        walls.append((x, y, x, y + length) if rng.random() < 0.7 else (x - length, y, x, y))
    return walls


def _table(
    ruleset: str,
    sides: Mapping[str, Mapping[str, Fighter]],
    rng: Random,
    players: Sequence[str] = (),
) -> State:
    field = _field(rng, max(map(len, sides.values())))
    members, wounds = {}, []
    for side, sign in ((WEST, 1), (EAST, -1)):
        for (id, one), (x, y) in zip(sides[side].items(), field.places, strict=False):
            sheet, npc = one.sheet | {"name": id}, id not in players
            members[id] = Member((sign * x, y), side, npc, sheet=sheet, resources=one.resources)
            wounds += [Impose(id, one.wound)] if one.wound else []
    table: dict[str, dict[str, int]] = {}
    for id in GAMES[ruleset].commons:
        pool, _, part = id.partition(".")
        table.setdefault(pool, {})[part] = rng.randint(0, 4)
    walls = (*field.walls, *((-x1, y1, -x2, y2) for x1, y1, x2, y2 in field.walls if x1 or x2))
    state = State()
    for command in (Setup(ruleset, table, members, walls), *wounds):
        carry_out(state, command, rng)
    if rng.random() < GRIDDED:
        (scene,) = state.all(Scene)
        state.apply({(Scene, scene.id): structs.replace(scene, cell=1)})
    return state
