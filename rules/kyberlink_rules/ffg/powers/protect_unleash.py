from collections.abc import Iterable, Mapping, Sequence

from ...core import effects
from ...core.game import Manual, Status
from ...core.play import Figure, Play
from ...core.records import Effect, Value
from .. import checks, defenses, harm
from ..aims import Targets
from ..blocks import Conflict, Inflict, rounds, until_next_turn
from ..conditions import GONE, IMMOBILIZED, ROUND, Effort, FfgCondition
from ..defenses import Blow
from ..dice import counted
from ..dues import OnceASession, Owed
from ..feat import Feat
from ..fights.health import Loss
from ..fights.outlook import Outlook
from ..power import ForcePower
from ..ranges import SHORT
from ..riders import Coloured
from ..rolls import SITUATION, Against
from ..strikes import Strike, activates, activations
from ..terms import Term
from ..upgrades import Extra, Steps, Upgrade
from ..use import Block, Dues, Form, Means, Mode, Result

RANGE = Upgrade("range", 2)
STRENGTH = Steps(Upgrade("strength"), "1 damage for each upgrade")
QUALITY_ROUNDS = 2
A_FLIP = Dues(flips=1)

PROTECTED = FfgCondition(
    "protected",
    Status(
        *("protected", "Protected", "The Force takes damage off a hit."),
        *("is protected", "is no longer protected"),
    ),
    ward=True,
)
SCREENED = FfgCondition(
    "screened", incoming=lambda effect, _: Term("Protect", setback=int(effect.data["defense"]))
)


def _burn(play: Play, effect: Effect) -> None:
    defenses.suffer(play, play.figure_of(effect), Blow("Burn", int(effect.data["damage"])))
    if (left := int(effect.data["rounds"]) - 1) and not play.has(effect.subject, *GONE):
        if play.draft.get(Effect, effect.id):
            effects.amend(play, effect, rounds=left)
        effects.schedule(play, effect, effects.after(play, ROUND, effect.source))
    else:
        effects.end(play, [effect], "expired")


BURNING = FfgCondition(
    "burning",
    Status("burning", "Burning", "Takes damage each round.", "is burning", "stops burning"),
    on_pulse=_burn,
    ending=lambda effect: f"It ends after {counted(int(effect.data['rounds']), 'more round')}.",
    looms=lambda effect: (int(effect.data["damage"]), int(effect.data["rounds"])),
)


class Charges(Targets):
    def require(self, feat: Feat) -> None:
        if feat.sheet.dark_side and any(figure.id != feat.actor.id for figure in feat.named):
            feat.play.forbid("A dark side Force user can protect only themselves.")

    def most(self, form: Form, means: Means) -> int:
        return 1 if form.sheet.dark_side else super().most(form, means)

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        return not form.sheet.dark_side or target.id == form.character.id


def _ward(feat: Feat, result: Result) -> Mapping[str, Value]:
    return {
        "amount": feat.score("willpower") + STRENGTH.bought(feat) + result.successes,
        "all_attacks": feat.options["all_attacks"],
        "every_hit": bool(feat.owned("duration")) and not result.spent.dark,
        "reflects": feat.options["mastery"],
    }


class Screen(Block):
    def conditions(self) -> Iterable[FfgCondition]:
        return [SCREENED]

    def apply(self, feat: Feat, result: Result) -> None:
        for subject in feat.subjects if result.advantage > 0 else ():
            feat.begin(SCREENED, subject, rounds(feat, 1), {"defense": result.advantage})
            secret = feat.play.has_secret_numbers(subject.id)
            feat.play.note("{0} gains {n} defence.", subject.id, n=result.advantage, secret=secret)


class Hurried(Owed):
    def effort(self, feat: Feat) -> Effort:
        return "maneuver"


class Unleash(Strike):
    def conditions(self) -> Iterable[FfgCondition]:
        return [BURNING]

    def skill(self, feat: Feat) -> str:
        return "discipline"

    def difficulty(self, feat: Feat) -> Iterable[Term]:
        return [checks.difficulty(checks.AVERAGE)]

    def blow(self, feat: Feat) -> Blow:
        damage = feat.score("willpower") + STRENGTH.bought(feat)
        return Blow("Unleash", damage, energy=True, critical=1 if feat.options["mastery"] else 4)

    def landed(self, feat: Feat, result: Result, victims: Sequence[Figure]) -> None:
        alive = [victim for victim in victims if not feat.play.has(victim.id, *GONE)]
        for victim in alive if feat.options["ensnare"] and activates(result) else ():
            feat.begin(IMMOBILIZED, victim, rounds(feat, QUALITY_ROUNDS))
        for victim in alive if feat.options["burn"] and activates(result) else ():
            facts = {"damage": self.blow(feat).damage, "rounds": QUALITY_ROUNDS}
            feat.begin(BURNING, victim, data=facts, pulse=rounds(feat, 1))
        if feat.options["advantage"] and result.advantage > 0:
            for victim in alive:
                harm.strain(feat.play, victim.id, result.advantage, "Unleash")
            result.advantage = 0

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        super().expect(feat, outlook)
        ensnare, burn = feat.attempt.whole("ensnare"), feat.attempt.whole("burn")
        if not (ensnare or burn or feat.options["advantage"]):
            return
        odds = activations(outlook).items()
        snares = ensnare * sum(chance for number, chance in odds if number)
        for victim in feat.subjects:
            outlook.begin(IMMOBILIZED, victim, rounds(feat, QUALITY_ROUNDS), chance=snares)
            flames = QUALITY_ROUNDS * defenses.getting_through(feat.play, victim, self.blow(feat))
            ends: dict[tuple[int, int], float] = {}
            for advantage, triumph, chance in outlook.windfalls:
                left = Result(advantage=advantage, triumph=triumph)
                _, burns = (wanted and activates(left) for wanted in (ensnare, burn))
                end = left.advantage * feat.attempt.whole("advantage"), flames * burns
                ends[end] = ends.get(end, 0) + chance
            outlook.hurt(victim, *(Loss(chance, 0, *end) for end, chance in ends.items()))


_ONCE = OnceASession("protect_unleash", "a Destiny Point on Protect/Unleash")
_PROTECT = (
    Charges(range=RANGE, who="anything", oneself=True),
    Inflict(PROTECTED, "protect {}", until_next_turn, _ward),
    STRENGTH,
    Extra("all_attacks", "Against any kind of attack", points=1),
    Extra("mastery", "Mastery: reflect what it stops", points=2, side="light"),
    Extra("advantage", "Spend advantage on defence", Screen(), usual=True),
    Coloured(),
    *(Against("discipline", checks.AVERAGE), *SITUATION),
)
_UNLEASH = (
    *(Targets(SHORT, "anything", RANGE), Conflict(), Unleash(), STRENGTH),
    Extra("all_attacks", "Ensnare 2", points=1, option="ensnare"),
    Extra("duration", "Burn 2", points=1, option="burn"),
    Extra("mastery", "Mastery: critical rating 1", points=1, side="dark"),
    Extra("advantage", "Spend advantage on strain"),
    Extra("destiny", "As a maneuver, for a Destiny Point", Hurried(A_FLIP), _ONCE, side="dark"),
    *SITUATION,
)

PROTECT_UNLEASH = ForcePower(
    "protect_unleash",
    "Turn energy aside, or hurl it as lightning.",
    (
        Mode("protect", "Protect", _PROTECT, 2, title="Protect"),
        Mode("unleash", "Unleash", _UNLEASH, 2, title="Unleash", hostile=True, flash="bolt"),
        Mode(
            *(
                "react",
                "Protect out of turn, for a Destiny Point",
                (*_PROTECT, Owed(A_FLIP), _ONCE),
            ),
            points=2,
            needs="destiny",
            title="Protect out of turn",
            effort="incidental",
            side="light",
            reacts="protect",
        ),
    ),
    Manual(
        "Both need 2 points and an Average Discipline check in one roll. Range is 2 points, and"
        " Magnitude and Strength 1. Protect takes Willpower plus the successes off the next energy"
        " hit on the user or an engaged character; a dark side user protects only themselves. Its"
        " upgrades turn advantage into defence, cover any attack for 1 point, cover every hit if"
        " no dark pip was used, and for 2 points throw back what is cut to nothing. Once a"
        " session, someone with the `destiny` upgrade is asked when they or a friend are hit, and"
        " may Protect there and then for a Destiny Point. Unleash is a ranged attack at short"
        " range that deals Willpower plus the successes, with critical rating 4, and earns 1"
        " Conflict. Its upgrades turn advantage into strain, add Ensnare 2, Burn 2 or critical"
        " rating 1 for 1 point each, and make it a maneuver once a session.",
        rulings="Protect lasts until the user's next turn, and meets a hit by itself, before"
        " Parry, Reflect and soak. Unleash is an energy attack, rolled once against the hardest"
        " target. Ensnare and Burn each take two advantage or a Triumph, as any active quality"
        " does. Burn deals the base damage, less soak, on each of the user's next two turns."
        " Conflict is earned only by a hit.",
    ),
)
