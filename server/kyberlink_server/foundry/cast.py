"""Foundry's actors as the rules' characters."""

from collections.abc import Sequence

from kyberlink_rules.core import roster
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.records import Character

from ..ledger import Account, Amendment, Glossary
from ..sheets.compiling import Compiled, compiled
from ..systems.system import Reading
from ..tables import Work
from .facts import TokenFact, storable
from .stage import Stage

_SIDES = {1: "friendly", -1: "hostile"}


def enrol(stage: Stage, work: Work, *, anew: str = "") -> None:
    """Bring every reported sheet up to date. `anew` is whoever has been given a whole new one."""
    mirror = stage.mirror
    tokens: dict[str, list[TokenFact]] = {}
    for _, token in sorted(mirror.tokens.items()):
        tokens.setdefault(token.actor, []).append(token)
    mirror.readings, mirror.unreadable = {}, {}
    for uuid, actor in mirror.actors.items():
        try:
            amendment = amendment_of(stage, uuid)
            reading = reading_of(stage, uuid, amendment)
            sheet = compiled(stage.layout, reading, amendment, meanings(stage))
            character = _character(stage, uuid, sheet, tokens.get(uuid, ()))
            known = stage.state.get(Character, uuid)
            # While its effects are switched off, the sheet is not what it will be again.
            if uuid == anew or (character != known and not (known and actor.editing)):
                held = stage.pools(uuid)
                kept = tuple(id for id in stage.table.game.resources if id not in held)
                work.run(roster.Enrol(character, sheet.resources, kept, uuid == anew))
        except Refusal as refusal:
            mirror.unreadable[uuid] = f"Kyberlink cannot read {actor.name}'s sheet: {refusal}"
        else:
            mirror.readings[uuid] = reading


def amendment_id(stage: Stage, uuid: str) -> str:
    return f"{stage.layout.id} {uuid}"


def amendment_of(stage: Stage, uuid: str) -> Amendment:
    """An unlinked token has its actor's until it gets its own."""
    ids = [amendment_id(stage, who) for who in (uuid, stage.mirror.actors[uuid].base) if who]
    found = (stage.table.ledger.get(Amendment, id) for id in ids)
    return next(filter(None, found), Amendment(ids[0]))


def meanings(stage: Stage) -> dict[str, str]:
    glossary = stage.table.ledger.get(Glossary, stage.layout.id)
    return glossary.meanings if glossary else {}


def reading_of(stage: Stage, uuid: str, amendment: Amendment) -> Reading:
    actor, nothing = stage.mirror.actors[uuid], Reading({}, {}, [], {})
    if actor.bare:
        return nothing
    aliases = {id: path.partition(".")[2] for id, path in meanings(stage).items() if path}
    try:
        return stage.system.read(actor, stage.facts.settings, aliases)
    except Refusal:
        if amendment.kept:
            return nothing
        raise


def sheet_of(stage: Stage, uuid: str) -> Compiled:
    """Of someone whose sheet could be read."""
    reading, amendment = stage.mirror.readings[uuid], amendment_of(stage, uuid)
    return compiled(stage.layout, reading, amendment, meanings(stage))


def has_default_sheet(stage: Stage, uuid: str) -> bool:
    return uuid in stage.mirror.readings and sheet_of(stage, uuid).is_default


def _character(stage: Stage, uuid: str, sheet: Compiled, tokens: Sequence[TokenFact]) -> Character:
    known, actor = stage.state.get(Character, uuid), stage.mirror.actors[uuid]
    if tokens:
        # Players know a token's name. The actor's may be a secret, as a disguise's is.
        token = min(tokens, key=lambda token: token.hidden)
        name, side = storable(token.name or actor.name), _SIDES.get(token.disposition)
    else:
        name, side = (known.name, known.side) if known else (storable(actor.name), None)
    return roster.read_character(
        stage.table.game,
        uuid,
        sheet.sheet | {"name": name},
        "sheet",
        side="friendly" if actor.owners else side,
        npc=not actor.owners,
    )


def departed(stage: Stage) -> tuple[str, ...]:
    """Characters that have been deleted, as against those that are merely out of the reports."""
    mirror, existing = stage.mirror, stage.facts.existing

    def is_gone(uuid: str) -> bool:
        scene, unlinked, _ = uuid.partition(".Token.")
        return scene not in existing or bool(unlinked and scene in mirror.scenes)

    accounts = stage.table.ledger.all(Account)
    return tuple(a.id for a in accounts if a.id not in mirror.actors and is_gone(a.id))
