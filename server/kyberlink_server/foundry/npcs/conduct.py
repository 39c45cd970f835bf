"""Who plays each NPC, and with what temperament, and the window in which the GM says so."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import structs

from kyberlink_rules.core import temperaments
from kyberlink_rules.core.errors import NotAllowed, unknown
from kyberlink_rules.core.records import Character, Token

from ...ledger import Conduct, Mode
from ...replies import Json
from ...tables import Work
from .. import cast
from ..pages import render
from ..requests import Request
from ..stage import Stage
from . import tracker, turn_log

MODES: Mapping[Mode, str] = {"manual": "Manual", "suggest": "Suggest", "automatic": "Automatic"}


class Row(NamedTuple):
    who: str
    name: str
    mode: Mode
    temperament: str
    remark: str


def is_players(stage: Stage, who: str) -> bool:
    """Ownership decides it, so a player's character stays theirs under anyone's control."""
    actor = stage.mirror.actors.get(who)
    return bool(actor and actor.owners)


def is_npc(stage: Stage, who: str) -> bool:
    character = stage.state.get(Character, who)
    playable = character and character.kind != "object" and who in stage.mirror.readings
    return bool(playable) and not is_players(stage, who)


def _stored(stage: Stage, who: str) -> Conduct:
    return stage.table.ledger.get(Conduct, who) or Conduct(who)


def _why_bystander(stage: Stage, who: str) -> str:
    if cast.has_default_sheet(stage, who):
        return "Has only the default sheet"
    character = stage.state.get(Character, who)
    return "" if character and character.side else "On neither side"


def mode_of(stage: Stage, who: str) -> Mode:
    if not is_npc(stage, who):
        return "manual"
    return _stored(stage, who).mode or ("manual" if _why_bystander(stage, who) else "suggest")


def temperament_of(stage: Stage, who: str) -> str:
    chosen = _stored(stage, who).temperament
    known = temperaments.of_table(stage.table.browse().table)
    return chosen if chosen and chosen in known else temperaments.USUAL


def roll_call(stage: Stage) -> dict[str, Token]:
    """The tracker's NPCs, by character."""
    return {t.character: t for t in tracker.tokens(stage) if is_npc(stage, t.character)}


def any_automatic(stage: Stage) -> bool:
    chosen = {one.id for one in stage.table.ledger.all(Conduct) if one.mode == "automatic"}
    tokens = (tracker.token_at(stage, place) for place in tracker.places(stage))
    return bool(chosen) and any(
        one and one.character in chosen and is_npc(stage, one.character) for one in tokens
    )


def show(stage: Stage, request: Request) -> Json:
    request.require_gm()
    play = stage.table.browse()
    rows = [
        Row(
            who,
            play.character(who).name,
            mode_of(stage, who),
            temperament_of(stage, who),
            _why_bystander(stage, who) or "Hidden: never acts unless you click" * token.hidden,
        )
        for who, token in roll_call(stage).items()
    ]
    html = render(
        "npcs",
        # Not in the tracker's order, which would shift the rows under the pointer at each turn.
        rows=sorted(rows, key=lambda row: (bool(row.remark), row.name, row.who)),
        modes=MODES,
        temperaments={id: one.name or id for id, one in temperaments.of_table(play.table).items()},
        log=turn_log.entries(stage),
    )
    return {"title": "NPCs in this combat", "html": html}


def change(stage: Stage, work: Work, request: Request) -> Json:
    """A row's control names its NPC. One that names none sets them all."""
    request.require_gm()
    args, everyone = request.args, roll_call(stage)
    one, field = args.get("who"), str(args.get("field"))
    if one is not None and str(one) not in everyone:
        raise NotAllowed("That is not an NPC in this combat.")
    known: dict[str, list[str]] = {
        "mode": [*MODES],
        "temperament": [*temperaments.of_table(stage.table.browse().table)],
    }
    if field not in known:
        raise unknown("field", field, known)
    value = request.text(f"{field} {one or 'all'}")
    if value not in known[field]:
        raise unknown(field, value, known[field])
    for who in everyone if one is None else [one]:
        # All are set to suggest by giving them their default, in which bystanders keep quiet.
        usual = one is None and (field, value) == ("mode", "suggest")
        work.note(structs.replace(_stored(stage, who), **{field: None if usual else value}))
    return {"ok": True}
