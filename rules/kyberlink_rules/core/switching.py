"""Changing a table's rules in mid-campaign."""

from . import effects, roster
from .commands import Command, Setup
from .errors import NotAllowed
from .game import Game
from .house import house_rules
from .play import Play
from .reading import Id
from .records import Clock, Deed, Effect, Question, Rulebook, Scene
from .undo import history


class Switch(Command, frozen=True, tag="switch"):
    ruleset: Id
    afresh: bool = False  # every character is forgotten, and any game will do


def shares_sheets(old: Game, new: Game) -> bool:
    shared = ("sheet_type", "settings_type", "resources", "commons")
    return all(getattr(old, part) == getattr(new, part) for part in shared)


def switch(play: Play, new: Game) -> None:
    """Wounds and points stay. What only the old rules know ends, and undo starts afresh."""
    old = play.game
    if new.id == old.id:
        raise NotAllowed(f"This table plays {old.name} already.")
    if not shares_sheets(old, new):
        raise NotAllowed(f"Sheets made for {old.name} cannot play {new.name}.")
    if any(play.draft.all(Question)):
        raise NotAllowed("A question is still open. Answer it first.")
    # An ending may leave something else behind.
    while foreign := [effect for effect in play.draft.all(Effect) if not _fits(effect, new)]:
        first = min(foreign, key=lambda effect: effect.id)
        play.attend(first.token)
        effects.end(play, [first], "released", quietly=True)
    for deed in play.draft.all(Deed):
        play.draft.drop(deed)
    history.forget_undone(play)
    play.events.clear()  # they may name statuses that the new rules could not tell
    play.game = new
    house_rules.settle(play, play.draft.get(Rulebook, old.id), play.draft.get(Rulebook, new.id))
    play.note("The table now plays {name}.", name=new.name)


def restart(play: Play, new: Game) -> None:
    """Only the map, the clock and each game's own house rules outlast a change of sheets."""
    clock, state = play.draft.need(Clock), play.draft.state
    for kind in state.records.keys() - {Scene, Rulebook}:
        for record in state.all(kind):
            play.draft.drop(record)
    play.game = new
    roster.setup(play, Setup(new.id))
    house_rules.settle(play, None, play.draft.get(Rulebook, new.id))
    play.draft.put(Clock(clock.id, clock.now, reached=clock.reached, rested=clock.rested))
    play.note("The table now plays {name}.", name=new.name)


def _fits(effect: Effect, game: Game) -> bool:
    runs_a_power = effect.sustained or effect.leads_to
    return effect.condition in game.conditions and (not runs_a_power or effect.power in game.powers)
