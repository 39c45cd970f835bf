from collections.abc import Sequence

from ...core.game import Manual
from ...core.places import zones
from ..ability import Ability, Block, Mode, Step, Win
from ..aims import Others
from ..closeness import PROXIMITY
from ..feat import Feat
from ..terms import Chosen


class Feel(Block):
    def describe(self, feat: Feat) -> str:
        return "Tells how strong the Force is there, and which way it leans."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, user, token = feat.play, feat.actor.id, feat.subject.token
        named = feat.attempt.text("proximity") not in ("map", "touch", "in_sight")
        if token is None or (named and not feat.targets):
            play.note("{0} feels the Force there. The GM says what it is like.", user)
            return
        felt = sorted((one for one in zones.reaching(play, token) if one[1]), key=lambda z: z[0].id)
        total = sum(level for _, level in felt)
        sides = sorted({zone.aspect for zone, level in felt if zone.aspect and level > 0})
        play.note(
            "{0} feels that the Force is {strength} around {1}, and leans {way}.",
            user,
            feat.subject.id,
            strength="ordinary" if not total else "strong" if total > 0 else "weak",
            way=f"to the {' and the '.join(sides)} side" if sides else "neither way",
        )
        if feat.attempt.text("depth") == "details":
            marks = "; ".join(f"“{zones.name_of(play, z)}” at {n:+}" for z, n in felt) or "none"
            play.note(
                "Give {0} the details. Marked places there: {marks}.",
                user,
                marks=marks,
                secret=True,
            )


DEPTH = Chosen(
    "depth", "Sense", {"area": ("The area", "moderate"), "details": ("Its details", "difficult")}
)

SENSE_FORCE = Ability(
    "sense_force",
    "Sense Force",
    "Feel the strength and the leaning of the Force in a place.",
    (
        Mode(
            Others(optional=True, living=False, dead_too=True, user_too=True),
            (Step("sense", DEPTH, PROXIMITY),),
            (Feel(),),
        ),
    ),
    Manual(
        "Reads the places that you have marked on the map, around the user or around a target.",
        "The details, and any place that is not on the map.",
    ),
    covert=True,
    seldom_aimed=True,
)
