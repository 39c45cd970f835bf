from ...core.errors import NotAllowed
from ...core.game import Manual, Status
from ...core.records import Character, Effect
from ...core.rolling.checks import Check, Modifier
from ..ability import Ability, Mode, Step, Term
from ..actions import Action
from ..aims import Others
from ..blocks import Keep
from ..closeness import PROXIMITY, RELATIONSHIP
from ..codes import LEVELS, Level
from ..conditions import D6Condition
from ..contests import difficulty, numbers
from ..dark_side import ledger
from ..feat import Feat
from ..terms import ATTITUDE, Opposed

# By the number of willing targets.
FOR_THE_CONSUMED: tuple[Level, ...] = (
    *("very_easy", "easy", "moderate", "difficult", "difficult"),
    *("very_difficult", "very_difficult", "very_difficult"),
)
FOR_OTHERS: tuple[Level, ...] = ("moderate", "difficult", "very_difficult")


def _compelled(action: Action, effect: Effect) -> None:
    play, master = action.play, effect.source
    if action.hostile and master and play.draft.get(Character, master):
        ledger.offer(play, master, f"has made {action.actor.name} attack. Was it an evil act?")


CONTROLLED = D6Condition(
    "controlled",
    Status(
        "controlled",
        "Controlled",
        "Obeys whoever holds their mind, and cannot attack them.",
        "falls under another's will",
        "has their own will again",
    ),
    commands=True,
    on_action=_compelled,
)


class ByStanding(Term):
    words = "Easy if consumed, and otherwise Moderate"

    def weigh(self, feat: Feat, check: Check) -> Check:
        play, who, number = feat.play, feat.actor.id, numbers(feat.play)
        easing = ledger.easing(play, who, number["moderate"] - number["easy"])
        return difficulty(play, who, "moderate").plus(easing)


class ByNumber(Term):
    words = "by the number of targets"
    fields = (ATTITUDE,)

    def weigh(self, feat: Feat, check: Check) -> Check:
        play, who, count = feat.play, feat.actor.id, len(feat.targets)
        levels = FOR_THE_CONSUMED if ledger.is_consumed(play, who) else FOR_OTHERS
        if count > len(levels):
            raise NotAllowed(f"{feat.actor.name} can control at most {len(levels)} minds at once.")
        real = self._at(feat, levels[count - 1])
        if count > len(FOR_OTHERS) or not ledger.is_secretly_consumed(play, who):
            return real
        usual = self._at(feat, FOR_OTHERS[count - 1])
        return usual.plus(ledger.easing(play, who, usual.target - real.target))

    def _at(self, feat: Feat, level: Level) -> Check:
        who, count, ladder = feat.actor.id, len(feat.targets), list(LEVELS)
        harder = ladder[ladder.index(level) + (not all(map(feat.is_willing, feat.targets)))]
        minds = f"{count} mind{'s' * (count > 1)}"
        return difficulty(feat.play, who, level, minds).plus(
            Modifier("Unwilling", numbers(feat.play)[harder] - numbers(feat.play)[level])
        )


CONTROL_MIND = Ability(
    "control_mind",
    "Control Mind",
    "Make puppets of others.",
    (
        Mode(
            Others(most=len(FOR_THE_CONSUMED)),
            (
                Step("control", ByStanding()),
                Step("sense", Opposed(), RELATIONSHIP),
                Step("alter", ByNumber(), PROXIMITY),
            ),
            (Keep(CONTROLLED),),
            dark=True,
        ),
    ),
    Manual(
        "For a consumed user, Alter is Very Easy for one willing target, Easy for two, Moderate for"
        " three, Difficult for five and Very Difficult for eight. For others it is Moderate,"
        " Difficult and Very Difficult for one to three. Unwilling targets make it a level harder."
        " It earns a Dark Side Point, and whenever a puppet attacks you are offered another. Droids"
        " are immune.",
        "What the puppets do, and which of those acts are evil.",
        "A puppet cannot attack their master.",
    ),
    requires=("receptive_telepathy", "telekinesis", "affect_mind"),
)
