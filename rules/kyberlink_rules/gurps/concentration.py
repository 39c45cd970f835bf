"""Concentration that takes several turns of a combat."""

import math

from msgspec import structs

from ..core import effects, questions
from ..core.attempt import Attempt
from ..core.game import Status
from ..core.places.space import TOUCH
from ..core.play import Play
from ..core.records import Effect, Value
from ..core.rolling.checks import Modifier
from .checks import attribute_check
from .conditions import GurpsCondition
from .rolls import passes

STEP = TOUCH  # one square, diagonals included


def begin(attempt: Attempt, seconds: int, *, still: bool) -> None:
    """The turn on which it is declared is the first."""
    play, user = attempt.play, attempt.actor
    abandon(play, user.id)
    where: dict[str, Value] = {"x": user.token.x, "y": user.token.y} if user.token else {}
    effects.begin(
        play,
        CONCENTRATING,
        user,
        power=attempt.power.id,
        pulse=effects.after(play, 1, user.id),
        data={"step": 0.01 if still else STEP, **where},
        leads_to=structs.replace(attempt.command, id=None, dice={}),
        progress=(1, seconds),
    )
    secret = play.has_secret_numbers(user.id)  # the time may tell the skill
    play.note("{0} needs {more}.", user.id, more=_turns(seconds - 1), secret=secret)


def _turns(count: int) -> str:
    return f"{count:,} more turn{'s' * (count != 1)}"


def collect(attempt: Attempt) -> bool:
    """Use up the concentration that has been done for this very action, if it is complete."""
    play, wanted = attempt.play, (attempt.command.targets, attempt.command.options)
    done = [
        effect
        for effect in effects.of_kind(play, attempt.actor.id, CONCENTRATING)
        if effect.is_complete
        and effect.leads_to
        and effect.power == attempt.power.id
        and (effect.leads_to.targets, effect.leads_to.options) == wanted
    ]
    effects.end(play, done, "expired", quietly=True)
    return bool(done)


def abandon(play: Play, who: str) -> None:
    effects.end(play, effects.of_kind(play, who, CONCENTRATING), "lost")


def interrupt(play: Play, who: str) -> None:
    """Also stops the effects that last only while their user concentrates."""
    abandon(play, who)
    kept_up = [e for e in effects.sustained_by(play, who) if e.data.get("needs_concentration")]
    effects.end(play, kept_up, "released")


def distract(play: Play, who: str) -> None:
    """An injury or an active defence."""
    for effect in effects.of_kind(play, who, CONCENTRATING):
        check = attribute_check(play, play.character(who), "will", "to keep concentrating")
        with play.covertly(effect.hidden):
            if not passes(play, check.plus(Modifier("Distracted", -3))):
                abandon(play, who)


def finish_all(play: Play) -> None:
    """With the combat over, nothing stands in the way."""
    running = [effect for effect in play.draft.all(Effect) if effect.condition == CONCENTRATING.id]
    for effect in sorted(running, key=lambda effect: effect.id):
        if effect.progress and play.draft.get(Effect, effect.id):
            _advance(play, effect, effect.progress[1])


def _another_turn(play: Play, effect: Effect) -> None:
    assert effect.progress is not None
    _advance(play, effect, effect.progress[0] + 1)


def _advance(play: Play, effect: Effect, done: int) -> None:
    assert effect.progress is not None
    needed, token = effect.progress[1], play.figure_of(effect).token
    effect = structs.replace(
        effect,
        progress=(min(done, needed), needed),
        pulse=effects.after(play, 1, effect.subject) if done < needed else None,
        data=effect.data | ({"x": token.x, "y": token.y} if token else {}),
    )
    play.draft.put(effect)
    if done >= needed:
        questions.follow_through(play, effect)


def _watch_steps(play: Play, effect: Effect) -> None:
    token, data = play.figure_of(effect).token, effect.data
    if token and "x" in data:
        moved = math.dist((token.x, token.y), (float(data["x"]), float(data["y"])))
        if moved > float(data["step"]):
            play.note("{0} has moved too far to concentrate.", effect.subject, secret=effect.hidden)
            abandon(play, effect.subject)


CONCENTRATING = GurpsCondition(
    "concentrating",
    Status(
        "concentrating",
        "Concentrating",
        "Working up to a Force skill. Acting or moving more than a step ends it, and an injury or"
        " a defence may.",
        "begins to concentrate",
        "stops concentrating",
        voluntary=True,
    ),
    on_pulse=_another_turn,
    on_move=_watch_steps,
)
