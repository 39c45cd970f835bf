"""Blocks for upgrades: those that the user declares, and those that are simply owned."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from ..core.fields import Field, Flag, Number
from ..core.records import Value
from .conditions import FfgCondition
from .dice import force_dice
from .feat import Feat
from .skills import Characteristic
from .use import (
    NO_DUES,
    Block,
    Dues,
    Form,
    Hints,
    Means,
    Price,
    Side,
    Variant,
    has_say,
    offered,
)

MOST_ACTIVATIONS = 40
ACTIVATIONS = Number("activations", "Activations", 1, 1, MOST_ACTIVATIONS, whole=True)


@dataclass(frozen=True)
class Upgrade:
    """One activation gives as many steps as the user owns upgrades of its kind."""

    id: str
    points: int = 1
    repeats: bool = True
    times: Characteristic | None = None

    def step(self, feat: Feat) -> int:
        return feat.owned(self.id) * (feat.score(self.times) if self.times else 1)

    def activations(self, feat: Feat, steps: int, refusal: str = "") -> int:
        step = self.step(feat)
        if steps > step and not (step and self.repeats):
            feat.play.forbid(refusal)
            feat.overreaches = True
            return min(1, step)
        return ceil(steps / step) if steps > 0 else 0

    def price(self, feat: Feat, steps: int, refusal: str) -> Price:
        return Price(self.id.title(), self.points * self.activations(feat, steps, refusal))


def _amounts(option: str, points: int, means: Means, least: int, most: int) -> Hints:
    """As many activations as an ordinary roll pays for, and the numbers around that."""
    usual, sure = (max(0, min(most, spare // points)) for spare in (means.likely, means.sure))
    near = {max(0, usual - 1), min(most, usual + (means.sure >= 0)), sure} - {usual}
    extras = [{option: least + number} for number in sorted(near)]
    return Hints({option: least + usual} if usual else {}, usual * points, extras)


@dataclass(frozen=True)
class Steps(Block):
    """An upgrade that the user activates as often as they declare."""

    upgrade: Upgrade
    label: str

    def offers(self, form: Form) -> Iterable[Field]:
        id, high = self.upgrade.id, MOST_ACTIVATIONS if self.upgrade.repeats else 1
        label = f"{id.title()} activations: {self.label}"
        return [Number(id, label, 0, high=high, whole=True, offered_to=offered(form.owns(id)))]

    def variants(self, form: Form) -> Iterable[tuple[str, Sequence[Value]]]:
        return [(self.upgrade.id, range(1, MOST_ACTIVATIONS if self.upgrade.repeats else 2))]

    def prices(self, feat: Feat) -> Iterable[Price]:
        id = self.upgrade.id
        if feat.attempt.whole(id):
            feat.require_owned(id, id)
        return [Price(id.title(), self.upgrade.points * feat.attempt.whole(id))]

    def hints(self, form: Form, means: Means) -> Hints:
        upgrade, most = self.upgrade, MOST_ACTIVATIONS if self.upgrade.repeats else 1
        owned = form.owns(upgrade.id)
        return _amounts(upgrade.id, upgrade.points, means, 0, most) if owned else Hints()

    def detail(self, feat: Feat) -> str:
        number = feat.attempt.whole(self.upgrade.id)
        return f"{self.upgrade.id.title()} ×{number}" if number else ""

    def bought(self, feat: Feat) -> int:
        return feat.attempt.whole(self.upgrade.id) * self.upgrade.step(feat)


@dataclass(frozen=True)
class Repeatable(Block):
    """The basic ability, activated several times over."""

    points: int = 1  # for each

    fields = (ACTIVATIONS,)

    def variants(self, form: Form) -> Iterable[tuple[str, Sequence[Value]]]:
        return [("activations", range(2, MOST_ACTIVATIONS))]

    def prices(self, feat: Feat) -> Iterable[Price]:
        return [Price("repeats", self.points * (feat.attempt.whole("activations") - 1))]

    def hints(self, form: Form, means: Means) -> Hints:
        return _amounts(ACTIVATIONS.id, self.points, means, 1, MOST_ACTIVATIONS - 1)

    def detail(self, feat: Feat) -> str:
        return f"×{number}" if (number := feat.attempt.whole(ACTIVATIONS.id)) > 1 else ""


class Group(Block):
    def __init__(self, *blocks: Block) -> None:
        self.blocks = blocks

    def offers(self, form: Form) -> Iterable[Field]:
        return [field for block in self.blocks for field in block.offers(form)]

    def conditions(self) -> Iterable[FfgCondition]:
        return [kind for block in self.blocks for kind in block.conditions()]

    def bears(self) -> bool:
        return any(block.bears() for block in self.blocks)

    def within(self, feat: Feat) -> list[Block]:
        return [part for block in self.blocks for part in block.parts(feat)]


class With(Group):
    """What an upgrade adds to every use, for nothing."""

    def __init__(self, upgrade: str, *blocks: Block) -> None:
        super().__init__(*blocks)
        self.upgrade = upgrade

    def parts(self, feat: Feat) -> Iterable[Block]:
        return self.within(feat) if feat.owned(self.upgrade) else ()


class Extra(Group):
    """An upgrade that the user may declare, at a price."""

    def __init__(
        self,
        upgrade: str,
        label: str,
        *blocks: Block,
        points: int = 0,
        dues: Dues | None = None,
        side: Side | None = None,
        option: str = "",
        usual: bool = False,
    ) -> None:
        super().__init__(*blocks)
        self.upgrade, self.label, self.option = upgrade, label, option or upgrade
        self.points, self._dues, self.side, self.usual = points, dues or NO_DUES, side, usual

    def offers(self, form: Form) -> Iterable[Field]:
        owned = form.owns(self.upgrade) and (form.is_blank or form.is_of(self.side))
        label = self.label + f" (+{self.points})" * bool(self.points)
        flag = Flag(self.option, label, self.usual and owned, offered_to=offered(owned))
        wanted = form.is_blank or form.options.get(self.option, flag.default)
        return [flag, *(super().offers(form) if wanted else ())]

    def variants(self, form: Form) -> Iterable[tuple[str, Sequence[Value]]]:
        return [(self.option, [True])] if self.points or self._dues.dice else []

    def parts(self, feat: Feat) -> Iterable[Block]:
        if not feat.options[self.option]:
            return ()
        if self.upgrade:
            feat.require_owned(self.upgrade, self.upgrade)
        if not Form(feat.actor.character, feat.power, {}).is_of(self.side):
            feat.play.forbid(f"Only a {self.side} side Force user can do that.")
        return [self, *self.within(feat)]

    def prices(self, feat: Feat) -> Iterable[Price]:
        return [Price(self.option.replace("_", " "), self.points)]

    def dues(self, feat: Feat) -> Dues:
        return self._dues

    def hints(self, form: Form, means: Means) -> Hints:
        if self.usual or not (form.owns(self.upgrade) and form.is_of(self.side)):
            return Hints()
        chosen = {self.option: True}
        if self._dues.dice:
            return Hints(others=[Variant(chosen)] * (self._dues.dice <= means.dice))
        if any(has_say(type(block), "effort") for block in self.blocks):
            return Hints(others=[Variant(chosen, "maneuver")])
        if alone := next((block for block in self.blocks if block.stands_alone), None):
            return Hints(others=[Variant(chosen, ease=alone.ease)])
        idle = self._dues.strain or (self.blocks and not self.bears())
        return Hints(extras=[chosen] * (not idle and self.points <= means.sure + 1))

    def detail(self, feat: Feat) -> str:
        words = re.split("[:,]", self.label)[0]
        return "" if self.usual else words[:1].lower() + words[1:]


class Sustain(Extra):
    def __init__(self, dice: int, upgrade: str = "duration") -> None:
        label = f"Commit {force_dice(dice)} to keep it up"
        super().__init__(upgrade, label, dues=Dues(dice), option="sustain")

    def describe(self, feat: Feat) -> str:
        return f"commit {force_dice(self._dues.dice)} to keep it up"

    def detail(self, feat: Feat) -> str:
        return "kept up"
