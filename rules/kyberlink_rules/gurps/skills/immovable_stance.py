from collections.abc import Iterable, Sequence

from ...core.fields import Number, Pick
from ...core.game import Manual
from ...core.places.motion import POINTS, landmark
from ...core.play import Figure
from ...core.rolling.checks import Check, Modifier
from ..aims import SelfWithTargets, Touched
from ..checks import attribute_check, skill_check
from ..conditions import PRONE, mark
from ..feat import Feat
from ..footing import balance, footing_of, is_grounded, knockback_penalty
from ..motion import balance_check, knock_back, stay_up
from ..reflexes import Anchor
from ..sheet import sheet_of
from ..skill import Block, Mode, Needs, Skill, Win


class Stand(Block):
    def require(self, feat: Feat) -> None:
        if not is_grounded(feat.play, feat.actor):
            feat.play.forbid(f"{feat.actor.name} has no ground to hold on to.")

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [balance(feat.actor)]

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        feat.play.note("{0} stands firm.", feat.actor.id, tone="good")


class Knockback(Block):
    fields = (
        Number("metres", "Knockback (m), or 0 for a fall", 0, high=1000, whole=True),
        Pick("direction", "Direction", {"away": "Away from the target"} | POINTS),
    )

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [knockback_penalty(feat.attempt.whole("metres"))]

    def failed(self, feat: Feat) -> None:
        play, user, metres = feat.play, feat.actor, feat.attempt.whole("metres")
        assert feat.result is not None
        direction = feat.attempt.text("direction")
        source = landmark(feat.attempt)
        if source or direction in POINTS:
            knock_back(play, user, metres, direction, source)
        elif metres:
            play.note("{0} is knocked back {metres} m. Drag the token.", user.id, metres=metres)
        stay_up(play, user, footing_of(feat.result), balance_check(play, user, metres))


class JudoThrow(Block):
    def resistance(self, feat: Feat, subject: Figure) -> Check | None:
        # Refusing a thrower without Judo would let a player read an NPC's sheet.
        if sheet_of(subject.character).best("judo"):
            return skill_check(feat.play, subject.character, "judo", ("dx", -10))
        return attribute_check(feat.play, subject.character, "dx", "to throw")

    def describe(self, feat: Feat) -> str:
        return "Target the thrower, who must win the contest or fail."

    def failed(self, feat: Feat) -> None:
        feat.play.note("{1} throws {0}.", feat.actor.id, feat.subject.id, tone="bad")
        mark(feat.play, PRONE, feat.actor)


IMMOVABLE_STANCE = Skill(
    "immovable_stance",
    "Immovable Stance",
    "Hold your ground against knockback, a fall or a throw.",
    (
        Mode(
            "knockback",
            "Against knockback or a fall",
            SelfWithTargets(),
            (Knockback(), Stand()),
            reaction=True,
            tells_failure=True,
        ),
        Mode(
            "judo",
            "Against a Judo throw",
            Touched(),
            (JudoThrow(), Stand()),
            reaction=True,
            subject_must_win=True,
            tells_failure=True,
        ),
    ),
    Manual(
        "The owner is asked whenever a hit would knock the character back or down. It is at −1 for"
        " each metre, and +4 with Perfect Balance. Success leaves them standing where they are."
        " After a failure they get the usual DX roll, and after a critical one they fall. A Judo"
        " thrower must win a Quick Contest against it. Use it by itself for an attack rolled in the"
        " game system.",
        rulings="It is never a repeated attempt, and is open to the stunned but not to anyone in"
        " the air. It keeps the victim of a major wound on their feet, though still stunned. A"
        " thrower whose sheet lacks Judo rolls DX.",
    ),
    needs=Needs(one_of=("body_control", "apportation")),
    based_on="dx",
    reflex=Anchor(),
)
