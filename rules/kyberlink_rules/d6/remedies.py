"""The consequences that do their subject good."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..core import effects
from ..core.names import listed
from ..core.play import Figure, Play
from ..core.prospects import Mend, Result, Sway
from . import boons, harm, healing, sparring, wounds
from .actions import Action
from .consequences import Chance, Consequence
from .fighters import Mark, fighter_of
from .wounds import Injury

A_STUN = 0.2  # of someone's menace


@dataclass(frozen=True)
class Heal(Consequence):
    levels: int = 1

    serves = "friend"

    def _healed(self, wound: Injury | None) -> Injury | None:
        for _ in range(self.levels):
            wound = healing.RECOVERIES[wound].better if wound else None
        return wound

    def describe(self, action: Action) -> str:
        return f"It heals {self.levels} level{'s' * (self.levels > 1)} of a wound."

    def suits(self, play: Play, subject: Figure) -> bool:
        return wounds.wound_of(play, subject.id) in healing.RECOVERIES

    def expect(self, action: Action, subject: Figure, chance: Chance) -> Iterable[Result]:
        play, who = action.play, subject.id
        if not self.suits(play, subject):
            return ()
        whole = fighter_of(play, subject.character)._replace(marks=())

        def toughness(wound: Injury | None) -> float:
            able = harm.STEPS[wound] < harm.OUT
            return sparring.toughness(whole.given(Mark(wound)) if wound else whole) * able

        wound = wounds.wound_of(play, who)
        before, after = toughness(wound), toughness(self._healed(wound))
        gain = after - before if after else healing.A_LIFE
        return [Mend(who, chance(0) * gain, chance(0) * bool(after and not before))]

    def apply(self, action: Action, subject: Figure, margin: int) -> None:
        play = action.play
        if self.suits(play, subject):
            wounds.set_wound(play, subject, self._healed(wounds.wound_of(play, subject.id)))
        else:
            play.note("{0} has no wound that this heals.", subject.id)


@dataclass(frozen=True)
class Cure(Consequence):
    statuses: Sequence[str]

    serves = "friend"

    def describe(self, action: Action) -> str:
        return f"It ends: {listed(action.play.game.statuses[id].name for id in self.statuses)}."

    def suits(self, play: Play, subject: Figure) -> bool:
        return play.has(subject.id, *self.statuses)

    def expect(self, action: Action, subject: Figure, chance: Chance) -> Iterator[Result]:
        play, who = action.play, subject.id
        ended, wound = [id for id in self.statuses if play.has(who, id)], wounds.wound_of(play, who)
        if "unconscious" in ended and harm.STEPS[wound] < harm.OUT:
            yield boons.revival(play, subject, chance(0), wound or "stunned")
        elif "stunned" in ended:
            yield Sway(who, chance(0), 1, A_STUN)

    def apply(self, action: Action, subject: Figure, margin: int) -> None:
        play, who = action.play, subject.id
        tally = effects.of_kind(play, who, wounds.TALLIED) * ("stunned" in self.statuses)
        effects.end(play, [*effects.with_status(play, who, *self.statuses), *tally], "dismissed")
