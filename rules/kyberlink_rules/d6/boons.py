"""What laying a condition on someone does to a fight. It is all read from the condition's hooks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from ..core import effects
from ..core.play import Figure, Play
from ..core.prospects import FOR_GOOD, Enthrall, Mend, Result, Sway
from ..core.records import Due, Effect, Value
from . import ideas, outlook, points, rounds, sparring, wounds
from .actions import Action
from .conditions import FOE, D6Condition, game_of, master_of
from .fighters import UPKEEP, Mark, fighter_of, mark_of
from .sparring import Change

Aim = Literal["nobody", "foe", "friend"]

WORTH_RAISING = 0.05
TOO_RUSHED = 0.5  # of a round's menace, left to an attack that shares it with the power
DEFENCELESS = -0.3  # of their toughness


def would_tell_on(play: Play, subject: Figure, kind: D6Condition) -> bool:
    if kind.numbs and not wounds.wound_of(play, subject.id):
        return False
    return bool(kind.commands or kind.sways) or not effects.of_kind(play, subject.id, kind)


def aims_for(play: Play, user: Figure, kind: D6Condition, *, others: bool) -> Sequence[Aim]:
    if not (kind.tells_in_a_fight or kind.is_hostile or kind.foresees):
        return ()
    if others and kind.is_hostile:
        # A puppet's own puppets would be on the side that it came from.
        return () if (kind.commands or kind.sways) and master_of(play, user.id) else ("foe",)
    if others:
        return ("friend", "foe") if kind.alters or kind.bonus else ("friend",)
    # Once blows have been struck there is little left to foresee.
    late = kind.foresees and play.clock.reached.get(play.clock.combat or "", (0, 0))[0] > 1
    return () if late or kind.is_hostile or not would_tell_on(play, user, kind) else ("nobody",)


def supposed(
    action: Action,
    kind: D6Condition,
    subject: Figure,
    data: Mapping[str, Value],
    ends: Due | None,
    kept: bool = False,
) -> Effect:
    """The effect that the action would begin."""
    user = action.actor.id
    return Effect("", kind.id, subject.id, source=user, sustained=kept, ends=ends, data=dict(data))


def results_of(action: Action, effect: Effect, chance: float) -> Iterator[Result]:
    play, who = action.play, effect.subject
    kind, own = game_of(play).conditions[effect.condition], who == action.actor.id
    status = kind.status.id if kind.status else ""
    span = outlook.KEPT_FOR if effect.sustained and not own else FOR_GOOD
    if effect.ends:
        span = rounds.until(play, effect.ends.at)
    if kind.turns(effect):
        yield Enthrall(who, chance, span)
    elif kind.hinders:
        yield Sway(who, chance, span, -1, DEFENCELESS, status)
    elif kind.foresees:  # each foe's first attack comes to nothing
        yield Sway(who, chance, 1, 0, 1, status)
        yield outlook.upkeep(play, action.actor, chance * effect.sustained)
    elif own and action.declared and kind.one_action:
        aided = _next_blow(action, mark_of(kind, effect.data))
        if (gain := chance * aided + (1 - chance) * _next_blow(action)) > 1 + WORTH_RAISING:
            yield Sway(who, 1, 1, gain - 1)
    elif change := _change(action, effect, kind):
        lasting = Sway(who, chance, span, *change, status)
        if not (own and action.declared):
            yield lasting
        elif (left := _next_blow(action) * (1 + chance * change.menace)) > TOO_RUSHED:
            yield from (lasting, Sway(who, 1, 1, left - 1))


def _change(action: Action, effect: Effect, kind: D6Condition) -> Change | None:
    play, own = action.play, effect.subject == action.actor.id
    marks = [mark_of(kind, effect.data), *[UPKEEP] * (effect.sustained and own)]
    change = outlook.change_by(play, play.figure_of(effect), *marks)
    if chosen := sum(key.startswith(FOE) for key in effect.data):
        share = min(1, chosen / max(1, len(ideas.foes_of(play, action.actor))))
        change = Change(change.menace * share**0.5, change.toughness * share)
    return change if (change.overall if own else abs(change.overall)) > WORTH_RAISING else None


def _next_blow(action: Action, *marks: Mark) -> float:
    """The one attack that follows in this round, as a share of all that the round could hold."""
    play, user = action.play, action.actor
    before = fighter_of(play, user.character)
    # For the hard pressed, that is a flurry with a Force Point.
    if points.can_surge(play, user.id) and outlook.of_use_now(play, user, Change(1)).menace == 1:
        before = before.given(Mark(points.FORCE_POINT.id))
    after = before.given(*marks, spent=action.takes)
    return sparring.form(after).menace / sparring.form(before).menace


def revival(play: Play, patient: Figure, chance: float, wound: wounds.Injury | None = None) -> Mend:
    """Back on their feet: with this wound, or else so frail that a stun would fell them."""
    whole = fighter_of(play, patient.character)._replace(marks=())
    left = sparring.toughness(whole.given(Mark(wound))) if wound else sparring.toughness(whole) / 4
    return Mend(patient.id, chance * left, chance)
