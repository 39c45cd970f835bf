"""Being held in the air, and coming down."""

from ..core import effects
from ..core.game import Ending, Status
from ..core.places import motion
from ..core.play import Figure, Play
from ..core.records import Effect
from . import defenses, harm
from .conditions import ROUND, FfgCondition
from .defenses import Blow
from .ranges import ENGAGED, LONG, MEDIUM, SHORT, band_at
from .sheet import wound_threshold

CAUSE = "a fall"
_DAMAGE = {SHORT: 10, MEDIUM: 30}
_STRAIN = (0, 10, 20, 30, 40)  # by band


def fall(play: Play, victim: Figure, metres: float) -> None:
    who, band = victim.id, band_at(metres)
    play.note("{0} falls {metres:g} m.", who, metres=round(metres, 1))
    if band == ENGAGED:
        return
    if band in _DAMAGE:
        defenses.suffer(play, victim, Blow(CAUSE, _DAMAGE[band]))
    else:
        wounds = wound_threshold(victim.character) + 1 - play.resource(who, "wounds")
        harm.change_wounds(play, victim.character, max(0, wounds), CAUSE)
        harm.critical(play, who, 50 if band == LONG else 75, "The fall")
    harm.strain(play, who, _STRAIN[band], CAUSE)
    harm.reckon(play, who)


def loss_of(play: Play, victim: Figure, metres: float) -> tuple[int, int]:
    """The wounds and the strain of a fall."""
    band = band_at(metres)
    if band in _DAMAGE:
        return defenses.getting_through(play, victim, Blow(CAUSE, _DAMAGE[band])), _STRAIN[band]
    return (wound_threshold(victim.character) + 1) * (band != ENGAGED), _STRAIN[band]


def _come_down(play: Play, hold: Effect, how: Ending) -> None:
    """What is let go is set down. What is lost falls."""
    subject, ground = play.figure_of(hold), float(hold.data["ground"])
    height = subject.token.elevation - ground if subject.token else float(hold.data["height"])
    if motion.holds_on(play, subject.id) or height <= 0:
        return
    if subject.token:
        motion.set_height(play, subject.token.id, ground)
    if how == "lost":
        fall(play, subject, height)


def _weigh(play: Play, hold: Effect) -> None:
    """Of the things that one die holds, the heaviest sets the strain."""
    together = effects.children(play, play.draft.need(Effect, str(hold.parent)))
    if hold.id == max(together, key=lambda held: int(held.data["strain"])).id:
        harm.strain(play, str(hold.source), int(hold.data["strain"]), "the weight")
    effects.schedule(play, hold, effects.after(play, ROUND, hold.source))


LEVITATING = FfgCondition(
    "levitating",
    Status(
        *("levitating", "Levitating", "Held in the air by the Force. Falls if the hold is lost."),
        *("is levitating", "is no longer levitating"),
    ),
    on_pulse=_weigh,
    on_end=_come_down,
    aloft=True,
)
