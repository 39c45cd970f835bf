"""Continuing effects: the rolls to keep them, and what ends them."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, cast

from ..core import effects
from ..core.game import Upkeep
from ..core.play import Figure, Play
from ..core.records import Effect
from ..core.rolling.checks import Check, Modifier
from . import concentration, force
from .checks import attribute_check, skill_modifiers
from .conditions import GurpsCondition, Task, kind_of
from .rolls import passes

if TYPE_CHECKING:
    from .sheet import Attribute

MINUTE = 60


def lose(play: Play, lost: Iterable[Effect]) -> None:
    """End maintained effects, or single holds within them, against their user's will."""
    running = [effect for effect in lost if play.draft.get(Effect, effect.id)]
    for effect in running:
        for hold in effects.children(play, effect) if effect.sustained else [effect]:
            subject = play.character(hold.subject)
            force.note_loss(play, force.feat_id(str(hold.source), str(hold.power), subject))
    effects.end(play, running, "lost")


def lose_all(play: Play, who: str) -> None:
    lose(play, effects.sustained_by(play, who))


def cancel(play: Play, maintained: Sequence[Effect]) -> None:
    """As `lose`, and nothing lingers."""
    for effect in maintained:
        for hold in effects.children(play, effect) if effect.sustained else [effect]:
            effects.amend(play, hold, cancelled=True)
    lose(play, maintained)


def shaken_loose(play: Play, who: str) -> list[Effect]:
    """Roll Will−3 for each maintained effect after an injury or a stun. Returns the failures."""
    failed = []
    for effect in effects.sustained_by(play, who):
        check = attribute_check(play, play.character(who), "will", f"to keep {_name(play, effect)}")
        with play.covertly(effect.hidden):
            if not passes(play, check.plus(Modifier("Injured or stunned", -3))):
                failed.append(effect)
    concentration.distract(play, who)
    return failed


def fell(play: Play, who: str) -> None:
    """Someone has just lost the power to act."""
    concentration.abandon(play, who)
    caused = [effect for effect in play.draft.all(Effect) if effect.source == who]
    for effect in sorted(caused, key=lambda effect: effect.id):
        react = kind_of(play, effect).on_source_felled
        if react and play.draft.get(Effect, effect.id):
            effects.act(play, effect, react)


def check_surroundings(play: Play) -> None:
    scene = play.scene
    watchful = [effect.id for effect in play.draft.all(Effect) if kind_of(play, effect).on_move]
    for id in sorted(watchful):
        effect = play.draft.get(Effect, id)
        if effect and (on_move := kind_of(play, effect).on_move):
            play.attend(effect.token)
            effects.act(play, effect, on_move)
    play.scene = scene


def _keep_contact(play: Play, maintained: Effect) -> None:
    if force.is_void(play, None) and not maintained.despite_void:
        play.note("The Force leaves {0}.", maintained.subject, tone="bad", secret=maintained.hidden)
        cancel(play, [maintained])
    elif maintained.data["needs_sight"]:
        _check_sight(play, maintained)


def in_sight(play: Play, maintained: Effect, hold: Effect) -> bool:
    eye, seen = play.figure_of(maintained).token, play.figure_of(hold).token
    return eye is None or seen is None or play.sees(eye, seen)


def _check_sight(play: Play, maintained: Effect) -> None:
    """One roll as subjects slip out of sight, and none while they stay there."""
    slipped = []
    for hold in effects.children(play, maintained):
        seen = in_sight(play, maintained, hold)
        if seen != hold.data["in_sight"]:
            effects.amend(play, hold, in_sight=seen)
            if not seen:
                slipped.append(hold)
    if slipped and not _keeps(play, maintained, "to keep contact", Modifier("Out of sight", -3)):
        lose(play, slipped)


def _roll_each_minute(play: Play, maintained: Effect) -> None:
    if _keeps(play, maintained, "for another minute"):
        effects.schedule(play, maintained, effects.after(play, MINUTE, maintained.subject))
    else:
        lose(play, [maintained])


def _keeps(play: Play, maintained: Effect, purpose: str, *extra: Modifier) -> bool:
    who, data = maintained.subject, maintained.data
    task = Task(cast("Attribute", data.get("based_on", "will")), str(maintained.power))
    check = Check(who, f"{_name(play, maintained)} {purpose}", int(data["skill"])).plus(
        Modifier("As when it began", int(data["modifier"])),
        *force.force_level(play, str(data["side"]), play.figure_of(maintained).token).modifiers,
        force.corruption(play, who, str(data["side"])),
        *skill_modifiers(play, who, task),
        *extra,
    )
    with play.covertly(maintained.hidden):
        return passes(play, check)


def _break_off(play: Play, maintained: Effect, victims: Sequence[Figure]) -> None:
    if maintained.data.get("needs_concentration"):
        text, name = "{0} breaks off {power} to attack.", _name(play, maintained)
        play.note(text, maintained.subject, power=name, secret=maintained.hidden)
        effects.end(play, [maintained], "released")


def _name(play: Play, effect: Effect) -> str:
    return play.game.powers[str(effect.power)].name


def _upkeep(play: Play, effect: Effect) -> Upkeep:
    if force.is_effortless(play, effect):
        return Upkeep("It takes no effort.")
    return Upkeep("−1 to DX, IQ and skill rolls.", penalty=1)


MAINTAINING = GurpsCondition(
    "maintaining",
    on_pulse=_roll_each_minute,
    on_move=_keep_contact,
    on_attack=_break_off,
    upkeep=_upkeep,
    ends_at_death=False,
)
