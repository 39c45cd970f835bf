from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import ceil, sqrt

from ...core import effects
from ...core.errors import NotAllowed
from ...core.fields import Number, Pick
from ...core.game import Ending, Manual, Status
from ...core.play import Figure, Play
from ...core.prospects import Idea
from ...core.records import Character, Effect, Value
from ...core.rolling.checks import Modifier
from ..afflictions import AFFLICTIONS
from ..aims import Things
from ..blocks import Attack, ResistedByWill
from ..conditions import DESTROYED, GONE, GurpsCondition, are_friends, is_alive, mark
from ..durations import Maintain
from ..feat import Feat
from ..fighting.feats import Occasion
from ..fighting.mettle import form_of
from ..fighting.outlook import Outlook
from ..fighting.suffering import Suffering
from ..injury import incapacitate, tire
from ..modifiers import Gestures
from ..mundane import endurance_check
from ..rolls import roll
from ..sheet import sheet_of
from ..skill import Mode, Needs, Skill, Win

COLDEST, ROOM, BODY, HOTTEST = -273, 22, 37, 5526
BEARABLE = 2
TOOTHLESS = 0.1  # menace
# For each material, the temperatures at which something happens, warming (+1) or cooling (−1).
CHANGES: Mapping[str, Mapping[int, tuple[int, str]]] = {
    "other": {},
    "water": {1: (100, "boils"), -1: (0, "freezes")},
    "ice": {1: (0, "melts")},
    "paper": {1: (232, "burns")},
    "wood": {1: (288, "burns")},
    "metal": {1: (300, "is broiling hot")},
    "lead": {1: (325, "melts")},
    "copper": {1: (1082, "melts")},
    "iron": {1: (1530, "melts")},
    "duranium": {1: (2668, "melts")},
}

BURNING = GurpsCondition(
    "burning",
    Status("burning", "Burning", "Is on fire.", "bursts into flame", "is no longer burning"),
    ends_at_death=False,
)


@dataclass(frozen=True)
class Heat:
    """A hold's course, measured as degrees gone from its start."""

    hold: Effect

    def _number(self, key: str) -> float:
        return float(self.hold.data[key])

    @property
    def sign(self) -> int:
        return int(self.hold.data["sign"])

    def degrees_to(self, temperature: float) -> float:
        return (temperature - self._number("start")) * self.sign

    @property
    def span(self) -> float:
        return self.degrees_to(self._number("until"))

    def gone(self, now: int) -> float:
        """The first turn's change comes at once."""
        return min(self.span, round(self._number("rate") * (now - self._number("since") + 1), 6))

    def temperature(self, now: int) -> float:
        return self._number("start") + self.sign * self.gone(now)

    def seconds_to(self, degrees: float, now: int) -> int:
        return max(1, ceil(round((degrees - self.gone(now)) / self._number("rate"), 6)))


def _work(play: Play, hold: Effect) -> None:
    """Pulses come only when something is due, since a starship warms very slowly."""
    heat, now, subject = Heat(hold), play.clock.now, play.character(hold.subject)
    gone, living = heat.gone(now), is_alive(play, subject)
    change = None if living else CHANGES[str(hold.data["material"])].get(heat.sign)
    turning = heat.degrees_to(change[0]) if change and not hold.data.get("changed") else None
    strained = living and gone > BEARABLE and not play.has(subject.id, "coma")
    ahead = [heat.span, turning or 0, BEARABLE + 0.001 if living else 0]
    waits = [heat.seconds_to(degrees, now) for degrees in ahead if gone < degrees <= heat.span]
    if strained or waits:
        effects.schedule(
            play, hold, effects.after(play, 1 if strained else min(waits), hold.source)
        )
    _tell(play, hold, "{0} is at {degrees:,g}°.")
    if strained:
        _strain(play, hold, gone)
    elif change and turning is not None and gone >= turning:
        effects.amend(play, hold, changed=True)
        _transform(play, hold, change[1])


def _tell(play: Play, hold: Effect, text: str) -> None:
    degrees = round(Heat(hold).temperature(play.clock.now), 1)
    play.note(text, hold.subject, degrees=degrees)


def _strain(play: Play, hold: Effect, degrees: float) -> None:
    victim = play.figure_of(hold)
    check = endurance_check(play, victim, "against the temperature").plus(
        Modifier("Body temperature", 3 - int((degrees - BEARABLE) * 2))
    )
    result = roll(play, check)
    if not result.success:
        tire(play, victim.id, max(1, -result.margin), "body temperature")
    if result.botched and not play.has(victim.id, *GONE):
        AFFLICTIONS["coma"].inflict(play, victim, None, hold.source)


def _rate(subject: Figure, success: float) -> float:
    """Degrees a second."""
    return 10 * max(1, success) / max(0.001, sheet_of(subject.character).weight_kg)


def _turns_to_faint(rate: float, ht: int, fp: int) -> int:
    """Roughly. The roll sinks from HT+3 to an even chance; then losses add up as a square."""
    worsening = 2 * rate
    return ceil((2 * BEARABLE + max(0, ht - 7)) / worsening + sqrt(2 * max(1, fp) / worsening))


def _transform(play: Play, hold: Effect, change: str) -> None:
    if change == "burns":
        mark(play, BURNING, play.figure_of(hold))
        return
    play.note("{0} {change}.", hold.subject, change=change)
    if change == "melts":
        incapacitate(play, hold.subject, DESTROYED)


def _leave(play: Play, hold: Effect, how: Ending) -> None:
    _tell(play, hold, "{0} is left at {degrees:,g}°.")


def _condition(id: str, summary: str, state: str) -> GurpsCondition:
    status = Status(id, id.title(), summary, f"is {state}", f"is no longer {state}")
    return GurpsCondition(
        id, status, on_pulse=_work, on_end=_leave, saps=lambda hold: 0.5
    )  # FP, in time


@dataclass(frozen=True, kw_only=True)
class Temper(Maintain):
    sign: int
    roll_each_minute: bool = False
    needs_sight: bool = True
    needs_concentration: bool = True

    fields = (
        Number("until", "Stop at (°)", low=COLDEST, high=HOTTEST),
        Number("from", "An object's temperature now (°)", ROOM, COLDEST, HOTTEST),
        Pick("material", "An object's material", {id: id.title() for id in CHANGES}),
    )

    def conditions(self) -> Iterable[GurpsCondition]:
        return [self.condition, BURNING]

    def _course(self, feat: Feat) -> tuple[float, float]:
        start = BODY if feat.subject.character.is_living else feat.attempt.number("from")
        return start, float(feat.options.get("until", HOTTEST if self.sign > 0 else COLDEST))

    def require(self, feat: Feat) -> None:
        super().require(feat)
        start, until = self._course(feat)
        if (until - start) * self.sign <= 0:
            way = "above" if self.sign > 0 else "below"
            raise NotAllowed(f"{feat.subject.name} is at {start:g}°. Stop somewhere {way} that.")

    def describe(self, feat: Feat) -> str:
        return "Each turn: 10° for each point of margin, divided by the weight in kg."

    def remember(self, feat: Feat, win: Win) -> Mapping[str, Value]:
        start, until = self._course(feat)
        return {
            **{"sign": self.sign, "start": start, "until": until},
            **{"rate": _rate(win.subject, win.success), "since": feat.play.clock.now},
            "material": feat.attempt.text("material"),
        }

    def take_hold(self, feat: Feat, hold: Effect) -> None:
        _work(feat.play, hold)

    def ideas(self, occasion: Occasion) -> Iterable[Idea]:
        """A last resort, since it is so slow. Heat and cold do the same to a body."""
        if (
            self.sign > 0
            and form_of(occasion.play, occasion.user.character).rating.menace < TOOTHLESS
        ):
            yield Idea({}, "foe", ease=lambda one: one.character.is_living)

    def menace(self, user: Character, level: int) -> float:
        return 0

    def expect_hold(self, feat: Feat, outlook: Outlook) -> None:
        """It takes every turn of the user's until the subject's FP are gone."""
        victim, wins = feat.subject, outlook.wins[feat.subject.id]
        if victim.character.is_living and wins.chance:
            success = sum(max(1, margin) * odds for margin, odds in wins.successes) / wins.chance
            sheet, fp = sheet_of(victim.character), feat.play.resource(victim.id, "fp")
            turns = _turns_to_faint(_rate(victim, success), sheet.ht, fp)
            outlook.hurt_later(victim, wins.chance, Suffering(0, 1, 1), turns)


class AttackOnAFoe(Attack):
    def attempted(self, feat: Feat) -> None:
        subject = feat.subject.character
        if subject.kind != "object" and not are_friends(feat.play, subject, feat.actor.character):
            super().attempted(feat)


HEATED = _condition("heated", "Grows hotter every second.", "heating up")
CHILLED = _condition("chilled", "Grows colder every second.", "cooling down")
_GRASP = (Gestures(), ResistedByWill(living_only=True, by_choice=True), AttackOnAFoe())

CONTROL_TEMPERATURE = Skill(
    "control_temperature",
    "Control Temperature",
    "Heat or chill something, or someone.",
    (
        Mode("heat", "Heat", Things(), (Temper(HEATED, sign=1), *_GRASP)),
        Mode("cool", "Cool", Things(), (Temper(CHILLED, sign=-1), *_GRASP)),
    ),
    Manual(
        "Each turn the subject changes by 10° times the margin of success (at least 1), divided by"
        " its weight in kg. The living resist with Will. Once more than 2° from 37°, they roll HT+3"
        " each turn, at −1 for each further half degree, and lose the margin of failure in FP. A"
        " critical failure is a coma. An object catches fire, boils, freezes or melts at its"
        " material's temperature.",
        "What counts as one unit, what a fire or hot metal does, how fast a thing cools, and what"
        " becomes of someone who stays under it in a coma.",
        "“Per kg” divides the change among the kilograms. The user is taken to concentrate until"
        " they release it or attack. Using it on an enemy is an attack. A body is back at 37° once"
        " it ends.",
    ),
    needs=Needs(others=3),
)
