"""Letting go of the powers that are no longer worth their action in every round."""

from collections.abc import Iterator

from ..core import effects
from ..core.commands import Release
from ..core.play import Figure, Play
from ..core.prospects import FOR_GOOD, Chore, Prospect, Sway
from ..core.records import Effect
from . import ideas, rounds, sparring, wounds
from .conditions import game_of, is_gone, those
from .fighters import UPKEEP, fighter_of, mark_of
from .foresight import FOREWARNED

CLEARLY = 0.03  # so that nothing is dropped that would be worth raising again


def releases(play: Play, user: Figure) -> Iterator[Chore]:
    """A power that is kept up twice is let go once neither does any good."""
    kept = effects.sustained_by(play, user.id)
    for power in dict.fromkeys(parent.power for parent in kept if parent.power):
        parents = [parent for parent in kept if parent.power == power]
        holds = [hold for parent in parents for hold in effects.children(play, parent)]
        reasons = [_why_idle(play, user, hold) for hold in holds]
        if not (reasons and all(reasons)):
            continue
        kinds = game_of(play).conditions
        own = (mark_of(kinds[h.condition], h.data) for h in holds if h.subject == user.id)
        before = fighter_of(play, user.character)
        after = before.without([*own, *[UPKEEP] * len(parents)])
        if sparring.hindered_by(after):  # it is all that keeps them on their feet
            continue
        change = sparring.difference(before, after)
        if change.overall > CLEARLY or any(kinds[hold.condition].aloft for hold in holds):
            relief = Sway(user.id, 1, FOR_GOOD, max(CLEARLY, change.menace), change.toughness)
            title = f"Release {play.game.power(power).name}"
            command = Release(user.token.id if user.token else user.id, power)
            yield Chore(command, Prospect(title, 1, [relief], turns=0), reasons[0])


def _why_idle(play: Play, user: Figure, hold: Effect) -> str:
    """Nothing, while it may still be doing its job."""
    kind, subject = game_of(play).conditions[hold.condition], play.figure_of(hold)
    costly = "Keeping it up costs more dice than it is worth in this fight."
    if kind.vital or (kind.foresees and not _all_have_declared(play, user)):
        return ""
    if subject.id == user.id:
        return "" if kind.aloft else costly
    if subject.character.kind == "object" or not (
        kind.aloft or kind.is_hostile or kind.tells_in_a_fight
    ):
        return costly
    if subject.character.is_ally_of(user.character):
        healed = kind.numbs and not wounds.level_of(play, subject.id)
        return f"{subject.name} has no more need of it." * bool(healed or is_gone(play, subject.id))
    if ideas.is_down(play, subject.id):
        return f"{subject.name} is down, and keeping it up costs an action in every round."
    last = kind.aloft and all(play.has(foe.id, "levitating") for foe in ideas.foes_of(play, user))
    return f"No other foe is left, so {subject.name} must be brought within reach." * bool(last)


def _all_have_declared(play: Play, user: Figure) -> bool:
    warnings = those(play, user.id, lambda kind: kind is FOREWARNED)
    known = {one.source for one in warnings if one.data["round"] != rounds.name(play)}
    return all(foe.id in known for foe in ideas.foes_of(play, user))
