"""The common uses that are an ordinary skill with a Force skill behind it."""

from ...core.fields import Text
from ...core.game import Manual, Status
from ...core.records import Character
from .. import minds
from ..conditions import D6Condition
from ..sheet import D6Settings, sheet_of
from .outcomes import Leap, Mark, Mend, Ruling, Scan, Trick
from .uses import CommonUse

CONTROLLED = D6Condition(
    "mind_tricked",
    Status(
        "controlled",
        "Mind-tricked",
        "Follows a Force user's lead, as far as the GM allows, until the scene ends.",
        "falls under a mind trick",
        "is free of the mind trick",
    ),
    lasts_until="end_scene",
    sways=minds.is_turned,
    on_action=minds.defy,
)
MEMORY_ALTERED = D6Condition(
    "memory_altered",
    Status(
        "memory_altered",
        "Memory altered",
        "Remembers things otherwise. The icon goes when the scene ends, and the memory need not.",
        "remembers things differently",
        "",
    ),
    lasts_until="end_scene",
)
PAIN_CONTROLLED = D6Condition(
    "pain_mastered",
    Status(
        "pain_controlled",
        "Pain controlled",
        "Stuns and wounds take no dice, until the next injury or the scene's end.",
        "shuts out the pain",
        "feels the pain again",
        voluntary=True,
    ),
    lasts_until="end_scene",
    numbs=lambda play, effect: True,
    fragile=True,
)
HOLDING_BREATH = D6Condition(
    "breath_held",
    Status(
        "holding_breath",
        "Holding breath",
        "Needs no air, for as long as the GM allows.",
        "holds their breath",
        "breathes again",
        voluntary=True,
    ),
    lasts_until="end_scene",
)

_SECRET_TRICK = " An NPC's trick is hidden from the players."


def _is_sensitive(user: Character, other: Character) -> bool:
    return other.is_living and sheet_of(other).is_sensitive


def _is_enemy(user: Character, other: Character) -> bool:
    return other.kind != "object" and other.side not in (None, user.side)


CONTROL_MIND = CommonUse(
    "control_mind",
    "Mind Trick",
    "Bend the will of someone in sight.",
    "persuasion",
    "alter",
    (Trick(CONTROLLED), Ruling("How far do they obey?", Text("suggestion", "The suggestion"))),
    Manual(
        "A win puts the status on its subject until the scene ends.",
        "How much the margin achieves. Any win achieves something.",
        f"The subject must be alive and in sight.{_SECRET_TRICK} An NPC that plays itself changes"
        f" sides if it loses by {D6Settings().turning_margin}, and otherwise holds its fire until"
        " the next round ends.",
    ),
    resisted_by="willpower",
    covert=True,
)
ALTER_MEMORIES = CommonUse(
    "alter_memories",
    "Memory Trick",
    "Change what someone in sight remembers.",
    "persuasion",
    "alter",
    (Mark(MEMORY_ALTERED), Ruling("How much changes?", Text("memory", "The new memory"))),
    Manual(
        "A win puts the status on its subject until the scene ends.",
        "How much the margin changes, and for how long. Any win changes something.",
        f"The subject must be alive and in sight.{_SECRET_TRICK}",
    ),
    resisted_by="willpower",
    covert=True,
)
JUMP = CommonUse(
    "jump",
    "Force Jump",
    "Leap farther or higher than legs alone could.",
    "climbing_jumping",
    "control",
    (Leap(),),
    Manual(
        "Success moves the token to its target, or by the length and height given, as far as the"
        " walls allow.",
        "The difficulty of that leap, and where a failure lands.",
    ),
    aimed=True,
)
CONTROL_PAIN = CommonUse(
    "control_pain",
    "Control Pain",
    "Act as if unhurt.",
    "strength",
    "control",
    (Mark(PAIN_CONTROLLED),),
    Manual(
        "Success lifts the penalties of stuns and wounds.",
        "The difficulty.",
        "It lasts until the next injury or the scene's end. The wound itself stays.",
    ),
)
ACCELERATE_HEALING = CommonUse(
    "accelerate_healing",
    "Accelerate Healing",
    "Mend your own wound sooner.",
    "stamina",
    "control",
    (Ruling("How much sooner does the wound heal?"), Mend()),
    Manual(
        "Success offers you the wound's healing roll, to make when you choose.",
        "The difficulty, and how much of the rest is saved.",
        "Someone who is incapacitated but awake can use it.",
    ),
    despite=("injury",),
)
HOLD_BREATH = CommonUse(
    "hold_breath",
    "Hold Breath",
    "Go a long time without air.",
    "survival",
    "control",
    (Mark(HOLDING_BREATH), Ruling("How long does the breath last?")),
    Manual(
        "Success shows the status until its user or you end it, or the scene ends.",
        "The difficulty, and how long the breath lasts.",
    ),
)
DETECT_FEELINGS = CommonUse(
    "detect_feelings",
    "Detect Feelings",
    "Sense the general mood of a crowd.",
    "perception",
    "sense",
    (Ruling("What does the crowd feel?"),),
    Manual("Gives you the margin.", "The difficulty, and what is felt."),
    covert=True,
)
DETECT_FORCE_USERS = CommonUse(
    "detect_force_users",
    "Detect Force Users",
    "Sense who nearby is strong in the Force.",
    "perception",
    "sense",
    (Scan("Force-sensitives", _is_sensitive), Ruling("Which of them are sensed?")),
    Manual(
        "Tells you, and not the players, who on the scene is Force-sensitive and where they are.",
        "The difficulty, and how much of that the user learns.",
    ),
    covert=True,
)
DANGER_SENSE = CommonUse(
    "danger_sense",
    "Danger Sense",
    "Feel a threat before it strikes.",
    "perception",
    "sense",
    (Scan("Enemies", _is_enemy), Ruling("What warning does the Force give?")),
    Manual(
        "Tells you, and not the players, which enemies are on the scene, hidden ones included.",
        "The difficulty, and what the user is warned of.",
    ),
    covert=True,
)
