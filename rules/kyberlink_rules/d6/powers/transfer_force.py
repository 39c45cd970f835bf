from collections.abc import Iterable, Mapping, Sequence

from ...core import effects
from ...core.errors import NotAllowed
from ...core.game import Manual, Status
from ...core.play import Figure, Play
from ...core.prospects import Mend, Result
from ...core.time.timeline import DAY
from .. import force_points, healing, points, wounds
from ..ability import MINUTE, Ability, Mode, Step, Win
from ..aims import Others
from ..blocks import Care
from ..closeness import RELATIONSHIP
from ..conditions import D6Condition
from ..feat import Feat
from ..terms import ATTITUDE, At

SIX_WEEKS = 42 * DAY
SUSTAINED = D6Condition(
    "life_sustained",
    Status(
        "life_sustained",
        "Kept alive",
        "Mortally wounded, but makes no roll to stay alive for six weeks.",
        "is kept alive by the Force",
        "is no longer kept alive by the Force",
    ),
    on_end=wounds.resume_dying,
    stabilizes=True,
)


class Sustain(Care):
    fields = (ATTITUDE,)

    def conditions(self) -> Iterable[D6Condition]:
        return [SUSTAINED]

    def require(self, feat: Feat) -> None:
        patient = feat.subject
        if not feat.play.has(patient.id, "mortally_wounded"):
            raise NotAllowed(f"{patient.name} is not mortally wounded.")
        if not feat.is_willing(patient):
            feat.play.forbid(f"{patient.name} must be willing. The GM can say that they are.")
        points.require_force_points(feat.play, feat.actor, 1 + feat.force_point)

    def price(self, feat: Feat) -> Mapping[str, int]:
        return {"force_points": 1}

    def describe(self, feat: Feat) -> str:
        return "The patient lives for six weeks. The Force Point comes back after the adventure."

    def suits(self, play: Play, subject: Figure) -> bool:
        return healing.is_dying(play, subject)

    def expect(self, feat: Feat) -> Iterable[Result]:
        return [Mend(feat.subject.id, healing.A_LIFE * feat.likelihood(feat.subject))]

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, patient = feat.play, feat.subject
        (wound,) = effects.of_kind(play, patient.id, wounds.WOUNDS["mortally_wounded"])
        force_points.lend(play, feat.actor.id)
        ends = effects.after(play, SIX_WEEKS, None)
        effects.begin(play, SUSTAINED, patient, ends=ends, tied_to=wound)


TRANSFER_FORCE = Ability(
    "transfer_force",
    "Transfer Force",
    "Give of your own life, to keep someone from dying.",
    (
        Mode(
            Others(touch=True),
            (Step("control", At("easy"), RELATIONSHIP), Step("alter", At("moderate"))),
            (Sustain(),),
            seconds=MINUTE,
        ),
    ),
    Manual(
        "A willing, mortally wounded patient makes no roll to stay alive for six weeks. It costs a"
        " Force Point, which comes back when the adventure ends.",
        rulings="The point is paid only if it works. In combat the patient goes on rolling during"
        " the minute, so first aid should come first.",
    ),
    requires=("control_anothers_pain",),
)
