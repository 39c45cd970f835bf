from ...core import effects
from ...core.fields import Flag
from ...core.game import Manual, Status
from ...core.play import Play
from ...core.records import Effect
from ...core.time.timeline import DAY
from ..ability import Ability, Mode, Step, Win
from ..aims import Oneself
from ..blocks import Keep
from ..conditions import D6Condition
from ..feat import Feat
from ..terms import At

DRY_DAYS, WET_DAYS = 7, 30


def _thirst(play: Play, effect: Effect) -> None:
    text = "{0} has hibernated as long as anyone can without water. You decide what follows."
    play.note(text, effect.subject, secret=True)


HIBERNATING = D6Condition(
    "hibernating",
    Status(
        "trance",
        "Hibernating",
        "Helpless, and seems dead. Uses a tenth of a sleeper's air.",
        "sinks into a deathlike trance",
        "wakes from the trance",
    ),
    on_pulse=_thirst,
    hinders="trance",
    feigns_death=True,
)


class Hibernate(Keep):
    def __init__(self) -> None:
        super().__init__(HIBERNATING, usually=True)
        self.fields = (*self.fields, Flag("wet", "The air is damp"))

    def begun(self, feat: Feat, win: Win, effect: Effect) -> None:
        days = WET_DAYS if feat.attempt.options["wet"] else DRY_DAYS
        effects.schedule(feat.play, effect, effects.after(feat.play, days * DAY, None))


HIBERNATION_TRANCE = Ability(
    "hibernation_trance",
    "Hibernation Trance",
    "Slow your body until it seems dead.",
    (Mode(Oneself(), (Step("control", At("difficult")),), (Hibernate(),)),),
    Manual(
        "The user is helpless until they release it. You are told when they have gone a week"
        " without water, or a month in damp air.",
        "How long the air lasts: the user needs a tenth of a sleeper's.",
        "Life Detection passes over the user, and Life Sense finds them seemingly dead.",
    ),
)
