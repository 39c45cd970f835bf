"""A common use of the Force, as data: a pair of skills, and what success brings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...core import voids
from ...core.attempt import Attempt
from ...core.errors import NotAllowed
from ...core.fields import Field, Pick
from ...core.game import Manual, Plan, Power
from ...core.play import Figure, Play
from ...core.prospects import Idea, Result
from ...core.records import Character, Value
from ...core.targets import one_target
from .. import boons, ideas
from ..check import BONUS_DICE, DIFFICULTY
from ..codes import Code
from ..conditions import D6Condition, Hindrance, is_gone
from ..contests import Contest, opposed, stated
from ..efforts import Source
from ..rolls import resisting, skill_roll
from ..sheet import sheet_of
from ..skills import ForceSkill, title_of
from .channelling import Channelling, extras
from .enhancing import FORCE_FIELDS, halves


class Outcome(ABC):
    """One thing that a use does when it succeeds."""

    def fields(self) -> Sequence[Field]:
        return ()

    def conditions(self) -> Sequence[D6Condition]:
        return ()

    def require(self, feat: "Feat") -> None:
        return None

    def describe(self, feat: "Feat") -> str:
        return ""

    def aims(self, play: Play, user: Figure, use: "CommonUse") -> Iterable[boons.Aim]:
        """Those for whom it might matter in a fight just now."""
        return ()

    def expect(self, feat: "Feat") -> Iterable[Result]:
        """What `apply` would do to a fight, over every way that the dice may fall."""
        return ()

    @abstractmethod
    def apply(self, feat: "Feat") -> None: ...


@dataclass(frozen=True)
class CommonUse(Power):
    id: str
    name: str
    summary: str
    skill: str
    force: ForceSkill
    outcomes: Sequence[Outcome]
    manual: Manual
    resisted_by: str | None = None  # the skill of its one subject, who must have a living mind
    aimed: bool = False  # it may be given a target that does not resist
    covert: bool = False  # the players are told nothing of an NPC's use
    despite: tuple[Hindrance, ...] = ()
    group: str = "Common uses"

    def facts(self) -> Mapping[str, str]:
        against = f", against {title_of(self.resisted_by)}" if self.resisted_by else ""
        return {"Roll": f"{title_of(self.skill)} + {title_of(self.force)}{against}"}

    def rating(self, character: Character) -> str | None:
        sheet = sheet_of(character)
        if not (character.is_living and sheet.knows(self.force)):
            return None
        half = "half " * halves(character, self.skill)[0]
        return f"{sheet.code(self.force)} + {half}{sheet.code(self.skill)}"

    def takes_targets(self, options: Mapping[str, Value]) -> bool:
        return self.aimed or self.resisted_by is not None

    def fields(self, character: Character, options: Mapping[str, Value]) -> Sequence[Field]:
        known = sheet_of(character).specializations.get(self.skill, {})
        choices = {"none": "None"} | {id: f"{title_of(id)}, {code}" for id, code in known.items()}
        return [
            *(field for outcome in self.outcomes for field in outcome.fields()),
            *[DIFFICULTY] * (self.resisted_by is None),
            Pick(
                "specialization", "Specialisation", choices, offered_to="all" if known else "nobody"
            ),
            *FORCE_FIELDS,
            BONUS_DICE,
        ]

    def plan(self, attempt: Attempt) -> Plan:
        if attempt.targets and not self.takes_targets(attempt.options):
            raise NotAllowed(f"{self.name} takes no target.")
        return Feat(attempt, self)

    def ideas(self, play: Play, user: Figure) -> Iterator[Idea]:
        def ease(subject: Figure) -> float:
            return subject.character.is_living * ideas.ease_of_mind(subject)

        for aim in dict.fromkeys(
            aim for one in self.outcomes for aim in one.aims(play, user, self)
        ):
            dice = sheet_of(user.character).code(self.force).dice
            yield Idea({}, aim, extras=extras(play, user, dice, repeats=aim == "foe"), ease=ease)


class Feat(Channelling):
    subject: Figure
    margin: int

    def __init__(self, attempt: Attempt, use: CommonUse) -> None:
        self.use, self.despite = use, use.despite
        self.repeats = use.resisted_by is not None
        super().__init__(attempt)
        self.covert = use.covert and self.actor.character.npc
        who, special = self.actor.id, attempt.text("specialization")
        task = self.task(use.skill, specialization=None if special == "none" else special)
        situation = Source("The situation", Code(attempt.whole("dice")))
        effort = self.enhanced(task, use.force, situation)
        self.unaided = None  # no ordinary skill could do this
        self.subject = self._mind() if use.resisted_by else self.actor
        voids.require_force(self.play, self.actor, [self.subject])
        if use.resisted_by:
            rival = skill_roll(self.play, self.subject.id, resisting(use.resisted_by))
            self.contest = Contest(effort, opposed(who), self.opposition(rival))
        else:
            self.contest = Contest(effort, stated(who, attempt.whole("difficulty")))
        for outcome in use.outcomes:
            outcome.require(self)

    def _mind(self) -> Figure:
        subject = one_target(self.attempt, self.title)
        if not subject.character.is_living or is_gone(self.play, subject.id):
            raise NotAllowed(f"{subject.name} has no living mind.")
        self.attempt.require_sight(subject)
        return subject

    def contests(self) -> Sequence[Contest]:
        return [self.contest]

    def notes(self) -> Sequence[str]:
        return [note for outcome in self.use.outcomes if (note := outcome.describe(self))]

    def results(self) -> Sequence[Result]:
        return [result for outcome in self.use.outcomes for result in outcome.expect(self)]

    def perform(self) -> bool:
        result = self.contest.play_out(self.play)
        self.play.value, self.margin = result.total, result.margin
        if result.success:
            for outcome in self.use.outcomes:
                outcome.apply(self)
        elif self.use.resisted_by:
            self.play.note("{0} resists.", self.subject.id)
        return result.success
