"""The GM's hand on one ongoing effect: to end it, to extend it, or to keep it from the players."""

from msgspec import structs

from .. import effects
from ..commands import EndEffect, ExtendEffect, HideEffect
from ..errors import NotAllowed
from ..play import Play
from ..records import Effect
from ..undo import history


def is_listed(play: Play, effect: Effect) -> bool:
    """The others are the rules' own bookkeeping."""
    return effect.sustained or play.status_of(effect) is not None


def name_of(play: Play, effect: Effect) -> str:
    if status := play.game.conditions[effect.condition].status:
        return status.name
    return play.game.powers[str(effect.power)].name


def can_hide(play: Play, effect: Effect) -> bool:
    """A level of injury stands on the sheet, which anyone may read."""
    return effect.hidden or play.status_of(effect) not in play.game.injuries


def _named(play: Play, id: str) -> tuple[Effect, str, str]:
    """The effect, its name and its subject's."""
    effect = play.draft.get(Effect, id)
    if effect is None or not is_listed(play, effect):
        raise NotAllowed("effect: it has ended already.")
    play.attend(effect.token)
    return effect, name_of(play, effect), play.character(effect.subject).name


def _with_dependants(play: Play, effect: Effect) -> list[Effect]:
    found = [effect]
    for member in found:  # which grows
        found += [other for other in play.draft.owned(Effect, member.id) if other not in found]
    return found


def end(play: Play, command: EndEffect) -> None:
    """What is kept up is let go as its user would, but apart from their other uses of the power."""
    effect, name, subject = _named(play, command.effect)
    if effect.sustained:
        play.note("{0} releases {power}.", effect.subject, power=name, secret=effect.hidden)
        effects.end(play, [effect], "released")
        history.record(play, f"{subject}'s release of {name}")
    else:
        effects.end(play, [effect], "dismissed")
        history.record(play, f"the end of {name} on {subject}")


def extend(play: Play, command: ExtendEffect) -> None:
    effect, name, subject = _named(play, command.effect)
    if effect.ends is None:
        raise NotAllowed(f"{name} on {subject} has no set end to put off.")
    parent = play.draft.get(Effect, effect.parent) if effect.parent else None
    # A hold cannot outlast the power that holds it.
    for member in (*_with_dependants(play, effect), *filter(None, [parent])):
        if due := member.ends:
            spare = due.spare + command.seconds if due.after is not None else 0
            later = structs.replace(due, at=due.at + command.seconds, spare=spare)
            play.draft.put(structs.replace(member, ends=later))
    play.note("{name} on {0} will last longer.", effect.subject, name=name, secret=effect.hidden)
    history.record(play, f"the extension of {name} on {subject}")


def hide(play: Play, command: HideEffect) -> None:
    """A power is hidden whole, or its upkeep would give its hold away."""
    effect, name, subject = _named(play, command.effect)
    if effect.hidden == command.hidden:
        state = "hidden" if effect.hidden else "in the open"
        raise NotAllowed(f"{name} on {subject} is {state} already.")
    if not can_hide(play, effect):
        raise NotAllowed(f"{name} stands on {subject}'s sheet, so it cannot be hidden.")
    whole = play.draft.need(Effect, effect.parent) if effect.parent else effect
    for member in _with_dependants(play, whole):
        play.draft.put(structs.replace(member, hidden=command.hidden, hushed=command.hidden))
    history.record(
        play, f"the {'hiding' if command.hidden else 'revealing'} of {name} on {subject}"
    )
