"""Ideas and prospects for attacks with weapons and fists."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import structs

from ...core.play import Figure, Play
from ...core.prospects import Idea, Options
from .. import armory, defenses
from ..defenses import Threat
from ..electronics import in_blackout
from ..exchange import Exchange
from ..ranges import linear_measure, range_penalty
from ..rolls import LOWEST_SKILL
from ..sight import overlooks
from ..wounds import LOCATIONS, Hit
from .mettle import company_of, form_of, metres_to
from .odds import lands, succeeds
from .prowess import Offence, worth
from .suffering import Suffering, by_hit

WORTH_AIMING = 8  # the skill that must be left after a hit location's penalty
POOR_SHOT, FAIR_SHOT = 8, 9  # below the first, they think of closing in for the second


def undefended(play: Play, victim: Figure, threat: Threat) -> float:
    """The chance that their usual defence fails."""

    def work() -> float:
        free = [one for one in defenses.open_to(play, victim, threat) if not one.costly]
        best = max(free, key=lambda one: one.check.target, default=None)
        return 1 - float(defenses.chance(play, best, threat)) if best else 1

    # Who attacks matters only to someone whom they have feinted, or who cannot see them.
    foe = threat.attacker
    fooled = defenses.feints_behind(play, victim, threat) or overlooks(play, victim, foe)
    key = undefended, bool(fooled) and foe.id, in_blackout(play, victim.token), *threat[2:]
    return play.keep_about(victim.id, key, work)


def hit_chance(exchange: Exchange, victims: Sequence[Figure] | None = None) -> float:
    """That all of them are hit."""
    play, threat = exchange.play, exchange.threat
    fails = math.prod(undefended(play, victim, threat) for victim in victims or exchange.victims)
    return sum(float(odds) * lands(check.target, fails) for odds, check in exchange.cases)


def usable(play: Play, user: Figure, *, melee: bool = False) -> list[Offence]:
    """Their weapons, the best first. A sheet may have made a gun even of the fist."""

    def work() -> list[Offence]:
        offences = form_of(play, user.character).prowess.offences
        return [
            o for o in offences if o.weapon and not armory.out_of_use(play, user, o.id, o.weapon)
        ]

    weapons = play.keep((usable, user.id, user.token), work)
    return [one for one in weapons if one.weapon and not one.weapon.range] if melee else weapons


def next_blow(play: Play, user: Figure, foe: Figure, feint: int = 0) -> tuple[float, Suffering]:
    """The user's best melee attack on a later turn: its chance, and what a hit does."""
    offence = usable(play, user, melee=True)[0]
    assert offence.damage is not None
    form = form_of(play, foe.character)
    defence = max(math.ceil(form.prowess.dodge / 2**form.halvings), form.prowess.parry)
    chance = lands(offence.level, 1 - succeeds(defence - feint, True))
    return chance, by_hit(play, foe.character, Hit(offence.damage, ""))


def locations(skill: int, *ids: str) -> list[Options]:
    return [{"location": id} for id in ids if skill + LOCATIONS[id].to_hit >= WORTH_AIMING]


def _ease(play: Play, user: Figure, offence: Offence, foe: Figure) -> float:
    assert offence.damage is not None
    assert offence.weapon is not None
    prowess, skill = form_of(play, foe.character).prowess, offence.level
    defence = max(prowess.dodge, prowess.parry)
    if offence.weapon.range:
        skill += range_penalty(metres_to(user, foe)).value
        defence = max(prowess.dodge, prowess.deflection - 2)
    hit = Hit(offence.damage, "")
    plain = play.keep_about(foe.id, hit.damage, lambda: worth(by_hit(play, foe.character, hit)))
    # Honing, or a blow to the skull, may get through where a plain one does not.
    hurts = max(0.001, plain)
    return hurts * lands(max(skill, LOWEST_SKILL), 1 - succeeds(defence, True))


def attack_ideas(play: Play, user: Figure) -> Iterator[Idea]:
    """The best weapon that shoots, and the best that does not."""
    company, form = company_of(play, user), form_of(play, user.character)
    if not company.foes:
        return
    gun = next((one for one in usable(play, user) if one.weapon and one.weapon.range), None)
    blade = max(usable(play, user, melee=True), key=form.felled_with, default=None)
    if gun:
        skill = gun.level + range_penalty(min(company.nearest, gun.reach)).value
        aimed = locations(skill, "vitals", "skull")
        idea = Idea({"weapon": gun.id}, "foe", math.inf, 1, aimed, partial(_ease, play, user, gun))
        yield idea
        for maiming in locations(skill, "arm"):
            yield structs.replace(
                idea, options={**idea.options, **maiming}, extras=(), merciful=True
            )
        fair = min(gun.reach, linear_measure(max(0, gun.level - FAIR_SHOT)))
        if company.nearest > fair and skill < POOR_SHOT:
            yield structs.replace(idea, reach=fair, at_best=succeeds(FAIR_SHOT + 1))
        deflected = any(form_of(play, foe.character).prowess.deflection for foe in company.foes)
        if blade and form.felled_with(blade) < form.felled_with(gun) / (10 if deflected else 1):
            return
    if blade:
        aimed, ease = (
            locations(blade.level, "arm", "vitals", "skull"),
            partial(_ease, play, user, blade),
        )
        yield Idea({"weapon": blade.id}, "foe", blade.reach, 1, aimed, ease)


def feint_ideas(play: Play, user: Figure) -> Iterator[Idea]:
    """Only against someone at hand who defends well, and has not fallen for one already."""
    blade = next(iter(usable(play, user, melee=True)), None)

    def ease(foe: Figure) -> float:
        prowess = form_of(play, foe.character).prowess
        return max(prowess.dodge, prowess.parry) > 9 and not play.has(foe.id, "feinted")

    if blade and company_of(play, user).nearest <= 2 * blade.reach:
        yield Idea({"weapon": blade.id}, "foe", blade.reach, ease=ease)
