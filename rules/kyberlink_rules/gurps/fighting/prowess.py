"""How well someone attacks and defends, by their sheet and the conditions on them.

The ordinary soldier is a trooper: 12 HP, HT 11, Will 10, Dodge 8, DR 8 and a 4d (3) carbine.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache, partial
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from ...core.fighting import by_sheet
from ...core.places import space
from ...core.records import Character, Effect
from .. import armory
from ..activation import RULE_OF_16
from ..checks import natural_dodge
from ..conditions import GurpsCondition, Task
from ..reflexes import Deflection
from ..sheet import TOTAL_DARKNESS, id_of, sheet_of
from ..weapons import Damage, Weapon
from ..wounds import Hit
from .odds import Wins, lands, succeeds, wins
from .suffering import Body, Suffering, by_dice

if TYPE_CHECKING:
    from ..skill import Mode, Skill

Marks = Sequence[tuple[Effect, GurpsCondition]]

SOLDIER = Body(hp=12, most=12, ht=11)
SOLDIERS_WILL, SOLDIERS_DODGE, SOLDIERS_DR = 10, 8, 8
CARBINE, CARBINES_DIVISOR = 14, 3  # its average damage
USUAL_RANGE = 7  # metres, which is −3
SHOTS = 0.7  # the share of attacks that come from afar
HARMLESS = 0.005  # so that a change in anyone's menace is a share of something
FORMS_REMEMBERED = 256
DEFENDING = Task(None)


class Offence(NamedTuple):
    """A weapon, or a hostile use of a Force skill."""

    id: str
    task: Task
    level: int
    reach: float
    felled: Callable[[int], float]  # soldiers in a turn, by effective skill
    weapon: Weapon | None = None
    damage: Damage | None = None
    held: bool = False  # it can be dropped

    @property
    def is_close(self) -> bool:
        return self.reach < USUAL_RANGE / 2


class Rating(NamedTuple):
    menace: float
    guard: float  # what armour and defences make of their health, as a multiple of a soldier's
    reach: float  # of their best attack


class Prowess(NamedTuple):
    offences: Sequence[Offence]  # the best first
    leading: Sequence[Offence]  # the best of each sort
    dodge: int
    parry: int
    deflection: int
    foresight: float  # the chance that they may parry a shot
    ratings: dict[Hashable, Rating]  # of each form in which they have been met


def worth(suffering: Suffering) -> float:
    """In soldiers felled."""
    return suffering.share + suffering.floored / 2 + suffering.stunned / 4


def against_a_soldier(level: int) -> Wins:
    return wins(min(level, RULE_OF_16), SOLDIERS_WILL)


@lru_cache(maxsize=4096)
def felled_by(damage: Damage, handicap: int, skill: int, jolts: bool = False) -> float:
    """In armour and out of it, or fangs and knives would count for nothing."""
    armours = int(SOLDIERS_DR / damage.divisor), 0
    hurt = sum(worth(by_dice(SOLDIER, Hit(damage, ""), dr, jolts=jolts)) for dr in armours) / 2
    return lands(skill - handicap, 1 - succeeds(SOLDIERS_DODGE)) * hurt


def _weapons(who: Character) -> Iterator[Offence]:
    for id, weapon in armory.at_hand(who).items():
        task = Task("dx", id_of(weapon.skill), "ranged" if weapon.range else "melee")
        reach = weapon.range[1] if weapon.range else max(space.TOUCH, weapon.reach)
        damage, level = armory.plain_damage(id, weapon), armory.weapon_level(who, weapon)
        felled = partial(felled_by, damage, 3 * bool(weapon.range))
        yield Offence(id, task, level, reach, felled, weapon, damage, not weapon.natural)


def _felled_with(who: Character, mode: "Mode", level: int) -> float:
    level += sum(block.handicap() for block in mode.blocks)
    return sum(block.menace(who, level) for block in mode.blocks)


def _force(who: Character, skill: "Skill", level: int) -> Iterator[Offence]:
    for mode in skill.tactics:
        felled = lru_cache(maxsize=64)(partial(_felled_with, who, mode))
        if not mode.aim.on_self and felled(level):
            yield Offence(skill.id, Task(skill.based_on, skill.id), level, mode.aim.reach, felled)


def _prowess(skills: Sequence["Skill"], who: Character) -> Prowess:
    barred = sheet_of(who).trait("force_resistance")
    known = [(skill, level) for skill in skills if not barred and (level := skill.level(who))]
    offences = [*_weapons(who), *(one for pair in known for one in _force(who, *pair))]
    offences.sort(key=lambda one: -one.felled(one.level))
    sorts = {(bool(one.weapon), one.held, one.is_close): one for one in reversed(offences)}
    parries = (
        one.weapon.parry or one.level // 2 + 3
        for one in offences
        if one.weapon and one.held and not one.weapon.range and one.weapon.parry != 0
    )
    deflections = (level for skill, level in known if skill.reflex == Deflection(energy=True))
    foresights = (
        succeeds(level)
        for skill, level in known
        for mode in skill.modes
        if mode.passive and any(k.foresees for b in mode.blocks for k in b.conditions())
    )
    return Prowess(
        offences,
        [one for one in offences if one in sorts.values()],
        natural_dodge(who),
        max(parries, default=0),
        max(deflections, default=0),
        max(foresights, default=0),
        {},
    )


def prowess_by(skills: Sequence["Skill"]) -> Callable[[Character], Prowess]:
    return by_sheet(partial(_prowess, skills))


class Form(NamedTuple):
    """Someone as they are, or as they would be with other conditions."""

    who: Character
    prowess: Prowess
    marks: Marks
    upkeep: int = 0
    halvings: int = 0  # of Dodge and Move
    forceless: bool = False

    def _bonus(self, task: Task) -> int:
        named = {kind.name: kind.bonus(self.who, effect, task) for effect, kind in self.marks}
        return sum(named.values())

    def _blind(self) -> bool:
        return any(kind.blinds for _, kind in self.marks)

    def felled_with(self, offence: Offence) -> float:
        level, marks = offence.level + self.upkeep, self.marks
        if not offence.weapon and (self.forceless or any(k.stops_concentration for _, k in marks)):
            return 0
        if not marks:
            return offence.felled(level)
        level += self._bonus(offence.task) - TOTAL_DARKNESS * self._blind()
        felled, damage = offence.felled(level), offence.damage
        for effect, kind in marks:
            if kind.hones and damage and offence.weapon:
                damage = kind.hones(effect, damage)
                felled = felled_by(damage, 3 * bool(offence.weapon.range), level)
        return felled / 4 if offence.is_close and self.is_pinned else felled

    @property
    def is_pinned(self) -> bool:
        return any(kind.aloft and effect.source != self.who.id for effect, kind in self.marks)

    def menace(self, usable: Callable[[Offence], bool]) -> float:
        """With only some of their attacks. `rating` has the whole."""
        offences = filter(usable, self.prowess.leading)
        return HARMLESS + max(map(self.felled_with, offences), default=0)

    @property
    def rating(self) -> Rating:
        """Most turns change nothing about most fighters, so it is remembered."""
        known = self.prowess.ratings
        key = *self[3:], *[(kind.id, e.source, *e.data.items()) for e, kind in self.marks]
        if key not in known:
            if len(known) >= FORMS_REMEMBERED:
                known.clear()
            each = ((self.felled_with(one), one.reach) for one in self.prowess.leading)
            felled, reach = max(each, key=itemgetter(0))
            known[key] = Rating(HARMLESS + felled, self._guard(), reach)
        return known[key]

    def _guard(self) -> float:
        prowess, marks, dodge = self.prowess, self.marks, self.prowess.dodge
        if not any(kind.numbs for _, kind in marks):
            dodge = math.ceil(dodge / 2**self.halvings)
        shift = self._bonus(DEFENDING) - 4 * self._blind() if marks else 0
        dodged = succeeds(dodge + shift, True)
        parried = max(dodged, succeeds(prowess.parry + shift))
        deflection = 0 if self.forceless else prowess.deflection + self.upkeep + shift - 3
        shot = max(succeeds(deflection), dodged + (parried - dodged) * prowess.foresight)
        stopped = SHOTS * shot + (1 - SHOTS) * parried
        if any(kind.stops_defenses for _, kind in marks):
            stopped = 0
        dr = sheet_of(self.who).dr + sum(int(effect.data.get("dr", 0)) for effect, _ in marks)
        through = max(1, CARBINE - dr / CARBINES_DIVISOR) * (1 - 0.9 * stopped)
        return _THROUGH_A_SOLDIER / through * (1 + any(kind.veils for _, kind in marks))


_THROUGH_A_SOLDIER = (CARBINE - SOLDIERS_DR / CARBINES_DIVISOR) * (
    1 - 0.9 * succeeds(SOLDIERS_DODGE)
)
