"""The table's settings and rules, and what is amiss with its scenes and sheets."""

from collections.abc import Mapping
from typing import Any

from kyberlink_rules.core import roster
from kyberlink_rules.core.fields import Field, Flag, Pick
from kyberlink_rules.core.house import house_rules

from ...narration import duration
from .. import cast, forms, rules_choice
from ..pages import render
from ..requests import Request
from ..scale import METRES_IN, unit_of
from ..stage import Stage

OPEN_NUMBERS = Flag("open_numbers", "Players see NPCs' rolls and numbers")
SECRET_SHEETS = Flag("secret_sheets", "NPCs must guess the player characters' numbers")
TIME_LIMITS = (15, 30, 60, 120)


def settings_fields(stage: Stage) -> list[Field]:
    play = stage.table.browse()
    ruled = house_rules.ruled_by_file(play)
    own = [field for field in play.game.settings_fields if field.id not in ruled]
    # A program may have set a limit that is not on our list.
    limits = {*TIME_LIMITS, play.table.answer_seconds or TIME_LIMITS[0]}
    choices = {"": "No limit"} | {str(seconds): duration(seconds) for seconds in sorted(limits)}
    time_limit = Pick("answer_seconds", "Time to answer a question", choices)
    return [*own, OPEN_NUMBERS, SECRET_SHEETS, time_limit]


def settings_from(stage: Stage, request: Request) -> dict[str, Any]:
    """Only the control that was changed, so that two GMs do not undo each other."""
    changed = [field for field in settings_fields(stage) if field.id == request.args.get("field")]
    settings: dict[str, Any] = forms.values(changed, request.form, "")
    for field in changed:
        if isinstance(field, Pick) and isinstance(picked := settings.get(field.id), str):
            settings[field.id] = int(picked) if picked.lstrip("-").isdigit() else picked or None
    return settings


def unknown_units(stage: Stage) -> Mapping[str, str]:
    """Each with the name of a scene that uses it and has tokens on it."""
    peopled = {token.scene for token in stage.mirror.tokens.values()}
    scales = (scale for uuid, scale in stage.scales.items() if uuid in peopled)
    return {unit_of(scale.scene): scale.scene.name for scale in scales if not scale.known}


def _tokens_of(stage: Stage, said: Mapping[str, str]) -> dict[str, str]:
    """What is said of each character, by one of their tokens."""
    tokens = {token.actor: uuid for uuid, token in stage.mirror.tokens.items()}
    return {tokens[who]: words for who, words in said.items() if who in tokens}


def count(stage: Stage, request: Request) -> int:
    unreadable = _tokens_of(stage, stage.mirror.unreadable)
    return len(unknown_units(stage)) + len(unreadable) + rules_choice.offer(stage).unanswered


def tab(stage: Stage, request: Request) -> str:
    play = stage.table.browse()
    stored = roster.table_fields(play)
    form = {
        id: value if isinstance(value, bool) else "" if value is None else str(value)
        for id, value in stored.items()
    }
    actors = stage.mirror.actors.items()
    defaults = {who: actor.name for who, actor in actors if cast.has_default_sheet(stage, who)}
    in_use = {unit_of(scale.scene) for scale in stage.scales.values()} - METRES_IN.keys()
    return render(
        "gm_panel/table",
        game=play.game,
        commons=play.commons,
        rules=rules_choice.offer(stage),
        settings=forms.controls(settings_fields(stage), form, ""),
        unknown=unknown_units(stage),
        explained={unit: metres for unit, metres in stage.world.units.items() if unit in in_use},
        unreadable=_tokens_of(stage, stage.mirror.unreadable),
        defaults=_tokens_of(stage, defaults),
    )
