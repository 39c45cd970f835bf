"""Between the rules' fields and a window's form controls."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kyberlink_rules.core.errors import Invalid
from kyberlink_rules.core.fields import Field, Flag, Number, Pick, Someone, Text
from kyberlink_rules.core.records import Value

from ..narration import capitalised, minus

Form = Mapping[str, str | bool]


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    value: str | bool  # a checkbox has a bool
    choices: Mapping[str, str] = field(default_factory=dict)
    placeholder: str = ""
    wide: bool = False


def offered(fields: Sequence[Field], *, gm: bool) -> list[Field]:
    """Only these are drawn, and only these are read from the form that comes back."""
    return [one for one in fields if one.offered_to == "all" or (gm and one.offered_to == "gm")]


def controls(
    fields: Sequence[Field], form: Form, prefix: str, people: Mapping[str, str] | None = None
) -> list[Control]:
    def control(one: Field) -> Control:
        name, label = prefix + one.id, capitalised(one.label)
        typed = str(form.get(name, one.suggested or ""))
        match one:
            case Flag():
                return Control(name, label, bool(form.get(name, one.suggested or one.default)))
            case Pick():
                return Control(name, label, typed, one.choices)
            case Someone():
                return Control(name, label, typed, {"": one.nobody, **(people or {})})
            case Text():
                return Control(name, label, typed, wide=True)
            # A default is only shown, so that it is not carried into another use of the power.
            case Number(default=float() | int() as default):
                return Control(name, label, typed, placeholder=f"{default:g}")
            case Number():
                return Control(name, label, typed, placeholder=one.blank)
        return Control(name, label, typed)

    return [control(one) for one in fields]


def values(fields: Sequence[Field], form: Form, prefix: str) -> dict[str, Value]:
    """What was filled in. A choice that is no longer on offer counts as left alone."""
    found: dict[str, Value] = {}
    for one in fields:
        given = form.get(prefix + one.id, str(one.suggested or ""))
        if isinstance(one, Pick):
            found |= {one.id: given} if given in one.choices else {}
        elif given := given.strip() if isinstance(given, str) else str(given):
            found[one.id] = _value(one, given)
    return found


def _value(one: Field, given: str) -> Value:
    if isinstance(one, Number):
        return number(given, one.label, one.low, one.high, whole=one.whole)
    return given == "True" if isinstance(one, Flag) else given


def seq(text: str, otherwise: int) -> int:
    """One that a window has carried along in a control."""
    return int(text) if text.isdecimal() and len(text) < 16 else otherwise


def number(text: str, label: str, low: float, high: float, *, whole: bool = False) -> float:
    """Takes a decimal point or a decimal comma. "1,500" could be either, and is refused."""
    text = text.replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        large, fraction = text.replace(",", ""), float(text.replace(",", "."))
        raise Invalid(f"{label}: {text} could mean {large} or {fraction:g}. Type one of those.")
    if re.fullmatch(r"[+-]?(\d{1,12}[.,]?\d{0,12}|[.,]\d{1,12})", text):
        value = float(text.replace(",", "."))
        if low <= value <= high and (value.is_integer() or not whole):
            return int(value) if value.is_integer() else value
    kind = "a whole number" if whole else "a number"
    raise Invalid(f"{capitalised(label)}: type {kind} from {minus(low)} to {minus(high)}.")
