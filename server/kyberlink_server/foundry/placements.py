"""Where tokens stand. Foundry owns that, and the rules' own moves go to it as numbered orders."""

from collections.abc import Iterator

from msgspec import structs

from kyberlink_rules.core.records import Character, Scene, Token
from kyberlink_rules.core.roster import Survey

from ..ledger import Placement
from ..replies import Json
from ..tables import Work
from .stage import Stage


def survey(stage: Stage, work: Work, departed: tuple[str, ...]) -> None:
    """Make the rules' map the reported one, but for the orders that are still on their way."""
    state, ledger = stage.state, stage.table.ledger
    tokens = {}
    for uuid in stage.stirred(stage.mirror.tokens):
        fact = stage.mirror.tokens[uuid]
        scale = stage.scales.get(fact.scene)
        if scale is None or not state.get(Character, fact.actor):
            continue
        placement, applied = ledger.get(Placement, uuid), fact.applied
        number = placement.number if placement else 0
        pending = placement.pending if placement and applied < number else {}
        shown = scale.position(fact)
        at = shown | pending
        work.note(Placement(uuid, at, max(number, applied), pending, shown if pending else {}))
        tokens[uuid] = Token(
            uuid,
            fact.actor,
            fact.scene,
            **at,
            size=scale.size(fact),
            hidden=fact.hidden,
            level=fact.level,
        )
    removed = tuple(
        placed.id for placed in stage.stirred_records(Placement) if placed.id not in tokens
    )
    for uuid in removed:
        work.forget(Placement, uuid)
    scenes = (
        Scene(uuid, scale.walls(), scale.cell, scale.bounds, scale.regions())
        for uuid, scale in stage.scales.items()
        if stage.all_stirred  # as they are when a scene has changed
    )
    news = Survey(
        tuple(scene for scene in scenes if scene != state.get(Scene, scene.id)),
        tuple(token for token in tokens.values() if token != state.get(Token, token.id)),
        removed,
        departed,
    )
    if news != Survey():
        work.run(news)


def number_moves(stage: Stage, work: Work) -> None:
    for placement in stage.stirred_records(Placement):
        if moved := unordered_move(stage, placement):
            work.note(
                structs.replace(
                    placement,
                    settled=placement.settled | moved,
                    number=placement.number + 1,
                    pending=placement.pending | moved,
                    start=placement.start if placement.pending else placement.settled,
                )
            )


def unordered_move(stage: Stage, placement: Placement) -> dict[str, float]:
    token = stage.state.get(Token, placement.id)
    now = {axis: getattr(token, axis) for axis in placement.settled} if token else {}
    return {axis: metres for axis, metres in now.items() if metres != placement.settled[axis]}


def orders(stage: Stage) -> Iterator[Json]:
    for placement in stage.stirred_records(Placement):
        if placement.pending:
            fact = stage.mirror.tokens[placement.id]
            update = stage.scales[fact.scene].update(fact, placement.pending)
            order = {"uuid": placement.id, "number": placement.number, "update": update}
            yield order | {"through": True} if _crosses_a_wall(stage, placement) else order


def _crosses_a_wall(stage: Stage, placement: Placement) -> bool:
    """As the way back does, when a walk round a corner is undone."""
    fact, token = stage.mirror.tokens[placement.id], stage.state.get(Token, placement.id)
    start = stage.scales[fact.scene].position(fact)
    if token is None:
        return False
    return stage.table.browse().is_barred(structs.replace(token, x=start["x"], y=start["y"]), token)
