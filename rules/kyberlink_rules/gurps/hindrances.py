"""Postures and other hindrances that no Force skill causes, but that count in its rolls."""

from ..core.game import Status
from ..core.records import Character, Effect
from .conditions import GurpsCondition, Task

MOST_SHOCK = 4


def _posture(id: str, melee: int, defenses: int, begins: str) -> GurpsCondition:
    summary = f"−{defenses} to defend, " * bool(defenses) + f"−{melee} in melee."
    return GurpsCondition(
        id,
        Status(id, id.title(), summary, begins, f"is no longer {id}", voluntary=True),
        defenses=-defenses,
        sway=lambda who, effect, task: -melee * (task.purpose == "melee"),
    )


def _impairment(id: str, name: str, penalty: int, state: str, worth: int) -> GurpsCondition:
    def sway(who: Character, effect: Effect, task: Task) -> int:
        return -penalty if (task.skill and task.based_on) or task.based_on in ("dx", "iq") else 0

    status = Status(
        id, name, f"−{penalty} DX, IQ and skills.", f"is {state}", f"is no longer {state}"
    )
    return GurpsCondition(id, status, sway=sway, affliction=worth)


def _shock(penalty: int) -> GurpsCondition:
    id, summary = f"shock_{penalty}", f"−{penalty} to DX, IQ and their skills, until it is ended."
    return GurpsCondition(id, Status(id, f"Shock −{penalty}", summary, "is in shock", ""))


# Shock from an injury that was dealt outside Kyberlink, by its condition's id.
SHOCKS = {f"shock_{penalty}": penalty for penalty in range(1, MOST_SHOCK + 1)}
POSTURES = (
    _posture("crouching", 2, 0, "crouches"),
    _posture("kneeling", 2, 2, "kneels"),
    _posture("sitting", 2, 2, "sits down"),
    _posture("crawling", 4, 3, "crawls"),
)
GRAPPLED = GurpsCondition(
    "grappled",
    Status("grappled", "Grappled", "−4 to DX and its skills.", "is grappled", "breaks free"),
    sway=lambda who, effect, task: -4 * (task.based_on == "dx"),
)
# Low HP and FP have these effects by themselves. The conditions are for the GM's word.
REELING = GurpsCondition(
    "reeling", Status("reeling", "Reeling", "Half Move and Dodge.", "is reeling", "")
)
TIRED = GurpsCondition(
    "tired", Status("tired", "Tired", "Half Move, Dodge and ST.", "is very tired", "")
)
HINDRANCES = (
    *(*POSTURES, GRAPPLED, REELING, TIRED, *map(_shock, SHOCKS.values())),
    _impairment("euphoria", "Euphoria", 3, "euphoric", 30),
    # The steps between the Basic Set's three. Any pain threshold is in the figure already.
    *(_impairment(f"pain_{n}", f"Pain −{n}", n, "in pain", 10 * n) for n in (1, 3, 5)),
)
