"""Atonement, which slowly lifts Dark Side Points."""

from collections.abc import Sequence

from ...core.attempt import Attempt
from ...core.errors import NotAllowed
from ...core.game import Manual
from ...core.plain import PlainPower
from ...core.play import Play
from ...core.records import Character
from ..actions import Action
from . import ledger


class Vow(Action):
    takes = 0

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        play, who, name = self.play, self.actor.id, self.actor.name
        self.covert = self.actor.character.npc
        if ledger.is_consumed(play, who):
            raise NotAllowed(f"{name} is consumed, and must first return to the light.")
        if play.resource(who, "dark_side_points") <= 0:
            raise NotAllowed(f"{name} has no Dark Side Point to atone for.")
        if play.has(who, "atoning"):
            raise NotAllowed(f"{name} is atoning already.")

    def notes(self) -> Sequence[str]:
        return ["Every two blameless adventures lift one Dark Side Point."]

    def perform(self) -> bool:
        ledger.begin_atoning(self.play, self.actor)
        return True


class Atone(PlainPower):
    id = "atone"
    name = "Atone"
    summary = "Live blamelessly, to be rid of Dark Side Points."
    group = "The dark side"
    action = Vow
    manual = Manual(
        "At every second end of an adventure, one Dark Side Point goes. Earning another ends the"
        " atonement, and it starts afresh.",
        "Any lesser lapse: remove the icon.",
        "The adventure in which it begins counts as the first.",
    )

    def rating(self, character: Character) -> str | None:
        return "" if character.is_living else None

    def matters(self, play: Play, who: str) -> bool:
        return ledger.is_tempted(play, who) and not play.has(who, "atoning")
