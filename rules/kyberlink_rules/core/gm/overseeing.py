"""An action under the GM's word. It wraps any power's plan, and so names no power."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from msgspec import structs

from ..attempt import Attempt, attempt_of
from ..commands import Use
from ..errors import Forbidden, Invalid, NotAllowed, Refusal, unknown
from ..events import Began, Ruled
from ..game import Plan, Preview
from ..play import Play, Unanswered
from ..records import Character
from ..trials import trial
from .hearing import Hearing, Wanted
from .word import MOST_REASONS, Role, Word


def plan_of(attempt: Attempt, *, resumed: bool = False) -> Plan:
    """An action that is `resumed` is never lost because the word no longer fits it."""
    word = attempt.command.word
    return attempt.power.plan(attempt) if word is None else Overseen(attempt, word, resumed)


class Scope(NamedTuple):
    """What the GM could have a say in."""

    objections: Sequence[str]  # the refusals that can be overruled
    roles: Collection[Role]  # whose rolls can be modified
    wanted: Sequence[Wanted]
    names: Mapping[str, str]  # of those who roll


def scope_of(play: Play, command: Use, word: Word) -> Scope:
    """Raises the refusal that cannot be overruled, if there is one."""
    word = structs.replace(word, overrule=True)
    overseen = Overseen(attempt_of(play, structs.replace(command, word=word)), word)
    wanted = overseen.wanted()
    names = {one.who: play.character(one.who).name for one in wanted}
    hearing = overseen.hearing
    return Scope(hearing.overruled, set(hearing.deciding.values()), wanted, names)


class Overseen(Plan):
    def __init__(self, attempt: Attempt, word: Word, resumed: bool = False) -> None:
        self.attempt, self.play, self.word, self.resumed = attempt, attempt.play, word, resumed
        self.hearing = self.play.hearing = Hearing(self.play, word, attempt.actor.id)
        parlance = self.play.game.parlance
        if word.outcome and word.outcome not in parlance.outcomes:
            raise unknown("word.outcome", word.outcome, parlance.outcomes)
        self.amounts = [parlance.spell(str(one.amount)) for one in word.modifiers]
        # A preview weighs the answers to questions that are not due until the dice are down.
        asking, self.play.asking = self.play.asking, False
        self.plain = self._previewed()
        self.play.asking = asking
        self.hearing.incidental = {(check.actor, check.label) for check in self.plain.checks}
        if not resumed:
            self._require_rolls()

    def _previewed(self) -> Preview:
        """Only a refusal that stops the action is overruled, and not one that the rules catch."""
        overrule, overruled = self.word.overrule, self.hearing.overruled
        while True:
            try:
                return self.attempt.power.plan(self.attempt).preview()
            except Forbidden as forbidden:
                why = str(forbidden)
                if not (overrule if isinstance(overrule, bool) else why in overrule):
                    raise
                if len(overruled) >= MOST_REASONS:
                    raise NotAllowed("The rules have too many objections to that.") from None
                overruled.append(why)

    def _require_rolls(self) -> None:
        roles = set(self.hearing.deciding.values())
        if self.word.outcome and "user" not in roles:
            raise Invalid("word.outcome: no roll decides this, so there is no outcome to force.")
        for one in self.word.modifiers:
            if one.on == "user" and "user" not in roles:
                raise Invalid("word.modifiers: no roll decides this, so there is none to modify.")
            if one.on not in roles:
                raise Invalid("word.modifiers: nobody rolls against this. Modify the user's roll.")

    def preview(self) -> Preview:
        self._require_fitting_dice()
        if self.hearing.succeeds is None:
            return self.plain
        _rehearse(self.play, self.attempt.command, self.word)
        return replace(
            self.plain,
            chance=Fraction(self.hearing.succeeds),
            assuming="for the roll, by the GM's word",
            other_chances={},
        )

    def wanted(self) -> list[Wanted]:
        """The rolls that decide it, then those that would follow from its working."""
        play, word, planned = self.play, self.word, list[Wanted]()
        for check in self.plain.checks:
            pool = play.game.parlance.pool_of(play, check)
            planned += [Wanted(check.actor, check.label, pool)] if pool else []
        # A roll that the preview does not list is found only by letting it be made.
        decided = planned and "user" in self.hearing.deciding.values()
        hoped = structs.replace(word, outcome=word.outcome or ("success" if decided else None))
        try:
            met, worked = _rehearse(play, self.attempt.command, hoped)
        except Refusal:
            met, worked = [], False
        # Something that the action itself brings in has no name yet.
        met = [one for one in met if play.draft.get(Character, one.who)]
        if word.outcome or (worked is None and not met and self.play.clock.combat):
            return met  # the planned rolls are not made, or not in this turn
        listed = Counter(one[:2] for one in planned)
        for one in met:
            listed[one[:2]] -= 1
            planned += [one] * (listed[one[:2]] < 0)
        return planned

    def _require_fitting_dice(self) -> None:
        """Before anything is thrown, since a question may come between the first and the last."""
        if not self.word.dice:
            return
        again = Hearing(self.play, self.word, self.hearing.actor)
        again.deciding = self.hearing.deciding
        for wanted in self.wanted():
            if (typed := again.claim(wanted)) and typed.shown.strip():
                try:
                    wanted.pool.read(typed.shown)
                except Invalid as fault:
                    whose = self.play.character(wanted.who).name
                    raise Invalid(f"word.dice: {whose}'s {wanted.roll}: {fault}") from None
        if spare := next((one for one in again.unused if one.shown.strip()), None):
            raise Invalid(f'word.dice: this action has no roll for "{spare.shown}".')

    def carry_out(self) -> bool | None:
        play, hearing, told = self.play, self.hearing, len(self.play.events)
        if not self.resumed:
            self._require_fitting_dice()
        plan = self.attempt.power.plan(self.attempt)
        play.roller.real_dice = hearing.real_dice
        try:
            worked = plan.carry_out()
        except Unanswered:
            hearing.unused.clear()  # their rolls are yet to come
            self._record(told)
            raise
        finally:
            play.roller.real_dice = None
        if hearing.succeeds is not None and not self.resumed and not self._went_as_decreed(worked):
            raise NotAllowed("More than the dice decides this, so that outcome cannot be forced.")
        self._record(told)
        return worked

    def _went_as_decreed(self, worked: bool | None) -> bool:
        """Once the rolls are decided, armour or distance may still have their say."""
        if self.hearing.decreed or worked == self.hearing.succeeds:
            return True
        return any(effect.leads_to for effect in self.play.effects_on(self.hearing.actor))

    def _record(self, told: int) -> None:
        """Right under the action's title."""
        play, events = self.play, self.play.events
        began = next((n for n in range(told, len(events)) if isinstance(events[n], Began)), None)
        seen = began is not None and bool(events[began].cover or events[began].audience == "all")
        rulings = list(self._rulings(openly=seen and not self.attempt.actor.character.npc))
        end, place = len(events), told if began is None else began + 1
        for ruling in rulings:
            play.tell(ruling)
        events[place:] = [*events[end:], *events[place:end]]

    def _rulings(self, *, openly: bool) -> Iterator[Ruled]:
        """A reason may be a secret, and the roll shows the players what they may know of it."""
        hearing, about = self.hearing, (self.hearing.actor,)
        allowed = Ruled("The GM allows it.", word="overrule", about=about) if openly else None
        for why in hearing.overruled:
            text = "The GM overrules a refusal: {why}"
            yield Ruled(text, {"why": why}, word="overrule", audience="gm", cover=allowed)
            allowed = None
        for one, amount in zip(self.word.modifiers, self.amounts, strict=True):
            text = _MODIFIED[one.on, bool(one.reason.strip())]
            values = {"amount": amount, "reason": one.reason.strip()}
            yield Ruled(text, dict(values), word="modifier", about=about, audience="gm")
        if self.word.outcome and not hearing.decreed:
            named = self.play.game.parlance.outcomes[self.word.outcome]
            text = "The GM has decided the outcome ahead: {outcome}."
            yield Ruled(text, {"outcome": named}, word="outcome", audience="gm")
        for text, dice in ((_TYPED, hearing.used), (_UNFIT, hearing.unfit)):
            for (who, roll, _), typed in dice:
                values = {"roll": roll, "shown": typed.shown.strip()}
                yield Ruled(text, dict(values), word="dice", about=(who,), audience="gm")
        for typed in hearing.unused:
            if shown := typed.shown.strip():
                yield Ruled(
                    _SPARE, {"shown": shown}, word="dice", about=(typed.who,), audience="gm"
                )


_MODIFIED = {
    ("user", False): "The GM modifies {0}'s roll: {amount}.",
    ("user", True): "The GM modifies {0}'s roll: {amount} ({reason}).",
    ("resistance", False): "The GM modifies the roll against {0}: {amount}.",
    ("resistance", True): "The GM modifies the roll against {0}: {amount} ({reason}).",
}
_TYPED = "Real dice for {0}'s {roll}: {shown}."
_UNFIT = "{0}'s real dice ({shown}) do not fit {roll} as it turned out, so Kyberlink rolls it."
_SPARE = "{0}'s real dice ({shown}) were not needed."


def _rehearse(play: Play, command: Use, word: Word) -> tuple[list[Wanted], bool | None]:
    """Play it through on a copy, with dice that tell nothing of the real ones."""
    stage = trial(play.draft.state, play.game)
    stage.answers, stage.action = play.answers, command
    word = structs.replace(word, dice=())
    overseen = Overseen(attempt_of(stage, structs.replace(command, word=word)), word)
    return overseen.hearing.met, overseen.carry_out()
