"""How hard someone hits and how hard they are to hurt, found by sparring under the real rules.

The partner is the ordinary soldier: a group of three troopers, with Agility 3, soak 4, 18 wounds
between them and carbines of damage 8. So any condition counts for just what its hooks do.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import json, structs

from ...core import engine
from ...core.attempt import attempt_of
from ...core.commands import Use
from ...core.errors import Refusal
from ...core.fighting import by_sheet
from ...core.game import Game, Plan
from ...core.play import Figure, Play
from ...core.prospects import Hurt, Options, Result, Sway
from ...core.records import Character, Clock, Commons, Effect, Kind, Resources, Table, Value
from ...core.state import ONLY, State
from ..checks import standing
from ..conditions import FfgCondition, conditions_on
from ..force import SET_ASIDE
from ..ranges import ENDS, ENGAGED, SHORT
from ..sheet import FfgSettings, FfgSheet, Weapon, group_size, sheet_of, type_of, wounds_each
from ..talents import STRAIN_TO_DEFLECT
from .health import room_of

SOLDIER_WOUNDS = 19  # that fell the group
SOLDIER_MENACE = 0.2
ENDLESS = 1000  # a threshold, so that no blow is wasted in sparring
TRUMPS = 3  # uses that are tried again when someone's conditions change
UNAVOIDABLE = 0.5  # wounds a round from what no armour stops, such as the Force

_PARTNER = Character(
    "partner",
    "",
    FfgSheet(
        type="rival",
        agility=3,
        soak=4,
        wound_threshold=ENDLESS,
        skills={"ranged_heavy": 2, "lightsaber": 2},
        weapons={"carbine": Weapon("ranged_heavy", 8)},
    ),
    side="theirs",
)
_ARMED = structs.replace(
    _PARTNER,
    sheet=structs.replace(
        sheet_of(_PARTNER),
        weapons={
            "carbine": Weapon("ranged_heavy", 8, qualities={"auto_fire": 1}),
            "blade": Weapon("lightsaber", 6, qualities={"breach": 1}),
        },
    ),
)
# What anyone may expect to face: each with its distance, and its share of the attacks.
_ATTACKS: Sequence[tuple[Options, float, float]] = (
    ({"weapon": "carbine"}, 20, 0.6),
    ({"weapon": "carbine", "auto_fire": True}, 5, 0.15),
    ({"weapon": "blade"}, 1, 0.25),
)

Mark = tuple[str, tuple[tuple[str, Value], ...]]  # a condition, and its data


class Build(NamedTuple):
    """A character as a key, which all who are alike share."""

    sheet: bytes
    kind: Kind


class Shape(NamedTuple):
    """All that someone's prowess depends on."""

    game: Game
    build: Build
    marks: frozenset[Mark] = frozenset()
    committed: int = 0
    fallen: int = 0  # of a minion group
    winded: bool = False  # too much so to Parry or Reflect

    def without(self, kind: FfgCondition) -> "Shape":
        return self._replace(marks=frozenset(mark for mark in self.marks if mark[0] != kind.id))

    def given(self, kind: FfgCondition, facts: Mapping[str, Value]) -> "Shape":
        return self._replace(marks=self.without(kind).marks | {(kind.id, tuple(facts.items()))})


class Threat(NamedTuple):
    menace: float
    reach: float
    use: tuple[str, Value | None]  # the power, and its control


@by_sheet
def build_of(character: Character) -> Build:
    sheet = structs.replace(sheet_of(character), type=type_of(character))
    return Build(json.encode(sheet), character.kind)


@lru_cache(maxsize=512)
def _character(build: Build, *, endless: bool = False) -> Character:
    sheet = json.decode(build.sheet, type=FfgSheet)
    if endless:
        sheet = structs.replace(
            sheet, wound_threshold=ENDLESS, strain_threshold=ENDLESS, group_size=1
        )
    return Character("own", "", sheet, build.kind, side="ours")


def shape_of(play: Play, character: Character) -> Shape:
    def work() -> Shape:
        marks: dict[str, Mark] = {}
        for effect, kind in conditions_on(play, character.id):
            if kind.changes_rolls:
                marks.setdefault(kind.id, (kind.id, tuple(effect.data.items())))
        size = group_size(character)
        return Shape(
            *(play.game, build_of(character), frozenset(marks.values())),
            play.resource(character.id, "committed"),
            size - max(1, standing(play, character)) if size > 1 else 0,
            room_of(play, character).spare_strain < STRAIN_TO_DEFLECT,
        )

    return play.keep(("shape", character.id), work)


def _ring(shape: Shape, own: Character, partner: Character, **resources: int) -> Play:
    """A table with the two of them, no map and no Destiny Points."""
    game, state = shape.game, State()
    marks = sorted(shape.marks, key=lambda mark: mark[0])
    marks += [(SET_ASIDE.id, (("dice", shape.committed),))] * bool(shape.committed)
    records = [
        *(Table(ONLY, FfgSettings()), Clock(ONLY), Commons(ONLY, dict.fromkeys(game.commons, 0))),
        *(own, partner, Resources(partner.id, game.fresh(partner))),
        Resources(own.id, game.fresh(own) | resources | {"committed": shape.committed}),
        *(Effect(str(n), id, own.id, data=dict(data)) for n, (id, data) in enumerate(marks)),
    ]
    state.apply({(type(record), record.id): record for record in records})
    return engine.browse(state, game)


def plan_of(play: Play, use: Use) -> Plan | None:
    try:
        attempt = attempt_of(play, use)
        return attempt.power.plan(attempt)
    except Refusal:
        return None


def alone(game: Game, build: Build, power: str) -> Plan | None:
    """A use by someone who is fresh, and has nobody about."""
    own = _character(build)
    return plan_of(_ring(Shape(game, build), own, _PARTNER), Use(own.id, power))


def _done_to(play: Play, use: Use) -> Iterator[Result]:
    plan = plan_of(play, use)
    prospect = plan.prospect() if plan else None
    return (r for r in (prospect.results if prospect else ()) if r.who in use.targets)


def _soldiers(result: Result) -> float:
    if isinstance(result, Hurt):
        return result.share * ENDLESS / SOLDIER_WOUNDS
    if isinstance(result, Sway):
        return -result.menace * result.chance * min(2, result.rounds) * SOLDIER_MENACE / 2
    return 0


def threats(shape: Shape) -> Sequence[Threat]:
    """The worst first."""
    return _threats(shape._replace(winded=False) if shape.winded else shape)


@lru_cache(maxsize=8192)
def _threats(shape: Shape) -> Sequence[Threat]:
    own, bare = _character(shape.build), Shape(shape.game, shape.build)
    trumps = None if shape == bare else {threat.use for threat in _threats(bare)[:TRUMPS]}
    wounds = shape.fallen * wounds_each(own) + bool(shape.fallen)
    play, found = _ring(shape, own, _PARTNER, wounds=wounds), []
    for id in (*sheet_of(own).powers, "attack"):
        power = shape.game.powers.get(id)
        for idea in power.ideas(play, Figure(own, None)) if power else ():
            key = id, idea.options.get("control")
            tried = trumps is None or key in trumps or id == "attack"
            if tried and idea.aim == "foe" and not idea.options.get("sustain"):
                metres = (
                    1 if idea.reach <= ENDS[ENGAGED] else 5 if idea.reach <= ENDS[SHORT] else 20
                )
                use = Use(own.id, id, (_PARTNER.id,), dict(idea.options), metres, True)
                found.append(Threat(sum(map(_soldiers, _done_to(play, use))), idea.reach, key))
    return sorted(found, key=lambda threat: -threat.menace)


def menace(shape: Shape, metres: float = 0) -> float:
    """With what reaches so far."""
    return max(0.001, next((t.menace for t in threats(shape) if t.reach >= metres), 0))


@lru_cache(maxsize=8192)
def _wounds_a_round(shape: Shape) -> float:
    own = _character(shape.build, endless=True)
    play, wounds = _ring(shape, own, _ARMED, strain=ENDLESS * shape.winded), UNAVOIDABLE
    for options, metres, share in _ATTACKS:
        use = Use(_ARMED.id, "attack", (own.id,), dict(options), metres, True)
        wounds += share * ENDLESS * sum(r.share for r in _done_to(play, use) if isinstance(r, Hurt))
    return wounds


def hardiness(shape: Shape) -> float:
    """The toughness in each wound that they have left."""
    soldier = _wounds_a_round(Shape(shape.game, build_of(_PARTNER)))
    own = _wounds_a_round(Shape(shape.game, shape.build, shape.marks, winded=shape.winded))
    return soldier / own / SOLDIER_WOUNDS
