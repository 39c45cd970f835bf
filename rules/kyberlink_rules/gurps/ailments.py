"""Lasting harm that skills and weapons cause or cure."""

from collections.abc import Mapping
from typing import cast

from ..core import effects
from ..core.game import Ending, Status
from ..core.play import Figure, Play
from ..core.records import Character, Effect, Tally, Value
from .checks import attribute_check
from .conditions import (
    DEAD,
    HELPLESS,
    STUNNED,
    STUNNED_STATUS,
    UNCONSCIOUS,
    GurpsCondition,
    Task,
    conditions_on,
    ran_its_course,
)
from .injury import incapacitate, tire
from .maintenance import MINUTE
from .rolls import passes, roll
from .sheet import Attribute

LEGS = ("leg", "foot")
WITHOUT_AIR = 4 * MINUTE  # then death


def afflict(
    play: Play,
    condition: GurpsCondition,
    subject: Figure,
    seconds: int | None,
    source: str | None,
    data: Mapping[str, Value] | None = None,
) -> Effect:
    """With `recovery` in its data, it then goes on until a roll against that attribute."""
    return effects.begin(
        play,
        condition,
        subject,
        source=source,
        ends=effects.after(play, seconds, source) if seconds else None,
        pulse=effects.after(play, 1, source) if condition.on_pulse is gasp else None,
        data=data,
    )


def _until_recovery(play: Play, effect: Effect, how: Ending) -> None:
    if "recovery" in effect.data and effect.ends and ran_its_course(play, effect, how):
        condition, subject = play.game.conditions[effect.condition], play.figure_of(effect)
        now = effects.after(play, 0, effect.ends.turn)
        data = effect.data | {"recovering": True}
        effects.begin(
            play, condition, subject, source=effect.source, pulse=now, data=data, quietly=True
        )


def _recovers(play: Play, effect: Effect) -> bool:
    if effect.data.get("recovering"):
        attribute = cast(Attribute, effect.data["recovery"])
        check = attribute_check(play, play.character(effect.subject), attribute, "to recover")
        if roll(play, check).success:
            effects.end(play, [effect], "expired")
            return True
    return False


def _roll_each_second(play: Play, effect: Effect) -> None:
    if not _recovers(play, effect):
        effects.schedule(play, effect, effects.after(play, 1, effect.source))


def gasp(play: Play, effect: Effect) -> None:
    """A second without air has passed."""
    if not play.character(effect.subject).is_living:
        return
    spared = _spared(play, effect.subject)
    effects.amend(play, effect, tenths=int(effect.data.get("tenths", 0)) + 10 - spared)
    if spared < 10 or effect.data.get("recovering"):  # or else `need_air` starts it again
        effects.schedule(play, effect, effects.after(play, 1, effect.source))
    _go_without_air(play, effect)
    if play.draft.get(Effect, effect.id):
        _recovers(play, effect)


def last_gasp(play: Play, effect: Effect, how: Ending) -> None:
    """An effect ends before its pulse, which would leave its last second unpaid."""
    due = effect.pulse and effect.pulse.at <= play.clock.now and "recovery" not in effect.data
    if due and play.character(effect.subject).is_living and ran_its_course(play, effect, how):
        _go_without_air(play, effect)


def need_air(play: Play, sparing: Effect, how: Ending) -> None:
    """What spared someone from breathing has ended."""
    for effect, kind in conditions_on(play, sparing.subject):
        if kind.on_pulse is gasp and not effect.pulse:
            effects.schedule(play, effect, effects.after(play, 1, effect.source))


def _spared(play: Play, who: str) -> int:
    """The tenths of their air that someone can do without."""
    return max((int(e.data.get("air", 0)) for e, _ in conditions_on(play, who)), default=0)


def _go_without_air(play: Play, effect: Effect) -> None:
    victim, before = play.character(effect.subject), int(effect.data.get("tenths", 0))
    tenths, paid = before + 10 - _spared(play, victim.id), f"gasped {victim.id}"
    if tenths >= 10 * WITHOUT_AIR:
        incapacitate(play, victim.id, DEAD)
    elif tenths // 10 > before // 10 and not play.tally(paid):
        play.draft.put(Tally(paid, 1, play.clock.now + 1))  # two causes cost no more than one
        _lose_breath(play, victim)


def _lose_breath(play: Play, victim: Character) -> None:
    tire(play, victim.id, 1, "suffocation")
    spent = play.resource(victim.id, "fp") <= 0 and not play.has(victim.id, *HELPLESS)
    if spent and not passes(play, attribute_check(play, victim, "will", "to stay conscious")):
        incapacitate(play, victim.id, UNCONSCIOUS)


def _one_handed(who: Character, effect: Effect, task: Task) -> int:
    if effect.data.get("limb") not in ("arm", "hand"):
        return 0
    return {"melee": -4, "ranged": -4, "parry": -2}.get(task.purpose, 0)


def is_lame(play: Play, who: str) -> bool:
    return any(e.data.get("limb") in LEGS for e, _ in conditions_on(play, who))


def _recovery(effect: Effect) -> str:
    if "recovery" not in effect.data:
        return ""
    roll = f"roll against {str(effect.data['recovery']).upper()} each second"
    return f"After that it takes a {roll} to recover." if effect.ends else f"A {roll} may end it."


SUFFOCATING = GurpsCondition(
    "suffocating",
    Status(
        "suffocating",
        "Suffocating",
        "Loses 1 FP a second, and then HP.",
        "cannot breathe",
        "can breathe again",
    ),
    on_pulse=gasp,
    on_end=last_gasp,
    saps=lambda effect: 0.5,  # a point of FP
    ending=_recovery,
    lingers=_until_recovery,
)
BLINDED = GurpsCondition(
    "blinded",
    Status("blinded", "Blinded", "−10 to attack and −4 to defend.", "is blinded", "can see again"),
    on_pulse=_roll_each_second,
    ending=_recovery,
    lingers=_until_recovery,
    blinds=True,
    affliction=50,
)
DAZED_BY_A_BLOW = GurpsCondition(
    "strike_stun",
    STUNNED_STATUS,
    on_pulse=_roll_each_second,
    ending=_recovery,
    lingers=_until_recovery,
    defenses=STUNNED.defenses,
    stops_actions=True,
)
LIMB_PARALYZED = GurpsCondition(
    "limb_paralyzed",
    Status(
        "limb_paralyzed",
        "Limb paralyzed",
        "A limb is useless for the moment.",
        "has a paralyzed limb",
        "can move the limb again",
    ),
    on_pulse=_roll_each_second,
    ending=_recovery,
    lingers=_until_recovery,
    label="Off hand",
    sway=_one_handed,
)
CRIPPLED = GurpsCondition(
    "crippled",
    Status(
        "crippled",
        "Crippled",
        "A limb is useless until it mends.",
        "has a crippled limb",
        "has the use of the limb again",
    ),
    label="Off hand",
    sway=_one_handed,
)
MAIMED = GurpsCondition(
    "maimed",
    Status("maimed", "Maimed", "A limb is crippled for good.", "is maimed", "is no longer maimed"),
    label="Off hand",
    sway=_one_handed,
)
BLEEDING = GurpsCondition(
    "bleeding",
    Status("bleeding", "Bleeding", "Any Healing stops it.", "is bleeding", "stops bleeding"),
)
POISONED = GurpsCondition(
    "poisoned",
    Status(
        "poisoned", "Poisoned", "Body Control can flush it.", "is poisoned", "is rid of the poison"
    ),
)
DISEASED = GurpsCondition(
    "diseased",
    Status("diseased", "Diseased", "Healing can cure it.", "falls ill", "is cured of the disease"),
)
AILMENTS = (
    *(SUFFOCATING, BLINDED, DAZED_BY_A_BLOW, LIMB_PARALYZED, CRIPPLED, MAIMED),
    *(BLEEDING, POISONED, DISEASED),
)
