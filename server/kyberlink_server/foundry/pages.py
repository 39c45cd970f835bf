"""HTML for cards and windows. Everything that goes into a template is escaped."""

from typing import Any

import jinja2

from kyberlink_rules.core.names import listed, signed

from .. import narration
from .looks import picture

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(
    amount=narration.amount,
    capitalised=narration.capitalised,
    duration=narration.duration,
    listed=listed,
    minus=narration.minus,
    percent=narration.percent,
    picture=picture,
    signed=signed,
)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values).strip()


def macros(template: str) -> Any:
    """A template's macros, for fragments that are drawn one by one."""
    return _TEMPLATES.get_template(f"{template}.html").module
