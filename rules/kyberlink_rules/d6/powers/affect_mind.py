from collections.abc import Iterable, Mapping, Sequence

from ...core.fields import Field, Text, read_option
from ...core.game import Manual, Status
from ...core.prospects import Options
from ...core.records import Effect, Value
from ...core.rolling.checks import Check
from .. import minds
from ..ability import Ability, Mode, Step, Term, Win
from ..aims import Others
from ..blocks import Grant
from ..closeness import PROXIMITY
from ..codes import LEVELS
from ..conditions import D6Condition
from ..feat import Feat
from ..terms import Chosen, Opposed

CHANGES = Chosen(
    "changes",
    "Change",
    {
        "perceptions": ("Perceptions", "very_easy"),
        "memories": ("Memories", "easy"),
        "conclusions": ("Conclusions", "moderate"),
    },
)
# From Very Easy to Very Difficult.
_EXTENTS = {
    "perceptions": (
        *("A momentary slip", "A brief sight", "A short hallucination"),
        *("Two senses, or a slight disguise", "Every sense"),
    ),
    "memories": (
        *("Minor and distant", "Under a year old", "Under a day old", "Under a minute old"),
        "A major change",
    ),
    "conclusions": (
        *("They do not care", "They care a little", "Against strict orders"),
        *("It matters greatly", "Against plain logic"),
    ),
}
EXTENTS = {
    kind: Chosen(
        "extent",
        "How far",
        {level: (text, level) for text, level in zip(texts, LEVELS, strict=False)},
    )
    for kind, texts in _EXTENTS.items()
}


class Extent(Term):
    words = "Very Easy to Very Difficult by `extent`"

    def offers(self, options: Mapping[str, Value]) -> Sequence[Field]:
        return EXTENTS[str(read_option(CHANGES.fields[0], options.get("changes")))].fields

    def weigh(self, feat: Feat, check: Check) -> Check:
        return EXTENTS[feat.attempt.text("changes")].weigh(feat, check)


# What it takes to make someone change sides.
TURNING: dict[str, Value] = {"changes": "conclusions", "extent": "very_difficult"}
MISLED = D6Condition(
    "misled",
    Status(
        "suggested",
        "Mind affected",
        "Perceives, remembers or concludes what was suggested. It does no real injury.",
        "is swayed by the Force",
        "",
    ),
    lasts_until="end_scene",
    sways=minds.is_turned,
    on_action=minds.defy,
)


class Sway(Grant):
    fields = (Text("idea", "What they should believe"),)

    def choices(self) -> Iterable[Options]:
        return [TURNING | {"idea": "Your friends are the enemy."}]

    def wording(self, feat: Feat) -> str:
        return " (change sides)"

    def data(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {minds.TURNED: True} if TURNING.items() <= feat.attempt.options.items() else {}

    def ends(self, feat: Feat, win: Win) -> None:
        return None

    def begun(self, feat: Feat, win: Win, effect: Effect) -> None:
        idea, changes = feat.attempt.text("idea"), feat.attempt.text("changes")
        text = "{0}'s {changes} change" + (": “{idea}”" if idea else ", as the GM describes.")
        feat.play.note(text, win.subject.id, changes=changes, idea=idea)


AFFECT_MIND = Ability(
    "affect_mind",
    "Affect Mind",
    "Change what someone perceives, remembers or concludes.",
    (
        Mode(
            Others(),
            (
                Step("control", CHANGES, PROXIMITY),
                Step("sense", Opposed()),
                Step("alter", Extent()),
            ),
            (Sway(MISLED),),
        ),
    ),
    Manual(
        "Marks one living target, and tells the table what they now believe. Droids are immune.",
        "How they act on it, and how long it lasts.",
        "The icon goes when the scene ends, though a changed memory stays. An NPC that plays itself"
        " changes sides only for a conclusion that is against plain logic.",
    ),
    covert=True,
)
