"""Blocks that lift subjects and move them through the air."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from ..core.errors import NotAllowed
from ..core.fields import Field, Number
from ..core.places.motion import DIRECTION, carry, ground_under, require_bearing
from ..core.play import Figure
from ..core.prospects import FOR_GOOD, Idea
from ..core.records import Effect, Tally, Value
from .aims import holds_of
from .durations import Maintain
from .falling import height_of, set_height
from .feat import Feat
from .fighting.collisions import dropped
from .fighting.feats import Occasion, each_win
from .fighting.mettle import Change, best_of, foes_share
from .fighting.outlook import Outlook
from .fighting.prowess import Offence
from .fighting.suffering import blend
from .skill import Block, Win

A_FEW = 0.2  # of the foes
OUT_OF_REACH, A_LONG_DROP = 4, 10  # metres up


def _is_close(offence: Offence) -> bool:
    return offence.is_close


@dataclass(frozen=True, kw_only=True)
class Lift(Maintain):
    top_move: Callable[[Feat, Win], int]
    roll_each_minute: bool = False
    grabs: bool = True

    fields = (Number("height", "Height (m)", default=1),)

    def describe(self, feat: Feat) -> str:
        return (
            "In combat, Move limits how high it gets this turn." if feat.play.clock.combat else ""
        )

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        ground = ground_under(feat.play, win.subject)
        return {"ground": ground, "height": 0, "move": self.top_move(feat, win)}

    def take_hold(self, feat: Feat, hold: Effect) -> None:
        play, move = feat.play, int(hold.data["move"])
        now = height_of(play, hold)
        rise = max(0, feat.attempt.number("height") - now)
        if play.clock.combat:
            rise = min(rise, move)
            _spend_move(feat, hold, rise)
        set_height(play, hold, now + rise)
        play.note("{0} floats {height:g} m up.", hold.subject, height=round(now + rise, 1))
        secret = play.has_secret_numbers(feat.actor.id) or play.concealed(feat.actor.id)
        play.note("{0}'s top Move is {move}.", hold.subject, move=move, secret=secret)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        """A foe is held just off the ground, or raised to be thrown down."""
        play, user = occasion.play, occasion.user
        if occasion.mode.aim.on_self:
            above = not best_of(play, user).is_close and foes_share(play, user, _is_close) > A_FEW
            return [Idea({"height": OUT_OF_REACH}, "nobody")] if above else []

        def fall(one: Figure) -> float:
            return dropped(play, one, OUT_OF_REACH).share

        return [*super().ideas(occasion), Idea({"height": A_LONG_DROP}, "foe", ease=fall)]

    def expect_hold(self, feat: Feat, outlook: Outlook) -> None:
        height = feat.attempt.number("height")
        if height < OUT_OF_REACH:
            outlook.details += ["lift"] * (not feat.mode.aim.on_self)
            super().expect_hold(feat, outlook)
        elif feat.mode.aim.on_self:
            outlook.details.append(f"{height:g} m up")
            escaped = foes_share(feat.play, feat.actor, _is_close)
            safer = Change(0, escaped / max(1 / 3, 1 - escaped))
            outlook.sway(feat.actor, outlook.wins[feat.actor.id].chance, FOR_GOOD, safer)
        else:
            outlook.details.append("lift, to throw down")
            for subject in feat.subjects:
                falls = blend(
                    (odds, dropped(feat.play, subject, min(height, self.top_move(feat, win))))
                    for odds, win in each_win(subject, outlook)
                )
                outlook.hurt_later(subject, 1, falls, turns=2)


class Steer(Block):
    """Moves what is already held, all in the same way. In combat, Move limits each turn."""

    fields: ClassVar[tuple[Field, ...]] = (
        DIRECTION,
        Number("metres", "Distance (m)", default=0),
        Number("height", "New height (m)"),
    )

    def require(self, feat: Feat) -> None:
        if not feat.options.get("metres") and "height" not in feat.options:
            raise NotAllowed("Say how far, or how high.")
        for subject in feat.subjects if feat.options.get("metres") else ():
            require_bearing(feat.attempt, subject)
        for hold in self._holds(feat) if feat.play.clock.combat else ():
            left = int(hold.data["move"]) - feat.play.tallied(_move_tally(hold)) / 100
            if self._length(feat, hold) > left + 0.01:
                name = feat.play.character(hold.subject).name
                feat.play.forbid(f"{name} can move only {left:g} m more this turn.")

    def describe(self, feat: Feat) -> str:
        return "No roll is needed."

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        play = feat.play
        for hold in self._holds(feat):
            if play.clock.combat:
                _spend_move(feat, hold, self._length(feat, hold))
            if "height" in feat.options:
                set_height(play, hold, height := feat.attempt.number("height"))
                play.note("{0} floats {height:g} m up.", hold.subject, height=height)
            if metres := float(feat.options.get("metres", 0)):
                moved, blocked = carry(
                    play,
                    play.figure_of(hold),
                    metres,
                    feat.attempt.text("direction"),
                    feat.actor.token,
                )
                text = "{0} drifts {metres:g} m" + (" and stops at a wall." if blocked else ".")
                play.note(text, hold.subject, metres=round(moved, 1))

    def _holds(self, feat: Feat) -> list[Effect]:
        steered = {subject.id for subject in feat.subjects}
        return [hold for hold in holds_of(feat) if hold.subject in steered]

    def _length(self, feat: Feat, hold: Effect) -> float:
        now = height_of(feat.play, hold)
        climb = float(feat.options.get("height", now)) - now
        return math.hypot(float(feat.options.get("metres", 0)), climb)


class ChangeHeight(Steer):
    fields = (Number("height", "New height (m)", default=1),)


def _move_tally(hold: Effect) -> str:
    return f"moved {hold.id}"


def _spend_move(feat: Feat, hold: Effect, metres: float) -> None:
    """Counted in centimetres, until the next round."""
    count = round(metres * 100) + feat.play.tallied(_move_tally(hold))
    feat.play.draft.put(Tally(_move_tally(hold), count, feat.play.clock.now + 1))
