"""The chat message of an attack. It has no flags, so all that it tells is in its HTML."""

import base64
import json
from html.parser import HTMLParser
from typing import NamedTuple


class Hit(NamedTuple):
    title: str  # "Blaster Pistol (Stun)"
    ranged: bool | None


class _Roll(HTMLParser):
    """Classes and the links' data are the same in every language."""

    def __init__(self) -> None:
        super().__init__()
        self.classes: list[set[str]] = []
        self.actions: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        found = dict(attrs)
        self.classes.append(set((found.get("class") or "").split()))
        if "gurpslink" in self.classes[-1]:
            self.actions.append(found.get("data-action") or "")


def hit_in(content: object) -> Hit | None:
    """A miss needs no defence, and a critical hit allows none."""
    if not isinstance(content, str) or "roll-message" not in content:
        return None
    roll = _Roll()
    try:
        roll.feed(content)
        # The first link is what was rolled. Those of its modifiers and its damage follow.
        action = json.loads(base64.b64decode("".join(roll.actions[:1])))
    except (ValueError, AssertionError, RecursionError):  # the second is the HTML parser's
        return None
    if not isinstance(action, dict) or action.get("type") != "attack":
        return None
    if {"success"} not in roll.classes:
        return None
    melee, ranged = bool(action.get("isMelee")), bool(action.get("isRanged"))
    return Hit(str(action.get("name") or ""), None if melee == ranged else ranged)
