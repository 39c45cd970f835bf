"""How good someone is in a fight, found by weighing their attacks on a soldier, and the reverse.

It is done at a table of its own, by the rules' own plans. So it holds for any power, and a
condition's worth is the difference that it makes there.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple, cast

import msgspec

from ..core.attempt import attempt_of
from ..core.commands import Use
from ..core.dice import Roller
from ..core.errors import Refusal
from ..core.fighting import by_sheet
from ..core.game import Game
from ..core.play import Figure, Play
from ..core.prospects import Enthrall, Hurt, Options, Result, Sway
from ..core.records import Character, Clock, Effect, Kind, Resources, Settings, Table, Value
from ..core.state import ONLY, Draft, State
from . import armory, rounds
from .conditions import FOE, D6Condition, conditions_on, hindrance
from .keeping import KEPT_UP
from .sheet import Armor, D6Sheet, Weapon

if TYPE_CHECKING:
    from .actions import Action

# The unit of strength: the garrison trooper among the NPC templates.
SOLDIER = D6Sheet(
    attributes={"dexterity": "2D+2", "perception": "2D+1", "strength": "2D+2"},
    skills={"blaster": "4D+1", "dodge": "3D+2", "melee_combat": "3D+1"},
    weapons={"gun": Weapon("blaster", "4D+2", (20, 60, 200)), "club": Weapon("melee", "STR+1D")},
    armor=Armor("1D+1", "1D"),
)
# Against soldiers alone, a good parry would seem to make anyone immortal.
_VETERAN = D6Sheet(
    skills={"blaster": "7D", "melee_combat": "8D"},
    weapons={"gun": Weapon("blaster", "5D+2", (20, 60, 200)), "club": Weapon("melee", "6D")},
)
_USUAL_RANGE = 15  # metres
_FIRE = (("soldier", "gun", 0.7), ("veteran", "gun", 0.15), ("veteran", "club", 0.15))
_MOST_BLOWS = 4
_FEEBLE = 0.005
_LATER = 10**12  # on the clock, so that whatever sets in has done so
_ME = "self"
_NO_DICE = Roller(Random(0), {})


class Mark(NamedTuple):
    """An effect, with only what can bear on a roll."""

    condition: str
    data: tuple[tuple[str, Value], ...] = ()


UPKEEP = Mark(KEPT_UP.id)


class Fighter(NamedTuple):
    """All that their form depends on, so that those who are alike are measured once."""

    game: Game
    settings: Settings
    kind: Kind
    sheet: bytes
    dark_side_points: int = 0
    marks: tuple[Mark, ...] = ()
    spent: int = 0  # actions in the round, besides the usual

    def given(self, *marks: Mark) -> "Fighter":
        return self._replace(marks=tuple(sorted((*self.marks, *marks))))

    def without(self, marks: Iterable[Mark]) -> "Fighter":
        left = list(self.marks)
        for mark in marks:
            if mark in left:
                left.remove(mark)
        return self._replace(marks=tuple(left))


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


class Sparring(Play):
    def __init__(self, fighter: Fighter) -> None:
        state, sheet = State(), msgspec.json.decode(fighter.sheet, type=D6Sheet)
        state.ruleset = fighter.game.id
        me = Character(_ME, _ME, sheet, fighter.kind, _ME)
        others = {"soldier": SOLDIER, "veteran": _VETERAN}
        cast = [me, *(Character(id, id, one, side="others") for id, one in others.items())]
        points = dict.fromkeys(fighter.game.resources, 0)
        own = points | {"dark_side_points": fighter.dark_side_points}
        records = [
            *(Table(ONLY, fighter.settings), Clock(ONLY, _LATER, "sparring"), *cast),
            *(Resources(one.id, own if one is me else points) for one in cast),
            *(
                Effect(str(n), mark.condition, _ME, sustained=mark == UPKEEP, data=dict(mark.data))
                for n, mark in enumerate(fighter.marks)
            ),
        ]
        state.apply({(type(record), record.id): record for record in records})
        super().__init__(Draft(state), fighter.game, _NO_DICE)
        self.me = Figure(me, None)

    def results(
        self, actor: str, power: str, target: str, options: Options, reach: float
    ) -> Sequence[Result]:
        metres = 1 if reach <= armory.MELEE_REACH else min(reach, _USUAL_RANGE)
        try:
            attempt = attempt_of(self, Use(actor, power, (target,), dict(options), metres, True))
            results = cast("Action", attempt.power.plan(attempt)).results()
        except Refusal:
            return ()
        return [result for result in results if result.who == target]


def mark_of(kind: D6Condition, data: Mapping[str, Value]) -> Mark:
    """Whoever its foes are, they are the soldiers here."""
    read = kind.alters or kind.bonus or kind.numbs or kind.lifts
    kept = {key: value for key, value in data.items() if read and not key.startswith(FOE)}
    if any(key.startswith(FOE) for key in data):
        kept |= {FOE + "soldier": True, FOE + "veteran": True}
    return Mark(kind.id, tuple(sorted(kept.items())))


def is_passing(play: Play, effect: Effect) -> bool:
    """It goes by the round, and is over by the end of the next."""
    ends = effect.ends
    return bool(ends and not ends.turn and ends.at <= play.clock.now + 2 * rounds.SECONDS)


@by_sheet
def _written(character: Character) -> bytes:
    return msgspec.json.encode(character.sheet)


def fighter_of(play: Play, character: Character) -> Fighter:
    """With what lasts, and none of what is passing."""

    def look() -> Fighter:
        marks = sorted(
            mark_of(kind, effect.data)
            for effect, kind in conditions_on(play, character.id)
            if (kind.tells_in_a_fight or effect.sustained) and not is_passing(play, effect)
        )
        dark = play.resource(character.id, "dark_side_points") if any(m.data for m in marks) else 0
        settings, sheet = play.table.settings, _written(character)
        return Fighter(play.game, settings, character.kind, sheet, dark, tuple(marks))

    return play.keep(("fighter", character.id), look)


@lru_cache(maxsize=8192)
def hindered_by(fighter: Fighter) -> D6Condition | None:
    return hindrance(Sparring(fighter), _ME) if fighter.marks else None


def _on_their_feet(fighter: Fighter) -> Sparring:
    kinds = cast(Mapping[str, D6Condition], fighter.game.conditions)
    if hindered_by(fighter):
        fighter = fighter.without(mark for mark in fighter.marks if kinds[mark.condition].hinders)
    return Sparring(fighter)


def _felling(result: Result) -> float:
    if isinstance(result, Hurt):
        return result.share
    if isinstance(result, Sway):
        return result.chance * max(0, -result.menace) * min(1, result.rounds / _MOST_BLOWS)
    return result.chance if isinstance(result, Enthrall) else 0


@lru_cache(maxsize=8192)
def form(fighter: Fighter) -> Form:
    """As if nothing kept them from acting."""
    play = _on_their_feet(fighter)
    rounds.ACTIONS.take(play, _ME, fighter.spent)
    once = any(kind.one_action for _, kind in conditions_on(play, _ME))
    known = (p for p in fighter.game.powers.values() if p.rating(play.me.character) is not None)
    found = [(_FEEBLE, float(armory.MELEE_REACH))]
    offered = [(power.id, idea) for power in known for idea in power.ideas(play, play.me)]
    for power, idea in (pair for pair in offered if pair[1].aim == "foe"):
        several = [e for e in idea.extras if "actions" in e and "force_point" not in e and not once]
        best = 0.0
        for blows, extra in enumerate([{}, *several][:_MOST_BLOWS], 1):
            options = {**idea.options, **extra}
            results = play.results(_ME, power, "soldier", options, idea.reach)
            if (felled := blows * sum(map(_felling, results))) <= best:
                break
            best = felled
        found.append((best, idea.reach))
    menace = max(felled for felled, _ in found)
    afar = max((felled for felled, reach in found if reach > armory.MELEE_REACH), default=0)
    return Form(menace, afar, max(reach for felled, reach in found if felled >= menace / 2))


@lru_cache(maxsize=8192)
def _worn_by_a_shot(fighter: Fighter) -> float:
    play = _on_their_feet(fighter)
    rounds.ACTIONS.take(play, _ME, 1 + fighter.spent)
    return _FEEBLE + sum(
        weight * _felling(result)
        for who, weapon, weight in _FIRE
        for result in play.results(who, "attack", _ME, {"weapon": weapon}, _reach(weapon))
    )


def _reach(weapon: str) -> float:
    return _USUAL_RANGE if SOLDIER.weapons[weapon].range else 1


_UNIT = msgspec.json.encode(SOLDIER)


@lru_cache(maxsize=8192)
def toughness(fighter: Fighter) -> float:
    """Before any stuns are counted."""
    unit = Fighter(fighter.game, fighter.settings, "person", _UNIT)
    return _worn_by_a_shot(unit) / _worn_by_a_shot(fighter)


@lru_cache(maxsize=8192)
def difference(before: Fighter, after: Fighter) -> Change:
    menace = form(after).menace / form(before).menace
    return Change(menace - 1, toughness(after) / toughness(before) - 1)
