"""The GM's panel: one window, of which only the open tab is drawn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from kyberlink_rules.core.records import Deed

from ...replies import Json
from ..pages import render
from ..requests import Request
from ..stage import Stage
from . import clock, dark_side, effects, history, house_rules, questions, secrets, table, zones

COMMANDS = {**effects.COMMANDS, **dark_side.COMMANDS, **clock.COMMANDS, **zones.COMMANDS}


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
    "zones": Tab("Zones", zones.tab),
    "history": Tab("History", history.tab),
    "house_rules": Tab("House rules", house_rules.tab, house_rules.count),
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
        "gm_panel/window",
        tabs=TABS,
        chosen=chosen,
        counts=counts,
        seen=stage.state.seq if reading else secrets.seen(stage, request),
        latest=max(actions, key=lambda deed: deed.id, default=None),
        body=TABS[chosen].draw(stage, request),
    )
    return {"title": "Kyberlink: the GM's panel", "html": html}
