"""A Force power is data: one or more modes, each an aim, some rolls and a list of blocks."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..core.attempt import Attempt
from ..core.events import Flourish
from ..core.fields import Field, Flag, Pick, read_option
from ..core.game import Manual, Reach, Ring
from ..core.places import space
from ..core.play import Figure, Play
from ..core.prospects import Options, Result
from ..core.records import Value
from ..core.rolling.checks import Check
from .actions import DARK_BONUS, ROUND_FIELDS
from .conditions import D6Condition, Hindrance
from .contests import Contest
from .damage import Ward
from .defenses import Defense, Threat
from .efforts import Effort
from .skills import ForceSkill

if TYPE_CHECKING:
    from .feat import Feat

MINUTE = 60
_PACES = {"at_once": "In one round", "rounds": "One a round"}


class Win(NamedTuple):
    """A subject on whom the power worked, with the last of its rolls."""

    subject: Figure
    total: int
    margin: int


class Way(NamedTuple):
    """Whom a block is for, with the options that make it so."""

    aim: Literal["nobody", "foe", "friend"]
    options: Options = {}
    readies: bool = False  # it betters the user's own attacks, so one may follow it at once


class Part:
    fields: Sequence[Field] = ()

    def offers(self, options: Mapping[str, Value]) -> Sequence[Field]:
        """Its options, where they depend on an earlier one."""
        return self.fields


class Aim(Part):
    """Says who the subjects are."""

    takes_targets = True
    most = 1
    living = False
    touch = False
    user_too = False
    dead_too = False
    metres: float | None = None  # its range, if it has one

    @property
    def reach(self) -> float:
        return space.TOUCH if self.touch else self.metres or math.inf

    def on_the_map(self, attempt: Attempt) -> Reach:
        return Reach([Ring(self.reach)] if self.reach < math.inf else [])

    def subjects(self, feat: "Feat") -> Sequence[Figure]:
        raise NotImplementedError


class Term(Part):
    """One piece of a roll's difficulty."""

    words: str  # for the reference

    def weigh(self, feat: "Feat", check: Check) -> Check:
        return check

    def rivals(self, feat: "Feat") -> Sequence[Effort]:
        """Rolls that add to the difficulty."""
        return ()

    def used(self, feat: "Feat") -> None:
        """The feat is really being tried."""


class Block(Part):
    """One thing that a power does. Each method is a moment at which it may have a say."""

    actions = 0  # for rolls of its own
    keepable = False  # it can be kept up
    physical = False  # the Force itself does not touch the target

    def conditions(self) -> Iterable[D6Condition]:
        return ()

    def require(self, feat: "Feat") -> None:
        """Refuse a feat that cannot be tried."""

    def needs_no_roll(self, feat: "Feat") -> bool:
        """The power is up already, and this only goes on with it."""
        return False

    def price(self, feat: "Feat") -> Mapping[str, int]:
        """Paid if it works."""
        return {}

    def later_contests(self, feat: "Feat") -> Sequence[Contest]:
        """Where `apply` loses one of these, it clears `feat.worked`."""
        return ()

    def describe(self, feat: "Feat") -> str:
        return ""

    def attempted(self, feat: "Feat") -> None:
        """The dice are down, whoever won."""

    def apply(self, feat: "Feat", wins: Sequence[Win]) -> None:
        """Bring about the result."""

    def failed(self, feat: "Feat") -> None:
        """It worked on nobody."""

    def ways(self, play: Play, user: Figure, mode: "Mode") -> Iterable[Way]:
        """Those in which it might matter in a fight just now."""
        return ()

    def suits(self, play: Play, subject: Figure) -> bool:
        """Whether it is worth aiming at them."""
        return True

    def wording(self, feat: "Feat") -> str:
        """What follows the power's name, to tell its ways apart."""
        return ""

    def expect(self, feat: "Feat") -> Iterable[Result]:
        """What `apply` would do to a fight, over every way that the dice may fall."""
        return ()


class Step:
    """One Force skill's roll."""

    def __init__(self, skill: ForceSkill, *terms: Term) -> None:
        self.skill, self.terms = skill, terms


@dataclass(frozen=True)
class Mode:
    aim: Aim
    steps: tuple[Step, ...]
    blocks: tuple[Block, ...]
    id: str = "use"
    label: str = "Use"
    seconds: int = 0  # of calm before the rolls
    despite: tuple[Hindrance, ...] = ()
    hostile: bool = False  # an attack, which its victim may sense coming
    dark: bool = False  # trying it earns a Dark Side Point
    with_another_action: bool = False  # so its rolls are at −1D
    flash: Flourish | None = None

    @property
    def keepable(self) -> bool:
        return any(block.keepable for block in self.blocks)

    def fields(self, options: Mapping[str, Value]) -> list[Field]:
        parts = (*(term for step in self.steps for term in step.terms), self.aim, *self.blocks)
        own = {field.id: field for part in parts for field in part.offers(options)}
        # Whoever has a minute to spare has no reason to hurry the rolls.
        unhurried = "rounds" if self.seconds else None
        several = len(self.steps) > 1
        pace = Pick(
            "pace",
            "Roll the skills",
            _PACES,
            offered_to="all" if several else "nobody",
            suggested=unhurried,
        )
        if "keep_up" in options:  # so that the rules can say why not
            own.setdefault("keep_up", Flag("keep_up", "Keep it up", offered_to="nobody"))
        fields = [*own.values(), pace, *ROUND_FIELDS, DARK_BONUS]
        return sorted(fields, key=lambda field: field.offered_to == "gm")


@dataclass(frozen=True)
class Ability:
    id: str
    name: str
    summary: str
    modes: tuple[Mode, ...]
    manual: Manual
    requires: tuple[str, ...] = ()  # to learn it
    covert: bool = False  # the players are told nothing of an NPC's use
    ward: Ward | None = None
    # The ward, against an attack that was rolled outside Kyberlink.
    counters: Callable[[Play, Figure, Threat], Iterable[Defense]] | None = None
    seldom_aimed: bool = False

    @property
    def skills(self) -> list[ForceSkill]:
        return [step.skill for step in self.modes[0].steps]

    def mode(self, options: Mapping[str, Value]) -> Mode:
        chosen = read_option(self._mode_field(), options.get("mode"))
        return next(mode for mode in self.modes if mode.id == chosen)

    def fields(self, options: Mapping[str, Value]) -> list[Field]:
        return [*[self._mode_field()] * (len(self.modes) > 1), *self.mode(options).fields(options)]

    def _mode_field(self) -> Pick:
        return Pick("mode", "Use", {mode.id: mode.label for mode in self.modes})
