"""A fallen master's last blast."""

from collections.abc import Iterable, Sequence

from ...core.attempt import Attempt
from ...core.game import Manual
from ...core.plain import PlainPower
from ...core.play import Figure, Play
from ...core.prospects import Idea, Prospect, Toll
from ...core.records import Character
from ...core.rolling.dice import PlainDice
from .. import force
from ..ability import hindrance, working_level
from ..actions import Action
from ..conditions import DEAD, GONE, MORTALLY_WOUNDED, kinds_on
from ..fighting.mettle import metres_to
from ..fighting.outlook import Outlook
from ..fighting.suffering import Suffering, by_hit
from ..injury import incapacitate
from ..rolls import roll_dice
from ..skills.force_lightning import FORCE_LIGHTNING
from ..weapons import Damage
from ..wounds import Hit, wound
from .calling import GROUP

LEAST_SKILL = 15


def _hindrance(play: Play, actor: Figure) -> str:
    if why := hindrance(play, actor, FORCE_LIGHTNING):
        return why
    fallen = play.resource(actor.id, "dark_side_penalty") >= force.FULL_CORRUPTION
    if working_level(play, actor, FORCE_LIGHTNING) < LEAST_SKILL or not fallen:
        return "It takes ten levels of Dark Side Penalty, and Force Lightning at 15."
    for kind in kinds_on(play, actor.id):
        if kind.stops_actions and kind is not MORTALLY_WOUNDED:
            return f"{actor.name} cannot act: {kind.name.lower()}."
    return ""


def is_last_resort(play: Play, actor: Figure) -> bool:
    """An NPC thinks of it only when they are dying anyway."""
    return play.has(actor.id, MORTALLY_WOUNDED.id) and not _hindrance(play, actor)


class Blast(Action):
    strenuous = False

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        play, actor = self.play, self.actor
        if why := _hindrance(play, actor):
            play.forbid(why)
        self.dice = PlainDice(working_level(play, actor, FORCE_LIGHTNING))

    def notes(self) -> Sequence[str]:
        return [
            f"{self.actor.name} dies. Everyone and everything around takes {self.dice} crushing"
            " damage, divided by the distance in metres."
        ]

    def perform(self) -> bool:
        play, actor = self.play, self.actor
        basic = roll_dice(play, actor.id, "The blast", self.dice)
        around = {figure.id: figure for figure in play.figures_around(actor)}
        around |= {target.id: target for target in self.attempt.targets if target.id != actor.id}
        distances = [(self.attempt.distance(figure), figure) for figure in around.values()]
        incapacitate(play, actor.id, DEAD)
        hit = Hit(Damage(self.dice, "cr"), "Final Strike", origin=actor.token)
        for metres, figure in distances:
            share = 0 if metres is None else int(basic / max(1, metres))
            if share and not play.has(figure.id, *GONE):
                wound(play, figure, share, hit)
        return True

    def prospect(self) -> Prospect | None:
        play, outlook = self.play, Outlook(self.play, self.actor, self.title, strenuous=False)
        hit = Hit(Damage(self.dice, "cr"), "")
        for one in play.figures_around(self.actor):
            if not play.has(one.id, *GONE):
                metres = max(1, metres_to(self.actor, one))
                outlook.hurt(one, 1, by_hit(play, one.character, hit, metres))
        if not play.has(self.actor.id, MORTALLY_WOUNDED.id):
            outlook.hurt(self.actor, 1, Suffering(0, 1, 1, 1))
        outlook.tolls.append(Toll("the user's life", dark=1))
        return outlook.prospect(1)


class FinalStrike(PlainPower):
    id = "final_strike"
    name = "Final Strike"
    summary = "Die in a blast that strikes everything nearby."
    group = GROUP
    action = Blast
    aimed = True
    manual = Manual(
        "It takes ten levels of Dark Side Penalty and Force Lightning at 15. The user dies."
        " Everything on the scene takes a die of crushing damage for each level of the skill,"
        " divided by its distance in metres, with knockback.",
        rulings="The distance counts as at least 1 m, and DR applies after the division. Walls,"
        " defences and Force Resistance are no help. Someone mortally wounded can still do it.",
    )

    def rating(self, character: Character) -> str | None:
        return "" if (FORCE_LIGHTNING.level(character) or 0) >= LEAST_SKILL else None

    def ideas(self, play: Play, user: Figure) -> Iterable[Idea]:
        return [Idea({}, "nobody")] if is_last_resort(play, user) else []
