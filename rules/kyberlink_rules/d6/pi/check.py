"""Any skill, with any Force skill behind it."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from ...core.errors import NotAllowed
from ...core.fields import Field, read_option
from ...core.game import Manual
from ...core.records import Character, Value
from ..actions import ROUND_FIELDS
from ..check import (
    BONUS_DICE,
    DIFFICULTY,
    RESIST,
    SkillCheck,
    SkillRoll,
    skill_field,
    tasks_of,
)
from ..codes import Code
from ..efforts import Effort, Source
from ..skills import FORCE_SKILLS, title_of
from .channelling import UNAIDED, Channelling, force_field
from .enhancing import FORCE_FIELDS


class EnhancedCheck(Channelling, SkillCheck):
    def effort(self) -> Effort:
        attempt = self.attempt
        chosen, force = tasks_of(self.actor.character)[attempt.text("skill")], attempt.text("force")
        task = self.task(chosen.skill, specialization=chosen.specialization)
        situation = Source("The situation", Code(attempt.whole("dice")))
        if task.skill not in FORCE_SKILLS:
            return self.enhanced(task, force, situation, blade=task.skill == "lightsaber")
        if force not in (UNAIDED, task.skill):
            raise NotAllowed(f"{title_of(task.skill)} is a Force skill, so it is rolled by itself.")
        return self.force_alone(task.skill, task, situation)


class AnyPair(SkillRoll):
    summary = "Roll any skill or attribute, by itself or with Control, Sense or Alter behind it."
    action = EnhancedCheck
    manual = Manual(
        "Rolls the skill and then the Force skill, and adds half of the first to the second. Both"
        " are halved for a Mechanical or Technical skill. An affinity, or a lightsaber with"
        " Control, counts the skill whole. The figure meets a difficulty or a target's roll, and"
        " takes ties. The window says when the skill alone would do better.",
        "Which skills a feat needs, its difficulty, and what success means.",
        "A Force skill can be rolled by itself, and counts as an enhancement.",
    )

    def fields(self, character: Character, options: Mapping[str, Value]) -> Sequence[Field]:
        skill, force = skill_field(character), force_field(character)
        named = str(options.get("force"))
        if "skill" not in options and named in skill.choices:  # it is rolled by itself
            skill = structs.replace(skill, choices={named: skill.choices[named], **skill.choices})
        alone = read_option(skill, options.get("skill")) in FORCE_SKILLS
        # A program may declare the round's enhancements on a roll that has none itself.
        needed = FORCE_FIELDS if alone or force.offered_to == "all" else ROUND_FIELDS
        return [skill, force, RESIST, DIFFICULTY, *needed, BONUS_DICE]
