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
                taken = (wounds, strain + through) if blow.stun else (wounds + through, strain)
                if room and through and strain + STRAIN_TO_DEFLECT <= room.spare_strain:
                    less, spent = min(saved, through), taken[1] + STRAIN_TO_DEFLECT
                    met = (taken[0], spent - less) if blow.stun else (taken[0] - less, spent)
                    taken = met if room.share(*met) < room.share(*taken) else taken
                wounds, strain = taken
            yield Loss(chance * of_hits, wounds, strain)
