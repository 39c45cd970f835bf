from collections.abc import Iterable, Mapping

from ...core.fields import Flag
from ...core.game import Manual, Status
from ...core.play import Play
from ...core.prospects import Idea
from ...core.records import Character, Effect, Value
from ..aims import Minds
from ..blocks import ResistedByWill, Words
from ..conditions import Clash, GurpsCondition, are_friends
from ..durations import Inflict
from ..feat import Feat
from ..fighting.feats import Occasion
from ..fighting.outlook import Outlook
from ..modifiers import Gestures, Touch
from ..skill import Mode, Needs, Skill, Win


def _lets_them_be(play: Play, effect: Effect, clash: Clash) -> str:
    user, target = play.draft.get(Character, str(effect.source)), clash.target.character
    bound = effect.data["peace"] and clash.hostile and clash.actor.id == effect.subject
    if bound and user and (target.id == user.id or are_friends(play, user, target)):
        return f"{clash.actor.name} has been talked into leaving {target.name} alone."
    return ""


SUGGESTED = GurpsCondition(
    "suggested",
    Status(
        "suggested",
        "Suggestible",
        "Follows one reasonable suggestion.",
        "follows the suggestion",
        "thinks better of the suggestion",
    ),
    ends_when_hurt=True,
    pacifies=True,
    forbids=_lets_them_be,
)


class Persuade(Inflict):
    fields = (Flag("peace", "It is to leave the user and their friends alone"),)

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"peace": feat.options["peace"]}

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        return [Idea({"peace": True, "words": "Leave us alone."}, "foe")]

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        super().expect(feat, outlook)
        if words := feat.attempt.text("words"):
            outlook.details.append(f"“{words}”")


SUGGEST = Skill(
    "suggest",
    "Suggest",
    "Plant one reasonable suggestion: the mind trick.",
    (
        Mode(
            "suggest",
            "Suggest",
            Minds(),
            (
                *(Words("The suggestion", "{0} to {1}: {words}"), Persuade(SUGGESTED, 60)),
                *(Touch(), Gestures(), ResistedByWill()),
            ),
        ),
    ),
    Manual(
        "A Quick Contest against Will, with the modifiers of Confuse. The subject follows the"
        " suggestion for a minute per point of victory, or until injured. One who is told to leave"
        " the user's side alone cannot attack it.",
        "Whether the suggestion is reasonable, and how the subject follows it.",
    ),
    needs=Needs(("send_thoughts",)),
    supplied=True,
)
