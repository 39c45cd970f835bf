"""A table's own power for the ruleset that has a list of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from msgspec import Meta

from ...core.errors import Invalid
from ...core.fields import Text
from ...core.house.recipes import doc
from ...core.prospects import Result
from ..ability import MINUTE, Ability, Block, Mode, Step, Win
from ..aims import Oneself
from ..blocks import Bring, Grant, Keep
from ..closeness import RELATIONSHIP
from ..conditions import D6Condition
from ..feat import Feat
from ..skills import FORCE_SKILLS
from ..terms import Opposed, PerExtra
from .bricks import Inflict
from .difficulties import MOST, read_difficulty
from .marks import read_skill
from .prices import Price
from .recipe import SharedRecipe

Written = Annotated[int, Meta(ge=1, le=MOST)] | Annotated[str, Meta(min_length=1, max_length=120)]


class Pay(Block):
    def __init__(self, price: Price) -> None:
        self.cost = price

    def require(self, feat: Feat) -> None:
        self.cost.require(feat)

    def price(self, feat: Feat) -> Mapping[str, int]:
        return self.cost.resources

    def describe(self, feat: Feat) -> str:
        return self.cost.describe()

    def expect(self, feat: Feat) -> Iterable[Result]:
        return self.cost.expect(feat, max(map(feat.likelihood, feat.subjects)))

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        self.cost.pay(feat)


class Quote(Block):
    """The user's own words, for the card."""

    def __init__(self, label: str) -> None:
        self.fields = (Text("words", label),)

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        if words := feat.attempt.text("words"):
            label = self.fields[0].label
            feat.play.note("{label}: “{words}”", feat.actor.id, label=label, words=words)


class D6Recipe(SharedRecipe, frozen=True, kw_only=True):
    control: Annotated[Written | None, doc("The difficulty of its Control roll.")] = None
    sense: Annotated[Written | None, doc("The difficulty of its Sense roll.")] = None
    alter: Annotated[Written | None, doc("The difficulty of its Alter roll.")] = None
    takes_minutes: Annotated[
        Annotated[int, Meta(ge=0, le=60)], doc("Minutes of calm before the rolls.")
    ] = 0

    def ability(self, usual: Mapping[str, D6Condition]) -> Ability:
        """`usual` are the game's own conditions. Raises `Invalid`."""
        self.require_sense()
        mode = Mode(
            Oneself() if self.aim == "self" else self.others(),
            self._steps(),
            tuple(self._blocks(usual)),
            seconds=MINUTE * self.takes_minutes,
            hostile=self.aim == "foes",
            dark=self.dark,
            flash=self.flash,
        )
        return Ability(
            self.id, self.name, self.summary, (mode,), self.manual, self.needs, self.secret
        )

    def _steps(self) -> tuple[Step, ...]:
        theirs = read_skill(self.resisted_with, "resisted_with") if self.resisted_with else None
        steps = tuple(
            Step(skill, *read_difficulty(written, skill, theirs))
            for skill in FORCE_SKILLS
            if (written := getattr(self, skill))
        )
        if not steps:
            raise Invalid('control, sense or alter: give at least one, as in alter = "moderate".')
        if theirs and not any(isinstance(t, Opposed) for step in steps for t in step.terms):
            raise Invalid('resisted_with: no roll is "opposed". Add that to a difficulty.')
        for step in steps:
            for term in step.terms:
                aimed = isinstance(term, Opposed | PerExtra) or term is RELATIONSHIP
                if self.aim == "self" and aimed:
                    raise Invalid(f'{step.skill}: with aim = "self" there is no target for that.')
                if self.aim == "friends" and isinstance(term, Opposed) and not term.if_willing:
                    raise Invalid(f'{step.skill}: friends do not resist. Write "easy or opposed".')
        return steps

    def _blocks(self, usual: Mapping[str, D6Condition]) -> Iterator[Block]:
        if self.words:
            yield Quote(self.words)
        for part in self.blocks:
            if not isinstance(part, Inflict):
                yield Bring(part.made(), part.margin)
                continue
            kind = self.own_condition() if part.status == "own" else usual[part.status]
            grant = Keep(kind, usually=True) if part.keep_up else Grant(kind, part.length or 1)
            grant.least = part.margin
            yield grant
        if any(self.price):
            yield Pay(self.price)
