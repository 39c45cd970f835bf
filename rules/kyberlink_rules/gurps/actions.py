"""What the powers that are not Force skills have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from math import prod

from ..core.attempt import Attempt
from ..core.game import Plan, Preview
from ..core.rolling.checks import Check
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
