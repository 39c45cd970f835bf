"""Each block as a table writes it, in either ruleset. A docstring is its entry in the reference."""

from typing import Annotated, Literal

from msgspec import Meta

from ...core.errors import Invalid, printable
from ...core.house.recipes import MAX_DICE, Brick, Sentence, Title, doc, template
from ...core.house.understanding import plain
from .. import consequences, remedies
from ..codes import Code, read_code
from ..consequences import Consequence, OfSkill
from ..skills import FORCE_SKILLS
from ..wounds import Injury
from .marks import read_skill

MOST_DAMAGE = 100
ROUNDS_A_MINUTE = 12

Minutes = Annotated[int, Meta(ge=1, le=1440)]
Ailment = Literal["stunned", "unconscious", "poisoned", "controlled"]

_OF_SKILLS = {
    plain(f"{share} {skill}"): OfSkill(skill, per)
    for skill in FORCE_SKILLS
    for share, per in (("", 1), ("half", 2), ("half of", 2))
}


class Part(Brick, frozen=True, kw_only=True):
    margin: Annotated[
        Annotated[int, Meta(ge=0, le=50)], doc("The least by which the last roll must succeed.")
    ] = 0


class Instant(Part, frozen=True):
    def made(self) -> Consequence:
        """Raises `Invalid`."""
        raise NotImplementedError


class Damage(Instant, frozen=True, tag="damage"):
    """Damage against Strength, rolled for each subject. It cannot be dodged."""

    dice: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_DAMAGE)] | Title,
        doc('A code such as `"4D+1"`, a Force skill, `"half alter"`, or a fixed number.'),
    ]
    energy: Annotated[bool, doc("It is energy, for armour and for absorbing it.")] = False
    ignores_armor: Annotated[bool, doc("Armour does not help.")] = False
    stun: Annotated[bool, doc("Any result above a stun is a knockout.")] = False
    at_least: Annotated[
        Literal["stunned", "wounded"] | None, doc("The result however well it is resisted.")
    ] = None
    against: Annotated[Title | None, doc("A skill or attribute, in place of Strength.")] = None

    def made(self) -> Consequence:
        against = read_skill(self.against, f"{self.field}.against") if self.against else None
        armor: Literal["counts", "ignored"] = "ignored" if self.ignores_armor else "counts"
        return consequences.Damage(
            self._dice(), self.energy, armor, self.stun, self.at_least, against
        )

    def _dice(self) -> Code | OfSkill | int:
        if isinstance(self.dice, int):
            return self.dice
        if plain(self.dice) in _OF_SKILLS:
            return _OF_SKILLS[plain(self.dice)]
        try:
            if (code := read_code(self.dice)).dice:
                return code
        except ValueError:
            pass
        raise Invalid(
            f'{self.field}.dice: "{printable(self.dice)}" is no damage. Write it like "4D+1", up to'
            f' {MAX_DICE}D, or "alter", or "half alter", or as a number up to {MOST_DAMAGE}.'
        )


class Injure(Instant, frozen=True, tag="injure"):
    """An injury with no roll for damage."""

    level: Annotated[
        Injury | None,
        doc("Without it, the margin is read on the damage table, as for Injure/Kill."),
    ] = None

    def made(self) -> Consequence:
        return consequences.Injure(self.level)


class KnockDown(Instant, frozen=True, tag="knock_down"):
    """In combat, the subject loses the rest of the round's actions and defences."""

    def made(self) -> Consequence:
        return consequences.Fell()


class KnockOut(Instant, frozen=True, tag="knock_out"):
    """The subject is unconscious, and drops what they keep up."""

    minutes: Annotated[Minutes, doc("For how long.")] = 10

    def made(self) -> Consequence:
        return consequences.Fell(self.minutes)


class Heal(Instant, frozen=True, tag="heal"):
    """A wound mends at once. Nothing mends the dead."""

    levels: Annotated[Annotated[int, Meta(ge=1, le=4)], doc("By how many levels.")] = 1

    def made(self) -> Consequence:
        return remedies.Heal(self.levels)


class Cure(Instant, frozen=True, tag="cure"):
    """Ends statuses. With the stuns goes their tally."""

    statuses: Annotated[
        Annotated[tuple[Ailment, ...], Meta(min_length=1, max_length=4)], doc("All that it ends.")
    ] = ("stunned",)

    def made(self) -> Consequence:
        return remedies.Cure(self.statuses)


class Move(Instant, frozen=True, tag="move"):
    """Moves each target along the ground, as far as the walls allow."""

    metres: Annotated[Annotated[int, Meta(ge=1, le=1000)], doc("How far.")] = 5
    direction: Annotated[Literal["away", "toward"], doc("Reckoned from the user.")] = "away"

    def made(self) -> Consequence:
        return consequences.Shove(self.metres, self.direction)


class Tell(Instant, frozen=True, tag="tell"):
    """Only words. In them, `{user}` and `{subject}` stand for the names."""

    text: Annotated[Sentence, doc("For the card.")] = ""
    question: Annotated[Sentence, doc("For the GM alone, with the margin.")] = ""

    def made(self) -> Consequence:
        question = self.question or ("" if self.text else "What comes of it?")
        return consequences.Report(template(self.text), template(question))


class Inflict(Part, frozen=True, tag="inflict"):
    """A status. With no time given it lasts for the round, and in Version PI for the scene."""

    status: Annotated[
        Literal["own", "controlled", "poisoned"], doc("A built-in one, or the power's `own`.")
    ] = "own"
    rounds: Annotated[Annotated[int, Meta(ge=1, le=1000)] | None, doc("How long it lasts.")] = None
    minutes: Annotated[Minutes | None, doc("In place of `rounds`.")] = None
    keep_up: Annotated[bool, doc("In place of a time, the user may keep it up.")] = False

    @property
    def length(self) -> int | None:
        """In rounds."""
        return self.minutes * ROUNDS_A_MINUTE if self.minutes else self.rounds


AnyPart = Damage | Injure | KnockDown | KnockOut | Heal | Cure | Move | Tell | Inflict
