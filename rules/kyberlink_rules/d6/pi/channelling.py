"""What Version PI's actions share."""

from collections.abc import Mapping
from fractions import Fraction

from ...core.fields import Pick
from ...core.places import voids
from ...core.plain import PlainPower
from ...core.play import Figure, Play
from ...core.prospects import Options
from ...core.records import Character
from .. import ideas
from ..actions import Action
from ..conditions import Task, require_alive
from ..contests import Contest
from ..efforts import Effort, Source
from ..rolls import require_dice
from ..sheet import sheet_of
from ..skills import FORCE_SKILLS, title_of
from .enhancing import ENHANCEMENTS, Channel

UNAIDED = "none"


def force_field(character: Character, *choices: str) -> Pick:
    """With none given, any Force skill or none of them."""
    names = {id: title_of(id) for id in choices or (UNAIDED, *FORCE_SKILLS)}
    sheet = sheet_of(character)
    # The empty sheet is the reference's.
    offered = sheet.uses_the_force or sheet == type(sheet)()
    return Pick("force", "Enhanced by", names, offered_to="all" if offered else "nobody")


def extras(play: Play, user: Figure, dice: int, *, repeats: bool = False) -> list[Options]:
    """For a use that is an enhancement each time."""
    taken = ENHANCEMENTS.taken(play, user.id)
    return ideas.extras(
        play,
        user,
        dice,
        actions=int(repeats),
        forceful=True,
        declare=lambda uses: {"enhancements": taken + uses},
    )


class Channelling(Action):
    """An action that may draw on a Force skill."""

    channel: Channel | None = None
    unaided: Effort | None = None  # the same skill without the Force

    def draw_on(self, force: str, *, blade: bool = False) -> Channel:
        character, options = self.actor.character, self.attempt.options
        require_alive(self.play, self.actor)
        voids.require_force(self.play, self.actor)
        if not sheet_of(character).knows(force):
            self.play.forbid(f"{character.name} has not learned {title_of(force)}.")
        declared = int(options["enhancements"]) if "enhancements" in options else None
        self.channel = Channel(
            self.play, character.id, force, declared, blade and force == "control"
        )
        return self.channel

    def force_alone(self, force: str, task: Task, *extra: Source) -> Effort:
        roll = self.draw_on(force).alone(task, *extra)
        require_dice(self.play, roll)
        return roll

    def enhanced(self, task: Task, force: str, *extra: Source, blade: bool = False) -> Effort:
        plain = self.roll_for(task, *extra)
        if force == UNAIDED:
            return plain
        effort = self.draw_on(force, blade=blade).behind(task, *extra)
        require_dice(self.play, effort.parts[1].effort)
        self.unaided = plain
        return effort

    def other_chances(self) -> Mapping[str, Fraction]:
        """Half of a good skill and a weak Force roll come to less than the skill alone."""
        chances = {}
        if self.unaided and len(contests := self.contests()) == 1:
            known = contests[0].as_known(self.attempt, typical=True)
            plain = Contest(self.unaided, known.difficulty, known.rivals).chance(self.play)
            if plain > known.chance(self.play):
                chances["without the Force, which is better here"] = plain
        return chances

    def carry_out(self) -> bool | None:
        if self.channel:
            self.channel.take()
        return super().carry_out()


class RawForce(PlainPower):
    """The Force outside the body, which no ordinary skill helps."""

    group = "Raw Force"
    aimed = True

    def facts(self) -> Mapping[str, str]:
        return {"Roll": "Alter"}

    def rating(self, character: Character) -> str | None:
        sheet = sheet_of(character)
        return str(sheet.code("alter")) if character.is_living and sheet.knows("alter") else None
