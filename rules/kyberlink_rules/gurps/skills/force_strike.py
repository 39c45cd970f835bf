from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import structs

from ...core.fields import Number
from ...core.game import Manual
from ...core.play import Figure
from ...core.prospects import Idea
from ...core.records import Value
from ...core.rolling.checks import Check, Modifier
from ..ailments import BLINDED, DAZED_BY_A_BLOW, LIMB_PARALYZED, SUFFOCATING, afflict
from ..aims import Living, Touched
from ..armory import FIST
from ..attack import INVISIBLE, Blow
from ..checks import attribute_check
from ..conditions import GONE
from ..feat import Feat
from ..fighting.blows import locations, usable
from ..fighting.feats import Occasion
from ..fighting.outlook import Outlook
from ..fighting.suffering import by_hit
from ..injury import injure
from ..maintenance import fell
from ..modifiers import Physiology
from ..sheet import sheet_of
from ..skill import Block, Mode, Needs, Skill, Win
from ..wounds import LOCATION, Hit, armor_against, disable, wound

LETHAL = 6
PUNCH = Modifier("Force Strike", -2)
# For each location: the condition, its seconds for each point of victory, and what ends it then.
RESULTS = {
    **dict.fromkeys(("arm", "leg", "hand", "foot"), (LIMB_PARALYZED, 5, "ht")),
    **dict.fromkeys(("torso", "vitals"), (SUFFOCATING, 1, "ht")),
    "face": (DAZED_BY_A_BLOW, 1, "iq"),
    "skull": (BLINDED, 2, "ht"),
}


def _blow(feat: Feat) -> Blow:
    return feat.keep(Blow, lambda: Blow(feat.attempt, FIST, feat.subject, PUNCH))


def _multiplier(feat: Feat) -> int:
    return 3 if feat.options["location"] == "vitals" else 2


def _at_the_skull(feat: Feat) -> bool:
    return feat.options["location"] == "skull"


class Punch(Block):
    """The attack that must get through first."""

    aims: tuple[str, ...] = ("arm", "face")  # besides the torso, for an NPC
    fields = (LOCATION, INVISIBLE)
    hostile = True

    def require(self, feat: Feat) -> None:
        _blow(feat)

    def earlier_checks(self, feat: Feat) -> Iterable[Check]:
        return _blow(feat).exchange.checks()

    def chance_before(self, feat: Feat) -> Fraction:
        return _blow(feat).exchange.chance() * _blow(feat).chance_to_penetrate()

    def before(self, feat: Feat) -> bool:
        blow = _blow(feat)
        basic = blow.land()
        if basic is None:
            return False
        penetrates = basic > armor_against(feat.play, blow.victim.character, blow.hit)
        if penetrates:
            self.penetrate(feat, basic)
        else:
            wound(feat.play, blow.victim, basic, blow.hit)
        return penetrates

    def penetrate(self, feat: Feat, basic: int) -> None:
        wound(feat.play, feat.subject, basic, _blow(feat).hit)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        play = occasion.play
        fist = next(one for one in usable(play, occasion.user) if one.id == FIST)
        assert fist.damage is not None
        hit, aimed = Hit(fist.damage, ""), locations(fist.level + PUNCH.value, *self.aims)
        yield Idea(
            {}, "foe", extras=aimed, ease=lambda one: by_hit(play, one.character, hit).points
        )

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        blow = _blow(feat)
        hits = blow.expect(outlook, self.deadliness(feat, outlook))
        outlook.before *= hits * float(blow.chance_to_penetrate())

    def deadliness(self, feat: Feat, outlook: Outlook) -> tuple[float, float] | None:
        return None


class DeadlyPunch(Punch):
    """Its injury waits for the skill's roll."""

    aims = ("vitals",)

    def penetrate(self, feat: Feat, basic: int) -> None:
        feat.keep(self, lambda: basic)

    def attempted(self, feat: Feat) -> None:
        multiplier = _multiplier(feat) if feat.worked else None
        hit = structs.replace(_blow(feat).hit, multiplier=multiplier)
        wound(feat.play, feat.subject, feat.keep(self, int), hit)

    def deadliness(self, feat: Feat, outlook: Outlook) -> tuple[float, float] | None:
        return outlook.wins[feat.subject.id].chance, _multiplier(feat)


class Landed(Block):
    fields = (LOCATION,)
    hostile = True

    def describe(self, feat: Feat) -> str:
        return "For an unarmed hit at −2 that was rolled in the game system, and got through DR."


class Deepen(Block):
    fields = (
        Number("damage", "Damage that got through DR (already dealt)", 1, 1, 1000, whole=True),
    )

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        extra = feat.attempt.whole("damage") * (_multiplier(feat) - 1)
        if not _at_the_skull(feat):
            injure(feat.play, feat.subject.id, extra, "Lethal Force Strike")


class Lethal(Block):
    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        bought = sheet_of(feat.actor.character).bought_off("lethal_force_strike", LETHAL)
        return [Modifier("Lethal", -LETHAL), Modifier("Technique", bought)]

    def describe(self, feat: Feat) -> str:
        if _at_the_skull(feat):
            return "The skull multiplies damage by 4 already, so success adds nothing."
        return f"What gets through DR is multiplied by {_multiplier(feat)}."

    def attempted(self, feat: Feat) -> None:
        if not feat.worked:
            feat.play.note("{0}'s blow is only an ordinary one.", feat.actor.id)


class Disable(Block):
    def resistance(self, feat: Feat, subject: Figure) -> Check | None:
        return attribute_check(feat.play, subject.character, "ht", "against Force Strike")

    def describe(self, feat: Feat) -> str:
        condition, seconds, recovery = RESULTS[feat.attempt.text("location")]
        assert condition.status is not None
        lasting = f"{seconds} s per point of victory, and then until an {recovery.upper()} roll"
        return f"{condition.status.name} for {lasting}."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, victim, location = feat.play, feat.subject, feat.attempt.text("location")
        condition, seconds, recovery = RESULTS[location]
        if play.has(victim.id, *GONE):
            return
        data: dict[str, Value] = {"recovery": recovery, "limb": location}
        afflict(play, condition, victim, seconds * wins[0].margin, feat.actor.id, data)
        if condition is LIMB_PARALYZED:
            disable(play, victim, location)
        elif condition.stops_actions:
            fell(play, victim.id)  # the injury has had the Will−3 rolls

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        victim, location = feat.subject, feat.attempt.text("location")
        (condition, seconds, _), wins = RESULTS[location], outlook.wins[victim.id]
        chance, rounds = outlook.before * wins.chance, seconds * wins.mean + 1
        outlook.begin(condition, victim, chance, rounds, {"limb": location})
        if condition is LIMB_PARALYZED:
            outlook.disable(victim, chance, location)


def _mode(id: str, label: str, *blocks: Block) -> Mode:
    lethal = any(isinstance(block, Lethal) for block in blocks)
    return Mode(id, label, Touched(), (Living(), *blocks, Physiology()), tells_failure=lethal)


FORCE_STRIKE = Skill(
    "force_strike",
    "Force Strike",
    "Disable or maim with an unarmed blow.",
    (
        _mode("strike", "Strike to disable", Punch(), Disable()),
        _mode("lethal", "Lethal strike", Lethal(), DeadlyPunch()),
        _mode("after_hit", "Disable, after a hit", Landed(), Disable()),
        _mode("lethal_after_hit", "Lethal, after a hit", Landed(), Lethal(), Deepen()),
    ),
    Manual(
        "A punch at −2 must hit and get through DR. A Quick Contest against HT then paralyzes a"
        " limb for 5 seconds per point of victory, stops the breath (torso) or stuns (face) for 1,"
        " or blinds (skull) for 2. After that the victim rolls each second to recover, on IQ for"
        " the stun and otherwise on HT. A lethal strike instead rolls the skill at −6, of which"
        " the technique buys off up to 3, and doubles what got through, or triples it in the"
        " vitals. The two uses “after a hit” are for an attack rolled in the game system.",
        "The penalty for alien physiology.",
        "The vitals count as the torso, and hands and feet as limbs. The skull keeps its own ×4."
        " Extra Effort and a repeated attempt are paid for only if it comes to the skill's roll.",
    ),
    needs=Needs(("sense_force",)),
    techniques={"lethal_force_strike": LETHAL},
)
