"""Blocks with a figure that a built-in skill works out for itself, and a table's skill states."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from ...core.errors import NotAllowed
from ...core.play import Figure
from ...core.prospects import Idea
from ...core.records import Character, Effect, Value
from ...core.rolling.dice import PlainDice
from ..afflictions import BY_STATUS
from ..blocks import Attack
from ..conditions import GONE, GurpsCondition
from ..durations import Grant, Inflict, Maintain, lay_on
from ..feat import Feat
from ..fighting.feats import Occasion
from ..fighting.lasting import Lasting, usual_change
from ..fighting.mettle import need_of_healing
from ..fighting.outlook import Outlook
from ..fighting.prowess import CARBINE, SOLDIER, SOLDIERS_DR, against_a_soldier, worth
from ..fighting.suffering import by_dice, by_hit
from ..maintenance import fell
from ..mending import restore
from ..modifiers import TOO_SLOW
from ..rolls import roll_dice
from ..skill import Block, Win
from ..weapons import Damage
from ..wounds import Hit, basic_damage, wound


@dataclass(frozen=True)
class Own(GurpsCondition):
    """A table's own condition."""

    dr: int = 0


class _Armoring(Lasting):
    """The rules look for DR in an effect's data."""

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"dr": self._dr} if self._dr else {}

    @property
    def _dr(self) -> int:
        return self.condition.dr if isinstance(self.condition, Own) else 0

    @cached_property
    def _usual(self) -> float:
        return sum(usual_change(self.condition)) + self._dr / CARBINE


class _Afflicting(Lasting):
    """The Basic Set's afflictions have their own way of setting in."""

    def lay(self, feat: Feat, win: Win, seconds: int | None) -> None:
        status = self.condition.status
        if affliction := BY_STATUS.get(status.id if status else ""):
            affliction.inflict(feat.play, win.subject, seconds, feat.actor.id)
        else:
            lay_on(feat, self.condition, win.subject, seconds, self.remember(feat, win))


class ByTheMargin(_Armoring, _Afflicting, Inflict):
    pass


class ForATime(_Armoring, _Afflicting, Grant):
    def describe(self, feat: Feat) -> str:
        lasting = f"It lasts {self.lasts:,} s." if self.lasts else "It lasts until it is ended."
        return f"{super().describe(feat)} {lasting}"

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        super().apply(feat, [win for win in wins if not feat.play.has(win.subject.id, *GONE)])


class WhileKeptUp(_Armoring, Maintain):
    def take_hold(self, feat: Feat, hold: Effect) -> None:
        if self.condition.stops_actions:
            fell(feat.play, hold.subject)


@dataclass(frozen=True)
class Costs(Block):
    fp: int
    only_if_it_works: bool

    def cost(self, feat: Feat) -> int:
        return 0 if self.only_if_it_works else self.fp

    def price(self, feat: Feat) -> int:
        return self.fp if self.only_if_it_works else 0


@dataclass(frozen=True)
class Takes(Block):
    time: int

    def seconds(self, feat: Feat) -> int:
        return self.time

    def shape(self, occasion: Occasion, idea: Idea) -> Iterable[Idea]:
        return () if self.time > TOO_SLOW and occasion.company.foes else [idea]


@dataclass(frozen=True)
class Wounds(Attack):
    """One roll of damage, which each subject suffers in full."""

    damage: Damage
    ignores_dr: bool

    def _hit(self, cause: str, user: Figure | None = None) -> Hit:
        origin = user.token if user else None
        return Hit(self.damage, cause, origin=origin, dr=0 if self.ignores_dr else None)

    def describe(self, feat: Feat) -> str:
        if self.ignores_dr:
            return f"{self.damage} damage, which armour does not stop."
        return f"{self.damage} damage."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        hit = self._hit(feat.skill.name, feat.actor)
        total = roll_dice(feat.play, feat.actor.id, "Damage", self.damage.dice)
        for win in wins:
            wound(feat.play, win.subject, basic_damage(hit, total), hit)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        hit = self._hit("")
        return [Idea({}, "foe", ease=lambda one: worth(by_hit(occasion.play, one.character, hit)))]

    def menace(self, user: Character, level: int) -> float:
        armours = (0,) if self.ignores_dr else (0, int(SOLDIERS_DR / self.damage.divisor))
        hurt = sum(worth(by_dice(SOLDIER, self._hit(""), dr)) for dr in armours) / len(armours)
        return against_a_soldier(level).chance * hurt

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        super().expect(feat, outlook)
        for subject in feat.subjects:
            chance = outlook.before * outlook.wins[subject.id].chance
            outlook.hurt(subject, chance, by_hit(feat.play, subject.character, self._hit("")))


@dataclass(frozen=True)
class Restores(Block):
    """One roll of HP, which each subject regains."""

    dice: PlainDice

    heals = True

    def require(self, feat: Feat) -> None:
        for subject in () if feat.mode.aim.area else feat.subjects:
            if feat.play.has(subject.id, *GONE):
                raise NotAllowed(f"{subject.name} is past healing.")

    def describe(self, feat: Feat) -> str:
        return f"Heals {self.dice} HP, and at least 1."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        hp = max(1, roll_dice(feat.play, feat.actor.id, "Healing", self.dice))
        for win in wins:
            if not feat.play.has(win.subject.id, *GONE):
                restore(feat.play, win.subject.id, hp, feat.skill.name)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        play, busy = occasion.play, bool(occasion.company.foes)
        hurt = partial(need_of_healing, play, busy)
        if occasion.mode.aim.on_self:
            return [Idea({}, "nobody")] if hurt(occasion.user) else []
        return [Idea({}, "friend", ease=hurt)]

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        hp = max(1, 3.5 * self.dice.count + self.dice.adds)
        for subject in feat.subjects:
            outlook.heal(subject, outlook.before * outlook.wins[subject.id].chance, hp)
