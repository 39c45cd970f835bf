"""What the recipes of both rulesets share: the aim, the price and the blocks."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from ...core.errors import Invalid
from ...core.events import Flourish
from ...core.house.recipes import MAX_BLOCKS, Recipe, Title, doc, faults_of_own_status
from ..aims import Others
from ..conditions import D6Condition
from ..sheet import power_id
from .bricks import AnyPart, Damage, Inflict, Move, Tell
from .marks import D6Mark
from .prices import Price

MOST_METRES = 100_000


class SharedRecipe(Recipe, frozen=True, kw_only=True):
    aim: Annotated[
        Literal["foes", "friends", "anyone", "self"],
        doc("With `foes`, it is an attack. With `friends`, no target means the user."),
    ]
    affects: Annotated[
        Literal["living", "anything"], doc("Whether it works on droids and objects too.")
    ] = "living"
    range: Annotated[
        Literal["touch", "sight", "any"] | Annotated[int, Meta(ge=1, le=MOST_METRES)],
        doc("A number is metres, and needs sight too."),
    ] = "sight"
    targets: Annotated[Annotated[int, Meta(ge=1, le=20)], doc("The most at once.")] = 1
    resisted_with: Annotated[Title | None, doc("The skill or attribute that opposes it.")] = None
    dark: Annotated[bool, doc("Trying it earns a Dark Side Point.")] = False
    force_point: Annotated[bool, doc("If it works, it costs a Force Point.")] = False
    backlash: Annotated[
        Literal["stunned", "wounded"] | None, doc("If it works, the user suffers this.")
    ] = None
    secret: Annotated[bool, doc("The players are told nothing of an NPC's use.")] = False
    words: Annotated[Title | None, doc("The label of a box for the user's own words.")] = None
    flash: Annotated[Flourish | None, doc("What the map shows for a moment.")] = None
    blocks: Annotated[
        Annotated[tuple[AnyPart, ...], Meta(min_length=1, max_length=MAX_BLOCKS)],
        doc("What it does to each subject on whom it works, in order."),
    ]
    status: Annotated[D6Mark | None, doc("Its own status, for an `inflict` block.")] = None

    @staticmethod
    def id_for(name: str) -> str:
        return power_id(name)

    @property
    def price(self) -> Price:
        return Price(self.force_point, self.backlash)

    @property
    def inflicted(self) -> list[Inflict]:
        return [part for part in self.blocks if isinstance(part, Inflict)]

    def others(self) -> Others:
        """Its aim, unless that is the user alone."""
        return Others(
            self.targets,
            optional=self.aim == "friends",
            living=self.affects == "living",
            user_too=self.aim == "friends",
            touch=self.range == "touch",
            sight=self.range not in ("touch", "any"),
            metres=self.range if isinstance(self.range, int) else None,
        )

    def own_condition(self, *, for_the_scene: bool = False) -> D6Condition:
        assert self.status is not None
        voluntary = self.aim in ("self", "friends") and not self.status.helpless
        return self.status.condition(self.id, voluntary=voluntary, for_the_scene=for_the_scene)

    def require_sense(self) -> None:
        """Fields that are each sound may still make no sense together."""
        for fault in (*self._faults_of_aim(), *self._faults_of_blocks(), *self._faults_of_status()):
            raise Invalid(fault)

    def _faults_of_aim(self) -> Iterator[str]:
        if self.aim != "self":
            return
        yield from self.faults_with_no_target(range="sight", targets=1, resisted_with=None)
        if any(isinstance(part, Move) for part in self.blocks):
            yield 'blocks.move: it needs a target, so the aim cannot be "self".'

    def _faults_of_blocks(self) -> Iterator[str]:
        if sum(isinstance(part, Damage) for part in self.blocks) > 1:
            yield "blocks.damage: a power may have only one."
        seen = [part.field for part in self.blocks if not isinstance(part, Inflict | Tell)]
        for field in [*seen, *["backlash"] * bool(self.backlash)] if self.secret else ():
            yield f"secret: everyone would notice what {field} does. Leave one of them out."

    def _faults_of_status(self) -> Iterator[str]:
        statuses = [part.status for part in self.inflicted]
        yield from faults_of_own_status(
            self.status, inflicted="own" in statuses, example="poisoned"
        )
        if "controlled" in statuses and self.aim in ("self", "friends"):
            yield 'blocks.inflict.status: nobody controls themselves. Make the aim "anyone".'
        if len(set(statuses)) < len(statuses):
            yield "blocks.inflict: it gives the same status twice."
        kept = sum(part.keep_up for part in self.inflicted)
        if kept > 1:
            yield "blocks.inflict.keep_up: a power may keep up only one status."
        if kept and self.backlash:
            yield "backlash: an injury ends whatever is kept up. Leave out this or keep_up."
        for part in self.inflicted:
            if sum(map(bool, (part.rounds, part.minutes, part.keep_up))) > 1:
                yield "blocks.inflict: keep only one of rounds, minutes and keep_up."
