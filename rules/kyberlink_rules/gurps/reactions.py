"""How an NPC takes to someone."""

from collections.abc import Sequence
from fractions import Fraction

from ..core.attempt import Attempt
from ..core.game import Manual
from ..core.plain import PlainPower
from ..core.play import Play
from ..core.records import Character
from ..core.rolling.checks import Check
from ..core.rolling.dice import PlainDice
from ..core.targets import one_target
from .actions import Action
from .conditions import conditions_on, require_able, total_of
from .rolls import THREE_DICE, roll_dice
from .sheet import sheet_of
from .word import heeded

REACTIONS = ("disastrous", "very bad", "bad", "poor", "neutral", "good", "very good", "excellent")
REACTION = "Reaction"
VERY_BAD, GOOD, VERY_GOOD = 3, 13, 16
# The levels of Appearance from worst to best, with their modifiers.
LOOKS = {
    **{"horrific": -6, "monstrous": -5, "hideous": -4, "ugly": -2, "unattractive": -1},
    **{"average": 0, "attractive": 1, "handsome": 4, "very_handsome": 6, "transcendent": 8},
}


def appearance(play: Play, who: Character) -> int:
    """The reaction modifier for the character's looks, as they seem just now."""
    names = {
        id.removeprefix("appearance_").replace("beautiful", "handsome")
        for id, level in sheet_of(who).traits.items()
        if level
    }
    ladder = list(LOOKS)
    own = next((name for name in ladder if name in names), "average")
    step = ladder.index(own) + total_of(play, who.id, "appearance")
    return LOOKS[ladder[max(0, min(step, len(ladder) - 1))]]


class Reacting(Action):
    strenuous = False
    secret = True

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        play, self.other = self.play, one_target(attempt, "A reaction roll")
        require_able(play, self.actor)
        # A condition's `reaction` settles it: toward its source alone, if it is a good one.
        settled = [
            int(effect.data["reaction"])
            for effect, _ in conditions_on(play, self.actor.id)
            if "reaction" in effect.data
            and (int(effect.data["reaction"]) < GOOD or effect.source == self.other.id)
        ]
        self.settled = min(settled, default=None)
        check = Check(self.actor.id, REACTION, appearance(play, self.other.character))
        self.dice = PlainDice(THREE_DICE.count, (check if settled else heeded(play, check)).target)

    def chance(self) -> Fraction:
        if self.settled is not None:
            return Fraction(self.settled >= GOOD)
        return self.dice.chance(total for total in self.dice.ways() if total >= GOOD)

    def notes(self) -> Sequence[str]:
        return ["The chance is that of a good reaction or better."]

    def perform(self) -> bool:
        play, who, total = self.play, self.actor.id, self.settled
        with play.covertly():
            if play.hearing and (decree := play.hearing.decree(who, REACTION)):
                play.hearing.proclaim(who, REACTION)
                total = GOOD + decree.margin - decree.success
            elif total is None:
                total = roll_dice(play, who, REACTION, self.dice)
            reaction = REACTIONS[min((total + 2) // 3, len(REACTIONS) - 1)]
            play.note("{0}'s reaction to {1} is {how}.", who, self.other.id, how=reaction)
        return total >= GOOD


class ReactionRoll(PlainPower):
    id = "reaction_roll"
    name = "Reaction roll"
    summary = "See how this NPC or beast takes to the target."
    action = Reacting
    aimed = True
    manual = Manual(
        "Rolls 3d in secret, with the target's Appearance as Doppleganger has left it. A roused"
        " beast always reacts very badly, and a soothed one very well to whoever soothed it.",
        "Every other reaction modifier, and what the NPC does.",
        "Handsome and Beautiful count as +4, and their Very forms as +6, whoever is looking.",
    )

    def rating(self, character: Character) -> str | None:
        return super().rating(character) if character.npc else None
