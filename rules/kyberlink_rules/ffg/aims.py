"""Whom a power is aimed at, and the Range and Magnitude that it takes to reach them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ..core.errors import NotAllowed
from ..core.play import Figure, Play
from .checks import has_no_mind
from .conditions import GONE, require_perceived
from .feat import Feat
from .ranges import BANDS, ENGAGED, EXTREME, band_to, end_of
from .sheet import sheet_of
from .skills import Characteristic
from .upgrades import Upgrade
from .use import Aim, Form, Means, Price

RANGE = Upgrade("range")
MAGNITUDE = Upgrade("magnitude")

Who = Literal["anything", "creature", "living", "mind", "dead"]


def require_fit(feat: Feat, target: Figure, who: Who, *, sight: bool = True) -> None:
    character = target.character
    if who == "creature" and character.kind == "object":
        raise NotAllowed(f"{target.name} is an object.")
    if who in ("living", "mind", "dead") and not character.is_living:
        feat.play.forbid(f"{target.name} is not a living thing.")
    if who != "anything" and feat.play.has(target.id, *GONE) != (who == "dead"):
        raise NotAllowed(f"{target.name} is {'not dead' if who == 'dead' else 'dead'}.")
    if target.id != feat.actor.id:
        require_perceived(feat.play, feat.actor, target)
        if sight:
            feat.attempt.require_sight(target)


@dataclass(frozen=True)
class Targets(Aim):
    band: int = ENGAGED
    who: Who = "creature"
    range: Upgrade = RANGE
    magnitude: Upgrade = MAGNITUDE
    number: Characteristic | int = 1  # how many it reaches unaided
    sight: bool = True
    oneself: bool = False  # the user may be among them, and is meant when nobody is named

    takes_targets = True

    def named(self, feat: Feat) -> Sequence[Figure]:
        targets = feat.attempt.targets or ((feat.actor,) if self.oneself else ())
        if not targets:
            raise NotAllowed(f"{feat.title} needs a target.")
        for target in targets:
            if target.id == feat.actor.id and not self.oneself:
                raise NotAllowed(f"{feat.actor.name} cannot be their own target for {feat.title}.")
            require_fit(feat, target, self.who, sight=self.needs_sight(feat))
        return targets

    def needs_sight(self, feat: Feat) -> bool:
        return self.sight

    def affects(self, feat: Feat, subject: Figure) -> bool:
        return not (self.who == "mind" and has_no_mind(feat.attempt, subject))

    def farthest(self, feat: Feat) -> int:
        return max((band_to(feat.attempt, figure) for figure in feat.named), default=self.band)

    def count(self, feat: Feat) -> int:
        return len(feat.named)

    def prices(self, feat: Feat) -> Iterable[Price]:
        band, count, name = self.farthest(feat), self.count(feat), feat.actor.name
        unaided = self.number if isinstance(self.number, int) else feat.score(self.number)
        too_far = f"That is {BANDS[band]} range, beyond the reach of {name}'s {feat.title}."
        too_many = f"{name}'s {feat.title} cannot affect {count} at once."
        return [
            self.range.price(feat, band - self.band, too_far),
            self.magnitude.price(feat, count - unaided, too_many),
        ]

    def reach(self, feat: Feat) -> int | None:
        activations = self.range.activations(feat, self.farthest(feat) - self.band)
        return min(EXTREME, self.band + activations * self.range.step(feat))

    def reaches(self, form: Form, means: Means) -> Sequence[tuple[float, int]]:
        """Someone with points to spare does not walk to save one."""
        step, price = form.sheet.owned(form.power, self.range.id), self.range.points
        near, far = (end_of(self.band), 0), (end_of(self.band + step), price)
        if not step or means.sure + 1 < price:
            return [near]
        return [far] if means.likely >= price else [near, far]

    def most(self, form: Form, means: Means) -> int:
        sheet, magnitude = form.sheet, self.magnitude
        step = sheet.owned(form.power, magnitude.id)
        step *= sheet.score(magnitude.times) if magnitude.times else 1
        activations = max(0, means.sure // magnitude.points)
        unaided = self.number if isinstance(self.number, int) else max(1, sheet.score(self.number))
        return unaided + step * (activations if magnitude.repeats else min(1, activations))

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        character = target.character
        if self.who in ("living", "mind") and not character.is_living:
            return 0
        if self.who == "mind" and sheet_of(character).force_immune:
            return 0
        return self.oneself or character.id != form.character.id
