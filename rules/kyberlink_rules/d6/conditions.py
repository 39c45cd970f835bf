"""Conditions carry hooks, so that rolls, attacks and injuries never name a power."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from ..core import effects
from ..core.errors import NotAllowed
from ..core.game import Bearing, Condition, Status
from ..core.play import Figure, Play
from ..core.records import Effect
from .codes import Code

if TYPE_CHECKING:
    from .actions import Action
    from .base import D6Game
    from .defenses import Defense, Threat
    from .sheet import Weapon

Purpose = Literal["action", "attack", "defense", "resistance", "free"]
Hindrance = Literal["injury", "unconscious", "trance", "pain", "knocked_down", "death"]
FOE = "foe "  # in an effect's data, before the id of someone against whom it works


class Task(Struct, frozen=True):
    """What a roll is, and what it is for."""

    skill: str  # or an attribute
    purpose: Purpose = "action"
    actions: int = 1  # that it, with the rest of its action, adds to the round
    declared: int | None = None  # the round's total, if that is being said now
    specialization: str | None = None
    foe: str | None = None
    force_point: bool = False  # one is being spent on it
    dark_bonus: bool = False  # the dice for Dark Side Points are accepted
    rounds_ahead: int = 0  # for the odds of a roll that a later round will make
    dark: bool = False  # it serves the dark side
    token: str | None = None  # where it is made


@dataclass(frozen=True, kw_only=True)
class D6Condition(Condition):
    label: str = ""  # on a roll, in place of its status's name
    hinders: Hindrance | None = None  # why its subject can neither act nor defend
    lifts: Callable[[Play, Effect], Collection[Hindrance]] | None = None
    penalty: int = 0  # dice that an injury takes
    numbs: Callable[[Play, Effect], bool] | None = None  # injuries take no dice
    # A change to the sheet's code, given the skill and its attribute. A Force Point doubles it.
    alters: Callable[[Effect, Collection[str | None]], Code] | None = None
    bonus: Callable[[Play, Effect, Task], Code] | None = None
    # Its `bonus`, and whatever else it does to rolls that are made outside Kyberlink.
    bears: Callable[[Play, Effect], Iterable[Bearing]] | None = None
    doubles: bool = False
    took_action: bool = False  # it belongs to the same round as its subject's next action
    one_action: bool = False  # that action uses it up
    fragile: bool = False  # a stun or worse ends it
    enduring: bool = False  # death does not
    shrugs_stuns: bool = False
    feigns_death: bool = False
    stabilizes: bool = False
    shields: Callable[[Effect], int] | None = None  # adds to the difficulty of a power
    foresees: bool = False  # attacks on its subject are declared a round early
    commands: bool = False  # its subject cannot turn on its source
    sways: Callable[[Effect], bool] | None = None  # its subject fights for its source, unforced
    vital: bool = False  # it guards against something of which only the GM knows
    defends: Callable[[Play, Figure, "Threat"], Iterable["Defense"]] | None = None
    hones: Callable[["Action", "Weapon"], Code] | None = None  # adds to a weapon's damage
    on_action: Callable[["Action", Effect], None] | None = None  # its subject has acted
    on_move: Callable[[Play, Effect], None] | None = None  # anything on the map has changed

    @property
    def name(self) -> str:
        return self.label or (self.status.name if self.status else self.id)

    @property
    def is_hostile(self) -> bool:
        return bool(self.hinders or self.penalty or self.commands or self.sways)

    @cached_property
    def tells_in_a_fight(self) -> bool:
        """It changes what its subject rolls, or whether they may."""
        dice = (self.penalty, self.numbs, self.alters, self.bonus, self.doubles, self.hones)
        return any((*dice, self.hinders, self.lifts, self.shrugs_stuns, self.defends))

    def turns(self, effect: Effect) -> bool:
        """Whether its subject fights for its source."""
        return self.commands or bool(self.sways and self.sways(effect))


Marks = Sequence[tuple[Effect, D6Condition]]


def game_of(play: Play) -> "D6Game":
    return play.game  # type: ignore[return-value]  # too hot for a call to `cast`


def conditions_on(play: Play, who: str) -> Marks:
    return play.conditions_on(who)


def master_of(play: Play, who: str) -> str | None:
    """The last to have taken their mind."""
    masters = [effect.source for effect, kind in conditions_on(play, who) if kind.turns(effect)]
    return masters[-1] if masters else None


def those(play: Play, who: str, test: Callable[[D6Condition], object]) -> list[Effect]:
    return [effect for effect, kind in play.conditions_on(who) if test(kind)]


def hindrance(play: Play, who: str, despite: Collection[Hindrance] = ()) -> D6Condition | None:
    marks: Marks = play.conditions_on(who)
    if not marks:
        return None
    lifted = {why for effect, kind in marks if kind.lifts for why in kind.lifts(play, effect)}
    passed = {None, *despite, *lifted}
    return next((kind for _, kind in marks if kind.hinders not in passed), None)


def can_act(play: Play, figure: Figure) -> bool:
    return figure.character.kind != "object" and hindrance(play, figure.id) is None


def require_able(play: Play, figure: Figure, despite: Collection[Hindrance] = ()) -> None:
    if figure.character.kind == "object":
        raise NotAllowed(f"{figure.name} is an object.")
    if kind := hindrance(play, figure.id, despite):
        play.forbid(f"{figure.name} cannot act: {kind.name.lower()}.")


def is_gone(play: Play, who: str) -> bool:
    return play.has(who, "dead", "destroyed")


def can_resist(play: Play, figure: Figure) -> bool:
    """Even the unconscious do."""
    return figure.character.kind != "object" and not is_gone(play, figure.id)


def require_alive(play: Play, figure: Figure) -> None:
    if not figure.character.is_living:
        play.forbid(f"{figure.name} is not alive, and the Force does not answer.")


def let_go(play: Play, who: str) -> None:
    """Lose every power that is kept up, and whatever else a stun would end."""
    lost = [*effects.sustained_by(play, who), *those(play, who, lambda kind: kind.fragile)]
    effects.end(play, lost, "lost")


UNCONSCIOUS = D6Condition(
    "unconscious",
    Status("unconscious", "Unconscious", "Can neither act nor defend.", "passes out", "comes to"),
    hinders="unconscious",
)
PRONE = D6Condition(
    "prone",
    Status(
        "prone",
        "Knocked down",
        "Felled by a wound. In combat, loses the rest of the round's actions and defences.",
        "is knocked down",
        "",
    ),
)
FELLED = D6Condition("felled", PRONE.status, hinders="knocked_down")
POISONED = D6Condition(
    "poisoned",
    Status(
        "poisoned",
        "Poisoned",
        "The GM decides what the poison does.",
        "is poisoned",
        "is free of the poison",
    ),
)
