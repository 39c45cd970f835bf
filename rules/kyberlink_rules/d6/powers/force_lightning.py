from ...core.game import Manual
from ..ability import Ability, Mode, Step
from ..aims import Others
from ..blocks import Bring
from ..closeness import PROXIMITY
from ..consequences import Damage, OfSkill
from ..terms import At, Opposed

SHOCK = Damage(OfSkill("alter", 2), energy=True, armor="ignored")

FORCE_LIGHTNING = Ability(
    "force_lightning",
    "Force Lightning",
    "Hurl bolts of hatred from your fingers.",
    (
        Mode(
            Others(living=False, sight=True),
            (Step("control", At("difficult"), PROXIMITY), Step("alter", Opposed())),
            (Bring(SHOCK),),
            hostile=True,
            dark=True,
            flash="bolt",
        ),
    ),
    Manual(
        "Does 1D for each full 2D of Alter, against Strength without armour. Absorb/Dissipate"
        " Energy can stop it. It earns a Dark Side Point.",
        rulings="A Force Point doubles the Alter that sets the damage. Penalties and the dark"
        " side's bonus dice do not change it.",
    ),
)
