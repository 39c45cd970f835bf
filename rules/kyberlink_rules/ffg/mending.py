"""What powers do for the hurt, besides healing their wounds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..core import effects
from ..core.names import listed
from ..core.play import Figure, Play
from ..core.records import Effect
from . import harm
from .blocks import Amount
from .feat import Feat
from .fights.ideas import is_up
from .fights.outlook import Outlook
from .use import Block, Form, Result


@dataclass(frozen=True)
class Calm(Block):
    amount: Amount

    def describe(self, feat: Feat) -> str:
        return f"rid {feat.names} of {self.amount(feat)} strain"

    def apply(self, feat: Feat, result: Result) -> None:
        for subject in feat.subjects:
            harm.heal(feat.play, subject.id, "strain", self.amount(feat))

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        return min(1, play.resource(target.id, "strain") / 5)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        for subject in feat.subjects:
            outlook.heal(subject, strain=self.amount(feat))


@dataclass(frozen=True)
class Siphon(Block):
    """The user gains by the worst of the wounds that have just been dealt."""

    resource: Literal["wounds", "strain"]

    def describe(self, feat: Feat) -> str:
        return "heal as many wounds" if self.resource == "wounds" else "recover as much strain"

    def apply(self, feat: Feat, result: Result) -> None:
        harm.heal(feat.play, feat.actor.id, self.resource, max(result.wounds.values(), default=0))

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        outlook.heal(feat.actor, **{self.resource: max(outlook.result.wounds.values(), default=0)})


@dataclass(frozen=True)
class Cure(Block):
    statuses: Sequence[str]

    stands_alone = True

    def cured(self, feat: Feat, subject: Figure) -> list[Effect]:
        return effects.with_status(feat.play, subject.id, *self.statuses)

    def describe(self, feat: Feat) -> str:
        return f"end {listed(feat.play.game.statuses[id].name for id in self.statuses)}"

    def apply(self, feat: Feat, result: Result) -> None:
        for subject in feat.subjects:
            effects.end(feat.play, self.cured(feat, subject), "dismissed")

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        return play.has(target.id, *self.statuses) and is_up(play, target)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        for subject in feat.subjects:
            for effect in self.cured(feat, subject)[:1]:
                outlook.end(effect, subject)
