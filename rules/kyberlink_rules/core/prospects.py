"""What an action can be expected to bring about, in terms that hold for any game.

The unit of strength is the game's ordinary soldier: an unhurt one has a toughness of 1.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from .commands import Dismiss, Release
from .records import Value

if TYPE_CHECKING:
    from .play import Figure

Options = Mapping[str, Value]

FOR_GOOD = math.inf  # rounds


class Mettle(Struct, frozen=True):
    """How someone stands in a fight."""

    menace: float  # the soldiers that they would fell in a round, once free to act
    toughness: float  # what it would still take to fell them; 0 when they are down
    vigour: float  # the share of their health that is left
    stride: float  # metres that they may go in a turn, and still act
    run: float  # metres in a turn of nothing else
    reach: float = math.inf  # within which they are a menace
    held: float = 0  # rounds for which they cannot act
    holder: str = ""  # the status that holds them, or has felled them
    fragile: bool = False  # an attack would free them
    master: str | None = None  # for whom they fight
    dead: bool = False
    rallies: bool = False  # though down, they have a last resort to try


class Hurt(Struct, frozen=True):
    """Each figure is an average over every way that the dice may fall."""

    who: str
    points: float  # dealt in this turn, in the game's own measure
    share: float  # of their toughness, in this turn and later ones
    fells: float  # the chance; never more than `share`
    kills: float = 0  # likewise, and never more than `fells`


class Mend(Struct, frozen=True):
    who: str
    toughness: float  # gained, on average
    revives: float = 0  # the chance that it brings them back into the fight


class Sway(Struct, frozen=True):
    """A passing change for better or worse. A menace of −1 stops them altogether."""

    who: str
    chance: float
    rounds: float  # of theirs, on average, if it works
    menace: float = 0  # as a share of what they have
    toughness: float = 0  # likewise
    status: str = ""  # nothing is gained where they have it already


class Enthrall(Struct, frozen=True):
    """They fight for the user."""

    who: str
    chance: float
    rounds: float


Result = Hurt | Mend | Sway | Enthrall


class Toll(Struct, frozen=True):
    words: str  # "1 FP"
    weight: float = 0  # the share of the user's own worth in a fight that it uses up, on average
    dark: float = 0  # steps toward the dark side, of which a full one is worth 1


class Prospect(Struct, frozen=True):
    """What a use does to the user is among its results, as for anyone else."""

    title: str
    chance: float  # that its declared effect happens
    results: Sequence[Result] = ()
    tolls: Sequence[Toll] = ()
    turns: int = 1  # none for what leaves the turn's action free
    rooted: bool = False  # it takes the place of the turn's stride
    again: Sequence[Options] = ()  # the options of each further use that it allows in this turn
    tempted: "Prospect | None" = None  # if the user will pay a further price when asked


class Idea(Struct, frozen=True):
    """A use of a power that may be worth weighing in a fight."""

    options: Options
    aim: Literal["nobody", "foe", "friend"]  # a friend may be the user, or be down
    reach: float = math.inf  # metres; beyond them it is not worth asking the rules
    most: int = 1  # targets
    extras: Sequence[Options] = ()  # each may be laid over the options, at some price
    # A quick guess at how well it would do against someone. None is tried where it gives 0.
    ease: Callable[["Figure"], float] | None = None
    merciful: bool = False  # only for those who are reluctant to kill
    at_best: float = 1  # the chance that it could have, once in reach


class Chore(Struct, frozen=True):
    """Something to do that is no use of a power, such as standing up or letting go."""

    command: Release | Dismiss
    prospect: Prospect
    reason: str
