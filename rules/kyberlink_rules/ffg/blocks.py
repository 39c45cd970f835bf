"""What powers do: harm, heal, put a condition on, commit dice, or bring news for the GM."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..core import effects
from ..core.errors import NotAllowed
from ..core.fields import Field, Text
from ..core.play import Figure, Play
from ..core.prospects import FOR_GOOD, Options, Toll
from ..core.records import Due, Value
from . import force, harm
from .conditions import GONE, ROUND, FfgCondition
from .dice import counted
from .feat import Feat
from .fights import swaying
from .fights.health import Loss, room_of
from .fights.ideas import is_up
from .fights.outlook import Outlook
from .sheet import settings_of, type_of
from .use import Block, Dues, Form, Hints, Means, Result

SETBACK_OF_AN_INJURY = swaying.Change(-0.05)  # a guess, since the table of them is the GM's
ONLY_ITS_RIDERS = 0.03  # the ease of a condition that would itself change nothing

Amount = Callable[[Feat], int]
Facts = Callable[[Feat, Result], Mapping[str, Value]]
Until = Callable[[Feat, Figure], Due | None]


def rounds(feat: Feat, number: int) -> Due:
    return effects.after(feat.play, number * ROUND, feat.actor.id)


def until_next_turn(feat: Feat, subject: Figure) -> Due:
    return rounds(feat, 1)


def through_next_turn(feat: Feat, subject: Figure) -> Due:
    return effects.end_of_next_turn(feat.play, feat.actor.id)


def through_their_turn(feat: Feat, subject: Figure) -> Due:
    return effects.end_of_next_turn(feat.play, subject.id)


def for_the_encounter(feat: Feat, subject: Figure) -> None:
    return None


@dataclass(frozen=True)
class Inflict(Block):
    """Put a condition on each subject."""

    condition: FfgCondition
    phrase: str  # with {} for their names
    until: Until = through_next_turn
    facts: Facts = lambda feat, result: {}
    first_only: bool = False
    brief: bool = False  # committed dice do not prolong it
    pulse: Until | None = None  # when it first acts by itself

    def conditions(self) -> Iterable[FfgCondition]:
        return [self.condition]

    def describe(self, feat: Feat) -> str:
        return self.phrase.format(feat.name_of(feat.named[0]) if self.first_only else feat.names)

    def apply(self, feat: Feat, result: Result) -> None:
        for subject in feat.subjects[: 1 if self.first_only else None]:
            if not feat.play.has(subject.id, *GONE):
                ends, facts = self.until(feat, subject), self.facts(feat, result)
                pulse = self.pulse(feat, subject) if self.pulse else None
                feat.begin(self.condition, subject, ends, facts, pulse=pulse, brief=self.brief)

    def bears(self) -> bool:
        return self.condition.bears

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        kind = self.condition
        if not is_up(play, target):
            return 0
        if not all(swaying.is_lapsing(play, e) for e in effects.of_kind(play, target.id, kind)):
            return ONLY_ITS_RIDERS
        if (kind.stops or kind.beguiles) and swaying.is_idle(play, target.id):
            return ONLY_ITS_RIDERS
        return 0.4 + swaying.stranded(play, target) if kind.stops == ("maneuver",) else 1

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        for subject in feat.subjects[: 1 if self.first_only else None]:
            ends, facts = self.until(feat, subject), self.facts(feat, outlook.result)
            outlook.begin(self.condition, subject, ends, facts, brief=self.brief)


@dataclass(frozen=True)
class Commit(Block):
    """An ongoing effect on the user, which needs no roll."""

    condition: FfgCondition
    phrase: str
    dice: Amount = lambda feat: 1
    facts: Facts = lambda feat, result: {}

    def conditions(self) -> Iterable[FfgCondition]:
        return [self.condition]

    def require(self, feat: Feat) -> None:
        if effects.of_kind(feat.play, feat.actor.id, self.condition):
            raise NotAllowed(f"{feat.actor.name} is keeping that up already.")

    def dues(self, feat: Feat) -> Dues:
        return Dues(self.dice(feat))

    def describe(self, feat: Feat) -> str:
        return self.phrase

    def apply(self, feat: Feat, result: Result) -> None:
        feat.begin(self.condition, feat.actor, data=self.facts(feat, result))

    def bears(self) -> bool:
        return self.condition.bears

    def occasions(self, play: Play, user: Figure, form: Form) -> Sequence[Options]:
        idle = not effects.of_kind(play, user.id, self.condition)
        return [{}] if idle and force.available(play, user.character) else []

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        outlook.begin(self.condition, feat.actor, facts=self.facts(feat, outlook.result))


@dataclass(frozen=True)
class Strain(Block):
    """It ignores soak, even for those who take it as wounds."""

    amount: Amount

    hostile = True

    def describe(self, feat: Feat) -> str:
        return f"inflict {self.amount(feat)} strain on {feat.names}"

    def apply(self, feat: Feat, result: Result) -> None:
        for subject in feat.subjects:
            harm.strain(feat.play, subject.id, self.amount(feat), feat.title)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        for subject in feat.subjects:
            outlook.hurt(subject, Loss(1, strain=self.amount(feat)))


@dataclass(frozen=True)
class Wound(Block):
    """It ignores soak."""

    amount: Amount

    hostile = True

    def describe(self, feat: Feat) -> str:
        return f"inflict {counted(self.amount(feat), 'wound')} on {feat.names}"

    def apply(self, feat: Feat, result: Result) -> None:
        amount = self.amount(feat)
        for subject in feat.subjects:
            result.wounds[subject.id] = harm.wound(feat.play, subject.id, amount, feat.title)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        amount = self.amount(feat)
        for subject in feat.subjects:
            outlook.hurt(subject, Loss(1, amount))
            outlook.result.wounds[subject.id] = amount


@dataclass(frozen=True)
class Heal(Block):
    amount: Amount

    def describe(self, feat: Feat) -> str:
        return f"heal {counted(self.amount(feat), 'wound')} of {feat.names}"

    def apply(self, feat: Feat, result: Result) -> None:
        for subject in feat.subjects:
            result.wounds[subject.id] = harm.heal(
                feat.play, subject.id, "wounds", self.amount(feat)
            )
            if not result.wounds[subject.id]:
                feat.play.note("{0} has no wounds that this heals.", subject.id)

    def ease(self, play: Play, form: Form, target: Figure) -> float:
        """Of the fallen, those who are nearest to coming round."""
        wounds, room = play.resource(target.id, "wounds"), room_of(play, target.character)
        return min(1, wounds / 5) if room.wounds > 0 else 4 / (2 - room.wounds)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        for subject in feat.subjects:
            outlook.result.wounds[subject.id] = outlook.heal(subject, self.amount(feat))


@dataclass(frozen=True)
class Critical(Block):
    """A Critical Injury for the first subject."""

    why: str
    bonus: Callable[[Feat, Result], int]

    def describe(self, feat: Feat) -> str:
        return f"inflict a Critical Injury on {feat.name_of(feat.named[0])}"

    def apply(self, feat: Feat, result: Result) -> None:
        harm.critical(feat.play, feat.subjects[0].id, self.bonus(feat, result), self.why)

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        victim = feat.subjects[0]
        if type_of(victim.character) == "minion":
            wounds = feat.play.resource(victim.id, "wounds") + outlook.result.wounds.get(
                victim.id, 0
            )
            outlook.hurt(victim, Loss(1, harm.a_member(victim.character, wounds)))
        else:
            outlook.sway(victim, SETBACK_OF_AN_INJURY, FOR_GOOD)


@dataclass(frozen=True)
class Conflict(Block):
    amount: int = 1

    def apply(self, feat: Feat, result: Result) -> None:
        harm.gain_conflict(feat.play, feat.actor.id, self.amount)

    def failed(self, feat: Feat, result: Result) -> None:
        if settings_of(feat.play).conflict_for_trying:
            self.apply(feat, result)

    def bears(self) -> bool:
        return False

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        counts = type_of(feat.actor.character) == "pc"
        deed = "" if feat.sheet.dark_side else "a dark deed"
        words = counted(self.amount, "Conflict") if counts else deed
        outlook.tolls.append(Toll(words, dark=1))


@dataclass(frozen=True)
class Tell(Block):
    """What the rules leave to the table. In the texts, {0} is the user and {1} a subject."""

    phrase: str  # with {} for their names
    news: str
    question: str = ""  # for the GM alone

    def describe(self, feat: Feat) -> str:
        return self.phrase.format(feat.names)

    def apply(self, feat: Feat, result: Result) -> None:
        for subject in feat.subjects or (feat.actor,):
            feat.play.note(self.news, feat.actor.id, subject.id, tone="good")
            if self.question:
                feat.play.note(self.question, feat.actor.id, subject.id, secret=True)


@dataclass(frozen=True)
class Words(Block):
    """The user's own words, for the card."""

    label: str
    usual: str = ""  # an NPC's, in a fight

    def hints(self, form: Form, means: Means) -> Hints:
        return Hints({"words": self.usual} if self.usual else {})

    def offers(self, form: Form) -> Iterable[Field]:
        return [Text("words", self.label)]

    def apply(self, feat: Feat, result: Result) -> None:
        if words := feat.attempt.text("words"):
            feat.play.note("{label}: {words}", feat.actor.id, label=self.label, words=words)
