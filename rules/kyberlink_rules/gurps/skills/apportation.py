from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil

from ...core import effects
from ...core.errors import NotAllowed
from ...core.fields import Number
from ...core.game import Manual, Status
from ...core.play import Figure
from ...core.prospects import Idea
from ...core.rolling.checks import Check, Modifier
from ..aims import Held, Seen, Self, Things
from ..blocks import Attack, ResistedByWill
from ..checks import attribute_check
from ..conditions import DISARMED, HELPLESS, GurpsCondition
from ..falling import LEVITATING, come_down
from ..feat import Feat
from ..fighting.feats import Occasion
from ..fighting.mettle import armed_share, presses
from ..fighting.odds import succeeds
from ..fighting.outlook import Outlook
from ..flight import Lift, Steer
from ..modifiers import Fixed, Gestures
from ..rolls import chance_of, passes
from ..sheet import MAX_KG, settings_of, sheet_of
from ..skill import Block, Mode, Needs, Skill, Win
from ..throwing import HeldOrSeen, Hurl, Missile, ThrowAt

LIFTED = GurpsCondition(
    "lifted",
    LEVITATING,
    on_end=come_down,
    label="Held in the air",
    dx_skills=-3,
    barred_skills=frozenset(("dancing", "hiking", "jumping", "lifting", "running", "skating")),
    ends_at_death=False,
    aloft=True,
)

# Filch, Gambling, and the skills that High Manual Dexterity helps.
FINE_WORK = (
    *("filch", "gambling", "artist", "jeweler", "knot_tying", "leatherworking", "lockpicking"),
    *("machinist", "mechanic", "pickpocket", "sewing", "sleight_of_hand", "surgery"),
)
DEFT = GurpsCondition(
    "deft",
    Status(
        "deft",
        "Deft touch",
        "+2 on the next roll to filch, cheat at gambling or do fine work.",
        "has a deft touch",
        "loses the deft touch",
    ),
    label="Deft touch",
    skill_bonuses=dict.fromkeys(FINE_WORK, 2),
    used_up=True,
)


def weight_modifier(feat: Feat, kg: float) -> Modifier:
    scaled = round(kg / settings_of(feat.play).apportation_scale, 9)
    steps = sum(scaled > limit for limit in (1, 5, 20)) + max(0, ceil(scaled / 100) - 1)
    return Modifier(f"Weight {kg:,.0f} kg" if kg >= 10 else f"Weight {kg:.2g} kg", -steps)


class Weight(Block):
    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        total = sum(sheet_of(subject.character).weight_kg for subject in feat.subjects)
        return [weight_modifier(feat, round(total, 3))]


class Disarm(Block):
    fields = (Number("weight_kg", "The item's weight (kg)", default=1, high=MAX_KG),)

    def require(self, feat: Feat) -> None:
        (holder,) = feat.subjects
        if holder.character.kind == "object" or feat.play.has(holder.id, *HELPLESS):
            raise NotAllowed(f"{holder.name} is holding on to nothing. Lift the item instead.")

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [weight_modifier(feat, feat.attempt.number("weight_kg"))]

    def later_checks(self, feat: Feat) -> Iterable[Check]:
        return [self._hold_on(feat, 0)]

    def describe(self, feat: Feat) -> str:
        return "The holder then rolls ST, less twice the margin of victory, or loses the item."

    def chance(self, feat: Feat, win: Win) -> Fraction:
        known = feat.knows(win.subject.id)
        return 1 - chance_of(self._hold_on(feat, win.margin)) if known else Fraction(1)

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        (win,) = wins
        if passes(feat.play, self._hold_on(feat, win.margin)):
            feat.worked = False
            feat.play.note("{0} holds on.", win.subject.id)
        else:
            feat.play.note("The item is torn from {0}'s grasp.", win.subject.id, tone="bad")
            if not feat.play.has(win.subject.id, "disarmed"):
                effects.begin(feat.play, DISARMED, win.subject, source=feat.actor.id)

    def _hold_on(self, feat: Feat, margin: int) -> Check:
        check = attribute_check(feat.play, feat.subjects[0].character, "st", "to hold on")
        return check.plus(Modifier("Twice the margin of victory", -2 * margin))

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        """It trades a turn for a turn, so it takes a friend to profit by it."""

        def ease(one: Figure) -> float:
            armed = presses(occasion.user, one) and not occasion.play.has(one.id, DISARMED.id)
            return armed_share(occasion.play, one) if armed else 0

        return [Idea({}, "foe", ease=ease)] if occasion.company.friends else []

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        holder, wins = feat.subject, outlook.wins[feat.subject.id]
        st = self._hold_on(feat, 0).target
        torn = sum(odds * (1 - succeeds(st - 2 * margin)) for margin, odds in wins.margins)
        outlook.after = torn / (wins.chance or 1)
        outlook.disarm(holder, torn)


class Nudge(Block):
    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        for win in wins:
            feat.play.note("{0} shifts, almost too little to see.", win.subject.id)


class Assist(Block):
    def conditions(self) -> Iterable[GurpsCondition]:
        return [DEFT]

    def describe(self, feat: Feat) -> str:
        return "+2 on the next roll within a minute to filch, cheat at gambling or do fine work."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        who = feat.actor.id
        effects.begin(
            feat.play, DEFT, feat.actor, source=who, ends=effects.after(feat.play, 60, who)
        )


_GRASP = (Weight(), Gestures(), ResistedByWill(living_only=True, by_choice=True))
_LIFT = Lift(LIFTED, needs_sight=True, top_move=lambda feat, win: 3 + win.success)

APPORTATION = Skill(
    "apportation",
    "Apportation",
    "Lift, move, throw or snatch things and people.",
    (
        Mode("lift", "Lift", Things(several=True), (_LIFT, *_GRASP)),
        Mode("move", "Move what is held", Held(), (Steer(),), rolled=False),
        Mode("disarm", "Disarm", Seen(), (Disarm(), *_GRASP[1:], Attack())),
        Mode("throw", "Throw at the target", Missile(), (*_GRASP, ThrowAt())),
        Mode("hurl", "Hurl away", HeldOrSeen(), (Hurl(), *_GRASP)),
        Mode(
            "nudge",
            "Nudge, barely visibly",
            Things(several=True),
            (*_GRASP, Fixed(Modifier("Barely visible motion", 2)), Nudge()),
        ),
        Mode("assist", "Help with fine work", Self(), (Gestures(), Assist())),
    ),
    Manual(
        "The total weight sets the penalty: none up to 1 kg, −1 to 5 kg, −2 to 20 kg and −3 to"
        " 100 kg. The living resist with Will. What is lifted floats at Move 3 plus the margin"
        " until it is released (set down) or lost (it falls), and a lifted person has −3 on"
        " DX-based skills and cannot use those that need the ground. A disarmed foe gets an ST"
        " roll, less twice the margin of victory. A throw flies half the effective skill plus"
        " twice the margin in metres, and hits on the better of DX−2 and Throwing, at the range"
        " from user to missile plus missile to target. A nudge is at +2. Help with fine work is +2"
        " to Filch, Gambling or a skill that High Manual Dexterity helps.",
        rulings="Each further 100 kg or part of it is another −1. A friend is asked whether they"
        " resist, and allows it by default. The unconscious, droids and objects never resist. In"
        " combat, Move limits each round's flight. A throw hurts as a collision: the missile's HP ×"
        " speed ÷ 100 dice, where the speed is the greatest throwing distance each second. A thrown"
        " person is hurt too, by the target's HP, and a wall is a hard surface. Something already"
        " held is thrown on the roll that lifted it. Immovable Stance resists a hurl as knockback"
        " of that distance. The help with fine work lasts a minute, or for one roll.",
    ),
    needs=Needs(others=2),
)
