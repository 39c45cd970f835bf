"""What every action shares: the round's count, Force Points, the odds and the announcement."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.fields import Field, Flag, Number
from ..core.game import Plan, Preview
from ..core.places import voids
from ..core.play import Figure, Play
from ..core.prospects import Prospect, Result, Toll
from . import outlook, points, rounds
from .conditions import Hindrance, Purpose, Task, conditions_on, require_able
from .contests import TYPICAL, Contest, chance_of_all
from .dark_side import ledger
from .efforts import Effort, Roll, Source
from .rolls import DARK_DICE, require_dice, skill_roll
from .sheet import settings_of
from .skills import FORCE_SKILLS

MOST_ACTIONS = 20


def has_force_point(play: Play, who: str) -> bool:
    return play.resource(who, "force_points") > 0 and not points.spent_this_round(play, who)


ACTIONS = Number(
    "actions", "Actions this round", low=1, high=MOST_ACTIONS, whole=True, blank="auto"
)
FORCE_POINT = Flag("force_point", "Spend a Force Point", matters=has_force_point)
DARK_BONUS = Flag(
    "dark_bonus", "Accept +1D for each Dark Side Point", matters=ledger.is_offered_dice
)
ROUND_FIELDS: tuple[Field, ...] = (ACTIONS, FORCE_POINT)


class Action(Plan):
    """Build every roll in `__init__`: carrying out the action changes what a roll would be."""

    actions = 1  # that its rolls count as
    despite: Collection[Hindrance] = ()
    covert = False
    hostile = False
    dark = False
    repeats = False  # it is worth doing several times in a turn

    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.play, self.actor = attempt, attempt.play, attempt.actor
        self.title = attempt.power.name
        options = attempt.options
        self.declared = int(options["actions"]) if "actions" in options else None
        self.force_point = bool(options.get("force_point"))
        self.dark_bonus = bool(options.get("dark_bonus"))
        require_able(self.play, self.actor, self.despite)
        if self.force_point:
            points.require_surge(self.play, self.actor)
        if self.dark_bonus and ledger.is_consumed(self.play, self.actor.id):
            raise NotAllowed(f"The dark side has {self.actor.name} already, and offers no dice.")
        if self.dark_bonus and not settings_of(self.play).dark_dice:
            raise NotAllowed("At this table, Dark Side Points give no dice.")

    @property
    def takes(self) -> int:
        """The actions that it adds to the round."""
        return self.actions

    def task(
        self,
        skill: str,
        purpose: Purpose = "action",
        *,
        foe: Figure | None = None,
        specialization: str | None = None,
    ) -> Task:
        return Task(
            *(skill, purpose, self.actions, self.declared, specialization),
            foe=foe.id if foe else None,
            force_point=self.force_point,
            dark_bonus=self.dark_bonus,
            dark=self.dark,
            token=self.actor.token.id if self.actor.token else None,
        )

    def roll_for(self, task: Task, *extra: Source) -> Roll:
        """The actor's roll, which is refused if it has no dice."""
        if task.skill in FORCE_SKILLS:
            voids.require_force(self.play, self.actor)
        roll = skill_roll(self.play, self.actor.id, task, *extra)
        require_dice(self.play, roll)
        return roll

    def opposition(self, *rivals: Effort) -> tuple[Effort, ...]:
        """Those who do not know what is being tried spend no Character Point against it."""
        return tuple(replace(rival, points=0) if self.covert else rival for rival in rivals)

    def contests(self) -> Sequence[Contest]:
        """All of these must be won, in this order."""
        return ()

    def notes(self) -> Sequence[str]:
        return ()

    def costs(self) -> Mapping[str, int]:
        return {"force_points": 1} if self.force_point else {}

    def is_forestalled(self) -> bool:
        """Whether it cannot work, whatever is rolled."""
        return False

    def other_chances(self) -> Mapping[str, Fraction]:
        return {}

    def preview(self) -> Preview:
        contests = [contest.heard(self.play) for contest in self.contests()]
        known = [contest.as_known(self.attempt) for contest in contests]
        typical = [contest.as_known(self.attempt, typical=True) for contest in contests]
        guessed = any(len(a.rivals) < len(b.rivals) for a, b in zip(known, typical, strict=True))
        stopped = self.is_forestalled()
        return Preview(
            self.title,
            [check for contest in known for check in contest.checks()],
            Fraction(0) if stopped else chance_of_all(self.play, typical),
            self.costs(),
            [*self.notes(), *self._temptation()],
            partial=any(contest.partial for contest in known),
            assuming=f"if they resist with {TYPICAL}" if guessed else "",
            other_chances={} if stopped else self.other_chances(),
        )

    def results(self) -> Sequence[Result]:
        """What it would do to a fight, if it is not sensed coming."""
        return ()

    def tolls(self) -> Sequence[Toll]:
        return ()

    def turns(self) -> int:
        """Still to be begun, in combat."""
        return min(1, self.takes)

    def goes_now(self) -> float:
        """The chance that it need not be declared a round ahead."""
        return 1

    def wording(self) -> str:
        """Its title, with the choices that set it apart."""
        return self.title

    def prospect(self) -> Prospect | None:
        return outlook.prospect_of(self)

    def _temptation(self) -> list[str]:
        declined = "dark_bonus" in self.attempt.options and not self.dark_bonus
        if not (declined and ledger.is_offered_dice(self.play, self.actor.id)):
            return []
        dice = self.play.resource(self.actor.id, "dark_side_points")
        return [f"The dark side offers +{dice}D to each Force roll. Declining costs nothing."]

    def _takes_dark_dice(self) -> bool:
        """They may have been accepted for an action that makes no Force roll."""
        contests = self.contests() if self.dark_bonus else ()
        checks = (check for contest in contests for check in contest.effort.checks())
        return any(share.label == DARK_DICE for check in checks for share in check.shares)

    def named(self) -> Sequence[Figure]:
        return self.attempt.targets

    @abstractmethod
    def perform(self) -> bool | None: ...

    def carry_out(self) -> bool | None:
        play, who, lured = self.play, self.actor.id, self._takes_dark_dice()
        with play.covertly(self.covert):
            play.announce(who, self.title, tuple(target.id for target in self.named()))
            if self.force_point:
                points.surge(play, self.actor, self.title)
            watching = [(e, kind.on_action) for e, kind in conditions_on(play, who)]
            rounds.take_actions(play, who, self.takes, self.declared)
            for effect, on_action in watching:
                if on_action:
                    on_action(self, effect)
            worked = self.perform()
            if lured:
                ledger.offer(play, who, "took the dark side's dice. Was the purpose impure?")
        return worked


def require_gm(attempt: Attempt) -> None:
    if attempt.by_player:
        raise NotAllowed(f"{attempt.power.name} is for the GM to declare.")
