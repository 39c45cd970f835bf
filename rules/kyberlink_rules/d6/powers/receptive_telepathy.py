from collections.abc import Mapping

from ...core.game import Manual, Status
from ...core.records import Effect, Value
from ..ability import Ability, Mode, Step, Win
from ..aims import Others
from ..blocks import Keep
from ..closeness import PROXIMITY, RELATIONSHIP
from ..conditions import D6Condition
from ..feat import Feat
from ..terms import Opposed

MIND_READ = D6Condition(
    "mind_read",
    Status(
        "mind_read",
        "Mind read",
        "Surface thoughts and feelings lie open. Double the difficulty reaches a day's memories.",
        "has their thoughts read",
        "",
    ),
)


class Read(Keep):
    again = True

    def require(self, feat: Feat) -> None:
        if feat.keeps_up and not feat.going_on and not feat.is_willing(feat.subject):
            feat.play.forbid(f"{feat.title} can be kept up only on a willing mind.")

    def data(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"deep": win.total >= 2 * (win.total - win.margin)}

    def begun(self, feat: Feat, win: Win, effect: Effect) -> None:
        deeper = ", and their memories of the last 24 hours" * bool(effect.data["deep"])
        text = "{0} hears the surface thoughts of {1}{deeper}. The GM says what they are."
        feat.play.note(text, feat.actor.id, win.subject.id, deeper=deeper)


RECEPTIVE_TELEPATHY = Ability(
    "receptive_telepathy",
    "Receptive Telepathy",
    "Hear someone's thoughts and feelings.",
    (
        Mode(
            Others(),
            (Step("sense", Opposed("very_easy"), PROXIMITY, RELATIONSHIP),),
            (Read(MIND_READ),),
        ),
    ),
    Manual(
        "Reads surface thoughts, or with double the difficulty the last 24 hours of memory. It can"
        " be kept up on a willing mind, and then needs no new roll. Droids cannot be read.",
        "What the thoughts are.",
    ),
    requires=("life_detection", "life_sense"),
    covert=True,
)
