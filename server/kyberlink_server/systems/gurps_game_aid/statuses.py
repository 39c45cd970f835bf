"""The system's own statuses, and the modifiers that it adds to its own rolls."""

import re
from collections.abc import Sequence

from kyberlink_rules.core.game import Bearing

from ..system import Data, EffectChange

MODIFIERS = "system.conditions.self.modifiers"
TAG_SETTING = "gurps.use-tagged-modifiers"

_SAME = ("prone", "dead", "disarmed", "agony", "nauseated", "coughing", "retching", "drowsy")
SHOWS = {
    **{id: id for id in (*_SAME, "tipsy", "drunk", "euphoria", "reeling")},
    **{"stunned": "stun", "tired": "exhausted", "grappled": "grapple"},
    **{"poisoned": "poison", "bleeding": "bleed", "suffocating": "suffocate"},
    **{"blinded": "blind", "deafened": "deaf"},
    **{"kneeling": "kneel", "crouching": "crouch", "sitting": "sit", "crawling": "crawl"},
    **{f"shock_{n}": f"shock{n}" for n in range(1, 5)},
    **{"pain_1": "mild_pain", "pain_3": "moderate_pain2", "pain_5": "severe_pain2"},
    **{id: id for id in ("moderate_pain", "severe_pain", "terrible_pain")},
    "asleep": "sleeping",
}
# The system has no status for unconsciousness, so its tables use sleep.
STATUSES = {theirs: ours for ours, theirs in SHOWS.items()} | {
    "mentalstun": "stunned",
    "sleeping": "unconscious",
}
# The system's statuses have fixed penalties, and ours follow the injury and the pain threshold.
_PAIN = {-1: "mild_pain", -2: "moderate_pain", -3: "moderate_pain2", -4: "severe_pain"}
_GRADES = {
    "shock": {-n: f"shock{n}" for n in range(1, 5)},
    **dict.fromkeys(
        ("moderate_pain", "severe_pain", "terrible_pain"), _PAIN | {-6: "terrible_pain"}
    ),
}

# For each kind of roll, the keys in the system's setting that name its tags, with their defaults.
# A modifier is added once for each tag that fits, so no roll may have two of these.
_TAGS = {
    **{id: {id.upper(): id} for id in ("st", "dx", "iq", "ht", "will", "per")},
    **{id: {id.upper(): id} for id in ("vision", "hearing", "touch")},
    "smell": {"TASTESMELL": "taste"},
    "fright": {"FRIGHTCHECK": "fright"},
    "skills": {"Skill": "skill", "Spell": "spell"},
    "dodge": {"DODGE": "dodge"},
    **{id: {id.title(): id} for id in ("melee", "ranged", "parry", "block", "damage")},
}


def showing(status: str, bearings: Sequence[Bearing]) -> str | None:
    if status not in _GRADES:
        return SHOWS.get(status)
    return _GRADES[status].get(min((bearing.amount for bearing in bearings), default=0))


def carries(bearing: Bearing) -> bool:
    """Its agony and its worst pain but one are mere icons, and its retching spares defences."""
    if bearing.status == "retching":
        return "dodge" not in bearing.on.split()
    return bearing.status not in ("agony", "pain_5")


def tagged(bearing: Bearing, settings: Data) -> list[EffectChange]:
    rolls, chosen = bearing.on.split(), settings.get(TAG_SETTING)
    if not rolls or not bearing.amount or any(roll not in _TAGS for roll in rolls):
        return []
    names = chosen if isinstance(chosen, dict) else {}
    if names.get("autoAdd") is False:  # the system would list it, but add it to no roll
        return []
    tags = (
        str(names.get(f"all{key}Rolls", usual)).partition(",")[0].strip()
        for roll in rolls
        for key, usual in _TAGS[roll].items()
    )
    # The system reads "#" as a tag, "@" as an origin and "*" as a cost.
    label = re.sub(r"[#@*]", "", bearing.label)
    marks = " ".join(f"#{tag}" for tag in dict.fromkeys(tags) if tag)
    return [EffectChange(MODIFIERS, f"{bearing.amount:+} {label} {marks} @combatmod")]
