"""What hits would do to someone who defends sensibly. It follows `defenses.hit`."""

from collections.abc import Iterator, Sequence

from ...core.play import Figure, Play
from .. import defenses, harm
from ..defenses import Blow
from ..talents import STRAIN_TO_DEFLECT
from .health import Loss, room_of


def losses(
    play: Play,
    victim: Figure,
    blow: Blow,
    successes: Sequence[tuple[int, float]],
    hits: Sequence[tuple[int, float]],
) -> Iterator[Loss]:
    """For each number of successes and of hits. Nobody is supposed to Protect out of turn."""
    soak = max(0, harm.soak(play, victim.character) - blow.pierce)
    wards = defenses.wards_against(play, victim, blow.energy)
    first = sum(int(ward.data["amount"]) for ward in wards)
    later = sum(int(ward.data["amount"]) for ward in wards if ward.data["every_hit"])
    saved = defenses.deflected(play, victim, "parry" if blow.melee else "reflect")
    room = room_of(play, victim.character) if saved else None
    for extra, chance in successes:
        for number, of_hits in hits:
            wounds = strain = 0
            for hit in range(number):
                through = max(0, blow.damage + extra - (later if hit else first) - soak)
                left = room.after(wounds, strain) if room and hit else room
                if left and left.is_worth_deflecting(through, saved, stun=blow.stun):
                    through, strain = max(0, through - saved), strain + STRAIN_TO_DEFLECT
                if blow.stun:
                    strain += through
                else:
                    wounds += through
            yield Loss(chance * of_hits, wounds, strain)
