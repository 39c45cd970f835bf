from ...core.game import Manual
from ..aims import Self
from ..durations import Grant
from ..reflexes import SecondSight
from ..sight import BLIND_SHOT, SENSING_FOES
from ..skill import Mode, Needs, Skill

BLIND_FIGHTING = Skill(
    "blind_fighting",
    "Blind Fighting",
    "Attack or defend once without needing to see.",
    (Mode("sense", "Sense the foe", Self(), (Grant(SENSING_FOES),), reaction=True),),
    Manual(
        "It is rolled by itself before each attack or defence that darkness, blindness or an"
        " invisible foe would hinder. Success removes the penalty, though aiming at a hit location"
        " without sight is at a further −2. A ranged attack is then a Blind Shot, at −6, of which"
        " the technique buys off up to 3. Used by itself, it covers the next attack or defence"
        " that needs it.",
        "For an attack rolled in the game system, use it by itself first, even before a Deflect"
        " skill, and end the status if it is still there afterwards.",
        "Without it, attacking blind is at −10, attacking the invisible at −6, and defending"
        " against the unseen at −4. The Blind Shot penalty falls on the attack, and is never worse"
        " than the darkness. It is never a repeated attempt.",
    ),
    needs=Needs(one_of=("combat_sense", "sense_force")),
    based_on="per",
    techniques={"blind_shot": BLIND_SHOT},
    reflex=SecondSight(shot="blind_shot"),
)
