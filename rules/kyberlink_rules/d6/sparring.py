"""How good someone is in a fight, found by weighing their attacks on a soldier, and the reverse.

It is done at a table of its own, by the rules' own plans. So it holds for any power, and a
condition's worth is the difference that it makes there.
"""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, cast

import msgspec

from ..core.attempt import legal_plan
from ..core.commands import Use
from ..core.play import Figure
from ..core.prospects import Enthrall, Hurt, Options, Result, Sway
from ..core.records import Character, Clock, Effect, Resources, Table
from ..core.state import ONLY, State
from ..core.trials import Still
from . import armory, harm, rounds
from .codes import LEVELS, Code
from .conditions import D6Condition, hindrance
from .contests import Contest, opposed, stated
from .damage import Hit
from .defenses import Exchange, Threat
from .efforts import Roll
from .fighters import ME, RIVAL, UPKEEP, Build, Fighter, build_of
from .rolls import resistance
from .sheet import Armor, D6Sheet, Weapon

if TYPE_CHECKING:
    from .actions import Action


# The unit of strength: the garrison trooper among the NPC templates.
SOLDIER = D6Sheet(
    attributes={"dexterity": "2D+2", "perception": "2D+1", "strength": "2D+2"},
    skills={"dodge": "3D+2", "melee_combat": "3D+1"},
    weapons={"club": Weapon("melee", "STR+1D")},
    armor=Armor("1D+1", "1D"),
)
_RIVAL = Figure(Character(RIVAL, RIVAL, SOLDIER, side=RIVAL), None)
_USUAL_RANGE = 15  # metres
_MOST_BLOWS = 4
_A_DIE = 3.5
_FEEBLE = 0.005
_LATER = 10**12  # on the clock, so that whatever sets in has done so


def _attack(skill: Code, damage: Code, *, melee: bool = False) -> tuple[Roll, Threat]:
    hit = Hit(Roll(RIVAL, "", 0, damage, "counts"), energy=not melee)
    threat = Threat(_RIVAL, "", hit, stated(RIVAL, LEVELS["easy"]), melee, bolt=not melee)
    return Roll(RIVAL, "", 0, skill, "counts"), threat


# What they must withstand, by shares. Against soldiers alone, a good parry would be immortality.
_FIRE = (
    (0.7, *_attack(Code(4, 1), Code(4, 2))),
    (0.1, *_attack(Code(7), Code(5, 2))),
    (0.1, *_attack(Code(8), Code(6), melee=True)),
)
_CHOKING, _ALTER = 0.1, Roll(RIVAL, "", 0, Code(6), "counts")


class Form(NamedTuple):
    menace: float
    afar: float  # their menace beyond arm's length
    reach: float


class Change(NamedTuple):
    """Each as a share of what there was."""

    menace: float = 0
    toughness: float = 0

    @property
    def overall(self) -> float:
        return (1 + self.menace) * (1 + self.toughness) - 1


class Move(NamedTuple):
    power: str
    options: Options
    reach: float

    @property
    def is_armed(self) -> bool:
        return "weapon" in self.options

    @property
    def is_melee(self) -> bool:
        return self.reach <= armory.MELEE_REACH


class Sparring(Still):
    """A table with the fighter and a soldier, and no map."""

    def __init__(self, fighter: Fighter) -> None:
        state, build = State(), fighter.build
        state.ruleset, points = build.game.id, dict.fromkeys(build.game.resources, 0)
        own = Resources(ME, points | {"dark_side_points": fighter.dark_side_points})
        state.records = {
            Table: {ONLY: Table(ONLY, build.settings)},
            Clock: {ONLY: Clock(ONLY, _LATER, "sparring")},
            Character: {ME: build.character, RIVAL: _RIVAL.character},
            Resources: {ME: own, RIVAL: Resources(RIVAL, points)},
        }
        super().__init__(state, build.game)
        self.me = Figure(build.character, None)
        self._marks = [
            Effect(str(n), mark.condition, ME, sustained=mark == UPKEEP, data=dict(mark.data))
            for n, mark in enumerate(fighter.marks)
        ]
        rounds.ACTIONS.take(self, ME, fighter.spent)
        self._kept.clear()

    def effects_on(self, who: str) -> list[Effect]:
        return self._marks if who == ME else []

    def felled_by(self, move: Move) -> float:
        """Soldiers in a round, with as many blows as pay, or one if the round is shared."""
        metres = 1 if move.is_melee else min(move.reach, _USUAL_RANGE)
        use = Use(ME, move.power, (RIVAL,), dict(move.options), metres, True)
        if (action := cast("Action | None", legal_plan(self, use))) is None:
            return 0
        felled = sum(_felling(result) for result in action.results() if result.who == RIVAL)
        if action.turns() > 1:
            return felled / action.turns()
        flurry = felled and action.repeats and not rounds.ACTIONS.taken(self, ME)
        return felled * _in_a_flurry(action) if flurry else felled


def _felling(result: Result) -> float:
    if isinstance(result, Hurt):
        return result.share
    if isinstance(result, Sway):
        return result.chance * max(0, -result.menace) * min(1, result.rounds / _MOST_BLOWS)
    return result.chance if isinstance(result, Enthrall) else 0


def _in_a_flurry(action: "Action") -> float:
    """How many times as much the best number of blows achieves as one."""
    contests = action.contests()
    best = single = math.prod(contest.likelihood for contest in contests)
    for blows in range(2, _MOST_BLOWS + 1):
        lost = round(_A_DIE * action.takes * (blows - 1))
        landed = blows * math.prod(contest.by_margin(lost) for contest in contests)
        if landed <= best:
            break
        best = landed
    return best / single


@lru_cache(maxsize=8192)
def hindered_by(fighter: Fighter) -> D6Condition | None:
    kinds = cast(Mapping[str, D6Condition], fighter.build.game.conditions)
    held = any(kinds[mark.condition].hinders for mark in fighter.marks)
    return hindrance(Sparring(fighter), ME) if held else None


def _on_their_feet(fighter: Fighter) -> Fighter:
    kinds = cast(Mapping[str, D6Condition], fighter.build.game.conditions)
    if not hindered_by(fighter):
        return fighter
    return fighter.without(mark for mark in fighter.marks if kinds[mark.condition].hinders)


@lru_cache(maxsize=1024)
def _favourites(build: Build) -> list[tuple[float, Move]]:
    """Their best weapons and powers, near and far. Only these are tried when something changes."""
    play = Sparring(Fighter(build))
    known = (one for one in build.game.powers.values() if one.rating(build.character) is not None)
    ideas = ((power.id, idea) for power in known for idea in power.ideas(play, play.me))
    moves = (Move(id, i.options, i.reach) for id, i in ideas if i.aim == "foe" and not i.merciful)
    tried = sorted(((play.felled_by(move), move) for move in moves), key=lambda pair: pair[0])
    return [*{(move.is_armed, move.is_melee): (n, move) for n, move in tried}.values()]


def _remeasured(fighter: Fighter) -> list[tuple[float, Move]]:
    """Whatever changes their best power is taken to change the other alike."""
    play, favourites = Sparring(fighter), _favourites(fighter.build)
    found = [(play.felled_by(move), move) for _, move in favourites if move.is_armed]
    if powers := [(felled, move) for felled, move in favourites if felled and not move.is_armed]:
        before, best = max(powers, key=lambda pair: pair[0])
        ratio = play.felled_by(best) / before
        found += [(felled * ratio, move) for felled, move in powers]
    return found


@lru_cache(maxsize=8192)
def form(fighter: Fighter) -> Form:
    """As if nothing kept them from acting."""
    fighter = _on_their_feet(fighter)
    found = _remeasured(fighter) if fighter.marks or fighter.spent else _favourites(fighter.build)
    menace = max([_FEEBLE, *(felled for felled, _ in found)])
    afar = max((felled for felled, move in found if not move.is_melee), default=0)
    reaches = (move.reach for felled, move in found if felled >= menace / 2)
    return Form(menace, afar, max(reaches, default=armory.MELEE_REACH))


def _worn_by_a_shot(fighter: Fighter) -> float:
    play = Sparring(_on_their_feet(fighter).given(spent=1 + fighter.spent))
    fire = ((share, Exchange(play, roll, play.me, threat)) for share, roll, threat in _FIRE)
    worn = _FEEBLE + sum(share * one.likelihood * one.harm().share for share, one in fire)
    grip = Contest(_ALTER, opposed(RIVAL), (resistance(play, play.me),))
    return worn + _CHOKING * harm.by_margin(grip.by_margin, harm.body_of(play, ME)).share


@lru_cache(maxsize=1024)
def _unit(build: Build) -> float:
    soldier = build_of(build.game, build.settings, "person", msgspec.json.encode(SOLDIER))
    return _worn_by_a_shot(Fighter(build)) if build is soldier else _unit(soldier)


@lru_cache(maxsize=8192)
def toughness(fighter: Fighter) -> float:
    """Before any stuns are counted."""
    return _unit(fighter.build) / _worn_by_a_shot(fighter)


def difference(before: Fighter, after: Fighter) -> Change:
    menace = form(after).menace / form(before).menace
    return Change(menace - 1, toughness(after) / toughness(before) - 1)
