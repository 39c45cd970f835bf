"""Renouncing the dark side."""

from ...core import effects
from ...core.attempt import Attempt
from ...core.errors import NotAllowed
from ...core.game import Manual, Status
from ...core.plain import PlainPower
from ...core.play import Play
from ...core.records import Character, Effect
from ...core.rolling.checks import Modifier
from .. import force
from ..actions import Action
from ..checks import attribute_check
from ..conditions import GurpsCondition, require_able
from ..injury import injure
from ..rolls import passes
from .calling import GROUP
from .ledger import change_penalty

HIGHEST_ROLL = 13
IN_A_ROW = 3

RENOUNCING = GurpsCondition(
    "renouncing",
    Status(
        "renouncing",
        "Renouncing",
        "Abstains from the Force. Three good days in a row remove a level of Dark Side Penalty.",
        "begins to renounce the dark side",
        "is no longer renouncing the dark side",
        voluntary=True,
    ),
    abstains=True,
)


def reflect(play: Play, who: str) -> None:
    for vow in effects.of_kind(play, who, RENOUNCING):
        if play.resource(who, "dark_side_penalty"):
            effects.act(play, vow, _roll_for_the_day)
        if not play.resource(who, "dark_side_penalty"):
            effects.end(play, [vow], "expired")


def _roll_for_the_day(play: Play, vow: Effect) -> None:
    who, streak = vow.subject, int(vow.data["streak"]) + 1
    check = attribute_check(play, play.character(who), "will", "to renounce the dark side")
    check = check.plus(force.corruption(play, who, "light"))
    if not passes(play, check.plus(Modifier("At most 13", min(0, HIGHEST_ROLL - check.target)))):
        effects.amend(play, vow, streak=0, unmending=int(vow.data["unmending"]) + 1)
        injure(play, who, 1, "renouncing the dark side")
    elif streak < IN_A_ROW:
        effects.amend(play, vow, streak=streak)
        text = "That is {streak} of the {needed} days in a row that {0} needs."
        play.note(text, who, streak=streak, needed=IN_A_ROW, secret=play.has_secret_numbers(who))
    else:
        effects.amend(play, vow, streak=0, unmending=0)
        change_penalty(play, who, -1, "renouncing the dark side")


class Vow(Action):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        require_able(self.play, self.actor)
        if not self.play.resource(self.actor.id, "dark_side_penalty"):
            raise NotAllowed(f"{self.actor.name} has no Dark Side Penalty to renounce.")
        if effects.of_kind(self.play, self.actor.id, RENOUNCING):
            raise NotAllowed(f"{self.actor.name} is renouncing the dark side already.")

    def perform(self) -> bool:
        effects.end(self.play, effects.sustained_by(self.play, self.actor.id), "released")
        effects.begin(self.play, RENOUNCING, self.actor, data={"streak": 0, "unmending": 0})
        return True


class RenounceDarkSide(PlainPower):
    id = "renounce_dark_side"
    name = "Renounce the dark side"
    summary = "Abstain from the Force, and roll each day to shed Dark Side Penalty."
    group = GROUP
    action = Vow
    manual = Manual(
        "At each day's end the character rolls Will less the penalty, at most 13. Three successes"
        " in a row remove a level. A failure costs 1 HP, which natural recovery does not restore"
        " until a level is removed or the attempt ends. Using the Force ends it.",
        "Whether the character has kept from sensual pleasures. End the status if not.",
        "The first roll comes at the end of the day on which it begins."
        " Beginning lets every maintained effect go. Passive skills and Force defences lie idle.",
    )

    def rating(self, character: Character) -> str | None:
        return "" if character.is_living else None
