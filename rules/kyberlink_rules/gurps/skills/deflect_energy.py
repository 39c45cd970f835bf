from ...core.game import Manual
from ..deflecting import AUTOMATIC, DEFLECT, RULINGS
from ..reflexes import Deflection
from ..skill import Needs, Skill

DEFLECT_ENERGY = Skill(
    "deflect_energy",
    "Deflect Energy",
    "Turn aside a blaster bolt or another energy attack, from you or your target.",
    (DEFLECT,),
    Manual(AUTOMATIC.format(what="a shot from an energy weapon"), rulings=RULINGS),
    needs=Needs(("control_energy",), others=6),
    based_on="dx",
    reflex=Deflection(energy=True),
)
