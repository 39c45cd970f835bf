"""Skills that come into play by themselves, when something else happens."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar, cast

from ..core.play import Figure, Play
from .ability import abstains, hindrance

if TYPE_CHECKING:
    from .game import Gurps
    from .skill import Skill


class Reflex:
    """Marks the moment at which a skill has a say."""


@dataclass(frozen=True)
class EachTurn(Reflex):
    run: Callable[[Play, Figure, "Skill"], None]


@dataclass(frozen=True)
class EachYear(Reflex):
    run: Callable[[Play, Figure, "Skill"], None]


@dataclass(frozen=True)
class Deflection(Reflex):
    """An active defence against what flies."""

    energy: bool


@dataclass(frozen=True)
class SecondSight(Reflex):
    """Rolled to attack or defend without seeing."""

    shot: str  # the technique that eases a ranged attack


class Anchor(Reflex):
    """Rolled against knockback and being knocked down."""


class Cushion(Reflex):
    """Rolled to slow a fall."""


class Stamina(Reflex):
    """Stands in for HT, where the body mends or endures."""


R = TypeVar("R", bound=Reflex)


def reflexes_of(play: Play, who: Figure, kind: type[R]) -> Iterator[tuple[R, "Skill"]]:
    """Those that the character can call on just now."""
    for skill in cast("Gurps", play.game).reflexes(who.character):
        if isinstance(skill.reflex, kind) and not (
            hindrance(play, who, skill) or abstains(play, who.id)
        ):
            yield skill.reflex, skill


def skill_for(play: Play, who: Figure, kind: type[Reflex]) -> "Skill | None":
    return next((skill for _, skill in reflexes_of(play, who, kind)), None)
