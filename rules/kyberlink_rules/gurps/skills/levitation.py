from ...core.game import Manual
from ..aims import Held, Self
from ..conditions import GurpsCondition
from ..falling import LEVITATING, come_down
from ..flight import ChangeHeight, Lift
from ..skill import Mode, Needs, Skill

FLOATING = GurpsCondition(
    "floating",
    LEVITATING,
    on_end=come_down,
    label="Levitating",
    skill_bonuses=dict.fromkeys(
        ("acrobatics", "climbing", "flying_leap", "jumping", "light_walk"), 4
    ),
    ends_at_death=False,
    aloft=True,
)


class Floating(Held):
    takes_targets = False


LEVITATION = Skill(
    "levitation",
    "Levitation",
    "Float through the air, with +4 to Acrobatics, Climbing and Jumping.",
    (
        Mode(
            "rise",
            "Rise",
            Self(),
            (Lift(FLOATING, top_move=lambda feat, win: feat.working_level // 2),),
        ),
        Mode("move", "Change height", Floating(), (ChangeHeight(),), rolled=False),
    ),
    Manual(
        "The token rises, and can change height later without a roll. Move is half the skill. While"
        " aloft the user has +4 to Acrobatics, Climbing, Flying Leap, Jumping and Light Walk.",
        rulings="Releasing it lands the user safely, and losing it is a fall. In combat, Move"
        " limits each round's climb. Dragging the token is never limited.",
    ),
    needs=Needs(("flying_leap", "light_walk", "apportation")),
)
