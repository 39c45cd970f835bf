"""A recipe's upgrades: their tree, and what each does for the blocks that name it."""

from collections.abc import Iterator, Sequence

from ...core.errors import Invalid
from ...core.house.understanding import one_of
from ...core.names import listed
from ..blocks import Amount
from ..sheet import id_of
from ..skills import title_of
from ..trees import BASIC, Box, Tree
from ..upgrades import Extra, Repeatable, Steps, Upgrade, With
from ..use import Block
from .recipe import Boxes, FfgRecipe, Written
from .sums import WORDS, Sum, read_sum

_AIMING = ("range", "magnitude")
# An upgrade's id is its option's too.
_OPTIONS = {
    *("control", "secret", "words", "pips", "sustain", "difficulty", "boost", "setback"),
    *("upgrades", "difficulty_upgrades", "flip", "sense_danger", "touch_of_fate"),
}


class Upgrades:
    """It notes which of them are named, so that none is bought for nothing."""

    def __init__(self, recipe: FfgRecipe) -> None:
        self.recipe, self.boxes = recipe, dict[str, Boxes]()
        for name, boxes in recipe.upgrades.items():
            id = id_of(name)
            if not id or id in {*_OPTIONS, *WORDS, *self.boxes} or id.isdecimal():
                raise Invalid(f"upgrades.{name}: that name cannot be used. Choose another.")
            if id in _AIMING and not boxes.points:
                raise Invalid(f"upgrades.{name}.points: it takes at least 1.")
            self.boxes[id] = boxes
        self._counted: set[str] = set()
        self._named = set(_AIMING if recipe.aim != "self" else ())

    @property
    def tree(self) -> Tree:
        """Each kind is a column, bought from the top down."""
        boxes = (
            Box(10 * row + column, id, xp, (10 * (row - 1) + column if row > 1 else BASIC,))
            for column, (id, boxes) in enumerate(self.boxes.items(), 1)
            for row, xp in enumerate(boxes.xp, 1)
        )
        return Tree(self.recipe.name, self.recipe.xp, self.recipe.force_rating, tuple(boxes))

    def upgrade(self, id: str) -> Upgrade:
        boxes = self.boxes.get(id, Boxes())
        return Upgrade(id, boxes.points, boxes.repeats)

    def named(self, name: str, field: str) -> str:
        own = [id for id in self.boxes if id not in _AIMING]
        if not own:
            raise Invalid(f'{field}: "{name}" is not among the power\'s upgrades. Add it there.')
        self._named.add(id := one_of(id_of(name), own, field))
        return id

    def sum(self, written: Written, field: str) -> Sum:
        own = {id: self._amount(id) for id in self.boxes if id not in _AIMING}
        found = read_sum(written, {**WORDS, **own}, field)
        self._counted |= found.words
        return found

    def _amount(self, id: str) -> Amount:
        """One that is free counts all that are owned."""
        upgrade = self.upgrade(id)
        return Steps(upgrade, "").bought if upgrade.points else upgrade.step

    def gate(self, id: str, blocks: Sequence[Block]) -> Block:
        """Call this last: an upgrade that a sum counts has its price there."""
        points = self.boxes[id].points
        if points and id not in self._counted:
            return Extra(id, title_of(id), *blocks, points=points)
        return With(id, *blocks)

    def activations(self) -> Iterator[Block]:
        """The options that the sums read."""
        if "activations" in self._counted:
            yield Repeatable(self.recipe.points)
        for id in self.boxes:
            if id in self._counted and (upgrade := self.upgrade(id)).points:
                yield Steps(upgrade, "each counts all the upgrades owned")

    def require_all_used(self) -> None:
        if idle := [id for id in self.boxes if id not in self._named | self._counted]:
            raise Invalid(
                f"upgrades: nothing uses {listed(idle)}. Name each in a sum, or as a block's"
                " upgrade, or leave it out."
            )
