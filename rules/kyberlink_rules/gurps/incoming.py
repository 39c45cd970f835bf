"""The Force's answers to an attack that was rolled in the game system."""

from collections.abc import Iterator

from ..core.commands import Use
from ..core.game import Incoming, Reaction
from ..core.play import Figure, Play
from ..core.records import Character, Token, Value
from . import armory, sight
from .checks import can_defend
from .footing import is_grounded
from .reflexes import Anchor, Deflection, SecondSight, reflexes_of
from .sheet import settings_of
from .skill import Skill
from .weapons import Damage, read_damage

LIGHTNING = "force_lightning"
UNPARRIED = (LIGHTNING, "force_grip")
USUAL_DICE = read_damage(armory.STOCK["blaster"].damage).dice.count


def reactions_to(play: Play, defender: Figure, attack: Incoming) -> Iterator[Reaction]:
    if not can_defend(play, defender.character):
        return
    token = play.draft.get(Token, attack.attacker) if attack.attacker else None
    attacker = play.draft.get(Character, token.character) if token else None
    id = attack.weapon or ""
    weapon = armory.carried(attacker).get(id) if attacker else None
    damage = read_damage(weapon.damage) if weapon else None
    ranged = bool(weapon.range) if weapon and attack.ranged is None else attack.ranged

    def react(label: str, skill: Skill, *targets: str, **options: Value) -> Reaction:
        who = defender.token.id if defender.token else defender.id
        return Reaction(label, Use(who, skill.id, targets, options))

    if sight.is_blind(play, defender) and not play.has(defender.id, "sensing_foes"):
        for _, skill in reflexes_of(play, defender, SecondSight):
            yield react(f"{skill.name}, before defending", skill)
    bolt = LIGHTNING in id and settings_of(play).deflect_lightning
    if bolt or (ranged is not False and not any(power in id for power in UNPARRIED)):
        energy = True if bolt else damage and damage.type == "burn"
        dice = damage.dice.count if damage else USUAL_DICE
        for deflection, skill in reflexes_of(play, defender, Deflection):
            if energy in (None, deflection.energy):
                label = skill.name if damage else f"{skill.name} (as against {dice}d)"
                yield react(label, skill, damage_dice=dice)
                yield react(
                    f"{label} with Extra Effort", skill, damage_dice=dice, extra_effort=True
                )
    if is_grounded(play, defender):
        for _, skill in reflexes_of(play, defender, Anchor):
            if token and "judo" in id.split("_"):
                yield react(f"{skill.name} against the throw", skill, token.id, mode="judo")
            elif _may_fell(damage, ranged):
                yield react(f"{skill.name} against a fall", skill, mode="knockback")


def _may_fell(damage: Damage | None, ranged: bool | None) -> bool:
    return damage.type == "cr" if damage else not ranged
