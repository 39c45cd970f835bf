"""What a feat costs, in words and as a share of its user's worth in the fight."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...core.play import Play
from ...core.prospects import Toll
from ...core.records import Character
from .. import destiny
from ..conditions import conditions_on
from ..dice import counted, force_dice
from ..pips import Purse
from ..sheet import sheet_of
from .averages import Odds
from .health import room_of

if TYPE_CHECKING:
    from ..feat import Feat

ALL_STRAIN = 0.2  # spending all that they have left
ALL_WOUNDS = 0.6
A_FLIP = 0.015  # and as much again for the last one
ONCE_A_SESSION = 0.02
THE_ONE_REACTION = 0.15  # a worse hit may yet come


def of_strain(play: Play, character: Character, strain: float, words: str = "") -> Toll:
    room = room_of(play, character)
    noun, whole = ("wound", ALL_WOUNDS) if room.strain is None else ("strain", ALL_STRAIN)
    weight = whole * min(1, strain / max(1, room.spare_strain))
    return Toll(words.format(noun) or counted(round(strain), noun), weight)


def of_flip(play: Play, character: Character, chance: float = 1) -> Toll:
    return Toll(
        "a Destiny Point", chance * A_FLIP * (1 + 1 / max(1, destiny.left_to(play, character)))
    )


def _strain_of(feat: "Feat") -> int:
    kinds = conditions_on(feat.play, feat.actor.id) if feat.effort == "action" else ()
    return feat.dues.strain + next((kind.burden(e) for e, kind in kinds if kind.burden), 0)


def spare_strain(feat: "Feat") -> int:
    """Once its own is paid. Below 0, the feat fells its user."""
    return room_of(feat.play, feat.actor.character).spare_strain - _strain_of(feat)


def affordable_pips(feat: "Feat", spare: int) -> int:
    """The most opposite pips that so much strain pays for."""
    if feat.purse.barred or not (feat.pool and feat.pool.dice.force):
        return 0
    most, each = 2 * feat.pool.dice.force, feat.sheet.opposite_pips.strain
    return max(0, min(most, spare // each)) if each else most


def of_feat(feat: "Feat") -> Iterator[Toll]:
    play, character = feat.play, feat.actor.character
    if strain := _strain_of(feat):
        yield of_strain(play, character, strain)
    for _ in range(feat.dues.flips):
        yield of_flip(play, character)
    if feat.dues.dice:
        yield Toll(f"{force_dice(feat.dues.dice)} committed")


def of_pips(purse: Purse, odds: Odds) -> Toll:
    """To count on dark pips at all is a step toward the dark side."""
    play, character = purse.play, purse.character
    sheet, parts = sheet_of(character), []
    if purse.cost.flip:
        parts.append(of_flip(play, character, odds.pays))
    if each := purse.cost.strain:
        words = f"{each} {{}}{'s' * (each > 1 and room_of(play, character).strain is None)} each"
        parts.append(of_strain(play, character, each * odds.pips, words))
    price = " and ".join(part.words for part in parts)
    return Toll(
        f"{price} for " * bool(price)
        + f"{purse.colours[1]} pips, needed {odds.pays:.0%} of the time",
        sum(part.weight for part in parts),
        float(not sheet.dark_side),
    )
