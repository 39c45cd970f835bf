from ...core.game import Bearing, Manual, Status
from ...core.play import Play
from ...core.records import Effect
from ..ability import Ability, Mode, Step
from ..aims import Oneself
from ..bearings import ROLLS
from ..blocks import Grant
from ..codes import Code
from ..conditions import D6Condition, Task
from ..feat import Feat
from ..rolls import actions_in_round
from ..terms import Chosen

ACTIONS = 2  # the power, and what it is for
BONUS = Code(4)
BEARING = Bearing(
    "Concentration", ROLLS, BONUS.in_pips, "+4D to one action, which is the round's second"
)


def _bonus(play: Play, effect: Effect, task: Task) -> Code:
    acts = task.actions == 1 and task.purpose in ("action", "attack", "defense")
    return BONUS.times(acts and actions_in_round(play, effect.subject, task) <= ACTIONS)


FOCUSED = D6Condition(
    "focused",
    Status("focused", "Focused", "+4D to this round's only other action.", "is focused", ""),
    label="Concentration",
    bonus=_bonus,
    bears=lambda play, effect: [BEARING],
    took_action=True,
    one_action=True,
)


class Focus(Grant):
    def require(self, feat: Feat) -> None:
        if actions_in_round(feat.play, feat.actor.id, feat.task("control")) > ACTIONS:
            feat.play.forbid("Concentration leaves room for only one other action in its round.")


MOOD = Chosen(
    "mood",
    "State of mind",
    {
        "calm": ("Calm", "easy"),
        "troubled": ("Angry or afraid", "difficult"),
        "driven": ("Acting on anger or fear", "very_difficult"),
    },
)

CONCENTRATION = Ability(
    "concentration",
    "Concentration",
    "Shut out everything but one task.",
    (Mode(Oneself(), (Step("control", MOOD),), (Focus(FOCUSED),), with_another_action=True),),
    Manual(
        "The round's one other action gets +4D. It and the power are two actions, so both are"
        " rolled at −1D.",
        rulings="A power of several skills is more than one action, and gets nothing. Powers kept"
        " up take their dice, but do not spoil it.",
    ),
    covert=True,
)
