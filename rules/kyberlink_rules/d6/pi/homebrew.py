"""A table's own use of the Force, for Version PI."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from ...core.errors import Invalid
from ...core.fields import Field, Text
from ...core.house.recipes import Title, doc
from ...core.prospects import Result, Toll
from .. import outlook
from ..codes import Level
from ..conditions import POISONED
from ..dark_side import ledger
from ..homebrew.bricks import Inflict
from ..homebrew.marks import read_skill
from ..homebrew.prices import Price
from ..homebrew.recipe import SharedRecipe
from ..skills import FORCE_SKILLS, ForceSkill
from .common import CONTROLLED
from .feat import Feat
from .outcomes import Bring, Mark, Trick
from .uses import CommonUse, Outcome


@dataclass(frozen=True)
class Pay(Outcome):
    cost: Price
    dark: bool

    def require(self, feat: Feat) -> None:
        self.cost.require(feat)

    def price(self) -> Mapping[str, int]:
        return self.cost.resources

    def describe(self, feat: Feat) -> str:
        return f"{self.cost.describe()} {ledger.warning(feat.play) * self.dark}".strip()

    def tolls(self, feat: Feat) -> Iterator[Toll]:
        if self.dark:
            yield outlook.dark_side_toll(feat.play, feat.actor.id)
        if self.cost.force_point:
            yield outlook.force_point_toll(feat.play, feat.actor, feat.contest.likelihood)

    def expect(self, feat: Feat) -> Iterable[Result]:
        return self.cost.expect(feat, feat.chance()) if feat.subject == feat.subjects[0] else ()

    def settle(self, feat: Feat, *, worked: bool) -> None:
        if worked:
            self.cost.pay(feat)
        if self.dark:
            ledger.answer_for(feat.play, feat.actor, feat.title, worked=worked)


@dataclass(frozen=True)
class Quote(Outcome):
    """The user's own words, for the card."""

    label: str

    def fields(self) -> Sequence[Field]:
        return (Text("words", self.label),)

    def settle(self, feat: Feat, *, worked: bool) -> None:
        if worked and (words := feat.attempt.text("words")):
            feat.play.note("{label}: “{words}”", feat.actor.id, label=self.label, words=words)


class PiRecipe(SharedRecipe, frozen=True, kw_only=True):
    force: Annotated[ForceSkill, doc("The Force skill that is rolled.")]
    skill: Annotated[
        Title | None, doc("The ordinary skill behind it. Without one, the Force is rolled alone.")
    ] = None
    difficulty: Annotated[
        Level | Annotated[int, Meta(ge=1, le=100)] | None,
        doc("In place of `resisted_with`. Without either, it is set each time."),
    ] = None
    taught: Annotated[bool, doc("Only those whose sheet lists it can use it.")] = False

    def use(self) -> CommonUse:
        """Raises `Invalid`."""
        self.require_sense()
        skill = read_skill(self.skill, "skill") if self.skill else None
        theirs = read_skill(self.resisted_with, "resisted_with") if self.resisted_with else None
        for fault in self._faults(skill):
            raise Invalid(fault)
        return CommonUse(
            *(self.id, self.name, self.summary, skill, self.force),
            *(tuple(self._outcomes()), self.manual, theirs),
            covert=self.secret,
            aim=None if self.aim == "self" else self.others(),
            difficulty=self.difficulty,
            hostile=self.aim == "foes",
            flash=self.flash,
            needs=self.needs if self.taught else None,
        )

    def _faults(self, skill: str | None) -> Iterator[str]:
        if skill in FORCE_SKILLS:
            yield "skill: name an ordinary skill or an attribute. The Force skill goes in force."
        if self.difficulty and self.resisted_with:
            yield "difficulty: a resisted roll has none. Keep either this or resisted_with."
        if self.resisted_with and self.aim == "friends":
            yield 'resisted_with: friends do not resist. Leave it out, or make the aim "anyone".'
        if self.needs and not self.taught:
            yield "needs: anyone with the Force skill has this use. Add taught = true."
        if self.status and self.status.shield:
            yield "status.shield: Version PI has no list of powers for it to guard against."
        for part in self.inflicted:
            if part.status == "controlled" and (part.length or part.keep_up):
                yield "blocks.inflict: controlled lasts for the scene, as a Mind Trick does."
            if part.status == "poisoned" and not (part.length or part.keep_up):
                yield "blocks.inflict: say how long they are poisoned, in rounds or minutes."

    def _outcomes(self) -> Iterator[Outcome]:
        if self.words:
            yield Quote(self.words)
        for part in self.blocks:
            if not isinstance(part, Inflict):
                yield Bring(part.made(), part.margin)
            elif part.status == "controlled":
                yield Trick(CONTROLLED, least=part.margin)
            else:
                untimed = not (part.length or part.keep_up)
                own = part.status == "own"
                kind = self.own_condition(for_the_scene=untimed) if own else POISONED
                yield Mark(kind, part.length, part.keep_up, part.margin)
        if self.dark or any(self.price):
            yield Pay(self.price, self.dark)
