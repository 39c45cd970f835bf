"""What each answer to a question would bring about."""

from collections.abc import Iterator, Mapping

from msgspec import structs

from ...core.commands import Choice, Use
from ...core.errors import Refusal
from ...core.play import Play
from ...core.prospects import Mend, Prospect
from ...core.records import Character, Query
from .. import defenses
from ..conditions import score
from ..defenses import NONE
from ..feat import Feat
from ..pips import OPPOSITE_PIPS, Pips, Purse
from ..talents import STRAIN_TO_DEFLECT
from . import prowess, sparring, tolls
from .averages import Case, Odds
from .health import Loss, room_of
from .reckoning import Reckoning


def weigh(play: Play, query: Query, action: Use) -> Mapping[Choice, Prospect]:
    if not query.stakes:
        return {}
    weighed = _pips(play, query, action) if query.kind == OPPOSITE_PIPS else _hit(play, query)
    return {choice: p for choice, p in weighed if any(o.choice == choice for o in query.options)}


def _pips(play: Play, query: Query, action: Use) -> Iterator[tuple[Choice, Prospect]]:
    stakes, character = query.stakes, play.character(query.who)
    yield 0, Prospect("Fall short", 0)
    if stakes["fells"]:
        return
    number = int(query.options[-1].choice)
    case = Case(Pips(int(stakes["light"]), int(stakes["dark"])), ((int(stakes["successes"]), 1),))
    odds = Odds(((case, 1),), 1, 1, number)
    if victim := play.draft.get(Character, str(stakes.get("shields"))):
        # A reaction, whose ward meets a hit that has landed already.
        stopped = int(stakes["successes"]) + score(play, character, "willpower")
        saved = Mend(victim.id, prowess.of(play, victim).hardiness * stopped)
        owed = tolls.of_pips(Purse.of(play, character), odds)
        yield number, Prospect("Use the pips", 1, [saved], [owed])
    elif isinstance(feat := sparring.feat_of(play, action), Feat):
        reckoning = Reckoning(feat)
        prospect = reckoning.prospect(odds)
        yield (
            number,
            structs.replace(prospect, tolls=[t for t in prospect.tolls if t not in reckoning.owed]),
        )


def _hit(play: Play, query: Query) -> Iterator[tuple[Choice, Prospect]]:
    stakes, guardian = query.stakes, play.figure(query.who, "who")
    victim = play.figure(str(stakes["victim"]), "victim", guardian.token)
    room, through = room_of(play, victim.character), int(stakes["through"])
    if victim.id == guardian.id:  # earlier hits of this attack have told on them
        strain = None if room.strain is None else int(stakes["strain_left"])
        room = room._replace(wounds=int(stakes["wounds_left"]), strain=strain)

    def loss(chance: float, saved: int, strain: int = 0) -> Loss:
        left = max(0, through - saved)
        return Loss(chance, 0, left + strain) if stakes["stun"] else Loss(chance, left, strain)

    yield NONE, Prospect("Take it", 1, [room.hurt(victim.id, [loss(1, 0)])])
    if (saved := int(stakes["deflects"])) and room.spare_strain >= STRAIN_TO_DEFLECT:
        deflected = room.hurt(victim.id, [loss(1, saved, STRAIN_TO_DEFLECT)])
        yield str(stakes["knack"]), Prospect("Deflect it", 1, [deflected])
    for power, mode in defenses.reacting_modes(play, guardian):
        try:
            energy = bool(stakes["energy"])
            feat = defenses.reaction(play, guardian, victim, power, mode, energy=energy)
        except Refusal:
            continue
        reckoning = Reckoning(feat)
        odds = reckoning.odds(0)
        losses = [loss(chance, reckoning.outlook(case).warded) for case, chance in odds.cases]
        hurt = room.hurt(victim.id, [*losses, loss(1 - odds.chance, 0)])
        yield mode.reacts, structs.replace(reckoning.prospect(odds), results=[hurt])
