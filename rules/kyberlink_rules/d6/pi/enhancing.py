"""The Force behind an ordinary skill, and what several such enhancements in a round cost."""

from msgspec import Struct, structs

from ...core.fields import Field, Number
from ...core.play import Play
from ...core.records import Character
from .. import rolls, rounds
from ..actions import ACTIONS, DARK_BONUS, FORCE_POINT, MOST_ACTIONS
from ..codes import Code
from ..conditions import Task
from ..efforts import Roll, Source
from ..rolls import name_of, skill_roll
from ..sheet import settings_of, sheet_of
from ..skills import title_of
from .combined import Combined, Part

ENHANCEMENTS = rounds.Count("enhancements")
DECLARED = Number(
    "enhancements",
    "Force enhancements this round",
    low=1,
    high=MOST_ACTIONS,
    whole=True,
    blank="auto",
)
FORCE_FIELDS: tuple[Field, ...] = (ACTIONS, DECLARED, FORCE_POINT, DARK_BONUS)
_BLADE = "blade_enhanced"


class Enhancement(Task, frozen=True):
    """A Force roll. Its `actions` and `declared` count enhancements."""


def penalty(play: Play, who: str, task: Task) -> Source:
    if not isinstance(task, Enhancement):
        return rolls.action_penalty(play, who, task)
    held = rolls.kept_up(play, who, task)
    total = ENHANCEMENTS.total(play, who, task.actions, task.declared) + held
    return Source(f"{total} enhancements", Code(min(0, 1 - total)))


def halves(character: Character, skill: str, *, blade: bool = False) -> tuple[bool, bool]:
    """Whether the skill's roll is halved, and whether the Force roll is."""
    sheet = sheet_of(character)
    whole = blade or skill in sheet.affinities
    return not whole, sheet.attribute_of(skill) in ("mechanical", "technical")


def has_drawn(play: Play, who: str) -> bool:
    """Whether Control has guided their lightsaber in this round."""
    return bool(rounds.noted(play, _BLADE, who))


class Channel(Struct, frozen=True):
    """One call on a Force skill."""

    play: Play
    who: str
    force: str
    declared: int | None = None
    blade: bool = False  # Control through a lightsaber: one enhancement for the whole round

    @property
    def counts(self) -> int:
        again = self.blade and has_drawn(self.play, self.who)
        return int(not (again and settings_of(self.play).blade_is_one_enhancement))

    def alone(self, task: Task, *extra: Source) -> Roll:
        own = structs.replace(
            task, skill=self.force, specialization=None, actions=self.counts, declared=self.declared
        )
        return skill_roll(self.play, self.who, Enhancement(*structs.astuple(own)), *extra)

    def behind(self, task: Task, *extra: Source) -> Combined:
        """The extra dice go to the ordinary skill."""
        skill = skill_roll(self.play, self.who, task, *extra)
        halved = halves(self.play.character(self.who), task.skill, blade=self.blade)
        parts = Part(skill, halved[0]), Part(self.alone(task), halved[1])
        return Combined(self.who, f"{name_of(task)} + {title_of(self.force)}", skill.points, parts)

    def take(self) -> None:
        ENHANCEMENTS.take(self.play, self.who, self.counts, self.declared)
        if self.blade and self.play.clock.combat:
            rounds.note(self.play, _BLADE, self.who)
