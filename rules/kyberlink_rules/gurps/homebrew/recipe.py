"""A table's own Force skill, from its recipe."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta

from ...core.errors import Invalid, unknown
from ...core.house.recipes import MAX_BLOCKS, Mark, Recipe, Title, doc
from ...core.names import signed
from ...core.records import Character, Effect
from ..aims import Anywhere, Beasts, Earshot, Minds, Seen, Self, Things, Touched
from ..conditions import Task
from ..force import Side
from ..sheet import ATTRIBUTES, Attribute, id_of, title_of
from ..skill import Aim, Block, Difficulty, Mode, Needs, Skill
from .blocks import Own
from .bricks import AnyBrick, Heard, Resisted, Spread

Bonus = Annotated[int, Meta(ge=-20, le=20)]

_AIMS = {"seen": Seen, "things": Things, "anywhere": Anywhere, "minds": Minds, "beasts": Beasts}
_SPREADS = {"self": "the user alone", "several": "several subjects", "area": "an area"}


class GurpsMark(Mark, frozen=True, kw_only=True):
    attributes: Annotated[
        dict[Attribute, Bonus],
        doc("Added to their rolls and their skills, as in { dx = -2 }. IQ carries Per with it."),
    ] = {}
    skills: Annotated[
        Annotated[dict[Title, Bonus], Meta(max_length=20)],
        doc("Added to single skills, as in { Stealth = 2 }."),
    ] = {}
    attacks: Annotated[Bonus, doc("Added to rolls to hit.")] = 0
    defenses: Annotated[Bonus, doc("Added to active defences.")] = 0
    dr: Annotated[Annotated[int, Meta(ge=0, le=100)], doc("Added to DR.")] = 0
    stops_actions: Annotated[bool, doc("They can do nothing but defend.")] = False
    stops_defenses: Annotated[bool, doc("They cannot defend.")] = False
    fragile: Annotated[bool, doc("An injury, an attack or a grab ends it.")] = False
    ends_when_hurt: Annotated[bool, doc("An injury ends it.")] = False

    def condition(self, id: str, summary: str) -> Own:
        def sway(who: Character, effect: Effect, task: Task) -> int:
            # Naming Per or Will reaches their rolls, as well as whatever IQ does to them.
            rolled = {task.based_on, task.impaired_by}
            bonus = sum(n for attribute, n in self.attributes.items() if attribute in rolled)
            return bonus + self.attacks * (task.purpose in ("melee", "ranged"))

        status = self.status(id, " ".join(self._in_words()) or summary)
        return Own(
            id,
            replace(status, mark="swirl" if self.stops_actions else None),
            skill_bonuses={id_of(name): bonus for name, bonus in self.skills.items()},
            defenses=self.defenses,
            stops_actions=self.stops_actions,
            stops_defenses=self.stops_defenses,
            fragile=self.fragile,
            ends_when_hurt=self.ends_when_hurt,
            sway=sway if self.attributes or self.attacks else None,
            dr=self.dr,
        )

    def _in_words(self) -> Iterator[str]:
        bonuses = {
            **{ATTRIBUTES[attribute]: n for attribute, n in self.attributes.items()},
            **self.skills,
            **{"to hit": self.attacks, "to defend": self.defenses, "DR": self.dr},
        }
        if parts := [f"{signed(n)} {what}" for what, n in bonuses.items() if n]:
            yield ", ".join(parts) + "."
        said = {
            "Cannot act.": self.stops_actions,
            "Cannot defend.": self.stops_defenses,
            "An injury, an attack or a grab ends it.": self.fragile,
            "An injury ends it.": self.ends_when_hurt and not self.fragile,
        }
        yield from (sentence for sentence, holds in said.items() if holds)


class GurpsRecipe(Recipe, frozen=True, kw_only=True):
    aim: Annotated[
        Literal["self", "touched", "seen", "things", "anywhere", "minds", "beasts", "area"],
        doc("Who its subjects are."),
    ]
    blocks: Annotated[
        Annotated[tuple[AnyBrick, ...], Meta(max_length=MAX_BLOCKS)],
        doc("How it is rolled, and what a win brings about."),
    ]
    several: Annotated[bool, doc("It may have more than one target.")] = False
    radius: Annotated[
        Annotated[float, Meta(ge=1, le=1000)] | None, doc("In metres, for an area.")
    ] = None
    based_on: Annotated[Attribute, doc("Its attribute.")] = "will"
    difficulty: Annotated[Difficulty, doc("For the sheet check's points.")] = "Hard"
    side: Annotated[Side, doc("Its side of the Force.")] = "neither"
    defaults_to: Annotated[Title | None, doc("A Force skill that gives it a default.")] = None
    default_penalty: Annotated[Annotated[int, Meta(ge=-20, le=0)], doc("On that default.")] = -4
    secret: Annotated[bool, doc("The players are told nothing of an NPC's use.")] = False
    status: Annotated[GurpsMark | None, doc("A status of its own.")] = None

    def skill(self, built_in: Collection[str], own: Collection[str]) -> Skill:
        """Both hold the ids of Force skills."""
        for id in self.needs:
            if id not in built_in and id not in own:
                raise Invalid(f"needs: {title_of(id)} is no Force skill.")
        parent = id_of(self.defaults_to) if self.defaults_to else None
        if parent is not None and parent not in built_in:
            raise unknown("defaults_to", self.defaults_to, built_in)
        blocks = tuple(self._blocks())
        return Skill(
            self.id,
            self.name,
            self.summary,
            (Mode("use", self.name, self._aim(blocks), blocks),),
            self.manual,
            Needs(self.needs),
            self.based_on,
            self.difficulty,
            self.side,
            (parent, self.default_penalty) if parent else None,
            covert=self.secret,
        )

    @property
    def _spread(self) -> Spread:
        if self.aim == "self" or self.aim == "area":
            return self.aim
        return "several" if self.several else "one"

    def _aim(self, blocks: Sequence[Block]) -> Aim:
        if (self.radius is None) == (self.aim == "area"):
            raise Invalid('radius: an aim of "area" needs one, and no other aim takes one.')
        if self.several and self.aim == "self":
            raise Invalid("several: only an aim with targets can have several.")
        if self.radius:
            return Earshot(self.radius)
        if self.aim == "touched":
            return Touched(self.several, or_self=not any(block.hostile for block in blocks))
        return Self() if self.aim == "self" else _AIMS[self.aim](self.several)

    def _blocks(self) -> Iterator[Block]:
        own = self.status.condition(self.id, self.summary) if self.status else None
        kinds, used = [type(brick) for brick in self.blocks], False
        for brick in self.blocks:
            field = brick.field
            if self._spread not in brick.suits:
                raise Invalid(f"{field}: it does not work on {_SPREADS[self._spread]}.")
            if kinds.count(type(brick)) > 1 and not brick.repeatable:
                raise Invalid(f"{field}: it is there twice.")
            try:
                block = brick.made(own)
            except Invalid as problem:
                raise Invalid(f"{field}.{problem}") from None
            used = used or any(kind is own for kind in block.conditions())
            yield block
        if Heard in kinds and Resisted not in kinds:
            raise Invalid("blocks.hearing: it needs the block resisted.")
        if sum(brick.maintained for brick in self.blocks) > 1:
            raise Invalid("blocks: only one of them can be maintained.")
        if not any(brick.result for brick in self.blocks):
            raise Invalid("blocks: none says what a win does. Add one, such as inflict or damage.")
        if own and not used:
            raise Invalid("status: no block gives it. Add inflict, grant or maintain.")
