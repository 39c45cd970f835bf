"""A token's Force sheet: what was read and from where, what was not recognised, and its check."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from kyberlink_rules.core.game import SheetCheck
from kyberlink_rules.core.records import Character

from ..importers import MAX_BYTES
from ..importers.defaults import written_out
from ..ledger import Amendment
from ..replies import Json
from ..sheets import ready_made
from ..sheets.compiling import Compiled, entries
from ..sheets.rows import Row, Rows
from ..sheets.strangers import Stranger, meanings_on_offer, strangers
from ..systems.other import OtherSystem
from . import cast, rules_choice
from .pages import render
from .requests import Request
from .sheet_edits import ORDINARY, VALUE
from .stage import Stage


class Findings(NamedTuple):
    sheet: Compiled
    check: SheetCheck
    strangers: Sequence[Stranger]

    @classmethod
    def of(cls, stage: Stage, who: str) -> "Findings":
        play, sheet = stage.table.browse(), cast.sheet_of(stage, who)
        unknown = strangers(stage.layout, sheet, cast.meanings(stage))
        return cls(sheet, play.game.check_sheet(play, who), unknown)

    @property
    def amiss(self) -> int:
        doubtful = sum(stranger.doubtful for stranger in self.strangers)
        return len(self.sheet.remarks) + len(self.check.problems) + doubtful


def show(stage: Stage, request: Request) -> Json:
    who = request.own_actor(stage)
    actor, amendment = stage.mirror.actors[who], cast.amendment_of(stage, who)
    character, problem = stage.state.get(Character, who), stage.mirror.unreadable.get(who)
    is_own = amendment.id == cast.amendment_id(stage, who)
    html = render(
        "force_sheet",
        gm=request.gm,
        form=request.form,
        prefix=VALUE,
        rules=rules_choice.offer(stage),
        actor=actor,
        system=None if isinstance(stage.system, OtherSystem) or actor.bare else stage.system,
        amendment=amendment,
        shareable=is_own and stage.table.ledger.get(Amendment, amendment.id),
        inherited=not is_own,
        problem=problem,
        dropped=stage.table.dropped.get(who) if request.gm else None,
        most_bytes=MAX_BYTES,
        templates=[ORDINARY, *ready_made.templates(stage.table.game.id)],
        body=_body(stage, character, amendment) if character and not problem else None,
    )
    name = character.name if character else actor.name
    return {"title": f"{name}: Force sheet", "html": html}


def _body(stage: Stage, character: Character, amendment: Amendment) -> dict[str, Any]:
    layout, findings = stage.layout, Findings.of(stage, character.id)
    rows = Rows(layout, findings.sheet, amendment.values, written_out(character))
    listings: list[tuple[str, list[Row], list[Row]]] = []
    for listing in layout.listings:
        every = list(rows.entries(listing))
        # The rules still roll an ordinary skill by its name, but it would crowd out the Force.
        chief = [
            row
            for row in every
            if listing.of_the_force or listing.recognises(row.path.partition(".")[2])
        ]
        listings.append((listing.title, chief, [row for row in every if row not in chief]))
    meanings = meanings_on_offer(layout)
    names = {path: name for paths in meanings.values() for path, name in paths.items()}
    return {
        "findings": findings,
        "figures": list(rows.figures()),
        "listings": listings,
        "addable": _addable(stage, findings.sheet),
        "meanings": meanings,
        "names": names,
        "glossary": cast.meanings(stage),
    }


def _addable(stage: Stage, sheet: Compiled) -> dict[str, dict[str, str]]:
    groups = {}
    for listing in stage.layout.listings:
        weapons = ready_made.weapons(stage.table.game.id) if listing.id == "weapons" else ()
        held = entries(sheet.sheet, listing.id)
        ids = [id for id in (*listing.offered, *weapons) if id not in held]
        groups[listing.title] = {f"{listing.id}.{id}": listing.name_of(id) for id in ids}
    return groups
