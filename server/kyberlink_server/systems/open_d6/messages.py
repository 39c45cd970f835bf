"""The system's chat messages for an attack, and for its damage."""

from kyberlink_rules.core.game import Incoming
from kyberlink_rules.d6.skills import id_of

from ..system import Data
from ..values import whole

FLAGS = ("type", "subtype", "total", "source", "damageType", "success", "isVisible")
MELEE = ("meleeattack", "brawlattack")
RANGED = ("rangedattack", "vehiclerangedattack", "vehiclerangedweaponattack")


def attack_in(flags: Data) -> Incoming | None:
    total, kind = whole(flags.get("total")), flags.get("subtype")
    if flags.get("type") == "damage":
        # By now the Force can only absorb it.
        energy = flags.get("damageType") == "e"
        return Incoming(damage=total) if energy and total is not None else None
    # A card may keep its outcome from the players, and then the lack of a prompt would tell them.
    missed = flags.get("success") is False and flags.get("isVisible") is True
    if missed or kind not in (*MELEE, *RANGED):
        return None
    source = flags.get("source")
    weapon = id_of(source)[:100] if isinstance(source, str) else ""
    return Incoming(
        weapon="fist" if kind == "brawlattack" else weapon or None,
        ranged=kind in RANGED,
        total=total,
    )
