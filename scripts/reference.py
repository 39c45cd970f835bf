"""Write the manual's reference of GURPS skills from the rules. Run it with `.venv`'s Python."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from kyberlink_rules.core.fields import Field, Flag, Number, Pick, Someone
from kyberlink_rules.core.game import Game, Power
from kyberlink_rules.core.records import Character
from kyberlink_rules.gurps import GURPS

PAGE = Path(__file__).parents[1] / "docs" / "gurps-skills.md"
HEAD = """<!-- Written by scripts/reference.py. Change the rules, and run it again. -->

# GURPS skills and statuses

For each power, this page says what Kyberlink does by itself, what it leaves to you, and which
rulings are its own. The rules that they share are in [The Force in GURPS](gurps.md).

Names in `this type` are for scenario files and programs. A power's first `mode` is its default, as
is the first choice of an option. Every use that rolls a Force skill also takes `extra_effort`,
unless it is passive.
"""


def page(game: Game) -> str:
    groups: dict[str, list[Power]] = {}
    for power in game.powers.values():
        groups.setdefault(power.group, []).append(power)
    parts = [HEAD.strip()]
    for group, powers in groups.items():
        links = ", ".join(f"[{p.name}](#{p.name.lower().replace(' ', '-')})" for p in powers)
        parts.append(f"**{group}:** {links}")
    for group, powers in groups.items():
        parts += [f"## {group}", *(part for power in powers for part in _entry(game, power))]
    rows = [
        f"| {status.name} | `{id}` | {status.summary} | {'Yes' * (id in game.imposable)} |"
        for id, status in sorted(game.statuses.items(), key=lambda pair: pair[1].name)
    ]
    head = ["| Status | Id | Meaning | You can add it |", "|---|---|---|---|"]
    return "\n\n".join([*parts, "## Statuses", "\n".join([*head, *rows])]) + "\n"


def _entry(game: Game, power: Power) -> Iterator[str]:
    manual = power.manual
    facts = (f"{label}: {fact}." for label, fact in power.facts().items())
    yield f"### {power.name}"
    yield _wrapped(" ".join([f"`{power.id}`.", power.summary, *facts]))
    sections = {
        "Automatic": manual.automatic,
        "You decide": manual.gm_decides,
        "Kyberlink's own rulings": manual.rulings,
    }
    yield "\n".join(
        _wrapped(f"- **{label}.** {text}", "  ") for label, text in sections.items() if text
    )
    if rows := list(_option_rows(game, power)):
        yield "\n".join(["| Use | Options |", "|---|---|", *rows])


def _option_rows(game: Game, power: Power) -> Iterator[str]:
    anyone = Character("", "", game.sheet_type())
    fields = power.fields(anyone, {})
    modes = next((f.choices for f in fields if isinstance(f, Pick) and f.id == "mode"), None)
    if modes is None and (options := _options(fields)):
        yield f"| {power.name} | {options} |"
    for id, label in (modes or {}).items():
        yield f"| {label}: `{id}` | {_options(power.fields(anyone, {'mode': id}))} |"


def _options(fields: Sequence[Field]) -> str:
    own = (field for field in fields if field.id not in ("mode", "extra_effort"))
    return "<br>".join(
        f"`{field.id}` {field.label}: {_values(field)}{'. GM only' * (field.offered_to == 'gm')}"
        for field in own
    )


def _values(field: Field) -> str:
    match field:
        case Flag(default=default):
            return f"normally {str(default).lower()}"
        case Number(default=default, low=low, high=high):
            usual = "" if default is None else f", normally {default:g}"
            return f"{low:,.10g} to {high:,.10g}{usual}".replace("-", "−")
        case Pick(choices=choices):
            listed = ", ".join(f"`{choice}`" for choice in choices)
            return f"one on the sheet, or {listed}" if field.id in ("skill", "weapon") else listed
    return "a character" if isinstance(field, Someone) else "text"


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 100, subsequent_indent=indent, break_on_hyphens=False)


if __name__ == "__main__":
    PAGE.write_text(page(GURPS), "utf-8")
