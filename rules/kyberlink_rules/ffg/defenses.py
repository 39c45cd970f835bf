"""A hit on its way to becoming wounds: wards, reactions, and then soak."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from ..core import effects
from ..core.attempt import attempt_of
from ..core.commands import Use
from ..core.errors import NotAllowed
from ..core.places import voids
from ..core.play import Figure, Play
from ..core.records import Effect, Option, Query, Value
from . import harm
from .conditions import conditions_on, hindrance, is_disarmed
from .dice import counted
from .feat import Feat
from .fights.health import room_of
from .power import ForcePower
from .sheet import sheet_of
from .talents import STRAIN_TO_DEFLECT, deflection
from .use import Mode

NONE = "none"


class Blow(NamedTuple):
    cause: str
    damage: int
    melee: bool = False
    energy: bool = False
    critical: int = 0  # its rating
    pierce: int = 0
    stun: bool = False
    vicious: int = 0

    def less(self, amount: int) -> "Blow":
        return self._replace(damage=max(0, self.damage - amount))


def getting_through(play: Play, victim: Figure, blow: Blow) -> int:
    return max(0, blow.damage - max(0, harm.soak(play, victim.character) - blow.pierce))


def suffer(play: Play, victim: Figure, blow: Blow) -> int:
    """Damage that nothing but soak can stop. Returns what got through."""
    amount = getting_through(play, victim, blow)
    if not amount:
        play.note("{0} takes no harm.", victim.id)
    elif blow.stun:
        harm.strain(play, victim.id, amount, blow.cause)
    else:
        harm.wound(play, victim.id, amount, blow.cause)
    return amount


def hit(play: Play, attacker: Figure, victim: Figure, blow: Blow, step: str) -> int:
    """`step` tells one hit of an attack from the next."""
    play.note("{0} is hit for {damage} damage.", victim.id, damage=blow.damage, tone="bad")
    used: set[str] = set()
    left = _warded(play, attacker, victim, blow, blow, used)
    for guardian in (victim, *_friends(play, victim, attacker)):
        if getting_through(play, victim, left):
            left = _reaction(play, guardian, victim, left, step)
            left = _warded(play, attacker, victim, left, blow, used)
    return suffer(play, victim, left)


def wards_against(play: Play, victim: Figure, energy: bool) -> list[Effect]:
    wards = (effect for effect, kind in conditions_on(play, victim.id) if kind.ward)
    return [ward for ward in wards if energy or ward.data["all_attacks"]]


def spend_ward(play: Play, ward: Effect, saved: int) -> None:
    play.note("The Force takes {n} off the hit on {0}.", ward.subject, n=saved, tone="good")
    if not ward.data["every_hit"]:
        effects.end(play, [ward], "expired")


def can_react(play: Play, figure: Figure) -> bool:
    return not hindrance(play, figure.id, "incidental") and figure.character.kind != "object"


def deflected(play: Play, victim: Figure, knack: str) -> int:
    """What Parry or Reflect would take off a hit, if they can use it."""
    saved = deflection(victim.character, knack)
    if saved and knack == "reflect" and voids.holds(play, victim.token):
        return 0
    return saved if saved and can_react(play, victim) and not is_disarmed(play, victim.id) else 0


def deflect(play: Play, victim: Figure, knack: str, saved: int) -> None:
    verb = "parries" if knack == "parry" else "reflects"
    play.note("{0} {verb} {n} of it.", victim.id, verb=verb, n=saved, tone="good")
    harm.strain(play, victim.id, STRAIN_TO_DEFLECT, knack.title())


def _warded(
    play: Play, attacker: Figure, victim: Figure, left: Blow, blow: Blow, used: set[str]
) -> Blow:
    for ward in wards_against(play, victim, blow.energy):
        if not left.damage or ward.id in used:
            continue
        used.add(ward.id)
        amount = min(left.damage, int(ward.data["amount"]))
        left = left.less(amount)
        spend_ward(play, ward, amount)
        if ward.data["reflects"] and not left.damage:
            play.note("The attack is thrown back at {0}.", attacker.id)
            suffer(play, attacker, blow._replace(cause="a reflected attack"))
    return left


def _friends(play: Play, victim: Figure, attacker: Figure) -> Iterator[Figure]:
    for figure in play.figures_around(victim):
        able = sheet_of(figure.character).powers and figure.id != attacker.id
        if able and figure.character.is_ally_of(victim.character):
            yield figure


def _reaction(play: Play, guardian: Figure, victim: Figure, blow: Blow, step: str) -> Blow:
    if not can_react(play, guardian):
        return blow
    knack = "parry" if blow.melee else "reflect"
    saved = min(blow.damage, deflected(play, victim, knack)) if guardian.id == victim.id else 0
    feats = dict(_out_of_turn(play, guardian, victim, blow))
    options = [_deflection(play, victim, blow, knack, saved)] if saved else []
    for id, feat in feats.items():
        preview = feat.preview()
        options.append(Option(id, feat.title, float(preview.chance), preview.price))
    if not options:
        return blow
    query = _query(play, guardian, victim, blow, options, step)
    stakes = _stakes(play, guardian, victim, blow) | {"knack": knack, "deflects": saved}
    choice = play.ask(structs.replace(query, stakes=stakes))
    if choice in feats:
        feats[str(choice)].carry_out()
    elif choice == knack:
        deflect(play, victim, knack, saved)
        return blow.less(saved)
    return blow


def _deflection(play: Play, victim: Figure, blow: Blow, knack: str, saved: int) -> Option:
    label = f"{knack.title()}: {_harm_of(play, victim, blow.less(saved))}"
    cost = harm.strain_price(play, victim.character, STRAIN_TO_DEFLECT)
    through, room = getting_through(play, victim, blow), room_of(play, victim.character)
    best = room.is_worth_deflecting(through, saved, stun=blow.stun)
    return Option(knack, label, cost=cost, best=best)


def _harm_of(play: Play, victim: Figure, blow: Blow) -> str:
    amount = getting_through(play, victim, blow)
    wounds, strain = (0, amount) if blow.stun else (amount, 0)
    drops = harm.is_over(play, victim.character, wounds, strain)
    return counted(amount, "strain" if blow.stun else "wound") + ", and incapacitated" * drops


def _query(
    play: Play, guardian: Figure, victim: Figure, blow: Blow, options: list[Option], step: str
) -> Query:
    if guardian.id == victim.id:
        kind, none = "defense", f"Take it: {_harm_of(play, victim, blow)}"
        prompt = f"{victim.name} is hit for {blow.damage} damage. React?"
    else:
        kind, none = "cover", "Do nothing"
        name = "A friend" if play.concealed(victim.id) else victim.name
        prompt = f"{name} is hit for {blow.damage} damage. Does {guardian.name} step in?"
    return Query(kind, guardian.id, prompt, (*options, Option(NONE, none)), NONE, step=step)


def _stakes(play: Play, guardian: Figure, victim: Figure, blow: Blow) -> dict[str, Value]:
    room = room_of(play, guardian.character)
    return {
        "victim": victim.id,
        "through": getting_through(play, victim, blow),
        "stun": blow.stun,
        "energy": blow.energy,
        "wounds_left": room.wounds,
        "strain_left": room.strain or 0,
    }


def reacting_modes(play: Play, guardian: Figure) -> Iterator[tuple[ForcePower, Mode]]:
    for id in sheet_of(guardian.character).powers:
        if isinstance(power := play.game.powers.get(id), ForcePower):
            yield from ((power, mode) for mode in power.open_to(guardian.character) if mode.reacts)


def reaction(
    play: Play, guardian: Figure, victim: Figure, power: ForcePower, mode: Mode, *, energy: bool
) -> Feat:
    actor, target = (
        figure.token.id if figure.token else figure.id for figure in (guardian, victim)
    )
    use = Use(actor, power.id, (target,), {"control": mode.id, "all_attacks": not energy})
    return power.feat(attempt_of(play, use, by_player=play.for_players), mode)


def _out_of_turn(
    play: Play, guardian: Figure, victim: Figure, blow: Blow
) -> Iterator[tuple[str, Feat]]:
    for power, mode in reacting_modes(play, guardian):
        try:
            yield mode.reacts, reaction(play, guardian, victim, power, mode, energy=blow.energy)
        except NotAllowed:
            continue
