from collections.abc import Iterable

from ...core import effects
from ...core.errors import NotAllowed
from ...core.fields import Number, Pick, Someone
from ...core.game import Manual
from ...core.play import Figure
from ...core.records import Effect
from .. import checks, harm
from ..aims import Targets, require_fit
from ..blocks import Conflict, Critical, Heal, Wound
from ..conditions import DEAD, ROUND
from ..dice import counted
from ..dues import OnceASession
from ..feat import Feat
from ..fights.outlook import Outlook
from ..mending import Cure, Siphon
from ..power import ForcePower
from ..ranges import ENGAGED, band_to
from ..riders import Coloured, if_dark, if_passed, unless_dark
from ..rolls import SITUATION, Against, Opposed
from ..sheet import group_size, tracks_strain, wound_threshold
from ..upgrades import Extra, Steps, Upgrade, With
from ..use import Block, Mode, Price, Result

MAGNITUDE = Upgrade("magnitude", 2)
STRENGTH = Steps(Upgrade("strength"), "1 wound for each upgrade")
CURABLE = ("staggered", "immobilized", "disoriented", "burning")
CONFLICT_OF_A_STOLEN_LIFE = 7
_ONCE = OnceASession("heal_harm", "Heal/Harm's Mastery", even_if_it_fails=False)


def _amount(feat: Feat) -> int:
    medicine = feat.ranks("medicine") * bool(feat.owned("medicine"))
    return feat.score("intellect") + STRENGTH.bought(feat) + medicine


def _revive(feat: Feat, subject: Figure) -> None:
    play = feat.play
    effects.end(play, effects.of_kind(play, subject.id, DEAD), "expired")
    excess = play.resource(subject.id, "wounds") - wound_threshold(subject.character)
    harm.heal(play, subject.id, "wounds", excess)
    harm.reckon(play, subject.id)


class Refresh(Block):
    def describe(self, feat: Feat) -> str:
        return "as much strain"

    def apply(self, feat: Feat, result: Result) -> None:
        for who, wounds in result.wounds.items():
            harm.heal(feat.play, who, "strain", wounds)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        for subject in feat.subjects:
            outlook.heal(subject, strain=outlook.result.wounds.get(subject.id, 0))


class Purge(Cure):
    """Each activation ends one status."""

    fields = (
        Pick("ailment", "Which first", {"any": "The worst"} | {id: id.title() for id in CURABLE}),
        Number("statuses", "Statuses, at 1 point each", 1, 1, len(CURABLE), whole=True),
    )

    def prices(self, feat: Feat) -> Iterable[Price]:
        return [Price("further statuses", feat.attempt.whole("statuses") - 1)]

    def describe(self, feat: Feat) -> str:
        return f"end {counted(feat.attempt.whole('statuses'), 'status')}"

    def cured(self, feat: Feat, subject: Figure) -> list[Effect]:
        wanted = sorted(CURABLE, key=lambda id: id != feat.options["ailment"])
        had = [id for id in wanted if feat.play.has(subject.id, id)]
        return effects.with_status(feat.play, subject.id, *had[: feat.attempt.whole("statuses")])


class Mend(Block):
    def describe(self, feat: Feat) -> str:
        return "heal a Critical Injury"

    def apply(self, feat: Feat, result: Result) -> None:
        play = feat.play
        injured = (s.id for s in feat.subjects if play.resource(s.id, "critical_injuries"))
        if who := next(injured, None):
            play.count(who, "critical_injuries", -1)
            play.note("One of {0}'s Critical Injuries heals.", who, tone="good")
        else:
            play.note(
                "Kyberlink counts no Critical Injury there. Heal one on the sheet.", secret=True
            )


class Revive(Block):
    def require(self, feat: Feat) -> None:
        if len(feat.named) > 1:
            raise NotAllowed("Only one can be revived.")
        for death in effects.of_kind(feat.play, feat.named[0].id, DEAD):
            if feat.play.clock.now - int(death.data["at"]) > ROUND:
                feat.play.forbid(f"{feat.named[0].name} has been dead for more than a round.")

    def describe(self, feat: Feat) -> str:
        return f"restore {feat.names} to life"

    def apply(self, feat: Feat, result: Result) -> None:
        _revive(feat, feat.subjects[0])


class Drain(Block):
    fields = (Someone("healed", "Who is healed", "The user"),)

    def healed(self, feat: Feat) -> Figure:
        id = feat.attempt.text("healed")
        return feat.attempt.figure(id, "options.healed") if id else feat.actor

    def require(self, feat: Feat) -> None:
        require_fit(feat, self.healed(feat), "living")
        if band_to(feat.attempt, self.healed(feat)) > ENGAGED:
            feat.play.forbid(f"{self.healed(feat).name} is not engaged with {feat.actor.name}.")

    def describe(self, feat: Feat) -> str:
        return f"heal {feat.name_of(self.healed(feat))} by as much"

    def apply(self, feat: Feat, result: Result) -> None:
        who = self.healed(feat).id
        if harm.heal(feat.play, who, "wounds", max(result.wounds.values())):
            harm.gain_conflict(feat.play, who, 1)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        outlook.heal(self.healed(feat), max(outlook.result.wounds.values()))


class StealLife(Block):
    fields = (Someone("revived", "Who lives again", "Nobody"),)

    def revived(self, feat: Feat) -> Figure:
        if not (id := feat.attempt.text("revived")):
            raise NotAllowed("Choose who is to live again.")
        return feat.attempt.figure(id, "options.revived")

    def require(self, feat: Feat) -> None:
        _ONCE.require(feat)
        require_fit(feat, self.revived(feat), "dead")
        if band_to(feat.attempt, self.revived(feat)) > ENGAGED:
            feat.play.forbid(f"{self.revived(feat).name} is not engaged with {feat.actor.name}.")

    def describe(self, feat: Feat) -> str:
        return f"if that kills, revive {feat.name_of(self.revived(feat))}"

    def apply(self, feat: Feat, result: Result) -> None:
        play, revived = feat.play, self.revived(feat)
        victim = next(iter(self._slain(feat, result)), None)
        if victim is None:
            play.note("Nobody dies of it, so {0} stays dead.", revived.id)
            return
        if group_size(victim.character) == 1:
            harm.fell(play, victim.id, DEAD)
        _revive(feat, revived)
        _ONCE.improve(feat, result, worked=True)
        for who in (feat.actor.id, revived.id):
            harm.gain_conflict(play, who, CONFLICT_OF_A_STOLEN_LIFE)

    def _slain(self, feat: Feat, result: Result) -> Iterable[Figure]:
        for subject in feat.subjects:
            before = checks.standing(feat.play, subject.character, result.wounds[subject.id])
            fewer = checks.standing(feat.play, subject.character) < before
            if fewer and not tracks_strain(subject.character):
                yield subject


_HEAL = (
    *(Targets(who="living", magnitude=MAGNITUDE, oneself=True), Heal(_amount), STRENGTH),
    With("strain", unless_dark(Refresh())),
    Extra("status", "End a status", Purge(CURABLE), points=1),
    Extra(
        *("critical", "Heal a Critical Injury: Hard Medicine", if_passed(Mend())),
        *(Against("medicine", checks.HARD, optional=True), *SITUATION),
    ),
    Coloured(),
)
_MAIM = Critical("Advantage", lambda feat, result: 10 * (max(0, result.advantage) // 2))
_HARM = (
    *(Targets(who="living", magnitude=MAGNITUDE), Conflict(), Wound(_amount), STRENGTH),
    With("strain", if_dark(Siphon("strain"))),
    Extra("status", "Heal by the wounds dealt", Drain(), points=1, option="drain"),
    Extra("mastery", "Mastery: trade a life for a life", StealLife()),
    Extra(
        *("critical", "Inflict a Critical Injury: opposed Medicine", if_passed(_MAIM)),
        *(Opposed("medicine", "resilience", optional=True), *SITUATION),
    ),
    Coloured(),
)
_REVIVE = (Targets(who="dead", magnitude=MAGNITUDE), Revive(), _ONCE)

HEAL_HARM = ForcePower(
    "heal_harm",
    "Mend wounds with a touch, or drain life.",
    (
        Mode("heal", "Heal", _HEAL, 1, title="Heal", side="light"),
        Mode("harm", "Harm", _HARM, 1, title="Harm", hostile=True),
        Mode("revive", "Restore to life", _REVIVE, 4, "mastery", "Heal", side="light"),
    ),
    Manual(
        "One point heals wounds equal to Intellect on an engaged living target, for a light side"
        " user; or inflicts as many, ignoring soak, for 1 Conflict. Range and Strength are 1"
        " point, and Magnitude 2. The `medicine` upgrade adds the user's ranks. With `strain`,"
        " Heal with no dark pip restores as much strain, and Harm with one restores the user's."
        " With `status`, 1 point ends a status, or heals someone by the wounds dealt, for 1"
        " Conflict of theirs. With `critical`, a Hard Medicine check heals a Critical Injury, or"
        " Medicine against Resilience inflicts one at +10 for every two advantage. Once a session,"
        " Mastery revives someone who died within the round, for 4 points; or, when Harm kills,"
        " revives an engaged character, for 7 Conflict each.",
        "Which Critical Injury heals, whether Heal counts against the day's stimpacks, and whether"
        " someone died in this encounter.",
        "A failed Medicine check leaves the rest standing."
        " Only a minion or a rival is killed by passing the wound threshold, and only for Mastery."
        " The revived come back with no more wounds than their threshold. With several targets,"
        " the user gains by the worst wound, not by the sum.",
    ),
)
