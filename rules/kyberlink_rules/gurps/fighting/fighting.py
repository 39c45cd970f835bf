"""What GURPS tells the tactician."""

from collections.abc import Iterable, Mapping
from random import Random

from msgspec import structs

from ...core.commands import Choice, Use
from ...core.fighting import Fighting, by_sheet
from ...core.play import Figure, Play
from ...core.prospects import Chore, Mettle, Prospect
from ...core.records import Character, Query
from .. import armory, sight
from ..conditions import Clash, conditions_on
from ..dark_side.final_strike import is_last_resort
from ..sheet import GurpsSheet, max_hp, sheet_of
from . import answers
from .chores import chores_of
from .mettle import mettle_of

TRAINED = 12  # with whatever they carry
LIGHT_ARMOUR, HEAVY_ARMOUR = 3, 8


@by_sheet
def _stranger(who: Character) -> Character:
    sheet = sheet_of(who)
    weapons = {
        id: structs.replace(weapon, level=TRAINED, parry=None)
        for id, weapon in armory.carried(who).items()
    }
    seen = GurpsSheet(
        iq=4 if who.kind == "beast" else 10,
        will=10,
        per=10,
        dr=0 if not sheet.dr else LIGHT_ARMOUR if sheet.dr < 6 else HEAVY_ARMOUR,
        metal_armor=sheet.metal_armor,
        weight_kg=round(sheet.weight_kg / 20) * 20 or 1,
        weapons=weapons,
    )
    return structs.replace(who, sheet=seen)


def _eyes(play: Play, watcher: Figure) -> tuple[bool, bool]:
    """Whether they are blind, and whether they are made to overlook anyone."""
    return sight.is_blind(play, watcher), any(
        "unseen" in e.data for e in play.effects_on(watcher.id)
    )


class GurpsFighting(Fighting):
    def mettle(self, play: Play, figure: Figure) -> Mettle:
        mettle = mettle_of(play, figure)
        dying = not mettle.toughness and is_last_resort(play, figure)
        return structs.replace(mettle, rallies=True) if dying else mettle

    def initiative(self, character: Character, rng: Random) -> float:
        """Basic Speed, and then DX."""
        sheet = sheet_of(character)
        return (sheet.dx + sheet.ht) / 4 + sheet.dx / 10_000

    def guess(self, play: Play, character: Character) -> tuple[Character, dict[str, int]]:
        """Anyone can tell the unhurt, the hurt, the reeling and the collapsing apart."""
        stranger, hp, most = (
            _stranger(character),
            play.resource(character.id, "hp"),
            max_hp(character),
        )
        seeming = 10 if hp >= most else 7 if 3 * hp >= most else 2 if hp > 0 else 0
        return stranger, play.game.fresh(stranger) | {"hp": seeming}

    def perceives(self, play: Play, watcher: Figure, other: Figure) -> bool:
        # Not for a dossier: the watcher may be a friend whose sheet is only guessed at.
        blind, deluded = play.keep((_eyes, watcher.id), lambda: _eyes(play, watcher))
        if deluded and sight.overlooks(play, watcher, other):
            return False
        for effect, kind in conditions_on(play, other.id):
            if (
                kind.veils
                and kind.forbids
                and kind.forbids(play, effect, Clash(watcher, other, True))
            ):
                return False
        return not blind or sight.senses(play, watcher, other)

    def chores(self, play: Play, user: Figure) -> Iterable[Chore]:
        return chores_of(play, user)

    def weigh(self, play: Play, query: Query, action: Use) -> Mapping[Choice, Prospect]:
        return answers.weigh(play, query)
