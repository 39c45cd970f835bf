"""Calling upon the dark side."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ...core import effects
from ...core.attempt import Attempt
from ...core.game import Manual, Status
from ...core.plain import PlainPower
from ...core.play import Figure, Play
from ...core.prospects import Idea, Prospect, Toll
from ...core.records import Character
from ...core.rolling.checks import Check
from ...core.rolling.dice import PlainDice
from .. import force
from ..ability import break_abstinence
from ..actions import Action
from ..checks import attribute_check
from ..concentration import STEP
from ..conditions import GurpsCondition, expire, is_reeling, require_able
from ..fighting.mettle import Change, best_of, company_of, form_of, onset
from ..fighting.odds import succeeds
from ..fighting.outlook import Outlook, supposed
from ..injury import injure, tire
from ..rolls import chance_of, require_possible, roll, roll_dice
from ..sheet import sheet_of
from ..word import heeded
from .ledger import earn

A_POINT = 0.05  # of the caller's worth in a fight
GROUP = "The dark side"

DARK_POWER = GurpsCondition(
    "dark_power",
    Status(
        "dark_power",
        "Dark power",
        "+3 to every success roll, through the next turn.",
        "is filled with dark power",
        "feels the dark power ebb",
    ),
    sway=lambda who, effect, task: 3,
    on_day=expire,
)


class Call(Action):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        play, actor = self.play, self.actor
        require_able(play, actor)
        if force.is_void(play, actor.token):
            play.forbid("There is no Force here.")
        if not actor.character.is_living:
            play.forbid("Only the living can call upon the dark side.")
        will = attribute_check(play, actor.character, "will")
        self.check = heeded(play, will.plus(force.corruption(play, actor.id, "light")))
        require_possible(play, "Will", self.check.target)

    def checks(self) -> Sequence[Check]:
        return [self.check]

    def chance(self) -> Fraction:
        return chance_of(self.check)

    def notes(self) -> Sequence[str]:
        return ["Win or lose, it earns a Dark Side Point."]

    def perform(self) -> bool:
        play, who = self.play, self.actor.id
        break_abstinence(play, who)
        result = roll(play, self.check)
        earn(play, who, 1, "calling upon the dark side")
        if result.success:
            effects.begin(play, DARK_POWER, self.actor, ends=effects.end_of_next_turn(play, who))
        elif result.critical:
            fatigue = roll_dice(play, who, "FP lost", PlainDice(1))
            injure(play, who, 1, "the dark side")
            tire(play, who, fatigue, "the dark side")
        else:
            play.note("The dark side does not answer {0}.", who)
        return result.success

    def prospect(self) -> Prospect | None:
        """A turn is not worth giving up for a better defence, so only the attack counts."""
        outlook, answers = Outlook(self.play, self.actor, self.title), succeeds(self.check.target)
        power = supposed(DARK_POWER, self.actor.id, self.actor.id, {})
        gain = onset(form_of(self.play, self.actor.character), power, DARK_POWER).menace
        if answers >= 1 / 2:
            outlook.sway(self.actor, answers, 1, Change(gain))
        outlook.tolls.append(Toll("a Dark Side Point", A_POINT, dark=1))
        return outlook.prospect(answers)


class CallDarkSide(PlainPower):
    id = "call_dark_side"
    name = "Call upon the dark side"
    summary = "+3 to every roll in the next round, for a Dark Side Point."
    group = GROUP
    action = Call
    manual = Manual(
        "Anyone may roll Will less their Dark Side Penalty, and earns a Dark Side Point either way."
        " Success gives +3 to every success roll. A critical failure costs 1 HP and 1d FP.",
        rulings="The bonus lasts to the end of the caller's next turn, or one second outside"
        " combat. It reaches defences and resistance rolls but not damage, and two calls do not add"
        " up. The caller must be alive, and somewhere with the Force.",
    )

    def rating(self, character: Character) -> str | None:
        return "" if character.is_living else None

    def ideas(self, play: Play, user: Figure) -> Iterable[Idea]:
        """Anyone may call, but only a Force user who is tainted or desperate thinks of it."""
        if not sheet_of(user.character).trait("force_sensitive") or play.has(
            user.id, DARK_POWER.id
        ):
            return
        tempted = play.resource(user.id, "dark_side_penalty") or is_reeling(play, user.character)
        if tempted and company_of(play, user).nearest <= best_of(play, user).reach + STEP:
            yield Idea({}, "nobody")
