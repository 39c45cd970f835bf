from collections.abc import Iterable, Mapping, Sequence

from ...core import effects
from ...core.errors import NotAllowed
from ...core.game import Bearing, Ending, Manual, Status
from ...core.play import Play
from ...core.records import Effect, Value
from ..ability import Ability, Block, Mode, Step, Win
from ..aims import Oneself
from ..bearings import WORDS, told
from ..blocks import Grant
from ..codes import Code
from ..conditions import D6Condition, Task, is_gone
from ..dark_side import ledger
from ..feat import Feat
from ..skills import FORCE_SKILLS
from ..terms import At

BONUS = 6


def _bonus(play: Play, effect: Effect, task: Task) -> Code:
    pips = max(0, BONUS - play.resource(effect.subject, "dark_side_points"))
    return Code(0, pips * (task.skill in FORCE_SKILLS))


def _bearings(play: Play, effect: Effect) -> list[Bearing]:
    """In words, since a game system would turn six pips into two dice."""
    bonus = _bonus(play, effect, Task("control"))
    words = f"{told(play, effect.subject, bonus, 'a bonus')} to Force rolls"
    return [Bearing(ATTUNED.name, WORDS, bonus.pips, words)] * bool(bonus)


def _emerge(play: Play, trance: Effect, how: Ending) -> None:
    who, seconds = trance.subject, play.clock.now - int(trance.data["since"])
    if seconds and not is_gone(play, who):
        effects.end(play, effects.of_kind(play, who, ATTUNED), "expired", quietly=True)
        effects.begin(play, ATTUNED, play.figure_of(trance), ends=effects.after(play, seconds, who))


ATTUNED = D6Condition(
    "attuned",
    Status(
        "attuned",
        "Attuned",
        "+6 to Force rolls, less 1 for each Dark Side Point.",
        "is attuned to the Force",
        "is no longer attuned",
    ),
    bonus=_bonus,
    bears=_bearings,
)
EMPTY = D6Condition(
    "empty",
    Status(
        "meditating",
        "In emptiness",
        "Helpless, and hard to reach with the Force. Leaving takes a Difficult roll.",
        "sinks into emptiness",
        "comes out of emptiness",
    ),
    on_end=_emerge,
    hinders="trance",
    shields=lambda effect: int(effect.data["total"]),
)


class Sink(Grant):
    def conditions(self) -> Iterable[D6Condition]:
        return [EMPTY, ATTUNED]

    def require(self, feat: Feat) -> None:
        if ledger.is_consumed(feat.play, feat.actor.id):
            feat.play.forbid(f"{feat.actor.name} is consumed, and can find no emptiness.")

    def data(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"total": win.total, "since": feat.play.clock.now}

    def ends(self, feat: Feat, win: Win) -> None:
        return None


class Emerge(Block):
    def require(self, feat: Feat) -> None:
        if not effects.of_kind(feat.play, feat.actor.id, EMPTY):
            raise NotAllowed(f"{feat.actor.name} is not in emptiness.")

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        effects.end(feat.play, effects.of_kind(feat.play, feat.actor.id, EMPTY), "released")


EMPTINESS = Ability(
    "emptiness",
    "Emptiness",
    "Empty your mind, and come back closer to the Force.",
    (
        Mode(Oneself(), (Step("control", At("moderate")),), (Sink(EMPTY),), "enter", "Enter it"),
        Mode(
            Oneself(),
            (Step("control", At("difficult")),),
            (Emerge(),),
            "leave",
            "Leave it",
            despite=("trance",),
        ),
    ),
    Manual(
        "The user is helpless, and their roll adds to the difficulty of any power aimed at them."
        " Afterwards their Force rolls get +6, less 1 for each Dark Side Point, for as long as the"
        " trance lasted. The consumed cannot enter it.",
        "How often the user may try to leave.",
        "It adds to the first roll of a power that takes several.",
    ),
    requires=("hibernation_trance",),
)
