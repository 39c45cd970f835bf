"""The things that several powers do."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from ..core import effects
from ..core.errors import NotAllowed
from ..core.fields import Flag
from ..core.play import Figure, Play
from ..core.prospects import Options, Result
from ..core.records import Due, Effect, Value
from . import boons, keeping, rounds
from .ability import Block, Mode, Way, Win
from .conditions import D6Condition, is_gone
from .consequences import Consequence, Injure
from .feat import Feat


def keep_up_field(usually: bool = False) -> Flag:
    return Flag("keep_up", "Keep it up", suggested=usually)


class Grant(Block):
    """A condition on each subject, for so many rounds. It replaces the user's earlier one."""

    least = 0  # margin

    def __init__(self, condition: D6Condition, rounds: int = 1) -> None:
        self.condition, self.rounds = condition, rounds

    def conditions(self) -> Iterable[D6Condition]:
        return [self.condition]

    def describe(self, feat: Feat) -> str:
        return self.condition.status.summary if self.condition.status else ""

    def data(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {}

    def detail(self, feat: Feat, win: Win) -> str:
        return ""

    def ends(self, feat: Feat, win: Win) -> Due | None:
        if self.rounds == 1:
            return rounds.end(feat.play)
        return effects.after(feat.play, rounds.SECONDS * self.rounds, feat.actor.id)

    def bearers(self, feat: Feat) -> Sequence[Figure]:
        return feat.subjects

    def begun(self, feat: Feat, win: Win, effect: Effect) -> None:
        """What follows at once."""

    def choices(self) -> Iterable[Options]:
        """Its options, for each use that is worth weighing in a fight."""
        return [{"keep_up": True} if self.keepable else {}]

    def ways(self, play: Play, user: Figure, mode: Mode) -> Iterable[Way]:
        aims = boons.aims_for(play, user, self.condition, others=mode.aim.takes_targets)
        readies = not (mode.aim.takes_targets or self.condition.numbs or self.condition.foresees)
        return [Way(aim, options, readies) for aim in aims for options in self.choices()]

    def suits(self, play: Play, subject: Figure) -> bool:
        return boons.would_tell_on(play, subject, self.condition)

    def expect(self, feat: Feat) -> Iterable[Result]:
        for bearer in self.bearers(feat):
            win, kept = feat.likely_win(bearer), self.keepable and feat.keeps_up
            ends = None if kept else self.ends(feat, win)
            effect = boons.supposed(feat, self.condition, bearer, self.data(feat, win), ends, kept)
            yield from boons.results_of(feat, effect, feat.likelihood(bearer, self.least))

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        for win in self.enough(feat, wins):
            self.grant(feat, win, None)

    def enough(self, feat: Feat, wins: Sequence[Win]) -> list[Win]:
        """An earlier block may have killed a subject."""
        there = (w for w in wins if feat.mode.aim.dead_too or not is_gone(feat.play, w.subject.id))
        return [win for win in there if win.margin >= self.least]

    def grant(self, feat: Feat, win: Win, parent: Effect | None) -> None:
        play, user = feat.play, feat.actor.id
        earlier = effects.of_kind(play, win.subject.id, self.condition)
        effect = effects.begin(
            play,
            self.condition,
            win.subject,
            source=user,
            power=feat.attempt.power.id,
            parent=parent,
            ends=None if parent else self.ends(feat, win),
            data=self.data(feat, win),
            detail=self.detail(feat, win),
        )
        effects.end(play, [e for e in earlier if e.source == user], "expired", quietly=True)
        self.begun(feat, win, effect)


class Keep(Grant):
    """A condition that lasts for this round, or for as long as it is kept up."""

    keepable = True
    again = False  # using it while it is up repeats `begun`, with no roll

    def __init__(self, condition: D6Condition, *, usually: bool = False) -> None:
        super().__init__(condition)
        self.fields = (keep_up_field(usually),)

    def holds(self, feat: Feat) -> list[Effect]:
        power = feat.attempt.power.id
        holds = (keeping.hold_on(feat.play, feat.actor, power, one) for one in self.bearers(feat))
        return [hold for hold in holds if hold]

    def needs_no_roll(self, feat: Feat) -> bool:
        return self.again and bool(self.holds(feat))

    def require(self, feat: Feat) -> None:
        if self.holds(feat) and not self.again:
            on = " on that target" * bool(self.bearers(feat)[0].id != feat.actor.id)
            raise NotAllowed(f"{feat.actor.name} is keeping {feat.title} up{on} already.")

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        if feat.going_on:
            self.begun(feat, wins[0], self.holds(feat)[0])
            return
        power, wins = feat.attempt.power.id, self.enough(feat, wins)
        parent = keeping.keep_up(feat.play, feat.actor, power) if wins and feat.keeps_up else None
        for win in wins:
            self.grant(feat, win, parent)


class Care(Block):
    """One that is for whichever friend it suits, or else for the user."""

    def ways(self, play: Play, user: Figure, mode: Mode) -> Iterable[Way]:
        if mode.aim.takes_targets:
            return [Way("friend")]
        return [Way("nobody")] * self.suits(play, user)


class Assault(Block):
    """One that is for foes, whatever its options."""

    def ways(self, play: Play, user: Figure, mode: Mode) -> Iterable[Way]:
        return [Way("foe")]


class Bring(Block):
    """A consequence for each subject, where the margin is at `least` so much."""

    def __init__(self, consequence: Consequence, least: int = 0) -> None:
        self.consequence, self.least = consequence, least

    def require(self, feat: Feat) -> None:
        self.consequence.require(feat)

    def describe(self, feat: Feat) -> str:
        return self.consequence.told(feat, self.least)

    def ways(self, play: Play, user: Figure, mode: Mode) -> Iterable[Way]:
        aims = self.consequence.aims(play, user, others=mode.aim.takes_targets)
        return [Way(aim) for aim in aims]

    def suits(self, play: Play, subject: Figure) -> bool:
        return self.consequence.suits(play, subject)

    def expect(self, feat: Feat) -> Iterable[Result]:
        for subject in feat.subjects:
            yield from self.consequence.expect(feat, subject, partial(self._chance, feat, subject))

    def _chance(self, feat: Feat, subject: Figure, margin: int) -> float:
        return feat.likelihood(subject, max(margin, self.least))

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        for win in wins:
            if win.margin >= self.least:
                self.consequence.apply(feat, win.subject, win.margin)


class InjureByMargin(Bring):
    def __init__(self) -> None:
        super().__init__(Injure())


class Tell(Block):
    """A result that is only words. `{0}` is the user."""

    def __init__(self, text: str) -> None:
        self.text = text

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        feat.play.note(self.text, feat.actor.id, tone="good")
