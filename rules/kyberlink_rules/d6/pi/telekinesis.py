"""Telekinesis: Alter by itself, against what the thing weighs."""

import math
from collections.abc import Iterable, Sequence
from functools import partial

from ...core.attempt import Attempt
from ...core.errors import NotAllowed
from ...core.fields import Flag, Number
from ...core.game import Manual
from ...core.places import voids
from ...core.play import Figure, Play
from ...core.prospects import Idea, Result, Toll
from ...core.rolling.checks import Check
from .. import lifting, outlook
from ..codes import LEVELS
from ..conditions import can_act
from ..contests import Contest, stated
from ..lifting import Lift
from ..rolls import resisting, skill_roll
from ..spread import EXACT_UP_TO
from .channelling import Channelling, RawForce
from .enhancing import FORCE_FIELDS


class Carrying(Channelling):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        if len(attempt.targets) > 1:
            raise NotAllowed("Telekinesis moves one thing with each roll.")
        subject = next(iter(attempt.targets), None)
        self.lift = Lift(attempt, subject)
        self.rolled: list[Contest] = []
        if self.lift.held:
            return
        roll = self.force_alone("alter", self.task("alter"))
        if subject:
            attempt.require_sight(subject)
            voids.require_force(self.play, self.actor, [subject])
        struggling = [subject] if subject and self._struggles(subject) else []
        rivals = (skill_roll(self.play, one.id, resisting("strength")) for one in struggling)
        self.rolled = [Contest(roll, self._difficulty(), tuple(rivals))]

    @property
    def takes(self) -> int:
        return 0 if self.lift.held else self.actions

    def _struggles(self, subject: Figure) -> bool:
        return can_act(self.play, subject) and not subject.character.is_ally_of(
            self.actor.character
        )

    def _difficulty(self) -> Check:
        options = self.attempt.options
        weighed = self.lift.subject or "weight_kg" in options
        if weighed and "difficulty" not in options:
            return self.lift.difficulty()
        number = int(options.get("difficulty", LEVELS["moderate"]))
        return stated(self.actor.id, number)

    def contests(self) -> Sequence[Contest]:
        return self.rolled

    def results(self) -> Sequence[Result]:
        chance = math.prod(contest.likelihood for contest in self.rolled)
        held = self.lift.results(chance, keep_up=bool(self.attempt.options["keep_up"]))
        return [*held, outlook.upkeep(self.play, self.actor, chance)] if held else ()

    def tolls(self) -> Sequence[Toll]:
        return [outlook.KEEPING]

    def wording(self) -> str:
        return self.title + lifting.ALOFT

    def perform(self) -> bool:
        for contest in self.rolled:
            result = contest.play_out(self.play)
            self.play.value = result.total
            if not result.success:
                return False
        self.lift.carry_out(keep_up=bool(self.attempt.options["keep_up"]))
        return True


class Telekinesis(RawForce):
    id = "telekinesis"
    name = "Telekinesis"
    summary = "Move something in sight through the air."
    action = Carrying
    options = (
        *lifting.FIELDS,
        Flag("keep_up", "Hold it in the air"),
        Number(
            "difficulty", "Difficulty", high=EXACT_UP_TO, whole=True, blank="auto", offered_to="gm"
        ),
        *FORCE_FIELDS,
    )
    manual = Manual(
        "Rolls Alter alone. The token rises and moves, and stops at a wall. What is held moves"
        " again with no roll, and falls if its user is stunned or loses sight of it.",
        "Another difficulty, if you want one, and the damage of a fall.",
        "The difficulty is D6's: Very Easy for 1 kg, a level harder for each tenfold, and +5 for"
        " each 10 m after the first. With no target and no weight it is 15. Anyone but a friend"
        " adds a Strength roll. Holding something is an action and an enhancement in each later"
        " round. What is not held is set down when the round ends.",
    )

    def ideas(self, play: Play, user: Figure) -> Iterable[Idea]:
        idea = Idea(lifting.OUT_OF_REACH, "foe", ease=partial(lifting.stranding, play))
        return [idea] * lifting.has_foes_to_spare(play, user)
