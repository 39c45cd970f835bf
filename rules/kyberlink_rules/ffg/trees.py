"""Each power's upgrade tree: what its boxes are, what they cost and how they link."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

BASIC = 0  # the place of the basic power, above the first row


class Box(NamedTuple):
    place: int  # its row and then its first column, from 1: the top left box is 11
    upgrade: str
    xp: int
    links: tuple[int, ...]  # to the places above it and to its left; a link works both ways


class Tree(NamedTuple):
    name: str
    xp: int
    rating: int  # the least Force rating that may buy it
    boxes: tuple[Box, ...]
    needs: tuple[str, ...] = ()  # other powers, to learn first

    @property
    def upgrades(self) -> Mapping[str, int]:
        """How many of each there are to buy."""
        return Counter(box.upgrade for box in self.boxes)

    def neighbours(self, place: int) -> set[int]:
        below = {box.place for box in self.boxes if place in box.links}
        return below.union(*(box.links for box in self.boxes if box.place == place))


def _tree(name: str, xp: int, rating: int, *rows: str) -> Tree:
    """A box is written as its column, upgrade and XP, and then its links."""
    boxes = (
        Box(10 * row + int(column), upgrade, int(cost), tuple(map(int, links)))
        for row, text in enumerate(rows, 1)
        for column, upgrade, cost, *links in map(str.split, text.split("|"))
    )
    return Tree(name, xp, rating, tuple(boxes))


TREES: Mapping[str, Tree] = {
    "sense": _tree(
        *("Sense", 10, 1),
        "1 defense 10 0 | 3 thoughts 10 0",
        "1 duration 10 11 | 3 range 5 13 | 4 magnitude 5 13",
        "1 strength 10 21 | 3 range 10 23 | 4 magnitude 10 24",
        "1 offense 10 31 | 3 range 10 33 | 4 magnitude 10 34",
    ),
    "influence": _tree(
        *("Influence", 10, 1),
        "1 range 5 0 | 2 magnitude 5 0 | 3 mind 10 0",
        "1 skills 15 11 12 | 4 strength 10 13",
        "1 range 10 21 | 2 magnitude 5 21 | 3 duration 5 | 4 duration 5 24 33",
        "1 range 10 31 | 2 magnitude 10 32 | 3 duration 5 33 | 4 duration 5 34 43",
    ),
    "move": _tree(
        *("Move", 10, 1),
        "1 magnitude 5 0 | 2 strength 10 0 | 3 range 5 0 | 4 range 5 0",
        "1 magnitude 5 11 | 2 strength 10 12 | 3 hurl 10 13 14",
        "1 magnitude 10 21 | 2 strength 15 22 | 3 pull 5 23 | 4 range 15 23",
        "1 magnitude 10 31 | 2 strength 20 32 | 3 fine 15 33 34",
    ),
    "bind": _tree(
        *("Bind", 15, 2),
        "1 range 10 0 | 2 magnitude 15 0 | 3 strength 5 0 | 4 strain 10 0",
        "1 range 15 11 | 2 magnitude 20 12 | 3 strength 10 13 | 4 duration 15 23",
        "1 shift 10 21 | 2 magnitude 25 22 | 3 strength 15 24",
        "1 range 20 31 | 2 mastery 25 32 33 41",
    ),
    "protect_unleash": _tree(
        *("Protect/Unleash", 20, 3),
        "1 range 5 0 | 2 strength 5 0 | 3 strength 10 12 | 4 advantage 10 0 13",
        "1 range 10 11 | 2 magnitude 10 12 21 | 3 range 10 13 22 | 4 all_attacks 15 14 23",
        "1 magnitude 20 21 | 2 strength 15 22 | 3 strength 20 32 | 4 duration 15 24",
        "1 destiny 25 31 | 3 mastery 25 34",
    ),
    "heal_harm": _tree(
        *("Heal/Harm", 15, 1),
        "1 range 15 0 | 2 magnitude 5 0 | 3 magnitude 5 0 | 4 strain 20 0",
        "1 range 20 11 | 2 magnitude 10 12 21 | 3 strength 15 22 | 4 status 20 14 23",
        "1 medicine 20 21 | 2 critical 20 22 | 3 mastery 20 23 | 4 strength 15 24 33",
    ),
    "enhance": _tree(
        *("Enhance", 10, 1),
        "1 coordination 5 0 | 2 resilience 5 0 | 3 leap 10 0",
        "1 piloting_planetary 5 11 | 2 brawl 5 12 | 3 vertical 10 13",
        "1 piloting_space 5 21 | 2 brawn 10 22 | 4 range 10 23",
        "1 agility 10 31 | 3 maneuver 10 34",
    ),
    "misdirect": _tree(
        *("Misdirect", 15, 1),
        "1 range 5 0 | 2 duration 5 11 | 3 strength 5 12 | 4 disguise 10 0",
        "1 magnitude 10 11 | 2 magnitude 10 12 | 3 strength 10 13 | 4 illusion 15 14 23",
        "1 range 10 21 | 2 threat 15 22 31 | 3 strength 15 23 | 4 mastery 20 33",
        "1 range 15 31 | 3 strength 15 33",
    ),
    "foresee": _tree(
        *("Foresee", 10, 1),
        "1 initiative 10 0 | 4 strength 5 0",
        "1 magnitude 5 11 | 2 range 5 11 | 3 defense 10 11 | 4 duration 5 14",
        "1 magnitude 5 21 | 2 range 5 22 | 3 range 5 32 | 4 strength 5 24",
        "1 maneuver 15 31 33 | 4 duration 5 34",
    ),
    "seek": _tree(
        *("Seek", 10, 1),
        "1 magnitude 5 0 | 3 skills 10 0",
        "1 strength 10 11 | 2 magnitude 5 | 4 magnitude 5 13 22",
        "1 target 15 21 | 2 strength 15 22 31 | 4 magnitude 15 32",
        "1 duration 20 31 | 2 pierce 15 32 | 4 mastery 20 34",
    ),
    "battle_meditation": _tree(
        *("Battle Meditation", 15, 2),
        "1 magnitude 5 0 | 2 range 5 0 | 3 orders 10 12",
        "1 magnitude 10 11 | 2 range 10 12 21 | 3 strength 10 13",
        "1 magnitude 15 21 | 2 range 15 22 | 3 duration 25 23 32",
        "1 magnitude 20 31 | 2 planetary 20 32 | 3 mastery 25 42",
    ),
}
