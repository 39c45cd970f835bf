"""Spending a Force Point by itself, and what becomes of spent ones when the adventure ends."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.fields import Number, Pick
from ..core.game import Manual, Plan, Preview
from ..core.plain import PlainPower
from ..core.play import Figure, Play
from ..core.records import Character
from . import points
from .actions import ACTIONS, Action, has_force_point, require_gm
from .dark_side import ledger
from .sheet import sheet_of

MOST_FOR_THE_INSENSITIVE = 5


class Outcome(NamedTuple):
    label: str
    result: str
    returned: int = 0


_FOR_THE_UNCONSUMED = {
    "heroic": Outcome("Heroic", "it comes back.", 1),
    "dramatic": Outcome("Heroic, at the dramatic moment", "it comes back, with one more.", 2),
    "evil": Outcome("Evil", "it is lost, and earns a Dark Side Point."),
    "unheroic": Outcome("Unheroic", "it is lost."),
}
_FOR_THE_CONSUMED = {
    "dramatic_evil": Outcome("Evil, at the dramatic moment", "it comes back, with one more.", 2),
    "redemption": Outcome("Selfless, at the dramatic moment", "they return to the light."),
    "unheroic": _FOR_THE_UNCONSUMED["unheroic"],
}


def _outcomes(play: Play, who: str) -> Mapping[str, Outcome]:
    return _FOR_THE_CONSUMED if ledger.is_consumed(play, who) else _FOR_THE_UNCONSUMED


def give_back(play: Play, figure: Figure, count: int) -> None:
    if not sheet_of(figure.character).is_sensitive:
        room = MOST_FOR_THE_INSENSITIVE - play.resource(figure.id, "force_points")
        count = max(0, min(count, room))
    play.change(figure.id, "force_points", count, secret=play.has_secret_numbers(figure.id))


def lend(play: Play, who: str) -> None:
    """Spend a point that is sure to come back."""
    play.change(who, "force_points", -1, secret=play.has_secret_numbers(who))
    lent = int(play.recall("force_points_lent", who) or 0) + 1
    play.remember("force_points_lent", who, value=lent, until="end_adventure")


def review(play: Play, figure: Figure) -> None:
    """Hand the GM this adventure's spent points. Those left from the one before are lost."""
    who = figure.id
    give_back(play, figure, int(play.recall("force_points_lent", who) or 0))
    for number in range(int(play.recall("force_points_spent", who) or 0), 0, -1):
        if purpose := play.recall(f"force_point_{number}", who):
            stale = number <= int(play.recall("force_points_reviewed", who) or 0)
            if stale:
                play.remember(f"force_point_{number}", who, value=None)
            else:
                _offer(play, figure, number, str(purpose))
    play.remember("force_points_reviewed", who, value=play.recall("force_points_spent", who))


def _offer(play: Play, figure: Figure, number: int, purpose: str) -> None:
    text = "{0} spent a Force Point on {purpose}. It is lost unless you say otherwise."
    play.note(text, figure.id, purpose=purpose, secret=True)
    for id, outcome in _outcomes(play, figure.id).items():
        if id != "unheroic":
            words = f"If {figure.name}'s use was {outcome.label.lower()}, {outcome.result}"
            play.tell(points.settlement(figure.id, number, id, words, outcome.label))


class Settlement(Plan):
    def __init__(self, attempt: Attempt) -> None:
        require_gm(attempt)
        self.play, self.actor = play, actor = attempt.play, attempt.actor
        spent = int(play.recall("force_points_spent", actor.id) or 0)
        numbers = [attempt.whole("point")] if "point" in attempt.options else range(spent, 0, -1)
        topics = (f"force_point_{number}" for number in numbers)
        self.topic = next((topic for topic in topics if play.recall(topic, actor.id)), "")
        if not self.topic:
            raise NotAllowed(f"{actor.name} has no such Force Point left to settle.")
        self.id, outcomes = attempt.text("outcome"), _outcomes(play, actor.id)
        if self.id not in outcomes:
            standing = "consumed" if outcomes is _FOR_THE_CONSUMED else "not consumed"
            raise NotAllowed(f"{actor.name} is {standing}. Choose from: {', '.join(outcomes)}.")
        self.outcome = outcomes[self.id]

    def preview(self) -> Preview:
        return Preview(
            "Settle a Force Point",
            (),
            Fraction(1),
            notes=[f"{self.outcome.label}: {self.outcome.result}"],
        )

    def carry_out(self) -> bool:
        play, actor = self.play, self.actor
        play.note(
            "{0}'s Force Point for {purpose} is judged: {label}.",
            actor.id,
            purpose=str(play.recall(self.topic, actor.id)),
            label=self.outcome.label.lower(),
            secret=actor.character.npc,
        )
        play.remember(self.topic, actor.id, value=None)
        give_back(play, actor, self.outcome.returned)
        if self.id == "evil":
            ledger.earn(play, actor, 1, "a Force Point spent on evil")
        elif self.id == "redemption":
            ledger.return_to_light(play, actor)
        return True


class SettleForcePoint(PlainPower):
    id = "settle_force_point"
    name = "Settle a Force Point"
    summary = "The GM says what becomes of a spent Force Point, with a button on a card."
    action = Settlement
    options = (
        Pick(
            "outcome",
            "Its use was",
            {id: one.label for id, one in (_FOR_THE_UNCONSUMED | _FOR_THE_CONSUMED).items()},
        ),
        Number("point", "Which point", low=1, whole=True, blank="latest"),
    )
    manual = Manual(
        "When the adventure ends, each spent point is listed with its buttons. A heroic one comes"
        " back, with one more if the moment was dramatic. An evil one earns a Dark Side Point. A"
        " consumed character's comes back, with one more, only for evil at the dramatic moment;"
        " a selfless, heroic act at that moment returns them to the light, with at most five Dark"
        " Side Points, no Force or Character Points, and atonement begun. Someone who is not"
        " Force-sensitive gets back no more than make five.",
        "Which it was. Evil and the return to the light are also offered as the point is spent.",
        "Each point is settled once. Without `point`, it is the latest that is still open.",
    )

    def rating(self, character: Character) -> str | None:
        return None


class Surge(Action):
    takes = 0

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        points.require_surge(self.play, self.actor)

    def costs(self) -> Mapping[str, int]:
        return {"force_points": 1}

    def notes(self) -> Sequence[str]:
        return ["Skill and attribute dice are doubled for the rest of the round."]

    def perform(self) -> bool:
        points.surge(self.play, self.actor, "a round of doubled dice")
        return True


class SpendForcePoint(PlainPower):
    id = "force_point"
    name = "Force Point"
    summary = "Double every skill and attribute for this round, defences included."
    action = Surge
    options = (ACTIONS,)
    manual = Manual(
        "Doubles skill and attribute dice, with their pips, before any penalty. A weapon's damage"
        " and armour stay as they are. One point may be spent in a round, and no Character Point"
        " in the same round. Every rolled action also has a box for it."
    )

    def matters(self, play: Play, who: str) -> bool:
        return has_force_point(play, who)
