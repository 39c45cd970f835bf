"""What a win does to one subject there and then. The powers of both rulesets are made of these."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from msgspec.structs import replace

from ..core import effects
from ..core.errors import NotAllowed
from ..core.places import motion
from ..core.play import Figure, Play
from ..core.prospects import Result
from ..core.records import Due
from . import boons, harm, points, rounds, wounds
from .actions import Action
from .codes import Code
from .conditions import FELLED, PRONE, UNCONSCIOUS, D6Condition, can_resist, let_go
from .damage import Hit, suffer
from .efforts import Source
from .rolls import ability, pooled, resisting, skill_roll, total_of
from .skills import title_of
from .wounds import Injury

# That it works on the subject, with at least this margin.
Chance = Callable[[int], float]


class Consequence:
    serves: ClassVar[Literal["foe", "friend"] | None] = None  # if it matters in a fight

    def require(self, action: Action) -> None:
        """Refuse an action that cannot be tried."""

    def describe(self, action: Action) -> str:
        return ""

    def told(self, action: Action, least: int) -> str:
        """Where it takes a margin of at `least` so much."""
        words = self.describe(action)
        return f"{words} That takes a margin of {least}." if words and least else words

    def aims(self, play: Play, user: Figure, *, others: bool) -> Sequence[boons.Aim]:
        if others:
            return [self.serves] if self.serves else []
        return ["nobody"] if self.serves == "friend" and self.suits(play, user) else []

    def suits(self, play: Play, subject: Figure) -> bool:
        return True

    def expect(self, action: Action, subject: Figure, chance: Chance) -> Iterable[Result]:
        return ()

    def apply(self, action: Action, subject: Figure, margin: int) -> None:
        raise NotImplementedError


class OfSkill(NamedTuple):
    """A die of damage for each so many of the user's."""

    skill: str
    per: int = 1


@dataclass(frozen=True)
class Damage(Consequence):
    dice: Code | OfSkill | int
    energy: bool = False
    armor: Literal["counts", "ignored"] = "counts"
    stunning: bool = False
    at_least: Injury | None = None
    resisted_with: str | None = None  # in place of Strength

    serves = "foe"

    def _sources(self, action: Action, dice: Code | OfSkill) -> Sequence[Source]:
        if isinstance(dice, Code):
            return [Source(action.title, dice)]
        whole = ability(action.play, action.actor.id, action.task(dice.skill))
        label = f"1D for each {dice.per}D of {title_of(dice.skill)}"
        return whole if dice.per == 1 else [Source(label, Code(total_of(whole).dice // dice.per))]

    def require(self, action: Action) -> None:
        if isinstance(self.dice, OfSkill) and total_of(self._sources(action, self.dice)).dice < 1:
            least = f"{self.dice.per}D of {title_of(self.dice.skill)}"
            raise NotAllowed(f"{action.title} does no damage with less than {least}.")

    def _hit(self, action: Action, victim: Figure) -> Hit:
        play, targets = action.play, [one.id for one in action.attempt.targets]
        hit = Hit(0, self.energy, self.armor, self.stunning, self.at_least)
        if self.resisted_with and can_resist(play, victim):
            bearing = skill_roll(play, victim.id, resisting(self.resisted_with))
            hit = replace(hit, resisted_by=bearing)
        if isinstance(self.dice, int):
            return replace(hit, damage=self.dice)
        # Each roll has its own question about Character Points, which its label tells apart.
        place = targets.index(victim.id) + 1 if victim.id in targets[1:] else 0
        label, sources = f"Damage {place}" if place else "Damage", self._sources(action, self.dice)
        return replace(hit, damage=pooled(play, action.actor.id, label, sources, points.MOST))

    def describe(self, action: Action) -> str:
        hit = self._hit(action, action.actor)
        if self.resisted_with:
            return f"It does {hit}, against {title_of(self.resisted_with)}."
        return f"It does {hit}." if self.armor == "counts" else f"It does {hit}, ignoring armour."

    def expect(self, action: Action, subject: Figure, chance: Chance) -> Iterable[Result]:
        hurt = harm.of_hit(action.play, subject, self._hit(action, subject))
        return [hurt.on(subject.id, chance(0))]

    def apply(self, action: Action, subject: Figure, margin: int) -> None:
        suffer(action.play, subject, self._hit(action, subject))


@dataclass(frozen=True)
class Injure(Consequence):
    level: Injury | None = None  # with none, it goes by the margin

    serves = "foe"

    def describe(self, action: Action) -> str:
        if self.level:
            return f"It leaves them {self.level.replace('_', ' ')}, with no roll for damage."
        return "The margin is read on the damage table. Strength and armour do not help."

    def expect(self, action: Action, subject: Figure, chance: Chance) -> Iterable[Result]:
        body = harm.body_of(action.play, subject.id)
        if self.level:
            return [harm.of_severity(harm.exactly(self.level), body).on(subject.id, chance(0))]
        return [harm.by_margin(chance, body).on(subject.id)]

    def apply(self, action: Action, subject: Figure, margin: int) -> None:
        wounds.injure(action.play, subject, self.level or wounds.for_excess(margin) or "stunned")


@dataclass(frozen=True)
class Fell(Consequence):
    minutes: int = 0  # unconscious; with none, they are only knocked down

    serves = "foe"

    def _state(self, play: Play) -> tuple[D6Condition, Due]:
        if self.minutes:
            return UNCONSCIOUS, effects.after(play, 60 * self.minutes, None)
        return FELLED if play.clock.combat else PRONE, rounds.end(play)

    def describe(self, action: Action) -> str:
        return f"It knocks out for {self.minutes} min." if self.minutes else "It knocks down."

    def suits(self, play: Play, subject: Figure) -> bool:
        return can_resist(play, subject) and not play.has(subject.id, "unconscious")

    def expect(self, action: Action, subject: Figure, chance: Chance) -> Iterable[Result]:
        kind, ends = self._state(action.play)
        return boons.results_of(action, boons.supposed(action, kind, subject, {}, ends), chance(0))

    def apply(self, action: Action, subject: Figure, margin: int) -> None:
        play, (kind, ends) = action.play, self._state(action.play)
        if self.suits(play, subject) and not effects.of_kind(play, subject.id, kind):
            effects.begin(play, kind, subject, ends=ends, data={"at": play.clock.now})
            if self.minutes:
                let_go(play, subject.id)


@dataclass(frozen=True)
class Shove(Consequence):
    metres: float
    direction: Literal["away", "toward"] = "away"

    def describe(self, action: Action) -> str:
        way = "away from" if self.direction == "away" else "toward"
        return f"It moves them {self.metres:g} m {way} the user."

    def apply(self, action: Action, subject: Figure, margin: int) -> None:
        play, user = action.play, action.actor
        if subject.id == user.id:
            return
        moved, stopped = motion.carry(play, subject, self.metres, self.direction, user.token)
        text = "{0} is moved {m:g} m, as far as a wall." if stopped else "{0} is moved {m:g} m."
        play.note(text, subject.id, m=round(moved, 1))
        play.game.surroundings_changed(play)


@dataclass(frozen=True)
class Report(Consequence):
    """In the texts, {0} is the user and {1} the subject."""

    news: str
    question: str = ""  # for the GM alone

    def apply(self, action: Action, subject: Figure, margin: int) -> None:
        play, about = action.play, (action.actor.id, subject.id)
        if self.news:
            play.note(self.news, *about, tone="good")
        if self.question:
            play.note(
                "The margin is {margin}. " + self.question, *about, margin=margin, secret=True
            )
