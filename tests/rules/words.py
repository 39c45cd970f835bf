"""Short ways to give the GM's word in a test."""

from kyberlink_rules.core.events import Ruled

ALLOW = {"overrule": True}


def modifier(amount, reason="", **more):
    return {"modifiers": [{"amount": amount, "reason": reason} | more]}


def real(**shown):
    """Each character's real dice as they were typed, in the order of their rolls."""
    each = ((who, [texts] if isinstance(texts, str) else texts) for who, texts in shown.items())
    return {"dice": [{"who": who, "shown": text} for who, texts in each for text in texts]}


def forced(outcome, margin=1):
    return {"outcome": outcome, "margin": margin}


def rulings(told):
    return [one.text.format(*one.about, **one.values) for one in told.of(Ruled)]
