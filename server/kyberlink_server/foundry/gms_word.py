"""The "GM's word" section of the powers window: its boxes, and the word that they spell."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import get_args

import msgspec
from msgspec import structs

from kyberlink_rules.core import overseeing
from kyberlink_rules.core.commands import Use
from kyberlink_rules.core.errors import Invalid, Refusal
from kyberlink_rules.core.fields import Number, Pick
from kyberlink_rules.core.hearing import Wanted
from kyberlink_rules.core.reading import read
from kyberlink_rules.core.word import MOST_MARGIN, MOST_ROLLS, Adjustment, RealDice, Role, Word

from ..narration import capitalised
from . import forms
from .declaration import Declaration
from .forms import Control

MARGIN = Number("margin", "Margin", 1, 1, MOST_MARGIN, whole=True)
_ROLLS = {"user": "Modifier", "resistance": "To resist"}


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
        if word == Word():
            return use
        return structs.replace(use, word=read(msgspec.to_builtins(word), Word))

    def _under(self, group: str) -> dict[str, str | bool]:
        start = self.prefix + group
        return {name[len(start) :]: v for name, v in self.form.items() if name.startswith(start)}

    def _text(self, id: str) -> str:
        return str(self.form.get(self.prefix + id, "")).strip()

    def _spoken(self) -> Word:
        """All but the dice, since the rest decides which of them are wanted."""
        secret = self.form.get(self.prefix + "secret") is True
        modifiers = tuple(
            Adjustment(amount, self._text(f"{role}.reason"), role, secret)
            for role in get_args(Role)
            if (amount := self._text(role))
        )
        outcome = next((id for id in self.parlance.outcomes if id == self._text("outcome")), None)
        margin = forms.values([MARGIN], self.form, self.prefix).get("margin", 1) if outcome else 1
        allowed = tuple(why for why, ticked in self._under("allow.").items() if ticked is True)
        return Word(modifiers, (), outcome, int(margin), allowed or False)

    @cached_property
    def _survey(self) -> overseeing.Survey | Refusal:
        """A modifier that is only half typed must not take the other boxes away."""
        table = self.declared.stage.table
        try:
            use = self.declared.command()
            with suppress(Invalid):
                return overseeing.survey(table.browse(), use, self._spoken())
            return overseeing.survey(table.browse(), use, Word())
        except Refusal as refusal:
            return refusal

    @property
    def impasse(self) -> Refusal | None:
        """The refusal that would remain, whatever the GM allowed."""
        return self._survey if isinstance(self._survey, Refusal) else None

    @property
    def objections(self) -> list[tuple[str, Control]]:
        reasons = () if isinstance(self._survey, Refusal) else self._survey.objections
        boxes = ((why, f"{self.prefix}allow.{why}") for why in reasons)
        return [(why, Control(n, "Allow it anyway", self.form.get(n) is True)) for why, n in boxes]

    @cached_property
    def _dice_boxes(self) -> list[tuple[Control, Wanted]]:
        if isinstance(self._survey, Refusal):
            return []
        boxes, seen = [], Counter[tuple[str, str]]()
        for one in self._survey.wanted[:MOST_ROLLS]:
            seen[one[:2]] += 1
            id = "dice." + json.dumps([one.who, seen[one[:2]], one.roll])
            label = f"{self._survey.names[one.who]}: {one.roll} ({one.pool})"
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
        for role in list(_ROLLS)[: 1 + self.parlance.resisted]:
            name, example = self.prefix + role, self.parlance.examples
            yield (
                Control(name, _ROLLS[role], self._text(role), placeholder=example),
                Control(f"{name}.reason", "Why", self._text(f"{role}.reason")),
            )

    @property
    def outcome(self) -> list[Control]:
        forced = {str(id): capitalised(name) for id, name in self.parlance.outcomes.items()}
        outcome = Pick("outcome", "Outcome", {"": "As the dice fall"} | forced)
        return forms.controls([outcome, MARGIN], self.form, self.prefix)

    @property
    def secret(self) -> Control:
        name = self.prefix + "secret"
        return Control(name, "Keep the modifiers from the players", self.form.get(name) is True)

    @property
    def in_force(self) -> list[str]:
        """For the section's title, so that nothing is in force unseen while it is folded."""
        said = {
            "modifier": any(map(self._text, _ROLLS)),
            "real dice": any(box.value for box in self.dice),
            "forced outcome": self._text("outcome"),
        }
        return [name for name, given in said.items() if given]
