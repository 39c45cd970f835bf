"""Foundry's turn tracker and world time, as the rules' one clock."""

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


def follow_combats(stage: Stage, work: Work) -> None:
    running = {turn.combat for turn in stage.facts.combats}
    for turn in (*stage.mirror.turns, *stage.facts.combats):
        if turn.combat in running or turn.combat in stage.world.rounds:
            _take_turn(stage, work, turn)
    ended = ended_combats(stage)
    for combat in sorted(ended):
        work.run(EndCombat(combat))
    kept = {combat: round for combat, round in stage.world.rounds.items() if combat not in ended}
    work.note(structs.replace(stage.world, rounds=kept))


def ended_combats(stage: Stage) -> set[str]:
    """Only deleting ends one. Stepping back to before its first round does not."""
    return stage.world.rounds.keys() - stage.facts.existing


def _take_turn(stage: Stage, work: Work, turn: TurnFact) -> None:
    """Turns are counted by who has had one: the tracker's own index shifts as combatants leave."""
    reached = stage.world.rounds.get(turn.combat, Round(0))
    had = reached.combatants if turn.round == reached.number else ()
    if turn.round < reached.number or turn.combatant in had:
        return
    actor = turn.token if turn.token and stage.state.get(Token, turn.token) else None
    work.run(Turn(turn.combat, turn.round, len(had), actor))
    rounds = stage.world.rounds | {turn.combat: Round(turn.round, (*had, turn.combatant))}
    work.note(structs.replace(stage.world, rounds=rounds))


def follow_world_time(stage: Stage, work: Work, *, in_combat: bool) -> None:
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
        work.run(Wait(min(passed, MAX_WAIT)))


def _unshown_rest(stage: Stage) -> int:
    """Seconds of rest that the world's time still lacks. Below 0, a rest has been taken back."""
    return stage.table.browse().clock.rested - stage.world.rested


def order(stage: Stage) -> Json | None:
    """It holds only while the world's time stands where it was reported."""
    if owed := _unshown_rest(stage):
        return {"from": stage.facts.time, "to": stage.world.time + owed}
    return None
