"""First aid, rest and natural healing."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..core import effects
from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.fields import Pick
from ..core.game import Manual, Status
from ..core.places import space
from ..core.plain import PlainPower
from ..core.play import Figure, Play
from ..core.prospects import Idea, Mend, Result
from ..core.rolling.checks import Check
from ..core.targets import one_target
from . import wounds
from .actions import ROUND_FIELDS, Action, require_gm
from .conditions import D6Condition, those
from .contests import Contest, difficulty
from .efforts import Source
from .rolls import ability, pooled, resisting
from .wounds import Injury


class Recovery(NamedTuple):
    days: int  # of rest before the roll
    holds: int  # the least Strength roll that keeps the wound from worsening
    mends: int
    better: Injury | None
    worse: Injury


RECOVERIES: dict[Injury | None, Recovery] = {
    "wounded": Recovery(3, 5, 7, None, "wounded_twice"),
    "wounded_twice": Recovery(3, 5, 7, "wounded", "incapacitated"),
    "incapacitated": Recovery(14, 7, 9, "wounded_twice", "mortally_wounded"),
    "mortally_wounded": Recovery(35, 7, 9, "incapacitated", "dead"),
}
A_LIFE = 0.15  # in toughness, for saving one that brings nobody back into the fight

STABILIZED = D6Condition(
    "stabilized",
    Status(
        "stabilized",
        "Stabilised",
        "Mortally wounded, but no longer rolling to stay alive.",
        "is stabilised",
        "",
    ),
    on_end=wounds.resume_dying,
    stabilizes=True,
    fragile=True,
)


def stabilize(play: Play, patient: Figure) -> None:
    mortal = effects.of_kind(play, patient.id, wounds.WOUNDS["mortally_wounded"])
    if not mortal:
        raise NotAllowed(f"{patient.name} is not mortally wounded.")
    effects.begin(play, STABILIZED, patient, tied_to=mortal[0])


def is_dying(play: Play, patient: Figure) -> bool:
    if not (patient.character.is_living and play.has(patient.id, "mortally_wounded")):
        return False
    return not those(play, patient.id, lambda kind: kind.stabilizes)


def healing_roll(play: Play, patient: Figure, *extra: Source) -> Contest:
    """Plain Strength: no wound takes dice from it, and no Character Point adds any."""
    who = patient.id
    sources = [*ability(play, who, resisting("strength")), *extra]
    needed = Check(who, "Natural healing", RECOVERIES[wounds.wound_of(play, who)].mends)
    return Contest(pooled(play, who, "Strength to heal", sources, 0), needed)


def heal_naturally(play: Play, patient: Figure, *extra: Source) -> bool:
    recovery = RECOVERIES[wounds.wound_of(play, patient.id)]
    result = healing_roll(play, patient, *extra).play_out(play)
    if result.success:
        wounds.set_wound(play, patient, recovery.better)
    elif result.total >= recovery.holds:
        play.note("{0} is no better and no worse.", patient.id)
    elif recovery.worse == "dead":
        wounds.die(play, patient)
    else:
        wounds.worsen(play, patient, recovery.worse)
    return result.success


class Aid(Action):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        self.patient = patient = one_target(attempt, "First aid")
        if not patient.character.is_living or not self.play.has(patient.id, "mortally_wounded"):
            raise NotAllowed(f"{patient.name} is not dying of a mortal wound.")
        if self.play.has(patient.id, "stabilized"):
            raise NotAllowed(f"{patient.name} is stable already.")
        if not attempt.touches(patient):
            self.play.forbid(f"{self.actor.name} must be touching {patient.name}.")
        roll = self.roll_for(self.task("first_aid"))
        self.contest = Contest(roll, difficulty(self.play, self.actor.id, "moderate"))

    def contests(self) -> Sequence[Contest]:
        return [self.contest]

    def results(self) -> Sequence[Result]:
        return [Mend(self.patient.id, A_LIFE * self.contest.likelihood)]

    def perform(self) -> bool:
        success = self.contest.play_out(self.play).success
        if success:
            stabilize(self.play, self.patient)
        return success


class FirstAid(PlainPower):
    id = "first_aid"
    name = "First aid"
    summary = "Keep someone who is mortally wounded from dying."
    action = Aid
    aimed = True
    options = ROUND_FIELDS
    manual = Manual(
        "A Moderate First Aid roll, by touch, stops the rolls to stay alive.",
        "Medpacs and bacta: set the new wound level by hand.",
        "A new injury starts the rolls again, from where they stopped.",
    )

    def ideas(self, play: Play, user: Figure) -> Iterable[Idea]:
        def ease(patient: Figure) -> float:
            return is_dying(play, patient) and patient.id != user.id

        able = user.character.kind != "beast" and any(map(ease, play.figures_around(user)))
        return [Idea({}, "friend", space.TOUCH, ease=ease)] if able else ()


class Resting(Action):
    takes = 0
    despite = ("injury", "unconscious", "trance")

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        play, patient = self.play, self.actor
        if play.clock.combat:
            self.play.forbid("Nobody can rest in the middle of a fight.")
        self.recovery = None
        if attempt.text("length") == "minute":
            return
        require_gm(attempt)
        self.recovery = RECOVERIES.get(wounds.wound_of(play, patient.id))
        if self.recovery is None or not patient.character.is_living:
            raise NotAllowed(f"{patient.name} has no wound that rest would heal.")
        dying = any(e.pulse for e in those(play, patient.id, lambda k: k.hinders == "injury"))
        if dying and not those(play, patient.id, lambda kind: kind.stabilizes):
            raise NotAllowed(f"{patient.name} is dying, and must be stabilised first.")

    def contests(self) -> Sequence[Contest]:
        return [healing_roll(self.play, self.actor)] if self.recovery else []

    def notes(self) -> Sequence[str]:
        if self.recovery is None:
            return ["The tally of stuns is cleared."]
        days, holds = self.recovery.days, self.recovery.holds
        return [f"It stands for {days} days of rest. Below {holds}, the wound gets worse."]

    def perform(self) -> bool:
        play, who = self.play, self.actor.id
        effects.end(play, effects.of_kind(play, who, wounds.TALLIED, wounds.STUNNED), "expired")
        if self.recovery:
            return heal_naturally(play, self.actor)
        play.note("{0} rests, and no stun counts against them any more.", who)
        return True


class Rest(PlainPower):
    id = "rest"
    name = "Rest"
    summary = "Shake off stuns in a minute, or heal a wound over days."
    action = Resting
    options = (Pick("length", "Rest", {"minute": "For a minute", "days": "For days, to heal"}),)
    manual = Manual(
        "A minute clears the tally of stuns. Days of rest give a Strength roll: 3 days when"
        " wounded, 14 when incapacitated and 35 when mortally wounded. A wound mends by a level on"
        " 7, and worsens below 5. The two gravest mend on 9, and worsen below 7.",
        "Whether there was time to rest. Only you can declare days of it, and it moves no clock.",
    )
