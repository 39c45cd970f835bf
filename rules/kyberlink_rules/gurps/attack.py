"""An attack with a weapon or a fist, and a feint."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from msgspec import structs

from ..core import effects
from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.fields import Field, Pick
from ..core.fighting import by_sheet
from ..core.game import Manual
from ..core.places import space
from ..core.plain import PlainPower
from ..core.play import Figure, Play
from ..core.prospects import FOR_GOOD, Idea, Prospect
from ..core.records import Character, Value
from ..core.rolling.checks import Check, Modifier
from ..core.targets import distance_to, one_target
from . import armory
from .actions import Action
from .ailments import CRIPPLED
from .checks import can_defend, marks
from .conditions import Clash, Task, assail, require_able, require_free
from .defenses import FEINTED, Defense, Threat
from .exchange import Exchange
from .fighting import blows, odds
from .fighting.outlook import Outlook
from .fighting.suffering import blend, by_hit
from .ranges import range_penalty
from .rolls import LOWEST_SKILL, contest_chance, roll, roll_dice, victory
from .sheet import id_of, sheet_of, title_of
from .weapons import Weapon
from .word import heeded
from .wounds import LOCATION, LOCATIONS, TORSO, Hit, armor_against, basic_damage, wound

A_FAIR_TRY = 0.25  # an NPC makes no feint that is less likely
INVISIBLE = Pick(
    "invisible",
    "Invisible",
    {"nobody": "Nobody", "target": "The target", "user": "The attacker"},
    offered_to="gm",
)


def _within_reach(attempt: Attempt, id: str, victim: Figure) -> Weapon:
    weapon = armory.on_offer(attempt.actor.character)[id]
    require_able(attempt.play, attempt.actor)
    if why := armory.out_of_use(attempt.play, attempt.actor, id, weapon):
        attempt.play.forbid(why)
    if weapon.range:
        attempt.require_sight(victim)
        in_reach = distance_to(attempt, victim) <= weapon.range[1]
    else:
        in_reach = attempt.touches(victim, max(space.TOUCH, weapon.reach))
    if not in_reach:
        attempt.play.forbid(f"{victim.name} is out of the {title_of(id).lower()}'s reach.")
    return weapon


class Blow:
    """A weapon against one victim, up to the point where the damage is known."""

    def __init__(self, attempt: Attempt, id: str, victim: Figure, *extra: Modifier) -> None:
        self.attempt, self.victim = attempt, victim
        play, attacker = attempt.play, attempt.actor
        weapon = _within_reach(attempt, id, victim)
        location = LOCATIONS[attempt.text("location")]
        if victim.character.kind == "object" and location is not TORSO:
            raise NotAllowed(f"{victim.name} has no {location.id}.")
        damage = armory.damage_of(play, attacker.character, id, weapon)
        self.hit = Hit(damage, title_of(id).lower(), location, attacker.token)
        task = Task("dx", id_of(weapon.skill), "ranged" if weapon.range else "melee")
        check = armory.weapon_check(play, attacker.character, weapon, task.purpose)
        metres = attempt.distance(victim) or 0
        self.halved = weapon.range is not None and metres > weapon.range[0]
        ranged = [range_penalty(metres)] if weapon.range else []
        threat = Threat(
            attacker,
            f"A {self.hit.cause}{' shot' if weapon.range else ''}",
            damage.dice.count,
            melee=not weapon.range,
            energy=weapon.powered,
            armed=not armory.is_bare(id, weapon),
            blocked=not weapon.range,
            invisible=attempt.options["invisible"] == "user",
        )
        self.exchange = Exchange(
            attempt,
            [victim],
            task,
            check.plus(location.modifier, *ranged, *extra),
            threat,
            invisible=attempt.options["invisible"] == "target",
            aimed=location is not TORSO,
        )

    def chance_to_penetrate(self) -> Fraction:
        """Once it has hit. Armour that the viewer does not know counts as none."""
        known = self.attempt.knows(self.victim.id)
        dr = armor_against(self.attempt.play, self.victim.character, self.hit) if known else 0
        dice = self.hit.damage.dice
        return dice.chance(total for total in dice.ways() if self._basic(total) > dr)

    def expect(self, outlook: Outlook, deadly: tuple[float, float] | None = None) -> float:
        """Returns the chance that it hits. `deadly` is a chance of another wounding multiplier."""
        play, who, hit, split = outlook.play, self.victim.character, self.hit, 1 + self.halved
        hits, suffering = blows.hit_chance(self.exchange), by_hit(play, who, hit, split)
        if deadly:
            worse = by_hit(play, who, structs.replace(hit, multiplier=deadly[1]), split)
            suffering = blend([(deadly[0], worse), (1 - deadly[0], suffering)])
        outlook.hurt(self.victim, hits, suffering)
        if crippled := hits * suffering.crippled:
            outlook.disable(self.victim, crippled, hit.location.id)
            outlook.begin(CRIPPLED, self.victim, crippled, FOR_GOOD, {"limb": hit.location.id})
        outlook.attacks()
        if hit.location is not TORSO:
            outlook.details.append(hit.location.id)
        return hits

    def land(self) -> int | None:
        """The damage, if it hits."""
        for _, defense in self.exchange.play_out():
            if defense is None:
                return self._roll_damage()
            self._bear(defense)
        return None

    def _basic(self, total: int) -> int:
        basic = basic_damage(self.hit, total)
        return basic // 2 if self.halved else basic

    def _roll_damage(self) -> int:
        play, who, damage = self.attempt.play, self.attempt.actor.id, self.hit.damage
        label = "Damage, halved by range" if self.halved else "Damage"
        return self._basic(roll_dice(play, who, label, damage.dice, victim=self.victim.id))

    def _bear(self, defense: Defense) -> None:
        """A parried shot hits whatever parried it. A blade of energy takes no harm."""
        play, id = self.attempt.play, defense.bears_it
        if id == armory.FIST:
            hit = structs.replace(self.hit, location=LOCATIONS["arm"])
            wound(play, self.victim, self._roll_damage(), hit)
        elif id and not armory.on_offer(self.victim.character)[id].powered:
            text = "{0}'s {weapon} takes {damage} damage. The GM decides whether it breaks."
            play.note(text, self.victim.id, weapon=title_of(id).lower(), damage=self._roll_damage())


class Strike(Action):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        weapon = attempt.text("weapon")
        self.weapon_name = title_of(weapon)
        self.title = f"Attack: {self.weapon_name}"
        self.blow = Blow(attempt, weapon, one_target(attempt, "An attack"))

    def checks(self) -> Sequence[Check]:
        return self.blow.exchange.checks()

    def chance(self) -> Fraction:
        return self.blow.exchange.chance()

    def notes(self) -> Sequence[str]:
        return [f"A hit does {self.blow.hit.damage}{', halved by range' * self.blow.halved}."]

    def perform(self) -> bool:
        basic = self.blow.land()
        if basic is not None:
            wound(self.play, self.blow.victim, basic, self.blow.hit)
        return basic is not None

    def prospect(self) -> Prospect | None:
        outlook = Outlook(self.play, self.actor, self.weapon_name)
        return outlook.prospect(self.blow.expect(outlook))


class Feinting(Action):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        play, self.foe = self.play, one_target(attempt, "A feint")
        weapon, foe = _within_reach(attempt, attempt.text("weapon"), self.foe), self.foe.character
        require_free(play, Clash(self.actor, self.foe, hostile=True))
        if not can_defend(play, foe):
            raise NotAllowed(f"{foe.name} has no defence to fool.")
        self.check = heeded(play, armory.weapon_check(play, self.actor.character, weapon, "melee"))
        if self.check.target < LOWEST_SKILL:
            play.forbid(f"The feint would be at {self.check.target}. It takes at least 3.")
        levels = (armory.weapon_level(foe, w) for w in armory.on_offer(foe).values() if not w.range)
        resistance = Check(foe.id, "Against the feint", max(sheet_of(foe).dx, *levels)).plus(
            *marks(play, foe.id, Task("dx", purpose="feint"))
        )
        self.resistance = heeded(play, resistance, "resistance")

    def checks(self) -> Sequence[Check]:
        return [self.check, self.resistance]

    def chance(self) -> Fraction:
        known = self.attempt.knows(self.foe.id)
        return contest_chance(self.check, self.resistance if known else None)

    def perform(self) -> bool:
        play, who = self.play, self.actor.id
        result, resisted = roll(play, self.check), roll(play, self.resistance, against=(who,))
        # Against a foe who fails, only the feinter's own margin counts.
        margin = victory(result, resisted)
        by = margin if resisted.success else min(margin, max(0, result.margin))
        assail(play, self.actor, [self.foe])
        if margin:
            ends = effects.end_of_next_turn(play, who)
            effects.begin(play, FEINTED, self.foe, source=who, ends=ends, data={"by": by})
        else:
            play.note("{0} is not fooled.", self.foe.id, who)
        return margin > 0

    def prospect(self) -> Prospect | None:
        """It is worth what the next turn's blow then is."""
        play, wins = self.play, odds.wins(self.check.target, self.resistance.target)
        if wins.chance < A_FAIR_TRY:
            return None
        outlook = Outlook(play, self.actor, self.title)
        # The margin seldom counts in full: see `perform`.
        fooled, suffering = blows.next_blow(play, self.actor, self.foe, int(0.8 * wins.mean))
        wary, _ = blows.next_blow(play, self.actor, self.foe)
        outlook.hurt_later(self.foe, wary + wins.chance * (fooled - wary), suffering, turns=2)
        outlook.attacks()
        return outlook.prospect(wins.chance)


def _weapons(character: Character, *, melee: bool = False) -> Pick:
    offered = armory.on_offer(character)
    ids = (id for id, weapon in offered.items() if not (melee and weapon.range))
    return Pick("weapon", "Weapon", {id: title_of(id) for id in ids})


@by_sheet
def _attack_fields(character: Character) -> Sequence[Field]:
    return _weapons(character), LOCATION, INVISIBLE


class Attack(PlainPower):
    id = "attack"
    name = "Attack"
    summary = "Attack with a weapon or a fist."
    action = Strike
    aimed = True
    manual = Manual(
        "Rolls to hit, asks for the defence, rolls damage and applies DR, hit location, crippling,"
        " knockback and injury. A sheet's own weapons have their own figures. Otherwise a force"
        " sword does 8d (5) burning at reach 2, a blaster 3d (5) burning at range 300/900, and a"
        " fist thrust−1 crushing.",
        "Maneuvers, aiming, retreating, rapid fire, cover and the critical tables. Roll those"
        " attacks in the game system.",
        "A sheet without weapons carries the force sword and the blaster if it has their skills."
        " Lightsaber, in any specialty, is the Force Sword skill."
        " Every hit location has the torso's DR, and the skull 2 more. A crippled arm or hand"
        " drops its weapon and leaves the off hand, at −4 to attack and −2 to parry. A crippled"
        " leg or foot knocks its owner down. A wall stops knockback harmlessly.",
    )

    def fields(self, character: Character, options: Mapping[str, Value]) -> Sequence[Field]:
        return _attack_fields(character)

    def ideas(self, play: Play, user: Figure) -> Iterable[Idea]:
        return blows.attack_ideas(play, user)


class Feint(PlainPower):
    id = "feint"
    name = "Feint"
    summary = "Lower a foe's defence against your next melee attack."
    action = Feinting
    aimed = True
    manual = Manual(
        "A Quick Contest of weapon skill against the foe's best melee skill or DX. The margin comes"
        " off their defence against the feinter's next melee attack, through the next turn.",
        "Ruses and Beats.",
    )

    def fields(self, character: Character, options: Mapping[str, Value]) -> Sequence[Field]:
        return [_weapons(character, melee=True)]

    def ideas(self, play: Play, user: Figure) -> Iterable[Idea]:
        return blows.feint_ideas(play, user)
