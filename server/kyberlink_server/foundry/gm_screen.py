"""The GM's panel: one window, of which only the open tab is drawn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from kyberlink_rules.core.records import Deed

from ..replies import Json
from . import chronicle, house_rules_tab, zones_tab
from .pages import render
from .requests import Request
from .screen import clock, dark_side, effects, questions, secrets, table
from .screen.table import settings_from, unknown_units
from .stage import Stage

__all__ = ["COMMANDS", "settings_from", "show", "unknown_units"]

COMMANDS = {**effects.COMMANDS, **dark_side.COMMANDS, **clock.COMMANDS, **zones_tab.COMMANDS}


@dataclass(frozen=True)
class Tab:
    label: str
    draw: Callable[[Stage, Request], str]
    count: Callable[[Stage, Request], int] | None = None  # of what needs the GM's attention


TABS: Mapping[str, Tab] = {
    "effects": Tab("Effects", effects.tab),
    "questions": Tab("Questions", questions.tab, questions.count),
    "secrets": Tab("Secrets", secrets.tab, secrets.count),
    "dark_side": Tab("Dark side", dark_side.tab),
    "clock": Tab("Clock", clock.tab),
    "zones": Tab("Zones", zones_tab.tab),
    "history": Tab("History", chronicle.tab),
    "house_rules": Tab("House rules", house_rules_tab.tab, house_rules_tab.count),
    "table": Tab("Table", table.tab, table.count),
}


def show(stage: Stage, request: Request) -> Json:
    """The open tab is a radio button of the form. A new window opens on what needs attention."""
    request.require_gm()
    counts = {id: tab.count(stage, request) for id, tab in TABS.items() if tab.count}
    calling = (id for id, count in counts.items() if count)
    chosen = next(id for id in (request.text("tab"), *calling, *TABS) if id in TABS)
    if reading := chosen == "secrets":
        del counts[chosen]
    actions = [deed for deed in stage.state.all(Deed) if deed.action]
    html = render(
        "gm_screen",
        tabs=TABS,
        chosen=chosen,
        counts=counts,
        seen=stage.state.seq if reading else secrets.seen(stage, request),
        latest=max(actions, key=lambda deed: deed.id, default=None),
        body=TABS[chosen].draw(stage, request),
    )
    return {"title": "Kyberlink: the GM's panel", "html": html}
