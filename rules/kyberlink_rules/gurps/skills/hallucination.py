from collections.abc import Iterable, Mapping

from ...core.errors import Invalid
from ...core.fields import Number, Someone
from ...core.game import Manual, Status
from ...core.prospects import FOR_GOOD, Idea
from ...core.records import Character, Effect, Value
from ...core.rolling.checks import Modifier
from ..aims import Minds
from ..blocks import ResistedByWill, Words
from ..conditions import GurpsCondition, Task
from ..durations import Maintain
from ..feat import Feat
from ..fighting.feats import Occasion
from ..fighting.mettle import Change, company_of
from ..fighting.outlook import Outlook
from ..modifiers import Patience, Touch
from ..sight import overlooks
from ..skill import Mode, Needs, Skill, Win
from .send_thoughts import Reached

# Shares of what its subject has, with one of several foes unseen, and with the only one.
BLIND_SIDE, ALL_AT_SEA = 0.15, 0.95


def _helps_or_hinders(who: Character, effect: Effect, task: Task) -> int:
    active = task.based_on is not None and (bool(task.skill) or task.based_on == "dx")
    return int(effect.data["sway"]) * active


HALLUCINATING = GurpsCondition(
    "hallucinating",
    Status(
        "hallucinating",
        "Hallucinating",
        "Is convinced of one thing that is not so.",
        "is hallucinating",
        "sees things as they are",
    ),
    sway=_helps_or_hinders,
)


class Delude(Maintain):
    fields = (
        Someone("unseen", "Or make them overlook", nobody="Nobody"),
        Number(
            "complexity", "Penalty if complex or plainly false (2 or more)", 0, high=20, whole=True
        ),
        Number("sway", "Modifier to their DX and skill rolls", 0, -10, 10, True, offered_to="gm"),
    )

    def _unseen(self, feat: Feat) -> str:
        id = feat.attempt.text("unseen")
        return feat.attempt.figure(id, "options.unseen").id if id else ""

    def require(self, feat: Feat) -> None:
        super().require(feat)
        self._unseen(feat)
        if feat.attempt.whole("complexity") == 1:
            raise Invalid("options.complexity: a complex hallucination is at least −2.")

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [Modifier("Complex or plainly false", -feat.attempt.whole("complexity"))]

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"unseen": self._unseen(feat), "sway": feat.attempt.whole("sway")}

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        """What else it might make them believe is for the GM to say."""
        play, user = occasion.play, occasion.user
        return [Idea({"unseen": user.id}, "foe", ease=lambda one: not overlooks(play, one, user))]

    def expect_hold(self, feat: Feat, outlook: Outlook) -> None:
        """They turn on the user's friends instead, if there are any."""
        if self._unseen(feat) != feat.actor.id:
            return
        outlook.details.append(f"to overlook {feat.actor.name}")
        friends = len(company_of(feat.play, feat.actor).friends)
        menace = -BLIND_SIDE / friends if friends else -ALL_AT_SEA
        blinkered = Change(menace, -BLIND_SIDE / (1 + friends))
        outlook.sway(feat.subject, outlook.wins[feat.subject.id].chance, FOR_GOOD, blinkered)


_BELIEF = Words("What they perceive", "{1} perceives: {words}")

HALLUCINATION = Skill(
    "hallucination",
    "Hallucination",
    "Make someone perceive what is not there, or miss what is.",
    (
        Mode(
            "delude",
            "Delude",
            Minds(several=False),
            (
                *(_BELIEF, Delude(HALLUCINATING, roll_each_minute=False)),
                *(Touch(), Patience(), ResistedByWill(by_choice=True)),
            ),
        ),
        Mode("direct", "Direct it", Reached(), (_BELIEF,), rolled=False),
    ),
    Manual(
        "A Quick Contest against Will. It lasts until released, and can be directed without a roll."
        " Someone whom the subject is made to overlook counts as invisible to them. A modifier that"
        " you give it, for a chasm that seems a stream, reaches their DX and skill rolls.",
        "The penalty for a complex or plainly false one, and how the subject acts on it.",
        "A friend is asked whether they resist.",
    ),
    needs=Needs(("send_thoughts", "suggest")),
    covert=True,
)
