"""Injury and fatigue, with shock, knockdown, stun, unconsciousness and death."""

from typing import NamedTuple

from ..core import effects
from ..core.game import Status
from ..core.play import Figure, Play
from ..core.records import Character, Effect
from ..core.rolling.checks import Check, Modifier
from ..core.undo import history
from . import concentration
from .armory import carried
from .checks import attribute_check
from .conditions import (
    DEAD,
    DESTROYED,
    DISARMED,
    GONE,
    HELPLESS,
    MORTALLY_WOUNDED,
    PRONE,
    SHOCK,
    STUNNED,
    STUNNED_STATUS,
    UNCONSCIOUS,
    GurpsCondition,
    can_act,
    conditions_on,
    disturb,
    is_reeling,
    is_tired,
    mark,
)
from .footing import Footing, brace
from .legacy import leave_legacy
from .maintenance import fell, lose, lose_all, shaken_loose
from .rolls import passes, roll
from .sheet import max_fp, max_hp, sheet_of

CERTAIN_DEATH = 5  # multiples of HP below zero


class Trauma(NamedTuple):
    """What is special about an injury."""

    knockdown: int | None = None  # the head or vitals: any shock calls for the roll
    crippling: bool = False
    brittle: bool = False
    footing: Footing | None = None  # if the victim has already braced against this hit


PLAIN = Trauma()


def injure(play: Play, who: str, amount: int, cause: str = "", trauma: Trauma = PLAIN) -> None:
    if amount <= 0:
        return
    victim = play.character(who)
    before, was_reeling = play.resource(who, "hp"), is_reeling(play, victim)
    play.change(who, "hp", -amount, cause)
    if play.has(who, *GONE):
        return
    if before - amount <= -CERTAIN_DEATH * max_hp(victim):
        incapacitate(play, who, DESTROYED if victim.kind == "object" else DEAD)
        return
    if victim.kind == "object":
        if before > 0 >= before - amount:
            play.note("{0} is broken. The GM decides whether it still works.", who)
        if trauma.brittle:
            _roll_against_death(play, victim, before, brittle=True)
        return
    disturb(play, who, hurt=True)
    shaken = shaken_loose(play, who)
    _roll_against_death(play, victim, before, brittle=trauma.brittle)
    major = trauma.crippling or 2 * amount > max_hp(victim)
    tender = trauma.knockdown is not None and _shock_of(victim, amount) > 0
    if (major or tender) and not play.has(who, *HELPLESS):
        _roll_against_knockdown(play, victim, (trauma.knockdown or 0) * major, trauma.footing)
    if not play.has(who, *HELPLESS):
        _shock(play, victim, amount)
        if is_reeling(play, victim) and not was_reeling:
            play.note("{0} is reeling: half Move and Dodge.", who, tone="bad")
        if before - amount <= 0 and not play.has(who, "collapsing"):
            effects.begin(play, COLLAPSING, Figure(victim, None))
    lose(play, shaken)


def injured_by_hand(play: Play, who: str, amount: int) -> None:
    """The game system has dealt with this injury, so only the Force reacts."""
    play.change(who, "hp", -amount, "an edit of the sheet")
    history.accept_as_fact(play)
    if not amount:
        return
    disturb(play, who, hurt=True)
    lose(play, shaken_loose(play, who))
    if play.draft.written != play.sealed:
        history.offer_correction(play, "retype the HP")


def tire(play: Play, who: str, amount: int, cause: str) -> None:
    """Lose FP. Each point below zero also costs 1 HP, and FP stop at minus their maximum."""
    character, before = play.character(who), play.resource(who, "fp")
    was_tired, floor = is_tired(play, character), -max_fp(character)
    spent = max(0, min(amount, before - floor))
    secret = play.has_secret_numbers(who)
    play.change(who, "fp", -spent, cause, secret=secret)
    if is_tired(play, character) and not was_tired:
        play.note("{0} is very tired: half Move, Dodge and ST.", who, tone="bad", secret=secret)
    injure(play, who, amount - max(0, min(amount, before)), "exhaustion")
    if before - spent <= floor and not play.has(who, *HELPLESS):
        incapacitate(play, who, UNCONSCIOUS)


def stun(play: Play, victim: Figure, seconds: int | None, source: str | None = None) -> None:
    """A stun that needs no recovery roll: it runs out, or lasts until it is ended."""
    ends = effects.after(play, seconds, source) if seconds else None
    effects.begin(play, STUNNED, victim, source=source, ends=ends)
    stagger(play, victim.id)


def stagger(play: Play, who: str) -> None:
    """What a stun, or anything like one, does to the Force that its victim is using."""
    concentration.abandon(play, who)
    shaken = shaken_loose(play, who)
    fell(play, who)
    lose(play, shaken)


def stun_until_recovery(play: Play, victim: Figure) -> None:
    """For a stun that follows an injury or an affliction, which had its own Will−3 rolls."""
    if not effects.of_kind(play, victim.id, KNOCKDOWN_STUN) and not play.has(victim.id, *HELPLESS):
        effects.begin(play, KNOCKDOWN_STUN, victim, pulse=effects.end_of_next_turn(play, victim.id))
        fell(play, victim.id)


def incapacitate(play: Play, who: str, condition: GurpsCondition) -> None:
    assert condition.status is not None
    dies = condition is DEAD and not play.has(who, *GONE)
    mark(play, condition, Figure(play.character(who), None))
    fell(play, who)
    moot = [
        effect
        for effect, kind in conditions_on(play, who)
        if kind in (KNOCKDOWN_STUN, SHOCK) or (condition.status.id in GONE and kind.ends_at_death)
    ]
    effects.end(play, moot, "expired", quietly=True)
    lose_all(play, who)
    if dies:
        leave_legacy(play, who)


def summons_strength(play: Play, actor: Character) -> bool:
    """Make the rolls to act. Whoever fails one falls unconscious."""
    if all(passes(play, check) for check in rolls_to_act(play, actor)):
        return True
    incapacitate(play, actor.id, UNCONSCIOUS)
    return False


def rolls_to_act(play: Play, actor: Character) -> list[Check]:
    """What someone at the end of their strength must pass to act, or fall unconscious."""
    checks = []
    # In combat the roll comes at the start of each turn instead.
    collapsing = play.has(actor.id, "collapsing") and play.resource(actor.id, "hp") <= 0
    if collapsing and play.clock.combat is None:
        checks.append(_consciousness_check(play, actor))
    if play.resource(actor.id, "fp") <= 0 < max_fp(actor):
        checks.append(attribute_check(play, actor, "will", "to act with no FP left"))
    return checks


def _roll_against_death(play: Play, victim: Character, before: int, *, brittle: bool) -> None:
    now = play.resource(victim.id, "hp")
    for multiple in range(1, CERTAIN_DEATH):
        if now <= -multiple * max_hp(victim) < before and not play.has(victim.id, *GONE):
            result = roll(
                play,
                attribute_check(
                    play, victim, "ht", "not to shatter" if brittle else "to stay alive"
                ),
            )
            if not result.success and brittle:
                incapacitate(play, victim.id, DESTROYED)
            elif not result.success:
                barely = result.margin >= -2 and not play.has(victim.id, "mortally_wounded")
                incapacitate(play, victim.id, MORTALLY_WOUNDED if barely else DEAD)


def _roll_against_knockdown(
    play: Play, victim: Character, penalty: int, footing: Footing | None
) -> None:
    check = attribute_check(play, victim, "ht", "against knockdown").plus(
        Modifier("Where it hit", penalty), *against_pain(victim)
    )
    result = roll(play, check)
    if result.success:
        return
    figure = Figure(victim, next(iter(play.tokens_here(victim.id)), None))
    out, effort = result.margin <= -5 or result.critical, 0
    if footing is None and not out and not play.has(victim.id, "prone"):
        footing, effort = brace(play, figure, 0)
    if out or footing != "firm":
        mark(play, PRONE, figure)
    if any(not weapon.natural for weapon in carried(victim).values()):
        mark(play, DISARMED, figure)
    else:
        play.note("{0} drops whatever they hold.", victim.id)
    if out:
        incapacitate(play, victim.id, UNCONSCIOUS)
    else:
        stun_until_recovery(play, figure)
    if effort:
        tire(play, victim.id, effort, "Extra Effort")


def against_pain(victim: Character) -> tuple[Modifier, Modifier]:
    trait = sheet_of(victim).trait
    return (
        Modifier("High Pain Threshold", 3 * bool(trait("high_pain_threshold"))),
        Modifier("Low Pain Threshold", -4 * bool(trait("low_pain_threshold"))),
    )


def by_pain_threshold(victim: Character, penalty: int) -> int:
    sheet = sheet_of(victim)
    if sheet.trait("high_pain_threshold"):
        return penalty // 2
    return penalty * 2 if sheet.trait("low_pain_threshold") else penalty


def _shock_of(victim: Character, amount: int) -> int:
    immune = sheet_of(victim).trait("high_pain_threshold")
    return 0 if immune else by_pain_threshold(victim, amount // max(1, max_hp(victim) // 10))


def _shock(play: Play, victim: Character, amount: int) -> None:
    if penalty := _shock_of(victim, amount):
        ends = effects.end_of_next_turn(play, victim.id)
        effects.begin(play, SHOCK, Figure(victim, None), ends=ends, data={"penalty": penalty})


def _roll_to_recover(play: Play, effect: Effect) -> None:
    victim = play.character(effect.subject)
    if roll(play, attribute_check(play, victim, "ht", "to recover from stun")).success:
        effects.end(play, [effect], "expired")
    else:
        effects.schedule(play, effect, effects.end_of_next_turn(play, victim.id))


def _consciousness_check(play: Play, victim: Character) -> Check:
    multiples = max(0, -play.resource(victim.id, "hp")) // max_hp(victim)
    check = attribute_check(play, victim, "ht", "to stay conscious")
    return check.plus(Modifier("Far below 0 HP", -multiples))


def _roll_to_stay_conscious(play: Play, effect: Effect) -> None:
    who = effect.subject
    doing_nothing = not can_act(play, who)
    if play.resource(who, "hp") > 0:  # an earlier injury has been undone
        effects.end(play, [effect], "expired")
    elif not doing_nothing and not passes(play, _consciousness_check(play, play.character(who))):
        incapacitate(play, who, UNCONSCIOUS)


KNOCKDOWN_STUN = GurpsCondition(
    "knockdown_stun",
    STUNNED_STATUS,
    on_pulse=_roll_to_recover,
    ending=lambda _: "A roll against HT after each of their turns may end it.",
    label=STUNNED.label,
    defenses=STUNNED.defenses,
    stops_actions=True,
)
COLLAPSING = GurpsCondition(
    "collapsing",
    Status(
        "collapsing",
        "Collapsing",
        "At 0 HP or less: rolls HT each turn to stay conscious.",
        "is about to collapse",
        "is no longer about to collapse",
    ),
    on_turn=_roll_to_stay_conscious,
    ending=lambda _: "It ends when HP are above 0 again.",
)
