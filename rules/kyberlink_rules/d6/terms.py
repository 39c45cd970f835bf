"""The usual pieces of a power's difficulty."""

from collections.abc import Mapping, Sequence

from ..core.fields import Number, Pick
from ..core.rolling.checks import Check, Modifier
from . import wounds
from .ability import Term
from .codes import Level
from .conditions import can_resist
from .contests import difficulty, stated
from .efforts import Effort
from .feat import Feat
from .rolls import resistance, resisting, skill_roll
from .skills import title_of

ATTITUDE = Pick(
    "attitude",
    "The target is",
    {"by_side": "Willing if on the user's side", "willing": "Willing", "unwilling": "Unwilling"},
    offered_to="gm",
)


class At(Term):
    def __init__(self, level: Level) -> None:
        self.level, self.words = level, title_of(level)

    def weigh(self, feat: Feat, check: Check) -> Check:
        return difficulty(feat.play, feat.actor.id, self.level)


class Chosen(Term):
    """A level that depends on what is being tried."""

    def __init__(self, id: str, label: str, levels: Mapping[str, tuple[str, Level]]) -> None:
        self.id, self.levels = id, levels
        choices = {key: f"{text} ({title_of(level)})" for key, (text, level) in levels.items()}
        self.fields = (Pick(id, label, choices),)
        first, *_, last = (title_of(level) for _, level in levels.values())
        self.words = f"{first} to {last} by `{id}`"

    def weigh(self, feat: Feat, check: Check) -> Check:
        text, level = self.levels[feat.attempt.text(self.id)]
        return difficulty(feat.play, feat.actor.id, level, text)


class ByInjury(Term):
    """The first level serves for anything lighter than the second's injury."""

    def __init__(self, **levels: Level) -> None:
        self.levels = levels
        self.words = ", ".join(
            f"{title_of(level)} if {injury.replace('_', ' ')}" for injury, level in levels.items()
        )

    def weigh(self, feat: Feat, check: Check) -> Check:
        injury = wounds.wound_of(feat.play, feat.subject.id) or ""
        if injury not in self.levels:
            return difficulty(feat.play, feat.actor.id, next(iter(self.levels.values())))
        return difficulty(
            feat.play, feat.actor.id, self.levels[injury], injury.replace("_", " ").capitalize()
        )


class Opposed(Term):
    """With `if_willing`, only the unwilling resist. A `skill` takes the place of the usual two."""

    def __init__(self, if_willing: Level | None = None, skill: str | None = None) -> None:
        self.if_willing, self.skill = if_willing, skill
        self.fields = (ATTITUDE,) if if_willing else ()
        self.words = f"{title_of(if_willing)}, or opposed if resisted" if if_willing else "opposed"

    def weigh(self, feat: Feat, check: Check) -> Check:
        if self.if_willing and not self.rivals(feat):
            return difficulty(feat.play, feat.actor.id, self.if_willing)
        return check

    def rivals(self, feat: Feat) -> Sequence[Effort]:
        play, skill = feat.play, self.skill
        return [
            skill_roll(play, target.id, resisting(skill)) if skill else resistance(play, target)
            for target in feat.targets
            if can_resist(play, target) and not (self.if_willing and feat.is_willing(target))
        ]


class Plus(Term):
    """A fixed number, which may stand `alone` for the whole difficulty."""

    def __init__(self, number: int, *, alone: bool = False) -> None:
        self.number, self.alone, self.words = number, alone, str(number)

    def weigh(self, feat: Feat, check: Check) -> Check:
        if self.alone:
            return stated(feat.actor.id, self.number)
        return check.plus(Modifier(feat.title, self.number))


class PerExtra(Term):
    def __init__(self, each: int, noun: str) -> None:
        self.each, self.noun, self.words = each, noun, f"{each} for each extra {noun}"

    def weigh(self, feat: Feat, check: Check) -> Check:
        count = len(feat.subjects)
        return check.plus(Modifier(f"{count} {self.noun}s", self.each * (count - 1)))


class Added(Term):
    """A number that the user gives."""

    def __init__(self, field: Number, label: str) -> None:
        self.fields, self.label, self.words = (field,), label, label.lower()

    def weigh(self, feat: Feat, check: Check) -> Check:
        return check.plus(Modifier(self.label, feat.attempt.whole(self.fields[0].id)))


def secretly(check: Check, feat: Feat, label: str, value: int) -> Check:
    """Add what an NPC's sheet decides. Even a 0 is added, or its absence would tell."""
    if not feat.play.has_secret_numbers(feat.subject.id) or not feat.targets:
        return check.plus(Modifier(label, value))
    modifiers = (*check.modifiers, Modifier(label, value, secret=True))
    return Check(check.actor, check.label, check.base, modifiers)
