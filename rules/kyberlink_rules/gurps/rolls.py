"""Success rolls, Quick Contests and rolls for an amount."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct, structs

from ..core.events import Audience, Rolled
from ..core.play import Play
from ..core.rolling.checks import Check
from ..core.rolling.dice import PlainDice

THREE_DICE = PlainDice(3)
LOWEST_SKILL = 3


class Result(Struct, frozen=True):
    """Three dice against an effective skill."""

    skill: int
    total: int

    @property
    def margin(self) -> int:
        return self.skill - self.total

    @property
    def success(self) -> bool:
        return self.total <= 4 or self.total <= min(self.skill, 16)

    @property
    def critical(self) -> bool:
        if self.success:
            return self.total <= max(4, min(self.skill - 10, 6))
        return self.total == 18 or (self.total == 17 and self.skill <= 15) or self.margin <= -10

    @property
    def botched(self) -> bool:
        return self.critical and not self.success

    def at(self, skill: int) -> "Result":
        """The same dice against another skill."""
        return Result(skill, self.total)

    @property
    def verdict(self) -> str:
        word = "success" if self.success else "failure"
        word = f"critical {word}" if self.critical else word
        by = self.margin if self.success else -self.margin
        return f"{word} by {by}" if by > 0 or (by == 0 and self.success) else word


class Decreed(Result, frozen=True):
    """The GM's word in place of dice. Its total only carries the margin."""

    succeeds: bool
    is_critical: bool

    @property
    def success(self) -> bool:
        return self.succeeds

    @property
    def critical(self) -> bool:
        return self.is_critical

    def at(self, skill: int) -> Result:
        return self


def victory(user: Result, subject: Result) -> int:
    """The margin of victory, or 0: the user must succeed, and a tie goes to the subject."""
    return max(0, user.margin - subject.margin) if user.success else 0


def margins_of(
    user: Result, subject: Result | None, *, subject_must_win: bool = False, defense: bool = False
) -> tuple[int, int] | None:
    """If a skill works: the margin of victory, and that of the user's own roll."""
    success = max(0, user.margin)
    if subject and subject_must_win:
        return (0, success) if subject.margin <= user.margin else None
    if not user.success or (user.skill < LOWEST_SKILL and not defense):
        return None
    margin = victory(user, subject) if subject else success
    return (margin, success) if margin or not subject else None


def possible_results(skill: int) -> list[tuple[Result, Fraction]]:
    return [
        (Result(skill, total), Fraction(ways, 216)) for total, ways in THREE_DICE.ways().items()
    ]


def chance_of(check: Check, *, defense: bool = False) -> Fraction:
    return chance_at(check.target, defense)


@lru_cache(maxsize=1024)
def chance_at(skill: int, defense: bool) -> Fraction:
    if skill < LOWEST_SKILL and not defense:
        return Fraction(0)
    return THREE_DICE.chance(t for t in THREE_DICE.ways() if Result(skill, t).success)


def roll(play: Play, check: Check, *, against: tuple[str, ...] = ()) -> Result:
    """Make a success roll. `against` names anyone else whom the roll would give away."""
    if play.hearing and (decree := play.hearing.decree(check.actor, check.label)):
        play.hearing.proclaim(check.actor, check.label, against)
        skill = max(LOWEST_SKILL, check.target)
        return Decreed(skill, skill - decree.margin, decree.success, decree.critical)
    throw, replayed = play.roller.throw(check.actor, THREE_DICE, check.label, check)
    total, check = THREE_DICE.total(throw), throw.check or check

    def told(version: Check) -> Rolled:
        result = Result(version.target, total)
        return Rolled(
            *(check.actor, check.label, throw.pool, throw.faces, total, version, result.verdict),
            tone="good" if result.success else "bad",
            replayed=replayed,
            typed=throw.typed,
            about=(check.actor, *against),
        )

    event, known = told(check), check.without_secrets()
    if play.has_secret_numbers(check.actor):
        event = structs.replace(event, audience="gm")
    elif known != check:
        event = structs.replace(event, audience="gm", cover=told(known))
    play.tell(event)
    return Result(check.target, total)


def require_possible(play: Play, what: str, skill: int) -> None:
    if skill < LOWEST_SKILL:
        play.forbid(f"{what} would be at {skill}. It takes at least 3 to try.")


def is_made(play: Play, check: Check) -> bool:
    """Below 3 there is no roll, though the GM may still decide what comes of it."""
    if check.target >= LOWEST_SKILL:
        return True
    return bool(play.hearing and play.hearing.decree(check.actor, check.label))


def passes(play: Play, check: Check) -> bool:
    """A roll that is forced on someone. Below 3 it fails without dice."""
    if is_made(play, check):
        return roll(play, check).success
    secret = play.has_secret_numbers(check.actor)
    text = "{0} has no chance: {roll} would be at {target}."
    play.note(text, check.actor, roll=check.label, target=check.target, secret=secret)
    return False


def roll_dice(
    play: Play, who: str, label: str, dice: PlainDice, *, victim: str = "", secret: bool = False
) -> int:
    """Roll for an amount: damage, a cost or a time."""
    throw, replayed = play.roller.throw(who, dice, label)
    total, victim = max(0, dice.total(throw)), victim or who
    audience: Audience = "gm" if secret or play.has_secret_numbers(who) else "all"
    event = Rolled(who, label, throw.pool, throw.faces, total, replayed=replayed, typed=throw.typed)
    play.tell(structs.replace(event, about=tuple(dict.fromkeys((who, victim))), audience=audience))
    return total


def contest_chance(user: Check, subject: Check | None) -> Fraction:
    """That the user wins a Quick Contest, or with no subject makes their own roll."""
    if subject is None:
        return chance_of(user)
    return sum(
        (
            mine * theirs
            for result, mine in possible_results(user.target)
            for resisted, theirs in possible_results(subject.target)
            if victory(result, resisted)
        ),
        Fraction(0),
    )
