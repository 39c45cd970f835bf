"""The daily roll to heal naturally."""

from collections.abc import Sequence
from fractions import Fraction

from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.game import Manual
from ..core.plain import PlainPower
from ..core.play import Figure, Play
from ..core.records import Character, Tally
from ..core.rolling.checks import Check
from ..core.time.timeline import DAY
from .actions import Action
from .conditions import is_alive, total_of
from .mending import restore
from .mundane import endurance_check
from .rolls import chance_of, passes
from .sheet import max_hp
from .word import heeded


def _tally(who: str) -> str:
    return f"recovered {who}"


def new_day(play: Play, who: str) -> None:
    if tally := play.tally(_tally(who)):
        play.draft.drop(tally)


def hindrance(play: Play, patient: Figure) -> str:
    """Why there is no roll to heal just now, if there is none."""
    missing = max_hp(patient.character) - play.resource(patient.id, "hp")
    if not is_alive(play, patient.character):
        return "Only the living heal by themselves."
    if missing <= 0:
        return f"{patient.name} is unhurt."
    if missing <= total_of(play, patient.id, "unmending"):
        return f"{patient.name}'s wounds from renouncing the dark side do not heal yet."
    return f"{patient.name} has made today's roll." if play.tally(_tally(patient.id)) else ""


def _check(play: Play, patient: Figure) -> Check:
    return endurance_check(play, patient, "to heal")


def roll_to_heal(play: Play, patient: Figure, check: Check | None = None) -> bool:
    play.draft.put(Tally(_tally(patient.id), 1, play.clock.now + DAY))
    if healed := passes(play, check or _check(play, patient)):
        restore(play, patient.id, 1, "a day's rest")
    return healed


class Mending(Action):
    strenuous = False

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        if why := hindrance(self.play, self.actor):
            if self.play.resource(self.actor.id, "hp") >= max_hp(self.actor.character):
                raise NotAllowed(why)
            self.play.forbid(why)
        self.check = heeded(self.play, _check(self.play, self.actor))

    def checks(self) -> Sequence[Check]:
        return [self.check]

    def chance(self) -> Fraction:
        return chance_of(self.check)

    def perform(self) -> bool:
        return roll_to_heal(self.play, self.actor, self.check)


class NaturalRecovery(PlainPower):
    id = "natural_recovery"
    name = "Natural recovery"
    summary = "After a day of rest, roll to regain 1 HP."
    action = Mending
    manual = Manual(
        "Once a day, the higher of HT and Body Control restores 1 HP.",
        "Whether the day was restful enough.",
    )

    def rating(self, character: Character) -> str | None:
        return "" if character.is_living else None
