from collections.abc import Iterable, Sequence

from ...core import effects
from ...core.errors import NotAllowed
from ...core.game import Manual, Status
from ...core.play import Figure, Play
from ...core.prospects import Options
from ...core.records import Character, Effect
from ...core.targets import one_target
from .. import checks
from ..aims import require_fit
from ..blocks import Commit, Inflict, Words, for_the_encounter
from ..conditions import FfgCondition, Task, conditions_on, score
from ..dice import counted
from ..feat import Feat
from ..fights.outlook import Outlook
from ..power import ForcePower
from ..ranges import whereabouts
from ..rolls import SITUATION, Against
from ..terms import Term
from ..upgrades import Steps, Sustain, Upgrade
from ..use import Aim, Block, Form, Mode, Price, Result

DETAILS = Steps(Upgrade("magnitude"), "more details")
STRENGTH = Steps(Upgrade("strength"), "dispel illusions for everyone")


def _report(play: Play, seeker: Figure, quarry: str) -> None:
    found = play.figure(quarry, "", seeker.token) if play.draft.get(Character, quarry) else None
    here, there = seeker.token, found.token if found else None
    if not (found and here and there and here.scene == there.scene and not there.hidden):
        play.note("{0} feels the way to what they seek.", seeker.id, tone="good")
        whom = (found.id,) if found else ()
        text = f"Give the rough direction or place of {'{0}' if found else 'what is sought'}."
        play.note(text, *whom, secret=True)
    elif play.concealed(found.id):
        play.note("What {0} seeks is {where}.", seeker.id, where=whereabouts(here, there))
    else:
        play.note("{0} feels {1} {where}.", seeker.id, found.id, where=whereabouts(here, there))


def _keep_track(play: Play, effect: Effect) -> None:
    with play.covertly(effect.hidden):
        _report(play, play.figure_of(effect), str(effect.data["quarry"]))


def _keen(effect: Effect, task: Task) -> Term | None:
    return Term("Seek", upgrades=1) if task.skill in ("vigilance", "perception") else None


def _weak_points(play: Play, character: Character) -> int:
    return score(play, character, "cunning") + checks.ranks(play, character, "perception")


TRACKING = FfgCondition(
    "tracking",
    Status(
        *("tracking", "Tracking", "Knows roughly where their quarry is, however it moves."),
        *("keeps track of the quarry", "loses track of the quarry"),
        voluntary=True,
    ),
    on_turn=_keep_track,
)
WATCHFUL = FfgCondition(
    "watchful",
    Status(
        *("watchful", "Watchful", "Vigilance and Perception checks are upgraded."),
        *("is watchful", "is no longer watchful"),
        voluntary=True,
    ),
    own=_keen,
)
PIERCING = FfgCondition(
    "piercing",
    Status(
        *("piercing", "Piercing", "Their attacks gain Pierce."),
        *("sees every weak point", "no longer sees weak points"),
        voluntary=True,
    ),
    pierce=_weak_points,
)
MARKED = FfgCondition(
    "marked",
    Status("marked", "Marked", "The seeker's attacks on them add a Triumph.", "is marked", ""),
    lasts_until="end_scene",
    incoming=lambda effect, foe: Term("Seek", triumph=1) if foe.id == effect.source else None,
)


class Quarry(Aim):
    """At any distance. With no target, it is whatever the user's words name."""

    takes_targets = True

    def conditions(self) -> Iterable[FfgCondition]:
        return [TRACKING]

    def named(self, feat: Feat) -> Sequence[Figure]:
        if any(target.id == feat.actor.id for target in feat.attempt.targets):
            one_target(feat.attempt, feat.title)
        return feat.attempt.targets

    def prices(self, feat: Feat) -> Iterable[Price]:
        too_many = f"{feat.actor.name} can seek only one thing at a time."
        return [Upgrade("target").price(feat, len(feat.named) - 1, too_many)]

    def describe(self, feat: Feat) -> str:
        more = DETAILS.bought(feat)
        details = f", with {counted(more, 'detail')}" * bool(more)
        return f"find the way to {feat.names or 'what is sought'}{details}"

    def apply(self, feat: Feat, result: Result) -> None:
        for quarry in [subject.id for subject in feat.subjects] or [""]:
            _report(feat.play, feat.actor, quarry)
            if feat.dues.dice:
                feat.begin(TRACKING, feat.actor, data={"quarry": quarry}, apart=True)
        if more := DETAILS.bought(feat):
            feat.play.note("Add {details}.", details=counted(more, "detail"), secret=True)


class Follow(Block):
    def require(self, feat: Feat) -> None:
        if not effects.of_kind(feat.play, feat.actor.id, TRACKING):
            raise NotAllowed(f"{feat.actor.name} is tracking nothing.")

    def describe(self, feat: Feat) -> str:
        return "learn where the quarry is now"

    def apply(self, feat: Feat, result: Result) -> None:
        for effect in effects.of_kind(feat.play, feat.actor.id, TRACKING):
            _keep_track(feat.play, effect)


class SeeThrough(Block):
    def describe(self, feat: Feat) -> str:
        dispelled = STRENGTH.bought(feat)
        return "see through illusions" + f", and dispel {dispelled}" * bool(dispelled)

    def apply(self, feat: Feat, result: Result) -> None:
        play, who = feat.play, feat.actor.id
        castings: dict[tuple[str | None, int], list[Effect]] = {}
        for figure in (feat.actor, *play.figures_around(feat.actor)):
            for effect, kind in conditions_on(play, figure.id):
                if kind.illusion and effect.source != who:
                    casting = effect.source, int(effect.data["casting"])
                    castings.setdefault(casting, []).append(effect)
        play.note("{0} sees through any illusion.", who, tone="good")
        for number, casting_effects in enumerate(castings.values()):
            dispelled = number < STRENGTH.bought(feat)
            ended = [effect for effect in casting_effects if dispelled or effect.subject == who]
            effects.end(play, ended, "dismissed")
        play.note("Reveal any illusion that Kyberlink does not run.", secret=True)

    def occasions(self, play: Play, user: Figure, form: Form) -> Sequence[Options]:
        return [{}] * bool(_blinkers(play, user))

    def expect(self, feat: Feat, outlook: Outlook) -> None:
        for effect in _blinkers(feat.play, feat.actor)[:1]:
            outlook.end(effect, feat.actor)


def _blinkers(play: Play, user: Figure) -> list[Effect]:
    """The illusions that hide someone from them. A foe who vanishes is cause to suspect one."""
    kinds = conditions_on(play, user.id)
    return [effect for effect, kind in kinds if kind.illusion and kind.hides and kind.hides(effect)]


class Prey(Aim):
    takes_targets = True

    def named(self, feat: Feat) -> Sequence[Figure]:
        target = one_target(feat.attempt, feat.title)
        require_fit(feat, target, "anything", sight=False)
        return (target,)

    def apply(self, feat: Feat, result: Result) -> None:
        marks = (e for e in feat.play.draft.all(Effect) if e.condition == MARKED.id)
        effects.end(feat.play, [e for e in marks if e.source == feat.actor.id], "expired")


_FIND = (Words("What is sought"), Quarry(), DETAILS, Sustain(1))
_SEE = (SeeThrough(), STRENGTH, Against("vigilance", checks.AVERAGE), *SITUATION)
_WATCH = Commit(WATCHFUL, "upgrade Vigilance and Perception")
_PIERCE = Commit(PIERCING, "give attacks Pierce equal to Cunning plus Perception", lambda feat: 3)
_MARK = Inflict(MARKED, "add a Triumph to every attack on {}", for_the_encounter)

SEEK = ForcePower(
    "seek",
    "Find what is lost, however far, and see through what is false.",
    (
        Mode("find", "Find", _FIND, 2, covert=True),
        Mode("illusions", "See through illusions", _SEE, 1, covert=True),
        Mode(
            "follow",
            "Follow the quarry",
            (Follow(),),
            0,
            "duration",
            effort="incidental",
            covert=True,
        ),
        Mode("skills", "Commit a die to watchfulness", (_WATCH,), needs="skills", covert=True),
        Mode("pierce", "Commit 3 dice to Pierce", (_PIERCE,), needs="pierce", covert=True),
        Mode(
            "mastery",
            "Mark a target",
            (Prey(), _MARK),
            3,
            "mastery",
            brief="mark",
            hostile=True,
            covert=True,
        ),
    ),
    Manual(
        "Two points give the direction and range band of a known person or thing, at any distance."
        " For 1 point each, Magnitude adds details and `target` adds another quarry. Duration"
        " commits a die, and the user then learns where it is on each turn, or on asking. One point"
        " and an Average Vigilance check end Misdirect on the user; for 1 more, Strength ends an"
        " illusion for everyone. A committed die upgrades Vigilance and Perception, and three give"
        " attacks Pierce equal to Cunning plus Perception. For 3 points, Mastery adds a Triumph to"
        " the user's attacks on one target for the encounter.",
        "Where something is that has no token on this map, or a hidden one, and any details.",
        "The Pierce replaces a weapon's own if it is higher. A new mark replaces the last. Strength"
        " dispels the illusions on the user first.",
    ),
)
