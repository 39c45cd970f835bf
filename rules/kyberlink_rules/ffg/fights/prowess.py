"""How hard someone hits and how hard they are to hurt, against the soldier of `sparring`.

The pools are put together by the rules, so a condition counts for just what its hooks do.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from ...core.play import Figure, Play
from ...core.records import Character, Effect
from .. import checks, force, harm, pips, terms
from ..conditions import FfgCondition, Task, conditions_on, kind_of, lent_pierce, score
from ..dice import Dice, Symbols
from ..notebook import noted
from ..ranges import BANDS, end_of
from ..sheet import group_size, sheet_of
from ..talents import STRAIN_TO_DEFLECT, deflection
from ..terms import Term
from ..weapons import SOAK_A_BREACH, at_hand, pierce_of, weapons_of
from . import sparring
from .averages import net_successes
from .health import STRAIN_TELLS, room_of
from .sparring import SOLDIER, SOLDIER_WOUNDS

UNAVOIDABLE = 0.5  # wounds a round from what no armour stops, such as the Force
AN_ADVANTAGE = 0.04  # the share that each adds to an attack, by whatever the table spends it on
ORDINARY_DAMAGE = 5  # beyond soak
LEAST_MENACE = 0.001
_AVERAGE = (checks.difficulty(checks.AVERAGE),)
_TRAINED = Term("", proficiency=2, ability=1)
_FOE = Figure(SOLDIER, None)


class Attack(NamedTuple):
    """One that anyone may expect to face."""

    kind: Literal["melee", "ranged"]
    knack: str
    damage: int
    pierce: int
    share: float


_ATTACKS = (
    Attack("ranged", "reflect", 8, 0, 0.75),
    Attack("melee", "parry", 6, SOAK_A_BREACH, 0.25),
)


class Threat(NamedTuple):
    menace: float
    reach: float


class Prowess(NamedTuple):
    threats: Sequence[Threat]  # the worst first
    hardiness: float  # the toughness in each wound that they have left

    def menace(self, metres: float = 0) -> float:
        """With what reaches so far."""
        for threat in self.threats:
            if threat.reach >= metres:
                return max(LEAST_MENACE, threat.menace)
        return LEAST_MENACE


class Marked(Play):
    """The table as it is, but that whoever is asked about has just these effects."""

    def __init__(self, play: Play, marks: list[Effect]) -> None:
        super().__init__(play.draft, play.game, play.roller)
        self._marks = marks

    def effects_on(self, who: str) -> list[Effect]:
        return self._marks

    def has_secret_numbers(self, who: str) -> bool:
        return False


def of(play: Play, character: Character) -> Prowess:
    return play.keep_about(character.id, Prowess, lambda: supposing(play, character))


def supposing(
    play: Play,
    character: Character,
    without: FfgCondition | None = None,
    given: Effect | None = None,
    dice: int = 0,
) -> Prowess:
    """`dice` are committed on top of those that are."""
    marks = {given.condition: given} if given else {}
    for effect, kind in conditions_on(play, character.id):
        if kind.changes_rolls and kind is not without:
            marks.setdefault(kind.id, effect)
    kinds = [(effect, kind_of(play, effect)) for effect in marks.values()]
    edged = [e for e, kind in kinds if kind.own or kind.raises or kind.ranks or kind.pierce]
    shielding = [e for e, kind in kinds if kind.incoming or kind.raises]
    committed = play.resource(character.id, "committed") + dice
    return Prowess(
        _threats(play, character, edged, committed), _hardiness(play, character, shielding)
    )


def _key(play: Play, character: Character, marks: Sequence[Effect]) -> Hashable:
    """All that their pools depend on, besides the sheet."""
    standing = checks.standing(play, character) if group_size(character) > 1 else 1
    marked = frozenset([(e.condition, e.source, *e.data.items()) for e in marks])
    return play.game, standing, marked


def _threats(play: Play, character: Character, marks: list[Effect], committed: int) -> list[Threat]:
    key, free = _key(play, character, marks), force.rating(character) - committed
    bouts = sparring.bouts(play, character) if free > 0 else ()

    def armed() -> list[Threat]:
        return list(_with_weapons(Marked(play, marks), character))

    def work() -> list[Threat]:
        powers = _with_powers(Marked(play, marks), character, bouts, free)
        return sorted([*noted(character, ("armed", key), armed), *powers], reverse=True)

    return noted(character, ("threats", key, free if bouts else 0), work)


def _hardiness(play: Play, character: Character, marks: list[Effect]) -> float:
    winded = room_of(play, character).spare_strain < STRAIN_TO_DEFLECT

    def work() -> float:
        own = _wounds_a_round(Marked(play, marks), character, winded=winded)
        return _soldiers_wounds(play) / own / SOLDIER_WOUNDS

    return noted(character, ("hardiness", _key(play, character, marks), winded), work)


@lru_cache(maxsize=4096)
def _harm(dice: Dice, automatic: Symbols, damage: int) -> float:
    """On average, where soak has come off the `damage` already."""
    nets = ((net + automatic.net_success, chance) for net, chance in net_successes(dice))
    mean = sum(chance * max(0, net + damage) for net, chance in nets if net > 0)
    return mean * (1 + AN_ADVANTAGE) ** (automatic.net_advantage + 2 * automatic.triumph)


def _own_harm(play: Play, character: Character, task: Task, damage: int) -> float:
    lent = (kind.own(e, task) for e, kind in conditions_on(play, character.id) if kind.own)
    parts = [*checks.own_terms(play, character, task), *filter(None, lent)]
    pool = terms.assemble("", "", parts)
    return _harm(pool.dice, pool.automatic, damage)


def _with_weapons(play: Play, character: Character) -> Iterator[Threat]:
    soak, pierce = sheet_of(SOLDIER).soak or 0, lent_pierce(play, character)
    for id in at_hand(character):
        weapon = weapons_of(character)[id]
        task = Task(weapon.skill, _AVERAGE, attack="melee" if weapon.is_melee else "ranged")
        damage = weapon.damage + (score(play, character, "brawn") if weapon.adds_brawn else 0)
        damage -= max(0, soak - max(pierce, pierce_of(weapon)))
        wounds = _own_harm(play, character, task, damage)
        yield Threat(wounds / SOLDIER_WOUNDS, end_of(BANDS.index(weapon.reach)))


def _with_powers(
    play: Play, character: Character, bouts: Sequence[sparring.Bout], free: int
) -> Iterator[Threat]:
    """They were tried with every die, and with no conditions."""
    rating = force.rating(character)
    for menace, reach, stake, task in bouts:
        if free < rating:
            # They make do with fewer upgrades, or with the same ones less often.
            now, full = (_paying(stake, dice) for dice in (free, rating))
            menace *= max(free / rating, now / full if full else 0)
        if task and play.effects_on(character.id):
            menace *= _sharpened(play, character, Task(task.skill, _AVERAGE, attack=task.attack))
        yield Threat(menace, reach)


def _sharpened(play: Play, character: Character, task: Task) -> float:
    """How much better their conditions make them at it."""

    def harm_with(marks: list[Effect]) -> float:
        work = partial(_own_harm, Marked(play, marks), character, task, ORDINARY_DAMAGE)
        return noted(character, ("harm", task, _key(play, character, marks)), work)

    bare = harm_with([])
    return harm_with(play.effects_on(character.id)) / bare if bare else 1


@lru_cache(maxsize=1024)
def _paying(stake: pips.Stake, dice: int) -> float:
    return float(pips.chance(stake._replace(must_succeed=False), Dice(force=dice), 0, 0))


def _wounds_a_round(play: Play, character: Character, *, winded: bool) -> float:
    wounds, soak, figure = UNAVOIDABLE, harm.soak(play, character), Figure(character, None)
    hooks = ((kind_of(play, e).incoming, e) for e in play.effects_on(character.id))
    lasting = [term for hook, effect in hooks if hook and (term := hook(effect, _FOE))]
    for kind, knack, damage, pierce, share in _ATTACKS:
        defences = checks.defences(play, figure, melee=kind == "melee")
        pool = terms.assemble("", "", [_TRAINED, *_AVERAGE, *defences, *lasting])
        saved = 0 if winded else round(deflection(character, knack) * STRAIN_TELLS)
        wounds += share * _harm(pool.dice, pool.automatic, damage - saved - max(0, soak - pierce))
    return wounds


def _soldiers_wounds(play: Play) -> float:
    return noted(SOLDIER, "wounds", lambda: _wounds_a_round(Marked(play, []), SOLDIER, winded=True))
