"""What each answer to a question would bring about."""

from collections.abc import Iterator, Mapping
from typing import cast

from ..core.commands import Choice, Use
from ..core.play import Figure, Play
from ..core.prospects import Hurt, Prospect, Result, Sway, Toll
from ..core.records import Query, Token
from . import harm, odds, outlook, points, rounds
from .bidding import ACTING, RESISTING, bought
from .harm import Harm
from .wounds import Injury

BARE_STUN = Harm(harm.STUN_STEP, 0.15, 0, 0, 1)
USUAL_LACK = 5  # where nobody is told how far a roll fell short


def weigh(play: Play, query: Query, action: Use) -> Mapping[Choice, Prospect]:
    if query.kind in (ACTING, RESISTING):
        return dict(_bids(play, query, action))
    return dict(_defences(play, query)) if "harm share" in query.stakes else {}


def has_acted(play: Play, who: str) -> bool:
    """In this round, beyond defending. Then further actions cost them little."""
    defences = rounds.noted(play, "dodge", who) + rounds.noted(play, "parry", who)
    return rounds.ACTIONS.taken(play, who) > defences


def _defences(play: Play, query: Query) -> Iterator[tuple[Choice, Prospect]]:
    who, stakes, hit = query.who, query.stakes, Harm.from_stakes(query.stakes, "harm")
    me, waiting = Figure(play.character(who), None), not has_acted(play, who)
    for option in query.options:
        id = option.choice
        safety, actions = float(stakes[f"{id} safety"]), int(stakes[f"{id} actions"])
        results: list[Result] = [hit.on(who, 1 - safety)]
        if waiting:  # a wound would cost them their turn, and a stun some of it
            results.append(Sway(who, (1 - safety) * (hit.felt - hit.fells), 1, -0.6))
        if actions:
            menace, toughness = outlook.change_by(play, me, spent=actions)
            # The first action of a defence pays for the rest of the round's too.
            later = toughness * (actions - 1) / actions
            results.append(Sway(who, 1, outlook.REST_OF_THE_ROUND, menace * waiting, later))
        if f"{id} share" in stakes:
            results.append(
                Harm.from_stakes(query.stakes, str(id)).on(str(stakes["attacker"]), safety)
            )
        yield id, Prospect(option.label, safety, results)


def _bids(play: Play, query: Query, action: Use) -> Iterator[tuple[Choice, Prospect]]:
    who, lack = query.who, int(query.stakes.get("lack", USUAL_LACK))
    # After a Character Point, no Force Point may be spent in the round.
    barring = points.can_surge(play, who) and not has_acted(play, who) and query.kind == RESISTING
    spent = 0.0
    for count in range(int(query.options[-1].choice) + 1):
        chance = odds.chance(bought(count), lack)
        option = next((one for one in query.options if one.choice == count), None)
        if option:
            tolls = [outlook.character_point_toll(play, who, spent, option.cost)]
            tolls += [Toll("this round's Force Point", 0.05)] * bool(count and barring)
            results = _for_points(play, query, action, count, chance)
            yield count, Prospect(option.label, chance, results, tolls)
        spent += 1 - chance


def _for_points(play: Play, query: Query, action: Use, count: int, chance: float) -> list[Result]:
    who, stakes = query.who, query.stakes
    if "excess" in stakes:
        floor = cast(Injury | None, stakes["at least"] or None)
        severity = harm.with_points(int(stakes["excess"]), count, floor)
        return [harm.of_severity(severity, harm.body_of(play, who), bool(stakes["stuns"])).on(who)]
    if query.kind == RESISTING:
        return [harm.USUAL_HIT.on(who, 1 - chance)]
    if "victim" in stakes:
        return [BARE_STUN.on(str(stakes["victim"]), chance)]
    tokens = (play.draft.get(Token, id) for id in action.targets if isinstance(id, str))
    own = play.character(who)
    aimed_at = (play.character(token.character) for token in tokens if token)
    hurts: list[Hurt] = [harm.USUAL_HIT.on(c.id, chance) for c in aimed_at if not c.is_ally_of(own)]
    # Otherwise it is worth the turn that a failure would waste.
    return [*hurts[:1]] or [Sway(who, chance, 1, 0.5, 0.5)]
