"""A common use of the Force, as data: a pair of skills, and what success brings."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec import structs

from ...core.attempt import Attempt
from ...core.errors import NotAllowed
from ...core.events import Flourish
from ...core.fields import Field, Pick
from ...core.game import Manual, Plan, Power, Reach
from ...core.play import Figure, Play
from ...core.prospects import Idea, Result, Toll
from ...core.records import Character, Value
from .. import boons, ideas
from ..aims import Others
from ..check import BONUS_DICE, DIFFICULTY
from ..codes import Level
from ..conditions import D6Condition, Hindrance
from ..sheet import sheet_of
from ..skills import ForceSkill, title_of
from .channelling import extras
from .combined import spelled
from .enhancing import FORCE_FIELDS, halves
from .feat import Feat

ANOTHER_DIFFICULTY = structs.replace(DIFFICULTY, default=None, blank="usual", offered_to="gm")


class Outcome:
    """One thing that a use does when it succeeds."""

    def fields(self) -> Sequence[Field]:
        return ()

    def conditions(self) -> Sequence[D6Condition]:
        return ()

    def require(self, feat: Feat) -> None:
        return None

    def describe(self, feat: Feat) -> str:
        return ""

    def aims(self, play: Play, user: Figure, use: "CommonUse") -> Iterable[boons.Aim]:
        """Those for whom it might matter in a fight just now."""
        return ()

    def suits(self, play: Play, subject: Figure) -> bool:
        return True

    def price(self) -> Mapping[str, int]:
        return {}

    def tolls(self, feat: Feat) -> Iterable[Toll]:
        return ()

    def expect(self, feat: Feat) -> Iterable[Result]:
        """What `apply` would do to a fight, over every way that the dice may fall."""
        return ()

    def apply(self, feat: Feat) -> None:
        """To the feat's `subject`, which is each in turn on whom it worked."""

    def settle(self, feat: Feat, *, worked: bool) -> None:
        """Last of all, whether it `worked` on anyone or not."""


@dataclass(frozen=True)
class CommonUse(Power):
    id: str
    name: str
    summary: str
    skill: str | None  # with none, the Force is rolled alone
    force: ForceSkill
    outcomes: Sequence[Outcome]
    manual: Manual
    resisted_by: str | None = None  # the skill of its one subject, who must have a living mind
    aimed: bool = False  # it may be given a target that does not resist
    covert: bool = False  # the players are told nothing of an NPC's use
    despite: tuple[Hindrance, ...] = ()
    group: str = "Common uses"
    aim: Others | None = None  # in place of the one subject
    difficulty: Level | int | None = None  # which then only the GM may change
    hostile: bool = False
    flash: Flourish | None = None
    needs: tuple[str, ...] | None = None  # if it must be on the sheet: what is learned first

    @property
    def has_subjects(self) -> bool:
        return bool(self.aim or self.resisted_by)

    def facts(self) -> Mapping[str, str]:
        against = f", against {title_of(self.resisted_by)}" if self.resisted_by else ""
        skills = map(title_of, filter(None, (self.skill, self.force)))
        return {"Roll": " + ".join(skills) + against}

    def rating(self, character: Character) -> str | None:
        sheet = sheet_of(character)
        if not (character.is_living and sheet.knows(self.force)):
            return None
        if self.needs is not None and self.id not in sheet.powers:
            return None
        if self.skill is None:
            return str(sheet.code(self.force))
        codes = sheet.code(self.skill), sheet.code(self.force)
        return " + ".join(map(spelled, codes, halves(character, self.skill)))

    def takes_targets(self, options: Mapping[str, Value]) -> bool:
        return self.aimed or self.has_subjects

    def reach(self, attempt: Attempt) -> Reach:
        return self.aim.on_the_map(attempt) if self.aim else Reach()

    def fields(self, character: Character, options: Mapping[str, Value]) -> Sequence[Field]:
        known = sheet_of(character).specializations.get(self.skill or "", {})
        choices = {"none": "None"} | {id: f"{title_of(id)}, {code}" for id, code in known.items()}
        return [
            *(field for outcome in self.outcomes for field in outcome.fields()),
            *[ANOTHER_DIFFICULTY if self.difficulty else DIFFICULTY] * (self.resisted_by is None),
            Pick(
                "specialization", "Specialisation", choices, offered_to="all" if known else "nobody"
            ),
            *FORCE_FIELDS,
            BONUS_DICE,
        ]

    def plan(self, attempt: Attempt) -> Plan:
        if attempt.targets and not self.takes_targets(attempt.options):
            raise NotAllowed(f"{self.name} takes no target.")
        if self.needs is not None and self.id not in sheet_of(attempt.actor.character).powers:
            attempt.play.forbid(f"{attempt.actor.name} does not know {self.name}.")
        return Feat(attempt, self)

    def ideas(self, play: Play, user: Figure) -> Iterator[Idea]:
        serving: dict[boons.Aim, list[Outcome]] = {}
        for outcome in self.outcomes:
            for aim in outcome.aims(play, user, self):
                serving.setdefault(aim, []).append(outcome)
        reach, most = (self.aim.reach, self.aim.most) if self.aim else (math.inf, 1)
        for aim, outcomes in serving.items():
            dice = sheet_of(user.character).code(self.force).dice
            more = extras(play, user, dice, repeats=aim == "foe")
            yield Idea({}, aim, reach, most, more, partial(self._ease, play, outcomes))

    def _ease(self, play: Play, outcomes: Sequence[Outcome], subject: Figure) -> float:
        fit = subject.character.is_living or (self.aim and not self.aim.living)
        suited = fit and any(outcome.suits(play, subject) for outcome in outcomes)
        return ideas.ease_of_mind(subject) if suited else 0
