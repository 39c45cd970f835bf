"""The "GM's word" section of the powers window: its boxes, and the word that they spell."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import msgspec
from msgspec import structs

from kyberlink_rules.core.commands import Use
from kyberlink_rules.core.errors import Invalid, Refusal
from kyberlink_rules.core.fields import Number, Pick
from kyberlink_rules.core.gm import overseeing
from kyberlink_rules.core.gm.hearing import Wanted
from kyberlink_rules.core.gm.word import MOST_MARGIN, MOST_ROLLS, Adjustment, RealDice, Role, Word
from kyberlink_rules.core.reading import read

from ..narration import capitalised
from . import forms
from .declaration import Declaration
from .forms import Control

MARGIN = Number("margin", "Margin", 1, 1, MOST_MARGIN, whole=True)
_ROLLS: dict[Role, str] = {"user": "Modifier", "resistance": "To resist"}


class GmsWord:
    """Every box is named after the power, so that nothing is carried over to another."""

    def __init__(self, declared: Declaration) -> None:
        self.declared, self.parlance = declared, declared.stage.table.game.parlance
        # Whatever a player sends is never read.
        self.form = declared.request.form if declared.request.gm else {}
        self.prefix = f"word.{declared.prefix}"

    def command(self) -> Use:
        use, word = self.declared.command(), self._spoken()
        if any(self._under("dice.").values()):
            dice = (RealDice(one.who, str(box.value), one.roll) for box, one in self._dice_boxes)
            word = structs.replace(word, dice=tuple(dice))
        if any(self._under("overrule.").values()) and self.overrule.value:
            word = structs.replace(word, overrule=tuple(self.objections))
        if word == Word():
            return use
        return structs.replace(use, word=read(msgspec.to_builtins(word), Word))

    def _under(self, group: str) -> dict[str, str | bool]:
        start = self.prefix + group
        return {name[len(start) :]: v for name, v in self.form.items() if name.startswith(start)}

    def _text(self, id: str) -> str:
        return str(self.form.get(self.prefix + id, "")).strip()

    def _spoken(self) -> Word:
        """The part that decides which dice are wanted, and what there is to overrule."""
        secret = self.form.get(self.prefix + "secret") is True
        modifiers = tuple(
            Adjustment(amount, self._text(f"{role}.reason"), role, secret)
            for role in _ROLLS
            if (amount := self._text(role))
        )
        outcome = next((id for id in self.parlance.outcomes if id == self._text("outcome")), None)
        margin = forms.values([MARGIN], self.form, self.prefix).get("margin", 1) if outcome else 1
        return Word(modifiers, (), outcome, int(margin))

    @cached_property
    def _scope(self) -> overseeing.Scope | Refusal:
        """A modifier that is only half typed must not take the other boxes away."""
        table = self.declared.stage.table
        try:
            use = self.declared.command()
            with suppress(Invalid):
                return overseeing.scope_of(table.browse(), use, self._spoken())
            return overseeing.scope_of(table.browse(), use, Word())
        except Refusal as refusal:
            return refusal

    @property
    def impasse(self) -> Refusal | None:
        """The refusal that would remain, whatever the GM allowed."""
        return self._scope if isinstance(self._scope, Refusal) else None

    @property
    def objections(self) -> Sequence[str]:
        return () if isinstance(self._scope, Refusal) else self._scope.objections

    @property
    def overrule(self) -> Control:
        """It is named after the objections, so that a tick never covers one that came later."""
        name = f"{self.prefix}overrule.{zlib.crc32(json.dumps(self.objections).encode())}"
        return Control(name, "Overrule: allow it anyway", self.form.get(name) is True)

    def _has_roll(self, role: Role) -> bool:
        """While the use is refused, it may turn out to."""
        if isinstance(self._scope, Refusal):
            return role == "user" or self.parlance.resisted
        return role in self._scope.roles

    @cached_property
    def _dice_boxes(self) -> list[tuple[Control, Wanted]]:
        if isinstance(self._scope, Refusal):
            return []
        boxes, seen = [], Counter[tuple[str, str]]()
        for one in self._scope.wanted[:MOST_ROLLS]:
            seen[one[:2]] += 1
            id = "dice." + json.dumps([one.who, seen[one[:2]], one.roll])
            label = f"{self._scope.names[one.who]}: {one.roll} ({one.pool})"
            box = Control(
                self.prefix + id, label, self._text(id), placeholder=one.pool.how_to_type()
            )
            boxes.append((box, one))
        return boxes

    @property
    def dice(self) -> list[Control]:
        """While the use is refused nobody knows its rolls, but what was typed is kept."""
        if self.impasse is None:
            return [box for box, _ in self._dice_boxes]
        typed = self._under("dice.").items()
        return [Control(f"{self.prefix}dice.{id}", "Real dice", v) for id, v in typed if v]

    @property
    def modifiers(self) -> Iterator[tuple[Control, Control]]:
        """A box that has something in it stays, so that it can be emptied."""
        for role, label in _ROLLS.items():
            name, example = self.prefix + role, self.parlance.examples
            if self._has_roll(role) or self._text(role):
                reason = self._text(f"{role}.reason")
                yield (
                    Control(name, label, self._text(role), placeholder=example),
                    Control(f"{name}.reason", "Reason", reason, placeholder="shown on the card"),
                )

    @property
    def outcome(self) -> list[Control]:
        forced = {str(id): capitalised(name) for id, name in self.parlance.outcomes.items()}
        outcome = Pick("outcome", "Outcome", {"": "As the dice fall"} | forced)
        if self._text("outcome"):
            return forms.controls([outcome, MARGIN], self.form, self.prefix)
        return forms.controls([outcome] * self._has_roll("user"), self.form, self.prefix)

    @property
    def secret(self) -> Control:
        name = self.prefix + "secret"
        return Control(name, "Hide modifiers from players", self.form.get(name) is True)

    @property
    def in_force(self) -> list[str]:
        """For the section's title, so that nothing is in force unseen while it is folded."""
        said = {
            "modifier": any(map(self._text, _ROLLS)),
            "real dice": any(box.value for box in self.dice),
            "forced outcome": self._text("outcome"),
        }
        return [name for name, given in said.items() if given]
