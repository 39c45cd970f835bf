"""What each answer to a question would bring about."""

from collections.abc import Mapping

from msgspec import structs

from ...core.commands import Choice
from ...core.play import Figure, Play
from ...core.prospects import Prospect, Toll
from ...core.records import Character, Option, Query
from ...core.rolling.dice import PlainDice
from ..defenses import WITH_EFFORT
from ..weapons import Damage
from ..wounds import LOCATIONS, Hit
from .mettle import Change
from .outlook import Outlook
from .prowess import CARBINES_DIVISOR
from .suffering import by_hit

A_DEFLECTION = 0.01  # it leaves the next one at −1
OFF_THEIR_FEET = Change(-0.5, -0.2)


def weigh(play: Play, query: Query) -> Mapping[Choice, Prospect]:
    """A defence's default is the likeliest that is free, so only a price calls for thought."""
    priced = any(str(option.choice).endswith(WITH_EFFORT) for option in query.options)
    if not (priced or query.kind == "cover"):
        return {}
    asked = Figure(play.character(query.who), None)
    victim = play.draft.get(Character, str(query.stakes.get("victim", query.who)))
    if victim is None or (query.kind != "stance" and not query.stakes):
        return {}
    return {
        option.choice: _prospect(play, query, option, asked, Figure(victim, None))
        for option in query.options
    }


def _prospect(play: Play, query: Query, option: Option, asked: Figure, victim: Figure) -> Prospect:
    outlook, stops = Outlook(play, asked, option.label, strenuous=False), option.chance or 0
    if query.kind == "stance":
        outlook.sway(asked, 1 - stops, 1, OFF_THEIR_FEET)
    else:
        divisor = CARBINES_DIVISOR if query.stakes["energy"] else 1
        hit = Hit(Damage(PlainDice(int(query.stakes["dice"])), "burn", divisor), "")
        outlook.hurt(victim, 1 - stops, by_hit(play, victim.character, hit))
        if option.choice == query.stakes.get("bare"):
            arm = structs.replace(hit, location=LOCATIONS["arm"])
            outlook.hurt(victim, stops, by_hit(play, victim.character, arm))
    if str(option.choice).endswith(WITH_EFFORT):
        outlook.tire(1)
    if query.kind == "cover" and stops:
        outlook.tolls.append(Toll("−1 on the next deflection", A_DEFLECTION))
    return outlook.prospect(stops) or Prospect(option.label, stops)
