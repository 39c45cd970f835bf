"""What befalls a character, and needs no skill: a Critical Injury, a fall, the Destiny roll."""

from fractions import Fraction

from ..core.attempt import Attempt
from ..core.fields import Number
from ..core.game import Manual, Plan, Preview
from ..core.plain import PlainPower
from ..core.play import Play
from ..core.records import Character
from . import falling, harm, terms
from .conditions import require_able
from .sheet import type_of


class _Befalls(Plan):
    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.play, self.actor = attempt, attempt.play, attempt.actor
        require_able(self.play, self.actor, "reflex")

    def preview(self) -> Preview:
        return Preview(self.attempt.power.name, [], Fraction(1))


class _Injured(_Befalls):
    def carry_out(self) -> bool:
        harm.critical(self.play, self.actor.id, self.attempt.whole("bonus"), "The hit")
        return True


class _Fallen(_Befalls):
    def carry_out(self) -> bool:
        falling.fall(self.play, self.actor, self.attempt.number("metres"))
        return True


class _Destined(_Befalls):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        if type_of(self.actor.character) != "pc":
            self.play.forbid("Only player characters roll for Destiny.")
        if self.play.recall("destiny_roll", self.actor.id):
            self.play.forbid(f"{self.actor.name} has already rolled for Destiny this session.")
        self.pool = terms.assemble(self.actor.id, "Destiny", [terms.Term("Destiny", force=1)])

    def preview(self) -> Preview:
        return Preview(self.attempt.power.name, [self.pool.check], Fraction(1))

    def carry_out(self) -> bool:
        play, who = self.play, self.actor.id
        for side, points in terms.roll(play, self.pool, judged=False).shown().items():
            play.count_common(f"destiny.{side}", points)
            play.note(
                "{0} adds {points} {side} to the Destiny pool.", who, points=points, side=side
            )
        play.remember("destiny_roll", who, value=True, until="new_session")
        return True


class CriticalInjury(PlainPower):
    id, name = "critical_injury", "Critical Injury"
    summary = "Suffer a Critical Injury."
    manual = Manual(
        "It is counted, and d100 is rolled at +10 for each earlier one and −10 for each rank of"
        " Durable. A minion group loses a member instead.",
        "What the total means, on your rulebook's table.",
    )
    options = (Number("bonus", "Added to the roll", 0, high=1000, whole=True),)
    action = _Injured


class Fall(PlainPower):
    id, name = "fall", "Fall"
    summary = "Take the harm of a fall."
    manual = Manual(
        "A fall of short range is 10 damage and 10 strain, and of medium range 30 and 20. A long"
        " one incapacitates, with a Critical Injury at +50 and 30 strain; an extreme one, at +75"
        " and with 40. Soak reduces only the damage.",
        "Whether a check softens it, and where the token ends up.",
        "A fall of 2 m or less is harmless.",
    )
    options = (Number("metres", "Height (m)", 5, high=1e6),)
    action = _Fallen


class DestinyRoll(PlainPower):
    id, name = "destiny_roll", "Destiny roll"
    summary = "Once a session, add a Force die's pips to the Destiny pool."
    manual = Manual("Each pip adds a Destiny Point of its colour. It needs no Force rating.")
    action = _Destined

    def matters(self, play: Play, who: str) -> bool:
        return not play.recall(self.id, who)

    def rating(self, character: Character) -> str | None:
        return "" if type_of(character) == "pc" and character.kind != "object" else None
