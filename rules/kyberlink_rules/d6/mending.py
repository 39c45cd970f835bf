"""What a Jedi can do about an injury, whether their own or another's."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from ..core import effects
from ..core.errors import NotAllowed
from ..core.game import Status
from ..core.play import Figure, Play
from ..core.prospects import Mend, Result
from ..core.records import Due, Effect, Value
from ..core.time.timeline import DAY
from . import boons, healing, ideas, rounds, sparring, wounds
from .ability import Mode, Way, Win
from .blocks import Care, Grant, Keep
from .codes import Code
from .conditions import UNCONSCIOUS, D6Condition, Hindrance, conditions_on, is_gone
from .efforts import Source
from .feat import Feat
from .fighters import fighter_of

ONE_ACTION = 0.4  # of a return to the fight
HEALING_ROLLS = 2
HEALING_BONUS = Source("Accelerated healing", Code(0, 2))


def _has_set_in(play: Play, effect: Effect) -> bool:
    return play.clock.now > int(effect.data["since"])


def _lets_act(play: Play, effect: Effect) -> Collection[Hindrance]:
    return ["injury"] if _has_set_in(play, effect) else []


def _heal(play: Play, effect: Effect) -> None:
    who, done = effect.subject, int(effect.data["rolls"]) + 1
    with play.covertly(effect.hidden):
        if wounds.wound_of(play, who) in healing.RECOVERIES:
            with play.overtly():
                healing.heal_naturally(play, play.figure_of(effect), HEALING_BONUS)
        if done == HEALING_ROLLS or wounds.wound_of(play, who) not in healing.RECOVERIES:
            effects.end(play, [effect], "expired")
        else:
            effects.amend(play, effect, rolls=done)
            effects.schedule(play, effect, effects.after(play, DAY // HEALING_ROLLS, None))


PAIN_CONTROLLED = D6Condition(
    "pain_controlled",
    Status(
        "pain_controlled",
        "Pain controlled",
        "From the next round, stuns and wounds take no dice. A new injury ends it.",
        "masters the pain",
        "feels the pain again",
    ),
    numbs=_has_set_in,
    lifts=_lets_act,
    fragile=True,
)
CLINGING = D6Condition(
    "clinging",
    Status(
        "resolute",
        "Holding on",
        "May take one action before passing out, this round or next.",
        "holds on to consciousness",
        "",
    ),
    lifts=lambda play, effect: ("injury", "unconscious"),
    one_action=True,
    fragile=True,
)
HEALING_FAST = D6Condition(
    "healing_fast",
    Status(
        "healing_fast",
        "Healing fast",
        "Makes two healing rolls at +2, after 12 and after 24 hours.",
        "begins to heal fast",
        "",
    ),
    on_pulse=_heal,
)


class ControlPain(Keep):
    def __init__(self) -> None:
        super().__init__(PAIN_CONTROLLED, usually=True)

    def data(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"since": feat.play.clock.now}

    def ways(self, play: Play, user: Figure, mode: Mode) -> Iterable[Way]:
        """Keeping it up takes a die, so it gains nothing on a wound that takes only one."""
        slight = sum(kind.penalty for _, kind in conditions_on(play, user.id)) < 2
        return () if slight and not mode.aim.takes_targets else super().ways(play, user, mode)

    def expect(self, feat: Feat) -> Iterable[Result]:
        play, patient = feat.play, feat.subject
        if not sparring.hindered_by(fighter_of(play, patient.character)):
            return super().expect(feat)
        asleep = play.has(patient.id, "unconscious") and not self._wakes(feat, patient.id)
        return () if asleep else [boons.revival(play, patient, feat.likelihood(patient))]

    def _wakes(self, feat: Feat, who: str) -> bool:
        return who == feat.actor.id or bool(effects.of_kind(feat.play, who, CLINGING))

    def begun(self, feat: Feat, win: Win, effect: Effect) -> None:
        """Someone who was only holding on stays awake."""
        play, who = feat.play, win.subject.id
        if effect.parent and self._wakes(feat, who):
            with play.overtly():
                effects.end(play, effects.of_kind(play, who, UNCONSCIOUS), "expired")


class Rouse(Care, Grant):
    def __init__(self) -> None:
        super().__init__(CLINGING)

    def require(self, feat: Feat) -> None:
        down = ("stunned", "unconscious", "incapacitated", "mortally_wounded")
        if not feat.play.has(feat.subject.id, *down):
            raise NotAllowed(f"{feat.subject.name} is in no danger of passing out.")

    def ends(self, feat: Feat, win: Win) -> Due:
        return rounds.end_of_next(feat.play)

    def suits(self, play: Play, subject: Figure) -> bool:
        return ideas.is_down(play, subject.id) and not is_gone(play, subject.id)

    def expect(self, feat: Feat) -> Iterable[Result]:
        """It buys one action, which may keep them up for good."""
        patient = feat.subject
        return [boons.revival(feat.play, patient, ONE_ACTION * feat.likelihood(patient))]


class HastenHealing(Care, Grant):
    def __init__(self) -> None:
        super().__init__(HEALING_FAST)

    def require(self, feat: Feat) -> None:
        play, patient = feat.play, feat.subject
        if wounds.wound_of(play, patient.id) not in healing.RECOVERIES:
            raise NotAllowed(f"{patient.name} has no wound to heal.")
        if play.clock.now < int(play.recall("hastened_until", patient.id) or 0):
            feat.play.forbid(f"The Force can hasten {patient.name}'s healing only once a day.")

    def suits(self, play: Play, subject: Figure) -> bool:
        return wounds.wound_of(play, subject.id) in healing.RECOVERIES

    def expect(self, feat: Feat) -> Iterable[Result]:
        patient = feat.subject
        mends = healing.healing_roll(feat.play, patient, HEALING_BONUS).likelihood
        return [Mend(patient.id, healing.A_LIFE * mends * feat.likelihood(patient))]

    def attempted(self, feat: Feat) -> None:
        until = feat.play.clock.now + DAY
        feat.play.remember("hastened_until", feat.subject.id, value=until, until="end_day")

    def data(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"rolls": 0}

    def ends(self, feat: Feat, win: Win) -> None:
        return None

    def begun(self, feat: Feat, win: Win, effect: Effect) -> None:
        effects.schedule(feat.play, effect, effects.after(feat.play, DAY // HEALING_ROLLS, None))


def is_fresh(play: Play, who: str, kinds: Sequence[D6Condition]) -> bool:
    """The injury came in this round or the last."""
    times = (e.data["at"] for e in effects.of_kind(play, who, *kinds) if "at" in e.data)
    return any(rounds.is_this_or_last(play, int(at)) for at in times)


def require_fresh(feat: Feat, kinds: Sequence[D6Condition]) -> None:
    if not is_fresh(feat.play, feat.actor.id, kinds):
        feat.play.forbid(f"{feat.title} works only in the round of the injury, or the next.")
