"""Game time, and the moments of the story, each shown before it is carried out."""

from collections.abc import Callable, Mapping
from typing import cast

from kyberlink_rules.core import commands
from kyberlink_rules.core.errors import Invalid, NotAllowed, Refusal
from kyberlink_rules.core.events import Note, Offered
from kyberlink_rules.core.gm import steering
from kyberlink_rules.core.names import listed
from kyberlink_rules.core.play import Play
from kyberlink_rules.core.records import Character, Deed, Effect
from kyberlink_rules.core.time.rehearsal import Rehearsal, rehearse
from kyberlink_rules.core.time.timeline import DAY, HOUR

from ...narration import described, narrate
from .. import forms
from ..pages import render
from ..requests import Request, in_plain_words
from ..stage import Stage

MOMENTS = {
    "end_scene": "End the scene",
    "rest": "Rest",
    "end_day": "End the day",
    "new_session": "New session",
    "end_adventure": "End the adventure",
}
_UNITS = {"minutes": 60, "hours": HOUR, "days": DAY}
_USUAL_LENGTH, _USUAL_UNIT = "8", "hours"


def _latest_action(stage: Stage) -> str:
    """It names the choice of moment, so a preview that has been acted on is put away."""
    return max((deed.id for deed in stage.state.all(Deed) if deed.action), default="")


def _unit(request: Request) -> str:
    return request.text("rest.unit") or _USUAL_UNIT


def _parties(stage: Stage, request: Request) -> list[tuple[forms.Control, list[str]]]:
    """Each tick box, with whom it stands for."""
    seated = [c for c in stage.state.all(Character) if c.off_map is None and c.kind != "object"]

    def box(id: str, label: str, usual: bool) -> forms.Control:
        return forms.Control(f"rest.{id}", label, bool(request.form.get(f"rest.{id}", usual)))

    heroes = sorted((one for one in seated if not one.npc), key=lambda one: one.name)
    return [
        *((box(f"who.{one.id}", one.name, True), [one.id]) for one in heroes),
        # With no player's character on the map, the rest would otherwise be nobody's.
        (box("npcs", "All NPCs", not heroes), [one.id for one in seated if one.npc]),
    ]


def _command(stage: Stage, request: Request, moment: str) -> commands.Reach | commands.Rest:
    if moment != "rest":
        return cast(commands.Reach, commands.parse({"do": moment}))
    if (unit := _UNITS.get(_unit(request))) is None:
        raise Invalid("Choose minutes, hours or days.")
    typed = request.text("rest.length") or _USUAL_LENGTH
    length = forms.number(typed, "Rest for", 0.1, commands.MAX_REST // unit)
    who = [id for box, party in _parties(stage, request) if box.value for id in party]
    if not who:
        raise Invalid("Tick who rests.")
    return commands.Rest(round(length * unit), tuple(who), bool(request.form.get("rest.passed")))


def _remarks(stage: Stage, rehearsal: Rehearsal) -> list[str]:
    notes = [event for event in rehearsal.remarks if isinstance(event, Note)]
    offers = dict.fromkeys(f"“{e.label}”" for e in rehearsal.remarks if isinstance(e, Offered))
    told = dict.fromkeys(line.text for line in narrate(notes, rehearsal.names, stage.table.game))
    return [*told, *([f"A card will offer you {listed(offers)}."] if offers else [])]


def _left_running(play: Play, rehearsal: Rehearsal) -> list[str]:
    """Powers that cost nothing by the hour, and so are easily forgotten overnight."""
    told = {effect.id for lot in rehearsal.lots for effect in (*lot.kept_up, *lot.ending)}
    return [
        f"{play.character(held.subject).name}'s {steering.name_of(play, held)}"
        for held in play.draft.all(Effect)
        if held.sustained and held.id not in told
    ]


def tab(stage: Stage, request: Request) -> str:
    play, after = stage.table.browse(), _latest_action(stage)
    chosen, passed = request.text(f"moment.{after}"), bool(request.form.get("rest.passed"))
    command, rehearsal, refusal = None, None, ""
    try:
        if chosen in MOMENTS:
            command = _command(stage, request, chosen)
            rehearsal = rehearse(stage.state, play.game, command)
    except Refusal as refused:
        refusal = in_plain_words(refused)
    return render(
        "gm_panel/clock",
        game=play.game,
        clock=play.clock,
        moments=MOMENTS,
        chosen=chosen if chosen in MOMENTS else "",
        after=after,
        length=forms.Control("rest.length", "Rest for", "", placeholder=_USUAL_LENGTH),
        unit=forms.Control("rest.unit", "Unit", _unit(request), {unit: unit for unit in _UNITS}),
        parties=[box for box, _ in _parties(stage, request)],
        passed=forms.Control("rest.passed", "I have moved Foundry's time on already", passed),
        days=command.seconds // DAY if isinstance(command, commands.Rest) else 0,
        command=command,
        rehearsal=rehearsal,
        remarks=_remarks(stage, rehearsal) if rehearsal else [],
        running=_left_running(play, rehearsal) if rehearsal and chosen == "rest" else [],
        refusal=refusal,
        names=lambda found: ", ".join(dict.fromkeys(steering.name_of(play, e) for e in found)),
        described=described,
    )


def _confirm(stage: Stage, request: Request) -> commands.Command:
    request.require_gm()
    if request.args.get("after", after := _latest_action(stage)) != after:
        raise NotAllowed("Something has happened since that preview. Choose again.")
    return _command(stage, request, request.do)


COMMANDS: Mapping[str, Callable[[Stage, Request], commands.Command]] = dict.fromkeys(
    MOMENTS, _confirm
)
