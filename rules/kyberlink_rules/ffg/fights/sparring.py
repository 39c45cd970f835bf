"""What someone's powers would do to an ordinary soldier, found by trying them under the real rules.

The soldier is a group of three troopers, with Agility 3, soak 4, 18 wounds between them and
carbines of damage 8.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from ...core.attempt import legal_plan
from ...core.commands import Use
from ...core.game import Game
from ...core.play import Figure, Play
from ...core.prospects import Enthrall, Hurt, Idea, Result, Sway
from ...core.records import Character, Clock, Commons, Resources, Table
from ...core.state import ONLY, State
from ...core.trials import Still
from .. import force
from ..conditions import Task
from ..notebook import noted
from ..pips import Stake
from ..ranges import ENDS, ENGAGED, SHORT
from ..sheet import FfgSettings, FfgSheet, Weapon, sheet_of

if TYPE_CHECKING:
    from ..feat import Feat

SOLDIER_WOUNDS = 19  # that fell the group
SOLDIER_MENACE = 0.2
ENDLESS = 1000  # a threshold, so that no blow is wasted
FROM_AFAR = 0.7  # what is left of a power once points have gone on its range

SOLDIER = Character(
    "the ordinary soldier",
    "",
    FfgSheet(
        type="rival",
        agility=3,
        soak=4,
        wound_threshold=ENDLESS,
        skills={"ranged_heavy": 2},
        weapons={"carbine": Weapon("ranged_heavy", 8)},
    ),
    side="the sparring partners",
)


class Bout(NamedTuple):
    menace: float
    reach: float
    stake: Stake
    task: Task | None  # the skill check that it must pass


def feat_of(play: Play, use: Use) -> "Feat | None":
    """The use must be one that is declared before its roll."""
    return cast("Feat | None", legal_plan(play, use))


class Sparring(Still):
    """A table with the two of them, fresh, and with no map and no Destiny Points."""

    def __init__(self, game: Game, character: Character) -> None:
        who, state = character.id, State()
        records = [
            *(Table(ONLY, FfgSettings()), Clock(ONLY, combat="bout")),
            Commons(ONLY, dict.fromkeys(game.commons, 0)),
            *(character, Resources(who, game.fresh(character))),
            *(SOLDIER, Resources(SOLDIER.id, game.fresh(SOLDIER))),
        ]
        state.apply({(type(record), record.id): record for record in records})
        super().__init__(state, game)


def bouts(play: Play, character: Character) -> Sequence[Bout]:
    """With all their Force dice."""
    # A power may bear on its own user, whose prowess is then asked for from inside the bout.
    if isinstance(play, Sparring) or not force.rating(character):
        return ()
    key = "bouts", play.game  # house rules may change a power under the same sheet
    return noted(character, key, lambda: list(_spar(Sparring(play.game, character), character)))


def _spar(play: Play, character: Character) -> Iterator[Bout]:
    """Each use is tried once, from its nearest reach."""
    for power in filter(None, map(play.game.powers.get, sheet_of(character).powers)):
        uses: dict[object, list[Idea]] = {}
        for idea in power.ideas(play, Figure(character, None)):
            if idea.aim == "foe":
                uses.setdefault(idea.options.get("control"), []).append(idea)
        for ideas in uses.values():
            if near := _bout(play, character, power.id, ideas[0]):
                yield near
                if (reach := max(idea.reach for idea in ideas)) > near.reach:
                    yield near._replace(menace=FROM_AFAR * near.menace, reach=reach)


def _bout(play: Play, character: Character, power: str, idea: Idea) -> Bout | None:
    metres = 1 if idea.reach <= ENDS[ENGAGED] else 5 if idea.reach <= ENDS[SHORT] else 20
    feat = feat_of(play, Use(character.id, power, (SOLDIER.id,), dict(idea.options), metres, True))
    if not (feat and (prospect := feat.prospect())):
        return None
    menace = sum(_soldiers(result) for result in prospect.results if result.who == SOLDIER.id)
    return Bout(menace, idea.reach, feat.stake, feat.task if feat.stake.must_succeed else None)


def _soldiers(result: Result) -> float:
    if isinstance(result, Hurt):
        return result.share * ENDLESS / SOLDIER_WOUNDS
    if isinstance(result, Sway | Enthrall):
        taken = -result.menace / 2 if isinstance(result, Sway) else 1
        return taken * result.chance * min(2, result.rounds) * SOLDIER_MENACE
    return 0
