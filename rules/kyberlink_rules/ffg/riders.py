"""Blocks that turn on the roll: on the colour of the pips that are spent, or on a success."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..core.fields import Pick
from ..core.names import listed
from .feat import Feat
from .pips import Pips
from .upgrades import Group
from .use import (
    Block,
    Form,
    Hints,
    Means,
    Result,
    Side,
)


class Rider(Group):
    """What follows only from some rolls."""

    heeds_colour = True

    def __init__(self, when: str, test: Callable[[Result], bool], *blocks: Block) -> None:
        super().__init__(*blocks)
        self.when, self.test = when, test

    def describe(self, feat: Feat) -> str:
        return f"({self.when}) {listed(block.describe(feat) for block in self.within(feat))}"

    def given(self, feat: Feat, result: Result | None) -> Iterable[Block]:
        if result is None:
            return (self,)
        within = self.within(feat) if self.test(result) else ()
        return [part for block in within for part in block.given(feat, result)]

    def apply(self, feat: Feat, result: Result) -> None:
        for block in self.given(feat, result):
            block.apply(feat, result)


class Temptation(Rider):
    def hints(self, form: Form, means: Means) -> Hints:
        """Where it does harm, a light side user might insist on the pip."""
        tempts = not form.sheet.dark_side and any(block.hostile for block in self.blocks)
        return Hints(extras=[{"pips": "dark"}] * tempts)


def if_dark(*blocks: Block) -> Rider:
    return Temptation("with a dark pip", lambda result: result.spent.dark > 0, *blocks)


def unless_dark(*blocks: Block) -> Rider:
    return Rider("with no dark pip", lambda result: not result.spent.dark, *blocks)


def if_passed(*blocks: Block) -> Rider:
    return Rider("on a success", lambda result: result.successes > 0, *blocks)


class Coloured(Block):
    """Where a dark pip changes the effect, the user may insist on one, or refuse them all."""

    heeds_colour = True
    fields = (
        Pick(
            "pips",
            "Pips",
            {"any": "The cheapest", "dark": "At least one dark", "light": "Light ones only"},
        ),
    )

    def colour(self, feat: Feat, points: int) -> Pips:
        return {"dark": Pips(dark=1), "light": Pips(points)}.get(str(feat.options["pips"]), Pips())

    def detail(self, feat: Feat) -> str:
        return {"dark": "a dark pip", "light": "light pips"}.get(str(feat.options["pips"]), "")


@dataclass(frozen=True)
class Tinted(Block):
    """At least one of its points must be of this colour."""

    side: Side

    def colour(self, feat: Feat, points: int) -> Pips:
        return Pips(**{self.side: 1})
