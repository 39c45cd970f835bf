"""The blocks from which the common uses are built."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from ...core import effects
from ...core.errors import NotAllowed
from ...core.events import Offered
from ...core.fields import Field, Flag, Number, Text
from ...core.places import motion, space, voids
from ...core.play import Figure, Play
from ...core.prospects import FOR_GOOD, Enthrall, Result, Sway
from ...core.records import Character, Due, Effect, Token, Value
from .. import boons, keeping, minds, rounds, wounds
from ..conditions import D6Condition, is_gone
from ..consequences import Consequence
from ..healing import RECOVERIES
from ..sheet import settings_of
from .feat import Feat
from .uses import CommonUse, Outcome

MOST_NAMED = 8
FARTHEST_JUMP = 100


@dataclass(frozen=True)
class Mark(Outcome):
    """A status on the subject, in place of the user's last."""

    condition: D6Condition
    rounds: int | None = None
    keepable: bool = False
    least: int = 0  # margin

    def fields(self) -> Sequence[Field]:
        return [Flag("keep_up", "Keep it up", True)] * self.keepable

    def conditions(self) -> Sequence[D6Condition]:
        return (self.condition,)

    def require(self, feat: Feat) -> None:
        for one in feat.subjects if self.keepable else ():
            if keeping.hold_on(feat.play, feat.actor, feat.use.id, one):
                raise NotAllowed(f"{feat.actor.name} is keeping {feat.title} up there already.")

    def describe(self, feat: Feat) -> str:
        status = self.condition.status
        return status.summary if status and status.id == feat.use.id else ""

    def aims(self, play: Play, user: Figure, use: CommonUse) -> Iterable[boons.Aim]:
        return boons.aims_for(play, user, self.condition, others=use.has_subjects)

    def suits(self, play: Play, subject: Figure) -> bool:
        return boons.would_tell_on(play, subject, self.condition)

    def data(self, feat: Feat) -> Mapping[str, Value]:
        return {}

    def _ends(self, feat: Feat) -> Due | None:
        if self.rounds and self.rounds > 1:
            return effects.after(feat.play, rounds.SECONDS * self.rounds, feat.actor.id)
        brief = self.rounds or (self.keepable and not feat.keeps_up)
        return rounds.end(feat.play) if brief else None

    def expect(self, feat: Feat) -> Iterable[Result]:
        kept = self.keepable and feat.keeps_up
        effect = boons.supposed(feat, self.condition, feat.subject, {}, self._ends(feat), kept)
        return boons.results_of(feat, effect, feat.chance(self.least))

    def apply(self, feat: Feat) -> None:
        play, user, subject = feat.play, feat.actor.id, feat.subject
        if feat.margin < self.least or is_gone(play, subject.id):
            return
        old = [e for e in effects.of_kind(play, subject.id, self.condition) if e.source == user]
        effects.end(play, old, "expired", quietly=True)
        kept, power = self.keepable and feat.keeps_up, feat.use.id
        # An injury to the subject before may have ended its hold, and the parent with that.
        if kept and not (feat.hold and play.draft.get(Effect, feat.hold.id)):
            feat.hold = keeping.keep_up(play, feat.actor, power)
        effects.begin(
            *(play, self.condition, subject),
            source=user,
            power=power,
            parent=feat.hold if kept else None,
            ends=self._ends(feat),
            data=self.data(feat),
        )


@dataclass(frozen=True)
class Bring(Outcome):
    """A consequence, where the margin is at `least` so much."""

    consequence: Consequence
    least: int = 0

    def require(self, feat: Feat) -> None:
        self.consequence.require(feat)

    def describe(self, feat: Feat) -> str:
        return self.consequence.told(feat, self.least)

    def aims(self, play: Play, user: Figure, use: CommonUse) -> Iterable[boons.Aim]:
        return self.consequence.aims(play, user, others=use.has_subjects)

    def suits(self, play: Play, subject: Figure) -> bool:
        return self.consequence.suits(play, subject)

    def expect(self, feat: Feat) -> Iterable[Result]:
        return self.consequence.expect(
            feat, feat.subject, lambda n: feat.chance(max(n, self.least))
        )

    def apply(self, feat: Feat) -> None:
        if feat.margin >= self.least:
            self.consequence.apply(feat, feat.subject, feat.margin)


class Trick(Mark):
    """Any win stays the subject's hand. It takes a wide one to turn them on their friends."""

    def data(self, feat: Feat) -> Mapping[str, Value]:
        if feat.margin >= settings_of(feat.play).turning_margin:
            return {minds.TURNED: True}
        return {minds.LULLED: rounds.end_of_next(feat.play).at}

    def expect(self, feat: Feat) -> Iterable[Result]:
        play, who, status = feat.play, feat.subject.id, self.condition.status
        turned = feat.chance(max(self.least, settings_of(play).turning_margin))
        lull = rounds.until(play, rounds.end_of_next(play).at)
        return [
            Enthrall(who, turned, FOR_GOOD),
            Sway(who, feat.chance(self.least) - turned, lull, -1, 0, status.id if status else ""),
        ]


@dataclass(frozen=True)
class Ruling(Outcome):
    """The margin and a question, for the GM."""

    question: str
    words: Text | None = None  # what the user has in mind

    def fields(self) -> Sequence[Field]:
        return (self.words,) if self.words else ()

    def apply(self, feat: Feat) -> None:
        if self.words and (words := feat.attempt.text(self.words.id)):
            feat.play.note("{label}: “{words}”", label=self.words.label, words=words)
        text = "The margin is {margin}. {question}"
        feat.play.note(text, margin=feat.margin, question=self.question, secret=True)


@dataclass(frozen=True)
class Scan(Outcome):
    """Who on the scene there is to be sensed. Only the GM is told."""

    kind: str  # in the plural
    fits: Callable[[Character, Character], bool]  # given the user, and someone else

    def apply(self, feat: Feat) -> None:
        play, user = feat.play, feat.actor
        if (here := user.token) is None:
            return
        found = sorted(
            (space.distance(here, one.token), one.name, _way(here, one.token))
            for one in voids.reachable(play, play.figures_around(user))
            if one.token and self.fits(user.character, one.character) and not is_gone(play, one.id)
        )
        named = [f"{name} ({metres:.0f} m {way})" for metres, name, way in found[:MOST_NAMED]]
        named += [f"{len(found) - MOST_NAMED} more"] * (len(found) > MOST_NAMED)
        text = "{kind} on this scene: {named}."
        play.note(text, kind=self.kind, named=", ".join(named) or "none", secret=True)


def _way(here: Token, there: Token) -> str:
    return space.bearing((here.x, here.y), (there.x, there.y))


class Mend(Outcome):
    """The days of rest that a healing roll takes are the GM's to shorten."""

    def require(self, feat: Feat) -> None:
        if wounds.wound_of(feat.play, feat.actor.id) not in RECOVERIES:
            raise NotAllowed(f"{feat.actor.name} has no wound to heal.")

    def apply(self, feat: Feat) -> None:
        user = feat.actor
        days = RECOVERIES[wounds.wound_of(feat.play, user.id)].days
        text = f"{user.name}'s healing roll would take {days} days of rest. How soon is it now?"
        rest = {"do": "use", "actor": user.id, "power": "rest", "options": {"length": "days"}}
        feat.play.tell(Offered(text, "Roll to heal", rest, about=(user.id,), audience="gm"))


class Leap(Outcome):
    def fields(self) -> Sequence[Field]:
        return (
            Number("length", "Length (m)", high=FARTHEST_JUMP, blank="to target"),
            Number("height", "Lands higher by (m)", 0, -FARTHEST_JUMP, FARTHEST_JUMP),
            motion.BEARING,
        )

    def require(self, feat: Feat) -> None:
        attempt, user = feat.attempt, feat.actor
        if feat.play.has(user.id, "levitating"):
            feat.play.forbid(f"{user.name} has no ground to jump from.")
        mark = motion.landmark(attempt)
        placed = mark and user.token and mark.scene == user.token.scene
        if self._length(feat) and attempt.text("direction") == "toward" and not placed:
            raise NotAllowed("Target someone on this scene to jump toward, or choose a direction.")

    def describe(self, feat: Feat) -> str:
        if metres := self._length(feat):
            return f"A leap of up to {round(metres, 1):g} m."
        moves = feat.attempt.number("height")
        return (
            "" if moves else "Give a target, a length or a height, and the token moves by itself."
        )

    def _length(self, feat: Feat) -> float:
        attempt = feat.attempt
        if "length" in attempt.options:
            return attempt.number("length")
        aimed = attempt.targets and attempt.text("direction") == "toward"
        return min(FARTHEST_JUMP, attempt.distance(attempt.targets[0]) or 0) if aimed else 0

    def apply(self, feat: Feat) -> None:
        play, user, attempt = feat.play, feat.actor, feat.attempt
        way, height = attempt.text("direction"), attempt.number("height")
        metres, stopped = motion.carry(
            play, user, self._length(feat), way, motion.landmark(attempt)
        )
        if user.token and height:
            motion.set_height(play, user.token.id, user.token.elevation + height)
        parts = [f" {round(metres, 1):g} m"] * bool(metres)
        parts += [f" {abs(height):g} m {'up' if height > 0 else 'down'}"] * bool(height)
        text = "{0} leaps{far}, and stops at a wall." if stopped else "{0} leaps{far}."
        play.note(text, user.id, far=" and".join(parts))
        play.game.surroundings_changed(play)
