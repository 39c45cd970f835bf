from collections.abc import Mapping

from ...core.fields import Pick
from ...core.game import Manual, Status
from ...core.records import Effect, Value
from ..aims import Self
from ..conditions import GurpsCondition
from ..durations import Maintain
from ..feat import Feat
from ..modifiers import Patience
from ..mundane import SENSES, SHARPENED
from ..skill import Mode, Needs, Skill, Win

MAGNIFIED = GurpsCondition(
    "magnified",
    Status(
        "magnified",
        SHARPENED,
        "Adds half the effective skill to the rolls of one sense.",
        "sharpens a sense",
        "has ordinary senses again",
    ),
    sway=lambda who, e, task: int(e.data["bonus"]) * (task.purpose == e.data["sense"]),
)


class Magnify(Maintain):
    fields = (Pick("sense", "Sense", SENSES, {"taste": "smell", "taste_and_smell": "smell"}),)

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"sense": feat.attempt.text("sense"), "bonus": win.skill // 2}

    def take_hold(self, feat: Feat, hold: Effect) -> None:
        sense, bonus = SENSES[str(hold.data["sense"])].lower(), hold.data["bonus"]
        feat.play.note("{0} has +{bonus} to {sense}.", hold.subject, sense=sense, bonus=bonus)


MAGNIFY_SENSES = Skill(
    "magnify_senses",
    "Magnify Senses",
    "Sharpen one of your senses.",
    (Mode("magnify", "Magnify", Self(), (Magnify(MAGNIFIED, roll_each_minute=False), Patience())),),
    Manual(
        "Rolls of the chosen sense gain half the effective skill. Equipment adds only what it gives"
        " beyond that.",
        rulings="One sense at a time: release it to choose another.",
    ),
    needs=Needs(("body_control", "sense_force")),
    covert=True,
)
