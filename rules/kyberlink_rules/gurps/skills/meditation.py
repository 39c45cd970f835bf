from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from ...core.fields import Field, Number, Pick
from ...core.game import Ending, Manual, Status
from ...core.play import Play
from ...core.prospects import Idea
from ...core.records import Character, Effect, Value
from ...core.rolling.checks import Modifier
from ...core.time.timeline import HOUR
from ..aims import Self
from ..conditions import GurpsCondition, Task
from ..durations import Grant
from ..feat import Feat
from ..fighting.feats import Occasion
from ..fighting.mettle import best_of, foes_share
from ..modifiers import Fixed, Patience, SlowAndStill
from ..sheet import sheet_of, title_of
from ..skill import Block, Mode, Skill, Win


def _single_minded(who: Character, effect: Effect, task: Task) -> int:
    if task.skill == effect.data["skill"]:
        return int(effect.data["bonus"])
    return -2 if task.based_on in ("iq", "per") or (task.based_on and task.skill) else 0


def _rested(play: Play, effect: Effect, how: Ending) -> None:
    who = effect.subject
    slept = int(effect.data["rate"]) * (play.clock.now - int(effect.data["began"])) // HOUR
    secret = play.has_secret_numbers(who)
    play.note("Hours of sleep that {0} has gained: {slept}.", who, slept=slept, secret=secret)
    caught_up = min(slept, play.resource(who, "missed_sleep"))
    play.change(who, "missed_sleep", -caught_up, "Meditation", secret=secret)


RESOLUTE = GurpsCondition(
    "resolute",
    Status(
        "resolute",
        "Resolute",
        "+2 Will against interrogation, torture and mental attack, or +5 on a critical success.",
        "is resolute",
        "is no longer resolute",
    ),
    sway=lambda who, effect, task: int(effect.data["bonus"]) * (task.purpose == "resolve"),
)
FOCUSED = GurpsCondition(
    "focused",
    Status(
        "focused",
        "Focused",
        "+2 to one skill, or +3 on a critical success, and −2 to IQ, Per and every other skill.",
        "is focused on one skill",
        "is no longer focused",
        voluntary=True,
    ),
    sway=_single_minded,
)
UNFLINCHING = GurpsCondition(
    "unflinching",
    Status(
        "unflinching",
        "Unflinching",
        "Low HP and FP do not halve Move, Dodge or ST.",
        "shuts out pain and fatigue",
        "feels pain and fatigue again",
    ),
    numbs=True,
)
MEDITATING = GurpsCondition(
    "meditating",
    Status(
        "meditating",
        "Meditating",
        "Each hour is worth as many hours of sleep as the margin of success.",
        "meditates",
        "stops meditating",
        voluntary=True,
    ),
    on_end=_rested,
    stops_actions=True,
    fragile=True,
)


def _critical(feat: Feat) -> bool:
    return feat.result is not None and feat.result.critical


class Boon(Grant):
    """Says how much it gives, which its status cannot."""

    told: ClassVar[str]

    def apply(self, feat: Feat, wins: Sequence[Win]) -> None:
        super().apply(feat, wins)
        play, who = feat.play, feat.actor.id
        values = {key: title_of(str(value)) for key, value in self.remember(feat, wins[0]).items()}
        play.note(
            "{0} {has}.", who, has=self.told.format(**values), secret=play.has_secret_numbers(who)
        )


class Steel(Boon):
    told = "has +{bonus} Will"

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"bonus": 5 if _critical(feat) else 2}

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        tested = foes_share(occasion.play, occasion.user, lambda offence: not offence.weapon)
        return [Idea({}, "nobody")] if tested else []


class Focus(Boon):
    told = "has +{bonus} to {skill}"

    def offers(self, user: Character) -> Sequence[Field]:
        skills = sorted(sheet_of(user).skills, key=lambda skill: (skill == "meditation", skill))
        return [Pick("skill", "Skill", {id: title_of(id) for id in skills or ["meditation"]})]

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"skill": feat.attempt.text("skill"), "bonus": 3 if _critical(feat) else 2}

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        best = best_of(occasion.play, occasion.user).task.skill
        skill = sheet_of(occasion.user.character).best(best)
        return [Idea({"skill": skill}, "nobody")] if skill else []


class Rest(Boon):
    told = "gains {rate} h of sleep each hour"
    fields = (Number("hours", "Hours", 1, 1, 24, whole=True),)

    def duration(self, feat: Feat) -> int | None:
        return HOUR * feat.attempt.whole("hours")

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        return {"rate": win.margin, "began": feat.play.clock.now}


def _mode(id: str, label: str, result: Block, penalty: int = 0) -> Mode:
    harder = Fixed(Modifier(label, penalty))
    return Mode(id, label, Self(), (result, harder, SlowAndStill(), Patience()))


MEDITATION = Skill(
    "meditation",
    "Meditation",
    "Calm the mind: for Will, for one skill, against pain, or in place of sleep.",
    (
        _mode("increase_will", "Increase Will", Steel(RESOLUTE, HOUR), -2),
        _mode("improve_concentration", "Improve concentration", Focus(FOCUSED, HOUR)),
        _mode("negate_pain", "Negate pain and fatigue", Grant(UNFLINCHING, HOUR), -4),
        _mode("rest", "Rest", Rest(MEDITATING)),
    ),
    Manual(
        "It takes 20 seconds less the skill, without moving. At −2 it gives +2 Will for an hour (+5"
        " on a critical success). At −4 it lifts the effects of low HP and FP for an hour. It can"
        " give +2 to one skill (+3 on a critical success), with −2 to IQ, Per and other skills. Or"
        " each hour of it makes up the margin in hours of missed sleep.",
        "How much sleep a character has missed, and what that does to them.",
        "The Will counts against every Force skill that Will resists, but not for the dark side's"
        " rolls. The focus on a skill lasts an hour, or until its user ends it.",
    ),
    side="light",
)
