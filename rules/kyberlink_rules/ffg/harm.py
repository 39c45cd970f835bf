"""Wounds, strain and Critical Injuries, and what follows from passing a threshold."""

from ..core import effects
from ..core.names import signed
from ..core.play import Play
from ..core.records import Character
from ..core.rolling import pools
from ..core.rolling.checks import PoolCheck, Share
from . import force
from .checks import standing
from .conditions import DEAD, DESTROYED, GONE, OVERCOME, FfgCondition, score
from .dice import Percentile, counted
from .sheet import (
    group_size,
    sheet_of,
    strain_threshold,
    tracks_strain,
    type_of,
    wound_threshold,
    wounds_each,
)
from .talents import talent


def soak(play: Play, character: Character) -> int:
    sheet = sheet_of(character)
    if character.kind == "object":
        return sheet.soak or 0
    armour = 0 if sheet.soak is None else sheet.soak - sheet.brawn
    return max(0, score(play, character, "brawn") + armour)


def is_over(play: Play, character: Character, wounds: int = 0, strain: int = 0) -> bool:
    """Whether they are past a threshold, or would be with so much more."""
    who = character.id
    if not tracks_strain(character):
        return play.resource(who, "wounds") + wounds + strain > wound_threshold(character)
    worn = play.resource(who, "strain") + strain > strain_threshold(character)
    return worn or play.resource(who, "wounds") + wounds > wound_threshold(character)


def can_spend_strain(character: Character) -> bool:
    return type_of(character) != "minion"


def strain_price(play: Play, character: Character, strain: int) -> str:
    price = counted(strain, "strain" if tracks_strain(character) else "wound")
    return price + ", which would incapacitate them" * is_over(play, character, strain=strain)


def wound(play: Play, who: str, amount: int, cause: str = "", *, reckons: bool = True) -> int:
    """Returns the wounds that counted, since they stop at twice the threshold."""
    character, before = play.character(who), play.resource(who, "wounds")
    threshold = wound_threshold(character)
    amount = max(0, min(amount, max(1, 2 * threshold) - before))
    change_wounds(play, character, amount, cause)
    passed = before <= threshold < before + amount
    if passed and type_of(character) == "pc" and not play.has(who, *GONE):
        critical(play, who)
    if reckons and amount:
        reckon(play, who)
    return amount


def change_wounds(play: Play, character: Character, by: int, cause: str = "") -> None:
    before = standing(play, character)
    play.change(character.id, "wounds", by, cause)
    if group_size(character) > 1 and 0 < (left := standing(play, character)) != before:
        play.note("{0}: {left} of the group left standing.", character.id, left=left)


def strain(play: Play, who: str, amount: int, cause: str = "", *, reckons: bool = True) -> None:
    character = play.character(who)
    if character.kind == "object" or amount <= 0:
        return
    if not tracks_strain(character):
        wound(play, who, amount, cause, reckons=reckons)
        return
    play.change(who, "strain", amount, cause, secret=play.has_secret_numbers(who))
    if reckons:
        reckon(play, who)


def heal(play: Play, who: str, resource: str, amount: int) -> int:
    healed = max(0, min(amount, play.resource(who, resource)))
    if resource == "wounds":
        change_wounds(play, play.character(who), -healed)
    else:
        play.change(who, resource, -healed, secret=play.has_secret_numbers(who))
    if healed:
        reckon(play, who)
    return healed


def reckon(play: Play, who: str, *, quietly: bool = False) -> None:
    """Bring being incapacitated, or destroyed, into line with the wounds and the strain."""
    character = play.character(who)
    kind = DESTROYED if character.kind == "object" else OVERCOME
    down = effects.of_kind(play, who, kind)
    with play.overtly():
        if not is_over(play, character):
            effects.end(play, down, "expired")
        elif not down and not play.has(who, *GONE):
            fell(play, who, kind, quietly=quietly)


def fell(play: Play, who: str, kind: FfgCondition, *, quietly: bool = False) -> None:
    if effects.of_kind(play, who, kind):
        return
    data = {"at": play.clock.now} if kind is DEAD else None
    effects.begin(play, kind, play.figure(who, "target"), data=data, quietly=quietly)
    force.lose_everything(play, who)


def a_member(group: Character, wounds: int) -> int:
    """A minion is lost only when their share is exceeded, so the first takes one wound more."""
    return max(1, wounds_each(group) + (not wounds))


def critical(play: Play, who: str, bonus: int = 0, why: str = "") -> None:
    """Count a Critical Injury, and roll for the GM to look up."""
    character = play.character(who)
    if character.kind == "object" or play.has(who, *GONE):
        return
    if type_of(character) == "minion":
        wound(play, who, a_member(character, play.resource(who, "wounds")), "a Critical Injury")
        return
    modifiers = {
        "Earlier Critical Injuries": 10 * play.resource(who, "critical_injuries"),
        why: bonus,
        "Durable": -10 * talent(character, "durable"),
    }
    shares = [Share(label, signed(n)) for label, n in modifiers.items() if n]
    adds = sum(modifiers.values())
    notation = f"d100{adds:+}" if adds else "d100"
    check = PoolCheck(who, "Critical Injury", notation, (Share("Dice", "d100"), *shares), adds=adds)
    cast = pools.cast(play, check, Percentile())
    assert isinstance(cast.entry, int)
    total = max(1, cast.entry + cast.check.adds)
    pools.show(play, cast, pools.Reading(total, drawn=Percentile().drawn(cast.faces)))
    play.count(who, "critical_injuries", 1)
    play.note("{0} suffers a Critical Injury.", who, tone="bad")
    play.note("Look up {total} on the table of Critical Injuries.", total=total, secret=True)


def gain_conflict(play: Play, who: str, amount: int) -> None:
    if type_of(play.character(who)) == "pc":
        play.change(who, "conflict", amount)
