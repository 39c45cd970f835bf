"""What the powers that are not Force skills have in common."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod

from ..core.attempt import Attempt
from ..core.checks import Check
from ..core.errors import NotAllowed
from ..core.fields import Field
from ..core.game import Plan, Power, Preview
from ..core.play import Figure
from ..core.records import Character, Value
from . import concentration
from .injury import rolls_to_act, summons_strength
from .maintenance import check_surroundings
from .rolls import chance_of


class Action(Plan):
    """Its constructor refuses what cannot be tried."""

    title: str
    strenuous = True  # it breaks concentration, and takes a roll at the end of one's strength
    secret = False

    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.play, self.actor = attempt, attempt.play, attempt.actor
        self.title = attempt.power.name

    def checks(self) -> Sequence[Check]:
        return ()

    def chance(self) -> Fraction:
        return Fraction(1)

    def notes(self) -> Sequence[str]:
        return ()

    @abstractmethod
    def perform(self) -> bool:
        """Whether it worked."""

    def preview(self) -> Preview:
        gates = rolls_to_act(self.play, self.actor.character) if self.strenuous else []
        checks = [*gates, *self.checks()]
        known = [check for check in checks if self.attempt.knows(check.actor)]
        chance = prod(map(chance_of, gates), start=self.chance())
        return Preview(self.title, known, chance, {}, self.notes(), len(known) < len(checks))

    def carry_out(self) -> bool:
        play, who = self.play, self.actor.id
        with play.covertly(self.secret):
            play.announce(who, self.title, tuple(t.id for t in self.attempt.targets if t.id != who))
        if self.strenuous:
            concentration.abandon(play, who)
            if not summons_strength(play, self.actor.character):
                return False
        worked = self.perform()
        check_surroundings(play)
        return worked


class PlainPower(Power):
    """A power that is one kind of action, open to anyone but an object."""

    group = "Other actions"
    action: type[Action]
    options: Sequence[Field] = ()
    aimed = False

    def rating(self, character: Character) -> str | None:
        return None if character.kind == "object" else ""

    def fields(self, character: Character, options: Mapping[str, Value]) -> Sequence[Field]:
        return self.options

    def takes_targets(self, options: Mapping[str, Value]) -> bool:
        return self.aimed

    def plan(self, attempt: Attempt) -> Plan:
        if attempt.actor.character.kind == "object":
            raise NotAllowed(f"{attempt.actor.name} is an object.")
        if attempt.targets and not self.takes_targets(attempt.options):
            raise NotAllowed(f"{self.name} takes no target.")
        return self.action(attempt)


def one_target(attempt: Attempt, title: str) -> Figure:
    if len(attempt.targets) != 1:
        raise NotAllowed(f"{title} {'takes one' if attempt.targets else 'needs a'} target.")
    if attempt.targets[0].id == attempt.actor.id:
        raise NotAllowed(f"{attempt.actor.name} cannot be their own target for {title}.")
    return attempt.targets[0]


def other_target(attempt: Attempt, title: str) -> Figure | None:
    """The one target, where having none means the user."""
    alone = all(target.id == attempt.actor.id for target in attempt.targets)
    return None if alone else one_target(attempt, title)


def distance_to(attempt: Attempt, target: Figure) -> float:
    metres = attempt.distance(target)
    if metres is None:
        raise NotAllowed(f"{target.name} is on another map. The GM can give the distance.")
    return metres
