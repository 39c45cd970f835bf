"""How far someone is from their thresholds, and what a loss would do to that."""

from collections.abc import Iterable
from typing import NamedTuple

from ...core.fighting import by_sheet
from ...core.play import Play
from ...core.prospects import Hurt
from ...core.records import Character
from ..sheet import strain_threshold, tracks_strain, wound_threshold
from ..talents import STRAIN_TO_DEFLECT

STRAIN_TELLS = 0.5  # it is lost work if wounds are what fell them in the end
MORTAL = 0.5  # the chance that the GM declares dead someone whom wounds have felled


class Loss(NamedTuple):
    chance: float
    wounds: int = 0
    strain: int = 0
    later_wounds: int = 0
    later_strain: int = 0


class Room(NamedTuple):
    """What it would take to pass each threshold."""

    wounds: int
    strain: int | None  # None for those who take it as wounds
    counted: int  # wounds stop at twice the threshold
    living: bool

    @property
    def spare_strain(self) -> int:
        """What they can suffer, and stay up."""
        return (self.wounds if self.strain is None else self.strain) - 1

    def share(self, wounds: int, strain: int) -> float:
        if self.strain is None:
            return min(1, (wounds + strain) / max(1, self.wounds))
        if wounds >= self.wounds or strain >= self.strain:
            return 1
        return 1 - (1 - wounds / self.wounds) * (1 - STRAIN_TELLS * strain / self.strain)

    def is_worth_deflecting(self, through: int, saved: int, *, stun: bool) -> bool:
        """Whether Parry or Reflect leaves them better off, for all its strain."""
        left = max(0, through - saved)
        if stun:
            return self.share(0, left + STRAIN_TO_DEFLECT) < self.share(0, through)
        return self.share(left, STRAIN_TO_DEFLECT) < self.share(through, 0)

    def after(self, wounds: int, strain: int) -> "Room":
        if self.strain is None:
            return self._replace(wounds=self.wounds - wounds - strain)
        return self._replace(wounds=self.wounds - wounds, strain=self.strain - strain)

    def hurt(self, who: str, losses: Iterable[Loss]) -> Hurt:
        points = share = fells = kills = 0.0
        for chance, wounds, strain, later_wounds, later_strain in losses:
            if self.strain is None:
                points += chance * min(wounds + strain, self.counted)
            else:
                points += chance * (min(wounds, self.counted) + strain)
            wounds, strain = wounds + later_wounds, strain + later_strain
            taken = self.share(wounds, strain)
            share += chance * taken
            if taken == 1:
                fells += chance
                kills += chance * (wounds > 0 and (self.strain is None or wounds >= self.wounds))
        return Hurt(who, points, share, fells, kills * MORTAL * self.living)


@by_sheet
def thresholds(character: Character) -> tuple[int, int | None]:
    strain = strain_threshold(character) if tracks_strain(character) else None
    return wound_threshold(character), strain


def room_of(play: Play, character: Character) -> Room:
    def work() -> Room:
        (most_wounds, most_strain), who = thresholds(character), character.id
        wounds = play.resource(who, "wounds")
        strain = None if most_strain is None else most_strain + 1 - play.resource(who, "strain")
        counted = max(0, max(1, 2 * most_wounds) - wounds)
        return Room(most_wounds + 1 - wounds, strain, counted, character.is_living)

    return play.keep_about(character.id, Room, work)
