"""A use of a power is data: a list of blocks, each of which says one thing that it does."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from ..core.events import Flourish
from ..core.fields import Field
from ..core.play import Figure, Play
from ..core.prospects import Options
from ..core.records import Character, Value
from .conditions import Effort, FfgCondition, Task
from .pips import Pips
from .sheet import FfgSheet, sheet_of
from .talents import talent
from .terms import Term

if TYPE_CHECKING:
    from .feat import Feat
    from .fights.outlook import Outlook

Side = Literal["light", "dark"]


class Form(NamedTuple):
    """Whom options are being offered to, and what they have chosen so far."""

    character: Character
    power: str  # whose upgrades count
    options: Options

    @property
    def sheet(self) -> FfgSheet:
        return sheet_of(self.character)

    @property
    def is_blank(self) -> bool:
        """The reference describes every option, to nobody in particular."""
        return not self.character.id

    def owns(self, upgrade: str) -> bool:
        owned = self.sheet.owned(self.power, upgrade)
        return self.is_blank or not upgrade or owned > 0

    def is_of(self, side: Side | None) -> bool:
        return side in (None, "dark" if self.sheet.dark_side else "light")

    def has_talent(self, id: str) -> bool:
        return self.is_blank or talent(self.character, id) > 0


Ease = Callable[[Play, Form, Figure], float]


def offered(available: bool) -> Literal["all", "nobody"]:
    return "all" if available else "nobody"


class Price(NamedTuple):
    label: str
    points: int


class Dues(NamedTuple):
    """What a use takes besides Force points."""

    dice: int = 0  # committed, if it works
    flips: int = 0
    strain: int = 0


class Fuel(NamedTuple):
    """What Force dice do in a skill check that could do without them."""

    buys: bool = False
    sway: int = 0


@dataclass
class Result:
    """A roll, with the Force points spent. Blocks spend its advantage in turn."""

    successes: int = 0
    advantage: int = 0
    triumph: int = 0
    shown: Pips = field(default_factory=Pips)
    spent: Pips = field(default_factory=Pips)
    spare: int = 0  # free points
    wounds: dict[str, int] = field(default_factory=dict)  # dealt or healed, by subject


class Means(NamedTuple):
    """What an NPC has to spend on a use's upgrades."""

    dice: int  # that are not committed
    likely: int  # points, from the free pips of an ordinary roll
    sure: int  # points, from pips of both colours

    def less(self, points: int) -> "Means":
        return Means(self.dice, self.likely - points, self.sure - points)


class Variant(NamedTuple):
    """Options that make a different use of a mode."""

    options: Options
    effort: Effort | None = None  # if it is not the mode's
    merciful: bool = False
    reach: float = math.inf  # if it is less than the aim's
    ease: Ease | None = None  # in place of the blocks' own


class Hints(NamedTuple):
    """The options that an NPC should think of."""

    usual: Options = {}
    points: int = 0  # that the usual ones take
    extras: Sequence[Options] = ()  # worth a try where the use is a good one anyway
    others: Sequence[Variant] = ()  # but for any that the usual options rule out


NO_HINTS, NO_DUES, ANY_PIPS = Hints(), Dues(), Pips()


class Block:
    """Each method is a moment at which it may have a say."""

    fields: ClassVar[tuple[Field, ...]] = ()
    rolls_a_skill: ClassVar[bool] = False
    hostile: ClassVar[bool] = False  # in a fight it is for foes, whatever its mode is for
    stands_alone: ClassVar[bool] = False  # as an upgrade, it may be the whole point of a use
    heeds_colour: ClassVar[bool] = False  # with it, a dark pip may change the effect

    def offers(self, form: Form) -> Iterable[Field]:
        return self.fields

    def variants(self, form: Form) -> Iterable[tuple[str, Sequence[Value]]]:
        """Options on which more points could go, each with its values from the cheapest up."""
        return ()

    def conditions(self) -> Iterable[FfgCondition]:
        return ()

    def sweeps(self, options: Options) -> int | None:
        """The range band within which it finds everyone, with no targets."""
        return None

    def parts(self, feat: "Feat") -> Iterable["Block"]:
        """The blocks that it stands for in this feat."""
        return (self,)

    def effort(self, feat: "Feat") -> Effort | None:
        return None

    def require(self, feat: "Feat") -> None:
        """Refuse a feat that cannot be tried."""

    def prices(self, feat: "Feat") -> Iterable[Price]:
        return ()

    def dues(self, feat: "Feat") -> Dues:
        return NO_DUES

    def colour(self, feat: "Feat", points: int) -> Pips:
        """How many of the points must be of each colour."""
        return ANY_PIPS

    def task(self, feat: "Feat") -> Task | None:
        return None

    def terms(self, feat: "Feat") -> Iterable[Term]:
        """On the skill check."""
        return ()

    def fuel(self, feat: "Feat") -> Fuel | None:
        return None

    def describe(self, feat: "Feat") -> str:
        """What it buys, such as "immobilize the guard"."""
        return ""

    def detail(self, feat: "Feat") -> str:
        """What was chosen of it, in a word or two."""
        return ""

    def given(self, feat: "Feat", result: Result | None) -> Iterable["Block"]:
        """The blocks that it stands for, once the dice are down."""
        return (self,)

    def attempted(self, feat: "Feat") -> None:
        """The dice are about to fall."""

    def improve(self, feat: "Feat", result: Result, worked: bool) -> None:
        """Change the result before anything reads it."""

    def apply(self, feat: "Feat", result: Result) -> None:
        """Bring about the effect."""

    def failed(self, feat: "Feat", result: Result) -> None:
        """The declared effect did not happen."""

    def bears(self) -> bool:
        """Whether it can matter in a fight."""
        return has_say(type(self), "expect")

    def occasions(self, play: Play, user: Figure, form: Form) -> Sequence[Options]:
        """Each way in which it could be used just now."""
        return ({},)

    def hints(self, form: Form, means: Means) -> Hints:
        return NO_HINTS

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        """A quick guess at how well it would do against them, from 0 to about 1."""
        return 1

    def expect(self, feat: "Feat", outlook: "Outlook") -> None:
        """Say what `apply` would do."""


def has_say(kind: type[Block], moment: str) -> bool:
    return getattr(kind, moment) is not getattr(Block, moment)


class Aim(Block):
    """The block that says who the subjects are. This one means the user alone."""

    takes_targets: ClassVar[bool] = False

    def named(self, feat: "Feat") -> Sequence[Figure]:
        return (feat.actor,)

    def touched(self, feat: "Feat") -> Sequence[Figure]:
        """Whom the Force itself must reach."""
        return feat.named

    def affects(self, feat: "Feat", subject: Figure) -> bool:
        return True

    def reach(self, feat: "Feat") -> int | None:
        """The range band that has been paid for."""
        return None

    def reaches(self, form: Form, means: Means) -> Sequence[tuple[float, int]]:
        """The metres from which an NPC might use it, nearest first, with each one's price."""
        return [(math.inf, 0)]

    def most(self, form: Form, means: Means) -> int:
        """The targets that an NPC might afford."""
        return 1


@dataclass(frozen=True)
class Mode:
    id: str
    label: str
    blocks: tuple[Block, ...]
    points: int = 0  # before any upgrade
    needs: str = ""  # an upgrade
    title: str = ""  # in place of the power's name
    brief: str = ""  # in place of the label, after the power's name in a suggestion
    effort: Effort = "action"
    hostile: bool = False  # nobody would want it done to them
    covert: bool = False  # the players are told nothing of an NPC's use
    tethered: bool = False  # what it sustains ends when the subject leaves its range
    side: Side | None = None  # of the only users who may
    reacts: str = ""  # the answer by which someone who is hit, or a friend, uses it out of turn
    flash: Flourish | None = None

    @cached_property
    def bears(self) -> bool:
        return any(block.bears() for block in self.blocks)

    @cached_property
    def occasional(self) -> list[Block]:
        return [block for block in self.blocks if has_say(type(block), "occasions")]

    @cached_property
    def aim(self) -> Aim:
        return next((block for block in self.blocks if isinstance(block, Aim)), Aim())

    @property
    def checked(self) -> bool:
        return any(block.rolls_a_skill for block in self.blocks)


@dataclass(frozen=True)
class Aid:
    """How a power or a talent joins an ordinary check."""

    id: str
    name: str
    covers: Mapping[str, str]  # each skill or purpose, with the upgrade that it needs
    blocks: tuple[Block, ...]
    is_talent: bool = False
    risky: bool = False  # it can make the check worse, and so is never the default

    def serves(self, form: Form, purpose: str) -> bool:
        if purpose not in self.covers:
            return False
        if self.is_talent or form.is_blank:
            return form.has_talent(self.id)
        known = self.id in form.sheet.powers and form.sheet.force_rating > 0
        return known and form._replace(power=self.id).owns(self.covers[purpose])
