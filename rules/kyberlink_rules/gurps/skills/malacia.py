from collections.abc import Iterable, Sequence
from functools import lru_cache

from ...core.fields import Pick
from ...core.fighting import by_sheet
from ...core.game import Manual
from ...core.prospects import Idea
from ...core.records import Character
from ...core.rolling.checks import Modifier
from ..afflictions import AFFLICTIONS
from ..aims import Minds
from ..blocks import Attack, ResistedByWill
from ..feat import Feat
from ..fighting.feats import Occasion
from ..fighting.lasting import usual_change
from ..fighting.outlook import Outlook
from ..fighting.prowess import against_a_soldier
from ..maintenance import MINUTE
from ..modifiers import Gestures, Patience, Ranged
from ..ranges import penalty_per_metre
from ..sheet import sheet_of, title_of
from ..skill import Block, Mode, Needs, Skill, Win

PENALTIES = {
    **{"tipsy": 0, "coughing": 1, "drunk": 1, "moderate_pain": 1, "nauseated": 2, "drowsy": 2},
    **{"severe_pain": 2, "terrible_pain": 3, "dazed": 3, "retching": 3, "agony": 5, "choking": 5},
    **{"ecstasy": 5, "seizure": 5, "paralysis": 8, "sleep": 8, "unconsciousness": 10},
    **{"coma": 13, "heart_attack": 15},
}
_HARM = {id: min(1, -usual_change(AFFLICTIONS[id].condition).menace) for id in PENALTIES}


def _bought(user: Character, id: str) -> int:
    return sheet_of(user).bought_off(f"malacia_{id}", PENALTIES[id])


@by_sheet
def _penalties(user: Character) -> tuple[int, ...]:
    return tuple(penalty - _bought(user, id) for id, penalty in PENALTIES.items())


@lru_cache(maxsize=256)
def _best_first(penalties: tuple[int, ...], level: int) -> list[tuple[float, str]]:
    """Each condition, with the soldiers that it would stop in a turn."""
    stopped = (
        (_HARM[id] * against_a_soldier(level - penalty).chance, id)
        for id, penalty in zip(PENALTIES, penalties, strict=True)
    )
    return sorted(stopped, key=lambda pair: -pair[0])


class Afflict(Block):
    fields = (
        Pick(
            "condition",
            "Condition",
            {id: title_of(id) + f" (−{n})" * bool(n) for id, n in PENALTIES.items()},
            {"daze": "dazed", "paralyzed": "paralysis", "asleep": "sleep"}
            | {"unconscious": "unconsciousness"},
        ),
    )

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        id = feat.attempt.text("condition")
        bought = _bought(feat.actor.character, id)
        return [Modifier(title_of(id), -PENALTIES[id]), Modifier("Technique", bought)]

    def describe(self, feat: Feat) -> str:
        affliction = AFFLICTIONS[feat.attempt.text("condition")]
        assert affliction.condition.status is not None
        time = {
            "irritating": " It lasts a minute per point of victory.",
            "incapacitating": " It lasts a minute per point of victory, and leaves them stunned.",
        }
        return affliction.condition.status.summary + time.get(affliction.grade, "")

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        affliction = AFFLICTIONS[feat.attempt.text("condition")]
        affliction.inflict(feat.play, feat.subject, MINUTE * wins[0].margin, feat.actor.id)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        ranked = _best_first(_penalties(occasion.user.character), occasion.level - 2)
        best, *others = ({"condition": id} for _, id in ranked[:3])
        return [Idea(best, "foe", extras=others)]

    def menace(self, user: Character, level: int) -> float:
        return _best_first(_penalties(user), level)[0][0]

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        id, wins = feat.attempt.text("condition"), outlook.wins[feat.subject.id]
        outlook.details.append(title_of(id).lower())
        outlook.begin(AFFLICTIONS[id].condition, feat.subject, wins.chance, MINUTE * wins.mean)


MALACIA = Skill(
    "malacia",
    "Malacia",
    "Sicken, fell or kill through the subject's own body.",
    (
        Mode(
            "afflict",
            "Afflict",
            Minds(several=False),
            (
                Afflict(),
                Ranged(penalty_per_metre),
                Gestures(),
                Patience(),
                ResistedByWill(),
                Attack(),
            ),
        ),
    ),
    Manual(
        "A Quick Contest against Will, at −1 for each metre and the condition's own penalty, of"
        " which a technique buys off up to half. An irritating or incapacitating condition lasts a"
        " minute per point of victory, and an incapacitating one then leaves its victim stunned"
        " until an HT roll. A coma and a heart attack run their own course. The table of statuses"
        " says what each does.",
        "Self-control rolls, what makes the nauseated retch or the drowsy sleep, and medical aid"
        " (remove the icon).",
        "An incapacitating condition tests its victim's maintained effects as a stun does. Choking"
        " is suffocation, so a minute of it can kill. An injury ends a daze or sleep, with no"
        " stun. The paralyzed have no defence at all. Whoever survives a heart attack is left"
        " unconscious.",
    ),
    needs=Needs(("force_strike", "steal_vitality")),
    side="dark",
    techniques={f"malacia_{id}": penalty for id, penalty in PENALTIES.items() if penalty},
)
