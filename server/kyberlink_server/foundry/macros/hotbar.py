"""The Macro document for a power, with the options that its window shows."""

import json
import re

from kyberlink_rules.core.errors import NotAllowed
from kyberlink_rules.core.fields import Field, Number, Pick, Someone, Text, read_option
from kyberlink_rules.core.records import Value

from ...narration import capitalised, minus
from ...replies import Json
from .. import forms
from ..declaration import Declaration
from ..requests import Request
from ..stage import Stage
from .calls import require_power
from .pictures import picture_of


def macro(stage: Stage, request: Request) -> Json:
    declared = Declaration(stage, request)
    if declared.power is None:
        raise NotAllowed("Choose a power first.")
    power, values = declared.power, forms.values(declared.fields, request.form, declared.prefix)
    require_power(declared, power.id)
    changed = [field for field in declared.fields if _is_changed(field, values.get(field.id))]
    # Every browser gets every macro, and a suggestion's words or a hidden token may be secrets.
    kept = {field.id: field for field in changed if not isinstance(field, Text | Someone)}
    # Names reach the command only as JSON, so none can become code.
    arguments = [f"power: {json.dumps(power.id)}"]
    if kept:
        arguments.append(f"options: {json.dumps({id: values[id] for id in kept})}")
    if declared.takes_targets and declared.ignores_targets != power.seldom_aimed:
        arguments.append(
            "targets: []" if declared.ignores_targets else "targets: game.user.targets"
        )
    details = ", ".join(_in_words(field, values[id]) for id, field in kept.items())
    document = {
        "type": "script",
        "name": f"{power.name} ({details})" if details else power.name,
        "img": picture_of(power.id),
        "command": (
            'const { api } = game.modules.get("kyberlink");\n'
            f"await api.use({{ {', '.join(arguments)} }}).catch(console.warn);"
        ),
    }
    return {"data": {"macro": document, "trimmed": len(kept) < len(changed)}}


def _is_changed(field: Field, value: Value | None) -> bool:
    """What was left alone stays out, so that another token brings its own first weapon."""
    return value is not None and value != read_option(field, field.suggested)


def _in_words(field: Field, value: Value) -> str:
    match field:
        case Pick(choices=choices):
            return choices[str(value)]
        case Number():
            return f"{capitalised(field.label)}: {minus(float(value))}"
    # A flag's label ends in its modifier, which a name can do without.
    return capitalised(re.sub(r" \(.*\)$", "", field.label)) + ("" if value else ": no")
