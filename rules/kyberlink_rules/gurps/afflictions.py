"""The Basic Set's irritating, incapacitating and mortal conditions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import ceil
from typing import Literal

from ..core import effects
from ..core.game import Ending, Mark, Status
from ..core.play import Figure, Play
from ..core.records import Character, Effect
from ..core.rolling.dice import PlainDice
from ..core.time.timeline import HOUR
from .ailments import afflict, gasp, last_gasp
from .checks import attribute_check
from .conditions import (
    DEAD,
    GONE,
    HELPLESS,
    PRONE,
    UNCONSCIOUS,
    GurpsCondition,
    Task,
    mark,
    ran_its_course,
)
from .injury import by_pain_threshold, incapacitate, stagger, stun_until_recovery, tire
from .maintenance import MINUTE, fell, lose_all
from .rolls import roll, roll_dice
from .sheet import Attribute, max_fp, sheet_of

Sway = Callable[[Character, Effect, Task], int]
COMA_ROLLS = 12 * HOUR


@dataclass(frozen=True)
class Affliction:
    condition: GurpsCondition
    grade: Literal["irritating", "incapacitating", "mortal"]
    falls: bool = False

    def inflict(self, play: Play, victim: Figure, seconds: int | None, source: str | None) -> None:
        """A mortal condition keeps its own time."""
        who, condition = victim.id, self.condition
        if condition is HEART_ATTACK:
            floor = -max_fp(victim.character)
            lost = min(0, floor - play.resource(who, "fp"))
            play.change(who, "fp", lost, "a heart attack", secret=play.has_secret_numbers(who))
            seconds = max(1, sheet_of(victim.character).ht * MINUTE // 3)
        seconds = None if condition is COMA else seconds
        effect = afflict(play, condition, victim, seconds, source, {"began": play.clock.now})
        if condition is COMA:
            effects.schedule(play, effect, effects.after(play, COMA_ROLLS, who))
        if self.falls:
            mark(play, PRONE, victim)
        if play.status_of(effect) in HELPLESS:
            fell(play, who)
            lose_all(play, who)
        elif condition.stops_actions or condition.stops_concentration:
            stagger(play, who)


def _lowers(penalties: Mapping[Attribute, int]) -> Sway:
    return lambda who, effect, task: -penalties.get(task.impaired_by, 0) if task.impaired_by else 0


def _pain(penalty: int) -> Sway:
    def sway(who: Character, effect: Effect, task: Task) -> int:
        hindered = (task.skill and task.based_on) or task.based_on in ("dx", "iq")
        return -by_pain_threshold(who, penalty) if hindered else 0

    return sway


def _irritating(id: str, percent: int, summary: str, sway: Sway, state: str = "") -> Affliction:
    name = id.replace("_", " ").capitalize()
    state = state or name.lower()
    status = Status(id, name, summary, f"is {state}", f"is no longer {state}")
    return Affliction(GurpsCondition(id, status, sway=sway, affliction=percent), "irritating")


def _aftermath(
    toll: Callable[[Play, Effect], int] | None,
) -> Callable[[Play, Effect, Ending], None]:
    def on_end(play: Play, effect: Effect, how: Ending) -> None:
        who = effect.subject
        # One that is taken off the moment it began was a slip, or cured in time.
        endured = how != "dismissed" or play.clock.now > int(effect.data["began"])
        if toll and endured and not play.has(who, *GONE):
            tire(play, who, toll(play, effect), play.game.statuses[effect.condition].name.lower())
        if effect.ends and ran_its_course(play, effect, how):
            stun_until_recovery(play, play.figure_of(effect))

    return on_end


def _incapacitating(
    id: str,
    percent: int,
    summary: str,
    state: str,
    toll: Callable[[Play, Effect], int] | None = None,
    mark: Mark | None = None,
) -> GurpsCondition:
    return GurpsCondition(
        id,
        Status(id, id.capitalize(), summary, f"is {state}", f"is no longer {state}", mark=mark),
        on_end=_aftermath(toll),
        defenses=-4,
        stops_actions=True,
        affliction=percent,
    )


def _each_minute(play: Play, effect: Effect) -> int:
    return max(1, ceil((play.clock.now - int(effect.data["began"])) / MINUTE))


def _one_die(play: Play, effect: Effect) -> int:
    return roll_dice(play, effect.subject, "FP lost", PlainDice(1))


def _roll_in_coma(play: Play, effect: Effect) -> None:
    """One roll to wake, and after that only rolls to stay alive."""
    who, sunk = effect.subject, effect.data.get("sunk")
    why = "to survive the coma" if sunk else "to wake from the coma"
    success = roll(play, attribute_check(play, play.character(who), "ht", why)).success
    if success and not sunk:
        effects.end(play, [effect], "expired")
    elif sunk and not success:
        incapacitate(play, who, DEAD)
    else:
        effects.amend(play, effect, sunk=True)
        effects.schedule(play, effect, effects.after(play, COMA_ROLLS, who))


def _heart_stops(play: Play, effect: Effect, how: Ending) -> None:
    who = effect.subject
    if ran_its_course(play, effect, how):
        incapacitate(play, who, DEAD)
    elif not play.has(who, *GONE):
        play.note("{0} survives the heart attack.", who, tone="good")
        if play.resource(who, "fp") <= -max_fp(play.character(who)):
            incapacitate(play, who, UNCONSCIOUS)


def _stop_choking(play: Play, effect: Effect, how: Ending) -> None:
    last_gasp(play, effect, how)
    _aftermath(None)(play, effect, how)


_COUGHING = _irritating(
    "coughing", 20, "−3 DX and −1 IQ, and no Stealth.", _lowers({"dx": 3, "iq": 1})
).condition
_RETCHING = replace(
    _incapacitating(
        "retching",
        50,
        "−5 DX, IQ and Per, −4 to defend, and cannot concentrate. Costs 1 FP at the end.",
        "retching",
        lambda play, effect: 1,
    ),
    stops_actions=False,
    stops_concentration=True,
    sway=_lowers({"dx": 5, "iq": 5}),
)
_DAZED = replace(
    _incapacitating(
        "dazed", 50, "Does nothing, and defends at −4. A blow ends it.", "dazed", mark="swirl"
    ),
    ends_when_hurt=True,
)
_CHOKING = replace(
    _incapacitating("choking", 100, "Can do nothing, defends at −4, and suffocates.", "choking"),
    on_pulse=gasp,
    on_end=_stop_choking,
)
_WRITHES = "Can do nothing, and defends at −4. Costs 1 FP a minute."
_AGONY = _incapacitating("agony", 100, _WRITHES, "in agony", _each_minute)
_ECSTASY = _incapacitating("ecstasy", 100, _WRITHES, "in ecstasy", _each_minute)
_SEIZURE = _incapacitating(
    "seizure",
    100,
    "Can do nothing, and defends at −4. Costs 1d FP at the end.",
    "having a seizure",
    _one_die,
)
_PARALYZED = replace(
    _incapacitating("paralyzed", 150, "Cannot move at all.", "paralyzed"), stops_defenses=True
)
_ASLEEP = replace(
    _incapacitating("asleep", 150, "Sleeps until it passes, or they are hurt.", "asleep"),
    stops_defenses=True,
    ends_when_hurt=True,
)
_OUT_COLD = replace(UNCONSCIOUS, id="out_cold", on_end=_aftermath(None), affliction=200)
COMA = GurpsCondition(
    "coma",
    Status(
        "coma",
        "Coma",
        "One HT roll to wake after 12 hours. After that, one every 12 hours to stay alive.",
        "falls into a coma",
        "comes out of the coma",
    ),
    on_pulse=_roll_in_coma,
    stops_actions=True,
    stops_defenses=True,
    affliction=250,
)
HEART_ATTACK = GurpsCondition(
    "heart_attack",
    Status(
        "heart_attack",
        "Heart attack",
        "Dies when the time runs out, unless resuscitated.",
        "is dying of a heart attack",
        "",
    ),
    on_end=_heart_stops,
    stops_actions=True,
    stops_defenses=True,
    affliction=300,
)

AFFLICTIONS = {
    "tipsy": _irritating("tipsy", 10, "−1 DX and IQ.", _lowers({"dx": 1, "iq": 1})),
    "coughing": Affliction(replace(_COUGHING, barred_skills=frozenset(["stealth"])), "irritating"),
    "drunk": _irritating("drunk", 20, "−2 DX and IQ.", _lowers({"dx": 2, "iq": 2})),
    "moderate_pain": _irritating(
        "moderate_pain", 20, "−2 DX, IQ and skills.", _pain(2), "in moderate pain"
    ),
    "nauseated": _irritating(
        "nauseated",
        30,
        "−2 to attributes and skills, and −1 to defend.",
        lambda who, effect, task: -2 if task.based_on else -1,
    ),
    "drowsy": _irritating("drowsy", 30, "−2 DX and IQ.", _lowers({"dx": 2, "iq": 2})),
    "severe_pain": _irritating(
        "severe_pain", 40, "−4 DX, IQ and skills.", _pain(4), "in severe pain"
    ),
    "terrible_pain": _irritating(
        "terrible_pain", 60, "−6 DX, IQ and skills.", _pain(6), "in terrible pain"
    ),
    "dazed": Affliction(_DAZED, "incapacitating"),
    "retching": Affliction(_RETCHING, "incapacitating"),
    "agony": Affliction(_AGONY, "incapacitating", falls=True),
    "choking": Affliction(_CHOKING, "incapacitating"),
    "ecstasy": Affliction(_ECSTASY, "incapacitating", falls=True),
    "seizure": Affliction(_SEIZURE, "incapacitating", falls=True),
    "paralysis": Affliction(_PARALYZED, "incapacitating"),
    "sleep": Affliction(_ASLEEP, "incapacitating", falls=True),
    "unconsciousness": Affliction(_OUT_COLD, "incapacitating", falls=True),
    "coma": Affliction(COMA, "mortal", falls=True),
    "heart_attack": Affliction(HEART_ATTACK, "mortal", falls=True),
}
CONDITIONS = [affliction.condition for affliction in AFFLICTIONS.values()]
BY_STATUS = {a.condition.status.id: a for a in AFFLICTIONS.values() if a.condition.status}
