"""Foundry's turn tracker and world time, as the rules' one clock.

Each step is noted as it is yielded, and the caller has the rules take it.
"""

from collections.abc import Collection, Iterable, Iterator
from math import floor

from msgspec import structs

from kyberlink_rules.core.commands import MAX_WAIT, EndCombat, Turn, Wait
from kyberlink_rules.core.records import Token

from ..ledger import Round
from ..replies import Json
from ..tables import Work
from .facts import TurnFact
from .stage import Stage

# In combat the turns keep the time, and a game system may add its own round to the world's.
LEAST_SKIP_IN_COMBAT = 60
# A longer way back is a new date. Waiting to catch up with the old one would stop every effect.
LONGEST_STEP_BACK = 60


def follow_combats(stage: Stage, work: Work) -> Iterator[Turn | EndCombat]:
    yield from take_turns(stage, work, (*stage.mirror.turns, *stage.facts.combats))
    yield from end_combats(stage, work)


def end_combats(stage: Stage, work: Work) -> Iterator[EndCombat]:
    ended = ended_combats(stage)
    yield from map(EndCombat, sorted(ended))
    forget_rounds(stage, work, ended)


def forget_rounds(stage: Stage, work: Work, combats: Collection[str]) -> None:
    kept = {combat: round for combat, round in stage.world.rounds.items() if combat not in combats}
    work.note(structs.replace(stage.world, rounds=kept))


def is_in_combat(stage: Stage) -> bool:
    return stage.facts.fighting or bool(ended_combats(stage))


def ended_combats(stage: Stage) -> set[str]:
    """Only deleting ends one. Stepping back to before its first round does not."""
    return stage.world.rounds.keys() - stage.facts.existing


def has_had(stage: Stage, turn: TurnFact) -> bool:
    """Turns are counted by who has had one: the tracker's own index shifts as combatants leave."""
    reached = stage.world.rounds.get(turn.combat, Round(0))
    if turn.round == reached.number:
        return turn.combatant in reached.combatants
    return turn.round < reached.number


def take_turns(stage: Stage, work: Work, turns: Iterable[TurnFact]) -> Iterator[Turn]:
    running = {turn.combat for turn in stage.facts.combats}
    for turn in turns:
        reached = stage.world.rounds.get(turn.combat)
        if not (reached or turn.combat in running) or has_had(stage, turn):
            continue
        had = reached.combatants if reached and turn.round == reached.number else ()
        actor = turn.token if turn.token and stage.state.get(Token, turn.token) else None
        yield Turn(turn.combat, turn.round, len(had), actor)
        rounds = stage.world.rounds | {turn.combat: Round(turn.round, (*had, turn.combatant))}
        work.note(structs.replace(stage.world, rounds=rounds))


def follow_world_time(stage: Stage, work: Work, *, in_combat: bool) -> Iterator[Wait]:
    before, now = stage.world.time, stage.facts.time
    # The rules have lived through a rest already, so the world's catching up is no more time.
    _, caught_up, _ = sorted((0, floor(now) - floor(before), _unshown_rest(stage)))
    before += caught_up
    work.note(structs.replace(stage.world, time=before, rested=stage.world.rested + caught_up))
    if 0 < before - now <= LONGEST_STEP_BACK:
        return
    work.note(structs.replace(stage.world, time=now))
    passed = floor(now) - floor(before)
    if passed >= (LEAST_SKIP_IN_COMBAT if in_combat else 1):
        yield Wait(min(passed, MAX_WAIT))


def _unshown_rest(stage: Stage) -> int:
    """Seconds of rest that the world's time still lacks. Below 0, a rest has been taken back."""
    return stage.table.browse().clock.rested - stage.world.rested


def order(stage: Stage) -> Json | None:
    """It holds only while the world's time stands where it was reported."""
    if owed := _unshown_rest(stage):
        return {"from": stage.facts.time, "to": stage.world.time + owed}
    return None
