from collections.abc import Sequence

from ...core.game import Manual
from ...core.records import Effect
from ...core.rolling.checks import Check
from .. import wounds
from ..ability import Ability, Mode, Step, Term, Win
from ..aims import Others
from ..blocks import Keep
from ..closeness import PROXIMITY, RELATIONSHIP
from ..conditions import D6Condition
from ..efforts import Effort
from ..feat import Feat
from ..rolls import resisting, skill_roll
from ..sensing import seems_dead, whereabouts
from ..sheet import sheet_of
from ..terms import ATTITUDE, At, secretly

TRACKED = D6Condition("tracked", enduring=True)


class Hiding(Term):
    words = "the Control roll of a target who hides"
    fields = (ATTITUDE,)

    def weigh(self, feat: Feat, check: Check) -> Check:
        return check if feat.is_willing(feat.subject) else secretly(check, feat, "Hiding", 0)

    def rivals(self, feat: Feat) -> Sequence[Effort]:
        target = feat.subject
        # A player's odds must not tell whether an NPC has Control.
        able = sheet_of(target.character).knows("control") or not feat.attempt.knows(target.id)
        hides = able and not feat.is_willing(target) and not seems_dead(feat.play, target.id)
        return [skill_roll(feat.play, target.id, resisting("control"))] * hides


class Find(Keep):
    again = True

    def describe(self, feat: Feat) -> str:
        return "Tells where the target is, and how badly hurt."

    def begun(self, feat: Feat, win: Win, effect: Effect) -> None:
        play, user, found = feat.play, feat.actor, win.subject
        level = "dead" if seems_dead(play, found.id) else wounds.level_of(play, found.id)
        text = "{0} senses {1}, {where}, who seems {health}."
        if play.concealed(found.id) and not user.character.npc:
            text += " Tell the player."
        if found.token is None:
            text = "{0} finds {1}. The GM says where they are, and how they fare."
        health = (level or "unhurt").replace("_", " ")
        play.note(text, user.id, found.id, where=whereabouts(user, found), health=health)


LIFE_SENSE = Ability(
    "life_sense",
    "Life Sense",
    "Find one person, and feel how they fare.",
    (
        Mode(
            Others(dead_too=True),
            (Step("sense", At("very_easy"), PROXIMITY, RELATIONSHIP, Hiding()),),
            (Find(TRACKED),),
        ),
    ),
    Manual(
        "Tells the target's distance, direction and wound. While it is up, using it again gives"
        " fresh news with no roll. Of someone whom the players cannot see, only you are told.",
        "Where a typed target is, and how they fare.",
        "An unwilling target who has Control is taken to be hiding.",
    ),
    requires=("life_detection",),
    covert=True,
)
