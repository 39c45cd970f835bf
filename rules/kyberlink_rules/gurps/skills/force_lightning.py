from collections.abc import Iterable, Sequence
from fractions import Fraction

from ...core.attempt import Attempt
from ...core.fields import Flag, Number
from ...core.game import Manual, Ring
from ...core.places import space
from ...core.play import Figure
from ...core.prospects import Idea
from ...core.records import Character
from ...core.rolling.checks import Check, Modifier
from ...core.rolling.dice import PlainDice
from ...core.targets import distance_to
from .. import concentration
from ..ability import force_check
from ..aims import Seen
from ..blocks import Attack
from ..checks import attribute_check, skill_check
from ..conditions import HELPLESS, Task
from ..defenses import Threat
from ..electronics import surge
from ..exchange import Exchange
from ..feat import Feat
from ..fighting.blows import hit_chance
from ..fighting.feats import Occasion
from ..fighting.outlook import Outlook
from ..fighting.prowess import felled_by, worth
from ..fighting.suffering import by_hit
from ..fighting.surges import expect_surge
from ..injury import injure, stun_until_recovery
from ..rolls import require_possible, roll, roll_dice
from ..sheet import settings_of, sheet_of
from ..skill import Block, Mode, Needs, Skill, Win
from ..weapons import Damage, swing
from ..wounds import Hit, wound

HALF_DAMAGE, REACH = 5, 10  # metres for each die
AIMING = Task("dx", "innate_attack_beam", "melee")


def _effective_skill(feat: Feat) -> int:
    openness = min(feat.openness(s) * feat.knows(s.id) for s in feat.subjects)
    return force_check(feat.play, feat.actor, feat.skill).target + openness


def _dice(feat: Feat) -> PlainDice:
    return feat.keep(_dice, lambda: swing(_effective_skill(feat)))


class InLine(Seen):
    """A bolt can be loosed blind, so only walls matter."""

    def require_contact(self, feat: Feat, target: Figure) -> None:
        feat.attempt.require_sight(target)

    def require(self, feat: Feat) -> None:
        require_possible(feat.play, feat.skill.name, _effective_skill(feat))
        reach = REACH * _dice(feat).count
        for subject in feat.subjects:
            if distance_to(feat.attempt, subject) > reach:
                feat.play.forbid(f"{subject.name} is beyond the lightning's {reach} m.")

    def rings(self, attempt: Attempt, skill: Skill) -> Sequence[Ring]:
        level = force_check(attempt.play, attempt.actor, skill).target
        dice = swing(max(1, level)).count
        return [Ring(HALF_DAMAGE * dice, "Full damage"), Ring(REACH * dice, "Half damage")]


class Bolts(Block):
    fields = (Flag("through_metal", "Through bars or a grid, or from inside a vehicle"),)
    hostile = True

    def require(self, feat: Feat) -> None:
        if feat.options["through_metal"]:
            feat.play.forbid("The lightning would jump to the metal and be lost.")
        joined, apart = [feat.subjects[0]], list(feat.subjects[1:])
        for one in joined:
            joined += [other for other in apart if _adjacent(one, other)]
            apart = [other for other in apart if other not in joined]
        if apart:
            feat.play.forbid("Lightning spreads only among targets who stand side by side.")
        self._exchange(feat)

    def _exchange(self, feat: Feat) -> Exchange:
        return feat.keep(self, lambda: self._aim(feat))

    def _aim(self, feat: Feat) -> Exchange:
        user = feat.actor.character
        check = skill_check(feat.play, user, AIMING.skill, ("dx", -2), AIMING.purpose)
        dice = _dice(feat).count
        threat = Threat(feat.actor, "Lightning", dice, melee=True, energy=True, parried=False)
        if settings_of(feat.play).deflect_lightning:
            threat = threat._replace(deflectable=True)
        return Exchange(feat.attempt, feat.subjects, AIMING, check, threat)

    def later_checks(self, feat: Feat) -> Iterable[Check]:
        return self._exchange(feat).checks()

    def chance_before(self, feat: Feat) -> Fraction:
        return self._exchange(feat).chance()

    def describe(self, feat: Feat) -> str:
        dice, shared = _dice(feat), ", shared among the targets" * (len(feat.subjects) > 1)
        return (
            f"{dice} burning{shared}, halved beyond {HALF_DAMAGE * dice.count} m. A wound may stun."
        )

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, dice = feat.play, _dice(feat)
        struck = self._exchange(feat).hits()
        feat.worked = len(struck) == len(feat.subjects)
        if not struck:
            return
        share = max(1, roll_dice(play, feat.actor.id, "Damage", dice)) // len(feat.subjects)
        for victim in struck:
            far, hit = _is_far(feat, victim), _hit(dice, victim)
            if injury := wound(play, victim, share // 2 if far else share, hit):
                _jolt(feat, victim, injury)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        """From as far as it carries, and from where it does its full damage."""
        dice = swing(occasion.level)

        def ease(one: Figure) -> float:
            return worth(by_hit(occasion.play, one.character, _hit(dice, one), jolts=True))

        yield Idea({}, "foe", REACH * dice.count, ease=ease)
        if occasion.company.nearest > HALF_DAMAGE * dice.count:
            yield Idea({}, "foe", HALF_DAMAGE * dice.count, ease=ease)

    def menace(self, user: Character, level: int) -> float:
        sheet = sheet_of(user)
        aim = max(sheet.dx - 2, sheet.skills.get(sheet.best(AIMING.skill) or "", 0))
        return felled_by(Damage(swing(level), "burn"), 0, aim, jolts=True)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        play, exchange = feat.play, self._exchange(feat)
        for victim in feat.subjects:
            hit, hits = _hit(_dice(feat), victim), hit_chance(exchange, [victim])
            split = len(feat.subjects) * (1 + _is_far(feat, victim))
            outlook.hurt(victim, hits, by_hit(play, victim.character, hit, split, jolts=True))
            expect_surge(outlook, victim, [(hits, hit)], split)
        outlook.before *= hit_chance(exchange)
        outlook.attacks()


def _is_far(feat: Feat, victim: Figure) -> bool:
    return distance_to(feat.attempt, victim) > HALF_DAMAGE * _dice(feat).count


def _hit(dice: PlainDice, victim: Figure) -> Hit:
    sheet = sheet_of(victim.character)
    dr = min(1, sheet.dr) if sheet.metal_armor else None
    return Hit(Damage(dice, "burn"), "Force Lightning", dr=dr)


def _adjacent(one: Figure, other: Figure) -> bool:
    return not (one.token and other.token) or space.gap(one.token, other.token) <= space.TOUCH


def _jolt(feat: Feat, victim: Figure, injury: int) -> None:
    play = feat.play
    if victim.character.kind != "object" and not play.has(victim.id, *HELPLESS):
        check = attribute_check(play, victim.character, "ht", "against stun")
        if not roll(play, check.plus(Modifier(f"{injury} HP of injury", -(injury // 2)))).success:
            stun_until_recovery(play, victim)
    surge(play, victim, injury, feat.actor.id)


class Floor(Block):
    fields = (Number("damage", "Damage to each (0 or 1)", 0, high=1, whole=True, offered_to="gm"),)

    def describe(self, feat: Feat) -> str:
        return "If the GM allows it. Target everyone on the floor: it breaks their concentration."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        for victim in feat.subjects:
            feat.play.note("{0} gets a shock from the floor.", victim.id)
            concentration.interrupt(feat.play, victim.id)
            injure(feat.play, victim.id, feat.attempt.whole("damage"), "Force Lightning")


FORCE_LIGHTNING = Skill(
    "force_lightning",
    "Force Lightning",
    "Burn and stun with bolts from your fingertips.",
    (
        Mode("bolt", "Bolt", InLine(several=True), (Bolts(),), rolled=False, flash="bolt"),
        Mode(
            "floor",
            "Into a metal floor",
            InLine(several=True),
            (Floor(), Attack()),
            rolled=False,
            flash="bolt",
        ),
    ),
    Manual(
        "It is a melee attack with a long reach, on DX−2 or Innate Attack (Beam), and may be dodged"
        " or blocked. It does swing damage for an ST equal to the effective skill, at a range of"
        " 5/10 m for each die. Metal armour counts as DR 1. The wounded roll HT at −1 for each 2 HP"
        " or are stunned, and droids and devices suffer a surge. Adjacent targets divide the"
        " damage.",
        "Whether it can be sent into a metal floor, and whether that does a point of damage.",
        "It has no roll to start it, so it takes no Extra Effort and is never a repeated attempt."
        " Beyond half-damage range the damage is halved before DR. Several targets share one roll"
        " to hit, and the highest Force Resistance among them counts.",
    ),
    needs=Needs(dark_others=3),
    side="dark",
)
