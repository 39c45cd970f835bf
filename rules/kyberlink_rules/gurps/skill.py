"""A Force skill is data: one or more modes, each a list of blocks."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from ..core.attempt import Attempt
from ..core.events import Flourish
from ..core.fields import Field, Flag, Pick, read_option
from ..core.game import Manual, Ring
from ..core.play import Figure
from ..core.prospects import Idea
from ..core.records import Character, Value
from ..core.rolling.checks import Check, Modifier
from .conditions import GurpsCondition
from .force import Side
from .reflexes import Reflex
from .sheet import Attribute, sheet_of

if TYPE_CHECKING:
    from .feat import Feat
    from .fighting.feats import Occasion
    from .fighting.outlook import Outlook

Difficulty = Literal["Average", "Hard", "Very Hard"]


class Win(NamedTuple):
    """A subject on whom the skill worked."""

    subject: Figure
    margin: int  # of victory, or of success where nobody resisted
    success: int  # the margin of the user's own roll
    skill: int  # effective


class Block:
    """One piece of a skill. Each method is a moment at which it may have a say."""

    fields: ClassVar[tuple[Field, ...]] = ()
    hostile: ClassVar[bool] = False  # nobody would want this done to them
    heals: ClassVar[bool] = False  # an NPC thinks of it even with no foe about
    still: ClassVar[bool] = False  # the user cannot take a step while concentrating

    def offers(self, user: Character) -> Sequence[Field]:
        """Its options, where they depend on the sheet."""
        return self.fields

    def conditions(self) -> Iterable[GurpsCondition]:
        return ()

    def require(self, feat: "Feat") -> None:
        """Refuse a feat that cannot be tried."""

    def seconds(self, feat: "Feat") -> int:
        """Of concentration."""
        return 1

    def cost(self, feat: "Feat") -> int:
        """In FP, paid win or lose."""
        return 0

    def price(self, feat: "Feat") -> int:
        """In FP, paid only if it works."""
        return 0

    def earlier_checks(self, feat: "Feat") -> Iterable[Check]:
        """Rolls that come before the skill's own."""
        return ()

    def chance_before(self, feat: "Feat") -> Fraction:
        return Fraction(1)

    def before(self, feat: "Feat") -> bool:
        """Whether it comes to the skill's own roll."""
        return True

    def modifiers(self, feat: "Feat") -> Iterable[Modifier]:
        """On the user's roll."""
        return ()

    def resistance(self, feat: "Feat", subject: Figure) -> Check | None:
        """The subject's side of a Quick Contest."""
        return None

    def resisting(self, feat: "Feat", subject: Figure) -> Iterable[Modifier]:
        """On the subject's roll."""
        return ()

    def later_checks(self, feat: "Feat") -> Iterable[Check]:
        """Rolls that follow a win."""
        return ()

    def chance(self, feat: "Feat", win: Win) -> Fraction:
        """That those rolls go the user's way. Where they do not, `apply` clears `feat.worked`."""
        return Fraction(1)

    def describe(self, feat: "Feat") -> str:
        """What a win will do."""
        return ""

    def attempted(self, feat: "Feat") -> None:
        """The dice are down, whoever won."""

    def apply(self, feat: "Feat", wins: Sequence[Win]) -> None:
        """Bring about the result."""

    def failed(self, feat: "Feat") -> None:
        """It worked on nobody."""

    # The rest tell the tactician what the block is good for.

    def bears_on_a_fight(self) -> bool:
        """False for one that has `ideas`, and yet can never have any."""
        return True

    def ideas(self, occasion: "Occasion") -> Iterable[Idea]:
        """Its uses in a fight. The first block that has any speaks for the mode."""
        return ()

    def shape(self, occasion: "Occasion", idea: Idea) -> Iterable[Idea]:
        """That idea with this block's own limits, or none where it is plainly of no use now."""
        return (idea,)

    def expect(self, feat: "Feat", outlook: "Outlook") -> None:
        """Add what it would bring about, and the odds of any rolls of its own."""

    def menace(self, user: Character, level: int) -> float:
        """The ordinary soldiers that it would fell in a turn, at this effective skill."""
        return 0

    def handicap(self) -> int:
        """Its usual modifier."""
        return 0


class Aim(Block):
    """The block that says who the subjects are."""

    takes_targets: ClassVar[bool] = True
    area: ClassVar[bool] = False
    on_self: ClassVar[bool] = False  # the user is the subject
    reach: ClassVar[float] = math.inf  # metres

    def subjects(self, feat: "Feat") -> Sequence[Figure]:
        raise NotImplementedError

    def rings(self, attempt: Attempt, skill: "Skill") -> Sequence[Ring]:
        return [Ring(self.reach)] if self.reach < math.inf else []

    def named(self, feat: "Feat") -> Sequence[Figure]:
        """Whom the announcement names."""
        return feat.attempt.targets or feat.subjects

    def already_won(self, feat: "Feat") -> Sequence[Win]:
        """Subjects that are held already, and so need no roll."""
        return ()


@dataclass(frozen=True)
class Mode:
    id: str
    label: str
    aim: Aim
    blocks: tuple[Block, ...]
    rolled: bool = True
    passive: bool = False  # no action, no Extra Effort, and all of it in secret
    secret: bool = False  # the GM rolls it
    reaction: bool = False  # to someone else's action, and so open to the stunned
    defense: bool = False  # an active defence
    repeats: bool = True  # trying again is a repeated attempt
    own_feat: bool = False  # its attempts are counted apart from the skill's other uses
    subject_must_win: bool = False  # a tie goes to the user, who need not succeed
    tells_failure: bool = False  # its blocks say what a failure means
    flash: Flourish | None = None  # an area spreads as a wave, if it has no other

    @cached_property
    def having(self) -> Mapping[str, Sequence[Block]]:
        """For each method of a block, those that have a say in it. Most have one in only a few."""
        blocks = (self.aim, *self.blocks)
        return {
            name: [block for block in blocks if getattr(type(block), name) is not silent]
            for name, silent in vars(Block).items()
            if callable(silent)
        }

    @cached_property
    def inspiring(self) -> Sequence[Block]:
        return [block for block in self.having["ideas"] if block.bears_on_a_fight()]


@dataclass(frozen=True)
class Needs:
    """Prerequisites."""

    all_of: tuple[str, ...] = ()
    one_of: tuple[str, ...] = ()
    others: int = 0  # Force skills besides this one and those named
    dark_others: int = 0
    iq: int = 0


@dataclass(frozen=True)
class Skill:
    id: str
    name: str
    summary: str
    modes: tuple[Mode, ...]
    manual: Manual
    needs: Needs = field(default_factory=Needs)
    based_on: Attribute = "will"
    difficulty: Difficulty = "Hard"
    side: Side = "neither"
    default: tuple[str, int] | None = None  # another skill, and the penalty
    techniques: Mapping[str, int] = field(default_factory=dict)  # with the penalty that each eases
    reflex: Reflex | None = None
    passive: bool = False  # never a repeated attempt
    covert: bool = False  # the players are told nothing of an NPC's use
    supplied: bool = False  # the supplement names it but does not describe it

    def level(self, character: Character) -> int | None:
        sheet = sheet_of(character)
        level = sheet.skills.get(self.id) or None
        if self.default and sheet.skills.get(self.default[0]) and sheet.trait("force_sensitive"):
            by_default = sheet.skills[self.default[0]] + self.default[1]
            return by_default if level is None else max(level, by_default)
        return level

    def mode(self, options: Mapping[str, Value]) -> Mode:
        return self._modes[str(read_option(self._mode_field, options.get("mode")))]

    def fields(self, user: Character, options: Mapping[str, Value]) -> list[Field]:
        mode = self.mode(options)
        return [
            *([self._mode_field] if len(self.modes) > 1 else []),
            *[field for block in (mode.aim, *mode.blocks) for field in block.offers(user)],
            Flag(
                "extra_effort",
                "Extra Effort (+3 for 1 FP)",
                offered_to="all" if mode.rolled and not mode.passive else "nobody",
            ),
        ]

    @cached_property
    def tactics(self) -> list[Mode]:
        """The uses that an NPC may spend a turn on."""
        return [m for m in self.modes if m.inspiring and not (m.passive or m.reaction)]

    @cached_property
    def _modes(self) -> Mapping[str, Mode]:
        return {mode.id: mode for mode in self.modes}

    @cached_property
    def _mode_field(self) -> Pick:
        return Pick("mode", "Use", {mode.id: mode.label for mode in self.modes})
