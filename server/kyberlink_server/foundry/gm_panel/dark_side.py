"""Each character's standing with the dark side, and the awards that brought them there."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from kyberlink_rules.core.campaign import Standing
from kyberlink_rules.core.commands import Adjust, Command
from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.core.fields import Field, Number, Pick, Text
from kyberlink_rules.core.play import Play
from kyberlink_rules.core.reading import Name, read
from kyberlink_rules.core.records import Award, Character

from ...narration import capitalised
from .. import forms
from ..pages import render
from ..requests import Request
from ..stage import Stage

MOST_AWARDED = 100
AWARDS_IN_VIEW = 3  # the rest are folded away


@dataclass(frozen=True)
class Soul:
    character: Character
    standing: Standing
    counts: Mapping[str, int]
    awards: list[Award]  # the newest first


def _people(play: Play) -> list[Character]:
    people = (one for one in play.draft.all(Character) if one.is_living and one.off_map is None)
    return sorted(people, key=lambda one: (one.npc, one.name, one.id))


def _fields(play: Play) -> list[Field]:
    game = play.game
    counts = {id: capitalised(game.resources[id]) for id in game.campaign.dark_counts}
    return [
        Pick("who", "Character", {"": "Choose…"} | {one.id: one.name for one in _people(play)}),
        *([Pick("count", "Award", counts)] if len(counts) > 1 else []),
        Number("by", "How many", 1, 1, MOST_AWARDED, whole=True),
        Text("reason", "Reason"),
    ]


def _prefix(stage: Stage) -> str:
    """It changes with each of the GM's awards, which gives the next one an empty form."""
    given = (award.id for award in stage.state.all(Award) if award.by_gm)
    return f"award.{max(given, default='')}."


def tab(stage: Stage, request: Request) -> str:
    play, campaign = stage.table.browse(), stage.table.game.campaign
    ledgers: dict[str, list[Award]] = {}
    for award in sorted(stage.state.all(Award), key=lambda award: award.id, reverse=True):
        ledgers.setdefault(award.who, []).append(award)
    souls = []
    for one in _people(play):
        standing, awards = campaign.standing(play, one.id), ledgers.get(one.id, [])
        counts = {id: n for id in campaign.dark_counts if (n := play.resource(one.id, id))}
        if standing.touched or awards or not one.npc:
            souls.append(Soul(one, standing, counts, awards))
    prefix = _prefix(stage)
    *choices, reason = forms.controls(_fields(play), request.form, prefix)
    return render(
        "gm_panel/dark_side",
        game=play.game,
        now=play.clock.now,
        souls=souls,
        in_view=AWARDS_IN_VIEW,
        choices=choices,
        reason=reason,
        prefix=prefix,
    )


def _award(stage: Stage, request: Request) -> Command:
    request.require_gm()
    play = stage.table.browse()
    given = forms.values(_fields(play), request.form, str(request.args.get("prefix")))
    if not given.get("who"):
        raise Invalid("Choose a character first.")
    if not given.get("reason"):
        raise Invalid("Type a reason first. The ledger keeps it.")
    count = str(given.get("count", play.game.campaign.dark_counts[0]))
    by = int(given.get("by", 1)) * (-1 if request.args.get("take") else 1)
    return Adjust(str(given["who"]), count, by, read(given["reason"], Name, "reason"))


COMMANDS: Mapping[str, Callable[[Stage, Request], Command]] = {"award": _award}
