"""How someone stands in a fight. The unit is the ordinary soldier of `sparring`."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import cast

from msgspec import structs

from ...core.commands import Choice, Use
from ...core.fighting import Fighting, by_sheet
from ...core.game import Game
from ...core.play import Figure, Play
from ...core.prospects import FOR_GOOD, Chore, Mettle, Prospect
from ...core.records import Character, Query
from .. import harm
from ..conditions import GONE, HELPLESS, conditions_on
from ..dice import Symbols
from ..notebook import noted
from ..sheet import FfgSheet, sheet_of, type_of
from . import answers, chores, prowess
from .health import STRAIN_TELLS, room_of, thresholds
from .sparring import Sparring, feat_of
from .swaying import rounds_until, stride_of

OPEN_ENDED = 2  # rounds for which the staggered are supposed to stay so, if no end is set
NEARLY_AS_BAD = 0.6  # of their worst attack, for one that sets their reach
STILL_STANDING = 0.2  # the least that is left of their toughness by harm that is on its way


class FfgFighting(Fighting):
    cramped_up_close = True

    def __init__(self, game: Game) -> None:
        self.game = game

    def mettle(self, play: Play, figure: Figure) -> Mettle:
        character = figure.character
        might, room = prowess.of(play, character), room_of(play, character)
        most_wounds, most_strain = thresholds(character)
        vigour, strained = room.wounds / (most_wounds + 1), 1.0
        if room.strain is not None and most_strain is not None:
            strained = room.strain / (most_strain + 1)
        down, holder, master = min(vigour, strained) <= 0, "", None
        held, warded, coming, stride = 0.0, 0, 0, stride_of(play, figure.id)
        for effect, kind in conditions_on(play, figure.id):
            status = kind.status.id if kind.status else ""
            if status in HELPLESS and not effect.ends:
                down, holder = True, holder if holder in GONE else status
            elif kind.beguiles or "action" in kind.stops:
                rounds = rounds_until(play, effect.ends) if effect.ends or effect.parent else 0
                held, holder = max(held, rounds or OPEN_ENDED), holder or status
            if kind.ward:
                warded = max(warded, int(effect.data["amount"]) // 2)
            if kind.looms:
                damage, times = kind.looms(effect)
                coming += times * max(0, damage - harm.soak(play, character))
            master = master or (effect.source if kind.obeys else None)
        wounds = max(STILL_STANDING * room.wounds, room.wounds + warded - coming)
        worn = 1 - STRAIN_TELLS**2 * (1 - strained)
        threats, menace = might.threats, might.menace()
        return Mettle(
            menace,
            0 if down else wounds * worn * might.hardiness,
            0 if down else min(vigour, strained),
            stride,
            2 * stride,
            max((t.reach for t in threats if t.menace >= NEARLY_AS_BAD * menace), default=0),
            FOR_GOOD if down else held,
            holder or "incapacitated" * down,
            master=master,
            dead=holder in GONE,
        )

    def initiative(self, character: Character, rng: Random) -> float:
        """Vigilance, with any Force points that buy successes. Advantage breaks a tie."""
        use = Use(character.id, "initiative")
        feat = noted(character, "initiative", lambda: feat_of(Sparring(self.game, character), use))
        if feat is None or feat.pool is None:
            return 0
        shown = cast(dict[str, int], feat.pool.dice.throw(rng).entry)
        rolled = Symbols(**shown).plus(feat.pool.automatic)
        bought = feat.stake.split((rolled.light, rolled.dark))[0] * feat.stake.buys
        return rolled.net_success + bought + rolled.net_advantage / 100

    def guess(self, play: Play, character: Character) -> tuple[Character, dict[str, int]]:
        """Anyone can tell unhurt from hurt, badly hurt and down."""
        seen, room = _stranger(character), room_of(play, character)
        most, supposed = thresholds(character)[0], thresholds(seen)[0]
        wounds = 0 if room.wounds > most else supposed // 4
        if room.wounds <= most / 2:
            wounds = supposed * 3 // 4 if room.wounds > 0 else supposed + 1
        return seen, play.game.fresh(seen) | {"wounds": wounds}

    def perceives(self, play: Play, watcher: Figure, other: Figure) -> bool:
        kinds = conditions_on(play, watcher.id)
        return not any(kind.hides and kind.hides(effect) == other.id for effect, kind in kinds)

    def chores(self, play: Play, user: Figure) -> Iterable[Chore]:
        return chores.of(play, user)

    def weigh(self, play: Play, query: Query, action: Use) -> Mapping[Choice, Prospect]:
        return answers.weigh(play, query, action)


@by_sheet
def _stranger(character: Character) -> Character:
    """An ordinary adventurer, who can use the weapons that they carry."""
    sheet = sheet_of(character)
    supposed = FfgSheet(
        type=type_of(character),
        agility=3,
        soak=4,
        silhouette=sheet.silhouette,
        group_size=sheet.group_size,
        skills={"discipline": 1} | {weapon.skill: 2 for weapon in sheet.weapons.values()},
        weapons=sheet.weapons,
    )
    return structs.replace(character, sheet=supposed)
