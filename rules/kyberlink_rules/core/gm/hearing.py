"""The GM's word while its action is worked out: what a game asks, and what it has taken up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..errors import Invalid
from ..events import Ruled
from ..rolling.dice import Pool, Throw
from .word import Adjustment, RealDice, Role, Word

if TYPE_CHECKING:
    from ..play import Play

Roll = tuple[str, str]  # who makes it, and its label


class Decree(NamedTuple):
    """What stands in for the dice of a roll."""

    success: bool
    critical: bool
    margin: int  # never 0, but for one who resists


class Wanted(NamedTuple):
    """A roll that real dice could stand in for."""

    who: str
    roll: str
    pool: Pool


class Hearing:
    def __init__(self, play: "Play", word: Word, actor: str) -> None:
        self.play, self.word, self.actor = play, word, actor
        self.overruled: list[str] = []  # the reasons, which grow as the plan meets them
        self.deciding: dict[Roll, Role] = {}  # the rolls on which the action turns
        self.incidental: set[Roll] = set()  # others that could stop it, such as one to stay awake
        self.decreed = self.despite_void = False
        self.met: list[Wanted] = []
        self.unused = list(word.dice)
        self.used: list[tuple[Wanted, RealDice]] = []
        self.unfit: list[tuple[Wanted, RealDice]] = []

    @property
    def succeeds(self) -> bool | None:
        return self.word.outcome.endswith("success") if self.word.outcome else None

    def heed(self, role: Role, who: str, label: str) -> Sequence[Adjustment]:
        """Name a roll that decides the action, and learn the GM's modifiers to it."""
        self.deciding[who, label] = role
        return [one for one in self.word.modifiers if one.on == role]

    def decree(self, who: str, label: str) -> Decree | None:
        """A forced failure spares the incidental rolls, which have consequences of their own."""
        succeeds, role = self.succeeds, self.deciding.get((who, label))
        if succeeds is None or not (role or (succeeds and (who, label) in self.incidental)):
            return None
        if role == "resistance" or who != self.actor:
            return Decree(not succeeds, False, 0)
        critical = role == "user" and str(self.word.outcome).startswith("critical")
        return Decree(succeeds, critical, self.word.margin if succeeds else -self.word.margin)

    def proclaim(self, who: str, label: str, against: Sequence[str] = ()) -> None:
        """Tell of a decree in place of its roll, to those who would have seen the roll."""
        play, outcome, self.decreed = self.play, self.word.outcome, True
        assert outcome is not None
        text = "{0} does not roll {roll}: the GM has decided the outcome."
        if self.deciding.get((who, label)) == "user":
            text = "{0} does not roll {roll}. The GM decides: {outcome}."
            if self.word.margin > 1:
                text = "{0} does not roll {roll}. The GM decides: {outcome}, by {margin}."
        named = play.game.parlance.outcomes[outcome]
        play.tell(
            Ruled(
                text,
                {"roll": label, "outcome": named, "margin": self.word.margin},
                word="outcome",
                about=tuple(dict.fromkeys((who, *against))),
                audience="gm" if play.has_secret_numbers(who) else "all",
            )
        )

    def real_dice(self, who: str, label: str, pool: Pool) -> Throw | None:
        """They were checked when the action began, so any that do not fit now are only noted."""
        wanted = Wanted(who, label, pool)
        self.met.append(wanted)
        typed = self.claim(wanted)
        if typed is None or not typed.shown.strip():
            return None
        try:
            throw = pool.read(typed.shown)
        except Invalid:
            self.unfit.append((wanted, typed))
            return None
        self.used.append((wanted, typed))
        return throw

    def claim(self, wanted: Wanted) -> RealDice | None:
        theirs = [one for one in self.unused if one.who == wanted.who]
        fitting = [one for one in theirs if one.roll in ("", wanted.roll)]
        # Dice that were typed for one defence serve for whichever is chosen.
        if not fitting and self.deciding.get(wanted[:2]) == "resistance":
            fitting = [one for one in theirs if (one.who, one.roll) in self.deciding]
        if not fitting:
            return None
        self.unused.remove(fitting[0])
        return fitting[0]
