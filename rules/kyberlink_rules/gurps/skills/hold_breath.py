from collections.abc import Iterable, Mapping

from ...core.game import Manual, Status
from ...core.play import Figure, Play
from ...core.prospects import Idea
from ...core.records import Effect, Value
from ..ailments import gasp, need_air
from ..aims import Self
from ..conditions import GurpsCondition, conditions_on
from ..durations import Inflict
from ..feat import Feat
from ..fighting.feats import Occasion
from ..fighting.outlook import Outlook
from ..skill import Mode, Needs, Skill, Win

HOLDING_BREATH = GurpsCondition(
    "holding_breath",
    Status(
        "holding_breath",
        "Needs no air",
        "Does not suffocate. It is no help against vacuum or deep water's pressure.",
        "needs no air",
        "needs air again",
    ),
    on_end=need_air,
)


def _choking(play: Play, user: Figure) -> list[Effect]:
    return [effect for effect, kind in conditions_on(play, user.id) if kind.on_pulse is gasp]


class Breathless(Inflict):
    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"air": 10}

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        return [Idea({}, "nobody")] if _choking(occasion.play, occasion.user) else []

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        super().expect(feat, outlook)
        chance = self.takes(outlook.wins[feat.actor.id])
        outlook.end(feat.actor, chance, _choking(feat.play, feat.actor))


HOLD_BREATH = Skill(
    "hold_breath",
    "Hold Breath",
    "Go without air for some minutes.",
    (Mode("hold", "Hold", Self(), (Breathless(HOLDING_BREATH, seconds_per_point=60),)),),
    Manual(
        "For a minute per point of margin, suffocation costs the user nothing.",
        "Where there is no air (mark them Suffocating), and what pressure does.",
    ),
    needs=Needs(("body_control",)),
    based_on="ht",
    difficulty="Average",
)
