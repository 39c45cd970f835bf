"""The turns and the time that passed unreported, as far as the world can tell."""

from collections.abc import Iterator, Sequence

from kyberlink_rules.core.commands import Wait
from kyberlink_rules.core.time.catching_up import Step

from ...ledger import Round
from ...tables import Work
from .. import timekeeping
from ..facts import TurnFact
from ..stage import Stage

TURNS_RETRACED = 1000  # before those, the rounds pass as plain time
LEAST_PLAY = 60  # seconds of world time. A calendar may tick by itself during a reload


def has_moved(stage: Stage, remembered: Sequence[TurnFact]) -> bool:
    turns = (*remembered, *stage.facts.combats)
    fought = timekeeping.ended_combats(stage) or not all(
        timekeeping.has_had(stage, t) for t in turns
    )
    return bool(fought) or stage.facts.time >= stage.world.time + LEAST_PLAY


def steps(stage: Stage, work: Work, remembered: Sequence[TurnFact]) -> tuple[Step, ...]:
    """A fight that began meanwhile comes last. `remembered` are turns that the GM's tab saw."""
    before, in_combat = stage.world.rounds, timekeeping.is_in_combat(stage)

    def turns(*, known: bool) -> Iterator[Step]:
        seen = (turn for turn in remembered if (turn.combat in before) == known)
        yield from timekeeping.take_turns(stage, work, seen)
        for turn in stage.facts.combats:
            if (turn.combat in before) == known:
                yield from timekeeping.take_turns(stage, work, (*_leading_to(stage, turn), turn))

    old, new = list(turns(known=True)), list(turns(known=False))
    rounds = sum(
        reached.number - before.get(combat, Round(1)).number
        for combat, reached in stage.world.rounds.items()
    )
    # A game system may have added those rounds to the world's time.
    fought = rounds * stage.table.game.round_seconds
    ends = list(timekeeping.end_combats(stage, work))
    waits = timekeeping.follow_world_time(stage, work, in_combat=in_combat)
    rest = [Wait(wait.seconds - fought) for wait in waits if wait.seconds > fought]
    return (*old, *ends, *rest, *new)


def _leading_to(stage: Stage, now: TurnFact) -> list[TurnFact]:
    """Everyone in the tracker is taken to have had their turns, in its order."""
    tracker = stage.facts.tracker
    if not (tracker and tracker.combat == now.combat) or timekeeping.has_had(stage, now):
        return []
    index = tracker.turn or 0
    top = len(tracker.places) - index
    order = [*tracker.places[top:], *tracker.places[:top]]
    reached = stage.world.rounds.get(now.combat, Round(1))
    # Where turns are claimed, the order does not say who has had one in a round that is not over.
    claimed = stage.system.claims is not None
    had = [n for n, place in enumerate(order) if place.id in reached.combatants and not claimed]
    start, goal = (reached.number, max(had, default=-1)), (now.round, 0 if claimed else index)
    first = max(reached.number, now.round - TURNS_RETRACED // max(1, len(order)))
    return [
        TurnFact(now.combat, round, place.id, place.token)
        for round in range(first, now.round + 1)
        for n, place in enumerate(order)
        if start < (round, n) < goal and not place.defeated
    ]


def rewind(stage: Stage, work: Work) -> tuple[str, ...]:
    """The combats that go on from where this world has them, which is behind the table."""
    combats = {turn.combat: turn for turn in stage.facts.combats}
    behind = tuple(
        combat
        for combat, reached in stage.world.rounds.items()
        if combat in stage.facts.existing and _is_behind(combats.get(combat), reached)
    )
    timekeeping.forget_rounds(stage, work, behind)
    return behind


def _is_behind(turn: TurnFact | None, reached: Round) -> bool:
    if turn and turn.round == reached.number:
        return turn.combatant in reached.combatants[:-1]
    return turn is None or turn.round < reached.number
