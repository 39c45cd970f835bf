"""GURPS Game Aid's statuses. Most work by adding a tagged line to the actor's modifiers."""

from ..schema import Json
from .imitation import ADD, status

CUSTOM = 0  # an effect's mode
MANEUVER = "system.conditions.maneuver"
MODIFIERS = "system.conditions.self.modifiers"
_DX_IQ = "#dx #iq #control"
_STUNS = {"stun": "Stunned", "mentalstun": "Mentally stunned"}
_PAIN = {
    "mild_pain": ("Mild pain", "pain_1", 1),
    "moderate_pain": ("Moderate pain", "moderate_pain", 2),
    "moderate_pain2": ("Moderate pain −3", "pain_3", 3),
    "severe_pain": ("Severe pain", "severe_pain", 4),
    "terrible_pain": ("Terrible pain", "terrible_pain", 6),
}


def _penalising(shown: Json, penalties: dict[str, int]) -> Json:
    lines = (f"-{n} {shown['name']} {tags} @combatmod" for tags, n in penalties.items())
    return shown | {"changes": [{"key": MODIFIERS, "mode": ADD, "value": line} for line in lines]}


def _borrowed(id: str, name: str, icon: str, penalties: dict[str, int] | None = None) -> Json:
    """The system's own pictures are not ours to ship."""
    shown = {"id": id, "name": name, "img": f"modules/kyberlink/icons/{icon}.svg"}
    return _penalising(shown, penalties or {})


def _stun(id: str) -> Json:
    stun = _penalising(status(id, _STUNS[id], id), {"#defense": 4})
    stun["changes"].append({"key": MANEUVER, "mode": CUSTOM, "value": "do_nothing"})
    return stun


STATUSES = [
    *map(_stun, _STUNS),
    _penalising(status("prone", "Prone", "prone"), {"#defense": 3, "#melee": 4}),
    _borrowed("crawl", "Crawling", "crawling", {"#defense": 3, "#melee": 4}),
    _borrowed("kneel", "Kneeling", "kneeling", {"#defense": 2, "#melee": 2}),
    _borrowed("sit", "Sitting", "sitting", {"#defense": 2, "#melee": 2}),
    _borrowed("crouch", "Crouching", "crouching", {"#melee": 2}),
    *(
        _borrowed(f"shock{n}", f"Shock {n}", f"shock_{n}", {"#dx #iq #hit #spell #skill": n})
        for n in range(1, 5)
    ),
    *(_borrowed(id, name, icon, {_DX_IQ: n}) for id, (name, icon, n) in _PAIN.items()),
    _borrowed("severe_pain2", "Severe pain −5", "pain_5"),
    _borrowed("agony", "Agony", "agony"),
    _borrowed("grapple", "Grappled", "grappled", {"#dx": 4}),
    _borrowed("blind", "Blinded", "blinded", {"#hit": 10, "#defense": 4}),
    _borrowed("nauseated", "Nauseated", "nauseated", {"#attribute": 2, "#defense": 1}),
    _borrowed("coughing", "Coughing", "coughing", {"#dx": 3, "#iq": 1}),
    _borrowed("retching", "Retching", "retching", {"#dx #iq #per": 5}),
    _borrowed("drowsy", "Drowsy", "drowsy", {"#dx #iq #per": 2}),
    _borrowed("tipsy", "Tipsy", "tipsy", {"#dx #iq": 1, "#control": 2}),
    _borrowed("drunk", "Drunk", "drunk", {"#dx #iq": 2, "#control": 4}),
    _borrowed("euphoria", "Euphoria", "euphoria", {_DX_IQ: 3}),
    _borrowed("suffocate", "Suffocating", "suffocating"),
    _borrowed("bleed", "Bleeding", "bleeding"),
    _borrowed("deaf", "Deafened", "deafened"),
    _borrowed("disarmed", "Disarmed", "disarmed"),
    _borrowed("reeling", "Reeling", "reeling"),
    _borrowed("exhausted", "Tired", "tired"),
    status("sleeping", "Sleeping", "sleeping"),
    status("poison", "Poisoned", "poison"),
    status("fly", "Flying", "fly"),
    status("dead", "Dead", "dead"),
]
