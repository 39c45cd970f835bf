"""Foundry's actors as the rules' characters."""

from collections.abc import Sequence
from itertools import filterfalse

from msgspec import structs

from kyberlink_rules.core import roster
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.records import Character

from ..ledger import Account, Amendment, Glossary, Opening
from ..sheets.compiling import Compiled, compiled
from ..systems.system import Reading
from ..tables import Work
from .facts import ActorFact, Enrolled, TokenFact, storable
from .snapshots import shelf
from .stage import Stage

_SIDES = {1: "friendly", -1: "hostile"}


def enrol(stage: Stage, work: Work) -> None:
    """Bring every reported sheet up to date."""
    mirror = stage.mirror
    tokens: dict[str, list[TokenFact]] = {}
    for uuid in sorted(stage.stirred(mirror.tokens)):
        tokens.setdefault(mirror.tokens[uuid].actor, []).append(mirror.tokens[uuid])
    for known in (mirror.readings, mirror.enrolled, mirror.unreadable):
        for uuid in stage.stirred(known):
            if uuid not in mirror.actors:
                del known[uuid]
    for uuid in stage.stirred(mirror.actors):
        try:
            read = _read(stage, uuid, tokens.get(uuid, ()), mirror.enrolled.get(uuid))
            _seat(stage, work, read)
        except Refusal as refusal:
            name = mirror.actors[uuid].name
            mirror.unreadable[uuid] = f"Kyberlink cannot read {name}'s sheet: {refusal}"
            mirror.readings.pop(uuid, None)
            mirror.enrolled.pop(uuid, None)
        else:
            mirror.unreadable.pop(uuid, None)
            mirror.readings[uuid], mirror.enrolled[uuid] = read.reading, read


def _read(stage: Stage, uuid: str, tokens: Sequence[TokenFact], last: Enrolled | None) -> Enrolled:
    actor, game, amendment = stage.mirror.actors[uuid], stage.table.game, amendment_of(stage, uuid)
    name, side = _name_and_side(stage, uuid, tokens)
    given = (actor, game, stage.facts.settings, amendment, meanings(stage), name, side)
    if last and last.given == given:
        return last
    reading = reading_of(stage, uuid, amendment)
    sheet = compiled(stage.layout, reading, amendment, meanings(stage))
    character = roster.read_character(
        game, uuid, sheet.sheet | {"name": name}, "sheet", side=side, npc=not actor.owners
    )
    return Enrolled(given, reading, sheet, character)


def _seat(stage: Stage, work: Work, read: Enrolled) -> None:
    uuid = read.character.id
    known, kept = stage.state.get(Character, uuid), amendment_of(stage, uuid).kept
    opened = stage.table.ledger.get(Opening, uuid) or Opening(uuid)
    opening = Opening(uuid, kept.origin, kept.resources) if kept else Opening(uuid)
    # While its effects are switched off, the sheet is not what it will be again.
    waiting = known and stage.mirror.actors[uuid].editing
    if opening == opened and (waiting or read.character == known):
        return
    held = {*stage.pools(uuid), *read.reading.pools}
    ours = tuple(id for id in stage.table.game.resources if id not in held)
    replaces = None if opening == opened else opened.resources
    work.run(roster.Enrol(read.character, read.sheet.resources, ours, replaces))
    if replaces is not None:
        work.note(opening)


def amendment_id(stage: Stage, uuid: str) -> str:
    return f"{stage.layout.id} {uuid}"


def amendment_of(stage: Stage, uuid: str) -> Amendment:
    return stage.table.ledger.get(Amendment, amendment_id(stage, uuid)) or inherited(stage, uuid)


def inherited(stage: Stage, uuid: str) -> Amendment:
    """An unlinked token has its actor's until it gets its own."""
    base = stage.mirror.actors[uuid].base
    shared = stage.table.ledger.get(Amendment, amendment_id(stage, base)) if base else None
    return shared or Amendment(amendment_id(stage, uuid))


def meanings(stage: Stage) -> dict[str, str]:
    glossary = stage.table.ledger.get(Glossary, stage.layout.id)
    return glossary.meanings if glossary else {}


def with_aliases(stage: Stage, uuid: str) -> ActorFact:
    aliases = {id: path.partition(".")[2] for id, path in meanings(stage).items() if path}
    return structs.replace(stage.mirror.actors[uuid], aliases=aliases)


def reading_of(stage: Stage, uuid: str, amendment: Amendment) -> Reading:
    nothing = Reading({}, {}, [], {})
    if stage.mirror.actors[uuid].bare:
        return nothing
    try:
        reader = stage.system.playing(stage.table.game)
        return reader.read(with_aliases(stage, uuid), stage.facts.settings)
    except Refusal:
        if amendment.kept:
            return nothing
        raise


def sheet_of(stage: Stage, uuid: str) -> Compiled:
    """Of someone whose sheet could be read."""
    return stage.mirror.enrolled[uuid].sheet


def has_default_sheet(stage: Stage, uuid: str) -> bool:
    reading = stage.mirror.readings.get(uuid)
    return reading is not None and not (reading.sheet or amendment_of(stage, uuid).kept)


def _name_and_side(stage: Stage, uuid: str, tokens: Sequence[TokenFact]) -> tuple[str, str | None]:
    known, actor = stage.state.get(Character, uuid), stage.mirror.actors[uuid]
    if tokens:
        # Players know a token's name. The actor's may be a secret, as a disguise's is.
        token = min(tokens, key=lambda token: token.hidden)
        name, side = storable(token.name or actor.name), _SIDES.get(token.disposition)
    else:
        name, side = (known.name, known.side) if known else (storable(actor.name), None)
    return name, "friendly" if actor.owners else side


def departed(stage: Stage) -> tuple[str, ...]:
    """Characters that have been deleted, as against those that are merely out of the reports."""
    mirror, existing = stage.mirror, stage.facts.existing

    def is_gone(uuid: str) -> bool:
        scene, unlinked, _ = uuid.partition(".Token.")
        return scene not in existing or bool(unlinked and scene in mirror.scenes)

    accounts = shelf(stage.table.ledger, Account)
    return tuple(filter(is_gone, filterfalse(mirror.actors.__contains__, accounts)))
