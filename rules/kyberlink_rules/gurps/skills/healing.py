from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from msgspec import structs

from ...core import effects
from ...core.errors import NotAllowed
from ...core.fields import Number, Pick
from ...core.game import Manual
from ...core.play import Figure
from ...core.prospects import Idea
from ...core.records import Effect, Tally
from ...core.rolling.checks import Modifier
from ...core.rolling.dice import PlainDice
from ...core.time.timeline import DAY
from .. import force
from ..afflictions import BY_STATUS
from ..ailments import BLEEDING, BLINDED, CRIPPLED, DISEASED
from ..aims import Living, Touched
from ..blocks import Willing
from ..conditions import conditions_on, kinds_on
from ..feat import Feat
from ..fighting.feats import Occasion
from ..fighting.mettle import need_of_healing
from ..fighting.outlook import Outlook
from ..force import EXTRA_EFFORT
from ..injury import injure, tire
from ..mending import restore
from ..modifiers import Patience, Physiology, Slow
from ..rolls import passes, roll_dice
from ..sheet import max_fp, max_hp, sheet_of
from ..skill import Block, Mode, Needs, Skill, Win

SENSELESS = ("unconscious", "asleep", "coma", "heart_attack", "mortally_wounded")
RADS_AN_FP = 10
SKILLED_PHYSICIAN = 15
LIMB = Modifier("A crippled limb", -6)


@dataclass(frozen=True)
class Treatment(Block):
    """What every kind of healing has in common."""

    kind: str
    risky: bool = True

    def _count(self, feat: Feat, what: str) -> int:
        return feat.play.tallied(f"{what} {self.kind} {feat.subject.id}")

    def _add(self, feat: Feat, what: str) -> None:
        id, until = f"{what} {self.kind} {feat.subject.id}", feat.play.clock.now + DAY
        feat.play.draft.put(Tally(id, self._count(feat, what) + 1, until))

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        if senseless := effects.with_status(feat.play, feat.subject.id, *SENSELESS):
            secret = all(effect.hidden for effect in senseless)
            if not (secret and feat.play.for_players):
                yield Modifier("Subject unconscious", -2, secret)
        yield Modifier("Healed within a day", -3 * self._count(feat, "healed"))

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        self._add(feat, "healed")
        self._add(feat, "treated")

    def failed(self, feat: Feat) -> None:
        play, who, patient = feat.play, feat.actor.id, feat.subject.id
        physician = sheet_of(feat.actor.character).skills.get("physician", 0) >= SKILLED_PHYSICIAN
        harms = feat.botched and not (physician and not self._count(feat, "treated"))
        self._add(feat, "treated")
        text = "{0}'s Healing goes badly wrong." if harms and self.risky else "{0}'s Healing fails."
        play.note(text, who, tone="bad")
        if self.risky:
            fatigue = roll_dice(play, who, "FP lost", PlainDice(1))
            damage = roll_dice(play, who, "Damage", PlainDice(1), victim=patient) if harms else 0
            tire(play, who, fatigue, "failed Healing")
            injure(play, patient, damage, "botched Healing")

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        if self.risky and outlook.results:
            fails = 1 - outlook.wins[feat.subject.id].chance
            for fp in range(1, 7):
                outlook.tire(fp, fails / 6, "1d FP if it fails" * (fp == 1))


def _spare_fp(feat: Feat) -> int:
    """What leaves the healer 1 FP, once the attempt itself is paid for."""
    return max(1, feat.play.resource(feat.actor.id, "fp") - sum(feat.costs.values()) - 1)


def _at_most(feat: Feat, wanted: int, needed: int) -> int:
    """The players' preview must not measure an NPC's hurts."""
    return min(wanted, needed) if feat.knows(feat.subject.id) else wanted


def _missing(feat: Feat) -> int:
    return max(0, max_hp(feat.subject.character) - feat.play.resource(feat.subject.id, "hp"))


def _ready_limbs(feat: Feat) -> list[Effect]:
    """Crippled limbs whose HP are all healed. One that the GM marked needs full HP."""
    limbs = effects.of_kind(feat.play, feat.subject.id, CRIPPLED)
    return [limb for limb in limbs if not (_missing(feat) and limb.data.get("unhealed", 1))]


class Mend(Block):
    heals = True
    fields = (Number("hp", "HP to heal (all that FP allow, if empty)", low=1, whole=True),)

    def require(self, feat: Feat) -> None:
        if not _missing(feat) and not feat.play.has(feat.subject.id, "bleeding"):
            raise NotAllowed(f"{feat.subject.name} is unhurt.")

    def price(self, feat: Feat) -> int:
        return _at_most(feat, int(feat.options.get("hp", _spare_fp(feat))), _missing(feat))

    def describe(self, feat: Feat) -> str:
        about = "" if feat.knows(feat.subject.id) else "up to "
        return f"Heals {about}{feat.price} HP. A failure costs 1d FP instead."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play, patient = feat.play, feat.subject.id
        waiting = {limb.id for limb in _ready_limbs(feat)}
        restore(play, patient, feat.price, "Healing")
        effects.end(play, effects.of_kind(play, patient, BLEEDING), "expired")
        assert feat.activation is not None
        check = feat.activation.check
        plain = tuple(modifier for modifier in check.modifiers if modifier != EXTRA_EFFORT)
        check = structs.replace(check, label="Healing for the limb", modifiers=(*plain, LIMB))
        for limb in _ready_limbs(feat):
            if limb.id in waiting:
                continue
            if passes(play, check):
                effects.end(play, [limb], "expired")
            else:
                retry = force.feat_id(feat.actor.id, "healing.crippling", feat.subject.character)
                force.note_attempt(play, retry, contested=False, success=False)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        play, user, busy = occasion.play, occasion.user, bool(occasion.company.foes)
        hurt = partial(need_of_healing, play, busy)
        fp = play.resource(user.id, "fp")
        untiring = fp - ceil(max_fp(user.character) / 3)
        if fp > 1:
            yield Idea({}, "friend", extras=[{"hp": untiring}] * (untiring > 0), ease=hurt)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        outlook.details.append(f"{feat.price} HP")
        outlook.heal(feat.subject, outlook.wins[feat.subject.id].chance, feat.price)


class Repair(Block):
    heals = True

    def require(self, feat: Feat) -> None:
        name = feat.subject.name
        if _ready_limbs(feat):
            return
        if feat.play.has(feat.subject.id, "crippled"):
            raise NotAllowed(f"Heal all the HP of {name}'s crippling injury first.")
        if feat.play.has(feat.subject.id, "maimed"):
            raise NotAllowed(f"{name}'s crippling is permanent, and beyond Healing.")
        raise NotAllowed(f"{name} has no crippled limb.")

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [LIMB]

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        effects.end(feat.play, _ready_limbs(feat)[:1], "expired")

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        return [Idea({}, "friend", ease=lambda one: occasion.play.has(one.id, "crippled"))]

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        outlook.end(feat.subject, outlook.wins[feat.subject.id].chance, _ready_limbs(feat)[:1])


class Purge(Block):
    fields = (Number("rads", "Rads to shed (all that FP allow, if empty)", low=1, whole=True),)

    def _rads(self, feat: Feat) -> int:
        """Kept, since the healer has fewer FP by the time that they are shed."""
        wanted = int(feat.options.get("rads", RADS_AN_FP * _spare_fp(feat)))
        dose = feat.play.resource(feat.subject.id, "rads")
        return feat.keep(self, lambda: _at_most(feat, wanted, dose))

    def require(self, feat: Feat) -> None:
        if not feat.play.resource(feat.subject.id, "rads"):
            raise NotAllowed(f"{feat.subject.name} has no rads. The GM can add them.")

    def price(self, feat: Feat) -> int:
        return -(-self._rads(feat) // RADS_AN_FP)

    def describe(self, feat: Feat) -> str:
        about = "" if feat.knows(feat.subject.id) else "up to "
        return f"Sheds {about}{self._rads(feat)} rads. A failure costs 1d FP instead."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        feat.play.change(feat.subject.id, "rads", -self._rads(feat), "Healing")


class Cure(Block):
    """Costs twice its penalty."""

    def penalty(self, feat: Feat) -> Modifier:
        raise NotImplementedError

    def cured(self, feat: Feat) -> list[Effect]:
        raise NotImplementedError

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [self.penalty(feat)]

    def price(self, feat: Feat) -> int:
        return max(1, -2 * self.penalty(feat).value)

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        if cured := self.cured(feat):
            effects.end(feat.play, cured, "dismissed")
        else:
            feat.play.note("{0} is cured.", feat.subject.id, tone="good")

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        outlook.end(feat.subject, outlook.wins[feat.subject.id].chance, self.cured(feat))


class CureDisease(Cure):
    fields = (Number("modifier", "The disease: +1 for a cold, to −15", 0, -15, 1, whole=True),)

    def penalty(self, feat: Feat) -> Modifier:
        return Modifier("The disease", feat.attempt.whole("modifier"))

    def cured(self, feat: Feat) -> list[Effect]:
        return effects.of_kind(feat.play, feat.subject.id, DISEASED)


class CureAffliction(Cure):
    heals = True
    fields = (
        Pick(
            "affliction",
            "Affliction",
            {"worst": "The worst that they have"}
            | {id: affliction.condition.name for id, affliction in BY_STATUS.items()}
            | {BLINDED.id: BLINDED.name},
        ),
        Number("percent", "Or one worth (% as an enhancement)", high=1000, whole=True),
    )

    def _worst(self, feat: Feat) -> tuple[int, str]:
        chosen = feat.attempt.text("affliction")
        found = [
            (kind.affliction, kind.id)
            for effect, kind in conditions_on(feat.play, feat.subject.id)
            if kind.affliction is not None and chosen in ("worst", feat.play.status_of(effect))
        ]
        if not found:
            raise NotAllowed(f"{feat.subject.name} has no such affliction.")
        return max(found)

    def penalty(self, feat: Feat) -> Modifier:
        percent = feat.options["percent"] if "percent" in feat.options else self._worst(feat)[0]
        return Modifier(f"An affliction worth +{percent:g}%", -(int(percent) // 50))

    def cured(self, feat: Feat) -> list[Effect]:
        if "percent" in feat.options:
            return []
        return feat.keep(self, list)

    def require(self, feat: Feat) -> None:
        if "percent" not in feat.options:
            condition = feat.play.game.conditions[self._worst(feat)[1]]
            feat.keep(self, lambda: effects.of_kind(feat.play, feat.subject.id, condition))

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        def worst(one: Figure) -> float:
            return max(
                (kind.affliction or 0 for kind in kinds_on(occasion.play, one.id)), default=0
            )

        return [Idea({}, "friend", ease=worst)]


def _mode(id: str, label: str, cure: Block, treatment: Treatment) -> Mode:
    common = (Physiology(), Slow(), Patience(), Willing(or_helpless=True))
    blocks = (Living(), cure, treatment, *common)
    aim = Touched(or_self=True)
    return Mode(id, label, aim, blocks, own_feat=not treatment.risky, tells_failure=True)


HEALING = Skill(
    "healing",
    "Healing",
    "Heal wounds, radiation, disease or an affliction, by touch.",
    (
        _mode("injury", "Heal an injury", Mend(), Treatment("injury")),
        _mode("crippling", "Repair a crippled limb", Repair(), Treatment("limb", risky=False)),
        _mode("radiation", "Heal radiation", Purge(), Treatment("radiation")),
        _mode("disease", "Cure a disease", CureDisease(), Treatment("disease")),
        _mode("affliction", "Cure an affliction", CureAffliction(), Treatment("affliction")),
    ),
    Manual(
        "It takes 20 seconds less the skill, and is at −2 on someone unconscious. With no target"
        " the user heals themselves. Each FP heals 1 HP or 10 rads, and any healing stops"
        " bleeding. A disease or an affliction costs twice its penalty, at least 1 FP. An"
        " affliction is at −1 for each full 50% that it is worth. Failure costs 1d FP, and"
        " critical failure also does 1d damage, unless the user has Physician 15 and it is the"
        " day's first try. Each success of one kind on one subject is −3 until a day has passed"
        " since the last. When a lasting crippling's HP are all healed, a second roll at −6"
        " repairs the limb.",
        "The modifiers for a disease and for alien physiology, and the worth of an affliction that"
        " Kyberlink does not know.",
        "It never heals or charges for more than is missing. The −3 counts healings by anyone. The"
        " damage of a critical failure ignores DR. A friend is taken to be willing, and anyone else"
        " is asked. The roll for a limb costs nothing, and can be tried again by itself as a"
        " repeated attempt. Curing terrible pain, a daze, retching or blindness is at −1; agony,"
        " choking, ecstasy or a seizure −2; paralysis or sleep −3; unconsciousness −4; a coma −5;"
        " and a heart attack −6.",
    ),
    needs=Needs(("body_control",)),
    side="light",
)
