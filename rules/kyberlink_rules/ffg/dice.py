"""The seven dice, their symbols, and the percentile die."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, reduce
from itertools import starmap
from operator import add, or_
from random import Random
from typing import NamedTuple

from ..core.errors import Invalid, printable
from ..core.events import Face
from ..core.rolling.dice import Entry, Throw
from ..core.rolling.real_dice import numbers_in
from .spelling import counts_in


class Symbols(NamedTuple):
    """As the faces show them, before anything cancels."""

    success: int = 0
    failure: int = 0
    advantage: int = 0
    threat: int = 0
    triumph: int = 0
    despair: int = 0
    light: int = 0
    dark: int = 0

    def plus(self, other: "Symbols") -> "Symbols":
        return Symbols(*map(add, self, other))

    @property
    def net_success(self) -> int:
        return self.success + self.triumph - self.failure - self.despair

    @property
    def net_advantage(self) -> int:
        return self.advantage - self.threat

    def cancelled(self) -> "Symbols":
        """The success in a Triumph, and the failure in a Despair, are counted in."""
        success, advantage = self.net_success, self.net_advantage
        left = (max(0, n) for n in (success, -success, advantage, -advantage))
        return Symbols._make((*left, *self[4:]))

    def shown(self) -> dict[str, int]:
        return {name: count for name, count in zip(self._fields, self, strict=True) if count}

    def words(self) -> str:
        return ", ".join(counted(n, _NOUNS[name]) for name, n in self.shown().items()) or "blank"


_NOUNS = {name: name for name in Symbols._fields} | {
    "triumph": "Triumph",
    "despair": "Despair",
    "light": "light pip",
    "dark": "dark pip",
}
_LETTERS = "SFATRYLD"  # in the order of `Symbols`
_MARKS = "✶✕▲▼✪☠○●"
COLOURS = {
    "proficiency": "yellow",
    "ability": "green",
    "boost": "blue",
    "challenge": "red",
    "difficulty": "purple",
    "setback": "black",
    "force": "white",
}
_OTHER_NAMES = {"white": "light", "black": "dark"} | dict(zip(_MARKS, Symbols._fields, strict=True))
_BLANK = ("0", "-", "blank", "blanks", "none", "nothing")
HOSTILE = ("challenge", "difficulty", "setback")
FACES: Mapping[str, Sequence[Symbols]] = {
    kind: [Symbols(*map(face.count, _LETTERS)) for face in faces.split()]
    for kind, faces in {
        "proficiency": "- S S SS SS A SA SA SA AA AA R",
        "ability": "- S S SS A A SA AA",
        "boost": "- - S SA AA A",
        "challenge": "- F F FF FF T T FT FT TT TT Y",
        "difficulty": "- F FF T T T TT FT",
        "setback": "- - F F T T",
        "force": "D D D D D D DD L L LL LL LL",
    }.items()
}


def counted(number: int, noun: str) -> str:
    if number == 1 or noun in ("advantage", "threat", "strain", "damage", "Conflict"):
        return f"{number} {noun}"
    return f"{number} {noun}es" if noun.endswith("s") else f"{number} {noun}s"


def force_dice(number: int) -> str:
    return f"{number} Force {'die' if number == 1 else 'dice'}"


def named_dice(kind: str, number: int) -> str:
    # Alone, "2 Force" might be points.
    named = force_dice(abs(number)) if kind == "force" else f"{abs(number)} {kind.title()}"
    return "−" * (number < 0) + named


class Dice(NamedTuple):
    proficiency: int = 0
    ability: int = 0
    boost: int = 0
    challenge: int = 0
    difficulty: int = 0
    setback: int = 0
    force: int = 0

    def __str__(self) -> str:
        return ", ".join(starmap(named_dice, self.counts().items())) or "no dice"

    def counts(self) -> dict[str, int]:
        return {kind: number for kind, number in zip(self._fields, self, strict=True) if number}

    def each(self) -> Iterator[str]:
        return (kind for kind, number in self.counts().items() for _ in range(number))

    def throw(self, rng: Random) -> Throw:
        faces = tuple(rng.randint(1, len(FACES[kind])) for kind in self.each())
        shown = [FACES[kind][face - 1] for kind, face in zip(self.each(), faces, strict=True)]
        total = Symbols(*map(sum, zip(*shown, strict=True)))
        return Throw(str(self), total.shown(), faces)

    def can_show(self, entry: Entry) -> bool:
        if not isinstance(entry, dict) or not entry.keys() <= set(Symbols._fields):
            return False
        wanted = Symbols(**entry)
        # The good dice, the bad dice and the Force dice share no symbol.
        return (
            _adds_up(Dice(*self[:3]), wanted, "success", "advantage", "triumph")
            and _adds_up(Dice(0, 0, 0, *self[3:6]), wanted, "failure", "threat", "despair")
            and _adds_up(Dice(force=self.force), wanted, "light", "dark")
        )

    def read(self, text: str) -> Throw:
        """The symbols on the faces, or what is left of them after cancelling."""
        blank = text.strip().casefold() in _BLANK
        entry = {} if blank else dict(counts_in(text, self._symbols_named))
        for name, count in entry.items():
            if count < 0 or count > self._most(name):
                raise Invalid(f"these dice cannot show {counted(count, _NOUNS[name])}.")
        if self.force and not (entry.get("light") or entry.get("dark")):
            raise Invalid('a Force die always shows pips. Type those too, as in "2 light".')
        if not self.can_show(entry):
            raise Invalid(f"these dice cannot show just {Symbols(**entry).words()}.")
        return Throw(str(self), Symbols(**entry).shown())

    def how_to_type(self) -> str:
        skilled = ["2 success", "1 threat"] * (sum(self) > self.force)
        return ", ".join([*skilled, *[f"{self.force} light"] * bool(self.force)])

    def _most(self, name: str) -> int:
        return sum(max(getattr(face, name) for face in FACES[kind]) for kind in self.each())

    def _symbols_named(self, word: str) -> list[str]:
        """A name, its beginning, or a run of initials."""
        if word in _OTHER_NAMES:
            return [_OTHER_NAMES[word]]
        named = [n for n in Symbols._fields if n.startswith(word) or word in (n + "s", n + "es")]
        possible = [name for name in named if self._most(name)] or named[:1]
        if len(possible) > 1:
            raise Invalid(f'"{word}" could be {possible[0]} or {possible[1]}. Type more of it.')
        if not possible and set(word) <= {name[0] for name in Symbols._fields}:
            return [name for letter in word for name in self._symbols_named(letter)]
        if not possible:
            raise Invalid(
                f'"{printable(word)}" is no symbol. Type them as in "{self.how_to_type()}".'
            )
        return possible

    def drawn(self, faces: Sequence[int], *, hide_hostile: bool) -> Iterator[Face]:
        for kind, face in zip(self.each(), faces, strict=False):  # typed dice have no faces
            yield _drawn(kind, face, hide_hostile and kind in HOSTILE)


@cache
def _drawn(kind: str, face: int, secret: bool) -> Face:
    shown = FACES[kind][face - 1]
    marks = "".join(mark * count for mark, count in zip(_MARKS, shown, strict=True))
    name = f"{kind.title()} die: {shown.words()}"
    return Face(marks, name, COLOURS[kind], False, secret, kind, face)  # type: ignore[arg-type]


def _adds_up(dice: Dice, wanted: Symbols, *names: str) -> bool:
    """Whether the dice can show just so many of these kinds of symbol."""
    base = 2 * sum(dice) + 1  # more than they can show of any
    if not all(0 <= getattr(wanted, name) < base for name in names):
        return False

    def place(symbols: Symbols) -> int:
        return sum(getattr(symbols, name) * base**digit for digit, name in enumerate(names))

    possible = 1  # one bit for each sum, since a set of them is slow for a big pool
    for kind in dice.each():
        possible = reduce(or_, (possible << place(face) for face in FACES[kind]))
    return bool(possible >> place(wanted) & 1)


class Percentile:
    def __str__(self) -> str:
        return "d100"

    def throw(self, rng: Random) -> Throw:
        face = rng.randint(1, 100)
        return Throw(str(self), face, (face,))

    def can_show(self, entry: Entry) -> bool:
        return isinstance(entry, int) and 1 <= entry <= 100

    def drawn(self, faces: Sequence[int]) -> list[Face]:
        return [Face(str(n), f"Percentile die: {n}", kind="percentile", number=n) for n in faces]

    def read(self, text: str) -> Throw:
        face, *others = numbers_in(text)
        face = 100 if text.strip() == "00" else face
        if others or not self.can_show(face):
            raise Invalid("percentile dice come to one number from 1 to 100.")
        return Throw(str(self), face, (face,))

    def how_to_type(self) -> str:
        return "1 to 100"
