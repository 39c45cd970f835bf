"""One common use, as it is rolled."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ...core import flashes
from ...core.attempt import Attempt
from ...core.errors import NotAllowed
from ...core.places import voids
from ...core.play import Figure
from ...core.prospects import Result, Toll
from ...core.records import Effect
from ...core.targets import one_target
from .. import outlook
from ..codes import Code
from ..conditions import can_resist, is_gone
from ..contests import Contest, difficulty, opposed, stated
from ..efforts import Effort, Source
from ..rolls import resisting, skill_roll
from .channelling import Channelling

if TYPE_CHECKING:
    from .uses import CommonUse


class Feat(Channelling):
    subject: Figure
    margin: int
    hold: Effect | None = None  # once it is being kept up

    def __init__(self, attempt: Attempt, use: "CommonUse") -> None:
        self.use, self.despite, self.hostile = use, use.despite, use.hostile
        self.repeats = use.hostile or use.resisted_by is not None
        super().__init__(attempt)
        self.covert = use.covert and self.actor.character.npc
        effort = self._effort()
        self.unaided = None  # no ordinary skill could do this
        if use.aim:
            self.subjects = use.aim.subjects(self) or [self.actor]
        else:
            self.subjects = [self._mind() if use.resisted_by else self.actor]
        self.subject = self.subjects[0]
        voids.require_force(self.play, self.actor, self.subjects)
        self.contest = self._contest(effort)
        for outcome in use.outcomes:
            outcome.require(self)

    def _effort(self) -> Effort:
        use, special = self.use, self.attempt.text("specialization")
        situation = Source("The situation", Code(self.attempt.whole("dice")))
        if use.skill is None:
            return self.force_alone(use.force, self.task(use.force), situation)
        task = self.task(use.skill, specialization=None if special == "none" else special)
        return self.enhanced(task, use.force, situation)

    def _mind(self) -> Figure:
        subject = one_target(self.attempt, self.title)
        if not subject.character.is_living or is_gone(self.play, subject.id):
            raise NotAllowed(f"{subject.name} has no living mind.")
        self.attempt.require_sight(subject)
        return subject

    def _contest(self, effort: Effort) -> Contest:
        play, who, use = self.play, self.actor.id, self.use
        if use.resisted_by:
            able = (one for one in self.subjects if can_resist(play, one))
            rivals = (skill_roll(play, one.id, resisting(use.resisted_by)) for one in able)
            return Contest(effort, opposed(who), self.opposition(*rivals))
        if "difficulty" in self.attempt.options:
            return Contest(effort, stated(who, self.attempt.whole("difficulty")))
        if isinstance(use.difficulty, str):
            return Contest(effort, difficulty(play, who, use.difficulty))
        return Contest(effort, stated(who, use.difficulty or 0))

    @property
    def keeps_up(self) -> bool:
        return bool(self.attempt.options.get("keep_up"))

    def chance(self, margin: int = 0) -> float:
        """That it works on the `subject`, by at least so much."""
        return self.contest.by_margin(margin, self.subject.id)

    def contests(self) -> Sequence[Contest]:
        return [self.contest]

    def notes(self) -> Sequence[str]:
        return [note for outcome in self.use.outcomes if (note := outcome.describe(self))]

    def costs(self) -> Mapping[str, int]:
        prices = (Counter(outcome.price()) for outcome in self.use.outcomes)
        return dict(sum(prices, Counter(super().costs())))

    def tolls(self) -> Sequence[Toll]:
        tolls = [toll for outcome in self.use.outcomes for toll in outcome.tolls(self)]
        return tolls + [outlook.KEEPING] * self.keeps_up

    def results(self) -> Sequence[Result]:
        results: list[Result] = []
        for subject in self.subjects:
            self.subject = subject
            results += (result for one in self.use.outcomes for result in one.expect(self))
        if results and self.keeps_up and all(one.who != self.actor.id for one in results):
            results.append(outlook.upkeep(self.play, self.actor, self.contest.likelihood))
        return results

    def perform(self) -> bool:
        play, result = self.play, self.contest.play_out(self.play)
        play.value = result.total
        worked = any(result.over(one.id) >= 0 for one in self.subjects)
        flashes.show(play, self.actor, self.use.flash if worked else None)
        for subject in self.subjects:
            self.subject, self.margin = subject, result.over(subject.id)
            if self.margin >= 0:
                for outcome in self.use.outcomes:
                    outcome.apply(self)
            elif self.use.resisted_by:
                play.note("{0} resists.", subject.id)
        for outcome in self.use.outcomes:
            outcome.settle(self, worked=worked)
        return result.success
