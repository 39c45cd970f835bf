from ...core.game import Manual
from ..deflecting import AUTOMATIC, DEFLECT, RULINGS
from ..reflexes import Deflection
from ..skill import Needs, Skill

DEFLECT_MISSILE = Skill(
    "deflect_missile",
    "Deflect Missile",
    "Turn aside a bullet, an arrow or something thrown, from you or your target.",
    (DEFLECT,),
    Manual(AUTOMATIC.format(what="anything solid that is shot or thrown"), rulings=RULINGS),
    needs=Needs(("apportation",)),
    based_on="dx",
    default=("apportation", -5),
    reflex=Deflection(energy=False),
)
