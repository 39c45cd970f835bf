"""An effort against a difficulty, against other people's rolls, or against both added up."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..core.attempt import Attempt
from ..core.play import Play
from ..core.rolling.checks import Check, Modifier, PoolCheck
from . import odds, points, spread
from .bidding import ACTING, RESISTING, Bid, promised, with_points
from .codes import LADDERS, LEVELS, Code, Level
from .efforts import Effort, Roll
from .sheet import settings_of
from .skills import title_of
from .word import heeded

TYPICAL = Code(3)  # stands in for an NPC's roll, in a player's odds


def numbers(play: Play) -> Mapping[Level, int]:
    """What each level comes to at this table."""
    return LADDERS[settings_of(play).difficulties]


def difficulty(play: Play, who: str, level: Level, why: str = "") -> Check:
    label = f"{why} ({title_of(level)})" if why else title_of(level)
    return Check(who, label, numbers(play)[level])


def stated(who: str, number: int) -> Check:
    """Named by its level, so that the table sees at once when one is too easy."""
    level = next((level for level, most in LEVELS.items() if number <= most), "heroic")
    return Check(who, title_of(level), number)


def opposed(who: str) -> Check:
    return Check(who, "Opposed", 0)


class Result(NamedTuple):
    total: int
    needed: int  # by the best rival, if there are any
    fixed: int  # the difficulty without them
    rivals: Mapping[str, int]

    def over(self, who: str) -> int:
        """The margin against one character, who may have made no roll."""
        return self.total - self.fixed - self.rivals.get(who, 0)

    @property
    def margin(self) -> int:
        return self.total - self.needed

    @property
    def success(self) -> bool:
        return self.margin >= 0


class Contest(Struct, frozen=True):
    """The effort must match the difficulty plus the best rival's roll: it takes ties."""

    effort: Effort
    difficulty: Check
    rivals: tuple[Effort, ...] = ()
    kind: str = ACTING  # of the question that offers its maker Character Points
    partial: bool = False  # it leaves out something that the viewer does not know
    decides: bool = True  # its action, unless it only stands in the way

    def as_known(self, attempt: Attempt, *, typical: bool = False) -> "Contest":
        """What the viewer of a preview may see."""
        wild = settings_of(attempt.play).wild_one
        rivals = [
            rival if attempt.knows(rival.who) else Roll(rival.who, "", 0, TYPICAL, wild)
            for rival in self.rivals
            if typical or attempt.knows(rival.who)
        ]
        shown = self.difficulty.without_secrets() if attempt.by_player else self.difficulty
        partial = self.partial or shown != self.difficulty or tuple(rivals) != self.rivals
        return replace(self, difficulty=shown, rivals=tuple(rivals), partial=partial)

    def heard(self, play: Play) -> "Contest":
        """With the GM's modifiers, as one of the contests on which the action turns."""
        if play.hearing is None or not self.decides:
            return self
        rivals = tuple(heeded(play, rival, "resistance") for rival in self.rivals)
        return replace(self, effort=heeded(play, self.effort), rivals=rivals)

    def checks(self) -> list[PoolCheck]:
        alone = self.rivals and not self.difficulty.target
        own = self.effort.checks(None if alone else self.difficulty)
        return [*own, *(check for rival in self.rivals for check in rival.checks())]

    def chance(self, play: Play, spent: int | None = None) -> Fraction:
        """With so many Character Points, or else with those that the command promises.

        Whoever is losing buys dice until they run out, so the winner is whoever would have the
        better figure with all of theirs.
        """
        fixed = self.difficulty.target
        spent = promised(play, self.effort, self.kind) if spent is None else spent
        own = with_points(self.effort.spread(fixed), spent, fixed)
        if not self.rivals:
            return own.at_least(fixed)
        rivals = [with_points(r.spread(), promised(play, r, RESISTING), 0) for r in self.rivals]
        return own.reaches(spread.highest(rivals), fixed)

    @property
    def likelihood(self) -> float:
        """With no Character Point."""
        return self.by_margin(0)

    def by_margin(self, margin: int, over: str | None = None) -> float:
        """The chance of winning by so much, over every rival or only the one who is named."""
        rivals = tuple([rival.shape for rival in self.rivals if over in (None, rival.who)])
        return odds.chance(self.effort.shape, self.difficulty.target + margin, rivals)

    def play_out(self, play: Play) -> Result:
        hearing, who, label = play.hearing, self.effort.who, self.effort.label
        if hearing is None or who != hearing.actor:
            return self._rolled(play)
        contest = self.heard(play) if (who, label) in hearing.deciding else self
        if (decree := hearing.decree(who, label)) is None:
            return contest._rolled(play)
        hearing.proclaim(who, label)
        # A total may matter later, so it stands over what the rivals usually roll.
        usual = max((round(odds.mean(rival.shape)) for rival in contest.rivals), default=0)
        needed = self.difficulty.target + usual
        return Result(needed + decree.margin, needed, needed, {r.who: 0 for r in self.rivals})

    def _rolled(self, play: Play) -> Result:
        told = len(play.events)
        rivals = [Bid(one, one.roll(play).total, RESISTING, rivalled=True) for one in self.rivals]
        # They set the difficulty, but the story reads better with them second.
        answered, play.events[told:] = play.events[told:], []
        against = self.difficulty
        hidden = any(play.has_secret_numbers(rival.who) for rival in self.rivals)
        best = max((rival.total for rival in rivals), default=0)
        if rivals:
            theirs = Modifier("The opposing roll", best, hidden)
            against = replace(against, modifiers=(*against.modifiers, theirs))
        score = self.effort.roll(play, against)
        play.events += answered
        fixed = (against.target if score.needed is None else score.needed) - best
        own = Bid(self.effort, score.total, self.kind, rivalled=bool(rivals))
        known, rising = against == against.without_secrets(), True
        lack = 0 if known else self.difficulty.without_secrets().target - own.total
        floor = [f"It takes at least {lack} more."] * (lack > 0)
        known_to_rivals = not play.has_secret_numbers(self.effort.who)
        while rising:
            for rival in rivals:
                rival.chase(play, own.total - fixed + 1, known=known_to_rivals)
            needed = fixed + max((rival.total for rival in rivals), default=0)
            rising = own.chase(play, needed, known=known, notes=floor)
        return Result(own.total, needed, fixed, {one.effort.who: one.total for one in rivals})


def chance_of_all(play: Play, contests: Sequence[Contest]) -> Fraction:
    """One character's contests in turn. Points that go on one are not there for the next."""
    if not contests:
        return Fraction(1)
    purses = {points.character_points(play, contests[0].effort.who): Fraction(1)}
    for contest in contests:
        most = promised(play, contest.effort, contest.kind)
        within = [Fraction(0), *(contest.chance(play, spent) for spent in range(most + 1))]
        after: dict[int, Fraction] = {}
        for purse, chance in purses.items():
            for spent in range(min(most, purse) + 1):
                exactly = chance * (within[spent + 1] - within[spent])
                after[purse - spent] = after.get(purse - spent, Fraction(0)) + exactly
        purses = after
    return sum(purses.values(), Fraction(0))
