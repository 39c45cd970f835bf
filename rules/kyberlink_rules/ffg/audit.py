"""The sheet check: what a character's Force powers cost, and what is amiss."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

from ..core.game import SheetCheck
from ..core.names import listed
from ..core.records import Character
from . import force
from .sheet import sheet_of
from .skills import title_of
from .talents import TALENTS, talent
from .trees import BASIC, Box, Tree


def check_sheet(character: Character, trees: Mapping[str, Tree]) -> SheetCheck:
    sheet, rating = sheet_of(character), force.rating(character)
    costs, problems, notes = dict[str, int](), list[str](), list[str]()
    for id, owned in sheet.powers.items():
        if (tree := trees.get(id)) is None:
            notes.append(f"Kyberlink does not play {title_of(id)}, and leaves its XP out.")
            continue
        boxes = _likeliest(tree, owned)
        costs[tree.name] = tree.xp + sum(box.xp for box in boxes)
        if rating < tree.rating:
            problems.append(
                f"{tree.name} needs Force rating {tree.rating}, and they have {rating}."
            )
        if missing := [trees[one].name for one in tree.needs if one not in sheet.powers]:
            problems.append(f"{tree.name} needs {listed(missing)}.")
        problems += [*_surplus(tree, owned), *_gaps(tree, boxes)]
    for id, rules in TALENTS.items():
        if rules.force and sheet.talents.get(id) and not sheet.force_rating:
            problems.append(f"{title_of(id)} is a Force talent, and needs a Force rating.")
        elif rules.on_the_sheet and talent(character, id):
            notes.append(f"{title_of(id)} {rules.on_the_sheet}.")
    return SheetCheck(costs, problems, notes, "XP")


def _cut_off(tree: Tree, boxes: Sequence[Box]) -> list[Box]:
    """Those that no chain of bought boxes joins to the basic power."""
    bought, reached = {box.place for box in boxes}, [BASIC]
    for place in reached:  # which grows
        reached += sorted((tree.neighbours(place) & bought) - set(reached))
    return [box for box in boxes if box.place not in reached]


def _likeliest(tree: Tree, owned: Mapping[str, int]) -> list[Box]:
    """A sheet only counts its upgrades, so take the cheapest boxes that join up best."""
    each = (
        combinations([box for box in tree.boxes if box.upgrade == id], min(most, owned.get(id, 0)))
        for id, most in tree.upgrades.items()
    )
    ways = (sorted(box for boxes in way for box in boxes) for way in product(*each))
    return min(ways, key=lambda way: (len(_cut_off(tree, way)), sum(box.xp for box in way)))


def _surplus(tree: Tree, owned: Mapping[str, int]) -> Iterator[str]:
    for id, number in owned.items():
        most = tree.upgrades.get(id, 0)
        if number and not most:
            others = ", ".join(tree.upgrades) or "none"
            yield f"{tree.name} has no upgrade “{id}”. It has: {others}."
        elif number > most:
            yield f"{tree.name} has only {most} of “{id}” to buy, and the sheet lists {number}."


def _gaps(tree: Tree, boxes: Sequence[Box]) -> Iterator[str]:
    bought = {box.place for box in boxes}
    for box in _cut_off(tree, boxes):
        near = tree.neighbours(box.place) - bought
        earlier = [
            other for other in tree.boxes if other.place in near and other.place in box.links
        ]
        if keys := earlier or ([] if box.links else [b for b in tree.boxes if b.place in near]):
            needs = " or ".join(dict.fromkeys(f"“{key.upgrade}” ({key.xp} XP)" for key in keys))
            yield f"{tree.name}'s “{box.upgrade}” ({box.xp} XP) needs {needs}."
