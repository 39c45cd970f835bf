"""A plain skill or attribute roll, so that what the Force adds or takes reaches it."""

from collections.abc import Mapping, Sequence

from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.fields import Field, Number, Pick, read_option
from ..core.game import Manual
from ..core.plain import PlainPower
from ..core.records import Character, Value
from ..core.targets import other_target
from .actions import DARK_BONUS, ROUND_FIELDS, Action
from .codes import LEVELS, Code
from .conditions import Task, can_resist
from .contests import Contest, opposed, stated
from .efforts import Effort, Source
from .rolls import name_of, resisting, skill_roll
from .sheet import sheet_of
from .skills import ATTRIBUTES, FORCE_SKILLS, SPELLINGS, USUAL_SKILLS, title_of
from .spread import EXACT_UP_TO

DIFFICULTY = Number("difficulty", "Difficulty", LEVELS["moderate"], high=EXACT_UP_TO, whole=True)
BONUS_DICE = Number("dice", "Dice added for the situation", 0, -20, 20, whole=True, offered_to="gm")
RESIST = Pick(
    "resist",
    "The target opposes it with",
    {"none": "Nothing"}
    | {id: title_of(id) for id in (*ATTRIBUTES, *FORCE_SKILLS, *sorted(USUAL_SKILLS))},
    SPELLINGS,
)


def tasks_of(character: Character) -> dict[str, Task]:
    """Everything that the character can roll, by id, with their own skills first."""
    sheet = sheet_of(character)
    special = {
        f"{skill}_{name}": Task(skill, specialization=name)
        for skill, names in sheet.specializations.items()
        for name in names
    }
    own = dict(sorted((special | {skill: Task(skill) for skill in sheet.skills}).items()))
    rest = (*ATTRIBUTES, *sorted({*USUAL_SKILLS, *sheet.based_on}))
    return own | {skill: Task(skill) for skill in rest if skill not in own}


def skill_field(character: Character) -> Pick:
    choices = {id: name_of(task) for id, task in tasks_of(character).items()}
    return Pick("skill", "Roll", choices, SPELLINGS)


class SkillCheck(Action):
    """A ruleset changes it through `effort`."""

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        who, effort = self.actor.id, self.effort()
        self.title, self.target = effort.label, other_target(attempt, "A roll")
        resist = str(attempt.options.get("resist", "none"))
        if resist == "none":
            self.contest = Contest(effort, stated(who, attempt.whole("difficulty")))
        elif self.target is None:
            raise NotAllowed("An opposed roll needs a target.")
        elif not can_resist(self.play, self.target):
            raise NotAllowed(f"{self.target.name} cannot oppose anything.")
        else:
            # The target's roll would tell the players that someone is there.
            self.covert = self.actor.character.npc and self.play.concealed(who)
            rival = skill_roll(self.play, self.target.id, resisting(resist))
            self.contest = Contest(effort, opposed(who), self.opposition(rival))

    def effort(self) -> Effort:
        chosen = tasks_of(self.actor.character)[self.attempt.text("skill")]
        task = self.task(chosen.skill, specialization=chosen.specialization)
        return self.roll_for(task, Source("The situation", Code(self.attempt.whole("dice"))))

    def contests(self) -> Sequence[Contest]:
        return [self.contest]

    def perform(self) -> bool:
        self.result = self.contest.play_out(self.play)
        self.play.value = self.result.total
        if self.target and self.contest.rivals:
            text = "{0} prevails over {1}." if self.result.success else "{1} prevails over {0}."
            self.play.note(text, self.actor.id, self.target.id)
        return self.result.success


class SkillRoll(PlainPower):
    id = "check"
    name = "Skill roll"
    summary = "Roll a skill or an attribute, with all that the Force adds or takes."
    action = SkillCheck
    aimed = True
    manual = Manual(
        "Rolls a skill, a specialisation or an attribute with the round's penalties, wounds, Force"
        " Points and every power's effect. It meets a difficulty, or a target's roll, and takes"
        " ties. Without the skill, its attribute is rolled.",
        "The difficulty, and what success means.",
    )

    def fields(self, character: Character, options: Mapping[str, Value]) -> Sequence[Field]:
        pick = skill_field(character)
        forceful = read_option(pick, options.get("skill")) in FORCE_SKILLS
        return [pick, RESIST, DIFFICULTY, *ROUND_FIELDS, *[DARK_BONUS] * forceful, BONUS_DICE]
