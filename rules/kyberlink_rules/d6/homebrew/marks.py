"""A power's own status, and the hooks that it stands for."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from ...core.errors import Invalid, printable
from ...core.game import Bearing
from ...core.house.recipes import Mark, Title, doc
from ...core.house.understanding import one_of
from ...core.play import Play
from ...core.records import Effect
from .. import bearings
from ..codes import Code, read_code, squeezed
from ..conditions import D6Condition, Task
from ..skills import ATTRIBUTES, FORCE_SKILLS, USUAL_SKILLS, id_of, title_of, usual_attribute

MOST_CHANGE = 10  # dice, and pips

Change = Annotated[str, Meta(max_length=20)] | Annotated[int, Meta(ge=-MOST_CHANGE, le=MOST_CHANGE)]


def read_skill(name: str, field: str) -> str:
    """An attribute, a Force skill or an ordinary one."""
    if usual_attribute(id := id_of(name)):
        return id
    return one_of(name, (*ATTRIBUTES, *FORCE_SKILLS, *USUAL_SKILLS), field)


def read_change(written: str | int, field: str) -> Code:
    """`-1D+1` takes away a die and a pip. A number alone is pips."""
    plain = squeezed(str(written))
    size = plain[1:] if plain.startswith(("+", "-")) else plain
    try:
        code = read_code(size.replace("-", "+") if "d" in size else f"+{size or 0}")
    except ValueError:
        code = None
    if code is None or max(code.dice, code.pips) > MOST_CHANGE or "-" in size:
        raise Invalid(
            f'{field}: "{printable(written)}" is no change of dice. Write it like "+1D", "-1D+1" or'
            f' "+2" for pips, with at most {MOST_CHANGE} of each.'
        )
    return code.times(-1 if plain.startswith("-") else 1)


class D6Mark(Mark, frozen=True, kw_only=True):
    dice: Annotated[
        Annotated[dict[Title, Change], Meta(max_length=12)],
        doc('Changes to attributes and skills, such as `{ dexterity = "+1D", sneak = "-2" }`.'),
    ] = {}
    rolls: Annotated[Change, doc("A change to every roll of a skill or an attribute.")] = ""
    fighting: Annotated[Change, doc("A change to attacks and defences.")] = ""
    damage: Annotated[Change, doc("Added to their weapons' damage.")] = ""
    shield: Annotated[
        Annotated[int, Meta(ge=0, le=30)],
        doc("Added to the difficulty of a power used on them. Not in Version PI."),
    ] = 0
    helpless: Annotated[bool, doc("They can neither act nor defend.")] = False
    ignores_pain: Annotated[bool, doc("Stuns and wounds take no dice.")] = False
    ignores_stuns: Annotated[bool, doc("A stunned result does nothing to them.")] = False
    fragile: Annotated[bool, doc("A stun or worse ends it.")] = False

    def condition(self, id: str, *, voluntary: bool, for_the_scene: bool = False) -> D6Condition:
        codes = {
            read_skill(name, "status.dice"): read_change(change, f"status.dice.{name}")
            for name, change in self.dice.items()
        }
        rolls, fighting, damage = (
            read_change(getattr(self, field), f"status.{field}")
            for field in ("rolls", "fighting", "damage")
        )
        if damage.in_pips < 0:
            raise Invalid("status.damage: it can only add to a weapon's damage.")
        told = list(self._bearings(codes, rolls, fighting, damage))

        def altered(effect: Effect, names: Collection[str | None]) -> Code:
            return sum((code for name, code in codes.items() if name in names), Code())

        def bonus(play: Play, effect: Effect, task: Task) -> Code:
            return rolls + fighting.times(task.purpose in ("attack", "defense"))

        # The rules tell of attributes and Force skills by themselves.
        untold = [one for one in told if one.on not in (*ATTRIBUTES, *FORCE_SKILLS)]
        summary = " ".join([*(f"{one.reminder}." for one in told), *self._sentences()])
        return D6Condition(
            id,
            replace(self.status(id, summary), voluntary=voluntary),
            lasts_until="end_scene" if for_the_scene else None,
            alters=altered if any(codes.values()) else None,
            bonus=bonus if rolls or fighting else None,
            hones=(lambda action, weapon: damage) if damage else None,
            bears=lambda play, effect: untold,
            shields=(lambda effect: self.shield) if self.shield else None,
            hinders="pain" if self.helpless else None,
            numbs=(lambda play, effect: True) if self.ignores_pain else None,
            shrugs_stuns=self.ignores_stuns,
            fragile=self.fragile,
        )

    def _bearings(
        self, codes: dict[str, Code], rolls: Code, fighting: Code, damage: Code
    ) -> Iterator[Bearing]:
        for on, code, what in (
            *((id, code, title_of(id)) for id, code in codes.items()),
            (bearings.ROLLS, rolls, "skill and attribute rolls"),
            (bearings.FIGHTING, fighting, "attack and defend"),
            (bearings.WORDS, damage, "a weapon's damage"),
        ):
            if code:
                yield Bearing(self.name, on, code.in_pips, f"{code.signed()} to {what}")

    def _sentences(self) -> Iterator[str]:
        """For a status that has no summary of its own."""
        yield from [f"Powers used on them are {self.shield} harder."] * bool(self.shield)
        yield from ["Can neither act nor defend."] * self.helpless
        yield from ["Stuns and wounds take no dice."] * self.ignores_pain
        yield from ["Ignores stuns."] * self.ignores_stuns
        yield from ["A stun or worse ends it."] * self.fragile
