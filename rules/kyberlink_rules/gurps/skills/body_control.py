from collections.abc import Iterable, Mapping, Sequence
from math import ceil

from ...core import effects
from ...core.errors import NotAllowed
from ...core.fields import Number
from ...core.game import Ending, Manual, Status
from ...core.play import Figure, Play
from ...core.records import Effect, Value
from ...core.rolling.checks import Modifier
from ...core.rolling.dice import PlainDice
from ...core.time.timeline import HOUR
from .. import concentration
from ..ability import force_check
from ..ailments import need_air
from ..aims import Self
from ..conditions import Foil, GurpsCondition, Task, ran_its_course
from ..durations import Grant
from ..feat import Feat
from ..maintenance import MINUTE
from ..modifiers import Slow
from ..reflexes import Stamina
from ..rolls import roll_dice
from ..sheet import is_skill, max_fp
from ..skill import Mode, Skill, Win


def _regain(play: Play, effect: Effect, how: Ending) -> None:
    who = effect.subject
    if ran_its_course(play, effect, how) and play.resource(who, "fp") < max_fp(play.character(who)):
        secret = effect.hidden or play.has_secret_numbers(who)
        play.change(who, "fp", 1, "Body Control", secret=secret)


def _flushed(play: Play, effect: Effect, how: Ending) -> None:
    if ran_its_course(play, effect, how):
        effects.end(play, effects.with_status(play, effect.subject, "poisoned"), "expired")


def _seems_dead(play: Play, effect: Effect, examiner: Figure, task: Task) -> Foil | None:
    if not is_skill(task.skill, "diagnosis"):
        return None
    check = force_check(play, play.figure_of(effect), BODY_CONTROL)
    return Foil(check, "{0} finds that {1} is alive.", "{0} finds no sign of life in {1}.")


CATCHING_BREATH = GurpsCondition(
    "catching_breath",
    Status("catching_breath", "Recovering", "Regains 1 FP after two minutes.", "recovers", ""),
    on_end=_regain,
)
TRANCE = GurpsCondition(
    "trance",
    Status(
        "trance",
        "Deathlike trance",
        "Seems dead, notices nothing and needs less air. An injury ends it.",
        "sinks into a deathlike trance",
        "wakes from the trance",
    ),
    stops_actions=True,
    stops_defenses=True,
    ends_when_hurt=True,
    foils=_seems_dead,
    on_end=need_air,
)
FLUSHING_POISON = GurpsCondition(
    "flushing_poison",
    Status(
        "flushing_poison",
        "Flushing poison",
        "The poison is gone in 2d minutes.",
        "fights the poison",
        "",
    ),
    on_end=_flushed,
)


class Recover(Grant):
    def require(self, feat: Feat) -> None:
        play, user = feat.play, feat.actor
        if play.resource(user.id, "fp") >= max_fp(user.character):
            raise NotAllowed(f"{user.name} has all their FP.")
        if effects.of_kind(play, user.id, CATCHING_BREATH):
            raise NotAllowed(f"{user.name} is still regaining the last FP.")


class Trance(Grant):
    fields = (Number("hours", "Wake after (hours, or 0 for no alarm)", 0, high=100_000),)

    def duration(self, feat: Feat) -> int | None:
        return ceil(round(feat.attempt.number("hours") * HOUR, 6)) or None

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"air": min(10, win.margin)}

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        super().apply(feat, wins)
        play, who, margin = feat.play, feat.actor.id, wins[0].margin
        play.note(
            "{0} needs {air}% of the usual air, and lasts {times}× as long without food or water.",
            who,
            air=100 - 10 * min(10, margin),
            times=1 + margin,
        )
        concentration.interrupt(play, who)


class Flush(Grant):
    fields = (Number("poison", "The poison's modifier to HT", 0, -20, 10, whole=True),)

    def require(self, feat: Feat) -> None:
        play, user = feat.play, feat.actor
        if not play.has(user.id, "poisoned"):
            raise NotAllowed(f"{user.name} knows of no poison. The GM can mark them Poisoned.")
        if effects.of_kind(play, user.id, FLUSHING_POISON):
            raise NotAllowed(f"{user.name} is flushing the poison already.")

    def modifiers(self, feat: Feat) -> Iterable[Modifier]:
        return [Modifier("The poison", feat.attempt.whole("poison"))]

    def duration(self, feat: Feat) -> int | None:
        return MINUTE * roll_dice(feat.play, feat.actor.id, "Minutes to flush it", PlainDice(2))


BODY_CONTROL: Skill = Skill(
    "body_control",
    "Body Control",
    "Regain fatigue, feign death or flush out a poison.",
    (
        Mode("recover", "Regain 1 FP", Self(), (Recover(CATCHING_BREATH, 2 * MINUTE),)),
        Mode("trance", "Deathlike trance", Self(), (Slow(), Trance(TRANCE))),
        Mode("flush", "Flush a poison", Self(), (Flush(FLUSHING_POISON),)),
    ),
    Manual(
        "One FP comes back after two minutes. The trance takes 20 seconds less the skill, and slows"
        " suffocation by a tenth for each point of margin. An injury or its alarm ends it, and"
        " Diagnosis must win a Quick Contest to find life. A poison is gone 2d minutes after a"
        " success. Where it is higher, the skill stands in for HT in Natural recovery, and in the"
        " Skill roll against bleeding, hazards, disease and poison.",
        "Who is Poisoned, hunger and thirst, and which other HT rolls it stands in for.",
        "Only one FP can be on its way at a time. The trance releases whatever takes"
        " concentration. You alone are told of an NPC's use, so a feigned death can fool the"
        " players.",
    ),
    based_on="ht",
    default=("meditation", -5),
    reflex=Stamina(),
    covert=True,
)
