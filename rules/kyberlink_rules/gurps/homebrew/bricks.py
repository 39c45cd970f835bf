"""Each block as a table writes it. A docstring here is its entry in the reference."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from ...core.errors import Invalid
from ...core.house.recipes import MAX_DICE, Brick, Sentence, Title, doc, template
from ...core.rolling.checks import Modifier
from ...core.rolling.dice import PlainDice
from .. import blocks, modifiers
from ..afflictions import BY_STATUS
from ..ailments import BLINDED
from ..aims import Living
from ..conditions import DEAFENED, STUNNED, GurpsCondition
from ..hindrances import GRAPPLED
from ..ranges import long_distance_penalty, penalty_per_metre, range_penalty
from ..skill import Block
from ..skills.confuse import CONFUSED
from ..skills.force_grip import GRIPPED, Crush
from ..skills.force_shout import Hearing
from ..skills.steal_vitality import Drain
from ..weapons import read_damage
from .blocks import ByTheMargin, Costs, ForATime, Restores, Takes, WhileKeptUp, Wounds

# How many subjects an aim has: the user alone, one other, several, or whoever is near.
Spread = Literal["self", "one", "several", "area"]
NAMED: tuple[Spread, ...] = ("one", "several")
OTHERS: tuple[Spread, ...] = (*NAMED, "area")

Holdable = Literal[
    "own", "blinded", "confused", "deafened", "grappled", "coughing", "drowsy", "drunk",
    "nauseated", "tipsy", "moderate_pain", "severe_pain", "terrible_pain",
]  # fmt: skip
Timed = Literal[
    Holdable, "stunned", "agony", "asleep", "choking", "dazed", "ecstasy", "paralyzed", "retching",
    "seizure", "unconscious",
]  # fmt: skip
Seconds = Annotated[int, Meta(ge=1, le=86_400)]

_WHICH = doc("With own, it is the one under [power.status].")
_CONDITIONS = {id: affliction.condition for id, affliction in BY_STATUS.items()} | {
    kind.id: kind for kind in (BLINDED, CONFUSED, DEAFENED, GRAPPLED, STUNNED)
}
_PENALTIES: Mapping[str, Callable[[float], Modifier]] = {
    "speed_range": range_penalty,
    "long_distance": long_distance_penalty,
    "per_metre": penalty_per_metre,
}


class GurpsBrick(Brick, frozen=True):
    suits: ClassVar[tuple[Spread, ...]] = ("self", *OTHERS)
    result: ClassVar[bool] = False  # it is what a win brings about
    repeatable: ClassVar[bool] = False
    maintained: ClassVar[bool] = False

    def made(self, own: GurpsCondition | None) -> Block:
        """`own` is the power's own condition. Raises `Invalid`, naming the brick's field."""
        raise NotImplementedError


def _condition(status: str, own: GurpsCondition | None) -> GurpsCondition:
    if found := own if status == "own" else _CONDITIONS[status]:
        return found
    raise Invalid("status: name one, or describe the power's own under [power.status].")


def _few(dice: PlainDice) -> PlainDice:
    if dice.count > MAX_DICE:
        raise Invalid(f"dice: there may be at most {MAX_DICE}.")
    return dice


class Gestures(GurpsBrick, frozen=True, tag="gestures"):
    """−2 without hand gestures."""

    def made(self, own: GurpsCondition | None) -> Block:
        return modifiers.Gestures()


class Touch(GurpsBrick, frozen=True, tag="touch"):
    """+2 for touching the subjects."""

    suits = NAMED

    def made(self, own: GurpsCondition | None) -> Block:
        return modifiers.Touch()


class Range(GurpsBrick, frozen=True, tag="range"):
    """A penalty for the distance to the furthest subject."""

    table: Annotated[
        Literal["speed_range", "long_distance", "per_metre"], doc("Which penalties apply.")
    ] = "speed_range"

    suits = NAMED

    def made(self, own: GurpsCondition | None) -> Block:
        return modifiers.Ranged(_PENALTIES[self.table])


class Fixed(GurpsBrick, frozen=True, tag="modifier"):
    """A bonus or a penalty that always applies."""

    value: Annotated[Annotated[int, Meta(ge=-20, le=20)], doc("What it adds to the skill.")]
    label: Annotated[Title, doc("What the powers window calls it.")] = "House rule"

    repeatable = True

    def made(self, own: GurpsCondition | None) -> Block:
        return modifiers.Fixed(Modifier(self.label, self.value))


class Patience(GurpsBrick, frozen=True, tag="patience"):
    """The user may concentrate for a minute at +2, or an hour at +4."""

    def made(self, own: GurpsCondition | None) -> Block:
        return modifiers.Patience()


class Concentrate(GurpsBrick, frozen=True, tag="concentrate"):
    """It takes more than a second, and so several turns of a fight."""

    seconds: Annotated[Seconds | None, doc("How long. Without it, 20 less the skill.")] = None

    def made(self, own: GurpsCondition | None) -> Block:
        return Takes(self.seconds) if self.seconds else modifiers.Slow()


class Cost(GurpsBrick, frozen=True, tag="cost"):
    """It tires its user."""

    fp: Annotated[Annotated[int, Meta(ge=1, le=50)], doc("The FP that it costs.")] = 1
    only_if_it_works: Annotated[bool, doc("A failure is free.")] = False

    def made(self, own: GurpsCondition | None) -> Block:
        return Costs(self.fp, self.only_if_it_works)


class OnlyTheLiving(GurpsBrick, frozen=True, tag="living"):
    """It cannot be used on droids, objects or the dead."""

    suits = NAMED

    def made(self, own: GurpsCondition | None) -> Block:
        return Living()


class Willing(GurpsBrick, frozen=True, tag="willing"):
    """The subject must agree. Friends are taken to."""

    or_helpless: Annotated[bool, doc("It also works on someone who cannot refuse.")] = False

    suits = ("one",)

    def made(self, own: GurpsCondition | None) -> Block:
        return blocks.Willing(self.or_helpless)


class Resisted(GurpsBrick, frozen=True, tag="resisted"):
    """A Quick Contest. The margin is then that of victory."""

    by: Annotated[Literal["will", "ht", "st", "dx", "iq", "per"], doc("What they roll.")] = "will"
    living_only: Annotated[bool, doc("Droids and objects do not resist.")] = False
    by_choice: Annotated[bool, doc("A friend is asked, and the helpless do not resist.")] = False

    suits = OTHERS

    def made(self, own: GurpsCondition | None) -> Block:
        return blocks.ResistedByWill(self.living_only, self.by_choice, self.by)


class Heard(GurpsBrick, frozen=True, tag="hearing"):
    """As for Force Shout, subjects resist at +1 for each 2 m, and better if hard of hearing."""

    suits = OTHERS

    def made(self, own: GurpsCondition | None) -> Block:
        return Hearing()


class Attack(GurpsBrick, frozen=True, tag="attack"):
    """It counts as an attack even if it fails, and so wakes the confused."""

    suits = OTHERS

    def made(self, own: GurpsCondition | None) -> Block:
        return blocks.Attack()


class Inflict(GurpsBrick, frozen=True, tag="inflict"):
    """A status that lasts by the margin."""

    status: Annotated[Timed, _WHICH] = "own"
    seconds_per_point: Annotated[Seconds, doc("For each point of the margin.")] = 1

    result = repeatable = True

    def made(self, own: GurpsCondition | None) -> Block:
        return ByTheMargin(_condition(self.status, own), self.seconds_per_point)


class Grant(GurpsBrick, frozen=True, tag="grant"):
    """A status for a set time, for good or ill."""

    status: Annotated[Timed, _WHICH] = "own"
    seconds: Annotated[Seconds | None, doc("How long. Without it, until it is ended.")] = None

    result = repeatable = True

    def made(self, own: GurpsCondition | None) -> Block:
        return ForATime(_condition(self.status, own), self.seconds)


class Maintain(GurpsBrick, frozen=True, tag="maintain"):
    """A status that lasts while the user keeps it up, with the usual upkeep and Will−3 rolls."""

    status: Annotated[Holdable, _WHICH] = "own"
    roll_each_minute: Annotated[bool, doc("The skill is rolled again each minute.")] = True
    needs_sight: Annotated[bool, doc("Losing sight of a subject calls for a roll at −3.")] = False
    needs_concentration: Annotated[bool, doc("An attack by the user ends it.")] = False

    result = maintained = True

    def made(self, own: GurpsCondition | None) -> Block:
        kind = _condition(self.status, own)
        return WhileKeptUp(kind, self.roll_each_minute, self.needs_sight, self.needs_concentration)


class Damage(GurpsBrick, frozen=True, tag="damage"):
    """An attack that wounds each subject, with no roll to hit and no active defence."""

    dice: Annotated[Title, doc("As for a weapon, such as 2d+1 cr or 3d (2) burn.")]
    ignores_dr: Annotated[bool, doc("Armour does not help.")] = False

    suits = OTHERS
    result = True

    def made(self, own: GurpsCondition | None) -> Block:
        try:
            damage = read_damage(self.dice)
        except ValueError as error:
            raise Invalid(f"dice: {error}.") from None
        _few(damage.dice)
        return Wounds(damage, self.ignores_dr)


class Crushing(GurpsBrick, frozen=True, tag="crush"):
    """As Force Grip: the margin in HP at once, and each second while it is maintained."""

    suits = NAMED
    result = maintained = True

    def made(self, own: GurpsCondition | None) -> Block:
        return Crush(GRIPPED, roll_each_minute=False, grabs=True, needs_sight=True)


class Draining(GurpsBrick, frozen=True, tag="drain"):
    """As Steal Vitality: the subject loses the margin in HP, and the user regains a third of it."""

    suits = ("one",)
    result = True

    def made(self, own: GurpsCondition | None) -> Block:
        return Drain()


class Heal(GurpsBrick, frozen=True, tag="heal"):
    """Each subject regains HP, at least 1."""

    dice: Annotated[Title, doc("Such as 1d+1.")] = "1d"

    result = True

    def made(self, own: GurpsCondition | None) -> Block:
        written = "".join(self.dice.casefold().replace("−", "-").split())
        if not (found := re.fullmatch(r"([1-9]\d?)d([+-]\d{1,2})?", written)):
            raise Invalid('dice: they are written like "1d+1".')
        return Restores(_few(PlainDice(int(found[1]), int(found[2] or 0))))


class Words(GurpsBrick, frozen=True, tag="words"):
    """The user types what they say to the subjects, and the card shows it."""

    label: Annotated[Title, doc("What the powers window asks for.")] = "What you say"

    suits = OTHERS
    result = True

    def made(self, own: GurpsCondition | None) -> Block:
        return blocks.Words(self.label, "{0} to {1}: {words}")


class AskTheGM(GurpsBrick, frozen=True, tag="ask_the_gm"):
    """You are given the margin and a question, in secret."""

    question: Annotated[Sentence, doc("{user} and {subject} stand for their names.")]

    result = True

    def made(self, own: GurpsCondition | None) -> Block:
        return blocks.ForTheGM(template(self.question))


AnyBrick = (
    Gestures | Touch | Range | Fixed | Patience | Concentrate | Cost | OnlyTheLiving | Willing
    | Resisted | Heard | Attack | Inflict | Grant | Maintain | Damage | Crushing | Draining | Heal
    | Words | AskTheGM
)  # fmt: skip
